//! The history as people read it: what was done, when in the game, and by whom.

use serde::{Deserialize, Serialize};

use super::open::Campaign;
use crate::store::Mark;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LogLine {
    pub clock: String,
    /// The player who did it. `None` is the GM.
    pub by: Option<String>,
    pub said: String,
    pub undone: bool,
    /// The game time that passed, if that is all that happened.
    pub idle_seconds: Option<u64>,
}

impl Campaign {
    /// The oldest change comes first.
    pub fn log(&self) -> Vec<LogLine> {
        let history = self.folder.history();
        let mut lines = Vec::new();
        for (id, mark) in history.newest_first() {
            if let Ok(header) = history.header(id, mark) {
                let said = format!("{} {}", header.said, header.detail);
                lines.push(LogLine {
                    clock: header.clock,
                    by: header.by,
                    said: said.trim_end().to_string(),
                    idle_seconds: header.idle_seconds,
                    undone: mark != Mark::Done,
                });
            }
        }
        lines.reverse();
        lines
    }
}
