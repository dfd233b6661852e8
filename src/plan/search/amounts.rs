//! Arithmetic on costs and rooms.

use std::array;

/// Gauges past this many are left to the engine's verdict.
pub const MOST_GAUGES: usize = 3;
/// This forgives floating-point error, and is far below any real figure.
pub const SLACK: f64 = 1e-7;
/// This is the cost of a piece in a space that it may not enter.
pub const BARRED: Amounts = [f64::MAX; MOST_GAUGES];

/// This is one number for each gauge, such as weight and bulk. Room is infinite on a gauge that
/// does not limit it.
pub type Amounts = [f64; MOST_GAUGES];

/// Returns the sum of the products, where nothing times infinity is nothing.
pub fn dot(a: &Amounts, b: &Amounts) -> f64 {
    a.iter()
        .zip(b)
        .map(|(a, b)| if *a == 0.0 || *b == 0.0 { 0.0 } else { a * b })
        .sum()
}

/// Returns the same sum more quickly, for amounts that are finite.
pub fn plain_dot(a: &Amounts, b: &Amounts) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Returns `amounts` without the cost of `count` pieces.
pub fn less(amounts: &Amounts, cost: &Amounts, count: u64) -> Amounts {
    array::from_fn(|gauge| amounts[gauge] - cost[gauge] * count as f64)
}

/// Returns `amounts` with the cost of `count` more pieces.
pub fn more(amounts: &Amounts, cost: &Amounts, count: u64) -> Amounts {
    array::from_fn(|gauge| amounts[gauge] + cost[gauge] * count as f64)
}

pub fn is_same(a: &Amounts, b: &Amounts) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() < SLACK)
}

pub fn difference(a: &Amounts, b: &Amounts) -> Amounts {
    array::from_fn(|gauge| a[gauge] - b[gauge])
}

pub fn total(costs: &[Amounts], counts: &[u64]) -> Amounts {
    let mut sum = Amounts::default();
    for (cost, &count) in costs.iter().zip(counts) {
        sum = more(&sum, cost, count);
    }
    sum
}

/// Returns how many pieces fit in `room`, up to `most`.
pub fn fitting(room: &Amounts, cost: &Amounts, most: u64) -> u64 {
    // Even endless room does not take what is barred.
    if cost[0] == BARRED[0] {
        return 0;
    }
    let mut count = most;
    for (room, &cost) in room.iter().zip(cost) {
        if cost > 0.0 {
            count = count.min(((room + SLACK) / cost) as u64);
        }
    }
    count
}

/// Returns how many times over `amount` fills `room`, on one gauge.
pub fn loads(amount: f64, room: f64) -> f64 {
    if amount > 0.0 { amount / room } else { 0.0 }
}
