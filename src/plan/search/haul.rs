//! Getting as much worth as possible out of the sink, for `haul` and `stow`.

use std::cmp::min_by_key;

use super::bags::{BagContents, hand_out, has_full_bags, worth_carrying};
use super::correction::undo_needless_moves;
use super::estimate::Estimate;
use super::exhaustive::Exhaustive;
use super::knapsack::{self, Effort::Full, Effort::Quick};
use super::solution::Solution;
use crate::model::Num;
use crate::plan::problem::{Goal, Holdings, Problem};
use crate::rules::Fault;

pub fn take_most(problem: &Problem<'_>, goal: Goal) -> Result<Solution, Fault> {
    let search = Exhaustive::new(problem, problem.units.len());
    let holdings = match &search {
        Some(search) => search.best(goal)?.unwrap_or_else(|| problem.empty()),
        None => take_by_estimate(problem, goal)?,
    };
    let is_proved = search.is_some_and(|search| search.is_proof());
    let is_best = is_proved || problem.loss(&holdings)?.is_zero();
    Ok(Solution { holdings, is_best })
}

/// Tries the bags as they are, then repacked, and then without those that were not worth taking.
fn take_by_estimate(problem: &Problem<'_>, goal: Goal) -> Result<Holdings, Fault> {
    let measured = Estimate::measure(problem)?;
    let bagless = measured.for_goal(goal, &problem.empty())?;
    let everything = problem.supply(&problem.empty());
    let take = |bags: &[usize], contents, effort| -> Result<(Num, Holdings), Fault> {
        let base = hand_out(&bagless, goal, bags, contents, &everything);
        let estimate = measured.with_bags(&bagless, goal, &base)?;
        let holdings = knapsack::fill(&estimate, goal, &base, effort);
        Ok((problem.loss(&holdings)?, holdings))
    };
    // The earlier wins a tie, since it takes fewer moves.
    let better = |earlier, later| min_by_key(earlier, later, |(loss, _): &(Num, _)| *loss);

    // Repacking can do all that leaving the bags as they are can, so it gets the full search.
    let (bags, can_repack) = (&problem.bags, has_full_bags(problem));
    let effort = if can_repack { Quick } else { Full };
    let mut best = take(bags, BagContents::Stay, effort)?;
    if !best.0.is_zero() && can_repack {
        best = better(best, take(bags, BagContents::Repacked, Full)?);
    }
    let useful = worth_carrying(&bagless, &best.1);
    if !best.0.is_zero() && useful.len() < problem.bags_taken(&best.1) {
        best = better(best, take(&useful, BagContents::Repacked, Full)?);
    }
    undo_needless_moves(problem, goal, &mut best.1);
    Ok(best.1)
}
