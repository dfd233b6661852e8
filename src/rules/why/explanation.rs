//! Follows one evaluation, and words each variable that it needed.

use super::totals::{ESTIMATE, explain_measure};
use crate::rules::eval::{CitedRow, Finished, Gauge, Load, precedence};
use crate::rules::set::{Calculation, Definition, Fault, RuleSet, Track, unwrapped};
use crate::text::{capitalised, listed};

/// The totals, what they leave out, the stats that mattered, and then each step to the speed.
pub fn explain(mut load: Load<'_>) -> Result<Vec<String>, Fault> {
    load.start_trace();
    load.gauges()?;
    load.band()?;
    load.speed()?;
    if !load.moves() {
        // With no gauges, its columns are all that there is to explain.
        for column in &load.rules.set.columns {
            load.variable(column.measure)?;
        }
    }
    let trace = load.finish_trace();

    let mut explanation = Explanation {
        load: &load,
        totals: Vec::new(),
        stats: Vec::new(),
        reasons: Vec::new(),
    };
    for finished in &trace {
        explanation.add(finished)?;
    }
    explanation.into_lines()
}

/// Each part is in the order in which it was worked out, so a figure comes before its uses.
struct Explanation<'l, 'a> {
    load: &'l Load<'a>,
    totals: Vec<String>,
    stats: Vec<String>,
    reasons: Vec<String>,
}

impl<'a> Explanation<'_, 'a> {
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
                if stat.is_none() || calculation.say.is_some() || calculation.is_estimate =>
            {
                self.add_value(finished, calculation)?;
            }
            _ => {
                let value = load.variable(id)?.to_string();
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
        let variables = &self.load.rules.set.variables;
        let label = match &variables[finished.variable].stat {
            Some(stat) => stat.label.clone(),
            None => capitalised(&variables.name(finished.variable).replace('_', " ")),
        };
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
        let gauge = Gauge::of(self.load, track)?;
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

    fn into_lines(self) -> Result<Vec<String>, Fault> {
        let mut lines = self.totals;
        let left_out = left_out(self.load)?;
        if !left_out.is_empty() {
            lines.push(String::new());
            lines.push(format!("Not counted: {}.", listed(left_out, "and")));
        }
        if self.load.moves() {
            lines.push(String::new());
            if !self.stats.is_empty() {
                lines.push(self.stats.join(", ") + ".");
            }
            lines.extend(self.reasons);
        }
        Ok(lines)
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
