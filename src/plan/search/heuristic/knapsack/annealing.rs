//! Fitting large pieces into several spaces at once, by moving and swapping them at random.
//!
//! Branch and bound improves one space at a time, so it never finds that two carriers should
//! trade pieces to make way for a third. This does, and it about halves what a haul falls short
//! by. At worst, on the hoards of 200 stacks in `benches/plans`:
//!
//! | Hoard | Without | With  |
//! |-------|--------:|------:|
//! | Mixed |   1.33% | 0.59% |
//! | Heavy |   3.83% | 1.78% |
//! | Even  |   2.56% | 1.13% |
//!
//! A space may be overfull for a while, at a penalty that rises as the search cools. The chance are
//! seeded and the number of throws is fixed, so the result is the same every time.

use std::array;

use super::problem::{Knapsack, Lot};
use crate::plan::search::heuristic::amounts::Amounts;

/// For each lot and space, up to a limit.
const THROWS_FOR_EACH_PAIRING: usize = 2_000;
const MOST_THROWS: usize = 2_400_000;
const STAGES: usize = 60;
/// The most that a swap may lose, in multiples of what a lot is worth on average.
const HEAT: Schedule = Schedule {
    first: 0.5,
    last: 0.05,
};
/// What excess costs, in multiples of what room is worth on average.
const PENALTY: Schedule = Schedule {
    first: 2.0,
    last: 8.0,
};
/// Stands for endless room and for a cost that bars a lot, and can still be added and taken away.
const HUGE: f64 = 1e15;

/// Each lot's space, or one past the last space if it stays behind. A space may end slightly
/// overfull. `worth_of_all_room` is what a good stowage comes to.
pub fn anneal(knapsack: &Knapsack<'_>, lots: &[Lot], worth_of_all_room: f64) -> Vec<usize> {
    let mut annealer = Annealer::new(knapsack, lots, worth_of_all_room);
    let usual_worth = annealer.worths.iter().sum::<f64>() / lots.len() as f64;
    let throws = MOST_THROWS.min(THROWS_FOR_EACH_PAIRING * lots.len() * knapsack.spaces.len());
    for stage in 0..STAGES {
        let heat = HEAT.at(stage) * usual_worth;
        let penalty = PENALTY.at(stage);
        for _ in 0..throws / STAGES {
            annealer.throw(heat, penalty);
        }
    }
    annealer.places.truncate(lots.len());
    annealer.places
}

/// A figure that changes evenly from the first stage to the last.
struct Schedule {
    first: f64,
    last: f64,
}

impl Schedule {
    fn at(&self, stage: usize) -> f64 {
        self.first + (self.last - self.first) * stage as f64 / (STAGES - 1) as f64
    }
}

/// Where each lot is, and what that makes of each place.
///
/// Every change is a swap of two lots. To make it so there is one more place, *behind*, where
/// everything costs nothing, and one more lot, the *blank*, which is nothing and can be anywhere.
/// Costs and rooms are all converted to worth, so that excess can be set against gain.
struct Annealer {
    /// For each lot and place.
    costs: Vec<Vec<Amounts>>,
    /// For each lot.
    worths: Vec<f64>,
    places: Vec<usize>,
    /// For each place. `used` and `excess` always agree with `places`.
    rooms: Vec<Vec<Amounts>>,
    used: Vec<Amounts>,
    excess: Vec<f64>,
    behind: usize,
    blank: usize,
    chance: Chance,
}

impl Annealer {
    /// Everything starts behind.
    fn new(knapsack: &Knapsack<'_>, lots: &[Lot], worth_of_all_room: f64) -> Self {
        let rates = knapsack.scale.map(|scale| scale * worth_of_all_room);
        let behind = knapsack.spaces.len();
        let blank = lots.len();

        let mut costs = vec![vec![Amounts::default(); behind + 1]; blank + 1];
        let mut worths = vec![0.0; blank + 1];
        for (index, &lot) in lots.iter().enumerate() {
            worths[index] = knapsack.worth_of(lot);
            for (place, space) in knapsack.spaces.iter().enumerate() {
                costs[index][place] = in_worth(&space.costs[lot.stack], &rates, lot.count);
            }
        }
        let mut rooms = Vec::new();
        for space in knapsack.spaces {
            let own = space.rooms.iter().map(|room| in_worth(room, &rates, 1));
            rooms.push(own.collect());
        }
        rooms.push(vec![Amounts::default()]);

        Self {
            costs,
            worths,
            places: vec![behind; blank + 1],
            rooms,
            used: vec![Amounts::default(); behind + 1],
            excess: vec![0.0; behind + 1],
            behind,
            blank,
            chance: Chance(1),
        }
    }

    /// Picks two lots, and swaps them unless that loses too much.
    fn throw(&mut self, heat: f64, penalty: f64) {
        self.places[self.blank] = self.chance.below(self.behind + 1);
        let one = self.chance.below(self.blank);
        // About a quarter of the throws land on the blank, and so are plain moves.
        let sides = self.blank + self.blank / 3 + 1;
        let other = self.chance.below(sides).min(self.blank);
        let from = self.places[one];
        let to = self.places[other];
        if from == to {
            return;
        }

        let used_from = self.used_after(from, one, other);
        let used_to = self.used_after(to, other, one);
        let excess_from = excess(&self.rooms[from], &used_from);
        let excess_to = excess(&self.rooms[to], &used_to);
        let more_excess = excess_from + excess_to - self.excess[from] - self.excess[to];
        // 1 if `one` is picked up, -1 if it is put down, and 0 between two spaces.
        let direction = i8::from(from == self.behind) - i8::from(to == self.behind);
        let gain = f64::from(direction) * (self.worths[one] - self.worths[other]);
        let loss = penalty * more_excess - gain;

        // Small losses are often taken and large ones seldom. The usual `exp` could differ
        // between machines, and a cube cannot.
        let roll = self.chance.fraction();
        if loss <= heat * roll * roll * roll {
            self.places.swap(one, other);
            self.used[from] = used_from;
            self.used[to] = used_to;
            self.excess[from] = excess_from;
            self.excess[to] = excess_to;
        }
    }

    fn used_after(&self, place: usize, leaving: usize, arriving: usize) -> Amounts {
        let mut used = self.used[place];
        let out = &self.costs[leaving][place];
        let into = &self.costs[arriving][place];
        for (gauge, used) in used.iter_mut().enumerate() {
            *used += into[gauge] - out[gauge];
        }
        used
    }
}

fn in_worth(amounts: &Amounts, rates: &Amounts, count: u64) -> Amounts {
    array::from_fn(|gauge| (amounts[gauge] * rates[gauge] * count as f64).min(HUGE))
}

/// How far `used` is past the kindest of the rooms. This is the innermost loop, and bare
/// comparisons are quicker than `f64::max`, which must look for NaN.
fn excess(rooms: &[Amounts], used: &Amounts) -> f64 {
    let mut least = f64::MAX;
    for room in rooms {
        let mut past = 0.0;
        for (used, room) in used.iter().zip(room) {
            past += if used > room { used - room } else { 0.0 };
        }
        least = if past < least { past } else { least };
    }
    least
}

/// A linear congruential generator, of which only the high bits are used.
struct Chance(u64);

impl Chance {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    /// From 0 up to 1.
    fn fraction(&mut self) -> f64 {
        const SIDES: usize = 1_024;
        self.below(SIDES) as f64 / SIDES as f64
    }
}
