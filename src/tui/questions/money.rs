//! The money menu, and what each of its rows asks.

use super::names::{carriers_like, id_of, name_of, names_of, payers_like};
use super::{accounts, treasure};
use crate::command::{Command, Count};
use crate::contents::carrier::marked_name;
use crate::contents::shops::{buys_at, open_shops};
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
    /// These are the marked carriers, or else the current one.
    pub payers: Target,
    /// This is the item under the cursor.
    pub item: Option<Id>,
}

impl Question for MoneyMenu {
    fn offer(&self, scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let index = state.party.position(self.who);
        let purse = index.map_or(String::new(), |index| state.purse(index));
        let name = names_of(state, &self.payers);
        let has = match &self.payers {
            Target::Several(_) => format!("{name}, each or between them"),
            _ if index.is_some_and(|index| state.is_gear_unseen(index)) => name.clone(),
            _ if purse.is_empty() => format!("{name} has no coins"),
            _ => format!("{name} has {purse}"),
        };
        let pay = Pay {
            title: format!(
                "{name} {}",
                if is_several(&self.payers) {
                    "pay"
                } else {
                    "pays"
                }
            ),
            purses: vec![(self.payers.clone(), String::new())],
        };
        let mut rows = vec![Choice::in_menu('p', "Pay", has, Prompt::ask(pay))];
        let is_shop = index.is_some_and(|index| state.is_shop(index));
        if let Some(item) = self.item.filter(|_| !is_shop) {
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
        rows.extend(
            index
                .into_iter()
                .flat_map(|index| accounts::menu_rows(state, index)),
        );
        rows.extend(treasure::menu_rows(state, self.who));
        rows.extend([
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

fn is_several(who: &Target) -> bool {
    matches!(who, Target::Several(ids) if ids.len() > 1)
}

/// This prompt reads `AMOUNT`, and perhaps `to WHO` and `for REASON`.
pub(super) struct Pay {
    pub title: String,
    /// Each is a carrier, several or an account, with the words that tell its rows from the others.
    pub purses: Vec<(Target, String)>,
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
        let is_paying = |index: usize| {
            let mut purses = self.purses.iter();
            purses.any(|(who, _)| {
                !matches!(who, Target::Path(_)) && who.names(&state.party.carriers[index])
            })
        };
        let named = carriers_like(state, payee.unwrap_or_default(), |index| !is_paying(index));
        let nobody = payee.is_none().then_some(None);
        let payees = nobody.into_iter().chain(named.into_iter().map(Some));
        let mut choices = Vec::new();
        for payee in payees.filter(|_| !amount.is_empty()) {
            let to = payee.map_or(String::new(), |index| {
                format!(" to {}", marked_name(state, index))
            });
            for (who, from) in &self.purses {
                let ways: &[(bool, &str)] = match is_several(who) {
                    true => &[(false, " each"), (true, " between them")],
                    false => &[(false, "")],
                };
                for &(split, how) in ways {
                    let pay = Command::Pay {
                        split,
                        who: who.clone(),
                        amount: amount.to_string(),
                        rest: Vec::new(),
                        to: payee.map(|index| id_of(state, index).into()),
                        note: reason.map(str::to_string),
                    };
                    choices.push(Choice::run(format!("Pay {amount}{how}{from}{to}"), pay));
                }
            }
        }
        let coin = &state.rules.set.coinage.main().name;
        Offer::new(
            &self.title,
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
        let to_shop = |shop: usize| {
            let name = marked_name(state, shop);
            match price {
                "" => (
                    format!("Sell {how_many} to {name}"),
                    format!("who buys at {}", buys_at(state, shop)),
                ),
                price => (
                    format!("Sell {how_many} to {name} for {price}"),
                    String::new(),
                ),
            }
        };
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
        let others = match payee {
            None => open_shops(state),
            Some(payee) => carriers_like(state, payee, |_| true),
        };
        let mut choices = Vec::new();
        for index in others {
            let (label, detail) = match state.is_shop(index) {
                true => to_shop(index),
                false => (
                    format!("{label}, coins to {}", marked_name(state, index)),
                    String::new(),
                ),
            };
            let sale = sell(Some(id_of(state, index).into()));
            choices.push(Choice::run(label, sale).with_detail(detail));
        }
        if payee.is_none() {
            choices.push(Choice::run(label, sell(None)));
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
        if !state.owed().is_zero() {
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
