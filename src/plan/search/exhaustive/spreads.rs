//! Every arrangement of some of the pieces over one unit's bins.

use crate::plan::puzzle::{Holdings, Puzzle};

/// The ways to nest more bags than this are too many to list.
const MOST_BAGS: usize = 4;
/// Nor are more placings of them listed than this, as when a unit has many bags of its own.
const MOST_PLACINGS: f64 = 10_000.0;

/// Counts how many of a stack are in a bin.
#[derive(Clone, Copy)]
struct Wheel {
    stack: usize,
    bin: usize,
}

/// Counts through every way to spread some stacks over some bins, as an odometer does. A wheel
/// rolls over when none of its stack is left to add.
pub struct Spreads<'p, 'a> {
    puzzle: &'p Puzzle<'a>,
    /// Those of one stack are together.
    wheels: Vec<Wheel>,
    pub holdings: Holdings,
    /// How many of each stack are in some bin.
    pub taken: Vec<u64>,
}

impl<'p, 'a> Spreads<'p, 'a> {
    /// One for each way that a unit can hold the bags, which spreads all else over the bins that
    /// it then has. `None` if there are too many bags.
    pub fn for_unit(puzzle: &'p Puzzle<'a>, unit: usize) -> Option<Vec<Self>> {
        if puzzle.bags.len() > MOST_BAGS {
            return None;
        }
        let stacks = &puzzle.stacks;
        let own_bins = &puzzle.units[unit].bins;
        let mut all_bins: Vec<usize> = own_bins.clone().collect();
        all_bins.extend(puzzle.bags.iter().filter_map(|&bag| stacks[bag].inside));
        let mut placings = Self {
            puzzle,
            wheels: wheels(puzzle, &puzzle.bags, &all_bins),
            holdings: puzzle.empty(),
            taken: vec![0; stacks.len()],
        };
        if placings.count() > MOST_PLACINGS {
            return None;
        }

        let others: Vec<usize> = (0..stacks.len())
            .filter(|&stack| !stacks[stack].is_bag())
            .collect();
        let mut all = Vec::new();
        loop {
            let held = puzzle.bins_of(unit, &placings.holdings);
            let bins: Vec<usize> = held.iter().map(|held| held.bin).collect();
            // Otherwise some bag is inside itself, or inside one that was left behind.
            if bins.len() == own_bins.len() + puzzle.bags_taken(&placings.holdings) {
                all.push(Self {
                    puzzle,
                    wheels: wheels(puzzle, &others, &bins),
                    holdings: placings.holdings.clone(),
                    taken: placings.taken.clone(),
                });
            }
            if !placings.advance() {
                return Some(all);
            }
        }
    }

    /// How many arrangements it goes through.
    pub fn count(&self) -> f64 {
        let mut count = 1.0;
        for wheels in self.wheels.chunk_by(|a, b| a.stack == b.stack) {
            count *= ways_to_share(self.puzzle.available(wheels[0].stack), wheels.len());
        }
        count
    }

    /// Goes on to the next arrangement. False after the last.
    pub fn advance(&mut self) -> bool {
        for &Wheel { stack, bin } in &self.wheels {
            if self.taken[stack] < self.puzzle.available(stack) {
                self.holdings[bin][stack] += 1;
                self.taken[stack] += 1;
                return true;
            }
            self.taken[stack] -= self.holdings[bin][stack];
            self.holdings[bin][stack] = 0;
        }
        false
    }
}

fn wheels(puzzle: &Puzzle<'_>, stacks: &[usize], bins: &[usize]) -> Vec<Wheel> {
    let mut wheels = Vec::new();
    for &stack in stacks {
        for &bin in bins {
            if puzzle.allows(bin, stack) {
                wheels.push(Wheel { stack, bin });
            }
        }
    }
    wheels
}

/// In how many ways some or all of `pieces` like things can be shared among `bins`: the binomial
/// coefficient of `pieces + bins` and `bins`, as a float so that it cannot overflow.
pub fn ways_to_share(pieces: u64, bins: usize) -> f64 {
    (1..=bins)
        .map(|bin| 1.0 + pieces as f64 / bin as f64)
        .product()
}
