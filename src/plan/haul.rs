//! The most valuable load that the party can take from a stash.

use super::Plan;
use super::planners::{Solution, asked_pace, balance, require_stash, walkers, with_missing};
use super::puzzle::{Goal, Puzzle, Reason, Task};
use super::reasons::pace_words;
use super::taking::take_most;
use crate::model::Num;
use crate::refusal::Refusal;
use crate::rules::State;

pub fn haul(state: &State, stash: usize, speed: Option<&str>) -> Result<Plan, Refusal> {
    require_stash(state, stash)?;
    let walkers = walkers(state)?;
    let name = state.name(stash);
    let Some(now) = state.pace() else {
        return Ok(Plan::default());
    };
    let pace = match speed {
        Some(typed) => asked_pace(state, walkers[0], typed)?,
        None => now,
    };
    let puzzle = Puzzle::new(state, Task::Haul, &walkers, Some(stash))?;
    let at = pace_words(&puzzle.loads[walkers[0]], pace);
    if pace > now {
        let advice = if balance(state)?.commands.is_empty() {
            "Try `lighten` first."
        } else {
            "Try `balance` first."
        };
        let why = format!(
            "Nothing can be hauled at {at}. {} {advice}",
            state.pace_sentence()
        );
        return Ok(puzzle.nothing_helps(why, true));
    }

    let goal = Goal::AtLeast(pace);
    let Solution { holdings, is_best } = take_most(&puzzle, goal)?;
    let on_offer = puzzle.loss(&puzzle.empty())?;
    let taken = on_offer.minus(puzzle.loss(&holdings)?)?;
    // The stash's own total has in it what the plan may not touch.
    let total = state.sheets[stash].worth;
    let left = total.minus(taken)?;
    let share = share_words(state, taken, total, puzzle.left_alone(&holdings).is_empty());
    let headline = |after: &State, _| {
        format!(
            "The party takes {share} in {name}, at {}",
            after.pace_label().unwrap_or_default()
        )
    };
    let plan = match puzzle.plan(&holdings, goal, is_best, headline)? {
        Some(plan) => plan,
        None => {
            let why = if !on_offer.is_zero() {
                format!("Nobody has room for any of {name} at {at}. Try a lower speed.")
            } else if total.is_zero() {
                format!("{name} has nothing of known value to take.")
            } else if puzzle
                .exceptions
                .iter()
                .any(|exception| exception.reason == Reason::Unweighed)
            {
                format!("What is of value in {name} is unweighed, or tagged keep.")
            } else {
                format!("What is of value in {name} is tagged keep.")
            };
            puzzle.nothing_helps(format!("Nothing to haul. {why}"), is_best)
        }
    };
    let figures = vec![("value", taken.to_json()), ("left", left.to_json())];
    Ok(with_missing(state, Plan { figures, ..plan }))
}

/// Says "all" only if nothing stays that is worth something, or might be.
fn share_words(state: &State, taken: Num, total: Num, nothing_is_left_alone: bool) -> String {
    let coinage = &state.rules.set.coinage;
    if total.is_zero() {
        "only the containers".to_string()
    } else if taken < total {
        format!("{} of the {}", coinage.show(taken), coinage.show(total))
    } else if nothing_is_left_alone {
        format!("all {}", coinage.show(total))
    } else {
        format!("the {} of known value", coinage.show(total))
    }
}
