//! Equips what has arrived, as far as its place has room.

use std::collections::HashMap;

use crate::model::{Carrier, Id};
use crate::refusal::Refusal;
use crate::rules::{Load, Role, Rules};

/// How many pieces are equipped in each place, by its name.
type Taken = HashMap<String, u64>;

/// Equips the carrier's outermost stacks from `first` on. Returns the parts that were split off
/// because only some of a stack found a place.
pub fn equip_from(rules: &Rules, carrier: &mut Carrier, first: usize) -> Result<Vec<Id>, Refusal> {
    let load = Load::alone(rules, carrier);
    let has_hands = matches!(load.role(), Some(Role::Person | Role::Monster));
    // A running count, for as long as the rules can place each item without the rest of the gear.
    let mut taken = count_places(&load, Taken::new());
    let mut spares = Vec::new();
    let mut position = first;
    while position < carrier.items.len() {
        let counted = taken
            .as_ref()
            .and_then(|taken| free_by_count(rules, carrier, position, taken));
        let free = match counted {
            Some(free) => free,
            None => free_by_load(rules, carrier, position)?,
        };
        let item = &mut carrier.items[position];
        let free = free.unwrap_or(if item.lit && has_hands { u64::MAX } else { 0 });
        let spare = if free > 0 && item.count > free {
            Some(item.split_off(item.count - free))
        } else {
            None
        };
        item.equipped = free > 0;
        if item.equipped
            && let Some(so_far) = taken
        {
            taken = count_places(
                &Load::of_item(rules, carrier, &carrier.items[position], true),
                so_far,
            );
        }
        position += 1;
        if let Some(spare) = spare {
            spares.push(spare.id);
            carrier.items.insert(position, spare);
            position += 1;
        }
    }
    Ok(spares)
}

/// Adds what is equipped in `load` to the count.
fn count_places(load: &Load<'_>, mut taken: Taken) -> Option<Taken> {
    for place in load.places().ok()? {
        *taken.entry(place.name.to_string()).or_default() += place.taken;
    }
    (!load.has_read_totals()).then_some(taken)
}

/// As [`free_by_load`], or `None` if the count cannot tell.
fn free_by_count(
    rules: &Rules,
    carrier: &Carrier,
    position: usize,
    taken: &Taken,
) -> Option<Option<u64>> {
    let load = Load::of_item(rules, carrier, &carrier.items[position], true);
    let place = load.place(0).ok()?;
    if load.has_read_totals() {
        return None;
    }
    let Some(mut place) = place else {
        return Some(None);
    };
    place.taken = *taken.get(place.name)?;
    Some(Some(place.free()))
}

/// How many more pieces a stack's place takes. `None` if it is not worn anywhere.
fn free_by_load(rules: &Rules, carrier: &Carrier, position: usize) -> Result<Option<u64>, Refusal> {
    let load = Load::alone(rules, carrier);
    let row = load
        .row_of(carrier.items[position].id)
        .ok_or_else(super::lost)?;
    Ok(load.place(row)?.map(|place| place.free()))
}
