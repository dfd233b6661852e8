//! What room is worth in each space, found as in an auction.
//!
//! Each stack bids for the spaces where its worth most exceeds the price of its room, and stays
//! behind if room costs more than it is worth. A price rises while more of a gauge is asked for
//! than there is, and falls otherwise. Bids are spread widely at first and then ever more narrowly,
//! so the prices settle near those that would be right if pieces could be cut at will.

use std::array;

use super::problem::{Knapsack, largest_room};
use crate::plan::search::amounts::{Amounts, MOST_GAUGES, plain_dot};

/// A bid is in proportion to the stack's density, squared this many times in the last phase.
const MOST_SQUARINGS: u32 = 4;
const ROUNDS_IN_A_PHASE: usize = 12;
/// No price falls below this part of its space's highest, since it could not rise again in time.
const LEAST_PART: f64 = 0.05;

/// A bidder has a worth, a count, and a cost in each space that it fits in.
type Bidder = (f64, f64, Vec<(usize, Amounts)>);

/// Returns the prices in each space. A gauge that does not limit a space is free there.
pub fn find_prices(knapsack: &Knapsack<'_>) -> Vec<Amounts> {
    let Knapsack { spaces, scale, .. } = *knapsack;
    let mut bidders = Vec::new();
    let (mut all_worth, mut all_size) = (0.0, 0.0);
    for stack in knapsack.wanted() {
        let (worth, count) = (knapsack.worths[stack], knapsack.supply[stack] as f64);
        all_worth += worth * count;
        all_size += knapsack.size(stack) * count;
        let open = (0..spaces.len()).filter(|&space| knapsack.fits(space, stack));
        let costs = open.map(|space| (space, spaces[space].costs[stack]));
        bidders.push((worth, count, costs.collect()));
    }
    let usual = scale.map(|scale| scale * all_worth / all_size.max(1.0));
    let is_limited = spaces
        .iter()
        .map(|space| space.rooms[0].map(f64::is_finite));
    let first = |is: [bool; MOST_GAUGES]| array::from_fn(|at| usual[at] * f64::from(is[at]));
    let mut prices: Vec<Amounts> = is_limited.map(first).collect();

    for squarings in 0..=MOST_SQUARINGS {
        // Narrow bids answer sharply to a price, so the steps shrink with them.
        let step = 1.5 / f64::from(1 << squarings).max(2.0);
        for _ in 0..ROUNDS_IN_A_PHASE {
            let demands = demands(&bidders, &prices, squarings);
            for ((space, prices), demand) in spaces.iter().zip(&mut prices).zip(demands) {
                adjust(prices, &demand, &largest_room(space, prices), &scale, step);
            }
        }
    }
    prices
}

/// Returns how much of each space is asked for. Staying behind always has a bid of 1.
fn demands(bidders: &[Bidder], prices: &[Amounts], squarings: u32) -> Vec<Amounts> {
    let mut demands = vec![Amounts::default(); prices.len()];
    let mut bids = vec![0.0; prices.len()];
    for (worth, count, costs) in bidders {
        let mut all_bids = 1.0;
        for (bid, (space, cost)) in bids.iter_mut().zip(costs) {
            // The small addition keeps the bid for free room finite.
            let density = worth / (plain_dot(cost, &prices[*space]) + worth * 1e-9);
            *bid = (0..squarings).fold(density, |bid, _| bid * bid);
            all_bids += *bid;
        }
        let pieces_to_a_bid = count / all_bids;
        for (bid, (space, cost)) in bids.iter().zip(costs) {
            for (demand, cost) in demands[*space].iter_mut().zip(cost) {
                *demand += bid * pieces_to_a_bid * cost;
            }
        }
    }
    demands
}

fn adjust(prices: &mut Amounts, demand: &Amounts, room: &Amounts, scale: &Amounts, step: f64) {
    let limited = (0..MOST_GAUGES).filter(|&gauge| room[gauge].is_finite());
    let mut highest: f64 = 0.0;
    for gauge in limited.clone() {
        let both = (demand[gauge] + room[gauge]).max(f64::MIN_POSITIVE);
        let pressure = step * (demand[gauge] - room[gauge]) / both;
        prices[gauge] *= (1.0 + pressure) / (1.0 - pressure);
        highest = highest.max(prices[gauge] / scale[gauge]);
    }
    for gauge in limited {
        prices[gauge] = prices[gauge].max(LEAST_PART * highest * scale[gauge]);
    }
}
