//! The same packing, with each stack of coins split among as few spaces as it can be.

use std::cmp::Reverse;

use super::problem::{Knapsack, Packing};
use crate::plan::search::amounts::{SLACK, difference, fitting, less, total};

/// Takes the coins out, and pours them into one space after another, the roomiest first. The
/// packing stays as it is unless they all fit, in fewer piles.
pub fn gather(knapsack: &Knapsack<'_>, packing: &mut Packing, is_coin: impl Fn(usize) -> bool) {
    let taken = |stack: usize| knapsack.supply[stack] - packing.left[stack];
    let mut coins: Vec<usize> = knapsack.wanted().filter(|&stack| is_coin(stack)).collect();
    coins.sort_by_key(|&stack| Reverse(taken(stack)));
    let Some(&commonest) = coins.first() else {
        return;
    };

    let mut poured = packing.held.clone();
    let mut gaps = Vec::new();
    for (index, (space, held)) in knapsack.spaces.iter().zip(&mut poured).enumerate() {
        for &stack in &coins {
            held[stack] = 0;
        }
        let used = total(&space.costs, held);
        let spare = space.rooms.iter().map(|room| difference(room, &used));
        let spare = spare.filter(|spare| spare.iter().all(|amount| *amount >= -SLACK));
        let counted = spare.map(|spare| {
            (
                fitting(&spare, &space.costs[commonest], u64::MAX),
                index,
                spare,
            )
        });
        gaps.extend(counted.max_by_key(|(count, ..)| *count));
    }
    gaps.sort_by_key(|(count, ..)| Reverse(*count));

    for &stack in &coins {
        let mut left = taken(stack);
        for (_, index, spare) in &mut gaps {
            let cost = &knapsack.spaces[*index].costs[stack];
            let count = fitting(spare, cost, left);
            *spare = less(spare, cost, count);
            poured[*index][stack] = count;
            left -= count;
        }
        if left > 0 {
            return;
        }
    }
    let piles = |held: &[Vec<u64>]| held.iter().flatten().filter(|count| **count > 0).count();
    if piles(&poured) < piles(&packing.held) {
        packing.held = poured;
    }
}
