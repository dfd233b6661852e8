//! Game time.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub const MINUTE: u64 = 60;
pub const HOUR: u64 = 60 * MINUTE;
pub const DAY: u64 = 24 * HOUR;

/// Seconds since the midnight that began day 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Clock(pub u64);

impl Clock {
    pub fn midnights_until(self, later: Self) -> u64 {
        (later.0 / DAY).saturating_sub(self.0 / DAY)
    }
}

impl From<Clock> for String {
    fn from(clock: Clock) -> Self {
        clock.to_string()
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self(8 * HOUR)
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = self.0;
        let day = time / DAY + 1;
        let hour = time % DAY / HOUR;
        let minute = time % HOUR / MINUTE;
        write!(f, "Day {day} {hour:02}:{minute:02}")?;
        match time % MINUTE {
            0 => Ok(()),
            seconds => write!(f, ":{seconds:02}"),
        }
    }
}

impl FromStr for Clock {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A clock that is typed leaves room for time to pass.
        read_clock(text)
            .filter(|clock| clock.0 / DAY < u64::from(u32::MAX))
            .ok_or_else(|| format!("`{text}` is not a time. Write it like `Day 2 14:30`"))
    }
}

fn read_clock(text: &str) -> Option<Clock> {
    let lower = text.trim().to_lowercase();
    let mut numbers = Vec::new();
    for part in lower.trim_start_matches("day").split([' ', ':', ',']) {
        if !part.is_empty() {
            numbers.push(part.parse::<u64>().ok()?);
        }
    }
    if numbers.len() == 3 {
        numbers.push(0);
    }
    let [day, hour, minute, second] = numbers[..] else {
        return None;
    };
    if day == 0 || hour >= 24 || minute >= 60 || second >= 60 {
        return None;
    }
    let into_the_day = hour * HOUR + minute * MINUTE + second;
    Some(Clock(
        (day - 1).checked_mul(DAY)?.checked_add(into_the_day)?,
    ))
}

impl TryFrom<String> for Clock {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        // The error does not quote the text. In a save, a stray quote can make this text run on
        // into a secret.
        read_clock(&text).ok_or_else(|| "this is not a time. Write it like `Day 2 14:30`".into())
    }
}

/// A length of time in few characters: `5h 50m`.
pub fn span(seconds: u64) -> String {
    let parts = [
        (seconds / DAY, "d"),
        (seconds % DAY / HOUR, "h"),
        (seconds % HOUR / MINUTE, "m"),
        (seconds % MINUTE, "s"),
    ];
    let shown: Vec<String> = parts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, unit)| format!("{count}{unit}"))
        .collect();
    if shown.is_empty() {
        "0m".to_string()
    } else {
        shown.join(" ")
    }
}
