//! The actor as a carrier: its name, kind and stats.

use serde_json::Value as Json;

use crate::exchange::placing::kind_named;
use crate::exchange::tools::builder::ABILITIES;
use crate::exchange::tools::character::Newcomer;
use crate::exchange::tools::values::{list, number, text, whole};
use crate::model::Carrier;
use crate::rules::{Role, Rules, names};

/// An actor's entries of these types. Its race, classes and spells are in one list with its gear.
pub fn entries<'a>(actor: &'a Json, types: &[&str]) -> Vec<&'a Json> {
    let all = list(&actor["items"]).iter();
    all.filter(|entry| types.contains(&text(&entry["type"])))
        .collect()
}

/// Its classes, with the one that it began in first.
pub fn classes(actor: &Json) -> Vec<&Json> {
    let mut classes = entries(actor, &["class"]);
    classes.sort_by_key(|class| class["_id"] != actor["system"]["details"]["originalClass"]);
    classes
}

pub fn level(actor: &Json) -> i64 {
    let classes = classes(actor).into_iter();
    classes.map(|class| whole(&class["system"]["levels"])).sum()
}

pub fn without_gear(rules: &Rules, actor: &Json) -> Newcomer {
    let mut newcomer = of_its_kind(rules, actor, race(actor));
    let system = &actor["system"];
    let classes = classes(actor).into_iter();
    let classes = classes.map(|class| (text(&class["name"]), whole(&class["system"]["levels"])));
    newcomer.set_classes(rules, &classes.collect::<Vec<_>>());
    newcomer.set_stat(rules, "size", size_letter(text(&system["traits"]["size"])));
    for ability in ABILITIES {
        newcomer.set_number(rules, ability, number(&system["abilities"][ability]));
    }
    newcomer.set_number(
        rules,
        names::TEMP_HP,
        number(&system["attributes"]["hp"]["temp"]),
    );
    newcomer.set_number(rules, "xp", number(&system["details"]["xp"]));
    if actor["flags"]["dnd5e"]["powerfulBuild"] == true {
        newcomer.set_stat(rules, "powerful_build", "true");
    }
    newcomer
}

pub fn of_its_kind(rules: &Rules, actor: &Json, race: &str) -> Newcomer {
    let name = text(&actor["name"]);
    match (text(&actor["type"]), kind_named(&rules.set, name)) {
        ("npc" | "vehicle", Some(kind)) => Newcomer::new(Carrier::new(name, &kind.name)),
        ("npc" | "familiar" | "hazard", _) => Newcomer::with_role(rules, name, Role::Monster),
        ("group" | "party" | "loot" | "vehicle", _) => {
            Newcomer::with_role(rules, name, Role::Stash)
        }
        _ => Newcomer::person(rules, name, race),
    }
}

/// Newer exports have the race as an entry, and older ones as text.
pub fn race(actor: &Json) -> &str {
    match entries(actor, &["race"]).first() {
        Some(race) => text(&race["name"]),
        None => text(&actor["system"]["details"]["race"]),
    }
}

pub fn size_letter(size: &str) -> &'static str {
    match size {
        "tiny" => "T",
        "sm" => "S",
        "med" => "M",
        "lg" => "L",
        "huge" => "H",
        "grg" => "G",
        _ => "",
    }
}
