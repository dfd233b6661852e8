//! A character's accounts: putting coins in, taking them out, and paying from one.

use super::money::Pay;
use super::names::{carriers_like, id_of, name_of};
use crate::command::Command;
use crate::contents::destinations::{has_hands, homes_first};
use crate::model::Id;
use crate::parse::Target;
use crate::rules::Group;
use crate::state::State;
use crate::tui::overlays::prompt::{Choice, Offer, Prompt, Question, Typed};
use crate::tui::view::Scene;

/// Returns the rows of the money menu that this carrier has a use for now.
pub fn menu_rows(state: &State, holder: usize) -> Vec<Choice> {
    if state.group(holder) != Group::Party || !has_hands(state, holder) {
        return Vec::new();
    }
    let (who, name) = (id_of(state, holder), state.name(holder));
    let mut rows = Vec::new();
    if (0..state.sheets.len()).any(|index| is_bank(state, index)) {
        let about = format!("deposit in {name}'s own account at a stash");
        let deposit = Transfer {
            who,
            is_deposit: true,
        };
        rows.push(Choice::in_menu('b', "Bank", about, Prompt::ask(deposit)));
    }
    let accounts = state.accounts(holder);
    if accounts.is_empty() {
        return rows;
    }
    let banked = state.rules.set.coinage.show(state.banked(holder));
    let withdrawal = Transfer {
        who,
        is_deposit: false,
    };
    let about = format!("withdraw from the {banked} that is banked");
    rows.push(Choice::in_menu(
        't',
        "Take out",
        about,
        Prompt::ask(withdrawal),
    ));
    let purse = |(stash, _)| {
        (
            account(state, stash, holder),
            format!(" from {}", state.name(stash)),
        )
    };
    let pay = Pay {
        title: format!("{name} pays from an account"),
        purses: accounts.into_iter().map(purse).collect(),
    };
    rows.push(Choice::in_menu(
        'f',
        "From account",
        "pay out of what is banked",
        Prompt::ask(pay),
    ));
    rows
}

fn is_bank(state: &State, index: usize) -> bool {
    state.group(index) == Group::Place && state.is_the_partys(index)
}

fn account(state: &State, stash: usize, holder: usize) -> Target {
    Target::for_name_on(&state.party.carriers[stash], state.name(holder))
}

/// This prompt reads `AMOUNT`, and perhaps `at STASH`.
struct Transfer {
    who: Id,
    is_deposit: bool,
}

impl Transfer {
    fn choices(&self, state: &State, holder: usize, typed: &str) -> Vec<Choice> {
        let (amount, place) = typed.split_once(" at").unwrap_or((typed, ""));
        let accounts = state.accounts(holder);
        let balance = |stash| {
            accounts
                .iter()
                .find(|(at, _)| *at == stash)
                .map(|(_, worth)| *worth)
        };
        let stashes = carriers_like(state, place, |index| {
            balance(index).is_some() || (self.is_deposit && is_bank(state, index))
        });
        let mut stashes = homes_first(state, stashes);
        stashes.sort_by_key(|&stash| balance(stash).is_none());
        let mut choices = Vec::new();
        for stash in stashes {
            let (account, own) = (account(state, stash, holder), self.who.into());
            let (verb, who, to) = match self.is_deposit {
                true => ("Deposit", own, account),
                false => ("Withdraw", account, own),
            };
            let pay = Command::Pay {
                split: false,
                who,
                amount: amount.to_string(),
                rest: Vec::new(),
                to: Some(to),
                note: None,
            };
            let detail = match balance(stash) {
                Some(worth) => format!("{} is there", state.rules.set.coinage.show(worth)),
                None => "a new account".to_string(),
            };
            let label = format!("{verb} {amount} at {}", state.name(stash));
            choices.push(Choice::run(label, pay).with_detail(detail));
        }
        choices
    }
}

impl Question for Transfer {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let typed = typed.text.trim();
        let holder = state.party.position(self.who).filter(|_| !typed.is_empty());
        let choices = holder.map_or(Vec::new(), |holder| self.choices(state, holder, typed));
        let verb = if self.is_deposit {
            "deposits"
        } else {
            "withdraws"
        };
        let coin = &state.rules.set.coinage.main().name;
        let title = format!("{} {verb}", name_of(state, self.who));
        Offer::new(title, format!("100 {coin}, at STASH"), choices)
    }
}
