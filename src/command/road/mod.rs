//! Commands about the road: journeys, mounts and teams.

pub mod hitching;
pub mod march;
pub mod riding;
pub mod travel;
