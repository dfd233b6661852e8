//! For a journey: how many days, what to buy, and who carries it.
//!
//! Supplies slow the party, and a slower party needs more. So `outfitting` buys for the days that
//! the party would take unladen, sees how many it takes with that, and buys for those, until the
//! two agree. For one number of days, `shopping` says what to buy, `sharing` and `trying_all` who
//! carries it, and `forecast` what comes of that. Only a real `travel` decides that a purchase will
//! do. If none will, `shortfall` says what would.

mod forecast;
mod outfitting;
mod sharing;
mod shopping;
mod shortfall;
mod trying_all;

use std::cmp::Reverse;

use serde_json::{Value as Json, json};

use super::proposal::Plan;
use crate::command::{self, apply};
use crate::model::{Num, pieces};
use crate::parse::{Journey, Length, Route, Target};
use crate::refusal::{Refusal, Remedy};
use crate::state::State;
use crate::text::{columns, counted, join};
use outfitting::{Outfit, Outfitter, Verdict};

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
    let outfitter = Outfitter {
        state,
        routes: &routes,
        payer,
    };
    match outfitter.shortest(|outfit| outfitter.rehearse(outfit))? {
        Verdict::Possible(outfit) => possible(state, &routes, outfit, payer),
        Verdict::TooManyDays(days) => Ok(impossible(state, &routes, days)),
    }
}

fn richest(state: &State) -> Option<usize> {
    let coinage = &state.rules.set.coinage;
    let present = state.present();
    present.min_by_key(|&one| Reverse(coinage.worth_of(&state.sheets[one].coins)))
}

fn possible(
    state: &State,
    routes: &[Route],
    outfit: Outfit,
    payer: Option<usize>,
) -> Result<Plan, Refusal> {
    let basket = &outfit.basket;
    let price = state.rules.set.coinage.show(basket.price);
    let way = way_in_words(routes, outfit.trip.miles, outfit.trip.days);
    let mut plan = Plan {
        is_best: outfit.is_best,
        figures: figures(state, Some(&outfit)),
        ..Plan::default()
    };
    if basket.is_empty() {
        plan.headline = format!("{way}, and the party has all that it needs.");
        return Ok(plan);
    }
    plan.headline = format!("{way}: buy {}, for {price}.", goods(state, &basket.counts));
    plan.details = vec![String::new()];
    plan.details.extend(who_carries(state, &outfit));
    plan.details.push(String::new());

    match payer.filter(|_| outfit.is_paid) {
        Some(payer) => {
            let mut outcome = apply(state, &outfit.commands, false)?;
            outcome.said.insert(0, plan.headline.clone());
            outcome.focus = None;
            plan.details.push(format!("{} pays.", state.name(payer)));
            plan.commands = outfit.commands;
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

fn impossible(state: &State, routes: &[Route], too_many_days: u64) -> Plan {
    let headline = "The party cannot carry all that it needs for that journey.".to_string();
    let reach = shortfall::reach(state, routes, too_many_days);
    let more_beasts = shortfall::more_beasts(state, routes);
    let mut details = vec![format!(
        "With what it can carry it gets {} in {}{}.",
        counted(reach.miles, "mile"),
        counted(reach.days, "day"),
        if routes.len() > 1 { ", in all" } else { "" }
    )];
    details.extend(more_beasts.as_ref().map(ToString::to_string));

    let mut figures = figures(state, None);
    figures.extend([
        ("reach_miles".to_string(), reach.miles.to_json()),
        ("reach_days".to_string(), json!(reach.days)),
        (
            "beasts".to_string(),
            json!(more_beasts.and_then(|more| more.count)),
        ),
    ]);
    Plan {
        obstacle: Some(Refusal::new(format!("{headline} {}", details.join(" ")))),
        headline,
        details,
        figures,
        ..Plan::default()
    }
}

fn figures(state: &State, outfit: Option<&Outfit>) -> Vec<(String, Json)> {
    let mut figures = Vec::new();
    for (supply, name) in state.rules.set.road.needs.keys().enumerate() {
        let count = outfit.map(|outfit| outfit.basket.counts[supply]);
        figures.push((name.clone(), json!(count)));
    }
    let fixed = [
        ("possible", json!(outfit.is_some())),
        ("days", json!(outfit.map(|outfit| outfit.trip.days))),
        (
            "miles",
            json!(outfit.map(|outfit| outfit.trip.miles.to_json())),
        ),
        (
            "price",
            json!(outfit.map(|outfit| outfit.basket.price.to_json())),
        ),
    ];
    figures.extend(fixed.map(|(name, figure)| (name.to_string(), figure)));
    figures
}

fn way_in_words(routes: &[Route], miles: Num, days: u64) -> String {
    let (miles, days) = (counted(miles, "mile"), counted(days, "day"));
    let both_ways = if routes.len() > 1 {
        " there and back"
    } else {
        ""
    };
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

fn who_carries(state: &State, outfit: &Outfit) -> Vec<String> {
    let mut rows = Vec::new();
    for (carrier, counts) in &outfit.loads {
        let name = format!("  {}", state.name(*carrier));
        rows.push(vec![name, goods(state, counts)]);
    }
    columns(&rows, "<<")
}
