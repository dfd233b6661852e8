//! Small helpers for words shown to people.

mod markdown;

use std::borrow::Cow;
use std::fmt::Display;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};
use unicode_normalization::{UnicodeNormalization, is_nfc};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub use markdown::{Within, markdown, markdown_lines};

/// Whether a terminal would act on this character instead of showing it.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let shown = |c: char| match c {
        '\n' | '\r' | '\t' => ' ',
        c if is_control(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    Cow::Owned(text.chars().map(shown).collect())
}

/// Terminal columns, counted by grapheme as ratatui counts them.
pub fn width(text: &str) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    printable(text)
        .graphemes(true)
        .map(UnicodeWidthStr::width)
        .sum()
}

/// At most `columns` wide, ending in `…` if anything was cut.
pub fn clip(text: &str, columns: usize) -> String {
    let text = printable(text);
    if width(&text) <= columns {
        return text.into_owned();
    }
    let mut used = 0;
    let fits = |grapheme: &&str| {
        used += grapheme.width();
        used < columns
    };
    let kept: String = text.graphemes(true).take_while(fits).collect();
    if columns == 0 { kept } else { kept + "…" }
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
    let gaps = line
        .match_indices("  ")
        .map(|(at, _)| line.len() - line[at..].trim_start_matches(' ').len());
    let (lead, rest) = line.split_at(
        gaps.take_while(|&end| width(&line[..end]) <= columns / 2)
            .last()
            .unwrap_or(0),
    );
    let indent = " ".repeat(width(lead));
    let mut lines = Vec::new();
    let mut current = lead.to_string();
    for word in rest.split(' ').filter(|word| !word.is_empty()) {
        if width(&current) > indent.len() && width(&current) + width(word) > columns {
            lines.push(current.trim_end().to_string());
            current.clone_from(&indent);
        }
        current += word;
        current.push(' ');
    }
    lines.push(current.trim_end().to_string());
    lines
}

/// Lines up rows of cells. `align` has `<` or `>` for each column; empty columns take no room.
pub fn columns(rows: &[Vec<String>], align: &str) -> Vec<String> {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|c: &String| width(c))
            .max()
    };
    let widths: Vec<usize> = (0..count)
        .map(|column| widest(column).unwrap_or(0))
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .zip(align.chars().chain(std::iter::repeat('<')));
        let padded: Vec<String> = cells
            .filter(|((_, width), _)| **width > 0)
            .map(|((cell, &width), side)| {
                if side == '>' {
                    pad_left(cell, width)
                } else {
                    pad_right(cell, width)
                }
            })
            .collect();
        padded.join("  ").trim_end().to_string()
    };
    rows.iter().map(line).collect()
}

pub fn join<T: Display>(parts: impl IntoIterator<Item = T>, separator: &str) -> String {
    parts
        .into_iter()
        .map(|part| part.to_string())
        .collect::<Vec<_>>()
        .join(separator)
}

pub const LONGEST_LIST: usize = 24;

/// `a, b and c`, or with another last word. A very long list is cut short and says so.
pub fn listed<T: Display>(parts: impl IntoIterator<Item = T>, last_word: &str) -> String {
    let mut parts: Vec<String> = parts.into_iter().map(|part| part.to_string()).collect();
    if parts.len() > LONGEST_LIST {
        let more = parts.drain(LONGEST_LIST - 1..).count();
        parts.push(format!("{more} more"));
    }
    match parts.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => parts.concat(),
    }
}

/// `1 row`, `2 rows`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The runs of letters and digits.
pub fn plain_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// Splits a line into words, as a shell would. A quote counts only at the start of a word or after `=`, so
/// `50' cord` needs none. A backslash keeps a space in its word, and is otherwise left for paths.
pub fn split_line(line: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut word: Option<String> = None;
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            // How a terminal writes the apostrophe in a dragged path: 'Bob'\''s gear.csv'.
            '\\' if chars.clone().take(2).eq("''".chars()) => {
                let word = word.get_or_insert_default();
                word.push('\'');
                word.extend(chars.by_ref().skip(2).take_while(|next| *next != '\''));
            }
            '\\' => word
                .get_or_insert_default()
                .push(chars.next_if_eq(&' ').unwrap_or(c)),
            c if c.is_whitespace() => words.extend(word.take()),
            '"' | '\'' if word.as_ref().is_none_or(|word| word.ends_with(['=', '/'])) => word
                .get_or_insert_default()
                .extend(chars.by_ref().take_while(|next| *next != c)),
            c => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    words
}

/// In Unicode's composed form, so that an accent is the same however a keyboard or a disk encodes it.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.nfc().collect())
    }
}

/// What two names have in common if they are the same, letter case aside.
pub fn name_key(name: &str) -> String {
    composed(name)
        .chars()
        .flat_map(char::to_lowercase)
        .collect()
}

pub fn same_name(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        a.eq_ignore_ascii_case(b)
    } else {
        name_key(a) == name_key(b)
    }
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map_or_else(String::new, |first| {
        first.to_uppercase().chain(chars).collect()
    })
}

/// The known name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed
        .chars()
        .take(60)
        .flat_map(char::to_lowercase)
        .collect();
    let scored = known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &name.to_lowercase()), name));
    scored
        .filter(|(score, _)| *score > 0.82)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, name)| name)
}

/// The way out after an unknown name: the nearest one, or else all of them.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(typed, known.iter().copied()) {
        Some(name) => format!("Did you mean `{name}`?"),
        None if known.is_empty() => "There are none.".to_string(),
        None => format!("Choose from {}.", listed(known, "or")),
    }
}

fn folded(text: &str) -> String {
    composed(text)
        .chars()
        .map(nucleo_matcher::chars::normalize)
        .flat_map(char::to_lowercase)
        .collect()
}

/// Scores texts against what was typed so far.
pub struct Fuzzy {
    pattern: Pattern,
    matcher: Matcher,
    buffer: Vec<char>,
    first_word: String,
}

impl Fuzzy {
    pub fn new(typed: &str) -> Self {
        let pattern = Pattern::new(
            &composed(typed),
            CaseMatching::Ignore,
            Normalization::Smart,
            AtomKind::Fuzzy,
        );
        let first_word = folded(typed.split_whitespace().next().unwrap_or_default());
        let mut config = Config::DEFAULT;
        config.prefer_prefix = true;
        Self {
            pattern,
            matcher: Matcher::new(config),
            buffer: Vec::new(),
            first_word,
        }
    }

    /// Higher is closer; `None` is no match. Scattered letters count only from the start of a
    /// word, so that `ntbk` finds a notebook and `ape` does not find a map case.
    pub fn score(&mut self, text: &str) -> Option<u32> {
        let score = self
            .pattern
            .score(Utf32Str::new(text, &mut self.buffer), &mut self.matcher)?;
        let (text, initial) = (folded(text), self.first_word.chars().next());
        let starts_a_word = || {
            text.split(|c: char| !c.is_alphanumeric())
                .any(|word| word.chars().next() == initial)
        };
        (text.contains(&self.first_word) || starts_a_word()).then_some(score)
    }

    /// Those that match, closest first; ties keep their order.
    pub fn rank<T>(
        &mut self,
        all: impl IntoIterator<Item = T>,
        text: impl Fn(&T) -> String,
    ) -> Vec<T> {
        let mut found: Vec<(u32, T)> = all
            .into_iter()
            .filter_map(|one| Some((self.score(&text(&one))?, one)))
            .collect();
        found.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
        found.into_iter().map(|(_, one)| one).collect()
    }
}

#[cfg(test)]
#[test]
fn a_dragged_path_with_an_apostrophe_is_one_word() {
    assert_eq!(
        split_line(r"import '/a/Bob'\''s gear.csv' Ada"),
        ["import", "/a/Bob's gear.csv", "Ada"]
    );
}
