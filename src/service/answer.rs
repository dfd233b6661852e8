//! What a request comes back with.

use serde_json::{Value as Json, json};

use crate::command::{Mode, Outcome};
use crate::report;

pub const DRY_RUN: &str = "Dry run: nothing was saved.";

/// The same answer for people and for scripts. A front end shows one or the other.
#[derive(Default)]
pub struct Answer {
    pub lines: Vec<String>,
    pub json: Json,
    /// The change that was made, if any.
    pub outcome: Option<Outcome>,
    /// A warning for whoever asked, which is not part of the answer itself.
    pub warning: Option<&'static str>,
    /// Whether the request was answered, but the answer is that something is wrong.
    pub failed: bool,
    /// What a file or a pipe gets in place of `lines`, which are made safe for a terminal.
    pub verbatim: Option<String>,
    /// These rows go before `lines`, and must be drawn black on white.
    pub qr_code: Vec<String>,
}

impl Answer {
    pub fn new(lines: Vec<String>, json: Json) -> Self {
        Self {
            lines,
            json,
            ..Self::default()
        }
    }

    pub fn from_text(text: &str) -> Self {
        let lines = text.lines().map(str::to_string).collect();
        Self::new(lines, json!({ "text": text }))
    }

    pub fn from_outcome(outcome: Outcome, mode: Mode) -> Self {
        let mut lines = report::outcome(&outcome);
        if mode.dry_run {
            lines.push(DRY_RUN.to_string());
        }
        let json = report::json::outcome(&outcome, mode.dry_run);
        Self::new(lines, json).after(outcome)
    }

    pub fn after(self, outcome: Outcome) -> Self {
        Self {
            outcome: Some(outcome),
            ..self
        }
    }
}
