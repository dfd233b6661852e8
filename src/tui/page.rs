//! A page of text to read: help, why, the log, or something proposed.

use crate::command::Command;

#[derive(Default)]
pub struct Page {
    pub title: String,
    pub lines: Vec<String>,
    /// The first line on show. Past the end means the end.
    pub top: usize,
    /// What Enter carries out.
    pub proposal: Vec<Command>,
}

impl Page {
    pub fn new(title: impl Into<String>, lines: Vec<String>) -> Self {
        Self { title: title.into(), lines, ..Self::default() }
    }
}
