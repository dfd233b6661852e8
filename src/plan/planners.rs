//! The four plans that move things.

use super::exhaustive::Search;
use super::model::Model;
use super::puzzle::{Goal, Holdings, Puzzle, Task};
use super::reasons::{held_back, pace_words};
use super::{Plan, balancing, knapsack};
use crate::command::Refusal;
use crate::model::Num;
use crate::rules::{Fault, Pace, State};
use crate::text::{counted, listed, same_name};

/// Containers that `lighten` tries dropping whole, when it cannot try everything.
const WHOLE_CONTAINERS: usize = 4;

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
        None => {
            Err(format!("{} is not a stash. Name one, or make one with `new NAME stash`.", state.name(carrier)).into())
        }
    }
}

/// A speed, or where there are none a band.
fn asked_pace(state: &State, carrier: usize, typed: &str) -> Result<Pace, Refusal> {
    if state.rules.set.has_speeds() {
        let speed = typed.parse().ok().filter(|speed| *speed >= Num::ZERO);
        return speed
            .map(Pace::Speed)
            .ok_or_else(|| format!("`{typed}` is not a speed. Give a number, 0 or more.").into());
    }
    let bands = state.load(carrier).bands()?;
    let band = bands.iter().position(|band| same_name(band, typed)).map(Pace::band);
    band.ok_or_else(|| format!("These rules have no speeds. Name a band: {}.", listed(bands, "or")).into())
}

/// Those whose speed counts and is known.
fn walkers(state: &State) -> Result<Vec<usize>, Refusal> {
    let walkers: Vec<usize> = state.walkers().filter(|&index| state.sheets[index].pace().is_some()).collect();
    if walkers.is_empty() {
        Err(Refusal::new("Nobody is on the move. Add someone, or set `away=false`."))
    } else {
        Ok(walkers)
    }
}

fn with_missing(state: &State, mut plan: Plan) -> Plan {
    let missing = state.missing();
    plan.details
        .extend((!missing.is_empty()).then(|| format!("Planned without {}, for an error.", listed(missing, "and"))));
    plan
}

/// Takes as much from the sink as meets the goal. Returns whether that is proved the most.
fn take_most(puzzle: &Puzzle<'_>, goal: Goal) -> Result<(Holdings, bool), Fault> {
    if let Some(search) = Search::new(puzzle, puzzle.units.len()) {
        return Ok((search.best(goal)?.unwrap_or_else(|| puzzle.empty()), true));
    }
    let (mut model, base) = (Model::measure(puzzle)?, puzzle.empty());
    model.aim(goal, &base)?;
    let holdings = knapsack::fill(&model, goal, &base, &puzzle.sunk(&base));
    let takes_all = puzzle.worth_of(&puzzle.sunk(&holdings))?.is_zero();
    Ok((holdings, takes_all))
}

pub fn lighten(state: &State, who: usize, speed: Option<&str>) -> Result<Plan, Refusal> {
    let (now, name) = (pace_of(state, who)?, state.name(who));
    let goal = speed.map(|typed| asked_pace(state, who, typed)).transpose()?.map_or(Goal::Above(now), Goal::AtLeast);
    let puzzle = Puzzle::new(state, Task::Lighten, &[who], None)?;
    if goal.is_met(Some(now)) {
        return Ok(puzzle.nothing_helps(
            format!("Nothing to drop: {name} has {} already.", pace_words(&puzzle.loads[who], now)),
            true,
        ));
    }
    let (holdings, is_best) = match Search::new(&puzzle, 1) {
        Some(search) => (search.best(goal)?, true),
        None => (keep_most(&puzzle, goal)?, false),
    };
    let Some(holdings) = holdings else {
        let why = held_back(&puzzle, 0, goal)?.unwrap_or_else(|| "No way was found.".to_string());
        let rider = state.party.carriers.iter().find(|other| other.riding.as_deref() == Some(name));
        let advice = rider.map(|rider| format!(" Try lightening {}.", rider.name)).unwrap_or_default();
        return Ok(puzzle.nothing_helps(format!("Dropping things does not help. {why}{advice}"), is_best));
    };
    let lost = puzzle.worth_of(&puzzle.sunk(&holdings))?;
    let headline = |after: &State, _| {
        format!(
            "{name} reaches {} by dropping gear worth {}",
            after.sheets[who].pace_label().unwrap_or_default(),
            state.rules.set.coinage.show(lost)
        )
    };
    let plan = puzzle.plan(&holdings, goal, is_best, headline)?.unwrap_or_default();
    Ok(Plan { figures: vec![("value", lost.to_json())], ..plan })
}

/// Lightening is choosing what to keep. Each container that has things in it is either dropped
/// whole, or kept while its contents are chosen among.
fn keep_most(puzzle: &Puzzle<'_>, goal: Goal) -> Result<Option<Holdings>, Fault> {
    let stacks = &puzzle.stacks;
    let is_parent = |stack: usize| stacks.get(stack + 1).is_some_and(|next| next.parent == Some(stack));
    let within = |stack: usize, dropped: &[usize]| {
        std::iter::successors(Some(stack), |&inner| stacks[inner].parent).any(|around| dropped.contains(&around))
    };
    let containers: Vec<usize> = (0..stacks.len()).filter(|&stack| is_parent(stack)).collect();
    let singly = containers.iter().take(WHOLE_CONTAINERS).map(|&container| vec![container]);
    let mut model = Model::measure(puzzle)?;
    let mut best: Option<(Num, Holdings)> = None;
    for dropped in [Vec::new()].into_iter().chain(singly).chain((containers.len() > 1).then(|| containers.clone())) {
        let counts = |parents: bool| {
            (0..stacks.len())
                .map(
                    |stack| {
                        if is_parent(stack) == parents && !within(stack, &dropped) { stacks[stack].count } else { 0 }
                    },
                )
                .collect::<Vec<u64>>()
        };
        let base = vec![counts(true)];
        model.aim(goal, &base)?;
        let holdings = knapsack::fill(&model, goal, &base, &counts(false));
        let lost = puzzle.worth_of(&puzzle.sunk(&holdings))?;
        if goal.is_met(puzzle.judge(0, &holdings)) && best.as_ref().is_none_or(|(least, _)| lost < *least) {
            best = Some((lost, holdings));
        }
    }
    Ok(best.map(|(_, holdings)| holdings))
}

pub fn stow(state: &State, who: usize) -> Result<Plan, Refusal> {
    let name = state.name(who);
    if let Some(fault) = &state.sheets[who].fault {
        return Err(format!("{name}: {fault}").into());
    }
    let puzzle = Puzzle::new(state, Task::Stow, &[who], None)?;
    if puzzle.stacks.is_empty() || puzzle.bins.is_empty() {
        let lacking = if puzzle.stacks.is_empty() { "nothing loose that can be packed" } else { "no container" };
        return Ok(puzzle.nothing_helps(format!("Nothing to stow: {name} has {lacking}."), true));
    }
    let (holdings, is_best) = take_most(&puzzle, Goal::Any)?;
    let left: Vec<String> = puzzle
        .sunk(&holdings)
        .into_iter()
        .enumerate()
        .filter(|(_, count)| *count > 0)
        .map(|(stack, count)| puzzle.row(stack).item.pieces(count))
        .collect();
    let headline = |_: &State, moves| {
        format!(
            "{name} stows {} the loose gear in {}",
            if left.is_empty() { "all" } else { "some of" },
            counted(moves, "move")
        )
    };
    Ok(match puzzle.plan(&holdings, Goal::Any, is_best, headline)? {
        Some(mut plan) => {
            plan.details.extend((!left.is_empty()).then(|| format!("No room for {}.", listed(&left, "or"))));
            plan
        }
        None => puzzle.nothing_helps(
            format!("Nothing to stow: {name}'s containers have no room for {}.", listed(&left, "or")),
            is_best,
        ),
    })
}

pub fn balance(state: &State) -> Result<Plan, Refusal> {
    let puzzle = Puzzle::new(state, Task::Balance, &walkers(state)?, None)?;
    let party_pace =
        |holdings: &Holdings| (0..puzzle.units.len()).map(|unit| puzzle.judge(unit, holdings)).min().flatten();
    let Some(now) = state.pace() else { return Ok(Plan::default()) };
    let search = Search::new(&puzzle, puzzle.units.len());
    let mut best = None;
    if let Some(search) = &search {
        // Each step up starts from the best so far, so that a hopeless pace is tried only once.
        for pace in search.paces().into_iter().rev().filter(|pace| *pace > now) {
            let Some(holdings) = search.best(Goal::AtLeast(pace))? else { break };
            best = Some((holdings, pace));
        }
    } else {
        let mut model = Model::measure(&puzzle)?;
        while let Some(holdings) =
            balancing::reach(&mut model, Goal::Above(best.as_ref().map_or(now, |(_, pace)| *pace)))?
        {
            let Some(pace) = party_pace(&holdings) else { break };
            best = Some((holdings, pace));
        }
    }
    let (is_best, from) = (search.is_some(), state.pace_label().unwrap_or_default());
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
    let reasons = (0..puzzle.units.len()).filter_map(|unit| held_back(&puzzle, unit, Goal::Above(now)).transpose());
    let why = reasons.take(1).collect::<Result<String, _>>()?;
    let slowest = listed(state.slowest().into_iter().map(|index| state.name(index)), "and");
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

pub fn haul(state: &State, stash: usize, speed: Option<&str>) -> Result<Plan, Refusal> {
    require_stash(state, stash)?;
    let (walkers, name) = (walkers(state)?, state.name(stash));
    let Some(now) = state.pace() else { return Ok(Plan::default()) };
    let pace = speed.map_or(Ok(now), |typed| asked_pace(state, walkers[0], typed))?;
    let puzzle = Puzzle::new(state, Task::Haul, &walkers, Some(stash))?;
    let (goal, at) = (Goal::AtLeast(pace), pace_words(&puzzle.loads[walkers[0]], pace));
    if pace > now {
        let advice = if balance(state)?.commands.is_empty() { "Try `lighten` first." } else { "Try `balance` first." };
        return Ok(
            puzzle.nothing_helps(format!("Nothing can be hauled at {at}. {} {advice}", state.pace_sentence()), true)
        );
    }
    let (holdings, is_best) = take_most(&puzzle, goal)?;
    let (all, left) = (puzzle.worth_of(&puzzle.sunk(&puzzle.empty()))?, puzzle.worth_of(&puzzle.sunk(&holdings))?);
    let (taken, coinage) = (all.minus(left)?, &state.rules.set.coinage);
    let share = if left.is_zero() {
        format!("all {}", coinage.show(all))
    } else {
        format!("{} of the {}", coinage.show(taken), coinage.show(all))
    };
    let headline =
        |after: &State, _| format!("The party takes {share} in {name}, at {}", after.pace_label().unwrap_or_default());
    let plan = puzzle.plan(&holdings, goal, is_best, headline)?.unwrap_or_else(|| {
        let why = if all.is_zero() {
            format!("{name} has nothing of known value to take.")
        } else {
            format!("Nobody has room for any of {name} at {at}. Try a lower speed.")
        };
        puzzle.nothing_helps(format!("Nothing to haul. {why}"), is_best)
    });
    let figures = vec![("value", taken.to_json()), ("left", left.to_json())];
    Ok(with_missing(state, Plan { figures, ..plan }))
}
