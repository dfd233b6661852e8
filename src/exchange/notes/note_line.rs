//! The pieces that notes are parsed into.

use crate::exchange::spreadsheet::GridRow;

pub const FRONT_MATTER: &str = "front matter";

/// A line of a paragraph or a list, without its markup.
#[derive(Clone, Default)]
pub struct NoteLine {
    pub number: usize,
    /// The indent in columns. A line belongs to the last one before it that is indented less.
    pub indent: usize,
    pub text: String,
    pub is_bullet: bool,
    /// It has no bullet, and runs on from a line that has one.
    pub runs_on: bool,
    /// Whether the whole line is bold.
    pub is_bold: bool,
    /// Its box is empty, where others in the file are ticked.
    pub is_unticked: bool,
    /// Why its markup shows that it is not gear.
    pub not_gear: Option<&'static str>,
}

impl NoteLine {
    pub fn plain(number: usize, text: String) -> Self {
        Self {
            number,
            text,
            ..Self::default()
        }
    }

    pub fn bullet(number: usize, text: &str) -> Self {
        Self {
            is_bullet: true,
            ..Self::plain(number, text.to_string())
        }
    }
}

pub enum MarkdownPart {
    /// A heading, with its level counted from 1.
    Heading(usize, NoteLine),
    /// A table, whose first row is the header.
    Table(Vec<GridRow>),
    Lines(Vec<NoteLine>),
    /// The line of this number was read as the end of the one before it.
    Wrapped(usize),
}

impl MarkdownPart {
    pub fn first_line(&self) -> Option<usize> {
        match self {
            Self::Heading(_, line) => Some(line.number),
            Self::Table(rows) => rows.first().map(|row| row.number),
            Self::Lines(lines) => lines.first().map(|line| line.number),
            Self::Wrapped(number) => Some(*number),
        }
    }

    /// Whether this is markup that a spreadsheet's text would hardly have.
    pub fn shows_markdown(&self) -> bool {
        match self {
            Self::Table(_) => true,
            Self::Heading(..) | Self::Wrapped(_) => false,
            Self::Lines(lines) => lines.iter().any(|line| line.is_bullet),
        }
    }
}
