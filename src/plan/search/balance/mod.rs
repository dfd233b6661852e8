//! The best pace that a party can reach by passing gear around, for `balance`.
//!
//! A large party is balanced by the `descent`, in which a `balancer` chooses among `trades`.

mod balancer;
mod descent;
mod trades;

pub use descent::reach;

use super::estimate::Estimate;
use super::exhaustive::Exhaustive;
use super::solution::Attempt;
use crate::plan::problem::{Goal, Holdings, Problem};
use crate::rules::{Fault, Pace};

/// Climbs from `now` a pace at a time, so that only one hopeless pace is ever tried.
pub fn best_pace(problem: &Problem<'_>, now: Pace) -> Result<Attempt, Fault> {
    let Some(search) = Exhaustive::new(problem, problem.units.len()) else {
        return Ok(Attempt::new(climb_by_estimate(problem, now)?, false));
    };
    let mut best = None;
    for pace in search.paces().into_iter().filter(|pace| *pace > now) {
        match search.best(Goal::AtLeast(pace))? {
            None => break,
            found => best = found,
        }
    }
    Ok(Attempt::new(best, search.is_proof()))
}

fn climb_by_estimate(problem: &Problem<'_>, now: Pace) -> Result<Option<Holdings>, Fault> {
    let measured = Estimate::measure(problem)?;
    let mut best = None;
    let mut reached = now;
    // Each step starts from the party as it is, so that moves do not pile up.
    while let Some(holdings) = reach(&measured, Goal::Above(reached), problem.current())?
        && let Some(pace) = problem.party_pace(&holdings)
    {
        reached = pace;
        best = Some(holdings);
    }
    Ok(best)
}
