//! The party at a glance.

use serde::Serialize;

use super::carrier::{HIDDEN, riding};
use super::supplies::hungry;
use super::time::timers_line;
use crate::model::{Id, Num, span};
use crate::notation::as_percent;
use crate::rules::{Coinage, Group, Sheet};
use crate::state::State;
use crate::text::{capitalised, counted, join};

#[derive(Debug, Serialize)]
pub struct PartyContents {
    /// They are in the order of every list.
    pub carriers: Vec<Summary>,
    pub hungry: Vec<Id>,
    /// These lines give the pace, the road and the timers. Any of them may be empty.
    pub lines: [String; 3],
}

impl PartyContents {
    pub fn new(state: &State) -> Self {
        Self {
            carriers: summaries(state),
            hungry: hungry(state),
            lines: [pace_line(state), road_line(state), timers_line(state)],
        }
    }
}

/// This is one carrier's row, for the party screen, `show` and exports. Each cell is worded
/// already, and is empty where there is nothing to say.
#[derive(Debug, Serialize)]
pub struct Summary {
    pub id: Id,
    /// The first of each group has this, where there are several groups.
    pub heading: Option<Group>,
    pub name: String,
    pub load: String,
    pub band: String,
    pub speed: String,
    /// This is how much more can be carried before the next band.
    pub room: String,
    pub hit_points: String,
    pub light: String,
    pub food: String,
    pub coins: String,
    /// This is the coins as one sum.
    pub purse: String,
    pub worth: String,
    pub loot: String,
    /// This says that the carrier is hidden or away, or names its mount.
    pub whereabouts: String,
    pub is_slowest: bool,
}

pub fn summaries(state: &State) -> Vec<Summary> {
    let slowest = state.slowest();
    // Where all keep the same pace, nobody is holding the others back.
    let is_uneven = slowest.len() < state.walkers().count();
    let summary = |(heading, index): (Option<Group>, usize)| {
        let carrier = &state.party.carriers[index];
        let sheet = &state.sheets[index];
        let coinage = &state.rules.set.coinage;
        let purse = coinage.to_value(coinage.worth_of(&sheet.coins));
        Summary {
            id: carrier.id,
            heading,
            name: carrier.name.clone(),
            load: load(state, index),
            band: band(sheet, &carrier.kind),
            speed: state.sheets[state.pacesetter(index)]
                .speed
                .map(|speed| speed.to_string())
                .unwrap_or_default(),
            room: sheet.margin().unwrap_or_default(),
            hit_points: sheet.hit_points.clone().unwrap_or_default(),
            light: sheet.light.map(span).unwrap_or_default(),
            food: food(sheet),
            coins: state.purse(index),
            purse: money(coinage, purse.unwrap_or_default()),
            worth: money(coinage, sheet.worth),
            loot: money(coinage, sheet.loot.unwrap_or_default()),
            whereabouts: whereabouts(state, index),
            is_slowest: is_uneven && slowest.contains(&index),
        }
    };
    state.under_headings().into_iter().map(summary).collect()
}

/// Words the load by the gauges, or else by the first column. `+?` marks unweighed gear.
fn load(state: &State, index: usize) -> String {
    if state.is_gear_unseen(index) {
        return String::new();
    }
    let sheet = &state.sheets[index];
    let readings = sheet.gauges.iter().map(|gauge| gauge.amount(gauge.value));
    let mut loads: Vec<String> = readings.collect();
    if loads.is_empty() {
        loads.push(
            state
                .listing(index)
                .totals_in_words()
                .next()
                .unwrap_or_default(),
        );
    }
    if sheet.unweighed > 0 {
        loads[0] += "+?";
    }
    loads.join(", ")
}

/// A carrier with no band shows its kind. `!` says that a hard limit is passed.
fn band(sheet: &Sheet, kind: &str) -> String {
    let mut band = match sheet.standing() {
        Some(standing) => standing,
        None if sheet.error.is_some() => "error".to_string(),
        None => kind.to_string(),
    };
    if !sheet.breaches.is_empty() {
        band.push('!');
    }
    band
}

/// Says how long the food lasts, or how many pieces there are if the carrier does not eat.
fn food(sheet: &Sheet) -> String {
    match sheet.days_of_food() {
        Some(days) => format!("{days}d"),
        None if sheet.food > 0 => format!("×{}", Num::from(sheet.food)),
        None => String::new(),
    }
}

fn money(coinage: &Coinage, sum: Num) -> String {
    if sum.is_zero() {
        String::new()
    } else {
        coinage.show(sum)
    }
}

fn whereabouts(state: &State, index: usize) -> String {
    if state.is_hidden(index) {
        HIDDEN.to_string()
    } else if state.party.carriers[index].away {
        "away".to_string()
    } else if state.party.lost_mount(index).is_some() {
        "lost mount".to_string()
    } else {
        riding(state, index).unwrap_or_default()
    }
}

/// Says how fast the party goes, and how much more it can take.
pub fn pace_line(state: &State) -> String {
    let line = format!("{} {}", state.pace_sentence(), state.haul_sentence());
    line.trim_end().to_string()
}

/// Words the miles so far, the supplies left, wages and prices, where the party uses them.
pub fn road_line(state: &State) -> String {
    let settings = &state.party.settings;
    let mut sentences = Vec::new();
    if !settings.miles.is_zero() {
        sentences.push(format!("{} travelled.", counted(settings.miles, "mile")));
    }
    if settings.is_in_town() {
        sentences.push("In town: no supplies are used.".to_string());
    } else if settings.needs.is_some() || !settings.miles.is_zero() {
        let left = state.outlook().into_iter().map(|outlook| {
            let supply = state.rules.supply_name(outlook.supply);
            match outlook.days {
                0 => format!("too little {supply} for tomorrow"),
                days => format!("{supply} for {}", counted(Num::from(days), "day")),
            }
        });
        let left = join(left, ", ");
        if !left.is_empty() {
            sentences.push(capitalised(&left) + ".");
        }
    }
    let owed = state.owed();
    if !owed.is_zero() {
        sentences.push(format!(
            "Wages owed: {}.",
            state.rules.set.coinage.show(owed)
        ));
    }
    if let Some(share) = settings.prices {
        sentences.push(format!("Prices at {}.", as_percent(share)));
    }
    sentences.join(" ")
}
