//! Letting time pass.

use super::draft::Draft;
use super::{light, meals};
use crate::model::{Clock, DAY, span};
use crate::refusal::Refusal;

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
    Ok(())
}
