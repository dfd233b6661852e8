//! A place in a carrier's containers for as much loose gear as fits.

use crate::plan::proposal::{Plan, nothing_helps, propose};
use crate::plan::puzzle::{Goal, Holdings, Puzzle, Task};
use crate::plan::search::take_most;
use crate::refusal::Refusal;
use crate::state::State;
use crate::text::{counted, listed};

pub fn stow(state: &State, who: usize) -> Result<Plan, Refusal> {
    let name = state.name(who);
    if let Some(fault) = &state.sheets[who].fault {
        return Err(format!("{name}: {fault}").into());
    }
    let puzzle = Puzzle::new(state, Task::Stow, &[who], None)?;
    if puzzle.stacks.is_empty() {
        let why = format!("Nothing to stow: {name} has nothing loose that can be packed.");
        return Ok(nothing_helps(&puzzle, why, true));
    }
    if puzzle.bins.is_empty() {
        let why = format!("Nothing to stow: {name} has no container.");
        return Ok(nothing_helps(&puzzle, why, true));
    }

    let solution = take_most(&puzzle, Goal::Any)?;
    let loose = still_loose(&puzzle, &solution.holdings);
    let is_all = loose.is_empty() && puzzle.left_alone(&solution.holdings).is_empty();
    let share = if is_all { "all" } else { "some of" };
    let plan = propose(&puzzle, Goal::Any, &solution, |_, moves| {
        let moves = counted(moves, "move");
        format!("{name} stows {share} the loose gear in {moves}")
    })?;

    let things = listed(&loose, "or");
    let Some(mut plan) = plan else {
        let why = format!("Nothing to stow: {name}'s containers have no room for {things}.");
        return Ok(nothing_helps(&puzzle, why, solution.is_best));
    };
    if !loose.is_empty() {
        plan.details.push(format!("No room for {things}."));
    }
    Ok(plan)
}

fn still_loose(puzzle: &Puzzle<'_>, holdings: &Holdings) -> Vec<String> {
    let mut loose = Vec::new();
    for (stack, count) in puzzle.sunk(holdings).into_iter().enumerate() {
        if count > 0 {
            loose.push(puzzle.row(stack).item.pieces(count));
        }
    }
    loose
}
