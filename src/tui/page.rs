//! A page of text to read: help, why, the log, or something proposed.

use super::planning::Planning;
use crate::command::Command;

#[derive(Default)]
pub struct Page {
    pub title: String,
    pub lines: Vec<String>,
    /// The first line on show. Past the end means the end.
    pub top: usize,
    /// What Enter carries out: commands, or a plan.
    pub proposal: Vec<Command>,
    pub planning: Option<Box<Planning>>,
}

impl Page {
    pub fn new(title: impl Into<String>, lines: Vec<String>) -> Self {
        Self {
            title: title.into(),
            lines,
            ..Self::default()
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.planning
            .as_ref()
            .is_some_and(|planning| planning.is_under_way())
    }

    pub fn has_proposal(&self) -> bool {
        !self.proposal.is_empty()
            || self
                .planning
                .as_ref()
                .is_some_and(|planning| planning.has_moves())
    }
}
