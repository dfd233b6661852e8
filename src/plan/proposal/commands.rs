//! Steps as ordinary commands, tried out on a copy of the party.

use super::steps::{Moves, Step};
use crate::command::{Command, Outcome, apply};
use crate::model::Id;
use crate::plan::problem::{Bin, Goal, Problem, Task};
use crate::refusal::Refusal;
use crate::state::State;

pub struct DryRun {
    pub commands: Vec<Command>,
    pub in_one_pass: Option<Command>,
    pub outcome: Outcome,
}

pub fn dry_run(moves: &Moves<'_, '_>, goal: Goal) -> Result<DryRun, Refusal> {
    if moves.problem.task == Task::Stow {
        return dry_run_stowing(moves);
    }
    // The search leaves things in hand. They are put away too, but not by those whom that slows.
    let mut in_hand = Vec::new();
    for _ in 0..2 {
        let Ok(tidy) = dry_run_each(moves, &in_hand) else {
            break;
        };
        in_hand = slowed(moves.problem, goal, &tidy.outcome.state);
        if in_hand.is_empty() {
            return Ok(tidy);
        }
    }
    dry_run_each(moves, &everyone(moves))
}

/// The carriers `in_hand` leave loose what they get.
fn dry_run_each(moves: &Moves<'_, '_>, in_hand: &[usize]) -> Result<DryRun, Refusal> {
    let commands = commands(moves, in_hand);
    let outcome = apply(moves.problem.state, &commands, false)?;
    Ok(DryRun {
        commands,
        in_one_pass: None,
        outcome,
    })
}

fn everyone(moves: &Moves<'_, '_>) -> Vec<usize> {
    (0..moves.problem.loads.len()).collect()
}

/// Makes the same moves in one pass, since each by itself would look through every row.
fn dry_run_stowing(moves: &Moves<'_, '_>) -> Result<DryRun, Refusal> {
    let problem = moves.problem;
    let mut packings = Vec::new();
    for step in &moves.steps {
        let item = problem.row(step.stack).item.id;
        packings.push((item, step.count, destination_id(moves, step)));
    }
    let who = problem.loads[problem.units[0].carrier].carrier.id.into();
    let pack = Command::Pack { who, packings };
    Ok(DryRun {
        outcome: apply(problem.state, std::slice::from_ref(&pack), false)?,
        in_one_pass: Some(pack),
        commands: commands(moves, &everyone(moves)),
    })
}

/// Returns the carriers of each unit that misses the goal.
fn slowed(problem: &Problem<'_>, goal: Goal, after: &State) -> Vec<usize> {
    let units = problem.units.iter();
    let missing = units.filter(|unit| !goal.is_met(after.sheets[unit.carrier].pace()));
    let bins = missing.flat_map(|unit| &problem.bins[unit.bins.clone()]);
    bins.map(|bin| bin.carrier).collect()
}

fn commands(moves: &Moves<'_, '_>, in_hand: &[usize]) -> Vec<Command> {
    let steps = moves.steps.iter();
    let is_loose = |step: &Step| in_hand.contains(&moves.receiver(step));
    steps
        .map(|step| command(moves, step, is_loose(step)))
        .collect()
}

fn command(moves: &Moves<'_, '_>, step: &Step, is_loose: bool) -> Command {
    let path = moves.problem.row(step.stack).item.id.into();
    let count = step.count.into();
    if moves.problem.task == Task::Lighten && step.to.is_none() {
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
        loose: is_loose,
        packed: !is_loose,
        loot: moves.problem.task.takes_from_a_stash(),
    }
}

fn destination_id(moves: &Moves<'_, '_>, step: &Step) -> Id {
    let Bin { carrier, container } = moves.destination(step);
    let load = &moves.problem.loads[carrier];
    match container {
        Some(row) => load.rows[row].item.id,
        None => load.carrier.id,
    }
}
