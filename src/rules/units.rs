//! Weights and times as people write them, in a rule set's own units.

use super::RuleSet;
use crate::limits;
use crate::model::{DAY, Num};
use crate::notation::{CLOCK_UNITS, clock_unit, total};
use crate::text::{clip, listed};

impl RuleSet {
    pub fn weight_unit(&self, word: &str) -> Option<Num> {
        self.weight_units
            .get(word)
            .or_else(|| self.weight_units.get(word.strip_suffix('s')?))
            .copied()
    }

    /// `8 oz`, `1 lb 4 oz`, or a bare number of pounds.
    pub fn pounds(&self, text: &str) -> Option<Num> {
        total(text, |unit| {
            if unit.is_empty() || unit == "#" {
                Some(Num::ONE)
            } else {
                self.weight_unit(unit)
            }
        })
    }

    /// `3 turns`, `1h 30m`, `an hour`, in seconds.
    pub fn duration(&self, text: &str) -> Result<u64, String> {
        let unit = |word: &str| {
            let single = word.strip_suffix('s').unwrap_or(word);
            let own = self
                .time
                .iter()
                .find(|(name, _)| !single.is_empty() && name.starts_with(single));
            clock_unit(word)
                .or(own.map(|(_, seconds)| u64::from(*seconds)))
                .map(Num::from)
        };
        let lower = text.trim().to_lowercase();
        let one = lower
            .strip_prefix("an ")
            .or(lower.strip_prefix("a "))
            .unwrap_or(&lower);
        let seconds = total(&lower, unit).or_else(|| unit(one)).ok_or_else(|| {
            let units = self
                .time
                .keys()
                .map(String::as_str)
                .chain(CLOCK_UNITS.iter().skip(1).map(|(name, _)| *name));
            format!(
                "`{}` is not a length of time. Give a number of {}.",
                clip(text, 40),
                listed(units.map(|unit| format!("{unit}s")), "or")
            )
        })?;
        let allowed = u64::try_from(seconds.floor())
            .ok()
            .filter(|seconds| (1..=limits::DAYS_AT_ONCE * DAY).contains(seconds));
        allowed.ok_or_else(|| {
            format!(
                "`{}` cannot pass. Time moves forward, by a second to {} days at once.",
                clip(text, 40),
                Num::from(limits::DAYS_AT_ONCE)
            )
        })
    }
}
