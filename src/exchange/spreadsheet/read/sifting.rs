//! Which rows are gear, and which are totals, headings, the header again or a template's blanks.

use super::grid::Grid;
use super::row::RowReader;
use crate::exchange::spreadsheet::dialect::cells::{is_blank, is_one_of};
use crate::exchange::spreadsheet::dialect::columns::{Meaning, TitledColumn};
use crate::notation;
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::text::{plain_words, same_name};
use crate::words::list;

const TOTALS: [&str; 6] = ["total", "totals", "subtotal", "sum", "grand", "overall"];
/// Besides a field or a unit, these can follow a word for a total.
const TOTALLED: [&str; 5] = ["carried", "load", "cost", "items", "encumbrance"];
/// Under a totals row, a name made of these is the sheet's own working.
const WORKING: &str = "carry carrying capacity limit max maximum remaining encumbrance \
    encumbered load weight base speed movement rate";

/// Where a table's gear ends, which changes how the rows after it are taken.
pub struct Sieve {
    row_count: usize,
    /// The place of the last totals row among the grid's.
    last_totals: Option<usize>,
}

impl Sieve {
    pub fn new(rules: &Rules, grid: &Grid) -> Self {
        let mut rows = grid.rows.iter();
        Self {
            row_count: grid.rows.len(),
            last_totals: rows.rposition(|row| row.cells.iter().any(|cell| is_total(rules, cell))),
        }
    }

    /// A row that seems to be gear and has no name is refused, since passing over it would lose it.
    pub fn is_gear(&self, row: RowReader<'_>) -> Result<bool, Refusal> {
        if is_exported(row) {
            return Ok(true);
        }
        let name = row.cell(&Meaning::Item);
        let is_under_totals = self.last_totals.is_some_and(|totals| row.index > totals);
        if is_ruled_line(row)
            || is_header_again(row)
            || is_heading(row)
            || is_total(row.rules, name)
            || (is_under_totals && is_working(name))
        {
            return Ok(false);
        }
        if !is_blank(name) {
            return Ok(true);
        }
        // Sums in the last row need no label.
        if has_amounts(row)
            && row.index + 1 < self.row_count
            && !row.cells().any(|(_, cell)| is_total(row.rules, cell))
        {
            let cause = "this row has figures and no item. Name it, or delete the row.";
            return Err(row.fault(&Meaning::Item, cause));
        }
        Ok(false)
    }
}

/// packmule's own export has nothing but gear in it, whatever the gear and its carrier are called.
/// Only what a person may have added to it is in doubt.
fn is_exported(row: RowReader<'_>) -> bool {
    let carrier = row.cell(&Meaning::Carrier);
    if !row.grid.is_export() || carrier.is_empty() {
        return false;
    }
    let is_header = same_name(row.cell(&Meaning::Like), "like") && same_name(carrier, "carrier");
    let describes_nothing =
        row.cell(&Meaning::Item).is_empty() && row.cell(&Meaning::Kind).is_empty();
    let is_added_total = describes_nothing && is_total(row.rules, carrier);
    !is_header && !is_added_total
}

/// The cells that say something.
fn filled(row: RowReader<'_>) -> impl Iterator<Item = (&TitledColumn, &str)> {
    row.cells()
        .filter(|(column, cell)| column.meaning != Meaning::Ignored && !is_blank(cell))
}

/// Such as the line under a Markdown table's header.
fn is_ruled_line(row: RowReader<'_>) -> bool {
    row.cells()
        .all(|(_, cell)| cell.trim_matches(['-', '=', ':']).is_empty())
}

fn is_header_again(row: RowReader<'_>) -> bool {
    filled(row).all(|(column, cell)| same_name(&column.title, cell))
}

fn is_heading(row: RowReader<'_>) -> bool {
    let name = row.cell(&Meaning::Item);
    filled(row).count() == 1
        && (list::is_heading(name.trim_end_matches(':')) || name.starts_with("# "))
}

/// `Total`, `Total weight:`, `Grand total`.
fn is_total(rules: &Rules, cell: &str) -> bool {
    let lower = cell.to_lowercase();
    let mut words = plain_words(&lower);
    let starts_as_total = words.next().is_some_and(|word| TOTALS.contains(&word));
    starts_as_total && words.all(|word| can_follow_total(rules, word))
}

fn can_follow_total(rules: &Rules, word: &str) -> bool {
    TOTALS.contains(&word)
        || TOTALLED.contains(&word)
        || rules.set.field(word).is_some()
        || rules.set.weight_unit(word).is_some()
}

/// `Carrying capacity`, `Max load (kg):`.
fn is_working(name: &str) -> bool {
    let known: Vec<&str> = WORKING.split(' ').collect();
    let mut words = name.trim_end_matches(':').split_whitespace();
    name.starts_with(char::is_alphabetic)
        && words.all(|word| is_one_of(word, &known) || word.starts_with('('))
}

/// A template's formulas leave zeros in its empty rows, and those do not count.
fn has_amounts(row: RowReader<'_>) -> bool {
    filled(row).any(|(column, cell)| {
        let is_zero = notation::split_number(cell).is_some_and(|(number, _)| number.is_zero());
        matches!(column.meaning, Meaning::Quantity | Meaning::Figure(_)) && !is_zero
    })
}
