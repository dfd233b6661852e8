//! One row's cells, by what their columns mean.

use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

use super::decimals::Decimals;
use super::grid::Grid;
use super::split::{CellMarks, GridRow, UNCOMPUTED};
use crate::exchange::spreadsheet::dialect::cells::is_blank;
use crate::exchange::spreadsheet::dialect::columns::{Meaning, TitledColumn};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::text::join;

/// A row, with all that is needed to make sense of it.
#[derive(Clone, Copy)]
pub struct RowReader<'a> {
    pub rules: &'a Rules,
    pub grid: &'a Grid,
    pub decimals: Decimals,
    /// The row's position among the grid's rows.
    pub index: usize,
    row: &'a GridRow,
}

impl<'a> RowReader<'a> {
    pub fn each(rules: &'a Rules, grid: &'a Grid) -> impl Iterator<Item = Self> {
        let decimals = Decimals::new(rules, grid);
        grid.rows.iter().enumerate().map(move |(index, row)| Self {
            rules,
            grid,
            decimals,
            index,
            row,
        })
    }

    /// Another row of the same table.
    pub fn at(self, index: usize) -> Self {
        let row = &self.grid.rows[index];
        Self { index, row, ..self }
    }

    /// The row's number, as a spreadsheet shows it.
    pub fn number(self) -> usize {
        self.row.number
    }

    pub fn cells(self) -> impl Iterator<Item = (&'a TitledColumn, &'a str)> {
        let cells = self.row.cells.iter().map(String::as_str);
        self.grid.columns.iter().zip(cells)
    }

    /// The cell as it is written.
    pub fn cell(self, meaning: &Meaning) -> &'a str {
        self.grid.cell(self.row, meaning)
    }

    /// The cell, but empty for a dash, `n/a` and the like.
    pub fn text(self, meaning: &Meaning) -> &'a str {
        let cell = self.cell(meaning);
        if is_blank(cell) { "" } else { cell }
    }

    pub fn marks(self, meaning: &Meaning) -> CellMarks {
        let marks = self
            .grid
            .position(meaning)
            .and_then(|at| self.row.marks.get(at));
        marks.copied().unwrap_or_default()
    }

    /// Refuses a cell that holds a formula in place of its result.
    pub fn check_computed(self, column: &TitledColumn, cell: &str) -> Result<(), Refusal> {
        if cell != UNCOMPUTED {
            return Ok(());
        }
        let cause =
            "the file has this formula, but not its result. Open it in a spreadsheet, and save it.";
        Err(self.fault_in(column, cause))
    }

    pub fn check_shape(self) -> Result<(), Refusal> {
        for (column, cell) in self.cells() {
            if !matches!(
                column.meaning,
                Meaning::Figure(_) | Meaning::Other | Meaning::Notes | Meaning::Ignored
            ) {
                self.check_computed(column, cell)?;
            }
        }
        self.grid.check_shape(self.row)
    }

    /// A name on one line. An export's names are right as they are, no-break spaces and all.
    pub fn name(self, meaning: &Meaning) -> String {
        let cell = self.cell(meaning);
        if self.grid.is_export() {
            cell.to_string()
        } else if *meaning == Meaning::Carrier && is_blank(cell) {
            String::new()
        } else if *meaning == Meaning::Carrier {
            // A stray full stop or a wide letter must not make another person.
            let name: String = cell.trim_matches(['.', '*', ':']).nfkc().collect();
            join(name.split_whitespace(), " ")
        } else {
            join(cell.split_whitespace(), " ")
        }
    }

    pub fn fault(self, meaning: &Meaning, cause: impl Display) -> Refusal {
        self.grid.fault(self.number(), meaning, cause)
    }

    pub fn fault_in(self, column: &TitledColumn, cause: impl Display) -> Refusal {
        self.grid.fault_in(self.number(), column, cause)
    }
}
