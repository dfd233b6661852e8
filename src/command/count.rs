//! How many pieces of a stack a command is about.

use serde::{Deserialize, Serialize};

use crate::model::Dice;
use crate::refusal::Refusal;

/// A count that stands for the whole stack, however large.
pub(super) const ALL: u64 = u64::MAX;

// How many of a stack. A doc comment here would become the help of each command that has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args, Serialize, Deserialize)]
pub struct Count {
    /// How many of the stack: a number, or dice
    #[arg(short, value_name = "N", allow_negative_numbers = true)]
    pub n: Option<Dice>,
}

impl Count {
    /// `None` if no count was given. Any dice have been rolled by the time that a handler asks.
    pub(super) fn at_least_one(self) -> Result<Option<u64>, Refusal> {
        match self.n.map(Dice::average) {
            Some(count @ ..=0) => {
                Err(format!("The count cannot be {count}. Give 1 or more.").into())
            }
            count => Ok(count.map(i64::unsigned_abs)),
        }
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self {
            n: Some(i64::try_from(count).unwrap_or(i64::MAX).into()),
        }
    }
}
