//! The fight screen's questions: whom to pick, an initiative, and how to end.

use super::names::names_of;
use crate::command::{Command, FightStep};
use crate::contents::fight::{FightRow, has_anything_to_recover};
use crate::contents::suggestions;
use crate::model::Id;
use crate::parse::Target;
use crate::state::State;
use crate::tui::overlays::prompt::{Choice, Offer, Prompt, Question, Typed};
use crate::tui::view::{Intent, Scene};

/// The letter of each row of the fight, in order.
pub fn fighter_keys() -> impl Iterator<Item = char> {
    ('a'..='z').chain('A'..='Z')
}

pub struct PickFighter(pub Vec<Id>);

impl Question for PickFighter {
    fn offer(&self, scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let mut choices = Vec::new();
        for (id, key) in self.0.iter().zip(fighter_keys()) {
            if let Some(index) = scene.state.party.position(*id) {
                let row = FightRow::new(scene.state, index);
                choices.push(Choice::in_menu(
                    key,
                    &row.name,
                    row.hit_points,
                    Intent::ShowCarrier(index),
                ));
            }
        }
        Offer::menu("Pick", choices)
    }
}

pub struct TypeInitiative(pub Target);

impl Question for TypeInitiative {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let found = suggestions::initiative(&self.0, typed.text);
        let title = format!("Initiative of {}", names_of(scene.state, &self.0));
        Offer::suggesting(title, "the total, with all that is added", found)
    }
}

pub struct EndFight;

impl EndFight {
    /// With nothing to recover there is nothing to ask.
    pub fn ask(state: &State) -> Intent {
        match state
            .present()
            .any(|index| has_anything_to_recover(state, index))
        {
            true => Prompt::ask(Self),
            false => Self::end(false),
        }
    }

    fn end(recover: bool) -> Intent {
        Intent::run(Command::Fight {
            step: FightStep::End,
            recover,
        })
    }
}

impl Question for EndFight {
    fn offer(&self, _scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let choices = vec![
            Choice::in_menu(
                'y',
                "End, and recover",
                "what was shot or thrown",
                Self::end(true),
            ),
            Choice::in_menu('n', "End, and leave it", "", Self::end(false)),
        ];
        Offer::menu("End the fight", choices)
    }
}
