//! The whole of one carrier's sheet.

use serde::Serialize;

use super::character::CharacterContents;
use super::item::{ItemRow, item_rows};
use super::{carrier, shops};
use crate::model::{Id, Num};
use crate::rules::Gauge;
use crate::state::State;

#[derive(Debug, Serialize)]
pub struct SheetContents {
    pub id: Id,
    pub title: Vec<String>,
    pub headline: Option<String>,
    pub standing: Vec<String>,
    pub gauges: Vec<GaugeContents>,
    pub hit_points: Option<String>,
    pub character: Option<CharacterContents>,
    /// These are the titles of `totals` and of each item's `cells`.
    pub columns: Vec<String>,
    pub items: Vec<ItemRow>,
    pub totals: Vec<String>,
    pub purse: String,
    pub wealth: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct GaugeContents {
    pub label: String,
    pub value: String,
    pub margin: String,
    pub bands: Vec<BandContents>,
}

#[derive(Debug, Serialize)]
pub struct BandContents {
    pub name: Option<String>,
    pub edge: String,
    pub percent_full: u8,
    pub is_current: bool,
}

impl SheetContents {
    pub fn new(state: &State, index: usize) -> Self {
        let (sheet, listing) = (&state.sheets[index], state.listing(index));
        let mut columns = listing.titles.clone();
        let mut totals: Vec<String> = listing.totals.iter().map(ToString::to_string).collect();
        if state.is_shop(index) {
            columns.push(shops::PRICE.to_string());
            totals.push(String::new());
        }
        Self {
            id: state.party.carriers[index].id,
            title: carrier::title(state, index),
            headline: sheet.headline(),
            standing: carrier::standing(state, index),
            gauges: sheet.gauges.iter().map(gauge).collect(),
            hit_points: sheet.hit_points.clone(),
            character: CharacterContents::new(state, index),
            columns,
            items: item_rows(state, index),
            totals,
            purse: state.purse(index),
            wealth: carrier::wealth(state, index),
        }
    }
}

fn gauge(gauge: &Gauge) -> GaugeContents {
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
        bands.push(BandContents {
            name: gauge.names.get(step).cloned(),
            edge: end.to_string(),
            percent_full,
            is_current: step == gauge.step,
        });
        start = end;
    }
    GaugeContents {
        label: gauge.label.clone(),
        value: gauge.amount(gauge.value),
        margin: gauge.margin(),
        bands,
    }
}

pub(super) fn percent(part: f64, whole: f64) -> u8 {
    (part / whole * 100.0).clamp(0.0, 100.0) as u8
}
