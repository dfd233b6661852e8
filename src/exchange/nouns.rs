//! Whether a name is a thing's, by the noun that it is built on. This is the evidence for gear that
//! the catalogue lacks: `Old brass key` is a key, and `Monthly income` is nothing that one carries.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::placing::plain_container;
use crate::rules::Rules;
use crate::text::{plain_words, singular};

/// The words of `assets/nouns.txt`, by their sort.
static NOUNS: LazyLock<HashMap<&str, HashSet<&str>>> = LazyLock::new(|| {
    let mut sorts: HashMap<&str, HashSet<&str>> = HashMap::new();
    let mut sort = "";
    let lines = include_str!("../../assets/nouns.txt").lines();
    for line in lines.filter(|line| !line.starts_with('#')) {
        match line.strip_prefix('[') {
            Some(title) => sort = title.trim_end_matches(']'),
            None => sorts
                .entry(sort)
                .or_default()
                .extend(line.split_whitespace()),
        }
    }
    sorts
});

/// What follows one of these only tells more of the noun before it.
const AFTER_THE_NOUN: [&str; 21] = [
    "about",
    "of",
    "with",
    "from",
    "in",
    "for",
    "to",
    "on",
    "by",
    "at",
    "as",
    "that",
    "which",
    "worth",
    "containing",
    "including",
    "made",
    "named",
    "called",
    "without",
    "like",
];

fn is_of_sort(sort: &str, word: &str) -> bool {
    NOUNS
        .get(sort)
        .is_some_and(|words| words.contains(word) || words.contains(&*singular(word)))
}

fn is_a_thing(rules: &Rules, word: &str) -> bool {
    let single = singular(word);
    let mut endings = NOUNS.get("endings").into_iter().flatten();
    ["things", "arms", "containers", "materials"]
        .iter()
        .any(|sort| is_of_sort(sort, word))
        || endings.any(|ending| single.ends_with(ending))
        || rules.catalogue.lookup(word, true).is_some()
}

/// The last word of a name before anything that only tells more of it, in small letters.
pub fn main_noun(name: &str) -> Option<String> {
    let lower = name.trim_start_matches('(').to_lowercase();
    let before_remarks = lower.split(['(', ',', ':', '[']).next()?;
    let before_remarks = match before_remarks.rsplit_once(" \"") {
        Some((sort, own_name)) if own_name.trim_end().ends_with('"') => sort,
        _ => before_remarks,
    };
    let mut words: Vec<&str> = plain_words(before_remarks)
        .filter(|word| word.len() > 1 && word.starts_with(char::is_alphabetic))
        .filter(|word| !word.contains(char::is_numeric) && *word != "full")
        .collect();
    if let Some(end) = words.iter().position(|word| AFTER_THE_NOUN.contains(word)) {
        words.truncate(end);
        // The noun of `Jar filled with sand` stands before the verb.
        words.pop_if(|word| {
            let is_a_verb =
                word.ends_with("ed") || ["taken", "given", "bound", "found", "worn"].contains(word);
            is_a_verb && !is_of_sort("things", word)
        });
    }
    words.pop().map(str::to_string)
}

pub fn names_a_thing(rules: &Rules, name: &str) -> bool {
    // After a title, as in `Talk with Wolves ring`, the word in small letters is the noun.
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
    let after_a_title = name.rsplit_once(' ').filter(|(title, last)| {
        last.starts_with(char::is_lowercase)
            && title.rsplit(' ').next().is_some_and(is_capitalised)
            && title
                .split(' ')
                .all(|word| is_capitalised(word) || word == "with")
    });
    main_noun(after_a_title.map_or(name, |(_, last)| last))
        .is_some_and(|noun| is_a_thing(rules, &noun))
}

/// Whether a name is a weapon's or an armour's, and could hardly be a spell's.
pub fn names_arms(name: &str) -> bool {
    main_noun(name).is_some_and(|noun| is_of_sort("arms", &noun))
}

/// Whether a name has a word for body armour in it.
pub fn names_a_suit(name: &str) -> bool {
    let is_of_a_suit = |word: &str| {
        NOUNS
            .get("suits")
            .is_some_and(|endings| endings.iter().any(|ending| word.ends_with(ending)))
    };
    plain_words(&name.to_lowercase()).any(is_of_a_suit)
}

/// Whether a name is built on a word for something that nobody can pick up.
pub fn names_a_notion(name: &str) -> bool {
    main_noun(name).is_some_and(|noun| is_of_sort("notions", &noun))
}

/// Whether a name is that of something that nobody could put in a pack.
pub fn names_a_vehicle(name: &str) -> bool {
    main_noun(name).is_some_and(|noun| is_of_sort("vehicles", &noun))
        && !plain_words(&name.to_lowercase()).any(|word| is_of_sort("likenesses", word))
}

/// Whether a word before a thing's name leaves it the same thing, with the same weight.
pub fn changes_nothing(word: &str) -> bool {
    is_of_sort("looks", &word.to_lowercase())
}

/// Whether a name is that of one of the game's beasts, alone or with something else.
pub fn names_a_beast(rules: &Rules, name: &str) -> bool {
    // An `onyx dog` is a figurine.
    let is_carved = |part: &&str| {
        part.split(' ')
            .next()
            .is_some_and(|first| part.contains(' ') && is_a_thing(rules, &first.to_lowercase()))
    };
    let mut nouns = name
        .split(" and ")
        .filter(|part| !is_carved(part))
        .filter_map(main_noun);
    nouns.any(|noun| {
        let kind = rules.set.kind(&singular(&noun));
        kind.is_some_and(|kind| kind.is_beast_or_monster()) && !is_a_thing(rules, &noun)
    })
}

pub fn could_hold_things(rules: &Rules, name: &str) -> bool {
    plain_words(&name.to_lowercase())
        .any(|word| is_of_sort("containers", word) || plain_container(rules, word).is_some())
}

pub fn names_a_container(name: &str) -> bool {
    main_noun(name).is_some_and(|noun| is_of_sort("containers", &noun))
}

/// Whether a word is for a measure of goods that has no one size, such as a crate.
pub fn is_a_unit(word: &str) -> bool {
    is_of_sort("units", &word.to_lowercase())
}

pub fn is_a_material(text: &str) -> bool {
    is_of_sort("materials", &text.to_lowercase())
}

/// `name` is in small letters.
pub fn is_a_class(name: &str) -> bool {
    NOUNS
        .get("classes")
        .is_some_and(|classes| classes.contains(&*name.replace(' ', "-")))
}

/// `name` is in small letters.
pub fn is_a_people(name: &str) -> bool {
    NOUNS
        .get("peoples")
        .is_some_and(|peoples| peoples.contains(&*name.replace(' ', "-")))
}
