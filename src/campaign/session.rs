//! One person's time with an open party, and which change their undo or redo is for.

use crate::model::{Actor, Player, Viewer};
use crate::store::{Author, History, Mark, Reverts};

#[derive(Default)]
pub struct Session {
    pub actor: Actor,
    pub viewer: Viewer,
    /// The id of the player's request that is being carried out.
    pub(super) request: String,
    /// `None` in the shell, where all of the history is everyone's.
    pub(super) own_changes: Option<OwnChanges>,
}

impl Session {
    /// Its undo takes back the changes made in it before any from before now.
    pub fn starting_now(history: &History) -> Self {
        let own_changes = OwnChanges {
            inherited: history.newest(),
            ..OwnChanges::default()
        };
        Self {
            own_changes: Some(own_changes),
            ..Self::default()
        }
    }

    /// Its changes are held to what that actor may do.
    pub fn for_player(player: Player, request: String) -> Self {
        Self {
            actor: Actor::Player(player),
            request,
            ..Self::default()
        }
    }

    /// Who the history records. `None` is the GM.
    pub(super) fn author(&self, reverts: Option<Reverts>) -> Option<Author> {
        self.actor.player().map(|player| Author {
            name: player.name.clone(),
            id: player.id.clone(),
            request: self.request.clone(),
            reverts,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

/// What one running app has done, so that it takes back its own changes and not a neighbour's.
/// The numbers are those of the history's entries, and each list is oldest first.
#[derive(Default)]
pub struct OwnChanges {
    /// The party's newest change when the app started. Up to there, history is everyone's.
    inherited: u64,
    done: Vec<u64>,
    undone: Vec<u64>,
    has_changed: bool,
}

impl OwnChanges {
    pub fn did(&mut self, id: u64) {
        self.done.push(id);
        self.undone.clear();
        self.has_changed = true;
    }

    pub fn stepped(&mut self, id: u64, direction: Direction) {
        match direction {
            Direction::Undo => {
                self.done.retain(|other| *other != id);
                self.undone.push(id);
            }
            Direction::Redo => {
                self.undone.retain(|other| *other != id);
                self.done.push(id);
            }
        }
    }
}

/// The entry that a step is for, with its present mark.
pub fn next_step(
    history: &History,
    session: &Session,
    direction: Direction,
) -> Option<(u64, Mark)> {
    let own = session.own_changes.as_ref();
    match direction {
        Direction::Undo => next_to_undo(history, own),
        Direction::Redo => next_to_redo(history, own),
    }
}

fn next_to_undo(history: &History, own: Option<&OwnChanges>) -> Option<(u64, Mark)> {
    if let Some(own) = own {
        // Another terminal may have undone it meanwhile, so the history has the last word.
        for &id in own.done.iter().rev() {
            if history.mark_of(id) == Some(Mark::Done) {
                return Some((id, Mark::Done));
            }
        }
    }
    history
        .newest_first()
        .find(|&(id, mark)| mark == Mark::Done && is_everyones(id, own))
}

fn next_to_redo(history: &History, own: Option<&OwnChanges>) -> Option<(u64, Mark)> {
    if let Some(own) = own {
        for &id in own.undone.iter().rev() {
            if let Some(mark @ Mark::Undone(_)) = history.mark_of(id) {
                return Some((id, mark));
            }
        }
        if own.has_changed {
            return None;
        }
    }
    // Undo works backwards, so of those undone since the newest change the oldest went last.
    let still_open = Mark::Undone(history.newest());
    history
        .newest_first()
        .filter(|&(id, mark)| mark == still_open && is_everyones(id, own))
        .last()
}

fn is_everyones(id: u64, own: Option<&OwnChanges>) -> bool {
    own.is_none_or(|own| id <= own.inherited)
}
