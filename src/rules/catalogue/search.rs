//! Guesses which entries a typed name is meant for. It reads only names, so it parses no entry.

use std::cmp::Reverse;

use super::known::Known;
use crate::text::{Fuzzy, nearest};

/// How well an entry matches, from worst to best. The numbers are [`Fuzzy`] scores.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Scattered(u32),
    Begun(u32),
    Prefix,
    Exact,
}

/// The entries that are like `typed`, the likeliest first. `exact` is the one that it names.
pub fn ranked<'a>(entries: &'a [Known], typed: &str, exact: Option<&Known>) -> Vec<&'a Known> {
    let mut fuzzy = Fuzzy::new(typed);
    let prefix = typed.trim().to_lowercase();
    let mut found = Vec::new();
    for known in entries {
        if exact.is_some_and(|exact| exact.name() == known.name()) {
            found.push((Likeness::Exact, known));
        } else if known.name().to_lowercase().starts_with(&prefix) {
            found.push((Likeness::Prefix, known));
        } else if let Some(likeness) = fuzzy_likeness(known, typed, &mut fuzzy) {
            found.push((likeness, known));
        }
    }
    found.sort_by_cached_key(|(likeness, _)| Reverse(*likeness));
    found.into_iter().map(|(_, known)| known).collect()
}

fn fuzzy_likeness(known: &Known, typed: &str, fuzzy: &mut Fuzzy) -> Option<Likeness> {
    let by_name = fuzzy.score(known.name());
    let mut best = by_name;
    for alias in known.aliases() {
        // An alias counts for a little less than a name.
        best = best.max(fuzzy.score(alias).map(|score| score * 9 / 10));
    }
    if by_name.is_some() && known.is_begun_by(typed) {
        best.map(Likeness::Begun)
    } else {
        best.map(Likeness::Scattered)
    }
}

/// The name or alias that `typed` is most likely a typo for.
pub fn typo<'a>(entries: &'a [Known], typed: &str) -> Option<&'a str> {
    let mut names = Vec::new();
    for known in entries {
        names.extend(known.aliases());
        names.push(known.name());
    }
    names.retain(|name| name.len().abs_diff(typed.len()) <= 3);
    nearest(typed, names)
}
