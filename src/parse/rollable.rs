//! Finds what someone means to roll: `bow`, `dex save`, `stealth`.

use crate::notation::key;
use crate::refusal::{Cause, Refusal};
use crate::rules::{CharacterPage, Load, Rollable, Subject};
use crate::text::{clip, listed, name_key, plain_words, suggest};

fn names_of(rollable: &Rollable) -> impl Iterator<Item = &String> {
    [&rollable.label].into_iter().chain(&rollable.aliases)
}

/// Whether each typed word begins a word of one of its names, in any order, or is inside the name.
fn has_words(rollable: &Rollable, typed: &str) -> bool {
    let typed = name_key(typed);
    names_of(rollable).any(|name| {
        let name = name_key(name);
        let mut wanted = plain_words(&typed);
        wanted.all(|word| {
            plain_words(&name)
                .into_iter()
                .any(|own| own.starts_with(word))
                || (word.len() > 2 && key(&name).contains(&key(word)))
        })
    })
}

/// All that the words could mean, in the page's order. A whole name leaves only that one.
pub fn rollables_like<'p>(
    load: &Load<'_>,
    page: &'p CharacterPage,
    typed: &str,
) -> Vec<&'p Rollable> {
    let wanted = key(typed);
    let all = page.rollables.iter();
    if wanted.is_empty() {
        return all.collect();
    }
    let by_label = all
        .clone()
        .find(|one| one.label == typed)
        .or_else(|| all.clone().find(|one| key(&one.label) == wanted));
    let whole: Vec<&Rollable> = all
        .clone()
        .filter(|one| names_of(one).any(|name| key(name) == wanted))
        .collect();
    // Of an ability and the save that shares its label, the bare name is the ability's.
    let by_figure = whole.iter().find(
        |one| matches!(&one.subject, Subject::Figure(name) if wanted.starts_with(&key(name))),
    );
    if let Some(one) = by_label.or(by_figure.or(whole.first()).copied()) {
        return vec![one];
    }
    let found: Vec<&Rollable> = all.clone().filter(|one| has_words(one, typed)).collect();
    if !found.is_empty() {
        return found;
    }
    // The catalogue may know a weapon by another name.
    let Some(known) = load.rules.catalogue.lookup(typed, true) else {
        return Vec::new();
    };
    let is_that_weapon = |one: &&Rollable| match one.subject {
        Subject::Attack(place) => load
            .row_of(page.attacks[place].weapon)
            .is_some_and(|row| load.rows[row].catalogue_name() == known.name()),
        _ => false,
    };
    all.filter(is_that_weapon).collect()
}

/// Of one row's several rolls, and of one weapon's several uses, the first is meant.
pub fn find_rollable<'p>(
    load: &Load<'_>,
    page: &'p CharacterPage,
    typed: &str,
) -> Result<&'p Rollable, Refusal> {
    let who = &load.carrier.name;
    let usual = page.rollables.iter().filter(|one| one.is_usual);
    // A weapon's other uses are left out, since their commas would garble the list.
    let labels = usual.map(|one| one.label.as_str());
    let labels = labels.filter(|label| !label.contains(", "));
    if typed.trim().is_empty() {
        return Err(format!("Say what {who} rolls. {}", suggest("", labels)).into());
    }
    let found = rollables_like(load, page, typed);
    let Some((&first, others)) = found.split_first() else {
        let message = format!(
            "{who} has no `{}` to roll. {}",
            clip(typed, 40),
            suggest(typed, labels)
        );
        return Err(Refusal::because(Cause::NotFound, message));
    };
    let is_the_same = |other: &&Rollable| match (&first.subject, &other.subject) {
        (Subject::Attack(a), Subject::Attack(b)) => page.attacks[*a].name == page.attacks[*b].name,
        (Subject::Itself, _) => false,
        (a, b) => a == b,
    };
    if others.iter().all(is_the_same) {
        return Ok(first);
    }
    let choices = listed(found.iter().map(|one| format!("`{}`", one.label)), "or");
    let message = format!("`{}` could be {choices}.", clip(typed, 40));
    Err(Refusal::because(Cause::Ambiguous, message))
}
