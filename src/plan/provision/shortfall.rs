//! When no purchase will do: how far the party gets, and how many more beasts would.

use std::fmt;

use super::outfitting::{Outfitter, Verdict};
use crate::command::{Command, Trip, apply};
use crate::model::Carrier;
use crate::parse::{Route, Target};
use crate::plan::search::most_that_fit;
use crate::rules::{Load, Value, names};
use crate::state::State;

const MOST_BEASTS: u64 = 32;

/// Each further day's supplies only put a day in front of the rest, so the most days go furthest.
pub fn reach(state: &State, routes: &[Route], too_many_days: u64) -> Trip {
    let outfitter = unpaid(state, routes);
    let mut furthest = Trip::default();
    most_that_fit(too_many_days.saturating_sub(1), |days| {
        let outfit = outfitter.for_days(days, days).ok().flatten();
        outfit.inspect(|outfit| furthest = outfit.trip).is_some()
    });
    furthest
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
        let verdict = unpaid(&larger.state, routes).shortest(|outfit| Some(outfit.trip));
        matches!(verdict, Ok(Verdict::Possible(_)))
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
