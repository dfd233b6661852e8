//! Who has it, and in what.

use crate::model::{Id, Item, walk};
use crate::rules::State;
use crate::text::{Fuzzy, join};

#[derive(Clone, Debug)]
pub struct Found {
    pub carrier: usize,
    /// The item, or the carrier itself.
    pub id: Id,
    pub what: String,
    /// `Ada › Box`.
    pub place: String,
    pub note: String,
}

/// Names match fuzzily. A note matches if it has every word, since letters in the right order
/// can be found in any long text.
pub fn find(state: &State, text: &str) -> Vec<Found> {
    let mut fuzzy = Fuzzy::new(text);
    let (lower, entry) = (
        crate::text::name_key(text),
        state.rules.catalogue.lookup(text, true),
    );
    let mut score = |name: &str, link: Option<&str>, note: &str| {
        let is_entry = entry.is_some_and(|entry| link == Some(entry.name()));
        let in_note = || {
            !note.is_empty()
                && lower
                    .split_whitespace()
                    .all(|word| note.to_lowercase().contains(word))
        };
        if is_entry {
            Some(u32::MAX)
        } else {
            fuzzy
                .score(name)
                .map(|score| score + 1)
                .or_else(|| in_note().then_some(0))
        }
    };
    let mut found = Vec::new();
    for (index, carrier) in state.party.carriers.iter().enumerate() {
        let mut around: Vec<&Item> = Vec::new();
        for (depth, item) in walk(&carrier.items) {
            around.truncate(depth);
            if let Some(score) = score(&item.name, item.link(), &item.note) {
                let dropped = if item.dropped || around.iter().any(|container| container.dropped) {
                    " (dropped)"
                } else {
                    ""
                };
                let place = join(
                    [&carrier.name]
                        .into_iter()
                        .chain(around.iter().map(|container| &container.name)),
                    " › ",
                ) + dropped;
                found.push((
                    score,
                    Found {
                        carrier: index,
                        id: item.id,
                        what: item.to_string(),
                        place,
                        note: item.note.clone(),
                    },
                ));
            }
            around.push(item);
        }
        if let Some(score) = score(&carrier.name, None, &carrier.note) {
            found.push((
                score,
                Found {
                    carrier: index,
                    id: carrier.id,
                    what: carrier.name.clone(),
                    place: carrier.kind.clone(),
                    note: carrier.note.clone(),
                },
            ));
        }
    }
    found.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    found.into_iter().map(|(_, found)| found).collect()
}
