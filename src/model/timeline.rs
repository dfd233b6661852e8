//! What the party keeps about time, besides the clock: timers, the journal and its last journey.

use serde::{Deserialize, Serialize};

use super::Clock;

/// A spell, a condition or a check. No two have the same name and bearer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timer {
    pub name: String,
    /// The name of the carrier that it is on.
    pub on: Option<String>,
    /// A timer counts down, so that setting the clock runs nothing out.
    pub seconds_left: u64,
    /// The seconds that a repeating timer starts again with.
    pub every: Option<u64>,
}

impl Timer {
    /// The timer's name and bearer, such as `Bless on Ada`.
    pub fn title(&self) -> String {
        match &self.on {
            Some(bearer) => format!("{} on {bearer}", self.name),
            None => self.name.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JournalLine {
    pub at: Clock,
    pub text: String,
    /// It names a hidden carrier that has since been renamed or removed, so only the GM reads it.
    #[serde(default)]
    pub hidden: bool,
}

/// The last journey, so that another day of it is quick to ask for, and the next leg can go on
/// with the same day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastLeg {
    #[serde(default)]
    pub terrain: String,
    pub ended: Clock,
    /// When the day's march began, if the journey ended before the night.
    #[serde(default)]
    pub day_began: Option<Clock>,
    /// How much of that day's march is used.
    #[serde(default)]
    pub seconds_marched: u64,
}
