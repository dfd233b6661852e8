//! What a rule set says of a sheet in play: conditions, counters, rolls and what sets each off.

use serde::Deserialize;

use super::formula::{Formula, Say};
use super::ids::{ConditionId, Named, Namespace, VariableId};
use crate::model::Refill;
use crate::notation::key;

#[derive(Debug, Default)]
pub struct FightRules {
    pub conditions: Namespace<ConditionId, ConditionRule>,
    pub counters: Named<CounterRule>,
    pub rolls: Named<RollRule>,
    pub events: Vec<EventRule>,
    /// Remarks beside an attack, each with the condition under which it is made.
    pub attack_notes: Vec<(Option<Formula>, Say)>,
    /// The share that a class adds to the experience that it is awarded.
    pub xp_bonus: Option<Formula>,
}

impl FightRules {
    pub fn is_healing_pool(&self, counter: &str) -> bool {
        self.counters.get(counter).is_some_and(|rule| rule.heals)
    }

    /// Whether the game ever rolls twice and keeps one.
    pub fn has_advantage(&self) -> bool {
        self.rolls.values().any(|roll| roll.advantage.is_some())
    }

    /// Finds a condition by its name, its label or an alias, in any spelling.
    pub fn condition(&self, typed: &str) -> Option<ConditionId> {
        let wanted = key(typed);
        self.conditions.ids().find(|&id| {
            let ConditionRule { label, aliases, .. } = &self.conditions[id];
            let others = aliases.iter().chain([label]).map(String::as_str);
            others
                .chain([self.conditions.name(id)])
                .any(|name| key(name) == wanted)
        })
    }
}

#[derive(Debug)]
pub struct ConditionRule {
    pub label: String,
    pub aliases: Vec<String>,
    /// The highest level, if it has levels.
    pub levels: Option<u32>,
    /// Whoever has it has these too.
    pub includes: Vec<ConditionId>,
    /// What it changes, written as an item's effect is. An addition is for each level.
    pub effect: String,
    /// A reminder of what it does that no figure shows.
    pub say: Option<Say>,
}

/// A change to a variable that comes after its formula, and after a figure that was typed.
#[derive(Clone, Debug)]
pub struct Modifier {
    pub when: Option<Formula>,
    /// A bonus, so it is taken off a figure of which less is better.
    pub add: Option<Formula>,
    pub times: Option<Formula>,
    pub say: Say,
}

impl Modifier {
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.when.iter().chain(&self.add).chain(&self.times)
    }
}

/// A counter that comes with nothing typed. Whoever has a `max` of 0 or none does not have it.
#[derive(Debug)]
pub struct CounterRule {
    pub max: Formula,
    pub per: Refill,
    /// How many come back at that time, if not all.
    pub regains: Option<Formula>,
    /// How many a short rest gives back of one that only a long rest fills.
    pub short_regains: Option<Formula>,
    /// The level of spell that one of it casts.
    pub spell_level: Option<Formula>,
    /// Each one that is spent gives someone a hit point back.
    pub heals: bool,
}

/// How something is rolled. Its sentences give dice as text, so that they can depend on who rolls.
#[derive(Clone, Debug, Default)]
pub struct RollRule {
    pub label: String,
    /// The figures that are rolled so. A roll of no figure and no attack stands by itself.
    pub figures: Vec<VariableId>,
    pub is_attack: bool,
    pub when: Option<Formula>,
    pub dice: Option<Say>,
    /// More dice, which advantage does not roll again.
    pub also: Vec<Say>,
    pub plus: Option<Formula>,
    pub advantage: Option<Formula>,
    pub disadvantage: Option<Formula>,
    /// A low roll is the better one.
    pub is_under: bool,
    /// What comes of the total, where that is not the total itself.
    pub result: Option<Formula>,
    pub say: Option<Say>,
    /// The counter that it takes one of.
    pub spends: Option<String>,
    pub heals: bool,
    /// A short rest offers it to whoever is hurt.
    pub is_for_a_rest: bool,
    /// An attack's dice of damage, in place of the weapon's.
    pub damage: Option<Say>,
    /// Dice, or a number, that it adds to the weapon's.
    pub more_damage: Option<Say>,
    /// It rolls the weapon's damage again, with its bonuses and without its extra dice.
    pub follows_a_hit: bool,
    /// How often those dice are rolled: 0 for a sure miss.
    pub damage_rolls: Option<Formula>,
    /// These three are for initiative. Of those who tie, the highest `ties` goes first.
    pub is_by_side: bool,
    pub is_each_round: bool,
    pub ties: Option<Formula>,
}

impl RollRule {
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let all = [
            &self.when,
            &self.plus,
            &self.advantage,
            &self.disadvantage,
            &self.result,
            &self.damage_rolls,
            &self.ties,
        ];
        all.into_iter().flatten()
    }

    pub fn says(&self) -> impl Iterator<Item = &Say> {
        let single = [&self.dice, &self.say, &self.damage, &self.more_damage];
        single.into_iter().flatten().chain(&self.also)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Occasion {
    Damage,
    Roll,
    /// Anything at all has changed for someone who has a condition.
    Change,
    ShortRest,
    LongRest,
    TurnStart,
    TurnEnd,
}

/// What follows by itself from something that happens. Its formulas are all worked out before any
/// of its changes is made, and its sentence after them.
#[derive(Debug)]
pub struct EventRule {
    pub on: Occasion,
    pub when: Option<Formula>,
    pub stats: Vec<(VariableId, Formula)>,
    /// Each condition's new level. At 0 it ends.
    pub conditions: Vec<(ConditionId, Formula)>,
    /// How long the conditions that it begins will last.
    pub rounds: Option<Formula>,
    pub say: Option<Say>,
}
