//! Getting the most worth into limited room: the `problem`, a `greedy` answer, a second answer by
//! `annealing` over `lots`, and each of those polished by `branching`.

mod annealing;
mod branching;
mod greedy;
mod lots;
mod problem;

use super::correcting::Corrector;
use super::estimate::Estimate;
use crate::plan::puzzle::{Goal, Holdings};
use greedy::Priced;
use problem::{Knapsack, Stowage};

/// Adds to `base` as much worth from the sink as meets the goal. The estimate must be aimed at
/// that goal and base.
pub fn fill(estimate: &Estimate<'_, '_>, goal: Goal, base: &Holdings) -> Holdings {
    let puzzle = estimate.puzzle;
    let supply = puzzle.supply(base);
    let knapsack = Knapsack::new(estimate, &supply);
    let Priced { stowage, prices } = solve(&knapsack);

    let mut holdings = base.clone();
    for (space, held) in estimate.spaces.iter().zip(&stowage.held) {
        for (count, added) in holdings[space.bin].iter_mut().zip(held) {
            *count += added;
        }
    }
    let corrector = Corrector {
        puzzle,
        goal,
        base,
        supply: &supply,
        order: &knapsack.by_density(&knapsack.costs, &prices),
    };
    corrector.trim(&mut holdings);
    corrector.top_up(&mut holdings);
    holdings
}

fn solve(knapsack: &Knapsack<'_>) -> Priced {
    let mut best = greedy::at_best_prices(knapsack);
    let annealed = if is_worth_annealing(knapsack, &best.stowage) {
        let lots = lots::cut(knapsack, &best);
        let places = annealing::anneal(knapsack, &lots, best.stowage.worth);
        Some(lots::stow(knapsack, &lots, &places))
    } else {
        None
    };
    branching::polish(knapsack, &mut best.stowage);
    if let Some(mut annealed) = annealed {
        branching::polish(knapsack, &mut annealed);
        if annealed.worth > best.stowage.worth {
            best.stowage = annealed;
        }
    }
    best
}

/// Annealing trades between spaces, so it needs several, with something taken and something left.
fn is_worth_annealing(knapsack: &Knapsack<'_>, found: &Stowage) -> bool {
    let mut left = found.left.iter().zip(&knapsack.worths);
    let leaves_worth = left.any(|(&count, &worth)| count > 0 && worth != 0.0);
    knapsack.spaces.len() > 1 && found.worth > 0.0 && leaves_worth
}
