//! The money menu, and what each of its rows asks.

use super::names::{carriers_like, id_of, name_of, payers_like, stashes_like};
use super::treasure;
use crate::command::{Command, Count};
use crate::model::Id;
use crate::parse::list::split_leading_count;
use crate::parse::{Setting, Target};
use crate::rules::names;
use crate::service::Request;
use crate::state::State;
use crate::text::Fuzzy;
use crate::tui::overlays::prompt::{Choice, Offer, Prompt, Question, Typed};
use crate::tui::view::{Intent, Scene};

pub struct MoneyMenu {
    pub who: Id,
    /// This is the item under the cursor.
    pub item: Option<Id>,
}

impl Question for MoneyMenu {
    fn offer(&self, scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let index = state.party.position(self.who);
        let purse = index.map_or(String::new(), |index| state.purse(index));
        let has = format!(
            "{} has {}",
            name_of(state, self.who),
            if purse.is_empty() { "no coins" } else { &purse }
        );
        let mut rows = vec![Choice::in_menu('p', "Pay", has, Prompt::ask(Pay(self.who)))];
        if let Some(item) = self.item {
            rows.push(Choice::in_menu(
                'e',
                "Sell",
                name_of(state, item),
                Prompt::ask(Sell(item)),
            ));
        }
        let item = self.item.filter(|&id| has_open_secret(state, id));
        if let Some(item) = item {
            let identify = Intent::run(Command::Identify { path: item.into() });
            rows.push(Choice::in_menu(
                'i',
                "Identify",
                name_of(state, item),
                identify,
            ));
        }
        rows.extend(treasure::menu_rows(state));
        rows.extend([
            Choice::in_menu(
                's',
                "Share",
                "a stash's coins, among those present",
                Prompt::ask(ShareOut(self.who)),
            ),
            Choice::in_menu(
                'w',
                "Wages",
                "pay what is owed, or set a wage",
                Prompt::ask(Wages(self.who)),
            ),
            Choice::in_menu(
                'l',
                "Ledger",
                "treasure, money and supplies so far",
                ledger(false),
            ),
            Choice::in_menu(
                'c',
                "Close the ledger",
                "show it, and start a new one",
                ledger(true),
            ),
        ]);
        Offer::menu("Money", rows)
    }
}

fn has_open_secret(state: &State, id: Id) -> bool {
    let mut items = state
        .party
        .carriers
        .iter()
        .filter_map(|carrier| carrier.item(id));
    items.any(|item| !item.secret.is_empty())
}

fn ledger(close: bool) -> Intent {
    Intent::Request {
        title: if close { "The closed ledger" } else { "Ledger" },
        request: Request::Ledger { close },
    }
}

/// This prompt reads `AMOUNT`, and perhaps `to WHO` and `for REASON`.
struct Pay(Id);

impl Pay {
    fn command(&self, amount: &str, to: Option<Target>, reason: Option<&str>) -> Command {
        Command::Pay {
            split: false,
            who: self.0.into(),
            amount: amount.to_string(),
            rest: Vec::new(),
            to,
            note: reason.map(str::to_string),
        }
    }
}

impl Question for Pay {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let typed = typed.text.trim();
        let (typed, reason) = match typed.split_once(" for ") {
            Some((before, reason)) => (before, Some(reason)),
            None => (typed, None),
        };
        let (amount, payee) = match typed.split_once(" to") {
            Some((amount, payee)) => (amount, Some(payee)),
            None => (typed, None),
        };
        let mut choices = Vec::new();
        if !amount.is_empty() {
            if payee.is_none() {
                choices.push(Choice::run(
                    format!("Pay {amount}"),
                    self.command(amount, None, reason),
                ));
            }
            for index in carriers_like(state, payee.unwrap_or_default(), |index| {
                id_of(state, index) != self.0
            }) {
                let label = format!("Pay {amount} to {}", state.name(index));
                choices.push(Choice::run(
                    label,
                    self.command(amount, Some(id_of(state, index).into()), reason),
                ));
            }
        }
        let coin = &state.rules.set.coinage.main().name;
        Offer::new(
            format!("{} pays", name_of(state, self.0)),
            format!("3 {coin}, to WHO, for REASON"),
            choices,
        )
    }
}

/// This prompt reads nothing, `2`, an amount or `2 for AMOUNT`, and perhaps `to WHO`.
struct Sell(Id);

impl Question for Sell {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let typed = format!(" {}", typed.text);
        let (typed, payee) = match typed.split_once(" to ") {
            Some((before, payee)) => (before.trim(), Some(payee)),
            None => (typed.trim(), None),
        };
        let (count, price) = match split_leading_count(typed) {
            Some((count, rest)) if rest.is_empty() || rest.starts_with("for") => {
                (Some(count), rest)
            }
            _ => (None, typed),
        };
        let price = price.trim_start_matches("for").trim();
        let how_many = count.map_or("all".to_string(), |count| count.to_string());
        let (label, price) = match price {
            "" => (format!("Sell {how_many} at its value"), None),
            price => (
                format!("Sell {how_many} for {price}"),
                Some(price.to_string()),
            ),
        };
        let sell = |to: Option<Target>| Command::Sell {
            path: self.0.into(),
            count: Count { n: count },
            price: price.clone(),
            to,
        };
        let mut choices = Vec::new();
        match payee {
            None => choices.push(Choice::run(label, sell(None))),
            Some(payee) => {
                for index in carriers_like(state, payee, |_| true) {
                    let label = format!("{label}, coins to {}", state.name(index));
                    choices.push(Choice::run(label, sell(Some(id_of(state, index).into()))));
                }
            }
        }
        let coin = &state.rules.set.coinage.main().name;
        Offer::new(
            format!("Sell {}", name_of(state, self.0)),
            format!("all at its value, 50%, or 2 for 5 {coin} to WHO"),
            choices,
        )
    }
}

/// This prompt asks who pays everyone, or for the current carrier's wage or trade.
struct Wages(Id);

impl Question for Wages {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let typed = typed.text.trim();
        let mut choices = Vec::new();
        if state.sheets.iter().any(|sheet| !sheet.owed.is_zero()) {
            let mut payers = payers_like(state, typed);
            payers.retain(|&index| state.sheets[index].owed.is_zero());
            for index in payers {
                let from = Some(id_of(state, index).into());
                let label = format!("{} pays everyone", state.name(index));
                choices.push(Choice::run(label, Command::Payroll { from }));
            }
        }
        let name = name_of(state, self.0);
        let hire = |wage: &str| {
            let set = Command::Set {
                path: self.0.into(),
                keys: vec![Setting::new(names::WAGE, wage)],
            };
            Choice::run(format!("{name} earns {wage}"), set)
        };
        if typed.starts_with(char::is_numeric) {
            choices.push(hire(typed));
        } else if !typed.is_empty() || choices.is_empty() {
            let trades = state.rules.set.road.wages.iter();
            for (trade, wage) in Fuzzy::new(typed).rank(trades, |(trade, _)| trade.to_string()) {
                choices.push(hire(wage).with_detail(trade));
            }
        }
        let coin = &state.rules.set.coinage.main().name;
        let placeholder = format!("who pays; or 1 {coin} a day, or a trade, for {name}");
        Offer::new("Wages", placeholder, choices)
    }
}

/// This prompt asks for a stash. The current carrier comes first if it is one.
struct ShareOut(Id);

impl Question for ShareOut {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let mut stashes = stashes_like(state, typed.text);
        stashes.sort_by_cached_key(|&index| {
            let is_another = typed.text.trim().is_empty() && id_of(state, index) != self.0;
            let is_empty = state.sheets[index].coins.iter().all(|count| *count == 0);
            (is_another, is_empty)
        });
        let mut choices = Vec::new();
        for index in stashes {
            let share = Choice::run(
                state.name(index),
                Command::Share {
                    amount: Vec::new(),
                    stash: id_of(state, index).into(),
                },
            );
            choices.push(share.with_detail(state.purse(index)));
        }
        Offer::new("Share the coins of", "a stash", choices)
    }
}
