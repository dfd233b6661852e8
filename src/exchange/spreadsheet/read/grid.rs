//! The rows under a header, checked for their shape.

use std::fmt::Display;

use super::header::TableHead;
use super::split::{GridRow, is_number, rows_of};
use crate::exchange::spreadsheet::dialect::columns::{Meaning, TitledColumn};
use crate::limits;
use crate::model::Num;
use crate::refusal::Refusal;
use crate::text::same_name;

const MOST_ROWS: usize = 4 * limits::ROWS;
/// Titles that may stand over a quantity, or over the rows' own numbers.
const VAGUE_TITLES: [&str; 5] = ["#", "no", "no.", "number", "num"];

/// A table as text: columns that each have a meaning, and rows of cells under them.
///
/// There is at least one column, and no cell with text in it lies beyond the last. The rows are
/// in the file's order, and are not all gear: totals and headings are still among them. There are
/// at most [`MOST_ROWS`].
pub struct Grid {
    /// What messages call the file.
    source: String,
    pub separator: u8,
    pub columns: Vec<TitledColumn>,
    pub rows: Vec<GridRow>,
}

impl Grid {
    pub fn under(head: TableHead, source: &str, text: &str) -> Result<Self, Refusal> {
        let rows: Vec<GridRow> = rows_of(text, head.separator)
            .skip(head.rows_above)
            .take(MOST_ROWS + 1)
            .collect();
        if rows.len() > MOST_ROWS {
            let most = Num::from(MOST_ROWS as u64);
            return Err(format!("{source} has over {most} rows. Import it in parts.").into());
        }
        let mut columns = head.columns;
        for (index, column) in columns.iter_mut().enumerate() {
            if only_numbers_rows(column, index, &rows) {
                column.meaning = Meaning::Ignored;
            }
        }
        let grid = Self {
            source: source.to_string(),
            separator: head.separator,
            columns,
            rows,
        };
        grid.check_is_one_table()?;
        for row in &grid.rows {
            grid.check_width(row)?;
            grid.check_quotes(row)?;
        }
        Ok(grid)
    }

    /// Empty if the table has no such column.
    pub fn cell<'a>(&self, row: &'a GridRow, meaning: &Meaning) -> &'a str {
        self.position(meaning).map_or("", |index| row.cell(index))
    }

    pub fn has(&self, meaning: &Meaning) -> bool {
        self.position(meaning).is_some()
    }

    /// Whether packmule wrote it, so that its cells mean exactly what they say.
    pub fn is_export(&self) -> bool {
        self.has(&Meaning::Like) && self.has(&Meaning::Kind)
    }

    /// The titles of the columns that go to the items' notes.
    pub fn noted_columns(&self) -> Vec<&str> {
        self.columns
            .iter()
            .filter(|column| column.meaning == Meaning::Other && !column.title.is_empty())
            .map(|column| column.title.as_str())
            .collect()
    }

    /// A refusal that points at a cell: the one of this meaning, or else the row's first.
    pub fn fault(&self, row: usize, meaning: &Meaning, cause: impl Display) -> Refusal {
        let index = self.position(meaning).unwrap_or(0);
        self.fault_in(row, &self.columns[index], cause)
    }

    pub fn fault_in(&self, row: usize, column: &TitledColumn, cause: impl Display) -> Refusal {
        let source = &self.source;
        let title = &column.title;
        format!("{source}, row {row}, column “{title}”: {cause} Nothing was imported.").into()
    }

    fn position(&self, meaning: &Meaning) -> Option<usize> {
        self.columns
            .iter()
            .position(|column| column.meaning == *meaning)
    }

    /// Of two tables side by side, the second would end up in the first one's notes.
    fn check_is_one_table(&self) -> Result<(), Refusal> {
        let item = self.position(&Meaning::Item);
        let title = item.map_or("", |index| &self.columns[index].title);
        let namesakes = self
            .columns
            .iter()
            .filter(|column| same_name(&column.title, title));
        if namesakes.count() > 1 {
            return Err(format!(
                "{} has more than one “{title}” column. \
                 Put its tables one under the other. Nothing was imported.",
                self.source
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
                "{}, row {}: there are more cells than the header has. \
                 Put double quotes around a cell that has the separator in it, \
                 or give the last column a title. Nothing was imported.",
                self.source, row.number
            )
            .into());
        }
        Ok(())
    }

    /// A stray quote would swallow whole rows.
    fn check_quotes(&self, row: &GridRow) -> Result<(), Refusal> {
        let is_complete = row.cells.len() >= self.columns.len();
        for (column, cell) in self.columns.iter().zip(&row.cells) {
            // A note may have any lines at all.
            let is_note = is_complete && column.meaning == Meaning::Notes;
            if !is_note && cell.lines().skip(1).any(|line| self.looks_like_row(line)) {
                let cause = "a double quote here is never closed.";
                return Err(self.fault_in(row.number, column, cause));
            }
        }
        Ok(())
    }

    fn looks_like_row(&self, line: &str) -> bool {
        let cells = line.split(char::from(self.separator)).count();
        cells > 1 && cells == self.columns.len()
    }
}

/// An untitled column of numbers, or a `#` that counts 1, 2, 3, only numbers the rows.
fn only_numbers_rows(column: &TitledColumn, index: usize, rows: &[GridRow]) -> bool {
    let cells: Vec<&str> = rows.iter().map(|row| row.cell(index)).collect();
    if column.title.is_empty() && cells.iter().all(|cell| cell.is_empty() || is_number(cell)) {
        return true;
    }
    let is_vague = column.meaning == Meaning::Other
        || VAGUE_TITLES.contains(&column.title.to_lowercase().as_str());
    is_vague && counts_up(&cells)
}

/// Whether the numbers among the cells go up in ones from 0 or 1, too far for it to be chance.
fn counts_up(cells: &[&str]) -> bool {
    let numbers: Vec<u64> = cells.iter().filter_map(|cell| cell.parse().ok()).collect();
    let in_ones = numbers
        .windows(2)
        .all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    numbers.len() >= 3 && numbers[0] <= 1 && in_ones
}
