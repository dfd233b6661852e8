//! The menu of what can be spent: an attack's ammunition, a counter, an item's charges.

use crate::contents::character::{Usable, ammunition, usables};
use crate::model::Id;
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::{Intent, Scene};

/// This menu offers everything that a carrier can spend, each on one key.
pub struct SpendMenu(pub Id);

impl Question for SpendMenu {
    fn offer(&self, scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let Some(index) = state.party.position(self.0) else {
            return Offer::default();
        };
        let mut shortcuts = ('1'..='9').chain('a'..='z').chain('A'..='Z');
        let mut choices = Vec::new();
        for usable in usables(state, index) {
            let left = match &usable {
                Usable::Attack(attack) => ammunition(attack),
                Usable::Counter(row) => format!("{} of {}", row.left, row.most),
            };
            if let Some(spent) = usable.spend(state, index)
                && let Some(shortcut) = shortcuts.next()
            {
                let intent = spent.map_or_else(Intent::Refuse, Intent::run);
                choices.push(Choice::in_menu(shortcut, usable.name(), left, intent));
            }
        }
        Offer::menu("Spend", choices)
    }
}
