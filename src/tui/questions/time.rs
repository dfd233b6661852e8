//! How much time passes, in one place or on the road.

use super::character::RestMenu;
use super::journal::timer_choices;
use super::journeys::{journeys, label};
use crate::command::Command;
use crate::model::{Num, Settings};
use crate::parse::Journey;
use crate::parse::list::in_digits;
use crate::rules::names;
use crate::text::counted;
use crate::tui::overlays::prompt::{Choice, Offer, Prompt, Question, Typed};
use crate::tui::view::Scene;

pub struct PassTime;

impl Question for PassTime {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let is_blank = typed.text.trim().is_empty();
        let typed = in_digits(typed.text, |unit| scene.state.rules.set.is_unit(unit));
        let typed = match typed.trim() {
            "" => "1",
            typed => typed,
        };
        // A bare number is offered in each unit.
        let lengths = if typed.parse::<Num>().is_ok() {
            let mut units: Vec<&str> = scene.state.rules.set.time_units().collect();
            units.sort_by_cached_key(|unit| *unit != names::TURN);
            if scene.state.rules.set.step.is_some() {
                units.retain(|unit| *unit != names::TURN);
                units.insert(0, "minute");
            }
            units.extend(["hour", "day"]);
            units.into_iter().map(|unit| counted(typed, unit)).collect()
        } else {
            vec![typed.to_string()]
        };
        let state = scene.state;
        let mut choices = Vec::new();
        if let Some(carrier) = scene
            .carrier()
            .filter(|_| ["rest", "sleep"].contains(&typed))
        {
            choices.push(Choice::new("Rest", Prompt::ask(RestMenu(carrier.id))));
        }
        let travels = journeys(state, typed);
        let mut timers = Vec::new();
        if typed.starts_with(char::is_alphabetic) && state.rules.set.duration(typed).is_err() {
            timers = timer_choices(scene, typed);
        }
        let is_only_time = travels.is_empty() && timers.is_empty();
        choices.extend(timers);
        for length in lengths {
            if is_only_time || state.rules.set.duration(&length).is_ok() {
                choices.push(Choice::run(length.clone(), Command::pass(length)));
            }
        }
        if is_blank {
            choices.push(Choice::run("Until dawn", Command::pass("dawn".to_string())));
            offer_another_day(&mut choices, &state.party.settings);
        } else {
            choices.extend(travels.into_iter().map(travel));
        }
        Offer::new(
            "Time",
            "2 hours, until 06:00, 60 miles; or a timer: NAME 6 rounds",
            choices,
        )
    }
}

fn travel(journey: Journey) -> Choice {
    Choice::run(
        format!("Travel {}", label(&journey)),
        Command::Travel(journey),
    )
}

/// Another day's travel comes first while no time has passed since the last journey.
fn offer_another_day(choices: &mut Vec<Choice>, settings: &Settings) {
    let Some(last) = &settings.last_leg else {
        return;
    };
    let another = travel(Journey {
        length: vec![counted(1, "day")],
        terrain: Some(last.terrain.clone()).filter(|name| !name.is_empty()),
        ..Journey::default()
    });
    let is_on_the_road = last.ended == settings.clock;
    choices.insert(if is_on_the_road { 0 } else { choices.len() }, another);
}
