//! Commands about carriers themselves: who they are, their hit points, counters and rests.

pub mod carriers;
pub mod counters;
pub mod fatigue;
pub mod hit_points;
pub mod levels;
pub mod members;
pub mod rest;
pub mod set_aside;
pub mod spells;
pub mod spendable;
