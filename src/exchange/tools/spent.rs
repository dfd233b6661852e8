//! What a fifth edition character has spent of their slots, hit dice and daily uses.

use serde_json::Value as Json;

use super::character::Newcomer;
use super::foundry::entries;
use super::values::{list, members, number, text, whole};
use crate::notation::key;
use crate::rules::{self, CounterState, Load, Rules};

pub fn from_beyond(rules: &Rules, character: &Json, newcomer: &mut Newcomer) {
    let mut spend = |name: &str, used: &Json| newcomer.spend(rules, name, whole(used));
    for action in members(&character["actions"]).into_iter().flat_map(list) {
        spend(text(&action["name"]), &action["limitedUse"]["numberUsed"]);
    }
    for slots in list(&character["spellSlots"]) {
        spend(
            &format!("Spells {}", whole(&slots["level"])),
            &slots["used"],
        );
    }
    for slots in list(&character["pactMagic"]) {
        spend("Pact slots", &slots["used"]);
    }
    for class in list(&character["classes"]) {
        spend("Hit dice", &class["hitDiceUsed"]);
    }
}

pub fn from_foundry(rules: &Rules, actor: &Json, newcomer: &mut Newcomer) {
    for feature in entries(actor, &["feat"]) {
        let used = whole(&feature["system"]["uses"]["spent"]);
        newcomer.spend(rules, text(&feature["name"]), used);
    }
    for class in entries(actor, &["class"]) {
        let used = whole(&class["system"]["hd"]["spent"]) + whole(&class["system"]["hitDiceUsed"]);
        newcomer.spend(rules, "Hit dice", used);
    }
    // Of slots, Foundry stores how many are left.
    for counter in newcomer.counters(rules) {
        let field = match counter.name.strip_prefix("Spells ") {
            Some(level) => format!("spell{level}"),
            None if counter.name == "Pact slots" => "pact".to_string(),
            None => continue,
        };
        if let Some(left) = number(&actor["system"]["spells"][field]["value"]) {
            let most = i64::try_from(counter.max).unwrap_or_default();
            newcomer.spend(rules, &counter.name, most - left.floor().clamp(0, most));
        }
    }
}

impl Newcomer {
    fn counters(&self, rules: &Rules) -> Vec<CounterState> {
        rules::counters(&Load::alone(rules, &self.carrier)).unwrap_or_default()
    }

    /// The tool's `name` may be a longer one for the counter, as `Ki Points` is.
    fn spend(&mut self, rules: &Rules, name: &str, used: i64) {
        let Ok(used @ 1..) = u64::try_from(used) else {
            return;
        };
        let short = name.split([':', '(']).next().unwrap_or(name).trim();
        let keys = [
            short,
            short.trim_end_matches(" Points"),
            short.trim_end_matches(" Pool"),
        ]
        .map(key);
        let mut counters = self.counters(rules).into_iter();
        match counters.find(|counter| keys.contains(&key(&counter.name))) {
            Some(counter) => {
                *self.carrier.spent.entry(counter.name).or_default() += used.min(counter.left)
            }
            None => self.doubt(format!("what is spent of {name}")),
        }
    }
}
