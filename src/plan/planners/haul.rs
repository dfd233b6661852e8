//! The most valuable load that the party can take from a stash.

use super::balance::balance;
use super::party::{asked_pace, note_missing, require_stash, walkers};
use crate::model::Num;
use crate::plan::proposal::{Plan, nothing_helps, pace_words, propose};
use crate::plan::puzzle::{Goal, Holdings, Puzzle, Reason, Task};
use crate::plan::search::{pool_coins, take_most};
use crate::refusal::Refusal;
use crate::rules::Fault;
use crate::state::State;

pub fn haul(state: &State, stash: usize, speed: Option<&str>) -> Result<Plan, Refusal> {
    require_stash(state, stash)?;
    let walkers = walkers(state)?;
    let Some(now) = walkers
        .iter()
        .filter_map(|&walker| state.sheets[walker].pace())
        .min()
    else {
        return Ok(Plan::default());
    };
    let pace = match speed {
        Some(typed) => asked_pace(state, walkers[0], typed)?,
        None => now,
    };
    let puzzle = Puzzle::new(state, Task::Haul, &walkers, Some(stash))?;
    let at = pace_words(&puzzle.loads[walkers[0]], pace);
    if pace > now {
        return Ok(nothing_helps(&puzzle, too_slow_already(state, &at)?, true));
    }

    let goal = Goal::AtLeast(pace);
    let mut solution = take_most(&puzzle, goal)?;
    pool_coins(&puzzle, goal, &mut solution.holdings);
    let takings = Takings::of(&puzzle, stash, &solution.holdings)?;
    let name = state.name(stash);
    let plan = propose(&puzzle, goal, &solution, |after, _| {
        let share = share_words(&puzzle, &solution.holdings, &takings);
        let slowest = walkers
            .iter()
            .map(|&walker| &after.sheets[walker])
            .min_by_key(|sheet| sheet.pace());
        let pace = slowest
            .and_then(|sheet| sheet.pace_label())
            .unwrap_or_default();
        format!("The party takes {share} in {name}, at {pace}")
    })?;
    let mut plan = match plan {
        Some(plan) => plan,
        None => {
            let why = format!("Nothing to haul. {}", why_not(&puzzle, &takings, name, &at));
            nothing_helps(&puzzle, why, solution.is_best)
        }
    };
    let left = takings.total.minus(takings.taken)?;
    plan.figures = vec![
        ("value".into(), takings.taken.to_json()),
        ("left".into(), left.to_json()),
    ];
    note_missing(state, &mut plan);
    Ok(plan)
}

/// A stash's known worth.
struct Takings {
    /// With what the plan may not touch.
    total: Num,
    /// Without that.
    on_offer: Num,
    taken: Num,
}

impl Takings {
    fn of(puzzle: &Puzzle<'_>, stash: usize, holdings: &Holdings) -> Result<Self, Fault> {
        let on_offer = puzzle.loss(&puzzle.empty())?;
        Ok(Self {
            total: puzzle.state.sheets[stash].worth,
            on_offer,
            taken: on_offer.minus(puzzle.loss(holdings)?)?,
        })
    }
}

/// Says "all" only if nothing stays that is worth something, or might be.
fn share_words(puzzle: &Puzzle<'_>, holdings: &Holdings, takings: &Takings) -> String {
    let coinage = &puzzle.state.rules.set.coinage;
    let total = coinage.show(takings.total);
    if takings.total.is_zero() {
        "only the containers".to_string()
    } else if takings.taken < takings.total {
        format!("{} of the {total}", coinage.show(takings.taken))
    } else if puzzle.left_alone(holdings).is_empty() {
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

fn why_not(puzzle: &Puzzle<'_>, takings: &Takings, stash: &str, at: &str) -> String {
    if !takings.on_offer.is_zero() {
        format!("Nobody has room for any of {stash} at {at}. Try a lower speed.")
    } else if takings.total.is_zero() {
        format!("{stash} has nothing of known value to take.")
    } else if puzzle.has_exception(Reason::Unweighed) {
        format!("What is of value in {stash} is unweighed, or tagged keep.")
    } else {
        format!("What is of value in {stash} is tagged keep.")
    }
}
