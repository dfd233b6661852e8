//! Dice as people write them: `2d4+2`, `d8`, `3d6x100`, `5d6/2`, or a plain number.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Num;
use crate::limits;
use crate::text::join;

/// The faces and `plus` are added up first. That sum is then multiplied by `times` and divided by
/// `over`, rounding down, so `1d4+1x10` is from 20 to 50, as treasure tables mean it.
///
/// A plain number has no dice, and is just `plus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Dice {
    pub count: u32,
    pub sides: u32,
    /// Further dice that are added, as in `2d6+1d4`. Those that are not needed have a count of 0.
    others: [(u32, u32); Self::MOST_SORTS - 1],
    pub plus: i64,
    /// The multiplier, which is below zero for dice that are taken away, as in `-1d4`.
    times: i64,
    over: i64,
}

impl Dice {
    const MOST_SORTS: usize = 5;

    /// The count and the sides of each sort of die.
    pub fn sorts(self) -> impl Iterator<Item = (u32, u32)> {
        let all = [(self.count, self.sides)].into_iter().chain(self.others);
        all.filter(|(count, _)| *count > 0)
    }

    pub fn added(self, more: i64) -> Self {
        Self {
            plus: self.plus.saturating_add(more),
            ..self
        }
    }

    pub fn with_sides(self, sides: u32) -> Self {
        Self { sides, ..self }
    }

    /// Whether the roll is multiplied, divided or negated, so that a bonus cannot just be added.
    pub fn is_scaled(self) -> bool {
        self.times != 1 || self.over != 1
    }

    pub fn is_negative(self) -> bool {
        self.times < 0
    }

    /// What the roll comes to where the dice themselves show `faces` in all. The sum of dice and
    /// `plus` is never less than nothing.
    pub fn total(self, faces: i64) -> i64 {
        if self.count == 0 {
            return self.plus;
        }
        let sum = faces.saturating_add(self.plus).max(0);
        sum.saturating_mul(self.times) / self.over
    }

    /// The average total, rounded down. For a plain number it is that number.
    pub fn average(self) -> i64 {
        if self.count == 0 {
            return self.plus;
        }
        // An average can end in a half, so twice the dice are halved after they are multiplied.
        let doubled = Self {
            plus: self.plus.saturating_mul(2),
            ..self
        };
        let faces = self
            .sorts()
            .map(|(count, sides)| i64::from(count * (sides + 1)));
        doubled.total(faces.sum()) / 2
    }

    /// The dice that `text` starts with, as a word of their own, and the text after them.
    pub fn split_from(text: &str) -> Option<(Self, &str)> {
        const LONGEST: usize = 32;
        let is_of_dice = |c: char| c.is_ascii_digit() || "dDxX×*/+-%(), ".contains(c);
        let candidates = text.char_indices().take(LONGEST);
        let ends: Vec<usize> = candidates
            .take_while(|(_, c)| is_of_dice(*c))
            .filter(|(_, c)| c.is_ascii_digit() || *c == '%')
            .map(|(at, c)| at + c.len_utf8())
            .collect();
        ends.into_iter().rev().find_map(|end| {
            let (dice, rest) = text.split_at(end);
            let dice = Self::read_dice(dice)?;
            (!rest.starts_with(char::is_numeric)).then_some((dice, rest))
        })
    }

    fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        if let Ok(number) = text.parse::<Num>() {
            return Some(number.as_whole()?.into());
        }
        if let Some(taken_away) = text.strip_prefix('-') {
            let dice = Self::read_dice(taken_away)?;
            let times = -dice.times;
            return Some(Self { times, ..dice });
        }
        Self::read_dice(text.strip_prefix('+').unwrap_or(text))
    }

    fn read_dice(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let (text, over) = split_factor(&text, &['/'])?;
        let (text, times) = split_factor(text, &['x', '×', '*'])?;
        let bracketed = text.strip_prefix('(').and_then(|t| t.strip_suffix(')'));
        let terms = bracketed.unwrap_or(text).replace('-', "+-");
        let mut sorts = Vec::new();
        let mut plus = 0;
        for term in terms.split('+').map(str::trim) {
            match (term.split_once('d'), term.strip_prefix('-')) {
                (Some((count, sides)), _) => sorts.push(read_sort(count.trim(), sides.trim())?),
                (None, _) if sorts.is_empty() => return None,
                (None, Some(amount)) => plus -= whole_number(amount)?,
                (None, None) => plus += whole_number(term)?,
            }
        }
        let (&(count, sides), more) = sorts.split_first()?;
        let mut others = [(0, 0); Self::MOST_SORTS - 1];
        others.get_mut(..more.len())?.copy_from_slice(more);
        Some(Self {
            count,
            sides,
            others,
            plus,
            times,
            over,
        })
    }
}

fn read_sort(count: &str, sides: &str) -> Option<(u32, u32)> {
    let count = if count.is_empty() {
        1
    } else {
        count.parse().ok()?
    };
    let sides = if sides == "%" {
        100
    } else {
        sides.parse().ok()?
    };
    let allowed = 1..=limits::DICE;
    (allowed.contains(&count) && allowed.contains(&sides)).then_some((count, sides))
}

/// The text before a last factor such as `x100`, and that factor. It is 1 where there is none.
fn split_factor<'a>(text: &'a str, signs: &[char]) -> Option<(&'a str, i64)> {
    let Some((before, factor)) = text.rsplit_once(signs) else {
        return Some((text.trim(), 1));
    };
    let factor = whole_number(factor).filter(|factor| *factor > 0)?;
    Some((before.trim(), factor))
}

fn whole_number(text: &str) -> Option<i64> {
    let number = text.trim().parse::<Num>().ok()?.as_whole()?;
    (0..=limits::FIGURE).contains(&number).then_some(number)
}

impl From<i64> for Dice {
    fn from(plus: i64) -> Self {
        Self {
            count: 0,
            sides: 0,
            others: Default::default(),
            plus,
            times: 1,
            over: 1,
        }
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> Self {
        dice.to_string()
    }
}

impl TryFrom<String> for Dice {
    type Error = <Self as FromStr>::Err;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl FromStr for Dice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text).ok_or_else(|| {
            format!(
                "give a whole number, or dice, up to {} of a sort, as in 2d6+1d4+2, 3d6x100 or 5d6/2",
                limits::DICE
            )
        })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count == 0 {
            return write!(f, "{}", self.plus);
        }
        if self.is_negative() {
            f.write_str("-")?;
        }
        let dice = join(
            self.sorts()
                .map(|(count, sides)| format!("{count}d{sides}")),
            "+",
        );
        match self.plus {
            0 => f.write_str(&dice)?,
            plus if self.is_scaled() => write!(f, "({dice}{plus:+})")?,
            plus => write!(f, "{dice}{plus:+}")?,
        }
        if self.times.abs() != 1 {
            write!(f, "x{}", self.times.abs())?;
        }
        if self.over != 1 {
            write!(f, "/{}", self.over)?;
        }
        Ok(())
    }
}
