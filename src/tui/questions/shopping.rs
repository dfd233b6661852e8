//! Buying out of a shop's stock: at the shop, or from the buyer's own sheet.

use super::names::{carriers_like, id_of, name_of};
use crate::command::{Command, Count};
use crate::contents::carrier::marked_name;
use crate::contents::shops::{Ware, open_shops, stock};
use crate::model::{Id, Item, Num};
use crate::parse::Target;
use crate::parse::list::{self, List};
use crate::rules::Group;
use crate::state::State;
use crate::text::{Fuzzy, name_key, same_name};
use crate::tui::overlays::prompt::{Choice, Offer, Prompt, Question, Typed};
use crate::tui::view::{Intent, Scene};

/// Asks who buys the item under the cursor, or with none, first what is bought.
pub fn buy_at(shop: Id, item: Option<Id>) -> Intent {
    match item {
        Some(item) => Prompt::ask(WhoBuys { shop, item }),
        None => Prompt::ask(WhatToBuy(shop)),
    }
}

fn stock_of(state: &State, shop: Id) -> Vec<Ware<'_>> {
    let shop = state.party.position(shop);
    shop.map_or(Vec::new(), |shop| stock(state, shop))
}

fn price_and_count(ware: &Ware<'_>) -> String {
    format!("{} each, {} left", ware.price, Num::from(ware.left))
}

/// Words it as in a typed list.
fn entry(ware: &Ware<'_>, count: Count) -> String {
    match count.n {
        Some(count) => format!("{count} {}", ware.name),
        None => ware.name.to_string(),
    }
}

struct WhatToBuy(Id);

impl Question for WhatToBuy {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let wares = Fuzzy::new(typed.text.trim())
            .rank(stock_of(state, self.0), |ware| ware.name.to_string());
        let choice = |ware: &Ware<'_>| {
            Choice::new(ware.name, buy_at(self.0, ware.rows.first().copied()))
                .with_detail(price_and_count(ware))
        };
        let title = format!("Buy from {}", name_of(state, self.0));
        Offer::new(title, "what it has", wares.iter().map(choice).collect())
    }
}

/// This prompt reads a name, and perhaps a count.
struct WhoBuys {
    shop: Id,
    item: Id,
}

impl Question for WhoBuys {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let stock = stock_of(state, self.shop);
        let Some(ware) = stock.iter().find(|ware| ware.rows.contains(&self.item)) else {
            return Offer::new("That is not for sale", "", Vec::new());
        };
        let mut count = Count::default();
        let mut words = Vec::new();
        for word in typed.text.split_whitespace() {
            match word.parse() {
                Ok(number) if count.n.is_none() => count.n = Some(number),
                _ => words.push(word),
            }
        }
        let buyers = carriers_like(state, &words.join(" "), |index| {
            state.group(index) == Group::Party && state.is_the_partys(index)
        });
        let choice = |index: usize| {
            let to = &id_of(state, index).into();
            let purchase = Customer { to, payer: None }.purchase(state, ware, self.item, count);
            Choice::run(state.name(index), purchase).with_detail(state.purse(index))
        };
        let title = format!("Buy {}: {}", ware.name, price_and_count(ware));
        let choices = buyers.into_iter().map(choice).collect();
        Offer::new(title, "who buys, and how many", choices)
            .with_verdicts()
            .with_purses()
    }
}

/// This is whom the buy prompt is for.
pub(super) struct Customer<'a> {
    pub to: &'a Target,
    /// Someone else pays for one who has no coins.
    pub payer: Option<Id>,
}

impl Customer<'_> {
    /// Offers the stock that the typed entry begins to name, or each shop that has all of a list.
    pub fn choices(&self, state: &State, typed: &str) -> Vec<Choice> {
        let shops = open_shops(state);
        if shops.is_empty() {
            return Vec::new();
        }
        let read = List::parse(&state.rules, typed, &[]).unwrap_or_default();
        let wanted: Vec<&Item> = read.items().collect();
        let is_named = |ware: &Ware<'_>, item: &Item| same_name(ware.name, &item.name);
        if wanted.len() > 1 {
            let has_all = |&shop: &usize| {
                let stock = stock(state, shop);
                wanted
                    .iter()
                    .all(|item| stock.iter().any(|ware| is_named(ware, item)))
            };
            let shops = shops.into_iter().filter(has_all);
            return shops
                .map(|shop| self.whole_list(state, shop, typed.trim()))
                .collect();
        }
        let (count, name) = match list::split_leading_count(typed) {
            Some((count, name)) => (Count { n: Some(count) }, name),
            // The count may come after the name.
            None => (
                wanted
                    .first()
                    .filter(|item| item.count > 1)
                    .map_or_else(Count::default, |item| item.count.into()),
                typed,
            ),
        };
        let begun = format!(" {}", name_key(name));
        let is_meant = |ware: &Ware<'_>| wanted.iter().any(|item| is_named(ware, item));
        let mut wares: Vec<Ware<'_>> = shops
            .into_iter()
            .flat_map(|shop| stock(state, shop))
            .collect();
        wares.retain(|ware| is_meant(ware) || format!(" {}", name_key(ware.name)).contains(&begun));
        wares.sort_by_key(|ware| !is_meant(ware));
        wares
            .iter()
            .map(|ware| self.one_ware(state, ware, count))
            .collect()
    }

    pub fn whole_list(&self, state: &State, shop: usize, list: &str) -> Choice {
        let label = format!("{list} from {}", marked_name(state, shop));
        Choice::run(label, self.buy(id_of(state, shop), list)).with_detail("out of its stock")
    }

    fn one_ware(&self, state: &State, ware: &Ware<'_>, count: Count) -> Choice {
        let entry = entry(ware, count);
        let label = format!("{entry} from {}", marked_name(state, ware.shop));
        Choice::run(label, self.purchase(state, ware, ware.rows[0], count))
            .with_detail(price_and_count(ware))
            .completing_to(entry)
    }

    /// Only a list can be bought for several, be paid for by another, or take more than one row.
    fn purchase(&self, state: &State, ware: &Ware<'_>, row: Id, count: Count) -> Command {
        let is_one_row = ware.rows.len() == 1 || count.n.is_none();
        match (self.to, self.payer) {
            (Target::Picked(_), None) if is_one_row => Command::Purchase {
                item: row.into(),
                count,
                to: self.to.clone(),
            },
            _ => self.buy(id_of(state, ware.shop), &entry(ware, count)),
        }
    }

    fn buy(&self, shop: Id, list: &str) -> Command {
        Command::Buy {
            path: self.to.clone(),
            list: list.to_string(),
            keys: Vec::new(),
            from: Some(shop.into()),
            paid_by: self.payer.map(Into::into),
        }
    }
}
