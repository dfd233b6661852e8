//! The party as one viewer may know it.
//!
//! [`seen_by`] is the one place that decides what is kept from the players. Everything that is shown
//! or sent starts from its result, so a new screen or export cannot leak what is not there.

use std::sync::Arc;

use crate::model::{Actor, Carrier, Id, Item, Problem, Secret, Viewer};
use crate::refusal::{Cause, Refusal};
use crate::state::State;
use crate::text::join;

/// All that a front end knows of an open party.
#[derive(Clone)]
pub struct PartyView {
    /// While `broken` is not empty this is the last good state, and is not to be shown.
    pub state: State,
    pub actor: Actor,
    pub viewer: Viewer,
    /// It is another number whenever the party has changed.
    pub revision: u64,
    /// Mistakes that stop the whole party: in its settings, its rules or its catalogue.
    pub broken: Vec<Problem>,
    /// Files that are not counted, and riders who have lost their mount.
    pub warnings: Vec<Problem>,
    /// The carriers whose secrets were left out. Only the GM is told.
    pub incomplete: Vec<Id>,
    /// Where the party is kept, for people to read.
    pub location: String,
}

impl PartyView {
    /// The state, if it can be trusted.
    pub fn sound_state(&self) -> Result<&State, Refusal> {
        require_unbroken(&self.broken)?;
        Ok(&self.state)
    }
}

pub(super) fn require_unbroken(broken: &[Problem]) -> Result<(), Refusal> {
    if broken.is_empty() {
        return Ok(());
    }
    Err(Refusal::because(Cause::Unreadable, join(broken, "\n")))
}

pub fn seen_by(viewer: Viewer, whole: &State) -> State {
    if viewer == Viewer::Gm || !whole.party.carriers.iter().any(|one| has_secrets(one)) {
        return whole.clone();
    }
    let mut party = whole.party.clone();
    for carrier in party.carriers.iter_mut().filter(|one| has_secrets(one)) {
        clear_secrets(&mut Arc::make_mut(carrier).items);
    }
    State::with_rules(party, whole.rules.clone(), Some(whole))
}

pub(super) fn has_secrets(carrier: &Carrier) -> bool {
    carrier.all_items().any(|item| !item.secret.is_empty())
}

fn clear_secrets(items: &mut [Item]) {
    for item in items {
        item.secret = Secret::default();
        clear_secrets(&mut item.contents);
    }
}
