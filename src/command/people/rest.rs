//! Resting. When the GM calls a rest, time passes for the whole party, whoever rests.

use indexmap::IndexMap;

use super::{counters, fatigue, hit_points, spells};
use crate::command::draft::Draft;
use crate::command::fight::{events, rolling};
use crate::command::time::passing;
use crate::model::{Clock, HOUR, MINUTE, Num, Refill};
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::rules::{Facts, Load, Occasion, Vitality, names};
use crate::text::listed;

/// `length` is short or long. With nobody named, everyone who is present rests.
pub fn rest(draft: &mut Draft, who: Option<&Target>, length: Refill) -> Result<(), Refusal> {
    let mut resters = match who {
        Some(who) => vec![draft.find_carrier(who)?],
        None => draft.present(),
    };
    resters.retain(|&index| !draft.is_stash(index) && draft.vitality(index) != Vitality::Dead);
    resters.retain(|&index| draft.is_to_command(index));
    let Some(&first) = resters.first() else {
        return Err(Refusal::new(
            "Only the living rest, and that leaves nobody.",
        ));
    };
    let is_long = length == Refill::Long;
    let Some(seconds) = seconds_of(&draft.load(first), length)? else {
        return Err(format!("These rules have no `{}`.", duration_name(length)).into());
    };
    // The clock is the GM's, so a player's rest takes no time.
    let is_players = draft.actor.player().is_some();
    let seconds = if is_players { 0 } else { seconds };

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
        passing::wait(draft, seconds)?;
    }
    for (index, length) in rests {
        let gains = recover(draft, index, length, end, true)?;
        report(draft, index, length, gains)?;
        if length == Refill::Short {
            rolling::offer_self_healing(draft, index)?;
        }
    }
    for (why, names) in hindered {
        draft.say(format!(
            "It does not count for {}: {why}.",
            listed(names, "and")
        ));
    }
    Ok(())
}

fn duration_name(length: Refill) -> &'static str {
    match length {
        Refill::Long => names::LONG_REST_MINUTES,
        _ => names::SHORT_REST_MINUTES,
    }
}

/// How long a rest takes, or `None` if these rules have no such rest.
pub fn seconds_of(load: &Load<'_>, length: Refill) -> Result<Option<u64>, Refusal> {
    let minutes = load.figure_named(duration_name(length))?;
    minutes
        .map(|minutes| in_seconds(minutes, MINUTE))
        .transpose()
}

/// The least time from the end of one long rest to the end of the next.
pub fn seconds_between_rests(load: &Load<'_>) -> Result<u64, Refusal> {
    let hours = load.figure_named(names::HOURS_BETWEEN_RESTS)?;
    in_seconds(hours.unwrap_or_default(), HOUR)
}

fn in_seconds(amount: Num, unit: u64) -> Result<u64, Refusal> {
    Ok(u64::try_from(amount.times(unit.into())?.floor()).unwrap_or(0))
}

/// Whether the carrier is well enough to gain by a rest.
pub fn helps(load: &Load<'_>, length: Refill) -> Result<bool, Refusal> {
    let name = match length {
        Refill::Long => names::LONG_REST_HELPS,
        _ => names::SHORT_REST_HELPS,
    };
    Ok(load.figure_named(name)? != Some(Num::ZERO))
}

const UNFIT: &str = "in no state to gain by a rest";

fn why_no_short_rest(draft: &Draft, index: usize) -> Result<Option<String>, Refusal> {
    let helps = helps(&draft.load(index), Refill::Short)?;
    Ok((!helps && !draft.force).then(|| UNFIT.to_string()))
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
    if !helps(&load, Refill::Long)? {
        return Ok(Some(UNFIT.to_string()));
    }
    let hours = load
        .figure_named(names::HOURS_BETWEEN_RESTS)?
        .unwrap_or_default();
    let between = in_seconds(hours, HOUR)?;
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

/// What one rest did for one carrier.
#[derive(Default)]
pub struct Gains {
    /// The hit points before and after.
    pub healed: Option<(Num, Num)>,
    pub cleared: Vec<String>,
    pub refilled: Vec<String>,
}

/// Gives a rest that is over at `end`. Unless it `heals`, it only refills counters.
pub fn recover(
    draft: &mut Draft,
    index: usize,
    length: Refill,
    end: Clock,
    heals: bool,
) -> Result<Gains, Refusal> {
    let mut gains = Gains::default();
    if length == Refill::Long {
        let carrier = draft.carrier_mut(index);
        carrier.rested = Some(end);
        // Temporary hit points do not last the night.
        carrier.stats.shift_remove(names::TEMP_HP);
        if heals {
            gains.cleared = clear_stats(draft, index);
        }
    }
    if heals {
        // These go first, since a condition that ends may give back some of the maximum.
        let occasion = match length {
            Refill::Long => Occasion::LongRest,
            _ => Occasion::ShortRest,
        };
        events::happen(draft, index, occasion, &Facts::default())?;
        gains.healed = heal(draft, index, healing_name(length))?;
    }
    gains.refilled = counters::refill(draft, index, &[Refill::Short, length])?;
    if length == Refill::Long && spells::refill(draft, index) {
        gains.refilled.push("prepared spells".to_string());
    }
    Ok(gains)
}

fn healing_name(length: Refill) -> &'static str {
    match length {
        Refill::Long => names::REST_HEALING,
        _ => names::SHORT_REST_HEALING,
    }
}

fn report(draft: &mut Draft, index: usize, length: Refill, gains: Gains) -> Result<(), Refusal> {
    let cleared = gains.cleared.iter().map(|stat| format!("{stat} cleared"));
    let mut clauses: Vec<String> = cleared.collect();
    let load = draft.load(index);
    if let Some((before, after)) = gains.healed {
        clauses.push(format!("{before} → {after} hp"));
    } else if let Some(points) = load.hit_points()?
        && load.figure_named(names::MAX_HP)?.is_none()
        && (length == Refill::Long || load.figure_named(healing_name(length))?.is_some())
    {
        clauses.push(format!("still {points} hp, with no maximum to heal to"));
    }
    if !gains.refilled.is_empty() {
        clauses.push(format!("{} refilled", listed(gains.refilled, "and")));
    }
    if !clauses.is_empty() {
        draft.say(format!("{}: {}.", draft.name(index), clauses.join("; ")));
    }
    Ok(())
}

/// Clears the stats that the rules say a rest clears, and names each.
fn clear_stats(draft: &mut Draft, index: usize) -> Vec<String> {
    let set = draft.rules.set.clone();
    let mut cleared = Vec::new();
    for stat in set.stats().filter(|stat| stat.rest_clears) {
        let was_gear = fatigue::clear_gear(draft, index, stat);
        if was_gear || draft.carrier(index).stats.contains_key(&stat.name) {
            draft.carrier_mut(index).stats.shift_remove(&stat.name);
            cleared.push(stat.label.to_lowercase());
        }
    }
    cleared
}

/// Heals a carrier by the rules' value that is named `amount`.
fn heal(draft: &mut Draft, index: usize, amount: &str) -> Result<Option<(Num, Num)>, Refusal> {
    let load = draft.load(index);
    let points = load.hit_points()?.zip(load.figure_named(names::MAX_HP)?);
    let Some((before, _)) = points.filter(|(now, most)| now < most) else {
        return Ok(None);
    };
    let Some(healing) = load
        .figure_named(amount)?
        .filter(|points| *points > Num::ZERO)
    else {
        return Ok(None);
    };
    let after = hit_points::restore(draft, index, before, healing)?;
    Ok(Some((before, after)))
}
