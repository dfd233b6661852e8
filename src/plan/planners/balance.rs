//! The moves that give the best party speed, and of those the fewest.

use super::party::{note_missing, walkers};
use crate::plan::problem::{Goal, Problem, Task};
use crate::plan::proposal::{Plan, held_back, nothing_helps, propose};
use crate::plan::search::{Attempt, Solution, best_pace};
use crate::refusal::Refusal;
use crate::rules::{Fault, Pace};
use crate::state::State;
use crate::text::{counted, listed};

pub fn balance(state: &State) -> Result<Plan, Refusal> {
    if let Some(note) = state.lying_note() {
        return Err(format!("The party stands still, however gear is moved. {note}").into());
    }
    let problem = Problem::new(state, Task::Balance, &walkers(state)?, None)?;
    let Some(now) = state.pace() else {
        return Ok(Plan::default());
    };
    let mut plan = match best_pace(&problem, now)? {
        Attempt::Solved(solution) => speeding_up(&problem, now, &solution)?,
        Attempt::Failed { is_certain } => {
            let from = state.pace_label().unwrap_or_default();
            let cause = match first_held_back(&problem, now)? {
                Some(reason) => reason,
                None if problem.units.len() == 1 => no_taker(state, "There is nobody else"),
                None if is_certain => no_taker(state, "The others have no room"),
                None => no_taker(state, "No way was found"),
            };
            let why = format!("Moving gear does not speed the party up from {from}. {cause}");
            nothing_helps(&problem, why, is_certain)
        }
    };
    note_missing(state, &mut plan);
    Ok(plan)
}

fn speeding_up(problem: &Problem<'_>, now: Pace, solution: &Solution) -> Result<Plan, Refusal> {
    let reached = problem.party_pace(&solution.holdings).unwrap_or(now);
    let plan = propose(problem, Goal::AtLeast(reached), solution, |after, moves| {
        let from = problem.state.pace_label().unwrap_or_default();
        let to = after.pace_label().unwrap_or_default();
        let moves = counted(moves, "move");
        format!("The party goes from {from} to {to} in {moves}")
    })?;
    Ok(plan.unwrap_or_default())
}

fn first_held_back(problem: &Problem<'_>, now: Pace) -> Result<Option<String>, Fault> {
    for unit in 0..problem.units.len() {
        if let Some(reason) = held_back(problem, unit, Goal::Above(now))? {
            return Ok(Some(reason));
        }
    }
    Ok(None)
}

fn no_taker(state: &State, cause: &str) -> String {
    let slowest = state.slowest().into_iter().map(|index| state.name(index));
    format!("{cause} to take enough from {}.", listed(slowest, "and"))
}
