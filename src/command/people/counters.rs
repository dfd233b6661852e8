//! Counters: making them, spending from them, and refilling them.

use crate::command::count::Count;
use crate::command::draft::Draft;
use crate::command::fight::rolling;
use crate::limits;
use crate::model::{Carrier, Counter, Refill};
use crate::parse::{Target, clean_name};
use crate::refusal::{Cause, Refusal};
use crate::rules::{self, CounterState};
use crate::text::same_name;

/// A counter as it was when it was found.
#[derive(Clone)]
pub struct CounterAt {
    pub carrier: usize,
    pub counter: CounterState,
}

/// The carrier's counter that has just this name.
pub fn named(draft: &Draft, carrier: usize, name: &str) -> Result<Option<CounterAt>, Refusal> {
    let mut counters = rules::counters(&draft.load(carrier))?.into_iter();
    let found = counters.find(|counter| same_name(&counter.name, name));
    Ok(found.map(|counter| CounterAt { carrier, counter }))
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
    let earlier = named(draft, carrier, &name)?.map(|at| at.counter);
    let is_another = !earlier.as_ref().is_some_and(|counter| counter.is_own);
    if is_another && draft.carrier(carrier).counters.len() >= limits::COUNTERS {
        return Err(format!("A carrier can have {} counters at most.", limits::COUNTERS).into());
    }
    let spent = earlier
        .as_ref()
        .map_or(0, |counter| counter.max - counter.left);
    let per = per.or(earlier.as_ref().and_then(|counter| counter.per));
    let name = earlier.map_or(name, |counter| counter.name);
    draft.carrier_mut(carrier).spent.shift_remove(&name);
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

pub fn spend(draft: &mut Draft, at: &CounterAt, count: Count) -> Result<(), Refusal> {
    let spent = count.at_least_one()?.unwrap_or(1);
    adjust(draft, at, 0_i64.saturating_sub_unsigned(spent))?;
    if spent == 1 {
        rolling::follow_spending(draft, at)?;
    }
    Ok(())
}

pub fn adjust(draft: &mut Draft, at: &CounterAt, by: i64) -> Result<(), Refusal> {
    let who = draft.name(at.carrier);
    let CounterState {
        name,
        left,
        max,
        per,
        ..
    } = &at.counter;
    let Some(after) = left.checked_add_signed(by) else {
        let refill = per
            .map(|per| format!(" It is refilled {}.", per.in_words()))
            .unwrap_or_default();
        let message = format!("{who}'s {name} has {left} of {max} left.{refill}");
        return Err(Refusal::because(Cause::NotEnough, message));
    };
    if after > *max {
        return Err(format!("{who}'s {name} has {left}, and holds only {max}.").into());
    }
    store(draft, at, after);
    draft.say(format!("{who}'s {name}: {left} → {after} of {max}."));
    Ok(())
}

/// Of the rules' counters only what is spent is kept, so that stays spent when a maximum rises.
pub fn store(draft: &mut Draft, CounterAt { carrier, counter }: &CounterAt, left: u64) {
    let carrier = draft.carrier_mut(*carrier);
    if let Some(own) = carrier.counters.get_mut(&counter.name) {
        own.left = left;
        return;
    }
    carrier
        .spent
        .retain(|name, _| *name == counter.name || !same_name(name, &counter.name));
    match counter.max - left {
        0 => carrier.spent.shift_remove(&counter.name),
        spent => carrier.spent.insert(counter.name.clone(), spent),
    };
}

pub fn remove(draft: &mut Draft, at: &CounterAt) -> Result<(), Refusal> {
    let who = draft.name(at.carrier);
    let CounterState {
        name, left, max, ..
    } = &at.counter;
    if draft
        .carrier_mut(at.carrier)
        .counters
        .shift_remove(name)
        .is_none()
    {
        return Err(Refusal::new(format!(
            "The rules give {who} {name}. To change it, make a counter of that name."
        )));
    }
    draft.say(format!(
        "Removed {who}'s counter {name}, at {left} of {max}."
    ));
    Ok(())
}

/// Gives back what these occasions do, and names each counter that gained. One that is still not
/// full has its count too.
pub fn refill(
    draft: &mut Draft,
    carrier: usize,
    occasions: &[Refill],
) -> Result<Vec<String>, Refusal> {
    let Carrier {
        counters, spent, ..
    } = draft.carrier(carrier);
    if counters.is_empty() && spent.is_empty() {
        return Ok(Vec::new());
    }
    let mut refilled = Vec::new();
    for counter in rules::counters(&draft.load(carrier))? {
        let left = counter.left + rules::regained(&draft.load(carrier), &counter, occasions)?;
        if left > counter.left {
            refilled.push(match counter.max {
                max if left < max => format!("{} (to {left} of {max})", counter.name),
                _ => counter.name.clone(),
            });
            store(draft, &CounterAt { carrier, counter }, left);
        }
    }
    Ok(refilled)
}
