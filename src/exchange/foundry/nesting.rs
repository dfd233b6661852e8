//! Foundry's flat list of gear, in which each entry names its container's id, as a tree.

use std::collections::{HashMap, HashSet};

use serde_json::Value as Json;

use super::item::{coins, item};
use super::values::{entries, text};
use crate::limits;
use crate::model::Item;
use crate::order::Arrange;
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::text::listed;

const GEAR: [&str; 7] = [
    "weapon",
    "equipment",
    "consumable",
    "tool",
    "loot",
    "container",
    "backpack",
];

/// The actor's outermost items, with their contents. Every entry of gear is among them once.
pub fn items(rules: &Rules, actor: &Json, notes: &mut Vec<String>) -> Result<Vec<Item>, Refusal> {
    let gear = entries(actor, &GEAR);
    let mut flat = FlatGear::new(rules, &gear);
    let mut items = Vec::new();
    for (index, entry) in gear.iter().enumerate() {
        if text(container_id(entry)).is_empty() {
            items.push(flat.take(index, 0)?);
        }
    }

    // What is left names a container that is missing, or that is inside itself. The first sort
    // is taken first, so that it keeps its own contents.
    let ids: HashSet<&Json> = gear.iter().map(|entry| &entry["_id"]).collect();
    let mut order: Vec<usize> = (0..gear.len()).collect();
    order.arrange_by_key(|&index| ids.contains(container_id(gear[index])));
    let mut orphans = Vec::new();
    for index in order {
        if !flat.taken.contains(&index) {
            items.push(flat.take(index, 0)?);
            orphans.push(text(&gear[index]["name"]));
        }
    }
    if !orphans.is_empty() {
        notes.push(format!(
            "At the top level, since their container is not in the file: {}.",
            listed(orphans, "and")
        ));
    }
    Ok(items)
}

fn container_id(entry: &Json) -> &Json {
    &entry["system"]["container"]
}

/// Entries of gear, known by their places in the list, and which of them are in the tree already.
struct FlatGear<'a> {
    rules: &'a Rules,
    gear: &'a [&'a Json],
    /// By a container's id, the entries that name it and have not been looked at yet.
    contents: HashMap<&'a str, Vec<usize>>,
    taken: HashSet<usize>,
}

impl<'a> FlatGear<'a> {
    fn new(rules: &'a Rules, gear: &'a [&'a Json]) -> Self {
        let mut contents: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, entry) in gear.iter().enumerate() {
            if let Some(container) = container_id(entry).as_str() {
                contents.entry(container).or_default().push(index);
            }
        }
        Self {
            rules,
            gear,
            contents,
            taken: HashSet::new(),
        }
    }

    /// An entry as an item, with all that is inside it.
    fn take(&mut self, index: usize, depth: usize) -> Result<Item, Refusal> {
        self.taken.insert(index);
        let entry = self.gear[index];
        let name = text(&entry["name"]);
        let mut item = item(self.rules, entry).map_err(|refusal| format!("{name}: {refusal}"))?;
        item.equipped = depth == 0 && entry["system"]["equipped"] == true;
        if depth < limits::NESTING
            && let Some(id) = entry["_id"].as_str()
        {
            for inner in self.contents.remove(id).unwrap_or_default() {
                if !self.taken.contains(&inner) {
                    item.contents.push(self.take(inner, depth + 1)?);
                }
            }
        }
        item.contents.extend(coins(self.rules, &entry["system"])?);
        Ok(item)
    }
}
