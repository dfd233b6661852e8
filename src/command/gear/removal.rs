//! Taking an item or a carrier out of the party for good.

use crate::command::count::{ALL, Count};
use crate::command::draft::{Draft, ItemAt};
use crate::command::money::ledger::counting_treasure;
use crate::command::road::riding;
use crate::model::{Item, Ledger, walk};
use crate::refusal::{Refusal, Remedy};
use crate::text::{LONGEST_LIST, counted, join, listed};

/// What becomes of the gear in or on whatever is removed.
#[derive(Clone, Copy, PartialEq)]
pub enum Inside {
    /// The gear spills out of a container. A carrier has nowhere to spill it, and is not removed.
    Stays,
    Goes,
}

pub fn remove_item(
    draft: &mut Draft,
    at: ItemAt,
    count: Count,
    inside: Inside,
) -> Result<(), Refusal> {
    let count = draft.pieces(at, count, ALL)?;
    let removed = counting_treasure(draft, at.carrier, |draft| discard(draft, at, count, inside))?;
    let contents = if removed.contents.is_empty() {
        String::new()
    } else if inside == Inside::Goes {
        let names = name_removed(draft, &removed.contents);
        format!(", with what was in it: {names}")
    } else {
        let rows = counted(removed.contents.len(), "row");
        format!("; the {rows} in it spilled out")
    };
    let who = draft.name(at.carrier);
    draft.say(format!("Removed {who}'s {removed}{contents}."));
    Ok(())
}

/// Takes pieces out of the party. Returns them as they were, contents and all.
pub fn discard(draft: &mut Draft, at: ItemAt, count: u64, inside: Inside) -> Result<Item, Refusal> {
    let spot = draft.spot_of(at);
    let removed = draft.take(at, count)?;
    if inside == Inside::Stays {
        for inner in &removed.contents {
            let spilled = Item {
                dropped: inner.dropped || removed.dropped,
                equipped: false,
                ..inner.clone()
            };
            draft.put(spot, spilled)?;
        }
    }
    Ok(removed)
}

pub fn remove_carrier(draft: &mut Draft, index: usize, inside: Inside) -> Result<(), Refusal> {
    let name = draft.name(index);
    let rows = draft
        .carrier(index)
        .all_items()
        .filter(|item| item.count > 0)
        .count();
    if rows > 0 && inside == Inside::Stays {
        let cause = format!("{name} still has {} of gear.", counted(rows, "row"));
        return Err(Refusal::new(cause).with_remedy(Remedy::RemoveContents));
    }
    let gear = counting_treasure(draft, index, |draft| {
        Ok(std::mem::take(&mut draft.carrier_mut(index).items))
    })?;
    riding::redirect_riders(draft, index, None)?;

    let removed = draft.party.carriers.remove(index);
    // Its part of the ledger outlives its file.
    if removed.ledger != Ledger::default() && !removed.hidden {
        let departed = &mut draft.party.settings.departed;
        departed
            .entry(name.clone())
            .or_default()
            .absorb(&removed.ledger)?;
    }
    if rows > 0 {
        let gear = name_removed(draft, &gear);
        draft.say(format!("Removed {name}, with {gear}."));
    } else {
        draft.say(format!("Removed {name}."));
    }
    Ok(())
}

/// Names what a removal takes with it. If that is too much for a sentence, the log has the rest.
fn name_removed(draft: &mut Draft, items: &[Item]) -> String {
    const MOST_LOGGED: usize = 400;
    let names: Vec<String> = walk(items)
        .filter(|(_, item)| item.count > 0)
        .map(|(_, item)| item.to_string())
        .collect();
    if names.len() > LONGEST_LIST {
        let unsaid = &names[LONGEST_LIST - 1..];
        let logged = join(unsaid.iter().take(MOST_LOGGED), ", ");
        let end = if unsaid.len() > MOST_LOGGED {
            "…"
        } else {
            "."
        };
        draft.detail.push(format!("Those were: {logged}{end}"));
    }
    listed(names, "and")
}
