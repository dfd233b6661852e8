//! Markdown, and plain text too, as headings, tables and lines that each know their line's number.

use std::mem::take;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::note_line::{MarkdownPart, NoteLine};
use super::{front_matter, holders};
use crate::exchange::spreadsheet::{CellMarks, GridRow};
use crate::exchange::vocabulary;
use crate::parse::list::{has_bullet, without_bullet};
use crate::text::join;

/// A code block in one of these languages may be gear.
const PLAIN_LANGUAGES: [&str; 7] = ["", "text", "txt", "plain", "csv", "tsv", "md"];

const QUOTATION: &str = "a quotation";

/// The title of a folded part is a heading below all of Markdown's own.
const FOLDED_LEVEL: usize = 7;
/// A line that is this long may have been wrapped.
const WRAPPED_FROM: usize = 60;

pub fn parts(text: &str) -> Vec<MarkdownPart> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_WIKILINKS;
    let text = &without_comments(text);
    let mut collector = Collector::new(text);
    let (parts, length) = front_matter::read(text);
    collector.parts = parts;
    let body = collector.starts.get(length).copied().unwrap_or(text.len());
    for (event, range) in Parser::new_ext(&text[body..], options).into_offset_iter() {
        collector.take_in(event, range.start + body..range.end + body);
    }
    collector.end_lines();
    collector.parts
}

/// A comment on a line of its own would end a table, so there it becomes an empty row.
fn without_comments(text: &str) -> String {
    let mut lines: Vec<&str> = Vec::new();
    for line in text.lines() {
        let is_comment = line.trim_start().starts_with("<!--") && line.trim_end().ends_with("-->");
        let is_in_table = lines.last().is_some_and(|last| last.starts_with('|'));
        lines.push(if is_comment && is_in_table {
            "| |"
        } else {
            line
        });
    }
    lines.join("\n")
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
        !self.has_plain_words && self.text.contains(char::is_alphanumeric)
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
    is_in_image: bool,
    has_ticks: bool,
    /// The number of the line that the last empty box was on.
    empty_box: usize,
    /// Why the markup of the open block suggests that it is not gear.
    not_gear: Option<&'static str>,
}

impl<'a> Collector<'a> {
    fn new(text: &'a str) -> Self {
        let mut starts = vec![0];
        starts.extend(text.match_indices('\n').map(|(at, _)| at + 1));
        Self {
            text,
            starts,
            has_ticks: text.contains(" [x] ") || text.contains(" [X] "),
            ..Self::default()
        }
    }

    fn number_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset)
    }

    fn source_line(&self, number: usize) -> &'a str {
        // The number is 0 until some text has been read.
        let rest = &self.text[self.starts[number.saturating_sub(1)]..];
        rest.lines().next().unwrap_or_default()
    }

    fn take_in(&mut self, event: Event<'_>, range: Range<usize>) {
        match event {
            Event::Start(tag) => self.open(&tag, range.start),
            Event::End(tag) => self.close(tag, range.end),
            Event::Text(_) if self.is_in_image => {}
            // A link to a heading has the heading's name after its note's.
            Event::Text(text) if self.text[..range.start].ends_with("[[") => {
                self.add(text.rsplit('#').next().unwrap_or_default(), range.start);
            }
            Event::Text(text) | Event::Code(text) => self.add(&text, range.start),
            Event::TaskListMarker(false) => self.empty_box = self.number_at(range.start),
            Event::Html(html) => self.add_html(&html, range.start),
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
            Tag::Image { .. } => self.is_in_image = true,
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
            Tag::Heading { .. } if self.open_lists == 0 || self.text[start..].starts_with('#') => {
                self.end_lines()
            }
            Tag::BlockQuote(_) if self.not_gear.is_none() => self.not_gear = Some(QUOTATION),
            Tag::FootnoteDefinition(_) => self.not_gear = Some("a footnote"),
            Tag::CodeBlock(CodeBlockKind::Fenced(language))
                if !PLAIN_LANGUAGES.contains(&&**language) =>
            {
                self.not_gear = Some("code");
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
            TagEnd::Image => self.is_in_image = false,
            TagEnd::Strong => self.open_bold = self.open_bold.saturating_sub(1),
            TagEnd::Strikethrough => self.open_struck = self.open_struck.saturating_sub(1),
            TagEnd::List(_) => {
                self.end_line();
                self.open_lists = self.open_lists.saturating_sub(1);
                self.end_block();
            }
            TagEnd::Paragraph | TagEnd::HtmlBlock => self.end_block(),
            TagEnd::BlockQuote(_) | TagEnd::CodeBlock | TagEnd::FootnoteDefinition => {
                self.end_block();
                self.not_gear = None;
            }
            TagEnd::Heading(level) => self.end_heading(level as usize),
            TagEnd::TableCell => self.end_cell(end),
            TagEnd::TableHead | TagEnd::TableRow => self.end_row(end),
            TagEnd::Table => {
                self.is_in_table = false;
                // A table inside an entry of a list tells what that thing does.
                let rows = take(&mut self.rows);
                self.parts
                    .extend((self.open_lists == 0).then_some(MarkdownPart::Table(rows)));
                self.end_lines();
            }
            _ => {}
        }
    }

    /// Of a line of HTML, only an entry of a list, a title, that of a folded part, and a box or paragraph
    /// that is in plain view are read.
    fn add_html(&mut self, html: &str, start: usize) {
        let between = |open, close| Some(html.split_once(open)?.1.split_once(close)?.0);
        let entry = between("<li>", "</li>");
        let is_a_title = html.trim_start().starts_with("<h1") && html.contains("</h1>");
        let title = between("<summary>", "</summary>").or(is_a_title.then_some(html));
        let is_hidden = ["hidden", "secret", "display", "<!--"]
            .iter()
            .any(|word| html.contains(word));
        let is_a_box = ["</div>", "</p>"]
            .iter()
            .any(|end| html.trim_end().ends_with(end));
        let Some(inside) = entry.or(title).or((is_a_box && !is_hidden).then_some(html)) else {
            return;
        };
        let pieces = inside
            .split('<')
            .map(|piece| piece.rsplit('>').next().unwrap_or_default());
        let text = html_escape::decode_html_entities(&join(pieces, ""))
            .trim()
            .to_string();
        let number = self.number_at(start);
        if entry.is_some() {
            self.lines.push(NoteLine::bullet(number, &text));
        } else if title.is_none() {
            self.lines
                .extend((!text.is_empty()).then(|| NoteLine::plain(number, text)));
        } else {
            self.end_lines();
            let level = (1..FOLDED_LEVEL).find(|level| inside.contains(&format!("<h{level}")));
            self.parts.push(MarkdownPart::Heading(
                level.unwrap_or(FOLDED_LEVEL),
                NoteLine::plain(number, text),
            ));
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
        let footnote = source.starts_with("\\*").then_some("a footnote");
        // In a chat, a quotation ends with its last marked line.
        let has_left_quotation = self.not_gear == Some(QUOTATION) && !source.contains('>');
        // After a tab, the library has an entry start on the line before.
        let is_after_a_tab = blanks.contains('\t') && has_bullet(source);
        let is_bullet = self.number == self.bullet || is_after_a_tab || has_bullet(&phrase.text);
        // Some set a line in by giving it another dash.
        let undashed = phrase.text.trim_start_matches('-');
        let more_dashes = match source.starts_with("--") && undashed.starts_with(' ') {
            true => (phrase.text.len() - undashed.len()).saturating_sub(1),
            false => 0,
        };
        let text = without_bullet(&phrase.text[more_dashes..])
            .trim()
            .trim_end_matches('\\')
            .trim_end();
        let runs_on = self.open_lists > 0 && !is_bullet;
        if let Some(last) = self.lines.last_mut()
            && goes_on(last, text, blanks.len(), is_bullet, runs_on)
        {
            last.text = format!("{} {text}", last.text);
            self.parts.push(MarkdownPart::Wrapped(self.number));
            return;
        }
        // `Holder: Ada` tells of the entry above it, set in or not.
        let steps_in = more_dashes + usize::from(runs_on && holders::named_in(text).is_some());
        self.lines.push(NoteLine {
            number: self.number,
            indent: blanks.len() + 3 * blanks.matches('\t').count() + 2 * steps_in,
            text: text.to_string(),
            is_bullet,
            runs_on,
            is_bold: phrase.is_bold(),
            is_unticked: self.empty_box == self.number && self.has_ticks,
            not_gear: struck
                .or(footnote)
                .or(self.not_gear.filter(|_| !has_left_quotation)),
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
        // So does an empty bullet under an entry of a list.
        if self.open_lists > 0 && !self.source_line(self.number).contains('#') {
            return;
        }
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
                is_merged_up: false,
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

/// Whether `text`, on a line that is set in by `indent`, is the rest of the `last` one.
fn goes_on(last: &NoteLine, text: &str, indent: usize, is_bullet: bool, runs_on: bool) -> bool {
    let is_a_list = !is_bullet && last.text.contains(", ");
    let is_unfinished = vocabulary::is_unfinished(&last.text);
    let is_set_in = indent > 0 && (runs_on || (is_a_list && indent > last.indent));
    let breaks_off_in_a_name = is_a_list && is_unfinished && !last.text.ends_with(',');
    (breaks_off_in_a_name && !text.contains(':'))
        || (is_set_in
            && last.text.len() >= WRAPPED_FROM
            && (!text.starts_with(char::is_uppercase) || is_unfinished))
}
