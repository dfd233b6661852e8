//! A row that is used up stays at zero, until more of the same thing arrives.

use std::collections::{HashMap, HashSet};

use crate::model::{Id, Item};

type ByName<'a> = HashMap<&'a str, Vec<&'a Item>>;

/// Removes the rows at zero, at any depth, that were waiting for what is `arriving`.
/// The containers that it is bound for are `spared`.
pub fn clear_waiting_rows<'a>(
    items: &mut Vec<Item>,
    arriving: impl IntoIterator<Item = &'a Item>,
    spared: &HashSet<Id>,
) {
    let mut by_name = ByName::new();
    for item in arriving {
        by_name.entry(&item.name).or_default().push(item);
    }
    clear(items, &by_name, spared);
}

fn clear(items: &mut Vec<Item>, arriving: &ByName<'_>, spared: &HashSet<Id>) {
    items.retain(|item| !is_waiting_for(item, arriving) || spared.contains(&item.id));
    for item in items {
        clear(&mut item.contents, arriving, spared);
    }
}

fn is_waiting_for(item: &Item, arriving: &ByName<'_>) -> bool {
    if item.count > 0 || !item.contents.is_empty() {
        return false;
    }
    let Some(namesakes) = arriving.get(item.name.as_str()) else {
        return false;
    };
    namesakes.iter().any(|namesake| item.same_thing(namesake))
}
