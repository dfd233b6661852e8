//! Commands about time, and what its passing uses up.

pub mod journal;
pub mod light;
pub mod meals;
pub mod nights;
pub mod passing;
pub mod supplies;
pub mod timers;
pub mod water;
