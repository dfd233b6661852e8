//! A first answer: the densest pieces, at whichever prices do best.

use std::array;

use super::problem::{Knapsack, Lot, Stowage};
use crate::plan::search::heuristic::amounts::{Amounts, dot, fitting, less};
use crate::plan::search::heuristic::estimate::Space;

/// A stowage, and the prices that led to it.
pub struct Priced {
    pub stowage: Stowage,
    pub prices: Amounts,
}

pub fn at_best_prices(knapsack: &Knapsack<'_>) -> Priced {
    let mut best = at_prices(knapsack, knapsack.price_lists[0]);
    for &prices in &knapsack.price_lists[1..] {
        let next = at_prices(knapsack, prices);
        if next.stowage.worth > best.stowage.worth {
            best = next;
        }
    }
    best
}

/// Each space starts with its largest room at these prices, and then tries each of its others.
fn at_prices(knapsack: &Knapsack<'_>, prices: Amounts) -> Priced {
    let order = knapsack.wanted_by_density(&knapsack.costs, &prices);
    let spaces = knapsack.spaces.iter();
    let mut rooms: Vec<Amounts> = spaces.map(|space| largest_room(space, &prices)).collect();
    let mut stowage = fill(knapsack, &rooms, &order);
    for (index, space) in knapsack.spaces.iter().enumerate() {
        for &room in &space.rooms {
            let was = rooms[index];
            if room == was {
                continue;
            }
            rooms[index] = room;
            let other = fill(knapsack, &rooms, &order);
            if other.worth > stowage.worth {
                stowage = other;
            } else {
                rooms[index] = was;
            }
        }
    }
    Priced { stowage, prices }
}

fn largest_room(space: &Space, prices: &Amounts) -> Amounts {
    let rooms = space.rooms.iter().copied();
    rooms
        .max_by(|a, b| dot(a, prices).total_cmp(&dot(b, prices)))
        .unwrap_or_default()
}

/// Chooses as if all the room were in one place, places the largest of those pieces first, and
/// fills the gaps by density. Placing by density alone would leave no gap for a large piece.
fn fill(knapsack: &Knapsack<'_>, rooms: &[Amounts], order: &[usize]) -> Stowage {
    let mut chosen = choose(knapsack, rooms, order);
    chosen.sort_by(|a, b| size(knapsack, b.stack).total_cmp(&size(knapsack, a.stack)));

    let mut stowage = knapsack.nothing_stowed();
    let mut rooms = rooms.to_vec();
    for lot in chosen {
        place(knapsack, lot, &mut rooms, &mut stowage);
    }
    for &stack in order {
        let count = stowage.left[stack];
        place(knapsack, Lot { stack, count }, &mut rooms, &mut stowage);
    }
    stowage
}

fn size(knapsack: &Knapsack<'_>, stack: usize) -> f64 {
    dot(&knapsack.costs[stack], &knapsack.scale)
}

/// What would fit in all the rooms pooled, of the pieces that fit in some one of them.
fn choose(knapsack: &Knapsack<'_>, rooms: &[Amounts], order: &[usize]) -> Vec<Lot> {
    let mut pool: Amounts = array::from_fn(|gauge| rooms.iter().map(|room| room[gauge]).sum());
    let mut chosen = Vec::new();
    for &stack in order {
        let cost = &knapsack.costs[stack];
        let count = fitting(&pool, cost, knapsack.supply[stack]);
        let mut spaces = knapsack.spaces.iter().zip(rooms);
        if count > 0 && spaces.any(|(space, room)| fitting(room, &space.costs[stack], 1) > 0) {
            pool = less(&pool, cost, count);
            chosen.push(Lot { stack, count });
        }
    }
    chosen
}

/// Stows as much of a lot as fits, in as many spaces as it takes.
fn place(knapsack: &Knapsack<'_>, lot: Lot, rooms: &mut [Amounts], stowage: &mut Stowage) {
    let stack = lot.stack;
    let mut wanted = lot.count;
    while wanted > 0
        && let Some(space) = best_suited(knapsack, stack, rooms)
    {
        let cost = &knapsack.spaces[space].costs[stack];
        let count = fitting(&rooms[space], cost, wanted);
        rooms[space] = less(&rooms[space], cost, count);
        knapsack.put(stowage, space, Lot { stack, count });
        wanted -= count;
    }
}

/// Of the spaces that take a piece, the one with most room on the gauges where it costs most.
/// That keeps the heavy from using up the room of those who could take the bulky.
fn best_suited(knapsack: &Knapsack<'_>, stack: usize, rooms: &[Amounts]) -> Option<usize> {
    let shape: Amounts =
        array::from_fn(|gauge| knapsack.costs[stack][gauge] * knapsack.scale[gauge].powi(2));
    let mut best = None;
    let mut best_match = f64::NEG_INFINITY;
    for (index, (space, room)) in knapsack.spaces.iter().zip(rooms).enumerate() {
        if fitting(room, &space.costs[stack], 1) == 0 {
            continue;
        }
        let this_match = dot(room, &shape);
        if this_match > best_match {
            best = Some(index);
            best_match = this_match;
        }
    }
    best
}
