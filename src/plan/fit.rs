//! How many more of a thing a carrier can add, found by really adding them.

use serde_json::json;

use super::Plan;
use super::planners::pace_of;
use super::reasons::pace_words;
use crate::command::{Command, apply};
use crate::model::{Id, Item, Num};
use crate::refusal::Refusal;
use crate::rules::{Pace, State, most};
use crate::text::{columns, same_name};
use crate::words::list::List;
use crate::words::{Arrival, Spot, Target};

/// Counting stops at these. Each container is a row, so there are fewer.
const PLENTY: u64 = 1 << 24;
const PLENTY_OF_CONTAINERS: u64 = 1 << 8;
const MOST_SPEEDS: usize = 24;

/// A path, else a catalogue entry or typed item, else the one in the party of that name.
fn thing(state: &State, typed: &str) -> Result<Vec<Arrival>, Refusal> {
    let one = |item: &Item| {
        vec![
            Item {
                count: 1,
                ..item.clone()
            }
            .into(),
        ]
    };
    let path = Target::Path(typed.to_string()).find(&state.party, &state.rules);
    if let Ok(Spot {
        carrier,
        item: Some(id),
    }) = path
    {
        return Ok(state.party.carriers[carrier]
            .item(id)
            .map(one)
            .unwrap_or_default());
    }
    let list = List::parse(&state.rules, typed, &[])?;
    if list
        .items()
        .all(|item| item.link().is_some() || !item.figures.is_empty())
    {
        return Ok(list.arrivals());
    }
    let named = state
        .party
        .carriers
        .iter()
        .flat_map(|carrier| carrier.all_items())
        .find(|item| same_name(&item.name, typed));
    match (named, path) {
        (Some(item), _) => Ok(one(item)),
        (None, Err(refusal)) if typed.contains('/') => Err(refusal),
        (None, _) => {
            Err(format!("`{typed}` is not in the catalogue or the party. Give its figures, as in `{typed} 5 lb`.")
                .into())
        }
    }
}

fn renewed(item: &Item) -> Item {
    Item {
        id: Id::fresh(),
        contents: item.contents.iter().map(renewed).collect(),
        ..item.clone()
    }
}

pub fn fit(state: &State, who: usize, typed: &str) -> Result<Plan, Refusal> {
    let (now, name, things) = (pace_of(state, who)?, state.name(who), thing(state, typed)?);
    let what = crate::text::listed(things.iter().map(|thing| &thing.item), "and");
    let any =
        |question: fn(&crate::rules::Load<'_>, usize) -> Result<bool, crate::rules::Fault>| {
            things.iter().any(|thing| {
                state.rules.describe(&thing.item, |load| {
                    (0..load.rows.len()).any(|row| question(load, row) == Ok(true))
                })
            })
        };
    if any(|load, row| load.is_unweighed(row)) {
        let headline =
            format!("{what} is unweighed, so there is no telling. Give it a weight first.");
        return Ok(Plan {
            headline,
            figures: vec![("count", json!(null))],
            ..Plan::default()
        });
    }
    let plenty = if any(|load, row| load.is_container(row)) {
        PLENTY_OF_CONTAINERS
    } else {
        PLENTY
    };
    let pace_with = |count: u64| -> Option<Pace> {
        // A container is repeated whole, one at a time.

        let copies = |thing: &Arrival| match thing.item.contents.is_empty()
            && state.rules.is_container(&thing.item) != Ok(true)
        {
            true => vec![Arrival {
                item: Item {
                    count: thing.item.count.saturating_mul(count),
                    ..renewed(&thing.item)
                },
                ..thing.clone()
            }],
            false => (0..count)
                .map(|_| Arrival {
                    item: renewed(&thing.item),
                    ..thing.clone()
                })
                .collect(),
        };
        let add = Command::Receive {
            to: state.party.carriers[who].id.into(),
            arrivals: things.iter().flat_map(copies).collect(),
        };
        apply(state, &[add], false).ok()?.state.sheets[who].pace()
    };

    let mut levels: Vec<(Pace, u64)> = Vec::new();
    let mut next = Some((now, 0));
    while let Some((pace, fitting)) = next.filter(|_| levels.len() < MOST_SPEEDS) {
        let keeps = |count: u64| pace_with(count) >= Some(pace);
        let bound = std::iter::successors(Some(fitting + 1), |count| Some(count * 2))
            .find(|&count| count >= plenty || !keeps(count))
            .unwrap_or(plenty);
        let Ok(count) = most(bound.min(plenty), |count| {
            Ok::<_, std::convert::Infallible>(count <= fitting || keeps(count))
        });
        levels.push((pace, count));
        next = (count < plenty)
            .then(|| pace_with(count + 1))
            .flatten()
            .map(|slower| (slower, count + 1));
    }

    let load = state.load(who);
    let count_words = |count: u64| match count {
        PLENTY => "any number".to_string(),
        _ if count == plenty => format!("{count} or more"),
        _ => Num::from(count).to_string(),
    };
    let count_json = |count: u64| json!((count < plenty).then_some(count));
    let rows: Vec<Vec<String>> = levels
        .iter()
        .map(|(pace, count)| {
            vec![
                format!("  {}", pace_words(&load, *pace)),
                count_words(*count),
            ]
        })
        .collect();
    let speeds = levels
        .iter()
        .map(|(pace, count)| json!({ "speed": super::pace_json(&load, *pace), "count": count_json(*count) }));
    Ok(Plan {
        headline: format!(
            "{what}: {name} can add {} without slowing.",
            count_words(levels[0].1)
        ),
        details: columns(&rows, "<>"),
        is_best: true,
        figures: vec![
            ("count", count_json(levels[0].1)),
            ("speeds", speeds.collect()),
        ],
        ..Plan::default()
    })
}
