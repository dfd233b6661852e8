//! Finds the entries of a built-in catalogue, and their names, without parsing it.
//!
//! The file is ordinary RON that keeps to a layout: an entry is one line and starts with its name,
//! the file's own `ours` is one line, a colon has one space after it, and names have no escapes.
//! A test holds what is read here against what the parser reads in each whole file.

use crate::format::{self, CATALOGUE_FILE};
use crate::model::{CatalogueEntry, Problem};

pub struct CatalogueLines {
    /// The file's own `ours`.
    pub estimated: Vec<String>,
    pub entries: Vec<EntryLine>,
}

#[derive(Clone, Copy, Debug)]
pub struct EntryLine {
    pub name: &'static str,
    text: &'static str,
}

pub fn scan(texts: &[&'static str]) -> CatalogueLines {
    let mut estimated = Vec::new();
    let mut entries = Vec::new();
    for line in texts.iter().flat_map(|text| text.lines()) {
        let line = line.trim_ascii_start();
        if let Some((name, _)) = line.strip_prefix("(name: ").and_then(quoted) {
            entries.push(EntryLine { name, text: line });
        } else if line.starts_with("ours: [") {
            estimated.extend(list(line, "ours: [").into_iter().map(str::to_string));
        }
    }
    CatalogueLines { estimated, entries }
}

pub fn find(text: &'static str, name: &str) -> Option<EntryLine> {
    let start = text.find(&format!("(name: \"{name}\""))?;
    let text = text[start..].lines().next()?;
    let (name, _) = quoted(text.strip_prefix("(name: ")?)?;
    Some(EntryLine { name, text })
}

/// Whether some entry has this figure under `extra`.
pub fn has_extra_figure(text: &str, figure: &str) -> bool {
    text.contains(&format!("\"{figure}\":"))
}

impl EntryLine {
    pub fn aliases(self) -> Vec<&'static str> {
        list(self.text, "aliases: [")
    }

    pub fn comes_in(self) -> Vec<&'static str> {
        list(self.text, "comes_in: [")
    }

    pub fn parse(self) -> Result<CatalogueEntry, Problem> {
        // Inside a list, the line may end in a comma and a comment.
        let list = format!("[{}\n]", self.text);
        let mut entries: Vec<CatalogueEntry> = format::parse(CATALOGUE_FILE, &list)?;
        Ok(entries.pop().unwrap_or_default())
    }
}

/// The strings that follow `opening` in a line, up to the end of their list.
fn list<'a>(line: &'a str, opening: &str) -> Vec<&'a str> {
    let mut words = Vec::new();
    // Most lines have no such list, and `contains` is several times quicker than `split_once`.
    if line.contains(opening)
        && let Some((_, mut rest)) = line.split_once(opening)
    {
        while let Some((word, after)) = quoted(rest) {
            words.push(word);
            rest = after.trim_start_matches([',', ' ']);
        }
    }
    words
}

/// The string that `text` starts with, and what follows it.
fn quoted(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix('"')?.split_once('"')
}
