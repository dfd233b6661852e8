//! One planner for each query. `party` has what several of them ask of the party first.

mod balance;
mod caravan;
mod fit;
mod haul;
mod haul_first;
mod lighten;
mod party;
mod stow;

pub use balance::balance;
pub use caravan::{CarrierSpec, caravan};
pub use fit::fit;
pub use haul::haul;
pub use lighten::lighten;
pub use stow::stow;
