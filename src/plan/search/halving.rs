//! The engine's search by halving, for a question that cannot fail.

use std::convert::Infallible;

use crate::rules::most;

/// The largest count up to `top` that `fits`. Any answer above 0 was itself tried.
pub fn most_that_fit(top: u64, mut fits: impl FnMut(u64) -> bool) -> u64 {
    let Ok(count) = most(top, |count| Ok::<bool, Infallible>(fits(count)));
    count
}
