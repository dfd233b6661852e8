//! What to drop, or put in a bag, to go faster.

use super::bags::Contents;
use super::correcting::settle;
use super::exhaustive::Search;
use super::model::{Model, dot, fitting, less};
use super::planners::{Solution, asked_pace, pace_of};
use super::puzzle::{Goal, Holdings, Puzzle, Reason, Task};
use super::reasons::{held_back, pace_words};
use super::{Plan, balancing, knapsack};
use crate::model::Num;
use crate::refusal::Refusal;
use crate::rules::{Fault, State};
use crate::text::listed;

pub fn lighten(state: &State, who: usize, speed: Option<&str>) -> Result<Plan, Refusal> {
    let now = pace_of(state, who)?;
    let name = state.name(who);
    let goal = match speed {
        Some(typed) => Goal::AtLeast(asked_pace(state, who, typed)?),
        None => Goal::Above(now),
    };
    let puzzle = Puzzle::new(state, Task::Lighten, &[who], None)?;
    if goal.is_met(Some(now)) {
        let pace = pace_words(&puzzle.loads[who], now);
        return Ok(
            puzzle.nothing_helps(format!("Nothing to drop: {name} has {pace} already."), true)
        );
    }
    let Solution { holdings, is_best } = solve(&puzzle, goal)?;
    let Some(holdings) = holdings else {
        return Ok(puzzle.nothing_helps(why_not(&puzzle, who, goal)?, is_best));
    };
    let sunk = puzzle.sunk(&holdings);
    let lost = puzzle.worth_of(&sunk)?;
    let means = if sunk.iter().all(|count| *count == 0) {
        "repacking, with nothing dropped".to_string()
    } else {
        format!("dropping gear worth {}", state.rules.set.coinage.show(lost))
    };
    let headline = |after: &State, _| {
        format!(
            "{name} reaches {} by {means}",
            after.sheets[who].pace_label().unwrap_or_default()
        )
    };
    let plan = puzzle
        .plan(&holdings, goal, is_best, headline)?
        .unwrap_or_default();
    Ok(Plan {
        figures: vec![("value", lost.to_json())],
        ..plan
    })
}

fn solve(puzzle: &Puzzle<'_>, goal: Goal) -> Result<Solution<Option<Holdings>>, Fault> {
    let search = Search::new(puzzle, 1);
    let holdings = match &search {
        Some(search) => search.best(goal)?,
        None => keep_most(puzzle, goal)?,
    };
    let loses_nothing = match &holdings {
        Some(holdings) => puzzle.loss(holdings)?.is_zero(),
        None => false,
    };
    Ok(Solution {
        holdings,
        is_best: loses_nothing || search.is_some_and(|search| search.is_proof()),
    })
}

/// Lightening is choosing what to keep, and where.
fn keep_most(puzzle: &Puzzle<'_>, goal: Goal) -> Result<Option<Holdings>, Fault> {
    let measured = Model::measure(puzzle)?;
    if let Some(repacked) = balancing::reach(&measured, goal, puzzle.as_it_is())? {
        return Ok(Some(repacked));
    }
    let mut best: Option<(Num, Holdings)> = None;
    for base in bases(&measured, goal)? {
        let model = measured.aimed(goal, &base)?;
        let holdings = knapsack::fill(&model, goal, &base, &puzzle.supply(&base));
        let lost = puzzle.loss(&holdings)?;
        if puzzle.meets(goal, 0, &holdings) && best.as_ref().is_none_or(|(least, _)| lost < *least)
        {
            best = Some((lost, holdings));
        }
    }
    let Some((_, mut holdings)) = best else {
        return Ok(None);
    };
    settle(puzzle, goal, &mut holdings);
    Ok(Some(holdings))
}

/// The starts that can meet the goal, with what may not be dropped in hand or in the bags.
fn bases(measured: &Model<'_, '_>, goal: Goal) -> Result<Vec<Holdings>, Fault> {
    let mut bases = Vec::new();
    for start in starts(measured.puzzle) {
        let packed = with_tied_in_bags(&measured.aimed(goal, &start)?, &start);
        for attempt in [start, packed] {
            if let Some(base) = balancing::reach(measured, goal, attempt)?
                && !bases.contains(&base)
            {
                bases.push(base);
            }
        }
    }
    Ok(bases)
}

/// Moves what may not be dropped from the hands into bags, the largest first. That leaves the
/// hands to things that would not go in a bag.
fn with_tied_in_bags(model: &Model<'_, '_>, start: &Holdings) -> Holdings {
    let stacks = &model.puzzle.stacks;
    let hands = &model.spaces[0];
    let scale = model.scale();
    let mut tied: Vec<usize> = (0..stacks.len())
        .filter(|&stack| stacks[stack].is_tied && stacks[stack].inside.is_none())
        .collect();
    tied.sort_by(|&a, &b| dot(&hands.costs[b], &scale).total_cmp(&dot(&hands.costs[a], &scale)));
    let mut holdings = start.clone();
    for bag in &model.spaces[1..] {
        let mut room = bag.rooms[0];
        for &stack in &tied {
            let count = fitting(&room, &bag.costs[stack], holdings[hands.bin][stack]);
            holdings[hands.bin][stack] -= count;
            holdings[bag.bin][stack] += count;
            room = less(&room, &bag.costs[stack], count as f64);
        }
    }
    holdings
}

/// What to keep for certain, before the rest is chosen. The model cannot see that a bag is room,
/// or that a pack may change what other things weigh, so it is tried with them and without.
fn starts(puzzle: &Puzzle<'_>) -> Vec<Holdings> {
    let mut starts = Vec::new();
    for bags in [Some(Contents::Stay), Some(Contents::Repacked), None] {
        for keeps_packs in [true, false] {
            let mut start = puzzle.stripped();
            for (index, stack) in puzzle.stacks.iter().enumerate() {
                let is_in_a_bag = stack
                    .home
                    .is_some_and(|home| puzzle.bins[home].container.is_some());
                let is_kept = if stack.inside.is_some() {
                    bags.is_some()
                } else if is_in_a_bag {
                    bags == Some(Contents::Stay)
                } else {
                    keeps_packs && puzzle.contents(index).next().is_some()
                };
                if is_kept {
                    puzzle.put_home(&mut start, index);
                }
            }
            if !starts.contains(&start) {
                starts.push(start);
            }
        }
    }
    starts
}

fn why_not(puzzle: &Puzzle<'_>, who: usize, goal: Goal) -> Result<String, Fault> {
    let state = puzzle.state;
    let name = state.name(who);
    if puzzle
        .exceptions
        .iter()
        .any(|exception| exception.reason != Reason::Keep)
        && let Some(advice) = unknowns_that_would_help(state, who, goal)?
    {
        return Ok(advice);
    }
    let mut why = match held_back(puzzle, 0, goal)? {
        Some(reason) => format!("Dropping things does not help. {reason}"),
        None => format!("No way was found to lighten {name} enough."),
    };
    if let Some(&rider) = puzzle.riders[who].first() {
        why += &format!(" Try lightening {}.", state.name(rider));
    }
    Ok(why)
}

/// `None` if the goal is out of reach even without the unvalued and unweighed things.
fn unknowns_that_would_help(
    state: &State,
    who: usize,
    goal: Goal,
) -> Result<Option<String>, Fault> {
    let puzzle = Puzzle::dropping_unknowns(state, who)?;
    let Some(holdings) = solve(&puzzle, goal)?.holdings else {
        return Ok(None);
    };
    let sunk = puzzle.sunk(&holdings);
    let mut things = Vec::new();
    let mut reasons = Vec::new();
    for exception in &puzzle.exceptions {
        if let Some(stack) = puzzle.stack_at[who][exception.row]
            && sunk[stack] > 0
        {
            things.push(puzzle.row(stack).item.pieces(sunk[stack]));
            reasons.push(exception.reason);
        }
    }
    let (lack, figure) = match (
        reasons.contains(&Reason::Unvalued),
        reasons.contains(&Reason::Unweighed),
    ) {
        (true, true) => ("not valued or unweighed", "a value and a weight"),
        (true, false) => ("not valued", "a value"),
        (false, true) => ("unweighed", "a weight"),
        (false, false) => return Ok(None),
    };
    Ok(Some(format!(
        "{} would have to drop what is {lack}: {}. Give it {figure} with `set`, or `drop` it by hand.",
        state.name(who),
        listed(things, "and")
    )))
}
