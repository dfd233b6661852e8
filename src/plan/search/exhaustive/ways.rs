//! The arrangements of one unit that the engine accepts.

use std::ops::Add;

use super::selections::Selections;
use super::spreads::Spreads;
use crate::plan::puzzle::{Holdings, Puzzle};
use crate::rules::Pace;

/// The trouble that a player is put to. Moves count before pieces.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Effort {
    moves: u32,
    pieces: u64,
}

impl Effort {
    /// What it takes for `place` to end up with `held`.
    pub fn to_fill(puzzle: &Puzzle<'_>, place: Option<usize>, held: &[u64]) -> Self {
        let mut effort = Self::default();
        for (stack, count) in held.iter().enumerate() {
            if puzzle.takes_a_move(place, held, stack) {
                effort.moves += 1;
                effort.pieces += count;
            }
        }
        effort
    }
}

impl Add for Effort {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            moves: self.moves + other.moves,
            pieces: self.pieces + other.pieces,
        }
    }
}

/// One way for a unit to hold a selection.
pub struct Way {
    pub selection: usize,
    pub pace: Pace,
    pub effort: Effort,
    /// Each of its bins, and what is in it.
    held: Vec<(usize, Vec<u64>)>,
}

impl Way {
    /// Less effort, or as much for a better pace.
    pub fn beats(&self, other: &Self) -> bool {
        self.effort < other.effort || (self.effort == other.effort && self.pace > other.pace)
    }

    pub fn write_into(&self, holdings: &mut Holdings) {
        for (bin, counts) in &self.held {
            holdings[*bin].clone_from(counts);
        }
    }
}

/// Has the engine judge every arrangement in `all_spreads`.
pub fn ways_of(
    puzzle: &Puzzle<'_>,
    selections: &Selections,
    unit: usize,
    all_spreads: Vec<Spreads<'_, '_>>,
) -> Vec<Way> {
    let mut ways = Vec::new();
    for mut spreads in all_spreads {
        loop {
            if let Some(pace) = puzzle.judge(unit, &spreads.holdings) {
                let mut way = Way {
                    selection: selections.number(&spreads.taken),
                    pace,
                    effort: Effort::default(),
                    held: Vec::new(),
                };
                for held in puzzle.bins_of(unit, &spreads.holdings) {
                    let counts = &spreads.holdings[held.bin];
                    way.effort = way.effort + Effort::to_fill(puzzle, Some(held.bin), counts);
                    way.held.push((held.bin, counts.clone()));
                }
                ways.push(way);
            }
            if !spreads.advance() {
                break;
            }
        }
    }
    ways
}
