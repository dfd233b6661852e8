//! `1,250` is over a thousand in one country, and one and a quarter in the next. The rest of the
//! table says which; where it does not, the cell is refused.

use std::collections::BTreeSet;

use super::columns::Meaning;
use super::grid::Grid;
use crate::notation::parts_thousands;

#[derive(Clone, Copy)]
pub struct Decimals {
    /// The mark before the decimals, if the table shows it.
    mark: Option<char>,
    /// An export marks no thousands, so the other mark in one is an edit, which could mean either.
    is_export: bool,
}

/// The first run of digits and marks in a cell, and where it starts.
pub fn first_number(cell: &str) -> Option<(usize, &str)> {
    let start = cell.find(|c: char| c.is_ascii_digit())?;
    let run = cell[start..]
        .split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',')
        .next()?;
    Some((start, run.trim_end_matches(['.', ','])))
}

/// The decimal mark that a number must be using, if there is only one reading of it.
fn evidence(number: &str) -> Option<char> {
    let at = number.rfind(['.', ','])?;
    let (mark, before, after) = (
        char::from(number.as_bytes()[at]),
        &number[..at],
        &number[at + 1..],
    );
    if before.contains(mark) {
        return Some(if mark == '.' { ',' } else { '.' });
    }
    (before.contains(['.', ',']) || after.len() != 3 || before.starts_with('0') || before.len() > 3)
        .then_some(mark)
}

/// Whether a number with a mark in it has two readings.
pub fn is_ambiguous(number: &str) -> bool {
    evidence(number).is_none()
}

impl Decimals {
    pub fn of(grid: &Grid) -> Self {
        let is_export = grid.is_export();
        let mut marks = BTreeSet::new();
        let mut marks_of_bare_numbers = BTreeSet::new();
        for row in &grid.rows {
            for (column, cell) in grid.columns.iter().zip(&row.cells) {
                if matches!(column.meaning, Meaning::Figure(_) | Meaning::Quantity)
                    && let Some((_, number)) = first_number(cell)
                    && let Some(mark) = evidence(number)
                {
                    marks.insert(mark);
                    if number == cell {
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

    /// The decimal mark to read an ambiguous number by.
    fn mark_for(self, number: &str, is_count: bool) -> Option<char> {
        self.mark
            .filter(|mark| !self.is_export || is_count || number.contains(*mark))
    }

    /// The cell with a decimal point and no grouping. A count has no decimals, which settles some doubts.
    pub fn plain(self, cell: &str, is_count: bool) -> Result<String, String> {
        let cell: String = cell
            .char_indices()
            .filter(|&(at, c)| !(" \u{a0}\u{202f}'’".contains(c) && parts_thousands(cell, at, c)))
            .map(|(_, c)| if c.is_whitespace() { ' ' } else { c })
            .collect();
        let Some((start, number)) =
            first_number(&cell).filter(|(_, number)| number.contains(['.', ',']))
        else {
            return Ok(cell);
        };
        let grouped = || {
            (is_count && !number.ends_with("000")).then_some(if number.contains('.') {
                ','
            } else {
                '.'
            })
        };
        let unclear = || {
            format!(
                "`{number}` could be thousands or decimals. Write it without the mark, or with fewer decimals."
            )
        };
        let mark = evidence(number)
            .or_else(grouped)
            .or(self.mark_for(number, is_count))
            .ok_or_else(unclear)?;
        let plain: String = number
            .chars()
            .filter(|c| c.is_ascii_digit() || *c == mark)
            .map(|c| if c == mark { '.' } else { c })
            .collect();
        let parts = || {
            number
                .split(mark)
                .next()
                .unwrap_or_default()
                .split(['.', ','])
                .skip(1)
        };
        if parts().any(|group| group.len() != 3) || (is_count && plain.ends_with(".000")) {
            return Err(unclear());
        }
        Ok(format!(
            "{}{plain}{}",
            &cell[..start],
            &cell[start + number.len()..]
        ))
    }
}
