//! What a sheet, a character and a party hold, as plain data that each front end lays out.
//!
//! The rules of play are applied here or below, so that no two front ends can disagree. Each part
//! can be made alone, which lets a screen make only what is in sight. Throughout, `index` is a
//! carrier's place in the party.

pub mod actions;
pub mod carrier;
pub mod change;
pub mod character;
pub mod destinations;
pub mod fight;
pub mod item;
pub mod party;
pub mod sheet;
pub mod shops;
pub mod suggestions;
pub mod supplies;
pub mod time;
pub mod usables;
