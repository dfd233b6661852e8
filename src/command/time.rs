//! Letting time pass.

use super::draft::Draft;
use super::meals::{self, Meals};
use super::{charges, counters, light, wages};
use crate::model::{Clock, DAY, HOUR, Refill, span};
use crate::refusal::Refusal;
use crate::rules::{Ground, names};
use crate::text::listed;

pub fn pass(draft: &mut Draft, time: &str) -> Result<(), Refusal> {
    let seconds = draft.rules.set.duration(time)?;
    let to = Clock(draft.party.settings.clock.0.saturating_add(seconds));
    draft.say(format!("{} passed: {to}.", span(seconds)));
    let meals = advance(draft, seconds, &Ground::default())?;
    let meals = meals.in_words(&draft.rules, &draft.party);
    if !meals.is_empty() {
        draft.say(meals);
    }
    Ok(())
}

/// All that comes of time passing. It is for the caller to tell of the meals.
pub fn advance(draft: &mut Draft, seconds: u64, ground: &Ground) -> Result<Meals, Refusal> {
    let from = draft.party.settings.clock;
    let to = Clock(from.0.saturating_add(seconds));
    let midnights = to.0 / DAY - from.0 / DAY;
    light::burn_all(draft, from, seconds)?;
    let meals = meals::serve(draft, midnights, ground)?;
    wages::accrue_for_days(draft, midnights)?;
    draft.party.settings.clock = to;
    for carrier in 0..draft.party.carriers.len() {
        greet_dawns(draft, carrier, from, to)?;
    }
    Ok(meals)
}

/// Dawn comes to those who are away too.
fn greet_dawns(draft: &mut Draft, carrier: usize, from: Clock, to: Clock) -> Result<(), Refusal> {
    let Ok(Some(hour)) = draft.load(carrier).figure_named(names::DAWN_HOUR) else {
        return Ok(());
    };
    let until_midnight = DAY - hour.times(HOUR.into())?.floor().unsigned_abs() % DAY;
    let dawns =
        to.0.saturating_add(until_midnight) / DAY - from.0.saturating_add(until_midnight) / DAY;
    if dawns == 0 {
        return Ok(());
    }
    let mut regained = counters::refill(draft, carrier, &[Refill::Day]);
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
