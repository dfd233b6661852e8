//! An actor exported from Foundry VTT's pf2e system.

mod build;
mod gear;

use serde_json::Value as Json;

use super::builder::ABILITIES;
use super::character::Newcomer;
use super::figures::plays_pathfinder;
use super::foundry::{entries, of_its_kind, size_letter};
use super::pathfinder::{GAME, figure_called};
use super::values::{number, text, whole};
use crate::model::Id;
use crate::refusal::Refusal;
use crate::rules::{Rules, names};
use build::Character;

pub fn is_actor(json: &Json) -> bool {
    let system = &json["system"];
    let is_marked = json["_stats"]["systemId"] == GAME
        || json["flags"]["exportSource"]["system"] == GAME
        || system["details"]["keyability"].is_object()
        || system["master"].is_object()
        || system["attributes"]["allSaves"].is_object();
    is_marked && json["name"].is_string() && json["items"].is_array()
}

pub fn read(rules: &Rules, actor: &Json) -> Result<Newcomer, Refusal> {
    let system = &actor["system"];
    let ancestry = entries(actor, &["ancestry"]);
    let ancestry = ancestry.first().map_or("", |one| text(&one["name"]));
    let mut newcomer = of_its_kind(rules, actor, ancestry);
    let character = Character::read(actor);
    let weapons = gear::add_all(rules, &character, &mut newcomer)?;
    let most = match text(&actor["type"]) {
        "character" => character.set_stats(rules, &weapons, &mut newcomer),
        _ => set_stat_block(rules, actor, &weapons, &mut newcomer),
    };
    let hit_points = &system["attributes"]["hp"];
    let left = number(hit_points).map(|_| whole(hit_points));
    newcomer.match_hit_points(rules, most, left);
    newcomer.set_number(rules, names::TEMP_HP, number(&hit_points["temp"]));
    newcomer.set_number(rules, "xp", number(&system["details"]["xp"]));
    for passing in entries(actor, &["effect", "condition"]) {
        if passing["system"]["unidentified"] != true {
            newcomer.doubt(text(&passing["name"]).to_string());
        }
    }
    newcomer.suggest_rules(rules, &[GAME]);
    Ok(newcomer)
}

fn set_modifier(rules: &Rules, ability: &str, modifier: i64, newcomer: &mut Newcomer) {
    newcomer.set_stat(rules, ability, &(10 + 2 * modifier).max(1).to_string());
}

/// A creature's figures are stored as they are shown. Returns its maximum hit points.
fn set_stat_block(
    rules: &Rules,
    actor: &Json,
    weapons: &[(&Json, Id)],
    newcomer: &mut Newcomer,
) -> i64 {
    let (system, attributes) = (&actor["system"], &actor["system"]["attributes"]);
    for ability in ABILITIES {
        if let Some(modifier) = system["abilities"][ability].get("mod") {
            set_modifier(rules, ability, whole(modifier), newcomer);
        }
    }
    let size = text(&system["traits"]["size"]["value"]);
    newcomer.set_stat(rules, "size", size_letter(size));
    if whole(&system["details"]["level"]) > 0 {
        newcomer.set_number(rules, names::LEVEL, number(&system["details"]["level"]));
    }
    if let Some(adjustment) = attributes["adjustment"].as_str() {
        newcomer.doubt(format!("the {adjustment} adjustment"));
    }
    if actor["type"] == "familiar" {
        newcomer.doubt("the figures that a familiar has from its master".to_string());
    }
    // The speed has the armour's penalty in it already.
    let penalty = newcomer.figure(rules, "gear_slowing").unwrap_or(0);
    if whole(&attributes["speed"]) > 0 {
        newcomer.match_speed(rules, whole(&attributes["speed"]) + penalty);
    }
    if plays_pathfinder(rules) {
        let strikes = entries(actor, &["melee"]);
        let mut figures = vec![
            ("ac".to_string(), &attributes["ac"]),
            ("perception".to_string(), &system["perception"]["mod"]),
        ];
        let first = strikes.first().map(|strike| &strike["system"]["bonus"]);
        figures.extend(first.map(|bonus| ("attack_bonus".to_string(), bonus)));
        let groups = [&system["saves"], &system["skills"]];
        for (name, one) in groups.into_iter().filter_map(Json::as_object).flatten() {
            figures.extend(figure_called(name).zip(one.get("base").or(Some(one))));
        }
        for (name, figure) in figures {
            let typed = number(figure).map(|figure| figure.exact());
            newcomer.set_stat(rules, &name, &typed.unwrap_or_default());
        }
        for (weapon, id) in weapons {
            if let Some(strike) = strikes.iter().find(|one| one["name"] == weapon["name"]) {
                newcomer.match_attack(rules, *id, whole(&strike["system"]["bonus"]), None);
                newcomer.doubt(format!("the damage of {}", text(&weapon["name"])));
            }
        }
    }
    whole(&attributes["hp"]["max"])
}
