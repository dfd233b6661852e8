//! A place in a carrier's containers for as much loose gear as fits.

use crate::plan::problem::{Goal, Holdings, Problem, Task};
use crate::plan::proposal::{Plan, nothing_helps, propose};
use crate::plan::search::take_most;
use crate::refusal::Refusal;
use crate::state::State;
use crate::text::{counted, listed};

pub fn stow(state: &State, who: usize) -> Result<Plan, Refusal> {
    let name = state.name(who);
    if let Some(fault) = &state.sheets[who].fault {
        return Err(format!("{name}: {fault}").into());
    }
    let problem = Problem::new(state, Task::Stow, &[who], None)?;
    if problem.stacks.is_empty() {
        let why = format!("Nothing to stow: {name} has nothing loose that can be packed.");
        return Ok(nothing_helps(&problem, why, true));
    }
    if problem.bins.is_empty() {
        let why = format!("Nothing to stow: {name} has no container.");
        return Ok(nothing_helps(&problem, why, true));
    }

    let solution = take_most(&problem, Goal::Any)?;
    let loose = still_loose(&problem, &solution.holdings);
    let is_all = loose.is_empty() && problem.left_alone(&solution.holdings).is_empty();
    let share = if is_all { "all" } else { "some of" };
    let plan = propose(&problem, Goal::Any, &solution, |_, moves| {
        let moves = counted(moves, "move");
        format!("{name} stows {share} the loose gear in {moves}")
    })?;

    let things = listed(&loose, "or");
    let Some(mut plan) = plan else {
        let why = format!("Nothing to stow: {name}'s containers have no room for {things}.");
        return Ok(nothing_helps(&problem, why, solution.is_best));
    };
    if !loose.is_empty() {
        plan.details.push(format!("No room for {things}."));
    }
    Ok(plan)
}

fn still_loose(problem: &Problem<'_>, holdings: &Holdings) -> Vec<String> {
    let counts = problem.sunk(holdings).into_iter().enumerate();
    let words = |(stack, count)| (count > 0).then(|| problem.row(stack).item.pieces(count));
    counts.filter_map(words).collect()
}
