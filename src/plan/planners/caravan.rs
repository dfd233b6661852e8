//! How many like carriers it takes to move a stash.

use serde_json::json;

use super::party::{pace_of, require_stash};
use crate::command::{Command, apply};
use crate::model::{Carrier, Num, Party};
use crate::plan::proposal::{Plan, left_alone_notes, pace_json, pace_words, proof_words};
use crate::plan::puzzle::{Puzzle, Task};
use crate::plan::search::{Headcount, Needed, count_carriers};
use crate::refusal::Refusal;
use crate::rules::{Pace, State};
use crate::text::columns;
use crate::words::{Setting, Target};

/// The two carriers of the [`yard`].
const GOODS: usize = 0;
const PORTER: usize = 1;

pub fn caravan(
    state: &State,
    stash: usize,
    kind: &str,
    stats: &[Setting],
    with: Option<&str>,
) -> Result<Plan, Refusal> {
    require_stash(state, stash)?;
    let yard = yard(state, stash, kind, stats, with)?;
    pace_of(&yard, PORTER)?;
    let puzzle = Puzzle::new(&yard, Task::Caravan, &[PORTER], Some(GOODS))?;
    let porter = yard.load(PORTER);
    let mut paces = porter.paces()?;
    paces.retain(|pace| *pace != Pace::Speed(Num::ZERO));

    let headcounts = count_carriers(&puzzle, &paces)?;
    let Some(fastest) = headcounts.first() else {
        return Err(format!("With that gear, a {kind} cannot move at all.").into());
    };

    let mut rows = Vec::new();
    let mut speeds = Vec::new();
    for headcount in &headcounts {
        if headcount.needed != Needed::Carriers(0) {
            rows.push(cells(&puzzle, headcount));
        }
        speeds.push(json!({
            "speed": pace_json(&porter, headcount.pace),
            "count": headcount.needed.count(),
            "limit": headcount.limit,
        }));
    }
    let mut details = columns(&rows, "<><");
    details.extend(left_alone_notes(&puzzle, &puzzle.empty()));
    Ok(Plan {
        headline: headline(&puzzle, state.name(stash), fastest),
        details,
        is_best: fastest.is_best,
        figures: vec![
            ("count", json!(fastest.needed.count())),
            ("limit", json!(fastest.limit)),
            ("speeds", speeds.into()),
        ],
        ..Plan::default()
    })
}

/// A party of just the stash and one carrier of that kind, fitted out. Refusals may name them.
fn yard(
    state: &State,
    stash: usize,
    kind: &str,
    stats: &[Setting],
    with: Option<&str>,
) -> Result<State, Refusal> {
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
        kind: kind.to_string(),
        stats: stats.to_vec(),
    }];
    if let Some(list) = with {
        commands.push(Command::Add {
            path: Target::Path(PORTER_NAME.to_string()),
            list: list.to_string(),
            keys: Vec::new(),
            loose: false,
        });
    }
    match apply(&State::new(party, Some(state))?, &commands, false) {
        Ok(outcome) => Ok(outcome.state),
        // Only the words are kept: a remedy would be for a party that does not exist.
        Err(refusal) => Err(Refusal::new(refusal.to_string())),
    }
}

fn headline(puzzle: &Puzzle<'_>, stash: &str, headcount: &Headcount) -> String {
    let porter = &puzzle.loads[PORTER];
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

fn cells(puzzle: &Puzzle<'_>, headcount: &Headcount) -> Vec<String> {
    let label = format!("  {}", pace_words(&puzzle.loads[PORTER], headcount.pace));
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
