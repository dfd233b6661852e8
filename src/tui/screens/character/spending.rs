//! What can be spent from the page: an attack's ammunition, a counter, an item's charges.

use crate::command::{Command, Count};
use crate::model::Id;
use crate::parse::{Setting, Target};
use crate::report::character;
use crate::rules::names;
use crate::rules::{Attack, Charges};
use crate::state::State;
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::{Intent, Scene};

/// One row of the page's left side.
pub enum Usable<'a> {
    Attack(&'a Attack),
    Counter {
        name: &'a str,
        charges: Charges,
    },
    Item {
        id: Id,
        name: &'a str,
        charges: Charges,
    },
}

/// Attacks come first.
pub fn usables(state: &State, index: usize) -> Vec<Usable<'_>> {
    let page = state.page(index);
    let mut usables: Vec<Usable<'_>> = page.attacks.iter().map(Usable::Attack).collect();
    for (name, counter) in &state.party.carriers[index].counters {
        usables.push(Usable::Counter {
            name,
            charges: Charges {
                left: counter.left,
                most: counter.max,
            },
        });
    }
    for item in &page.charged {
        usables.push(Usable::Item {
            id: item.id,
            name: &item.name,
            charges: item.charges,
        });
    }
    usables
}

impl Usable<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::Attack(attack) => &attack.name,
            Self::Counter { name, .. } | Self::Item { name, .. } => name,
        }
    }

    pub fn item(&self) -> Option<Id> {
        match self {
            Self::Attack(attack) => Some(attack.weapon),
            Self::Item { id, .. } => Some(*id),
            Self::Counter { .. } => None,
        }
    }

    /// `None` for a weapon that shoots nothing.
    pub fn spend(&self, state: &State, index: usize) -> Option<Intent> {
        if let Self::Attack(attack) = self {
            let ammunition = attack.ammunition.as_ref()?;
            if ammunition.next.is_none() {
                let who = state.name(index);
                return Some(Intent::Refuse(
                    format!("{who} has no {} to shoot.", ammunition.name).into(),
                ));
            }
        }
        Some(Intent::run(Command::Use {
            path: self.path(state, index)?,
            count: Count::default(),
        }))
    }

    pub fn regain(&self, state: &State, index: usize) -> Option<Intent> {
        let path = self.path(state, index)?;
        Some(Intent::run(match self {
            Self::Item { charges, .. } => {
                let more = (charges.left + 1).to_string();
                Command::Set {
                    path,
                    keys: vec![Setting::new(names::CHARGES, more)],
                }
            }
            Self::Attack(_) | Self::Counter { .. } => Command::Adjust { path, by: 1.into() },
        }))
    }

    /// Of what is spent.
    pub fn path(&self, state: &State, index: usize) -> Option<Target> {
        match self {
            Self::Attack(attack) => Some(attack.ammunition.as_ref()?.next?.into()),
            Self::Counter { name, .. } => {
                Some(Target::for_counter(&state.party.carriers[index], name))
            }
            Self::Item { id, .. } => Some((*id).into()),
        }
    }
}

/// Everything that a carrier can spend, each on one key.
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
                Usable::Attack(attack) => character::ammunition(attack),
                Usable::Counter { charges, .. } | Usable::Item { charges, .. } => {
                    format!("{} of {}", charges.left, charges.most)
                }
            };
            if let Some(intent) = usable.spend(state, index)
                && let Some(shortcut) = shortcuts.next()
            {
                choices.push(Choice::in_menu(shortcut, usable.name(), left, intent));
            }
        }
        Offer::menu("Spend", choices)
    }
}
