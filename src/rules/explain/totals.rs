//! A measure's total, with what each item and rider adds to it.

use crate::model::Num;
use crate::rules::eval::{Load, Share, Tally, precedence};
use crate::rules::names;
use crate::rules::set::{
    CountingRule, CountingRuleId, Definition, Fault, Formula, Measure, Ordinal, Ref, Round,
    unwrapped,
};
use crate::text::{columns, join};

pub const ESTIMATE: &str = "packmule's estimate";

/// Explains one measure, unless it counted nothing or has an empty label.
pub fn explain_measure<'a>(load: &Load<'a>, measure: &'a Measure) -> Result<Vec<String>, Fault> {
    let tally = Tally::carried(load, measure)?;
    let mut lines = Vec::new();
    for (id, _) in measure.rules.with_ids() {
        lines.extend(explain_rule(load, measure, id, &tally)?);
    }
    for relief in tally.reliefs.iter().filter(|one| !one.amount.is_zero()) {
        let name = &load.rows[relief.container].item.name;
        let amount = measure.tenths.write(relief.amount);
        lines.push(format!("  {name} ignores {amount} of what is in it"));
    }
    for (rider, amount) in load.passengers().zip(&tally.by_rider) {
        if amount.is_zero() {
            continue;
        }
        let mut line = format!(
            "  {}, riding, with all carried: {}",
            rider.carrier.name,
            measure.tenths.write(*amount)
        );
        if rider.bearers > 1 {
            line += &format!(", as one of {} bearers", rider.bearers);
        }
        if let Some(each_rider) = &measure.riders
            && rests_on_estimated_body(rider, each_rider)?
        {
            line += &format!(" (the body is {ESTIMATE})");
        }
        lines.push(line);
    }
    if lines.is_empty() || measure.label.is_empty() {
        return Ok(Vec::new());
    }
    let total = measure.tenths.write(tally.total);
    let heading = format!("{}: {total} {}", measure.label, measure.unit);
    let mut all = vec![String::new(), heading.trim_end().to_string()];
    all.extend(lines);
    Ok(all)
}

fn explain_rule<'a>(
    load: &Load<'a>,
    measure: &'a Measure,
    id: CountingRuleId,
    tally: &Tally,
) -> Result<Vec<String>, Fault> {
    let rule = &measure.rules[id];
    let heading = match &rule.say {
        Some(say) => Some(load.for_carrier().say(say)?),
        None => plain_heading(measure, id),
    };
    let mut shares: Vec<&Share> = tally
        .shares
        .iter()
        .filter(|share| share.rule == id)
        .collect();
    if shares.is_empty() || heading.as_deref() == Some("") {
        return Ok(Vec::new());
    }

    // Where no item has a figure of its own, one line names them all.
    let sum = measure.tenths.write(tally.by_rule[id]);
    let flat_figure = rule.each.as_ref().and_then(Formula::as_constant);
    if flat_figure == Some(Num::ZERO) {
        let heading = heading.as_deref().unwrap_or("Not counted");
        return Ok(vec![format!("  {heading}: {}", item_names(load, &shares))]);
    }
    if flat_figure.is_some() && rule.largest {
        let heading = heading.unwrap_or_default();
        return Ok(vec![format!(
            "  {heading}: {sum}, for {}",
            item_names(load, &shares)
        )]);
    }

    if rule.largest {
        shares.retain(|share| share.amount != Some(Num::ZERO));
    }
    let mut lines = Vec::new();
    let mut indent = "  ";
    if let Some(heading) = heading {
        lines.push(format!("  {heading}: {sum}"));
        indent = "    ";
    }
    let rows: Vec<Vec<String>> = shares
        .iter()
        .map(|share| share_cells(load, measure, share))
        .collect();
    for line in columns(&rows, "<><") {
        lines.push(format!("{indent}{line}"));
    }
    Ok(lines)
}

fn item_names(load: &Load<'_>, shares: &[&Share]) -> String {
    join(shares.iter().map(|share| load.rows[share.row].item), ", ")
}

/// The item, its amount, and whether that is an estimate.
fn share_cells(load: &Load<'_>, measure: &Measure, share: &Share) -> Vec<String> {
    let rule = &measure.rules[share.rule];
    let item = load.rows[share.row].item.to_string();
    let Some(amount) = share.amount else {
        return vec![item, "?".to_string(), String::new()];
    };
    let source = if share.is_guessed {
        format!("{ESTIMATE}, for want of a figure")
    } else if !amount.is_zero() && reads_catalogue_estimate(load, rule, share.row) {
        ESTIMATE.to_string()
    } else {
        String::new()
    };
    vec![item, measure.tenths.write(amount), source]
}

fn reads_catalogue_estimate(load: &Load<'_>, rule: &CountingRule, row: usize) -> bool {
    let Some(each) = &rule.each else {
        return false;
    };
    let Some(known) = load.rows[row].known else {
        return false;
    };
    each.expr.names().into_iter().any(|name| match name {
        Ref::Field(id) => {
            load.own_field(id, row).is_none() && known.is_estimate(load.rules.set.fields.name(id))
        }
        _ => false,
    })
}

/// Whether working out the formula needs a body weight that nobody has set.
fn rests_on_estimated_body<'a>(rider: &Load<'a>, formula: &'a Formula) -> Result<bool, Fault> {
    let Some(body) = rider.rules.set.variables.id(names::BODY) else {
        return Ok(false);
    };
    rider.forget();
    rider.for_carrier().number(formula)?;
    let was_used = rider.worked_out().any(|(id, _)| id == body);
    let is_estimate = match precedence::definition(rider, body)? {
        Some(Definition::Value(calculation)) => calculation.is_estimate,
        _ => false,
    };
    Ok(was_used && is_estimate && rider.given_stat(body).is_none())
}

/// A counting rule that has no sentence of its own, put into words if it needs any.
fn plain_heading(measure: &Measure, id: CountingRuleId) -> Option<String> {
    let rule = &measure.rules[id];
    let how = how_it_counts(rule);
    // After rules that speak for themselves, the rest of the items need no heading.
    let follows_plain_rules = id.position() > 0 && measure.rules.values()[0].say.is_none();
    let which = match &rule.when {
        Some(when) if when.is_house() || !how.is_empty() => {
            format!("Items that are `{}`", in_short(when))
        }
        _ if follows_plain_rules => "All else".to_string(),
        _ if !how.is_empty() => "Everything".to_string(),
        _ => return None,
    };
    if how.is_empty() {
        Some(which)
    } else {
        Some(format!("{which} ({})", how.join(", ")))
    }
}

fn how_it_counts(rule: &CountingRule) -> Vec<String> {
    let mut how = Vec::new();
    if let Some(free) = &rule.free {
        how.push(format!("the first {} free", in_short(free)));
    }
    if let Some(per) = &rule.per {
        how.push(format!("{} count as one", in_short(per)));
    }
    if rule.largest {
        how.push("only the largest".to_string());
    }
    if rule.once {
        how.push("one of each name".to_string());
    }
    match rule.round {
        Some(Round::Up) => how.push("rounded up".to_string()),
        Some(Round::Down) => how.push("rounded down".to_string()),
        None => {}
    }
    if let Some(times) = &rule.times {
        how.push(format!("times {}", in_short(times)));
    }
    how
}

fn in_short(formula: &Formula) -> String {
    unwrapped(&formula.origin.written).replace("item.", "")
}
