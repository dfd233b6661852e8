//! One entry of gear as an item.

use serde_json::Value as Json;

use super::effects;
use crate::exchange::tools::builder::{self, ItemBuilder, catalogue_entry};
use crate::exchange::tools::figures::plays_fifth;
use crate::exchange::tools::values::{list, number, text, whole};
use crate::model::{Dice, Item, Num};
use crate::notation::bonus_in;
use crate::refusal::Refusal;
use crate::rules::{Rules, names};

/// Whether an entry is part of the body: hooves, a fist, or a hide that counts as armour.
pub fn is_natural(entry: &Json) -> bool {
    subtype(entry) == "natural"
        || entry["system"]["weaponType"] == "natural"
        || (entry["type"] == "weapon" && text(&entry["name"]).starts_with("Unarmed Strike"))
}

/// Makes an item with the entry's name, weight and price. The rest comes from the catalogue.
pub fn item(rules: &Rules, entry: &Json) -> Result<Item, Refusal> {
    let mut builder = outside(rules, entry, text(&entry["name"]))?;
    builder.set(names::VALUE, price(rules, entry));
    if has_property(entry, "mgc") {
        builder.tag(names::MAGIC);
    }
    add_charges(&mut builder, entry);
    builder.set_flag(names::ATTUNEMENT, effects::needs_attuning(entry));
    let is_war_gear = entry["type"] == "weapon"
        || is_armour(entry)
        || ["shield", "ammo"].contains(&subtype(entry));
    if is_war_gear && magic_bonus(entry) != 0 {
        builder.correct(names::PLUS, magic_bonus(entry));
    }
    builder.set_effect(effects::clauses(entry));
    builder.finish()
}

/// Starts an item with all that its bearer knows of it, identified or not.
pub fn outside<'a>(rules: &'a Rules, entry: &Json, name: &str) -> Result<ItemBuilder<'a>, Refusal> {
    let system = &entry["system"];
    let known = catalogue_entry(rules, &[name, base_item(entry)]);
    let mut builder = ItemBuilder::named(rules, name, known)?;
    add_tags(&mut builder, entry);
    builder.set_number("count", number(&system["quantity"]));
    builder.set(names::WEIGHT, weight(&system["weight"]));
    if is_armour(entry) {
        builder.set("armour", Some(subtype(entry).to_string()));
    }
    if plays_fifth(rules) {
        add_fighting_figures(&mut builder, entry);
    }
    builder.set_number("strength", number(&system["strength"]));
    add_capacity(&mut builder, entry);

    // Older exports have 2 for what is attuned.
    let is_attuned = system["attuned"] == true || system["attunement"] == 2;
    builder.set_flag(names::ATTUNEMENT, is_attuned);
    builder.set_flag(names::ATTUNED, is_attuned);
    Ok(builder)
}

fn is_armour(entry: &Json) -> bool {
    entry["type"] == "equipment" && ["light", "medium", "heavy"].contains(&subtype(entry))
}

/// Foundry counts it only on an item that is marked as magic.
pub fn magic_bonus(entry: &Json) -> i64 {
    let system = &entry["system"];
    let bonus = whole(&system["magicalBonus"]) + whole(&system["armor"]["magicalBonus"]);
    if has_property(entry, "mgc") { bonus } else { 0 }
}

fn add_fighting_figures(builder: &mut ItemBuilder<'_>, entry: &Json) {
    let system = &entry["system"];
    if is_armour(entry) && whole(&system["armor"]) > 0 {
        // Older exports have the plus that the name shows in the armour class as well.
        let named = bonus_in(text(&entry["name"]));
        let counted = named.filter(|_| magic_bonus(entry) == 0).unwrap_or(0);
        builder.correct("armour_class", whole(&system["armor"]) - counted);
    }
    if entry["type"] != "weapon" {
        return;
    }
    let base = &system["damage"]["base"];
    let (count, sides) = (whole(&base["number"]), whole(&base["denomination"]));
    if count > 0 && sides > 0 && builder.item.link().is_none() {
        builder.correct(names::DAMAGE, format!("{count}d{sides}"));
    }
    for (is_so, tag) in [
        (subtype(entry).starts_with("martial"), "martial"),
        (subtype(entry).ends_with('R'), names::MISSILE),
        (has_property(entry, "fin"), "finesse"),
    ] {
        if is_so {
            builder.tag_if_unknown(tag);
        }
    }
}

/// The ordinary weapon, armour or tool that it is one of. Empty if there is none.
pub fn base_item(entry: &Json) -> &str {
    text(&entry["system"]["type"]["baseItem"])
}

fn add_tags(builder: &mut ItemBuilder<'_>, entry: &Json) {
    match subtype(entry) {
        _ if entry["type"] == "weapon" => builder.tag_if_unknown(names::WEAPON),
        "ammo" => builder.tag_if_unknown(names::AMMUNITION),
        sort @ ("shield" | "clothing") => builder.tag_if_unknown(sort),
        _ => {}
    }
    if ["container", "backpack"].contains(&text(&entry["type"])) {
        builder.tag(names::CONTAINER);
    }
    if ["gem", "art", "treasure"].contains(&subtype(entry)) {
        builder.tag(names::TREASURE);
    }
}

/// Older exports have one capacity and its type, and newer ones one of each type. 0 is no limit.
fn add_capacity(builder: &mut ItemBuilder<'_>, entry: &Json) {
    let capacity = &entry["system"]["capacity"];
    let by_weight = if capacity["type"] == "weight" {
        capacity
    } else {
        &capacity["weight"]
    };
    if number(by_weight) != Some(Num::ZERO) {
        builder.set(names::HOLDS_WEIGHT, weight(by_weight));
    }
    let is_weightless = has_property(entry, "weightlessContents") || capacity["weightless"] == true;
    builder.set_flag(names::WEIGHTLESS, is_weightless);
}

/// Foundry gives uses to a torch and a waterskin too. A torch's uses are its count, and nobody
/// counts a waterskin's.
fn add_charges(builder: &mut ItemBuilder<'_>, entry: &Json) {
    let uses = &entry["system"]["uses"];
    let Some(most) = number(&uses["max"]).filter(|most| most.as_whole() > Some(0)) else {
        return;
    };
    let is_magic = has_property(entry, "mgc")
        || !text(&entry["system"]["rarity"]).is_empty()
        || ["wand", "rod"].contains(&subtype(entry));
    let is_used_up = uses["autoDestroy"] == true;
    if (is_used_up && most == Num::ONE) || (!is_used_up && !is_magic) {
        return;
    }
    let left = match number(&uses["spent"]) {
        Some(spent) => most.minus(spent).ok(),
        None => number(&uses["value"]),
    };
    builder.set_charges(left.unwrap_or(most), most);
    for recovery in list(&uses["recovery"]) {
        let dice = text(&recovery["formula"]).parse::<Dice>().ok();
        builder.set(names::RECHARGE, dice.map(|dice| dice.to_string()));
    }
}

/// Reads a weight in pounds, by Foundry's own round figures.
fn weight(json: &Json) -> Option<String> {
    let half_pounds = match text(&json["units"]) {
        "kg" => 5,
        "Mg" => 5_000,
        "tn" => 4_000,
        _ => 2,
    };
    let halves = number(json)?.times(Num::whole(half_pounds)).ok()?;
    Some(halves.over(Num::whole(2)).ok()?.exact())
}

pub fn price(rules: &Rules, entry: &Json) -> Option<String> {
    let json = &entry["system"]["price"];
    Some(builder::price(
        rules,
        number(json)?,
        text(&json["denomination"]),
    ))
}

/// An entry's subtype, such as `heavy` or `gem`. Older exports have one only for armour.
pub fn subtype(entry: &Json) -> &str {
    let system = &entry["system"];
    match system["type"]["value"].as_str() {
        Some(subtype) => subtype,
        None => text(&system["armor"]["type"]),
    }
}

/// Older exports have a flag for each property, and newer ones a list.
pub fn has_property(entry: &Json, property: &str) -> bool {
    let properties = &entry["system"]["properties"];
    properties[property] == true || list(properties).iter().any(|own| own == property)
}
