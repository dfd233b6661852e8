//! Getting as much worth as possible out of the sink, for `haul` and `stow`.

use super::exhaustive::FullSearch;
use super::heuristic::bags::{BagContents, earning_their_place, hand_out, has_full_bags};
use super::heuristic::correcting::settle;
use super::heuristic::estimate::Estimate;
use super::heuristic::knapsack;
use super::solution::{Contender, Solution};
use crate::plan::puzzle::{Goal, Holdings, Puzzle};
use crate::rules::Fault;

pub fn take_most(puzzle: &Puzzle<'_>, goal: Goal) -> Result<Solution, Fault> {
    let search = FullSearch::new(puzzle, puzzle.units.len());
    let holdings = match &search {
        Some(search) => search.best(goal)?.unwrap_or_else(|| puzzle.empty()),
        None => take_much(puzzle, goal)?,
    };
    let is_proved = search.is_some_and(|search| search.is_proof());
    let is_best = is_proved || puzzle.loss(&holdings)?.is_zero();
    Ok(Solution { holdings, is_best })
}

/// Tries the bags as they are, then repacked, and then without those that were not worth taking.
fn take_much(puzzle: &Puzzle<'_>, goal: Goal) -> Result<Holdings, Fault> {
    let measured = Estimate::measure(puzzle)?;
    let taker = Taker {
        bagless: measured.aimed(goal, &puzzle.empty())?,
        measured,
        goal,
    };

    let mut best = taker.take_with(&puzzle.bags, BagContents::Stay)?;
    if !best.loss.is_zero() && has_full_bags(puzzle) {
        best = best.or_better(taker.take_with(&puzzle.bags, BagContents::Repacked)?);
    }
    let earning = earning_their_place(&taker.bagless, &best.holdings);
    if !best.loss.is_zero() && earning.len() < puzzle.bags_taken(&best.holdings) {
        best = best.or_better(taker.take_with(&earning, BagContents::Repacked)?);
    }
    settle(puzzle, goal, &mut best.holdings);
    Ok(best.holdings)
}

struct Taker<'p, 'a> {
    measured: Estimate<'p, 'a>,
    /// Aimed at the goal, for a party that has none of the sink's bags.
    bagless: Estimate<'p, 'a>,
    goal: Goal,
}

impl Taker<'_, '_> {
    /// Hands out the bags, and then fills the room that there is.
    fn take_with(&self, bags: &[usize], contents: BagContents) -> Result<Contender, Fault> {
        let puzzle = self.measured.puzzle;
        let nothing = puzzle.empty();
        let everything = puzzle.supply(&nothing);
        let base = hand_out(&self.bagless, self.goal, bags, contents, &everything);
        let holdings = if base == nothing {
            knapsack::fill(&self.bagless, self.goal, &base)
        } else {
            knapsack::fill(&self.measured.aimed(self.goal, &base)?, self.goal, &base)
        };
        Contender::new(puzzle, holdings)
    }
}
