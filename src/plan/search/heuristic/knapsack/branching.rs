//! Improving a stowage one space at a time, by branch and bound within a number of steps.

use super::problem::{Knapsack, Lot, Stowage};
use crate::plan::search::heuristic::amounts::{Amounts, dot, fitting, less};

/// Steps for each room at one set of prices, shared among the spaces.
const STEPS: usize = 24_000;
/// What one space gives up another may want, so all are gone over up to this many times.
const PASSES: usize = 3;
/// Bounds the recursion.
const MOST_LOTS: usize = 1_000;

/// Never makes it worse.
pub fn polish(knapsack: &Knapsack<'_>, stowage: &mut Stowage) {
    for _ in 0..PASSES {
        let before = stowage.worth;
        for space in 0..knapsack.spaces.len() {
            for prices in &knapsack.price_lists {
                repack(knapsack, stowage, space, prices);
            }
        }
        if stowage.worth <= before {
            break;
        }
    }
}

/// Solves one space afresh, from what it holds and what nobody does.
fn repack(knapsack: &Knapsack<'_>, stowage: &mut Stowage, index: usize, prices: &Amounts) {
    let space = &knapsack.spaces[index];
    let held = &mut stowage.held[index];
    let mut candidates = Vec::new();
    for stack in knapsack.wanted_by_density(&space.costs, prices) {
        let count = held[stack] + stowage.left[stack];
        if count > 0 {
            candidates.push(Candidate {
                stack,
                count,
                worth: knapsack.worths[stack],
                cost: space.costs[stack],
                price: dot(&space.costs[stack], prices),
            });
        }
    }
    let mut worth_now = 0.0;
    for (stack, &count) in held.iter().enumerate() {
        worth_now += knapsack.worth_of(Lot { stack, count });
    }

    let mut tree = Tree {
        candidates: &candidates,
        prices,
        path: Vec::new(),
        best: None,
        best_worth: worth_now,
        steps_left: 0,
    };
    for room in &space.rooms {
        tree.steps_left = STEPS / knapsack.spaces.len();
        tree.branch(0, room, 0.0);
    }

    let Some(lots) = tree.best else { return };
    for (left, held) in stowage.left.iter_mut().zip(held.iter_mut()) {
        *left += *held;
        *held = 0;
    }
    for Lot { stack, count } in lots {
        held[stack] = count;
        stowage.left[stack] -= count;
    }
    stowage.worth += tree.best_worth - worth_now;
}

/// A stack that a space could take. The figures are for one piece.
struct Candidate {
    stack: usize,
    count: u64,
    worth: f64,
    cost: Amounts,
    price: f64,
}

/// A depth-first search in which each level takes some of a later candidate than the last did.
///
/// The densest and the most are tried first, so the first leaf is the greedy load, and running
/// out of steps loses only the least likely branches.
struct Tree<'c> {
    /// The densest first, at `prices`. The bound depends on that order.
    candidates: &'c [Candidate],
    prices: &'c Amounts,
    /// What is taken on the way to the present node.
    path: Vec<Lot>,
    /// `None` until something beats the worth that the search began with.
    best: Option<Vec<Lot>>,
    best_worth: f64,
    steps_left: usize,
}

impl Tree<'_> {
    /// `path` is worth `worth` and leaves `room`. Adds to it from the candidates from `first` on.
    fn branch(&mut self, first: usize, room: &Amounts, worth: f64) {
        if self.improves(worth) {
            self.best = Some(self.path.clone());
            self.best_worth = worth;
        }
        for (index, candidate) in self.candidates.iter().enumerate().skip(first) {
            self.spend_a_step();
            if self.steps_left == 0 || self.path.len() == MOST_LOTS {
                return;
            }
            let most = fitting(room, &candidate.cost, candidate.count);
            // Later candidates are less dense, so they promise no more.
            if most > 0 && !self.is_promising(index, room, worth) {
                return;
            }
            for count in (1..=most).rev() {
                let room_after = less(room, &candidate.cost, count);
                let worth_after = worth + candidate.worth * count as f64;
                if self.steps_left == 0 || !self.is_promising(index + 1, &room_after, worth_after) {
                    break;
                }
                let stack = candidate.stack;
                self.path.push(Lot { stack, count });
                self.branch(index + 1, &room_after, worth_after);
                self.path.pop();
            }
        }
    }

    /// The bound: whether the candidates from `first` on could beat the best, if the gauges were
    /// one budget and a piece could be cut to use it up.
    fn is_promising(&mut self, first: usize, room: &Amounts, mut worth: f64) -> bool {
        let mut budget = dot(room, self.prices);
        for candidate in &self.candidates[first..] {
            self.spend_a_step();
            if fitting(room, &candidate.cost, 1) == 0 {
                continue;
            }
            let all = candidate.count as f64;
            let count = if candidate.price > 0.0 {
                (budget / candidate.price).min(all)
            } else {
                all
            };
            worth += count * candidate.worth;
            budget -= count * candidate.price;
            if count < all || self.improves(worth) {
                break;
            }
        }
        self.improves(worth)
    }

    /// By more than the error of adding the same floats in another order.
    fn improves(&self, worth: f64) -> bool {
        worth > self.best_worth * (1.0 + 1e-12) + 1e-9
    }

    fn spend_a_step(&mut self) {
        self.steps_left = self.steps_left.saturating_sub(1);
    }
}
