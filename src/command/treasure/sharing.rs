//! Splitting a stash's coins. Each kind of coin is split by itself, and what does not divide stays.

use super::loot;
use crate::command::draft::Draft;
use crate::command::gear::arrive::{self, Manner};
use crate::command::guards::{require_everyone, require_known_kinds};
use crate::command::money::purse::{self, CoinNote};
use crate::model::Num;
use crate::parse::{Arrival, Spot, Target};
use crate::refusal::Refusal;
use crate::rules::{Vitality, names};
use crate::state::State;
use crate::text::listed;

pub struct Shareholder {
    pub carrier: usize,
    /// The holder's share, which is above zero.
    pub share: Num,
}

pub fn share(draft: &mut Draft, stash: &Target) -> Result<(), Refusal> {
    let stash = draft.find_carrier(stash)?;
    let name = draft.name(stash);
    if !draft.is_stash(stash) {
        let cause = format!("{name} is not a stash. Move the coins to one, and share that.");
        return Err(cause.into());
    }
    let holders = shareholders(draft)?;
    let total = Num::total(holders.iter().map(|holder| holder.share))?;
    let hoard = draft.load(stash).spendable();

    let mut payouts = Vec::new();
    for Shareholder { carrier, share } in holders {
        let coins = portion(&hoard, share, total)?;
        let mut stacks = purse::take(draft, stash, &coins, CoinNote::Travels)?;
        if stacks.is_empty() {
            continue;
        }
        for stack in &mut stacks {
            loot::bring_home(draft, stash, stack)?;
        }
        let arrivals = stacks.into_iter().map(Arrival::from).collect();
        let receipt = arrive::receive(draft, Spot::on(carrier), arrivals, Manner::Usual)?;
        purse::credit(draft, carrier, &coins)?;
        let who = draft.name(carrier);
        payouts.push(format!("{who} gets {}.", receipt.describe(draft)));
    }

    let hoard = purse::list_or(&draft.rules.set.coinage, &hoard, "no coins");
    if payouts.is_empty() {
        return Err(format!("{name} has {hoard}, which is too little to share out.").into());
    }
    let among = payouts.len();
    let left = what_is_left(draft, stash);
    draft.say(format!(
        "Shared {name}'s {hoard} among {among}. Left: {left}."
    ));
    draft.said.extend(payouts);
    draft.focus = None;
    Ok(())
}

pub fn shareholders_of(state: &State) -> Result<Vec<Shareholder>, Refusal> {
    require_everyone(&state.party)?;
    shareholders(&Draft::for_looking(state))
}

/// The living who are present and have a share. There is at least one.
pub fn shareholders(draft: &Draft) -> Result<Vec<Shareholder>, Refusal> {
    require_known_kinds(draft, "may be owed a share")?;
    let mut holders = Vec::new();
    for carrier in draft.present() {
        if let Some(share) = draft.load(carrier).figure_named(names::SHARE)?
            && share > Num::ZERO
            && draft.vitality(carrier) != Vitality::Dead
        {
            holders.push(Shareholder { carrier, share });
        }
    }
    if holders.is_empty() {
        return Err(Refusal::new(
            "Nobody present has a share. Set `share=1` for someone.",
        ));
    }
    Ok(holders)
}

/// `share` parts in `total` of each coin, rounded down.
fn portion(hoard: &[u64], share: Num, total: Num) -> Result<Vec<u64>, Refusal> {
    let mut coins = Vec::new();
    for &count in hoard {
        let exact = Num::from(count).times(share)?.over(total)?;
        coins.push(u64::try_from(exact.floor()).unwrap_or(0));
    }
    Ok(coins)
}

/// Describes what stays in the stash: the odd coins first, and then everything else.
fn what_is_left(draft: &Draft, stash: usize) -> String {
    let load = draft.load(stash);
    let mut left = Vec::new();
    let coins = draft.rules.set.coinage.list(&load.spendable());
    if !coins.is_empty() {
        left.push(coins);
    }
    for (index, row) in load.rows.iter().enumerate() {
        if row.is_carried() && load.coin(index).is_none() && !load.is_banked(index) {
            left.push(row.item.to_string());
        }
    }
    if left.is_empty() {
        return "nothing".to_string();
    }
    listed(left, "and")
}
