//! An open party: where the files of `store` meet the values of `model` and the commands.

mod check;
mod contents;
mod create;
mod disk_errors;
mod duplicates;
mod interface;
mod local;
mod log;
mod migrate;
mod open;
mod parsed;
mod recent;
mod revert;
mod save;
mod session;
#[cfg(test)]
mod tests;
mod undo;
mod view;

pub use check::Findings;
pub use create::{PARTY_VARIABLE, Seed, create, is_bare_name, known_parties, locate, pointed_to};
pub use interface::{Change, OpenParty};
pub use local::LocalParty;
pub use log::LogLine;
pub use migrate::migrated;
pub use open::Campaign;
pub use recent::{Joined, KnownParties, KnownParty};
pub use session::Session;
pub use view::{PartyView, seen_by};
