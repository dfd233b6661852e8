//! The coins that a carrier has, wherever they lie in its gear.
//!
//! Coins are given as a count for each coin of the coinage, in its order. Amounts are whole numbers
//! of the smallest coin, so value is conserved exactly.

use super::arrive::{self, Manner};
use super::draft::{Draft, ItemAt};
use crate::model::{Id, Item, Num};
use crate::refusal::Refusal;
use crate::rules::Coinage;
use crate::words::{Arrival, Spot};

/// What becomes of a note on a stack when its last coins are taken.
#[derive(Clone, Copy, PartialEq)]
pub enum CoinNote {
    /// It outlives the coins that are spent, on a row at zero.
    Stays,
    Travels,
}

/// How a price was met.
pub struct Settlement {
    /// The coins that the other side ends up with.
    pub handed: Vec<u64>,
    /// A clause on the coins used and the change, to follow the price. Empty if it was paid as
    /// asked.
    pub clause: String,
}

/// Pays `asked` from any carried coins, takes change, and books it as spent.
pub fn spend(
    draft: &mut Draft,
    payer: usize,
    asked: &[u64],
    reason: Option<&str>,
) -> Result<Settlement, Refusal> {
    let rules = draft.rules.clone();
    let coinage = &rules.set.coinage;
    let carried = draft.load(payer).coins();
    let Some(paid) = coinage.payment(&carried, asked) else {
        let short = coinage
            .worth_of(asked)
            .saturating_sub(coinage.worth_of(&carried));
        return Err(Refusal::new(format!(
            "{} cannot pay {}, carrying {}: {} short.",
            draft.name(payer),
            coinage.list(asked),
            list_or(coinage, &carried, "no coins"),
            coinage.list(&coinage.change(short))
        )));
    };
    take(draft, payer, &paid, CoinNote::Stays)?;
    let account = &mut draft.carrier_mut(payer).account;
    account.spent = account.spent.plus(value_of(coinage, asked)?)?;
    if let Some(reason) = reason {
        account.give_reason(reason, value_of(coinage, asked)?)?;
    }

    let change = coinage.worth_of(&paid) - coinage.worth_of(asked);
    if change > 0 {
        let change = give(draft, payer, &coinage.change(change))?;
        return Ok(Settlement {
            handed: asked.to_vec(),
            clause: format!(", with {}; change {change}", coinage.list(&paid)),
        });
    }
    let clause = if paid == asked {
        String::new()
    } else {
        format!(", as {}", coinage.list(&paid))
    };
    Ok(Settlement {
        handed: paid,
        clause,
    })
}

/// Takes carried coins out, from as many stacks as that needs.
pub fn take(
    draft: &mut Draft,
    carrier: usize,
    coins: &[u64],
    note: CoinNote,
) -> Result<Vec<Item>, Refusal> {
    let mut taken = Vec::new();
    for (coin, &count) in coins.iter().enumerate() {
        let mut owed = count;
        for id in carried_stacks(draft, carrier, coin) {
            if owed == 0 {
                break;
            }
            let at = ItemAt { carrier, id };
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

fn carried_stacks(draft: &Draft, carrier: usize, coin: usize) -> Vec<Id> {
    let load = draft.load(carrier);
    let mut stacks = Vec::new();
    for (index, row) in load.rows.iter().enumerate() {
        if row.is_carried() && load.coin(index) == Some(coin) {
            stacks.push(row.item.id);
        }
    }
    stacks
}

/// Puts new coins away. Returns them in words, with where they went; empty if there are none.
pub fn give(draft: &mut Draft, carrier: usize, coins: &[u64]) -> Result<String, Refusal> {
    let mut arrivals = Vec::new();
    for (&count, coin) in coins.iter().zip(&draft.rules.set.coinage.coins) {
        if count > 0 {
            arrivals.push(Arrival::from(Item::new(&coin.name, count)));
        }
    }
    let receipt = arrive::receive(draft, Spot::on(carrier), arrivals, Manner::Usual)?;
    Ok(receipt.describe(draft))
}

/// Books coins as received. It moves none.
pub fn credit(draft: &mut Draft, carrier: usize, coins: &[u64]) -> Result<(), Refusal> {
    let value = value_of(&draft.rules.set.coinage, coins)?;
    let account = &mut draft.carrier_mut(carrier).account;
    account.received = account.received.plus(value)?;
    Ok(())
}

fn value_of(coinage: &Coinage, coins: &[u64]) -> Result<Num, Refusal> {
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
