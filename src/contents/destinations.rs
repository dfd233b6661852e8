//! Where gear can be moved, where loot is brought home, and what can be ridden or drawn.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;

use super::carrier::marked_name;
use crate::model::{Id, Num};
use crate::rules::Kind;
use crate::state::State;

/// A stash that is made to bring loot home to gets this name.
pub const NEW_HOME: &str = "Vault";

/// A destination is a carrier or a container.
#[derive(Debug, Serialize)]
pub struct Destination {
    pub label: String,
    pub id: Id,
}

/// The mover's own containers come first, then the other carriers, and then their containers.
pub fn destinations(state: &State, from: usize, items: &[Id]) -> Vec<Destination> {
    let source = &state.party.carriers[from];
    let place_of = |&id: &Id| source.container_of(id).map_or(source.id, |it| it.id);
    let current: Vec<Id> = items.iter().map(place_of).collect();
    let mut places = containers_of(state, from);
    places.retain(|place| {
        !source
            .trail(place.id)
            .iter()
            .any(|it| items.contains(&it.id))
    });
    let (label, id) = (format!("{} › loose", source.name), source.id);
    places.push(Destination { label, id });
    places.retain(|place| !current.contains(&place.id));
    let others = state.listed().into_iter().filter(|&index| index != from);
    places.extend(others.clone().map(|index| Destination {
        label: marked_name(state, index),
        id: state.party.carriers[index].id,
    }));
    places.extend(others.flat_map(|index| containers_of(state, index)));
    places
}

/// Labels each container with its path, as in `Ada › Box › Tin #2`.
fn containers_of(state: &State, carrier: usize) -> Vec<Destination> {
    let load = state.load(carrier);
    let owner = marked_name(state, carrier);
    let mut places = Vec::new();
    let mut times_seen: HashMap<String, usize> = HashMap::new();
    for (index, row) in load.rows.iter().enumerate() {
        if row.count == 0 || load.is_container(index) != Ok(true) {
            continue;
        }
        let mut names: Vec<&str> = load
            .outwards(index)
            .map(|around| load.rows[around].item.name.as_str())
            .collect();
        names.push(&owner);
        names.reverse();
        let mut label = names.join(" › ");
        let nth = times_seen.entry(label.clone()).or_default();
        *nth += 1;
        if *nth > 1 {
            label += &format!(" #{nth}");
        }
        if row.item.dropped {
            label += " (dropped)";
        }
        places.push(Destination {
            label,
            id: row.item.id,
        });
    }
    places
}

/// Where treasure has been brought home comes first, and vehicles last.
pub fn homes_first(state: &State, mut stashes: Vec<usize>) -> Vec<usize> {
    stashes.sort_by_cached_key(|&index| {
        let is_vehicle = state.sheets[index].is_vehicle;
        let undivided = undivided_treasure(state, index);
        (
            Reverse(undivided),
            !is_home(state, index),
            !state.is_the_partys(index),
            is_vehicle,
        )
    });
    stashes
}

/// Returns the worth of what was brought home and lies in a stash, outside anyone's account.
fn undivided_treasure(state: &State, index: usize) -> Num {
    let load = state.load(index);
    let rows = (0..load.rows.len()).filter(|&row| !load.is_banked(row));
    let worths = rows.filter_map(|row| {
        let pieces = load.rows[row].item.brought_home;
        load.worth(row).ok()??.times(pieces.into()).ok()
    });
    Num::total(worths).unwrap_or_default()
}

/// Says whether loot is kept at a stash. Any other may be a lair that has just been emptied.
pub fn is_home(state: &State, index: usize) -> bool {
    let stash = &state.party.carriers[index];
    stash.name == NEW_HOME
        || !stash.ledger.home.is_zero()
        || stash.all_items().any(|item| item.brought_home > 0)
}

/// Returns each vehicle that a carrier could draw, and each item that would become such a one.
pub fn vehicles(state: &State, puller: usize) -> Vec<Id> {
    let is_drawn = |vehicle: Option<&Kind>| {
        let kinds = kind_of(state, puller).zip(vehicle);
        kinds.is_some_and(|(puller, vehicle)| puller.can_draw(vehicle))
    };
    let mut vehicles = Vec::new();
    for index in state.listed() {
        if state.is_outsider(index) {
            continue;
        }
        let carrier = &state.party.carriers[index];
        vehicles.extend(is_drawn(kind_of(state, index)).then_some(carrier.id));
        let items = carrier.items.iter();
        let drawn = items.filter(|item| is_drawn(state.rules.vehicle_kind(item)));
        vehicles.extend(drawn.map(|item| item.id));
    }
    vehicles
}

pub fn can_carry_others(state: &State, index: usize) -> bool {
    !state.is_stash(index) || state.sheets[index].is_vehicle
}

pub fn can_draw(state: &State, puller: usize, vehicle: usize) -> bool {
    let kinds = kind_of(state, puller).zip(kind_of(state, vehicle));
    kinds.is_some_and(|(puller, vehicle)| puller.can_draw(vehicle))
}

/// Whether the carrier is a vehicle that moves by itself.
pub fn is_crewed(state: &State, index: usize) -> bool {
    kind_of(state, index).is_some_and(|kind| kind.is_crewed)
}

pub fn has_hands(state: &State, index: usize) -> bool {
    kind_of(state, index).is_some_and(Kind::has_hands)
}

fn kind_of(state: &State, index: usize) -> Option<&Kind> {
    state.rules.set.kind_of(&state.party.carriers[index])
}
