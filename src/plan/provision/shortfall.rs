//! When no purchase will do: how far the party gets, and how many more beasts would.

use std::fmt;

use super::outfitting::Outfitter;
use crate::command::{Command, Trip, apply};
use crate::limits;
use crate::model::Carrier;
use crate::plan::search::most_that_fit;
use crate::refusal::Refusal;
use crate::rules::{Load, State, Value, names};
use crate::words::{Route, Target};

const MOST_BEASTS: u64 = 32;

/// The heaviest load is not always the one that goes furthest, so several are tried.
pub fn reach(state: &State, routes: &[Route]) -> Result<Trip, Refusal> {
    const SAMPLES: u64 = 24;
    let outfitter = unpaid(state, routes);
    let trip_for = |days| Some(outfitter.for_days(days, days).ok()??.trip);
    let most_days = most_that_fit(limits::DAYS_AT_ONCE, |days| trip_for(days).is_some());
    let step = most_days.div_ceil(SAMPLES).max(1);
    let samples = (1..=most_days).rev().step_by(step as usize);
    let furthest = samples.filter_map(trip_for).max_by_key(|trip| trip.miles);
    Ok(furthest.unwrap_or_default())
}

fn unpaid<'a>(state: &'a State, routes: &'a [Route]) -> Outfitter<'a> {
    Outfitter {
        state,
        routes,
        payer: None,
    }
}

pub struct MoreBeasts {
    kind: String,
    gear: String,
    /// `None` if no number that was tried would do.
    pub count: Option<u64>,
}

/// Of the first kind that the rules give `pack_gear`. `None` if there is no such kind.
pub fn more_beasts(state: &State, routes: &[Route]) -> Option<MoreBeasts> {
    let mut more = state.rules.set.kinds.keys().find_map(|kind| {
        let one = Carrier::new("", kind);
        match Load::alone(&state.rules, &one).value(names::PACK_GEAR) {
            Ok(Value::Text(gear)) => Some(MoreBeasts {
                kind: kind.clone(),
                gear: gear.to_string(),
                count: None,
            }),
            _ => None,
        }
    })?;
    let too_few = most_that_fit(MOST_BEASTS, |count| !more.would_do(count, state, routes));
    more.count = (too_few < MOST_BEASTS).then_some(too_few + 1);
    Some(more)
}

impl MoreBeasts {
    fn would_do(&self, count: u64, state: &State, routes: &[Route]) -> bool {
        let mut commands = Vec::new();
        for number in 0..count {
            let name = format!("Another {} {number}", self.kind);
            commands.push(Command::New {
                name: name.clone(),
                kind: self.kind.clone(),
                stats: Vec::new(),
            });
            if !self.gear.is_empty() {
                commands.push(Command::add(Target::Path(name), &self.gear));
            }
        }
        let Ok(larger) = apply(state, &commands, false) else {
            return false;
        };
        matches!(unpaid(&larger.state, routes).shortest(), Ok(Some(_)))
    }
}

impl fmt::Display for MoreBeasts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, gear, count } = self;
        match count {
            Some(count) if gear.is_empty() => write!(f, "{count} × {kind} more would do."),
            Some(count) => write!(f, "{count} × {kind} more would do, each with a {gear}."),
            None => write!(
                f,
                "Even {MOST_BEASTS} × {kind} more would not do. Restock on the way."
            ),
        }
    }
}
