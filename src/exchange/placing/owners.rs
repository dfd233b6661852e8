//! Whose each line is.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexMap;
use unicode_normalization::UnicodeNormalization;

use super::containers::plain_container;
use crate::command::Recipient;
use crate::exchange::finding::GearLine;
use crate::exchange::spreadsheet::records::read_stats;
use crate::exchange::{nouns, vocabulary};
use crate::model::{Carrier, Item};
use crate::rules::{Kind, Role, RuleSet, Rules};
use crate::state::State;
use crate::text::{join, same_name};

/// The lines by their carrier's name, which is empty for those that name nobody. Letter case tells
/// two carriers apart only where each has a row that gives its kind.
pub fn group(lines: Vec<GearLine>) -> IndexMap<String, Vec<GearLine>> {
    let mut groups: IndexMap<String, Vec<GearLine>> = IndexMap::new();
    let plain_names: BTreeSet<String> = lines
        .iter()
        .filter(|line| line.kind.is_empty())
        .map(|line| line.carrier.clone())
        .collect();
    let mut first_spellings: HashMap<String, String> = HashMap::new();
    for mut line in lines {
        // `Ada (inner pocket)` is Ada, and so is `Ada (Bard)` if another row has her by that name.
        if let Some((name, remark)) = line
            .carrier
            .split_once(" (")
            .filter(|_| line.kind.is_empty())
            && (plain_names.contains(name)
                || (remark.starts_with(char::is_lowercase) && remark.contains(' ')))
        {
            if let Some(item) = &mut line.item {
                let parts = [&item.note, remark.trim_end_matches(')')];
                item.note = join(parts.iter().filter(|part| !part.is_empty()), " · ");
            }
            line.carrier = name.to_string();
        }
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
pub fn recipient(state: &State, name: &str, lines: &[GearLine], updates: bool) -> Recipient {
    // An export describes its carriers, and an update takes those figures too.
    let is_described = updates && lines.iter().any(|line| !line.kind.is_empty());
    match state.party.named(name).filter(|_| !is_described) {
        Some(index) => Recipient::Here(state.party.carriers[index].id.into()),
        None => Recipient::New(Box::new(newcomer(state, name, lines))),
    }
}

fn newcomer(state: &State, name: &str, lines: &[GearLine]) -> Carrier {
    if let Some(described) = lines.iter().find(|line| !line.kind.is_empty()) {
        let mut carrier = Carrier::new(name, &described.kind);
        read_stats(&mut carrier, &described.stats);
        return carrier;
    }
    let set = &state.rules.set;
    // A stash holds nobody up, so that is what an owner is where nothing shows a person.
    let is_a_person = vocabulary::is_like_a_person(name)
        && !nouns::could_hold_things(&state.rules, name)
        && lines
            .iter()
            .any(|line| !line.has_vague_carrier || line.is_under_equipped);
    let role = if is_a_person {
        Role::Person
    } else {
        Role::Stash
    };
    let usual = set.kinds.values().find(|kind| kind.role == role);
    let kind = kind_named(set, name).or(usual);
    Carrier::new(name, kind.map_or("", |kind| &kind.name))
}

/// The kind that a name is, or has as its title: `Bess the pony`, `Pack pony (Bess)`. A kind that
/// is only a part of a longer name is some other creature.
pub fn kind_named<'a>(set: &'a RuleSet, name: &str) -> Option<&'a Kind> {
    let lower = name.to_lowercase().replace(" the ", ",");
    lower.split([',', '(', ')']).find_map(|part| {
        let part = part.trim().trim_start_matches("the ");
        let unnumbered = part.trim_end_matches(|c: char| c.is_numeric() || " #".contains(c));
        set.kind(unnumbered)
            .or_else(|| set.kind(unnumbered.strip_prefix("pack ")?))
    })
}

/// An owner that is a thing on someone, in the file or in the party, is that container.
pub fn find_bearers_of_containers(state: &State, rules: &Rules, lines: &mut [GearLine]) {
    let mut bearers: HashMap<String, Option<String>> = HashMap::new();
    for line in lines.iter().filter(|line| !line.carrier.is_empty()) {
        if !line.kind.is_empty() {
            bearers.insert(line.carrier.clone(), None);
        } else if !bearers.contains_key(&line.carrier) {
            let bearer = bearer_of(state, rules, lines, &line.carrier);
            bearers.insert(line.carrier.clone(), bearer);
        }
    }
    for line in lines {
        if let Some(Some(bearer)) = bearers.get(&line.carrier) {
            let container = std::mem::replace(&mut line.carrier, bearer.clone());
            if line.container.is_empty() {
                line.container = container;
            }
        }
    }
}

/// The carrier that has a container called `owner`, if exactly one does.
fn bearer_of(state: &State, rules: &Rules, lines: &[GearLine], owner: &str) -> Option<String> {
    if state.party.named(owner).is_some() {
        return None;
    }
    let known = plain_container(rules, owner).map(|known| known.name());
    let is_it =
        |item: &Item| same_name(&item.name, owner) || (known.is_some() && item.link() == known);
    let mut bearers = BTreeSet::new();
    for line in lines.iter().filter(|line| line.carrier != owner) {
        if line.item.as_ref().is_some_and(is_it) {
            bearers.insert(&line.carrier);
        }
    }
    for carrier in &state.party.carriers {
        if carrier.all_items().any(is_it) {
            bearers.insert(&carrier.name);
        }
    }
    let only = bearers.pop_first()?;
    bearers.is_empty().then(|| only.clone())
}
