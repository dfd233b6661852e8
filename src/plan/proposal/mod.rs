//! How a solution becomes a [`Plan`]: `steps` that lead to it, those as `commands` and as `text`.
//! When there is no solution, `why_not` says why.

mod commands;
mod plan;
mod steps;
mod text;
mod why_not;

pub use commands::dry_run;
pub use plan::{Plan, nothing_helps, propose};
pub use steps::Moves;
pub use text::{left_alone_notes, pace_json, pace_words, proof_words};
pub use why_not::held_back;
