//! The sum in a player's words. It is read back from the evaluation that drives the gauge, so it
//! cannot disagree with it, and it explains house rules as it does the built-in ones.

use std::cell::RefCell;

use super::Tense;
use super::formula::{Expr, Formula};
use super::measure::Share;
use super::ruleset::{Calculation, Definition, Measure, Track};
use super::{Fault, Load, State, names};
use crate::model::Num;
use crate::text::{capitalised, columns, join, listed};

const ESTIMATE: &str = "packmule's estimate";

pub fn why(state: &State, index: usize) -> Vec<String> {
    let (sheet, name) = (&state.sheets[index], state.name(index));
    let mut load = state.load(index);
    load.trace = Some(RefCell::default());
    let mut lines = vec![format!(
        "{name}: {}",
        sheet
            .headline()
            .unwrap_or_else(|| "no band or speed".to_string())
    )];
    match (&sheet.error, explain(&load)) {
        (Some(error), _) => lines.push(error.clone()),
        (None, Err(fault)) => lines.push(fault.to_string()),
        (None, Ok(steps)) => lines.extend(steps),
    }
    let mut outcome = Vec::new();
    outcome.extend(
        [&sheet.effects, &sheet.rates]
            .map(|parts| capitalised(&parts.join(" · ")))
            .into_iter()
            .filter(|line| !line.is_empty()),
    );
    outcome.extend(
        sheet
            .breaches
            .iter()
            .map(|breach| breach.sentence(name, Tense::Present)),
    );
    outcome.extend(
        sheet
            .unweighed_note()
            .map(|note| format!("{note} What is marked ? is left out of the sum.")),
    );
    outcome.extend(state.party.mount_of(index).map(|mount| {
        format!(
            "{name} rides {}, whose speed counts for the party.",
            state.name(mount)
        )
    }));
    outcome.extend(state.lost_mount_note(index));
    if !outcome.is_empty() {
        lines.push(String::new());
        lines.extend(outcome);
    }
    lines
}

fn explain(load: &Load<'_>) -> Result<Vec<String>, Fault> {
    load.gauges()?;
    load.band()?;
    load.speed()?;
    for column in load.rules.set.columns.iter().filter(|_| !load.moves()) {
        load.entry(column.measure)?;
    }
    let steps = load
        .trace
        .as_ref()
        .map(|trace| std::mem::take(&mut trace.borrow_mut().steps))
        .unwrap_or_default();
    let (mut totals, mut stats, mut reasons) = (Vec::new(), Vec::new(), Vec::new());
    for (index, lookups) in steps {
        let Some((name, entry)) = load.rules.set.entries.get_index(index) else {
            continue;
        };
        let value = load.entry(index)?;
        match (
            load.definition(index)?
                .filter(|_| load.stat(index).is_none()),
            &entry.stat,
        ) {
            (Some(Definition::Measure(measure)), _) => {
                totals.extend(load.explain_measure(measure)?)
            }
            (Some(Definition::Track(track)), _) => reasons.push(load.explain_track(track)?),
            (Some(Definition::Value(calculation)), stat)
                if stat.is_none() || calculation.say.is_some() || calculation.ours =>
            {
                let label = stat.as_ref().map_or_else(
                    || capitalised(&name.replace('_', " ")),
                    |stat| stat.label.clone(),
                );
                reasons.extend(load.explain_value(
                    calculation,
                    &format!("{label} is {value}"),
                    &lookups,
                )?);
            }
            (_, Some(stat)) if !value.to_string().is_empty() => {
                stats.push(format!("{} {value}", stat.label))
            }
            _ => {}
        }
    }
    let apart: Vec<String> = (0..load.rows.len())
        .filter_map(|row| load.left_out(row).transpose())
        .collect::<Result<_, _>>()?;
    let mut lines = totals;
    if !apart.is_empty() {
        lines.extend([
            String::new(),
            format!("Not counted: {}.", listed(apart, "and")),
        ]);
    }
    if load.moves() {
        lines.push(String::new());
        lines.extend((!stats.is_empty()).then(|| stats.join(", ") + "."));
        lines.extend(reasons);
    }
    Ok(lines)
}

impl<'a> Load<'a> {
    fn left_out(&self, index: usize) -> Result<Option<String>, Fault> {
        let row = &self.rows[index];
        Ok(if row.item.dropped {
            Some(format!("{} (dropped)", row.item))
        } else {
            (!row.dropped && row.end > index + 1 && self.is_weightless(index)?)
                .then(|| format!("what is in {} (weightless)", row.item.name))
        })
    }

    fn explain_value(
        &self,
        calculation: &'a Calculation,
        plain: &str,
        lookups: &[(usize, usize)],
    ) -> Result<Option<String>, Fault> {
        let formula = &calculation.formula;
        let sentence = match (&calculation.say, &formula.expr) {
            (Some(say), _) => self.say(say)?,
            // A built-in constant shows in the sentence of whatever uses it.
            (None, Expr::Number(_)) if !calculation.ours && !formula.origin.source.is_house() => {
                String::new()
            }
            (None, Expr::Number(_)) => plain.to_string(),
            (None, _) => format!("{plain}, from {}", formula.origin.written),
        };
        let mut sources: Vec<String> = lookups
            .iter()
            .map(|&(table, row)| self.rules.set.tables[table].cite(row))
            .collect();
        sources.dedup();
        sources.extend(calculation.ours.then(|| ESTIMATE.to_string()));
        sources.extend(
            formula
                .origin
                .source
                .is_house()
                .then(|| "house rule".to_string()),
        );
        let sources = if sources.is_empty() {
            String::new()
        } else {
            format!(" ({})", sources.join("; "))
        };
        Ok((!sentence.is_empty()).then(|| format!("{}{sources}.", sentence.trim_end_matches('.'))))
    }

    fn explain_track(&self, track: &'a Track) -> Result<String, Fault> {
        let gauge = super::Gauge {
            label: track.label.clone(),
            unit: track.unit.clone(),
            ..self.read_track(track)?
        };
        let passed = gauge
            .step
            .checked_sub(1)
            .map(|step| format!("over {}", gauge.limits[step]));
        let within = gauge
            .limits
            .get(gauge.step)
            .map(|limit| format!("within {limit}"));
        let dropped = if track.whole && gauge.value.as_whole().is_none() {
            ", the fraction dropped,"
        } else {
            ""
        };
        let bands = self.bands()?;
        let band = bands
            .get(gauge.step)
            .filter(|_| bands.len() == gauge.limits.len() + 1)
            .map(|band| format!(": {band}"))
            .unwrap_or_default();
        Ok(format!(
            "{}{dropped} is {}{band}.",
            gauge.amount(gauge.value),
            join(passed.into_iter().chain(within), " and ")
        ))
    }

    fn explain_measure(&self, measure: &'a Measure) -> Result<Vec<String>, Fault> {
        let tally = self.carried(measure)?;
        let mut lines = Vec::new();
        for (index, rule) in measure.rules.iter().enumerate() {
            let mut shares: Vec<&Share> = tally
                .shares
                .iter()
                .filter(|share| share.rule == index)
                .collect();
            let heading = match &rule.say {
                Some(say) => Some(self.say(say)?),
                None => plain_words(rule, index > 0 && measure.rules[0].say.is_none()),
            };
            if shares.is_empty() || heading.as_deref() == Some("") {
                continue;
            }
            if rule
                .each
                .as_ref()
                .is_some_and(|each| each.expr == Expr::Number(Num::ZERO))
            {
                let names = join(shares.iter().map(|share| self.rows[share.row].item), ", ");
                lines.push(format!(
                    "  {}: {names}",
                    heading.unwrap_or_else(|| "Not counted".to_string())
                ));
                continue;
            }
            if rule.largest
                && rule
                    .each
                    .as_ref()
                    .is_some_and(|each| matches!(each.expr, Expr::Number(_)))
            {
                let names = join(shares.iter().map(|share| self.rows[share.row].item), ", ");
                lines.push(format!(
                    "  {}: {}, for {names}",
                    heading.unwrap_or_default(),
                    tally.by_rule[index]
                ));
                continue;
            }
            shares.retain(|share| !rule.largest || share.amount != Some(Num::ZERO));
            let indent = if heading.is_some() { "    " } else { "  " };
            lines.extend(heading.map(|heading| format!("  {heading}: {}", tally.by_rule[index])));
            let rows: Vec<Vec<String>> = shares
                .iter()
                .map(|share| self.explain_share(share, rule.each.as_ref()))
                .collect();
            lines.extend(
                columns(&rows, "<><")
                    .into_iter()
                    .map(|line| format!("{indent}{line}")),
            );
        }
        for (rider, amount) in self
            .riders
            .iter()
            .zip(&tally.by_rider)
            .filter(|(_, amount)| !amount.is_zero())
        {
            let estimated = measure
                .riders
                .as_ref()
                .map_or(Ok(false), |formula| rider.rests_on_estimated_body(formula))?;
            lines.push(format!(
                "  {}, riding, with all carried: {amount}{}",
                rider.carrier.name,
                if estimated {
                    format!(" (the body is {ESTIMATE})")
                } else {
                    String::new()
                }
            ));
        }
        if lines.is_empty() || measure.label.is_empty() {
            return Ok(Vec::new());
        }
        let heading = format!("{}: {} {}", measure.label, tally.total, measure.unit)
            .trim_end()
            .to_string();
        Ok([String::new(), heading].into_iter().chain(lines).collect())
    }

    fn rests_on_estimated_body(&self, formula: &'a Formula) -> Result<bool, Fault> {
        let Some(body) = self.rules.set.entries.get_index_of(names::BODY) else {
            return Ok(false);
        };
        self.assume(&[]);
        self.number(formula, None)?;
        let was_used = self.known().iter().any(|(entry, _)| *entry == body);
        let is_estimate = matches!(self.definition(body)?, Some(Definition::Value(calculation)) if calculation.ours);
        Ok(was_used && is_estimate && self.stat(body).is_none())
    }

    fn explain_share(&self, share: &Share, each: Option<&Formula>) -> Vec<String> {
        let row = &self.rows[share.row];
        let mut estimated = false;
        if let Some(each) = each {
            each.expr.each(&mut |expr| {
                if let Expr::Name(super::formula::Ref::Field(field)) = expr {
                    let name = &self.rules.set.fields[*field].input.name;
                    estimated |= !row.item.figures.contains_key(name)
                        && row.known.is_some_and(|known| known.is_estimate(name));
                }
            });
        }
        let source = match share.amount {
            Some(_) if share.guessed => format!("{ESTIMATE}, for want of a figure"),
            Some(amount) if estimated && !amount.is_zero() => ESTIMATE.to_string(),
            _ => String::new(),
        };
        vec![
            row.item.to_string(),
            share
                .amount
                .map_or_else(|| "?".to_string(), |amount| amount.to_string()),
            source,
        ]
    }
}

/// A counting rule that has no sentence of its own, put into words.
fn plain_words(rule: &super::ruleset::CountingRule, after_others: bool) -> Option<String> {
    let written = |formula: &Option<Formula>| {
        formula
            .as_ref()
            .map(|formula| formula.origin.written.replace("item.", ""))
    };
    let how = [
        written(&rule.free).map(|free| format!("the first {free} free")),
        written(&rule.per).map(|per| format!("{per} count as one")),
        rule.largest.then(|| "only the largest".to_string()),
        rule.round
            .map(|round| format!("rounded {round:?}").to_lowercase()),
    ];
    let how = join(how.into_iter().flatten(), ", ");
    let is_house = rule
        .when
        .as_ref()
        .is_some_and(|when| when.origin.source.is_house());
    let which = written(&rule.when)
        .filter(|_| is_house || !how.is_empty())
        .map(|when| format!("Items that are `{when}`"));
    let which = which.or((after_others || !how.is_empty()).then(|| {
        if after_others {
            "All else"
        } else {
            "Everything"
        }
        .to_string()
    }))?;
    Some(if how.is_empty() {
        which
    } else {
        format!("{which} ({how})")
    })
}
