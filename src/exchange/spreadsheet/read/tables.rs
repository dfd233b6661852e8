//! Where in a run of rows the tables are, each under its own header.

use super::grid::{Grid, RowNaming};
use super::header::{self, TableHead};
use super::split::{GridRow, rows_of};
use crate::exchange::spreadsheet::dialect::columns;
use crate::exchange::vocabulary::coin_named;
use crate::limits;
use crate::refusal::Refusal;
use crate::rules::Rules;

#[derive(Default)]
pub struct Tables {
    /// The rows above the first header.
    pub preamble: Vec<GridRow>,
    pub grids: Vec<Grid>,
}

impl Tables {
    pub fn all_rows(&self) -> impl Iterator<Item = &GridRow> {
        let grids = self.grids.iter();
        let of_grids = grids.flat_map(|grid| grid.header.iter().chain(&grid.rows));
        self.preamble.iter().chain(of_grids)
    }

    /// `head` is that of the first table. A later row that is another header begins another.
    fn under(
        rules: &Rules,
        naming: &RowNaming,
        head: TableHead,
        mut preamble: Vec<GridRow>,
    ) -> Result<Self, Refusal> {
        let body = preamble.split_off(head.rows_above.min(preamble.len()));
        let header = preamble.pop_if(|_| head.is_written);
        let separator = head.separator;
        let first = Grid::new(naming, separator, header, head.columns);
        let is_export = first.is_export();
        let mut grids = Vec::from_iter(take_purse(rules, naming, separator, &mut preamble));
        grids.push(first);
        for row in body {
            if !is_export && let Some(columns) = header::further_header(rules, &row) {
                grids.push(Grid::new(naming, separator, Some(row), columns));
            } else if let Some(grid) = grids.last_mut() {
                grid.rows.push(row);
            }
        }
        for grid in &mut grids {
            grid.settle(rules)?;
        }
        Ok(Self { preamble, grids })
    }
}

/// The last rows above a table may be a purse: the names of coins, over their amounts.
fn take_purse(
    rules: &Rules,
    naming: &RowNaming,
    separator: u8,
    preamble: &mut Vec<GridRow>,
) -> Option<Grid> {
    let [.., titles, amounts] = &preamble[..] else {
        return None;
    };
    let mut names = titles.cells.iter().filter(|cell| !cell.is_empty());
    if !amounts.has_number() || !names.all(|name| coin_named(rules, name).is_some()) {
        return None;
    }
    let columns = columns::from_header(rules, &titles.cells);
    let amounts = preamble.pop()?;
    let mut purse = Grid::new(naming, separator, preamble.pop(), columns);
    purse.rows.push(amounts);
    Some(purse)
}

/// The tables in a text, or `None` if it is no spreadsheet. `is_named_as_one` is true if the file's
/// name says that it is one.
pub fn tables_in(
    rules: &Rules,
    source: &str,
    text: &str,
    is_named_as_one: bool,
) -> Result<Option<Tables>, Refusal> {
    let Some(head) = header::find(rules, source, text, is_named_as_one)? else {
        return Ok(None);
    };
    let rows = rows_of(text, head.separator).take(limits::IMPORTED_LINES + 1);
    let rows: Vec<GridRow> = rows.collect();
    // In a character's sheet, a few lines may have separators in them by chance.
    let below = &rows[head.rows_above.min(rows.len())..];
    let whole_lines = below.iter().filter(|row| row.cells.len() < 2).count();
    if !is_named_as_one && whole_lines * 2 > below.len() {
        return Ok(None);
    }
    let naming = RowNaming::new(format!("{source}, row"), 0);
    Tables::under(rules, &naming, head, rows).map(Some)
}

/// The tables in some numbered lines of notes, if they have a header with several known titles.
pub fn tables_among(
    rules: &Rules,
    naming: &RowNaming,
    lines: &[(usize, &str)],
) -> Result<Option<Tables>, Refusal> {
    if lines.len() < 2 {
        return Ok(None);
    }
    for separator in header::SEPARATORS {
        let rows = lines.iter().filter_map(|&(number, text)| {
            let row = rows_of(text.trim_matches('|'), separator).next()?;
            Some(GridRow { number, ..row })
        });
        if let Some(head) = header::likeliest_of(rules, rows.clone().take(1), separator)
            && head.known_columns() > 1
        {
            return Tables::under(rules, naming, head, rows.collect()).map(Some);
        }
    }
    Ok(None)
}

/// Finds the tables in a workbook's sheet. With no plain header, the first row serves as one.
pub fn tables_of_rows(
    rules: &Rules,
    naming: &RowNaming,
    rows: Vec<GridRow>,
) -> Result<Tables, Refusal> {
    match header::likeliest_of(rules, rows.iter().cloned(), b'\t') {
        Some(head) => Tables::under(rules, naming, head, rows),
        None => Ok(Tables {
            preamble: Vec::new(),
            grids: vec![table_under_first_row(rules, naming, rows)?],
        }),
    }
}

/// A first row that has a number or a known thing in it is no header, and is read with the rest.
pub fn table_under_first_row(
    rules: &Rules,
    naming: &RowNaming,
    mut rows: Vec<GridRow>,
) -> Result<Grid, Refusal> {
    let (columns, is_written) = header::from_first_row(rules, &rows);
    let header = is_written.then(|| rows.remove(0));
    let mut grid = Grid::new(naming, b'|', header, columns);
    grid.rows = rows;
    grid.settle(rules)?;
    Ok(grid)
}
