//! An actor's gear and coins.

use serde_json::{Value as Json, json};

use super::build::Character;
use crate::exchange::tools::builder::{COINS, ItemBuilder, catalogue_entry, coins};
use crate::exchange::tools::character::Newcomer;
use crate::exchange::tools::nesting::{FlatEntry, nest};
use crate::exchange::tools::values::{id, list, number, text, whole};
use crate::model::{Id, Item, Num, SecretPart};
use crate::refusal::Refusal;
use crate::rules::{Rules, names};

const GEAR: &str = "weapon armor shield equipment consumable ammo treasure backpack book";

pub fn is_gear(entry: &Json) -> bool {
    GEAR.split(' ').any(|sort| entry["type"] == sort)
}

pub fn is_unidentified(entry: &Json) -> bool {
    entry["system"]["identification"]["status"] == "unidentified"
}

pub fn has_trait(entry: &Json, name: &str) -> bool {
    let traits = list(&entry["system"]["traits"]["value"]);
    traits.iter().any(|own| own == name)
}

/// Whether it is held or worn as its use needs, and invested if it must be.
pub fn is_working(entry: &Json) -> bool {
    let state = &entry["system"]["equipped"];
    let usage = text(&entry["system"]["usage"]["value"]);
    let is_in_place = match text(&state["carryType"]) {
        "held" => entry["type"] != "armor" && !usage.starts_with("worn"),
        "worn" => state["inSlot"] == true || usage == "worn",
        _ => false,
    };
    let is_idle = has_trait(entry, "invested") && state["invested"] != true;
    is_in_place && !is_idle && entry["system"]["containerId"].is_null()
}

/// Returns the entry of each weapon that is identified, with the id of its item.
pub fn add_all<'a>(
    rules: &Rules,
    character: &Character<'a>,
    newcomer: &mut Newcomer,
) -> Result<Vec<(&'a Json, Id)>, Refusal> {
    let (mut gear, mut weapons) = (Vec::new(), Vec::new());
    let all = list(&character.actor["items"]).iter();
    let all = all.flat_map(|one| [one].into_iter().chain(list(&one["system"]["subitems"])));
    for entry in all.filter(|entry| is_gear(entry)) {
        let system = &entry["system"];
        let container = id(&system["containerId"]);
        let items = if system["category"] == "coin" || system["stackGroup"] == "coins" {
            let mut purse = json!({});
            for (coin, _) in COINS {
                purse[coin] =
                    json!(whole(&system["price"]["value"][coin]) * whole(&system["quantity"]));
            }
            let stacks = coins(rules, &purse)?;
            if container.is_empty() {
                newcomer.coins.extend(stacks);
                continue;
            }
            stacks
        } else {
            let mut item = if is_unidentified(entry) {
                unidentified(rules, entry)?
            } else {
                item(rules, entry, character.clauses(entry))?
            };
            // Foundry lists a Strike for every weapon that is not packed away.
            let is_arm = entry["type"] == "weapon" || entry["type"] == "shield";
            item.equipped = is_working(entry) || is_arm;
            item.dropped = system["equipped"]["carryType"] == "dropped";
            // Handwraps only lend their runes to a fist, which is what the catalogue makes of them.
            let is_handwraps = system["slug"] == "handwraps-of-mighty-blows";
            if entry["type"] == "weapon" && !is_unidentified(entry) && !is_handwraps {
                weapons.push((entry, item.id));
            }
            if ["lg", "huge", "grg"].contains(&text(&system["size"])) {
                newcomer.doubt("the Bulk of gear that is Large or more".to_string());
            }
            if system["bulk"].is_null() && !system["weight"].is_null() {
                newcomer.doubt("runes and ranks, in an export this old".to_string());
            }
            vec![item]
        };
        gear.extend(items.into_iter().map(|item| FlatEntry {
            id: id(&entry["_id"]),
            container: container.clone(),
            item,
        }));
    }
    newcomer.carrier.items = nest(gear, &mut newcomer.notes);
    Ok(weapons)
}

/// Starts an item with all that its bearer knows of it, identified or not.
fn outside<'a>(rules: &'a Rules, entry: &Json, name: &str) -> Result<ItemBuilder<'a>, Refusal> {
    let system = &entry["system"];
    let base = text(&system["baseItem"]).replace('-', " ");
    let mut builder = ItemBuilder::named(rules, name, catalogue_entry(rules, &[name, &base]))?;
    builder.set_number("count", number(&system["quantity"]));
    let mut figures = vec![("bulk", &system["bulk"]["value"])];
    let category = text(&system["category"]);
    match text(&entry["type"]) {
        "backpack" => {
            builder.tag(names::CONTAINER);
            figures.push(("holds_bulk", &system["bulk"]["capacity"]));
            figures.push(("stowed_bulk", &system["bulk"]["heldOrStowed"]));
            if !has_trait(entry, "extradimensional") {
                figures.push(("ignored_bulk", &system["bulk"]["ignored"]));
            }
        }
        "armor" if ["unarmored", "light", "medium", "heavy"].contains(&category) => {
            builder.set_pathfinder_armour(category, whole(&system["acBonus"]));
            figures.push(("dex_cap", &system["dexCap"]));
            figures.push(("strength", &system["strength"]));
            figures.push(("check_penalty", &system["checkPenalty"]));
            figures.push(("speed_penalty", &system["speedPenalty"]));
        }
        "shield" => {
            builder.tag_if_unknown("shield");
            figures.push(("shield_bonus", &system["acBonus"]));
            figures.push(("speed_penalty", &system["speedPenalty"]));
        }
        "weapon" => {
            builder.tag_if_unknown(names::WEAPON);
            builder.tag_if_unknown(category);
            let die = text(&system["damage"]["die"]);
            if builder.item.link().is_none() && !die.is_empty() {
                let dice = whole(&system["damage"]["dice"]).max(1);
                builder.correct(names::DAMAGE, format!("{dice}{die}"));
                builder.correct("weapon_group", text(&system["group"]));
            }
            if whole(&system["range"]) > 0 {
                builder.tag_if_unknown(names::MISSILE);
            }
        }
        "ammo" => builder.tag_if_unknown(names::AMMUNITION),
        "treasure" => builder.tag(names::TREASURE),
        _ if category == "ammo" => builder.tag_if_unknown(names::AMMUNITION),
        _ => {}
    }
    for (field, figure) in figures {
        // Penalties are stored with their sign, and a container with no limit has a capacity of 0.
        let figure = number(figure).filter(|one| field != "holds_bulk" || !one.is_zero());
        if let Some(figure) = figure {
            builder.correct(field, figure.abs().exact());
        }
    }
    let traits = "agile finesse thrown propulsive flexible noisy bulwark extradimensional";
    for name in traits.split(' ').filter(|name| has_trait(entry, name)) {
        builder.tag_if_unknown(name);
    }
    Ok(builder)
}

/// Foundry puts a plain weapon's or armour's runes in its name only on screen.
fn full_name(entry: &Json) -> String {
    let (name, runes) = (text(&entry["name"]), &entry["system"]["runes"]);
    if name.contains('+') || entry["system"]["specific"].is_object() {
        return name.to_string();
    }
    let mut full = match whole(&runes["potency"]) {
        0 => String::new(),
        potency => format!("{potency:+} "),
    };
    for rune in ["striking", "resilient"] {
        match whole(&runes[rune]) {
            1 => full += &format!("{rune} "),
            2 => full += &format!("greater {rune} "),
            3 => full += &format!("major {rune} "),
            _ => {}
        }
    }
    full + name
}

fn item(rules: &Rules, entry: &Json, clauses: Vec<String>) -> Result<Item, Refusal> {
    let (system, runes) = (&entry["system"], &entry["system"]["runes"]);
    let (plain, name) = (text(&entry["name"]), full_name(entry));
    let mut builder = outside(rules, entry, plain)?;
    let potency = whole(&runes["potency"]).max(whole(&system["bonus"]));
    builder.set_runes(
        potency,
        whole(&runes["striking"]),
        whole(&runes["resilient"]),
    );
    builder.set_effect(clauses);
    if has_trait(entry, "magical") || has_trait(entry, "invested") {
        builder.tag_if_unknown(names::MAGIC);
    }
    let price = &system["price"];
    let copper = COINS.map(|(coin, worth)| whole(&price["value"][coin]) * worth);
    let each =
        Num::whole(copper.iter().sum()).over(Num::whole(100 * whole(&price["per"]).max(1)))?;
    // The stored price leaves out the runes.
    if name != plain {
        builder.set("name", Some(name));
        builder.tag("precious");
    } else if !each.is_zero() {
        builder.set_price(Some(each), "gp");
    }
    builder.finish()
}

/// Makes the item as it seems to the players, with its true name as its secret.
fn unidentified(rules: &Rules, entry: &Json) -> Result<Item, Refusal> {
    let given = text(&entry["system"]["identification"]["unidentified"]["name"]).trim();
    let usual = format!("Unidentified {}", text(&entry["type"]));
    let name = if given.is_empty() { &usual } else { given };
    let mut item = outside(rules, entry, name)?.finish()?;
    item.secret.set(SecretPart::Name, full_name(entry));
    Ok(item)
}
