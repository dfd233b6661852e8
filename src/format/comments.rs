//! Finds what the RON parser skips: comments, and where each record starts.
//!
//! A record is the whole file (number 0) or a bracketed element of a list, numbered in file order.
//! A comment belongs to the record last seen on its own line, or else to the one that comes next.
//! The text must be RON that parses.

use std::{mem, vec};

use crate::text::join;

/// Where each record of a file starts, for pointing at one.
#[derive(Debug)]
pub struct Outline {
    offsets: Vec<usize>,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let records = CommentScanner::run(text).records;
        Self {
            offsets: records.iter().map(|record| record.offset).collect(),
        }
    }

    pub fn offset(&self, record: usize) -> usize {
        self.offsets.get(record).copied().unwrap_or(0)
    }
}

/// A file's comments, to be handed out to its records in order.
#[derive(Default)]
pub struct Comments {
    /// Those before the first bracket, word for word.
    pub heading: String,
    records: vec::IntoIter<ScannedRecord>,
}

impl Comments {
    pub fn of(text: &str) -> Self {
        if !text.contains("//") && !text.contains("/*") {
            return Self::default();
        }
        let scanner = CommentScanner::run(text);
        Self {
            heading: scanner.heading,
            records: scanner.records.into_iter(),
        }
    }

    /// Adds the comments that stand by the next record to its note.
    pub fn annotate_next(&mut self, note: &mut String) {
        let Some(record) = self.records.next() else {
            return;
        };
        for comment in record.comments.iter().filter(|words| !words.is_empty()) {
            if !note.is_empty() {
                note.push_str(" · ");
            }
            note.push_str(comment);
        }
    }
}

#[derive(Default)]
struct ScannedRecord {
    offset: usize,
    comments: Vec<String>,
}

struct OpenBracket {
    bracket: u8,
    /// The record that it opens, or else stands in.
    record: usize,
}

#[derive(Default)]
struct CommentScanner {
    heading: String,
    records: Vec<ScannedRecord>,
    open: Vec<OpenBracket>,
    is_past_heading: bool,
    /// The record last seen on this line.
    on_this_line: Option<usize>,
    /// Comments on lines of their own, which wait for whatever comes next.
    waiting: Vec<String>,
}

impl CommentScanner {
    fn run(text: &str) -> Self {
        let mut scanner = Self {
            records: vec![ScannedRecord::default()],
            ..Self::default()
        };
        let mut at = 0;
        while let Some(&byte) = text.as_bytes().get(at) {
            let mut length = 1;
            match byte {
                b'/' => {
                    let comment = comment_at(&text[at..]);
                    scanner.take_comment(comment);
                    length = comment.len();
                }
                b'\n' => scanner.on_this_line = None,
                b'(' | b'[' | b'{' => scanner.open_bracket(byte, at),
                b')' | b']' | b'}' => {
                    scanner.see_innermost_record();
                    scanner.open.pop();
                }
                b':' => scanner.see_innermost_record(),
                b'"' => {
                    scanner.see_innermost_record();
                    length = string_length(text, at);
                }
                _ => {}
            }
            at += length;
        }
        scanner.records[0].comments.append(&mut scanner.waiting);
        scanner
    }

    fn take_comment(&mut self, comment: &str) {
        if !self.is_past_heading {
            self.heading.push_str(comment.trim_end());
            self.heading.push('\n');
        } else if let Some(record) = self.on_this_line {
            self.records[record].comments.push(words_of(comment));
        } else {
            self.waiting.push(words_of(comment));
        }
    }

    fn open_bracket(&mut self, bracket: u8, offset: usize) {
        let mut record = self.innermost_record();
        let is_in_list = self.open.last().is_some_and(|open| open.bracket == b'[');
        if bracket == b'(' && is_in_list && self.is_past_heading {
            record = self.records.len();
            let comments = mem::take(&mut self.waiting);
            self.records.push(ScannedRecord { offset, comments });
            self.on_this_line = Some(record);
        }
        // The round bracket in `#![enable(...)]` does not end the heading.
        if bracket == b'(' && self.open.is_empty() {
            self.is_past_heading = true;
        }
        self.open.push(OpenBracket { bracket, record });
    }

    fn innermost_record(&self) -> usize {
        self.open.last().map_or(0, |open| open.record)
    }

    /// Some part of the open record stands here, so the comments around it are that record's.
    fn see_innermost_record(&mut self) {
        let record = self.innermost_record();
        self.records[record].comments.append(&mut self.waiting);
        self.on_this_line = Some(record);
    }
}

/// The comment that `text` starts with. Block comments nest.
fn comment_at(text: &str) -> &str {
    if !text.starts_with("/*") {
        return text.split('\n').next().unwrap_or(text);
    }
    let mut depth = 0;
    let mut at = 0;
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => depth += 1,
            b"*/" => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
        if depth == 0 {
            return &text[..at];
        }
    }
    text
}

/// A comment without its marks, on one line.
fn words_of(comment: &str) -> String {
    let block = comment
        .strip_prefix("/*")
        .and_then(|rest| rest.strip_suffix("*/"));
    let words = block.unwrap_or_else(|| comment.trim_start_matches('/'));
    let lines = words.lines().map(str::trim).filter(|line| !line.is_empty());
    join(lines, " ")
}

/// The length, with its quotes, of the string that opens at `start`. It may be a raw string.
fn string_length(text: &str, start: usize) -> usize {
    let before = &text[..start];
    let body = &text[start + 1..];
    let before_hashes = before.trim_end_matches('#');
    if before_hashes.ends_with('r') {
        let close = format!("\"{}", &before[before_hashes.len()..]);
        return 1 + body
            .find(&close)
            .map_or(body.len(), |end| end + close.len());
    }
    let mut is_escaped = false;
    for (at, byte) in body.bytes().enumerate() {
        if byte == b'"' && !is_escaped {
            return at + 2;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    1 + body.len()
}
