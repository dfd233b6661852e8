//! A player's undo and redo.
//!
//! At a table, others keep changing the party after a player has. So their undo does not restore
//! files, as the GM's does. It works out what their change did, does the opposite to the party as
//! it is now, and is recorded as a change of its own.

use std::collections::HashSet;
use std::sync::Arc;

use super::log::Censor;
use super::migrate::migrated;
use super::open::Campaign;
use super::parsed::Parsed;
use super::session::{Direction, Session};
use super::undo::{QUOTED, verb};
use crate::command::{Mode, Outcome, for_the_gm};
use crate::model::{Party, take_back_from_carrier, take_back_from_settings};
use crate::refusal::{Cause, Refusal};
use crate::state::State;
use crate::store::{Bytes, Change, Header, History, Mark, Reverts};
use crate::text::clip;

impl Campaign {
    pub(super) fn revert(
        &mut self,
        session: &mut Session,
        direction: Direction,
        mode: Mode,
    ) -> Result<Outcome, Refusal> {
        if mode.force {
            return Err(for_the_gm("overrule a limit"));
        }
        let lock = self.begin(mode)?;
        let before = self.sound_state()?;
        let history = self.folder.history();
        let verb = verb(direction);
        let player = session.actor.player().map(|player| player.id.as_str());
        let Some((id, header)) = next_to_revert(&history, player, direction) else {
            return Err(Refusal::new(format!(
                "There is nothing of yours to {verb}."
            )));
        };
        let entry = history.entry(id, Mark::Done);
        let entry =
            entry.map_err(|_| format!("Cannot {verb}, because the history cannot be read."))?;
        let censor = Censor::new(session.viewer, &self.contents, before);
        let Some(said) = censor.retell(&header, &first_wording(&history, &header)) else {
            return Err(Refusal::because(
                Cause::Stale,
                format!("Cannot {verb} that any more. Ask the GM."),
            ));
        };

        let mut party = before.party.clone();
        for change in &entry.changes {
            if self.take_back(&mut party, change).is_none() {
                let obstacle = obstacle(&history, &censor, id, &change.file);
                let message = format!("Cannot {verb} “{}” {obstacle}", clip(&said, QUOTED));
                return Err(Refusal::because(Cause::Stale, message));
            }
        }
        let (done, reverts) = match direction {
            Direction::Undo => ("Undid", Reverts::Undo(id)),
            Direction::Redo => ("Redid", Reverts::Redo(id)),
        };
        let after = State::new(party, Some(before))?;
        let outcome = Outcome::between(before, after, format!("{done} “{said}”"));
        self.record(session, lock, outcome, Some(reverts))
    }

    /// `None` if later changes leave no way to.
    fn take_back(&self, party: &mut Party, change: &Change) -> Option<()> {
        let read = |bytes: &Option<Bytes>| Some(Parsed::new(&change.file, &Ok(bytes.clone()?)));
        match (read(&change.before)?, read(&change.after)?) {
            (Parsed::Settings(before), Parsed::Settings(after)) => {
                take_back_from_settings(&before, &after, &mut party.settings)
            }
            (Parsed::Carrier(before), Parsed::Carrier(after)) => {
                let is_saved_there =
                    |carrier: &&mut Arc<_>| self.contents.file_of(carrier) == Some(&change.file);
                let now = party
                    .carriers
                    .iter_mut()
                    .find(is_saved_there)
                    .filter(|now| !now.hidden)?;
                let rules = &self.state.rules;
                take_back_from_carrier(
                    &migrated(&before, rules),
                    &migrated(&after, rules),
                    Arc::make_mut(now),
                )
            }
            _ => None,
        }
    }
}

/// A player's own entries are a stack, on which each undo or redo cancels the entry that it names.
fn next_to_revert(
    history: &History,
    player: Option<&str>,
    direction: Direction,
) -> Option<(u64, Header)> {
    let mut cancelled = HashSet::new();
    for (id, mark) in history
        .newest_first()
        .filter(|(_, mark)| *mark == Mark::Done)
    {
        let header = history.header(id, mark).ok()?;
        let Some(author) = header
            .by
            .as_ref()
            .filter(|by| Some(by.id.as_str()) == player)
        else {
            continue;
        };
        match (author.reverts, direction) {
            _ if cancelled.contains(&id) => {}
            (None, Direction::Undo) | (Some(Reverts::Undo(_)), Direction::Redo) => {
                return Some((id, header));
            }
            (None, Direction::Redo) => return None,
            (Some(Reverts::Undo(earlier) | Reverts::Redo(earlier)), _) => {
                cancelled.insert(earlier);
            }
        }
    }
    None
}

/// What was said of a change, or of the change that an undo took back.
fn first_wording(history: &History, header: &Header) -> String {
    let undone = match header.by.as_ref().and_then(|by| by.reverts) {
        Some(Reverts::Undo(id)) => history.header(id, Mark::Done).ok(),
        _ => None,
    };
    undone.map_or_else(|| header.said.clone(), |undone| undone.said)
}

/// Says who has changed the file since, and how.
fn obstacle(history: &History, censor: &Censor, id: u64, file: &str) -> String {
    let later = history.newest_first().take_while(|(later, _)| *later > id);
    let headers = later
        .filter(|(_, mark)| *mark == Mark::Done)
        .filter_map(|(id, mark)| history.header(id, mark).ok());
    let mut in_the_way = Vec::new();
    for header in headers
        .filter(|header| {
            header.touches(file) && header.by.as_ref().is_none_or(|by| by.reverts.is_none())
        })
        .take(3)
    {
        if let Some(said) = censor.retell(&header, &header.said) {
            let who = header.by.as_ref().map_or("the GM", |by| &by.name);
            in_the_way.push(format!("{who} did “{}”", clip(&said, QUOTED)));
        }
    }
    if in_the_way.is_empty() {
        return "The GM has changed that since.".to_string();
    }
    format!("Since then, {}", in_the_way.join(" and "))
}
