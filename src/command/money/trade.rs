//! Paying, buying and selling.

use super::purse::BroughtHome;
use super::{livestock, purse};
use crate::command::count::{ALL, Count};
use crate::command::draft::{Draft, ItemAt};
use crate::command::gear::arrive::{self, Manner};
use crate::command::gear::ground;
use crate::command::gear::removal::{Inside, discard};
use crate::command::guards::require_up;
use crate::command::road::hitching;
use crate::command::treasure::loot;
use crate::limits;
use crate::model::{Item, Num, Party};
use crate::notation;
use crate::parse::list::List;
use crate::parse::{Target, clean_name};
use crate::refusal::{Refusal, Remedy};
use crate::rules::{Coinage, is_loot};
use crate::text::{clip, listed};

pub fn pay(
    draft: &mut Draft,
    who: &Target,
    amount: &str,
    to: Option<&Target>,
    note: Option<&str>,
) -> Result<(), Refusal> {
    let note = note.filter(|note| !note.trim().is_empty());
    let reason = note.map(clean_name).transpose()?;
    let payer = draft.find_carrier(who)?;
    let payee = to.map(|to| draft.find_carrier(to)).transpose()?;
    let asked = coins_for(&draft.rules.set.coinage, amount)?;
    if payee == Some(payer) || asked.iter().all(|count| *count == 0) {
        return Err(Refusal::new(
            "That would change nothing. Give an amount above 0, and someone else to pay.",
        ));
    }
    let is_banking = payee.is_some_and(|payee| draft.is_stash(payee));
    let settlement = if is_banking {
        if !draft.is_stash(payer) {
            purse::book_banked(
                draft,
                payer,
                purse::value_of(&draft.rules.set.coinage, &asked)?,
            )?;
        }
        purse::hand_over(draft, payer, &asked)?
    } else {
        purse::spend(draft, payer, &asked, reason.as_deref())?
    };
    let name = draft.name(payer);
    let amount = draft.rules.set.coinage.list(&asked);
    let reason = reason.map_or(String::new(), |reason| format!(" for {reason}"));
    draft.say(format!(
        "{name} paid {amount}{reason}{}.",
        settlement.clause
    ));
    if let Some(payee) = payee {
        let mut brought_home = settlement.brought_home;
        if draft.rules.is_parked(&draft.party, payee) {
            let worth = draft.rules.set.coinage.to_value(settlement.new_loot)?;
            loot::book_home(draft, payee, worth)?;
            brought_home.0 += settlement.new_loot;
        }
        let stacks = purse::minted(&draft.rules.set.coinage, &settlement.handed, brought_home);
        let received = purse::give(draft, payee, stacks)?;
        if !is_banking {
            purse::credit(draft, payee, &asked)?;
        }
        draft.say(format!("{} received {received}.", draft.name(payee)));
    }
    // The focus is cleared so that the cursor stays where it is, and does not follow the coins.
    draft.focus = None;
    Ok(())
}

/// Buys a list of goods. `from` pays, or else whoever gets the goods.
pub fn buy(
    draft: &mut Draft,
    path: &Target,
    list: &str,
    keys: &[String],
    from: Option<&Target>,
) -> Result<(), Refusal> {
    let to = draft.find(path)?;
    let payer = from.map_or(Ok(to.carrier), |from| draft.find_carrier(from))?;
    require_up(draft, to.carrier)?;
    let sorted = livestock::sort_out(draft, list, keys)?;
    let list = if sorted.carriers.is_empty() {
        List::with_keys(&draft.rules, list, keys)?
    } else if sorted.gear.is_empty() {
        List::default()
    } else {
        List::parse(&draft.rules, &sorted.gear, &[])?
    };
    let coinage = &draft.rules.set.coinage;
    let value = list.price(&draft.rules)?.plus(sorted.price)?;
    let price = local_price(&draft.party, coinage, value)?;
    let mut cost = purse::list_or(coinage, &price, "nothing");
    if let Some(share) = draft.party.settings.prices {
        cost += &format!(" at {}", notation::as_percent(share));
    }

    let settlement = purse::spend(draft, payer, &price, None)?;
    let receipt = arrive::receive(draft, to, list.arrivals(), Manner::Usual)?;
    let mut goods = vec![receipt.describe(draft)];
    goods.retain(|gear| !gear.is_empty());
    if payer != to.carrier && !goods.is_empty() {
        goods[0] = format!("{} {}", draft.name(to.carrier), goods[0]);
    }
    goods.extend(livestock::deliver(draft, sorted.carriers)?);
    draft.say(format!(
        "{} bought {} for {cost}{}.",
        draft.name(payer),
        listed(goods, "and"),
        settlement.clause
    ));
    ground::remark_on_putting(draft, to);
    draft.said.extend(list.notes(&draft.rules));
    Ok(())
}

/// The coins that this town asks for goods of some value. The seller keeps any fraction of the
/// smallest.
pub fn local_price(party: &Party, coinage: &Coinage, value: Num) -> Result<Vec<u64>, Refusal> {
    let asked = value.times(party.settings.prices.unwrap_or(Num::ONE))?;
    let smallest = coinage.to_smallest(asked)?.ceil();
    Ok(coinage.change(u64::try_from(smallest).unwrap_or(0)))
}

pub fn sell(
    draft: &mut Draft,
    path: &Target,
    count: Count,
    price: Option<&str>,
    to: Option<&Target>,
) -> Result<(), Refusal> {
    let at = ground::find_at_hand(draft, path, |item| item.count > 0)?;
    let seller = at.carrier;
    let payee = to.map_or(Ok(seller), |to| draft.find_carrier(to))?;
    let count = draft.pieces(at, count, ALL)?;
    let name = &draft.item(at)?.name;
    let each = draft.ask(at, |load, row| load.worth(row))?;
    if let Some(why) = why_unsaleable(draft, at)? {
        return Err(format!("{name} cannot be sold: it {why}.").into());
    }
    let coinage = &draft.rules.set.coinage;
    let share = price.and_then(notation::percent);
    let proceeds = if let Some(price) = price.filter(|_| share.is_none()) {
        coins_for(coinage, price)?
    } else if let Some(each) = each {
        // The buyer keeps any fraction of the smallest coin.
        let value = each.times(count.into())?.times(share.unwrap_or(Num::ONE))?;
        let smallest = coinage.to_smallest(value)?.floor();
        coinage.change(u64::try_from(smallest).unwrap_or(0))
    } else {
        let example = format!("5 {}", coinage.main().name);
        let refusal = Refusal::new(format!("{name} has no value yet."));
        return Err(refusal.with_remedy(Remedy::NamePrice { example }));
    };

    let was_the_vehicle = hitching::is_the_vehicle(draft, at);
    let sold = discard(draft, at, count, Inside::Stays)?;
    let received = hand_in_proceeds(draft, &sold, &proceeds, payee)?;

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
    if was_the_vehicle {
        draft.say(format!("Remove {who} once it is unloaded."));
    }
    if payee != seller {
        draft.say(format!("The coins went to {}.", draft.name(payee)));
    }
    draft.focus = None;
    Ok(())
}

/// The coins stand for what was sold: what loot fetches is loot until it is brought home, and what
/// had been brought home earns nothing again. Returns them in words.
fn hand_in_proceeds(
    draft: &mut Draft,
    sold: &Item,
    proceeds: &[u64],
    payee: usize,
) -> Result<String, Refusal> {
    let coinage = &draft.rules.set.coinage;
    let counted = u128::from(coinage.worth_of(proceeds)) * u128::from(sold.brought_home);
    let counted = u64::try_from(counted / u128::from(sold.count.max(1)));
    let counted = counted.map_or(BroughtHome::ALL, BroughtHome);
    let mut stacks = purse::minted(coinage, proceeds, counted);
    if !is_loot(sold) {
        purse::credit(draft, payee, proceeds)?;
        return purse::give(draft, payee, stacks);
    }
    for stack in &mut stacks {
        loot::mark(stack, true);
        if draft.rules.is_parked(&draft.party, payee) {
            loot::bring_home(draft, payee, stack)?;
        }
    }
    purse::give(draft, payee, stacks)
}

fn why_unsaleable(draft: &Draft, at: ItemAt) -> Result<Option<&'static str>, Refusal> {
    if draft.ask(at, |load, row| Ok(load.coin(row).is_some()))? {
        return Ok(Some("is money already"));
    }
    if hitching::is_the_vehicle(draft, at) && !draft.party.team_of(at.carrier).is_empty() {
        return Ok(Some(
            "is the vehicle itself, and has a team. Unhitch that first",
        ));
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
