//! What a formula gives, and how working one out can fail.

use std::fmt;

use super::source::Origin;
use crate::model::{Arithmetic, Num, Problem};
use crate::text::same_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    /// Not set and without a default, such as the weight of an unweighed item.
    Unknown,
    /// True and false are 1 and 0.
    Number(Num),
    /// A number that is shown as `2/3`.
    Fraction(Num),
    /// A number that is shown as `+2`.
    Signed(Num),
    /// `18/76`, with `18/00` as 100. Only a table sees the percentile.
    Score(i64, u8),
    Text(&'a str),
}

impl Value<'_> {
    pub fn is_true(self) -> bool {
        match self {
            Self::Unknown => false,
            Self::Number(number) | Self::Fraction(number) | Self::Signed(number) => {
                !number.is_zero()
            }
            Self::Score(..) => true,
            Self::Text(text) => !text.is_empty(),
        }
    }

    pub fn number(self) -> Result<Option<Num>, Fault> {
        match self {
            Self::Unknown => Ok(None),
            Self::Number(number) | Self::Fraction(number) | Self::Signed(number) => {
                Ok(Some(number))
            }
            Self::Score(whole, _) => Ok(Some(Num::whole(whole))),
            Self::Text(text) => Err(Fault::Sum(format!(
                "`{text}` is text, and a number is needed"
            ))),
        }
    }

    /// Texts are equal in any letter case, and what is unknown equals nothing.
    pub(in crate::rules) fn equals(self, other: Self) -> bool {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => a == b || same_name(a, b),
            (Self::Text(_), _) | (_, Self::Text(_)) => false,
            (Self::Unknown, _) | (_, Self::Unknown) => false,
            _ => self.number() == other.number(),
        }
    }
}

impl From<bool> for Value<'_> {
    fn from(flag: bool) -> Self {
        Self::Number(Num::whole(flag.into()))
    }
}

impl From<i64> for Value<'_> {
    fn from(number: i64) -> Self {
        Self::Number(Num::whole(number))
    }
}

impl From<Option<Num>> for Value<'_> {
    fn from(number: Option<Num>) -> Self {
        number.map_or(Self::Unknown, Self::Number)
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => Ok(()),
            Self::Signed(number) if *number >= Num::ZERO => write!(f, "+{number}"),
            Self::Number(number) | Self::Signed(number) => number.fmt(f),
            Self::Fraction(number) => f.write_str(&number.as_fraction()),
            Self::Score(whole, percentile) => write!(f, "{whole}/{:02}", percentile % 100),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// Why a sheet has no figures. It is an error on that sheet alone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The fault is in a sum, and the formula that it belongs to is not known yet.
    #[error("{0}")]
    Sum(String),
    /// The fault is in the carrier's own stats or items.
    #[error("{0}")]
    Sheet(String),
    /// The fault is in a sum, and points at the line of its formula.
    #[error("{}", .0.headline())]
    Rule(Box<Problem>),
    /// A track's limits do not rise.
    #[error("{}", .0.headline())]
    Order(Box<Problem>),
}

impl Fault {
    /// Blames the formula, unless one further in has been blamed already.
    pub(in crate::rules) fn placed(self, origin: &Origin) -> Self {
        match self {
            Self::Sum(cause) => {
                let message = format!("{cause}, in `{}`.", origin.owner);
                Self::Rule(Box::new(origin.problem(0, message)))
            }
            placed => placed,
        }
    }

    pub fn problem(&self) -> Option<&Problem> {
        match self {
            Self::Rule(problem) | Self::Order(problem) => Some(problem),
            Self::Sum(_) | Self::Sheet(_) => None,
        }
    }
}

impl From<Arithmetic> for Fault {
    fn from(error: Arithmetic) -> Self {
        Self::Sum(error.to_string())
    }
}
