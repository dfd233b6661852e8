//! A menu of commands, each tried first as the player who would give it.

use serde::Serialize;

use super::item_menu::Step;
use crate::command::{Command, Mode, apply_as};
use crate::contents::change::{load_change, purse_change};
use crate::contents::item::ItemDetails;
use crate::model::{Actor, Id, Player, Viewer};
use crate::refusal::{Cause, Refusal};
use crate::report;
use crate::rules::Group;
use crate::state::State;

#[derive(Default, Serialize)]
pub struct Menu {
    pub title: String,
    pub remarks: Vec<String>,
    pub details: Option<ItemDetails>,
    /// The size of the stack that it is about.
    pub pieces: u64,
    /// An example of what to type.
    pub example: String,
    pub offers: Vec<Offer>,
    /// The further menus that this one leads to.
    pub steps: Vec<Step>,
    pub completions: Vec<Completion>,
}

#[derive(Serialize)]
pub struct Offer {
    /// It is the same whatever is typed, and no other offer of the menu has it.
    pub label: String,
    /// How many of a stack it is for, as in `all 6`.
    pub share: String,
    pub command: Command,
    pub said: Vec<String>,
    /// Each purse and load that it would change, as before → after.
    pub changes: Vec<String>,
    pub refusal: Option<Refusal>,
}

#[derive(Serialize)]
pub struct Completion {
    pub label: String,
    /// All of the typed text, with its last entry completed.
    pub typed: String,
}

/// A player, and the party as the players know it.
pub struct Asker<'a> {
    pub state: &'a State,
    pub player: Player,
}

impl Asker<'_> {
    /// A hidden carrier is not in the state, and so is answered like one that never was.
    pub fn find(&self, who: Id) -> Result<usize, Refusal> {
        self.state.party.position(who).ok_or_else(gone)
    }

    pub fn id(&self, index: usize) -> Id {
        self.state.party.carriers[index].id
    }

    pub fn owns(&self, index: usize) -> bool {
        self.player.characters.contains(&self.id(index))
    }

    /// Whether things can be handed to that carrier for nothing.
    pub fn takes_gifts(&self, index: usize) -> bool {
        !self.state.is_shop(index) && self.state.group(index) != Group::Foe
    }

    pub fn offer(&self, label: impl Into<String>, command: Command) -> Offer {
        let mut offer = Offer {
            label: label.into(),
            share: String::new(),
            command,
            said: Vec::new(),
            changes: Vec::new(),
            refusal: None,
        };
        let actor = Actor::Player(self.player.clone());
        let commands = std::slice::from_ref(&offer.command);
        let mode = Mode {
            force: false,
            dry_run: true,
        };
        match apply_as(&actor, Viewer::Players, self.state, commands, mode) {
            Ok(outcome) => {
                offer.said = report::outcome(&outcome);
                offer.changes = changes(self.state, &outcome.state);
            }
            Err(refusal) => offer.refusal = Some(refusal),
        }
        offer
    }
}

pub fn gone() -> Refusal {
    Refusal::because(Cause::NotFound, "That was changed or removed just now.")
}

fn changes(before: &State, after: &State) -> Vec<String> {
    let ours = (0..before.sheets.len()).filter(|&index| !before.is_outsider(index));
    let each = ours.flat_map(|index| {
        [
            purse_change(before, after, index),
            load_change(before, after, index),
        ]
    });
    each.flatten().collect()
}
