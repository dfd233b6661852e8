//! Carries out the rules' events: what follows by itself from damage, a roll, a rest or a turn.

use std::sync::Arc;

use super::conditions;
use crate::command::draft::Draft;
use crate::command::people::carriers::set_stat;
use crate::model::{Condition, Party};
use crate::parse::Setting;
use crate::refusal::Refusal;
use crate::rules::{Facts, Group, Occasion, names};

/// Each event sees the carrier as those before it have left it.
pub fn happen(
    draft: &mut Draft,
    index: usize,
    occasion: Occasion,
    facts: &Facts,
) -> Result<(), Refusal> {
    // What is said on other occasions is read by the whole table, and could tell a foe's figures.
    let is_told = matches!(occasion, Occasion::Damage | Occasion::Roll)
        || (draft.group(index) != Group::Foe && !draft.carrier(index).hidden);
    for event in draft.rules.set.events(occasion) {
        let Some(consequences) = draft.load(index).consequences(event, facts)? else {
            continue;
        };
        for (stat, value) in consequences.stats {
            set_stat(draft, index, &Setting::new(stat, value))?;
        }
        let seconds = match consequences.rounds {
            Some(rounds) => Some(
                draft
                    .rules
                    .set
                    .duration(names::ROUND)?
                    .saturating_mul(rounds),
            ),
            None => None,
        };
        for (name, level) in consequences.conditions {
            set_level(draft, index, name, level, seconds)?;
        }
        let account = draft.load(index).account_of(event, facts)?;
        if is_told && !account.is_empty() {
            let account = account.trim_end_matches('.');
            draft.say(format!("{}: {account}.", draft.name(index)));
        }
    }
    Ok(())
}

fn set_level(
    draft: &mut Draft,
    index: usize,
    name: String,
    level: u32,
    seconds_left: Option<u64>,
) -> Result<(), Refusal> {
    let earlier = conditions::position(draft, index, &name);
    let has_levels = draft
        .rules
        .set
        .condition(&name)
        .is_some_and(|known| known.levels.is_some());
    let shown = has_levels.then_some(level);
    match (earlier, level) {
        (None, 0) => {}
        (Some(place), 0) => drop(draft.carrier_mut(index).conditions.remove(place)),
        (Some(place), _) => draft.carrier_mut(index).conditions[place].level = shown,
        (None, _) => {
            let condition = Condition {
                name,
                level: shown,
                seconds_left,
                ..Condition::default()
            };
            conditions::put(draft, index, condition)?;
        }
    }
    Ok(())
}

/// Gives the rules a look at everyone who has a condition and has changed.
pub fn after_changes(draft: &mut Draft, before: &Party) -> Result<(), Refusal> {
    for index in 0..draft.party.carriers.len() {
        let carrier = &draft.party.carriers[index];
        let is_same = || before.carriers.iter().any(|was| Arc::ptr_eq(was, carrier));
        // A sheet with an error must stay open to the change that mends it.
        if !carrier.conditions.is_empty() && !is_same() && draft.load(index).vitality().is_ok() {
            happen(draft, index, Occasion::Change, &Facts::default())?;
        }
    }
    Ok(())
}
