//! One self-contained page that prints a sheet for each carrier.
//!
//! The structs here are all that the templates in `assets/printout` can see. Their text is plain,
//! and is escaped as it is written.

use std::collections::HashSet;
use std::fmt::Write;

use serde::Serialize;

use super::coverage::Coverage;
use super::printed_page::{self, PrintedPage};
use crate::model::{Id, Item, Num, walk};
use crate::refusal::Refusal;
use crate::report::{self, Summary};
use crate::rules::{Gauge, Listing, Load, names};
use crate::state::State;
use crate::text::join;

const SHEETS: &str = include_str!("../../assets/printout/sheets.html");
const PAGE: &str = include_str!("../../assets/printout/page.html");
const GEAR: &str = include_str!("../../assets/printout/gear.html");
/// More than this are better counted with a pencil than ticked off.
const MOST_TICKS: u64 = 60;

#[derive(Serialize)]
struct Printout<'a> {
    title: &'a str,
    name: &'a str,
    rules: &'a str,
    clock: String,
    notice: Option<&'a str>,
    party: Option<PrintedParty<'a>>,
    sheets: Vec<PrintedSheet<'a>>,
}

#[derive(Serialize)]
struct PrintedParty<'a> {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    pace: String,
    journal: Vec<String>,
    note: &'a str,
}

#[derive(Serialize)]
struct PrintedSheet<'a> {
    name: &'a str,
    kind: &'a str,
    headline: Option<String>,
    rates: String,
    stats: Vec<PrintedStat<'a>>,
    page: Option<PrintedPage>,
    gauges: Vec<PrintedGauge<'a>>,
    remarks: String,
    /// The outermost items only. What is inside them is under `containers`.
    gear: PrintedGear<'a>,
    containers: Vec<PrintedContainer<'a>>,
    wealth: Option<String>,
    note: &'a str,
}

#[derive(Serialize)]
struct PrintedStat<'a> {
    label: &'a str,
    value: String,
}

#[derive(Serialize)]
struct PrintedGauge<'a> {
    label: &'a str,
    value: String,
    margin: String,
    bands: Vec<PrintedBand<'a>>,
}

#[derive(Serialize)]
struct PrintedBand<'a> {
    name: Option<&'a str>,
    edge: String,
    percent_full: u8,
    is_current: bool,
}

#[derive(Serialize)]
struct PrintedContainer<'a> {
    name: &'a str,
    fill: String,
    has_limit: bool,
    /// By its first limit.
    percent_full: Option<u8>,
    is_dropped: bool,
    gear: PrintedGear<'a>,
}

#[derive(Serialize)]
struct PrintedGear<'a> {
    /// Of each row's `cells`.
    titles: &'a [String],
    rows: Vec<PrintedRow<'a>>,
}

#[derive(Serialize)]
struct PrintedRow<'a> {
    depth: usize,
    name: String,
    count: String,
    /// One for each tick box.
    ticks: Vec<u64>,
    cells: Vec<String>,
    /// A word on the row, and its class in the style sheet.
    state: &'static str,
    fill: String,
    note: &'a str,
}

pub fn write(state: &State, coverage: Coverage) -> Result<String, Refusal> {
    let settings = &state.party.settings;
    let title = match coverage {
        Coverage::Party => &settings.name,
        Coverage::Carrier(index) => state.name(index),
    };
    let party = match coverage {
        Coverage::Party => Some(party(state)),
        Coverage::Carrier(_) => None,
    };
    let sheets = coverage.carriers(state).map(|index| sheet(state, index));
    let printout = Printout {
        title,
        name: &settings.name,
        rules: &state.rules.set.name,
        clock: settings.clock.to_string(),
        notice: state.rules.set.notice.as_deref(),
        party,
        sheets: sheets.collect(),
    };
    render(&printout).map_err(|error| format!("The page could not be made: {error}.").into())
}

fn render(printout: &Printout<'_>) -> upon::Result<String> {
    let mut engine = upon::Engine::new();
    engine.set_default_formatter(&escaped);
    engine.add_template("page", PAGE)?;
    engine.add_template("gear", GEAR)?;
    engine.add_template("sheets", SHEETS)?;
    engine.template("sheets").render(printout).to_string()
}

fn escaped(page: &mut upon::fmt::Formatter<'_>, value: &upon::Value) -> upon::fmt::Result {
    match value {
        upon::Value::String(text) => {
            Ok(page.write_str(&html_escape::encode_quoted_attribute(text))?)
        }
        other => upon::fmt::default(page, other),
    }
}

fn party(state: &State) -> PrintedParty<'_> {
    let mut rows = Summary::table(state).into_iter();
    PrintedParty {
        header: rows.next().unwrap_or_default(),
        rows: rows.collect(),
        pace: report::pace_line(state),
        journal: report::time::journal(&report::time::journal_lines(state, &[])),
        note: &state.party.settings.note,
    }
}

fn sheet(state: &State, index: usize) -> PrintedSheet<'_> {
    let carrier = &state.party.carriers[index];
    let sheet = &state.sheets[index];
    let listing = state.listing(index);
    let supplies = supplies(&state.load(index));

    let mut stats = Vec::new();
    for stat in state.rules.set.stats() {
        let is_on_page = report::character::has_page(state, index)
            && state.page(index).figure(&stat.name).is_some();
        if let Some(figure) = carrier.stats.get(&stat.name)
            && !is_on_page
        {
            stats.push(PrintedStat {
                label: &stat.label,
                value: figure.to_string(),
            });
        }
    }

    let mut remarks = Vec::new();
    remarks.extend(sheet.error.clone());
    remarks.extend(report::breaches(state, index));
    remarks.extend(report::remarks(state, index));

    let mut rows = Vec::new();
    let mut containers = Vec::new();
    for item in &carrier.items {
        rows.push(row(listing, &supplies, item, 0));
        if listing.is_container(item.id) {
            containers.push(container(listing, &supplies, item));
        }
    }

    PrintedSheet {
        name: &carrier.name,
        kind: &carrier.kind,
        headline: sheet.headline(),
        rates: join(sheet.effects.iter().chain(&sheet.rates), " · "),
        stats,
        page: printed_page::for_carrier(state, index),
        gauges: sheet.gauges.iter().map(gauge).collect(),
        remarks: remarks.join(" "),
        gear: PrintedGear {
            titles: &listing.titles,
            rows,
        },
        containers,
        wealth: report::wealth(state, index),
        note: &carrier.note,
    }
}

fn container<'a>(
    listing: &'a Listing,
    supplies: &HashSet<Id>,
    item: &'a Item,
) -> PrintedContainer<'a> {
    let holds = listing.row(item.id).holds.as_deref().unwrap_or_default();
    let rows = walk(&item.contents).map(|(depth, inner)| row(listing, supplies, inner, depth));
    PrintedContainer {
        name: &item.name,
        fill: report::fill(holds),
        percent_full: holds
            .first()
            .map(|hold| percent(hold.used.approx(), hold.limit.approx())),
        has_limit: !holds.is_empty(),
        is_dropped: item.dropped,
        gear: PrintedGear {
            titles: &listing.titles,
            rows: rows.collect(),
        },
    }
}

fn row<'a>(
    listing: &Listing,
    supplies: &HashSet<Id>,
    item: &'a Item,
    depth: usize,
) -> PrintedRow<'a> {
    let listed = listing.row(item.id);
    let has_ticks = item.count <= MOST_TICKS && supplies.contains(&item.id);
    let state = if item.dropped {
        "dropped"
    } else if item.equipped {
        "equipped"
    } else {
        ""
    };
    PrintedRow {
        depth,
        name: report::item_label(item, listed),
        count: report::quantity(item),
        ticks: (0..if has_ticks { item.count } else { 0 }).collect(),
        cells: listed.cells.iter().map(ToString::to_string).collect(),
        state,
        fill: report::fill(listed.holds.as_deref().unwrap_or_default()),
        note: &item.note,
    }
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

fn gauge(gauge: &Gauge) -> PrintedGauge<'_> {
    let mut bands = Vec::new();
    let mut start = Num::ZERO;
    for (step, &end) in gauge.limits.iter().enumerate() {
        // A band may have no width, and is then full as soon as it is reached.
        let percent_full = if gauge.value >= end {
            100
        } else {
            let width = end.approx() - start.approx();
            percent(gauge.value.approx() - start.approx(), width)
        };
        bands.push(PrintedBand {
            name: gauge.names.get(step).map(String::as_str),
            edge: end.to_string(),
            percent_full,
            is_current: step == gauge.step,
        });
        start = end;
    }
    PrintedGauge {
        label: &gauge.label,
        value: gauge.amount(gauge.value),
        margin: gauge.margin(),
        bands,
    }
}

fn percent(part: f64, whole: f64) -> u8 {
    (part / whole * 100.0).clamp(0.0, 100.0) as u8
}
