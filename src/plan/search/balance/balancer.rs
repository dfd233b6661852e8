//! Weighing up trades, and making them.

use std::array;

use crate::plan::problem::{Goal, Holdings};
use crate::plan::search::amounts::{Amounts, SLACK, dot, less, more};
use crate::plan::search::estimate::Estimate;
use crate::rules::Fault;

/// This many moves and swaps may be tried for one goal.
const MOST_TRIALS: usize = 1_500_000;
const NEGLIGIBLE: f64 = 1e-9;

/// A pile is the pieces of one stack that are in one bin.
#[derive(Clone, Copy)]
pub struct Pile {
    pub bin: usize,
    pub stack: usize,
}

/// A shift takes some of a pile to a space.
#[derive(Clone, Copy)]
pub struct Shift {
    pub pile: Pile,
    pub to: usize,
    pub count: u64,
}

/// A trade is a move, or with `back` a swap between the same two spaces.
#[derive(Clone, Copy)]
pub struct Trade {
    pub out: Shift,
    pub back: Option<Shift>,
}

/// This is an arrangement on its way to the goal, and how full that makes each space.
pub struct Balancer<'p, 'a> {
    /// Its rooms are measured with nothing held, so each is the whole of what a space takes.
    pub estimate: Estimate<'p, 'a>,
    scale: Amounts,
    pub holdings: Holdings,
    /// This is the carrier who has each bin.
    pub holders: Vec<usize>,
    /// This is the space that each bin's contents weigh on.
    pub space_of: Vec<usize>,
    /// Each space's figure is the engine's at the start of a descent, and is estimated from then
    /// on.
    pub used: Vec<Amounts>,
    pub trials_left: usize,
}

impl<'p, 'a> Balancer<'p, 'a> {
    pub fn new(measured: &Estimate<'p, 'a>, goal: Goal, holdings: Holdings) -> Result<Self, Fault> {
        let problem = measured.problem;
        let mut estimate = measured.within(&holdings);
        estimate.measure_rooms(goal, &problem.empty())?;
        Ok(Self {
            scale: estimate.scale(),
            holders: problem.holders(&holdings),
            space_of: (0..problem.bins.len())
                .map(|bin| space_of(&estimate, bin))
                .collect(),
            used: vec![Amounts::default(); estimate.spaces.len()],
            trials_left: MOST_TRIALS,
            estimate,
            holdings,
        })
    }

    /// Replaces the estimate's figures by the engine's. `is_met` is its verdict on each unit.
    pub fn measure_again(&mut self, is_met: &[bool]) -> Result<(), Fault> {
        let problem = self.estimate.problem;
        let nothing = problem.empty();
        let units = problem.units_by_bin(&self.holdings);
        for index in 0..self.used.len() {
            self.used[index] = self
                .estimate
                .actually_used(index, &self.holdings, &nothing)?;
            // What the engine accepts is room, whatever the estimate made of it.
            let space = &mut self.estimate.spaces[index];
            if units[space.bin].is_some_and(|unit| is_met[unit]) {
                space.rooms.push(self.used[index]);
            }
        }
        self.scale = self.estimate.scale();
        Ok(())
    }

    pub fn make(&mut self, Shift { pile, to, count }: Shift) {
        let Pile { bin, stack } = pile;
        let source = self.space_of[bin];
        self.used[source] = less(&self.used[source], self.cost(source, stack), count);
        self.used[to] = more(&self.used[to], self.cost(to, stack), count);
        self.holdings[bin][stack] -= count;
        self.holdings[self.estimate.spaces[to].bin][stack] += count;
        if self.estimate.problem.stacks[stack].is_bag() {
            self.holders = self.estimate.problem.holders(&self.holdings);
        }
    }

    /// Returns the greatest gain, and of equal gains the one that shifts least.
    pub fn choose(&mut self, mut trades: Vec<Trade>) -> Option<Trade> {
        trades.truncate(self.trials_left);
        self.trials_left -= trades.len();
        let mut best = None;
        let mut best_gain = f64::NEG_INFINITY;
        let mut best_size = f64::INFINITY;
        for trade in trades {
            let Shift { pile, to, count } = trade.out;
            let gain = self.gain(self.space_of[pile.bin], &trade) + self.gain(to, &trade);
            let size = dot(self.cost(to, pile.stack), &self.scale) * count as f64;
            let gains_more = gain > best_gain + NEGLIGIBLE;
            let gains_as_much = gain > best_gain - NEGLIGIBLE;
            if gain > NEGLIGIBLE && (gains_more || (gains_as_much && size < best_size)) {
                best = Some(trade);
                best_gain = gain;
                best_size = size;
            }
        }
        best
    }

    /// Returns how much less excess one of a trade's two spaces would have.
    fn gain(&self, space: usize, trade: &Trade) -> f64 {
        let before = &self.used[space];
        let mut after = *before;
        for shift in [Some(trade.out), trade.back].into_iter().flatten() {
            let change = if shift.to == space { more } else { less };
            after = change(&after, self.cost(space, shift.pile.stack), shift.count);
        }
        self.excess(space, before) - self.excess(space, &after)
    }

    /// Returns how far past its room a space would be, by the kindest of its rooms.
    fn excess(&self, space: usize, used: &Amounts) -> f64 {
        let mut least = f64::INFINITY;
        for room in &self.estimate.spaces[space].rooms {
            let past = array::from_fn(|gauge| (used[gauge] - room[gauge] - SLACK).max(0.0));
            least = least.min(dot(&past, &self.scale));
        }
        least
    }

    pub fn is_overfull(&self, space: usize) -> bool {
        self.excess(space, &self.used[space]) > 0.0
    }

    pub fn cost(&self, space: usize, stack: usize) -> &Amounts {
        &self.estimate.spaces[space].costs[stack]
    }
}

/// Returns a bin's own space. A rider's hands have none, and weigh on the last hands before them.
fn space_of(estimate: &Estimate<'_, '_>, bin: usize) -> usize {
    let bins = &estimate.problem.bins;
    let mut spaces = estimate.spaces.iter();
    spaces
        .rposition(|space| space.bin == bin || (space.bin < bin && bins[space.bin].is_hands()))
        .unwrap_or(0)
}
