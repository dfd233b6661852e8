//! Which mark a table puts before its decimals. A number such as `1,250` cannot tell, but the rest
//! of the table may; where it does not, the cell is refused.

use std::collections::BTreeSet;

use super::grid::Grid;
use crate::exchange::spreadsheet::dialect::columns::{Meaning, takes_words};
use crate::exchange::spreadsheet::dialect::marks::{MARKS, Numeral, other_mark};
use crate::notation::parts_thousands;
use crate::rules::Rules;

/// Besides a point or a comma, these characters may stand between thousands.
const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

#[derive(Clone, Copy)]
pub struct Decimals {
    /// The mark before the decimals, if the table shows it.
    mark: Option<char>,
    /// An export marks no thousands, so the other mark in one is an edit, which could mean either.
    is_export: bool,
}

/// What a number is for. A count has no decimals, which settles some doubts.
#[derive(Clone, Copy, PartialEq)]
pub enum NumberUse {
    Count,
    Amount,
}

impl Decimals {
    pub fn new(rules: &Rules, grid: &Grid) -> Self {
        let is_export = grid.is_export();
        let mut marks = BTreeSet::new();
        let mut marks_of_bare_numbers = BTreeSet::new();
        for row in &grid.rows {
            for (column, cell) in grid.columns.iter().zip(&row.cells) {
                if holds_numbers(rules, &column.meaning)
                    && let Some(numeral) = Numeral::first_in(cell)
                    && let Some(mark) = numeral.decimal_mark()
                {
                    marks.insert(mark);
                    if numeral.is_bare() {
                        marks_of_bare_numbers.insert(mark);
                    }
                }
            }
        }
        // A spreadsheet saves an export's bare numbers in its own way, and leaves those with units.
        if is_export && !marks_of_bare_numbers.is_empty() {
            marks = marks_of_bare_numbers;
        }
        let mark = match marks.len() {
            // Semicolons come from places that write decimal commas, but also from the others.
            0 if grid.separator != b';' => Some('.'),
            1 => marks.first().copied(),
            _ => None,
        };
        Self { mark, is_export }
    }

    /// The cell with a decimal point and no grouping.
    pub fn plain(self, cell: &str, used_as: NumberUse) -> Result<String, String> {
        if let Some(number) = without_exponent(cell) {
            return Ok(number);
        }
        let cell = without_spacers(cell);
        let Some(numeral) = Numeral::first_in(&cell).filter(Numeral::has_mark) else {
            return Ok(cell);
        };
        let mark = self.mark_of(&numeral, used_as);
        let Some(plain) = mark.and_then(|mark| with_point(numeral.digits, mark)) else {
            return Err(unclear(&numeral));
        };
        // Nobody counts to three places, so thousands may have been meant after all.
        if used_as == NumberUse::Count && plain.ends_with(".000") {
            return Err(unclear(&numeral));
        }
        Ok(format!("{}{plain}{}", numeral.before, numeral.after))
    }

    /// The decimal mark to read a number by: its own evidence first, and then the table's.
    fn mark_of(self, numeral: &Numeral<'_>, used_as: NumberUse) -> Option<char> {
        if let Some(mark) = numeral.decimal_mark() {
            return Some(mark);
        }
        let written = numeral.digits.chars().find(|c| MARKS.contains(c))?;
        match used_as {
            // Read with that mark as decimals, the count would not be whole.
            NumberUse::Count if !numeral.digits.ends_with("000") => Some(other_mark(written)),
            NumberUse::Amount if self.is_export && self.mark != Some(written) => None,
            _ => self.mark,
        }
    }
}

fn holds_numbers(rules: &Rules, meaning: &Meaning) -> bool {
    match meaning {
        Meaning::Quantity => true,
        Meaning::Figure(field) => !takes_words(rules, field),
        _ => false,
    }
}

/// Writes out `4E+00` or `1,5E-02`, as a spreadsheet saves a number in scientific format.
fn without_exponent(cell: &str) -> Option<String> {
    let (digits, _) = cell.split_once(['E', 'e'])?;
    let number: f64 = cell.replace(',', ".").parse().ok()?;
    (digits.starts_with(char::is_numeric) && number.is_finite()).then(|| number.to_string())
}

/// Removes the spacers between thousands. Any space that is left is a plain one.
fn without_spacers(cell: &str) -> String {
    let mut kept = String::new();
    for (at, c) in cell.char_indices() {
        if SPACERS.contains(&c) && parts_thousands(cell, at, c) {
            continue;
        }
        kept.push(if c.is_whitespace() { ' ' } else { c });
    }
    kept
}

/// Rewrites digits with a decimal point. `None` if the other mark does not part groups of three.
fn with_point(digits: &str, decimal_mark: char) -> Option<String> {
    let group_mark = other_mark(decimal_mark);
    let whole_part = digits.split(decimal_mark).next()?;
    let mut groups = whole_part.split(group_mark).skip(1);
    if groups.any(|group| group.len() != 3) {
        return None;
    }
    Some(digits.replace(group_mark, "").replace(decimal_mark, "."))
}

fn unclear(numeral: &Numeral<'_>) -> String {
    format!(
        "`{}` could be thousands or decimals. Write it without the mark, or with fewer decimals.",
        numeral.digits
    )
}
