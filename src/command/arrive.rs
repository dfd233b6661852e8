//! What arrives on a carrier is equipped if it has a free place, and otherwise put away.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::draft::{Draft, Held, check_rows};
use super::{Refusal, Spot};
use crate::limits;
use crate::model::{Id, Item};
use crate::rules::{Role, most, names};
use crate::text::join;

/// An item, and what should go inside it as far as there is room.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    pub item: Item,
    pub inside: Vec<Item>,
}

impl From<Item> for Arrival {
    fn from(item: Item) -> Self {
        Self { item, inside: Vec::new() }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    /// Equipped if it has a free place, and otherwise put away.
    Usual,
    /// Put away.
    Packed,
    Loose,
}

/// The stacks that arrived, wherever they ended up.
pub(super) struct Receipt {
    carrier: usize,
    stacks: Vec<Id>,
}

impl Draft<'_> {
    /// Naming a container puts things exactly there.
    pub(super) fn receive(&mut self, to: Spot, arrivals: Vec<Arrival>, manner: Manner) -> Result<Receipt, Refusal> {
        let carrier = to.carrier;
        self.require_container(to)?;
        let mut stacks = Vec::new();
        let (mut containers, mut fillings) = (HashSet::new(), Vec::new());
        for Arrival { item, inside } in arrivals {
            let mut item = Item { equipped: false, dropped: false, ..item };
            remove_empty_rows(&mut self.carrier_mut(carrier).items, &item, to.item);
            let singly = self.rules.is_container(&item)?;
            if singly && item.count > limits::CONTAINERS_AT_ONCE {
                let most = limits::CONTAINERS_AT_ONCE;
                return Err(format!(
                    "{} is a container, and they come {most} at a time at most. Add fewer.",
                    item.name
                )
                .into());
            }
            check_rows(if singly { item.count + stacks.len() as u64 } else { 0 })?;
            let others: Vec<Item> = (1..if singly { item.count } else { 1 }).map(|_| item.split_off(1)).collect();
            for one in [item].into_iter().chain(others) {
                let id = self.put(to, one)?;
                stacks.push(id);
                containers.extend(singly.then_some(id));
                fillings.extend(inside.iter().map(|inner| (id, Item { id: Id::fresh(), ..inner.clone() })));
                check_rows(fillings.len() as u64)?;
            }
        }
        let by_itself = to.item.is_none() && manner != Manner::Loose;
        let mut pending = stacks.clone();
        if by_itself && manner == Manner::Usual {
            for &id in &pending {
                stacks.extend(self.equip_on_arrival((carrier, id))?);
            }
            pending.clone_from(&stacks);
        }
        for (container, item) in fillings {
            let id = self.put(to, item)?;
            let (packed, left) = self.pack((carrier, id), &[container], to)?;
            stacks.extend(packed.into_iter().chain(left));
            pending.extend(left);
        }
        // Spare containers are put away while they are still empty.
        pending.sort_by_cached_key(|id| !containers.contains(id));
        for id in pending.into_iter().filter(|_| by_itself) {
            let (packed, left) = self.put_away((carrier, id))?;
            stacks.extend(packed.into_iter().chain(left).filter(|part| *part != id));
        }
        self.focus = stacks.first().copied();
        Ok(Receipt { carrier, stacks })
    }

    pub(super) fn require_container(&self, spot: Spot) -> Result<(), Refusal> {
        match spot.item {
            Some(id) if !self.ask((spot.carrier, id), |load, row| load.is_container(row))? => {
                let name = &self.item((spot.carrier, id))?.name;
                Err(format!("{name} is not a container. Name one that is, or give it `holds_weight` or `holds_bulk`.")
                    .into())
            }
            _ => Ok(()),
        }
    }

    /// Returns the part of the stack that found no place, if only some did.
    fn equip_on_arrival(&mut self, held: Held) -> Result<Option<Id>, Refusal> {
        let in_hand = self.item(held)?.lit && matches!(self.role(held.0), Some(Role::Person | Role::Monster));
        let free = self.ask(held, |load, row| Ok(load.place(row)?.map(|place| place.free())))?;
        let free = free.unwrap_or(if in_hand { u64::MAX } else { 0 });
        let extra = self.item(held)?.count.saturating_sub(free);
        let rest = (free > 0 && extra > 0).then(|| self.separate(held, extra)).transpose()?;
        self.item_mut(held)?.equipped = free > 0;
        Ok(rest.map(|(_, id)| id))
    }

    fn put_away(&mut self, held: Held) -> Result<(Vec<Id>, Option<Id>), Refusal> {
        let homes = self.ask(held, |load, row| {
            let stays_out = load.rows[row].equipped || load.rows[row].item.lit || load.is(row, names::KEPT_OUT)?;
            let homes = if stays_out { Vec::new() } else { load.homes_for(row)? };
            Ok(homes.into_iter().map(|home| load.rows[home].item.id).collect::<Vec<_>>())
        })?;
        self.pack(held, &homes, Spot { carrier: held.0, item: None })
    }

    /// Packs a stack into each container in turn, as far as it fits. Returns the stacks that were
    /// packed, and the one that is left at `otherwise`.
    fn pack(&mut self, held: Held, homes: &[Id], otherwise: Spot) -> Result<(Vec<Id>, Option<Id>), Refusal> {
        if homes.is_empty() {
            return Ok((Vec::new(), Some(held.1)));
        }
        let (carrier, mut packed) = (held.0, Vec::new());
        let mut rest = self.take(held, u64::MAX)?;
        for &home in homes {
            let count = rest.count;
            let id = self.put(Spot { carrier, item: Some(home) }, rest)?;
            let mut load = self.load(carrier);
            let fitting = match (load.row_of(id), load.row_of(home)) {
                (Some(row), Some(home)) => most(count, |count| {
                    load.suppose(|rows| rows[row].count = count);
                    load.has_room(home)
                })?,
                _ => 0,
            };
            packed.extend((fitting > 0 || count == 0).then_some(id));
            if fitting == count {
                return Ok((packed, None));
            }
            rest = self.take((carrier, id), count - fitting)?;
        }
        Ok((packed, Some(self.put(otherwise, rest)?)))
    }

    /// `Hat (equipped); 6 × Apple, Cord (in Box)`.
    pub(super) fn describe(&self, receipt: &Receipt) -> String {
        join(self.by_place(receipt).into_iter().map(|(place, items)| format!("{} ({place})", items.join(", "))), "; ")
    }

    /// Only where things went: `in Box`, or the whole account if they were split up.
    pub(super) fn whereabouts(&self, receipt: &Receipt) -> String {
        match self.by_place(receipt) {
            places if places.len() == 1 => join(places.keys(), ""),
            _ => self.describe(receipt),
        }
    }

    fn by_place(&self, receipt: &Receipt) -> IndexMap<String, Vec<String>> {
        let load = self.load(receipt.carrier);
        let mut places: IndexMap<String, IndexMap<&str, (&Item, u64)>> = IndexMap::new();
        for row in receipt.stacks.iter().filter_map(|id| load.row_of(*id)).map(|row| &load.rows[row]) {
            let place = match row.parent {
                Some(container) => format!("in {}", load.rows[container].item.name),
                None if row.equipped => "equipped".to_string(),
                None => "loose".to_string(),
            };
            places.entry(place).or_default().entry(&row.item.name).or_insert((row.item, 0)).1 += row.count;
        }
        places
            .into_iter()
            .map(|(place, items)| (place, items.into_values().map(|(item, count)| item.pieces(count)).collect()))
            .collect()
    }
}

/// A row left at zero is waiting for this restock, and would only be a second one of its name.
fn remove_empty_rows(items: &mut Vec<Item>, arriving: &Item, spared: Option<Id>) {
    items.retain(|item| {
        item.count > 0 || !item.contents.is_empty() || Some(item.id) == spared || !item.same_thing(arriving)
    });
    items.iter_mut().for_each(|item| remove_empty_rows(&mut item.contents, arriving, spared));
}
