//! A character from D&D Beyond's character service.

mod gear;
mod modifiers;
mod stats;

use serde_json::Value as Json;

use super::builder::{coins, fifth_editions};
use super::character::Newcomer;
use super::nesting::nest;
use super::values::text;
use crate::refusal::Refusal;
use crate::rules::Rules;

pub fn is_character(json: &Json) -> bool {
    json["name"].is_string() && json["stats"].is_array() && json["currencies"].is_object()
}

pub fn read(rules: &Rules, character: &Json) -> Result<Newcomer, Refusal> {
    let race = text(&character["race"]["fullName"]);
    let mut newcomer = Newcomer::person(rules, text(&character["name"]), race);
    stats::set_all(rules, character, &mut newcomer);
    let gear = gear::entries(rules, character, &mut newcomer.passed_over)?;
    newcomer.carrier.items = nest(gear, &mut newcomer.notes);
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
