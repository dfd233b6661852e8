//! Notes, spreadsheets and workbooks, read as people keep them.
//!
//! | Step | From | To | In |
//! |---|---|---|---|
//! | 1 | a file | blocks: headings, tables and lines | `document`, `tidy`, `aligned`, `markdown`, `unmarked`, `front_matter`, `gm_notes` |
//! | 2 | all the blocks | the characters that it is a sheet of, if any | `character` |
//! | 3 | each block by itself | a finding for each line | `outline`, `parse_line`, `labelled`, `stat_line`, `rewording`, `things`, `entry`, `remarks`, `doubts`; `spreadsheet` |
//! | 4 | those under one heading | gear that is sure or in doubt, with an owner and a place | `sections`, `heading`, `holders`, `evidence` |
//! | 5 | all the gear | each thing once, with figures that agree | `repeats`, `whole_file`, `cross_check` |
//! | 6 | that | a delivery for each carrier | `placing` |

mod aligned;
mod character;
mod document;
mod doubts;
mod entry;
mod evidence;
mod front_matter;
mod gm_notes;
mod heading;
mod holders;
mod labelled;
mod markdown;
mod note_line;
mod outline;
mod parse_line;
mod phrases;
mod remarks;
mod repeats;
mod rewording;
mod sections;
mod stat_line;
mod things;
mod tidy;
mod unmarked;
mod whole_file;

pub use document::{NoteFile, check_length};
pub use gm_notes::has_secrets;
pub use phrases::{without_marker, without_ornaments};
pub use remarks::complete_names;

use super::cross_check::{self, Batch, Headed};
use super::finding::{Finding, GearLine, is_coin};
use super::line_report::{Fate, SourceLine, Wishes};
use super::placing;
use super::recipient::{Addressing, Imported};
use super::spreadsheet::{self, CatalogueLinks, Grid};
use crate::exchange::note_figures;
use crate::model::Item;
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::state::State;
use crate::text::{join, listed};
use character::Sheet;
use document::Block;
use heading::Strangers;
use sections::Sections;

pub fn read(
    state: &State,
    mut document: NoteFile,
    addressing: Addressing<'_>,
    wishes: &Wishes,
) -> Result<Imported, Refusal> {
    let mut grids: Vec<&Grid> = Vec::new();
    for block in &document.blocks {
        if let Block::Table(grid) = block {
            grids.push(grid);
        }
    }
    let mut entries = Vec::new();
    for grid in &grids {
        entries.extend(spreadsheet::listed_entries(grid)?);
    }
    let crossing = CatalogueLinks::new(state, entries)?;
    let rules = &crossing.from;
    let is_export = grids.iter().any(|grid| grid.is_export());
    let mut sheets = match is_export {
        true => Vec::new(),
        false => character::sheets_in(state, &document.source, &document.blocks),
    };
    let brings_only_gear = addressing.to.is_some() && sheets.len() == 1;
    let strangers = strangers(state, addressing, document.is_notes && sheets.is_empty());
    let sections = Sections::new(state, rules, &document.source, wishes, strangers, &sheets);
    let mut batches = sections.read(&document.blocks);
    if document.is_notes {
        if !sheets.is_empty() {
            whole_file::doubt_outside_gear_section(&mut batches, wishes);
        }
        if let [
            Sheet {
                other_block: Some(line),
                ..
            },
        ] = sheets[..]
        {
            whole_file::doubt_gear_of_others(&mut batches, wishes, line);
        }
        whole_file::doubt_headings_beside_a_list(&mut batches, wishes);
        whole_file::doubt_weights_of_several(rules, &mut batches, wishes);
        repeats::merge(rules, &mut batches);
        remarks::place_in_listed_containers(rules, &mut batches);
        repeats::share_packs_of_kits(&mut batches);
        if sheets.is_empty() {
            whole_file::doubt_shared_and_owned(rules, &mut batches, wishes);
            whole_file::doubt_names_in_passing(&mut batches, wishes);
            whole_file::doubt_if_scattered(&mut batches, wishes);
        }
    }

    let mut notes = cross_check::weigh(rules, &mut batches);
    notes.extend(remarks_on_tables(&grids, &batches));
    if sheets.is_empty() && addressing.to.is_none() {
        notes.extend(remark_on_title(state, &document.blocks));
    }
    let sure = batches
        .iter()
        .flat_map(|batch| &batch.findings)
        .filter(|one| one.doubt.is_none());
    notes.extend(
        sure.filter_map(|one| Some(format!("Line {} {}.", one.number, one.assumed.as_ref()?))),
    );
    let left_out = batches
        .iter()
        .flat_map(|batch| &batch.findings)
        .filter(|one| one.doubt.is_none())
        .flat_map(|one| &one.left_out);
    let left_out: Vec<&String> = left_out.collect();
    if !left_out.is_empty() {
        notes.push(format!(
            "Listed among the gear, and no thing: {}.",
            listed(left_out, "and")
        ));
    }
    if grids.iter().any(|grid| grid.lacks_secrets()) {
        notes.push("This export left the secrets out, so it is not a whole backup.".to_string());
    }
    let mut gear = Vec::new();
    for mut finding in batches.into_iter().flat_map(|batch| batch.findings) {
        if brings_only_gear
            && sheets[0].lines.contains_key(&finding.number)
            && finding.gear.is_empty()
        {
            finding = Finding::passed_over(finding.number, "with --to, only gear comes in");
        }
        for line in finding.gear.iter_mut().filter(|_| brings_only_gear) {
            if line.carrier == sheets[0].carrier.name {
                line.carrier.clear();
            }
        }
        drop_empty_stacks(rules, &mut finding, document.is_notes);
        let is_on_the_one_sheet =
            |line: &GearLine| matches!(&sheets[..], [only] if only.carrier.name == line.carrier);
        if let (Fate::Gear(words), Some(first)) = (&mut finding.fate, finding.gear.first())
            && !first.carrier.is_empty()
            && first.item.is_some()
            && !is_on_the_one_sheet(first)
        {
            *words += &format!(", for {}", first.carrier);
        }
        gear.extend(record(rules, &mut document.lines, finding, is_export));
    }
    if brings_only_gear {
        sheets.clear();
    }
    notes.extend(sheets.iter().flat_map(|sheet| sheet.notes.clone()));
    for sheet in &sheets {
        let name = &sheet.carrier.name;
        if gear.iter().all(|line| line.carrier != *name) {
            notes.push(format!("No gear could be read for {name}."));
        }
    }
    if !sheets.is_empty() {
        notes.push("Skills, spells and features are not read from a sheet in text.".to_string());
    }
    for line in &mut gear {
        if let Some(item) = &mut line.item
            && let Some(aside) = document.asides.get(&line.row)
        {
            item.secret.add_remark(aside);
        }
        for item in line.item.iter_mut().chain(&mut line.inside) {
            crossing.carry_over(item);
        }
    }

    let newcomers = sheets
        .into_iter()
        .map(|sheet| (sheet.carrier, sheet.stated));
    let mut deliveries = placing::deliver(
        state,
        &crossing.to,
        gear,
        newcomers.collect(),
        addressing,
        document.is_notes,
    );
    if let Ok(deliveries) = &mut deliveries
        && let Some(first) = deliveries.first_mut()
    {
        first.catalogue = crossing.adopted;
    }
    Ok(Imported {
        deliveries,
        notes,
        lines: document.lines,
    })
}

fn strangers(state: &State, addressing: Addressing<'_>, is_notes: bool) -> Strangers {
    if addressing.to.is_some() {
        Strangers::Nobody
    } else if is_notes && addressing.sole_recipient(state).is_err() {
        Strangers::Any
    } else {
        Strangers::Plain
    }
}

/// A name in the title is too little to make a new person of, but the user should know of it.
fn remark_on_title(state: &State, blocks: &[Block]) -> Option<String> {
    let Block::Heading { text, .. } = blocks.iter().find(|block| !block.is_front_matter())? else {
        return None;
    };
    let name = heading::owner_after_dash(text)?;
    let members: Vec<&str> = state.party.carriers.iter().map(|one| &*one.name).collect();
    heading::member_named(&members, name, name).is_none().then(|| format!("The title may mean that this is {name}'s gear, but the party has nobody of that name."))
}

/// What was not read of the tables among the gear, and what went to the items' notes.
fn remarks_on_tables(grids: &[&Grid], batches: &[Batch]) -> Vec<String> {
    let tables = batches.iter().filter(|batch| batch.is_table);
    let mut columns = Vec::new();
    let mut cells = Vec::new();
    for (grid, batch) in grids.iter().zip(tables) {
        if batch.findings.iter().all(|found| found.gear.is_empty()) {
            continue;
        }
        for title in grid.noted_columns() {
            if !columns.contains(&title) {
                columns.push(title);
            }
        }
        cells.extend(batch.findings.iter().flat_map(|found| &found.noted));
    }
    let mut remarks = Vec::new();
    let unread = grids
        .iter()
        .zip(batches.iter().filter(|batch| batch.is_table));
    let unread: Vec<String> = unread
        .filter(|(grid, batch)| batch.heading >= Headed::AsGear && grid.is_unread())
        .map(|(grid, _)| grid.place())
        .collect();
    if !unread.is_empty() {
        remarks.push(format!(
            "Not read, since no column names gear: {}.",
            listed(unread, "and")
        ));
    }
    if !columns.is_empty() {
        remarks.push(format!("Kept in the notes: {}.", listed(columns, "and")));
    }
    let beside: Vec<&str> = grids.iter().flat_map(|grid| grid.titles_beside()).collect();
    if !beside.is_empty() {
        remarks.push(format!(
            "Beside the gear, and not read: {}.",
            listed(beside, "and")
        ));
    }
    if !cells.is_empty() {
        let cells = listed(cells, "and");
        remarks.push(format!("No figure, so kept in the notes: {cells}."));
    }
    remarks
}

/// A purse lists the coins that it has none of, and they would only be empty rows.
fn drop_empty_stacks(rules: &Rules, finding: &mut Finding, is_notes: bool) {
    let stacks = finding.gear.len();
    finding.gear.retain(|line| {
        let is_nothing = |item: &Item| {
            item.count == 0 && (is_coin(rules, item) || (is_notes && item.link().is_none()))
        };
        line.says_where || !line.item.as_ref().is_some_and(is_nothing)
    });
    if finding.gear.len() < stacks {
        finding.fate = match finding.gear.is_empty() {
            true => Fate::passed_over("there are none"),
            false => Fate::Gear(join(finding.items(), ", ")),
        };
    }
}

/// Gives a line its fate, and returns its gear if that is sure.
fn record(
    rules: &Rules,
    lines: &mut [SourceLine],
    mut finding: Finding,
    is_export: bool,
) -> Vec<GearLine> {
    let place_of = |number| lines.binary_search_by_key(&number, |line| line.number).ok();
    if let Some(thing) = finding.describes.and_then(place_of)
        && !matches!(lines[thing].fate, Fate::Gear(_))
    {
        finding.fate = Fate::passed_over("it describes a line that did not come in");
    }
    if let (Fate::Gear(words), Some(first)) = (&mut finding.fate, finding.gear.first()) {
        if !first.container.is_empty() {
            *words += &format!(", in {}", first.container);
        }

        if let Some(why) = finding.doubt {
            let reading = std::mem::take(words);
            finding.fate = Fate::Unsure { reading, why };
            finding.gear.clear();
        }
    }
    if let Some(index) = place_of(finding.number) {
        if let [
            GearLine {
                item: Some(item), ..
            },
        ] = &mut finding.gear[..]
        {
            note_figures::note_part_of_a_lot(rules, item, &lines[index].text);
            if !is_export {
                note_figures::take_figures_from_note(rules, item);
            }
        }

        if let [line] = &mut finding.gear[..]
            && !is_export
        {
            remarks::take_state_from_note(rules, line);
        }
        lines[index].fate = finding.fate;
    }
    finding.gear
}
