//! Cutting the stacks that stand a chance into lots few enough to anneal.

use super::problem::{Knapsack, Lot, Packing};
use crate::plan::search::amounts::{fitting, less};

/// The lots come to this many times what there is room for.
const SURPLUS: f64 = 2.1;
/// Small pieces are put together so that about this many lots fill all the room.
const LOTS_TO_FILL: f64 = 60.0;
/// A stack with this many pieces to a lot ends in ever smaller lots, which can fill any gap.
const LIKE_COINS: u64 = 50;
/// Those lots stop shrinking at this part of a full one.
const SMALLEST_PART: u64 = 7;
/// Where few lots fill the room, more are cut all the same.
const LEAST_LOTS: usize = 70;
const MOST_LOTS: usize = 2_000;

/// Cuts the densest pieces, and any that one space would choose for itself, the densest first.
/// A packing already `found` shows how much room there really is.
pub fn cut(knapsack: &Knapsack<'_>, found: &Packing) -> Vec<Lot> {
    let (mut budget, mut room) = (0.0, 0.0);
    for stack in knapsack.wanted() {
        let taken = (knapsack.supply[stack] - found.left[stack]) as f64;
        budget += SURPLUS * knapsack.least_price(stack) * taken;
        room += knapsack.size(stack) * taken;
    }
    let lot_size = f64::max(room, 0.5) / LOTS_TO_FILL;
    let suited = suited_to_some_space(knapsack);

    let mut lots = Vec::new();
    for stack in knapsack.wanted() {
        let full = ((lot_size / knapsack.size(stack)) as u64).max(1);
        let supply = knapsack.supply[stack];
        let mut left = supply;
        while left > 0
            && (budget > 0.0 || lots.len() < LEAST_LOTS || supply - left < suited[stack])
            && lots.len() < MOST_LOTS
        {
            let shrinks = full >= LIKE_COINS && left > full / SMALLEST_PART;
            let count = full.min(if shrinks { left.div_ceil(2) } else { left });
            lots.push(Lot { stack, count });
            left -= count;
            budget -= knapsack.least_price(stack) * count as f64;
        }
    }
    lots
}

/// Returns how many of each stack the spaces would take if they chose in turn, each at its own
/// prices. A beast with little room for bulk wants things that nobody else does.
fn suited_to_some_space(knapsack: &Knapsack<'_>) -> Vec<u64> {
    let mut taken = vec![0; knapsack.supply.len()];
    for (index, space) in knapsack.spaces.iter().enumerate() {
        let order = knapsack.by_density(|stack| knapsack.price(index, stack));
        for mut room in space.rooms.iter().copied() {
            for &stack in &order {
                let cost = &space.costs[stack];
                let count = fitting(&room, cost, knapsack.supply[stack] - taken[stack]);
                room = less(&room, cost, count);
                taken[stack] += count;
            }
        }
    }
    taken
}
