//! Puts what the RON parser objects to into words that name the cause.

use ron::error::{Position, SpannedError};
use serde::Deserialize;

use super::{Version, options};
use crate::model::Problem;
use crate::text::suggest;

pub fn explain(file: &str, text: &str, error: &SpannedError) -> Problem {
    /// A newer file may trip on a new field before its version has been read.
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    if let Ok(Versioned { version }) = options().from_str(text)
        && let Err(advice) = Version::try_from(version)
    {
        return Problem::new(file, advice + ".");
    }
    if let Some(marker) = text
        .match_indices("<<<<<<<")
        .map(|(at, _)| at)
        .find(|&at| at == 0 || text[..at].ends_with('\n'))
    {
        let message = "git left conflict markers here, since both sides changed this file. Keep one side of each conflict, delete the marker lines, and see that nothing was handed to two carriers.";
        return Problem::new(file, message).at(text, marker);
    }
    let offset = offset_of(text, error.span.start);
    if let Some(advice) = quoting_advice(text, error) {
        return Problem::new(file, advice).at(text, offset);
    }
    let message = match &error.code {
        _ if text.trim().is_empty() => {
            return Problem::new(file, "the file is empty. Restore it or delete it.");
        }
        ron::Error::NoSuchStructField {
            expected, found, ..
        } => {
            format!(
                "unknown field `{found}`. {}",
                suggest(found, expected.iter().copied())
            )
        }
        ron::Error::NoSuchEnumVariant {
            expected, found, ..
        } => {
            format!(
                "unknown word `{found}`. {}",
                suggest(found, expected.iter().copied())
            )
        }
        ron::Error::MissingStructField { field, .. } => {
            format!("the field `{field}` is missing. Add it.")
        }
        ron::Error::DuplicateStructField { field, .. } => {
            format!("the field `{field}` is given twice. Keep one.")
        }
        ron::Error::ExceededRecursionLimit => {
            format!(
                "this is nested too deeply. Containers go {} deep.",
                crate::limits::NESTING
            )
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
        other => format!(
            "{}. Look for a missing comma, quote or bracket here or just before.",
            other.to_string().to_lowercase()
        ),
    };
    Problem::new(file, message).at(text, offset)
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
    let rest = &text[line + column..];
    let blank = if rest.trim().is_empty() {
        0
    } else {
        rest.len() - rest.trim_start().len()
    };
    line + column + blank
}

/// For a value that lacks its quotes, as a bare formula does, or that should have none.
fn quoting_advice(text: &str, error: &SpannedError) -> Option<String> {
    if matches!(
        error.code,
        ron::Error::Message(_) | ron::Error::NoSuchStructField { .. }
    ) {
        return None;
    }
    let value = value_around(text, offset_of(text, error.span.start))?;
    let wants_word = matches!(
        error.code,
        ron::Error::ExpectedIdentifier | ron::Error::ExpectedBoolean
    );
    if let Some(quoted) = value.strip_prefix('"') {
        let word = quoted.strip_suffix('"').filter(|_| wants_word)?;
        return Some(format!(
            "this takes a bare word. Write `{word}` without the quotes."
        ));
    }
    let wants_whole_number = matches!(error.code, ron::Error::ExpectedInteger);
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

/// What stands between the colon or bracket before `offset` and the end of that value, on one line.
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
