//! The most that any haul could be worth if pieces could be cut at will.
//!
//! Give each carrier any price for a pound and for a point of bulk. No haul is worth more than all
//! the room at those prices, plus what each piece is worth above its cheapest price. Every set of
//! prices is thus a true bound, and the ellipsoid method only looks for a low one.

use packmule::rules::{State, names};

const CUTS: usize = 8_000;
/// In gp, further than any price could usefully be.
const REACH: f64 = 20_000.0;

struct Piece {
    count: f64,
    worth: f64,
    size: [f64; 2],
}

/// The stash is the last carrier. `known` is the worth of a haul that exists.
pub fn upper_bound(state: &State, known: f64) -> f64 {
    let carriers = state.sheets.len() - 1;
    let (hoard, pace) = (state.load(carriers), state.pace());
    let figure = |row, name| {
        hoard
            .field(row, name)
            .unwrap()
            .number()
            .unwrap()
            .unwrap()
            .approx()
    };
    let piece = |row: usize| Piece {
        count: hoard.rows[row].count as f64,
        worth: hoard.worth(row).unwrap().unwrap().approx(),
        size: [figure(row, names::WEIGHT), figure(row, "bulk")],
    };
    let pieces: Vec<Piece> = (0..hoard.rows.len()).map(piece).collect();

    // Each carrier spends its spare band either on weight or on bulk, and every choice is tried.
    let mut choices: Vec<Vec<f64>> = vec![Vec::new()];
    for carrier in 0..carriers {
        let room = |first| {
            state
                .load(carrier)
                .room(first, 100, |own| own >= pace)
                .unwrap()
                .iter()
                .map(|room| room.approx() + 0.01)
                .collect::<Vec<f64>>()
        };
        let mut rooms = vec![room(0), room(1)];
        rooms.dedup();
        choices = choices
            .iter()
            .flat_map(|others| rooms.iter().map(move |room| [&others[..], room].concat()))
            .collect();
    }
    choices.iter().fold(known, |highest, rooms| {
        highest.max(lowest(&pieces, rooms, highest))
    })
}

/// The bound at these prices, and its slope.
fn bound_at(pieces: &[Piece], rooms: &[f64], prices: &[f64]) -> (f64, Vec<f64>) {
    let (mut bound, mut slope) = (dot(rooms, prices), rooms.to_vec());
    for piece in pieces {
        let (carrier, price) = prices
            .chunks(2)
            .map(|own| dot(own, &piece.size))
            .enumerate()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap();
        if piece.worth > price {
            bound += piece.count * (piece.worth - price);
            (0..2).for_each(|gauge| slope[2 * carrier + gauge] -= piece.count * piece.size[gauge]);
        }
    }
    (bound, slope)
}

/// Stops early once it is under `enough`.
fn lowest(pieces: &[Piece], rooms: &[f64], enough: f64) -> f64 {
    let (count, size) = (rooms.len(), rooms.len() as f64);
    let axis = |along: usize, length: f64| {
        (0..count)
            .map(|other| if other == along { length } else { 0.0 })
            .collect::<Vec<f64>>()
    };
    let (mut prices, mut lowest) = (vec![100.0; count], f64::INFINITY);
    let mut shape: Vec<Vec<f64>> = (0..count).map(|along| axis(along, REACH * REACH)).collect();
    for _ in 0..CUTS {
        let slope = prices
            .iter()
            .position(|price| *price < 0.0)
            .map(|negative| axis(negative, -1.0))
            .unwrap_or_else(|| {
                let (bound, slope) = bound_at(pieces, rooms, &prices);
                lowest = lowest.min(bound);
                slope
            });
        let step: Vec<f64> = shape.iter().map(|row| dot(row, &slope)).collect();
        let depth = dot(&step, &slope);
        if lowest <= enough || depth <= 1.0e-6 {
            break;
        }
        for (index, row) in shape.iter_mut().enumerate() {
            prices[index] -= step[index] / depth.sqrt() / (size + 1.0);
            for (cell, across) in row.iter_mut().zip(&step) {
                *cell = (*cell - 2.0 / (size + 1.0) * (step[index] * across) / depth) * size * size
                    / (size * size - 1.0);
            }
        }
    }
    lowest
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
