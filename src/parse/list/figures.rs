//! The figures typed beside a name: `urn @50`, `urn (3 lb, 50 gold)`, `40 lb statue`.

use crate::notation::{quantities, split_number};
use crate::parse::setting::Setting;
use crate::rules::{InputType, Rules, names};
use crate::text::{join, plain_words};

/// Words that may stand among figures, and add nothing to them.
const FILLERS: [&str; 8] = [
    "each", "ea", "ea.", "apiece", "worth", "weighing", "weighs", "at",
];

/// After one of these the amount is itself the thing: `50 gold in gems`, `20 gold coins`.
const NOT_NAMES: [&str; 9] = [
    "in", "of", "and", "coin", "coins", "each", "worth", "from", "for",
];

/// The name, and as many figures as follow it.
pub fn trailing_figures<'a>(rules: &Rules, text: &'a str) -> Option<(&'a str, Vec<Setting>)> {
    for (at, c) in text.char_indices() {
        let starts_word = c != ' ' && text[..at].ends_with(' ');
        if !starts_word && c != '@' && c != '(' {
            continue;
        }
        let name = text[..at].trim_end_matches([' ', '-', '–', ':', ',']);
        if is_whole_name(name)
            && let Some(figures) = only_figures(rules, &text[at..])
        {
            return Some((name, figures));
        }
    }
    None
}

/// More than a number, and not cut off inside brackets.
fn is_whole_name(name: &str) -> bool {
    name.contains(|c: char| !c.is_numeric() && !" ,./-".contains(c))
        && name.matches('(').count() == name.matches(')').count()
}

/// The name, and the one figure before it.
pub fn leading_figure<'a>(rules: &Rules, text: &'a str) -> Option<(&'a str, Vec<Setting>)> {
    let (_, unit_and_name) = split_number(text)?;
    let (_, name) = unit_and_name.split_once(' ')?;
    let first_word = name.split(' ').next()?.to_lowercase();
    if !first_word.starts_with(char::is_alphabetic) || NOT_NAMES.contains(&first_word.as_str()) {
        return None;
    }
    let figures = only_figures(rules, &text[..text.len() - name.len()])?;
    Some((name, figures))
}

/// `text` as figures, if that is all it is.
fn only_figures(rules: &Rules, text: &str) -> Option<Vec<Setting>> {
    // `(+4 slots)` is what a thing gives, and not what it takes.
    if text.starts_with("(+") {
        return None;
    }
    let spaced = with_coin_after_price(rules, text).replace(['@', '(', ')'], " ");
    let words = spaced.split_whitespace().filter(|word| !is_filler(word));

    let mut settings: Vec<Setting> = Vec::new();
    for (number, unit) in quantities(&join(words, " "))? {
        let key = key_for_unit(rules, &unit)?;
        // Any other field is a bare number, and its "unit" was only its name.
        let has_units = key == names::WEIGHT || key == names::VALUE;
        let unit = if has_units { &unit } else { "" };
        let amount = format!("{} {unit}", number.exact());
        // `3 gold 5 silver` is one value.
        match settings.iter_mut().find(|setting| setting.key == key) {
            Some(setting) => setting.value += &format!(" {amount}"),
            None => settings.push(Setting::new(key, amount.trim())),
        }
    }
    Some(settings)
}

/// `@50` as `@50 gold`.
fn with_coin_after_price(rules: &Rules, text: &str) -> String {
    if let Some((before, price)) = text.split_once('@')
        && let Some((number, after)) = split_number(price)
        && plain_words(after)
            .next()
            .is_none_or(|word| is_filler(word) || word.starts_with(char::is_numeric))
    {
        let coin = &rules.set.coinage.main().name;
        return format!("{before} {} {coin} {after}", number.exact());
    }
    text.to_string()
}

fn is_filler(word: &str) -> bool {
    FILLERS.contains(&word.to_lowercase().as_str())
}

/// The item key that a unit sets: the weight, the value, or the field that it names.
fn key_for_unit<'a>(rules: &'a Rules, unit: &str) -> Option<&'a str> {
    let set = &rules.set;
    if set.weight_unit(unit).is_some() {
        return Some(names::WEIGHT);
    }
    if set.coinage.position(unit).is_some() {
        return Some(names::VALUE);
    }
    set.fields()
        .filter(|field| field.sort == InputType::Number)
        .map(|field| field.name.as_str())
        .find(|name| name.trim_end_matches('s') == unit.trim_end_matches('s'))
}
