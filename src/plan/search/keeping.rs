//! Meeting a goal with as little worth as possible in the sink, for `lighten`.

use super::exhaustive::FullSearch;
use super::heuristic::amounts::{dot, fitting, less};
use super::heuristic::bags::BagContents;
use super::heuristic::correcting::settle;
use super::heuristic::estimate::Estimate;
use super::heuristic::{balancing, knapsack};
use super::solution::{Attempt, Contender};
use crate::plan::puzzle::{Goal, Holdings, Puzzle};
use crate::rules::Fault;

/// The puzzle has one unit.
pub fn keep_most(puzzle: &Puzzle<'_>, goal: Goal) -> Result<Attempt, Fault> {
    let search = FullSearch::new(puzzle, 1);
    let found = match &search {
        Some(search) => search.best(goal)?,
        None => keep_much(puzzle, goal)?,
    };
    let loses_nothing = match &found {
        Some(holdings) => puzzle.loss(holdings)?.is_zero(),
        None => false,
    };
    let is_proved = search.is_some_and(|search| search.is_proof());
    Ok(Attempt::new(found, is_proved || loses_nothing))
}

/// Repacks if that is enough. Otherwise puts down all but a base, and picks the best up again.
fn keep_much(puzzle: &Puzzle<'_>, goal: Goal) -> Result<Option<Holdings>, Fault> {
    let measured = Estimate::measure(puzzle)?;
    if let Some(repacked) = balancing::reach(&measured, goal, puzzle.as_it_is())? {
        return Ok(Some(repacked));
    }
    let mut contenders = Vec::new();
    for base in bases(&measured, goal)? {
        let holdings = knapsack::fill(&measured.aimed(goal, &base)?, goal, &base);
        if puzzle.meets(goal, 0, &holdings) {
            contenders.push(Contender::new(puzzle, holdings)?);
        }
    }
    let Some(mut best) = contenders.into_iter().reduce(Contender::or_better) else {
        return Ok(None);
    };
    settle(puzzle, goal, &mut best.holdings);
    Ok(Some(best.holdings))
}

/// The starts that can meet the goal, with what may not be dropped in hand or in the bags.
fn bases(measured: &Estimate<'_, '_>, goal: Goal) -> Result<Vec<Holdings>, Fault> {
    let mut bases = Vec::new();
    for start in starts(measured.puzzle) {
        let packed = with_tied_in_bags(&measured.aimed(goal, &start)?, &start);
        for holdings in [start, packed] {
            if let Some(base) = balancing::reach(measured, goal, holdings)?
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
fn with_tied_in_bags(estimate: &Estimate<'_, '_>, start: &Holdings) -> Holdings {
    let stacks = &estimate.puzzle.stacks;
    let hands = &estimate.spaces[0];
    let scale = estimate.scale();
    let mut tied: Vec<usize> = (0..stacks.len())
        .filter(|&stack| stacks[stack].is_tied && !stacks[stack].is_bag())
        .collect();
    tied.sort_by(|&a, &b| dot(&hands.costs[b], &scale).total_cmp(&dot(&hands.costs[a], &scale)));

    let mut holdings = start.clone();
    for bag in &estimate.spaces[1..] {
        let mut room = bag.rooms[0];
        for &stack in &tied {
            let count = fitting(&room, &bag.costs[stack], holdings[hands.bin][stack]);
            holdings[hands.bin][stack] -= count;
            holdings[bag.bin][stack] += count;
            room = less(&room, &bag.costs[stack], count);
        }
    }
    holdings
}

/// What to keep for certain, besides what may not be dropped.
struct Essentials {
    /// `None` leaves the bags, too, to be chosen among.
    bags: Option<BagContents>,
    /// Ordinary containers that have something in them.
    packs: bool,
}

impl Essentials {
    fn include(&self, puzzle: &Puzzle<'_>, index: usize) -> bool {
        let stack = &puzzle.stacks[index];
        let is_in_a_bag = stack.home.is_some_and(|home| !puzzle.bins[home].is_hands());
        if stack.is_bag() {
            self.bags.is_some()
        } else if is_in_a_bag {
            self.bags == Some(BagContents::Stay)
        } else {
            self.packs && puzzle.has_contents(index)
        }
    }

    fn start(&self, puzzle: &Puzzle<'_>) -> Holdings {
        let mut start = puzzle.stripped();
        for stack in 0..puzzle.stacks.len() {
            if self.include(puzzle, stack) {
                puzzle.put_home(&mut start, stack);
            }
        }
        start
    }
}

/// An estimate cannot see that a bag is room, or that a pack may change what other things weigh,
/// so it is tried with them and without.
fn starts(puzzle: &Puzzle<'_>) -> Vec<Holdings> {
    let mut starts = Vec::new();
    for bags in [Some(BagContents::Stay), Some(BagContents::Repacked), None] {
        for packs in [true, false] {
            let start = Essentials { bags, packs }.start(puzzle);
            if !starts.contains(&start) {
                starts.push(start);
            }
        }
    }
    starts
}
