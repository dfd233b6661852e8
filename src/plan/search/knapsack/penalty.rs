//! What annealing charges a space for being overfull.
//!
//! The charge on each gauge starts from its price. It rises while that gauge is overfull and falls
//! back while it is not, which keeps every space close to full, now over and now under.

use std::array;

use super::problem::Knapsack;
use crate::plan::search::amounts::Amounts;

/// These are [`Amounts`] as shares of the whole room, in a form that fits one vector register.
pub type Shares = [f32; 4];

/// This stands for endless room. A barred piece costs its square.
const ENDLESS: f64 = 1e6;
/// After each sweep, a gauge's charge is multiplied by one of these.
const WHILE_OVERFULL: f32 = 1.027;
const WHILE_NOT: f32 = 0.964;
const MOST_SURCHARGE: f32 = 1_000.0;
/// The way from one of a space's rooms to the next is bridged in this many steps.
const BRIDGE_STEPS: u8 = 6;

fn shares(amounts: &Amounts, scale: &Amounts, count: u64, most: f64) -> Shares {
    let share = |gauge| Some(amounts.get(gauge)? * scale[gauge] * count as f64);
    array::from_fn(|gauge: usize| share(gauge).map_or(0.0, |share: f64| share.min(most) as f32))
}

pub fn cost_shares(cost: &Amounts, scale: &Amounts, count: u64) -> Shares {
    shares(cost, scale, count, ENDLESS * ENDLESS)
}

/// This is the state of one space. The default has no limits, and stands for staying behind.
#[derive(Default)]
pub struct Place {
    pub used: Shares,
    /// This is always the penalty for `used`.
    pub penalty: f32,
    /// Of the rooms and the bridges between them, this one suits `used` best.
    room: Shares,
    rates: Shares,
    prices: Shares,
    surcharges: Shares,
    rooms: Vec<Shares>,
    bridges: Vec<Shares>,
}

impl Place {
    /// `least_price` is added to every gauge, so that none can be overfilled for nothing.
    pub fn new(knapsack: &Knapsack<'_>, space: usize, least_price: f64) -> Self {
        let scale = &knapsack.scale;
        let mut prices = Shares::default();
        for (gauge, price) in knapsack.prices[space].iter().enumerate() {
            prices[gauge] = ((price / scale[gauge]).max(0.0) + least_price) as f32;
        }
        let rooms = knapsack.spaces[space].rooms.iter();
        Self {
            prices,
            surcharges: [1.0; 4],
            rooms: rooms.map(|room| shares(room, scale, 1, ENDLESS)).collect(),
            ..Self::default()
        }
    }

    pub fn penalty_for(&self, used: &Shares) -> f32 {
        excess(used, &self.room, &self.rates)
    }

    pub fn excess_worth(&self) -> f32 {
        excess(&self.used, &self.room, &self.prices)
    }

    /// Lends the space rooms that lie between its real ones. Without them it would stay in
    /// whichever it filled first. As `width` falls from 1 to 0, they shrink to what the two share.
    pub fn bridge(&mut self, width: f32) {
        self.bridges.clear();
        for pair in self.rooms.windows(2).filter(|_| width > 0.0) {
            for step in 1..BRIDGE_STEPS {
                let along = f32::from(step) / f32::from(BRIDGE_STEPS);
                self.bridges.push(array::from_fn(|gauge| {
                    let (from, to) = (pair[0][gauge], pair[1][gauge]);
                    width * (from + along * (to - from)) + (1.0 - width) * from.min(to)
                }));
            }
        }
    }

    /// Changes the charges by how full the space is, and chooses its room again.
    pub fn adapt(&mut self, strictness: f32) {
        for (gauge, surcharge) in self.surcharges.iter_mut().enumerate() {
            let is_over = self.used[gauge] > self.room[gauge] + 1e-6;
            let factor = if is_over { WHILE_OVERFULL } else { WHILE_NOT };
            *surcharge = (*surcharge * factor).clamp(1.0, MOST_SURCHARGE);
            self.rates[gauge] = self.prices[gauge] * strictness * *surcharge;
        }
        self.penalty = self.rooms.first().map_or(0.0, |_| f32::MAX);
        for room in self.rooms.iter().chain(&self.bridges) {
            let penalty = excess(&self.used, room, &self.rates);
            // The space keeps its room for as long as no other is better.
            if penalty < self.penalty || (penalty == self.penalty && *room == self.room) {
                (self.room, self.penalty) = (*room, penalty);
            }
        }
    }

    /// Returns the position of the chosen room among the space's real ones.
    pub fn room_index(&self) -> usize {
        let mut rooms = self.rooms.iter();
        rooms.position(|room| *room == self.room).unwrap_or(0)
    }
}

/// This is the innermost loop. Adding `abs` drops what is negative without a branch, and the order
/// of the sum lets it be done on all gauges at once.
fn excess(used: &Shares, room: &Shares, rates: &Shares) -> f32 {
    let twice: Shares = array::from_fn(|gauge| {
        let past = used[gauge] - room[gauge];
        (past + past.abs()) * rates[gauge]
    });
    0.5 * ((twice[0] + twice[2]) + (twice[1] + twice[3]))
}
