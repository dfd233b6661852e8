//! What happens to a sheet in a fight, and the fight itself.

pub mod ammunition;
pub mod conditions;
pub mod events;
pub mod hands;
pub mod order;
pub mod rolling;
mod spoils;
pub mod throwing;
