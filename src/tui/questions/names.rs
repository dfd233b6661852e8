//! Carriers and items by name, for the questions to offer.

use std::cmp::Reverse;

use crate::model::Id;
use crate::parse::Target;
use crate::state::State;
use crate::text::{Fuzzy, listed};

/// Names a carrier or an item, as in `Ada` or `Ada's Box`.
pub fn name_of(state: &State, id: Id) -> String {
    let Ok(spot) = Target::Picked(id).find(&state.party, &state.rules) else {
        return "what is gone".to_string();
    };
    let carrier = &state.party.carriers[spot.carrier];
    match carrier.item(id) {
        Some(item) => format!("{}'s {}", carrier.name, item.name),
        None => carrier.name.clone(),
    }
}

pub fn names_of(state: &State, who: &Target) -> String {
    match who {
        Target::Picked(id) => name_of(state, *id),
        Target::Several(ids) => listed(ids.iter().map(|id| name_of(state, *id)), "and"),
        Target::Path(path) => path.clone(),
    }
}

/// Returns the carriers that are wanted and match what is typed, the closest first, and otherwise
/// in the order of every list.
pub fn carriers_like(state: &State, typed: &str, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    let wanted = state.listed().into_iter().filter(|&index| is_wanted(index));
    Fuzzy::new(typed.trim()).rank(wanted, |&index| state.name(index).to_string())
}

/// A shop is left out, since what it has must be bought.
pub fn stashes_like(state: &State, typed: &str) -> Vec<usize> {
    carriers_like(state, typed, |index| {
        state.is_stash(index) && !state.is_shop(index)
    })
}

/// Returns those of the party who have coins and could hand them over, the richest first.
pub fn payers_like(state: &State, typed: &str) -> Vec<usize> {
    let purse = |index: usize| state.rules.set.coinage.worth_of(&state.sheets[index].coins);
    let mut payers = carriers_like(state, typed, |index| {
        purse(index) > 0 && state.is_the_partys(index)
    });
    if typed.trim().is_empty() {
        // A lair's gold is in a stash too, so those who are present come first.
        payers.sort_by_cached_key(|&index| (state.is_parked(index), Reverse(purse(index))));
    }
    payers
}

pub fn id_of(state: &State, carrier: usize) -> Id {
    state.party.carriers[carrier].id
}
