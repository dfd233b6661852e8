//! The ledger's record of treasure found and lost, and closing it.
//!
//! Treasure is found when it comes into the party's hands. What the GM adds to a place or a foe is
//! only marked as `unfound`, and is booked when someone takes it.

use std::collections::{BTreeMap, HashMap};

use crate::command::draft::Draft;
use crate::model::{Gain, Id, Item, Ledger, walk, walk_mut};
use crate::refusal::Refusal;
use crate::rules::{Fault, Group, Load};

/// Runs a step that adds, removes or revalues a carrier's gear, and books the difference.
pub fn counting_treasure<T>(
    draft: &mut Draft,
    carrier: usize,
    step: impl FnOnce(&mut Draft) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let before = treasure(&draft.load(carrier), Item::found);
    let result = if draft.group(carrier) == Group::Party {
        step(draft)?
    } else {
        marking_as_unfound(draft, carrier, step)?
    };
    // A sheet with an error must stay editable, or the error could not be mended.
    if !draft.is_outsider(carrier)
        && let Ok(before) = before
        && let Ok(after) = treasure(&draft.load(carrier), Item::found)
    {
        let ledger = &mut draft.carrier_mut(carrier).ledger;
        for (name, gain) in after {
            ledger.gain(&name, gain)?;
        }
        for (name, had) in before {
            ledger.gain(&name, had.negated())?;
        }
    }
    Ok(result)
}

/// Pieces that the step adds are not yet found, and those are the first that it takes away.
fn marking_as_unfound<T>(
    draft: &mut Draft,
    carrier: usize,
    step: impl FnOnce(&mut Draft) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let items = draft.carrier(carrier).all_items();
    let found: HashMap<Id, u64> = items.map(|item| (item.id, item.found())).collect();
    let result = step(draft)?;
    for item in &mut draft.carrier_mut(carrier).items {
        walk_mut(item, &mut |item| {
            item.unfound = item
                .count
                .saturating_sub(found.get(&item.id).copied().unwrap_or(0));
        });
    }
    Ok(result)
}

/// So many `pieces` of each treasure of a load, by name.
fn treasure(load: &Load<'_>, pieces: fn(&Item) -> u64) -> Result<BTreeMap<String, Gain>, Fault> {
    tally(load, |row| {
        Ok(if load.is_treasure(row)? {
            pieces(load.rows[row].item)
        } else {
            0
        })
    })
}

fn tally(
    load: &Load<'_>,
    pieces: impl Fn(usize) -> Result<u64, Fault>,
) -> Result<BTreeMap<String, Gain>, Fault> {
    let mut all = Ledger::default();
    for (index, row) in load.rows.iter().enumerate() {
        let count = pieces(index)?.into();
        let value = load.worth(index)?.unwrap_or_default().times(count)?;
        all.gain(&row.item.name, Gain { count, value })?;
    }
    Ok(all.gained)
}

/// Books the unfound pieces of an item, and of all that is in it, as found by `finder`.
pub fn book_found(draft: &mut Draft, finder: usize, item: &mut Item) -> Result<(), Refusal> {
    if walk(std::slice::from_ref(item)).all(|(_, one)| one.unfound == 0) {
        return Ok(());
    }
    let unfound = |one: &Item| one.unfound.min(one.count);
    for (name, gain) in draft.rules.describe(item, |load| treasure(load, unfound))? {
        draft.carrier_mut(finder).ledger.gain(&name, gain)?;
    }
    walk_mut(item, &mut |one| one.unfound = 0);
    Ok(())
}

/// Which way gear of the party's passes between it and a foe or a hoard.
#[derive(Clone, Copy, PartialEq)]
pub enum Fortune {
    Lost,
    Recovered,
}

/// Any gear counts, and not only treasure. Pieces that were never found do not.
pub fn book_lost(
    draft: &mut Draft,
    carrier: usize,
    item: &Item,
    fortune: Fortune,
) -> Result<(), Refusal> {
    let things = draft.rules.describe(item, |load| {
        tally(load, |row| Ok(load.rows[row].item.found()))
    })?;
    for (name, loss) in things {
        let loss = if fortune == Fortune::Lost {
            loss
        } else {
            loss.negated()
        };
        draft.carrier_mut(carrier).ledger.lose(&name, loss)?;
    }
    Ok(())
}

pub fn close(draft: &mut Draft) -> Result<(), Refusal> {
    for index in 0..draft.party.carriers.len() {
        if draft.carrier(index).ledger != Ledger::default() {
            draft.carrier_mut(index).ledger = Ledger::default();
        }
    }
    let settings = &mut draft.party.settings;
    settings.departed.clear();
    settings.ledger_since = Some(settings.clock);
    draft.say("Closed the ledger.");
    Ok(())
}
