//! Who rides on or in what, and who draws it.

use super::names::{carriers_like, id_of, name_of};
use crate::command::Command;
use crate::contents::destinations::{can_carry_others, can_draw, has_hands, vehicles};
use crate::model::Id;
use crate::parse::Target;
use crate::rules::Role;
use crate::state::State;
use crate::text::{Fuzzy, listed};
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::Scene;

/// This prompt is for one carrier, or for those that are marked. The first decides what is offered.
pub struct Ride(pub Vec<Id>);

impl Ride {
    fn who(&self) -> Target {
        match self.0[..] {
            [one] => one.into(),
            _ => Target::Several(self.0.clone()),
        }
    }

    /// Offers each vehicle that `puller` can draw.
    fn hitchings(&self, state: &State, puller: usize, typed: &str) -> Vec<Choice> {
        let vehicles = vehicles(state, puller);
        let mut choices = Vec::new();
        for vehicle in Fuzzy::new(typed.trim()).rank(vehicles, |&id| name_of(state, id)) {
            let hitch = Command::Hitch {
                beast: self.who(),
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
        let own = self.0.first().and_then(|&id| state.party.position(id));
        let is_fallen = own.is_some_and(|own| state.sheets[own].vitality.is_fallen());
        let is_beast = own.is_some_and(|own| state.sheets[own].role == Some(Role::Beast));
        let (earlier, last) = typed.text.rsplit_once(',').unwrap_or(("", typed.text));
        let earlier: Vec<&str> = earlier
            .split(',')
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .collect();
        // A beast that stands is carried by hand only where that is asked for by name.
        let offers_people = is_fallen || !is_beast || !last.trim().is_empty();
        let mut mounts = carriers_like(state, last.trim(), |index| {
            can_carry_others(state, index)
                && own.is_none_or(|own| state.is_outsider(own) == state.is_outsider(index))
                && (offers_people || !has_hands(state, index))
                && !self.0.contains(&id_of(state, index))
                && !earlier.contains(&state.name(index))
        });
        mounts.sort_by_cached_key(|&index| has_hands(state, index));
        let mut choices = Vec::new();
        if let Some(own) = own.filter(|_| !is_fallen) {
            choices = self.hitchings(state, own, last);
        }
        let can_pull = is_beast || !choices.is_empty();
        for index in mounts {
            let mount = Command::Mount {
                who: self.who(),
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
        let name = listed(self.0.iter().map(|&id| name_of(state, id)), "and");
        let offer = if self.0.len() > 1 {
            Offer::new(
                format!("{name} draw, or ride"),
                "a vehicle or a mount",
                choices,
            )
        } else if is_fallen {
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

/// This prompt picks someone to hitch to a vehicle, or to unhitch.
pub struct TeamOf(pub Id);

impl Question for TeamOf {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let vehicle = state.party.position(self.0);
        let team = vehicle.map_or(Vec::new(), |vehicle| state.party.team_of(vehicle));
        let mut beasts = carriers_like(state, typed.text, |index| {
            vehicle.is_some_and(|vehicle| can_draw(state, index, vehicle))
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
        Offer::new(title, "who draws it", choices).with_verdicts()
    }
}

/// This prompt picks someone to board a vehicle that moves by itself, or to leave it.
pub struct CrewOf(pub Id);

impl Question for CrewOf {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let vehicle = state.party.position(self.0);
        let aboard = vehicle.map_or(Vec::new(), |vehicle| state.party.riders_of(vehicle));
        let mut creatures = carriers_like(state, typed.text, |index| !state.is_stash(index));
        creatures.sort_by_cached_key(|&one| (aboard.contains(&one), !has_hands(state, one)));
        let mut choices = Vec::new();
        for index in creatures {
            let name = state.name(index);
            let who = id_of(state, index).into();
            choices.push(if aboard.contains(&index) {
                Choice::run(format!("{name} gets off"), Command::Dismount { who })
            } else {
                let (beast, others) = (self.0.into(), Vec::new());
                Choice::run(
                    format!("{name} boards"),
                    Command::Mount { who, beast, others },
                )
            });
        }
        let title = format!("Aboard {}", name_of(state, self.0));
        Offer::new(title, "who", choices).with_verdicts()
    }
}
