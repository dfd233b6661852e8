//! Many moves into a carrier's own containers, in one pass over its rows.

use std::collections::{HashMap, HashSet};

use super::draft::Draft;
use crate::model::{Id, Item};
use crate::refusal::Refusal;
use crate::words::Target;

/// A loose stack, how many of it, and the container that they go into.
pub type Packing = (Id, u64, Id);

impl Draft<'_> {
    /// Does and says what a `Move` for each would. No container is among the things packed.
    pub(super) fn pack_many(&mut self, who: &Target, packings: &[Packing]) -> Result<(), Refusal> {
        let carrier = self.find_carrier(who)?;
        let name = self.name(carrier);
        let containers = self.container_names(carrier)?;

        let loose = std::mem::take(&mut self.carrier_mut(carrier).items);
        let positions: HashMap<Id, usize> = loose
            .iter()
            .enumerate()
            .map(|(index, item)| (item.id, index))
            .collect();
        let mut loose: Vec<Option<Item>> = loose.into_iter().map(Some).collect();
        let mut arrivals: HashMap<Id, Vec<Item>> = HashMap::new();
        for &(stack, count, container) in packings {
            let position = positions
                .get(&stack)
                .filter(|_| !containers.contains_key(&stack));
            let piece = position.and_then(|&position| take(&mut loose[position], count));
            let (Some(piece), Some(into)) = (piece, containers.get(&container)) else {
                return Err(Refusal::new(
                    "That was changed or removed elsewhere just now. Look again and retry.",
                ));
            };
            self.said
                .push(format!("Moved {name}'s {piece}: now in {into}."));
            self.focus = Some(piece.id);
            arrivals.entry(container).or_default().push(Item {
                equipped: false,
                dropped: false,
                ..piece
            });
        }

        let mut items: Vec<Item> = loose.into_iter().flatten().collect();
        let mut by_name: HashMap<&str, Vec<&Item>> = HashMap::new();
        for item in arrivals.values().flatten() {
            by_name.entry(&item.name).or_default().push(item);
        }
        remove_restocked(&mut items, &by_name, &arrivals.keys().copied().collect());
        deliver(&mut items, &mut arrivals);
        self.carrier_mut(carrier).items = items;
        Ok(())
    }

    fn container_names(&self, carrier: usize) -> Result<HashMap<Id, String>, Refusal> {
        let load = self.load(carrier);
        let mut names = HashMap::new();
        for (index, row) in load.rows.iter().enumerate() {
            if load.is_container(index)? {
                names.insert(row.item.id, row.item.name.clone());
            }
        }
        Ok(names)
    }
}

/// `None` unless the stack has that many. It keeps its id, whether it stays or leaves whole.
fn take(stack: &mut Option<Item>, count: u64) -> Option<Item> {
    let item = stack.as_mut()?;
    if count == 0 || count > item.count {
        None
    } else if count < item.count {
        Some(item.split_off(count))
    } else {
        stack.take()
    }
}

/// A row left at zero gives way to what arrives, as it does on any other move.
fn remove_restocked(
    items: &mut Vec<Item>,
    arriving: &HashMap<&str, Vec<&Item>>,
    spared: &HashSet<Id>,
) {
    items.retain(|item| {
        if item.count > 0 || !item.contents.is_empty() || spared.contains(&item.id) {
            return true;
        }
        let namesakes = arriving.get(item.name.as_str());
        !namesakes.is_some_and(|namesakes| namesakes.iter().any(|other| item.same_thing(other)))
    });
    for item in items {
        remove_restocked(&mut item.contents, arriving, spared);
    }
}

fn deliver(items: &mut [Item], arrivals: &mut HashMap<Id, Vec<Item>>) {
    for item in items {
        deliver(&mut item.contents, arrivals);
        if let Some(arrived) = arrivals.remove(&item.id) {
            item.contents.extend(arrived);
        }
    }
}
