//! Resting. When the GM calls a rest, time passes for the whole party, whoever rests.

use indexmap::IndexMap;

use super::{counters, fatigue, hit_points};
use crate::command::draft::Draft;
use crate::command::time::passing;
use crate::model::{Clock, HOUR, MINUTE, Num, Refill};
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::rules::{Vitality, names};
use crate::text::listed;

/// `length` is short or long. With nobody named, everyone who is present rests.
pub fn rest(draft: &mut Draft, who: Option<&Target>, length: Refill) -> Result<(), Refusal> {
    let mut resters = match who {
        Some(who) => vec![draft.find_carrier(who)?],
        None => draft.present(),
    };
    resters.retain(|&index| !draft.is_stash(index) && draft.vitality(index) != Vitality::Dead);
    if let Some(player) = draft.actor.player() {
        resters.retain(|&index| player.characters.contains(&draft.carrier(index).id));
    }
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
    // The clock is the GM's, so a player's rest takes no time.
    let is_players = draft.actor.player().is_some();
    let seconds = match is_players {
        true => 0,
        false => u64::try_from(minutes.times(MINUTE.into())?.floor()).unwrap_or(0),
    };

    let who = if who.is_some() || is_players {
        listed(resters.iter().map(|&index| draft.name(index)), "and")
    } else {
        "The party".to_string()
    };
    draft.say(format!(
        "{who} took a {} rest.",
        if is_long { "long" } else { "short" }
    ));
    // Who gains from the rest is settled before the time passes.
    let end = Clock(draft.party.settings.clock.0.saturating_add(seconds));
    let mut rests = Vec::new();
    let mut hindered: IndexMap<String, Vec<String>> = IndexMap::new();
    for index in resters {
        let hindrance = match is_long {
            true => why_no_long_rest(draft, index, end, seconds)?,
            false => why_no_short_rest(draft, index)?,
        };
        match hindrance {
            None => rests.push((index, length)),
            Some(why) => {
                hindered.entry(why).or_default().push(draft.name(index));
                // A long rest that does not count as one is still a short one.
                if is_long && why_no_short_rest(draft, index)?.is_none() {
                    rests.push((index, Refill::Short));
                }
            }
        }
    }
    if seconds > 0 {
        passing::pass(draft, &format!("{seconds} seconds"))?;
    }
    for (index, length) in rests {
        recover(draft, index, length)?;
    }
    for (why, names) in hindered {
        draft.say(format!(
            "It does not count for {}: {why}.",
            listed(names, "and")
        ));
    }
    Ok(())
}

const TOO_HURT: &str = "too badly hurt to rest";

fn why_no_short_rest(draft: &Draft, index: usize) -> Result<Option<String>, Refusal> {
    let helps = draft.load(index).figure_named(names::SHORT_REST_HELPS)?;
    Ok((helps == Some(Num::ZERO) && !draft.force).then(|| TOO_HURT.to_string()))
}

/// Why a long rest that takes `seconds` and is over at `end` would not count for this carrier.
fn why_no_long_rest(
    draft: &Draft,
    index: usize,
    end: Clock,
    seconds: u64,
) -> Result<Option<String>, Refusal> {
    let load = draft.load(index);
    if draft.force {
        return Ok(None);
    }
    if load.figure_named(names::LONG_REST_HELPS)? == Some(Num::ZERO) {
        return Ok(Some(TOO_HURT.to_string()));
    }
    let hours = load
        .figure_named(names::HOURS_BETWEEN_RESTS)?
        .unwrap_or_default();
    let between = u64::try_from(hours.times(HOUR.into())?.floor()).unwrap_or(0);
    // A clock that has been set back says nothing of the last rest.
    let last = load
        .carrier
        .rested
        .filter(|last| last.0 <= draft.party.settings.clock.0);
    let earliest_end = last.map_or(0, |last| last.0.saturating_add(between));
    Ok((end.0 < earliest_end).then(|| {
        let start = Clock(earliest_end.saturating_sub(seconds));
        format!("only one long rest in {hours} hours does, and the next could begin at {start}")
    }))
}

fn recover(draft: &mut Draft, index: usize, length: Refill) -> Result<(), Refusal> {
    let mut gains = Vec::new();
    if length == Refill::Long {
        let now = draft.party.settings.clock;
        let carrier = draft.carrier_mut(index);
        carrier.rested = Some(now);
        // Temporary hit points do not last the night.
        carrier.stats.shift_remove(names::TEMP_HP);
        gains.extend(clear_stats(draft, index));
        gains.extend(heal(draft, index, names::REST_HEALING)?);
    } else if draft
        .load(index)
        .figure_named(names::SHORT_REST_HEALING)?
        .is_some()
    {
        gains.extend(heal(draft, index, names::SHORT_REST_HEALING)?);
    }
    let refilled = counters::refill(draft, index, &[Refill::Short, length]);
    if !refilled.is_empty() {
        gains.push(format!("{} refilled", listed(refilled, "and")));
    }
    if !gains.is_empty() {
        draft.say(format!("{}: {}.", draft.name(index), gains.join("; ")));
    }
    Ok(())
}

/// Clears the stats that the rules say a rest clears, and describes each.
fn clear_stats(draft: &mut Draft, index: usize) -> Vec<String> {
    let set = draft.rules.set.clone();
    let mut cleared = Vec::new();
    for stat in set.stats().filter(|stat| stat.rest_clears) {
        let was_gear = fatigue::clear_gear(draft, index, stat);
        if was_gear || draft.carrier(index).stats.contains_key(&stat.name) {
            draft.carrier_mut(index).stats.shift_remove(&stat.name);
            cleared.push(format!("{} cleared", stat.label.to_lowercase()));
        }
    }
    cleared
}

/// Heals a carrier by the rules' value that is named `amount`.
fn heal(draft: &mut Draft, index: usize, amount: &str) -> Result<Option<String>, Refusal> {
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
    let Some(healing) = load
        .figure_named(amount)?
        .filter(|points| *points > Num::ZERO)
    else {
        return Ok(None);
    };
    let after = hit_points::restore(draft, index, before, healing)?;
    Ok(Some(format!("{before} → {after} hp")))
}
