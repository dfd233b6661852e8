//! CSV that imports back to the same gear and loads, after a spreadsheet has saved it too.
//!
//! Each item has a row, under its container's. A carrier's first row also has its kind and stats,
//! and the party's own catalogue entries have a row each under the gear.

mod item_columns;
mod references;

use std::collections::HashSet;

use super::dialect::{cells, records};
use crate::exchange::coverage::Coverage;
use crate::model::{Carrier, CatalogueEntry, Item, Party, walk};
use crate::state::State;
use item_columns::ItemColumns;
use references::References;

pub fn write(state: &State, coverage: Coverage, is_incomplete: bool) -> String {
    let party = &state.party;
    let carriers = &party.carriers[coverage.carriers(state)];
    let items: Vec<&Item> = carriers
        .iter()
        .flat_map(|carrier| carrier.all_items())
        .collect();
    let entries = match coverage {
        Coverage::Party => party.gear.items.iter().collect(),
        Coverage::Carrier(_) => entries_behind(party, &items),
    };

    let columns = ItemColumns::new(&state.rules, &items);
    let mut header = columns.titles();
    let item_width = header.len();
    header.push("carrier_kind".to_string());
    header.push("carrier_stats".to_string());
    if is_incomplete {
        header.push("secrets_left_out".to_string());
    }
    if !entries.is_empty() {
        header.push("party_catalogue".to_string());
    }

    let mut text = cells::line(&header);
    for carrier in carriers {
        for (index, mut row) in carrier_rows(&columns, carrier).into_iter().enumerate() {
            if index == 0 {
                row.resize(item_width, String::new());
                row.push(cells::text(&carrier.kind));
                row.push(cells::text(&records::write_stats(carrier)));
            }
            row.resize(header.len(), String::new());
            text += &cells::line(&row);
        }
    }
    for entry in entries {
        let mut row = vec![String::new(); header.len() - 1];
        row.push(cells::text(&records::write_entry(entry)));
        text += &cells::line(&row);
    }
    // Without a byte-order mark, Excel garbles anything but ASCII.
    if !text.is_ascii() {
        text.insert(0, '\u{feff}');
    }
    text
}

/// A carrier with no gear still has a row.
fn carrier_rows(columns: &ItemColumns<'_>, carrier: &Carrier) -> Vec<Vec<String>> {
    if carrier.items.is_empty() {
        return vec![vec![cells::text(&carrier.name)]];
    }
    let mut references = References::new(carrier);
    let mut around: Vec<String> = Vec::new();
    let mut rows = Vec::new();
    for (depth, item) in walk(&carrier.items) {
        around.truncate(depth);
        let container = around.last().map(String::as_str);
        rows.push(columns.row(carrier, item, container));
        around.push(references.next(item));
    }
    rows
}

/// The party's own entries that these items take anything from.
pub fn entries_behind<'a>(party: &'a Party, items: &[&Item]) -> Vec<&'a CatalogueEntry> {
    let links = items.iter().filter_map(|item| item.link());
    let mut wanted: HashSet<String> = links.map(str::to_lowercase).collect();
    let mut entries = Vec::new();
    // An entry can only be like one that stands before it, so one pass backwards finds them all.
    for entry in party.gear.items.iter().rev() {
        if wanted.contains(&entry.name.to_lowercase()) {
            if let Some(like) = &entry.like {
                wanted.insert(like.to_lowercase());
            }
            entries.push(entry);
        }
    }
    entries.reverse();
    entries
}
