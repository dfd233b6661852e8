//! What a reading left in a thing's name or note, in a list and in a table alike.
//!
//! A name and a note take any words, so they are where a misreading hides: a count, a second thing,
//! or a kit's contents. A line is sure only if nothing of the sort is left in them.

mod things;

use super::defaults::usual_amount;
use super::finding::{is_coin, is_known};
use super::{nouns, vocabulary};
use crate::model::{Dice, Item};
use crate::notation::split_number;
use crate::parse::list::{identify, is_measure, parts_of, starts_with_count};
use crate::rules::{Rules, names};

pub const STRAY_NUMBER: &str = "nothing says what its number is";
pub const AN_ANIMAL: &str = "it may be an animal";
pub const SEVERAL_THINGS: &str = "it may be several things";

/// Why an item that was read from `text` may be wrong.
pub fn doubt(rules: &Rules, item: &Item, text: &str) -> Option<&'static str> {
    let is_known = is_known(rules, item);
    let remarks: Vec<&str> = item.note.split(" · ").flat_map(parts_of).collect();
    if !is_known && (!has_a_word(rules, &item.name) || nouns::names_a_notion(&item.name)) {
        Some("it does not read as a thing")
    } else if (!is_known && has_a_count_in_its_name(&item.name))
        || remarks
            .iter()
            .any(|remark| is_another_count(rules, item, remark))
        || has_a_stray_number(rules, item)
        || (is_too_many(rules, item)
            && !text.contains(" of ")
            && !(item.count < 100 && starts_with_count(text)))
        || has_lost_a_bonus(item, text)
    {
        Some(STRAY_NUMBER)
    } else if has_a_sentence_in_its_name(item) {
        Some("it does not read as a thing")
    } else if things::are_left(rules, item, &remarks) {
        Some(SEVERAL_THINGS)
    } else if is_of_another_grade(item, text) {
        Some("the catalogue has only another sort of it")
    } else if may_have_a_bonus(item) {
        Some("its bonus may be magic, or that of an attack")
    } else if !is_known && nouns::names_a_beast(rules, &item.name) {
        Some(AN_ANIMAL)
    } else if is_on_a_beast(rules, text) {
        Some("it may be on an animal")
    } else if !is_known && item.figures.is_empty() && nouns::names_a_vehicle(&item.name) {
        Some("it may be a vehicle")
    } else if !nouns::names_a_thing(rules, &item.name) && vocabulary::points_elsewhere(text) {
        Some("it may only point to other lines")
    } else if vocabulary::may_be_gone(text) || item.note.to_lowercase().starts_with("sold ") {
        Some("it may be gone")
    } else {
        None
    }
}

/// A unit is no name, as in `50 ft`, and nor is a banner or text that was saved in the wrong encoding.
fn has_a_word(rules: &Rules, name: &str) -> bool {
    let mut words = name.split(|c: char| !c.is_alphabetic());
    let is_a_frame = |c: char| ('─'..='╿').contains(&c);
    let is_garbled =
        |c: char| ('\u{80}'..='¿').contains(&c) && !"\u{a0}£°·«»¼½¾".contains(c) || c == 'Ÿ';
    !name.starts_with('[')
        && !name.contains(is_a_frame)
        && !name.contains(is_garbled)
        && words.any(|word| !word.is_empty() && !is_measure(rules, word))
}

fn is_on_a_beast(rules: &Rules, text: &str) -> bool {
    let mut places = text.split(['(', ')', ',']).skip(1);
    places.any(|place| {
        place
            .trim()
            .strip_prefix("on ")
            .is_some_and(|bearer| nouns::names_a_beast(rules, bearer))
    })
}

/// The count in a word such as `x3` or `3x`.
pub fn multiple_in(word: &str) -> Option<u64> {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric() && c != '×');
    let number = word.trim_matches(['x', 'X', '×']);
    number.parse().ok().filter(|_| number.len() < word.len())
}

pub fn is_a_multiple(word: &str) -> bool {
    multiple_in(word).is_some_and(|count| count != 1)
}

pub fn is_a_rank(word: &str) -> bool {
    ["level", "lvl", "rank", "tier", "no.", "vol.", "type"].contains(&&*word.to_lowercase())
}

/// Whether a name that the catalogue lacks has a number inside it that is no bonus, size or rank.
fn has_a_stray_number(rules: &Rules, item: &Item) -> bool {
    let words: Vec<&str> = item
        .name
        .split([' ', '(', ')'])
        .filter(|word| !word.is_empty())
        .collect();
    let is_stray = |(place, word): (usize, &&str)| {
        let Some((number, unit)) =
            split_number(word).filter(|_| word.starts_with(char::is_numeric))
        else {
            return false;
        };
        let next = words.get(place + 1).copied().unwrap_or_default();
        let follows_a_rank = words[..place].last().is_some_and(|word| is_a_rank(word));
        let is_a_size = is_measure(rules, next)
            || [
                "inch", "inches", "litres", "liters", "gallons", "person", "man",
            ]
            .contains(&&*next.to_lowercase());
        match unit {
            "" => {
                !next.is_empty()
                    && !follows_a_rank
                    && !is_a_size
                    && (number != item.count.into() || !item.name.contains(&format!("({word} ")))
            }
            unit => {
                place == 0 && unit.len() == 2 && !["st", "nd", "rd", "th", "ft"].contains(&unit)
                    || rules.set.coinage.position(unit).is_some()
            }
        }
    };
    !is_known(rules, item) && words.iter().enumerate().any(is_stray)
}

/// The catalogue takes anything after `Potion of`, so a remark with no mark before it ends up there.
fn has_a_sentence_in_its_name(item: &Item) -> bool {
    const MOST_WORDS: usize = 6;
    let name = item.name.split('(').next().unwrap_or_default();
    let has_a_number = name.split(' ').any(|word| word.parse::<u64>().is_ok());
    item.like.is_some()
        && name.split(' ').count() > MOST_WORDS
        && (has_a_number || vocabulary::is_a_sentence(name))
}

fn has_a_count_in_its_name(name: &str) -> bool {
    let mut entries = name.split(", ").flat_map(|part| part.split(" and "));
    name.split(' ')
        .any(|word| is_a_multiple(word) || ["dozen", "score", "couple", "several"].contains(&word))
        || entries.any(|entry| {
            let is_plural = entry
                .split(" in ")
                .next()
                .is_some_and(|head| head.ends_with('s'));
            let is_a_size = entry.trim_start_matches(char::is_numeric).starts_with('-');
            is_plural
                && !is_a_size
                && !entry.to_lowercase().starts_with("a ")
                && starts_with_count(entry)
        })
}

/// Whether a remark such as `x3`, `3 vials` or `12 spare pegs` counts the thing otherwise.
fn is_another_count(rules: &Rules, item: &Item, remark: &str) -> bool {
    let remark = remark.trim_matches([' ', '(', ')', '.']);
    let is_the_thing = |words: &str| {
        let noun = words.rsplit(' ').next().unwrap_or(words);
        identify(rules, noun, true).is_some_and(|(known, _)| item.link() == Some(known.name()))
    };
    let of_pieces = split_number(remark).is_some_and(|(number, rest)| {
        number != item.count.into()
            && !rest.starts_with('/')
            && ((item.count == 1 && vocabulary::is_a_word_for_pieces(rest)) || is_the_thing(rest))
    });
    let first = remark.split(' ').next().unwrap_or(remark);
    let in_brackets = remark.rsplit_once('(').map_or("", |(_, last)| last);
    // After dice, `x3` is a critical hit.
    let last = remark.rsplit(' ').next().filter(|_| {
        Dice::split_from(remark).is_none_or(|(dice, _)| !dice.has_dice())
            && !remark.contains(['/', '-'])
            && remark.starts_with(char::is_numeric)
    });
    let mut multiples = [first, in_brackets, last.unwrap_or_default()]
        .into_iter()
        .filter_map(multiple_in);
    of_pieces || multiples.any(|count| count != item.count)
}

/// Whether `Salve (major)` was taken for the catalogue's `Salve (lesser)`.
fn is_of_another_grade(item: &Item, text: &str) -> bool {
    let grade = |name: &str| Some(name.split_once('(')?.1.split(')').next()?.to_lowercase());
    let after_comma = || {
        Some(text.split_once(", ")?.1.to_lowercase()).filter(|sort| vocabulary::is_a_quality(sort))
    };
    let (Some(known), Some(written)) = (grade(&item.name), grade(text).or_else(after_comma)) else {
        return false;
    };
    !text.to_lowercase().contains(&known) && written.chars().all(char::is_alphabetic)
}

/// So many of a thing that the count must be of its parts, where the catalogue sells a bag of them.
/// Beside armour, such a number is how well it protects.
fn is_too_many(rules: &Rules, item: &Item) -> bool {
    const MANY: u64 = 100;
    const POUNDS: f64 = 200.0;
    const SUITS: u64 = 4;
    if item.count > SUITS && usual_amount(rules, item, names::ARMOUR_CLASS).is_some() {
        return true;
    }
    let each = usual_amount(rules, item, names::WEIGHT).map_or(0.0, |each| each.approx());
    item.count >= MANY
        && !is_coin(rules, item)
        && !item.figures.contains_key(names::WEIGHT)
        && each * item.count as f64 >= POUNDS
}

/// Whether a weapon has a remark such as `+1 blessing`, which may be its own bonus.
fn may_have_a_bonus(item: &Item) -> bool {
    const OF_ROLLS: [&str; 9] = [
        "to", "hit", "ac", "attack", "atk", "damage", "dmg", "bonus", "str",
    ];
    let in_name = item.name.split_once('(').map(|(_, bracket)| bracket);
    let remark = in_name.unwrap_or(&item.note).to_lowercase();
    let mut words = remark.split([' ', '/', ',', ')']);
    nouns::names_arms(&item.name)
        && !item.tags.iter().any(|tag| tag == names::MAGIC)
        && words
            .next()
            .is_some_and(|word| ["+1", "+2", "+3"].contains(&word))
        && words
            .next()
            .is_some_and(|word| word.starts_with(char::is_alphabetic) && !OF_ROLLS.contains(&word))
}

fn has_lost_a_bonus(item: &Item, text: &str) -> bool {
    let last = text.trim_end_matches(')').rsplit([' ', '(', ',']).next();
    last.filter(|word| ["+1", "+2", "+3"].contains(word))
        .is_some_and(|bonus| !item.name.contains(bonus) && !item.note.contains(bonus))
}
