//! What is on someone for a while: a spell, a sickness or a wound.

use serde::{Deserialize, Serialize};

use super::{Timer, span};

/// A carrier has no two of one name. The rules may know the name, and else it is only a label.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub name: String,
    pub level: Option<u32>,
    /// It counts down, so that setting the clock runs nothing out. `None` lasts until it is ended.
    pub seconds_left: Option<u64>,
    /// The seconds that it starts again with, if it is a check that repeats.
    pub every: Option<u64>,
    /// What it changes besides what the rules say of it, written as an item's effect is.
    #[serde(default)]
    pub effect: String,
}

impl Condition {
    /// The name and the level, as in `Dazed 2`.
    pub fn title(&self) -> String {
        match self.level {
            Some(level) => format!("{} {level}", self.name),
            None => self.name.clone(),
        }
    }

    /// The title and the time left, as in `Dazed 2 (5m)`.
    pub fn with_time(&self) -> String {
        match self.seconds_left {
            Some(seconds) => format!("{} ({})", self.title(), span(seconds)),
            None => self.title(),
        }
    }

    /// The timer that it is, if it has a time.
    pub fn as_timer(&self, bearer: &str) -> Option<Timer> {
        Some(Timer {
            name: self.name.clone(),
            on: Some(bearer.to_string()),
            seconds_left: self.seconds_left?,
            every: self.every,
        })
    }
}

impl From<Timer> for Condition {
    fn from(timer: Timer) -> Self {
        Self {
            name: timer.name,
            seconds_left: Some(timer.seconds_left),
            every: timer.every,
            ..Self::default()
        }
    }
}
