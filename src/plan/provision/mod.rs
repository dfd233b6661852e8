//! For a journey: how many days, what to buy, and who carries it.
//!
//! Supplies slow the party, and a slower party needs more. So `search` buys for the days that the
//! party would take unladen, sees how many it takes with that, and buys for those, until the two
//! agree. For one number of days, `shopping` says what to buy, `distribute` and `exhaustive` who
//! carries it, and `forecast` what comes of that, with a `cache`. Only a real `travel` decides that
//! a purchase will do. If none will, `shortfall` says what would.

mod cache;
mod distribute;
mod exhaustive;
mod forecast;
mod search;
mod shopping;
mod shortfall;

use std::cmp::Reverse;

use serde_json::{Value as Json, json};

use super::proposal::Plan;
use crate::command::{self, apply};
use crate::model::{Num, pieces};
use crate::parse::{Journey, Length, Route, Target};
use crate::refusal::{Refusal, Remedy};
use crate::state::State;
use crate::text::{columns, counted, join};
use cache::ProgressCache;
use search::{Purchase, SupplySearch, Verdict};

pub fn provision(
    state: &State,
    journey: &Journey,
    is_return: bool,
    from: Option<&Target>,
) -> Result<Plan, Refusal> {
    command::require_everyone(&state.party)?;
    let route = journey.route(&state.rules.set)?;
    let routes = vec![route; if is_return { 2 } else { 1 }];
    let payer = match from {
        Some(from) => Some(from.find_carrier(&state.party, &state.rules)?),
        None => richest(state),
    };
    let search = SupplySearch {
        state,
        routes: &routes,
        payer,
        cache: &ProgressCache::default(),
    };
    match search.shortest(|purchase| search.dry_run(purchase))? {
        Verdict::Possible(purchase) => possible(state, &routes, purchase, payer),
        Verdict::TooManyDays(days) => Ok(impossible(search, days)),
    }
}

pub(super) fn richest(state: &State) -> Option<usize> {
    let coinage = &state.rules.set.coinage;
    let present = state.present();
    present.min_by_key(|&one| Reverse(coinage.worth_of(&state.sheets[one].coins)))
}

fn possible(
    state: &State,
    routes: &[Route],
    purchase: Purchase,
    payer: Option<usize>,
) -> Result<Plan, Refusal> {
    let basket = &purchase.basket;
    let price = state.rules.set.coinage.show(basket.price);
    let way = way_in_words(routes, purchase.trip.miles, purchase.trip.days);
    let mut plan = Plan {
        is_best: purchase.is_best,
        figures: figures(state, Some(&purchase)),
        ..Plan::default()
    };
    if basket.is_empty() {
        plan.headline = format!("{way}, and the party has all that it needs.");
        return Ok(plan);
    }
    plan.headline = format!("{way}: buy {}, for {price}.", goods(state, &basket.counts));
    plan.details = vec![String::new()];
    plan.details.extend(who_carries(state, &purchase));
    plan.details.push(String::new());

    match payer.filter(|_| purchase.is_paid) {
        Some(payer) => {
            let mut outcome = apply(state, &purchase.commands, false)?;
            outcome.said.insert(0, plan.headline.clone());
            outcome.focus = None;
            plan.details.push(format!("{} pays.", state.name(payer)));
            plan.commands = purchase.commands;
            plan.outcome = Some(outcome);
        }
        None => {
            let name = payer.map_or("The party", |payer| state.name(payer));
            let cause = format!("{name} has less than {price} in coins.");
            plan.details.push(cause.clone());
            plan.obstacle = Some(Refusal::new(cause).with_remedy(Remedy::NamePayer));
        }
    }
    Ok(plan)
}

fn impossible(search: SupplySearch<'_>, too_many_days: u64) -> Plan {
    let SupplySearch { state, routes, .. } = search;
    let unpaid = SupplySearch {
        payer: None,
        ..search
    };
    let headline = "The party cannot carry all that it needs for that journey.".to_string();
    let reach = shortfall::reach(unpaid, too_many_days);
    let more_beasts = shortfall::more_beasts(unpaid);
    let mut details = vec![format!(
        "With what it can carry it gets {} in {}{}.",
        counted(reach.miles, "mile"),
        counted(reach.days, "day"),
        if routes.len() > 1 { ", in all" } else { "" }
    )];
    details.extend(more_beasts.as_ref().map(ToString::to_string));

    let beasts = more_beasts.and_then(|more| more.count);
    let mut figures = figures(state, None);
    figures.extend([
        ("reach_miles".to_string(), reach.miles.to_json()),
        ("reach_days".to_string(), json!(reach.days)),
        ("beasts".to_string(), json!(beasts)),
    ]);
    Plan {
        obstacle: Some(Refusal::new(format!("{headline} {}", details.join(" ")))),
        headline,
        details,
        figures,
        ..Plan::default()
    }
}

fn figures(state: &State, purchase: Option<&Purchase>) -> Vec<(String, Json)> {
    let mut figures = Vec::new();
    for (supply, name) in state.rules.set.road.needs.keys().enumerate() {
        let count = purchase.map(|purchase| purchase.basket.counts[supply]);
        figures.push((name.clone(), json!(count)));
    }
    let trip = purchase.map(|purchase| purchase.trip);
    let price = purchase.map(|purchase| purchase.basket.price);
    let fixed = [
        ("possible", json!(purchase.is_some())),
        ("days", json!(trip.map(|trip| trip.days))),
        ("miles", json!(trip.map(|trip| trip.miles.to_json()))),
        ("price", json!(price.map(|price| price.to_json()))),
    ];
    figures.extend(fixed.map(|(name, figure)| (name.to_string(), figure)));
    figures
}

fn way_in_words(routes: &[Route], miles: Num, days: u64) -> String {
    let (miles, days) = (counted(miles, "mile"), counted(days, "day"));
    let is_return = routes.len() > 1;
    let both_ways = if is_return { " there and back" } else { "" };
    match routes[0].length {
        Length::Miles(_) => format!("{miles}{both_ways} will take {days}"),
        Length::Days(_) => format!("{days}{both_ways} will cover {miles}"),
    }
}

/// `counts` are by supply.
fn goods(state: &State, counts: &[u64]) -> String {
    let needs = state.rules.set.road.needs.values();
    let bought = needs.zip(counts).filter(|(_, count)| **count > 0);
    join(bought.map(|(need, count)| pieces(&need.item, *count)), ", ")
}

fn who_carries(state: &State, purchase: &Purchase) -> Vec<String> {
    let mut rows = Vec::new();
    for (carrier, counts) in &purchase.loads {
        let name = format!("  {}", state.name(*carrier));
        rows.push(vec![name, goods(state, counts)]);
    }
    columns(&rows, "<<")
}
