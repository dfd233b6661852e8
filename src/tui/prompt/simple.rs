//! The short questions: an amount, a name, or a menu.

use super::{Choice, Effect, Offer, Question, name_of};
use crate::command::{Command, Count};
use crate::model::{Id, Num};
use crate::notation;
use crate::report;
use crate::rules::{Role, State};
use crate::text::{Fuzzy, counted};

const MOST_FOUND: usize = 200;

pub(super) fn offer(state: &State, question: &Question, typed: &str) -> Offer {
    let typed = typed.trim();
    let coin = &state.rules.set.coinage.main().name;
    let ask = |title: String, placeholder: &str, choices| Offer {
        title,
        placeholder: placeholder.to_string(),
        choices,
        verdicts: false,
    };
    match *question {
        Question::HitPoints(who) => ask(
            format!("Hit points of {}", name_of(state, who)),
            "5 for damage, +5 to heal",
            hit_points(who, typed),
        ),
        Question::Money { who, item } => ask("Money".to_string(), "", money_menu(state, who, item)),
        Question::Pay(who) => ask(
            format!("{} pays", name_of(state, who)),
            &format!("3 {coin}"),
            pay(state, who, typed),
        ),
        Question::Sell(item) => ask(
            format!("Sell {}", name_of(state, item)),
            &format!("all at its value, or 2 for 5 {coin}"),
            vec![sell(item, typed)],
        ),
        Question::Share(current) => {
            let mut stashes = carriers(state, typed, |index| state.is_stash(index));
            stashes.sort_by_key(|&(index, id)| {
                (
                    typed.is_empty() && id != current,
                    state.sheets[index].coins.iter().all(|count| *count == 0),
                )
            });
            let share = |(index, id): (usize, Id)| Choice {
                detail: state.rules.set.coinage.list(&state.sheets[index].coins),
                ..Choice::run(state.name(index), Command::Share { stash: id.into() })
            };
            ask(
                "Share the coins of".to_string(),
                "a stash",
                stashes.into_iter().map(share).collect(),
            )
        }
        Question::Ride(who) => {
            let mut mounts = carriers(state, typed, |index| {
                !state.is_stash(index) && state.party.carriers[index].id != who
            });
            mounts.sort_by_key(|&(index, _)| state.sheets[index].role != Some(Role::Beast));
            let ride = |(index, id): (usize, Id)| {
                Choice::run(
                    state.name(index),
                    Command::Mount {
                        who: who.into(),
                        beast: id.into(),
                    },
                )
            };
            Offer {
                verdicts: true,
                ..ask(
                    format!("{} rides", name_of(state, who)),
                    "a mount",
                    mounts.into_iter().map(ride).collect(),
                )
            }
        }
        Question::RemoveCarrier(who) => {
            let remove = Command::Remove {
                path: who.into(),
                count: Count::default(),
                with_contents: true,
            };
            let choice = Choice {
                key: Some('y'),
                detail: "u brings it back".to_string(),
                ..Choice::run("Remove, with all its gear", remove)
            };
            ask(format!("Remove {}?", name_of(state, who)), "", vec![choice])
        }
        Question::Leave => {
            let name = if typed.is_empty() {
                "Left behind"
            } else {
                typed
            };
            let stashes = carriers(state, typed, |index| state.is_stash(index))
                .into_iter()
                .map(|(index, _)| (state.name(index), ""));
            let mut places: Vec<(&str, &str)> = stashes.collect();
            if !places
                .iter()
                .any(|(known, _)| known.to_lowercase().starts_with(&name.to_lowercase()))
            {
                places.insert(0, (name, "a new stash"));
            }
            let leave = |(stash, detail): (&str, &str)| Choice {
                detail: detail.to_string(),
                ..Choice::run(
                    stash,
                    Command::Leave {
                        stash: stash.to_string(),
                    },
                )
            };
            ask(
                "Leave what is dropped at".to_string(),
                "a stash, new or not",
                places.into_iter().map(leave).collect(),
            )
        }
        Question::Time => ask(
            "Pass time".to_string(),
            "3 turns, 2 hours, 1 day",
            time(state, typed),
        ),
        Question::Find => {
            let found = if typed.is_empty() {
                Vec::new()
            } else {
                report::find(state, typed)
            };
            let jump = |found: report::Found| {
                Choice::new(
                    found.what,
                    format!("{}  {}", found.place, found.note),
                    Effect::Jump(found.id),
                )
            };
            ask(
                "Find".to_string(),
                "a name, or words of a note",
                found.into_iter().take(MOST_FOUND).map(jump).collect(),
            )
        }
        _ => Offer::default(),
    }
}

/// Those that are wanted and match what is typed, the closest first.
pub(super) fn carriers(
    state: &State,
    typed: &str,
    wanted: impl Fn(usize) -> bool,
) -> Vec<(usize, Id)> {
    let all = state
        .party
        .carriers
        .iter()
        .enumerate()
        .filter(|(index, _)| wanted(*index))
        .map(|(index, carrier)| (index, carrier.id));
    Fuzzy::new(typed).rank(all, |(index, _)| state.name(*index).to_string())
}

fn hit_points(who: Id, typed: &str) -> Vec<Choice> {
    let Some(points) = typed.parse().ok().and_then(Num::as_whole).map(i64::abs) else {
        return Vec::new();
    };
    let damage = Choice::run(
        format!("Take {points} damage"),
        Command::Damage {
            who: who.into(),
            points,
        },
    );
    let heal = Choice::run(
        format!("Heal {points}"),
        Command::Heal {
            who: who.into(),
            points,
        },
    );
    if typed.starts_with('+') {
        vec![heal, damage]
    } else {
        vec![damage, heal]
    }
}

fn money_menu(state: &State, who: Id, item: Option<Id>) -> Vec<Choice> {
    let row = |key, label: &str, detail: String, effect| Choice {
        key: Some(key),
        ..Choice::new(label, detail, effect)
    };
    let purse = state
        .party
        .position(who)
        .map(|index| state.rules.set.coinage.list(&state.sheets[index].coins))
        .filter(|coins| !coins.is_empty());
    let mut rows = vec![row(
        'p',
        "Pay",
        format!(
            "{} has {}",
            name_of(state, who),
            purse.as_deref().unwrap_or("no coins")
        ),
        Effect::Open(Question::Pay(who)),
    )];
    rows.extend(item.map(|item| {
        row(
            'e',
            "Sell",
            name_of(state, item),
            Effect::Open(Question::Sell(item)),
        )
    }));
    rows.push(row(
        's',
        "Share",
        "a stash's coins, among those present".to_string(),
        Effect::Open(Question::Share(who)),
    ));
    rows.push(row(
        'l',
        "Ledger",
        "treasure, money and supplies so far".to_string(),
        Effect::Line("ledger".to_string()),
    ));
    rows.push(row(
        'c',
        "Close the ledger",
        "show it, and start a new one".to_string(),
        Effect::Line("ledger --close".to_string()),
    ));
    rows
}

/// `AMOUNT`, or `AMOUNT to WHO`.
fn pay(state: &State, who: Id, typed: &str) -> Vec<Choice> {
    let (amount, payee) = typed
        .split_once(" to")
        .map_or((typed, None), |(amount, payee)| {
            (amount, Some(payee.trim()))
        });
    let pay = |label: String, to: Option<Id>| {
        Choice::run(
            label,
            Command::Pay {
                who: who.into(),
                amount: amount.to_string(),
                rest: Vec::new(),
                to: to.map(Into::into),
            },
        )
    };
    let others = carriers(state, payee.unwrap_or_default(), |index| {
        state.party.carriers[index].id != who
    });
    let outside = payee.is_none().then(|| pay(format!("Pay {amount}"), None));
    let inside = others
        .into_iter()
        .map(|(index, id)| pay(format!("Pay {amount} to {}", state.name(index)), Some(id)));
    outside
        .into_iter()
        .chain(inside)
        .filter(|_| !amount.is_empty())
        .collect()
}

/// Nothing, `2`, an amount, or `2 for AMOUNT`.
fn sell(item: Id, typed: &str) -> Choice {
    let (count, price) = match notation::split_number(typed) {
        Some((count, rest)) if rest.is_empty() || rest.starts_with("for") => {
            (count.as_whole(), rest)
        }
        _ => (None, typed),
    };
    let price =
        Some(price.trim_start_matches("for").trim().to_string()).filter(|price| !price.is_empty());
    let label = format!(
        "Sell {} {}",
        count.map_or_else(|| "all".to_string(), |count| count.to_string()),
        price.as_ref().map_or_else(
            || "at its value".to_string(),
            |price| format!("for {price}")
        )
    );
    Choice::run(
        label,
        Command::Sell {
            path: item.into(),
            count: Count { n: count },
            price,
        },
    )
}

/// A bare number is offered in each unit.
fn time(state: &State, typed: &str) -> Vec<Choice> {
    let pass = |time: String| Choice::run(time.clone(), Command::pass(time));
    let count = if typed.is_empty() { "1" } else { typed };
    if count.parse::<Num>().is_err() {
        return vec![pass(typed.to_string())];
    }
    let mut own: Vec<&str> = state.rules.set.time_units().collect();
    own.sort_by_key(|unit| *unit != crate::rules::names::TURN);
    own.into_iter()
        .chain(["hour", "day"])
        .map(|unit| pass(counted(count, unit)))
        .collect()
}
