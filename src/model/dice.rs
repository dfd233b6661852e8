//! Dice as people write them: `2d4+2`, `d8`, or a plain number.

use std::fmt;
use std::str::FromStr;

use super::Num;
use crate::limits;

/// A plain number is no dice, and `plus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice {
    pub count: u32,
    pub sides: u32,
    pub plus: i64,
}

impl Dice {
    pub fn added(self, more: i64) -> Self {
        Self {
            plus: self.plus.saturating_add(more),
            ..self
        }
    }

    /// Rounded down.
    pub fn average(self) -> i64 {
        let of_dice = i64::from(self.count) * (i64::from(self.sides) + 1) / 2;
        of_dice.saturating_add(self.plus)
    }

    fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(' ', "");
        let Some((count, rest)) = text.split_once('d') else {
            return Some(text.parse::<Num>().ok()?.as_whole()?.into());
        };
        let (sides, plus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let dice = Self {
            count: if count.is_empty() {
                1
            } else {
                count.parse().ok()?
            },
            sides: sides.parse().ok()?,
            plus: if plus.is_empty() {
                0
            } else {
                plus.parse().ok()?
            },
        };
        let allowed = 1..=limits::DICE;
        if allowed.contains(&dice.count) && allowed.contains(&dice.sides) {
            Some(dice)
        } else {
            None
        }
    }
}

impl From<i64> for Dice {
    fn from(plus: i64) -> Self {
        Self {
            count: 0,
            sides: 0,
            plus,
        }
    }
}

impl FromStr for Dice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text).ok_or_else(|| {
            format!(
                "give a whole number, or up to {} dice of one sort, as in 2d4+2",
                limits::DICE
            )
        })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { count: 0, plus, .. } => write!(f, "{plus}"),
            Self {
                count,
                sides,
                plus: 0,
            } => write!(f, "{count}d{sides}"),
            Self { count, sides, plus } => write!(f, "{count}d{sides}{plus:+}"),
        }
    }
}
