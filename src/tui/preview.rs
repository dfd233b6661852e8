//! What a change would do: the real path, without the commit.

use std::sync::Arc;

use crate::command::{Command, Outcome, apply};
use crate::refusal::Refusal;
use crate::rules::{Sheet, State};
use crate::text::join;

pub struct Preview {
    /// As it would be. For a change past a hard limit, as it would be if overruled.
    pub outcome: Option<Outcome>,
    pub refusal: Option<Refusal>,
}

impl Preview {
    pub fn of(state: &State, commands: &[Command]) -> Self {
        match apply(state, commands, false) {
            Ok(outcome) => Self {
                outcome: Some(outcome),
                refusal: None,
            },
            Err(refusal) => Self {
                outcome: refusal
                    .is_overrulable()
                    .then(|| apply(state, commands, true).ok())
                    .flatten(),
                refusal: Some(refusal),
            },
        }
    }

    /// Whether Enter should leave the prompt or form open, for the mistake to be mended.
    pub fn is_mistake(&self) -> bool {
        self.refusal
            .as_ref()
            .is_some_and(|refusal| !refusal.is_overrulable())
    }

    /// What carrier `index` of `before` would be like, if that is any different.
    pub fn sheet(&self, before: &State, index: usize) -> Option<&Sheet> {
        let after = &self.outcome.as_ref()?.state;
        let sheet = &after.sheets[after.party.position(before.party.carriers.get(index)?.id)?];
        (!Arc::ptr_eq(sheet, &before.sheets[index])).then_some(sheet)
    }

    /// `Bess: 73 → 93 lb, 11.5 → 13.5 bulk, MV 12`, for each carrier whose load changes.
    pub fn changes(&self, before: &State) -> Vec<String> {
        let line = |index: usize| {
            let (was, now) = (&before.sheets[index], self.sheet(before, index)?);
            let moved = was
                .gauges
                .iter()
                .zip(&now.gauges)
                .filter(|(was, now)| was.value != now.value);
            let gauges: Vec<String> = moved
                .map(|(was, now)| format!("{} → {}", was.value, now.amount(now.value)))
                .collect();
            (!gauges.is_empty() || was.pace() != now.pace()).then(|| {
                format!(
                    "{}: {}",
                    before.name(index),
                    join(gauges.into_iter().chain(pace_change(was, now)), ", ")
                )
            })
        };
        (0..before.sheets.len()).filter_map(line).collect()
    }
}

/// `MV 8 → 6`, or `MV 8` if it stays.
pub fn pace_change(was: &Sheet, now: &Sheet) -> Option<String> {
    match (was.pace_label(), now.pace_label()) {
        (Some(was), Some(now)) if was != now => Some(was.change_to(&now)),
        (Some(was), None) => Some(format!("{was} → none")),
        (_, now) => now.map(|now| now.to_string()),
    }
}
