//! Buying and selling, at the prices of the catalogue. `shops` has what differs in a shop.

use super::purse::BroughtHome;
use super::{accounts, livestock, purse, shops};
use crate::command::count::{ALL, Count};
use crate::command::draft::{Draft, ItemAt};
use crate::command::gear::arrive::{self, Manner};
use crate::command::gear::ground;
use crate::command::gear::removal::{Inside, discard};
use crate::command::road::hitching;
use crate::command::treasure::{loot, ownership};
use crate::model::{Item, Num, Party};
use crate::notation;
use crate::parse::list::List;
use crate::parse::{Spot, Target};
use crate::refusal::{Refusal, Remedy};
use crate::rules::{Coinage, is_loot, names};
use crate::text::listed;

/// `from` is a shop, or else who pays. Unless someone else does, whoever gets the goods pays.
pub fn buy(
    draft: &mut Draft,
    path: &Target,
    list: &str,
    keys: &[String],
    from: Option<&Target>,
    paid_by: Option<&Target>,
) -> Result<(), Refusal> {
    let to = draft.find(path)?;
    let from = from
        .map(|from| accounts::find_purse(draft, from))
        .transpose()?;
    let shop = from
        .map(|from| from.carrier)
        .filter(|&one| draft.is_shop(one));
    let payer = match (paid_by, from) {
        (Some(_), Some(from)) if shop.is_none() => {
            let name = accounts::describe(draft, from);
            return Err(format!("{name} is no shop, and only one can pay.").into());
        }
        (Some(payer), _) => accounts::find_purse(draft, payer)?,
        (None, Some(from)) if shop.is_none() => from,
        (None, _) => Spot::on(to.carrier),
    };
    shops::require_customer(draft, to.carrier, payer)?;
    if let Some(shop) = shop {
        return shops::buy(draft, shop, list, keys, to, payer);
    }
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
    if payer.carrier != to.carrier && !goods.is_empty() {
        goods[0] = format!("{} {}", draft.name(to.carrier), goods[0]);
    }
    goods.extend(livestock::deliver(draft, sorted.carriers)?);
    draft.say(format!(
        "{} bought {} for {cost}{}.",
        accounts::describe(draft, payer),
        listed(goods, "and"),
        settlement.clause
    ));
    ground::remark_on_putting(draft, to);
    draft.said.extend(list.notes(&draft.rules));
    Ok(())
}

/// The coins that this town asks for goods of some value.
pub fn local_price(party: &Party, coinage: &Coinage, value: Num) -> Result<Vec<u64>, Refusal> {
    coins_for_price(
        coinage,
        value.times(party.settings.prices.unwrap_or(Num::ONE))?,
    )
}

/// The seller keeps any fraction of the smallest coin.
pub fn coins_for_price(coinage: &Coinage, price: Num) -> Result<Vec<u64>, Refusal> {
    let smallest = coinage.to_smallest(price)?.ceil();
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
    let to = to.map(|to| draft.find_carrier(to)).transpose()?;
    let shop = to.filter(|&one| draft.is_shop(one));
    if draft.is_shop(seller) {
        let name = draft.name(seller);
        return Err(format!(
            "{name} is a shop. Name who buys, as in `buy WHO ITEM --from {name}`."
        )
        .into());
    }
    // What is sold out of an account is paid for into it.
    let account = accounts::account_around(draft, draft.spot_of(at)).map(|account| account.id);
    let payee = match to.filter(|_| shop.is_none()) {
        Some(payee) => Spot::on(payee),
        None => Spot {
            carrier: seller,
            item: account,
        },
    };
    let count = draft.pieces(at, count, ALL)?;
    let name = &draft.item(at)?.name;
    let each = draft.ask(at, |load, row| load.worth(row))?;
    if let Some(why) = why_unsaleable(draft, at)? {
        return Err(format!("{name} cannot be sold: it {why}.").into());
    }
    let coinage = &draft.rules.set.coinage;
    let share = price.and_then(notation::percent);
    let usual_share = shop.map_or(Ok(Num::ONE), |shop| shops::rate(draft, shop, names::BUYS))?;
    let proceeds = if let Some(price) = price.filter(|_| share.is_none()) {
        purse::coins_for(coinage, price)?
    } else if let Some(each) = each {
        // The buyer keeps any fraction of the smallest coin.
        let value = each
            .times(count.into())?
            .times(share.unwrap_or(usual_share))?;
        let smallest = coinage.to_smallest(value)?.floor();
        coinage.change(u64::try_from(smallest).unwrap_or(0))
    } else {
        let example = format!("5 {}", coinage.main().name);
        let refusal = Refusal::new(format!("{name} has no value yet."));
        return Err(refusal.with_remedy(Remedy::NamePrice { example }));
    };

    let was_the_vehicle = hitching::is_the_vehicle(draft, at);
    let mut sold = discard(draft, at, count, Inside::Stays)?;
    let contents = std::mem::take(&mut sold.contents);
    ownership::change_hands(
        draft,
        &mut sold,
        seller,
        accounts::holder(draft, payee),
        false,
    )?;
    if let Some(shop) = shop {
        shops::take_into_stock(draft, shop, sold.clone(), &proceeds)?;
    }
    let received = hand_in_proceeds(draft, &sold, &proceeds, payee)?;

    let who = draft.name(seller);
    let received = if received.is_empty() {
        "nothing"
    } else {
        &received
    };
    let kept = if contents.is_empty() {
        ""
    } else {
        ", and kept what was in it"
    };
    let buyer = shop.map_or(String::new(), |shop| format!(" to {}", draft.name(shop)));
    draft.say(format!("{who} sold {sold}{buyer} for {received}{kept}."));
    if was_the_vehicle {
        draft.say(format!("Remove {who} once it is unloaded."));
    }
    if payee.carrier != seller {
        draft.say(format!("The coins went to {}.", draft.name(payee.carrier)));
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
    payee: Spot,
) -> Result<String, Refusal> {
    let coinage = &draft.rules.set.coinage;
    let counted = u128::from(coinage.worth_of(proceeds)) * u128::from(sold.brought_home);
    let counted = u64::try_from(counted / u128::from(sold.count.max(1)));
    let counted = counted.map_or(BroughtHome::ALL, BroughtHome);
    let mut stacks = purse::minted(coinage, proceeds, counted);
    if !is_loot(sold) {
        purse::credit(draft, accounts::holder(draft, payee), proceeds)?;
        return purse::give_at(draft, payee, stacks);
    }
    for stack in &mut stacks {
        loot::mark(stack, true);
        if draft.is_home(payee.carrier) {
            loot::bring_home(draft, payee.carrier, stack)?;
        }
    }
    purse::give_at(draft, payee, stacks)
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
