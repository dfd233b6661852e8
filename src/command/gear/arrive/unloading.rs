//! Arrivals as the rows that they become.

use std::collections::HashSet;

use crate::command::gear::merge_stacks::one_by_one;
use crate::command::guards::require_rows;
use crate::limits;
use crate::model::{Id, Item};
use crate::parse::Arrival;
use crate::refusal::Refusal;
use crate::rules::Rules;

#[derive(Default)]
pub struct Unloaded {
    /// The stacks that arrived. None of them is equipped or dropped.
    pub items: Vec<Item>,
    /// The ids of the items that are containers, each a row of its own.
    pub containers: HashSet<Id>,
    /// A container, and a stack that should go inside it.
    pub fillings: Vec<(Id, Item)>,
}

pub fn unload(rules: &Rules, arrivals: Vec<Arrival>) -> Result<Unloaded, Refusal> {
    let mut unloaded = Unloaded::default();
    for Arrival { mut item, inside } in arrivals {
        item.equipped = false;
        item.dropped = false;
        if rules.is_container(&item)? {
            unloaded.add_containers(item, &inside)?;
        } else {
            unloaded.add_row(item, &inside)?;
        }
    }
    Ok(unloaded)
}

impl Unloaded {
    /// Each container of the stack gets all that is `inside`.
    fn add_containers(&mut self, stack: Item, inside: &[Item]) -> Result<(), Refusal> {
        let most = limits::CONTAINERS_AT_ONCE;
        if stack.count > most {
            return Err(Refusal::new(format!(
                "{} is a container, and they come {most} at a time at most. Add fewer.",
                stack.name
            )));
        }
        require_rows(stack.count + self.items.len() as u64)?;
        for container in one_by_one(stack) {
            self.containers.insert(container.id);
            self.add_row(container, inside)?;
        }
        Ok(())
    }

    fn add_row(&mut self, item: Item, inside: &[Item]) -> Result<(), Refusal> {
        for inner in inside {
            let copy = Item {
                id: Id::fresh(),
                ..inner.clone()
            };
            self.fillings.push((item.id, copy));
        }
        require_rows(self.fillings.len() as u64)?;
        self.items.push(item);
        Ok(())
    }
}
