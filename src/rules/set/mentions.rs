//! Which names a rule set reads. Finding out compiles every formula, so it waits to be asked.

use std::collections::HashSet;

use super::expr::{Expr, Ref};
use super::formula::{Formula, Say};
use super::ids::{FastHash, FieldId};
use super::input::{Input, Shown};
use super::ruleset::RuleSet;
use crate::rules::names;

const FIELDS_READ_BY_THE_PROGRAM: &[&str] = &[
    names::WEIGHT_FILLED,
    names::DAMAGE,
    names::DAMAGE_DICE,
    names::TWO_HANDED_DAMAGE,
    names::EXTRA_DAMAGE,
    names::SHOOTS,
    names::TO_HIT,
    names::PLUS,
    names::EFFECT,
    names::MAX_CHARGES,
    names::RECHARGE,
    names::HEALS,
    names::ATTUNEMENT,
    names::WEIGHT,
    names::VALUE,
    names::WEIGHTLESS,
    names::BURN_MINUTES,
    names::HOLDS_WATER,
    names::WATER_LEFT,
];

impl RuleSet {
    /// The fields that are shown on the row, or that some formula or the program reads. Forms offer
    /// only these.
    pub fn used_fields(&self) -> impl Iterator<Item = &Input> {
        let used = self.used_fields.get_or_init(|| self.find_used_fields());
        used.iter().map(|&id| &self.fields[id].input)
    }

    fn find_used_fields(&self) -> Vec<FieldId> {
        let mentioned = self.mentioned();
        let mut used = Vec::new();
        for id in self.fields.ids() {
            if self.fields[id].is_withdrawn || self.fields[id].shown == Shown::Hidden {
                continue;
            }
            if self.fields[id].shown == Shown::Row
                || FIELDS_READ_BY_THE_PROGRAM.contains(&self.fields.name(id))
                || mentioned.contains(&Ref::Field(id))
            {
                used.push(id);
            }
        }
        used
    }

    /// Every name that some formula or sentence reads.
    pub(in crate::rules) fn mentioned(&self) -> HashSet<Ref, FastHash> {
        let mut mentions = Mentions::default();
        mentions.add_variables(self);
        mentions.add_item_rules(self);
        mentions.add_sheet_rules(self);
        mentions.add_page_rules(self);
        mentions.add_fight_rules(self);
        mentions.names
    }
}

#[derive(Default)]
struct Mentions {
    names: HashSet<Ref, FastHash>,
}

impl Mentions {
    fn add_variables(&mut self, set: &RuleSet) {
        for definition in set.definitions() {
            self.add(definition.formulas());
            self.add_says(definition.says());
            if let Some(measure) = definition.as_measure() {
                self.add(&measure.riders);
            }
        }
        for layer in set.layers.values() {
            self.add([&layer.when]);
        }
    }

    fn add_item_rules(&mut self, set: &RuleSet) {
        for default in set
            .fields
            .values()
            .filter_map(|field| field.default.as_ref())
        {
            self.add([&default.formula]);
            self.add_says(&default.say);
        }
        for implied_by in set.tags.values() {
            self.add(implied_by);
        }
        for place in set.places.values() {
            self.add([&place.when]);
            self.add(&place.room);
        }
        for rule in &set.put_away {
            self.add(&rule.when);
            self.add([&rule.into]);
        }
        for hold in set.holds.values() {
            self.add(&hold.when);
            self.add([&hold.max]);
        }
        self.add([&set.unweighed]);
    }

    fn add_page_rules(&mut self, set: &RuleSet) {
        for figure in &set.page.figures {
            self.names.insert(Ref::Variable(figure.variable));
            self.add(figure.when.iter().chain(&figure.marked));
            self.add_says(figure.say.iter().chain(&figure.unknown));
        }
        for term in set.page.to_hit.iter().chain(&set.page.to_damage) {
            self.add(term.when.iter().chain([&term.amount]));
            self.add_says([&term.say]);
        }
    }

    fn add_fight_rules(&mut self, set: &RuleSet) {
        let fight = &set.fight;
        for modifier in set.variables.values().flat_map(|one| &one.modifiers) {
            self.add(modifier.formulas());
        }
        for counter in fight.counters.values() {
            self.add(counter.regains.iter().chain([&counter.max]));
            self.add(counter.short_regains.iter().chain(&counter.spell_level));
        }
        for roll in fight.rolls.values() {
            self.add(roll.formulas());
            self.add_says(roll.says());
        }
        for event in &fight.events {
            self.add(event.stats.iter().map(|(_, value)| value));
            self.add(event.conditions.iter().map(|(_, level)| level));
            self.add(&event.when);
            self.add_says(&event.say);
        }
        for (when, say) in &fight.attack_notes {
            self.add(when);
            self.add_says([say]);
        }
        self.add(&fight.xp_bonus);
    }

    fn add_sheet_rules(&mut self, set: &RuleSet) {
        for limit in &set.limits {
            self.add(&limit.when);
            self.add([&limit.value, &limit.max]);
        }
        for need in set.road.needs.values() {
            self.add(need.taken_as.iter().chain([&need.daily]));
        }
        for column in &set.columns {
            self.add(&column.when);
        }
        for lines in [&set.rates, &set.effects, &set.remarks, &set.details] {
            for line in lines {
                self.add(&line.when);
                self.add_says([&line.say]);
            }
        }
    }

    fn add<'a>(&mut self, formulas: impl IntoIterator<Item = &'a Formula>) {
        for formula in formulas {
            formula.expr.walk(&mut |expr| self.note(expr));
        }
    }

    fn add_says<'a>(&mut self, says: impl IntoIterator<Item = &'a Say>) {
        for say in says {
            say.walk(&mut |expr| self.note(expr));
        }
    }

    fn note(&mut self, expr: &Expr) {
        match expr {
            Expr::Name(name) => self.names.extend([*name]),
            Expr::OverOthers { variable, .. } => self.names.extend([Ref::Variable(*variable)]),
            _ => {}
        }
    }
}
