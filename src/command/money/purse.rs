//! The coins that a carrier has, wherever they lie in its gear.
//!
//! Coins are given as a count for each coin of the coinage, in its order. Amounts are whole numbers
//! of the smallest coin, so value is conserved exactly.

use crate::command::draft::{Draft, ItemAt};
use crate::command::gear::arrive::{self, Manner};
use crate::command::treasure::loot;
use crate::model::{Id, Item, Num};
use crate::parse::{Arrival, Spot};
use crate::refusal::{Cause, Refusal};
use crate::rules::{Coinage, is_loot};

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
    payer: usize,
    asked: &[u64],
    reason: Option<&str>,
) -> Result<Settlement, Refusal> {
    let settlement = hand_over(draft, payer, asked)?;
    let value = value_of(&draft.rules.set.coinage, asked)?;
    let ledger = &mut draft.carrier_mut(payer).ledger;
    ledger.spent = ledger.spent.plus(value)?;
    if let Some(reason) = reason {
        ledger.give_reason(reason, value)?;
    }
    Ok(settlement)
}

/// Pays `asked` from the payer's own coins, and takes change. Loot only makes up what those lack.
pub fn hand_over(draft: &mut Draft, payer: usize, asked: &[u64]) -> Result<Settlement, Refusal> {
    let rules = draft.rules.clone();
    let coinage = &rules.set.coinage;
    let load = draft.load(payer);
    let carried = load.spendable();
    let own = load.coins_in(|row| !load.is_banked(row) && !is_loot(load.rows[row].item));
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
                draft.name(payer),
                coinage.list(asked),
                list_or(coinage, &carried, "no coins"),
                coinage.list(&coinage.change(short))
            ),
        ));
    };
    let taken = take(draft, payer, &paid, CoinNote::Stays)?;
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
            loot::mark(stack, from_loot > 0);
        }
        let change = give(draft, payer, stacks)?;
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
        if row.is_carried() && load.coin(index) == Some(coin) && !load.is_banked(index) {
            stacks.push(row.item);
        }
    }
    stacks.sort_by_cached_key(|stack| is_loot(stack));
    stacks.into_iter().map(|stack| stack.id).collect()
}

/// Puts coins away. Returns them in words, with where they went; empty if there are none.
pub fn give(draft: &mut Draft, carrier: usize, stacks: Vec<Item>) -> Result<String, Refusal> {
    let arrivals = stacks.into_iter().map(Arrival::from).collect();
    let receipt = arrive::receive(draft, Spot::on(carrier), arrivals, Manner::Usual)?;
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
