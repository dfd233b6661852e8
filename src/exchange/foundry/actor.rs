//! The actor as a carrier: its name, kind and stats.

use serde_json::Value as Json;

use super::values::{entries, number, text};
use crate::model::{Carrier, Figure, Num};
use crate::rules::{Role, Rules, names};
use crate::text::join;

const ABILITIES: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];

/// It has no gear yet.
pub fn carrier(rules: &Rules, actor: &Json, notes: &mut Vec<String>) -> Carrier {
    let mut carrier = Carrier::new(text(&actor["name"]), kind(rules, actor, notes));
    let Some(kind) = rules.set.kind(&carrier.kind) else {
        return carrier;
    };
    for (name, figure) in stats(actor) {
        let mut known = rules.set.stats();
        if known.any(|stat| stat.name == name && stat.is_for(kind.role)) {
            carrier.stats.insert(name.to_string(), figure);
        }
    }
    carrier
}

/// The kind that its race or name mentions, else the first for its role.
fn kind(rules: &Rules, actor: &Json, notes: &mut Vec<String>) -> String {
    let role = match text(&actor["type"]) {
        "npc" => Role::Monster,
        "group" | "vehicle" => Role::Stash,
        _ => Role::Person,
    };
    let description = match role {
        Role::Person => race(actor),
        Role::Monster => text(&actor["name"]),
        _ => "",
    };
    let mut words = description.split(|c: char| c.is_whitespace() || ",()".contains(c));
    let as_a_whole = rules.set.kind(description);
    if let Some(named) = as_a_whole.or_else(|| words.find_map(|word| rules.set.kind(word))) {
        return named.name.clone();
    }

    let first = rules.set.kinds.values().find(|kind| kind.role == role);
    let kind = first.map(|kind| kind.name.clone()).unwrap_or_default();
    if role == Role::Person && !description.is_empty() {
        let game = &rules.set.name;
        notes.push(format!(
            "{game} has no kind like {description}, so the kind is {kind}."
        ));
    }
    kind
}

/// Newer exports have it as an entry, and older ones as text.
fn race(actor: &Json) -> &str {
    match entries(actor, &["race"]).first() {
        Some(race) => text(&race["name"]),
        None => text(&actor["system"]["details"]["race"]),
    }
}

/// Every stat that the actor gives, by packmule's name for it.
fn stats(actor: &Json) -> Vec<(&'static str, Figure)> {
    let system = &actor["system"];
    let hit_points = &system["attributes"]["hp"];
    let classes = entries(actor, &["class"]);
    let mut stats = Vec::new();

    let class = join(classes.iter().map(|class| text(&class["name"])), "/").to_lowercase();
    if !class.is_empty() {
        stats.push(("class", Figure::Text(class)));
    }
    if let Some(size) = size_letter(text(&system["traits"]["size"])) {
        stats.push(("size", Figure::Text(size.to_string())));
    }

    let levels = classes
        .iter()
        .filter_map(|class| number(&class["system"]["levels"]));
    let mut numbers = Vec::new();
    for ability in ABILITIES {
        numbers.push((ability, number(&system["abilities"][ability])));
    }
    numbers.push(("level", Num::total(levels).ok()));
    numbers.push((names::MAX_HP, number(&hit_points["max"])));
    numbers.push(("ac", number(&system["attributes"]["ac"]["flat"])));
    numbers.push(("xp", number(&system["details"]["xp"])));
    for (name, number) in numbers {
        // Of these, a zero is a box that was never filled in.
        if let Some(number) = number
            && !number.is_zero()
        {
            stats.push((name, Figure::number(number)));
        }
    }
    if let Some(left) = number(hit_points) {
        stats.push((names::HP, Figure::number(left)));
    }
    stats
}

fn size_letter(size: &str) -> Option<&'static str> {
    match size {
        "tiny" => Some("T"),
        "sm" => Some("S"),
        "med" => Some("M"),
        "lg" => Some("L"),
        "huge" => Some("H"),
        "grg" => Some("G"),
        _ => None,
    }
}
