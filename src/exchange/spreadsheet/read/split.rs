//! Text as rows of cells, for a given separator.

use csv::{ReaderBuilder, StringRecord};

use crate::exchange::spreadsheet::dialect::cells;
use crate::model::Num;
use crate::text::join;

/// This stands for a formula whose result the file does not have.
pub const UNCOMPUTED: &str = "#UNCOMPUTED";

/// How a cell is set, where its file can say.
#[derive(Clone, Copy, Debug, Default)]
pub struct CellMarks {
    pub is_bold: bool,
    pub is_struck: bool,
    /// The cell above is merged down over this one.
    pub is_merged_up: bool,
}

#[derive(Clone, Debug)]
pub struct GridRow {
    /// The row's number, as a spreadsheet shows it.
    pub number: usize,
    /// The cells, trimmed and without their guards. A row may have fewer than the header.
    pub cells: Vec<String>,
    /// The marks of each cell, or an empty list if the file has none.
    pub marks: Vec<CellMarks>,
}

impl GridRow {
    pub fn from_cells(number: usize, cells: &[String]) -> Self {
        Self {
            number,
            cells: cells.iter().map(|cell| cells::read(cell)).collect(),
            marks: Vec::new(),
        }
    }

    pub fn put(&mut self, column: usize, cell: &str, marks: CellMarks) {
        let width = self.cells.len().max(column + 1);
        self.cells.resize(width, String::new());
        self.marks.resize(width, CellMarks::default());
        (self.cells[column], self.marks[column]) = (cells::read(cell), marks);
    }

    /// What its cells say, on one line.
    pub fn text(&self) -> String {
        join(self.cells.iter().filter(|cell| !cell.is_empty()), ", ")
    }

    /// The cell in a column, or an empty one past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn has_number(&self) -> bool {
        self.cells.iter().any(|cell| is_number(cell))
    }

    fn has_content(&self) -> bool {
        let is_code_fence = matches!(&self.cells[..], [only] if only.starts_with("```"));
        !is_code_fence && self.cells.iter().any(|cell| !cell.is_empty())
    }
}

pub fn is_number(cell: &str) -> bool {
    cell.parse::<Num>().is_ok()
}

/// The rows that have anything in them. They are split only as they are asked for.
pub fn rows_of(text: &str, separator: u8) -> impl Iterator<Item = GridRow> {
    let records = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
        .into_records();
    // To a spreadsheet, a cell of several lines is one row.
    let mut breaks_in_cells = 0;
    let rows = records.map_while(Result::ok).map(move |record| {
        let number = first_line(text, &record).saturating_sub(breaks_in_cells);
        breaks_in_cells += record.as_slice().matches('\n').count();
        let cells = record.iter().map(cells::read).collect();
        GridRow {
            number,
            cells,
            marks: Vec::new(),
        }
    });
    rows.filter(GridRow::has_content)
}

/// The line of the text that a record starts on, from 1.
fn first_line(text: &str, record: &StringRecord) -> usize {
    let Some(position) = record.position() else {
        return 1;
    };
    // A record's position is before any empty lines that lead up to it.
    let rest = text.get(position.byte() as usize..).unwrap_or_default();
    let empty_lines = rest.bytes().take_while(|byte| *byte == b'\n').count();
    position.line() as usize + empty_lines
}
