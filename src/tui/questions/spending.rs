//! The menu of what can be spent without rolling: ammunition, counters, spells and charges.

use crate::command::Command;
use crate::contents::suggestions::higher_castings;
use crate::contents::usables::{Usable, usables};
use crate::model::Id;
use crate::tui::overlays::prompt::{Choice, Offer, Prompt, Question, Typed};
use crate::tui::view::{Intent, Scene};

/// The key of each row of the page, in the page's order. It is the same in every menu.
pub fn row_keys() -> impl Iterator<Item = char> {
    ('1'..='9').chain('a'..='z').chain('A'..='Z')
}

/// This menu offers everything that a carrier can spend, each on its row's key.
pub struct SpendMenu(pub Id);

impl Question for SpendMenu {
    fn offer(&self, scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let Some(index) = state.party.position(self.0) else {
            return Offer::default();
        };
        let mut choices = Vec::new();
        for (usable, key) in usables(state, index).into_iter().zip(row_keys()) {
            if let Some(spent) = usable.spend(state, index) {
                let intent = spent.map_or_else(Intent::Refuse, Intent::run);
                choices.push(match usable {
                    Usable::Condition(_) => {
                        Choice::in_menu(key, &format!("End {}", usable.name()), "", intent)
                    }
                    _ => Choice::in_menu(key, usable.name(), usable.left(), intent),
                });
            }
        }
        if !higher_castings(state, self.0, "").is_empty() {
            let ask = Prompt::ask(HigherSlot(self.0));
            choices.push(Choice::in_menu('+', "Cast with a higher slot", "", ask));
        }
        if state.load(index).has_anything_to_recover() {
            let recover = Intent::run(Command::Recover {
                who: Some(self.0.into()),
            });
            choices.push(Choice::in_menu(
                '<',
                "Recover",
                "what was shot or thrown",
                recover,
            ));
        }
        Offer::menu("Spend", choices)
    }
}

struct HigherSlot(Id);

impl Question for HigherSlot {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let found = higher_castings(scene.state, self.0, typed.text);
        Offer::suggesting("Cast", "a spell, and a level of slot", found)
    }
}
