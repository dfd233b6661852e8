//! Moving a stack, to another container or another carrier.

use std::fmt::Display;

use super::arrive::{self, Manner};
use super::wearing::free_places;
use super::{charges, ground, stacks};
use crate::command::count::{ALL, Count};
use crate::command::draft::{Draft, ItemAt};
use crate::command::guards;
use crate::command::money::{accounts, purse};
use crate::command::treasure::ownership;
use crate::model::{Id, Item};
use crate::parse::{Spot, Target};
use crate::refusal::Refusal;
use crate::rules::{Group, is_loot, owner_of};

pub fn move_item(
    draft: &mut Draft,
    path: &Target,
    to: &Target,
    count: Count,
    manner: Manner,
    as_loot: bool,
) -> Result<(), Refusal> {
    let rows = match stacks::draw_on(draft, path, count, ALL, draft.find(to).ok())? {
        Some(rows) => rows,
        None => {
            let at = draft.find_item(path, |item| item.count > 0)?;
            vec![(at, draft.pieces(at, count, ALL)?)]
        }
    };
    let to = accounts::find_or_open(draft, to)?;
    for (at, count) in rows {
        move_row(draft, at, to, count, manner, as_loot)?;
    }
    Ok(())
}

fn move_row(
    draft: &mut Draft,
    at: ItemAt,
    to: Spot,
    count: u64,
    manner: Manner,
    as_loot: bool,
) -> Result<(), Refusal> {
    let what = draft.item(at)?.pieces(count);
    if is_within(draft, to, at) {
        let cause = format!("{what} cannot go inside itself. Take the inner container out first.");
        return Err(cause.into());
    }
    if draft.spot_of(at) == to {
        return Err(
            format!("{what} is there already. Name another container, or someone else.").into(),
        );
    }

    let stays_with_carrier = at.carrier == to.carrier;
    // What is taken out of a container must not be put straight back.
    let is_worn_again = ownership::was_equipped_by(draft.item(at)?, &draft.name(to.carrier));
    let is_returned = owner_of(draft.item(at)?) == Some(&draft.name(to.carrier));
    // Nor may a foe put it away, since the answer would name its container.
    let manner = if stays_with_carrier || draft.group(to.carrier) == Group::Foe {
        Manner::Loose
    } else if is_returned && manner == Manner::Usual && !is_worn_again {
        Manner::Packed
    } else {
        manner
    };
    let remark = ground::remark_on_taking(draft, at);
    let from = draft.spot_of(at);
    let mut item = draft.take(at, count)?;
    if !stays_with_carrier {
        if !draft.is_outsider(to.carrier) {
            guards::require_up(draft, to.carrier)?;
        }
        charges::end_attunement(&mut item);
        ownership::change_hands(draft, &mut item, at.carrier, to.carrier, as_loot)?;
    }
    book_banking(draft, from, to, &item)?;
    let may_be_taken_for_loot =
        !is_loot(&item) && !is_returned && is_beside_a_haul(draft, at.carrier, to.carrier);
    let is_loot_put_by = is_loot(&item) && draft.is_home(to.carrier);
    let id = item.id;
    let manner_on_arrival = if is_worn_again && manner == Manner::Usual {
        Manner::Loose
    } else {
        manner
    };
    let receipt = arrive::receive(draft, to, vec![item.into()], manner_on_arrival)?;

    let giver = draft.name(at.carrier);
    if is_worn_again && to.item.is_none() && manner == Manner::Usual {
        wear_again(draft, to.carrier, id)?;
    }
    let place = receipt.whereabouts(draft);
    if stays_with_carrier {
        draft.say(rearranged(&giver, what, &place));
    } else {
        let taker = draft.name(to.carrier);
        draft.say(format!("Moved {what} from {giver} to {taker}: {place}."));
        if may_be_taken_for_loot {
            draft.say(format!("{what} is {taker}'s own, unless marked as loot."));
        } else if is_loot_put_by {
            draft.say("It is still loot, and earns experience once it is unloaded or divided.");
        }
    }
    draft.said.extend(remark);
    ground::remark_on_putting(draft, to);
    Ok(())
}

/// Whether a move is out of a stash, while loot is on its way home.
fn is_beside_a_haul(draft: &Draft, from: usize, to: usize) -> bool {
    let is_parked = |index: usize| draft.rules.is_parked(&draft.party, index);
    let mut carriers = draft.party.carriers.iter().enumerate();
    is_parked(from)
        && !is_parked(to)
        && carriers.any(|(index, one)| !is_parked(index) && one.all_items().any(is_loot))
}

/// It is equipped as it was, unless something has taken its place meanwhile.
fn wear_again(draft: &mut Draft, carrier: usize, id: Id) -> Result<(), Refusal> {
    let at = ItemAt { carrier, id };
    let free = free_places(draft, at)?;
    let item = draft.item_mut(at)?;
    item.equipped = item.count <= free;
    Ok(())
}

/// Books one's own coins as put by, or as drawn from an account.
fn book_banking(draft: &mut Draft, from: Spot, to: Spot, item: &Item) -> Result<(), Refusal> {
    let is_account = |spot| accounts::account_around(draft, spot).is_some();
    let (is_withdrawal, is_deposit) = (is_account(from), is_account(to));
    let is_put_by = draft.group(from.carrier) == Group::Party
        && !draft.is_stash(from.carrier)
        && draft.is_home(to.carrier);
    if is_loot(item) || !(is_withdrawal || is_deposit || is_put_by) {
        return Ok(());
    }
    let coins = draft.rules.describe(item, |load| {
        load.coins_in(|row| !is_loot(load.rows[row].item))
    });
    let value = purse::value_of(&draft.rules.set.coinage, &coins)?;
    if is_withdrawal {
        purse::book_banked(draft, accounts::holder(draft, from), value.negated())?;
    }
    if is_deposit {
        purse::book_banked(draft, accounts::holder(draft, to), value)?;
    } else if is_put_by {
        purse::book_banked(draft, from.carrier, value)?;
    }
    Ok(())
}

/// The sentence for a move that stays on one carrier.
pub fn rearranged(who: &str, what: impl Display, place: &str) -> String {
    format!("Moved {who}'s {what}: now {place}.")
}

/// Whether the spot is the item itself, or somewhere inside it.
fn is_within(draft: &Draft, spot: Spot, at: ItemAt) -> bool {
    let Some(container) = spot.item else {
        return false;
    };
    let trail = draft.carrier(spot.carrier).trail(container);
    spot.carrier == at.carrier && trail.iter().any(|around| around.id == at.id)
}
