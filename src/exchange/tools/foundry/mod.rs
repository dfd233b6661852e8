//! An actor exported from Foundry VTT's dnd5e system, version 2 or later.

mod actor;
mod effects;
mod figures;
mod item;
mod unidentified;

use serde_json::Value as Json;

pub use actor::{entries, of_its_kind, size_letter};
pub use effects::field;

use super::builder::coins;
use super::character::Newcomer;
use super::fifth::fifth_editions;
use super::figures::plays_fifth;
use super::nesting::{FlatEntry, nest};
use super::spent;
use super::values::{id, text, whole};
use crate::refusal::Refusal;
use crate::rules::Rules;
use figures::Figures;

const GEAR: [&str; 7] = [
    "weapon",
    "equipment",
    "consumable",
    "tool",
    "loot",
    "container",
    "backpack",
];

pub fn is_actor(json: &Json) -> bool {
    json["name"].is_string() && json["items"].is_array() && json["system"]["currency"].is_object()
}

pub fn read(rules: &Rules, actor: &Json) -> Result<Newcomer, Refusal> {
    let actor = &effects::enchanted(actor);
    let ungeared = &effects::affected(actor, false);
    let mut newcomer = actor::without_gear(rules, ungeared);
    let (mut gear, mut weapons) = (Vec::new(), Vec::new());
    // Foundry makes each part of a magic quiver a container, where the catalogue has one.
    let (compartments, others): (Vec<_>, Vec<_>) =
        entries(actor, &GEAR).into_iter().partition(|entry| {
            text(&entry["name"]).ends_with(" Compartment")
                && entry["system"]["container"].is_string()
                && whole(&entry["system"]["weight"]) == 0
        });
    for entry in others {
        let container = &entry["system"]["container"];
        let compartment = compartments.iter().find(|one| one["_id"] == *container);
        let container = compartment.map_or(container, |one| &one["system"]["container"]);
        if item::is_natural(entry) {
            let name = unidentified::shown_name(rules, entry);
            newcomer.passed_over.push((name, "a part of the body"));
            continue;
        }
        let mut item = if unidentified::is_unidentified(entry) {
            unidentified::item(rules, entry)?
        } else {
            item::item(rules, entry)?
        };
        item.equipped = entry["system"]["equipped"] == true;
        item.contents = coins(rules, &entry["system"]["currency"])?;
        if entry["type"] == "weapon" && !unidentified::is_unidentified(entry) {
            weapons.push((entry, item.id));
        }
        gear.push(FlatEntry {
            id: id(&entry["_id"]),
            container: id(container),
            item,
        });
    }
    newcomer.carrier.items = nest(gear, &mut newcomer.notes);
    newcomer.coins = coins(rules, &actor["system"]["currency"])?;
    // The actor's class says which rules it was made under, in versions that know of both.
    let classes = actor::classes(actor);
    let edition = classes
        .first()
        .map(|class| &class["system"]["source"]["rules"]);
    let is_revised = edition.and_then(Json::as_str).map(|year| year == "2024");
    newcomer.suggest_rules(rules, fifth_editions(is_revised, actor::race(actor)));
    let races = entries(actor, &["race"]);
    let mut movements = (races.iter().map(|race| &race["system"]["movement"]))
        .chain([&actor["system"]["attributes"]["movement"]]);
    let figures = Figures {
        has_speed: movements.any(|movement| whole(&movement["walk"]) > 0),
        rules,
        actor: &effects::affected(actor, true),
        ungeared,
        is_revised: is_revised == Some(true),
        newcomer: &mut newcomer,
    };
    figures.set_all(&weapons);
    if plays_fifth(rules) {
        spent::from_foundry(rules, actor, &mut newcomer);
    }
    for name in effects::left_out(actor) {
        // This spell is kept up all day, and the rules have a condition for it.
        if name == "Mage Armor" && plays_fifth(rules) {
            newcomer.add_condition("Mage armour", None);
        } else {
            newcomer.doubt(format!("the effect {name}"));
        }
    }
    Ok(newcomer)
}
