//! Tables of gear: CSV and TSV files, and cells pasted from a spreadsheet.

mod catalogue;
mod cells;
mod columns;
mod grid;
mod namesakes;
mod nester;
mod numbers;
mod pairs;
mod records;
mod rows;
mod writer;

use std::collections::HashMap;

use indexmap::IndexMap;
use unicode_normalization::UnicodeNormalization;

pub use catalogue::forget_if_usual;
pub use writer::write;

use crate::command::{Delivery, Recipient};
use crate::model::{Carrier, CatalogueEntry};
use crate::refusal::Refusal;
use crate::rules::{Role, State};
use crate::text::{listed, same_name};
use crate::words::Target;
use catalogue::Crossing;
use columns::Meaning;
use grid::Grid;
use nester::Nester;
use rows::Line;

/// Deliveries, and what there is to say of them.
type Read = (Vec<Delivery>, Vec<String>);

/// `None` if the text is not a table.
pub fn read(
    state: &State,
    source: &str,
    text: &str,
    to: Option<&Target>,
    usual: Option<&Target>,
) -> Result<Option<Read>, Refusal> {
    let Some(grid) = Grid::find(&state.rules, source, text)? else {
        return Ok(None);
    };
    let crossing = Crossing::new(state, listed_entries(&grid)?)?;
    let mut lines = rows::lines(&crossing.from, &grid)?;
    for line in &mut lines {
        for item in line.item.iter_mut().chain(&mut line.inside) {
            crossing.carry_over(item);
        }
    }
    let by_carrier = by_carrier(lines);
    // One carrier's sheet can be given to another.
    let overrides = to.is_some() && by_carrier.len() == 1;
    let mut deliveries = Vec::new();
    for (name, lines) in by_carrier {
        let recipient = if name.is_empty() || overrides {
            super::sole_recipient(state, to.or(usual))?
        } else {
            recipient(state, &name, &lines)
        };
        deliveries.push(Nester::new(&crossing.to, &grid, lines).deliver(state, recipient)?);
    }
    let Some(first) = deliveries.first_mut() else {
        return Err(format!("{source} has a header and no gear under it.").into());
    };
    first.catalogue = crossing.adopted;

    let mut notes = Vec::new();
    let noted = grid.noted_columns();
    if !noted.is_empty() {
        notes.push(format!("Kept in the notes: {}.", listed(noted, "and")));
    }
    Ok(Some((deliveries, notes)))
}

fn listed_entries(grid: &Grid) -> Result<Vec<CatalogueEntry>, Refusal> {
    let mut entries = Vec::new();
    for row in &grid.rows {
        let cell = grid.cell(row, &Meaning::Catalogue);
        // The header may stand a second time, where two exports were put together.
        if cell.contains(['=', ':']) {
            let entry = records::read_entry(cell);
            entries
                .push(entry.map_err(|cause| grid.fault(row.number, Meaning::Catalogue, &cause))?);
        }
    }
    Ok(entries)
}

/// Letter case tells two carriers apart only where each has a row that gives its kind.
fn by_carrier(lines: Vec<Line>) -> IndexMap<String, Vec<Line>> {
    let mut groups: IndexMap<String, Vec<Line>> = IndexMap::new();
    let mut first_spellings: HashMap<String, String> = HashMap::new();
    for line in lines {
        let folded: String = line.carrier.to_lowercase().nfc().collect();
        let first_spelling = first_spellings
            .entry(folded)
            .or_insert_with(|| line.carrier.clone());
        let stands_alone = !line.kind.is_empty() || groups.contains_key(&line.carrier);
        let name = if stands_alone {
            line.carrier.clone()
        } else {
            first_spelling.clone()
        };
        groups.entry(name).or_default().push(line);
    }
    groups
}

fn recipient(state: &State, name: &str, lines: &[Line]) -> Recipient {
    let carriers = &state.party.carriers;
    let exact = carriers.iter().find(|carrier| carrier.name == name);
    if let Some(here) = exact.or_else(|| {
        carriers
            .iter()
            .find(|carrier| same_name(&carrier.name, name))
    }) {
        return Recipient::Here(here.id.into());
    }
    if let Some(described) = lines.iter().find(|line| !line.kind.is_empty()) {
        let mut carrier = Carrier::new(name, &described.kind);
        records::read_stats(&mut carrier, &described.stats);
        return Recipient::New(Box::new(carrier));
    }
    // A carrier that is simply called by a kind is one of that kind.
    let set = &state.rules.set;
    let kind = set
        .kind(name)
        .or_else(|| set.kinds.values().find(|kind| kind.role == Role::Person));
    Recipient::New(Box::new(Carrier::new(
        name,
        kind.map_or("", |kind| &kind.name),
    )))
}
