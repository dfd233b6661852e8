//! Puts what the RON parser objects to into words that name the cause.

use ron::error::{Position, SpannedError};

use crate::limits;
use crate::model::{Problem, SecretPart};
use crate::text::suggest;

/// How much of the file's own text a message may repeat.
#[derive(Clone, Copy, PartialEq)]
pub enum Quoting {
    Free,
    /// A message may repeat only a word that is shown to be no part of a secret.
    Guarded,
}

pub fn explain(file: &str, text: &str, error: &SpannedError, quoting: Quoting) -> Problem {
    if text.trim().is_empty() {
        return Problem::new(file, "the file is empty. Restore it or delete it.");
    }
    if let Some(marker) = conflict_marker(text) {
        let message = "git left conflict markers here, since both sides changed this file. \
                       Keep one side of each conflict, delete the marker lines, and see that \
                       nothing was handed to two carriers.";
        return Problem::new(file, message).at(text, marker);
    }
    let offset = offset_of(text, error.span.start);
    let message = quoting_advice(text, offset, &error.code, quoting)
        .or_else(|| unknown_word(text, offset, &error.code, quoting))
        .unwrap_or_else(|| cause(&error.code, quoting));
    Problem::new(file, message).at(text, offset)
}

fn conflict_marker(text: &str) -> Option<usize> {
    text.match_indices("<<<<<<<")
        .map(|(at, _)| at)
        .find(|&at| at == 0 || text[..at].ends_with('\n'))
}

fn unknown_word(text: &str, offset: usize, error: &ron::Error, quoting: Quoting) -> Option<String> {
    let (before, after) = text.split_at(offset);
    let (sort, found, expected, is_in_its_place) = match error {
        ron::Error::NoSuchStructField {
            expected, found, ..
        } => {
            let rest = after.strip_prefix(found.as_str()).unwrap_or_default();
            ("field", found, expected, rest.trim_start().starts_with(':'))
        }
        ron::Error::NoSuchEnumVariant {
            expected, found, ..
        } => ("word", found, expected, true),
        _ => return None,
    };
    let way_out = suggest(found, expected.iter().copied());
    // The parser has accepted all that comes before, so any secret there has its proper key. After
    // one, a stray quote can make a word of the secret look like a field.
    let follows_secret = SecretPart::ALL
        .iter()
        .any(|part| before.contains(part.key()));
    Some(
        if quoting == Quoting::Free || (is_in_its_place && !follows_secret) {
            format!("unknown {sort} `{found}`. {way_out}")
        } else if is_in_its_place {
            format!("unknown {sort}. {way_out}")
        } else {
            format!("expected a field and a colon. {LOOK_NEARBY}")
        },
    )
}

const LOOK_NEARBY: &str = "Look for a missing comma, quote or bracket here or just before.";

fn cause(error: &ron::Error, quoting: Quoting) -> String {
    match error {
        ron::Error::MissingStructField { field, .. } => {
            format!("the field `{field}` is missing. Add it.")
        }
        ron::Error::DuplicateStructField { field, .. } => {
            format!("the field `{field}` is given twice. Keep one.")
        }
        ron::Error::ExceededRecursionLimit => {
            let most = limits::NESTING;
            format!("this is nested too deeply. Containers go {most} deep.")
        }
        ron::Error::Message(message) => format!("{message}."),
        ron::Error::InvalidValueForType { expected, .. } => format!("expected {expected} here."),
        ron::Error::ExpectedString => {
            "expected text. Put it in straight double quotes.".to_string()
        }
        ron::Error::ExpectedInteger
        | ron::Error::IntegerOutOfBounds
        | ron::Error::InvalidIntegerDigit { .. } => {
            "expected a whole number, 0 or more, without quotes.".to_string()
        }
        other if quoting == Quoting::Free || repeats_nothing(other) => {
            format!("{}. {LOOK_NEARBY}", other.to_string().to_lowercase())
        }
        _ => format!("this cannot be read. {LOOK_NEARBY}"),
    }
}

/// Whether the parser's own words for an error are the same in every file.
fn repeats_nothing(error: &ron::Error) -> bool {
    use ron::Error::*;
    matches!(
        error,
        Eof | ExpectedArray
            | ExpectedArrayEnd
            | ExpectedBoolean
            | ExpectedComma
            | ExpectedIdentifier
            | ExpectedMap
            | ExpectedMapColon
            | ExpectedMapEnd
            | ExpectedNamedStructLike(_)
            | ExpectedStringEnd
            | ExpectedStructLike
            | ExpectedStructLikeEnd
            | InvalidEscape(_)
            | TrailingCharacters
            | UnclosedBlockComment
    )
}

/// The first byte at or after a position that is not blank.
fn offset_of(text: &str, position: Position) -> usize {
    let line: usize = text
        .split_inclusive('\n')
        .take(position.line.saturating_sub(1))
        .map(str::len)
        .sum();
    let column: usize = text[line..]
        .chars()
        .take(position.col.saturating_sub(1))
        .map(char::len_utf8)
        .sum();
    let offset = line + column;
    offset
        + text[offset..]
            .find(|c: char| !c.is_whitespace())
            .unwrap_or(0)
}

/// Advice for a value that lacks its quotes, as a bare formula does, or that should have none.
fn quoting_advice(
    text: &str,
    offset: usize,
    error: &ron::Error,
    quoting: Quoting,
) -> Option<String> {
    if matches!(
        error,
        ron::Error::Message(_) | ron::Error::NoSuchStructField { .. }
    ) {
        return None;
    }
    let value = value_around(text, offset)?;
    if let Some(quoted) = value.strip_prefix('"') {
        if !matches!(
            error,
            ron::Error::ExpectedIdentifier | ron::Error::ExpectedBoolean
        ) {
            return None;
        }
        let word = quoted.strip_suffix('"')?;
        return Some(match quoting {
            Quoting::Free => format!("this takes a bare word. Write `{word}` without the quotes."),
            Quoting::Guarded => "this takes a bare word. Write it without the quotes.".to_string(),
        });
    }
    let wants_whole_number = matches!(error, ron::Error::ExpectedInteger);
    let is_sum = value.chars().skip(1).any(|c| "+-*/<>=".contains(c));
    let is_item_name = value.starts_with("item.");
    let is_one_value = !value.contains([':', '"']) && !value.starts_with(['(', '[', '{']);
    if (is_sum || is_item_name) && is_one_value && !wants_whole_number {
        return Some(match quoting {
            Quoting::Free => {
                format!("a fraction or a formula goes in double quotes. Write `\"{value}\"`.")
            }
            Quoting::Guarded => "a fraction or text goes in double quotes.".to_string(),
        });
    }
    None
}

/// The value that `offset` is in: from the colon, bracket or comma before it, within its line.
fn value_around(text: &str, offset: usize) -> Option<&str> {
    let line_start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    let start = line_start + text[line_start..offset].rfind([':', '[', ','])? + 1;
    let line = text[start..].lines().next()?;
    let line = line.split("//").next().unwrap_or(line);
    let mut open_brackets = 0;
    for (at, c) in line.char_indices() {
        match c {
            '(' => open_brackets += 1,
            ')' if open_brackets > 0 => open_brackets -= 1,
            ',' | ')' | ']' | '}' if open_brackets == 0 => return Some(line[..at].trim()),
            _ => {}
        }
    }
    Some(line.trim())
}
