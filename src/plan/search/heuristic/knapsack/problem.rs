//! The knapsack problem that an estimate poses, and an answer to it.

use std::array;

use crate::plan::search::heuristic::amounts::{Amounts, dot};
use crate::plan::search::heuristic::estimate::{Estimate, Space};

/// Several spaces, each limited on several gauges, and pieces that cost differently in each.
///
/// To rank pieces at all, the gauges must be made one. *Prices* say what a unit of room on each
/// gauge is reckoned at, and a piece's *density* is its worth over its cost at those prices. No
/// one set of prices is right for every hoard, so the searches try several.
pub struct Knapsack<'e> {
    pub spaces: &'e [Space],
    /// How many of each stack there are to place.
    pub supply: &'e [u64],
    /// For one piece of each stack.
    pub worths: Vec<f64>,
    /// Each stack's least cost in any space, gauge by gauge.
    pub costs: Vec<Amounts>,
    /// The prices at which the whole room on each gauge counts alike.
    pub scale: Amounts,
    /// From nearly all on the first gauge to nearly all on the others.
    pub price_lists: Vec<Amounts>,
}

/// What is in each space. For each stack, `held` and `left` always add up to the supply.
pub struct Stowage {
    /// For each space, how many of each stack.
    pub held: Vec<Vec<u64>>,
    pub left: Vec<u64>,
    pub worth: f64,
}

/// Some pieces of one stack.
#[derive(Clone, Copy)]
pub struct Lot {
    pub stack: usize,
    pub count: u64,
}

impl<'e> Knapsack<'e> {
    /// The estimate must be aimed.
    pub fn new(estimate: &'e Estimate<'_, '_>, supply: &'e [u64]) -> Self {
        let stacks = &estimate.puzzle.stacks;
        let scale = estimate.scale();
        Self {
            spaces: &estimate.spaces,
            supply,
            worths: stacks.iter().map(|stack| stack.worth.approx()).collect(),
            costs: (0..stacks.len())
                .map(|stack| array::from_fn(|gauge| least_cost(&estimate.spaces, stack, gauge)))
                .collect(),
            scale,
            price_lists: price_lists(&scale, estimate.gauges.len()),
        }
    }

    pub fn nothing_stowed(&self) -> Stowage {
        Stowage {
            held: vec![vec![0; self.supply.len()]; self.spaces.len()],
            left: self.supply.to_vec(),
            worth: 0.0,
        }
    }

    pub fn put(&self, stowage: &mut Stowage, space: usize, lot: Lot) {
        stowage.held[space][lot.stack] += lot.count;
        stowage.left[lot.stack] -= lot.count;
        stowage.worth += self.worth_of(lot);
    }

    pub fn worth_of(&self, lot: Lot) -> f64 {
        self.worths[lot.stack] * lot.count as f64
    }

    /// The stacks that there are any of, the densest first.
    pub fn by_density(&self, costs: &[Amounts], prices: &Amounts) -> Vec<usize> {
        let mut density = Vec::with_capacity(costs.len());
        for (cost, worth) in costs.iter().zip(&self.worths) {
            density.push(worth / dot(cost, prices).max(f64::MIN_POSITIVE));
        }
        let mut order: Vec<usize> = (0..costs.len())
            .filter(|&stack| self.supply[stack] > 0)
            .collect();
        order.sort_by(|&a, &b| density[b].total_cmp(&density[a]));
        order
    }

    /// The same, without those that are worth nothing.
    pub fn wanted_by_density(&self, costs: &[Amounts], prices: &Amounts) -> Vec<usize> {
        let mut order = self.by_density(costs, prices);
        order.retain(|&stack| self.worths[stack] > 0.0);
        order
    }
}

/// Among the spaces that the gauge limits.
fn least_cost(spaces: &[Space], stack: usize, gauge: usize) -> f64 {
    spaces
        .iter()
        .filter(|space| space.rooms[0][gauge].is_finite())
        .map(|space| space.costs[stack][gauge])
        .reduce(f64::min)
        .unwrap_or(0.0)
}

fn price_lists(scale: &Amounts, gauges: usize) -> Vec<Amounts> {
    const SHARES_OF_THE_FIRST: [f64; 11] = [
        0.001, 0.05, 0.12, 0.25, 0.38, 0.5, 0.62, 0.75, 0.88, 0.95, 0.999,
    ];
    if gauges <= 1 {
        return vec![*scale];
    }
    let mut lists = Vec::new();
    for share in SHARES_OF_THE_FIRST {
        let mut prices = scale.map(|scale| scale * (1.0 - share));
        prices[0] = scale[0] * share;
        lists.push(prices);
    }
    lists
}
