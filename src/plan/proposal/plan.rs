//! What a planner hands back.

use serde_json::Value as Json;

use super::commands::{DryRun, dry_run};
use super::steps::Moves;
use super::text::{left_alone_notes, proof_words, step_lines};
use crate::command::{Command, Outcome};
use crate::model::Id;
use crate::plan::problem::{Goal, Problem};
use crate::plan::search::Solution;
use crate::refusal::Refusal;
use crate::state::State;

/// A plan is an answer in words, and the commands that would carry it out.
///
/// The commands have been applied to a copy of the party, by the same path that will commit them.
/// They name items by id, so they are good only for the state that was planned on.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub headline: String,
    /// These lines follow the headline and the outcome's effects, with the moves and what was left
    /// alone.
    pub details: Vec<String>,
    /// For each line of `details` that is about one item, its position there and the item.
    pub items: Vec<(usize, Id)>,
    /// What is taken from a stash, which `details` only sums up. An item may be here twice.
    pub taken: Vec<Id>,
    /// There are no commands if nothing helps, or if the plan is only an answer.
    pub commands: Vec<Command>,
    /// This does the same as all of `commands`, and is far quicker for many.
    pub in_one_pass: Option<Command>,
    /// This is what the commands would make of the party.
    pub outcome: Option<Outcome>,
    /// The search showed that nothing is better.
    pub is_best: bool,
    /// These are fields for `--json`, beyond those that every plan has.
    pub figures: Vec<(String, Json)>,
    /// This is why it cannot be carried out, where something is called for.
    pub obstacle: Option<Refusal>,
}

/// Returns the plan that leads to a solution, or `None` if nothing moves. `headline` is given the
/// party as it would be, and the number of moves.
pub fn propose(
    problem: &Problem<'_>,
    goal: Goal,
    solution: &Solution,
    headline: impl FnOnce(&State, usize) -> String,
) -> Result<Option<Plan>, Refusal> {
    let moves = Moves::new(problem, &solution.holdings);
    if moves.steps.is_empty() {
        return Ok(None);
    }
    let DryRun {
        commands,
        in_one_pass,
        mut outcome,
    } = dry_run(&moves, goal)?;
    let headline = format!(
        "{} ({}).",
        headline(&outcome.state, moves.steps.len()),
        proof_words(solution.is_best)
    );
    // The plan lists the moves, so only the log needs each of them in a sentence.
    outcome.sum_up(headline.clone());

    let mut details = vec![String::new()];
    let steps = moves.in_reading_order();
    let moved = steps.iter().map(|step| problem.row(step.stack).item.id);
    let (mut items, mut taken) = (Vec::new(), Vec::new());
    if problem.task.takes_from_a_stash() {
        taken.extend(moved);
    } else {
        items.extend((details.len()..).zip(moved));
    }
    details.extend(step_lines(&moves)?);
    let notes = left_alone_notes(problem, &solution.holdings);
    if !notes.is_empty() {
        details.push(String::new());
        details.extend(notes);
    }
    Ok(Some(Plan {
        headline,
        details,
        items,
        taken,
        commands,
        in_one_pass,
        outcome: Some(outcome),
        is_best: solution.is_best,
        ..Plan::default()
    }))
}

/// Returns a plan with no moves. It is best if it is certain that none would help.
pub fn nothing_helps(problem: &Problem<'_>, why: String, is_best: bool) -> Plan {
    Plan {
        headline: why,
        details: left_alone_notes(problem, &problem.empty()),
        is_best,
        ..Plan::default()
    }
}
