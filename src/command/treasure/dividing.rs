//! Handing out the shares that `divide` has planned.

use serde::{Deserialize, Serialize};

use super::{loot, ownership, sharing};
use crate::command::draft::{Draft, ItemAt};
use crate::command::gear::arrive::{self, Manner};
use crate::command::gear::charges;
use crate::command::money::accounts;
use crate::command::money::purse::{self, BroughtHome, CoinNote};
use crate::model::{Id, Item, Num};
use crate::parse::{Arrival, Spot, Target};
use crate::refusal::Refusal;
use crate::rules::Coinage;

/// What one person gets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dividend {
    pub who: Id,
    /// Stacks of the stash, each with how many pieces.
    pub goods: Vec<(Id, u64)>,
    /// The person's money, in the smallest coin.
    pub money: u64,
    /// The worth of the goods and money together, in the main coin.
    pub worth: Num,
}

pub fn hand_out(
    draft: &mut Draft,
    stash: &Target,
    portions: &[Dividend],
    is_banked: bool,
) -> Result<(), Refusal> {
    let stash = draft.find_carrier(stash)?;
    sharing::require_the_partys(draft, stash)?;
    if is_banked && draft.is_outsider(stash) {
        return Err(format!(
            "{} is not the party's, so nothing can be banked there. Haul it to a stash first.",
            draft.name(stash)
        )
        .into());
    }
    let rules = draft.rules.clone();
    let coinage = &rules.set.coinage;
    let money: Vec<u64> = portions.iter().map(|portion| portion.money).collect();
    let dealt = Dealt::new(coinage, &draft.load(stash).spendable(), &money)?;

    let mut lots: Vec<Vec<Item>> = Vec::new();
    for coins in &dealt.as_they_are {
        lots.push(purse::take(
            draft,
            Spot::on(stash),
            coins,
            CoinNote::Travels,
        )?);
    }
    let mut changed = purse::take(draft, Spot::on(stash), &dealt.changed, CoinNote::Stays)?;
    let first_holder = portions
        .first()
        .and_then(|portion| draft.party.position(portion.who));
    for stack in &mut changed {
        ownership::change_hands(draft, stack, stash, first_holder.unwrap_or(stash), false)?;
        loot::bring_home(draft, stash, stack)?;
    }
    let mut brought_home = BroughtHome::among(coinage, &changed);
    for ((lot, portion), owed) in lots.iter_mut().zip(portions).zip(dealt.in_change) {
        let coins = coinage.change(owed);
        lot.extend(purse::minted(coinage, &coins, brought_home.split_off(owed)));
        for &(id, count) in &portion.goods {
            lot.push(take_emptied(draft, ItemAt { carrier: stash, id }, count)?);
        }
    }
    let left_over = purse::minted(coinage, &coinage.change(dealt.left_over), brought_home);
    purse::give(draft, stash, left_over)?;

    for (lot, portion) in lots.into_iter().zip(portions) {
        let holder = draft.find_carrier(&portion.who.into())?;
        let to = if is_banked {
            accounts::open(draft, stash, holder)?
        } else {
            Spot::on(holder)
        };
        let mut arrivals = Vec::new();
        for mut item in lot {
            ownership::change_hands(draft, &mut item, stash, holder, false)?;
            loot::bring_home(draft, stash, &mut item)?;
            charges::end_attunement(&mut item);
            arrivals.push(Arrival::from(item));
        }
        let receipt = arrive::receive(draft, to, arrivals, Manner::Packed)?;
        let (name, things) = (draft.name(holder), receipt.describe(draft));
        draft.say(format!("{name} got {things}."));
        let ledger = &mut draft.carrier_mut(holder).ledger;
        ledger.received = ledger.received.plus(portion.worth)?;
        if is_banked {
            ledger.banked = ledger.banked.plus(portion.worth)?;
        }
    }
    draft.focus = None;
    Ok(())
}

/// What is in a container is divided by itself, and so is set down first.
fn take_emptied(draft: &mut Draft, at: ItemAt, count: u64) -> Result<Item, Refusal> {
    let spot = draft.spot_of(at);
    let mut item = draft.take(at, count)?;
    for inner in std::mem::take(&mut item.contents) {
        draft.put(spot, inner)?;
    }
    Ok(item)
}

/// How a stash's coins make up everyone's money. Amounts are in the smallest coin.
struct Dealt {
    /// For each holder, the coins that need no changing.
    as_they_are: Vec<Vec<u64>>,
    /// For each holder, what is still due after `as_they_are`.
    in_change: Vec<u64>,
    /// The coins that are changed to pay `in_change`, and what is left over from them.
    changed: Vec<u64>,
    left_over: u64,
}

impl Dealt {
    /// Each sort of coin goes round in proportion, so that nobody gets all the heavy ones.
    fn new(coinage: &Coinage, held: &[u64], money: &[u64]) -> Result<Self, Refusal> {
        let total = u128::from(coinage.worth_of(held)).max(1);
        let mut left = held.to_vec();
        let mut due = money.to_vec();
        let mut as_they_are = vec![vec![0; held.len()]; money.len()];
        for is_in_proportion in [true, false] {
            for (coin, worth) in coinage.coins.iter().map(|coin| coin.worth).enumerate() {
                for (holder, coins) in as_they_are.iter_mut().enumerate() {
                    let mut count = left[coin].min(due[holder] / worth);
                    if is_in_proportion {
                        let part = u128::from(held[coin]) * u128::from(money[holder]) / total;
                        count = count.min(u64::try_from(part).unwrap_or(u64::MAX));
                    }
                    coins[coin] += count;
                    left[coin] -= count;
                    due[holder] -= count * worth;
                }
            }
        }
        let still_due: u64 = due.iter().sum();
        let changed = coinage.payment(&left, &coinage.change(still_due));
        let changed = changed.ok_or_else(Refusal::stale)?;
        Ok(Self {
            as_they_are,
            in_change: due,
            left_over: coinage.worth_of(&changed) - still_due,
            changed,
        })
    }
}
