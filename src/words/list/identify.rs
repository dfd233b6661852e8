//! Which catalogue entry a name means, and how many pieces of it: `100' of cord` may be two.

use super::quantity::spelt_count;
use crate::model::{DAY, Num};
use crate::notation::{key, split_number};
use crate::rules::{Known, Rules};

#[derive(Clone, Copy, PartialEq)]
pub enum Dimension {
    Feet,
    Seconds,
}

#[derive(Clone, Copy)]
struct Measure(Num, Dimension);

pub fn measure_unit(word: &str) -> Option<(u64, Dimension)> {
    let word = word.to_lowercase();
    match word.trim_end_matches('.') {
        "'" | "’" | "′" | "ft" | "foot" | "feet" => Some((1, Dimension::Feet)),
        word => match word.trim_end_matches(['\'', '’', 's']) {
            "day" => Some((DAY, Dimension::Seconds)),
            "week" | "wk" => Some((7 * DAY, Dimension::Seconds)),
            _ => None,
        },
    }
}

/// The measure that `text` starts with, and the rest. "Day of bread" is one day.
fn leading_measure(text: &str) -> Option<(Measure, &str)> {
    let counted =
        split_number(text).or_else(|| spelt_count(text).map(|(count, rest)| (count.into(), rest)));
    let (number, rest) = counted.unwrap_or((Num::ONE, text));
    let rest = rest.trim_start_matches('-');
    let end = if rest.starts_with(['\'', '’', '′']) {
        rest.chars().next()?.len_utf8()
    } else {
        rest.find(' ').unwrap_or(rest.len())
    };
    let (size, dimension) = measure_unit(&rest[..end])
        .filter(|(_, dimension)| counted.is_some() || *dimension == Dimension::Seconds)?;
    Some((
        Measure(number.times(size.into()).ok()?, dimension),
        &rest[end..],
    ))
}

/// Takes one measure out of a phrase, from wherever it stands.
fn without_measure(text: &str) -> (Option<Measure>, String) {
    let starts = [0]
        .into_iter()
        .chain(text.match_indices(' ').map(|(at, _)| at + 1));
    let found = starts.into_iter().find_map(|at| {
        leading_measure(&text[at..]).map(|(measure, after)| (measure, &text[..at], after))
    });
    let Some((measure, before, after)) = found else {
        return (None, text.to_string());
    };
    let words = before.split(' ').chain(after.split(' ')).filter(|word| {
        !["", "for", "long", "worth", "-", "x"].contains(&word.to_lowercase().as_str())
    });
    (Some(measure), crate::text::join(words, " "))
}

pub fn identify<'a>(rules: &'a Rules, name: &str, aliases: bool) -> Option<(&'a Known, u64)> {
    let lookup = |name: &str| rules.catalogue.lookup(name, aliases);
    if let Some(known) = lookup(name) {
        return Some((known, 1));
    }
    // What follows a comma or stands in brackets belongs before the noun: "Cord (silk)".
    let mut parts = name
        .split([',', '(', ')'])
        .map(str::trim)
        .filter(|part| !part.is_empty());
    let (mut measure, noun) = without_measure(parts.next()?);
    let (mut adjectives, mut count) = (String::new(), 1);
    for part in parts {
        let (found, words) = without_measure(part);
        if found.is_some() && measure.is_some() {
            return None;
        }
        measure = measure.or(found);
        let counted = split_number(&words)
            .filter(|(_, unit)| !unit.is_empty())
            .and_then(|(number, unit)| Some((u64::try_from(number.as_whole()?).ok()?, unit)));
        let (times, words) = counted.unwrap_or((1, &words));
        count = times.checked_mul(count)?;
        adjectives += &format!("{words} ");
    }
    let name = format!("{adjectives}{noun}");
    let Some(Measure(amount, dimension)) = measure else {
        return Some((lookup(&name)?, count));
    };
    let by_measure = lookup(&name).and_then(|known| {
        let (Measure(piece, same), _) = leading_measure(known.entry.per.as_ref()?)?;
        let pieces = u64::try_from(amount.over(piece).ok()?.as_whole()?)
            .ok()
            .filter(|_| same == dimension)?;
        Some((known, pieces.checked_mul(count)?))
    });
    // What is not sold by the foot may have a length as part of its name.
    by_measure.or_else(|| {
        Some((
            lookup(&format!("{amount} ft {name}")).filter(|_| dimension == Dimension::Feet)?,
            count,
        ))
    })
}

/// Some things come by the lot (`per: "1000"`). A count of them that is nearer a lot's size
/// than it is to 1 counts the things themselves.
pub fn in_lots(known: &Known, name: &str, count: u64) -> u64 {
    let lot = known
        .entry
        .per
        .as_ref()
        .and_then(|per| per.parse::<u64>().ok());
    lot.filter(|lot| *lot > 0 && count > lot.isqrt() && key(name) == key(known.name()))
        .map_or(count, |lot| count.div_ceil(lot))
}

/// How many pieces one of `name` is. Some things are sold by the bag or the week (`sold_by`), and that
/// is what their packaging means, and their name in the plural when it `is_bare` of any count.
pub fn pieces_in(known: &Known, name: &str, is_bare: bool) -> u64 {
    let Some(sold_by) = known.entry.sold_by else {
        return 1;
    };
    let lower = name.to_lowercase();
    let words: Vec<&str> = crate::text::plain_words(&lower).collect();
    let is_measured =
        name.contains(char::is_numeric) || words.iter().any(|word| measure_unit(word).is_some());
    let is_packaged = words.iter().any(|word| {
        known
            .entry
            .comes_in
            .iter()
            .any(|package| key(package) == key(word))
    });
    let is_plural = words.iter().any(|word| word.ends_with('s'));
    if is_packaged || (is_bare && is_plural && !is_measured) {
        sold_by
    } else {
        1
    }
}
