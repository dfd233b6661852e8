//! Who rides on or in what, and who draws it.

use super::names::{carriers_like, id_of, name_of};
use crate::command::Command;
use crate::model::Id;
use crate::parse::Target;
use crate::rules::Kind;
use crate::state::State;
use crate::text::Fuzzy;
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::Scene;

fn kind_of(state: &State, index: usize) -> Option<&Kind> {
    state.rules.set.kind_of(&state.party.carriers[index])
}

pub struct Ride(pub Id);

impl Ride {
    /// For a beast: each vehicle, and each item that could become one.
    fn hitchings(&self, state: &State, typed: &str) -> Vec<Choice> {
        let mut vehicles = Vec::new();
        for (carrier, sheet) in state.party.carriers.iter().zip(&state.sheets) {
            if sheet.is_vehicle {
                vehicles.push(carrier.id);
            }
            let items = carrier.items.iter();
            let drawn = items.filter(|item| state.rules.vehicle_kind(item).is_some());
            vehicles.extend(drawn.map(|item| item.id));
        }
        let mut choices = Vec::new();
        for vehicle in Fuzzy::new(typed.trim()).rank(vehicles, |&id| name_of(state, id)) {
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
        let can_pull = own.is_some_and(|own| kind_of(state, own).is_some_and(Kind::can_pull));
        let (earlier, last) = typed.text.rsplit_once(',').unwrap_or(("", typed.text));
        let earlier: Vec<&str> = earlier
            .split(',')
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .collect();
        // A beast that stands is carried by hand only where that is asked for by name.
        let offers_people = is_fallen || !can_pull || !last.trim().is_empty();
        let mut mounts = carriers_like(state, last.trim(), |index| {
            (!state.is_stash(index) || state.sheets[index].is_vehicle)
                && (offers_people || !kind_of(state, index).is_some_and(Kind::has_hands))
                && id_of(state, index) != self.0
                && !earlier.contains(&state.name(index))
        });
        mounts.sort_by_cached_key(|&index| kind_of(state, index).is_some_and(Kind::has_hands));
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

/// A vehicle's team: a beast to hitch, or one to unhitch.
pub struct TeamOf(pub Id);

impl Question for TeamOf {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let vehicle = state.party.position(self.0);
        let team = vehicle.map_or(Vec::new(), |vehicle| state.party.team_of(vehicle));
        let mut beasts = carriers_like(state, typed.text, |index| {
            kind_of(state, index).is_some_and(Kind::can_pull)
        });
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
