//! Notes, spreadsheets and workbooks, read as people keep them.
//!
//! | Step | From | To | In |
//! |---|---|---|---|
//! | 1 | a file | blocks: headings, tables and lines | `document`, `markdown`, `gm_notes` |
//! | 2 | each block by itself | a finding for each line | `outline`, `parse_line`; `spreadsheet` |
//! | 3 | those under one heading | gear with an owner and a place, or none | `sections`, `heading` |
//! | 4 | all the gear | figures that agree with the file's totals | `cross_check` |
//! | 5 | that | a delivery for each carrier | `placing` |

mod document;
mod gm_notes;
mod heading;
mod markdown;
mod note_line;
mod outline;
mod parse_line;
mod sections;

pub use document::NoteFile;

use super::cross_check::{self, Batch};
use super::finding::{Finding, GearLine};
use super::line_report::{Fate, SourceLine, Wishes};
use super::placing;
use super::recipient::{Addressing, Imported};
use super::spreadsheet::{CatalogueLinks, Grid};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::state::State;
use crate::text::listed;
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
    let crossing = CatalogueLinks::new(state, &grids)?;
    let rules = &crossing.from;
    let strangers = strangers(state, addressing, document.is_notes);
    let sections = Sections::new(state, rules, &document.source, wishes, strangers);
    let mut batches = sections.read(&document.blocks);

    let mut notes = cross_check::weigh(rules, &mut batches);
    notes.extend(remark_on_notes(&grids, &batches));
    if grids.iter().any(|grid| grid.lacks_secrets()) {
        notes.push("This export left the secrets out, so it is not a whole backup.".to_string());
    }
    let mut gear = Vec::new();
    for finding in batches.into_iter().flat_map(|batch| batch.findings) {
        gear.extend(record(rules, &mut document.lines, finding));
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

    let mut deliveries = placing::deliver(state, &crossing.to, gear, addressing, document.is_notes);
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

/// What went to the items' notes, of the tables that brought any gear.
fn remark_on_notes(grids: &[&Grid], batches: &[Batch]) -> Vec<String> {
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
    if !columns.is_empty() {
        remarks.push(format!("Kept in the notes: {}.", listed(columns, "and")));
    }
    if !cells.is_empty() {
        let cells = listed(cells, "and");
        remarks.push(format!("No figure, so kept in the notes: {cells}."));
    }
    remarks
}

/// Gives a line its fate, and returns its gear.
fn record(rules: &Rules, lines: &mut [SourceLine], mut finding: Finding) -> Vec<GearLine> {
    // A purse lists the coins that it has none of, and they would only be empty rows.
    let stacks = finding.gear.len();
    finding.gear.retain(|line| {
        line.item.as_ref().is_none_or(|item| {
            let is_coin = rules.set.coinage.position(&item.name).is_some();
            item.count > 0 || !is_coin || line.says_where || !line.container.is_empty()
        })
    });
    if finding.gear.len() < stacks {
        finding = if finding.gear.is_empty() {
            Finding::passed_over(finding.number, "there are none")
        } else {
            Finding::from_gear(finding.number, finding.gear)
        };
    }
    if let Fate::Gear(words) = &mut finding.fate
        && let Some(first) = finding.gear.first()
    {
        if !first.container.is_empty() {
            *words += &format!(", in {}", first.container);
        }
        if !first.carrier.is_empty() {
            *words += &format!(", for {}", first.carrier);
        }
    }
    if let Ok(index) = lines.binary_search_by_key(&finding.number, |line| line.number) {
        lines[index].fate = finding.fate;
    }
    finding.gear
}
