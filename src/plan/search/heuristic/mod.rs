//! Searches for puzzles that are too large to try in full.
//!
//! Asking the engine is slow, so these measure an `estimate` once and do their arithmetic on that,
//! in floats (`amounts`). The engine then has the last word on what they propose.
//!
//! - `bags` hands out the sink's bags first, since they change how much room there is.
//! - `knapsack` fills that room with the most worth.
//! - `balancing` shifts pieces from those who have too much to those who have room.
//! - `loading` fills one carrier after another until nothing is left.
//! - `correcting` takes from and adds to a proposal until the engine agrees with it.

pub mod amounts;
pub mod bags;
pub mod balancing;
pub mod correcting;
pub mod estimate;
pub mod knapsack;
pub mod loading;
