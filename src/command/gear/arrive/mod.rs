//! What arrives on a carrier is equipped if it has a free place, and otherwise put away.
//!
//! The steps are `unloading`, `equipping` and `stowing`, and a `receipt` tells where it all went.
//!
//! Asking a whole load about each of a thousand arrivals would be quadratic. So equipping keeps a
//! running count, and stowing a `survey` of the room that is left. Both go back to asking the load
//! if a rule turns out to depend on the rest of the gear.

mod equipping;
mod queue;
mod receipt;
mod stowing;
mod survey;
mod unloading;

use std::collections::HashSet;

pub use receipt::{Receipt, inside};

use super::restock::clear_waiting_rows;
use crate::command::draft::{Draft, ItemAt};
use crate::model::Id;
use crate::parse::{Arrival, Spot};
use crate::refusal::Refusal;
use crate::rules::Group;
use stowing::Stower;
use unloading::unload;

/// How gear finds its place on a carrier.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// Gear is equipped if it has a free place, and otherwise put away.
    Usual,
    /// Gear is equipped if it has a free place, and otherwise left where it arrives.
    Equipped,
    /// Gear is put away, and never equipped.
    Packed,
    /// Gear is left where it arrives.
    Loose,
}

/// Naming a container puts things exactly there, whatever the `manner`. At a place they stay loose.
pub fn receive(
    draft: &mut Draft,
    to: Spot,
    arrivals: Vec<Arrival>,
    manner: Manner,
) -> Result<Receipt, Refusal> {
    require_container(draft, to)?;
    let manner = if to.item.is_some() || draft.group(to.carrier) == Group::Place {
        Manner::Loose
    } else {
        manner
    };
    let rules = draft.rules.clone();
    let unloaded = unload(&rules, arrivals)?;
    // These are the ids of all the stacks that the arrivals become. Each split adds one.
    let mut stacks: Vec<Id> = unloaded.items.iter().map(|item| item.id).collect();

    let carrier = draft.carrier_mut(to.carrier);
    let receiving = HashSet::from_iter(to.item);
    clear_waiting_rows(&mut carrier.items, &unloaded.items, &receiving);
    let at_spot = carrier
        .contents_mut(to.item)
        .ok_or_else(Refusal::item_gone)?;
    let first = at_spot.len();
    at_spot.extend(unloaded.items);

    let is_put_away = matches!(manner, Manner::Usual | Manner::Packed);
    if matches!(manner, Manner::Usual | Manner::Equipped) {
        stacks.extend(equipping::equip_from(&rules, carrier, first)?);
    }
    if is_put_away || !unloaded.fillings.is_empty() {
        let mut stower = Stower::new(&rules, carrier, to.item);
        let mut loose = stacks.clone();
        for (container, item) in unloaded.fillings {
            let stowed = stower.fill(container, item)?;
            stacks.extend(stowed.parts());
            loose.extend(stowed.left);
        }
        if is_put_away {
            // Spare containers are put away first, while they are still empty.
            loose.sort_by_cached_key(|id| !unloaded.containers.contains(id));
            for id in loose {
                let stowed = stower.put_away(id)?;
                stacks.extend(stowed.parts().filter(|part| *part != id));
            }
        }
        stower.finish();
    }
    draft.focus = stacks.first().copied();
    Ok(Receipt::new(to.carrier, stacks))
}

/// Refuses a spot that is an item and holds nothing.
pub fn require_container(draft: &Draft, spot: Spot) -> Result<(), Refusal> {
    if let Some(at) = ItemAt::from_spot(spot)
        && !draft.ask(at, |load, row| load.is_container(row))?
    {
        return Err(Refusal::new(format!(
            "{} is not a container. Name one that is, or give it `holds_weight`.",
            draft.item(at)?.name
        )));
    }
    Ok(())
}
