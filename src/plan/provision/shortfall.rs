//! When no purchase will do: how far the party gets, and how many more beasts would.

use std::fmt;

use super::search::{SupplySearch, Verdict};
use crate::command::{Command, Trip, apply};
use crate::model::Carrier;
use crate::parse::Target;
use crate::plan::search::most_that_fit;
use crate::rules::{Load, Value, names};
use crate::state::State;

const MOST_BEASTS: u64 = 32;

/// Each further day's supplies only put a day in front of the rest, so the most days go furthest.
pub fn reach(search: SupplySearch<'_>, too_many_days: u64) -> Trip {
    let mut furthest = Trip::default();
    most_that_fit(too_many_days.saturating_sub(1), |days| {
        let purchase = search.for_days(days, days).ok().flatten();
        purchase
            .inspect(|purchase| furthest = purchase.trip)
            .is_some()
    });
    furthest
}

pub struct MoreBeasts {
    kind: String,
    gear: String,
    /// The count is `None` if no number that was tried would do.
    pub count: Option<u64>,
}

/// Counts beasts of the first kind that the rules give `pack_gear`, if there is such a kind.
pub fn more_beasts(search: SupplySearch<'_>) -> Option<MoreBeasts> {
    let state = search.state;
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
    let Some(largest) = more.added_to(state) else {
        return Some(more);
    };
    // Each smaller party is cut from the largest, so that what is known of a beast stays good.
    let would_do = |count: u64| {
        let mut party = largest.party.clone();
        party
            .carriers
            .truncate(state.party.carriers.len() + count as usize);
        State::new(party, Some(&largest)).is_ok_and(|state| {
            let search = SupplySearch {
                state: &state,
                ..search
            };
            matches!(
                search.shortest(|purchase| Some(purchase.trip)),
                Ok(Verdict::Possible(_))
            )
        })
    };
    let too_few = most_that_fit(MOST_BEASTS, |count| !would_do(count));
    more.count = (too_few < MOST_BEASTS).then_some(too_few + 1);
    Some(more)
}

impl MoreBeasts {
    fn added_to(&self, state: &State) -> Option<State> {
        let mut commands = Vec::new();
        for number in 0..MOST_BEASTS {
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
        Some(apply(state, &commands, false).ok()?.state)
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
