//! Finding the best arrangement of a problem.
//!
//! `haul` (which also serves `stow`), `lighten`, `balance` and `caravan` each answer one question.
//! They use the `exhaustive` search if the problem is small, and only that can prove an answer
//! best.
//!
//! Asking the rules is slow, so a large problem is measured once, into an `estimate`, and searched
//! in floats (`amounts`). The sink's `bags` are handed out first, since they change the room.
//! Then `knapsack` fills the room with the most worth, `balance` shifts pieces to whoever has room,
//! or `bin_packing` fills carrier after carrier. Last, `correction` makes the rules agree.

mod amounts;
mod bags;
mod balance;
mod bin_packing;
mod binary_search;
mod caravan;
mod correction;
mod estimate;
mod exhaustive;
mod haul;
mod knapsack;
mod lighten;
mod solution;

pub use balance::best_pace;
pub use bin_packing::Needed;
pub use binary_search::{few_that_fit, most_that_fit};
pub use caravan::{Headcount, count_carriers, share_out};
pub use haul::take_most;
pub use lighten::keep_most;
pub use solution::{Attempt, Solution};
