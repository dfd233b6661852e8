//! Accounts. Each is a container in a stash that has its holder's name, such as `Vault/Ada`.
//!
//! A *purse* is wherever coins are paid from or into: a carrier, or an account.

use crate::command::draft::Draft;
use crate::model::{Figure, Item, Num};
use crate::parse::{Spot, Target};
use crate::refusal::{Cause, Refusal};
use crate::rules::{Group, is_account_of, names};
use crate::text::same_name;

/// A carrier, or an account that exists.
pub fn find_purse(draft: &Draft, target: &Target) -> Result<Spot, Refusal> {
    let spot = match (draft.find(target), named_account(draft, target)) {
        (Ok(spot), _) if is_purse(draft, spot) => return Ok(spot),
        (_, Some((stash, holder))) => {
            let message = format!(
                "{} has no account at {}.",
                draft.name(holder),
                draft.name(stash)
            );
            return Err(Refusal::because(Cause::NotFound, message));
        }
        (found, None) => found?,
    };
    let name = draft.name(spot.carrier);
    Err(format!("That is an item. Name a carrier, such as `{name}`.").into())
}

/// Where a path leads. One such as `Vault/Ada` opens her account if she has none.
pub fn find_or_open(draft: &mut Draft, target: &Target) -> Result<Spot, Refusal> {
    if let Some((stash, holder)) = named_account(draft, target) {
        let name = draft.name(holder);
        // A container that happens to have her name stays what it is.
        let is_namesake = |item: &Item| same_name(&item.name, &name) && !is_account_of(item, &name);
        if !draft.carrier(stash).all_items().any(is_namesake) {
            return open(draft, stash, holder);
        }
    }
    draft.find(target)
}

/// The stash and the holder, for a path of a stash and the whole name of someone who can have an
/// account.
fn named_account(draft: &Draft, target: &Target) -> Option<(usize, usize)> {
    let (stash, name) = target.carrier_and_name(&draft.party)?;
    let holder = draft.party.named(&name)?;
    let has_hands = draft.kind(holder)?.has_hands();
    let can_hold = has_hands && draft.group(holder) == Group::Party;
    (can_hold && draft.is_stash(stash) && !draft.is_outsider(stash)).then_some((stash, holder))
}

fn is_purse(draft: &Draft, spot: Spot) -> bool {
    spot.item.is_none() || account_around(draft, spot).map(|account| account.id) == spot.item
}

/// The account that a spot is, or is in.
pub fn account_around(draft: &Draft, spot: Spot) -> Option<&Item> {
    let trail = draft.carrier(spot.carrier).trail(spot.item?);
    let account = trail.into_iter().find(|item| item.has_tag(names::BANKED));
    account.filter(|_| draft.is_stash(spot.carrier))
}

/// The holder of the account that a spot is in, or else the spot's own carrier.
pub fn holder(draft: &Draft, spot: Spot) -> usize {
    let holder = account_around(draft, spot).and_then(|account| draft.party.named(&account.name));
    holder.unwrap_or(spot.carrier)
}

/// `Ada`, or `Ada's account at Vault`.
pub fn describe(draft: &Draft, purse: Spot) -> String {
    let name = draft.name(purse.carrier);
    match account_around(draft, purse) {
        Some(account) => format!("{}'s account at {name}", account.name),
        None => name,
    }
}

/// An account is its holder's to spend, so it buys only for them, or for a beast or a store.
pub fn require_own_use(draft: &Draft, purse: Spot, buyer: usize) -> Result<(), Refusal> {
    let is_another =
        holder(draft, purse) != buyer && draft.kind(buyer).is_some_and(|kind| kind.has_hands());
    if purse.item.is_none() || !is_another || draft.force {
        return Ok(());
    }
    let message = format!(
        "{} cannot spend from {}.",
        draft.name(buyer),
        describe(draft, purse)
    );
    Err(Refusal::because(Cause::NotAllowed, message).overrulable())
}

/// The holder's account in a stash, which is made if there is none.
pub fn open(draft: &mut Draft, stash: usize, holder: usize) -> Result<Spot, Refusal> {
    let name = draft.name(holder);
    let mut items = draft.carrier(stash).items.iter();
    let id = match items.find(|item| is_account_of(item, &name)) {
        Some(account) => account.id,
        None => {
            let mut account = Item::new(name, 1);
            account.custom = true;
            account.set_tag(names::BANKED, true);
            account.set_tag(names::CONTAINER, true);
            let weight = Figure::Number(Num::ZERO);
            account.figures.insert(names::WEIGHT.to_string(), weight);
            let id = account.id;
            draft.put(Spot::on(stash), account)?;
            id
        }
    };
    Ok(Spot {
        carrier: stash,
        item: Some(id),
    })
}
