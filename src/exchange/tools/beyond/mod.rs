//! A character from D&D Beyond's character service.

mod bonuses;
mod gear;
mod modifiers;
mod spelling;
mod stats;

use serde_json::Value as Json;

use super::builder::coins;
use super::character::Newcomer;
use super::fifth::fifth_editions;
use super::figures::plays_fifth;
use super::nesting::nest;
use super::spent;
use super::values::{id, list, text, whole};
use crate::refusal::Refusal;
use crate::rules::Rules;
use modifiers::Modifiers;

/// Beyond's id for the condition.
const EXHAUSTION: i64 = 4;

pub fn is_character(json: &Json) -> bool {
    json["name"].is_string() && json["stats"].is_array() && json["currencies"].is_object()
}

pub fn read(rules: &Rules, character: &Json) -> Result<Newcomer, Refusal> {
    let character = &mut character.clone();
    spelling::restore(character);
    let character = &*character;
    let race = text(&character["race"]["fullName"]);
    let mut newcomer = Newcomer::person(rules, text(&character["name"]), race);
    let modifiers = &Modifiers::new(character);
    let gear = gear::entries(rules, character, &mut newcomer)?;
    let ids: Vec<_> = gear
        .iter()
        .map(|one| (one.id.clone(), one.item.id))
        .collect();
    newcomer.carrier.items = nest(gear, &mut newcomer.notes);
    stats::set_all(rules, character, modifiers, &mut newcomer);
    if plays_fifth(rules) {
        newcomer.take_up_shield(rules);
        bonuses::set_all(rules, character, modifiers, &mut newcomer);
        for row in list(&character["inventory"]) {
            if let Some((_, item)) = ids.iter().find(|(own, _)| *own == id(&row["id"])) {
                bonuses::tag_proficient(rules, row, *item, modifiers, &mut newcomer);
            }
        }
    }
    stats::set_hit_points(rules, character, modifiers, &mut newcomer);
    let mut conditions = list(&character["conditions"]).iter();
    if let Some(tired) = conditions.find(|one| one["id"] == EXHAUSTION && plays_fifth(rules)) {
        newcomer.set_exhaustion(whole(&tired["level"]));
    }
    if plays_fifth(rules) {
        spent::from_beyond(rules, character, &mut newcomer);
    }
    newcomer.coins = coins(rules, &character["currencies"])?;
    if character["preferences"]["ignoreCoinWeight"] == true {
        let note = "D&D Beyond was set to ignore what coins weigh. Here they count.";
        newcomer.notes.push(note.to_string());
    }
    // A people that is not marked as superseded may be of either edition.
    let is_revised = (character["race"]["isLegacy"] == true).then_some(false);
    newcomer.suggest_rules(rules, fifth_editions(is_revised, race));
    Ok(newcomer)
}
