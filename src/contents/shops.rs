//! The shops in sight, their stock and their prices.

use crate::command::{asking_price, is_stock};
use crate::model::{Id, Num};
use crate::notation::as_percent;
use crate::rules::{Load, names};
use crate::state::State;

/// The title of the column that a shop's sheet has for its prices.
pub const PRICE: &str = "Price";

/// This is one thing that a shop sells. Containers do not stack, so it may stand for several rows.
pub struct Ware<'a> {
    pub shop: usize,
    pub name: &'a str,
    /// There is at least one.
    pub rows: Vec<Id>,
    pub left: u64,
    /// The price of one piece is worded already.
    pub price: String,
}

/// Returns the shops that the party can go to. One that is away has been left behind.
pub fn open_shops(state: &State) -> Vec<usize> {
    let mut shops: Vec<usize> = (0..state.sheets.len())
        .filter(|&index| state.is_shop(index) && !state.party.carriers[index].away)
        .collect();
    shops.sort_by_key(|&index| state.is_hidden(index));
    shops
}

pub fn stock(state: &State, shop: usize) -> Vec<Ware<'_>> {
    let load = state.load(shop);
    let mut wares: Vec<Ware<'_>> = Vec::new();
    for row in (0..load.rows.len()).filter(|&row| is_stock(&load, row)) {
        let (item, price) = (load.rows[row].item, price_cell(state, &load, row));
        let mut earlier = wares.iter_mut();
        match earlier.find(|ware| ware.name == item.name && ware.price == price) {
            Some(ware) => {
                ware.rows.push(item.id);
                ware.left = ware.left.saturating_add(item.count);
            }
            None => wares.push(Ware {
                shop,
                name: &item.name,
                rows: vec![item.id],
                left: item.count,
                price,
            }),
        }
    }
    wares
}

/// Whether that carrier is a shop, and the item is of its stock and not in its till.
pub fn is_for_sale(state: &State, carrier: usize, item: Id) -> bool {
    let load = state.load(carrier);
    state.is_shop(carrier) && load.row_of(item).is_some_and(|row| is_stock(&load, row))
}

/// Returns what a shop asks for one piece of a row, if it is for sale and has a value.
pub fn price(state: &State, shop: &Load<'_>, row: usize) -> Option<Num> {
    if !is_stock(shop, row) {
        return None;
    }
    asking_price(&state.party, shop, row).ok()?
}

/// Words the price of a row. It is `?` for stock with no value, and empty for the till.
pub fn price_cell(state: &State, shop: &Load<'_>, row: usize) -> String {
    match price(state, shop, row) {
        Some(price) => state.rules.set.coinage.show(price),
        None if is_stock(shop, row) => "?".to_string(),
        None => String::new(),
    }
}

/// Words the share of a thing's worth that a shop pays for it.
pub fn buys_at(state: &State, shop: usize) -> String {
    rate(state, shop, names::BUYS)
}

/// Says what share of a thing's worth a shop asks, and what it pays.
pub fn terms(state: &State, shop: usize) -> String {
    let sells_at = rate(state, shop, names::PRICES);
    format!("Sells at {sells_at}, and buys at {}.", buys_at(state, shop))
}

fn rate(state: &State, shop: usize, stat: &str) -> String {
    let share = state.load(shop).figure_named(stat).ok().flatten();
    as_percent(share.unwrap_or(Num::ONE))
}
