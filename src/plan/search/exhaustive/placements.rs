//! The arrangements of one unit that the engine accepts.

use std::ops::Add;

use super::arrangements::Arrangements;
use super::selections::Selections;
use crate::plan::problem::{Holdings, Problem};
use crate::rules::Pace;

/// A player's trouble is counted in moves, and then in the pieces moved.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort(u32, u64);

impl Effort {
    /// Returns what it takes for `place` to end up with `held`.
    pub fn to_fill(problem: &Problem<'_>, place: Option<usize>, held: &[u64]) -> Self {
        let moved = (0..held.len()).filter(|&stack| problem.takes_a_move(place, held, stack));
        moved.fold(Self::default(), |sum, stack| sum + Self(1, held[stack]))
    }
}

impl Add for Effort {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

pub struct Placement {
    pub selection: usize,
    pub pace: Pace,
    pub effort: Effort,
    /// This lists each of the unit's bins, and what is in it.
    held: Vec<(usize, Vec<u64>)>,
}

impl Placement {
    /// A placement is better if it takes less effort, or as much for a better pace.
    pub fn beats(&self, other: &Self) -> bool {
        self.effort < other.effort || (self.effort == other.effort && self.pace > other.pace)
    }

    pub fn write_into(&self, holdings: &mut Holdings) {
        for (bin, counts) in &self.held {
            holdings[*bin].clone_from(counts);
        }
    }
}

/// Has the engine check every arrangement in `all_arrangements`.
pub fn allowed_placements(
    problem: &Problem<'_>,
    selections: &Selections,
    unit: usize,
    all_arrangements: Vec<Arrangements<'_, '_>>,
) -> Vec<Placement> {
    let mut placements = Vec::new();
    for mut arrangements in all_arrangements {
        loop {
            if let Some(pace) = problem.checked_pace(unit, &arrangements.holdings) {
                let mut placement = Placement {
                    selection: selections.number(&arrangements.taken),
                    pace,
                    effort: Effort::default(),
                    held: Vec::new(),
                };
                for held in problem.bins_of(unit, &arrangements.holdings) {
                    let counts = &arrangements.holdings[held.bin];
                    placement.effort =
                        placement.effort + Effort::to_fill(problem, Some(held.bin), counts);
                    placement.held.push((held.bin, counts.clone()));
                }
                placements.push(placement);
            }
            if !arrangements.advance() {
                break;
            }
        }
    }
    placements
}
