//! An open party: where the files of `store` meet the values of `model` and the commands.

mod check;
mod contents;
mod failures;
mod interface;
mod local;
mod log;
mod migrate;
mod open;
mod parsed;
mod revision;
mod roster;
mod session;
mod shelf;
mod start;
#[cfg(test)]
mod tests;
mod undo;
mod view;

pub use check::Findings;
pub use interface::{Change, OpenParty};
pub use local::LocalParty;
pub use log::LogLine;
pub use migrate::migrated;
pub use open::Campaign;
pub use session::Session;
pub use shelf::{Shelf, Shelved};
pub use start::{Seed, create, is_bare_name, locate, pointed_to, user_shelf};
pub use view::{PartyView, seen_by};
