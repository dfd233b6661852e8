//! What to drop, or put in a bag, to go faster.

use super::party::{asked_pace, pace_of};
use crate::plan::problem::{Goal, Problem, Reason, Task};
use crate::plan::proposal::{Plan, held_back, nothing_helps, pace_words, propose};
use crate::plan::search::{Attempt, keep_most};
use crate::refusal::Refusal;
use crate::rules::Fault;
use crate::state::State;
use crate::text::listed;

pub fn lighten(state: &State, who: usize, speed: Option<&str>) -> Result<Plan, Refusal> {
    let now = pace_of(state, who)?;
    let name = state.name(who);
    let goal = match speed {
        Some(typed) => Goal::AtLeast(asked_pace(state, who, typed)?),
        None => Goal::Above(now),
    };
    let problem = Problem::new(state, Task::Lighten, &[who], None)?;
    if goal.is_met(Some(now)) {
        let pace = pace_words(&problem.loads[who], now);
        let why = format!("Nothing to drop: {name} has {pace} already.");
        return Ok(nothing_helps(&problem, why, true));
    }

    let solution = match keep_most(&problem, goal)? {
        Attempt::Solved(solution) => solution,
        Attempt::Failed { is_certain } => {
            let why = why_not(&problem, who, goal)?;
            return Ok(nothing_helps(&problem, why, is_certain));
        }
    };
    let dropped = problem.sunk(&solution.holdings);
    let lost = problem.worth_of(&dropped)?;
    let means = if dropped.iter().all(|count| *count == 0) {
        "repacking, with nothing dropped".to_string()
    } else {
        format!("dropping gear worth {}", state.rules.set.coinage.show(lost))
    };
    let plan = propose(&problem, goal, &solution, |after, _| {
        let pace = after.sheets[who].pace_label().unwrap_or_default();
        format!("{name} reaches {pace} by {means}")
    })?;
    Ok(Plan {
        figures: vec![("value".into(), lost.to_json())],
        ..plan.unwrap_or_default()
    })
}

fn why_not(problem: &Problem<'_>, who: usize, goal: Goal) -> Result<String, Fault> {
    let state = problem.state;
    let has_unknowns =
        problem.has_exception(Reason::Unvalued) || problem.has_exception(Reason::Unweighed);
    if has_unknowns && let Some(advice) = unknowns_that_would_help(state, who, goal)? {
        return Ok(advice);
    }
    let mut why = match held_back(problem, 0, goal)? {
        Some(reason) => format!("Dropping things does not help. {reason}"),
        None => format!("No way was found to lighten {} enough.", state.name(who)),
    };
    if let Some(&rider) = problem.riders[who].first() {
        why += &format!(" Try lightening {}.", state.name(rider));
    }
    Ok(why)
}

/// Returns `None` if the goal is out of reach even without the unvalued and unweighed things.
fn unknowns_that_would_help(
    state: &State,
    who: usize,
    goal: Goal,
) -> Result<Option<String>, Fault> {
    let problem = Problem::dropping_unknowns(state, who)?;
    let Attempt::Solved(solution) = keep_most(&problem, goal)? else {
        return Ok(None);
    };
    let dropped = problem.sunk(&solution.holdings);
    let mut things = Vec::new();
    let mut lacks_value = false;
    let mut lacks_weight = false;
    for exception in &problem.exceptions {
        if let Some(stack) = problem.stack_at[who][exception.row]
            && dropped[stack] > 0
        {
            things.push(problem.row(stack).item.pieces(dropped[stack]));
            lacks_value |= exception.reason == Reason::Unvalued;
            lacks_weight |= exception.reason == Reason::Unweighed;
        }
    }
    let things = listed(things, "and");
    let what = match (lacks_value, lacks_weight) {
        (true, true) => format!("not valued or unweighed: {things}. Give it a value and a weight"),
        (true, false) => format!("not valued: {things}. Give it a value"),
        (false, true) => format!("unweighed: {things}. Give it a weight"),
        (false, false) => return Ok(None),
    };
    let name = state.name(who);
    Ok(Some(format!(
        "{name} would have to drop what is {what} with `set`, or `drop` it by hand."
    )))
}
