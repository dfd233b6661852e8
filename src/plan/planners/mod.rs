//! One planner for each query. `party` has what several of them ask of the party first.

mod balance;
mod caravan;
mod fit;
mod haul;
mod haul_first;
mod lighten;
mod outfit;
mod party;
mod stow;

pub use balance::balance;
pub use caravan::caravan;
pub use fit::fit;
pub use haul::haul;
pub use lighten::lighten;
pub use outfit::CarrierSpec;
pub use stow::stow;
