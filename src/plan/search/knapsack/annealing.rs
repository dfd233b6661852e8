//! Fitting large pieces into several spaces at once, by simulated annealing.
//!
//! Packing one space at a time never finds that two carriers should trade pieces to make way for a
//! third. This does. Every change is a swap of two lots, and is made unless it loses more than the
//! *heat* allows, which falls from stage to stage. Most swaps are tried between lots of about one
//! size, since few others fit. A space may be overfull, at a `penalty`.
//!
//! So that every change is a swap, there is one more place, *behind*, which takes anything. Each
//! place also has a *blank*, a lot of nothing that never leaves it.
//!
//! The random numbers are seeded and the trials are counted, so the result is the same every time.

use std::array;

use fastrand::Rng;

use super::greedy;
use super::penalty::{Place, Shares, cost_shares};
use super::problem::{Knapsack, Lot, Packing};
use crate::plan::search::amounts::Amounts;

const STAGES: usize = 50;
/// A stage of this many sweeps is long enough.
const SWEEPS_IN_A_STAGE: usize = 24;
/// A search makes this many trials for each of up to two gauges, unless it has few stacks or
/// spaces, or very many lots.
const TRIALS_FOR_A_GAUGE: usize = 380_000;
const TRIALS_FOR_A_PAIR_OF_STACKS: usize = 1_000;
const TRIALS_FOR_A_SPACE: usize = 140_000;
const TRIALS_FOR_A_LOT: usize = 1_000;

/// The heat starts at this part of what a lot's room is worth, and is multiplied at each stage.
const FIRST_HEAT: f32 = 0.5;
const COOLING: f32 = 0.956;
/// The penalties start at this part of the prices, and are multiplied at each stage.
const FIRST_STRICTNESS: f32 = 0.62;
const TIGHTENING: f32 = 1.033;
/// The bridges between rooms narrow over so many stages, and are gone by this one.
const NARROWING_STAGES: f32 = 16.0;
const BRIDGES_GONE: f32 = 20.0;
/// When the states of a stage are compared, excess counts at this many times its price.
const EXCESS_WEIGHT: f32 = 2.5;

/// Each lot has this many partners to swap with: blanks, then any lots, then those of like size.
const PARTNERS: usize = 64;
const BLANKS: usize = 10;
const RANDOM: usize = 12;
const NEAREST: usize = 28;

/// Returns the best packing of each stage in the cooler half.
pub fn anneal(knapsack: &Knapsack<'_>, lots: &[Lot]) -> Vec<Packing> {
    let stacks = lots.chunk_by(|a, b| a.stack == b.stack).count();
    let gauges = knapsack.scale.iter().filter(|of| **of > 0.0).count();
    let trials = (TRIALS_FOR_A_GAUGE * gauges.min(2))
        .min(TRIALS_FOR_A_PAIR_OF_STACKS * stacks * stacks)
        .min(TRIALS_FOR_A_SPACE * knapsack.spaces.len())
        .max(TRIALS_FOR_A_LOT * lots.len());
    // A few lots settle soon, and not always well, so their trials are spent on several runs.
    let sweeps = trials.div_ceil(STAGES * lots.len().max(1));
    let runs = (sweeps / SWEEPS_IN_A_STAGE).max(1);
    let run = |seed| cool(knapsack, lots, sweeps / runs, seed as u64);
    (1..=runs).flat_map(run).collect()
}

fn cool(knapsack: &Knapsack<'_>, lots: &[Lot], sweeps: usize, seed: u64) -> Vec<Packing> {
    let mut annealer = Annealer::new(knapsack, lots, seed);
    let mut heat = FIRST_HEAT * annealer.usual_price;
    let mut strictness = FIRST_STRICTNESS;
    let mut packings = Vec::new();
    for stage in 0..STAGES {
        annealer.draw_partners();
        for place in &mut annealer.places {
            place.bridge(((BRIDGES_GONE - stage as f32) / NARROWING_STAGES).min(1.0));
        }
        let mut best = None;
        for _ in 0..sweeps {
            for place in &mut annealer.places {
                place.adapt(strictness);
            }
            let score = annealer.score();
            if stage >= STAGES / 2 && best.as_ref().is_none_or(|(best, _)| score > *best) {
                best = Some((score, annealer.pack(knapsack, lots)));
            }
            annealer.sweep(heat);
        }
        if let Some((_, (mut packing, rooms))) = best {
            greedy::fill(knapsack, knapsack.wanted().collect(), rooms, &mut packing);
            packings.push(packing);
        }
        heat *= COOLING;
        strictness *= TIGHTENING;
    }
    packings
}

/// In each list by lot, the blanks follow the real lots.
struct Annealer {
    /// This has a row for each lot, with its cost in each place.
    costs: Vec<Shares>,
    worths: Vec<f32>,
    place_of: Vec<usize>,
    /// Only the real lots have partners.
    partners: Vec<[u32; PARTNERS]>,
    /// The last place is behind.
    places: Vec<Place>,
    /// This is the worth of the lots that are not behind.
    worth: f32,
    /// This is about what the room of an average lot is worth.
    usual_price: f32,
    rng: Rng,
}

impl Annealer {
    fn new(knapsack: &Knapsack<'_>, lots: &[Lot], seed: u64) -> Self {
        let behind = knapsack.spaces.len();
        let (mut costs, mut worths) = (Vec::new(), Vec::new());
        let (mut all_price, mut all_size) = (0.0, 0.0);
        for &Lot { stack, count } in lots {
            for space in knapsack.spaces {
                costs.push(cost_shares(&space.costs[stack], &knapsack.scale, count));
            }
            costs.push(Shares::default());
            let worth = knapsack.worths[stack] * count as f64;
            worths.push(worth as f32);
            // Room is nearly free where nearly everything fits, so a little of the worth is added.
            all_price += knapsack.least_price(stack) * count as f64 + worth / 18.0;
            all_size += knapsack.size(stack) * count as f64;
        }
        let place_of: Vec<usize> = lots.iter().map(|_| behind).chain(0..=behind).collect();
        worths.resize(place_of.len(), 0.0);
        costs.resize(place_of.len() * (behind + 1), Shares::default());

        let place = |space| Place::new(knapsack, space, all_price / all_size / 2.0);
        Self {
            costs,
            worths,
            place_of,
            partners: nearest_in_size(knapsack, lots),
            places: (0..behind).map(place).chain([Place::default()]).collect(),
            worth: 0.0,
            usual_price: (all_price / lots.len() as f64) as f32,
            rng: Rng::with_seed(seed),
        }
    }

    fn draw_partners(&mut self) {
        let (lots, all) = (self.partners.len() as u32, self.place_of.len() as u32);
        for partners in &mut self.partners {
            partners[..BLANKS].fill_with(|| self.rng.u32(lots..all));
            partners[BLANKS..BLANKS + RANDOM].fill_with(|| self.rng.u32(..lots));
        }
    }

    /// Offers each lot one swap.
    fn sweep(&mut self, heat: f32) {
        let (lots, width) = (self.partners.len(), self.places.len());
        let (places, place_of) = (&mut self.places[..], &mut self.place_of[..]);
        let (costs, worths) = (&self.costs[..], &self.worths[..]);
        for (one, partners) in self.partners.iter().enumerate() {
            let [pick, roll, ..] = self.rng.u64(..).to_le_bytes();
            let other = partners[usize::from(pick) % PARTNERS] as usize;
            let (from, to) = (place_of[one], place_of[other]);
            let swapped = |place: usize, leaving: usize, arriving: usize| -> Shares {
                let out = costs[leaving * width + place];
                let into = costs[arriving * width + place];
                array::from_fn(|gauge| places[place].used[gauge] + into[gauge] - out[gauge])
            };
            let (used_from, used_to) = (swapped(from, one, other), swapped(to, other, one));
            let penalty_from = places[from].penalty_for(&used_from);
            let penalty_to = places[to].penalty_for(&used_to);
            // This is 1 if `one` is picked up, -1 if it is put down, and 0 between two spaces.
            let direction = i8::from(from == width - 1) - i8::from(to == width - 1);
            let gain = f32::from(direction) * (worths[one] - worths[other]);
            let loss = penalty_from + penalty_to - places[from].penalty - places[to].penalty - gain;

            // Small losses are often taken and large ones seldom. The usual `exp` could differ
            // between machines, and a cube cannot.
            let roll = f32::from(roll) / 256.0;
            if (loss <= heat * roll * roll * roll) & (from != to) {
                place_of[one] = to;
                place_of[other] = if other < lots { from } else { to };
                (places[from].used, places[from].penalty) = (used_from, penalty_from);
                (places[to].used, places[to].penalty) = (used_to, penalty_to);
                self.worth += gain;
            }
        }
    }

    fn score(&self) -> f32 {
        self.worth - EXCESS_WEIGHT * self.places.iter().map(Place::excess_worth).sum::<f32>()
    }

    /// The lots are the densest first, so an overfull space sheds the least dense.
    fn pack(&self, knapsack: &Knapsack<'_>, lots: &[Lot]) -> (Packing, Vec<Amounts>) {
        let spaces = knapsack.spaces.iter().zip(&self.places);
        let rooms = spaces.map(|(space, place)| space.rooms[place.room_index()]);
        let (mut packing, mut rooms): (_, Vec<_>) = (knapsack.empty(), rooms.collect());
        for (&lot, &place) in lots.iter().zip(&self.place_of) {
            if let Some(room) = rooms.get_mut(place) {
                knapsack.put(&mut packing, place, room, lot);
            }
        }
        (packing, rooms)
    }
}

/// Returns each lot's partners, which are so far only the lots of other stacks nearest in size.
fn nearest_in_size(knapsack: &Knapsack<'_>, lots: &[Lot]) -> Vec<[u32; PARTNERS]> {
    let size = |lot: &Lot| cost_shares(&knapsack.costs[lot.stack], &knapsack.scale, lot.count);
    let sizes: Vec<Shares> = lots.iter().map(size).collect();
    let count = NEAREST.min(lots.len());
    let mut all = Vec::new();
    for (lot, size) in lots.iter().zip(&sizes) {
        let mut others = Vec::with_capacity(lots.len());
        for (index, (other, its_size)) in lots.iter().zip(&sizes).enumerate() {
            let gaps = size.iter().zip(its_size).map(|(a, b)| (a - b).abs());
            let gap = gaps.sum::<f32>() + f32::from(other.stack == lot.stack) * 1e9;
            // Floats that are not negative sort as their bits do.
            others.push(u64::from(gap.to_bits()) << 32 | index as u64);
        }
        others.select_nth_unstable(count - 1);
        others[..count].sort_unstable();
        let partner = |slot| others[(PARTNERS - 1 - slot) % count] as u32;
        all.push(array::from_fn(partner));
    }
    all
}
