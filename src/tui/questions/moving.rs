//! The move picker: every carrier and container, narrowed by typing. A number is a count.

use crate::command::{Command, Count};
use crate::contents::destinations::{Destination, destinations};
use crate::model::Id;
use crate::parse::Target;
use crate::text::{Fuzzy, counted};
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::{Intent, Scene};

/// This prompt moves some items, which all belong to one carrier.
pub struct MoveGear(pub Vec<Id>);

impl MoveGear {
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

        let mut places = destinations(state, spot.carrier, &self.0);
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
