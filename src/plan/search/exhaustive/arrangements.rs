//! Every arrangement of some of the pieces over one unit's bins.

use crate::plan::problem::{Holdings, Problem};

/// The ways to nest more bags than this are too many to list.
const MOST_BAGS: usize = 4;
/// No more placings of bags are listed than this, as when a unit has many bags of its own.
const MOST_PLACINGS: f64 = 10_000.0;

#[derive(Clone, Copy)]
struct Wheel {
    stack: usize,
    bin: usize,
}

/// Counts through every way to spread some stacks over some bins, as an odometer does. A wheel
/// rolls over when none of its stack is left to add.
pub struct Arrangements<'p, 'a> {
    problem: &'p Problem<'a>,
    /// A wheel counts how many of a stack are in a bin. The wheels of one stack are together.
    wheels: Vec<Wheel>,
    pub holdings: Holdings,
    pub taken: Vec<u64>,
}

impl<'p, 'a> Arrangements<'p, 'a> {
    /// Returns one for each way that a unit can hold the bags, which spreads all else over the bins
    /// that it then has. It is `None` if there are too many bags.
    pub fn for_unit(problem: &'p Problem<'a>, unit: usize) -> Option<Vec<Self>> {
        if problem.bags.len() > MOST_BAGS {
            return None;
        }
        let stacks = &problem.stacks;
        let own_bins = &problem.units[unit].bins;
        let mut all_bins: Vec<usize> = own_bins.clone().collect();
        all_bins.extend(problem.bags.iter().filter_map(|&bag| stacks[bag].inside));
        let mut placings = Self {
            problem,
            wheels: wheels(problem, &problem.bags, &all_bins),
            holdings: problem.empty(),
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
            let held = problem.bins_of(unit, &placings.holdings);
            let bins: Vec<usize> = held.iter().map(|held| held.bin).collect();
            // Otherwise some bag is inside itself, or inside one that was left behind.
            if bins.len() == own_bins.len() + problem.bags_taken(&placings.holdings) {
                all.push(Self {
                    problem,
                    wheels: wheels(problem, &others, &bins),
                    holdings: placings.holdings.clone(),
                    taken: placings.taken.clone(),
                });
            }
            if !placings.advance() {
                return Some(all);
            }
        }
    }

    pub fn count(&self) -> f64 {
        let mut count = 1.0;
        for wheels in self.wheels.chunk_by(|a, b| a.stack == b.stack) {
            count *= ways_to_share(self.problem.available(wheels[0].stack), wheels.len());
        }
        count
    }

    /// Goes on to the next arrangement. Returns false after the last.
    pub fn advance(&mut self) -> bool {
        for &Wheel { stack, bin } in &self.wheels {
            if self.taken[stack] < self.problem.available(stack) {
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

fn wheels(problem: &Problem<'_>, stacks: &[usize], bins: &[usize]) -> Vec<Wheel> {
    let mut wheels = Vec::new();
    for &stack in stacks {
        for &bin in bins {
            if problem.allows(bin, stack) {
                wheels.push(Wheel { stack, bin });
            }
        }
    }
    wheels
}

/// Returns in how many ways some or all of `pieces` like things can be shared among `bins`: the
/// binomial coefficient of `pieces + bins` and `bins`, as a float so that it cannot overflow.
pub fn ways_to_share(pieces: u64, bins: usize) -> f64 {
    (1..=bins)
        .map(|bin| 1.0 + pieces as f64 / bin as f64)
        .product()
}
