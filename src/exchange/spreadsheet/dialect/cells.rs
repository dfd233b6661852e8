//! Text and numbers as cells that a spreadsheet, in English or in German, saves again unchanged.
//!
//! Text that it would read as something else gets a leading `'`. Text that it or our own reader
//! would damage, by trimming it or by changing its line ends, is a JSON string after the `'`.

use serde_json::Value as Json;

use super::marks::Numeral;
use crate::model::Num;
use crate::text::same_name;

/// A cell that starts with one of these is a formula, or looks guarded already.
const LIVE: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];
const BOOLEANS: [&str; 4] = ["true", "false", "wahr", "falsch"];
/// Beside digits, these words make an exponent, a time, a date or a sum of money.
const SIGNS: &str = "e t z a p am pm eur usd dm mrz mo di mi do fr sa so";
/// Beside digits, these words make a date, whether in full or cut short.
const DATE_WORDS: &str = "\
    january february march april may june july august september october november december \
    monday tuesday wednesday thursday friday saturday sunday \
    januar jänner februar märz mai juni juli oktober dezember \
    montag dienstag mittwoch donnerstag freitag samstag sonntag";
/// A spreadsheet keeps this many digits of a number.
const DIGITS: usize = 15;

/// What people put in a cell for "nothing", and for "not known".
pub const DASHES: [&str; 5] = ["-", "–", "—", "--", "−"];
const UNKNOWN: [&str; 7] = ["", "?", "n/a", "na", "null", "unknown", "varies"];

/// Whether a cell says no more than an empty one.
pub fn is_blank(cell: &str) -> bool {
    is_one_of(cell, &UNKNOWN) || is_one_of(cell, &DASHES)
}

/// Whether a cell is one of `words`, in any letter case.
pub fn is_one_of(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| same_name(word, cell))
}

/// Text as a JSON string.
pub fn quoted(text: &str) -> String {
    Json::from(text).to_string()
}

/// The cell that stands for a text.
pub fn text(text: &str) -> String {
    let has_control = text.contains(|c: char| c.is_ascii_control() && c != '\t' && c != '\n');
    let is_guarded = needs_guard(text);
    // After a guard, text in double quotes would pass for a JSON string and lose them.
    if has_control || text.trim() != text || (is_guarded && text.starts_with('"')) {
        format!("'{}", quoted(text))
    } else if is_guarded {
        format!("'{text}")
    } else {
        text.to_string()
    }
}

/// A number, perhaps with its unit. A plain decimal is left for the spreadsheet to sum.
pub fn amount(amount: &str) -> String {
    let Some(numeral) = Numeral::first_in(amount) else {
        return text(amount);
    };
    let digits = numeral.digits;
    // In German, a point before exactly three digits marks thousands. A fourth digit settles it.
    let has_three_places = digits
        .split_once('.')
        .is_some_and(|(_, places)| places.len() == 3);
    let could_be_misread = numeral.is_bare() || numeral.decimal_mark().is_none();
    let padded = if has_three_places && could_be_misread {
        format!("{}{digits}0{}", numeral.before, numeral.after)
    } else {
        amount.to_string()
    };
    // A very small number would be saved with an exponent.
    let is_kept_whole = digits.len() <= DIGITS && !digits.starts_with("0.000000");
    if numeral.is_bare() && is_kept_whole && digits.parse::<Num>().is_ok() {
        padded
    } else {
        text(&padded)
    }
}

/// The text that a cell stands for.
pub fn read(cell: &str) -> String {
    let cell = cell.trim();
    let Some(rest) = cell.strip_prefix('\'') else {
        return cell.to_string();
    };
    if let Ok(exact) = serde_json::from_str::<String>(rest) {
        return exact;
    }
    // Where we would have put no guard, the apostrophe is the text's own.
    if needs_guard(rest) {
        rest.to_string()
    } else {
        cell.to_string()
    }
}

/// A line of the file. Spreadsheets may split at semicolons and tabs as well as commas.
pub fn line(cells: &[String]) -> String {
    let mut written = Vec::new();
    for cell in cells {
        if cell.contains([',', ';', '\t', '\n', '"']) {
            written.push(format!("\"{}\"", cell.replace('"', "\"\"")));
        } else {
            written.push(cell.clone());
        }
    }
    written.join(",") + "\n"
}

fn needs_guard(text: &str) -> bool {
    if text.starts_with(LIVE) || text.trim_start().starts_with(LIVE) {
        return true;
    }
    let lower = text.to_lowercase();
    if BOOLEANS.contains(&lower.as_str()) {
        return true;
    }
    let mut words = lower
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty());
    lower.contains(|c: char| c.is_ascii_digit()) && words.all(can_be_part_of_a_value)
}

fn can_be_part_of_a_value(word: &str) -> bool {
    SIGNS.split(' ').any(|sign| sign == word)
        || (word.len() >= 3 && DATE_WORDS.split(' ').any(|whole| whole.starts_with(word)))
}
