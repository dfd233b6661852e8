//! Many moves into a carrier's own containers, in one pass over its rows.

use std::collections::{HashMap, HashSet};

use super::arrive::inside;
use super::moving::rearranged;
use super::restock::clear_waiting_rows;
use crate::command::draft::Draft;
use crate::model::{Id, Item};
use crate::parse::Target;
use crate::refusal::Refusal;

/// A loose stack, how many of it, and the container that they go into.
pub type PackStep = (Id, u64, Id);

/// Packs each step as a `Move` would, with the same messages. No step may pack a container.
pub fn pack_many(draft: &mut Draft, who: &Target, steps: &[PackStep]) -> Result<(), Refusal> {
    let carrier = draft.find_carrier(who)?;
    let name = draft.name(carrier);
    let places = places_by_container(draft, carrier)?;

    let mut loose = LooseGear::new(std::mem::take(&mut draft.carrier_mut(carrier).items));
    let mut bound_for: HashMap<Id, Vec<Item>> = HashMap::new();
    for &(stack, count, container) in steps {
        if places.contains_key(&stack) {
            return Err(Refusal::stale());
        }
        let place = places.get(&container).ok_or_else(Refusal::stale)?;
        let part = loose.take(stack, count).ok_or_else(Refusal::stale)?;
        draft.say(rearranged(&name, &part, place));
        draft.focus = Some(part.id);
        bound_for.entry(container).or_default().push(Item {
            equipped: false,
            dropped: false,
            ..part
        });
    }

    let mut items = loose.into_items();
    let receiving: HashSet<Id> = bound_for.keys().copied().collect();
    clear_waiting_rows(&mut items, bound_for.values().flatten(), &receiving);
    fill_containers(&mut items, &mut bound_for);
    draft.carrier_mut(carrier).items = items;
    Ok(())
}

/// For each of the carrier's containers, the words for being in it.
fn places_by_container(draft: &Draft, carrier: usize) -> Result<HashMap<Id, String>, Refusal> {
    let load = draft.load(carrier);
    let mut places = HashMap::new();
    for (index, row) in load.rows.iter().enumerate() {
        if load.is_container(index)? {
            places.insert(row.item.id, inside(row.item));
        }
    }
    Ok(places)
}

fn fill_containers(items: &mut [Item], bound_for: &mut HashMap<Id, Vec<Item>>) {
    for item in items {
        fill_containers(&mut item.contents, bound_for);
        if let Some(arrived) = bound_for.remove(&item.id) {
            item.contents.extend(arrived);
        }
    }
}

/// A carrier's outermost stacks. One that is taken leaves a gap, so that the positions hold.
struct LooseGear {
    stacks: Vec<Option<Item>>,
    positions: HashMap<Id, usize>,
}

impl LooseGear {
    fn new(items: Vec<Item>) -> Self {
        let positions = items
            .iter()
            .enumerate()
            .map(|(position, item)| (item.id, position))
            .collect();
        Self {
            stacks: items.into_iter().map(Some).collect(),
            positions,
        }
    }

    /// Takes `count` pieces if the stack has them. It keeps its id if it stays or leaves whole.
    fn take(&mut self, id: Id, count: u64) -> Option<Item> {
        let stack = &mut self.stacks[*self.positions.get(&id)?];
        let item = stack.as_mut()?;
        if count == 0 || count > item.count {
            None
        } else if count < item.count {
            Some(item.split_off(count))
        } else {
            stack.take()
        }
    }

    fn into_items(self) -> Vec<Item> {
        self.stacks.into_iter().flatten().collect()
    }
}
