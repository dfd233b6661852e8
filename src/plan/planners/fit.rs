//! How many more of a thing a carrier can add, found by really adding them.

use serde_json::{Value as Json, json};

use super::party::pace_of;
use crate::command::{Command, apply};
use crate::model::{Id, Item, Num};
use crate::parse::list::List;
use crate::parse::{Arrival, Spot, Target};
use crate::plan::proposal::{Plan, pace_json, pace_words};
use crate::plan::search::few_that_fit;
use crate::refusal::Refusal;
use crate::rules::{Fault, Load, Pace};
use crate::state::State;
use crate::text::{columns, listed, same_name};

/// Counting stops at these. Each container is a row, so there are fewer.
const PLENTY: u64 = 1 << 24;
const PLENTY_OF_CONTAINERS: u64 = 1 << 8;
const MOST_SPEEDS: usize = 24;

pub fn fit(state: &State, who: usize, typed: &str) -> Result<Plan, Refusal> {
    let now = pace_of(state, who)?;
    let things = things_meant(state, typed)?;
    let what = listed(things.iter().map(|thing| &thing.item), "and");
    if any_row(state, &things, |load, row| load.is_unweighed(row)) {
        return Ok(Plan {
            headline: format!(
                "{what} is unweighed, so there is no telling. Give it a weight first."
            ),
            figures: vec![("count".into(), Json::Null)],
            ..Plan::default()
        });
    }
    let plenty = if any_row(state, &things, |load, row| load.is_container(row)) {
        PLENTY_OF_CONTAINERS
    } else {
        PLENTY
    };
    let trial = Trial {
        state,
        who,
        things,
        plenty,
    };
    let allowances = trial.allowances(now);

    let load = state.load(who);
    let mut rows = Vec::new();
    let mut speeds = Vec::new();
    for &Allowance { pace, count } in &allowances {
        let label = format!("  {}", pace_words(&load, pace));
        rows.push(vec![label, trial.count_words(count)]);
        speeds.push(json!({ "speed": pace_json(&load, pace), "count": trial.count_json(count) }));
    }
    let name = state.name(who);
    let without_slowing = allowances[0].count;
    let count = trial.count_words(without_slowing);
    Ok(Plan {
        headline: format!("{what}: {name} can add {count} without slowing."),
        details: columns(&rows, "<>"),
        is_best: true,
        figures: vec![
            ("count".into(), trial.count_json(without_slowing)),
            ("speeds".into(), speeds.into()),
        ],
        ..Plan::default()
    })
}

/// Reads a path, else a catalogue entry or typed item, else the name of a thing in the party.
fn things_meant(state: &State, typed: &str) -> Result<Vec<Arrival>, Refusal> {
    let path = Target::Path(typed.to_string()).find(&state.party, &state.rules);
    if let Ok(Spot { carrier, item }) = path
        && let Some(id) = item
        && let Some(item) = state.party.carriers[carrier].item(id)
    {
        return Ok(vec![one_of(item)]);
    }
    let list = List::parse(&state.rules, typed, &[])?;
    if list.items().all(has_figures) {
        return Ok(list.arrivals());
    }
    let mut items = state.party.carriers.iter().flat_map(|one| one.all_items());
    if let Some(item) = items.find(|item| same_name(&item.name, typed)) {
        return Ok(vec![one_of(item)]);
    }
    match path {
        Err(refusal) if typed.contains('/') => Err(refusal),
        _ => Err(Refusal::from(format!(
            "`{typed}` is not in the catalogue or the party. \
             Give its figures, as in `{typed} 5 lb`."
        ))),
    }
}

fn has_figures(item: &Item) -> bool {
    item.link().is_some() || !item.figures.is_empty()
}

fn one_of(item: &Item) -> Arrival {
    Arrival::from(Item {
        count: 1,
        ..item.clone()
    })
}

/// Returns whether the answer is yes for one of the things, or for anything inside one.
fn any_row(
    state: &State,
    things: &[Arrival],
    question: fn(&Load<'_>, usize) -> Result<bool, Fault>,
) -> bool {
    things.iter().any(|thing| {
        state.rules.describe(&thing.item, |load| {
            (0..load.rows.len()).any(|row| question(load, row) == Ok(true))
        })
    })
}

/// This is the most that can be added with the pace no worse than this.
#[derive(Clone, Copy)]
struct Allowance {
    pace: Pace,
    count: u64,
}

/// Gives a carrier some number of the things, on a copy of the party.
struct Trial<'a> {
    state: &'a State,
    who: usize,
    things: Vec<Arrival>,
    plenty: u64,
}

impl Trial<'_> {
    /// Returns an allowance for the present pace, and for each slower one until no more can be
    /// added.
    fn allowances(&self, now: Pace) -> Vec<Allowance> {
        let mut allowances = Vec::new();
        let mut pace = now;
        let mut known_to_fit = 0;
        loop {
            let fits = |more| self.pace_with(known_to_fit + more) >= Some(pace);
            let count = known_to_fit + few_that_fit(self.plenty - known_to_fit, fits);
            allowances.push(Allowance { pace, count });
            if count >= self.plenty || allowances.len() == MOST_SPEEDS {
                return allowances;
            }
            known_to_fit = count + 1;
            match self.pace_with(known_to_fit) {
                Some(slower) => pace = slower,
                None => return allowances,
            }
        }
    }

    /// Returns `None` if so many are refused.
    fn pace_with(&self, count: u64) -> Option<Pace> {
        let mut arrivals = Vec::new();
        for thing in &self.things {
            let is_container = !thing.item.contents.is_empty()
                || self.state.rules.is_container(&thing.item) == Ok(true);
            if is_container {
                // A container is repeated whole, one at a time.
                for _ in 0..count {
                    arrivals.push(another(thing));
                }
            } else {
                let mut stack = another(thing);
                stack.item.count = thing.item.count.saturating_mul(count);
                arrivals.push(stack);
            }
        }
        let to = self.state.party.carriers[self.who].id.into();
        let outcome = apply(self.state, &[Command::Receive { to, arrivals }], false).ok()?;
        outcome.state.sheets[self.who].pace()
    }

    fn count_words(&self, count: u64) -> String {
        if count == PLENTY {
            "any number".to_string()
        } else if count == self.plenty {
            format!("{count} or more")
        } else {
            Num::from(count).to_string()
        }
    }

    fn count_json(&self, count: u64) -> Json {
        if count < self.plenty {
            count.into()
        } else {
            Json::Null
        }
    }
}

fn another(thing: &Arrival) -> Arrival {
    let mut copy = thing.clone();
    renew_ids(&mut copy.item);
    copy
}

fn renew_ids(item: &mut Item) {
    item.id = Id::fresh();
    for inner in &mut item.contents {
        renew_ids(inner);
    }
}
