//! Equips what has arrived, as far as its place has room.

use std::collections::HashMap;

use crate::model::{Carrier, Id, Item};
use crate::refusal::Refusal;
use crate::rules::{Load, Rules};

/// How many pieces are equipped in each place, by its name.
type Occupancy = HashMap<String, u64>;

/// Whether a stack can be worn.
enum Vacancy {
    /// The stack's place has room for this many more pieces.
    For(u64),
    /// The stack is not worn anywhere.
    NoPlace,
}

/// Equips the carrier's outermost stacks from `first` on. Returns the parts that were split off
/// because only some of a stack found a place.
pub fn equip_from(rules: &Rules, carrier: &mut Carrier, first: usize) -> Result<Vec<Id>, Refusal> {
    let load = Load::alone(rules, carrier);
    let has_hands = load.has_hands();
    // A running count, for as long as the rules can place each item without the rest of the gear.
    let mut occupancy = count_places(&load, Occupancy::new());
    let mut spares = Vec::new();
    let mut position = first;
    while position < carrier.items.len() {
        let item = &carrier.items[position];
        let free = match vacancy(rules, carrier, item, occupancy.as_ref())? {
            Vacancy::For(free) => free,
            Vacancy::NoPlace if item.lit && has_hands => u64::MAX,
            Vacancy::NoPlace => 0,
        };
        if free == 0 {
            position += 1;
            continue;
        }

        let spare = equip_up_to(&mut carrier.items[position], free);
        if let Some(so_far) = occupancy {
            let worn = Load::with_one_item(rules, carrier, &carrier.items[position], true);
            occupancy = count_places(&worn, so_far);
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

/// Equips up to `free` pieces, and returns the rest as a stack that is not equipped.
fn equip_up_to(item: &mut Item, free: u64) -> Option<Item> {
    let mut spare = None;
    if item.count > free {
        spare = Some(item.split_off(item.count - free));
    }
    item.equipped = true;
    spare
}

/// Adds what is equipped in `load` to the count. `None` if these rules need more than a count.
fn count_places(load: &Load<'_>, mut occupancy: Occupancy) -> Option<Occupancy> {
    for place in load.places().ok()? {
        *occupancy.entry(place.name.to_string()).or_default() += place.taken;
    }
    if load.has_read_totals() {
        return None;
    }
    Some(occupancy)
}

fn vacancy(
    rules: &Rules,
    carrier: &Carrier,
    item: &Item,
    occupancy: Option<&Occupancy>,
) -> Result<Vacancy, Refusal> {
    if let Some(occupancy) = occupancy
        && let Some(vacancy) = vacancy_by_count(rules, carrier, item, occupancy)
    {
        return Ok(vacancy);
    }
    let load = Load::alone(rules, carrier);
    let row = load.row_of(item.id).ok_or_else(Refusal::item_gone)?;
    Ok(match load.place(row)? {
        Some(place) => Vacancy::For(place.free()),
        None => Vacancy::NoPlace,
    })
}

/// Finds a stack's vacancy from the running count, or `None` if the count cannot tell.
fn vacancy_by_count(
    rules: &Rules,
    carrier: &Carrier,
    item: &Item,
    occupancy: &Occupancy,
) -> Option<Vacancy> {
    let load = Load::with_one_item(rules, carrier, item, true);
    let place = load.place(0).ok()?;
    if load.has_read_totals() {
        return None;
    }
    let Some(mut place) = place else {
        return Some(Vacancy::NoPlace);
    };
    place.taken = *occupancy.get(place.name)?;
    Some(Vacancy::For(place.free()))
}
