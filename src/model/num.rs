//! Exact fractions. Every operation is checked, so a sum is either right or an error.

use std::cmp::Ordering;
use std::fmt::{self, Write};

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul};

/// A weight, a price or any other figure, as an exact fraction.
///
/// Small weights add up to land exactly on the edge of a band, where a float would fall to either
/// side. So no rule uses floats, and there are no operators: each operation returns a `Result`.
///
/// It is always in lowest terms with a positive denominator, so equal numbers have equal parts.
/// Each part is an `i64`, and a result that needs more is [`Arithmetic::Overflow`], even if it is
/// small. The numerator is never `i64::MIN`, so negating cannot overflow.
///
/// `Display` rounds, for people. [`Self::exact`] is the text to store.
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
        let value = if value == i64::MIN { -i64::MAX } else { value };
        Self(Ratio::new_raw(value, 1))
    }

    /// The decimal that a file's parser read as this float. `None` if it is too large.
    pub(super) fn from_decimal(float: f64) -> Option<Self> {
        const MILLION: i64 = 1_000_000;
        // No two decimals of 15 digits have the same float, so one that gives it back is the one.
        let millionths = (float * MILLION as f64).round();
        if millionths.abs() < 1e15 && millionths / MILLION as f64 == float {
            return Some(Self(Ratio::new(millionths as i64, MILLION)));
        }
        float.to_string().parse().ok()
    }

    fn checked(result: Option<Ratio<i64>>) -> Sum {
        match result {
            Some(ratio) if *ratio.numer() != i64::MIN => Ok(Self(ratio)),
            _ => Err(Arithmetic::Overflow),
        }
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

    /// The number as a float, for drawing, JSON and guesses that are checked afterwards. No rule
    /// uses it.
    pub fn approx(self) -> f64 {
        *self.0.numer() as f64 / *self.0.denom() as f64
    }

    pub fn to_json(self) -> serde_json::Value {
        match self.as_whole() {
            Some(whole) => whole.into(),
            None => self.approx().into(),
        }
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

    /// The size in hundredths, rounded to the nearest unless that would falsely be a whole tenth.
    fn shown_hundredths(self) -> i128 {
        let scaled = i128::from(*self.0.numer()).abs() * 100;
        let denominator = i128::from(*self.0.denom());
        let below = scaled / denominator;
        let rest = scaled % denominator;
        let rounds_up = match below % 10 {
            0 => rest > 0,
            9 => false,
            _ => rest * 2 >= denominator,
        };
        below + i128::from(rounds_up)
    }
}

impl From<u64> for Num {
    fn from(count: u64) -> Self {
        Self::whole(i64::try_from(count).unwrap_or(i64::MAX))
    }
}

impl Ord for Num {
    fn cmp(&self, other: &Self) -> Ordering {
        let left = i128::from(*self.0.numer()) * i128::from(*other.0.denom());
        let right = i128::from(*other.0.numer()) * i128::from(*self.0.denom());
        left.cmp(&right)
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
        let hundredths = self.shown_hundredths();
        let mut text = String::with_capacity(16);
        write!(text, "{}", hundredths / 100)?;
        let mut ungrouped = text.len();
        while ungrouped > 3 {
            ungrouped -= 3;
            text.insert(ungrouped, ',');
        }
        match hundredths % 100 {
            0 => {}
            part if part % 10 == 0 => write!(text, ".{}", part / 10)?,
            part => write!(text, ".{part:02}")?,
        }
        if *self < Self::ZERO {
            text.insert(0, '-');
        }
        f.pad(&text)
    }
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
    fn a_float_is_read_as_the_decimal_that_was_written() {
        for text in [
            "0.1",
            "-0.075",
            "0.0000001",
            "999999999.999999",
            "1234567890.5",
            "3",
        ] {
            assert_eq!(
                Num::from_decimal(text.parse().unwrap()),
                Some(num(text)),
                "{text}"
            );
        }
        for float in [1e19, f64::INFINITY, f64::NAN] {
            assert_eq!(Num::from_decimal(float), None, "{float}");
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
