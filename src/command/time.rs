//! Letting time pass.

use super::draft::Draft;
use super::{charges, counters, light, meals};
use crate::model::{Clock, DAY, HOUR, Refill, span};
use crate::refusal::Refusal;
use crate::rules::names;
use crate::text::listed;

pub fn pass(draft: &mut Draft, time: &str) -> Result<(), Refusal> {
    let seconds = draft.rules.set.duration(time)?;
    let from = draft.party.settings.clock;
    let to = Clock(from.0.saturating_add(seconds));
    draft.party.settings.clock = to;
    draft.say(format!("{} passed: {to}.", span(seconds)));

    light::burn_all(draft, from, seconds)?;
    let days_ended = from.0 / DAY..to.0 / DAY;
    if !days_ended.is_empty() {
        meals::eat(draft, days_ended)?;
    }
    for carrier in 0..draft.party.carriers.len() {
        greet_dawns(draft, carrier, from, to)?;
    }
    Ok(())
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
