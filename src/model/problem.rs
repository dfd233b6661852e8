//! Something wrong in a file, with its place.

use std::fmt;

use super::Viewer;
use crate::text::{clip, printable, width};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub file: String,
    pub message: String,
    /// The place is boxed, because a `Problem` is the error of many a `Result`.
    place: Option<Box<QuotedLine>>,
    /// The problem's line may hold a secret, so it is not quoted.
    is_sealed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct QuotedLine {
    number: usize,
    /// The place as an editor counts it: in characters, from 1.
    character: usize,
    /// As much of the line as stands near the place.
    text: String,
    /// The place, in terminal columns from the start of `text`.
    column: usize,
}

impl QuotedLine {
    /// Makes the quotation from the file's text on either side of the place.
    fn between(before: &str, after: &str) -> Self {
        const CONTEXT: usize = 50;
        let indented = before.rsplit('\n').next().unwrap_or_default();
        let line_so_far = indented.trim_start();
        let rest = after.lines().next().unwrap_or_default().trim_end();
        let skipped = line_so_far.chars().count().saturating_sub(CONTEXT);
        let mut lead: String = printable(line_so_far).chars().skip(skipped).collect();
        if skipped > 0 {
            lead.insert(0, '…');
        }
        let column = width(&lead);
        let room = (2 * CONTEXT).saturating_sub(column).max(CONTEXT);
        Self {
            number: before.matches('\n').count() + 1,
            character: indented.chars().count() + 1,
            text: lead + &clip(rest, room),
            column,
        }
    }
}

impl Problem {
    pub fn new(file: &str, message: impl Into<String>) -> Self {
        Self {
            file: file.to_string(),
            message: message.into(),
            place: None,
            is_sealed: false,
        }
    }

    /// Points at byte `offset` of the file's text.
    pub fn at(mut self, text: &str, offset: usize) -> Self {
        if let Some((before, after)) = text.split_at_checked(offset) {
            self.place = Some(Box::new(QuotedLine::between(before, after)));
        }
        self
    }

    /// Marks a problem in a file that may hold secrets. Where a file has a mistake, there is no
    /// telling which of its text is one, so the line is not quoted at all.
    pub fn sealed(self) -> Self {
        Self {
            is_sealed: true,
            ..self
        }
    }

    pub fn show_to(&mut self, viewer: Viewer) {
        self.is_sealed &= viewer == Viewer::Players;
    }

    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.number)
    }

    /// The file, the line and the cause, without the excerpt.
    pub fn headline(&self) -> String {
        let headline = match self.line() {
            Some(line) => format!("{}:{line}: {}", self.file, self.message),
            None => format!("{}: {}", self.file, self.message),
        };
        printable(&headline).into_owned()
    }

    /// The line as it is written, and a mark under the place. Empty if the place is not known.
    pub fn excerpt(&self) -> Vec<String> {
        let Some(place) = &self.place else {
            return Vec::new();
        };
        if self.is_sealed {
            return vec![format!(
                "{:>5} | column {}; not quoted, since it may hold a secret",
                place.number, place.character
            )];
        }
        vec![
            format!("{:>5} | {}", place.number, place.text),
            format!("      | {}^", " ".repeat(place.column)),
        ]
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        for line in self.excerpt() {
            write!(f, "\n{line}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Problem {}
