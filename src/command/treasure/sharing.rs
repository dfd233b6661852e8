//! Splitting a stash's coins. Each kind of coin is split by itself, and what does not divide stays.

use super::{loot, ownership};
use crate::command::draft::Draft;
use crate::command::gear::arrive::{self, Manner};
use crate::command::guards::{require_everyone, require_known_kinds};
use crate::command::money::purse::{self, CoinNote};
use crate::model::Num;
use crate::parse::{Arrival, Spot, Target};
use crate::refusal::Refusal;
use crate::rules::{Group, Vitality, names};
use crate::state::State;
use crate::text::listed;

pub struct Shareholder {
    pub carrier: usize,
    /// The holder's share, which is above zero.
    pub share: Num,
}

/// With an `amount`, the rest stays.
pub fn share(draft: &mut Draft, stash: &Target, amount: &str) -> Result<(), Refusal> {
    let stash = draft.find_carrier(stash)?;
    let name = draft.name(stash);
    require_the_partys(draft, stash)?;
    let holders = treasure_holders(draft, stash)?;
    let total = Num::total(holders.iter().map(|holder| holder.share))?;
    let hoard = match amount.trim() {
        "" => draft.load(stash).spendable(),
        amount => coins_made_ready(draft, stash, amount, holders[0].carrier)?,
    };

    let mut payouts = Vec::new();
    for Shareholder { carrier, share } in holders {
        let coins = portion(&hoard, share, total)?;
        let mut stacks = purse::take(draft, Spot::on(stash), &coins, CoinNote::Travels)?;
        if stacks.is_empty() {
            continue;
        }
        for stack in &mut stacks {
            ownership::change_hands(draft, stack, stash, carrier, false)?;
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

/// Refuses anything but a stash, a hoard or a fallen foe.
pub fn require_the_partys(draft: &Draft, source: usize) -> Result<(), Refusal> {
    let name = draft.name(source);
    if draft.is_shop(source) {
        return Err(format!("{name} is a shop, so what it has must be bought.").into());
    }
    let is_fallen_foe = draft.group(source) == Group::Foe && draft.vitality(source).is_fallen();
    if !draft.is_stash(source) && !is_fallen_foe {
        return Err(
            format!("{name} is not a stash. Move the coins to one, and share that.").into(),
        );
    }
    Ok(())
}

/// The coins of a typed amount. If the stash lacks those, it changes others for them first.
fn coins_made_ready(
    draft: &mut Draft,
    stash: usize,
    amount: &str,
    finder: usize,
) -> Result<Vec<u64>, Refusal> {
    let rules = draft.rules.clone();
    let coinage = &rules.set.coinage;
    let asked = purse::coins_for(coinage, amount)?;
    let held = draft.load(stash).spendable();
    if held.iter().zip(&asked).all(|(held, asked)| held >= asked) {
        return Ok(asked);
    }
    let settlement = purse::hand_over(draft, Spot::on(stash), &asked, finder)?;
    let mut brought_home = settlement.brought_home;
    brought_home.0 += settlement.new_loot;
    loot::book_home(draft, stash, coinage.to_value(settlement.new_loot)?)?;
    let mut coins = purse::minted(coinage, &asked, brought_home);
    // They have been booked as found, and must not be again.
    coins
        .iter_mut()
        .for_each(|stack| loot::mark(stack, draft.is_outsider(stash)));
    purse::give(draft, stash, coins)?;
    Ok(asked)
}

/// Those who take a share of what is in `source`.
pub fn shareholders_of(state: &State, source: usize) -> Result<Vec<Shareholder>, Refusal> {
    let draft = Draft::for_looking(state);
    require_everyone(&draft.party)?;
    treasure_holders(&draft, source)
}

/// The people with a share, and then any stash with one, which is a fund of the party's.
fn treasure_holders(draft: &Draft, source: usize) -> Result<Vec<Shareholder>, Refusal> {
    let mut holders = shareholders(draft)?;
    for carrier in (0..draft.party.carriers.len()).filter(|&one| one != source) {
        if draft.is_stash(carrier)
            && draft.rules.is_with_party(draft.carrier(carrier))
            && let Some(share) = draft.load(carrier).figure_named(names::SHARE)?
            && share > Num::ZERO
        {
            holders.push(Shareholder { carrier, share });
        }
    }
    Ok(holders)
}

/// The living who are present and have a share. There is at least one.
pub fn shareholders(draft: &Draft) -> Result<Vec<Shareholder>, Refusal> {
    require_known_kinds(draft, "may be owed a share")?;
    let mut holders = Vec::new();
    for carrier in draft.present() {
        if let Some(share) = draft.load(carrier).figure_named(names::SHARE)?
            && share > Num::ZERO
            && !draft.is_stash(carrier)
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
        if row.is_carried() && load.coin(index).is_none() && !load.is_reserved(index) {
            left.push(row.item.to_string());
        }
    }
    if left.is_empty() {
        return "nothing".to_string();
    }
    listed(left, "and")
}
