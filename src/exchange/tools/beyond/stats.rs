//! Scores, hit points and speed, which Beyond stores only as their parts.

use serde_json::Value as Json;

use super::modifiers::{Modifiers, SCORES, granting};
use crate::exchange::tools::builder::{ABILITIES, modifier};
use crate::exchange::tools::character::Newcomer;
use crate::exchange::tools::values::{list, number, text, whole};
use crate::model::Num;
use crate::rules::{Rules, names};

/// Ids of sorts of armour.
pub const BODY_ARMOUR: [i64; 3] = [1, 2, 3];
const HEAVY_ARMOUR: i64 = 3;
pub const SHIELD: i64 = 4;

pub fn set_all(
    rules: &Rules,
    character: &Json,
    modifiers: &Modifiers<'_>,
    newcomer: &mut Newcomer,
) {
    let mut classes: Vec<&Json> = list(&character["classes"]).iter().collect();
    classes.sort_by_key(|class| class["isStartingClass"] != true);
    let classes = classes
        .iter()
        .map(|one| (text(&one["definition"]["name"]), whole(&one["level"])));
    newcomer.set_classes(rules, &classes.collect::<Vec<_>>());
    for (index, ability) in ABILITIES.into_iter().enumerate() {
        let score = score(character, modifiers, index);
        newcomer.set_number(rules, ability, Some(Num::whole(score)));
    }

    newcomer.set_number(
        rules,
        names::TEMP_HP,
        number(&character["temporaryHitPoints"]),
    );
    newcomer.set_number(rules, "xp", number(&character["currentXp"]));
    newcomer.set_number(rules, names::BODY, number(&character["weight"]));
    newcomer.set_stat(rules, "size", size_letter(character, modifiers));
    newcomer.match_speed(rules, speed(character, modifiers));
    if modifiers.of_type("carrying-capacity").next().is_some() {
        newcomer.set_stat(rules, "powerful_build", "true");
    }
}

/// Gear that changes Constitution moves the maximum, unless the player has typed one.
pub fn set_hit_points(
    rules: &Rules,
    character: &Json,
    modifiers: &Modifiers<'_>,
    newcomer: &mut Newcomer,
) {
    let mut most = hit_points(character, modifiers);
    if most > 0 {
        if character["overrideHitPoints"].is_null() {
            most =
                most.saturating_add(newcomer.figure(rules, names::MAX_HP_FROM_GEAR).unwrap_or(0));
        }
        let left = most - whole(&character["removedHitPoints"]);
        newcomer.match_hit_points(rules, most, Some(left));
    }
}

/// `index` counts from Strength.
fn score(character: &Json, modifiers: &Modifiers<'_>, index: usize) -> i64 {
    const USUAL_MOST: i64 = 20;
    let id = index as i64 + 1;
    let part = |name: &str| {
        let mut scores = list(&character[name]).iter();
        let score = scores.find(|score| whole(&score["id"]) == id);
        score.map_or(0, |score| whole(&score["value"]))
    };
    if part("overrideStats") > 0 {
        return part("overrideStats");
    }
    let raised_most = modifiers
        .each("bonus", "ability-score-maximum")
        .filter(|one| whole(&one["statId"]) == id);
    let most = USUAL_MOST + raised_most.map(|one| whole(&one["value"])).sum::<i64>();
    let improved = (part("stats") + modifiers.bonus(SCORES[index])).min(most.max(part("stats")));
    (improved + part("bonusStats")).max(modifiers.floor(SCORES[index]))
}

fn hit_points(character: &Json, modifiers: &Modifiers<'_>) -> i64 {
    const CONSTITUTION: usize = 2;
    let bonus = whole(&character["bonusHitPoints"]);
    if let Some(typed) = number(&character["overrideHitPoints"]) {
        return typed.floor().saturating_add(bonus);
    }
    let classes = list(&character["classes"]);
    let level: i64 = classes.iter().map(|class| whole(&class["level"])).sum();
    let constitution = modifier(Num::whole(score(character, modifiers, CONSTITUTION)));
    let mut total = whole(&character["baseHitPoints"]) + bonus;
    total = total.saturating_add(constitution.saturating_mul(level));
    for each_level in modifiers.each("bonus", "hit-points-per-level") {
        // A class's own feature counts only that class's levels.
        let levels =
            granting(character, each_level).map_or(level, |(class, _)| whole(&class["level"]));
        total = total.saturating_add(whole(&each_level["value"]).saturating_mul(levels));
    }
    total
}

fn speed(character: &Json, modifiers: &Modifiers<'_>) -> i64 {
    const WALKING: i64 = 1;
    let mut custom = list(&character["customSpeeds"]).iter();
    if let Some(typed) =
        custom.find(|one| whole(&one["movementId"]) == WALKING && !one["distance"].is_null())
    {
        return whole(&typed["distance"]);
    }
    let worn = list(&character["inventory"]).iter();
    let worn = worn.filter(|row| row["equipped"] == true);
    let armour: Vec<i64> = worn
        .map(|row| whole(&row["definition"]["armorTypeId"]))
        .collect();

    let of_race = whole(&character["race"]["weightSpeeds"]["normal"]["walk"]);
    let mut speed = of_race.max(modifiers.floor("innate-speed-walking"));
    for bonus in ["speed", "speed-walking"]
        .into_iter()
        .flat_map(|name| modifiers.each("bonus", name))
    {
        let restriction = text(&bonus["restriction"]).to_lowercase();
        let is_met = restriction.contains("heavy armor") && !armour.contains(&HEAVY_ARMOUR);
        if restriction.is_empty() || is_met {
            speed += whole(&bonus["value"]);
        }
    }
    if !armour
        .iter()
        .any(|sort| BODY_ARMOUR.contains(sort) || *sort == SHIELD)
    {
        speed += modifiers.bonus("unarmored-movement");
    }
    speed
}

fn size_letter(character: &Json, modifiers: &Modifiers<'_>) -> &'static str {
    let chosen = modifiers.of_type("size").next();
    let chosen = chosen.map_or("", |size| text(&size["subType"]));
    match (chosen, whole(&character["race"]["sizeId"])) {
        ("tiny", _) | ("", 2) => "T",
        ("small", _) | ("", 3) => "S",
        ("medium", _) | ("", 4) => "M",
        ("large", _) | ("", 5) => "L",
        _ => "",
    }
}
