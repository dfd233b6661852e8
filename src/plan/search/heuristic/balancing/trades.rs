//! The moves and swaps that are worth weighing up.

use super::balancer::{Balancer, Pile, Shift, Trade};
use crate::plan::search::heuristic::amounts::{
    Amounts, MOST_GAUGES, SLACK, difference, fitting, more,
};

/// One search for a swap may use one part in this many of the weighings that are left.
const SWAP_SHARE: usize = 4;

impl Balancer<'_, '_> {
    /// From each overfull space to each other space.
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

    /// The counts worth trying: just enough for the giver, and as many as the taker has room for.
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

    /// Between each overfull space and each that is not.
    pub fn swaps(&self) -> Vec<Trade> {
        let givers = self.piles_in(|space| self.is_overfull(space));
        let takers = self.piles_in(|space| !self.is_overfull(space));
        let mut pairs_left = self.weighings_left / SWAP_SHARE;
        let mut trades = Vec::new();
        for &giver in &givers {
            for &taker in &takers {
                if pairs_left == 0 {
                    return trades;
                }
                pairs_left -= 1;
                if let Some(trade) = self.swap(giver, taker) {
                    trades.push(trade);
                }
            }
        }
        trades
    }

    /// One piece of `giver`, for as few of `taker` as make way for it.
    fn swap(&self, giver: Pile, taker: Pile) -> Option<Trade> {
        let stacks = &self.estimate.puzzle.stacks;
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
        Some(Trade {
            out: Shift {
                pile: giver,
                to,
                count: 1,
            },
            back: Some(Shift {
                pile: taker,
                to: source,
                count,
            }),
        })
    }

    /// What could move out of some spaces. A container waits until it is empty, since otherwise
    /// its contents would have to be moved back.
    fn piles_in(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<Pile> {
        let puzzle = self.estimate.puzzle;
        let mut piles = Vec::new();
        for (bin, held) in self.holdings.iter().enumerate() {
            if !is_wanted(self.space_of[bin]) {
                continue;
            }
            for stack in (0..held.len()).filter(|&stack| held[stack] > 0) {
                let holds_something = puzzle
                    .contents(stack)
                    .any(|inner| puzzle.stacks[inner].parent == Some(stack) && held[inner] > 0);
                if !holds_something {
                    piles.push(Pile { bin, stack });
                }
            }
        }
        piles
    }

    fn may_shift(&self, stack: usize, to: usize) -> bool {
        let puzzle = self.estimate.puzzle;
        let bin = self.estimate.spaces[to].bin;
        if !puzzle.allows(bin, stack) {
            return false;
        }
        let stack = &puzzle.stacks[stack];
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
        for (inner, &count) in puzzle.stacks.iter().zip(&self.holdings[inside]) {
            if count > 0 && (inner.is_bag() || (inner.is_tied && changes_hands)) {
                return false;
            }
        }
        true
    }
}

/// How few pieces cost `amounts` or more, on each gauge where they cost anything. `None` if they
/// cost nothing at all.
fn pieces_to_cover(amounts: &Amounts, cost: &Amounts) -> Option<u64> {
    (0..MOST_GAUGES)
        .filter(|&gauge| cost[gauge] > 0.0)
        .map(|gauge| (amounts[gauge] / cost[gauge]).ceil() as u64)
        .max()
}
