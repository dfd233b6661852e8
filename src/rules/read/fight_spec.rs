//! The parts of a rule file that are about a sheet in play, as they are written.

use serde::Deserialize;

use super::spec::{SaySpec, Written};
use crate::model::Refill;
use crate::rules::set::{Named, Occasion};

#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Condition", default, deny_unknown_fields)]
pub struct ConditionSpec {
    pub label: Option<String>,
    pub aliases: Vec<String>,
    pub levels: Option<u32>,
    pub includes: Vec<String>,
    pub effect: String,
    pub say: Option<SaySpec>,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Modifier", deny_unknown_fields)]
pub struct ModifierSpec {
    /// Variables, or headings of the page.
    pub to: Vec<String>,
    pub when: Option<Written>,
    pub add: Option<Written>,
    pub times: Option<Written>,
    pub say: SaySpec,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Counter", deny_unknown_fields)]
pub struct CounterSpec {
    pub max: Written,
    pub per: Option<Refill>,
    pub regains: Option<Written>,
    pub short_regains: Option<Written>,
    pub spell_level: Option<Written>,
    #[serde(default)]
    pub heals: bool,
}

/// What it leaves out is as in the roll that it is `like`.
#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Roll", default, deny_unknown_fields)]
pub struct RollSpec {
    pub like: Option<String>,
    pub label: Option<String>,
    /// Figures, headings of the page, or the word for attacks.
    pub of: Option<Vec<String>>,
    pub when: Option<Written>,
    pub dice: Option<SaySpec>,
    pub also: Option<Vec<SaySpec>>,
    pub plus: Option<Written>,
    pub advantage: Option<Written>,
    pub disadvantage: Option<Written>,
    pub under: Option<bool>,
    pub result: Option<Written>,
    pub say: Option<SaySpec>,
    pub spends: Option<String>,
    pub heals: Option<bool>,
    pub at_rest: Option<bool>,
    pub damage: Option<SaySpec>,
    pub more_damage: Option<SaySpec>,
    pub follows_a_hit: Option<bool>,
    pub damage_rolls: Option<Written>,
    pub by_side: Option<bool>,
    pub each_round: Option<bool>,
    pub ties: Option<Written>,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Event", deny_unknown_fields)]
pub struct EventSpec {
    pub on: Occasion,
    pub when: Option<Written>,
    #[serde(default)]
    pub stats: Named<Written>,
    #[serde(default)]
    pub conditions: Named<Written>,
    pub rounds: Option<Written>,
    pub say: Option<SaySpec>,
}
