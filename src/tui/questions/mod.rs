//! What the prompts ask. Each question turns what has been typed into choices.

mod accounts;
pub mod adding;
pub mod carriers;
pub mod character;
pub mod command_line;
pub mod fight;
pub mod find;
pub mod inviting;
pub mod journal;
mod journeys;
pub mod money;
pub mod moving;
mod names;
pub mod plans;
pub mod riding;
pub mod rolling;
pub mod shopping;
pub mod spending;
pub mod time;
mod treasure;
