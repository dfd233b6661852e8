//! The moves and swaps that are worth weighing up.

use std::iter::repeat;

use super::balancer::{Balancer, Pile, Shift, Trade};
use crate::plan::search::amounts::{Amounts, MOST_GAUGES, SLACK, difference, fitting, more};

/// One search for a swap may use one part in this many of the trials that are left.
const SWAP_SHARE: usize = 4;

impl Balancer<'_, '_> {
    /// Lists the moves from each overfull space to each other space.
    pub fn moves(&self) -> Vec<Trade> {
        let mut trades = Vec::new();
        for pile in self.piles_in(|space| self.is_overfull(space)) {
            for to in 0..self.used.len() {
                if to == self.space_of[pile.bin] || !self.may_shift(pile.stack, to) {
                    continue;
                }
                for count in self.counts_to_move(pile, to) {
                    let out = Shift { pile, to, count };
                    trades.push(Trade { out, back: None });
                }
            }
        }
        trades
    }

    /// Returns the counts worth trying: just enough for the giver, and as many as the taker has
    /// room for.
    fn counts_to_move(&self, Pile { bin, stack }: Pile, to: usize) -> Vec<u64> {
        let all = self.holdings[bin][stack];
        if all == 1 {
            return vec![1];
        }
        let source = self.space_of[bin];
        let mut counts = Vec::new();
        for room in &self.estimate.spaces[source].rooms {
            let past = difference(&self.used[source], room).map(|past| past - SLACK);
            if let Some(enough) = pieces_to_cover(&past, self.cost(source, stack)) {
                counts.push(enough.clamp(1, all));
            }
        }
        for room in &self.estimate.spaces[to].rooms {
            let spare = difference(room, &self.used[to]);
            counts.push(fitting(&spare, self.cost(to, stack), all).max(1));
        }
        counts
    }

    /// Lists the swaps between each overfull space and each that is not.
    pub fn swaps(&self) -> Vec<Trade> {
        let givers = self.piles_in(|space| self.is_overfull(space));
        let takers = self.piles_in(|space| !self.is_overfull(space));
        let pairs = givers
            .iter()
            .flat_map(|&giver| takers.iter().zip(repeat(giver)));
        let pairs = pairs.take(self.trials_left / SWAP_SHARE);
        pairs
            .filter_map(|(&taker, giver)| self.swap(giver, taker))
            .collect()
    }

    /// Swaps one piece of `giver` for as few of `taker` as make way for it.
    fn swap(&self, giver: Pile, taker: Pile) -> Option<Trade> {
        let stacks = &self.estimate.problem.stacks;
        // Each shift is checked by itself, and moving a bag changes what the other may do.
        if stacks[giver.stack].is_bag() || stacks[taker.stack].is_bag() {
            return None;
        }
        let source = self.space_of[giver.bin];
        let to = self.space_of[taker.bin];
        if !self.may_shift(giver.stack, to) || !self.may_shift(taker.stack, source) {
            return None;
        }
        let crowded = more(&self.used[to], self.cost(to, giver.stack), 1);
        let mut count = self.holdings[taker.bin][taker.stack];
        for room in &self.estimate.spaces[to].rooms {
            let enough = pieces_to_cover(&difference(&crowded, room), self.cost(to, taker.stack));
            count = count.min(enough.unwrap_or(1).max(1));
        }
        let shift = |pile, to, count| Shift { pile, to, count };
        let (out, back) = (shift(giver, to, 1), Some(shift(taker, source, count)));
        Some(Trade { out, back })
    }

    /// Returns what could move out of some spaces. A container waits until it is empty, since
    /// otherwise its contents would have to be moved back.
    fn piles_in(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<Pile> {
        let problem = self.estimate.problem;
        let mut piles = Vec::new();
        for (bin, held) in self.holdings.iter().enumerate() {
            if !is_wanted(self.space_of[bin]) {
                continue;
            }
            for stack in (0..held.len()).filter(|&stack| held[stack] > 0) {
                let holds_something = problem
                    .contents(stack)
                    .any(|inner| problem.stacks[inner].parent == Some(stack) && held[inner] > 0);
                if !holds_something {
                    piles.push(Pile { bin, stack });
                }
            }
        }
        piles
    }

    fn may_shift(&self, stack: usize, to: usize) -> bool {
        let problem = self.estimate.problem;
        let bin = self.estimate.spaces[to].bin;
        if !problem.allows(bin, stack) {
            return false;
        }
        let stack = &problem.stacks[stack];
        if stack.is_tied && self.holders[bin] != stack.carrier {
            return false;
        }
        let Some(inside) = stack.inside else {
            return true;
        };
        if bin == inside {
            return false;
        }
        // A bag with another in it could end inside itself, and any could take something tied away.
        let changes_hands = self.holders[bin] != self.holders[inside];
        for (inner, &count) in problem.stacks.iter().zip(&self.holdings[inside]) {
            if count > 0 && (inner.is_bag() || (inner.is_tied && changes_hands)) {
                return false;
            }
        }
        true
    }
}

/// Returns how few pieces cost `amounts` or more, on each gauge where they cost anything. It is
/// `None` if they cost nothing at all.
fn pieces_to_cover(amounts: &Amounts, cost: &Amounts) -> Option<u64> {
    (0..MOST_GAUGES)
        .filter(|&gauge| cost[gauge] > 0.0)
        .map(|gauge| (amounts[gauge] / cost[gauge]).ceil() as u64)
        .max()
}
