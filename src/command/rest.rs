//! Resting. Time passes for the whole party, whoever rests.

use super::draft::Draft;
use super::{counters, hit_points, time};
use crate::model::{MINUTE, Refill};
use crate::refusal::Refusal;
use crate::rules::{Vitality, names};
use crate::text::listed;
use crate::words::Target;

/// `length` is short or long. With nobody named, everyone who is present rests.
pub fn rest(draft: &mut Draft, who: Option<&Target>, length: Refill) -> Result<(), Refusal> {
    let mut resters = match who {
        Some(who) => vec![draft.find_carrier(who)?],
        None => draft.present(),
    };
    resters.retain(|&index| !draft.is_stash(index) && draft.vitality(index) != Vitality::Dead);
    let Some(&first) = resters.first() else {
        return Err(Refusal::new(
            "Only the living rest, and that leaves nobody.",
        ));
    };
    let is_long = length == Refill::Long;
    let duration = if is_long {
        names::LONG_REST_MINUTES
    } else {
        names::SHORT_REST_MINUTES
    };
    let Some(minutes) = draft.load(first).figure_named(duration)? else {
        return Err(format!("These rules have no `{duration}`.").into());
    };
    let seconds = u64::try_from(minutes.times(MINUTE.into())?.floor()).unwrap_or(0);

    let who = if who.is_some() {
        draft.name(first)
    } else {
        "The party".to_string()
    };
    draft.say(format!(
        "{who} took a {} rest.",
        if is_long { "long" } else { "short" }
    ));
    time::pass(draft, &format!("{seconds} seconds"))?;
    for index in resters {
        let mut gains = Vec::new();
        if is_long {
            gains.extend(clear_stats(draft, index));
            gains.extend(heal(draft, index)?);
        }
        let refilled = counters::refill(draft, index, &[Refill::Short, length]);
        if !refilled.is_empty() {
            gains.push(format!("{} refilled", listed(refilled, "and")));
        }
        if !gains.is_empty() {
            draft.say(format!("{}: {}.", draft.name(index), gains.join("; ")));
        }
    }
    Ok(())
}

/// Those that the rules say a rest clears.
fn clear_stats(draft: &mut Draft, index: usize) -> Vec<String> {
    let set = draft.rules.set.clone();
    let mut cleared = Vec::new();
    for stat in set.stats().filter(|stat| stat.rest_clears) {
        if draft.carrier(index).stats.contains_key(&stat.name) {
            draft.carrier_mut(index).stats.shift_remove(&stat.name);
            cleared.push(format!("{} cleared", stat.label.to_lowercase()));
        }
    }
    cleared
}

/// Temporary hit points do not last the night.
fn heal(draft: &mut Draft, index: usize) -> Result<Option<String>, Refusal> {
    if draft.carrier(index).stats.contains_key(names::TEMP_HP) {
        draft.carrier_mut(index).stats.shift_remove(names::TEMP_HP);
    }
    let load = draft.load(index);
    let Some(before) = load.hit_points()? else {
        return Ok(None);
    };
    let Some(most) = load.figure_named(names::MAX_HP)? else {
        return Ok(Some(format!(
            "still {before} hp, with no maximum to heal to"
        )));
    };
    if before >= most {
        return Ok(None);
    }
    let Some(healing) = load.figure_named(names::REST_HEALING)? else {
        return Ok(None);
    };
    let after = hit_points::restore(draft, index, before, healing)?;
    Ok(Some(format!("{before} → {after} hp")))
}
