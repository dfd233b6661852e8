//! Numbers as they are written in prose: `half a dozen`, `1 200`.

use super::affixes::strip_prefix_in_any_case;
use crate::model::Num;
use crate::notation::parts_thousands;
use crate::text::join;

/// The first that fits is taken, so `a dozen` stands before `a`.
const SPELT: [(&str, u64); 21] = [
    ("half a dozen", 6),
    ("a dozen", 12),
    ("two dozen", 24),
    ("dozen", 12),
    ("a", 1),
    ("an", 1),
    ("one", 1),
    ("two", 2),
    ("three", 3),
    ("four", 4),
    ("five", 5),
    ("six", 6),
    ("seven", 7),
    ("eight", 8),
    ("nine", 9),
    ("ten", 10),
    ("eleven", 11),
    ("twelve", 12),
    ("twenty", 20),
    ("thirty", 30),
    ("fifty", 50),
];

/// A count spelt out at the start of `text`, and the rest.
pub fn spelt_count(text: &str) -> Option<(u64, &str)> {
    for (words, count) in SPELT {
        if let Some(after) = strip_prefix_in_any_case(text, words)
            && let Some(rest) = after.strip_prefix(' ')
        {
            return Some((count, rest));
        }
    }
    None
}

pub fn starts_with_count(text: &str) -> bool {
    text.starts_with(char::is_numeric) || spelt_count(text).is_some()
}

/// `1 200 gold` as `1,200 gold`.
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

/// `2.5k gold` as `2500 gold`.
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
