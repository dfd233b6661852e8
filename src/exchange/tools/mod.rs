//! Characters that other programs have exported as JSON.
//!
//! Those formats have their games' words in them, so this folder is the one place in `src/` that
//! may name a game, or its items, coins and figures.

mod beyond;
mod builder;
mod character;
mod fifth;
mod figures;
mod formula;
mod foundry;
mod foundry_pf2e;
mod nesting;
mod pathbuilder;
mod pathfinder;
mod spent;
mod values;

use serde_json::Value as Json;

pub use builder::modifier;
pub use character::Newcomer;

use crate::refusal::Refusal;
use crate::rules::Rules;
use values::members;

/// How many objects a character may be wrapped in.
const WRAPPINGS: usize = 2;

/// How to tell a tool's character, and how to read it.
type Reader = (
    fn(&Json) -> bool,
    fn(&Rules, &Json) -> Result<Newcomer, Refusal>,
);

const READERS: [Reader; 4] = [
    (foundry_pf2e::is_actor, foundry_pf2e::read),
    (foundry::is_actor, foundry::read),
    (beyond::is_character, beyond::read),
    (pathbuilder::is_character, pathbuilder::read),
];

/// A field that gives a file away, as a JSON pointer, and what the file is.
const OTHER_TOOLS: [(&str, &str); 7] = [
    ("/data/abilities", "an actor from Foundry 9 or earlier"),
    (
        "/prototypeToken",
        "an actor of a Foundry system other than dnd5e and pf2e",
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
    if (rest.starts_with('{') && !rest.starts_with("{{")) || opens_list {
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
        let known = candidates.iter().flat_map(|one| {
            let reader = READERS.iter().find(|(is_its, _)| is_its(one));
            reader.map(|(_, read)| (*one, read))
        });
        match known.collect::<Vec<_>>()[..] {
            [] => candidates = candidates.into_iter().flat_map(members).collect(),
            [(one, read)] => return read(rules, one),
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
         and Foundry's dnd5e and pf2e systems."
    )))
}
