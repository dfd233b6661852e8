//! An open party: where the files of `store` meet the values of `model` and the commands.

mod check;
mod contents;
mod failures;
mod migrate;
mod open;
mod own_changes;
mod parsed;
mod revision;
mod roster;
mod shelf;
mod start;
#[cfg(test)]
mod tests;
mod undo;

pub use check::Findings;
pub use migrate::migrated;
pub use open::{Campaign, Mode};
pub use own_changes::Direction;
pub use shelf::{Shelf, Shelved};
pub use start::{Seed, create, is_bare_name, locate, pointed_to, user_shelf};
pub use undo::LogLine;
