//! The engine's search by halving, for a question that cannot fail.

use std::convert::Infallible;

use crate::rules::most;

/// Returns the largest count up to `top` that `fits`. Any answer above 0 was itself tried.
pub fn most_that_fit(top: u64, mut fits: impl FnMut(u64) -> bool) -> u64 {
    let Ok(count) = most(top, |count| Ok::<bool, Infallible>(fits(count)));
    count
}

/// Finds the same count by doubling first, which takes fewer trials where it is small.
pub fn few_that_fit(top: u64, mut fits: impl FnMut(u64) -> bool) -> u64 {
    let mut known = 0;
    while known < top {
        let next = top.min(known.saturating_mul(2).max(1));
        if !fits(next) {
            return known + most_that_fit(next - known - 1, |more| fits(known + more));
        }
        known = next;
    }
    known
}
