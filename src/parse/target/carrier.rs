//! The carrier that a path starts with.

use super::matching::{best_matches, word_matches};
use super::path::PathSegment;
use crate::format::file_stem;
use crate::model::{Party, Unread};
use crate::refusal::{Cause, Refusal};
use crate::text::{listed, same_name, suggest};

/// Finds the carrier that a segment names, and returns its position in the party.
pub fn find(party: &Party, segment: &PathSegment) -> Result<usize, Refusal> {
    // Carriers' names are unique, so a `#` in one is part of it, with a space before it or not.
    let typed = match segment.nth {
        Some(nth) => format!("{} #{nth}", segment.name),
        None => segment.name.clone(),
    };
    let names: Vec<&str> = party.carriers.iter().map(|one| one.name.as_str()).collect();
    let mut found = best_matches(&typed, &names);
    if found.is_empty() {
        found = best_matches(&typed.replace(" #", "#"), &names);
    }
    if found.is_empty() {
        found = word_matches(&typed, &names);
    }

    // With its own file unread, `Ada` must not fall to `Adamant` as a prefix.
    let is_named_in_full = found.len() == 1 && same_name(names[found[0]], &typed);
    if !is_named_in_full && let Some(refusal) = unread_file(party, &typed) {
        return Err(refusal);
    }
    match found[..] {
        [one] => Ok(one),
        [] => Err(nobody_called(party, &typed, &names)),
        _ => {
            let several = listed(found.iter().map(|&index| names[index]), "or");
            let message = format!("`{typed}` could be {several}. Type more of the name.");
            Err(Refusal::because(Cause::Ambiguous, message))
        }
    }
}

fn nobody_called(party: &Party, typed: &str, names: &[&str]) -> Refusal {
    if names.is_empty() && party.unread.is_empty() {
        let message = "The party has nobody in it yet. Add someone with `new NAME KIND`.";
        return Refusal::because(Cause::NotFound, message);
    }
    let way_out = suggest(typed, names.iter().copied());
    let mut message = format!("Nobody is called `{typed}`. {way_out}");
    for unread in &party.unread {
        message += &format!("\nNot read: {}", unread.problem.headline());
    }
    Refusal::because(Cause::NotFound, message)
}

/// The refusal to give if the file for a carrier of this name is there and could not be read.
pub fn unread_file(party: &Party, name: &str) -> Option<Refusal> {
    let unread = party
        .unread
        .iter()
        .find(|unread| is_file_of(unread, name))?;
    Some(Refusal::because(
        Cause::Unreadable,
        format!(
            "{name}'s file could not be read. Mend it first.\n{}",
            unread.problem
        ),
    ))
}

/// Whether an unread file is this carrier's, by the file's name or by the name made out in it.
fn is_file_of(unread: &Unread, name: &str) -> bool {
    same_name(&unread.problem.file, &format!("{}.ron", file_stem(name)))
        || unread.name.as_ref().is_some_and(|own| same_name(own, name))
}
