//! Who is in the party, under which names, and in what order.

use std::sync::Arc;

use crate::command::draft::Draft;
use crate::limits;
use crate::model::{Carrier, Id, Party};
use crate::parse::{clean_name, unread_file};
use crate::refusal::Refusal;

/// Adds a carrier at the end of the party, and returns its position.
pub fn add_member(draft: &mut Draft, mut carrier: Carrier) -> Result<usize, Refusal> {
    let party = &mut draft.party;
    if party.carriers.len() + party.unread.len() + draft.concealed.carriers.len()
        >= limits::CARRIERS
    {
        return Err(Refusal::new(format!(
            "A party can have {} carriers at most. Remove one first.",
            limits::CARRIERS
        )));
    }
    let concealed = draft.concealed.carriers.iter().map(|(_, carrier)| carrier);
    let last = party
        .carriers
        .iter()
        .chain(concealed)
        .filter_map(|other| other.order)
        .max();
    carrier.order = Some(last.unwrap_or(0).saturating_add(1));
    carrier.name = free_name(party, &carrier.name, None)?;
    draft.focus = Some(carrier.id);
    party.carriers.push(Arc::new(carrier));
    Ok(party.carriers.len() - 1)
}

/// The name as it is stored, unless it is taken by anyone but the carrier being `renamed`.
pub fn free_name(party: &Party, typed: &str, renamed: Option<Id>) -> Result<String, Refusal> {
    let name = clean_name(typed)?;
    for carrier in &party.carriers {
        if carrier.name == name && Some(carrier.id) != renamed {
            return Err(format!(
                "The party has someone called {name} already. Choose another name."
            )
            .into());
        }
    }
    match unread_file(party, &name) {
        Some(refusal) => Err(refusal),
        None => Ok(name),
    }
}

/// The name, or else the first of `NAME 2`, `NAME 3` and so on that nobody has.
pub fn unused_name(party: &Party, name: &str) -> String {
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut names = std::iter::once(name.to_string()).chain(numbered);
    let unused = names.find(|name| party.named(name).is_none());
    unused.unwrap_or_default()
}

/// Gives a carrier a `place` among the tabs, from 1, and numbers the others around it.
/// No carrier changes its position in the draft.
pub fn reorder(draft: &mut Draft, index: usize, place: usize) {
    let mut seats: Vec<usize> = (0..draft.party.carriers.len()).collect();
    seats.remove(index);
    seats.insert((place - 1).min(seats.len()), index);
    for (order, carrier) in (1..).zip(seats) {
        if draft.carrier(carrier).order != Some(order) {
            draft.carrier_mut(carrier).order = Some(order);
        }
    }
}
