//! Answers in words, for the shell, the app's pages and the exports. Most are a list of lines.
//! [`json`] has the same answers for scripts.

mod catalogue;
pub mod character;
mod check;
mod fight;
mod find;
pub mod json;
mod ledger;
mod log;
mod outcome;
mod parties;
mod party;
mod rules;
mod sheet;

pub use catalogue::{catalogue, figures};
pub use check::findings;
pub use find::{Found, find};
pub use ledger::{ledger, plain_ledger};
pub use log::log;
pub use outcome::{effect, effects, gist, outcome, plan};
pub use parties::parties;
pub use party::{PartyTable, party, party_table};
pub use rules::{games, rules};
pub use sheet::sheet;
