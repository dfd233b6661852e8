//! Where arrivals went, in words.

use std::collections::HashMap;

use indexmap::IndexMap;

use crate::command::draft::Draft;
use crate::model::{Id, Item, pieces};
use crate::text::join;

/// The stacks that arrived, wherever they ended up. It is read off the draft, so word it before
/// they are moved again.
pub struct Receipt {
    carrier: usize,
    stacks: Vec<Id>,
}

/// How many pieces of each name are in one place.
type CountsByName = IndexMap<String, u64>;

impl Receipt {
    pub(super) fn new(carrier: usize, stacks: Vec<Id>) -> Self {
        Self { carrier, stacks }
    }

    /// `Hat (equipped); 6 × Apple, Cord (in Box)`.
    pub fn describe(&self, draft: &Draft) -> String {
        in_words(&self.by_place(draft))
    }

    /// Only where things went: `in Box`, or the full description if they were split up.
    pub fn whereabouts(&self, draft: &Draft) -> String {
        let places = self.by_place(draft);
        match places.first() {
            Some((place, _)) if places.len() == 1 => place.clone(),
            _ => in_words(&places),
        }
    }

    /// Groups the arrivals by where they are. Containers of one name count as one place.
    fn by_place(&self, draft: &Draft) -> IndexMap<String, CountsByName> {
        let load = draft.load(self.carrier);
        let rows: HashMap<Id, _> = load.rows.iter().map(|row| (row.item.id, row)).collect();
        let mut places: IndexMap<String, CountsByName> = IndexMap::new();
        for row in self.stacks.iter().filter_map(|id| rows.get(id)) {
            let place = match row.parent {
                Some(container) => inside(load.rows[container].item),
                None if row.equipped => "equipped".to_string(),
                None => "loose".to_string(),
            };
            let counts = places.entry(place).or_default();
            *counts.entry(row.item.name.clone()).or_default() += row.count;
        }
        places
    }
}

/// The words for being inside a container.
pub fn inside(container: &Item) -> String {
    format!("in {}", container.name)
}

fn in_words(places: &IndexMap<String, CountsByName>) -> String {
    let mut clauses = Vec::new();
    for (place, counts) in places {
        let items = counts.iter().map(|(name, count)| pieces(name, *count));
        clauses.push(format!("{} ({place})", join(items, ", ")));
    }
    clauses.join("; ")
}
