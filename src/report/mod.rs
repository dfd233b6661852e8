//! Answers in words, for the shell, the app's pages and the exports. Most are a list of lines.
//! [`json`] has the same answers for scripts.

mod catalogue;
pub mod character;
mod find;
mod item;
pub mod json;
mod ledger;
mod outcome;
mod party;
mod rules;
mod saves;
mod sheet;
pub mod time;

pub use catalogue::{catalogue, figures};
pub use find::{Found, find};
pub use item::{after_name, facts_of, fill, item_facts, item_label, quantity};
pub use ledger::{ledger, plain_ledger};
pub use outcome::{effect, effects, gist, outcome, plan};
pub use party::{Summary, pace_line, party, road_line};
pub use rules::{games, rules};
pub use saves::{findings, log, parties};
pub use sheet::{breaches, company, remarks, sheet, standing, title, wealth, whereabouts};
