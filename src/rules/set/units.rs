//! Weights and times as people write them, in a rule set's own units.

use super::ruleset::RuleSet;
use crate::limits;
use crate::model::{DAY, Num};
use crate::notation::{CLOCK_UNITS, clock_unit, total};
use crate::text::{clip, listed};

impl RuleSet {
    /// The size of a unit of weight, in pounds.
    pub fn weight_unit(&self, word: &str) -> Option<Num> {
        self.weight_units
            .get(word)
            .or_else(|| self.weight_units.get(word.strip_suffix('s')?))
            .copied()
    }

    /// Reads `8 oz`, `1 lb 4 oz`, or a bare number of pounds.
    pub fn pounds(&self, text: &str) -> Option<Num> {
        total(text, |unit| match unit {
            "" | "#" => Some(Num::ONE),
            _ => self.weight_unit(unit),
        })
    }

    /// The game's own units of time, such as rounds and turns.
    pub fn time_units(&self) -> impl Iterator<Item = &str> {
        self.time.keys().map(String::as_str)
    }

    /// Reads a duration such as `3 turns`, `1h 30m` or `an hour`, in seconds.
    pub fn duration(&self, text: &str) -> Result<u64, String> {
        let Some(seconds) = self.seconds_in(&text.trim().to_lowercase()) else {
            let of_clock = CLOCK_UNITS.iter().skip(1).map(|(name, _)| *name);
            let units = self.time_units().chain(of_clock);
            return Err(format!(
                "`{}` is not a length of time. Give a number of {}.",
                clip(text, 40),
                listed(units.map(|unit| format!("{unit}s")), "or")
            ));
        };
        match u64::try_from(seconds.floor()) {
            Ok(seconds) if (1..=limits::DAYS_AT_ONCE * DAY).contains(&seconds) => Ok(seconds),
            _ => Err(format!(
                "`{}` cannot pass. Time moves forward, by a second to {} days at once.",
                clip(text, 40),
                Num::from(limits::DAYS_AT_ONCE)
            )),
        }
    }

    fn seconds_in(&self, text: &str) -> Option<Num> {
        if let Some(seconds) = total(text, |word| self.time_unit(word)) {
            return Some(seconds);
        }
        let without_article = text.strip_prefix("an ").or(text.strip_prefix("a "));
        self.time_unit(without_article.unwrap_or(text))
    }

    /// The length of a unit of time, in seconds. One of the game's own units can be cut short.
    fn time_unit(&self, word: &str) -> Option<Num> {
        if let Some(seconds) = clock_unit(word) {
            return Some(seconds.into());
        }
        let single = word.strip_suffix('s').unwrap_or(word);
        if single.is_empty() {
            return None;
        }
        let (_, &seconds) = self
            .time
            .iter()
            .find(|(name, _)| name.starts_with(single))?;
        Some(u64::from(seconds).into())
    }
}
