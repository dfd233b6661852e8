//! Commands about the party's treasure: loot, shares and experience.

pub mod award;
pub mod dividing;
pub mod identify;
pub mod loot;
pub mod ownership;
pub mod sharing;
