//! Something wrong in a file, with its place.

use std::fmt;

use crate::text::{clip, printable, width};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub file: String,
    pub message: String,
    place: Option<Box<Position>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Position {
    line: usize,
    excerpt: String,
    column: usize,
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
        const CONTEXT: usize = 50;
        let Some((before, after)) = text.split_at_checked(offset) else {
            return self;
        };
        let lead = before.rsplit('\n').next().unwrap_or_default().trim_start();
        let skipped = lead.chars().count().saturating_sub(CONTEXT);
        let lead: String = lead.chars().skip(skipped).collect();
        let lead = format!("{}{}", if skipped > 0 { "…" } else { "" }, printable(&lead));
        let rest = clip(
            after.lines().next().unwrap_or_default().trim_end(),
            (2 * CONTEXT).saturating_sub(width(&lead)).max(CONTEXT),
        );
        let line = before.matches('\n').count() + 1;
        self.place = Some(Box::new(Position {
            line,
            column: width(&lead),
            excerpt: lead + &rest,
        }));
        self
    }

    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The file, the line and the cause, without the excerpt.
    pub fn headline(&self) -> String {
        let line = self
            .line()
            .map(|line| format!(":{line}"))
            .unwrap_or_default();
        printable(&format!("{}{line}: {}", self.file, self.message)).into_owned()
    }

    /// The line as it is written, and a mark under the place. Empty if the place is not known.
    pub fn excerpt(&self) -> Vec<String> {
        let Some(place) = &self.place else {
            return Vec::new();
        };
        vec![
            format!("{:>5} | {}", place.line, place.excerpt),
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
