//! The knapsack problem that an estimate poses, and an answer to it.

use std::array;

use super::prices::find_prices;
use crate::plan::search::amounts::{Amounts, dot, fitting, less};
use crate::plan::search::estimate::{Estimate, Space};

/// A knapsack has several spaces, each limited on several gauges. A piece costs differently in
/// each.
///
/// To rank pieces at all, the gauges must be made one. *Prices* say what a unit of room on each
/// gauge is worth, and a piece's *density* is its worth over its cost at those prices.
pub struct Knapsack<'e> {
    pub spaces: &'e [Space],
    pub supply: &'e [u64],
    /// This is the worth of one piece of each stack.
    pub worths: Vec<f64>,
    /// This is each stack's least cost in any space, gauge by gauge.
    pub costs: Vec<Amounts>,
    /// At these prices the whole room on each gauge counts alike.
    pub scale: Amounts,
    pub prices: Vec<Amounts>,
    /// This lists the stacks that there are any of, by their density in the space that suits them
    /// best.
    pub order: Vec<usize>,
    fits_somewhere: Vec<bool>,
}

/// `held` is by space and then by stack. With `left`, it always adds up to the supply.
pub struct Packing {
    pub held: Vec<Vec<u64>>,
    pub left: Vec<u64>,
    pub worth: f64,
}

/// A lot is some pieces of one stack.
#[derive(Clone, Copy)]
pub struct Lot {
    pub stack: usize,
    pub count: u64,
}

impl<'e> Knapsack<'e> {
    /// The estimate must have its rooms.
    pub fn new(estimate: &'e Estimate<'_, '_>, supply: &'e [u64]) -> Self {
        let (spaces, stacks) = (&estimate.spaces, &estimate.problem.stacks);
        let mut knapsack = Self {
            spaces,
            supply,
            worths: stacks.iter().map(|stack| stack.worth.approx()).collect(),
            costs: (0..supply.len())
                .map(|stack| array::from_fn(|gauge| least_cost(spaces, stack, gauge)))
                .collect(),
            scale: estimate.scale(),
            prices: Vec::new(),
            fits_somewhere: Vec::new(),
            order: (0..supply.len())
                .filter(|&stack| supply[stack] > 0)
                .collect(),
        };
        let fits = |stack| (0..spaces.len()).any(|space| knapsack.fits(space, stack));
        knapsack.fits_somewhere = (0..supply.len()).map(fits).collect();
        knapsack.prices = find_prices(&knapsack);
        knapsack.order = knapsack.by_density(|stack| knapsack.least_price(stack));
        knapsack
    }

    pub fn empty(&self) -> Packing {
        Packing {
            held: vec![vec![0; self.supply.len()]; self.spaces.len()],
            left: self.supply.to_vec(),
            worth: 0.0,
        }
    }

    /// Puts as much of a lot in a space as fits in `room`, and takes that off the room.
    pub fn put(&self, packing: &mut Packing, space: usize, room: &mut Amounts, lot: Lot) {
        let cost = &self.spaces[space].costs[lot.stack];
        let count = fitting(room, cost, lot.count);
        *room = less(room, cost, count);
        packing.held[space][lot.stack] += count;
        packing.left[lot.stack] -= count;
        packing.worth += self.worths[lot.stack] * count as f64;
    }

    pub fn worth_of(&self, counts: &[u64]) -> f64 {
        let each = self.worths.iter().zip(counts);
        each.map(|(worth, &count)| worth * count as f64).sum()
    }

    pub fn is_complete(&self, packing: &Packing) -> bool {
        self.wanted().all(|stack| packing.left[stack] == 0)
    }

    /// Returns the stacks that are worth something and fit somewhere, the densest first.
    pub fn wanted(&self) -> impl Iterator<Item = usize> {
        let order = self.order.iter().copied();
        order.filter(|&stack| self.worths[stack] > 0.0 && self.fits_somewhere[stack])
    }

    /// Returns the share of the whole room that one piece takes.
    pub fn size(&self, stack: usize) -> f64 {
        dot(&self.costs[stack], &self.scale)
    }

    /// Returns what one piece pays for its room in a space. It is infinite if the piece does not
    /// fit there.
    pub fn price(&self, space: usize, stack: usize) -> f64 {
        if self.fits(space, stack) {
            dot(&self.spaces[space].costs[stack], &self.prices[space])
        } else {
            f64::INFINITY
        }
    }

    pub fn least_price(&self, stack: usize) -> f64 {
        let prices = (0..self.spaces.len()).map(|space| self.price(space, stack));
        prices.fold(f64::INFINITY, f64::min)
    }

    /// Returns whether one piece fits in a space that is otherwise empty.
    pub fn fits(&self, space: usize, stack: usize) -> bool {
        let Space { rooms, costs, .. } = &self.spaces[space];
        rooms.iter().any(|room| fitting(room, &costs[stack], 1) > 0)
    }

    /// Returns the stacks that there are any of, the densest first.
    pub fn by_density(&self, price: impl Fn(usize) -> f64) -> Vec<usize> {
        let stacks = 0..self.supply.len();
        let density = |stack| self.worths[stack] / price(stack).max(f64::MIN_POSITIVE);
        let densities: Vec<f64> = stacks.clone().map(density).collect();
        let mut order: Vec<usize> = stacks.filter(|&stack| self.supply[stack] > 0).collect();
        order.sort_by(|&a, &b| densities[b].total_cmp(&densities[a]));
        order
    }
}

/// Returns the least cost of a piece among the spaces that the gauge limits.
fn least_cost(spaces: &[Space], stack: usize, gauge: usize) -> f64 {
    spaces
        .iter()
        .filter(|space| space.rooms[0][gauge].is_finite())
        .map(|space| space.costs[stack][gauge])
        .reduce(f64::min)
        .unwrap_or(0.0)
}

/// Returns the room of a space that is worth most at these prices.
pub fn largest_room(space: &Space, prices: &Amounts) -> Amounts {
    let rooms = space.rooms.iter().copied();
    rooms
        .max_by(|a, b| dot(a, prices).total_cmp(&dot(b, prices)))
        .unwrap_or_default()
}
