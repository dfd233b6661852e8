//! What a rule file need not say, because it follows from what the formulas use.

use std::collections::HashSet;

use super::chain::Chain;
use super::graph::Dependency;
use crate::model::Num;
use crate::rules::names;
use crate::rules::set::{
    Definition, Expr, FastHash, Formula, Origin, Ref, RuleSet, Say, Shown, VariableId,
};

const FIELDS_READ_BY_THE_PROGRAM: [&str; 4] = [
    names::WEIGHT,
    names::VALUE,
    names::WEIGHTLESS,
    names::BURN_MINUTES,
];

/// A measure that a gauge shows directly.
pub struct Gauged {
    pub measure: VariableId,
    /// The `value` of the first track that names it.
    named_at: Origin,
}

pub fn gauged_measures(set: &RuleSet) -> Vec<Gauged> {
    let mut gauged: Vec<Gauged> = Vec::new();
    for track in set.definitions().filter_map(Definition::as_track) {
        for name in track.value.expr.names() {
            if let Ref::Variable(measure) = name
                && is_ever_a_measure(set, measure)
                && gauged.iter().all(|known| known.measure != measure)
            {
                let named_at = track.value.origin.clone();
                gauged.push(Gauged { measure, named_at });
            }
        }
    }
    gauged
}

fn is_ever_a_measure(set: &RuleSet, id: VariableId) -> bool {
    let mut definitions = set.variables[id].definitions();
    definitions.any(|definition| definition.as_measure().is_some())
}

/// Unless it says otherwise, a gauge's measure also counts each rider's own total, since a mount
/// carries all that its rider carries.
pub fn count_riders(set: &mut RuleSet, gauged: &[Gauged]) {
    for gauged in gauged {
        for definition in set.variables[gauged.measure].definitions_mut() {
            if let Definition::Measure(measure) = definition {
                measure.riders.get_or_insert_with(|| Formula {
                    expr: Expr::Name(Ref::Variable(gauged.measure)),
                    origin: gauged.named_at.clone(),
                });
            }
        }
    }
}

/// Sets where each field is shown, and whether it is of any use under these rules.
pub fn settle_fields(set: &mut RuleSet, chain: &Chain) {
    let mentioned = mentioned(set);
    for id in set.fields.ids() {
        let field = &mut set.fields[id];
        let name = field.input.name.as_str();
        // A field that replaces another is shown as that was, unless it says otherwise.
        let mut latest_first = chain.files.iter().rev();
        let shown = latest_first.find_map(|file| file.spec.fields.get(name)?.shown);
        field.shown = shown.unwrap_or_default();
        field.is_used = field.shown == Shown::Row
            || FIELDS_READ_BY_THE_PROGRAM.contains(&name)
            || mentioned.contains(&Ref::Field(id));
    }
}

/// In a game that never asks what things weigh, nothing is unweighed unless a file says so.
pub fn settle_unweighed(set: &mut RuleSet, chain: &Chain) {
    if chain.last(|spec| &spec.unweighed).is_none() && !weight_matters(set) {
        set.unweighed.expr = Expr::Number(Num::ZERO);
    }
}

/// Whether the band or the speed can depend on what items weigh.
fn weight_matters(set: &RuleSet) -> bool {
    let Some(weight) = set.fields.id(names::WEIGHT) else {
        return false;
    };
    let mut open = Vec::new();
    for name in [names::SPEED, names::BAND] {
        if let Some(id) = set.variables.id(name) {
            open.push(Dependency::Name(Ref::Variable(id)));
        }
    }
    let mut seen: HashSet<Dependency, FastHash> = HashSet::default();
    while let Some(figure) = open.pop() {
        if figure == Dependency::Name(Ref::Field(weight)) {
            return true;
        }
        if seen.insert(figure) {
            for formula in figure.formulas(set) {
                open.extend(Dependency::of(formula));
            }
        }
    }
    false
}

/// Every name that some formula or sentence reads.
pub fn mentioned(set: &RuleSet) -> HashSet<Ref, FastHash> {
    let mut mentions = Mentions::default();
    mentions.add_variables(set);
    mentions.add_item_rules(set);
    mentions.add_sheet_rules(set);
    mentions.names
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

    fn add_sheet_rules(&mut self, set: &RuleSet) {
        for limit in set.limits.values() {
            self.add(&limit.when);
            self.add([&limit.value, &limit.max]);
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
        if let Expr::Name(name) = expr {
            self.names.insert(*name);
        }
    }
}
