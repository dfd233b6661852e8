//! What the rules say of conditions, and what follows by itself when something happens.

use super::eval::Load;
use super::set::{Fact, Fault, InputType, Occasion, Ref, RuleSet, Value};
use crate::model::Num;

/// One of the game's own conditions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KnownCondition<'a> {
    pub label: &'a str,
    pub aliases: &'a [String],
    /// The highest level, if it has levels.
    pub levels: Option<u32>,
}

/// What is known of something that has happened.
#[derive(Clone, Default)]
pub struct Facts {
    pub numbers: Vec<(Fact, Num)>,
    pub roll_name: String,
}

/// The changes that one event makes.
#[derive(Default)]
pub struct Consequences {
    /// Each stat's name, and its new value as it would be typed.
    pub stats: Vec<(String, String)>,
    /// Each condition's label and new level. At 0 it ends.
    pub conditions: Vec<(String, u32)>,
    pub rounds: Option<u64>,
}

impl RuleSet {
    pub fn conditions(&self) -> impl Iterator<Item = KnownCondition<'_>> {
        self.fight.conditions.values().map(|rule| KnownCondition {
            label: &rule.label,
            aliases: &rule.aliases,
            levels: rule.levels,
        })
    }

    /// Finds one of the game's conditions by any of its names.
    pub fn condition(&self, typed: &str) -> Option<KnownCondition<'_>> {
        let label = &self.fight.conditions[self.fight.condition(typed)?].label;
        self.conditions().find(|known| known.label == label)
    }

    /// Whether anything follows from a hit being critical, besides its damage.
    pub fn minds_critical_hits(&self) -> bool {
        let mut formulas = self.fight.events.iter().flat_map(|event| {
            let levels = event.conditions.iter().map(|(_, level)| level);
            event.when.iter().chain(levels)
        });
        formulas.any(|formula| formula.expr.names().contains(&Ref::Fact(Fact::Critical)))
    }

    /// The events for an occasion, by their places, in the order in which they happen.
    pub fn events(&self, occasion: Occasion) -> Vec<usize> {
        let events = &self.fight.events;
        (0..events.len())
            .filter(|&event| events[event].on == occasion)
            .collect()
    }
}

impl<'a> Load<'a> {
    /// A reminder of what a condition does. It is empty for one that is only a label.
    pub fn reminder(&self, condition: &str) -> Result<String, Fault> {
        let rules = &self.rules.set.fight;
        let Some(id) = rules.condition(condition) else {
            return Ok(String::new());
        };
        match &rules.conditions[id].say {
            Some(say) => self.for_carrier().say(say),
            None => Ok(rules.conditions[id].effect.clone()),
        }
    }

    fn note_facts(&self, facts: &'a Facts) {
        self.note_fact(Fact::RollName, Value::Text(&facts.roll_name));
        for &(fact, number) in &facts.numbers {
            self.note_fact(fact, Some(number));
        }
    }

    /// `None` if the event does not happen. A change whose value is unknown is not made.
    pub fn consequences(
        &self,
        event: usize,
        facts: &'a Facts,
    ) -> Result<Option<Consequences>, Fault> {
        let set = &self.rules.set;
        let (event, carrier) = (&set.fight.events[event], self.for_carrier());
        self.note_facts(facts);
        if !self.is_creature() || !carrier.meets(&event.when)? {
            return Ok(None);
        }
        let mut consequences = Consequences::default();
        for (id, formula) in &event.stats {
            if let (Some(stat), Some(number)) = (&set.variables[*id].stat, carrier.number(formula)?)
            {
                let typed = match stat.sort {
                    InputType::Flag => (!number.is_zero()).to_string(),
                    _ => number.exact(),
                };
                consequences.stats.push((stat.name.clone(), typed));
            }
        }
        for (id, formula) in &event.conditions {
            let rule = &set.fight.conditions[*id];
            if let Some(level) = carrier.number(formula)? {
                let level = u32::try_from(level.floor().max(0)).unwrap_or(u32::MAX);
                let level = level.min(rule.levels.unwrap_or(1));
                consequences.conditions.push((rule.label.clone(), level));
            }
        }
        if let Some(formula) = &event.rounds {
            consequences.rounds = carrier
                .number(formula)?
                .map(|rounds| rounds.floor().max(1).unsigned_abs());
        }
        Ok(Some(consequences))
    }

    /// What to say of an event once its changes are made. It may be empty.
    pub fn account_of(&self, event: usize, facts: &'a Facts) -> Result<String, Fault> {
        self.note_facts(facts);
        match &self.rules.set.fight.events[event].say {
            Some(say) => self.for_carrier().say(say),
            None => Ok(String::new()),
        }
    }
}
