//! Names and quantities as people write them.

use crate::model::{DAY, HOUR, MINUTE, Num};
use crate::text::{name_key, singular};

/// The number that `text` starts with, and the rest: `1 1/2 lb` is 1.5 and `lb`.
pub fn split_number(text: &str) -> Option<(Num, &str)> {
    const LONGEST: usize = 32;
    let text = text.trim_start();
    let mut ends = Vec::new();
    for (at, c) in text.char_indices().take(LONGEST) {
        let end = at + c.len_utf8();
        let is_sign = at == 0 && "-−+".contains(c);
        if c.is_numeric() {
            // A run of digits is one number, so a number never ends where another digit follows.
            if !text[end..].starts_with(char::is_numeric) {
                ends.push(end);
            }
        } else if !is_sign && !".,/⁄ ".contains(c) {
            break;
        }
    }
    // The longest that is a number wins: all of `1 1/2`, but only the 2 of `2 50`.
    for &end in ends.iter().rev() {
        if let Ok(number) = text[..end].parse() {
            return Some((number, text[end..].trim_start()));
        }
    }
    None
}

/// Whether the `mark` at `at` stands between a digit and exactly three more, as in `1 200`.
pub fn parts_thousands(text: &str, at: usize, mark: char) -> bool {
    let before = &text[..at];
    let after = &text[at + mark.len_utf8()..];
    before.ends_with(|c: char| c.is_ascii_digit())
        && after.chars().take_while(char::is_ascii_digit).count() == 3
}

/// Every number in `text`, with the words after it in small letters: `3 gold 5 silver`, `1h30m`,
/// `2 days and 3 hours`. `None` unless that is all of the text.
pub fn quantities(text: &str) -> Option<Vec<(Num, String)>> {
    let mut found = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let (number, after) = split_number(rest)?;
        let next_number = after.find(char::is_numeric).unwrap_or(after.len());
        found.push((number, unit_in(&after[..next_number])));
        rest = &after[next_number..];
    }
    // A bare number means the usual unit only when it stands alone.
    let has_bare_number = found.iter().any(|(_, unit)| unit.is_empty());
    if found.is_empty() || (has_bare_number && found.len() > 1) {
        return None;
    }
    Some(found)
}

/// The words between two numbers, without what only joins them: `Days, and ` is `days`.
fn unit_in(words: &str) -> String {
    let words = words.trim_end_matches([' ', ',', '+', '&', '.']);
    words
        .to_lowercase()
        .trim_end_matches(" and")
        .trim_end_matches([' ', ',', '.'])
        .to_string()
}

/// Adds up quantities; `unit` gives the size of each unit, or `None` for an unknown one.
pub fn total(text: &str, unit: impl Fn(&str) -> Option<Num>) -> Option<Num> {
    let mut sum = Num::ZERO;
    for (number, name) in quantities(text)? {
        let amount = number.times(unit(&name)?).ok()?;
        sum = sum.plus(amount).ok()?;
    }
    Some(sum)
}

/// Reads `150%` as 3/2. The result is between 0 and 100.
pub fn percent(text: &str) -> Option<Num> {
    let hundredths: Num = text.trim().strip_suffix('%')?.trim().parse().ok()?;
    let share = hundredths.over(Num::whole(100)).ok()?;
    (Num::ZERO..=Num::whole(100))
        .contains(&share)
        .then_some(share)
}

pub fn as_percent(share: Num) -> String {
    format!("{}%", share.times(Num::whole(100)).unwrap_or(share).exact())
}

pub fn yes_or_no(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "y" | "on" | "1" | "x" | "✓" | "✔" | "✔️" | "✅" => Some(true),
        "false" | "no" | "n" | "off" | "0" | "❌" | "✗" => Some(false),
        _ => None,
    }
}

/// A name with case, punctuation, spacing, plurals and spelling taken out, so that
/// `Walking-Staves` and `walkingstaff` have the same key.
pub fn key(name: &str) -> String {
    let mut lower = name_key(name);
    // `replace` is slow to set up, and a catalogue's every name comes through here.
    if lower.contains(['&', '\'', '’']) {
        lower = lower
            .replace('&', " and ")
            .replace("'s", "")
            .replace("’s", "");
    }
    let mut key = String::with_capacity(lower.len());
    let mut after_number = false;
    for word in split_words(&lower) {
        match word {
            "'" | "’" | "′" | "feet" | "foot" if after_number => key += "ft",
            "'" | "’" | "′" | "of" | "the" => {}
            "clothes" => key += "clothing",
            "lt" => key += "light",
            "hvy" => key += "heavy",
            // British and American spellings: `colour` and `color`, `woollen` and `woolen`.
            word if word.contains("our") || word.contains("ll") => {
                key += &singular(word).replace("our", "or").replace("ll", "l");
            }
            word if word.ends_with('s') => key += &singular(word),
            word => key += word,
        }
        after_number = word.starts_with(|c: char| c.is_ascii_digit());
    }
    // `axe` and `ax` are one thing, and so is the `ax` that is left of `axes`.
    if key.ends_with('e') && key.len() > 2 {
        key.pop();
    }
    key
}

/// Runs of letters, runs of digits, and the marks that change a name's meaning.
fn split_words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_separator);
        let first = rest.chars().next()?;
        let run = rest.find(|c| !are_alike(first, c)).unwrap_or(rest.len());
        // A mark is like nothing, not even itself, and is a word of one character.
        let (word, after) = rest.split_at(run.max(first.len_utf8()));
        rest = after;
        Some(word)
    })
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || "-–_.,:;?()[]\"/*".contains(c)
}

fn are_alike(a: char, b: char) -> bool {
    (a.is_alphabetic() && b.is_alphabetic()) || (a.is_numeric() && b.is_numeric())
}

/// `Hat +1`, `Hat (+1)`, `Hat+1` or `+2 hat` without its bonus. `None` if it has none.
pub fn without_bonus(name: &str) -> Option<&str> {
    let name = name.trim();
    if let Some((plain, last)) = name.rsplit_once(' ')
        && is_bonus(last)
    {
        return Some(plain);
    }
    if let Some(plus) = name.rfind('+')
        && plus > 0
        && is_bonus(&name[plus..])
    {
        return Some(&name[..plus]);
    }
    let (first, plain) = name.split_once(' ')?;
    if is_bonus(first) { Some(plain) } else { None }
}

/// The bonus in a name such as `Hat +1`.
pub fn bonus_in(name: &str) -> Option<i64> {
    let plain = without_bonus(name)?;
    let name = name.trim();
    let bonus = name
        .strip_prefix(plain)
        .or_else(|| name.strip_suffix(plain))?;
    bonus.trim_matches([' ', '(', ')']).parse().ok()
}

/// A name that ends in its charges.
pub struct ChargedName<'a> {
    pub name: &'a str,
    pub left: u64,
    pub most: Option<u64>,
}

/// `Hat (7 charges)`, `Hat [3/7 charges]`, `Hat (1 charge left)` or `Hat with 7 charges`, whose
/// `with` may be left out.
pub fn charges_in(text: &str) -> Option<ChargedName<'_>> {
    let text = text.trim();
    let (name, clause) = match text.strip_suffix([')', ']']) {
        Some(opened) => opened.rsplit_once(['(', '['])?,
        None if text.ends_with("charges") || text.ends_with("charge") => {
            let (counted, _) = text.rsplit_once(' ')?;
            let (name, _) = counted.rsplit_once(' ')?;
            (name.trim_end_matches(" with"), &text[name.len()..])
        }
        None => return None,
    };
    let (amount, word) = clause.trim().split_once(' ')?;
    if key(word.trim_end_matches(" left")) != key("charge") || name.trim().is_empty() {
        return None;
    }
    let (left, most) = match amount.split_once('/') {
        Some((left, most)) => (left, Some(most.parse().ok()?)),
        None => (amount, None),
    };
    Some(ChargedName {
        name: name.trim(),
        left: left.parse().ok()?,
        most,
    })
}

/// A sign and one digit, in brackets or not.
fn is_bonus(word: &str) -> bool {
    let word = word.trim_matches(['(', ')']);
    matches!(word.as_bytes(), [b'+' | b'-', b'0'..=b'9'])
}

/// The units of time that every game has, and their lengths in seconds.
pub const CLOCK_UNITS: [(&str, u64); 5] = [
    ("second", 1),
    ("minute", MINUTE),
    ("hour", HOUR),
    ("day", DAY),
    ("week", 7 * DAY),
];

/// The length in seconds of a unit that every game has, given in full or cut short.
pub fn clock_unit(word: &str) -> Option<u64> {
    let start = match word {
        "" => return None,
        "s" => "second",
        "hr" | "hrs" => "hour",
        "wk" | "wks" => "week",
        word => word.strip_suffix('s').unwrap_or(word),
    };
    let (_, seconds) = CLOCK_UNITS
        .iter()
        .find(|(name, _)| name.starts_with(start))?;
    Some(*seconds)
}

/// `06:00`, `6` or `6:30 pm`, as seconds after midnight.
pub fn time_of_day(text: &str) -> Option<u64> {
    let figures = text.trim_end_matches(['a', 'p', 'm', ' ']);
    let (hour, minute) = figures.split_once([':', '.']).unwrap_or((figures, "0"));
    let (hour, minute): (u64, u64) = (hour.parse().ok()?, minute.parse().ok()?);
    let hour = match text[figures.len()..].trim() {
        "" if hour <= 24 => hour % 24,
        "am" if hour <= 12 => hour % 12,
        "pm" if hour <= 12 => hour % 12 + 12,
        _ => return None,
    };
    (minute < 60).then(|| hour * HOUR + minute * MINUTE)
}
