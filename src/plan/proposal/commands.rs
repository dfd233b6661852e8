//! Steps as ordinary commands, tried out on a copy of the party.

use super::steps::{Moves, Step};
use crate::command::{Command, Outcome, apply};
use crate::model::Id;
use crate::plan::puzzle::{Bin, Goal, Puzzle, Task};
use crate::refusal::Refusal;
use crate::rules::State;

/// Commands, and what they make of the party.
pub struct Rehearsal {
    pub commands: Vec<Command>,
    pub outcome: Outcome,
}

/// What becomes of a thing that is moved.
#[derive(Clone, Copy, PartialEq)]
enum OnArrival {
    StaysLoose,
    IsPutAway,
}

pub fn rehearse(moves: &Moves<'_, '_>, goal: Goal) -> Result<Rehearsal, Refusal> {
    if moves.puzzle.task == Task::Stow {
        return rehearse_stowing(moves);
    }
    // The search leaves things in hand. They are put away too, unless that costs speed.
    if let Ok(tidy) = rehearse_each(moves, OnArrival::IsPutAway)
        && all_meet(moves.puzzle, goal, &tidy.outcome.state)
    {
        return Ok(tidy);
    }
    rehearse_each(moves, OnArrival::StaysLoose)
}

fn rehearse_each(moves: &Moves<'_, '_>, on_arrival: OnArrival) -> Result<Rehearsal, Refusal> {
    let commands = commands(moves, on_arrival);
    let outcome = apply(moves.puzzle.state, &commands, false)?;
    Ok(Rehearsal { commands, outcome })
}

/// Makes the same moves in one pass, since each by itself would look through every row.
fn rehearse_stowing(moves: &Moves<'_, '_>) -> Result<Rehearsal, Refusal> {
    let puzzle = moves.puzzle;
    let mut packings = Vec::new();
    for step in &moves.steps {
        let item = puzzle.row(step.stack).item.id;
        packings.push((item, step.count, destination_id(moves, step)));
    }
    let who = puzzle.loads[puzzle.units[0].carrier].carrier.id.into();
    Ok(Rehearsal {
        outcome: apply(puzzle.state, &[Command::Pack { who, packings }], false)?,
        commands: commands(moves, OnArrival::StaysLoose),
    })
}

fn all_meet(puzzle: &Puzzle<'_>, goal: Goal, after: &State) -> bool {
    let mut units = puzzle.units.iter();
    units.all(|unit| goal.is_met(after.sheets[unit.carrier].pace()))
}

fn commands(moves: &Moves<'_, '_>, on_arrival: OnArrival) -> Vec<Command> {
    let steps = moves.steps.iter();
    steps.map(|step| command(moves, step, on_arrival)).collect()
}

fn command(moves: &Moves<'_, '_>, step: &Step, on_arrival: OnArrival) -> Command {
    let path = moves.puzzle.row(step.stack).item.id.into();
    let count = step.count.into();
    if moves.puzzle.task == Task::Lighten && step.to.is_none() {
        return Command::Drop {
            path: Some(path),
            count,
            packs: false,
        };
    }
    Command::Move {
        path,
        to: destination_id(moves, step).into(),
        count,
        loose: on_arrival == OnArrival::StaysLoose,
        packed: on_arrival == OnArrival::IsPutAway,
    }
}

/// The carrier or container that a step goes to.
fn destination_id(moves: &Moves<'_, '_>, step: &Step) -> Id {
    let Bin { carrier, container } = moves.destination(step);
    let load = &moves.puzzle.loads[carrier];
    match container {
        Some(row) => load.rows[row].item.id,
        None => load.carrier.id,
    }
}
