//! Packing piece by piece, with no going back.

use std::array;

use super::problem::{Knapsack, Lot, Packing, largest_room};
use crate::plan::search::amounts::{Amounts, dot, fitting, less};

/// Chooses as if all the room were in one place, places the largest of those pieces first, and
/// fills the gaps by density. Placing by density alone would leave no gap for a large piece.
pub fn pack(knapsack: &Knapsack<'_>) -> Packing {
    let spaces = knapsack.spaces.iter().zip(&knapsack.prices);
    let rooms = spaces.map(|(space, prices)| largest_room(space, prices));
    let rooms: Vec<Amounts> = rooms.collect();
    let mut pool: Amounts = array::from_fn(|gauge| rooms.iter().map(|room| room[gauge]).sum());
    let mut order = Vec::new();
    for stack in knapsack.wanted() {
        let (cost, all) = (&knapsack.costs[stack], knapsack.supply[stack]);
        let count = fitting(&pool, cost, all);
        pool = less(&pool, cost, count);
        order.extend((count == all).then_some(stack));
    }
    order.sort_by(|&a, &b| knapsack.size(b).total_cmp(&knapsack.size(a)));
    order.extend(knapsack.wanted());
    let mut packing = knapsack.empty();
    fill(knapsack, order, rooms, &mut packing);
    packing
}

/// Adds whatever still fits in `rooms`, stack by stack.
pub fn fill(
    knapsack: &Knapsack<'_>,
    order: Vec<usize>,
    mut rooms: Vec<Amounts>,
    packing: &mut Packing,
) {
    for stack in order {
        while packing.left[stack] > 0
            && let Some(space) = best_suited(knapsack, stack, &rooms)
        {
            let count = packing.left[stack];
            knapsack.put(packing, space, &mut rooms[space], Lot { stack, count });
        }
    }
}

/// Picks, of the spaces that take a piece, the one with most room on the gauges where it costs
/// most. That keeps the heavy from using up the room of those who could take the bulky.
fn best_suited(knapsack: &Knapsack<'_>, stack: usize, rooms: &[Amounts]) -> Option<usize> {
    let shape: Amounts =
        array::from_fn(|gauge| knapsack.costs[stack][gauge] * knapsack.scale[gauge].powi(2));
    let has_room =
        |&space: &usize| fitting(&rooms[space], &knapsack.spaces[space].costs[stack], 1) > 0;
    let open = (0..rooms.len()).rev().filter(has_room);
    open.max_by(|&a, &b| dot(&rooms[a], &shape).total_cmp(&dot(&rooms[b], &shape)))
}
