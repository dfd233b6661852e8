//! The move picker: every carrier and container, narrowed by typing. A number is a count.

use std::collections::HashMap;

use crate::command::{Command, Count};
use crate::model::Id;
use crate::parse::Target;
use crate::state::State;
use crate::text::{Fuzzy, counted};
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::{Intent, Scene};

/// Rows of one carrier.
pub struct MoveGear(pub Vec<Id>);

struct Destination {
    label: String,
    id: Id,
}

impl MoveGear {
    /// The mover's own containers, then the other carriers, then their containers.
    fn destinations(&self, state: &State, from: usize) -> Vec<Destination> {
        let source = &state.party.carriers[from];
        let present_places: Vec<Option<Id>> = self
            .0
            .iter()
            .map(|id| source.container_of(*id).map(|container| container.id))
            .collect();
        let mut places = containers_of(state, from);
        places.retain(|place| {
            let is_moving = source
                .trail(place.id)
                .iter()
                .any(|around| self.0.contains(&around.id));
            !is_moving && !present_places.contains(&Some(place.id))
        });
        if !present_places.contains(&None) {
            places.push(Destination {
                label: format!("{} › loose", source.name),
                id: source.id,
            });
        }
        let others: Vec<usize> = (0..state.sheets.len())
            .filter(|&index| index != from)
            .collect();
        for &index in &others {
            let carrier = &state.party.carriers[index];
            places.push(Destination {
                label: carrier.name.clone(),
                id: carrier.id,
            });
        }
        for &index in &others {
            places.extend(containers_of(state, index));
        }
        places
    }

    fn choice(&self, place: Destination, count: Count) -> Choice {
        let mut moves = Vec::new();
        for &id in &self.0 {
            moves.push(Command::Move {
                path: id.into(),
                to: place.id.into(),
                count,
                loose: false,
                packed: false,
                loot: false,
            });
        }
        Choice::new(place.label, Intent::Run(moves))
    }
}

impl Question for MoveGear {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let first = self
            .0
            .first()
            .map(|id| Target::Picked(*id).find(&state.party, &state.rules));
        let Some(Ok(spot)) = first else {
            return Offer::new(
                "It was changed or removed elsewhere just now",
                "",
                Vec::new(),
            );
        };
        let only_item = state.party.carriers[spot.carrier]
            .item(self.0[0])
            .filter(|_| self.0.len() == 1);
        let is_stack = only_item.is_some_and(|item| item.count > 1);

        let mut count = Count::default();
        let mut words = Vec::new();
        for word in typed.text.split_whitespace() {
            match word.parse().ok() {
                Some(number) if is_stack => count.n = count.n.or(Some(number)),
                _ => words.push(word),
            }
        }

        let mut places = self.destinations(state, spot.carrier);
        if !words.is_empty() {
            let query = words.join(" ");
            places = Fuzzy::new(&query).rank(places, |place| place.label.clone());
            // A carrier goes before its own containers, which match whatever it does.
            let query = query.to_lowercase();
            places.sort_by_cached_key(|place| {
                let is_carrier = state.party.position(place.id).is_some();
                !(is_carrier && place.label.to_lowercase().starts_with(&query))
            });
        }

        let what = match (only_item, count.n) {
            (Some(item), Some(count)) => format!("{count} of {item}"),
            (Some(item), None) => item.to_string(),
            (None, _) => counted(self.0.len(), "row"),
        };
        let placeholder = if is_stack {
            "where to, and how many"
        } else {
            "where to"
        };
        let choices = places
            .into_iter()
            .map(|place| self.choice(place, count))
            .collect();
        Offer::new(format!("Move {what}"), placeholder, choices).with_verdicts()
    }
}

/// Each as `Ada › Box › Tin #2`.
fn containers_of(state: &State, carrier: usize) -> Vec<Destination> {
    let load = state.load(carrier);
    let mut places = Vec::new();
    let mut times_seen: HashMap<String, usize> = HashMap::new();
    for (index, row) in load.rows.iter().enumerate() {
        if row.count == 0 || load.is_container(index) != Ok(true) {
            continue;
        }
        let mut names: Vec<&str> = load
            .outwards(index)
            .map(|around| load.rows[around].item.name.as_str())
            .collect();
        names.push(&load.carrier.name);
        names.reverse();
        let mut label = names.join(" › ");
        let nth = times_seen.entry(label.clone()).or_default();
        *nth += 1;
        if *nth > 1 {
            label += &format!(" #{nth}");
        }
        if row.item.dropped {
            label += " (dropped)";
        }
        places.push(Destination {
            label,
            id: row.item.id,
        });
    }
    places
}
