//! The pieces that notes are parsed into.

use crate::exchange::spreadsheet::GridRow;

/// A line of a paragraph or a list, without its markup.
#[derive(Clone, Default)]
pub struct NoteLine {
    pub number: usize,
    /// In columns. A line belongs to the last one before it that has fewer.
    pub indent: usize,
    pub text: String,
    pub is_bullet: bool,
    /// All of it is.
    pub is_bold: bool,
    /// Why its markup speaks against its being gear.
    pub doubt: Option<&'static str>,
}

impl NoteLine {
    pub fn plain(number: usize, text: String) -> Self {
        Self {
            number,
            text,
            ..Self::default()
        }
    }
}

pub enum MarkdownPart {
    /// With its level, from 1.
    Heading(usize, NoteLine),
    /// The first row is the header.
    Table(Vec<GridRow>),
    Lines(Vec<NoteLine>),
}

impl MarkdownPart {
    /// Whether a spreadsheet's text would hardly have it.
    pub fn shows_markdown(&self) -> bool {
        match self {
            Self::Table(_) => true,
            Self::Heading(..) => false,
            Self::Lines(lines) => lines.iter().any(|line| line.is_bullet),
        }
    }
}
