//! Shops. One sells only what it has, buys anything, and never runs out of coin.

use super::purse::{self, BroughtHome, CoinNote};
use super::{accounts, trade};
use crate::command::count::Count;
use crate::command::draft::{Draft, ItemAt};
use crate::command::gear::arrive::{self, Manner};
use crate::command::gear::{charges, ground};
use crate::command::guards::require_up;
use crate::command::hidden::reveal_by_taking;
use crate::model::{Id, Item, Num, Party, pieces, walk_mut};
use crate::parse::list::List;
use crate::parse::{Spot, Target};
use crate::refusal::{Cause, Refusal};
use crate::rules::{Load, names};
use crate::text::{listed, same_name};

/// `stat` is the share of a thing's worth that the shop sells at, or buys at.
pub fn rate(draft: &Draft, shop: usize, stat: &str) -> Result<Num, Refusal> {
    Ok(draft.load(shop).figure_named(stat)?.unwrap_or(Num::ONE))
}

/// Whether a row of a shop is for sale. Its coins are its till.
pub fn is_stock(shop: &Load<'_>, row: usize) -> bool {
    shop.rows[row].is_carried() && shop.coin(row).is_none()
}

/// What the shop asks for one piece of a row, with all that is in it, in the main coin. `None` if
/// some of that has no value.
pub fn asking_price(party: &Party, shop: &Load<'_>, row: usize) -> Result<Option<Num>, Refusal> {
    let mut worth = Num::ZERO;
    for inner in row..shop.rows[row].end {
        let Some(each) = shop.worth(inner)? else {
            return Ok(None);
        };
        let count = if inner == row {
            1
        } else {
            shop.rows[inner].count
        };
        worth = worth.plus(each.times(count.into())?)?;
    }
    let rate = shop.figure_named(names::PRICES)?.unwrap_or(Num::ONE);
    let in_town = party.settings.prices.unwrap_or(Num::ONE);
    Ok(Some(worth.times(rate)?.times(in_town)?))
}

pub fn require_customer(draft: &Draft, buyer: usize, payer: Spot) -> Result<(), Refusal> {
    if let Some(shop) = [buyer, payer.carrier]
        .into_iter()
        .find(|&one| draft.is_shop(one))
    {
        let name = draft.name(shop);
        return Err(format!(
            "{name} is a shop, and pays for nobody. Stock it with `add`, or buy `--from` it."
        )
        .into());
    }
    require_up(draft, buyer)?;
    accounts::require_own_use(draft, payer, buyer)
}

/// Buys a typed list out of the shop's stock.
pub fn buy(
    draft: &mut Draft,
    shop: usize,
    list: &str,
    keys: &[String],
    to: Spot,
    payer: Spot,
) -> Result<(), Refusal> {
    if !keys.is_empty() {
        let name = draft.name(shop);
        return Err(format!(
            "{name} sells things as they are. Buy them, and then `set` their figures."
        )
        .into());
    }
    let mut basket = Basket::default();
    for wanted in List::with_keys(&draft.rules, list, keys)?.items() {
        let rows = rows_for(draft, shop, wanted);
        let in_stock = rows.iter().map(|(_, count)| count).sum();
        if in_stock < wanted.count {
            return Err(lacking(draft, shop, wanted, in_stock));
        }
        let mut needed = wanted.count;
        for (id, count) in rows {
            let taken = needed.min(count);
            if taken > 0 {
                basket.take(draft, ItemAt { carrier: shop, id }, taken)?;
            }
            needed -= taken;
        }
    }
    basket.check_out(draft, shop, to, payer)
}

/// Buys from one row of the stock.
pub fn purchase(
    draft: &mut Draft,
    item: &Target,
    count: Count,
    to: &Target,
) -> Result<(), Refusal> {
    let at = draft.find_item(item, |item| item.count > 0)?;
    let to = draft.find(to)?;
    if !draft.is_shop(at.carrier) || !draft.ask(at, |shop, row| Ok(is_stock(shop, row)))? {
        let message = format!(
            "{} has no {} for sale.",
            draft.name(at.carrier),
            draft.item(at)?.name
        );
        return Err(Refusal::because(Cause::NotEnough, message));
    }
    let payer = Spot::on(to.carrier);
    require_customer(draft, to.carrier, payer)?;
    let mut basket = Basket::default();
    let count = draft.pieces(at, count, 1)?;
    basket.take(draft, at, count)?;
    basket.check_out(draft, at.carrier, to, payer)
}

/// The rows of stock that a list's entry means, each with its count. Its own name comes first, and
/// only failing that is the name read as a path would be.
fn rows_for(draft: &Draft, shop: usize, wanted: &Item) -> Vec<(Id, u64)> {
    let load = draft.load(shop);
    let stock = (0..load.rows.len()).filter(|&row| is_stock(&load, row));
    let stock: Vec<&Item> = stock.map(|row| load.rows[row].item).collect();
    let mut name = wanted.name.clone();
    if !stock.iter().any(|item| same_name(&item.name, &name))
        && wanted.link().is_none()
        && let Ok(at) = draft.find_item(&Target::for_name_on(load.carrier, &name), |item| {
            item.count > 0
        })
        && let Ok(item) = draft.item(at)
    {
        name.clone_from(&item.name);
    }
    let alike = stock
        .into_iter()
        .filter(|item| same_name(&item.name, &name));
    alike.map(|item| (item.id, item.count)).collect()
}

fn lacking(draft: &Draft, shop: usize, wanted: &Item, in_stock: u64) -> Refusal {
    let load = draft.load(shop);
    let name = &load.carrier.name;
    let message = if in_stock > 0 {
        format!(
            "{name} has only {} {}, not {}.",
            Num::from(in_stock),
            wanted.name,
            Num::from(wanted.count)
        )
    } else {
        let stock = (0..load.rows.len()).filter(|&row| is_stock(&load, row));
        match listed(stock.map(|row| load.rows[row].item), "and").as_str() {
            "" => format!("{name} has no {}, and nothing else for sale.", wanted.name),
            stock => format!("{name} has no {}. It has {stock}.", wanted.name),
        }
    };
    Refusal::because(Cause::NotEnough, message)
}

#[derive(Default)]
struct Basket {
    goods: Vec<Item>,
    /// In the main coin.
    price: Num,
}

impl Basket {
    fn take(&mut self, draft: &mut Draft, at: ItemAt, count: u64) -> Result<(), Refusal> {
        let shop = draft.load(at.carrier);
        let row = shop.row_of(at.id).ok_or_else(Refusal::item_gone)?;
        let Some(each) = asking_price(&draft.party, &shop, row)? else {
            let what = pieces(&shop.rows[row].item.name, 1);
            return Err(format!(
                "{} has no price for {what}. Give it a `value`.",
                shop.carrier.name
            )
            .into());
        };
        self.price = self.price.plus(each.times(count.into())?)?;
        let mut item = draft.take(at, count)?;
        // What is bought is not found.
        walk_mut(&mut item, &mut |one| one.unfound = 0);
        self.goods.push(item);
        Ok(())
    }

    fn check_out(
        self,
        draft: &mut Draft,
        shop: usize,
        to: Spot,
        payer: Spot,
    ) -> Result<(), Refusal> {
        reveal_by_taking(draft, shop, to.carrier);
        let rules = draft.rules.clone();
        let coinage = &rules.set.coinage;
        let price = trade::coins_for_price(coinage, self.price)?;
        let settlement = purse::spend(draft, payer, &price, None)?;
        purse::give(
            draft,
            shop,
            purse::minted(coinage, &settlement.handed, BroughtHome(0)),
        )?;
        let arrivals = self.goods.into_iter().map(Into::into).collect();
        let receipt = arrive::receive(draft, to, arrivals, Manner::Usual)?;
        let mut goods = receipt.describe(draft);
        if payer.carrier != to.carrier {
            goods = format!("{} {goods}", draft.name(to.carrier));
        }
        draft.say(format!(
            "{} bought {goods} from {} for {}{}.",
            accounts::describe(draft, payer),
            draft.name(shop),
            purse::list_or(coinage, &price, "nothing"),
            settlement.clause
        ));
        ground::remark_on_putting(draft, to);
        Ok(())
    }
}

/// The shop pays out of its till as far as that goes.
pub fn take_into_stock(
    draft: &mut Draft,
    shop: usize,
    mut item: Item,
    price: &[u64],
) -> Result<(), Refusal> {
    let rules = draft.rules.clone();
    let coinage = &rules.set.coinage;
    let till = draft.load(shop).spendable();
    let paid = coinage.payment(&till, price).unwrap_or(till);
    purse::take(draft, Spot::on(shop), &paid, CoinNote::Stays)?;
    let change = coinage.change(
        coinage
            .worth_of(&paid)
            .saturating_sub(coinage.worth_of(price)),
    );
    let mut arrivals: Vec<_> = purse::minted(coinage, &change, BroughtHome(0))
        .into_iter()
        .map(Into::into)
        .collect();

    charges::end_attunement(&mut item);
    item.set_tag(names::LOOT, false);
    item.figures.remove(names::BELONGS_TO);
    item.figures.remove(names::WAS_EQUIPPED);
    item.lit = false;
    arrivals.push(item.into());
    arrive::receive(draft, Spot::on(shop), arrivals, Manner::Loose)?;
    Ok(())
}
