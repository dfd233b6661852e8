//! The pieces that notes are parsed into.

use crate::exchange::spreadsheet::GridRow;

/// A line of a paragraph or a list, without its markup.
#[derive(Clone, Default)]
pub struct NoteLine {
    pub number: usize,
    /// The indent in columns. A line belongs to the last one before it that is indented less.
    pub indent: usize,
    pub text: String,
    pub is_bullet: bool,
    /// Whether the whole line is bold.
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
    /// A heading, with its level counted from 1.
    Heading(usize, NoteLine),
    /// A table, whose first row is the header.
    Table(Vec<GridRow>),
    Lines(Vec<NoteLine>),
}

impl MarkdownPart {
    /// Whether this is markup that a spreadsheet's text would hardly have.
    pub fn shows_markdown(&self) -> bool {
        match self {
            Self::Table(_) => true,
            Self::Heading(..) => false,
            Self::Lines(lines) => lines.iter().any(|line| line.is_bullet),
        }
    }
}
