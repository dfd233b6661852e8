//! Reads numbers as people write them: `12`, `.5`, `1,200`, `1,5`, `1/3`, `1 1/2`, `1½`, `-2`.

use std::str::FromStr;

use super::Num;

const SLASHES: [char; 2] = ['/', '⁄'];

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

impl FromStr for Num {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let text = text.trim();
        let number = match text.strip_prefix(['-', '−']) {
            Some(size) => unsigned(size).map(Self::negated),
            None => unsigned(text.strip_prefix('+').unwrap_or(text)),
        };
        number.ok_or(())
    }
}

fn unsigned(text: &str) -> Option<Num> {
    if let Some(whole) = digits(text) {
        return Some(whole);
    }
    for (sign, fraction) in VULGAR_FRACTIONS {
        if let Some(units) = text.strip_suffix(sign) {
            return mixed(units, fraction);
        }
    }
    if text.contains(SLASHES) {
        let (units, fraction) = text.rsplit_once(' ').unwrap_or(("", text));
        return mixed(units, fraction);
    }
    decimal(text)
}

fn is_all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn digits(text: &str) -> Option<Num> {
    if !is_all_digits(text) {
        return None;
    }
    text.parse().ok().map(Num::whole)
}

/// A fraction after whole units, which may be blank.
fn mixed(units: &str, fraction: &str) -> Option<Num> {
    let (top, bottom) = fraction.split_once(SLASHES)?;
    let fraction = digits(top)?.over(digits(bottom)?).ok()?;
    match units.trim() {
        "" => Some(fraction),
        units => digits(units)?.plus(fraction).ok(),
    }
}

/// A comma parts thousands where it can, and is otherwise the decimal mark.
fn decimal(text: &str) -> Option<Num> {
    let (units, places) = match text.split_once('.') {
        Some(parts) => parts,
        None if commas_part_thousands(text) => (text, ""),
        None => text.split_once(',')?,
    };
    let fraction = decimal_places(places)?;
    if units.is_empty() && !places.is_empty() {
        return Some(fraction);
    }
    if !commas_part_thousands(units) {
        return None;
    }
    digits(&units.replace(',', ""))?.plus(fraction).ok()
}

/// Whether every comma separates thousands, which is true too if there are no commas.
fn commas_part_thousands(units: &str) -> bool {
    let Some((first, rest)) = units.split_once(',') else {
        return true;
    };
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(',').all(|group| group.len() == 3)
}

/// What the digits after a decimal mark come to. There may be none.
fn decimal_places(places: &str) -> Option<Num> {
    /// Decimal places beyond this many are a spreadsheet's floating-point noise.
    const KEPT: usize = 9;
    if !is_all_digits(places) {
        return None;
    }
    let (kept, dropped) = places.split_at(places.len().min(KEPT));
    let mut top = digits(kept).unwrap_or_default();
    if dropped.starts_with(['5', '6', '7', '8', '9']) {
        top = top.plus(Num::ONE).ok()?;
    }
    top.over(Num::whole(10_i64.pow(kept.len() as u32))).ok()
}
