//! The move picker: every carrier and container, narrowed by typing. A number is a count.

use super::{Choice, Effect, Offer};
use crate::command::{Command, Count};
use crate::model::{Id, Item, Num, walk};
use crate::rules::State;
use crate::text::{Fuzzy, counted, join};
use crate::words::Target;

pub(super) fn offer(state: &State, ids: &[Id], typed: &str) -> Offer {
    let from = ids
        .first()
        .and_then(|id| Target::Picked(*id).find(&state.party, &state.rules).ok())
        .map(|spot| spot.carrier);
    let Some(from) = from else {
        return Offer {
            title: "It was changed or removed elsewhere just now".to_string(),
            ..Offer::default()
        };
    };
    let source = &state.party.carriers[from];
    let stack = source.item(ids[0]).filter(|_| ids.len() == 1);
    let is_stack = stack.is_some_and(|item| item.count > 1);

    let number = |word: &str| {
        word.parse()
            .ok()
            .and_then(Num::as_whole)
            .filter(|_| is_stack)
    };
    let count = Count {
        n: typed.split_whitespace().find_map(number),
    };
    let query = join(
        typed
            .split_whitespace()
            .filter(|word| number(word).is_none()),
        " ",
    );

    let mut places = destinations(state, from, ids);
    if !query.is_empty() {
        // A carrier goes before its own containers, which match whatever it does.
        let mut fuzzy = Fuzzy::new(&query);
        places = fuzzy.rank(places, |(label, _)| label.clone());
        places.sort_by_key(|(label, id)| {
            !(state.party.position(*id).is_some()
                && label.to_lowercase().starts_with(&query.to_lowercase()))
        });
    }
    let choice = |(label, to): (String, Id)| {
        let moves = ids.iter().map(|id| Command::Move {
            path: (*id).into(),
            to: to.into(),
            count,
            loose: false,
            packed: false,
        });
        Choice::new(label, "", Effect::Run(moves.collect()))
    };
    let what = match (stack, count.n) {
        (Some(item), Some(count)) => format!("{count} of {item}"),
        (Some(item), None) => item.to_string(),
        (None, _) => counted(ids.len(), "row"),
    };
    let placeholder = if is_stack {
        "where to, and how many"
    } else {
        "where to"
    }
    .to_string();
    Offer {
        title: format!("Move {what}"),
        placeholder,
        choices: places.into_iter().map(choice).collect(),
        verdicts: true,
    }
}

/// The mover's own containers, then the other carriers, then their containers.
fn destinations(state: &State, from: usize, moving: &[Id]) -> Vec<(String, Id)> {
    let source = &state.party.carriers[from];
    let is_there = |place: Option<Id>| {
        moving
            .iter()
            .any(|id| source.container_of(*id).map(|container| container.id) == place)
    };
    let containers = |index: usize| {
        let (carrier, listing) = (&state.party.carriers[index], state.listing(index));
        let mut found: Vec<(String, Id)> = Vec::new();
        let mut around: Vec<&Item> = Vec::new();
        for (depth, item) in walk(&carrier.items) {
            around.truncate(depth);
            around.push(item);
            if listing.is_container(item.id) && item.count > 0 {
                let path = join(
                    [&carrier.name]
                        .into_iter()
                        .chain(around.iter().map(|item| &item.name)),
                    " › ",
                );
                let alike = found
                    .iter()
                    .filter(|(label, _)| label.split(" #").next() == Some(&path))
                    .count();
                let dropped = if item.dropped { " (dropped)" } else { "" };
                found.push((
                    if alike == 0 {
                        format!("{path}{dropped}")
                    } else {
                        format!("{path} #{}{dropped}", alike + 1)
                    },
                    item.id,
                ));
            }
        }
        found
    };
    let is_open = |(_, id): &(String, Id)| {
        !is_there(Some(*id))
            && !source
                .trail(*id)
                .iter()
                .any(|around| moving.contains(&around.id))
    };
    let others = || (0..state.sheets.len()).filter(move |&index| index != from);
    let own_hands = (!is_there(None)).then(|| (format!("{} › loose", source.name), source.id));
    (containers(from)
        .into_iter()
        .filter(is_open)
        .chain(own_hands))
    .chain(others().map(|index| {
        (
            state.name(index).to_string(),
            state.party.carriers[index].id,
        )
    }))
    .chain(others().flat_map(containers))
    .collect()
}
