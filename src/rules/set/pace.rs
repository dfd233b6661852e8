//! How well a carrier moves, and how a game writes that.

use std::cmp::Reverse;
use std::fmt::{self, Display};

use serde::Deserialize;

use crate::model::Num;

/// How well a carrier moves; greater is better. Where a game has no speeds, the band stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    Band(Reverse<usize>),
    Speed(Num),
}

impl Pace {
    pub fn band(index: usize) -> Self {
        Self::Band(Reverse(index))
    }
}

/// A rule file's `speed_style`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SpeedStyle {
    /// The title over a column of speeds.
    pub title: String,
    before: String,
    after: String,
}

impl SpeedStyle {
    /// `figure` is a speed, or what stands for one, such as `8 → 6`.
    pub fn write(&self, figure: impl Display) -> String {
        format!("{}{figure}{}", self.before, self.after)
    }
}

/// A pace as it is shown: a speed in the game's style, or a band's name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PaceLabel {
    figure: String,
    style: SpeedStyle,
}

impl PaceLabel {
    pub fn speed(speed: Num, style: &SpeedStyle) -> Self {
        Self {
            figure: speed.to_string(),
            style: style.clone(),
        }
    }

    pub fn band(name: &str) -> Self {
        Self {
            figure: name.to_string(),
            style: SpeedStyle::default(),
        }
    }

    /// Both paces with the unit said once, or just this one if they are the same.
    pub fn change_to(&self, other: &Self) -> String {
        if self == other {
            self.to_string()
        } else if self.style == other.style {
            self.style
                .write(format_args!("{} → {}", self.figure, other.figure))
        } else {
            format!("{self} → {other}")
        }
    }
}

impl Display for PaceLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.style.write(&self.figure))
    }
}
