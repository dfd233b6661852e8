//! Cutting the stacks into lots few enough to anneal, and stowing those where they ended up.

use super::greedy::Priced;
use super::problem::{Knapsack, Lot, Stowage};
use crate::plan::search::heuristic::amounts::{Amounts, dot, fitting, less};
use crate::plan::search::heuristic::estimate::{LEAST_ROOM, Space};

/// The lots come to this many times what there is room for.
const SURPLUS: f64 = 1.7;
/// Coins and the like are cut so that about this many lots fill all the room.
const LOTS_TO_FILL: f64 = 150.0;

/// The pieces that stand a chance: the densest, and any that one space would choose for itself.
/// A stowage already `found` shows how much room there really is.
pub fn cut(knapsack: &Knapsack<'_>, found: &Priced) -> Vec<Lot> {
    let mut room = 0.0;
    for (stack, cost) in knapsack.costs.iter().enumerate() {
        let taken = knapsack.supply[stack] - found.stowage.left[stack];
        room += dot(cost, &found.prices) * taken as f64;
    }
    let suited = suited_to_some_space(knapsack);

    let mut lots = Vec::new();
    let mut budget = SURPLUS * room;
    for stack in knapsack.wanted_by_density(&knapsack.costs, &found.prices) {
        let price = dot(&knapsack.costs[stack], &found.prices);
        let lot_size = ((room / LOTS_TO_FILL / price) as u64).max(1);
        let supply = knapsack.supply[stack];
        let mut cut_so_far = 0;
        while cut_so_far < supply && (budget > 0.0 || cut_so_far < suited[stack]) {
            let count = lot_size.min(supply - cut_so_far);
            lots.push(Lot { stack, count });
            cut_so_far += count;
            budget -= price * count as f64;
        }
    }
    lots
}

/// How many of each stack the spaces would take, each by its own shape of room, if they chose in
/// turn. A beast with little room for bulk wants things that nobody else does.
fn suited_to_some_space(knapsack: &Knapsack<'_>) -> Vec<u64> {
    let mut taken = vec![0; knapsack.supply.len()];
    for space in knapsack.spaces {
        for mut room in space.rooms.iter().copied() {
            let own_prices = room.map(|room| 1.0 / room.max(LEAST_ROOM));
            for stack in knapsack.by_density(&space.costs, &own_prices) {
                let cost = &space.costs[stack];
                let count = fitting(&room, cost, knapsack.supply[stack] - taken[stack]);
                room = less(&room, cost, count);
                taken[stack] += count;
            }
        }
    }
    taken
}

/// Puts each lot in its place, where a place that is no space leaves it behind. The lots are the
/// densest first, so an overfull space sheds the least dense.
pub fn stow(knapsack: &Knapsack<'_>, lots: &[Lot], places: &[usize]) -> Stowage {
    let mut stowage = knapsack.nothing_stowed();
    for (index, space) in knapsack.spaces.iter().enumerate() {
        let mut own = Vec::new();
        for (&lot, &place) in lots.iter().zip(places) {
            if place == index {
                own.push(lot);
            }
        }
        let in_each_room = space
            .rooms
            .iter()
            .map(|&room| cut_to_fit(space, room, &own));
        let best = in_each_room.max_by(|a, b| worth(knapsack, a).total_cmp(&worth(knapsack, b)));
        for lot in best.unwrap_or_default() {
            knapsack.put(&mut stowage, index, lot);
        }
    }
    stowage
}

fn cut_to_fit(space: &Space, mut room: Amounts, lots: &[Lot]) -> Vec<Lot> {
    let mut fitted = lots.to_vec();
    for lot in &mut fitted {
        let cost = &space.costs[lot.stack];
        lot.count = fitting(&room, cost, lot.count);
        room = less(&room, cost, lot.count);
    }
    fitted
}

fn worth(knapsack: &Knapsack<'_>, lots: &[Lot]) -> f64 {
    lots.iter().map(|&lot| knapsack.worth_of(lot)).sum()
}
