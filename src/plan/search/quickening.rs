//! The best pace that a party can reach by passing gear around, for `balance`.

use super::exhaustive::FullSearch;
use super::heuristic::balancing;
use super::heuristic::estimate::Estimate;
use super::solution::Attempt;
use crate::plan::puzzle::{Goal, Holdings, Puzzle};
use crate::rules::{Fault, Pace};

/// Climbs from `now` a pace at a time, so that only one hopeless pace is ever tried.
pub fn go_faster(puzzle: &Puzzle<'_>, now: Pace) -> Result<Attempt, Fault> {
    match FullSearch::new(puzzle, puzzle.units.len()) {
        Some(search) => Ok(Attempt::new(
            climb_in_full(&search, now)?,
            search.is_proof(),
        )),
        None => Ok(Attempt::new(climb_by_estimate(puzzle, now)?, false)),
    }
}

fn climb_in_full(search: &FullSearch<'_, '_>, now: Pace) -> Result<Option<Holdings>, Fault> {
    let mut best = None;
    for pace in search.paces() {
        if pace <= now {
            continue;
        }
        let Some(holdings) = search.best(Goal::AtLeast(pace))? else {
            break;
        };
        best = Some(holdings);
    }
    Ok(best)
}

fn climb_by_estimate(puzzle: &Puzzle<'_>, now: Pace) -> Result<Option<Holdings>, Fault> {
    let measured = Estimate::measure(puzzle)?;
    let mut best = None;
    let mut reached = now;
    // Each step starts from the party as it is, so that moves do not pile up.
    while let Some(holdings) = balancing::reach(&measured, Goal::Above(reached), puzzle.as_it_is())?
        && let Some(pace) = puzzle.party_pace(&holdings)
    {
        reached = pace;
        best = Some(holdings);
    }
    Ok(best)
}
