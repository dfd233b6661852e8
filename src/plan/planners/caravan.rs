//! How many like carriers it takes to move a stash.

use serde_json::json;

use super::party::{pace_of, require_stash};
use crate::command::{Command, apply};
use crate::model::{Carrier, Num, Party};
use crate::notation::split_number;
use crate::parse::{Setting, Target};
use crate::plan::problem::{Problem, Task};
use crate::plan::proposal::{Plan, left_alone_notes, pace_json, pace_words, proof_words};
use crate::plan::search::{Headcount, Needed, count_carriers};
use crate::refusal::{Refusal, Remedy};
use crate::rules::Pace;
use crate::state::State;
use crate::text::{columns, with_article};

/// These are the first two carriers of the [`trial_party`].
const GOODS: usize = 0;
const PORTER: usize = 1;

#[derive(Clone, Copy)]
pub struct CarrierSpec<'a> {
    pub kind: &'a str,
    pub stats: &'a [Setting],
    pub gear: Option<&'a str>,
    /// A vehicle's team is a number and a kind.
    pub team: Option<&'a str>,
}

pub fn caravan(state: &State, stash: usize, spec: CarrierSpec<'_>) -> Result<Plan, Refusal> {
    require_stash(state, stash)?;
    let kind = spec.kind;
    let trial_party = trial_party(state, stash, spec)?;
    if trial_party.sheets[PORTER].is_vehicle && trial_party.is_parked(PORTER) {
        let cause = format!("Without a team, {} goes nowhere.", with_article(kind));
        return Err(Refusal::new(cause).with_remedy(Remedy::NameTeam));
    }
    pace_of(&trial_party, PORTER)?;
    let problem = Problem::new(&trial_party, Task::Caravan, &[PORTER], Some(GOODS))?;
    let porter = trial_party.load(PORTER);
    let mut paces = porter.paces()?;
    paces.retain(|pace| *pace != Pace::Speed(Num::ZERO));

    let headcounts = count_carriers(&problem, &paces)?;
    let Some(fastest) = headcounts.first() else {
        let means = if spec.team.is_some() { "team" } else { "gear" };
        let one = with_article(kind);
        return Err(format!("With that {means}, {one} cannot move at all.").into());
    };

    let mut rows = Vec::new();
    let mut speeds = Vec::new();
    for headcount in &headcounts {
        if headcount.needed != Needed::Carriers(0) {
            rows.push(cells(&problem, headcount));
        }
        speeds.push(json!({
            "speed": pace_json(&porter, headcount.pace),
            "count": headcount.needed.count(),
            "limit": headcount.limit,
        }));
    }
    let mut details = columns(&rows, "<><");
    details.extend(left_alone_notes(&problem, &problem.empty()));
    Ok(Plan {
        headline: headline(&problem, state.name(stash), fastest),
        details,
        is_best: fastest.is_best,
        figures: vec![
            ("count".into(), json!(fastest.needed.count())),
            ("limit".into(), json!(fastest.limit)),
            ("speeds".into(), speeds.into()),
        ],
        ..Plan::default()
    })
}

/// Returns a party of just the stash and one carrier of that kind, fitted out. Refusals may name
/// them.
fn trial_party(state: &State, stash: usize, spec: CarrierSpec<'_>) -> Result<State, Refusal> {
    const PORTER_NAME: &str = "Each";
    let goods = Carrier {
        name: "The goods".to_string(),
        ..(*state.party.carriers[stash]).clone()
    };
    let party = Party {
        carriers: vec![goods.into()],
        ..state.party.clone()
    };
    let mut commands = vec![Command::New {
        name: PORTER_NAME.to_string(),
        kind: spec.kind.to_string(),
        stats: spec.stats.to_vec(),
    }];
    let porter = Target::Path(PORTER_NAME.to_string());
    if let Some(team) = spec.team {
        commands.extend(hitching(state, team, &porter)?);
    }
    if let Some(list) = spec.gear {
        commands.push(Command::add(porter, list));
    }
    match apply(&State::new(party, Some(state))?, &commands, false) {
        Ok(outcome) => Ok(outcome.state),
        // Only the words are kept: a remedy would be for a party that does not exist.
        Err(refusal) => Err(Refusal::new(refusal.to_string())),
    }
}

/// `team` may list several kinds.
fn hitching(state: &State, team: &str, vehicle: &Target) -> Result<Vec<Command>, Refusal> {
    const MOST_OF_A_KIND: i64 = 50;
    let mut commands = Vec::new();
    for entry in team.split(',').map(str::trim) {
        let (count, kind) = split_number(entry).unwrap_or((Num::ONE, entry));
        let known = state.rules.set.kind_in_any_number(kind);
        let kind = known.map_or(kind, |known| &known.name);
        let Some(count @ 1..=MOST_OF_A_KIND) = count.as_whole() else {
            return Err(format!("A team has 1 to {MOST_OF_A_KIND} beasts of a kind.").into());
        };
        for _ in 0..count {
            let name = format!("{kind} {}", commands.len() / 2 + 1);
            commands.push(Command::New {
                name: name.clone(),
                kind: kind.to_string(),
                stats: Vec::new(),
            });
            commands.push(Command::Hitch {
                beast: Target::Path(name),
                vehicle: vehicle.clone(),
            });
        }
    }
    Ok(commands)
}

fn headline(problem: &Problem<'_>, stash: &str, headcount: &Headcount) -> String {
    let porter = &problem.loads[PORTER];
    let kind = &porter.carrier.kind;
    let at = pace_words(porter, headcount.pace);
    match &headcount.needed {
        Needed::Carriers(0) => format!("{stash} has nothing to carry."),
        Needed::Carriers(count) => {
            let count = Num::from(*count);
            let limit = &headcount.limit;
            let proof = proof_words(headcount.is_best);
            format!("{stash} takes {count} × {kind} at {at}, limited by {limit} ({proof}).")
        }
        Needed::TooMuchForOne(things) => format!("No {kind} can carry {things} at {at}."),
    }
}

fn cells(problem: &Problem<'_>, headcount: &Headcount) -> Vec<String> {
    let label = format!("  {}", pace_words(&problem.loads[PORTER], headcount.pace));
    match &headcount.needed {
        Needed::Carriers(count) => {
            let proof = proof_words(headcount.is_best);
            let remark = format!("limited by {}; {proof}", headcount.limit);
            vec![label, Num::from(*count).to_string(), remark]
        }
        Needed::TooMuchForOne(things) => {
            let remark = format!("too much for one: {things}");
            vec![label, "–".to_string(), remark]
        }
    }
}
