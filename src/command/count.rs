//! How many pieces of a stack a command is about.

use crate::model::Num;

/// A count that stands for the whole stack, however large.
pub(super) const ALL: u64 = u64::MAX;

/// How many of a stack.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args)]
pub struct Count {
    /// How many of the stack
    #[arg(short, value_name = "N", value_parser = whole_number, allow_negative_numbers = true)]
    pub n: Option<i64>,
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self {
            n: Some(i64::try_from(count).unwrap_or(i64::MAX)),
        }
    }
}

/// Reads an argument as any other number is read, so that `1,200` will do.
pub(super) fn whole_number(text: &str) -> Result<i64, String> {
    text.parse()
        .ok()
        .and_then(Num::as_whole)
        .ok_or_else(|| "give a whole number".to_string())
}
