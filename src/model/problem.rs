//! Something wrong in a file, with its place.

use std::fmt;

use super::secret::before_any_secret;
use crate::text::{clip, printable, width};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub file: String,
    pub message: String,
    /// Boxed, because a `Problem` is the error of many a `Result`.
    place: Option<Box<QuotedLine>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct QuotedLine {
    number: usize,
    /// As much of the line as stands near the place.
    text: String,
    /// The place, in terminal columns from the start of `text`.
    column: usize,
}

impl QuotedLine {
    /// From the file's text on either side of the place.
    fn between(before: &str, after: &str) -> Self {
        const CONTEXT: usize = 50;
        let line_so_far = before.rsplit('\n').next().unwrap_or_default().trim_start();
        let rest = after.lines().next().unwrap_or_default().trim_end();
        let whole = format!("{line_so_far}{rest}");
        let quotable = before_any_secret(&whole);
        let (line_so_far, rest) = quotable.split_at(line_so_far.len().min(quotable.len()));
        let skipped = line_so_far.chars().count().saturating_sub(CONTEXT);
        let mut lead: String = printable(line_so_far).chars().skip(skipped).collect();
        if skipped > 0 {
            lead.insert(0, '…');
        }
        let column = width(&lead);
        let room = (2 * CONTEXT).saturating_sub(column).max(CONTEXT);
        Self {
            number: before.matches('\n').count() + 1,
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
        }
    }

    /// Points at byte `offset` of the file's text.
    pub fn at(mut self, text: &str, offset: usize) -> Self {
        if let Some((before, after)) = text.split_at_checked(offset) {
            self.place = Some(Box::new(QuotedLine::between(before, after)));
        }
        self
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
