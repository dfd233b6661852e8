//! The most valuable load that the party can take from a stash.

use super::balance::balance;
use super::haul_first::FirstMoves;
use super::party::{asked_pace, note_missing, require_stash, walkers};
use crate::command::apply;
use crate::model::Num;
use crate::plan::problem::{Goal, Holdings, Problem, Reason, Task};
use crate::plan::proposal::{Plan, nothing_helps, pace_words, propose};
use crate::plan::search::take_most;
use crate::refusal::Refusal;
use crate::rules::{Fault, Pace};
use crate::state::State;
use crate::text::{capitalised, listed};

pub fn haul(state: &State, stash: usize, speed: Option<&str>) -> Result<Plan, Refusal> {
    require_stash(state, stash)?;
    let walkers = walkers(state)?;
    let mut first = FirstMoves::new(state, stash);
    first.give_back();
    let Some(now) = slowest_pace(&first.state, &walkers) else {
        return Ok(Plan::default());
    };
    let pace = match speed {
        Some(typed) => asked_pace(state, walkers[0], typed)?,
        None => now,
    };
    first.take_unvalued_magic(&walkers, pace)?;
    let by_value = haul_by_value(&first.state, stash, &walkers, pace)?;
    if first.commands.is_empty() {
        return Ok(by_value);
    }
    after_first_moves(state, first, by_value)
}

fn slowest_pace(state: &State, walkers: &[usize]) -> Option<Pace> {
    let paces = walkers.iter().map(|&walker| state.sheets[walker].pace());
    paces.min().flatten()
}

/// Joins the two parts of a haul into one plan.
fn after_first_moves(state: &State, first: FirstMoves, mut plan: Plan) -> Result<Plan, Refusal> {
    let done = capitalised(&listed(&first.done, "and"));
    let mut commands = [first.commands.clone(), plan.commands.clone()].concat();
    let mut outcome = match apply(state, &commands, false) {
        Ok(outcome) => outcome,
        // The rest names a stack that the first moves split off, and that has a new id each time.
        Err(_) => {
            plan = Plan::default();
            plan.details.push("Haul again for the rest.".to_string());
            commands = first.commands;
            apply(state, &commands, false)?
        }
    };
    plan.headline = match plan.commands.is_empty() {
        true => format!("{done}."),
        false => format!("{} {done}.", plan.headline),
    };
    outcome.sum_up(plan.headline.clone());
    plan.details
        .splice(..0, [String::new()].into_iter().chain(first.notes));
    plan.commands = commands;
    plan.outcome = Some(outcome);
    Ok(plan)
}

fn haul_by_value(
    state: &State,
    stash: usize,
    walkers: &[usize],
    pace: Pace,
) -> Result<Plan, Refusal> {
    let problem = Problem::new(state, Task::Haul, walkers, Some(stash))?;
    let at = pace_words(&problem.loads[walkers[0]], pace);
    if Some(pace) > slowest_pace(state, walkers) {
        return Ok(nothing_helps(&problem, too_slow_already(state, &at)?, true));
    }

    let goal = Goal::AtLeast(pace);
    let solution = take_most(&problem, goal)?;
    let value = HaulValue::new(&problem, stash, &solution.holdings)?;
    let name = state.name(stash);
    let plan = propose(&problem, goal, &solution, |after, _| {
        let share = share_words(&problem, &solution.holdings, &value);
        let sheets = walkers.iter().map(|&walker| &after.sheets[walker]);
        let slowest = sheets.min_by_key(|sheet| sheet.pace());
        let pace = slowest.and_then(|sheet| sheet.pace_label());
        let pace = pace.unwrap_or_default();
        format!("The party takes {share} in {name}, at {pace}")
    })?;
    let mut plan = plan.unwrap_or_else(|| {
        let why = format!("Nothing to haul. {}", why_not(&problem, &value, name, &at));
        nothing_helps(&problem, why, solution.is_best)
    });
    let left = value.total.minus(value.taken)?;
    plan.figures = vec![
        ("value".into(), value.taken.to_json()),
        ("left".into(), left.to_json()),
    ];
    note_missing(state, &mut plan);
    Ok(plan)
}

struct HaulValue {
    /// The stash's known worth includes what the plan may not touch.
    total: Num,
    /// This is the part of it that the plan may take.
    on_offer: Num,
    taken: Num,
}

impl HaulValue {
    fn new(problem: &Problem<'_>, stash: usize, holdings: &Holdings) -> Result<Self, Fault> {
        let on_offer = problem.loss(&problem.empty())?;
        Ok(Self {
            total: problem.state.sheets[stash].worth,
            on_offer,
            taken: on_offer.minus(problem.loss(holdings)?)?,
        })
    }
}

/// Says "all" only if nothing stays that is worth something, or might be.
fn share_words(problem: &Problem<'_>, holdings: &Holdings, value: &HaulValue) -> String {
    let coinage = &problem.state.rules.set.coinage;
    let total = coinage.show(value.total);
    if value.total.is_zero() {
        "only the containers".to_string()
    } else if value.taken < value.total {
        format!("{} of the {total}", coinage.show(value.taken))
    } else if problem.left_alone(holdings).is_empty() {
        format!("all {total}")
    } else {
        format!("the {total} of known value")
    }
}

fn too_slow_already(state: &State, at: &str) -> Result<String, Refusal> {
    let advice = if balance(state)?.commands.is_empty() {
        "Try `lighten` first."
    } else {
        "Try `balance` first."
    };
    let now = state.pace_sentence();
    Ok(format!("Nothing can be hauled at {at}. {now} {advice}"))
}

fn why_not(problem: &Problem<'_>, value: &HaulValue, stash: &str, at: &str) -> String {
    if !value.on_offer.is_zero() {
        format!("Nobody has room for any of {stash} at {at}. Try a lower speed.")
    } else if value.total.is_zero() {
        format!("{stash} has nothing of known value to take.")
    } else if problem.has_exception(Reason::Unweighed) {
        format!("What is of value in {stash} is unweighed, or tagged keep.")
    } else {
        format!("What is of value in {stash} is tagged keep, or is kept for someone.")
    }
}
