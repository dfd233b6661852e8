//! What each name stands for: a carrier's variables, and an item's fields and tags.

use std::ptr;

use super::evaluator::Evaluator;
use super::gauge::Gauge;
use super::load::Load;
use super::totals::Tally;
use super::trace::Finished;
use super::{boosts, magic, precedence};
use crate::model::Num;
use crate::rules::names;
use crate::rules::set::{
    Definition, Fault, FieldId, Formula, Input, LayerId, Measure, Ordinal, TagId, Tenths, Track,
    Value, Variable, VariableId,
};

impl<'a> Load<'a> {
    pub(in crate::rules) fn for_carrier(&self) -> Evaluator<'_, 'a> {
        Evaluator {
            load: self,
            row: None,
        }
    }

    pub(in crate::rules) fn for_row(&self, row: usize) -> Evaluator<'_, 'a> {
        Evaluator {
            load: self,
            row: Some(row),
        }
    }

    pub(super) fn applies(&self, layer: LayerId) -> Result<bool, Fault> {
        if let Some(applies) = self.applying[layer].get() {
            return Ok(applies);
        }
        let applies = self
            .for_carrier()
            .is_true(&self.rules.set.layers[layer].when)?;
        self.applying[layer].set(Some(applies));
        Ok(applies)
    }

    /// Whether a track, limit or line is in force: its layer applies, and no later one resets it.
    pub(in crate::rules) fn is_in_force(&self, layer: Option<LayerId>) -> Result<bool, Fault> {
        for (id, later) in self.rules.set.layers.with_ids() {
            let is_later = layer.is_none_or(|layer| id.position() > layer.position());
            if later.is_afresh && is_later && self.applies(id)? {
                return Ok(false);
            }
        }
        layer.map_or(Ok(true), |layer| self.applies(layer))
    }

    pub(in crate::rules) fn variable(&self, id: VariableId) -> Result<Value<'a>, Fault> {
        if let Some(value) = self.values[id].get() {
            return Ok(value);
        }
        let rows_before = self
            .trace
            .as_ref()
            .map_or(0, |trace| trace.borrow().open_rows.len());
        // An item whose figure reads a total is not itself guessed because another item is.
        let had_guessed = self.has_guessed.get();
        let value = boosts::boosted(self, id, self.ungeared(id)?)?;
        self.has_guessed.set(had_guessed);
        self.values[id].set(Some(value));
        if let Some(trace) = &self.trace {
            let mut trace = trace.borrow_mut();
            let rows = trace.open_rows.split_off(rows_before);
            trace.finished.push(Finished { variable: id, rows });
        }
        Ok(value)
    }

    /// A variable as it is before any gear changes it.
    pub(in crate::rules) fn ungeared(&self, id: VariableId) -> Result<Value<'a>, Fault> {
        let set = &self.rules.set;
        if let Some(input) = &set.variables[id].stat
            && let Some(figure) = self.given_stat(id)
        {
            return input.read(figure, set).map_err(Fault::Sheet);
        }
        Ok(match precedence::definition(self, id)? {
            None => Value::Unknown,
            Some(Definition::Value(calculation)) => {
                self.for_carrier().value(&calculation.formula)?
            }
            Some(Definition::Measure(measure)) => {
                Value::Number(Tally::carried(self, measure)?.total)
            }
            Some(Definition::Track(track)) => {
                Value::Number(Num::from(Gauge::bare(self, track)?.step as u64))
            }
        })
    }

    /// A variable's measure, or `None` if the variable is not a measure for this carrier.
    pub(in crate::rules) fn measure(&self, id: VariableId) -> Result<Option<&'a Measure>, Fault> {
        Ok(precedence::definition(self, id)?.and_then(Definition::as_measure))
    }

    /// How to write a formula's result: as the measure is, if it just names one.
    pub(super) fn tenths_of(&self, formula: &Formula) -> Result<Tenths, Fault> {
        let measure = match formula.as_variable() {
            Some(id) => self.measure(id)?,
            None => None,
        };
        Ok(measure.map_or_else(Tenths::default, |measure| measure.tenths))
    }

    pub(super) fn is_measure(&self, id: VariableId) -> bool {
        matches!(self.measure(id), Ok(Some(_)))
    }

    /// The tracks that this carrier has.
    pub(super) fn tracks(&self) -> Result<Vec<(VariableId, &'a Track)>, Fault> {
        let mut tracks = Vec::new();
        if self.moves() {
            for &id in &self.rules.set.tracks {
                if let Some(found @ Definition::Track(track)) = precedence::definition(self, id)?
                    && self.is_in_force(self.rules.set.variables[id].layer_of(found))?
                {
                    tracks.push((id, track));
                }
            }
        }
        Ok(tracks)
    }

    /// A variable that the program knows by name; unknown if these rules have none of that name.
    pub fn value(&self, name: &str) -> Result<Value<'a>, Fault> {
        self.value_called(&self.rules.set.built_in_variable(name))
    }

    /// A stat's value. Unlike [`Self::value`], it is the party's own where a built-in one has its name.
    pub fn stat_value(&self, stat: &Input) -> Result<Value<'a>, Fault> {
        self.value_called(&stat.name)
    }

    fn value_called(&self, name: &str) -> Result<Value<'a>, Fault> {
        match self.rules.set.variables.id(name) {
            Some(id) => self.variable(id),
            None => Ok(Value::Unknown),
        }
    }

    pub fn figure_named(&self, name: &str) -> Result<Option<Num>, Fault> {
        self.value(name)?.number()
    }

    /// Every variable that means something for this carrier.
    pub fn all_values(&self) -> impl Iterator<Item = (&'a str, Result<Value<'a>, Fault>)> + '_ {
        let variables = &self.rules.set.variables;
        variables
            .ids()
            .filter(|&id| self.is_meaningful(id))
            .map(|id| (variables.name(id), self.variable(id)))
            .filter(|(_, value)| *value != Ok(Value::Unknown))
    }

    /// What is no creature has only its stats and its totals, and a vehicle what is meant for one.
    fn is_meaningful(&self, id: VariableId) -> bool {
        if self.carrier.glimpse.is_some() {
            return false;
        }
        if let Some(stat) = &self.rules.set.variables[id].stat {
            let has_it = self.kind.is_none_or(|kind| kind.has_stat(stat));
            // A stat of no role is an ordinary value for those who cannot set it.
            if has_it || stat.roles != Some(Vec::new()) {
                return has_it;
            }
        }
        if self.is_creature() {
            return true;
        }
        let variable = &self.rules.set.variables[id];
        match precedence::definition(self, id) {
            Ok(Some(found)) if self.is_vehicle() && self.is_for_a_vehicle(variable, found) => true,
            Ok(Some(Definition::Measure(_))) => true,
            Ok(Some(Definition::Value(calculation))) => {
                let same_as = calculation.formula.as_variable();
                same_as.is_some_and(|other| self.is_measure(other))
            }
            _ => false,
        }
    }

    fn is_for_a_vehicle(&self, variable: &Variable, found: &Definition) -> bool {
        let is_general = variable
            .base
            .as_ref()
            .is_some_and(|base| ptr::eq(base, found));
        let layer = variable.layer_of(found);
        !is_general && (layer.is_none() || self.is_in_force(layer) == Ok(true))
    }

    /// Whether anything asked so far needed a total over the gear, or a look into a container or
    /// out of one. If not, the answers would be the same beside any other gear.
    pub fn has_read_totals(&self) -> bool {
        // Asking whether a variable is a measure may work out others, which must not count as read.
        let asked: Vec<VariableId> = self.worked_out().map(|(id, _)| id).collect();
        self.has_looked_around.get() || asked.into_iter().any(|id| self.is_measure(id))
    }

    pub(in crate::rules) fn field_value(
        &self,
        id: FieldId,
        row: usize,
    ) -> Result<Value<'a>, Fault> {
        let set = &self.rules.set;
        let field = &set.fields[id];
        if let Some(value) = magic::implied(self, id, row)? {
            return Ok(value);
        }
        if let Some(figure) = self.given_field(id, row) {
            let name = &self.rows[row].item.name;
            let value = field.input.read(figure, set);
            return value.map_err(|cause| Fault::Sheet(format!("{name}: {cause}")));
        }
        if field.input.name == names::VALUE
            && let Some(coin) = self.coin(row)
        {
            return Ok(Value::Number(set.coinage.value_of_coin(coin)?));
        }
        let Some(default) = &field.default else {
            return Ok(Value::Unknown);
        };
        if default.is_estimate {
            self.has_guessed.set(true);
        }
        self.for_row(row).value(&default.formula)
    }

    /// A field that the program knows by name; unknown if these rules have none of that name.
    pub fn field(&self, row: usize, name: &str) -> Result<Value<'a>, Fault> {
        self.field_called(row, &self.rules.set.built_in_item_name(name))
    }

    /// A field's value. Unlike [`Self::field`], it is the party's own where a built-in one has its name.
    pub fn input_value(&self, row: usize, field: &Input) -> Result<Value<'a>, Fault> {
        self.field_called(row, &field.name)
    }

    fn field_called(&self, row: usize, name: &str) -> Result<Value<'a>, Fault> {
        match self.rules.set.fields.id(name) {
            Some(id) => self.field_value(id, row),
            None => Ok(Value::Unknown),
        }
    }

    pub(super) fn has_tag(&self, id: TagId, row: usize) -> Result<bool, Fault> {
        let name = self.rules.set.tags.name(id);
        if self.rows[row].lists_tag(name) {
            return Ok(true);
        }
        match &self.rules.set.tags[id] {
            Some(implied_by) => self.for_row(row).is_true(implied_by),
            None => Ok(false),
        }
    }

    /// Whether a row has a tag, which is false if these rules have no tag of that name.
    pub fn is(&self, row: usize, tag: &str) -> Result<bool, Fault> {
        match self
            .rules
            .set
            .tags
            .id(&self.rules.set.built_in_item_name(tag))
        {
            Some(id) => self.has_tag(id, row),
            None => Ok(false),
        }
    }
}
