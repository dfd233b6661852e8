//! Shares of equal value from a stash's coins and goods.
//!
//! Coins can be changed, so they are poured in last and level whatever the goods leave uneven. The
//! `search` is only for who gets which goods.

mod search;

use serde_json::{Value as Json, json};

use super::proposal::Plan;
use crate::command::{self, Command, Dividend, Shareholder, apply};
use crate::model::{Item, Num, pieces};
use crate::refusal::{Cause, Refusal, Remedy};
use crate::rules::{Load, names};
use crate::state::State;
use crate::text::{columns, listed};
use search::{Division, Lot};

struct Goods<'a> {
    item: &'a Item,
    /// One piece is worth this much, in the main coin.
    worth: Num,
}

pub fn divide(state: &State, stash: usize, is_banked: bool) -> Result<Plan, Refusal> {
    let name = state.name(stash);
    if state.is_shop(stash) {
        return Err(format!("{name} is a shop, so what it has must be bought.").into());
    }
    if !state.is_stash(stash) && !state.can_be_hauled(stash) {
        return Err(format!("{name} is not a stash. `unload` into one, and divide that.").into());
    }
    let holders = command::shareholders_of(state, stash)?;
    let load = state.load(stash);
    let (goods, staying) = sort_out(&load)?;
    let coinage = &state.rules.set.coinage;
    let money = coinage.worth_of(&load.spendable());

    let mut lots = Vec::new();
    for Goods { item, worth } in &goods {
        lots.push(Lot {
            count: item.count,
            worth: coinage.to_smallest(*worth)?.approx(),
        });
    }
    let shares: Vec<Num> = holders.iter().map(|holder| holder.share).collect();
    let division = search::most_even(&lots, money, &shares);
    let portions = portions(state, &holders, &goods, &division)?;
    let total = Num::total(portions.iter().map(|portion| portion.worth))?;
    if total.is_zero() {
        return Ok(Plan {
            headline: format!("{name} has nothing of known value to divide."),
            is_best: true,
            ..Plan::default()
        });
    }

    let spread = spread(&holders, &portions)?;
    let remainder = money - division.money.iter().sum::<u64>();
    let mut plan = Plan {
        headline: headline(state, name, total, spread, division.is_best)?,
        details: vec![String::new()],
        is_best: division.is_best,
        figures: vec![
            ("even".into(), json!(spread.is_zero())),
            ("spread".into(), spread.to_json()),
            ("remainder".into(), coinage.to_value(remainder)?.to_json()),
            ("shares".into(), shares_json(state, &holders, &portions)),
        ],
        ..Plan::default()
    };
    plan.details
        .extend(share_lines(state, &holders, &goods, &portions));
    let mut remains = vec![coinage.list(&coinage.change(remainder))];
    remains.retain(|coins| !coins.is_empty());
    remains.extend(staying);
    if !remains.is_empty() {
        plan.details.push(String::new());
        plan.details
            .push(format!("Remains in {name}: {}.", listed(remains, "and")));
    }
    dry_run(state, stash, portions, is_banked, plan)
}

fn dry_run(
    state: &State,
    stash: usize,
    mut portions: Vec<Dividend>,
    is_banked: bool,
    mut plan: Plan,
) -> Result<Plan, Refusal> {
    portions.retain(|portion| !portion.worth.is_zero());
    let commands = vec![Command::HandOut {
        stash: state.party.carriers[stash].id.into(),
        portions,
        is_banked,
    }];
    match apply(state, &commands, false) {
        Ok(mut outcome) => {
            outcome.said.insert(0, plan.headline.clone());
            if is_banked {
                let name = state.name(stash);
                plan.details.push(format!(
                    "Each share stays in {name}, under its owner's name."
                ));
            }
            plan.commands = commands;
            plan.outcome = Some(outcome);
        }
        Err(refusal) if refusal.cause == Cause::OverLimit => {
            plan.details
                .push(format!("{refusal} The shares can only be banked."));
            plan.obstacle = Some(refusal.with_remedy(Remedy::Bank));
        }
        Err(refusal) => return Err(refusal),
    }
    Ok(plan)
}

/// Returns the goods to divide, and in words those that stay. Earlier shares are in neither.
fn sort_out<'a>(load: &Load<'a>) -> Result<(Vec<Goods<'a>>, Vec<String>), Refusal> {
    let mut goods = Vec::new();
    let mut staying = Vec::new();
    for (index, row) in load.rows.iter().enumerate() {
        if !row.is_carried() || load.is_reserved(index) {
            continue;
        }
        let item = row.item;
        if load.is_kept(index)? {
            staying.push(format!("{item} (keep)"));
        } else if load.coin(index).is_none() {
            match load.worth(index)?.filter(|worth| !worth.is_zero()) {
                Some(worth) => goods.push(Goods { item, worth }),
                None => staying.push(format!("{item} (not valued)")),
            }
        }
    }
    Ok((goods, staying))
}

fn portions(
    state: &State,
    holders: &[Shareholder],
    goods: &[Goods<'_>],
    division: &Division,
) -> Result<Vec<Dividend>, Refusal> {
    let mut portions = Vec::new();
    for (place, holder) in holders.iter().enumerate() {
        let money = division.money[place];
        let mut portion = Dividend {
            who: state.party.carriers[holder.carrier].id,
            goods: Vec::new(),
            money,
            worth: state.rules.set.coinage.to_value(money)?,
        };
        for (one, &count) in goods.iter().zip(&division.counts[place]) {
            if count > 0 {
                portion.goods.push((one.item.id, count));
                portion.worth = portion.worth.plus(one.worth.times(count.into())?)?;
            }
        }
        portions.push(portion);
    }
    Ok(portions)
}

/// Returns the exact gap between the best and the worst off, for a whole share.
fn spread(holders: &[Shareholder], portions: &[Dividend]) -> Result<Num, Refusal> {
    let mut rates = Vec::new();
    for (holder, portion) in holders.iter().zip(portions) {
        rates.push(portion.worth.over(holder.share)?);
    }
    let most = rates.iter().copied().max().unwrap_or_default();
    Ok(most.minus(rates.into_iter().min().unwrap_or_default())?)
}

fn headline(
    state: &State,
    stash: &str,
    total: Num,
    spread: Num,
    is_best: bool,
) -> Result<String, Refusal> {
    let coinage = &state.rules.set.coinage;
    let total = coinage.show(total);
    if spread.is_zero() {
        return Ok(format!("{total} from {stash} makes even shares."));
    }
    let gap = coinage.show(coinage.to_value(coinage.to_smallest(spread)?.ceil().unsigned_abs())?);
    let proof = if is_best { "best" } else { "best found" };
    Ok(format!(
        "{total} from {stash} makes shares that differ by up to {gap} ({proof})."
    ))
}

fn share_lines(
    state: &State,
    holders: &[Shareholder],
    goods: &[Goods<'_>],
    portions: &[Dividend],
) -> Vec<String> {
    let coinage = &state.rules.set.coinage;
    let mut rows = Vec::new();
    for (holder, portion) in holders.iter().zip(portions) {
        let mut things = Vec::new();
        for (id, count) in &portion.goods {
            let found = goods.iter().find(|one| one.item.id == *id);
            things.extend(found.map(|one| pieces(&one.item.name, *count)));
        }
        if portion.money > 0 {
            let money = coinage.to_value(portion.money).unwrap_or_default();
            things.push(format!("{} in coin", coinage.show(money)));
        }
        let mut name = format!("  {}", state.name(holder.carrier));
        if holder.share != Num::ONE {
            name += &format!(" (× {})", holder.share);
        }
        rows.push(vec![
            name,
            coinage.show(portion.worth),
            listed(things, "and"),
        ]);
    }
    columns(&rows, "<><")
}

fn shares_json(state: &State, holders: &[Shareholder], portions: &[Dividend]) -> Json {
    let mut shares = Vec::new();
    for (holder, portion) in holders.iter().zip(portions) {
        shares.push(json!({
            "name": state.name(holder.carrier),
            (names::SHARE): holder.share.to_json(),
            "value": portion.worth.to_json(),
        }));
    }
    shares.into()
}
