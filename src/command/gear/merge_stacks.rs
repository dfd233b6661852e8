//! Puts gear in its normal form: containers never stack, and other things merge when they are
//! identical and in the same place. This runs last, so that ids hold through a batch.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::command::draft::Draft;
use crate::command::guards::require_rows;
use crate::format::fault_in;
use crate::model::{Id, Item, Party};
use crate::refusal::Refusal;

pub fn changed_carriers(draft: &mut Draft, before: &Party) -> Result<(), Refusal> {
    for index in 0..draft.party.carriers.len() {
        let now = &draft.party.carriers[index];
        let is_unchanged = before.carriers.iter().any(|was| Arc::ptr_eq(was, now));
        if !is_unchanged {
            tidy_carrier(draft, index)?;
        }
    }
    Ok(())
}

fn tidy_carrier(draft: &mut Draft, index: usize) -> Result<(), Refusal> {
    let containers = containers_of(draft, index)?;
    let mut focus = draft.focus;
    tidy(&mut draft.carrier_mut(index).items, &containers, &mut focus);
    draft.focus = focus;
    // What is saved must be readable again.
    if let Some(fault) = fault_in(draft.carrier(index)) {
        return Err(format!("{} cannot have that: {fault}", draft.name(index)).into());
    }
    Ok(())
}

/// The ids of a carrier's containers. Refuses a stack of them that is too large to take apart.
fn containers_of(draft: &Draft, index: usize) -> Result<HashSet<Id>, Refusal> {
    let load = draft.load(index);
    let mut containers = HashSet::new();
    let mut rows: u64 = 0;
    for (position, row) in load.rows.iter().enumerate() {
        if load.is_container(position).unwrap_or(false) {
            containers.insert(row.item.id);
            rows = rows.saturating_add(row.count.max(1));
        }
    }
    require_rows(rows)?;
    Ok(containers)
}

/// Merges identical stacks. `focus` follows a stack into the one that it is merged with.
fn tidy(items: &mut Vec<Item>, containers: &HashSet<Id>, focus: &mut Option<Id>) {
    let mut untidy = std::mem::take(items);
    split_lit_stacks(&mut untidy, containers);

    // Positions in `items` by name and note, so that a stack is compared with few others.
    let mut stacks: HashMap<(String, String), Vec<usize>> = HashMap::new();
    for mut item in untidy {
        // Pieces may have been used up since they were brought home.
        item.brought_home = item.brought_home.min(item.count);
        item.unfound = item.unfound.min(item.count);
        if containers.contains(&item.id) {
            for inner in &mut item.contents {
                inner.equipped = false;
            }
            tidy(&mut item.contents, containers, focus);
            items.extend(one_by_one(item));
            continue;
        }
        let alike = stacks
            .entry((item.name.clone(), item.note.clone()))
            .or_default();
        let twin = alike.iter().find(|&&index| can_merge(&items[index], &item));
        if let Some(&index) = twin {
            let stack = &mut items[index];
            stack.absorb(&item);
            if *focus == Some(item.id) {
                *focus = Some(stack.id);
            }
        } else {
            alike.push(items.len());
            items.push(item);
        }
    }
}

/// One piece burns at a time, so the rest of a lit stack is fresh.
fn split_lit_stacks(items: &mut Vec<Item>, containers: &HashSet<Id>) {
    let mut spares = Vec::new();
    for item in items.iter_mut() {
        if item.lit && item.count > 1 && !containers.contains(&item.id) {
            spares.push(Item {
                lit: false,
                seconds_left: None,
                equipped: false,
                ..item.split_off(item.count - 1)
            });
        }
    }
    items.extend(spares);
}

/// Whether `item` can join `stack`. Lit items never merge, because each burns by itself.
fn can_merge(stack: &Item, item: &Item) -> bool {
    !item.lit && stack.same_thing(item) && stack.same_state(item)
}

/// A row for each container of a stack. The first keeps the id and the contents.
pub fn one_by_one(mut stack: Item) -> impl Iterator<Item = Item> {
    let mut others = Vec::new();
    while stack.count > 1 {
        others.push(stack.split_off(1));
    }
    std::iter::once(stack).chain(others)
}
