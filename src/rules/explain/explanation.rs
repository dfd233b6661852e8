//! Follows one evaluation, and words each variable that it needed.

use super::totals::{ESTIMATE, explain_measure};
use crate::rules::eval::{CitedRow, Finished, Gauge, Load, boosts, precedence};
use crate::rules::names;
use crate::rules::set::{
    Calculation, Definition, Fault, FigureRule, RuleSet, Track, VariableId, unwrapped,
};
use crate::text::{capitalised, listed};

/// Each step to the speed, the stats that mattered, and then the totals and what they leave out.
pub fn explain(mut load: Load<'_>) -> Result<Vec<String>, Fault> {
    // Hit points are worked out before the trace starts, since they are no part of this sum.
    load.vitality()?;
    load.start_trace();
    load.gauges()?;
    load.band()?;
    load.speed()?;
    if !load.moves() {
        // With no gauges, the sheet's columns are all that there is to explain.
        for column in &load.rules.set.columns {
            load.variable(column.measure)?;
        }
    }
    let trace = load.finish_trace();
    Explanation::new(&load, &trace)?.into_lines(&left_out(&load)?)
}

/// Explains one figure of the page. The load's band and speed are taken as given.
pub fn explain_figure<'a>(mut load: Load<'a>, rule: &'a FigureRule) -> Result<Vec<String>, Fault> {
    load.pace()?;
    load.band()?;
    load.forget_all_but(&[names::BAND, names::SPEED]);
    load.start_trace();
    load.variable(rule.variable)?;
    if let Some(say) = &rule.say {
        load.for_carrier().say(say)?;
    }
    let trace = load.finish_trace();
    Explanation::new(&load, &trace)?.into_lines(&[])
}

/// Each part is in the order in which it was worked out, so a figure comes before its uses.
struct Explanation<'l, 'a> {
    load: &'l Load<'a>,
    totals: Vec<String>,
    stats: Vec<String>,
    reasons: Vec<String>,
}

impl<'l, 'a> Explanation<'l, 'a> {
    fn new(load: &'l Load<'a>, trace: &[Finished]) -> Result<Self, Fault> {
        let mut explanation = Self {
            load,
            totals: Vec::new(),
            stats: Vec::new(),
            reasons: Vec::new(),
        };
        for finished in trace {
            explanation.add(finished)?;
            explanation.add_boosts(finished)?;
        }
        Ok(explanation)
    }

    fn add_boosts(&mut self, finished: &Finished) -> Result<(), Fault> {
        let figure = label_of(&self.load.rules.set, finished.variable);
        for (source, boost) in boosts::changes_to(self.load, finished.variable)? {
            self.reasons
                .push(format!("{source} {}.", boost.in_words(&figure)));
        }
        Ok(())
    }

    fn add(&mut self, finished: &Finished) -> Result<(), Fault> {
        let load = self.load;
        let id = finished.variable;
        let stat = &load.rules.set.variables[id].stat;
        let definition = match load.given_stat(id) {
            Some(_) => None,
            None => precedence::definition(load, id)?,
        };
        match definition {
            Some(Definition::Measure(measure)) => {
                self.totals.extend(explain_measure(load, measure)?)
            }
            Some(Definition::Track(track)) => self.add_track(track)?,
            // A stat's plain default is listed as if it had been set.
            Some(Definition::Value(calculation))
                if stat.is_none()
                    || load.rules.set.variables[id].typed_wins
                    || calculation.say.is_some()
                    || calculation.is_estimate =>
            {
                // What changes the value is told after its own sentence.
                load.with_ungeared(id, || self.add_value(finished, calculation))?;
            }
            _ => {
                // Gear's part in it is told among the reasons.
                let value = load.ungeared(id)?.to_string();
                if let Some(stat) = stat
                    && !value.is_empty()
                {
                    self.stats.push(format!("{} {value}", stat.label));
                }
            }
        }
        Ok(())
    }

    /// A value is silent unless it has a `say`. But a player is always told of a house rule or an
    /// estimate, since no book has it; only an empty `say` hides one.
    fn add_value(
        &mut self,
        finished: &Finished,
        calculation: &'a Calculation,
    ) -> Result<(), Fault> {
        let sentence = match &calculation.say {
            Some(say) => self.load.for_carrier().say(say)?,
            None if calculation.is_estimate || calculation.formula.is_house() => {
                self.plain_sentence(finished, calculation)?
            }
            None => return Ok(()),
        };
        if sentence.is_empty() {
            return Ok(());
        }
        let sentence = sentence.trim_end_matches('.');
        let sources = sources(&self.load.rules.set, calculation, &finished.rows);
        self.reasons.push(if sources.is_empty() {
            format!("{sentence}.")
        } else {
            format!("{sentence} ({}).", sources.join("; "))
        });
        Ok(())
    }

    fn plain_sentence(
        &self,
        finished: &Finished,
        calculation: &Calculation,
    ) -> Result<String, Fault> {
        let label = label_of(&self.load.rules.set, finished.variable);
        let value = self.load.variable(finished.variable)?;
        let formula = &calculation.formula;
        if formula.as_constant().is_some() {
            return Ok(format!("{label} is {value}"));
        }
        Ok(format!(
            "{label} is {value}, from {}",
            unwrapped(&formula.origin.written)
        ))
    }

    fn add_track(&mut self, track: &'a Track) -> Result<(), Fault> {
        let gauge = Gauge::new(self.load, track)?;
        let mut bounds = Vec::new();
        if let Some(passed) = gauge.limits[..gauge.step].last() {
            bounds.push(format!("over {passed}"));
        }
        if let Some(next) = gauge.limits.get(gauge.step) {
            bounds.push(format!("within {next}"));
        }
        let mut sentence = gauge.amount(gauge.value);
        if gauge.whole && gauge.value.as_whole().is_none() {
            sentence += ", the fraction dropped,";
        }
        sentence += &format!(" is {}", bounds.join(" and "));
        if let Some(band) = gauge.names.get(gauge.step) {
            sentence += &format!(": {band}");
        }
        self.reasons.push(sentence + ".");
        Ok(())
    }

    fn into_lines(self, left_out: &[String]) -> Result<Vec<String>, Fault> {
        let mut lines = Vec::new();
        if self.load.moves() {
            lines.push(String::new());
            lines.extend(self.reasons);
            if !self.stats.is_empty() {
                lines.push(self.stats.join(", ") + ".");
            }
        }
        lines.extend(self.totals);
        if !left_out.is_empty() {
            lines.push(String::new());
            lines.push(format!("Not counted: {}.", listed(left_out, "and")));
        }
        Ok(lines)
    }
}

fn label_of(set: &RuleSet, id: VariableId) -> String {
    match &set.variables[id].stat {
        Some(stat) => stat.label.clone(),
        None => capitalised(&set.variables.name(id).replace('_', " ")),
    }
}

/// Where a value comes from, for the brackets after its sentence.
fn sources(set: &RuleSet, calculation: &Calculation, rows: &[CitedRow]) -> Vec<String> {
    let mut sources = Vec::new();
    for cited in rows {
        let table = &set.tables[cited.table];
        let row = &table.rows[cited.row];
        let mut source = format!("{} table, row {}", table.label, row.name);
        if row.is_estimate {
            source += &format!(", {ESTIMATE}");
        }
        sources.push(source);
    }
    sources.dedup();
    if calculation.is_estimate {
        sources.push(ESTIMATE.to_string());
    }
    if calculation.formula.is_house() {
        sources.push("house rule".to_string());
    }
    sources
}

/// The gear that no measure sees.
fn left_out(load: &Load<'_>) -> Result<Vec<String>, Fault> {
    let mut left_out = Vec::new();
    for (index, row) in load.rows.iter().enumerate() {
        if row.item.dropped {
            left_out.push(format!("{} (dropped)", row.item));
        } else if !row.dropped && load.has_contents(index) && load.is_weightless(index)? {
            left_out.push(format!("what is in {} (weightless)", row.item.name));
        }
    }
    Ok(left_out)
}
