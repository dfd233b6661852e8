//! Where a rule was written, for saying where a mistake is.
//!
//! The RON parser keeps no positions, so a place is found again by searching the file's text.
//! That costs nothing until there is a mistake.

use std::borrow::Cow;
use std::sync::Arc;

use crate::format::RULES_FILE;
use crate::model::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Author {
    BuiltIn,
    /// The party's own `rules.ron`.
    House,
}

/// A rule file's name and text.
#[derive(Debug)]
pub struct Source {
    pub file: String,
    pub text: Arc<str>,
}

impl Source {
    pub fn house(text: Arc<str>) -> Self {
        Self {
            file: RULES_FILE.to_string(),
            text,
        }
    }

    pub fn is_house(&self) -> bool {
        self.file == RULES_FILE
    }

    pub fn author(&self) -> Author {
        if self.is_house() {
            Author::House
        } else {
            Author::BuiltIn
        }
    }

    /// A problem with a whole named entry or part.
    pub fn problem_with(&self, name: &str, message: impl Into<String>) -> Problem {
        self.problem(name, name, 0, message)
    }

    /// A problem `offset` bytes into `written`, a string of this file. Where several strings are
    /// alike, the one meant is the first after the name `owner`.
    pub fn problem(
        &self,
        owner: &str,
        written: &str,
        offset: usize,
        message: impl Into<String>,
    ) -> Problem {
        let owner_at = self
            .find(&format!("\"{owner}\":"), 0)
            .or_else(|| self.find(&format!("{owner}:"), 0));
        let written_at = self
            .find_quoted(written, owner_at.unwrap_or(0))
            .or_else(|| self.find_quoted(written, 0))
            .or_else(|| self.find_bare(written, owner_at?));
        let problem = Problem::new(&self.file, message);
        match written_at.map(|at| at + offset).or(owner_at) {
            Some(at) => problem.at(&self.text, at),
            None => problem,
        }
    }

    /// Each place at or after `from` where `needle` stands outside a comment.
    fn places_of(&self, needle: &str, from: usize) -> impl Iterator<Item = usize> {
        self.text[from..]
            .match_indices(needle)
            .map(move |(at, _)| from + at)
            .filter(|&at| !self.is_in_comment(at))
    }

    fn is_in_comment(&self, at: usize) -> bool {
        let line_so_far = self.text[..at].rsplit('\n').next().unwrap_or_default();
        line_so_far.contains("//")
    }

    fn find(&self, needle: &str, from: usize) -> Option<usize> {
        self.places_of(needle, from).next()
    }

    fn find_quoted(&self, needle: &str, from: usize) -> Option<usize> {
        let opening_quote = self.find(&format!("\"{needle}\""), from)?;
        Some(opening_quote + 1)
    }

    /// A number or word that is not part of a longer one.
    fn find_bare(&self, needle: &str, from: usize) -> Option<usize> {
        self.places_of(needle, from).find(|&at| {
            !self.text[..at].ends_with(is_part_of_word)
                && !self.text[at + needle.len()..].starts_with(is_part_of_word)
        })
    }
}

fn is_part_of_word(c: char) -> bool {
    c.is_alphanumeric() || c == '.'
}

/// Where a formula or sentence was written.
#[derive(Clone, Debug)]
pub struct Origin {
    pub source: Arc<Source>,
    /// The name of the entry that it belongs to.
    pub owner: Arc<str>,
    pub written: String,
}

impl Origin {
    pub fn problem(&self, offset: usize, message: impl Into<String>) -> Problem {
        self.source
            .problem(&self.owner, &self.written, offset, message)
    }
}

/// A string that runs on over indented lines, as one line.
pub fn unwrapped(text: &str) -> Cow<'_, str> {
    if !text.contains('\n') {
        return Cow::Borrowed(text);
    }
    let mut joined = String::new();
    for line in text.split_inclusive('\n') {
        if joined.ends_with('\n') && line.starts_with([' ', '\t']) {
            joined.truncate(joined.trim_end().len());
            joined.push(' ');
            joined.push_str(line.trim_start_matches([' ', '\t']));
        } else {
            joined.push_str(line);
        }
    }
    Cow::Owned(joined)
}
