//! A name, a kind and classes, out of the words that people write for them.

use std::collections::BTreeSet;
use std::path::Path;

use super::labels::Label;
use crate::exchange::notes::note_line::NoteLine;
use crate::exchange::notes::phrases::last_bracket;
use crate::exchange::{nouns, vocabulary};
use crate::model::Carrier;
use crate::parse::clean_name;
use crate::rules::{Role, RuleSet, Rules};
use crate::text::{capitalised, join, plain_words, same_name};

/// Words of a title that are no part of a name.
const OF_A_TITLE: &str = "character characters sheet charsheet char dungeons dragons and d dnd \
    advanced ad pathfinder edition pc player readme index template stats info information basic \
    basics overview standard input pasted text e creating creation build statblock copy snapshot summary profile record reference notes details \
    name title variant description defense defence offense offence statistics class level background";

/// Every run of up to three words, the longest first.
fn runs_of_words(text: &str) -> Vec<String> {
    let words: Vec<&str> = text
        .split(|c: char| !c.is_alphabetic() && c != '-')
        .filter(|word| word.len() > 1)
        .collect();
    let runs = (1..=3).rev().flat_map(|length| words.windows(length));
    runs.map(|run| run.join(" ").to_lowercase()).collect()
}

pub fn without_brackets(text: &str) -> String {
    join(text.split(['(', ')']).step_by(2), " ")
}

pub fn class_in(set: &RuleSet, text: &str, is_labelled: bool) -> Option<String> {
    // Only a label vouches for a class under one of its other names.
    let mut runs = runs_of_words(text)
        .into_iter()
        .map(|run| run.trim_end_matches("-the").to_string())
        .filter(|run| {
            let ends = [run.split(' ').next(), run.rsplit(' ').next()];
            !ends.iter().any(|end| matches!(end, Some("the" | "of")))
        });
    runs.find(|run| {
        set.lists_class(run)
            && (is_labelled
                || run.contains([' ', '-'])
                || set.class_names().any(|name| name == run))
    })
}

/// The one number in a text, unless it is a page's or too high for a level.
fn level_in(text: &str) -> Option<u8> {
    const HIGHEST: u8 = 40;
    let lower = text.to_lowercase();
    let words: Vec<&str> = plain_words(&lower).collect();
    let is_a_page =
        |word: &&str| ["p", "pg", "page"].contains(&word.trim_end_matches(char::is_numeric));
    let mut numbers = text
        .split(|c: char| !c.is_numeric())
        .filter(|digits| !digits.is_empty());
    let level = numbers.next()?.parse().ok()?;
    (numbers.next().is_none() && level <= HIGHEST && !words.iter().any(is_a_page)).then_some(level)
}

/// The classes, and their levels if each has one. Only a label can vouch for a class that the rules
/// lack, and a phrase from anywhere must have a level.
pub fn classes(
    set: &RuleSet,
    text: &str,
    label: Label<'_>,
) -> Option<(Vec<String>, Option<String>)> {
    let mut plain = without_brackets(text);
    // A dash parts two classes only if each has a level, since it may also lead to a subclass.
    if plain.split(" - ").all(|part| level_in(part).is_some()) {
        plain = plain.replace(" - ", "/");
    }
    let (mut classes, mut levels) = (Vec::new(), Vec::new());
    let mut parts: Vec<&str> = plain
        .split(['/', ',', ';', '&', '+', '|', '·', '—', '–'])
        .collect();
    // Under a label, `Bard Monk` is two classes.
    let is_a_class = |word: &str| set.class_names().any(|name| same_name(name, word));
    if label == Label::Class && plain.split_whitespace().all(is_a_class) {
        parts = plain.split_whitespace().collect();
    }
    for part in parts {
        let is_first_or_levelled = classes.is_empty() || level_in(part).is_some();
        let as_typed = join(
            plain_words(&part.to_lowercase()).filter(|word| {
                !["level", "lvl"].contains(word) && !word.contains(char::is_numeric)
            }),
            " ",
        );
        let is_plausible = label == Label::Class
            && is_first_or_levelled
            && (1..=3).contains(&as_typed.split_whitespace().count());
        let well_known = || {
            let mut runs = runs_of_words(part).into_iter();
            let is_alone = |run: &str| {
                same_name(run, part.trim()) && !classes.is_empty() && plain.contains('+')
            };
            runs.find(|run| nouns::is_a_class(run) && (level_in(part).is_some() || is_alone(run)))
        };
        let class = class_in(set, part, label == Label::Class)
            .or_else(well_known)
            .or(is_plausible.then_some(as_typed));
        levels.extend(
            level_in(part).filter(|_| class.is_some() || levels.len() < classes.len().max(1)),
        );
        classes.extend(class.filter(|class| !classes.contains(class)));
    }
    if let ([], Label::Title, Some((_, bracket))) = (&classes[..], label, text.split_once('(')) {
        classes.extend(class_in(set, bracket, false));
    }
    if let ([_], [], Some((_, bracket))) = (&classes[..], &levels[..], text.split_once('('))
        && (bracket.to_lowercase().contains("level")
            || bracket
                .trim_end_matches(')')
                .trim_start_matches(|c: char| c.is_alphabetic())
                .trim()
                .parse::<u8>()
                .is_ok())
    {
        levels.extend(level_in(bracket));
    }
    let is_enough = !classes.is_empty() && (label != Label::Phrase || !levels.is_empty());
    // In `Level 3 bard + monk`, the one level is the character's.
    let is_of_all = levels.len() == 1 && plain.to_lowercase().starts_with("level ");
    let levels = (levels.len() == classes.len() || is_of_all).then(|| join(levels, "/"));
    is_enough.then_some((classes, levels))
}

/// Reads `5`, `5th` or `3/2`, but not the `1 spells` of `Level 1 spells`.
pub fn levels(text: &str) -> Option<String> {
    let mut plain = without_brackets(text);
    plain.retain(|c| c.is_ascii_graphic());
    let plain = plain.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h', ',', '.']);
    let is_levels = plain.split('/').all(|level| level.parse::<u8>().is_ok());
    is_levels.then(|| plain.to_string())
}

/// A word, and the nouns that it may be the adjective of, as `wolven` is of `wolf`.
fn nouns_of(word: &str) -> Vec<String> {
    let mut nouns = vec![word.to_string()];
    if let Some(stem) = word.strip_suffix("en").or_else(|| word.strip_suffix("ish")) {
        nouns.extend([stem.to_string(), format!("{stem}e")]);
        nouns.extend(stem.strip_suffix('v').map(|stem| format!("{stem}f")));
    }
    nouns
}

/// The kind of person that the text mentions. Under a label, one that the rules lack will do.
pub fn kind(set: &RuleSet, text: &str, label: Label<'_>) -> Option<String> {
    let is_described = label != Label::Phrase || classes(set, text, label).is_some();
    let mut runs = runs_of_words(text).into_iter().filter(|_| is_described);
    let known = runs.find_map(|run| {
        let run = run.replace(' ', "-");
        let kind = nouns_of(&run)
            .iter()
            .find_map(|noun| set.kind(noun).or_else(|| set.kind(&noun.replace('-', " "))))?;
        (kind.role == Role::Person).then(|| kind.name.clone())
    });
    let typed = without_brackets(text)
        .split([',', '/', '—'])
        .next()?
        .trim()
        .to_lowercase();
    let is_plausible = label == Label::Race
        && typed.starts_with(char::is_alphabetic)
        && typed.split(' ').count() <= 3;
    let mut runs = runs_of_words(text).into_iter();
    let well_known = runs.find(|run| {
        nouns::is_a_people(run)
            && is_described
            && (label != Label::Title || classes(set, text, label).is_some())
    });
    // `Reborn (Wolf)` is of the first, and only goes by the rules for the second.
    let is_own_people =
        nouns::is_a_people(&typed) && set.kind(&typed).is_none() && text.contains('(');
    known
        .filter(|_| !is_own_people)
        .or(is_plausible.then_some(typed))
        .or(well_known)
}

/// A sheet that names no race may still say what its skills come from: `Athletics (from giant)`.
pub fn kind_as_source<'t>(rules: &Rules, lines: impl Iterator<Item = &'t str>) -> Option<String> {
    let set = &rules.set;
    let sources = lines.filter_map(|line| {
        let (what, source) = last_bracket(line);
        let source = source.to_lowercase();
        let source = source.strip_prefix("from ")?;
        let is_a_people = nouns::is_a_people(source)
            || set
                .kind(source)
                .is_some_and(|kind| kind.role == Role::Person);
        // A thing that is from someone was taken from them.
        let is_a_gift_of_birth =
            !what.contains(char::is_numeric) && !nouns::names_a_thing(rules, what);
        (is_a_people && is_a_gift_of_birth).then(|| source.to_string())
    });
    let mut sources: BTreeSet<String> = sources.collect();
    sources.pop_first().filter(|_| sources.is_empty())
}

/// A person of that kind, or of the game's first. A kind that the rules lack goes by the first.
pub fn person(set: &RuleSet, name: &str, kind: Option<String>) -> Carrier {
    let first = set.kinds.values().find(|kind| kind.role == Role::Person);
    let first = first.map(|kind| kind.name.clone()).unwrap_or_default();
    let kind = kind.unwrap_or(first.clone());
    let is_known = set
        .kind(&kind)
        .is_some_and(|kind| kind.role == Role::Person);
    Carrier {
        like: (!is_known).then_some(first),
        ..Carrier::new(name, kind)
    }
}

/// The first part of a title that is a name: not `Character sheet`, and not `Level 3 bard`.
pub fn name(set: &RuleSet, text: &str) -> Option<String> {
    let text = without_brackets(text.trim())
        .replace("   ", "|")
        .replace(" - ", "|")
        .replace(" / ", "|")
        .replace("'s ", "|")
        .replace("’s ", "|");
    let is_of_title = |word: &str| {
        plain_words(&word.to_lowercase())
            .all(|word| OF_A_TITLE.split(' ').any(|known| known == word))
    };
    text.split(['|', '—', '–', ':', ',', '·']).find_map(|part| {
        let part = match part.split_once(" the ") {
            Some((name, calling)) if class_in(set, calling, true).is_some() => name,
            _ => part,
        };
        let mut words: Vec<&str> = part
            .split_whitespace()
            .skip_while(|word| is_of_title(word))
            .collect();
        while words.pop_if(|word| is_of_title(word)).is_some() {}
        let mut name = words.join(" ");
        // A comma inside the quotes has cut the closing one off.
        if name.matches(['\'', '"']).count() == 1 && name.starts_with(['\'', '"']) {
            name.remove(0);
        }
        let is_a_calling = classes(set, &name, Label::Phrase).is_some()
            || set.lists_class(&name)
            || set
                .kind(&name.to_lowercase().replace(' ', "-"))
                .is_some_and(|kind| kind.role == Role::Person);
        if is_a_calling
            || vocabulary::is_bare_heading(&name)
            || words.len() > 6
            || name.starts_with("Session ")
            || name.to_lowercase().starts_with("hit point")
            || name.starts_with(['_', '[', '<', '{', '='])
        {
            return None;
        }
        let is_shouted = !name.contains(char::is_lowercase);
        let quiet = words.iter().map(|word| capitalised(&word.to_lowercase()));
        clean_name(&if is_shouted { join(quiet, " ") } else { name }).ok()
    })
}

/// Whether a line of plain text is one word or starts with capitalised ones, as a sheet's first line has its name.
pub fn starts_with_a_name(line: &NoteLine) -> bool {
    let first_part = line
        .text
        .split("   ")
        .next()
        .unwrap_or_default()
        .split(['-', '—', '–', ',', '(', '|'])
        .next()
        .unwrap_or_default();
    let is_of_a_name = |word: &str| {
        (word.starts_with(|c: char| c.is_uppercase() || "\"“".contains(c))
            && !word.contains([':', '/']))
            || ["of", "the", "de", "von", "van"].contains(&word)
    };
    !line.is_bullet
        && line.not_gear.is_none()
        && (first_part.split_whitespace().all(is_of_a_name)
            || line.text.chars().all(char::is_alphabetic))
}

/// The name that a line starts with, if a class and a level follow it.
pub fn name_before_calling(set: &RuleSet, text: &str) -> Option<String> {
    let (first, rest) = text.split_once(['—', '–', ',', '|', '·'])?;
    let is_more_calling =
        kind(set, first, Label::Opening).is_some() || first.contains(char::is_numeric);
    classes(set, rest, Label::Phrase).filter(|_| !is_more_calling)?;
    name(set, first)
}

pub fn name_of_file(set: &RuleSet, source: &str) -> Option<String> {
    let stem = Path::new(source)
        .file_stem()?
        .to_str()?
        .replace(['_', '-'], " ");
    name(set, &stem.to_uppercase()).filter(|name| !name.contains(char::is_numeric))
}
