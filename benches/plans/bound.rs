//! The most that any haul could be worth if pieces could be cut at will.
//!
//! Give each carrier any price for a pound and for a point of bulk. No haul is worth more than all
//! the room at those prices, plus what each piece is worth above its cheapest price. Every set of
//! prices is thus a true bound, and the ellipsoid method only looks for a low one.
//!
//! Rooms and prices are flat lists: weight and bulk for the first carrier, and then for the next.

use packmule::rules::{Load, names};
use packmule::state::State;

const GAUGES: usize = 2;
const CUTS: usize = 8_000;
/// In gp: where the search for prices starts, and further than any could usefully be from there.
const FIRST_PRICE: f64 = 100.0;
const REACH: f64 = 20_000.0;

struct Piece {
    count: f64,
    worth: f64,
    size: [f64; GAUGES],
}

/// The stash is the last carrier. `known` is the worth of a haul that exists.
pub fn upper_bound(state: &State, known: f64) -> f64 {
    let stash = state.sheets.len() - 1;
    let pieces = pieces(&state.load(stash));

    // Each carrier spends its spare band either on weight or on bulk, and every choice is tried.
    let mut choices: Vec<Vec<f64>> = vec![Vec::new()];
    for carrier in 0..stash {
        let rooms = rooms_of(state, carrier);
        let mut longer = Vec::new();
        for others in &choices {
            for room in &rooms {
                longer.push([others.as_slice(), room].concat());
            }
        }
        choices = longer;
    }
    let mut highest = known;
    for rooms in &choices {
        highest = highest.max(lowest_bound(&pieces, rooms, highest));
    }
    highest
}

fn pieces(hoard: &Load<'_>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (index, row) in hoard.rows.iter().enumerate() {
        pieces.push(Piece {
            count: row.count as f64,
            worth: hoard.worth(index).unwrap().unwrap().approx(),
            size: [names::WEIGHT, "bulk"].map(|name| figure(hoard, index, name)),
        });
    }
    pieces
}

fn figure(load: &Load<'_>, row: usize, name: &str) -> f64 {
    let field = load.field(row, name).unwrap();
    field.number().unwrap().unwrap().approx()
}

/// Measured to a hundredth and rounded up, so that the bound stays true.
fn rooms_of(state: &State, carrier: usize) -> Vec<Vec<f64>> {
    let load = state.load(carrier);
    let pace = state.pace();
    let mut rooms: Vec<Vec<f64>> = Vec::new();
    for first in 0..GAUGES {
        let room = load.headroom(first, 100, |own| own >= pace).unwrap();
        rooms.push(room.iter().map(|room| room.approx() + 0.01).collect());
    }
    rooms.dedup();
    rooms
}

/// Stops early once it is under `enough`.
fn lowest_bound(pieces: &[Piece], rooms: &[f64], enough: f64) -> f64 {
    let mut ellipsoid = Ellipsoid::ball(rooms.len());
    let mut lowest = f64::INFINITY;
    for _ in 0..CUTS {
        let prices = &ellipsoid.centre;
        let slope = if let Some(negative) = prices.iter().position(|price| *price < 0.0) {
            // A negative price gives no bound, so cut towards the positive.
            axis(prices.len(), negative, -1.0)
        } else {
            let tangent = bound_at(pieces, rooms, prices);
            lowest = lowest.min(tangent.bound);
            tangent.slope
        };
        if lowest <= enough || !ellipsoid.cut(&slope) {
            break;
        }
    }
    lowest
}

/// The bound at some prices, and how it changes with each.
struct Tangent {
    bound: f64,
    slope: Vec<f64>,
}

fn bound_at(pieces: &[Piece], rooms: &[f64], prices: &[f64]) -> Tangent {
    let mut bound = dot(rooms, prices);
    let mut slope = rooms.to_vec();
    for piece in pieces {
        let (carrier, price) = prices
            .chunks(GAUGES)
            .map(|own| dot(own, &piece.size))
            .enumerate()
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .unwrap();
        if piece.worth > price {
            bound += piece.count * (piece.worth - price);
            for (gauge, size) in piece.size.iter().enumerate() {
                slope[GAUGES * carrier + gauge] -= piece.count * size;
            }
        }
    }
    Tangent { bound, slope }
}

/// A region that always has the best prices in it, since the bound is convex.
struct Ellipsoid {
    centre: Vec<f64>,
    shape: Vec<Vec<f64>>,
}

impl Ellipsoid {
    fn ball(dimensions: usize) -> Self {
        Self {
            centre: vec![FIRST_PRICE; dimensions],
            shape: (0..dimensions)
                .map(|along| axis(dimensions, along, REACH * REACH))
                .collect(),
        }
    }

    /// Becomes the least ellipsoid around its downhill half. False if it is too thin to cut.
    fn cut(&mut self, slope: &[f64]) -> bool {
        let step: Vec<f64> = self.shape.iter().map(|row| dot(row, slope)).collect();
        let depth = dot(&step, slope);
        if depth <= 1.0e-6 {
            return false;
        }
        let n = self.centre.len() as f64;
        for (index, row) in self.shape.iter_mut().enumerate() {
            self.centre[index] -= step[index] / depth.sqrt() / (n + 1.0);
            for (cell, across) in row.iter_mut().zip(&step) {
                let flattened = *cell - 2.0 / (n + 1.0) * (step[index] * across) / depth;
                *cell = flattened * n * n / (n * n - 1.0);
            }
        }
        true
    }
}

fn axis(dimensions: usize, along: usize, length: f64) -> Vec<f64> {
    let mut axis = vec![0.0; dimensions];
    axis[along] = length;
    axis
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
