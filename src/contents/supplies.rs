//! What the party has left of the things that run out, and who goes without.

use indexmap::IndexMap;
use serde::Serialize;

use crate::model::Id;
use crate::rules::{GearSort, Ground, Supplies, names};
use crate::state::State;

#[derive(Debug, Default, Serialize)]
pub struct SupplyTotal {
    pub count: u64,
    /// Each holder's name leads to how many it has.
    pub holders: IndexMap<String, u64>,
}

/// Adds up each supply by name, over those who are present. What is dropped is left out.
pub fn supply_totals(state: &State) -> IndexMap<String, SupplyTotal> {
    let mut totals: IndexMap<String, SupplyTotal> = IndexMap::new();
    for index in state.present() {
        for row in state.load(index).rows.iter().filter(|row| !row.dropped) {
            if state.listing(index).row(row.item.id).sort == GearSort::Supplies {
                let total = totals.entry(row.item.name.clone()).or_default();
                total.count = total.count.saturating_add(row.item.count);
                let own = total.holders.entry(state.name(index).into()).or_default();
                *own = own.saturating_add(row.item.count);
            }
        }
    }
    totals
}

/// Returns the carriers who would get too little to eat at the next midnight.
pub fn hungry(state: &State) -> Vec<Id> {
    let supplies = Supplies::new(&state.rules, &state.party, &Ground::default());
    let mut wants = supplies.map_or(Vec::new(), |mut supplies| supplies.serve());
    wants.retain(|want| {
        [names::FOOD, names::FODDER].contains(&state.rules.supply_name(want.supply))
    });
    let carriers = wants.iter().map(|want| &state.party.carriers[want.carrier]);
    carriers.map(|carrier| carrier.id).collect()
}
