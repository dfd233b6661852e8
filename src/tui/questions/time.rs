//! How much time passes.

use crate::command::Command;
use crate::model::Num;
use crate::order::Arrange;
use crate::rules::names;
use crate::text::counted;
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::Scene;

pub struct PassTime;

impl Question for PassTime {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let typed = match typed.text.trim() {
            "" => "1",
            typed => typed,
        };
        // A bare number is offered in each unit.
        let lengths = if typed.parse::<Num>().is_ok() {
            let mut units: Vec<&str> = scene.state.rules.set.time_units().collect();
            units.arrange_by_key(|unit| *unit != names::TURN);
            units.extend(["hour", "day"]);
            units.into_iter().map(|unit| counted(typed, unit)).collect()
        } else {
            vec![typed.to_string()]
        };
        let choices = lengths
            .into_iter()
            .map(|length| Choice::run(length.clone(), Command::pass(length)));
        Offer::new("Pass time", "3 turns, 2 hours, 1 day", choices.collect())
    }
}
