//! What arrives on a carrier is equipped if it has a free place, and otherwise put away.

mod equipping;
mod packing;
mod queue;
mod survey;

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::draft::{Draft, check_rows};
use crate::limits;
use crate::model::{Id, Item};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::text::join;
use crate::words::Arrival;
use crate::words::Spot;
use packing::Packing;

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
    pub(super) fn receive(
        &mut self,
        to: Spot,
        arrivals: Vec<Arrival>,
        manner: Manner,
    ) -> Result<Receipt, Refusal> {
        self.require_container(to)?;
        let rules = self.rules.clone();
        let Unloaded {
            items,
            containers,
            fillings,
        } = unload(&rules, arrivals)?;
        let mut stacks: Vec<Id> = items.iter().map(|item| item.id).collect();
        let carrier = self.carrier_mut(to.carrier);
        remove_empty_rows(&mut carrier.items, &by_name(&items), to.item);
        let at_spot = carrier.contents_mut(to.item).ok_or_else(lost)?;
        let first = at_spot.len();
        at_spot.extend(items);

        let by_itself = to.item.is_none() && manner != Manner::Loose;
        if by_itself && manner == Manner::Usual {
            stacks.extend(equipping::equip_from(&rules, carrier, first)?);
        }
        if by_itself || !fillings.is_empty() {
            let mut packing = Packing::new(&rules, carrier, to.item);
            let mut loose = stacks.clone();
            for (container, item) in fillings {
                let packed = packing.fill(container, item)?;
                stacks.extend(packed.stacks);
                stacks.extend(packed.left);
                loose.extend(packed.left);
            }
            if by_itself {
                // Spare containers are put away while they are still empty.
                loose.sort_by_cached_key(|id| !containers.contains(id));
                for id in loose {
                    let packed = packing.put_away(id)?;
                    stacks.extend(
                        packed
                            .stacks
                            .into_iter()
                            .chain(packed.left)
                            .filter(|part| *part != id),
                    );
                }
            }
            packing.finish();
        }
        self.focus = stacks.first().copied();
        Ok(Receipt {
            carrier: to.carrier,
            stacks,
        })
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

    /// `Hat (equipped); 6 × Apple, Cord (in Box)`.
    pub(super) fn describe(&self, receipt: &Receipt) -> String {
        join(
            self.by_place(receipt)
                .into_iter()
                .map(|(place, items)| format!("{} ({place})", items.join(", "))),
            "; ",
        )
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
        let rows: HashMap<Id, _> = load.rows.iter().map(|row| (row.item.id, row)).collect();
        for row in receipt.stacks.iter().filter_map(|id| rows.get(id)) {
            let place = match row.parent {
                Some(container) => format!("in {}", load.rows[container].item.name),
                None if row.equipped => "equipped".to_string(),
                None => "loose".to_string(),
            };
            places
                .entry(place)
                .or_default()
                .entry(&row.item.name)
                .or_insert((row.item, 0))
                .1 += row.count;
        }
        places
            .into_iter()
            .map(|(place, items)| {
                (
                    place,
                    items
                        .into_values()
                        .map(|(item, count)| item.pieces(count))
                        .collect(),
                )
            })
            .collect()
    }
}

/// Arrivals as the rows that they become.
#[derive(Default)]
struct Unloaded {
    items: Vec<Item>,
    /// Those of the items that are containers, each a row of its own.
    containers: HashSet<Id>,
    /// What should go inside which of them.
    fillings: Vec<(Id, Item)>,
}

fn unload(rules: &Rules, arrivals: Vec<Arrival>) -> Result<Unloaded, Refusal> {
    let mut unloaded = Unloaded::default();
    for Arrival { item, inside } in arrivals {
        let mut item = Item {
            equipped: false,
            dropped: false,
            ..item
        };
        let is_container = rules.is_container(&item)?;
        let mut others = Vec::new();
        if is_container {
            let most = limits::CONTAINERS_AT_ONCE;
            if item.count > most {
                let name = &item.name;
                return Err(format!(
                    "{name} is a container, and they come {most} at a time at most. Add fewer."
                )
                .into());
            }
            check_rows(item.count + unloaded.items.len() as u64)?;
            while item.count > 1 {
                others.push(item.split_off(1));
            }
        }
        for one in [item].into_iter().chain(others) {
            if is_container {
                unloaded.containers.insert(one.id);
            }
            for inner in &inside {
                unloaded.fillings.push((
                    one.id,
                    Item {
                        id: Id::fresh(),
                        ..inner.clone()
                    },
                ));
            }
            check_rows(unloaded.fillings.len() as u64)?;
            unloaded.items.push(one);
        }
    }
    Ok(unloaded)
}

fn by_name(items: &[Item]) -> HashMap<&str, Vec<&Item>> {
    let mut named: HashMap<&str, Vec<&Item>> = HashMap::new();
    for item in items {
        named.entry(&item.name).or_default().push(item);
    }
    named
}

/// A row left at zero is waiting for this restock, and would only be a second one of its name.
fn remove_empty_rows(
    items: &mut Vec<Item>,
    arriving: &HashMap<&str, Vec<&Item>>,
    spared: Option<Id>,
) {
    items.retain(|item| {
        if item.count > 0 || !item.contents.is_empty() || Some(item.id) == spared {
            return true;
        }
        let Some(namesakes) = arriving.get(item.name.as_str()) else {
            return true;
        };
        !namesakes.iter().any(|namesake| item.same_thing(namesake))
    });
    for item in items {
        remove_empty_rows(&mut item.contents, arriving, spared);
    }
}

fn lost() -> Refusal {
    Refusal::new("That item is no longer there. Look again and retry.")
}
