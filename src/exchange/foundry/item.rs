//! One entry of gear as an item, and a purse as stacks of coins.

use serde_json::Value as Json;

use super::values::{number, price, text, weight};
use crate::exchange::usual::forget_if_usual;
use crate::model::Item;
use crate::refusal::Refusal;
use crate::rules::{Known, Rules, names};
use crate::text::same_name;
use crate::words::list::{identify, item_named};
use crate::words::{Setting, set_item_key};

const COINS: [&str; 5] = ["pp", "gp", "ep", "sp", "cp"];

/// The coins of an actor or a container.
pub fn coins(rules: &Rules, system: &Json) -> Result<Vec<Item>, Refusal> {
    let mut stacks = Vec::new();
    for coin in COINS {
        if let Some(count) = number(&system["currency"][coin])
            && !count.is_zero()
        {
            let mut stack = item_named(rules, coin, None, 1)?;
            set_item_key(rules, &mut stack, &Setting::new("count", count.exact()))
                .map_err(|refusal| format!("{coin}: {refusal}"))?;
            stacks.push(stack);
        }
    }
    Ok(stacks)
}

/// It keeps its own name, weight and price, and takes the rest from the catalogue's like of it.
pub fn item(rules: &Rules, entry: &Json) -> Result<Item, Refusal> {
    let name = text(&entry["name"]);
    let known = catalogue_entry(rules, entry);
    // Foundry's kit is only the pack: the contents have entries of their own.
    let is_kit = known.is_some_and(|known| known.entry.kit.is_some());
    let like = if is_kit { None } else { known };
    let mut item = item_named(rules, name, like, 1)?;

    let mut tags = Vec::new();
    if item.link().is_none() {
        tags.extend(tags_of_its_type(entry));
    }
    if ["container", "backpack"].contains(&text(&entry["type"])) {
        tags.push(names::CONTAINER);
        if is_kit {
            tags.push("backpack");
        }
    }
    if ["gem", "art", "treasure"].contains(&subtype(entry)) {
        tags.push(names::TREASURE);
    }
    if has_property(entry, "mgc") || item.tags.iter().any(|tag| tag == names::MAGIC) {
        tags.push(names::MAGIC);
    }

    // All goes in as if it were typed, and so is checked in the same way.
    let mut settings = Vec::new();
    if !same_name(name, &item.name) {
        settings.push(Setting::new("name", name));
    }
    settings.extend(figures(rules, entry));
    settings.push(Setting::new("tags", tags.join(",")));
    for setting in &settings {
        set_item_key(rules, &mut item, setting)?;
    }
    // A price that only repeats the catalogue's would make ordinary gear look like treasure.
    forget_if_usual(rules, &mut item, names::VALUE);
    Ok(item)
}

/// By its name, else by the plain thing that Foundry says it is. A name that stands for several
/// pieces has no entry, since its figures are for the lot.
fn catalogue_entry<'a>(rules: &'a Rules, entry: &Json) -> Option<&'a Known> {
    let name = text(&entry["name"]);
    let base = text(&entry["system"]["type"]["baseItem"]);
    match identify(rules, name, true).or_else(|| identify(rules, base, true)) {
        Some((known, 1)) => Some(known),
        _ => None,
    }
}

/// What the catalogue would have said of it.
fn tags_of_its_type(entry: &Json) -> Vec<&'static str> {
    let mut tags = Vec::new();
    if entry["type"] == "weapon" {
        tags.push("weapon");
    }
    match subtype(entry) {
        "shield" => tags.push("shield"),
        "clothing" => tags.push("clothing"),
        "ammo" => tags.push("ammunition"),
        _ => {}
    }
    tags
}

/// Its count and its figures.
fn figures(rules: &Rules, entry: &Json) -> Vec<Setting> {
    let system = &entry["system"];
    let mut settings = Vec::new();
    if let Some(count) = number(&system["quantity"]) {
        settings.push(Setting::new("count", count.exact()));
    }
    if let Some(weight) = weight(&system["weight"]) {
        settings.push(Setting::new(names::WEIGHT, weight));
    }
    if let Some(price) = price(&system["price"]) {
        settings.push(Setting::new(names::VALUE, price));
    }
    if entry["type"] == "equipment" && ["light", "medium", "heavy"].contains(&subtype(entry)) {
        settings.push(Setting::new("armour", subtype(entry)));
    }
    if let Some(strength) = number(&system["strength"])
        && rules.set.field("strength").is_some()
    {
        settings.push(Setting::new("strength", strength.exact()));
    }

    // Older exports have one capacity and its type; newer ones have one of each type.
    let capacity = &system["capacity"];
    let by_weight = if capacity["type"] == "weight" {
        capacity
    } else {
        &capacity["weight"]
    };
    if let Some(holds) = weight(by_weight) {
        settings.push(Setting::new(names::HOLDS_WEIGHT, holds));
    }
    if has_property(entry, "weightlessContents") || capacity["weightless"] == true {
        settings.push(Setting::new(names::WEIGHTLESS, "true"));
    }
    settings
}

/// Such as `heavy` or `gem`. Older exports have one only for armour.
fn subtype(entry: &Json) -> &str {
    let system = &entry["system"];
    match system["type"]["value"].as_str() {
        Some(subtype) => subtype,
        None => text(&system["armor"]["type"]),
    }
}

fn has_property(entry: &Json, property: &str) -> bool {
    let properties = entry["system"]["properties"].as_array();
    properties.is_some_and(|properties| properties.iter().any(|own| own == property))
}
