//! What a phrase is by its shape: a name, a thing, a remark or a sentence.

use super::amounts::{TOTALS, WORKING};
use super::{GEAR, GONE, MONEY, PLACES, has, has_any, has_only, is_a_quality};
use crate::exchange::nouns;
use crate::model::Dice;
use crate::parse::list::starts_with_count;
use crate::text::{plain_words, same_name};

/// An owner with one of these words in its name is no person.
const NOBODY: &str = "party shared group communal common unclaimed unassigned nobody none all \
    everyone anyone hoard store boat room loot pool kitty treasury fund spare extra sell sale dm gm tbd";
/// Words that make a phrase a sentence, and those that begin an order or a rule.
const OF_SENTENCES: &str = "i we you your he she they it is are was were be has have had can will \
    must should may if when not cannot does do don didn per listed described keeps carries wears takes took owes wants tracks says";
const ORDERS: &str = "buy sell find ask get track need needs check remember use add see roll gain \
    gains grants gives requires allows holds deals adds regain make take cast once last updated";
/// No name ends in one of these.
const JOINERS: &str = "to for of at with from and or the a an is by in about up";

/// Whether an owner's name could be a person's. A word for a place or a state, such as `Hidden`
/// or `Unsorted`, could not.
pub fn is_like_a_person(name: &str) -> bool {
    const MOST_WORDS: usize = 4;
    let is_a_state = |word: &str| {
        (word.len() > 5 && word.ends_with("ed") && !word.ends_with("red"))
            || same_name(word, "hidden")
    };
    let lists = [PLACES, NOBODY, GEAR, MONEY, GONE, OF_SENTENCES];
    name.split(' ').count() <= MOST_WORDS
        && name.starts_with(char::is_alphabetic)
        && !name.contains(['&', '/', '+', '?'])
        && !is_a_state(name)
        && (!has_any(&lists, name) || has_only(&["will may don"], name))
}

/// Whether a name that the catalogue lacks reads as a thing's, and not as a sentence or a rule.
pub fn is_like_a_thing(name: &str) -> bool {
    const MOST_WORDS: usize = 16;
    const MOST_BEFORE_A_CLAUSE: usize = 7;
    let lower = name.to_lowercase();
    let words: Vec<&str> = plain_words(&lower).collect();
    let starts_a_clause = |word: &&str| {
        has(
            "that which with from containing including for of in to worth found shaped",
            word,
        )
    };
    let head: Vec<&str> = words
        .iter()
        .copied()
        .take_while(|word| !starts_a_clause(word))
        .collect();
    let (Some(first), Some(last)) = (head.first(), words.last()) else {
        return false;
    };
    let starts_with_a_joiner = has(JOINERS, first) && !has("the a an", first);
    let second = words.get(1).copied().unwrap_or_default();
    let is_an_order = has(ORDERS, first) && second != "of" && !nouns::is_a_material(second);
    let is_a_deed = (first.ends_with("ed")
        || has("found bought got took sold gave lent lost left owe", first))
        && (has("a an the some my our", second) || second.starts_with(char::is_numeric));
    // A clause may end in one, as in `the town that I grew up in`.
    let ends_with_a_joiner =
        has(JOINERS, last) && name.ends_with(last) && !is_a_sentence(name) && *last != "from";
    words.len() <= MOST_WORDS
        && head.len() <= MOST_BEFORE_A_CLAUSE
        && !is_an_order
        && !lower.starts_with("all ")
        && !is_a_deed
        && !starts_with_a_joiner
        && !has_only(&[TOTALS, WORKING], name)
        && !ends_with_a_joiner
        && !head.iter().any(|word| has(OF_SENTENCES, word))
        && !name.contains(['=', '?', '{', '<'])
}

/// Whether a name is a few plain words, as a named thing has: `Frost Brand`, `Eye of the Storm`.
pub fn is_like_a_title(name: &str) -> bool {
    const MOST_WORDS: usize = 4;
    let lower = name.to_lowercase();
    let head = lower.split(" of ").next().unwrap_or_default();
    let head = head.split(" from ").next().unwrap_or_default();
    let words: Vec<&str> = head.split(' ').collect();
    let joins = |word: &&str| {
        has(
            "to for at with is by in on as about some named called",
            word,
        )
    };
    words.len() <= MOST_WORDS && !words.iter().any(joins)
}

/// Whether a phrase starts as a remark on a thing does: `has a red hilt`, `looks like a bone`.
pub fn starts_a_remark(phrase: &str) -> bool {
    const WORDS: &str = "each both all also but no not now like looks resembles shaped made \
        contains containing holding holds includes including plus via possibly probably maybe";
    let lower = phrase.to_lowercase();
    let words: Vec<&str> = plain_words(&lower).collect();
    match words[..] {
        [
            first,
            "a" | "an" | "the" | "my" | "his" | "her" | "their",
            ..,
        ] => first != "and",
        [first, ..] => has(WORDS, first),
        [] => false,
    }
}

/// Whether what follows a comma is surely about the thing before it: `hooded`, `with a red hilt`, `1d6`.
pub fn is_like_a_remark(phrase: &str) -> bool {
    const OF_ADJECTIVES: [&str; 14] = [
        "ed", "ing", "y", "al", "ic", "ous", "en", "ful", "ish", "ive", "less", "ble", "'s", "’s",
    ];
    let lower = phrase.split(" (").next().unwrap_or(phrase).to_lowercase();
    let words: Vec<&str> = lower.split(' ').collect();
    let is_an_adjective = |word: &str| {
        OF_ADJECTIVES.iter().any(|ending| word.ends_with(ending))
            || is_a_quality(word)
            || nouns::is_a_material(word)
    };
    let has_a_figure = lower.contains(char::is_numeric) && !starts_with_count(&lower);
    let is_a_clause = words
        .iter()
        .take(2)
        .any(|word| has(JOINERS, word) && !has("a an the of and", word));
    starts_a_remark(phrase)
        || is_a_sentence(phrase)
        || has_a_figure
        || is_a_clause
        || Dice::split_from(&lower).is_some_and(|(dice, _)| dice.has_dice())
        || words
            .last()
            .is_some_and(|last| is_an_adjective(last) && !starts_with_count(&lower))
}

pub fn is_a_sentence(text: &str) -> bool {
    has_any(&[OF_SENTENCES], text)
}

/// Whether a line breaks off where no phrase ends.
pub fn is_unfinished(text: &str) -> bool {
    text.ends_with(',')
        || text
            .rsplit(' ')
            .next()
            .is_some_and(|last| has(JOINERS, last))
}
