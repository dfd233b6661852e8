//! Why a carrier can go no faster.

use super::text::pace_words;
use crate::plan::problem::{Goal, Problem};
use crate::rules::{Fault, Load, Row};

/// Returns the simplest cause that keeps a unit from the goal: the carrier itself, one thing that
/// may not move, or all such things together. It is `None` if it would meet the goal once rid of
/// the rest.
pub fn held_back(problem: &Problem<'_>, unit: usize, goal: Goal) -> Result<Option<String>, Fault> {
    let carrier = problem.units[unit].carrier;
    let own = &problem.loads[carrier];
    let name = &own.carrier.name;

    let bare = own.refitted(Vec::new());
    if let Some(pace) = bare.pace()?
        && !goal.is_met(Some(pace))
    {
        let best = pace_words(&bare, pace);
        return Ok(Some(format!(
            "{best} is the best that {name} can do, even with nothing to carry."
        )));
    }

    let stripped = problem.load(carrier, &problem.stripped());
    if goal.is_met(stripped.pace()?) {
        return Ok(None);
    }
    if let Some(reason) = held_back_by_one_thing(&stripped, goal)? {
        return Ok(Some(reason));
    }

    let besides = if stripped.passengers().next().is_some() {
        ", with the riders,"
    } else if !problem.left_alone(&problem.empty()).is_empty() {
        ", and what is left alone,"
    } else {
        ""
    };
    let result = band_and_speed(&stripped)?;
    Ok(Some(format!(
        "What {name} has equipped or must keep{besides} already means {result}."
    )))
}

fn held_back_by_one_thing(load: &Load<'_>, goal: Goal) -> Result<Option<String>, Fault> {
    for (index, row) in load.rows.iter().enumerate() {
        if !row.is_carried() || row.parent.is_some() {
            continue;
        }
        let alone = load.refitted(vec![Row { end: 1, ..*row }]);
        if goal.is_met(alone.pace()?) {
            continue;
        }
        let what = match load.place(index)? {
            Some(place) if row.equipped => format!("{} ({})", place.name, row.item),
            _ => row.item.to_string(),
        };
        let name = &load.carrier.name;
        let result = band_and_speed(&alone)?;
        return Ok(Some(format!("{name}'s {what} alone means {result}.")));
    }
    Ok(None)
}

/// The first band is no burden, and goes without saying.
fn band_and_speed(load: &Load<'_>) -> Result<String, Fault> {
    let mut parts = Vec::new();
    if let Some(band) = load.band()?
        && band.index > 0
    {
        parts.push(band.name);
    }
    if let Some(speed) = load.speed()? {
        parts.push(load.rules.set.speed_style.write(speed));
    }
    Ok(parts.join(", "))
}
