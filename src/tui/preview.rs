//! What a change would do: the real path, without the commit.

use super::view::Scene;
use crate::command::{Command, Mode, Outcome, apply_as};
use crate::contents::change;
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
        change::changed_sheet(before, &self.outcome.as_ref()?.state, index)
    }

    /// That carrier's coins before and after, if they would change.
    pub fn purse_change(&self, before: &State, index: usize) -> Option<String> {
        change::purse_change(before, &self.outcome.as_ref()?.state, index)
    }

    pub fn load_change(&self, before: &State, index: usize) -> Option<String> {
        change::load_change(before, &self.outcome.as_ref()?.state, index)
    }
}
