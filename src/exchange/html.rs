//! One self-contained page that prints a sheet for each carrier. The template escapes all text.

use std::collections::HashSet;

use serde_json::{Value as Json, json};

use crate::model::{Id, Item, Num, walk};
use crate::refusal::Refusal;
use crate::report::{self, Summary};
use crate::rules::Tense;
use crate::rules::{Gauge, Load, State, names};

const TEMPLATE: &str = include_str!("../../assets/sheets.html");
/// More than this are better counted with a pencil than ticked off.
const MOST_TICKS: u64 = 60;

pub fn write(state: &State, carriers: &[usize], with_party: bool) -> Result<String, Refusal> {
    let settings = &state.party.settings;
    let party = with_party
        .then(|| json!({ "rows": Summary::table(state), "pace": report::pace_line(state), "note": settings.note }));
    let context = json!({
        "name": settings.name,
        "rules": state.rules.set.name,
        "clock": settings.clock.to_string(),
        "notice": state.rules.set.notice,
        "party": party,
        "sheets": carriers.iter().map(|&index| sheet(state, index)).collect::<Vec<_>>(),
    });
    let rendered = minijinja::Environment::new().render_named_str(
        "sheets.html",
        TEMPLATE,
        minijinja::value::Serde(context),
    );
    rendered
        .map(|page| page + "\n")
        .map_err(|error| format!("The page could not be made: {error}.").into())
}

fn sheet(state: &State, index: usize) -> Json {
    let (load, sheet, listing) = (
        state.load(index),
        &state.sheets[index],
        state.listing(index),
    );
    let carrier = load.carrier;
    let supplies = supplies(&load);
    let row = |(depth, item): (usize, &Item)| {
        let listed = listing.row(item.id);
        json!({
            "depth": depth,
            "name": report::item_label(item, listed),
            "count": if item.count == 1 { String::new() } else { Num::from(item.count).to_string() },
            "ticks": if item.count <= MOST_TICKS && supplies.contains(&item.id) { item.count } else { 0 },
            "cells": listed.cells.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "state": if item.dropped { "dropped" } else if item.equipped { "equipped" } else { "" },
            "fill": report::fill(listed.holds.as_deref().unwrap_or_default()),
            "note": item.note,
        })
    };
    let container = |item: &Item| {
        let holds = listing.row(item.id).holds.as_deref().unwrap_or_default();
        let full = holds
            .first()
            .map(|hold| percent(hold.used.approx() / hold.limit.approx()));
        json!({ "name": item.name, "fill": report::fill(holds), "full": full, "dropped": item.dropped, "rows": walk(&item.contents).map(row).collect::<Vec<_>>() })
    };
    let stats = state.rules.set.stats().filter_map(|stat| {
        Some([
            stat.label.clone(),
            carrier.stats.get(&stat.name)?.to_string(),
        ])
    });
    let warnings = sheet.error.iter().cloned().chain(
        sheet
            .breaches
            .iter()
            .map(|breach| breach.sentence(&carrier.name, Tense::Present)),
    );
    json!({
        "name": carrier.name,
        "kind": carrier.kind,
        "headline": sheet.headline(),
        "rates": sheet.effects.iter().chain(&sheet.rates).cloned().collect::<Vec<_>>().join(" · "),
        "stats": stats.collect::<Vec<_>>(),
        "gauges": sheet.gauges.iter().map(gauge).collect::<Vec<_>>(),
        "remarks": warnings.chain(sheet.remarks.iter().cloned()).chain(listing.advice.clone()).chain(sheet.unweighed_note()).collect::<Vec<_>>().join(" "),
        "titles": listing.titles,
        "rows": carrier.items.iter().map(|item| row((0, item))).collect::<Vec<_>>(),
        "containers": carrier.items.iter().filter(|item| listing.is_container(item.id)).map(container).collect::<Vec<_>>(),
        "wealth": report::wealth(state, index),
        "note": carrier.note,
    })
}

/// The items that are used up piece by piece, and so get tick boxes.
fn supplies(load: &Load<'_>) -> HashSet<Id> {
    let mut supplies = HashSet::new();
    for (index, row) in load.rows.iter().enumerate() {
        let is_light = matches!(load.burn_seconds(index), Ok(Some(_)));
        let burns_away = is_light && load.is(index, names::REFILLABLE) == Ok(false);
        let is_tagged = [names::FOOD, names::FUEL, names::AMMUNITION]
            .iter()
            .any(|tag| load.is(index, tag) == Ok(true));
        if burns_away || is_tagged {
            supplies.insert(row.item.id);
        }
    }
    supplies
}

fn gauge(gauge: &Gauge) -> Json {
    let starts = [Num::ZERO].into_iter().chain(gauge.limits.iter().copied());
    let band = |(step, (start, end)): (usize, (Num, &Num))| {
        let full = if gauge.value >= *end {
            100
        } else {
            percent((gauge.value.approx() - start.approx()) / (end.approx() - start.approx()))
        };
        json!({ "name": gauge.names.get(step), "edge": end.to_string(), "full": full, "current": step == gauge.step })
    };
    json!({ "label": gauge.label, "value": gauge.amount(gauge.value), "margin": gauge.margin(), "bands": starts.zip(&gauge.limits).enumerate().map(band).collect::<Vec<_>>() })
}

fn percent(fraction: f64) -> u8 {
    (fraction * 100.0).clamp(0.0, 100.0) as u8
}
