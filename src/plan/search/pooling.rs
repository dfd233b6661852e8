//! The same haul, with each stack of coins split among as few as it can be.

use std::cmp::Reverse;

use super::halving::most_that_fit;
use crate::plan::puzzle::{Goal, Holdings, Puzzle, placed};

/// Leaves `holdings` as they are, unless all the same coins fit in fewer piles.
pub fn pool_coins(puzzle: &Puzzle<'_>, goal: Goal, holdings: &mut Holdings) {
    let mut coins: Vec<usize> = (0..puzzle.stacks.len())
        .filter(|&stack| is_loose_money(puzzle, holdings, stack))
        .collect();
    coins.sort_by_cached_key(|&stack| Reverse(placed(holdings, stack)));
    let piles = |holdings: &Holdings| {
        let counts = holdings
            .iter()
            .flat_map(|held| coins.iter().map(|&stack| held[stack]));
        counts.filter(|count| *count > 0).count()
    };
    if piles(holdings) <= 1 {
        return;
    }

    let mut pooled = holdings.clone();
    for held in &mut pooled {
        for &stack in &coins {
            held[stack] = 0;
        }
    }
    let mut pourer = Pourer::new(puzzle, goal, pooled);
    let all = coins.iter().map(|&stack| placed(holdings, stack)).sum();
    let Some(&sample) = coins.first() else { return };
    pourer.rank_bins(sample, all);
    let fits = coins
        .iter()
        .all(|&stack| pourer.pour(stack, placed(holdings, stack)));
    if fits && piles(&pourer.holdings) <= piles(holdings) {
        *holdings = pourer.holdings;
    }
}

/// Coins that travel in their own chest are in one place already.
fn is_loose_money(puzzle: &Puzzle<'_>, holdings: &Holdings, stack: usize) -> bool {
    let of = &puzzle.stacks[stack];
    let is_in_what_is_taken = of.parent.is_some_and(|parent| placed(holdings, parent) > 0);
    let piles = holdings.iter().filter(|held| held[stack] > 0).count();
    puzzle.loads[of.carrier].coin(of.row).is_some()
        && (piles > 1 || (piles == 1 && !is_in_what_is_taken))
}

/// Fills bin after bin, the roomiest first.
struct Pourer<'p, 'a> {
    puzzle: &'p Puzzle<'a>,
    goal: Goal,
    holdings: Holdings,
    /// Each with its unit. One that is full is dropped.
    bins: Vec<(usize, usize)>,
}

impl<'p, 'a> Pourer<'p, 'a> {
    fn new(puzzle: &'p Puzzle<'a>, goal: Goal, holdings: Holdings) -> Self {
        let units = puzzle.units_by_bin(&holdings).into_iter().enumerate();
        Self {
            puzzle,
            goal,
            bins: units.filter_map(|(bin, unit)| Some((bin, unit?))).collect(),
            holdings,
        }
    }

    fn rank_bins(&mut self, sample: usize, most: u64) {
        let mut rooms = Vec::new();
        for (bin, unit) in self.bins.clone() {
            rooms.push((Reverse(self.room(bin, unit, sample, most)), bin, unit));
        }
        rooms.sort();
        self.bins = rooms
            .into_iter()
            .map(|(_, bin, unit)| (bin, unit))
            .collect();
    }

    fn room(&mut self, bin: usize, unit: usize, stack: usize, most: u64) -> u64 {
        let had = self.holdings[bin][stack];
        let room = most_that_fit(most, |count| {
            self.holdings[bin][stack] = had + count;
            self.puzzle.meets(self.goal, unit, &self.holdings)
        });
        self.holdings[bin][stack] = had;
        room
    }

    /// Returns whether all of them fitted.
    fn pour(&mut self, stack: usize, mut left: u64) -> bool {
        while let Some(&(bin, unit)) = self.bins.first() {
            let count = self.room(bin, unit, stack, left);
            self.holdings[bin][stack] += count;
            left -= count;
            if left == 0 {
                return true;
            }
            self.bins.remove(0);
        }
        false
    }
}
