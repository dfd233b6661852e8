//! What the prompts ask. Each question turns what has been typed into choices.

pub mod adding;
pub mod carriers;
pub mod character;
pub mod chronicle;
pub mod command_line;
pub mod find;
mod journeys;
pub mod money;
pub mod moving;
mod naming;
pub mod plans;
pub mod riding;
pub mod time;
mod treasure;
