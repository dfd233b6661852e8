//! The count and the figures around a name: `6 urns @50`, `apple x3`, `40 lb statue`.

use super::identify::measure_unit;
use crate::model::Num;
use crate::notation::{parts_thousands, quantities, split_number};
use crate::refusal::Refusal;
use crate::rules::{Rules, names};
use crate::words::Setting;
use crate::words::parse_count;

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
    SPELT.iter().find_map(|(word, count)| {
        let (start, rest) = text.split_at_checked(word.len())?;
        Some((
            *count,
            rest.strip_prefix(' ')
                .filter(|_| start.eq_ignore_ascii_case(word))?,
        ))
    })
}

pub fn starts_with_count(text: &str) -> bool {
    text.starts_with(char::is_numeric) || spelt_count(text).is_some()
}

/// `1 200 gold` as `1,200 gold`.
pub fn with_commas(text: &str) -> String {
    text.char_indices()
        .map(|(at, c)| {
            if c == ' ' && parts_thousands(text, at, c) {
                ','
            } else {
                c
            }
        })
        .collect()
}

/// The item key that a unit sets.
fn key_of(rules: &Rules, unit: &str) -> Option<String> {
    let set = &rules.set;
    if set.weight_unit(unit).is_some() {
        Some(names::WEIGHT.to_string())
    } else if set.coinage.position(unit).is_some() {
        Some(names::VALUE.to_string())
    } else {
        let numeric = set
            .fields()
            .filter(|field| field.sort == crate::rules::InputType::Number);
        numeric
            .map(|field| &field.name)
            .find(|name| name.trim_end_matches('s') == unit.trim_end_matches('s'))
            .cloned()
    }
}

/// `text` as figures, if that is all it is.
fn figures(rules: &Rules, text: &str) -> Option<Vec<Setting>> {
    let priced = text.trim_start().starts_with('@');
    let filler = |word: &&str| {
        ![
            "each", "ea", "ea.", "apiece", "worth", "weighing", "weighs", "at",
        ]
        .contains(&word.to_lowercase().as_str())
    };
    let spaced = text.replace(['@', '(', ')'], " ");
    let mut settings: Vec<Setting> = Vec::new();
    for (number, unit) in quantities(&crate::text::join(
        spaced.split_whitespace().filter(filler),
        " ",
    ))? {
        let key = if unit.is_empty() && priced {
            names::VALUE.to_string()
        } else {
            key_of(rules, &unit)?
        };
        let has_units = key == names::WEIGHT || key == names::VALUE;
        let amount = format!("{} {}", number.exact(), if has_units { &unit } else { "" });
        match settings.iter_mut().find(|setting| setting.key == key) {
            Some(setting) => setting.value += &format!(" {amount}"),
            None => settings.push(Setting::new(key, amount.trim())),
        }
    }
    Some(settings)
}

pub fn trailing_figures<'a>(rules: &Rules, text: &'a str) -> (&'a str, Vec<Setting>) {
    let starts = text
        .char_indices()
        .filter(|(at, c)| "@(".contains(*c) || (*c != ' ' && text[..*at].ends_with(' ')))
        .map(|(at, _)| at);
    let split = |at: usize| {
        let name = Some(text[..at].trim_end_matches([' ', '-', '–', ':', ',']))
            .filter(|name| name.contains(|c: char| !c.is_numeric() && !" ,./-".contains(c)))?;
        let is_whole = name.matches('(').count() == name.matches(')').count();
        Some((name, figures(rules, &text[at..]).filter(|_| is_whole)?))
    };
    starts
        .into_iter()
        .find_map(split)
        .unwrap_or((text, Vec::new()))
}

/// A weight or a price before the name: `40 lb statue`.
pub fn leading_figure<'a>(rules: &Rules, text: &'a str) -> (&'a str, Vec<Setting>) {
    let split = || {
        let (_, rest) = split_number(text)?;
        let (_, name) = rest.split_once(' ')?;
        let first = name.split(' ').next()?.to_lowercase();
        let is_name = first.starts_with(char::is_alphabetic)
            && ![
                "in", "of", "and", "coin", "coins", "each", "worth", "from", "for",
            ]
            .contains(&first.as_str());
        Some((
            name,
            figures(rules, &text[..text.len() - name.len()]).filter(|_| is_name)?,
        ))
    };
    split().unwrap_or((text, Vec::new()))
}

/// The count and the name. A number that could be part of a name counts only if the rest `is_known`.
pub fn count<'a>(
    rules: &Rules,
    text: &'a str,
    is_known: impl Fn(&str) -> bool,
) -> Result<(u64, &'a str), Refusal> {
    let checked = |number: Num, name: &'a str| Ok((parse_count(Some(number), text)?, name.trim()));
    if let Some((name, number)) = trailing_count(text, &is_known) {
        return checked(number, name);
    }
    if let Some((number, rest)) = split_number(text).filter(|(_, rest)| !rest.is_empty()) {
        let times = ["x ", "X ", "×", "* "]
            .iter()
            .find_map(|sign| rest.strip_prefix(sign));
        let word = rest.split([' ', '.']).next().unwrap_or_default();
        let is_measure = rest.starts_with(['\'', '’', '′', '"', '-', '%'])
            || measure_unit(word).is_some()
            || !leading_figure(rules, text).1.is_empty();
        let is_apart = text[..text.len() - rest.len()].ends_with(' ');
        let is_bonus = text.starts_with('+');
        match times {
            Some(name) => return checked(number, name),
            None if !is_measure && !is_bonus && (is_apart || is_known(rest)) => {
                return checked(number, rest);
            }
            None => {}
        }
    } else if text.split(' ').next().is_some_and(|word| {
        word.len() > 9
            && word
                .bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b',')
    }) {
        parse_count(None, text)?;
    }
    let pair = ["a pair of ", "pair of "].iter().find_map(|words| {
        text.get(..words.len())
            .filter(|start| start.eq_ignore_ascii_case(words))
    });
    if let Some(name) = pair
        .map(|words| &text[words.len()..])
        .filter(|name| is_known(name) && !is_known(&format!("pair of {name}")))
    {
        return Ok((2, name));
    }
    // "Seven League Boots" is a name, and "an old boot" is a boot.
    let spelt = spelt_count(text).filter(|(count, name)| {
        is_known(name)
            || text.starts_with(char::is_lowercase)
            || (*count == 1 && name.starts_with(char::is_lowercase))
    });
    Ok(spelt.unwrap_or((1, text)))
}

fn trailing_count<'a>(text: &'a str, is_known: &impl Fn(&str) -> bool) -> Option<(&'a str, Num)> {
    let bracketed = text
        .strip_suffix([')', ']'])
        .and_then(|open| open.rsplit_once(['(', '[']));
    if let Some((name, inside)) = bracketed.filter(|(name, _)| !name.trim().is_empty()) {
        return Some((
            name,
            inside
                .trim_matches(['x', 'X', '×', ' '])
                .parse()
                .ok()
                .filter(|_| !inside.starts_with(['+', '-']))?,
        ));
    }
    let before = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ',');
    let number = text[before.len()..].parse().ok()?;
    let trimmed = before.trim_end();
    let marked = [" x", " X", "×", " *", ":"]
        .iter()
        .find_map(|mark| trimmed.strip_suffix(mark));
    let dashed = [" - ", " – "]
        .iter()
        .find_map(|dash| before.strip_suffix(dash));
    let bare = [trimmed, trimmed.trim_end_matches('x')]
        .into_iter()
        .find(|name| !name.ends_with(['+', '-']) && is_known(name));
    marked
        .or(dashed)
        .or(bare)
        .filter(|name| !name.trim().is_empty())
        .map(|name| (name, number))
}
