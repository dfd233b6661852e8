//! The count beside a name.
//!
//! | Tried in this order | Example |
//! |---|---|
//! | after the name | `apple (3)`, `apple x3`, `apple 3x`, `apple - 3`, `apple 3` |
//! | digits before it | `3 apples`, `3x apple`, `x3 apple`, `2 dozen apples`, but not `10 ft cord` or `+1 hat` |
//! | a pair | `a pair of boxes`, unless a pair is itself one thing in the catalogue |
//! | words before it | `three apples`, `an old hat`, but not `Seven League Boots` |

use super::affixes::{strip_any_prefix, strip_any_suffix, strip_prefix_in_any_case};
use super::extent::extent_unit;
use super::figures::leading_figure;
use super::identify::identify;
use super::numerals::{spelt_alone, spelt_count};
use crate::model::{Dice, Num};
use crate::notation::split_number;
use crate::parse::checked::parse_count;
use crate::refusal::Refusal;
use crate::rules::Rules;

/// The count and the name. With no count, that is 1 and all of the text.
pub fn split_count<'a>(rules: &Rules, text: &'a str) -> Result<(u64, &'a str), Refusal> {
    let in_digits = trailing_count(rules, text).or_else(|| leading_count(rules, text));
    if let Some((number, name)) = in_digits {
        return Ok((parse_count(Some(number), text)?, name.trim()));
    }
    if starts_with_vast_number(text) {
        parse_count(None, text)?;
    }
    if let Some(name) = pair_of(rules, text) {
        return Ok((2, name));
    }
    Ok(count_in_words(rules, text).unwrap_or((1, text)))
}

/// A number that could be part of a name is a count only if the rest is known without it.
fn is_known(rules: &Rules, name: &str) -> bool {
    identify(rules, name, true).is_some()
}

fn trailing_count<'a>(rules: &Rules, text: &'a str) -> Option<(Num, &'a str)> {
    if let Some(open) = text.strip_suffix([')', ']'])
        && let Some((name, inside)) = open.rsplit_once(['(', '['])
        && !name.trim().is_empty()
    {
        let is_bonus = inside.starts_with(['+', '-']);
        if is_bonus {
            return None;
        }
        let number = inside.trim_matches(['x', 'X', '×', ' ']).parse().ok()?;
        return Some((number, name));
    }
    if let Some((name, last)) = text.rsplit_once(' ')
        && let Some(Ok(number)) = last.strip_suffix(['x', '×']).map(str::parse)
    {
        return Some((number, name));
    }
    let before = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ',');
    let number = text[before.len()..].parse().ok()?;
    let name = name_before_count(rules, before)?;
    if name.trim().is_empty() {
        return None;
    }
    Some((number, name))
}

/// The name in what stands `before` a last number, if that number is a count.
fn name_before_count<'a>(rules: &Rules, before: &'a str) -> Option<&'a str> {
    let trimmed = before.trim_end();
    if let Some(name) = strip_any_suffix(trimmed, &[" x", " X", "×", " *", ":"]) {
        return Some(name);
    }
    if let Some(name) = strip_any_suffix(before, &[" - ", " – "]) {
        return Some(name);
    }
    // The count has no mark, or an `x` that could end the name. A sign makes it a bonus.
    let readings = [trimmed, trimmed.trim_end_matches('x')];
    readings
        .into_iter()
        .find(|name| !name.ends_with(['+', '-']) && is_known(rules, name))
}

fn leading_count<'a>(rules: &Rules, text: &'a str) -> Option<(Num, &'a str)> {
    if let Some((first, name)) = text.split_once(' ')
        && let Some(Ok(count)) = first.strip_prefix(['x', '×']).map(str::parse::<u64>)
    {
        return Some((count.into(), name));
    }
    let (number, rest) = split_number(text)?;
    if rest.is_empty() {
        return None;
    }
    if let Some(name) = strip_prefix_in_any_case(rest, "dozen ") {
        return Some((number.times(Num::whole(12)).ok()?, name));
    }
    if let Some(name) = strip_any_prefix(rest, &["x ", "X ", "×", "* "]) {
        return Some((number, name));
    }
    if let Some(name) = rest.strip_prefix(['x', 'X'])
        && name.starts_with(char::is_uppercase)
        && !text.contains(&format!(" {rest}"))
    {
        return Some((number, name));
    }
    let is_bonus = text.starts_with('+');
    if is_bonus || starts_with_unit(rest) || leading_figure(rules, text).is_some() {
        return None;
    }
    let is_apart = text[..text.len() - rest.len()].ends_with(' ');
    if is_apart || is_known(rules, rest) {
        Some((number, rest))
    } else {
        None
    }
}

/// Whether a number before `rest` is a size, as in `10' cord`, `7-league`, `3 days` or `2 person boat`.
fn starts_with_unit(rest: &str) -> bool {
    let word = rest.split([' ', '.']).next().unwrap_or_default();
    rest.starts_with(['\'', '’', '′', '"', '-', '%'])
        || extent_unit(word).is_some()
        || ["inch", "inches", "cm", "mm"].contains(&word)
        || (["person", "man"].contains(&&*word.to_lowercase()) && !rest.ends_with('s'))
}

/// Digits that are too many to read, or have no name after them, must not become a name.
fn starts_with_vast_number(text: &str) -> bool {
    let word = text.split(' ').next().unwrap_or_default();
    let is_digits = word
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b',');
    is_digits && word.len() > 9 && split_number(text).is_none_or(|(_, rest)| rest.is_empty())
}

fn pair_of<'a>(rules: &Rules, text: &'a str) -> Option<&'a str> {
    let name = strip_prefix_in_any_case(text, "a pair of ")
        .or_else(|| strip_prefix_in_any_case(text, "pair of "))?;
    let is_two_things = is_known(rules, name) && !is_known(rules, &format!("pair of {name}"));
    if is_two_things { Some(name) } else { None }
}

/// A number word with a capital may be the start of a title, as it is in `Seven league boots`.
fn count_in_words<'a>(rules: &Rules, text: &'a str) -> Option<(u64, &'a str)> {
    let (count, name) = spelt_count(text)?;
    let is_no_title =
        name.starts_with(char::is_lowercase) && (count == 1 || !name.starts_with("league"));
    if text.starts_with(char::is_lowercase) || is_no_title || is_known(rules, name) {
        Some((count, name))
    } else {
        None
    }
}

/// The count that `text` starts with, in digits, dice or words, and the rest.
pub fn split_leading_count(text: &str) -> Option<(Dice, &str)> {
    let text = text.trim_start();
    let (count, rest) = Dice::split_from(text)
        .or_else(|| {
            let (number, rest) = split_number(text)?;
            Some((number.as_whole()?.into(), rest))
        })
        .or_else(|| {
            let (number, rest) = spelt_alone(text)
                .map(|number| (number, ""))
                .or(spelt_count(text))?;
            Some((i64::try_from(number).ok()?.into(), rest))
        })?;
    Some((count, rest.trim_start()))
}
