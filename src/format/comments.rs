//! Finds what the RON parser skips: comments, and where each record starts.
//!
//! A record is the whole file (number 0) or a bracketed element of a list, numbered in file order.
//! A comment belongs to the record last seen on its own line, or else to the one that comes next.
//! But one that stands beside a secret is part of that secret, whichever record is nearer.
//! The text must be RON that parses.

use std::collections::HashMap;
use std::{mem, vec};

use crate::model::{Item, SecretPart};
use crate::text::join;

/// Where each record of a file starts, for pointing at one.
#[derive(Debug)]
pub struct Outline {
    offsets: Vec<usize>,
}

impl Outline {
    pub fn new(text: &str) -> Self {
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
    /// The comments before the first bracket, verbatim, and secret ones that no item can keep.
    pub heading: String,
    records: vec::IntoIter<ScannedRecord>,
}

impl Comments {
    pub fn new(text: &str) -> Self {
        if !text.contains("//") && !text.contains("/*") {
            return Self::default();
        }
        let mut scanner = CommentScanner::run(text);
        scanner.hand_out();
        Self {
            heading: scanner.heading,
            records: scanner.records.into_iter(),
        }
    }

    /// Adds the comments that stand by the next record to its note. The record has no secret.
    pub fn annotate_next(&mut self, note: &mut String) {
        let record = self.records.next().unwrap_or_default();
        add_to_note(note, &record.comments);
        add_to_note(note, &record.secret_comments);
    }

    /// Adds the comments that stand by the next record to the item's note, or to its secret.
    pub fn annotate_item(&mut self, item: &mut Item) {
        let record = self.records.next().unwrap_or_default();
        add_to_note(&mut item.note, &record.comments);
        for comment in &record.secret_comments {
            item.secret.add_remark(comment);
        }
    }
}

fn add_to_note(note: &mut String, comments: &[String]) {
    for comment in comments {
        if !note.is_empty() {
            note.push_str(" · ");
        }
        note.push_str(comment);
    }
}

#[derive(Default)]
struct ScannedRecord {
    offset: usize,
    first_line: usize,
    has_secret: bool,
    comments: Vec<String>,
    secret_comments: Vec<String>,
}

struct ScannedComment {
    words: String,
    /// The record that the comment stands by.
    record: usize,
    /// The line that the comment is a remark on: its own, or else the next that has anything in it.
    line: usize,
    /// The line above it, if only the end of a list or a record comes after it.
    line_above: Option<usize>,
}

struct OpenBracket {
    bracket: u8,
    /// The record that the bracket opens, or else stands in.
    record: usize,
}

#[derive(Default)]
struct CommentScanner {
    heading: String,
    records: Vec<ScannedRecord>,
    comments: Vec<ScannedComment>,
    open: Vec<OpenBracket>,
    is_past_heading: bool,
    line: usize,
    /// The last line that had any part of a record.
    last_filled_line: usize,
    /// The record last seen on this line.
    on_this_line: Option<usize>,
    /// Comments on lines of their own, which wait for whatever comes next.
    waiting: Vec<String>,
    /// By line, a record that has a secret there, or that has one and starts or ends there.
    secret_lines: HashMap<usize, usize>,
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
                b')' | b']' | b'}' => scanner.close_bracket(byte),
                b':' => scanner.see(scanner.innermost_record(), None),
                b'"' => {
                    scanner.see(scanner.innermost_record(), None);
                    length = string_length(text, at);
                }
                b'a'..=b'z' => {
                    let word = text[at..]
                        .split(is_between_words)
                        .next()
                        .unwrap_or_default();
                    scanner.take_word(word);
                    length = word.len();
                }
                _ => {}
            }
            let passed = &text.as_bytes()[at..at + length];
            scanner.line += passed.iter().filter(|byte| **byte == b'\n').count();
            at += length;
        }
        scanner.see(0, Some(scanner.last_filled_line));
        scanner
    }

    fn take_comment(&mut self, comment: &str) {
        if !self.is_past_heading {
            self.heading.push_str(comment.trim_end());
            self.heading.push('\n');
            return;
        }
        self.waiting.push(words_of(comment));
        if let Some(record) = self.on_this_line {
            self.see(record, None);
        }
    }

    /// Outside strings and comments, such a word can only be the key.
    fn take_word(&mut self, word: &str) {
        if SecretPart::from_key(word).is_some() {
            let number = self.innermost_record();
            let record = &mut self.records[number];
            record.has_secret = true;
            self.secret_lines.insert(record.first_line, number);
            self.secret_lines.insert(self.line, number);
        }
    }

    fn open_bracket(&mut self, bracket: u8, offset: usize) {
        let mut record = self.innermost_record();
        let is_in_list = self.open.last().is_some_and(|open| open.bracket == b'[');
        if bracket == b'(' && is_in_list && self.is_past_heading {
            record = self.records.len();
            self.records.push(ScannedRecord {
                offset,
                first_line: self.line,
                ..ScannedRecord::default()
            });
            self.see(record, None);
        }
        // The round bracket in `#![enable(...)]` does not end the heading.
        if bracket == b'(' && self.open.is_empty() {
            self.is_past_heading = true;
        }
        self.open.push(OpenBracket { bracket, record });
    }

    fn close_bracket(&mut self, bracket: u8) {
        let record = self.innermost_record();
        self.see(record, Some(self.last_filled_line));
        if bracket == b')' && self.records[record].has_secret {
            self.secret_lines.insert(self.line, record);
        }
        self.open.pop();
    }

    fn innermost_record(&self) -> usize {
        self.open.last().map_or(0, |open| open.record)
    }

    /// Some part of the record stands here, so the comments around it are that record's.
    fn see(&mut self, record: usize, line_above: Option<usize>) {
        for words in self.waiting.drain(..).filter(|words| !words.is_empty()) {
            self.comments.push(ScannedComment {
                words,
                record,
                line: self.line,
                line_above,
            });
        }
        self.on_this_line = Some(record);
        self.last_filled_line = self.line;
    }

    /// Gives each comment to its record. This waits for the end, since a secret may follow.
    fn hand_out(&mut self) {
        for comment in mem::take(&mut self.comments) {
            let beside = self.secret_beside(&comment);
            let ScannedComment { words, record, .. } = comment;
            let is_commented_out = SecretPart::ALL
                .iter()
                .any(|part| words.contains(&format!("{}:", part.key())));
            if is_commented_out && (words.starts_with('(') || beside.unwrap_or(record) == 0) {
                // The comment belongs to no item, and the heading is the one other text that is
                // never shown.
                self.heading += &format!("// {words}\n");
            } else if is_commented_out || beside.is_some() {
                let keeper = &mut self.records[beside.unwrap_or(record)];
                keeper.secret_comments.push(words);
            } else {
                self.records[record].comments.push(words);
            }
        }
    }

    /// The record whose secret a comment stands beside.
    fn secret_beside(&self, comment: &ScannedComment) -> Option<usize> {
        if self.records[comment.record].has_secret {
            return Some(comment.record);
        }
        let mut lines = [comment.line].into_iter().chain(comment.line_above);
        lines.find_map(|line| self.secret_lines.get(&line).copied())
    }
}

fn is_between_words(c: char) -> bool {
    !c.is_ascii_alphanumeric() && c != '_'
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
