//! How a path is written: `/` between names, `#2` after one, and `\` before either in a name.

use crate::text::composed;

/// One name of a path.
pub struct PathSegment {
    pub name: String,
    /// Which of several matches is meant, counted from 1.
    pub nth: Option<usize>,
}

impl PathSegment {
    /// `hash` is where the last `#` that was not escaped stands in `text`. It is part of the name
    /// unless it has a name before it and a number after it.
    fn new(text: &str, hash: Option<usize>) -> Self {
        if let Some(at) = hash
            && at > 0
            && let Ok(nth) = text[at + 1..].trim().parse()
        {
            return Self {
                name: text[..at].trim().to_string(),
                nth: Some(nth),
            };
        }
        Self {
            name: text.trim().to_string(),
            nth: None,
        }
    }
}

/// Empty names are left out, so `Ada/` is `Ada`.
pub fn segments(path: &str) -> Vec<PathSegment> {
    let path = composed(path);
    let mut chars = path.chars().peekable();
    let mut segments = Vec::new();
    let mut text = String::new();
    let mut hash = None;
    while let Some(c) = chars.next() {
        match c {
            // Before anything else, a backslash is only itself.
            '\\' => text.push(chars.next_if(|next| "/#\\".contains(*next)).unwrap_or(c)),
            '/' => {
                segments.push(PathSegment::new(&text, hash));
                text.clear();
                hash = None;
            }
            '#' => {
                hash = Some(text.len());
                text.push(c);
            }
            _ => text.push(c),
        }
    }
    segments.push(PathSegment::new(&text, hash));
    segments.retain(|segment| !segment.name.is_empty());
    segments
}

/// A name as it must be written in a path.
pub fn escaped(name: &str) -> String {
    name.replace('\\', "\\\\")
        .replace('/', "\\/")
        .replace('#', "\\#")
}
