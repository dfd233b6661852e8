//! The moves that give the best party speed, and of those the fewest.

use super::party::{note_missing, walkers};
use crate::plan::proposal::{Plan, held_back, nothing_helps, propose};
use crate::plan::puzzle::{Goal, Puzzle, Task};
use crate::plan::search::{Attempt, Solution, go_faster};
use crate::refusal::Refusal;
use crate::rules::{Fault, Pace};
use crate::state::State;
use crate::text::{counted, listed};

pub fn balance(state: &State) -> Result<Plan, Refusal> {
    if let Some(note) = state.lying_note() {
        return Err(format!("The party stands still, however gear is moved. {note}").into());
    }
    let puzzle = Puzzle::new(state, Task::Balance, &walkers(state)?, None)?;
    let Some(now) = state.pace() else {
        return Ok(Plan::default());
    };
    let mut plan = match go_faster(&puzzle, now)? {
        Attempt::Solved(solution) => speeding_up(&puzzle, now, &solution)?,
        Attempt::Failed { is_certain } => {
            let from = state.pace_label().unwrap_or_default();
            let cause = match first_held_back(&puzzle, now)? {
                Some(reason) => reason,
                None if puzzle.units.len() == 1 => no_taker(state, "There is nobody else"),
                None if is_certain => no_taker(state, "The others have no room"),
                None => no_taker(state, "No way was found"),
            };
            let why = format!("Moving gear does not speed the party up from {from}. {cause}");
            nothing_helps(&puzzle, why, is_certain)
        }
    };
    note_missing(state, &mut plan);
    Ok(plan)
}

fn speeding_up(puzzle: &Puzzle<'_>, now: Pace, solution: &Solution) -> Result<Plan, Refusal> {
    let reached = puzzle.party_pace(&solution.holdings).unwrap_or(now);
    let plan = propose(puzzle, Goal::AtLeast(reached), solution, |after, moves| {
        let from = puzzle.state.pace_label().unwrap_or_default();
        let to = after.pace_label().unwrap_or_default();
        let moves = counted(moves, "move");
        format!("The party goes from {from} to {to} in {moves}")
    })?;
    Ok(plan.unwrap_or_default())
}

fn first_held_back(puzzle: &Puzzle<'_>, now: Pace) -> Result<Option<String>, Fault> {
    for unit in 0..puzzle.units.len() {
        if let Some(reason) = held_back(puzzle, unit, Goal::Above(now))? {
            return Ok(Some(reason));
        }
    }
    Ok(None)
}

fn no_taker(state: &State, cause: &str) -> String {
    let slowest = state.slowest().into_iter().map(|index| state.name(index));
    format!("{cause} to take enough from {}.", listed(slowest, "and"))
}
