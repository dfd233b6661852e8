//! `stow` and `balance`, and what all the plans that move things ask of the party.

use super::exhaustive::Search;
use super::model::Model;
use super::puzzle::{Goal, Holdings, Puzzle, Task};
use super::reasons::held_back;
use super::taking::take_most;
use super::{Plan, balancing};
use crate::model::Num;
use crate::refusal::Refusal;
use crate::rules::{Pace, State};
use crate::text::{counted, listed, same_name};

/// What a search came to.
pub(super) struct Solution<H> {
    pub holdings: H,
    /// It tried everything, or nothing could be better.
    pub is_best: bool,
}

pub(super) fn pace_of(state: &State, carrier: usize) -> Result<Pace, Refusal> {
    let (sheet, name) = (&state.sheets[carrier], state.name(carrier));
    let why = || {
        sheet.error.as_ref().map_or_else(
            || format!("{name} is a stash, and has no speed. Name someone who moves."),
            |error| format!("{name}: {error}"),
        )
    };
    sheet.pace().ok_or_else(|| why().into())
}

pub(super) fn require_stash(state: &State, carrier: usize) -> Result<(), Refusal> {
    match &state.sheets[carrier].error {
        Some(error) => Err(format!("{}: {error}", state.name(carrier)).into()),
        None if state.is_stash(carrier) => Ok(()),
        None => Err(format!(
            "{} is not a stash. Name one, or make one with `new NAME stash`.",
            state.name(carrier)
        )
        .into()),
    }
}

/// A speed, or where there are none a band.
pub(super) fn asked_pace(state: &State, carrier: usize, typed: &str) -> Result<Pace, Refusal> {
    if state.rules.set.has_speeds() {
        let speed = typed.parse().ok().filter(|speed| *speed >= Num::ZERO);
        return speed
            .map(Pace::Speed)
            .ok_or_else(|| format!("`{typed}` is not a speed. Give a number, 0 or more.").into());
    }
    let bands = state.load(carrier).bands()?;
    let band = bands
        .iter()
        .position(|band| same_name(band, typed))
        .map(Pace::band);
    band.ok_or_else(|| {
        format!(
            "These rules have no speeds. Name a band: {}.",
            listed(bands, "or")
        )
        .into()
    })
}

/// Those whose speed counts and is known.
pub(super) fn walkers(state: &State) -> Result<Vec<usize>, Refusal> {
    let walkers: Vec<usize> = state
        .walkers()
        .filter(|&index| state.sheets[index].pace().is_some())
        .collect();
    if walkers.is_empty() {
        Err(Refusal::new(
            "Nobody is on the move. Add someone, or set `away=false`.",
        ))
    } else {
        Ok(walkers)
    }
}

pub(super) fn with_missing(state: &State, mut plan: Plan) -> Plan {
    let missing = state.missing();
    plan.details.extend(
        (!missing.is_empty())
            .then(|| format!("Planned without {}, for an error.", listed(missing, "and"))),
    );
    plan
}

pub fn stow(state: &State, who: usize) -> Result<Plan, Refusal> {
    let name = state.name(who);
    if let Some(fault) = &state.sheets[who].fault {
        return Err(format!("{name}: {fault}").into());
    }
    let puzzle = Puzzle::new(state, Task::Stow, &[who], None)?;
    if puzzle.stacks.is_empty() || puzzle.bins.is_empty() {
        let lacking = if puzzle.stacks.is_empty() {
            "nothing loose that can be packed"
        } else {
            "no container"
        };
        return Ok(puzzle.nothing_helps(format!("Nothing to stow: {name} has {lacking}."), true));
    }
    let Solution { holdings, is_best } = take_most(&puzzle, Goal::Any)?;
    let left: Vec<String> = puzzle
        .sunk(&holdings)
        .into_iter()
        .enumerate()
        .filter(|(_, count)| *count > 0)
        .map(|(stack, count)| puzzle.row(stack).item.pieces(count))
        .collect();
    let is_all = left.is_empty() && puzzle.left_alone(&holdings).is_empty();
    let share = if is_all { "all" } else { "some of" };
    let headline = |_: &State, moves| {
        format!(
            "{name} stows {share} the loose gear in {}",
            counted(moves, "move")
        )
    };
    Ok(
        match puzzle.plan(&holdings, Goal::Any, is_best, headline)? {
            Some(mut plan) => {
                plan.details.extend(
                    (!left.is_empty()).then(|| format!("No room for {}.", listed(&left, "or"))),
                );
                plan
            }
            None => puzzle.nothing_helps(
                format!(
                    "Nothing to stow: {name}'s containers have no room for {}.",
                    listed(&left, "or")
                ),
                is_best,
            ),
        },
    )
}

pub fn balance(state: &State) -> Result<Plan, Refusal> {
    let puzzle = Puzzle::new(state, Task::Balance, &walkers(state)?, None)?;
    let party_pace = |holdings: &Holdings| {
        (0..puzzle.units.len())
            .map(|unit| puzzle.judge(unit, holdings))
            .min()
            .flatten()
    };
    let Some(now) = state.pace() else {
        return Ok(Plan::default());
    };
    let search = Search::new(&puzzle, puzzle.units.len());
    let mut best = None;
    if let Some(search) = &search {
        // Each step up starts from the best so far, so that a hopeless pace is tried only once.
        for pace in search.paces().into_iter().rev().filter(|pace| *pace > now) {
            let Some(holdings) = search.best(Goal::AtLeast(pace))? else {
                break;
            };
            best = Some((holdings, pace));
        }
    } else {
        let model = Model::measure(&puzzle)?;
        let mut reached = now;
        while let Some(holdings) =
            balancing::reach(&model, Goal::Above(reached), puzzle.as_it_is())?
        {
            let Some(pace) = party_pace(&holdings) else {
                break;
            };
            reached = pace;
            best = Some((holdings, pace));
        }
    }
    let is_best = search.is_some_and(|search| search.is_proof());
    let from = state.pace_label().unwrap_or_default();
    let headline = |after: &State, moves| {
        format!(
            "The party goes from {from} to {} in {}",
            after.pace_label().unwrap_or_default(),
            counted(moves, "move")
        )
    };
    if let Some(plan) = best
        .map(|(holdings, pace)| puzzle.plan(&holdings, Goal::AtLeast(pace), is_best, headline))
        .transpose()?
        .flatten()
    {
        return Ok(with_missing(state, plan));
    }
    let reasons = (0..puzzle.units.len())
        .filter_map(|unit| held_back(&puzzle, unit, Goal::Above(now)).transpose());
    let why = reasons.take(1).collect::<Result<String, _>>()?;
    let slowest = listed(
        state.slowest().into_iter().map(|index| state.name(index)),
        "and",
    );
    let no_room = || {
        let cause = match puzzle.units.len() {
            1 => "There is nobody else",
            _ if is_best => "The others have no room",
            _ => "No way was found",
        };
        format!("{cause} to take enough from {slowest}.")
    };
    let why = format!(
        "Moving gear does not speed the party up from {from}. {}",
        if why.is_empty() { no_room() } else { why }
    );
    Ok(with_missing(state, puzzle.nothing_helps(why, is_best)))
}
