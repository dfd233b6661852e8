//! Counters: making them, spending from them, and refilling them.

use crate::command::count::Count;
use crate::command::draft::Draft;
use crate::limits;
use crate::model::{Counter, Refill};
use crate::parse::{Target, clean_name};
use crate::refusal::{Cause, Refusal};
use crate::text::{name_key, same_name};

#[derive(Clone, Copy)]
pub struct CounterAt {
    pub carrier: usize,
    position: usize,
}

/// Finds a counter. Its whole name wins over any item, and the start of its name loses to one.
pub fn find(draft: &Draft, path: &Target) -> Option<CounterAt> {
    let (carrier, typed) = path.carrier_and_name(&draft.party)?;
    let names = draft.carrier(carrier).counters.keys();
    if let Some(position) = names.clone().position(|name| same_name(name, &typed)) {
        return Some(CounterAt { carrier, position });
    }
    let typed = name_key(&typed);
    let mut begun = names
        .enumerate()
        .filter(|(_, name)| name_key(name).starts_with(&typed));
    let (position, _) = begun.next()?;
    if begun.next().is_some() || draft.find(path).is_ok() {
        return None;
    }
    Some(CounterAt { carrier, position })
}

fn named(draft: &Draft, at: CounterAt) -> (String, Counter) {
    let counters = &draft.carrier(at.carrier).counters;
    (counters.keys()[at.position].clone(), counters[at.position])
}

/// Makes or changes a counter. A changed one keeps what was spent, and its refill if none is given.
pub fn make(
    draft: &mut Draft,
    who: &Target,
    name: &str,
    max: i64,
    per: Option<Refill>,
) -> Result<(), Refusal> {
    let carrier = draft.find_carrier(who)?;
    let name = clean_name(name)?;
    let Ok(max @ 1..=limits::COUNT) = u64::try_from(max) else {
        return Err(
            format!("A counter cannot go up to {max}. Give 1 or more, or remove it.").into(),
        );
    };
    let counters = &draft.carrier(carrier).counters;
    let earlier = counters.iter().find(|(known, _)| same_name(known, &name));
    if earlier.is_none() && counters.len() >= limits::COUNTERS {
        return Err(format!("A carrier can have {} counters at most.", limits::COUNTERS).into());
    }
    let spent = earlier.map_or(0, |(_, counter)| counter.max - counter.left);
    let per = per.or(earlier.and_then(|(_, counter)| counter.per));
    let name = earlier.map_or(name, |(known, _)| known.clone());
    let left = max.saturating_sub(spent);

    let refill = per
        .map(|per| format!(", refilled {}", per.in_words()))
        .unwrap_or_default();
    draft.say(format!(
        "{}'s {name}: {left} of {max}{refill}.",
        draft.name(carrier)
    ));
    draft
        .carrier_mut(carrier)
        .counters
        .insert(name, Counter { left, max, per });
    Ok(())
}

pub fn spend(draft: &mut Draft, at: CounterAt, count: Count) -> Result<(), Refusal> {
    let spent = count.at_least_one()?.unwrap_or(1);
    adjust(draft, at, 0_i64.saturating_sub_unsigned(spent))
}

pub fn adjust(draft: &mut Draft, at: CounterAt, by: i64) -> Result<(), Refusal> {
    let who = draft.name(at.carrier);
    let (name, Counter { left, max, per }) = named(draft, at);
    let Some(after) = left.checked_add_signed(by) else {
        let refill = per
            .map(|per| format!(" It is refilled {}.", per.in_words()))
            .unwrap_or_default();
        let message = format!("{who}'s {name} has {left} of {max} left.{refill}");
        return Err(Refusal::because(Cause::NotEnough, message));
    };
    if after > max {
        return Err(format!("{who}'s {name} has {left}, and holds only {max}.").into());
    }
    draft.carrier_mut(at.carrier).counters[at.position].left = after;
    draft.say(format!("{who}'s {name}: {left} → {after} of {max}."));
    Ok(())
}

pub fn remove(draft: &mut Draft, at: CounterAt) {
    let (name, Counter { left, max, .. }) = named(draft, at);
    draft
        .carrier_mut(at.carrier)
        .counters
        .shift_remove_index(at.position);
    draft.say(format!(
        "Removed {}'s counter {name}, at {left} of {max}.",
        draft.name(at.carrier)
    ));
}

/// Refills a carrier's counters, and returns the names of those that were not full.
pub fn refill(draft: &mut Draft, carrier: usize, occasions: &[Refill]) -> Vec<String> {
    let mut refilled = Vec::new();
    for position in 0..draft.carrier(carrier).counters.len() {
        let (name, counter) = named(draft, CounterAt { carrier, position });
        if counter.left < counter.max && counter.per.is_some_and(|per| occasions.contains(&per)) {
            draft.carrier_mut(carrier).counters[position].left = counter.max;
            refilled.push(name);
        }
    }
    refilled
}
