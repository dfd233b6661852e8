//! A flat list of gear, in which each entry names its container's id, as a tree.

use std::collections::{HashMap, HashSet};

use crate::limits;
use crate::model::Item;
use crate::text::listed;

pub struct FlatEntry {
    pub id: String,
    /// The id of the entry's container, or empty if it is in none.
    pub container: String,
    pub item: Item,
}

/// The outermost items, with their contents. Every entry is among them once.
pub fn nest(entries: Vec<FlatEntry>, notes: &mut Vec<String>) -> Vec<Item> {
    // An entry may name a container that is missing, or that is inside itself. The first sort is
    // taken before the second, so that it keeps its own contents.
    let ids: HashSet<&str> = entries.iter().map(|entry| entry.id.as_str()).collect();
    let mut order: Vec<usize> = (0..entries.len()).collect();
    order.sort_by_cached_key(|&index| {
        let container = entries[index].container.as_str();
        (
            !container.is_empty(),
            ids.contains(container) && !container.is_empty(),
        )
    });

    let mut flat = FlatGear::new(entries);
    let mut items = Vec::new();
    let mut orphans = Vec::new();
    for index in order {
        let entry = flat.entries[index].as_ref();
        if let Some(orphan) = entry.filter(|entry| !entry.container.is_empty()) {
            orphans.push(orphan.item.name.clone());
        }
        items.extend(flat.take(index, 0));
    }
    if !orphans.is_empty() {
        notes.push(format!(
            "At the top level, since their container is not in the file: {}.",
            listed(orphans, "and")
        ));
    }
    items
}

struct FlatGear {
    /// An entry becomes `None` once it has been moved into the tree.
    entries: Vec<Option<FlatEntry>>,
    /// By a container's id, the entries that name it and have not been looked at yet.
    contents: HashMap<String, Vec<usize>>,
}

impl FlatGear {
    fn new(entries: Vec<FlatEntry>) -> Self {
        let mut contents: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, entry) in entries.iter().enumerate() {
            if !entry.container.is_empty() {
                let siblings = contents.entry(entry.container.clone()).or_default();
                siblings.push(index);
            }
        }
        Self {
            entries: entries.into_iter().map(Some).collect(),
            contents,
        }
    }

    /// An entry's item, with all that is inside it.
    fn take(&mut self, index: usize, depth: usize) -> Option<Item> {
        let FlatEntry { id, mut item, .. } = self.entries[index].take()?;
        item.equipped &= depth == 0;
        let coins = std::mem::take(&mut item.contents);
        if depth < limits::NESTING {
            for inner in self.contents.remove(&id).unwrap_or_default() {
                item.contents.extend(self.take(inner, depth + 1));
            }
        }
        item.contents.extend(coins);
        Some(item)
    }
}
