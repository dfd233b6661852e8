//! What a line of notes says in brackets for the GM alone, as the GM's own export does:
//! `Ring (GM: cursed)`, and what a line such as `Secret: cursed` says of the thing above it. It is
//! taken out before the line is read, so that it reaches no note and no report.

use std::collections::BTreeMap;

use crate::exchange::nouns;
use crate::exchange::spreadsheet::meaning_of;
use crate::parse::list::{has_bullet, without_bullet};
use crate::rules::Rules;

const MARK: &str = "GM: ";

/// Returns the text without the GM's notes, and those notes by line number.
pub fn take_out(rules: &Rules, text: &str) -> (String, BTreeMap<usize, String>) {
    let mut open_text = String::new();
    let mut asides = BTreeMap::new();
    let mut add = |number: usize, aside: &str| {
        let all: &mut String = asides.entry(number).or_default();
        *all += if all.is_empty() { "" } else { "; " };
        *all += aside;
    };
    // The last heading, and then each entry that is still open, with its indent and its number.
    let mut above: Vec<(Option<usize>, usize)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let indent = line.len() - line.trim_start().len();
        let is_an_entry = has_bullet(line);
        if line.starts_with('#') {
            above = vec![(None, number)];
        } else if is_an_entry {
            above.retain(|(outer, _)| *outer < Some(indent));
        }
        if let Some(aside) = secret_line(rules, line)
            && let Some((_, thing)) = above.last()
        {
            add(*thing, &aside);
            open_text.push('\n');
            continue;
        }
        above.extend(is_an_entry.then_some((Some(indent), number)));
        match split(line) {
            Some((open, aside)) => {
                open_text += &open;
                add(number, aside);
            }
            None => open_text += line,
        }
        open_text.push('\n');
    }
    (open_text, asides)
}

fn split(line: &str) -> Option<(String, &str)> {
    let (before, rest) = line.split_once(MARK)?;
    let (_, in_bracket) = before.rsplit_once('(')?;
    if in_bracket.contains(')') {
        return None;
    }
    // A secret may have brackets of its own, so it runs as far as it could.
    let end = rest.rfind(") (").or_else(|| rest.rfind(')'));
    let (aside, after) = rest.split_at(end.unwrap_or(rest.len()));
    let before = before.trim_end_matches([' ', ',', ';']);
    let open = match before.strip_suffix('(') {
        Some(name) => format!("{}{}", name.trim_end(), after.trim_start_matches(')')),
        None => format!("{before}{after}"),
    };
    Some((open, aside))
}

/// The line without its markup, if its label would make a column secret. `Secret map: ...` is a thing.
fn secret_line(rules: &Rules, line: &str) -> Option<String> {
    const LONGEST_LABEL: usize = 24;
    let (label, words) = without_bullet(line.trim()).split_once(':')?;
    let label = label.trim_matches(['*', '_', ' ']);
    let words = words.trim_matches(['*', '_', ' ']);
    let is_secret = label.len() <= LONGEST_LABEL
        && !words.is_empty()
        && meaning_of(rules, label).is_secret()
        && (label.to_lowercase().contains("note") || !nouns::names_a_thing(rules, label));
    is_secret.then(|| format!("{label}: {words}"))
}
