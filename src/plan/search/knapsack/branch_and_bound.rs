//! Packing each space afresh, from what it holds and what nobody does, by branch and bound.
//!
//! The search goes depth first, the densest stacks and the most of each first. Its first leaf is
//! thus the greedy load, and running out of steps loses only the least likely branches.

use super::problem::{Knapsack, Packing};
use crate::plan::search::amounts::{Amounts, dot, fitting, less};

/// A packing may take this many steps for each room, shared among its spaces.
const STEPS: usize = 30_000;
/// The search recurses once for each stack, so it looks at no more than this many.
const MOST_STACKS: usize = 1_000;

/// Changes a space only where that makes the packing worth more.
pub fn improve(knapsack: &Knapsack<'_>, packing: &mut Packing) {
    for (space, held) in packing.held.iter_mut().enumerate() {
        let available: Vec<u64> = held.iter().zip(&packing.left).map(|(a, b)| a + b).collect();
        let mut order = knapsack.by_density(|stack| knapsack.price(space, stack));
        order.retain(|&stack| available[stack] > 0 && knapsack.worths[stack] > 0.0);
        order.truncate(MOST_STACKS);
        let had = knapsack.worth_of(held);
        let mut tree = Tree {
            knapsack,
            space,
            available: &available,
            counts: vec![0; held.len()],
            best: held,
            best_worth: had,
            steps_left: 0,
        };
        for room in &knapsack.spaces[space].rooms {
            tree.steps_left = STEPS / knapsack.spaces.len();
            tree.branch(&order, room, 0.0);
        }
        packing.worth += tree.best_worth - had;
        packing.left = available.iter().zip(held).map(|(a, b)| a - *b).collect();
    }
}

struct Tree<'t> {
    knapsack: &'t Knapsack<'t>,
    space: usize,
    available: &'t [u64],
    /// This many of each stack are taken on the way to the present node.
    counts: Vec<u64>,
    best: &'t mut Vec<u64>,
    best_worth: f64,
    steps_left: usize,
}

impl Tree<'_> {
    /// Adds some of `stacks` to a load of that `worth`. Returns false if that is hopeless.
    fn branch(&mut self, stacks: &[usize], room: &Amounts, worth: f64) -> bool {
        let (costs, worths) = (
            &self.knapsack.spaces[self.space].costs,
            &self.knapsack.worths,
        );
        // A gain must be more than the error of adding the same floats in another order.
        let to_beat = self.best_worth * (1.0 + 1e-12) + 1e-9;
        if worth > to_beat {
            self.best.clone_from(&self.counts);
            self.best_worth = worth;
        }
        // The bound treats the gauges as one budget, and lets a piece be cut to use it up.
        let prices = &self.knapsack.prices[self.space];
        let (mut budget, mut bound, mut next) = (dot(room, prices), worth, None);
        for (place, &stack) in stacks.iter().enumerate() {
            self.steps_left = self.steps_left.saturating_sub(1);
            if fitting(room, &costs[stack], 1) > 0 {
                next = next.or(Some((stack, &stacks[place + 1..])));
                let (price, all) = (dot(&costs[stack], prices), self.available[stack] as f64);
                let count = if price > 0.0 {
                    all.min(budget / price)
                } else {
                    all
                };
                (budget, bound) = (budget - count * price, bound + count * worths[stack]);
                if count < all || bound > to_beat {
                    break;
                }
            }
        }
        let is_promising = bound > to_beat && self.steps_left > 0;
        if is_promising && let Some((stack, rest)) = next {
            for count in (1..=fitting(room, &costs[stack], self.available[stack])).rev() {
                self.counts[stack] = count;
                let worth = worth + worths[stack] * count as f64;
                if !self.branch(rest, &less(room, &costs[stack], count), worth) {
                    break;
                }
            }
            self.counts[stack] = 0;
            self.branch(rest, room, worth);
        }
        is_promising
    }
}
