//! Anything that a character spends and gets back: spell slots, hit dice, luck.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A counter, which its carrier keeps by name. `left` is never above `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "CounterRecord")]
pub struct Counter {
    pub left: u64,
    pub max: u64,
    /// When the counter refills. With `None`, only its owner refills it.
    pub per: Option<Refill>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refill {
    /// Any rest refills it.
    Short,
    Long,
    /// The counter is refilled at dawn, rested or not.
    Day,
}

impl FromStr for Refill {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word.to_lowercase().as_str() {
            "short" => Ok(Self::Short),
            "long" => Ok(Self::Long),
            "day" => Ok(Self::Day),
            _ => Err("give `short`, `long` or `day`"),
        }
    }
}

impl Refill {
    /// When the counter refills, worded to follow "refilled".
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Short => "by any rest",
            Self::Long => "by a long rest",
            Self::Day => "at dawn",
        }
    }
}

#[derive(Deserialize)]
#[serde(rename = "Counter", deny_unknown_fields)]
struct CounterRecord {
    left: Option<u64>,
    max: u64,
    per: Option<Refill>,
}

impl TryFrom<CounterRecord> for Counter {
    type Error = &'static str;

    fn try_from(CounterRecord { left, max, per }: CounterRecord) -> Result<Self, Self::Error> {
        let left = left.unwrap_or(max);
        if left > max {
            return Err("a counter cannot have more `left` than its `max`");
        }
        Ok(Self { left, max, per })
    }
}
