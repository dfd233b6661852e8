//! Getting as much worth as possible out of the sink, for `haul` and `stow`.

use super::bags::{earning_their_place, hand_out, treatments};
use super::correcting::settle;
use super::exhaustive::Search;
use super::knapsack;
use super::model::Model;
use super::planners::Solution;
use super::puzzle::{Goal, Holdings, Puzzle, placed};
use crate::model::Num;
use crate::rules::Fault;

pub fn take_most(puzzle: &Puzzle<'_>, goal: Goal) -> Result<Solution<Holdings>, Fault> {
    let search = Search::new(puzzle, puzzle.units.len());
    let holdings = match &search {
        Some(search) => search.best(goal)?.unwrap_or_else(|| puzzle.empty()),
        None => take_much(puzzle, goal)?,
    };
    let is_best =
        puzzle.loss(&holdings)?.is_zero() || search.is_some_and(|search| search.is_proof());
    Ok(Solution { holdings, is_best })
}

/// An arrangement, and the worth that it leaves behind.
struct Attempt {
    holdings: Holdings,
    loss: Num,
}

/// Hands out the bags, and then fills the room that there is.
fn take_much(puzzle: &Puzzle<'_>, goal: Goal) -> Result<Holdings, Fault> {
    let measured = Model::measure(puzzle)?;
    let nothing = puzzle.empty();
    let bagless = measured.aimed(goal, &nothing)?;
    let everything = puzzle.supply(&nothing);
    let attempt = |bags: &[usize], contents| -> Result<Attempt, Fault> {
        let base = hand_out(&bagless, goal, bags, contents, &everything);
        let supply = puzzle.supply(&base);
        let holdings = if base == nothing {
            knapsack::fill(&bagless, goal, &base, &supply)
        } else {
            knapsack::fill(&measured.aimed(goal, &base)?, goal, &base, &supply)
        };
        Ok(Attempt {
            loss: puzzle.loss(&holdings)?,
            holdings,
        })
    };

    let treatments = treatments(puzzle);
    let mut best = attempt(&puzzle.bags, treatments[0])?;
    for &contents in &treatments[1..] {
        if !best.loss.is_zero() {
            best = better(best, attempt(&puzzle.bags, contents)?);
        }
    }
    let earning = earning_their_place(&bagless, &best.holdings);
    let bags_taken = puzzle
        .bags
        .iter()
        .filter(|&&bag| placed(&best.holdings, bag) > 0)
        .count();
    if !best.loss.is_zero() && earning.len() < bags_taken {
        best = better(best, attempt(&earning, treatments[treatments.len() - 1])?);
    }
    settle(puzzle, goal, &mut best.holdings);
    Ok(best.holdings)
}

/// The earlier wins a tie.
fn better(earlier: Attempt, later: Attempt) -> Attempt {
    if later.loss < earlier.loss {
        later
    } else {
        earlier
    }
}
