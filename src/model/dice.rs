//! Dice as people write them: `2d4+2`, `d8`, `4d6kh3`, `3d6x100`, `5d6/2`, or a plain number.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Num;
use crate::limits;

/// The faces and `plus` are added up first. That sum is then multiplied by `times` and divided by
/// `over`, rounding down, so `1d4+1x10` is from 20 to 50, as treasure tables mean it.
///
/// A plain number has no dice, and is just `plus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Dice {
    /// The dice of each sort, as in `2d6+1d4`. Those that are not needed have a count of 0.
    handfuls: [Handful; Self::MOST_SORTS],
    pub plus: i64,
    /// The multiplier, which is below zero for dice that are taken away, as in `-1d4`.
    times: i64,
    over: i64,
}

/// Dice of one sort.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handful {
    pub count: u16,
    pub sides: u16,
    pub keep: Keep,
    /// They are taken from the sum, as in `1d20-1d4`.
    pub is_negative: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    #[default]
    All,
    Highest(u16),
    Lowest(u16),
}

impl Handful {
    /// What these dice add to the sum when they show `faces`.
    pub fn sum(self, faces: &[i64]) -> i64 {
        let mut sorted = faces.to_vec();
        sorted.sort_unstable();
        let kept: i64 = match self.keep {
            Keep::All => sorted.iter().sum(),
            Keep::Highest(count) => sorted.iter().rev().take(count.into()).sum(),
            Keep::Lowest(count) => sorted.iter().take(count.into()).sum(),
        };
        if self.is_negative { -kept } else { kept }
    }

    /// Twice the average, which is whole. For dice that are dropped it takes the faces to lie evenly
    /// spread, which is near enough for a preview.
    fn doubled_average(self) -> i64 {
        let (count, sides) = (i64::from(self.count), i64::from(self.sides));
        let of_lowest = |kept: i64| kept + sides * kept * (kept + 1) / (count + 1);
        let all = count * (sides + 1);
        let doubled = match self.keep {
            Keep::All => all,
            Keep::Highest(kept) => all - of_lowest(count - i64::from(kept)),
            Keep::Lowest(kept) => of_lowest(kept.into()),
        };
        if self.is_negative { -doubled } else { doubled }
    }

    /// Reads `2d6`, `d%` or `4d6kh3`, in small letters.
    fn read(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix('-');
        let (count, rest) = unsigned.unwrap_or(text).split_once('d')?;
        let (sides, kept) = match rest.split_once('k') {
            Some((sides, kept)) => (sides, Some(kept)),
            None => (rest, None),
        };
        let number = |text: &str| match text.trim() {
            "" => Some(1),
            digits => digits
                .parse()
                .ok()
                .filter(|n| (1..=limits::DICE).contains(n)),
        };
        let count = number(count)?;
        let at_most_all = |text| number(text).filter(|kept| *kept <= count);
        Some(Self {
            count,
            sides: match sides.trim() {
                "" => return None,
                "%" => 100,
                sides => number(sides)?,
            },
            keep: match kept.map(|kept| (kept, kept.strip_prefix('l'))) {
                None => Keep::All,
                Some((_, Some(lowest))) => Keep::Lowest(at_most_all(lowest)?),
                Some((kept, None)) => {
                    Keep::Highest(at_most_all(kept.strip_prefix('h').unwrap_or(kept))?)
                }
            },
            is_negative: unsigned.is_some(),
        })
    }
}

impl fmt::Display for Handful {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        match self.keep {
            Keep::All => Ok(()),
            Keep::Highest(kept) => write!(f, "kh{kept}"),
            Keep::Lowest(kept) => write!(f, "kl{kept}"),
        }
    }
}

impl Dice {
    const MOST_SORTS: usize = 5;

    pub fn handfuls(self) -> impl Iterator<Item = Handful> {
        self.handfuls.into_iter().filter(|dice| dice.count > 0)
    }

    /// The dice that were written first. A plain number has none of them.
    pub fn first(self) -> Handful {
        self.handfuls[0]
    }

    pub fn has_dice(self) -> bool {
        self.first().count > 0
    }

    /// The same roll with other dice at its start.
    pub fn starting_with(mut self, first: Handful) -> Self {
        self.handfuls[0] = first;
        self
    }

    /// The same roll with each die rolled `times` times, and the rest added once.
    pub fn with_dice_times(mut self, times: u16) -> Self {
        for dice in &mut self.handfuls {
            dice.count = dice.count.saturating_mul(times).min(limits::DICE);
        }
        self
    }

    /// Both rolls added together. `None` if either is scaled, or they have too many sorts of die.
    pub fn joined(self, other: Self) -> Option<Self> {
        let mut all: Vec<Handful> = self.handfuls().collect();
        for more in other.handfuls() {
            let is_of_that_sort = |dice: &&mut Handful| {
                (dice.sides, dice.is_negative) == (more.sides, more.is_negative)
                    && (dice.keep, more.keep) == (Keep::All, Keep::All)
                    && dice.count + more.count <= limits::DICE
            };
            match all.iter_mut().find(is_of_that_sort) {
                Some(dice) => dice.count += more.count,
                None => all.push(more),
            }
        }
        let mut joined = Self::from(self.plus).added(other.plus);
        joined.handfuls.get_mut(..all.len())?.copy_from_slice(&all);
        (!self.is_scaled() && !other.is_scaled()).then_some(joined)
    }

    pub fn added(self, more: i64) -> Self {
        Self {
            plus: self.plus.saturating_add(more),
            ..self
        }
    }

    /// Whether the roll is multiplied, divided or negated, so that a bonus cannot just be added.
    pub fn is_scaled(self) -> bool {
        self.times != 1 || self.over != 1
    }

    pub fn is_negative(self) -> bool {
        self.times < 0
    }

    /// What the roll comes to as an amount, where the dice themselves show `faces` in all. The sum
    /// of dice and `plus` is never less than nothing.
    pub fn total(self, faces: i64) -> i64 {
        match self.has_dice() {
            true => self.exact_total(faces.max(self.plus.saturating_neg())),
            false => self.plus,
        }
    }

    /// As [`Self::total`], for a roll that may come to less than nothing.
    pub fn exact_total(self, faces: i64) -> i64 {
        faces.saturating_add(self.plus).saturating_mul(self.times) / self.over
    }

    /// The average total, rounded down. For a plain number it is that number.
    pub fn average(self) -> i64 {
        if !self.has_dice() {
            return self.plus;
        }
        // An average can end in a half, so twice the dice are halved after they are multiplied.
        let doubled = Self {
            plus: self.plus.saturating_mul(2),
            ..self
        };
        doubled.total(self.handfuls().map(Handful::doubled_average).sum()) / 2
    }

    /// The dice that `text` starts with, as a word of their own, and the text after them.
    pub fn split_from(text: &str) -> Option<(Self, &str)> {
        const LONGEST: usize = 32;
        let is_of_dice = |c: char| c.is_ascii_digit() || "dDkKhHlLxX×*/+-%(), ".contains(c);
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
            match term.strip_prefix('-') {
                _ if term.contains('d') => sorts.push(Handful::read(term)?),
                _ if sorts.is_empty() => return None,
                Some(amount) => plus -= whole_number(amount)?,
                None => plus += whole_number(term)?,
            }
        }
        let mut handfuls = [Handful::default(); Self::MOST_SORTS];
        handfuls.get_mut(..sorts.len())?.copy_from_slice(&sorts);
        Some(Self {
            handfuls,
            plus,
            times,
            over,
        })
    }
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
            handfuls: Default::default(),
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
                "give a whole number, or dice, up to {} of a sort, as in 2d6+1d4+2, 4d6kh3, 3d6x100 or 5d6/2",
                limits::DICE
            )
        })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.has_dice() {
            return write!(f, "{}", self.plus);
        }
        if self.is_negative() {
            f.write_str("-")?;
        }
        let mut dice = self.first().to_string();
        for more in self.handfuls().skip(1) {
            dice += &format!("{}{more}", if more.is_negative { '-' } else { '+' });
        }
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
