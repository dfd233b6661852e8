//! Handing out a stash's bags before a large search, which can only fill the room that it is given.

use super::amounts::dot;
use super::estimate::Estimate;
use crate::plan::problem::{Goal, Holdings, Problem};

#[derive(Clone, Copy, PartialEq)]
pub enum BagContents {
    Stay,
    /// What is in a bag already is chosen among with all the rest.
    Repacked,
}

/// Returns whether any bag has something in it. If not, [`BagContents`] makes no difference.
pub fn has_full_bags(problem: &Problem<'_>) -> bool {
    problem.bags.iter().any(|&bag| problem.has_contents(bag))
}

/// Returns an arrangement of nothing but `bags`, each in the first place that meets the goal, if
/// any does. `supply` is what has not gone elsewhere. The estimate must have the rooms for the
/// goal.
pub fn hand_out(
    estimate: &Estimate<'_, '_>,
    goal: Goal,
    bags: &[usize],
    contents: BagContents,
    supply: &[u64],
) -> Holdings {
    let problem = estimate.problem;
    let units = tightest_first(estimate);
    let mut holdings = problem.empty();
    let mut left = supply.to_vec();
    for &bag in bags {
        if left[bag] == 0 {
            continue;
        }
        let inside = match contents {
            BagContents::Stay => staying_inside(problem, bag, &left),
            BagContents::Repacked => Vec::new(),
        };
        for &(stack, bin) in &inside {
            holdings[bin][stack] = left[stack];
        }
        let is_taken = try_to_place(problem, goal, &units, bag, &mut holdings);
        for &(stack, bin) in &inside {
            if is_taken {
                left[stack] = 0;
            } else {
                holdings[bin][stack] = 0;
            }
        }
    }
    holdings
}

/// A bag goes to whoever can only just carry it, which saves the large gaps for large things.
fn tightest_first(estimate: &Estimate<'_, '_>) -> Vec<usize> {
    let scale = estimate.scale();
    let mut by_room = Vec::new();
    for space in &estimate.spaces {
        if let Some(unit) = estimate.problem.unit_starting_at(space.bin) {
            let room = space.rooms[0].map(|room| if room.is_finite() { room } else { 0.0 });
            by_room.push((dot(&room, &scale), unit));
        }
    }
    by_room.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    by_room.into_iter().map(|(_, unit)| unit).collect()
}

/// Returns each stack that is still in a bag and may go with it, and its bin there.
fn staying_inside(problem: &Problem<'_>, bag: usize, left: &[u64]) -> Vec<(usize, usize)> {
    let mut inside = Vec::new();
    // A container comes before its contents, so its fate is known by the time that they are met.
    let mut goes_along = vec![false; problem.stacks.len()];
    goes_along[bag] = true;
    for stack in problem.contents(bag) {
        if let Some(home) = problem.stacks[stack].home
            && let Some(parent) = problem.stacks[stack].parent
            && goes_along[parent]
            && left[stack] > 0
        {
            goes_along[stack] = true;
            inside.push((stack, home));
        }
    }
    inside
}

/// Tries everyone's hands, and then the inside of each bag that is carried.
fn try_to_place(
    problem: &Problem<'_>,
    goal: Goal,
    units: &[usize],
    bag: usize,
    holdings: &mut Holdings,
) -> bool {
    let mut places = Vec::new();
    for &unit in units {
        for held in problem.bins_of(unit, holdings) {
            places.push((unit, held.bin));
        }
    }
    places.sort_by_cached_key(|&(_, bin)| !problem.bins[bin].is_hands());
    for (unit, bin) in places {
        holdings[bin][bag] = 1;
        if problem.meets(goal, unit, holdings) {
            return true;
        }
        holdings[bin][bag] = 0;
    }
    false
}

/// Returns the bags in an arrangement that hold well over their own weight. The rest may be
/// taking up more room than they give.
pub fn worth_carrying(estimate: &Estimate<'_, '_>, holdings: &Holdings) -> Vec<usize> {
    const WELL_OVER: f64 = 2.0;
    let problem = estimate.problem;
    let scale = estimate.scale();
    let in_hand = &estimate.spaces[0].costs;
    let mut useful = Vec::new();
    for &bag in &problem.bags {
        let Some(inside) = problem.stacks[bag].inside else {
            continue;
        };
        let mut saved = 0.0;
        for (stack, &count) in holdings[inside].iter().enumerate() {
            if count > 0 {
                saved += count as f64 * dot(&in_hand[stack], &scale);
            }
        }
        if saved > WELL_OVER * dot(&in_hand[bag], &scale) {
            useful.push(bag);
        }
    }
    useful
}
