//! The answers as JSON. Scripts rely on these fields: add to them, and never change one.

mod answers;
mod party;
mod values;

pub use answers::{
    catalogue, findings, found, journal, ledger, log, outcome, parties, plan, refusal, rules,
};
pub use party::party;
pub use values::to_text;
