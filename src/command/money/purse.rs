//! The coins that a carrier has, wherever they lie in its gear.
//!
//! Coins are given as a count for each coin of the coinage, in its order. Amounts are whole numbers
//! of the smallest coin, so value is conserved exactly.

use super::accounts;
use crate::command::draft::{Draft, ItemAt};
use crate::command::gear::arrive::{self, Manner};
use crate::command::treasure::loot;
use crate::command::treasure::ownership;
use crate::limits;
use crate::model::{Id, Item, Num};
use crate::parse::{Arrival, Spot};
use crate::refusal::{Cause, Refusal};
use crate::rules::{Coinage, Load, is_loot};
use crate::text::{clip, listed};

/// What becomes of a note on a stack when its last coins are taken.
#[derive(Clone, Copy, PartialEq)]
pub enum CoinNote {
    /// The note outlives the coins that are spent, on a row with a count of zero.
    Stays,
    Travels,
}

/// An amount of money, in the smallest coin, that has earned its experience already. Coins that
/// are changed, paid on or got by a sale are new pieces, and this carries that fact over to them.
#[derive(Clone, Copy, Default)]
pub struct BroughtHome(pub u64);

impl BroughtHome {
    pub const ALL: Self = Self(u64::MAX);

    /// The amount that has been brought home among these stacks of coins.
    pub fn among(coinage: &Coinage, stacks: &[Item]) -> Self {
        let worth = |stack: &Item| {
            let coin = coinage.position(stack.link()?)?;
            Some(coinage.coins[coin].worth.saturating_mul(stack.brought_home))
        };
        Self(stacks.iter().filter_map(worth).fold(0, u64::saturating_add))
    }

    /// Takes up to `amount` off this sum, and returns what was taken.
    pub fn split_off(&mut self, amount: u64) -> Self {
        let part = self.0.min(amount);
        self.0 -= part;
        Self(part)
    }
}

/// How a price was met.
pub struct Settlement {
    /// The coins that the other side ends up with.
    pub handed: Vec<u64>,
    /// How much of `handed` had been brought home.
    pub brought_home: BroughtHome,
    /// How much of `handed` was loot that had not been brought home, in the smallest coin.
    pub new_loot: u64,
    /// A clause on the coins used and the change, to follow the price. Empty if it was paid as
    /// asked.
    pub clause: String,
}

/// Pays `asked`, and books it as spent.
pub fn spend(
    draft: &mut Draft,
    purse: Spot,
    asked: &[u64],
    reason: Option<&str>,
) -> Result<Settlement, Refusal> {
    let payer = accounts::holder(draft, purse);
    let settlement = hand_over(draft, purse, asked, payer)?;
    if draft.is_outsider(payer) {
        return Ok(settlement);
    }
    let value = value_of(&draft.rules.set.coinage, asked)?;
    let ledger = &mut draft.carrier_mut(payer).ledger;
    ledger.spent = ledger.spent.plus(value)?;
    if let Some(reason) = reason {
        ledger.give_reason(reason, value)?;
    }
    Ok(settlement)
}

/// Pays `asked` from the payer's own coins, and takes change. Loot only makes up what those lack.
/// Coins that were not yet found are booked as found by `finder`.
pub fn hand_over(
    draft: &mut Draft,
    purse: Spot,
    asked: &[u64],
    finder: usize,
) -> Result<Settlement, Refusal> {
    let rules = draft.rules.clone();
    let coinage = &rules.set.coinage;
    let load = draft.load(purse.carrier);
    let carried = load.coins_in(|row| is_in(&load, row, purse));
    let own = load.coins_in(|row| is_in(&load, row, purse) && !is_loot(load.rows[row].item));
    let from_loot = coinage
        .worth_of(asked)
        .saturating_sub(coinage.worth_of(&own));
    let paid = if from_loot == 0 {
        coinage.payment(&own, asked)
    } else {
        with_loot(coinage, &carried, &own, from_loot)
    };
    let Some(paid) = paid else {
        let short = coinage
            .worth_of(asked)
            .saturating_sub(coinage.worth_of(&carried));
        return Err(Refusal::because(
            Cause::NotEnough,
            format!(
                "{} cannot pay {}, carrying {}: {} short.",
                accounts::describe(draft, purse),
                coinage.list(asked),
                list_or(coinage, &carried, "no coins"),
                coinage.list(&coinage.change(short))
            ),
        ));
    };
    let mut taken = take(draft, purse, &paid, CoinNote::Stays)?;
    for stack in &mut taken {
        ownership::change_hands(draft, stack, purse.carrier, finder, false)?;
    }
    if purse.item.is_some() {
        let withdrawn = value_of(coinage, asked)?.negated();
        book_banked(draft, accounts::holder(draft, purse), withdrawn)?;
    }
    let mut brought_home = BroughtHome::among(coinage, &taken);

    let loot: Vec<Item> = taken.into_iter().filter(is_loot).collect();
    let mut settlement = Settlement {
        handed: asked.to_vec(),
        new_loot: from_loot.saturating_sub(BroughtHome::among(coinage, &loot).0),
        brought_home: brought_home.split_off(coinage.worth_of(asked)),
        clause: String::new(),
    };
    let change = coinage.worth_of(&paid) - coinage.worth_of(asked);
    if change > 0 {
        let mut stacks = minted(coinage, &coinage.change(change), brought_home);
        for stack in &mut stacks {
            // Change that stays with an outsider has been found, as what is marked as loot has.
            let is_found_there = draft.is_outsider(purse.carrier) && !draft.is_outsider(finder);
            loot::mark(stack, from_loot > 0 || is_found_there);
        }
        let change = give_at(draft, purse, stacks)?;
        if from_loot == 0 {
            settlement.clause = format!(", with {}; change {change}", coinage.list(&paid));
        }
    } else if paid != asked {
        settlement.clause = format!(", as {}", coinage.list(&paid));
        settlement.handed = paid;
    }
    if from_loot > 0 {
        let loot = coinage.list(&coinage.change(from_loot));
        settlement.clause += &format!(", {loot} of it from the party's loot");
    }
    Ok(settlement)
}

/// What the coins in a purse are worth without the party's loot, in the smallest coin.
pub fn own_worth(draft: &Draft, purse: Spot) -> u64 {
    let load = draft.load(purse.carrier);
    let own = load.coins_in(|row| is_in(&load, row, purse) && !is_loot(load.rows[row].item));
    draft.rules.set.coinage.worth_of(&own)
}

/// All of the payer's `own` coins, and enough of the others that are `carried` to make up `lack`.
fn with_loot(coinage: &Coinage, carried: &[u64], own: &[u64], lack: u64) -> Option<Vec<u64>> {
    let loot: Vec<u64> = carried
        .iter()
        .zip(own)
        .map(|(all, own)| all - own)
        .collect();
    let of_loot = coinage.payment(&loot, &coinage.change(lack))?;
    Some(
        of_loot
            .iter()
            .zip(own)
            .map(|(loot, own)| loot + own)
            .collect(),
    )
}

/// Takes carried coins out, from as many stacks as that needs, and loot last.
pub fn take(
    draft: &mut Draft,
    purse: Spot,
    coins: &[u64],
    note: CoinNote,
) -> Result<Vec<Item>, Refusal> {
    let mut taken = Vec::new();
    for (coin, &count) in coins.iter().enumerate() {
        let mut owed = count;
        for id in carried_stacks(draft, purse, coin) {
            if owed == 0 {
                break;
            }
            let at = ItemAt {
                carrier: purse.carrier,
                id,
            };
            let stack = draft.item_mut(at)?;
            let keeps_note = note == CoinNote::Stays && !stack.note.is_empty();
            let part = if keeps_note || !stack.contents.is_empty() {
                stack.split_off(owed)
            } else {
                draft.take(at, owed)?
            };
            owed -= part.count;
            taken.push(part);
        }
    }
    Ok(taken)
}

/// An account has only what is inside it. A carrier's own purse has nothing that is kept for others.
fn is_in(load: &Load<'_>, row: usize, purse: Spot) -> bool {
    match purse.item {
        Some(account) => load
            .outwards(row)
            .any(|one| load.rows[one].item.id == account),
        None => !load.is_reserved(row),
    }
}

fn carried_stacks(draft: &Draft, purse: Spot, coin: usize) -> Vec<Id> {
    let load = draft.load(purse.carrier);
    let mut stacks = Vec::new();
    for (index, row) in load.rows.iter().enumerate() {
        if row.is_carried() && load.coin(index) == Some(coin) && is_in(&load, index, purse) {
            stacks.push(row.item);
        }
    }
    stacks.sort_by_cached_key(|stack| is_loot(stack));
    stacks.into_iter().map(|stack| stack.id).collect()
}

/// Puts coins away. Returns them in words, with where they went; empty if there are none.
pub fn give(draft: &mut Draft, carrier: usize, stacks: Vec<Item>) -> Result<String, Refusal> {
    give_at(draft, Spot::on(carrier), stacks)
}

/// As [`give`], into an account too.
pub fn give_at(draft: &mut Draft, purse: Spot, stacks: Vec<Item>) -> Result<String, Refusal> {
    let arrivals = stacks.into_iter().map(Arrival::from).collect();
    let receipt = arrive::receive(draft, purse, arrivals, Manner::Usual)?;
    Ok(receipt.describe(draft))
}

/// A new stack for each sort of coin. The larger coins are the first to count as brought home, and
/// an amount that the coins cannot make exactly is rounded down.
pub fn minted(coinage: &Coinage, coins: &[u64], mut brought_home: BroughtHome) -> Vec<Item> {
    let mut stacks = Vec::new();
    for (&count, coin) in coins.iter().zip(&coinage.coins) {
        if count > 0 {
            let mut stack = Item::new(&coin.name, count);
            stack.brought_home = count.min(brought_home.0 / coin.worth);
            brought_home.0 -= stack.brought_home * coin.worth;
            stacks.push(stack);
        }
    }
    stacks
}

/// Books a value as put by in a stash. It moves nothing.
pub fn book_banked(draft: &mut Draft, owner: usize, value: Num) -> Result<(), Refusal> {
    let ledger = &mut draft.carrier_mut(owner).ledger;
    ledger.banked = ledger.banked.plus(value)?;
    Ok(())
}

/// Books coins as received. It moves none.
pub fn credit(draft: &mut Draft, carrier: usize, coins: &[u64]) -> Result<(), Refusal> {
    if draft.is_outsider(carrier) {
        return Ok(());
    }
    let value = value_of(&draft.rules.set.coinage, coins)?;
    let ledger = &mut draft.carrier_mut(carrier).ledger;
    ledger.received = ledger.received.plus(value)?;
    Ok(())
}

pub fn value_of(coinage: &Coinage, coins: &[u64]) -> Result<Num, Refusal> {
    Ok(coinage.to_value(coinage.worth_of(coins))?)
}

/// The coins in words, or `if_none`.
pub fn list_or(coinage: &Coinage, coins: &[u64], if_none: &str) -> String {
    let list = coinage.list(coins);
    if list.is_empty() {
        if_none.to_string()
    } else {
        list
    }
}

/// The coins that a typed amount stands for: those that it names, or else the fewest that make it.
pub fn coins_for(coinage: &Coinage, typed: &str) -> Result<Vec<u64>, Refusal> {
    let Some(smallest) = in_smallest_coin(coinage, typed) else {
        return Err(Refusal::new(format!(
            "`{}` is not an amount that coins can make. Give a number of {}, from 0 to {}.",
            clip(typed, 40),
            listed(coinage.coins.iter().map(|coin| &coin.name), "or"),
            Num::whole(limits::FIGURE)
        )));
    };
    Ok(coinage
        .named(typed)
        .unwrap_or_else(|| coinage.change(smallest)))
}

fn in_smallest_coin(coinage: &Coinage, typed: &str) -> Option<u64> {
    let value = coinage.value_of(typed)?;
    if value < Num::ZERO || value > Num::whole(limits::FIGURE) {
        return None;
    }
    let smallest = coinage.to_smallest(value).ok()?.as_whole()?;
    u64::try_from(smallest).ok()
}
