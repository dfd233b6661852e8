//! The history as people read it: what was done, when in the game, and by whom.

use serde::{Deserialize, Serialize};

use super::contents::FolderContents;
use super::open::Campaign;
use crate::model::Viewer;
use crate::state::State;
use crate::store::{Header, Mark};
use crate::text::mentions;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LogLine {
    /// Its number in the history.
    pub id: u64,
    pub clock: String,
    /// The player who did it. `None` is the GM.
    pub by: Option<String>,
    pub said: String,
    pub undone: bool,
    /// The game time that passed, if that is all that happened.
    pub idle_seconds: Option<u64>,
}

impl LogLine {
    /// How it is announced to someone else, as it happens.
    pub fn as_news(&self) -> String {
        format!("[{}] {}", self.by.as_deref().unwrap_or("GM"), self.said)
    }
}

impl Campaign {
    /// The oldest change comes first.
    pub fn log(&self, viewer: Viewer) -> Vec<LogLine> {
        self.log_after(0, viewer)
    }

    /// The changes that are newer than the one of that number.
    pub fn log_after(&self, seen: u64, viewer: Viewer) -> Vec<LogLine> {
        let history = self.folder.history();
        let censor = Censor::new(viewer, &self.contents, &self.state);
        let mut lines = Vec::new();
        for (id, mark) in history.newest_first().take_while(|(id, _)| *id > seen) {
            if let Ok(header) = history.header(id, mark)
                && let Some(said) =
                    censor.retell(&header, &format!("{} {}", header.said, header.detail))
            {
                lines.push(LogLine {
                    clock: header.clock,
                    id,
                    by: header.by.map(|author| author.name),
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

/// Decides what a viewer may read of the history.
///
/// An entry records what the players could know when it was made. A carrier may have been hidden
/// since, so every entry that touches or names one that is hidden now is kept back too.
pub(super) struct Censor {
    viewer: Viewer,
    /// The name and the file of each hidden carrier.
    hidden: Vec<(String, String)>,
}

impl Censor {
    pub fn new(viewer: Viewer, contents: &FolderContents, state: &State) -> Self {
        let mut hidden = Vec::new();
        for carrier in state.party.carriers.iter().filter(|one| one.hidden) {
            let file = contents.file_of(carrier).cloned().unwrap_or_default();
            hidden.push((carrier.name.clone(), file));
        }
        for unread in state.party.unread.iter().filter(|unread| unread.hidden) {
            let file = &unread.problem.file;
            hidden.push((unread.name.as_ref().unwrap_or(file).clone(), file.clone()));
        }
        Self { viewer, hidden }
    }

    /// What the viewer reads in place of `said`, which is from that entry. `None` is nothing at all.
    pub fn retell(&self, header: &Header, said: &str) -> Option<String> {
        if self.viewer == Viewer::Gm {
            return Some(said.to_string());
        }
        let told = header.public.as_deref().unwrap_or(said);
        let is_unguarded = |file: &str| header.public.is_none() && header.touches(file);
        let mut hidden = self.hidden.iter();
        let gives_away = hidden.any(|(name, file)| is_unguarded(file) || mentions(told, name));
        (!gives_away && !told.is_empty()).then(|| told.to_string())
    }
}
