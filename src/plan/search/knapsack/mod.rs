//! Getting the most worth into limited room.
//!
//! The `problem` is posed on an estimate, and `prices` rank its pieces. A `greedy` packing is the
//! answer if it leaves nothing. Otherwise `annealing` over `lots` offers more packings, and
//! `branch_and_bound` improves the best of them. Last, `coins` are gathered into few piles.

mod annealing;
mod branch_and_bound;
mod coins;
mod greedy;
mod lots;
mod penalty;
mod prices;
mod problem;

use super::correction::Corrector;
use super::estimate::Estimate;
use crate::plan::problem::{Goal, Holdings};
use problem::{Knapsack, Packing};

/// Branch and bound is given this many of the best packings.
const FINALISTS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// Annealing is left out, which costs a few percent.
    Quick,
    Full,
}

/// Adds to `base` as much worth from the sink as meets the goal. The estimate must have the rooms
/// for that goal and base.
pub fn fill(estimate: &Estimate<'_, '_>, goal: Goal, base: &Holdings, effort: Effort) -> Holdings {
    let problem = estimate.problem;
    let supply = problem.supply(base);
    let knapsack = Knapsack::new(estimate, &supply);
    let mut packing = solve(&knapsack, effort);
    coins::gather(&knapsack, &mut packing, |stack| problem.is_coin(stack));

    let mut holdings = base.clone();
    for (space, held) in estimate.spaces.iter().zip(&packing.held) {
        for (count, added) in holdings[space.bin].iter_mut().zip(held) {
            *count += added;
        }
    }
    let corrector = Corrector {
        problem,
        goal,
        base,
        supply: &supply,
        order: &knapsack.order,
        costs: &knapsack.costs,
    };
    corrector.trim(&mut holdings);
    corrector.top_up(&mut holdings);
    holdings
}

fn solve(knapsack: &Knapsack<'_>, effort: Effort) -> Packing {
    let first = greedy::pack(knapsack);
    if knapsack.is_complete(&first) {
        return first;
    }
    let mut packings = match effort {
        Effort::Full => annealing::anneal(knapsack, &lots::cut(knapsack, &first)),
        Effort::Quick => Vec::new(),
    };
    // The greedy packing splits the fewest stacks, so it comes first and wins a tie.
    packings.insert(0, first);
    packings.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    packings.dedup_by_key(|packing| packing.worth);
    packings.truncate(FINALISTS);
    for packing in &mut packings {
        branch_and_bound::improve(knapsack, packing);
    }
    packings.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    // What one space gave up another may want, so the best is gone over again.
    branch_and_bound::improve(knapsack, &mut packings[0]);
    packings.swap_remove(0)
}
