//! Paying, buying and selling.

use super::arrive::{self, Manner};
use super::count::{ALL, Count};
use super::draft::{Draft, ItemAt};
use super::guards::require_up;
use super::removal::{Inside, discard};
use super::{ground, purse};
use crate::limits;
use crate::model::Num;
use crate::refusal::{Refusal, Remedy};
use crate::rules::Coinage;
use crate::text::{clip, listed};
use crate::words::Target;
use crate::words::list::List;

pub fn pay(
    draft: &mut Draft,
    who: &Target,
    amount: &str,
    to: Option<&Target>,
) -> Result<(), Refusal> {
    let payer = draft.find_carrier(who)?;
    let payee = to.map(|to| draft.find_carrier(to)).transpose()?;
    let asked = coins_for(&draft.rules.set.coinage, amount)?;
    if payee == Some(payer) || asked.iter().all(|count| *count == 0) {
        return Err(Refusal::new(
            "That would change nothing. Give an amount above 0, and someone else to pay.",
        ));
    }
    let settlement = purse::spend(draft, payer, &asked)?;
    let name = draft.name(payer);
    let amount = draft.rules.set.coinage.list(&asked);
    draft.say(format!("{name} paid {amount}{}.", settlement.clause));
    if let Some(payee) = payee {
        let received = purse::give(draft, payee, &settlement.handed)?;
        purse::credit(draft, payee, &asked)?;
        draft.say(format!("{} received {received}.", draft.name(payee)));
    }
    // The cursor stays where it is, and does not follow the coins.
    draft.focus = None;
    Ok(())
}

pub fn buy(draft: &mut Draft, path: &Target, list: &str, keys: &[String]) -> Result<(), Refusal> {
    let to = draft.find(path)?;
    require_up(draft, to.carrier)?;
    let list = List::with_keys(&draft.rules, list, keys)?;
    let coinage = &draft.rules.set.coinage;
    // The seller keeps any fraction of the smallest coin.
    let smallest = coinage.to_smallest(list.price(&draft.rules)?)?.ceil();
    let price = coinage.change(u64::try_from(smallest).unwrap_or(0));
    let cost = purse::list_or(coinage, &price, "nothing");

    let settlement = purse::spend(draft, to.carrier, &price)?;
    let receipt = arrive::receive(draft, to, list.arrivals(), Manner::Usual)?;
    let who = draft.name(to.carrier);
    let goods = receipt.describe(draft);
    draft.say(format!(
        "{who} bought {goods} for {cost}{}.",
        settlement.clause
    ));
    ground::remark_on_putting(draft, to);
    draft.said.extend(list.notes(&draft.rules));
    Ok(())
}

pub fn sell(
    draft: &mut Draft,
    path: &Target,
    count: Count,
    price: Option<&str>,
) -> Result<(), Refusal> {
    let at = ground::find_at_hand(draft, path, |item| item.count > 0)?;
    let seller = at.carrier;
    let count = draft.pieces(at, count, ALL)?;
    let name = &draft.item(at)?.name;
    let each = draft.ask(at, |load, row| load.worth(row))?;
    if let Some(why) = why_unsaleable(draft, at)? {
        return Err(format!("{name} cannot be sold: it {why}.").into());
    }
    let coinage = &draft.rules.set.coinage;
    let proceeds = if let Some(price) = price {
        coins_for(coinage, price)?
    } else if let Some(each) = each {
        // The buyer keeps any fraction of the smallest coin.
        let smallest = coinage.to_smallest(each.times(count.into())?)?.floor();
        coinage.change(u64::try_from(smallest).unwrap_or(0))
    } else {
        let example = format!("5 {}", coinage.main().name);
        let refusal = Refusal::new(format!("{name} has no value yet."));
        return Err(refusal.with_remedy(Remedy::NamePrice { example }));
    };

    let sold = discard(draft, at, count, Inside::Stays)?;
    let received = purse::give(draft, seller, &proceeds)?;
    purse::credit(draft, seller, &proceeds)?;

    let who = draft.name(seller);
    let received = if received.is_empty() {
        "nothing"
    } else {
        &received
    };
    let kept = if sold.contents.is_empty() {
        ""
    } else {
        ", and kept what was in it"
    };
    draft.say(format!("{who} sold {sold} for {received}{kept}."));
    draft.focus = None;
    Ok(())
}

fn why_unsaleable(draft: &Draft, at: ItemAt) -> Result<Option<&'static str>, Refusal> {
    if draft.ask(at, |load, row| Ok(load.coin(row).is_some()))? {
        return Ok(Some("is money already"));
    }
    ground::why_not_at_hand(draft, at)
}

/// The coins that a typed amount stands for: those that it names, or else the fewest that make it.
fn coins_for(coinage: &Coinage, typed: &str) -> Result<Vec<u64>, Refusal> {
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
