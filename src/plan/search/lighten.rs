//! Meeting a goal with as little worth as possible in the sink, for `lighten`.

use super::amounts::{dot, fitting, less};
use super::bags::BagContents;
use super::correction::undo_needless_moves;
use super::estimate::Estimate;
use super::exhaustive::Exhaustive;
use super::knapsack::Effort;
use super::solution::Attempt;
use super::{balance, knapsack};
use crate::plan::problem::{Goal, Holdings, Problem};
use crate::rules::Fault;

/// The problem has one unit.
pub fn keep_most(problem: &Problem<'_>, goal: Goal) -> Result<Attempt, Fault> {
    let search = Exhaustive::new(problem, 1);
    let found = match &search {
        Some(search) => search.best(goal)?,
        None => keep_by_estimate(problem, goal)?,
    };
    let loss = found.as_ref().map(|holdings| problem.loss(holdings));
    let loses_nothing = loss.transpose()?.is_some_and(|loss| loss.is_zero());
    let is_proved = search.is_some_and(|search| search.is_proof());
    Ok(Attempt::new(found, is_proved || loses_nothing))
}

/// Repacks if that is enough. Otherwise puts down all but a base, and picks the best up again.
fn keep_by_estimate(problem: &Problem<'_>, goal: Goal) -> Result<Option<Holdings>, Fault> {
    let measured = Estimate::measure(problem)?;
    if let Some(repacked) = balance::reach(&measured, goal, problem.current())? {
        return Ok(Some(repacked));
    }
    let mut candidates = Vec::new();
    for base in bases(&measured, goal)? {
        let holdings = knapsack::fill(&measured.for_goal(goal, &base)?, goal, &base, Effort::Full);
        if problem.meets(goal, 0, &holdings) {
            candidates.push((problem.loss(&holdings)?, holdings));
        }
    }
    let Some((_, mut best)) = candidates.into_iter().min_by_key(|(loss, _)| *loss) else {
        return Ok(None);
    };
    undo_needless_moves(problem, goal, &mut best);
    Ok(Some(best))
}

/// Returns the starts that can meet the goal, with what may not be dropped in hand or in the bags.
fn bases(measured: &Estimate<'_, '_>, goal: Goal) -> Result<Vec<Holdings>, Fault> {
    let mut bases = Vec::new();
    for start in starts(measured.problem) {
        let packed = with_tied_in_bags(&measured.for_goal(goal, &start)?, &start);
        for holdings in [start, packed] {
            if let Some(base) = balance::reach(measured, goal, holdings)?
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
    let stacks = &estimate.problem.stacks;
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

/// An estimate cannot see that a bag is room, or that a pack may change what other things weigh,
/// so it is tried with them and without.
fn starts(problem: &Problem<'_>) -> Vec<Holdings> {
    let mut starts = Vec::new();
    for bags in [Some(BagContents::Stay), Some(BagContents::Repacked), None] {
        for keeps_packs in [true, false] {
            let mut start = problem.stripped();
            for (index, stack) in problem.stacks.iter().enumerate() {
                let is_kept = match stack.home {
                    _ if stack.is_bag() => bags.is_some(),
                    Some(home) if !problem.bins[home].is_hands() => bags == Some(BagContents::Stay),
                    _ => keeps_packs && problem.has_contents(index),
                };
                if is_kept {
                    problem.put_home(&mut start, index);
                }
            }
            if !starts.contains(&start) {
                starts.push(start);
            }
        }
    }
    starts
}
