//! Numbers as they are written in prose: `half a dozen`, `1 200`.

use super::affixes::strip_prefix_in_any_case;
use crate::model::Num;
use crate::notation::parts_thousands;
use crate::text::{join, plain_words};

#[rustfmt::skip]
const BELOW_TWENTY: [&str; 19] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
];
#[rustfmt::skip]
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
/// Scale words, smallest first. Each multiplies the number before it; a smaller one may follow.
const SCALES: [(&str, u64); 4] = [
    ("dozen", 12),
    ("hundred", 100),
    ("thousand", 1_000),
    ("million", 1_000_000),
];

/// A count spelt out at the start of `text`, and what follows it after a space.
pub fn spelt_count(text: &str) -> Option<(u64, &str)> {
    if let Some(rest) = after_word(text, "half") {
        let (whole, rest) = spelt_count(rest)?;
        return (whole % 2 == 0 && whole >= 12).then_some((whole / 2, rest));
    }
    let mut phrases = [("a couple of", 2), ("a score of", 20), ("zero", 0)].into_iter();
    if let Some(found) = phrases.find_map(|(words, count)| Some((count, after_word(text, words)?)))
    {
        return Some(found);
    }
    let article = after_word(text, "a").or_else(|| after_word(text, "an"));
    match article {
        Some(rest) if starts_with_scale(rest) => spelt_number(rest, &SCALES),
        Some(rest) => Some((1, rest)),
        None => spelt_number(text, &SCALES),
    }
}

/// Whether `text` starts with a word such as `dozen`, which a count before it multiplies.
pub fn starts_with_scale(text: &str) -> bool {
    SCALES
        .iter()
        .any(|(word, _)| after_word(text, word).is_some())
}

/// The longest number at the start of `text` that needs no more than these `scales`.
fn spelt_number<'a>(text: &'a str, scales: &[(&str, u64)]) -> Option<(u64, &'a str)> {
    let Some((&(word, size), smaller)) = scales.split_last() else {
        return below_a_hundred(text);
    };
    let before = spelt_number(text, smaller);
    let (times, rest) = before.unwrap_or((1, text));
    let Some(rest) = after_word(rest, word) else {
        return before;
    };
    let after_and = after_word(rest, "and").unwrap_or(rest);
    Some(match spelt_number(after_and, smaller) {
        Some((more, rest)) if more < size && size >= 100 => (times * size + more, rest),
        _ => (times * size, rest),
    })
}

/// Reads `seven`, `twenty five` or `twenty-five`.
fn below_a_hundred(text: &str) -> Option<(u64, &str)> {
    let among = |words: &[&str], text| {
        let mut numbered = (1..).zip(words);
        numbered.find_map(|(number, word)| Some((number, after_word(text, word)?)))
    };
    for (tens, word) in (20..).step_by(10).zip(TENS) {
        let joined =
            strip_prefix_in_any_case(text, word).and_then(|rest| rest.strip_prefix([' ', '-']));
        if let Some((units, rest)) = joined.and_then(|rest| among(&BELOW_TWENTY[..9], rest)) {
            return Some((tens + units, rest));
        }
        if let Some(rest) = after_word(text, word) {
            return Some((tens, rest));
        }
    }
    among(&BELOW_TWENTY, text)
}

/// What follows `word` and a space at the start of `text`.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    strip_prefix_in_any_case(text, word)?.strip_prefix(' ')
}

/// The number that is all of `text`, in words.
pub fn spelt_alone(text: &str) -> Option<u64> {
    let spaced = format!("{} ", text.trim());
    let (number, rest) = spelt_number(&spaced, &SCALES)?;
    rest.is_empty().then_some(number)
}

/// The text with digits for each number in words that stands before a unit: `two hours`.
pub fn in_digits(text: &str, is_unit: impl Fn(&str) -> bool) -> String {
    let mut written = String::new();
    let mut rest = text;
    while let Some((word, after_word)) = rest.split_once(' ') {
        let before_unit =
            |(_, after): &(u64, &str)| plain_words(after).next().is_some_and(&is_unit);
        let (word, after) = match spelt_count(rest).filter(before_unit) {
            Some((number, after)) => (number.to_string(), after),
            None => (word.to_string(), after_word),
        };
        written += &format!("{word} ");
        rest = after;
    }
    written + rest
}

pub fn starts_with_count(text: &str) -> bool {
    text.starts_with(char::is_numeric) || spelt_count(text).is_some()
}

/// Rewrites `1 200 gold` as `1,200 gold`.
pub fn with_commas(text: &str) -> String {
    let mut marked = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        if c == ' ' && parts_thousands(text, at, c) {
            marked.push(',');
        } else {
            marked.push(c);
        }
    }
    marked
}

/// Rewrites `2.5k gold` as `2500 gold`.
pub fn thousands_in_full(text: &str) -> String {
    let in_full = |word: &str| {
        let thousands: Num = word.strip_suffix(['k', 'K'])?.parse().ok()?;
        Some(thousands.times(Num::whole(1000)).ok()?.exact())
    };
    let words = text.split(' ');
    join(
        words.map(|word| in_full(word).unwrap_or(word.to_string())),
        " ",
    )
}
