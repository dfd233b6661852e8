//! One self-contained page that prints a sheet for each carrier.
//!
//! The structs here are all that the templates in `assets/printout` can see. Their text is plain,
//! and is escaped as it is written.

use std::fmt::Write;

use serde::Serialize;

use super::coverage::Coverage;
use crate::contents::carrier::{breaches, notes, remarks};
use crate::contents::item::{ItemRow, Position};
use crate::contents::party::pace_line;
use crate::contents::sheet::SheetContents;
use crate::contents::time;
use crate::refusal::Refusal;
use crate::report::{PartyTable, character::pips, party_table};
use crate::state::State;
use crate::text::join;

const SHEETS: &str = include_str!("../../assets/printout/sheets.html");
const PAGE: &str = include_str!("../../assets/printout/page.html");
const GEAR: &str = include_str!("../../assets/printout/gear.html");
/// A larger stack than this is better counted with a pencil than ticked off.
const MOST_TICKS: u64 = 60;
/// A counter with more than this is printed as a number.
const MOST_PIPS: usize = 20;

#[derive(Serialize)]
struct Printout<'a> {
    title: &'a str,
    name: &'a str,
    rules: &'a str,
    clock: String,
    notice: Option<&'a str>,
    party: Option<PrintedParty<'a>>,
    sheets: Vec<PrintedSheet<'a>>,
}

#[derive(Serialize)]
struct PrintedParty<'a> {
    table: PartyTable,
    pace: String,
    journal: Vec<String>,
    note: &'a str,
}

#[derive(Serialize)]
struct PrintedSheet<'a> {
    name: &'a str,
    kind: &'a str,
    is_hidden: bool,
    /// A standing foe's gear is not known to the players.
    has_gear: bool,
    contents: &'a SheetContents,
    rates: String,
    stats: Vec<PrintedStat<'a>>,
    counters: Vec<PrintedStat<'a>>,
    remarks: String,
    /// Only the outermost items are here. What is inside them is under `containers`.
    gear: PrintedGear<'a>,
    containers: Vec<PrintedGear<'a>>,
    note: String,
}

#[derive(Serialize)]
struct PrintedStat<'a> {
    label: &'a str,
    value: String,
}

#[derive(Serialize)]
struct PrintedGear<'a> {
    container: Option<&'a ItemRow>,
    is_dropped: bool,
    titles: &'a [String],
    rows: Vec<PrintedRow<'a>>,
}

#[derive(Serialize)]
struct PrintedRow<'a> {
    item: &'a ItemRow,
    depth: usize,
    /// There is one entry for each tick box.
    ticks: Vec<u64>,
    /// This is a word on the row, and its class in the style sheet.
    state: &'static str,
}

pub fn write(state: &State, coverage: Coverage) -> Result<String, Refusal> {
    let settings = &state.party.settings;
    let title = match coverage {
        Coverage::Party => &settings.name,
        Coverage::Carrier(index) => state.name(index),
    };
    let party = match coverage {
        Coverage::Party => Some(party(state)),
        Coverage::Carrier(_) => None,
    };
    let contents = |index| (index, SheetContents::new(state, index));
    let all: Vec<_> = state
        .grouped(coverage.carriers(state))
        .into_iter()
        .map(contents)
        .collect();
    let sheets = all.iter().map(|(index, one)| sheet(state, *index, one));
    let printout = Printout {
        title,
        name: &settings.name,
        rules: &state.rules.set.name,
        clock: settings.clock.to_string(),
        notice: state.rules.set.notice.as_deref(),
        party,
        sheets: sheets.collect(),
    };
    render(&printout).map_err(|error| format!("The page could not be made: {error}.").into())
}

fn render(printout: &Printout<'_>) -> upon::Result<String> {
    let mut engine = upon::Engine::new();
    engine.set_default_formatter(&escaped);
    engine.add_template("page", PAGE)?;
    engine.add_template("gear", GEAR)?;
    engine.add_template("sheets", SHEETS)?;
    engine.template("sheets").render(printout).to_string()
}

fn escaped(page: &mut upon::fmt::Formatter<'_>, value: &upon::Value) -> upon::fmt::Result {
    match value {
        upon::Value::String(text) => {
            Ok(page.write_str(&html_escape::encode_quoted_attribute(text))?)
        }
        other => upon::fmt::default(page, other),
    }
}

fn party(state: &State) -> PrintedParty<'_> {
    PrintedParty {
        table: party_table(state),
        pace: pace_line(state),
        journal: time::journal(&time::journal_lines(state, &[])),
        note: &state.party.settings.note,
    }
}

fn sheet<'a>(state: &'a State, index: usize, contents: &'a SheetContents) -> PrintedSheet<'a> {
    let carrier = &state.party.carriers[index];
    let sheet = &state.sheets[index];
    let mut stats = Vec::new();
    for stat in state.rules.set.stats() {
        if let Some(figure) = carrier.stats.get(&stat.name)
            && (contents.character.is_none() || state.page(index).figure(&stat.name).is_none())
        {
            let (label, value) = (&stat.label, figure.to_string());
            stats.push(PrintedStat { label, value });
        }
    }
    let counters = contents.character.iter().flat_map(|page| &page.counters);
    let counters = counters.map(|row| PrintedStat {
        label: &row.name,
        value: pips(row.left, row.most, MOST_PIPS),
    });
    let warnings = sheet
        .error
        .clone()
        .into_iter()
        .chain(breaches(state, index));
    let outermost = contents.items.iter().filter(|item| item.depth == 0);
    let trees = contents.items.chunk_by(|_, next| next.depth > 0);
    let containers = trees.filter(|tree| tree[0].is_container);
    let containers = containers.map(|tree| gear(contents, tree.first(), &tree[1..]));
    PrintedSheet {
        name: &carrier.name,
        kind: &carrier.kind,
        is_hidden: carrier.hidden,
        has_gear: !state.is_gear_unseen(index),
        contents,
        rates: join(sheet.effects.iter().chain(&sheet.rates), " · "),
        stats,
        counters: counters.collect(),
        remarks: join(warnings.chain(remarks(state, index)), " "),
        gear: gear(contents, None, outermost),
        containers: containers.collect(),
        note: notes(state, index).join("\n"),
    }
}

fn gear<'a>(
    sheet: &'a SheetContents,
    container: Option<&'a ItemRow>,
    items: impl IntoIterator<Item = &'a ItemRow>,
) -> PrintedGear<'a> {
    let rows = items.into_iter().map(|item| {
        let has_ticks = item.is_consumed && item.count <= MOST_TICKS;
        PrintedRow {
            item,
            depth: item.depth.saturating_sub(1),
            ticks: (0..if has_ticks { item.count } else { 0 }).collect(),
            state: item.position.word(),
        }
    });
    PrintedGear {
        container,
        is_dropped: container.is_some_and(|item| item.position == Position::Dropped),
        titles: &sheet.columns,
        rows: rows.collect(),
    }
}
