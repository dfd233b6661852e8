//! The parts of an item's row, which the sheet, the app and the exports each lay out their own way.

use crate::model::{Item, Num, span};
use crate::rules::{Hold, Listed};
use crate::state::State;
use crate::text::join;

pub fn item_label(item: &Item, listed: &Listed) -> String {
    item.name.clone() + &after_name(item, listed)
}

/// In brackets, the state of a light and the fields that the rules show on the row.
pub fn after_name(item: &Item, listed: &Listed) -> String {
    let facts = facts_of(item, listed);
    if facts.is_empty() {
        String::new()
    } else {
        format!(" ({facts})")
    }
}

/// `lit, 20m, charges 5`.
pub fn facts_of(item: &Item, listed: &Listed) -> String {
    let mut facts = Vec::new();
    match (item.lit, item.seconds_left) {
        (true, Some(left)) => facts.push(format!("lit, {}", span(left))),
        (true, None) => facts.push("lit".to_string()),
        (false, Some(left)) => facts.push(format!("{} left", span(left))),
        (false, None) => {}
    }
    facts.extend_from_slice(&listed.facts);
    facts.join(", ")
}

/// The cell for its count, which is empty for a single piece.
pub fn quantity(item: &Item) -> String {
    match item.count {
        1 => String::new(),
        count => Num::from(count).to_string(),
    }
}

/// How full a container is, by each of its limits: `5.5/17 lb`.
pub fn fill(holds: &[Hold]) -> String {
    let parts = holds
        .iter()
        .map(|hold| format!("{} {}", hold.fraction(), hold.unit));
    join(parts, ", ")
}

/// An item's figures with their units, and its condition.
pub fn item_facts(state: &State, index: usize, item: &Item, depth: usize) -> Vec<String> {
    let listing = state.listing(index);
    let listed = listing.row(item.id);
    let mut facts = Vec::new();
    for (cell, title) in listed.cells.iter().zip(&listing.titles) {
        if cell.unknown || !cell.amount.is_zero() {
            facts.push(cell.with_unit(title));
        }
    }
    facts.extend(condition(item, listed, depth));
    facts
}

/// Whether it is equipped or dropped, and how full it is.
pub(super) fn condition(item: &Item, listed: &Listed, depth: usize) -> Vec<String> {
    let mut parts = Vec::new();
    if item.dropped {
        parts.push("dropped".to_string());
    } else if item.equipped && depth == 0 {
        parts.push("equipped".to_string());
    }
    if let Some(holds) = &listed.holds
        && !holds.is_empty()
    {
        parts.push(fill(holds));
    }
    parts
}
