//! Handing out a stash's bags before a large search, which can only fill the room that it is given.

use super::model::{Model, dot};
use super::puzzle::{Goal, Holdings, Puzzle};

/// What becomes of the things that are in a bag already.
#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Stay,
    /// They are chosen among with all the rest.
    Repacked,
}

/// The ways worth trying, the one with the fewer moves first.
pub fn treatments(puzzle: &Puzzle<'_>) -> &'static [Contents] {
    let some_bag_has_contents = puzzle
        .bags
        .iter()
        .any(|&bag| puzzle.contents(bag).next().is_some());
    if some_bag_has_contents {
        &[Contents::Stay, Contents::Repacked]
    } else {
        &[Contents::Repacked]
    }
}

/// An arrangement of nothing but `bags`, each in the first place that meets the goal, if any does.
/// `supply` is what has not gone elsewhere. The model must be aimed at the goal.
pub fn hand_out(
    model: &Model<'_, '_>,
    goal: Goal,
    bags: &[usize],
    contents: Contents,
    supply: &[u64],
) -> Holdings {
    let puzzle = model.puzzle;
    let units = tightest_first(model);
    let mut holdings = puzzle.empty();
    let mut left = supply.to_vec();
    for &bag in bags {
        if left[bag] == 0 {
            continue;
        }
        let mut inside = Vec::new();
        if contents == Contents::Stay {
            inside = staying_inside(puzzle, bag, &left);
        }
        for &(stack, bin) in &inside {
            holdings[bin][stack] = left[stack];
        }
        let is_taken = find_place(puzzle, goal, &units, bag, &mut holdings);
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
fn tightest_first(model: &Model<'_, '_>) -> Vec<usize> {
    let scale = model.scale();
    let mut by_room = Vec::new();
    for space in &model.spaces {
        if let Some(unit) = model
            .puzzle
            .units
            .iter()
            .position(|unit| unit.bins.start == space.bin)
        {
            let room = space.rooms[0].map(|room| if room.is_finite() { room } else { 0.0 });
            by_room.push((dot(&room, &scale), unit));
        }
    }
    by_room.sort_by(|a, b| a.0.total_cmp(&b.0));
    by_room.into_iter().map(|(_, unit)| unit).collect()
}

/// Each stack that is still in a bag and may go with it, and its bin there.
fn staying_inside(puzzle: &Puzzle<'_>, bag: usize, left: &[u64]) -> Vec<(usize, usize)> {
    let mut inside = Vec::new();
    let mut goes_along = vec![false; puzzle.stacks.len()];
    goes_along[bag] = true;
    for stack in puzzle.contents(bag) {
        if let Some(home) = puzzle.stacks[stack].home
            && puzzle.stacks[stack]
                .parent
                .is_some_and(|parent| goes_along[parent])
            && left[stack] > 0
        {
            goes_along[stack] = true;
            inside.push((stack, home));
        }
    }
    inside
}

/// Tries everyone's hands, and then the inside of each bag that is carried.
fn find_place(
    puzzle: &Puzzle<'_>,
    goal: Goal,
    units: &[usize],
    bag: usize,
    holdings: &mut Holdings,
) -> bool {
    let mut places = Vec::new();
    for &unit in units {
        places.extend(
            puzzle
                .bins_of(unit, holdings)
                .iter()
                .map(|held| (unit, held.bin)),
        );
    }
    places.sort_by_key(|&(_, bin)| puzzle.bins[bin].container.is_some());
    for (unit, bin) in places {
        holdings[bin][bag] = 1;
        if puzzle.meets(goal, unit, holdings) {
            return true;
        }
        holdings[bin][bag] = 0;
    }
    false
}

/// Of the bags in an arrangement, those that hold well over their own weight. The rest may be
/// taking up more room than they give.
pub fn earning_their_place(model: &Model<'_, '_>, holdings: &Holdings) -> Vec<usize> {
    const WELL_OVER: f64 = 2.0;
    let puzzle = model.puzzle;
    let scale = model.scale();
    let in_hand = &model.spaces[0].costs;
    let mut earning = Vec::new();
    for &bag in &puzzle.bags {
        let Some(inside) = puzzle.stacks[bag].inside else {
            continue;
        };
        let mut saved = 0.0;
        for (stack, &count) in holdings[inside].iter().enumerate() {
            if count > 0 {
                saved += count as f64 * dot(&in_hand[stack], &scale);
            }
        }
        if saved > WELL_OVER * dot(&in_hand[bag], &scale) {
            earning.push(bag);
        }
    }
    earning
}
