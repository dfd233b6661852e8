//! What a planner hands back.

use serde_json::Value as Json;

use super::commands::{Rehearsal, rehearse};
use super::steps::Moves;
use super::words::{left_alone_notes, proof_words, step_lines};
use crate::command::{Command, Outcome};
use crate::plan::puzzle::{Goal, Puzzle};
use crate::plan::search::Solution;
use crate::refusal::Refusal;
use crate::state::State;

/// An answer in words, and the commands that would carry it out.
///
/// The commands have been applied to a copy of the party, by the same path that will commit them.
/// They name items by id, so they are good only for the state that was planned on.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub headline: String,
    /// Under the headline and the outcome's effects: the moves, and what was left alone.
    pub details: Vec<String>,
    /// Ordinary commands. None if nothing helps, or if the plan is only an answer.
    pub commands: Vec<Command>,
    /// What the commands would make of the party.
    pub outcome: Option<Outcome>,
    /// The search showed that nothing is better.
    pub is_best: bool,
    /// Fields for `--json`, beyond those that every plan has.
    pub figures: Vec<(String, Json)>,
    /// Why it cannot be carried out, where something is called for.
    pub obstacle: Option<Refusal>,
}

/// The plan that leads to a solution, or `None` if nothing moves. `headline` is given the party
/// as it would be, and the number of moves.
pub fn propose(
    puzzle: &Puzzle<'_>,
    goal: Goal,
    solution: &Solution,
    headline: impl FnOnce(&State, usize) -> String,
) -> Result<Option<Plan>, Refusal> {
    let moves = Moves::to(puzzle, &solution.holdings);
    if moves.steps.is_empty() {
        return Ok(None);
    }
    let Rehearsal {
        commands,
        mut outcome,
    } = rehearse(&moves, goal)?;
    let headline = format!(
        "{} ({}).",
        headline(&outcome.state, moves.steps.len()),
        proof_words(solution.is_best)
    );
    // The plan lists the moves, so only the log needs each of them in a sentence.
    let each_move = std::mem::replace(&mut outcome.said, vec![headline.clone()]);
    outcome.detail.splice(..0, each_move);
    outcome.focus = None;

    let mut details = vec![String::new()];
    details.extend(step_lines(&moves)?);
    let notes = left_alone_notes(puzzle, &solution.holdings);
    if !notes.is_empty() {
        details.push(String::new());
        details.extend(notes);
    }
    Ok(Some(Plan {
        headline,
        details,
        commands,
        outcome: Some(outcome),
        is_best: solution.is_best,
        ..Plan::default()
    }))
}

/// A plan with no moves. It is best if it is certain that none would help.
pub fn nothing_helps(puzzle: &Puzzle<'_>, why: String, is_best: bool) -> Plan {
    Plan {
        headline: why,
        details: left_alone_notes(puzzle, &puzzle.empty()),
        is_best,
        ..Plan::default()
    }
}
