//! Puts what the RON parser objects to into words that name the cause.

use ron::error::{Position, SpannedError};

use crate::limits;
use crate::model::Problem;
use crate::text::suggest;

pub fn explain(file: &str, text: &str, error: &SpannedError) -> Problem {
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
    let message = quoting_advice(text, offset, &error.code).unwrap_or_else(|| cause(&error.code));
    Problem::new(file, message).at(text, offset)
}

fn conflict_marker(text: &str) -> Option<usize> {
    text.match_indices("<<<<<<<")
        .map(|(at, _)| at)
        .find(|&at| at == 0 || text[..at].ends_with('\n'))
}

fn cause(error: &ron::Error) -> String {
    match error {
        ron::Error::NoSuchStructField {
            expected, found, ..
        } => {
            let way_out = suggest(found, expected.iter().copied());
            format!("unknown field `{found}`. {way_out}")
        }
        ron::Error::NoSuchEnumVariant {
            expected, found, ..
        } => {
            let way_out = suggest(found, expected.iter().copied());
            format!("unknown word `{found}`. {way_out}")
        }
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
        other => {
            let cause = other.to_string().to_lowercase();
            format!("{cause}. Look for a missing comma, quote or bracket here or just before.")
        }
    }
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

/// For a value that lacks its quotes, as a bare formula does, or that should have none.
fn quoting_advice(text: &str, offset: usize, error: &ron::Error) -> Option<String> {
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
        return Some(format!(
            "this takes a bare word. Write `{word}` without the quotes."
        ));
    }
    let wants_whole_number = matches!(error, ron::Error::ExpectedInteger);
    let is_sum = value.chars().skip(1).any(|c| "+-*/<>=".contains(c));
    let is_item_name = value.starts_with("item.");
    let is_one_value = !value.contains([':', '"']) && !value.starts_with(['(', '[', '{']);
    if (is_sum || is_item_name) && is_one_value && !wants_whole_number {
        return Some(format!(
            "a fraction or a formula goes in double quotes. Write `\"{value}\"`."
        ));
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
