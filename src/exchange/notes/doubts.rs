//! Why a thing on a line of notes may have been misread. Above all, each number must have a job that
//! the line shows, since one that has none may be a price that was read as a count.

use super::parse_line::LineReader;
use super::phrases::{before_bracket, before_remark, first_digit, last_bracket};
use crate::exchange::defaults::{
    amount_fields, forget_if_usual, is_nearer_the_lot, set_amount, usual_amount,
};
use crate::exchange::finding::{GearLine, is_a_thing, is_coin, is_known};
use crate::exchange::vocabulary::{self, coin_named};
use crate::exchange::{leftovers, nouns};
use crate::model::{Item, Num};
use crate::notation::split_number;
use crate::parse::input_named;
use crate::parse::list::{identify, parts_of, starts_with_count};
use crate::rules::{Rules, names};
use crate::text::{same_name, singular};

/// Settles what it can of a thing's numbers, and returns any doubt that is left. `text` is what was
/// written for it, and it `is_alone` unless that made several things.
pub fn about(
    reader: &LineReader<'_>,
    line: &mut GearLine,
    text: &str,
    is_alone: bool,
) -> Option<&'static str> {
    let (rules, item) = (reader.rules, line.item.as_mut()?);
    settle_weight(rules, item, text);
    let weight = item
        .figures
        .get(names::WEIGHT)
        .filter(|_| !vocabulary::says_each(text) && !vocabulary::mentions_a_total(text));
    if let Some(Ok(weight)) = weight.map(|weight| weight.to_string().parse()) {
        line.written.push((names::WEIGHT.to_string(), weight));
    }
    let has_two_weights = weights_in(rules, text) > 1 && !vocabulary::says_each(text);
    let is_a_sentence = text.ends_with(['.', '!'])
        && !(reader.line.is_bullet && is_a_thing(rules, item))
        && item.name.split(' ').count() > if reader.line.is_bullet { 7 } else { 4 };
    let has_a_doubtful_count =
        is_alone && !reader.has_counts && !is_a_likely_count(rules, item, text);
    if !is_known(rules, item) && (is_a_sentence || !reads_as_a_thing(rules, item)) {
        Some("it does not read as a thing")
    } else if vocabulary::is_sort_of_arms(text) {
        Some("it may be a skill")
    } else if is_only_a_label(reader, item, text) {
        Some("it may be a label, and no thing")
    } else if has_a_doubtful_count
        || (is_alone && is_a_bundle_for_one(item, text))
        || (has_two_weights && item.figures.contains_key(names::WEIGHT))
        || is_unclear_money(rules, item, text)
        || may_have_a_count_in_its_note(rules, item)
        || ends_in_a_number(rules, item)
        || counts_a_part_of_it(text)
    {
        Some(leftovers::STRAY_NUMBER)
    } else if (!is_alone || !line.inside.is_empty()) && vocabulary::takes_away(&item.note) {
        Some("its remark may take some of its parts away")
    } else if item.custom && item.count > 1 && vocabulary::is_money(&item.name) {
        Some("it does not say which coin")
    } else if line.inside.iter().any(is_only_an_adjective) {
        Some("some of what is in it has no name")
    } else if is_an_amount_with_a_remark(rules, item) {
        Some("its coins may be all that it is")
    } else if !is_alone && text.contains(" with ") && is_a_suit(rules, item) {
        Some("what it is with may be a part of it")
    } else if line.inside.is_empty() && has_unclear_contents(rules, item) {
        Some(leftovers::SEVERAL_THINGS)
    } else if !settle_price(rules, item, text) {
        Some("its price may be for one or for all")
    } else if parts_of(&item.note)
        .into_iter()
        .any(vocabulary::says_elsewhere)
    {
        Some("it seems to be kept somewhere else")
    } else if line
        .inside
        .iter()
        .chain([&*item])
        .any(|one| is_uncounted_ammunition(rules, one, text))
    {
        Some("it does not say how many")
    } else if has_a_bare_g(item, text) {
        Some("its g may be for grams or for a coin")
    } else {
        leftovers::doubt(rules, item, if is_alone { text } else { "" })
    }
}

/// Whether a list of mostly unknown things has a suit of armour that only a bare word names, as in
/// `plate, bowl, fork`.
pub fn has_a_lone_suit(rules: &Rules, gear: &[GearLine], text: &str) -> bool {
    let items = || gear.iter().filter_map(|line| line.item.as_ref());
    let is_named_in_full =
        |part: &&str| part.contains(' ') || identify(rules, part, false).is_some();
    let bare_words: Vec<&str> = parts_of(text)
        .into_iter()
        .filter(|part| !is_named_in_full(part))
        .collect();
    let is_a_bare_suit = |item: &Item| {
        is_a_suit(rules, item)
            && bare_words
                .iter()
                .any(|word| item.name.to_lowercase().starts_with(&word.to_lowercase()))
    };
    items().filter(|item| item.custom).count() > 1 && items().any(is_a_bare_suit)
}

fn is_a_suit(rules: &Rules, item: &Item) -> bool {
    usual_amount(rules, item, names::ARMOUR_CLASS).is_some()
}

/// `250 gold reward` is coins, though it reads as a reward that is worth as much.
fn is_an_amount_with_a_remark(rules: &Rules, item: &Item) -> bool {
    let first_word = item.name.split(' ').next().unwrap_or_default();
    let starts_with_a_coin = item.custom
        && rules
            .set
            .coinage
            .coins
            .iter()
            .any(|coin| coin.name == first_word);
    starts_with_a_coin
        || (item.figures.contains_key(names::VALUE)
            && item.name.starts_with(char::is_lowercase)
            && !is_a_thing(rules, item))
}

/// In `box (20 darts, 5 barbed)`, the 5 are darts.
fn is_only_an_adjective(item: &Item) -> bool {
    item.custom
        && !item.name.contains(' ')
        && (item.name.ends_with("ed") || vocabulary::is_a_quality(&item.name))
}

/// In a table, `Urn 12` is a name, since counts have a column. In a list the 12 may be anything.
fn ends_in_a_number(rules: &Rules, item: &Item) -> bool {
    let mut words = item.name.trim_end_matches(')').rsplit([' ', '(']);
    !is_known(rules, item)
        && words
            .next()
            .is_some_and(|last| last.starts_with(char::is_numeric) && last.parse::<Num>().is_ok())
        && words.next().is_some_and(|word| !leftovers::is_a_rank(word))
}

/// In `20 darts (5 silver)`, the 5 are some of the 20, or else a price.
fn counts_a_part_of_it(text: &str) -> bool {
    let (name, bracket) = last_bracket(text);
    let is_of_a_sort = bracket.split_once(' ').is_some_and(|(count, sort)| {
        count.parse::<u64>().is_ok()
            && (nouns::is_a_material(sort.trim_end_matches("ed")) || vocabulary::is_a_quality(sort))
    });
    is_of_a_sort && starts_with_count(name)
}

/// `Nails (x1)` may be one nail, or the catalogue's bundle of them.
fn is_a_bundle_for_one(item: &Item, text: &str) -> bool {
    item.count > 1 && text.contains("x1") && !text.split([' ', ',']).any(leftovers::is_a_multiple)
}

/// `Box - jar of pickles` may hold the jar.
fn has_unclear_contents(rules: &Rules, item: &Item) -> bool {
    nouns::could_hold_things(rules, &item.name)
        && item.note.contains(" of ")
        && !vocabulary::starts_a_remark(&item.note)
        && nouns::names_a_thing(rules, &item.note)
}

/// `Darts` are several, and the catalogue may have no bundle of them to go by.
fn is_uncounted_ammunition(rules: &Rules, item: &Item, text: &str) -> bool {
    let plural = format!("{}s", item.name.to_lowercase());
    item.count == 1
        && !text.contains(char::is_numeric)
        && text.to_lowercase().ends_with(&plural)
        && rules.describe(item, |load| load.is(0, names::AMMUNITION) == Ok(true))
}

fn has_a_bare_g(item: &Item, text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    item.figures.contains_key(names::WEIGHT)
        && words.any(|word| split_number(word).is_some_and(|(_, unit)| unit == "g"))
}

/// A name whose noun is no thing's must be short and plain. A stat's name is no thing,
/// and nor is a whole sort of gear unless it has a count.
fn reads_as_a_thing(rules: &Rules, item: &Item) -> bool {
    let name = before_bracket(&item.name).0;
    let is_a_sort = vocabulary::is_sort_of_arms(name) || vocabulary::is_bare_heading(name);
    const MOST_WORDS: usize = 16;
    // A short word in small letters is a scrap of markup or of a sentence.
    let least_letters = if name.starts_with(char::is_lowercase) {
        4
    } else {
        3
    };
    vocabulary::is_like_a_thing(name)
        && !vocabulary::is_a_quality(&item.name)
        && (!name.starts_with('+') || is_a_thing(rules, item))
        && item.name.split(' ').count() <= MOST_WORDS
        && (name.chars().count() >= least_letters || is_a_thing(rules, item))
        && (item.count == 1 || !vocabulary::is_a_word_for_pieces(name))
        && (is_a_thing(rules, item) || vocabulary::is_like_a_title(name))
        && input_named(name, rules.set.stats()).is_none()
        && (!is_a_sort || item.count > 1 || nouns::could_hold_things(rules, name))
}

/// Coins with no amount, or with another amount in a remark.
fn is_unclear_money(rules: &Rules, item: &Item, text: &str) -> bool {
    let has_an_amount = |remark: &str| {
        let unit = split_number(&remark[first_digit(remark)..])
            .and_then(|(_, rest)| rest.split([' ', ')']).next());
        unit.is_some_and(|unit| coin_named(rules, unit).is_some())
    };
    let mut numbers = text.split(|c: char| !c.is_numeric());
    let has_no_amount = item.count == 1 && !numbers.any(|digits| digits.ends_with('1'));
    is_coin(rules, item) && (has_no_amount || parts_of(&item.note).into_iter().any(has_an_amount))
}

/// Whether a remark that went to the note is a bare number, corrects the count, or has one for a
/// single supply.
fn may_have_a_count_in_its_note(rules: &Rules, item: &Item) -> bool {
    let is_a_count = |word: &str| {
        word.chars().all(|c| c.is_ascii_digit()) && word.parse::<u64>().is_ok_and(|count| count > 1)
    };
    let words: Vec<&str> = item.note.split([' ', ',']).collect();
    let is_left = |pair: &[&str]| {
        is_a_count(pair[0]) && ["left", "remaining", "remain", "total"].contains(&pair[1])
    };
    let is_corrected =
        |pair: &[&str]| ["now", "be", "used"].contains(&pair[0]) && pair[1].parse::<u64>().is_ok();
    parts_of(&item.note).into_iter().any(is_a_count)
        || words
            .last_chunk::<2>()
            .is_some_and(|pair| is_corrected(pair))
        || (item.count == 1
            && is_a_supply(rules, item)
            && (words.windows(2).any(is_left)
                || words
                    .last()
                    .is_some_and(|last| is_a_count(last) && words.len() <= 3)))
}

pub fn is_a_supply(rules: &Rules, item: &Item) -> bool {
    let tags = [
        names::FOOD,
        names::FUEL,
        names::AMMUNITION,
        names::CONSUMABLE,
    ];
    rules.describe(item, |load| {
        tags.into_iter().any(|tag| load.is(0, tag) == Ok(true))
            || matches!(load.burn_seconds(0), Ok(Some(_)))
    })
}

/// Whether a bare number after a name, as in `Urn: 75`, is surely how many there are.
fn is_a_likely_count(rules: &Rules, item: &Item, text: &str) -> bool {
    const FEW: u64 = 5;
    const MANY: u64 = 200;
    let bare = text.trim_end_matches([')', ']']);
    let before = bare.trim_end_matches(|c: char| c.is_numeric() || c == ',');
    let name = before.trim_end_matches([' ', ':', '-', '–', '(', '[']);
    let is_marked = name.ends_with([' ', ')'])
        || name.to_lowercase().ends_with(" x")
        || name.ends_with(['×', '*'])
        || before.ends_with(['x', 'X']);
    let is_the_count = bare[before.len()..].parse() == Ok(Num::from(item.count));
    if !is_the_count || is_marked || item.count <= 1 || is_coin(rules, item) {
        return true;
    }
    if usual_amount(rules, item, names::CHARGES).is_some_and(|uses| uses >= item.count.into()) {
        return false;
    }
    let noun = name
        .split(" of ")
        .next()
        .unwrap_or(name)
        .rsplit(' ')
        .next()
        .unwrap_or(name);
    let is_plural = singular(noun) != noun;
    let is_a_supply = is_a_supply(rules, item);
    let is_bracketed = bare.len() < text.len();
    let is_cheap = usual_amount(rules, item, names::VALUE).is_some_and(|price| price < Num::ONE);
    // `Halberd (3)` may say how much room it takes.
    let mut sizes = amount_fields(rules)
        .into_iter()
        .filter(|field| ![names::WEIGHT, names::VALUE].contains(field));
    if !is_plural && sizes.any(|field| usual_amount(rules, item, field) == Some(item.count.into()))
    {
        return false;
    }
    let is_its_figure = [names::WEIGHT, names::VALUE]
        .into_iter()
        .any(|field| usual_amount(rules, item, field) == Some(item.count.into()));
    (is_plural && item.count <= MANY)
        || (is_a_supply
            && item.count <= FEW * FEW
            && (is_bracketed || !is_its_figure || item.count <= FEW))
        || (is_bracketed && is_cheap && item.count <= MANY)
        || (item.count <= FEW && (is_bracketed || !is_its_figure))
}

/// Settles whether a price beside a count is for one piece or for all, and returns whether it could.
fn settle_price(rules: &Rules, item: &mut Item, text: &str) -> bool {
    let price = rules
        .amount_of(item, names::VALUE)
        .filter(|_| item.figures.contains_key(names::VALUE));
    let Some(price) = price else { return true };
    let usual = usual_amount(rules, item, names::VALUE);
    let is_for_all = match is_nearer_the_lot(price, usual, item.count) {
        _ if item.count <= 1 || vocabulary::says_each(text) => false,
        _ if vocabulary::mentions_a_total(text) => true,
        Some(is_for_all) => is_for_all,
        None => return false,
    };
    if let Some(each) = price.over(item.count.into()).ok().filter(|_| is_for_all) {
        set_amount(rules, item, names::VALUE, each);
    }
    forget_if_usual(rules, item, names::VALUE);
    true
}

/// A weight beside a count is for them all if the catalogue's weight for one says so.
fn settle_weight(rules: &Rules, item: &mut Item, text: &str) {
    let written = rules
        .amount_of(item, names::WEIGHT)
        .filter(|_| item.figures.contains_key(names::WEIGHT));
    let usual = usual_amount(rules, item, names::WEIGHT);
    if let Some(written) = written
        && item.count > 1
        && !vocabulary::says_each(text)
        && (is_nearer_the_lot(written, usual, item.count) == Some(true)
            || vocabulary::mentions_a_total(text))
        && let Ok(each) = written.over(item.count.into())
    {
        set_amount(rules, item, names::WEIGHT, each);
        forget_if_usual(rules, item, names::WEIGHT);
    }
}

fn weights_in(rules: &Rules, text: &str) -> usize {
    let words = text.split([' ', '(', ')']).filter_map(split_number);
    words
        .filter(|(_, unit)| rules.set.weight_unit(unit).is_some())
        .count()
}

/// `Father: Tom` and `Level 13` look like things with a remark. Only its noun, a weight or a mark
/// that gear has tells a thing from a label.
fn is_only_a_label(reader: &LineReader<'_>, item: &Item, text: &str) -> bool {
    let rules = reader.rules;
    let line = &reader.line.text;
    let (label, rest) = line.split_once(':').unwrap_or_default();
    let is_labelled =
        !rest.trim().is_empty() && label.to_lowercase().contains(&item.name.to_lowercase());
    let first_word = item.name.split(' ').next().unwrap_or_default();
    let last_word = item.name.rsplit(' ').next().unwrap_or_default();
    // `Starting gold: 300` has a thing's noun, since things are made of gold.
    if is_labelled && item.custom && coin_named(rules, last_word).is_some() {
        return true;
    }
    let is_odd = item.name.contains(char::is_numeric) && !item.name.contains('+')
        || coin_named(rules, first_word).is_some_and(|coin| same_name(coin, first_word));
    // `Biter (axe): it bites` and `Biter: an axe` say what Biter is.
    let articles = [" a ", " an ", " A ", " An "];
    let described = articles
        .iter()
        .find_map(|article| rest.strip_prefix(article))
        .unwrap_or_default();
    let mut explanations = [last_bracket(label.trim()).1, before_remark(described)].into_iter();
    let is_explained = explanations.any(|one| {
        nouns::names_a_thing(rules, one)
            && vocabulary::is_like_a_thing(one)
            && !one.starts_with(char::is_numeric)
    });
    let has_evidence = item.figures.contains_key(names::WEIGHT)
        || item.name.contains('+')
        || text.to_lowercase().contains("attun")
        || text.split(' ').any(leftovers::is_a_multiple)
        || text.contains("(x1)")
        || (!is_odd && (reader.has_counts || is_explained));
    !is_a_thing(rules, item) && (is_labelled || is_odd) && !has_evidence
}
