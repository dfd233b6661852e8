//! Markdown, and plain text too, as headings, tables and lines that each know their line's number.

use std::mem::take;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::note_line::{MarkdownPart, NoteLine};
use crate::exchange::spreadsheet::{CellMarks, GridRow};
use crate::parse::list::{has_bullet, without_bullet};
use crate::text::join;

/// A code block in one of these languages may be gear.
const PLAIN_LANGUAGES: [&str; 7] = ["", "text", "txt", "plain", "csv", "tsv", "md"];

pub fn parts(text: &str) -> Vec<MarkdownPart> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_WIKILINKS;
    let mut collector = Collector::new(text);
    let body = collector.front_matter();
    for (event, range) in Parser::new_ext(&text[body..], options).into_offset_iter() {
        collector.take_in(event, range.start + body..range.end + body);
    }
    collector.end_lines();
    collector.parts
}

/// The text of one line or one cell, as far as it has come.
#[derive(Default)]
struct Phrase {
    text: String,
    has_plain_words: bool,
    /// Whether the first word is struck out. Any other struck words are left out of `text`.
    is_struck: bool,
}

impl Phrase {
    fn add(&mut self, text: &str, is_bold: bool, is_struck: bool) {
        let has_words = text.contains(char::is_alphabetic);
        if is_struck {
            self.is_struck |= has_words && !self.text.contains(char::is_alphabetic);
            if !self.is_struck {
                return;
            }
        }
        self.has_plain_words |= !is_bold && text.contains(char::is_alphanumeric);
        self.text += text;
    }

    fn is_bold(&self) -> bool {
        !self.has_plain_words && !self.text.is_empty()
    }
}

#[derive(Default)]
struct Collector<'a> {
    text: &'a str,
    /// The byte offset at which each line begins.
    starts: Vec<usize>,
    parts: Vec<MarkdownPart>,
    lines: Vec<NoteLine>,
    rows: Vec<GridRow>,
    /// What is being read, and the number of its line.
    phrase: Phrase,
    number: usize,
    /// The number of the line that the last entry of a list began on.
    bullet: usize,
    /// Where the last cell ended.
    cell_end: usize,
    is_in_table: bool,
    open_lists: usize,
    open_bold: usize,
    open_struck: usize,
    /// Why the markup of the open block suggests that it is not gear.
    doubt: Option<&'static str>,
}

impl<'a> Collector<'a> {
    fn new(text: &'a str) -> Self {
        let mut starts = vec![0];
        starts.extend(text.match_indices('\n').map(|(at, _)| at + 1));
        Self {
            text,
            starts,
            ..Self::default()
        }
    }

    /// Reads front matter, and returns where it ends. The library would take any two rules for it.
    fn front_matter(&mut self) -> usize {
        let mut lines = self.text.lines();
        let opens = lines.next() == Some("---")
            && lines.clone().next().is_some_and(|line| line.contains(':'));
        let Some(length) = lines.position(|line| line == "---").filter(|_| opens) else {
            return 0;
        };
        for number in 2..length + 2 {
            self.lines.push(NoteLine {
                doubt: Some("front matter"),
                ..NoteLine::plain(number, self.source_line(number).to_string())
            });
        }
        self.end_lines();
        let after = self.starts.get(length + 2);
        after.copied().unwrap_or(self.text.len())
    }

    fn number_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset)
    }

    fn source_line(&self, number: usize) -> &'a str {
        let rest = &self.text[self.starts[number - 1]..];
        rest.lines().next().unwrap_or_default()
    }

    fn take_in(&mut self, event: Event<'_>, range: Range<usize>) {
        match event {
            Event::Start(tag) => self.open(&tag, range.start),
            Event::End(tag) => self.close(tag, range.end),
            Event::Text(text) | Event::Code(text) => self.add(&text, range.start),
            Event::InlineHtml(tag) if tag.starts_with("<br") => self.add(" ", range.start),
            Event::InlineHtml(tag) => match &*tag {
                "<s>" | "<del>" | "<strike>" => self.open_struck += 1,
                "</s>" | "</del>" | "</strike>" => self.close(TagEnd::Strikethrough, range.end),
                _ => {}
            },
            _ => {}
        }
    }

    fn open(&mut self, tag: &Tag<'_>, start: usize) {
        match tag {
            Tag::Strong => self.open_bold += 1,
            Tag::Strikethrough => self.open_struck += 1,
            Tag::List(_) => {
                if self.open_lists == 0 {
                    self.end_lines();
                }
                self.open_lists += 1;
            }
            Tag::Item => {
                self.end_line();
                self.bullet = self.number_at(start);
            }
            Tag::Heading { .. } => self.end_lines(),
            Tag::BlockQuote(_) if self.doubt.is_none() => self.doubt = Some("a quotation"),
            Tag::CodeBlock(CodeBlockKind::Fenced(language))
                if !PLAIN_LANGUAGES.contains(&&**language) =>
            {
                self.doubt = Some("code");
            }
            Tag::Table(_) => {
                self.end_lines();
                self.is_in_table = true;
            }
            Tag::TableHead | Tag::TableRow => {
                self.rows
                    .push(GridRow::from_cells(self.number_at(start), &[]));
            }
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd, end: usize) {
        match tag {
            TagEnd::Strong => self.open_bold = self.open_bold.saturating_sub(1),
            TagEnd::Strikethrough => self.open_struck = self.open_struck.saturating_sub(1),
            TagEnd::List(_) => {
                self.open_lists = self.open_lists.saturating_sub(1);
                self.end_block();
            }
            TagEnd::Paragraph => self.end_block(),
            TagEnd::BlockQuote(_) | TagEnd::CodeBlock => {
                self.end_block();
                self.doubt = None;
            }
            TagEnd::Heading(level) => self.end_heading(level as usize),
            TagEnd::TableCell => self.end_cell(end),
            TagEnd::TableHead | TagEnd::TableRow => self.end_row(end),
            TagEnd::Table => {
                self.is_in_table = false;
                self.parts.push(MarkdownPart::Table(take(&mut self.rows)));
                self.end_lines();
            }
            _ => {}
        }
    }

    /// A code block comes as one text of several lines.
    fn add(&mut self, text: &str, start: usize) {
        let first = self.number_at(start);
        for (number, part) in (first..).zip(text.lines()) {
            if !self.is_in_table && number != self.number {
                self.end_line();
                self.number = number.min(self.starts.len());
            }
            self.phrase
                .add(part, self.open_bold > 0, self.open_struck > 0);
        }
    }

    fn end_line(&mut self) {
        let phrase = take(&mut self.phrase);
        if !phrase.text.contains(char::is_alphanumeric) {
            return;
        }
        let source = self.source_line(self.number);
        let blanks = &source[..source.len() - source.trim_start().len()];
        let struck = phrase.is_struck.then_some("struck out");
        self.lines.push(NoteLine {
            number: self.number,
            indent: blanks.len() + 3 * blanks.matches('\t').count(),
            text: without_bullet(&phrase.text).trim().to_string(),
            is_bullet: self.number == self.bullet || has_bullet(&phrase.text),
            is_bold: phrase.is_bold(),
            doubt: struck.or(self.doubt),
        });
    }

    /// A list is one block, whatever is inside it.
    fn end_block(&mut self) {
        self.end_line();
        if self.open_lists == 0 {
            self.end_lines();
        }
    }

    fn end_lines(&mut self) {
        self.end_line();
        if !self.lines.is_empty() {
            self.parts.push(MarkdownPart::Lines(take(&mut self.lines)));
        }
    }

    /// Dashes under a paragraph make all of it a heading, though they were meant as a rule.
    fn end_heading(&mut self, level: usize) {
        self.end_line();
        if self.lines.len() == 1
            && let Some(line) = self.lines.pop()
        {
            self.parts.push(MarkdownPart::Heading(level, line));
        }
        self.end_lines();
    }

    fn end_cell(&mut self, end: usize) {
        let phrase = take(&mut self.phrase);
        self.cell_end = end;
        if let Some(row) = self.rows.last_mut() {
            row.cells.push(join(phrase.text.split_whitespace(), " "));
            row.marks.push(CellMarks {
                is_bold: phrase.is_bold(),
                is_struck: phrase.is_struck,
            });
        }
    }

    fn end_row(&mut self, end: usize) {
        let Some(mut row) = self.rows.pop() else {
            return;
        };
        // Text directly under a table is a row of it to Markdown, but not to its writer.
        if !self.rows.is_empty() && !self.source_line(row.number).contains('|') {
            self.lines.push(NoteLine::plain(row.number, row.text()));
            return;
        }
        // The library drops the cells that the header has no title for.
        let beyond = self.text.get(self.cell_end..end).unwrap_or_default();
        if beyond.contains(char::is_alphanumeric) {
            let cell = beyond.trim().trim_matches(['|', ' ']);
            row.cells.push(cell.to_string());
        }
        self.rows.push(row);
    }
}
