//! The search for items and carriers.

use std::cmp::Reverse;

use crate::contents::carrier::{marked_name, notes};
use crate::model::{Id, Item, walk};
use crate::rules::{Known, owner_of};
use crate::state::State;
use crate::text::{Fuzzy, join, name_key};

#[derive(Clone, Debug)]
pub struct Found {
    /// This is the carrier's place in the party.
    pub carrier: usize,
    /// This is the id of the item, or of the carrier itself.
    pub id: Id,
    pub what: String,
    /// The place is a path, such as `Ada › Box`.
    pub place: String,
    pub note: String,
}

/// Returns the items and carriers that match, best first.
pub fn find(state: &State, text: &str) -> Vec<Found> {
    let mut sought = Sought {
        entry: state.rules.catalogue.lookup(text, true),
        name: Fuzzy::new(text),
        words: name_key(text),
    };
    let mut scored = Vec::new();
    for index in state.listed() {
        let carrier = &state.party.carriers[index];
        let mut around: Vec<&Item> = Vec::new();
        for (depth, item) in walk(&carrier.items) {
            around.truncate(depth);
            let secret = item.secret.parts();
            let note = join(
                [item.note.as_str()]
                    .into_iter()
                    .chain(secret.map(|(_, text)| text)),
                " ",
            );
            if let Some(closeness) = sought.in_item(item, &note) {
                let found = Found {
                    carrier: index,
                    id: item.id,
                    what: item.to_string(),
                    place: place(marked_name(state, index), &around, item),
                    note: note.trim().to_string(),
                };
                scored.push((closeness, found));
            }
            around.push(item);
        }
        let note = notes(state, index).join("\n");
        if let Some(closeness) = sought.in_text(&carrier.name, &note) {
            let found = Found {
                carrier: index,
                id: carrier.id,
                what: marked_name(state, index),
                place: carrier.kind.clone(),
                note,
            };
            scored.push((closeness, found));
        }
    }
    scored.sort_by_cached_key(|(closeness, _)| Reverse(*closeness));
    scored.into_iter().map(|(_, found)| found).collect()
}

/// This is what was typed, in each of the forms that it is looked for in.
struct Sought<'a> {
    entry: Option<&'a Known>,
    name: Fuzzy,
    /// The words are in lower case.
    words: String,
}

/// The ways to match are listed from the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Closeness {
    InNote,
    InName(u32),
    /// It is that catalogue entry, whatever it is called.
    SameEntry,
}

impl Sought<'_> {
    fn in_item(&mut self, item: &Item, note: &str) -> Option<Closeness> {
        if let Some(entry) = self.entry
            && item.link() == Some(entry.name())
        {
            return Some(Closeness::SameEntry);
        }
        self.in_text(&item.name, note)
    }

    /// Names match fuzzily. A note matches if it has every word, since letters in the right order
    /// can be found in any long text.
    fn in_text(&mut self, name: &str, note: &str) -> Option<Closeness> {
        if let Some(score) = self.name.score(name) {
            return Some(Closeness::InName(score));
        }
        let note = note.to_lowercase();
        let mut words = self.words.split_whitespace();
        if !note.is_empty() && words.all(|word| note.contains(word)) {
            return Some(Closeness::InNote);
        }
        None
    }
}

/// `around` are the item's containers, from the outermost.
fn place(carrier: String, around: &[&Item], item: &Item) -> String {
    let mut place = carrier;
    for container in around {
        place += " › ";
        place += &container.name;
    }
    if item.dropped || around.iter().any(|container| container.dropped) {
        place += " (dropped)";
    }
    if let Some(owner) = owner_of(item) {
        place += &format!(" ({owner}'s)");
    }
    place
}
