//! Fits text to a terminal's columns.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::join;

/// Whether a terminal would act on this character instead of showing it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.chars().map(stand_in).collect())
}

fn stand_in(c: char) -> char {
    match c {
        '\n' | '\r' | '\t' => ' ',
        c if is_control(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    }
}

/// Terminal columns, counted by grapheme as ratatui counts them.
pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    if is_narrow(text) {
        return text.chars().count();
    }
    printable(text)
        .graphemes(true)
        .map(UnicodeWidthStr::width)
        .sum()
}

/// Whether each character is printable and takes one column by itself, as Latin letters and
/// packmule's own symbols do. Most text is so, and needs no cutting into graphemes.
pub fn is_narrow(text: &str) -> bool {
    text.chars()
        .all(|c| matches!(c, ' '..='~' | '®'..='ſ' | '–' | '…' | '→' | '─'..='●'))
}

/// At most `columns` wide, ending in `…` if anything was cut.
pub fn clip(text: &str, columns: usize) -> String {
    let text = printable(text);
    if width(&text) <= columns {
        return text.into_owned();
    }
    let mut kept = String::new();
    let mut used = 0;
    for grapheme in text.graphemes(true) {
        used += grapheme.width();
        if used >= columns {
            break;
        }
        kept.push_str(grapheme);
    }
    if columns > 0 {
        kept.push('…');
    }
    kept
}

pub fn pad_right(text: &str, columns: usize) -> String {
    let text = clip(text, columns);
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(&text))))
}

pub fn pad_left(text: &str, columns: usize) -> String {
    let text = clip(text, columns);
    format!("{}{text}", " ".repeat(columns.saturating_sub(width(&text))))
}

/// Breaks a line at spaces. Later lines hang under its last column, or else keep its indent.
pub fn wrap(line: &str, columns: usize) -> Vec<String> {
    let line = printable(line);
    if width(&line) <= columns {
        return vec![line.into_owned()];
    }
    let (lead, rest) = line.split_at(last_column_start(&line, columns / 2));
    let indent = " ".repeat(width(lead));
    let words = join(rest.split(' ').filter(|word| !word.is_empty()), " ");
    let options = textwrap::Options::new(columns)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    let lines = textwrap::wrap(&words, options).into_iter();
    lines.map(|line| line.trim_end().to_string()).collect()
}

/// The byte after the last gap of two or more spaces that ends within `furthest` columns, or 0.
fn last_column_start(line: &str, furthest: usize) -> usize {
    let mut start = 0;
    for (gap, _) in line.match_indices("  ") {
        let end = line.len() - line[gap..].trim_start_matches(' ').len();
        if width(&line[..end]) > furthest {
            break;
        }
        start = end;
    }
    start
}

/// Lines up rows of cells. `align` has `<` or `>` for each column; empty columns take no room.
pub fn columns(rows: &[Vec<String>], align: &str) -> Vec<String> {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        for (widest, cell) in widths.iter_mut().zip(row) {
            *widest = width(cell).max(*widest);
        }
    }
    rows.iter()
        .map(|row| lined_up(row, &widths, align))
        .collect()
}

fn lined_up(row: &[String], widths: &[usize], align: &str) -> String {
    let mut sides = align.chars();
    let mut cells = Vec::new();
    for (cell, &width) in row.iter().zip(widths) {
        let side = sides.next();
        if width == 0 {
            continue;
        }
        match side {
            Some('>') => cells.push(pad_left(cell, width)),
            _ => cells.push(pad_right(cell, width)),
        }
    }
    cells.join("  ").trim_end().to_string()
}
