//! Exact fractions. Every operation is checked, so a sum is either right or an error.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul};

/// Never holds `i64::MIN`, so negating cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Num(Ratio<i64>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Arithmetic {
    #[error("a number is too large to work out exactly")]
    Overflow,
    #[error("division by zero")]
    DivisionByZero,
}

type Sum = Result<Num, Arithmetic>;

impl Num {
    pub const ZERO: Self = Self::whole(0);
    pub const ONE: Self = Self::whole(1);

    pub const fn whole(value: i64) -> Self {
        Self(Ratio::new_raw(
            if value == i64::MIN { -i64::MAX } else { value },
            1,
        ))
    }

    fn checked(result: Option<Ratio<i64>>) -> Sum {
        result
            .filter(|ratio| *ratio.numer() != i64::MIN)
            .map(Self)
            .ok_or(Arithmetic::Overflow)
    }

    /// Whole numbers are most of the work, and need no common denominator.
    fn combine(
        self,
        other: Self,
        whole: fn(i64, i64) -> Option<i64>,
        general: fn(&Ratio<i64>, &Ratio<i64>) -> Option<Ratio<i64>>,
    ) -> Sum {
        Self::checked(match (self.as_whole(), other.as_whole()) {
            (Some(a), Some(b)) => whole(a, b).map(Ratio::from_integer),
            _ => general(&self.0, &other.0),
        })
    }

    pub fn plus(self, other: Self) -> Sum {
        if other.is_zero() {
            Ok(self)
        } else {
            self.combine(other, i64::checked_add, Ratio::checked_add)
        }
    }

    pub fn minus(self, other: Self) -> Sum {
        self.plus(other.negated())
    }

    pub fn times(self, other: Self) -> Sum {
        if other == Self::ONE {
            Ok(self)
        } else {
            self.combine(other, i64::checked_mul, Ratio::checked_mul)
        }
    }

    pub fn over(self, other: Self) -> Sum {
        match other.as_whole() {
            Some(0) => Err(Arithmetic::DivisionByZero),
            Some(1) => Ok(self),
            _ => Self::checked(self.0.checked_div(&other.0)),
        }
    }

    pub fn total(parts: impl IntoIterator<Item = Self>) -> Sum {
        parts.into_iter().try_fold(Self::ZERO, Self::plus)
    }

    pub fn negated(self) -> Self {
        Self(-self.0)
    }

    pub fn abs(self) -> Self {
        self.max(self.negated())
    }

    pub fn floor(self) -> i64 {
        self.0.numer().div_euclid(*self.0.denom())
    }

    pub fn ceil(self) -> i64 {
        -self.negated().floor()
    }

    pub fn is_zero(self) -> bool {
        *self.0.numer() == 0
    }

    pub fn as_whole(self) -> Option<i64> {
        (*self.0.denom() == 1).then_some(*self.0.numer())
    }

    /// For drawing, JSON and guesses that are checked afterwards; never for a rule.
    pub fn approx(self) -> f64 {
        *self.0.numer() as f64 / *self.0.denom() as f64
    }

    pub fn to_json(self) -> serde_json::Value {
        self.as_whole()
            .map_or_else(|| self.approx().into(), Into::into)
    }

    /// Text that parses back to the same number: a decimal where one is exact, else a fraction.
    pub fn exact(self) -> String {
        let decimal = self.approx().to_string();
        if decimal.parse() == Ok(self) {
            decimal
        } else {
            self.as_fraction()
        }
    }

    /// A quick test that most figures pass: few enough digits for a float to hold exactly.
    pub fn is_short_decimal(self) -> bool {
        1_000_000 % self.0.denom() == 0 && self.0.numer().abs() < 1_000_000_000
    }

    pub fn as_fraction(self) -> String {
        self.0.to_string()
    }
}

impl From<u64> for Num {
    fn from(count: u64) -> Self {
        Self::whole(i64::try_from(count).unwrap_or(i64::MAX))
    }
}

impl Ord for Num {
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| i128::from(*a.0.numer()) * i128::from(*b.0.denom());
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Num {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// At most two decimals, and never rounded onto a rounder number: 55.999 shows as 55.99, so
/// the figure on screen cannot contradict the band. Thousands are grouped.
impl fmt::Display for Num {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scaled = i128::from(*self.0.numer()).abs() * 100;
        let denominator = i128::from(*self.0.denom());
        let (below, rest) = (scaled / denominator, scaled % denominator);
        let up = rest > 0 && (below % 10 == 0 || (below % 10 != 9 && rest * 2 >= denominator));
        let hundredths = below + i128::from(up);
        let mut text = (hundredths / 100).to_string();
        for comma in (1..text.len()).rev().skip(2).step_by(3) {
            text.insert(comma, ',');
        }
        if hundredths % 100 != 0 {
            text += format!(".{:02}", hundredths % 100).trim_end_matches('0');
        }
        if *self < Self::ZERO {
            text.insert(0, '-');
        }
        f.pad(&text)
    }
}

const VULGAR_FRACTIONS: [(char, &str); 9] = [
    ('½', "1/2"),
    ('⅓', "1/3"),
    ('⅔', "2/3"),
    ('¼', "1/4"),
    ('¾', "3/4"),
    ('⅕', "1/5"),
    ('⅛', "1/8"),
    ('⅜', "3/8"),
    ('⅒', "1/10"),
];

/// Reads numbers as people write them: `12`, `.5`, `1,200`, `1,5`, `1/3`, `1 1/2`, `1½`, `-2`.
impl FromStr for Num {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let text = text.trim();
        if let Some(rest) = text.strip_prefix(['-', '−']) {
            return unsigned(rest).map(Self::negated).ok_or(());
        }
        unsigned(text.strip_prefix('+').unwrap_or(text)).ok_or(())
    }
}

fn unsigned(text: &str) -> Option<Num> {
    let vulgar = VULGAR_FRACTIONS
        .iter()
        .find_map(|(sign, spelt)| Some((text.strip_suffix(*sign)?, *spelt)));
    let (units, fraction) = match vulgar {
        Some(parts) => parts,
        None if text.contains(['/', '⁄']) => text.rsplit_once(' ').unwrap_or(("", text)),
        None => return decimal(text),
    };
    let (top, bottom) = fraction.split_once(['/', '⁄'])?;
    let units = if units.trim().is_empty() {
        Num::ZERO
    } else {
        digits(units.trim())?
    };
    units.plus(digits(top)?.over(digits(bottom)?).ok()?).ok()
}

fn digits(text: &str) -> Option<Num> {
    text.bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| text.parse().ok().map(Num::whole))?
}

fn decimal(text: &str) -> Option<Num> {
    /// Beyond these, digits are a spreadsheet's floating-point noise.
    const PLACES: usize = 9;
    let grouped = |units: &str| {
        let mut groups = units.split(',');
        let first = groups.next().unwrap_or_default();
        !units.contains(',')
            || ((1..=3).contains(&first.len())
                && !first.starts_with('0')
                && groups.all(|group| group.len() == 3))
    };
    let (units, places) = match text.split_once('.') {
        Some(parts) => parts,
        None if grouped(text) => (text, ""),
        None => text.split_once(',')?,
    };
    if !grouped(units) || !places.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let units = if units.is_empty() && !places.is_empty() {
        Num::ZERO
    } else {
        digits(&units.replace(',', ""))?
    };
    let (kept, dropped) = places.split_at(places.len().min(PLACES));
    let top = digits(kept)
        .unwrap_or_default()
        .plus(Num::from(u64::from(dropped >= "5")))
        .ok()?;
    units
        .plus(top.over(Num::whole(10_i64.pow(kept.len() as u32))).ok()?)
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn num(text: &str) -> Num {
        text.parse().unwrap()
    }

    #[test]
    fn reads_numbers_as_people_write_them() {
        for text in [
            "1.5",
            "1,5",
            "3/2",
            "1 1/2",
            "1½",
            "1 ½",
            "+1.50",
            "1.5000000000000002",
        ] {
            assert_eq!(num(text).exact(), "1.5", "{text}");
        }
        assert_eq!(num("1,200"), Num::whole(1200));
        assert_eq!(num("0,125").exact(), "0.125");
        assert_eq!(num("2/6").exact(), "1/3");
        for text in [
            "",
            ".",
            "1/0",
            "1,2,3",
            "1e3",
            "--1",
            "1.2.3",
            "99999999999999999999",
            "1,20.5",
        ] {
            assert_eq!(text.parse::<Num>(), Err(()), "{text}");
        }
    }

    #[test]
    fn never_shows_a_figure_on_an_edge_that_it_has_not_reached() {
        let shown = [
            ("55.999", "55.99"),
            ("150.001", "150.01"),
            ("2/3", "0.67"),
            ("17.24", "17.24"),
            ("-1234567.5", "-1,234,567.5"),
        ];
        for (exact, text) in shown {
            assert_eq!(num(exact).to_string(), text);
        }
    }

    #[test]
    fn overflow_and_division_by_zero_are_errors() {
        assert_eq!(
            Num::whole(i64::MAX).plus(Num::ONE),
            Err(Arithmetic::Overflow)
        );
        assert_eq!(
            Num::whole(-i64::MAX).minus(Num::ONE),
            Err(Arithmetic::Overflow)
        );
        assert_eq!(Num::ONE.over(Num::ZERO), Err(Arithmetic::DivisionByZero));
    }
}
