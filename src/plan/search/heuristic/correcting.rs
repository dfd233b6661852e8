//! Brings an arrangement that an estimate proposed into line with the engine's verdict.

use crate::plan::puzzle::{Goal, Holdings, Puzzle, Task, placed};
use crate::plan::search::halving::most_that_fit;

/// Rows that the engine may look at while it tops an arrangement up.
const TOPPING_UP: usize = 16_000;
/// Rows that it may look at while it takes needless moves back.
const SETTLING: usize = 60_000;

/// What a search was asked to do: add to `base` from `supply`, and meet the goal.
pub struct Corrector<'c, 'a> {
    pub puzzle: &'c Puzzle<'a>,
    pub goal: Goal,
    /// Never taken from.
    pub base: &'c Holdings,
    /// How many of each stack there are beyond the base.
    pub supply: &'c [u64],
    /// The stacks, the most wanted first.
    pub order: &'c [usize],
}

/// Pieces that are in a bin beyond the base.
struct Addition {
    bin: usize,
    stack: usize,
    count: u64,
}

impl Corrector<'_, '_> {
    /// Where the estimate was too hopeful, gives up the least wanted until the engine agrees.
    pub fn trim(&self, holdings: &mut Holdings) {
        for unit in 0..self.puzzle.units.len() {
            let additions = self.additions(unit, holdings);
            let all = additions.iter().map(|addition| addition.count).sum();
            let kept = most_that_fit(all, |pieces| {
                self.keep_first(pieces, &additions, holdings);
                self.puzzle.meets(self.goal, unit, holdings)
            });
            self.keep_first(kept, &additions, holdings);
        }
    }

    fn additions(&self, unit: usize, holdings: &Holdings) -> Vec<Addition> {
        let bins = self.puzzle.bins_of(unit, self.base);
        let mut additions = Vec::new();
        for &stack in self.order {
            for held in &bins {
                let bin = held.bin;
                let count = holdings[bin][stack] - self.base[bin][stack];
                if count > 0 {
                    additions.push(Addition { bin, stack, count });
                }
            }
        }
        additions
    }

    fn keep_first(&self, mut pieces: u64, additions: &[Addition], holdings: &mut Holdings) {
        for &Addition { bin, stack, count } in additions {
            let kept = count.min(pieces);
            holdings[bin][stack] = self.base[bin][stack] + kept;
            pieces -= kept;
        }
    }

    /// Where the estimate was too careful, adds what the engine still allows.
    pub fn top_up(&self, holdings: &mut Holdings) {
        for unit in 0..self.puzzle.units.len() {
            for held in self.puzzle.bins_of(unit, holdings) {
                self.top_up_bin(unit, held.bin, holdings);
            }
        }
    }

    fn top_up_bin(&self, unit: usize, bin: usize, holdings: &mut Holdings) {
        let puzzle = self.puzzle;
        let most_verdicts = TOPPING_UP / puzzle.bins.len() / puzzle.rows_to_judge(unit);
        let mut verdicts = 0;
        for &stack in self.order {
            if verdicts >= most_verdicts {
                break;
            }
            // A worthless thing is not worth fetching, but neither is it dropped for nothing.
            if puzzle.stacks[stack].worth.is_zero() && puzzle.task != Task::Lighten {
                continue;
            }
            let added = placed(holdings, stack) - placed(self.base, stack);
            let left = self.supply[stack] - added;
            let had = holdings[bin][stack];
            let mut fits = |extra: u64| {
                verdicts += 1;
                holdings[bin][stack] = had + extra;
                puzzle.meets(self.goal, unit, holdings)
            };
            // Mostly not even one fits, and asking that first saves the halving.
            let extra = if left > 1 && !fits(1) {
                0
            } else {
                most_that_fit(left, fits)
            };
            holdings[bin][stack] = had + extra;
        }
    }
}

/// An estimate does not count moves. Wherever the engine allows, leaves a stack in the container
/// that it came in, or on the carrier where it was.
pub fn settle(puzzle: &Puzzle<'_>, goal: Goal, holdings: &mut Holdings) {
    let units = puzzle.units_by_bin(holdings);
    let mut rows = 0;
    for stack in 0..puzzle.stacks.len() {
        // A bag takes its bin with it, so it stays where the search put it.
        if puzzle.stacks[stack].is_bag() {
            continue;
        }
        let Some(rest) = resting_place(puzzle, holdings, stack) else {
            continue;
        };
        let Some(resting_unit) = units[rest] else {
            continue;
        };
        for bin in 0..holdings.len() {
            let count = holdings[bin][stack];
            let Some(unit) = units[bin] else { continue };
            if bin == rest || count == 0 {
                continue;
            }
            rows += puzzle.rows_to_judge(unit) + puzzle.rows_to_judge(resting_unit);
            if rows > SETTLING {
                return;
            }
            holdings[bin][stack] = 0;
            holdings[rest][stack] += count;
            // The giver is asked too, since less is not always lighter.
            if !(puzzle.meets(goal, resting_unit, holdings) && puzzle.meets(goal, unit, holdings)) {
                holdings[rest][stack] -= count;
                holdings[bin][stack] = count;
            }
        }
    }
}

/// The bin that a stack reaches without a move of its own.
fn resting_place(puzzle: &Puzzle<'_>, holdings: &Holdings, stack: usize) -> Option<usize> {
    match puzzle.stacks[stack].parent {
        Some(parent) if !puzzle.stacks[parent].is_bag() => {
            holdings.iter().position(|held| held[parent] > 0)
        }
        _ => puzzle.stacks[stack].home,
    }
}
