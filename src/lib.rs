//! packmule: gear, containers and encumbrance for tabletop games.
//!
//! Each module uses only those above it in the table of `docs/architecture.md`.
//! The library serves the binary and its tests, and is not a stable interface.

#![cfg_attr(
    not(test),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic)
)]

pub mod campaign;
pub mod cli;
pub mod command;
pub mod contents;
pub mod exchange;
pub mod format;
pub mod limits;
pub mod machine;
pub mod model;
pub mod notation;
pub mod parse;
pub mod plan;
pub mod refusal;
pub mod report;
pub mod rules;
pub mod service;
pub mod state;
pub mod store;
pub mod table;
pub mod text;
pub mod tui;
