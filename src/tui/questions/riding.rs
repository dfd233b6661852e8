//! Who rides on or in what, and who draws it.

use super::names::{carriers_like, id_of, name_of};
use crate::command::Command;
use crate::contents::destinations::{can_carry_others, can_pull, has_hands, vehicles};
use crate::model::Id;
use crate::parse::Target;
use crate::state::State;
use crate::text::Fuzzy;
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::Scene;

pub struct Ride(pub Id);

impl Ride {
    /// Offers a beast each vehicle to draw.
    fn hitchings(&self, state: &State, typed: &str) -> Vec<Choice> {
        let mut choices = Vec::new();
        for vehicle in Fuzzy::new(typed.trim()).rank(vehicles(state), |&id| name_of(state, id)) {
            let hitch = Command::Hitch {
                beast: self.0.into(),
                vehicle: vehicle.into(),
            };
            choices.push(Choice::run(
                format!("Draw {}", name_of(state, vehicle)),
                hitch,
            ));
        }
        choices
    }
}

impl Question for Ride {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let own = state.party.position(self.0);
        let is_fallen = own.is_some_and(|own| state.sheets[own].vitality.is_fallen());
        let can_pull = own.is_some_and(|own| can_pull(state, own));
        let (earlier, last) = typed.text.rsplit_once(',').unwrap_or(("", typed.text));
        let earlier: Vec<&str> = earlier
            .split(',')
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .collect();
        // A beast that stands is carried by hand only where that is asked for by name.
        let offers_people = is_fallen || !can_pull || !last.trim().is_empty();
        let mut mounts = carriers_like(state, last.trim(), |index| {
            can_carry_others(state, index)
                && (offers_people || !has_hands(state, index))
                && id_of(state, index) != self.0
                && !earlier.contains(&state.name(index))
        });
        mounts.sort_by_cached_key(|&index| has_hands(state, index));
        let mut choices = Vec::new();
        if can_pull {
            choices = self.hitchings(state, last);
        }
        for index in mounts {
            let mount = Command::Mount {
                who: self.0.into(),
                beast: id_of(state, index).into(),
                others: earlier
                    .iter()
                    .map(|name| Target::Path(name.to_string()))
                    .collect(),
            };
            let names = [&earlier[..], &[state.name(index)]].concat().join(", ");
            let choice = Choice::run(&names, mount);
            choices.push(if is_fallen {
                choice.completing_to(format!("{names}, "))
            } else {
                choice
            });
        }
        let name = name_of(state, self.0);
        let offer = if is_fallen {
            Offer::new(
                format!("{name} is carried by"),
                "one bearer, or several with commas",
                choices,
            )
        } else if can_pull {
            Offer::new(format!("{name} draws, or rides in"), "a vehicle", choices)
        } else {
            Offer::new(format!("{name} rides"), "a mount", choices)
        };
        offer.with_verdicts()
    }
}

/// This prompt picks a beast to hitch to a vehicle, or one to unhitch.
pub struct TeamOf(pub Id);

impl Question for TeamOf {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let vehicle = state.party.position(self.0);
        let team = vehicle.map_or(Vec::new(), |vehicle| state.party.team_of(vehicle));
        let mut beasts = carriers_like(state, typed.text, |index| can_pull(state, index));
        beasts.sort_by_cached_key(|beast| team.contains(beast));
        let mut choices = Vec::new();
        for index in beasts {
            let name = state.name(index);
            let beast = id_of(state, index).into();
            choices.push(if team.contains(&index) {
                Choice::run(format!("Unhitch {name}"), Command::Unhitch { beast })
            } else {
                let vehicle = self.0.into();
                Choice::run(format!("Hitch {name}"), Command::Hitch { beast, vehicle })
            });
        }
        let title = format!("The team of {}", name_of(state, self.0));
        Offer::new(title, "a beast", choices).with_verdicts()
    }
}
