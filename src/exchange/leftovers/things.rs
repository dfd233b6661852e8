//! Other things that a reading left in an item's name or note.

use crate::exchange::defaults::usual_amount;
use crate::exchange::finding::{is_coin, is_known};
use crate::exchange::{nouns, vocabulary};
use crate::model::Item;
use crate::parse::list::{List, identify, is_measure, parts_of, split_count, starts_with_count};
use crate::rules::{Rules, names};

pub fn are_left(rules: &Rules, item: &Item, remarks: &[&str]) -> bool {
    let are_in_the_name = !is_known(rules, item)
        && (has_gear_after_a_comma(rules, &item.name)
            || is_two_arms(rules, &item.name)
            || comes_with_gear(rules, &item.name));
    // What a book has in it are spells, though some are named as gear is.
    let is_a_book = item.name.to_lowercase().contains("spellbook");
    // A trade's kit that has a weight is one thing, whatever its note says that it is made of.
    let name = item.name.split(',').next().unwrap_or_default();
    if vocabulary::is_of_a_trade(name) && item.figures.contains_key(names::WEIGHT) {
        return are_in_the_name;
    }
    let are_in_the_note = remarks.iter().any(|remark| names_gear(rules, item, remark))
        || lists_contents(rules, item, remarks)
        || counts_gear_in_a_sentence(rules, item);
    let are_counted = remarks.iter().any(|remark| {
        (remarks.len() > 2 || starts_with_count(remark)) && is_counted_gear(rules, item, remark)
    });
    let mut brackets = item.note.split(['(', ')']).skip(1).step_by(2);
    let are_bracketed =
        brackets.any(|one| starts_with_count(one) && is_counted_gear(rules, item, one));
    are_in_the_name || (are_in_the_note && !is_a_book) || are_counted || are_bracketed
}

/// `Game set, cards` is one thing, and so is `Hat, leather`.
fn has_gear_after_a_comma(rules: &Rules, name: &str) -> bool {
    let parts = parts_of(name);
    let is_gear = |part: &&str| {
        let is_named = part.contains(' ')
            && nouns::names_a_thing(rules, part)
            && !vocabulary::is_like_a_remark(part);
        (is_named || identify(rules, part, false).is_some()) && !nouns::is_a_material(part)
    };
    parts
        .first()
        .is_some_and(|first| !vocabulary::comes_in_sorts(first))
        && parts.iter().skip(1).any(is_gear)
}

/// `Small stove with a jug of tar` is two things. What it comes with is a part of it if that has no weight.
fn comes_with_gear(rules: &Rules, name: &str) -> bool {
    let other = name
        .split_once(" with a ")
        .and_then(|(_, other)| List::one(rules, other).ok());
    let has_weight = |item: &Item| {
        usual_amount(rules, item, names::WEIGHT).is_some_and(|weight| !weight.is_zero())
    };
    other.is_some_and(|list| list.items().all(has_weight))
}

/// Whether a comma is missing between two known names, of which the first is a weapon's.
fn is_two_arms(rules: &Rules, name: &str) -> bool {
    name.match_indices(' ').any(|(at, _)| {
        let (first, second) = (&name[..at], &name[at + 1..]);
        nouns::names_arms(first)
            && second.starts_with(char::is_uppercase)
            && !second.ends_with('s')
            && [first, second]
                .iter()
                .all(|one| identify(rules, one, false).is_some())
    })
}

/// Whether a remark is nothing but another thing that the catalogue knows.
fn names_gear(rules: &Rules, item: &Item, remark: &str) -> bool {
    // `Biter (axe)` says what Biter is.
    let is_what_it_is = !is_known(rules, item)
        && !remark.starts_with(char::is_numeric)
        && !nouns::names_a_container(&item.name);
    let name = split_count(rules, remark).map_or(remark, |(_, name)| name);
    let is_another = identify(rules, name, false).is_some_and(|(other, _)| {
        item.link() != Some(other.name()) && rules.set.coinage.position(other.name()).is_none()
    });
    let is_its_place = ["boot", "boots", "belt", "sheath", "scabbard"].contains(&remark);
    is_another && !is_what_it_is && !is_its_place
}

/// Whether a note says what the item holds, or is a list of things beside a container.
fn lists_contents(rules: &Rules, item: &Item, remarks: &[&str]) -> bool {
    const LEAST_THINGS: usize = 3;
    let things = remarks.iter().filter(|remark| {
        nouns::names_a_thing(rules, remark) && vocabulary::is_like_a_thing(remark)
    });
    let starts_with_a_count = remarks
        .first()
        .and_then(|first| first.split_once(' '))
        .is_some_and(|(count, rest)| {
            let word = rest.split([' ', '.']).next().unwrap_or(rest);
            count.parse::<u64>().is_ok_and(|count| count > 1)
                && !is_measure(rules, word)
                && !["uses", "charges", "slots"].contains(&word)
                && rules.set.field(&word.to_lowercase()).is_none()
        });
    if nouns::names_a_container(&item.name)
        && !is_known(rules, item)
        && (starts_with_a_count || things.count() >= LEAST_THINGS)
    {
        return true;
    }
    let lower = item.note.to_lowercase();
    ["contains ", "containing ", "contains: "]
        .iter()
        .filter_map(|word| lower.split_once(word))
        .any(|(_, rest)| rest.starts_with(char::is_numeric) || rest.contains([',', '+']))
}

/// Whether a note says that there is other gear too: `it also has 50 feet of cord`.
fn counts_gear_in_a_sentence(rules: &Rules, item: &Item) -> bool {
    const LONGEST: usize = 5;
    let words: Vec<&str> = item.note.split([' ', ',', '.', ';', '(', ')']).collect();
    let mut starts = (1..words.len()).filter(|&at| {
        ["has", "plus", "and", "with", "also"].contains(&words[at - 1])
            && words[at].parse::<u64>().is_ok()
    });
    starts.any(|start| {
        (start + 2..=words.len().min(start + LONGEST)).any(|end| {
            List::one(rules, &words[start..end].join(" ")).is_ok_and(|list| {
                list.items().all(|other| {
                    is_known(rules, other) && !is_coin(rules, other) && other.link() != item.link()
                })
            })
        })
    })
}

/// Whether a remark is another thing, such as `a hat` or `3 pegs`.
fn is_counted_gear(rules: &Rules, item: &Item, remark: &str) -> bool {
    let name = split_count(rules, remark).map_or(remark, |(_, name)| name);
    let is_another = identify(rules, name, true).is_some_and(|(other, _)| {
        item.link() != Some(other.name()) && rules.set.coinage.position(other.name()).is_none()
    });
    name != remark && is_another && !vocabulary::is_a_word_for_pieces(name)
}
