//! A character from Pathbuilder 2e. Its file has no Bulk or prices, so the catalogue gives those.

use serde_json::Value as Json;

use super::builder::{ABILITIES, ItemBuilder, catalogue_entry, coins, modifier};
use super::character::Newcomer;
use super::figures::plays_pathfinder;
use super::nesting::{FlatEntry, nest};
use super::pathfinder::{Bonus, Build, GAME, figure_called};
use super::values::{list, members, number, text, whole};
use crate::model::{Item, Num};
use crate::parse::list::List;
use crate::refusal::Refusal;
use crate::rules::{Load, Rules, names};
use crate::text::join;

const SIZES: [&str; 5] = ["T", "S", "M", "L", "H"];

pub fn is_character(json: &Json) -> bool {
    json["name"].is_string() && json["ancestry"].is_string() && json["abilities"].is_object()
}

pub fn read(rules: &Rules, build: &Json) -> Result<Newcomer, Refusal> {
    let build = &with_whole_keys(build);
    let name = text(&build["name"]).trim();
    let mut newcomer = Newcomer::person(rules, name, text(&build["ancestry"]));
    let choices = choices(build);
    let classes = [
        text(&build["class"]).trim(),
        text(&build["dualClass"]).trim(),
    ];
    choices.set_class(rules, &classes, &mut newcomer);
    set_stats(rules, build, &mut newcomer);

    let (mut entries, mut strikes) = (Vec::new(), Vec::new());
    for arm in list(&build["weapons"]).iter().chain(list(&build["armor"])) {
        if let Some(entry) = arm_entry(rules, arm, &build["acTotal"], &mut newcomer)? {
            strikes.push((arm, entry.item.id));
            entries.push(entry);
        }
    }
    let containers = &build["equipmentContainers"];
    for row in list(&build["equipment"]) {
        entries.extend(gear_entries(rules, row, containers, &mut newcomer)?);
    }
    link_containers(rules, containers, &mut entries)?;
    newcomer.carrier.items = nest(entries, &mut newcomer.notes);
    put_on_packs(rules, &mut newcomer)?;
    set_speed(rules, &build["attributes"], &mut newcomer);
    if plays_pathfinder(rules) {
        choices.set_figures(rules, &mut newcomer);
        if let Some(shown) = build["acTotal"].get("acTotal") {
            newcomer.match_figure(rules, "ac", whole(shown));
        }
        for (arm, id) in strikes {
            let damage = arm.get("damageBonus").map(whole);
            match arm.get("attack") {
                Some(hit) => newcomer.match_attack(rules, id, whole(hit), damage),
                // Older files do not say what a weapon's own proficiency comes to.
                None if arm["die"].is_string()
                    && members(&build["specificProficiencies"])
                        .iter()
                        .any(|names| list(names).contains(&arm["name"])) =>
                {
                    newcomer.doubt(format!("the proficiency with {}", text(&arm["name"])));
                }
                None => {}
            }
        }
        if choices.has("untrained improvisation") {
            newcomer.doubt("Untrained Improvisation".to_string());
        }
    }
    newcomer.coins = coins(rules, &build["money"])?;
    newcomer.suggest_rules(rules, &[GAME]);
    Ok(newcomer)
}

/// Pathbuilder shows its JSON on a page, and a copy of that may have a space where a line was wrapped.
fn with_whole_keys(build: &Json) -> Json {
    let mut build = build.clone();
    for part in [
        "attributes",
        "abilities",
        "proficiencies",
        "money",
        "acTotal",
    ] {
        if let Some(Json::Object(members)) = build.get_mut(part) {
            let spaced = std::mem::take(members).into_iter();
            members.extend(spaced.map(|(key, value)| (key.replace(' ', ""), value)));
        }
    }
    build
}

fn choices(build: &Json) -> Build {
    let feats = list(&build["feats"]).iter().map(|feat| &feat[0]);
    let features = feats.chain(list(&build["specials"]));
    // `keyability` may be the one that a champion casts with.
    let of_class = build["abilities"]["breakdown"]["classBoosts"].get(0);
    let key_ability = of_class.unwrap_or(&build["keyability"]);
    let mut choices = Build {
        level: whole(&build["level"]),
        features: features.map(|name| text(name).to_lowercase()).collect(),
        key_ability: text(key_ability).to_lowercase(),
        ..Build::default()
    };
    // A proficiency is stored as what it adds beyond the level, which is twice its rank.
    for (name, bonus) in build["proficiencies"].as_object().into_iter().flatten() {
        let name = match name.as_str() {
            "classDC" => "class dc",
            name if name.starts_with("casting") => "spells",
            name => name,
        };
        choices.raise(name, whole(bonus) / 2);
    }
    for lore in list(&build["lores"]) {
        choices.raise("lore", whole(&lore[1]) / 2);
    }
    let casters = list(&build["spellCasters"]).iter();
    if let Some(caster) = casters.min_by_key(|caster| caster["innate"] == true) {
        choices.spell_ability = text(&caster["ability"]).to_string();
        choices.raise("spells", whole(&caster["proficiency"]) / 2);
    }
    for (name, bonuses) in build["mods"].as_object().into_iter().flatten() {
        for (sort, amount) in bonuses.as_object().into_iter().flatten() {
            let bonus = figure_called(&name.to_lowercase()).map(|figure| Bonus {
                figure,
                sort: sort.to_lowercase().replace(" bonus", ""),
                amount: whole(amount),
                is_of_gear: false,
            });
            choices.bonuses.extend(bonus);
        }
    }
    choices
}

fn set_stats(rules: &Rules, build: &Json, newcomer: &mut Newcomer) {
    let scores = &build["abilities"];
    for ability in ABILITIES {
        newcomer.set_number(rules, ability, number(&scores[ability]));
    }

    newcomer.set_number(rules, "xp", number(&build["xp"]).filter(|xp| !xp.is_zero()));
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
    let base = whole(&attributes["speed"]);
    if base > 0 {
        let penalty = newcomer.figure(rules, "gear_slowing");
        let more = penalty.map_or(0, |penalty| penalty + whole(&attributes["speedBonus"]));
        newcomer.match_speed(rules, base + more);
    }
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
    totals: &Json,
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
    let (category, potency) = (text(&arm["prof"]), whole(&arm["pot"]));
    if builder.item.link().is_none() {
        if is_weapon {
            builder.tag(names::WEAPON);
            builder.tag(category);
            builder.correct(names::DAMAGE, format!("1{}", text(&arm["die"])));
        } else if category == "shield" {
            builder.tag(category);
        } else if arm["worn"] == true && totals.is_object() {
            builder.set_pathfinder_armour(category, whole(&totals["acItemBonus"]) - potency);
            newcomer.doubt(format!("the penalties of {name}"));
        }
    }
    let grade = |rune: &Json| match text(rune) {
        "" => 0,
        rune if rune.starts_with("major") => 3,
        rune if rune.starts_with("greater") => 2,
        _ => 1,
    };
    builder.set_runes(potency, grade(&arm["str"]), grade(&arm["res"]));
    let runes = arm["runes"].as_array().into_iter().flatten().map(text);
    let unnamed = join(runes.filter(|rune| !name.contains(rune)), ", ");
    builder.set(
        "note",
        (!unnamed.is_empty()).then(|| format!("Runes: {unnamed}")),
    );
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
    let known = catalogue_entry(rules, &[name, &with_type(name)]);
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

/// Pathbuilder writes `Spacious Pouch II` as well as `Spacious Pouch (Type II)`.
fn with_type(name: &str) -> String {
    match name.rsplit_once(' ') {
        Some((sort, numeral @ ("I" | "II" | "III" | "IV"))) => format!("{sort} (type {numeral})"),
        _ => name.to_string(),
    }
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
        let known = catalogue_entry(rules, &[name, &with_type(name), sort]);
        // A bag that the player has named may be any of the magic ones.
        let likeness = |item: &Item| {
            let is_magic = rules.describe(item, |load| load.is(0, "extradimensional") == Ok(true));
            [
                item.name.eq_ignore_ascii_case(name),
                known.is_some_and(|known| item.link() == Some(known.name())),
                is_magic && container["bagOfHolding"] == true,
            ]
        };
        let free = entries.iter_mut().filter(|entry| {
            let is_free = entry.id.is_empty() && entry.container != *id && entry.item.count > 0;
            is_free && likeness(&entry.item).contains(&true)
        });
        let mut own = match free.rev().max_by_key(|entry| likeness(&entry.item)) {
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
