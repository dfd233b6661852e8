//! A game that has a letter for a tenth: `L`, `5L`, `3+2L`.

use serde::Deserialize;

use crate::model::Num;

/// How amounts are written. The default is plain numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Tenths(Option<char>);

impl TryFrom<String> for Tenths {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.chars().collect::<Vec<_>>()[..] {
            [letter] if letter.is_alphabetic() => Ok(Self(Some(letter))),
            _ => Err("`tenths` takes one letter"),
        }
    }
}

impl Tenths {
    pub fn write(self, amount: Num) -> String {
        self.with_letter(amount)
            .unwrap_or_else(|| amount.to_string())
    }

    /// Writes an amount with the letter, or returns `None` where a plain number says it best.
    pub fn with_letter(self, amount: Num) -> Option<String> {
        let letter = self.0?;
        let tenths = amount.times(Num::whole(10)).ok()?.as_whole()?;
        match (tenths / 10, tenths % 10) {
            (_, ..=0) => None,
            (0, 1) => Some(letter.to_string()),
            (0, part) => Some(format!("{part}{letter}")),
            (whole, 1) => Some(format!("{whole}+{letter}")),
            (whole, part) => Some(format!("{whole}+{part}{letter}")),
        }
    }

    /// Reads what [`Self::with_letter`] writes, in either case.
    pub(super) fn read(self, text: &str) -> Option<Num> {
        let letter = self.0?.to_lowercase().to_string();
        let text = text.to_lowercase();
        let figures = text.strip_suffix(&letter)?;
        let (whole, part) = figures.split_once('+').unwrap_or(("0", figures));
        let whole: u32 = whole.trim().parse().ok()?;
        let part: u32 = match part.trim() {
            "" => 1,
            digits => digits.parse().ok()?,
        };
        let tenths = 10 * u64::from(whole) + u64::from(part);
        Num::from(tenths).over(Num::whole(10)).ok()
    }
}
