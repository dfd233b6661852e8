//! A character from Pathbuilder 2e. Its file has no Bulk or prices, so the catalogue gives those.

use serde_json::Value as Json;

use super::builder::{ABILITIES, ItemBuilder, catalogue_entry, coins, modifier};
use super::character::Newcomer;
use super::nesting::{FlatEntry, nest};
use super::values::{list, number, text, whole};
use crate::model::{Item, Num};
use crate::parse::list::List;
use crate::refusal::Refusal;
use crate::rules::{Load, Rules, names};

const GAME: &str = "pf2e";
const SIZES: [&str; 5] = ["T", "S", "M", "L", "H"];

pub fn is_character(json: &Json) -> bool {
    json["name"].is_string() && json["ancestry"].is_string() && json["abilities"].is_object()
}

pub fn read(rules: &Rules, build: &Json) -> Result<Newcomer, Refusal> {
    let name = text(&build["name"]).trim();
    let mut newcomer = Newcomer::person(rules, name, text(&build["ancestry"]));
    set_stats(rules, build, &mut newcomer);

    let mut entries = Vec::new();
    for arm in list(&build["weapons"]).iter().chain(list(&build["armor"])) {
        entries.extend(arm_entry(rules, arm, &mut newcomer)?);
    }
    let containers = &build["equipmentContainers"];
    for row in list(&build["equipment"]) {
        entries.extend(gear_entries(rules, row, containers, &mut newcomer)?);
    }
    link_containers(rules, containers, &mut entries)?;
    newcomer.carrier.items = nest(entries, &mut newcomer.notes);
    put_on_packs(rules, &mut newcomer)?;
    set_speed(rules, &build["attributes"], &mut newcomer);
    newcomer.coins = coins(rules, &build["money"])?;
    newcomer.suggest_rules(rules, &[GAME]);
    Ok(newcomer)
}

fn set_stats(rules: &Rules, build: &Json, newcomer: &mut Newcomer) {
    let classes = [text(&build["class"]), text(&build["dualClass"])];
    let classes: Vec<&str> = classes.into_iter().filter(|one| !one.is_empty()).collect();
    newcomer.set_stat(rules, names::CLASS, &classes.join("/").to_lowercase());
    newcomer.set_number(rules, names::LEVEL, number(&build["level"]));
    let scores = &build["abilities"];
    for ability in ABILITIES {
        newcomer.set_number(rules, ability, number(&scores[ability]));
    }

    let size = number(&build["size"]).and_then(|size| usize::try_from(size.floor()).ok());
    let usual = Load::alone(rules, &newcomer.carrier)
        .value("size")
        .map(|size| size.to_string());
    if let Some(size) = size.and_then(|size| SIZES.get(size))
        && usual.as_deref() != Ok(size)
    {
        newcomer.set_stat(rules, "size", size);
    }

    let points = |name: &str| whole(&build["attributes"][name]);
    let each_level =
        points("classhp") + points("bonushpPerLevel") + number(&scores["con"]).map_or(0, modifier);
    let most = points("ancestryhp") + points("bonushp") + whole(&build["level"]) * each_level;
    if points("classhp") > 0 {
        newcomer.set_number(rules, names::MAX_HP, Some(Num::whole(most)));
    }
}

/// The file's speed has had the armour's penalty taken off, which the rules would take again.
fn set_speed(rules: &Rules, attributes: &Json, newcomer: &mut Newcomer) {
    let Some(base) = number(&attributes["speed"]) else {
        return;
    };
    let load = Load::alone(rules, &newcomer.carrier);
    let feet = match load.figure_named("gear_slowing") {
        Ok(Some(penalty)) => base.floor() + whole(&attributes["speedBonus"]) + penalty.floor(),
        _ => base.floor(),
    };
    newcomer.set_speed(rules, Some(Num::whole(feet)));
}

fn entry(item: Item, container: &str) -> FlatEntry {
    FlatEntry {
        id: String::new(),
        container: container.to_string(),
        item,
    }
}

/// A weapon, armour or a shield. Only the last two say whether they are worn.
fn arm_entry(
    rules: &Rules,
    arm: &Json,
    newcomer: &mut Newcomer,
) -> Result<Option<FlatEntry>, Refusal> {
    let (plain, display) = (text(&arm["name"]).trim(), text(&arm["display"]).trim());
    let name = if display.is_empty() { plain } else { display };
    if [plain, display].iter().any(|one| is_no_gear(one)) || name.is_empty() {
        let reason = "it is not a thing that is carried";
        newcomer.passed_over.push((name.to_string(), reason));
        return Ok(None);
    }
    let mut builder = ItemBuilder::new(rules, name, catalogue_entry(rules, &[plain]))?;
    builder.set("name", (name != plain).then(|| name.to_string()));
    builder.set_number("count", number(&arm["qty"]));
    let is_weapon = arm["worn"].is_null() && arm["die"].is_string();
    if is_weapon && builder.item.custom {
        builder.tag(names::WEAPON);
    }
    if whole(&arm["pot"]) > 0 {
        builder.tag(names::MAGIC);
    }
    let mut item = builder.finish()?;
    item.equipped = is_weapon || arm["worn"] == true;
    Ok(Some(entry(item, "")))
}

fn is_no_gear(name: &str) -> bool {
    ["Unarmored", "Fist", "undefined"].contains(&name) || name.starts_with("Special Unarmed")
}

/// A row is a name and a count, and then perhaps a container's id. A kit is several entries.
fn gear_entries(
    rules: &Rules,
    row: &Json,
    containers: &Json,
    newcomer: &mut Newcomer,
) -> Result<Vec<FlatEntry>, Refusal> {
    let name = text(&row[0]).trim();
    if name.is_empty() || is_no_gear(name) {
        newcomer
            .passed_over
            .push((name.to_string(), "it has no name"));
        return Ok(Vec::new());
    }
    let container = Some(text(&row[2])).filter(|id| containers.get(id).is_some());
    let container = container.unwrap_or_default();
    let known = catalogue_entry(rules, &[name]);
    if let Some(kit) = known.filter(|known| known.entry.kit.is_some()) {
        let count = whole(&row[1]).max(1);
        let parts = List::one(rules, &format!("{count} {}", kit.name()))?;
        let items = parts.arrivals().into_iter().map(|part| Item {
            contents: part.inside,
            ..part.item
        });
        return Ok(items.map(|item| entry(item, container)).collect());
    }
    let mut builder = ItemBuilder::new(rules, name, known)?;
    builder.set_number("count", number(&row[1]));
    Ok(vec![entry(builder.finish()?, container)])
}

/// Links containers to rows by name. A row is made for one that holds something and has none.
fn link_containers(
    rules: &Rules,
    containers: &Json,
    entries: &mut Vec<FlatEntry>,
) -> Result<(), Refusal> {
    for (id, container) in containers.as_object().into_iter().flatten() {
        if entries.iter().all(|entry| entry.container != *id) {
            continue;
        }
        let name = text(&container["containerName"]).trim();
        let sort = if container["bagOfHolding"] == true {
            "Spacious pouch"
        } else if container["backpack"] == true {
            "Backpack"
        } else {
            ""
        };
        let known = catalogue_entry(rules, &[name, sort]);
        let is_its_row = |entry: &&mut FlatEntry| {
            let is_same_sort = known.is_some_and(|known| entry.item.link() == Some(known.name()));
            let is_free = entry.id.is_empty() && entry.container != *id && entry.item.count > 0;
            is_free && (is_same_sort || entry.item.name.eq_ignore_ascii_case(name))
        };
        let mut own = match entries.iter_mut().find(is_its_row) {
            Some(row) if row.item.count == 1 => {
                row.id.clone_from(id);
                continue;
            }
            Some(row) => entry(row.item.split_off(1), &row.container),
            None => {
                let name = if name.is_empty() { "Container" } else { name };
                let mut builder = ItemBuilder::new(rules, name, known)?;
                builder.set("name", Some(name.to_string()));
                entry(builder.finish()?, "")
            }
        };
        own.id.clone_from(id);
        entries.push(own);
    }
    Ok(())
}

/// The file does not say what is worn, so the fullest backpack is taken to be.
fn put_on_packs(rules: &Rules, newcomer: &mut Newcomer) -> Result<(), Refusal> {
    let mut backpacks = Vec::new();
    for item in &mut newcomer.carrier.items {
        if item.count == 1 && rules.describe(item, |load| load.is(0, "backpack"))? {
            backpacks.push(item);
        }
    }
    if let Some(fullest) = backpacks.into_iter().max_by_key(|pack| pack.contents.len()) {
        fullest.equipped = true;
    }
    Ok(())
}
