//! Refuses a table whose cells may not be under their own titles.

use super::grid::Grid;
use super::split::GridRow;
use crate::exchange::spreadsheet::dialect::columns::Meaning;
use crate::refusal::Refusal;
use crate::text::{capitalised, same_name};

impl Grid {
    pub fn check_shape(&self, row: &GridRow) -> Result<(), Refusal> {
        self.check_width(row)?;
        self.check_quotes(row)
    }

    /// Of two tables side by side, the second would end up in the first one's notes.
    pub(super) fn check_is_one_table(&self) -> Result<(), Refusal> {
        let Some(item) = self.position(&Meaning::Item) else {
            return Ok(());
        };
        let title = &self.columns[item].title;
        let namesakes = self
            .columns
            .iter()
            .filter(|column| same_name(&column.title, title));
        if namesakes.count() > 1 {
            return Err(format!(
                "{} has more than one “{title}” column. \
                 Put its tables one under the other. Nothing was imported.",
                capitalised(&self.place())
            )
            .into());
        }
        Ok(())
    }

    /// A stray separator would put cells under the wrong titles.
    fn check_width(&self, row: &GridRow) -> Result<(), Refusal> {
        let mut beyond = row.cells.iter().skip(self.columns.len());
        if beyond.any(|cell| !cell.is_empty()) {
            return Err(format!(
                "{}: there are more cells than the header has. \
                 Put double quotes around a cell that has the separator in it, \
                 or give the last column a title.",
                self.naming.name_of(row.number)
            )
            .into());
        }
        Ok(())
    }

    /// A stray quote would swallow whole rows.
    fn check_quotes(&self, row: &GridRow) -> Result<(), Refusal> {
        let is_complete = row.cells.len() >= self.columns.len();
        let is_guarded = self.has_secrets() && !self.is_export();
        for (index, (column, cell)) in self.columns.iter().zip(&row.cells).enumerate() {
            // A note may have any lines at all, unless they could be rows with secrets in them.
            let is_note = is_complete && column.meaning == Meaning::Notes && !is_guarded;
            let has_rows = !is_note && cell.lines().skip(1).any(|line| self.looks_like_row(line));
            // An open quote runs on to the file's end, or into the next cell that is in quotes.
            let may_run_on = index + 1 == row.cells.len()
                || (is_guarded && cell.contains('\n') && cell.contains('"'));
            if has_rows || (may_run_on && self.swallows_secret(index, cell)) {
                let cause = "a double quote here is never closed.";
                return Err(self.fault_in(row.number, column, cause));
            }
        }
        Ok(())
    }

    /// Whether a cell, split at the separator, would reach a column of secrets.
    fn swallows_secret(&self, column: usize, cell: &str) -> bool {
        let swallowed = cell.matches(char::from(self.separator)).count();
        let mut missing = self.columns.iter().skip(column + 1).take(swallowed);
        missing.any(|column| column.meaning.is_secret())
    }

    fn looks_like_row(&self, line: &str) -> bool {
        let cells = line.split(char::from(self.separator)).count();
        cells > 1 && cells == self.columns.len()
    }
}
