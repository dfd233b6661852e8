//! A journey in the words of a prompt: `60 miles moor forced`, `3 days at 40`.

use crate::notation::split_number;
use crate::parse::{Journey, Length};
use crate::rules::Ground;
use crate::state::State;
use crate::text::{Fuzzy, counted};

/// Returns what the words may mean, the likeliest first.
pub fn journeys(state: &State, typed: &str) -> Vec<Journey> {
    let set = &state.rules.set;
    let Some((number, rest)) = split_number(typed.trim()) else {
        return Vec::new();
    };
    let (rest, miles) = match rest.split_once(" at ") {
        Some((rest, miles)) => (rest, miles.split_whitespace().next()),
        None => (rest, None),
    };
    let mut words: Vec<&str> = rest.split_whitespace().collect();
    let forced = words.extract_if(.., |word| *word == "forced").count() > 0;
    let (unit, ground) = words.split_first().unwrap_or((&"", &[]));
    let units = ["mile", "day", "week"].into_iter();
    let mut lengths: Vec<String> = units
        .filter(|known| format!("{known}s").starts_with(&unit.to_lowercase()))
        .map(|known| counted(number, known))
        .collect();
    lengths.retain(|length| Length::read(set, length).is_ok());

    let mut journeys = Vec::new();
    let mut grounds = grounds(state, &ground.join(" "));
    if unit.is_empty() {
        lengths.truncate(2);
        grounds.truncate(1);
    }
    for length in lengths {
        for terrain in &grounds {
            let journey = Journey {
                length: vec![length.clone()],
                terrain: Some(terrain.clone()).filter(|name| !name.is_empty()),
                pace: None,
                forced,
                miles: miles.map(str::to_string),
            };
            journeys.push(journey);
        }
    }
    journeys
}

/// With nothing typed, no terrain comes first, and then the last one.
fn grounds(state: &State, typed: &str) -> Vec<String> {
    let set = &state.rules.set;
    let mut grounds = Vec::new();
    if let Ok(ground) = Ground::read(set, typed) {
        grounds.push(ground.name);
    }
    if typed.is_empty() {
        let last = state.party.settings.last_leg.as_ref();
        grounds.extend(last.map(|last| last.terrain.clone()));
    }
    grounds.dedup();
    let names = set.road.terrains.keys();
    for name in Fuzzy::new(typed).rank(names, |name| name.to_string()) {
        if !grounds.contains(name) {
            grounds.push(name.clone());
        }
    }
    if grounds.is_empty() {
        grounds.push(typed.to_string());
    }
    grounds
}

pub fn label(journey: &Journey) -> String {
    let mut parts = journey.length.clone();
    parts.extend(journey.terrain.clone());
    if journey.forced {
        parts.push("forced".to_string());
    }
    parts.extend(
        journey
            .miles
            .iter()
            .map(|miles| format!("at {miles} a day")),
    );
    parts.join(", ")
}
