//! `1,250` is over a thousand in one country, and one and a quarter in the next. The rest of the
//! table says which; where it does not, the cell is refused.

use super::columns::Meaning;
use super::grid::Grid;
use crate::rules::words::parts_thousands;

/// The mark before the decimals, if the table shows it.
#[derive(Clone, Copy)]
pub struct Decimals(Option<char>);

/// The first run of digits and marks in a cell, and where it starts.
fn first_number(cell: &str) -> Option<(usize, &str)> {
    let start = cell.find(|c: char| c.is_ascii_digit())?;
    let run = cell[start..].split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').next()?;
    Some((start, run.trim_end_matches(['.', ','])))
}

/// The decimal mark that a number must be using, if there is only one reading of it.
fn evidence(number: &str) -> Option<char> {
    let at = number.rfind(['.', ','])?;
    let (mark, before, after) = (char::from(number.as_bytes()[at]), &number[..at], &number[at + 1..]);
    if before.contains(mark) {
        return Some(if mark == '.' { ',' } else { '.' });
    }
    (before.contains(['.', ',']) || after.len() != 3 || before.starts_with('0') || before.len() > 3).then_some(mark)
}

impl Decimals {
    pub fn of(grid: &Grid) -> Self {
        let numeric = |meaning: &Meaning| matches!(meaning, Meaning::Figure(_) | Meaning::Quantity);
        let cells = grid
            .rows
            .iter()
            .flat_map(|row| grid.columns.iter().zip(&row.cells))
            .filter(|(column, _)| numeric(&column.meaning));
        let marks: std::collections::BTreeSet<char> =
            cells.filter_map(|(_, cell)| evidence(first_number(cell)?.1)).collect();
        Self(match marks.len() {
            // Semicolons come from places that write decimal commas, but also from the others.
            0 => (grid.separator != b';').then_some('.'),
            1 => marks.first().copied(),
            _ => None,
        })
    }

    /// The cell with a decimal point and no grouping. A count has no decimals, which settles some doubts.
    pub fn plain(self, cell: &str, is_count: bool) -> Result<String, String> {
        let cell: String = cell
            .char_indices()
            .filter(|&(at, c)| !(" \u{a0}\u{202f}'’".contains(c) && parts_thousands(cell, at, c)))
            .map(|(_, c)| if c.is_whitespace() { ' ' } else { c })
            .collect();
        let Some((start, number)) = first_number(&cell).filter(|(_, number)| number.contains(['.', ','])) else {
            return Ok(cell);
        };
        let grouped = || (is_count && !number.ends_with("000")).then_some(if number.contains('.') { ',' } else { '.' });
        let unclear =
            || format!("`{number}` could be thousands or decimals. Write it without the mark, or with fewer decimals.");
        let mark = evidence(number).or_else(grouped).or(self.0).ok_or_else(unclear)?;
        let plain: String = number
            .chars()
            .filter(|c| c.is_ascii_digit() || *c == mark)
            .map(|c| if c == mark { '.' } else { c })
            .collect();
        let parts = || number.split(mark).next().unwrap_or_default().split(['.', ',']).skip(1);
        if parts().any(|group| group.len() != 3) || (is_count && plain.ends_with(".000")) {
            return Err(unclear());
        }
        Ok(format!("{}{plain}{}", &cell[..start], &cell[start + number.len()..]))
    }
}
