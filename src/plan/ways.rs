//! Every way in which one unit can hold some of the pieces.

use super::puzzle::{Holdings, Puzzle};

/// The ways to nest more bags than this are too many to list.
const MOST_BAGS: usize = 4;
/// Nor are more placings of them listed than this, as when a unit has many bags of its own.
const MOST_PLACINGS: f64 = 10_000.0;

/// Counts through every way to spread some stacks over some bins, as an odometer does.
pub struct Spreads<'p, 'a> {
    puzzle: &'p Puzzle<'a>,
    /// The wheels: each a stack, and a bin that it may go in. Those of one stack are together.
    wheels: Vec<(usize, usize)>,
    pub holdings: Holdings,
    /// How many of each stack are in some bin.
    pub taken: Vec<u64>,
}

impl<'p, 'a> Spreads<'p, 'a> {
    fn new(
        puzzle: &'p Puzzle<'a>,
        stacks: &[usize],
        bins: &[usize],
        holdings: Holdings,
        taken: Vec<u64>,
    ) -> Self {
        let mut wheels = Vec::new();
        for &stack in stacks {
            for &bin in bins {
                if puzzle.allows(bin, stack) {
                    wheels.push((stack, bin));
                }
            }
        }
        Self {
            puzzle,
            wheels,
            holdings,
            taken,
        }
    }

    /// One for each way that a unit can hold the bags, which spreads all else over the bins that
    /// it then has. `None` if there are too many bags.
    pub fn for_unit(puzzle: &'p Puzzle<'a>, unit: usize) -> Option<Vec<Self>> {
        if puzzle.bags.len() > MOST_BAGS {
            return None;
        }
        let stacks = &puzzle.stacks;
        let others: Vec<usize> = (0..stacks.len())
            .filter(|&stack| stacks[stack].inside.is_none())
            .collect();
        let mut bins: Vec<usize> = puzzle.units[unit].bins.clone().collect();
        let own_bins = bins.len();
        bins.extend(puzzle.bags.iter().filter_map(|&bag| stacks[bag].inside));

        let mut bags = Self::new(
            puzzle,
            &puzzle.bags,
            &bins,
            puzzle.empty(),
            vec![0; stacks.len()],
        );
        if bags.count() > MOST_PLACINGS {
            return None;
        }
        let mut all = Vec::new();
        loop {
            let held: Vec<usize> = puzzle
                .bins_of(unit, &bags.holdings)
                .iter()
                .map(|held| held.bin)
                .collect();
            let bags_taken = puzzle
                .bags
                .iter()
                .filter(|&&bag| bags.taken[bag] > 0)
                .count();
            // Otherwise some bag is inside itself, or inside one that was left behind.
            if held.len() == own_bins + bags_taken {
                all.push(Self::new(
                    puzzle,
                    &others,
                    &held,
                    bags.holdings.clone(),
                    bags.taken.clone(),
                ));
            }
            if !bags.advance() {
                return Some(all);
            }
        }
    }

    /// How many arrangements it goes through.
    pub fn count(&self) -> f64 {
        let mut count = 1.0;
        for wheels in self.wheels.chunk_by(|a, b| a.0 == b.0) {
            count *= ways_to_share(self.puzzle.available(wheels[0].0), wheels.len());
        }
        count
    }

    /// Goes on to the next arrangement. False after the last.
    pub fn advance(&mut self) -> bool {
        for &(stack, bin) in &self.wheels {
            if self.taken[stack] < self.puzzle.available(stack) {
                self.holdings[bin][stack] += 1;
                self.taken[stack] += 1;
                return true;
            }
            self.taken[stack] -= std::mem::take(&mut self.holdings[bin][stack]);
        }
        false
    }
}

/// In how many ways some or all of `pieces` like things can be shared among `bins`.
pub fn ways_to_share(pieces: u64, bins: usize) -> f64 {
    (1..=bins)
        .map(|bin| 1.0 + pieces as f64 / bin as f64)
        .product()
}
