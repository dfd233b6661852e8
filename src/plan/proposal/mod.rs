//! How a solution becomes a [`Plan`]: `steps` that lead to it, those as `commands` and as `words`.
//! When there is no solution, `reasons` says why.

mod commands;
mod plan;
mod reasons;
mod steps;
mod words;

pub use plan::{Plan, nothing_helps, propose};
pub use reasons::held_back;
pub use words::{left_alone_notes, pace_json, pace_words, proof_words};
