//! Characters that other programs have exported as JSON.
//!
//! Those formats have their games' words in them, so this folder is the one place in `src/` that
//! may name a game, or its items, coins and figures.

mod beyond;
mod builder;
mod character;
mod foundry;
mod nesting;
mod pathbuilder;
mod values;

use serde_json::Value as Json;

pub use character::Newcomer;

use crate::refusal::Refusal;
use crate::rules::Rules;
use values::members;

/// How many objects a character may be wrapped in.
const WRAPPINGS: usize = 2;

/// A field that gives a file away, as a JSON pointer, and what the file is.
const OTHER_TOOLS: [(&str, &str); 8] = [
    (
        "/system/details/keyability",
        "an actor of Foundry's pf2e system",
    ),
    ("/data/abilities", "an actor from Foundry 9 or earlier"),
    (
        "/prototypeToken",
        "an actor of a Foundry system other than dnd5e",
    ),
    (
        "/system/quantity",
        "a single item from Foundry, and no actor",
    ),
    ("/attribs", "a Roll20 character"),
    ("/character/attribs", "a Roll20 character"),
    ("/profile/player_name", "a GURPS Character Sheet"),
    ("/creature/variables", "a DiceCloud character"),
];

/// The JSON, if that is what the text is. Copied from a chat or a note, it may be in a code fence
/// or under a comment.
pub fn json_in(text: &str) -> Option<&str> {
    let mut rest = text.trim_start();
    // Notes begin with brackets too: a link, or a box to tick.
    let opens_list = rest
        .strip_prefix('[')
        .is_some_and(|list| list.trim_start().starts_with(['{', '"']));
    if rest.starts_with('{') || opens_list {
        return Some(text);
    }
    while rest.starts_with("```") || rest.starts_with("//") || rest.starts_with('#') {
        let (_, after_line) = rest.split_once('\n')?;
        rest = after_line.trim_start();
    }
    // Under a heading, a bare brace could be a list's.
    let first_key = rest.strip_prefix('{')?.trim_start();
    if !first_key.starts_with('"') {
        return None;
    }
    Some(rest.trim_end().trim_end_matches('`'))
}

pub fn read(rules: &Rules, source: &str, text: &str) -> Result<Newcomer, Refusal> {
    let json: Json = serde_json::from_str(text)
        .map_err(|error| format!("{source} is not whole JSON: {error}. Export it again."))?;
    let mut candidates = vec![&json];
    for _ in 0..=WRAPPINGS {
        let is_character = |one: &&&Json| {
            foundry::is_actor(one) || beyond::is_character(one) || pathbuilder::is_character(one)
        };
        match candidates.iter().filter(is_character).collect::<Vec<_>>()[..] {
            [] => candidates = candidates.into_iter().flat_map(members).collect(),
            [one] if foundry::is_actor(one) => return foundry::read(rules, one),
            [one] if beyond::is_character(one) => return beyond::read(rules, one),
            [one] => return pathbuilder::read(rules, one),
            ref several => {
                let count = several.len();
                return Err(format!("{source} has {count} characters. Export each alone.").into());
            }
        }
    }
    let mut tools = OTHER_TOOLS.iter();
    let what = match tools.find(|(field, _)| json.pointer(field).is_some()) {
        Some((_, what)) => what,
        None if json["carriers"].is_array() => "packmule's own answer to `show --json`",
        None => "JSON of no tool that packmule knows",
    };
    Err(Refusal::new(format!(
        "{source} is {what}. Of JSON, packmule reads characters from D&D Beyond, Pathbuilder \
         and Foundry's dnd5e system."
    )))
}
