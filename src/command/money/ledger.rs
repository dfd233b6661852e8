//! The ledger's record of treasure gained and lost, and closing it.

use std::collections::BTreeMap;

use crate::command::draft::Draft;
use crate::model::{Gain, Ledger};
use crate::refusal::Refusal;
use crate::rules::Fault;

/// Runs a step that can bring treasure into the party or out of it, and books the difference.
pub fn counting_treasure<T>(
    draft: &mut Draft,
    carrier: usize,
    step: impl FnOnce(&mut Draft) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let before = treasure(draft, carrier);
    let result = step(draft)?;
    // A sheet with an error must stay editable, or the error could not be mended.
    if let Ok(before) = before
        && let Ok(after) = treasure(draft, carrier)
    {
        for (name, gain) in after {
            draft.carrier_mut(carrier).ledger.gain(&name, gain)?;
        }
        for (name, had) in before {
            let loss = Gain {
                count: had.count.negated(),
                value: had.value.negated(),
            };
            draft.carrier_mut(carrier).ledger.gain(&name, loss)?;
        }
    }
    Ok(result)
}

/// All that a carrier has of each treasure, by name.
fn treasure(draft: &Draft, carrier: usize) -> Result<BTreeMap<String, Gain>, Fault> {
    let load = draft.load(carrier);
    let mut found = Ledger::default();
    for (index, row) in load.rows.iter().enumerate() {
        if load.is_treasure(index)? {
            let count = row.count.into();
            let value = load.worth(index)?.unwrap_or_default().times(count)?;
            found.gain(&row.item.name, Gain { count, value })?;
        }
    }
    Ok(found.gained)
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
