//! Letting time pass.

use super::meals::{self, Meals};
use super::nights::{Night, Nights};
use super::timers::{self, Checks};
use super::{light, water};
use crate::command::draft::Draft;
use crate::command::gear::charges;
use crate::command::money::{upkeep, wages};
use crate::command::people::counters;
use crate::model::{Clock, DAY, HOUR, Refill, span};
use crate::notation;
use crate::refusal::Refusal;
use crate::rules::{Ground, Load, names, nobody};
use crate::text::{clip, listed};

/// Passing this many seconds at once starts the count of turns again.
const LONG_WAIT: u64 = 4 * HOUR;

pub fn pass(draft: &mut Draft, time: &str) -> Result<(), Refusal> {
    let seconds = match time_of_day(draft, time)? {
        Some(then) => DAY - (draft.party.settings.clock.0 + DAY - then) % DAY,
        None => draft.rules.set.duration(time)?,
    };
    let from = draft.party.settings.clock;
    let meals = wait(draft, seconds)?;
    let night = |day: u64| {
        let end = Clock(from.0.saturating_add(day * DAY));
        Night {
            end,
            latest_end: end,
            is_after_travel: false,
        }
    };
    let each: Vec<Night> = (1..=seconds / DAY).map(night).collect();
    let mut nights = Nights::default();
    nights.sleep(draft, &each, &meals)?;
    nights.report(draft)
}

/// Lets time pass in one place, and says so. It gives nobody a rest.
pub fn wait(draft: &mut Draft, seconds: u64) -> Result<Meals, Refusal> {
    draft.idle_seconds = Some(seconds);
    let from = draft.party.settings.clock;
    let to = Clock(from.0.saturating_add(seconds));
    draft.say(format!("{} passed: {to}.", span(seconds)));
    let meals = advance(draft, seconds, &Ground::default())?;
    let checks = if seconds < DAY {
        Checks::Run
    } else {
        Checks::Sleep
    };
    conclude(draft, from, checks)?;
    let eaten = meals.in_words(&draft.rules, &draft.party);
    if !eaten.is_empty() {
        draft.say(eaten);
    }
    Ok(meals)
}

/// Seconds after midnight, for `until 06:00` or `dawn`. `None` if it is not of that form.
fn time_of_day(draft: &Draft, typed: &str) -> Result<Option<u64>, Refusal> {
    let typed = typed.trim().to_lowercase();
    let mut leads = ["until ", "till ", "to "].into_iter();
    let after_lead = leads.find_map(|lead| typed.strip_prefix(lead));
    let dawn =
        || Ok::<u64, Refusal>(dawn_of(&Load::alone(&draft.rules, &nobody()))?.unwrap_or(6 * HOUR));
    Ok(Some(match after_lead.unwrap_or(&typed).trim() {
        "dawn" | "morning" | "sunrise" => dawn()?,
        "dusk" | "evening" | "sunset" => (DAY - dawn()?) % DAY,
        "noon" | "midday" => DAY / 2,
        "midnight" => 0,
        _ if after_lead.is_none() => return Ok(None),
        time => notation::time_of_day(time).ok_or_else(|| {
            let time = clip(time, 40);
            format!("`{time}` is not a time of day. Give one such as 06:00, 6pm, dawn or noon.")
        })?,
    }))
}

/// The time of dawn, in seconds after midnight.
fn dawn_of(load: &Load<'_>) -> Result<Option<u64>, Refusal> {
    let Ok(Some(hour)) = load.figure_named(names::DAWN_HOUR) else {
        return Ok(None);
    };
    Ok(Some(hour.times(HOUR.into())?.floor().unsigned_abs() % DAY))
}

/// Does what is told once for all the time since `from`, however many days that was.
pub fn conclude(draft: &mut Draft, from: Clock, checks: Checks) -> Result<(), Refusal> {
    let now = draft.party.settings.clock;
    timers::run_down(draft, from, now.0 - from.0, checks);
    let midnights = from.midnights_until(now);
    if midnights > 0 && draft.party.settings.is_in_town() {
        upkeep::charge(draft, midnights)?;
        water::fill_all(draft)?;
    }
    Ok(())
}

/// Moves the clock on, with lights, meals, wages and dawns. The caller reports the meals, and calls
/// [`conclude`] when all the time has passed.
pub fn advance(draft: &mut Draft, seconds: u64, ground: &Ground) -> Result<Meals, Refusal> {
    let from = draft.party.settings.clock;
    let to = Clock(from.0.saturating_add(seconds));
    let midnights = from.midnights_until(to);
    light::burn_all(draft, from, seconds)?;
    let meals = meals::serve(draft, midnights, ground)?;
    wages::accrue_for_days(draft, midnights)?;
    let settings = &mut draft.party.settings;
    settings.clock = to;
    settings.seconds_exploring = if seconds < LONG_WAIT {
        settings.seconds_exploring.saturating_add(seconds)
    } else {
        0
    };
    for carrier in 0..draft.party.carriers.len() {
        if !draft.is_outsider(carrier) {
            greet_dawns(draft, carrier, from, to)?;
        }
    }
    Ok(meals)
}

/// Dawn comes to those who are away too.
fn greet_dawns(draft: &mut Draft, carrier: usize, from: Clock, to: Clock) -> Result<(), Refusal> {
    let Some(dawn) = dawn_of(&draft.load(carrier))? else {
        return Ok(());
    };
    let until_midnight = DAY - dawn;
    let dawns =
        to.0.saturating_add(until_midnight) / DAY - from.0.saturating_add(until_midnight) / DAY;
    if dawns == 0 {
        return Ok(());
    }
    let mut regained = counters::refill(draft, carrier, &[Refill::Day])?;
    regained.extend(charges::regain(draft, carrier, dawns)?);
    if !regained.is_empty() {
        draft.say(format!(
            "Dawn refilled {}'s {}.",
            draft.name(carrier),
            listed(regained, "and")
        ));
    }
    Ok(())
}
