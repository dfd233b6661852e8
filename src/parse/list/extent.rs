//! A length or a time that says how much of a thing is meant: `100' of cord`, `bread for 3 days`.

use super::numerals::spelt_count;
use crate::model::{DAY, Num};
use crate::notation::split_number;
use crate::text::join;

const FOOT_MARKS: [char; 3] = ['\'', '’', '′'];

/// Words that only tie an extent to a name.
const TIES: [&str; 5] = ["for", "long", "worth", "-", "x"];

#[derive(Clone, Copy, PartialEq)]
pub enum BaseUnit {
    Feet,
    Seconds,
}

#[derive(Clone, Copy)]
pub struct Extent {
    pub amount: Num,
    pub unit: BaseUnit,
}

impl Extent {
    fn whole(amount: u64, unit: BaseUnit) -> Self {
        Self {
            amount: amount.into(),
            unit,
        }
    }

    /// How many of `piece` make this, if that comes out exactly.
    pub fn in_pieces_of(self, piece: Self) -> Option<u64> {
        if self.unit != piece.unit {
            return None;
        }
        let pieces = self.amount.over(piece.amount).ok()?.as_whole()?;
        u64::try_from(pieces).ok()
    }
}

/// One of the unit that a word names.
pub fn extent_unit(word: &str) -> Option<Extent> {
    let lower = word.to_lowercase();
    let word = lower.trim_end_matches('.');
    if matches!(word, "'" | "’" | "′" | "ft" | "foot" | "feet") {
        return Some(Extent::whole(1, BaseUnit::Feet));
    }
    match word.trim_end_matches(['\'', '’', 's']) {
        "day" => Some(Extent::whole(DAY, BaseUnit::Seconds)),
        "week" | "wk" => Some(Extent::whole(7 * DAY, BaseUnit::Seconds)),
        _ => None,
    }
}

/// The extent that `text` starts with, and the rest.
pub fn leading_extent(text: &str) -> Option<(Extent, &str)> {
    let numbered = leading_number(text);
    let (number, rest) = numbered.unwrap_or((Num::ONE, text));
    let rest = rest.trim_start_matches('-');
    let (word, after) = rest.split_at(unit_length(rest));
    let one = extent_unit(word)?;
    // A "day of bread" is one day, but a "foot stool" has no length.
    if numbered.is_none() && one.unit == BaseUnit::Feet {
        return None;
    }
    let amount = number.times(one.amount).ok()?;
    Some((Extent { amount, ..one }, after))
}

fn leading_number(text: &str) -> Option<(Num, &str)> {
    if let Some(in_digits) = split_number(text) {
        return Some(in_digits);
    }
    let (count, rest) = spelt_count(text)?;
    Some((count.into(), rest))
}

/// A foot mark needs no space after it. Any other unit is a whole word.
fn unit_length(text: &str) -> usize {
    match text.chars().next() {
        Some(mark) if FOOT_MARKS.contains(&mark) => mark.len_utf8(),
        _ => text.find(' ').unwrap_or(text.len()),
    }
}

/// Takes the first extent out of a phrase, from wherever it stands.
pub fn take_extent(text: &str) -> (Option<Extent>, String) {
    let mut start = 0;
    for word in text.split(' ') {
        if let Some((extent, after)) = leading_extent(&text[start..]) {
            let others = text[..start].split(' ').chain(after.split(' '));
            return (
                Some(extent),
                join(others.filter(|word| is_of_name(word)), " "),
            );
        }
        start += word.len() + 1;
    }
    (None, text.to_string())
}

fn is_of_name(word: &str) -> bool {
    !word.is_empty() && !TIES.contains(&word.to_lowercase().as_str())
}
