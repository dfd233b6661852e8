//! Building a party from command lines, and timing a plan for it.

use std::time::Instant;

use packmule::command::apply;
use packmule::model::{Party, Settings};
use packmule::plan::{Plan, plan};
use packmule::rules::DEFAULT_RULES;
use packmule::service::{Request, parse_line};
use packmule::state::State;

pub fn empty_party() -> State {
    let settings = Settings {
        rules: DEFAULT_RULES.to_string(),
        ..Settings::default()
    };
    let party = Party {
        settings,
        ..Party::default()
    };
    State::new(party, None).unwrap()
}

/// Forces the change past any limit.
pub fn run(state: &State, line: &str) -> State {
    let request = parse_line(line).unwrap().request.unwrap();
    let command = request.command().unwrap();
    apply(state, &[command], true).unwrap().state
}

/// Returns the commands that add the entries, a few hundred at a time.
pub fn adding_loose(who: &str, entries: &[String]) -> Vec<String> {
    let line = |part: &[String]| format!("add {who} '{}' --loose", part.join(", "));
    entries.chunks(500).map(line).collect()
}

pub struct Timed {
    pub plan: Plan,
    pub millis: f64,
}

pub fn timed(state: &State, line: &str) -> Timed {
    let Some(Request::Plan(query)) = parse_line(line).unwrap().request else {
        panic!("`{line}` is not a plan")
    };
    let start = Instant::now();
    let plan = plan(state, &query).unwrap();
    let millis = start.elapsed().as_secs_f64() * 1e3;
    Timed { plan, millis }
}

pub fn median(times: &[f64]) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() / 2]
}
