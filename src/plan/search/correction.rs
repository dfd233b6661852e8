//! Brings an arrangement that an estimate proposed into line with the engine's verdict.

use std::cell::Cell;

use super::amounts::Amounts;
use super::binary_search::{few_that_fit, most_that_fit};
use crate::plan::problem::{Goal, Holdings, Problem, Task, placed};

/// The engine may look at this many rows while it tops an arrangement up.
const TOP_UP_ROWS: usize = 8_000;
/// The engine may look at this many rows while it takes needless moves back.
const UNDO_ROWS: usize = 60_000;

/// A search was asked to add to `base` from `supply`, and to meet the goal.
pub struct Corrector<'c, 'a> {
    pub problem: &'c Problem<'a>,
    pub goal: Goal,
    /// Nothing is ever taken from the base.
    pub base: &'c Holdings,
    /// There are this many of each stack beyond the base.
    pub supply: &'c [u64],
    /// The most wanted stacks come first.
    pub order: &'c [usize],
    /// This is the estimated cost of one piece of each stack.
    pub costs: &'c [Amounts],
}

impl Corrector<'_, '_> {
    /// Where the estimate was too hopeful, gives up the least wanted until the engine agrees.
    pub fn trim(&self, holdings: &mut Holdings) {
        for unit in 0..self.problem.units.len() {
            let bins = self.problem.bins_of(unit, self.base);
            let mut added = Vec::new();
            for &stack in self.order {
                let count = |bin: usize| holdings[bin][stack] - self.base[bin][stack];
                added.extend(bins.iter().map(|held| (held.bin, stack, count(held.bin))));
            }
            let keep_first = |mut pieces: u64, holdings: &mut Holdings| {
                for &(bin, stack, count) in &added {
                    holdings[bin][stack] = self.base[bin][stack] + count.min(pieces);
                    pieces -= count.min(pieces);
                }
            };
            let kept = most_that_fit(added.iter().map(|(.., count)| count).sum(), |pieces| {
                keep_first(pieces, holdings);
                self.problem.meets(self.goal, unit, holdings)
            });
            keep_first(kept, holdings);
        }
    }

    /// Where the estimate was too careful, adds what the engine still allows.
    pub fn top_up(&self, holdings: &mut Holdings) {
        for unit in 0..self.problem.units.len() {
            for held in self.problem.bins_of(unit, holdings) {
                self.top_up_bin(unit, held.bin, holdings);
            }
        }
    }

    /// A piece is not tried if it costs no less than one that was refused. The rules may have
    /// exceptions for catalogue gear and containers, so those are always tried.
    fn top_up_bin(&self, unit: usize, bin: usize, holdings: &mut Holdings) {
        let problem = self.problem;
        let mut wanted = Vec::new();
        for &stack in self.order {
            let left = self.supply[stack] + placed(self.base, stack) - placed(holdings, stack);
            // A worthless thing is not worth fetching, but neither is it dropped for nothing.
            let is_wanted = !problem.stacks[stack].worth.is_zero() || problem.task == Task::Lighten;
            if is_wanted && left > 0 && problem.allows(bin, stack) {
                wanted.push((stack, left));
            }
        }
        let is_plain = |stack: usize| {
            let is_gear = problem.row(stack).known.is_some() && !problem.is_coin(stack);
            !is_gear && !problem.has_contents(stack)
        };
        let verdicts = Cell::new(0);
        let fits = |holdings: &mut Holdings, stack: usize, extra: u64| {
            verdicts.set(verdicts.get() + 1);
            holdings[bin][stack] += extra;
            let fits = problem.meets(self.goal, unit, holdings);
            holdings[bin][stack] -= extra;
            fits
        };

        // A bin is mostly full, and the refusal of a few small pieces then rules out the rest.
        let size = |stack: usize| self.costs[stack].iter().sum::<f64>();
        let mut small: Vec<usize> = wanted.iter().map(|&(stack, _)| stack).collect();
        small.retain(|&stack| is_plain(stack));
        small.sort_by(|&a, &b| size(a).total_cmp(&size(b)));
        let mut refused = Vec::new();
        few_that_fit(small.len() as u64, |place| {
            let stack = small[place as usize - 1];
            let fits = fits(holdings, stack, 1);
            refused.extend((!fits).then_some(self.costs[stack]));
            fits
        });

        let most_verdicts =
            verdicts.get() + TOP_UP_ROWS / problem.bins.len() / problem.rows_to_check(unit);
        for (stack, left) in wanted {
            let cost = self.costs[stack];
            let is_no_less = |other: &Amounts| cost.iter().zip(other).all(|(a, b)| a >= b);
            if verdicts.get() >= most_verdicts
                || (is_plain(stack) && refused.iter().any(is_no_less))
            {
                continue;
            }
            let extra = few_that_fit(left, |extra| fits(holdings, stack, extra));
            holdings[bin][stack] += extra;
            refused.extend((extra < left && is_plain(stack)).then_some(cost));
        }
    }
}

/// An estimate does not count moves. Wherever the engine allows, leaves a stack in the container
/// that it came in, or on the carrier where it was.
pub fn undo_needless_moves(problem: &Problem<'_>, goal: Goal, holdings: &mut Holdings) {
    let units = problem.units_by_bin(holdings);
    let mut rows = 0;
    for stack in 0..problem.stacks.len() {
        // A bag takes its bin with it, so it stays where the search put it.
        if problem.stacks[stack].is_bag() {
            continue;
        }
        let Some(rest) = resting_place(problem, holdings, stack) else {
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
            rows += problem.rows_to_check(unit) + problem.rows_to_check(resting_unit);
            if rows > UNDO_ROWS {
                return;
            }
            holdings[bin][stack] = 0;
            holdings[rest][stack] += count;
            // The giver is asked too, since less is not always lighter.
            if !(problem.meets(goal, resting_unit, holdings) && problem.meets(goal, unit, holdings))
            {
                holdings[rest][stack] -= count;
                holdings[bin][stack] = count;
            }
        }
    }
}

/// Returns the bin that a stack reaches without a move of its own.
fn resting_place(problem: &Problem<'_>, holdings: &Holdings, stack: usize) -> Option<usize> {
    match problem.stacks[stack].parent {
        Some(parent) if !problem.stacks[parent].is_bag() => {
            holdings.iter().position(|held| held[parent] > 0)
        }
        _ => problem.stacks[stack].home,
    }
}
