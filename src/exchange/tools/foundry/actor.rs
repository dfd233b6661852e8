//! The actor as a carrier: its name, kind and stats.

use serde_json::Value as Json;

use crate::exchange::placing::kind_named;
use crate::exchange::tools::builder::{ABILITIES, modifier};
use crate::exchange::tools::character::Newcomer;
use crate::exchange::tools::values::{list, members, number, text, whole};
use crate::model::{Carrier, Num};
use crate::rules::{Role, Rules, names};
use crate::text::join;

/// An actor's entries of these types. Its race, classes and spells are in one list with its gear.
pub fn entries<'a>(actor: &'a Json, types: &[&str]) -> Vec<&'a Json> {
    let all = list(&actor["items"]).iter();
    all.filter(|entry| types.contains(&text(&entry["type"])))
        .collect()
}

pub fn without_gear(rules: &Rules, actor: &Json) -> Newcomer {
    let mut newcomer = of_its_kind(rules, actor);
    let system = &actor["system"];
    let hit_points = &system["attributes"]["hp"];
    let classes = entries(actor, &["class"]);
    let class_names = classes.iter().map(|class| text(&class["name"]));
    let levels = classes.iter().map(|one| whole(&one["system"]["levels"]));

    newcomer.set_stat(rules, names::CLASS, &join(class_names, "/").to_lowercase());
    newcomer.set_stat(rules, "size", size_letter(text(&system["traits"]["size"])));
    for ability in ABILITIES {
        newcomer.set_number(rules, ability, number(&system["abilities"][ability]));
    }
    newcomer.set_stat(rules, names::LEVEL, &join(levels, "/"));
    let most = number(&hit_points["max"]).or_else(|| rolled_hit_points(actor));
    newcomer.set_number(rules, names::MAX_HP, most);
    newcomer.set_number(rules, names::TEMP_HP, number(&hit_points["temp"]));
    newcomer.set_number(rules, "ac", number(&system["attributes"]["ac"]["flat"]));
    newcomer.set_number(rules, "xp", number(&system["details"]["xp"]));
    if let Some(left) = number(hit_points) {
        newcomer.set_stat(rules, names::HP, &left.exact());
    }
    if actor["flags"]["dnd5e"]["powerfulBuild"] == true {
        newcomer.set_stat(rules, "powerful_build", "true");
    }
    let race = entries(actor, &["race"]);
    let of_race = || feet(&race.first()?["system"]["movement"]);
    newcomer.set_speed(
        rules,
        feet(&system["attributes"]["movement"]).or_else(of_race),
    );
    newcomer
}

fn of_its_kind(rules: &Rules, actor: &Json) -> Newcomer {
    let name = text(&actor["name"]);
    match (text(&actor["type"]), kind_named(&rules.set, name)) {
        ("npc" | "vehicle", Some(kind)) => Newcomer::new(Carrier::new(name, &kind.name)),
        ("npc", None) => Newcomer::with_role(rules, name, Role::Monster),
        ("group" | "vehicle", _) => Newcomer::with_role(rules, name, Role::Stash),
        _ => Newcomer::person(rules, name, race(actor)),
    }
}

/// Newer exports have the race as an entry, and older ones as text.
pub fn race(actor: &Json) -> &str {
    match entries(actor, &["race"]).first() {
        Some(race) => text(&race["name"]),
        None => text(&actor["system"]["details"]["race"]),
    }
}

/// Foundry takes 5 feet for a metre and a half.
fn feet(movement: &Json) -> Option<Num> {
    let walk = number(&movement["walk"]).filter(|walk| !walk.is_zero())?;
    if movement["units"] == "m" {
        return walk.times(Num::whole(10)).ok()?.over(Num::whole(3)).ok();
    }
    Some(walk)
}

/// The maximum is stored only if it was typed. Otherwise each class has what each level gave.
fn rolled_hit_points(actor: &Json) -> Option<Num> {
    let system = &actor["system"];
    let bonuses = &system["attributes"]["hp"]["bonuses"];
    let constitution = number(&system["abilities"]["con"]).map_or(0, modifier);
    let mut total = None;
    for class in entries(actor, &["class"]) {
        let class = &class["system"];
        let die = class["hd"]["denomination"].as_str();
        let die = die.unwrap_or(text(&class["hitDice"])).strip_prefix('d')?;
        let die = i64::from(die.parse::<u8>().ok()?);
        let steps = members(&class["advancement"]);
        let rolls = steps.into_iter().find(|step| step["type"] == "HitPoints")?;
        for roll in rolls["value"].as_object()?.values() {
            let rolled = match text(roll) {
                "max" => die,
                "avg" => die / 2 + 1,
                _ => whole(roll),
            };
            let gained = rolled.saturating_add(constitution).clamp(1, 1_000);
            *total.get_or_insert(0) += gained + whole(&bonuses["level"]);
        }
    }
    Some(Num::whole(total? + whole(&bonuses["overall"])))
}

fn size_letter(size: &str) -> &'static str {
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
