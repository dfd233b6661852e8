//! What a change would do: the real path, without the commit.

use std::sync::Arc;

use super::view::Scene;
use crate::command::{Command, Mode, Outcome, apply_as};
use crate::model::{Actor, Viewer};
use crate::refusal::{Cause, Refusal};
use crate::rules::Sheet;
use crate::state::State;

pub struct Preview {
    /// As it would be. For a change past a hard limit, as it would be if overruled.
    pub outcome: Option<Outcome>,
    pub refusal: Option<Refusal>,
}

impl Preview {
    pub fn new(actor: &Actor, state: &State, commands: &[Command]) -> Self {
        // The state is a view already, so all that it has can be named.
        let dry_run = true;
        let preview = |force| apply_as(actor, Viewer::Gm, state, commands, Mode { force, dry_run });
        match preview(false) {
            Ok(outcome) => Self {
                outcome: Some(outcome),
                refusal: None,
            },
            Err(refusal) if refusal.is_overrulable() => Self {
                outcome: preview(true).ok(),
                refusal: Some(refusal),
            },
            Err(refusal) => Self {
                outcome: None,
                refusal: Some(refusal),
            },
        }
    }

    /// A job for another thread, which previews each of several changes.
    pub fn job<K: Send + 'static>(
        scene: &Scene<'_>,
        changes: Vec<(K, Vec<Command>)>,
    ) -> impl FnOnce() -> Vec<(K, Self)> + Send + 'static {
        let (actor, state) = (scene.actor.clone(), scene.state.clone());
        move || {
            let each = changes.into_iter();
            each.map(|(key, commands)| (key, Self::new(&actor, &state, &commands)))
                .collect()
        }
    }

    /// Whether Enter should leave the prompt or form open, for the mistake to be mended. A name that
    /// the view lacks is tried all the same, since it may be a hidden one.
    pub fn is_mistake(&self) -> bool {
        self.refusal
            .as_ref()
            .is_some_and(|refusal| !refusal.is_overrulable() && refusal.cause != Cause::NotFound)
    }

    /// What carrier `index` of `before` would be like, if that is any different.
    pub fn sheet(&self, before: &State, index: usize) -> Option<&Sheet> {
        let after = &self.outcome.as_ref()?.state;
        let id = before.party.carriers.get(index)?.id;
        let sheet = &after.sheets[after.party.position(id)?];
        if Arc::ptr_eq(sheet, &before.sheets[index]) {
            None
        } else {
            Some(sheet)
        }
    }

    /// That carrier's coins before and after, if they would change.
    pub fn purse_change(&self, before: &State, index: usize) -> Option<String> {
        let (was, now) = (
            &before.sheets[index].coins,
            &self.sheet(before, index)?.coins,
        );
        let words = |coins| match before.rules.set.coinage.list(coins) {
            list if list.is_empty() => "nothing".to_string(),
            list => list,
        };
        let name = before.name(index);
        (was != now).then(|| format!("{name}'s purse: {} → {}", words(was), words(now)))
    }

    /// `Bess: 73 → 93 lb, 11.5 → 13.5 bulk`, and the pace, if that carrier's load would change.
    pub fn load_change(&self, before: &State, index: usize) -> Option<String> {
        let was = &before.sheets[index];
        let now = self.sheet(before, index)?;
        let mut parts = Vec::new();
        for (was, now) in was.gauges.iter().zip(&now.gauges) {
            if was.value != now.value {
                parts.push(format!("{} → {}", was.reading(), now.amount(now.value)));
            }
        }
        if parts.is_empty() && was.pace() == now.pace() {
            return None;
        }
        parts.extend(pace_change(was, now));
        Some(format!("{}: {}", before.name(index), parts.join(", ")))
    }
}

/// The pace before and after, or just the pace if it stays.
pub fn pace_change(was: &Sheet, now: &Sheet) -> Option<String> {
    match (was.pace_label(), now.pace_label()) {
        (Some(was), Some(now)) => Some(was.change_to(&now)),
        (Some(was), None) => Some(format!("{was} → none")),
        (None, now) => now.map(|now| now.to_string()),
    }
}
