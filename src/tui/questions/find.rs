//! The search prompt, which finds who has an item.

use crate::report;
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::{Intent, Scene};

const MOST_FOUND: usize = 200;

pub struct Find;

impl Question for Find {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let typed = typed.text.trim();
        let mut choices = Vec::new();
        if !typed.is_empty() {
            for found in report::find(scene.state, typed)
                .into_iter()
                .take(MOST_FOUND)
            {
                let detail = format!("{}  {}", found.place, found.note);
                choices.push(Choice::new(found.what, Intent::Reveal(found.id)).with_detail(detail));
            }
        }
        Offer::new("Find", "a name, or words of a note", choices)
    }
}
