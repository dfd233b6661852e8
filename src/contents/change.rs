//! What a change does to one carrier, worded as before → after.
//!
//! Throughout, `index` is the carrier's place in the state before.

use std::sync::Arc;

use crate::rules::Sheet;
use crate::state::State;

/// Returns the carrier's sheet after the change, unless the change left it alone.
pub fn changed_sheet<'a>(before: &State, after: &'a State, index: usize) -> Option<&'a Sheet> {
    let id = before.party.carriers.get(index)?.id;
    let sheet = &after.sheets[after.party.position(id)?];
    (!Arc::ptr_eq(sheet, &before.sheets[index])).then_some(sheet)
}

/// That carrier's coins before and after, if they change.
pub fn purse_change(before: &State, after: &State, index: usize) -> Option<String> {
    let now = &changed_sheet(before, after, index)?.coins;
    let was = &before.sheets[index].coins;
    let words = |coins| match before.rules.set.coinage.list(coins) {
        list if list.is_empty() => "nothing".to_string(),
        list => list,
    };
    let name = before.name(index);
    (was != now).then(|| format!("{name}'s purse: {} → {}", words(was), words(now)))
}

/// `Bess: 73 → 93 lb, 11.5 → 13.5 bulk`, and the pace, if that carrier's load changes.
pub fn load_change(before: &State, after: &State, index: usize) -> Option<String> {
    let now = changed_sheet(before, after, index)?;
    let was = &before.sheets[index];
    let mut parts = Vec::new();
    for (was, now) in was.gauges.iter().zip(&now.gauges) {
        if was.value != now.value {
            parts.push(format!("{} → {}", was.reading(), now.amount(now.value)));
        }
    }
    if parts.is_empty() && was.pace() == now.pace() {
        return None;
    }
    parts.extend(pace_change(was, now));
    Some(format!("{}: {}", before.name(index), parts.join(", ")))
}

/// The pace before and after, or just the pace if it stays.
pub fn pace_change(was: &Sheet, now: &Sheet) -> Option<String> {
    match (was.pace_label(), now.pace_label()) {
        (Some(was), Some(now)) => Some(was.change_to(&now)),
        (Some(was), None) => Some(format!("{was} → none")),
        (None, now) => now.map(|now| now.to_string()),
    }
}
