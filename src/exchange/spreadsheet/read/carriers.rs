//! Whose each line is.

use std::collections::HashMap;

use indexmap::IndexMap;
use unicode_normalization::UnicodeNormalization;

use super::lines::GearLine;
use crate::command::Recipient;
use crate::exchange::spreadsheet::dialect::records;
use crate::model::{Carrier, Id};
use crate::rules::{Role, State};
use crate::text::same_name;

/// The lines by their carrier's name, which is empty for those that name nobody. Letter case tells
/// two carriers apart only where each has a row that gives its kind.
pub fn group(lines: Vec<GearLine>) -> IndexMap<String, Vec<GearLine>> {
    let mut groups: IndexMap<String, Vec<GearLine>> = IndexMap::new();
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

/// The party's carrier of this name, else a new one.
pub fn recipient(state: &State, name: &str, lines: &[GearLine]) -> Recipient {
    match in_party(state, name) {
        Some(id) => Recipient::Here(id.into()),
        None => Recipient::New(Box::new(newcomer(state, name, lines))),
    }
}

fn in_party(state: &State, name: &str) -> Option<Id> {
    let carriers = &state.party.carriers;
    if let Some(exact) = carriers.iter().find(|carrier| carrier.name == name) {
        return Some(exact.id);
    }
    let in_any_case = carriers
        .iter()
        .find(|carrier| same_name(&carrier.name, name))?;
    Some(in_any_case.id)
}

fn newcomer(state: &State, name: &str, lines: &[GearLine]) -> Carrier {
    if let Some(described) = lines.iter().find(|line| !line.kind.is_empty()) {
        let mut carrier = Carrier::new(name, &described.kind);
        records::read_stats(&mut carrier, &described.stats);
        return carrier;
    }
    // A carrier that is simply called by a kind is one of that kind.
    let set = &state.rules.set;
    let first_person = set.kinds.values().find(|kind| kind.role == Role::Person);
    let kind = set.kind(name).or(first_person);
    Carrier::new(name, kind.map_or("", |kind| &kind.name))
}
