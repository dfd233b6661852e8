//! Finds the table in a text: its separator, its header, and the rows under that.

use super::columns::{self, Column, Meaning};
use crate::limits;
use crate::model::Num;
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::text::same_name;

const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// Titles and notes may stand above the header for this many rows.
const PREAMBLE: usize = 30;
const MOST_COLUMNS: usize = 200;
const MOST_ROWS: usize = 4 * limits::ROWS;

pub struct Row {
    /// As a spreadsheet numbers it.
    pub number: usize,
    pub cells: Vec<String>,
}

pub struct Grid {
    source: String,
    pub separator: u8,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

fn rows_of(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // The reader skips empty lines, which a spreadsheet counts; a cell of several lines is one row.
    let mut folded = 0;
    let row = move |record: csv::StringRecord| {
        let (line, start) = record.position().map_or((1, 0), |position| {
            (position.line() as usize, position.byte() as usize)
        });
        let skipped = text.as_bytes()[start.min(text.len())..]
            .iter()
            .take_while(|byte| **byte == b'\n')
            .count();
        let number = (line + skipped).saturating_sub(folded);
        folded += record
            .iter()
            .map(|cell| cell.matches('\n').count())
            .sum::<usize>();
        Row {
            number,
            cells: record.iter().map(super::cells::read).collect(),
        }
    };
    let has_content = |row: &Row| {
        row.cells.iter().any(|cell| !cell.is_empty())
            && !matches!(&row.cells[..], [fence] if fence.starts_with("```"))
    };
    reader
        .into_records()
        .map_while(Result::ok)
        .map(row)
        .filter(has_content)
}

fn is_number(cell: &str) -> bool {
    cell.parse::<Num>().is_ok()
}

impl Grid {
    /// `None` if it reads as a typed list instead.
    pub fn find(rules: &Rules, source: &str, text: &str) -> Result<Option<Self>, Refusal> {
        let mut best: Option<(usize, u8, usize, Vec<Column>)> = None;
        for separator in SEPARATORS {
            for (index, row) in rows_of(text, separator)
                .take(PREAMBLE)
                .enumerate()
                .filter(|(_, row)| row.cells.len() <= MOST_COLUMNS)
            {
                let columns = columns::of_header(rules, &row.cells);
                let known = columns
                    .iter()
                    .filter(|column| column.meaning != Meaning::Other)
                    .count();
                // A lone "Inventory" is a title, where a row further down has more to offer.
                let score = 2 * known
                    + usize::from(
                        columns
                            .iter()
                            .filter(|column| !column.title.is_empty())
                            .count()
                            > 1,
                    );
                if columns.iter().any(|column| column.meaning == Meaning::Item)
                    && !row.cells.iter().any(|cell| is_number(cell))
                    && best.as_ref().is_none_or(|(most, ..)| score > *most)
                {
                    best = Some((score, separator, index + 1, columns));
                }
            }
        }
        let is_sheet = [".csv", ".tsv"]
            .iter()
            .any(|ending| source.to_lowercase().ends_with(ending));
        let (separator, skip, columns) = match best {
            Some((score, separator, skip, columns)) if score > 2 => (separator, skip, columns),
            lone => match (
                Self::without_header(
                    rules,
                    source,
                    text,
                    lone.as_ref().map_or(0, |(_, _, skip, _)| *skip),
                )?,
                lone,
            ) {
                (Some(found), _) => found,
                (None, Some((_, _, skip, columns))) if is_sheet && columns.len() == 1 => {
                    (b'\t', skip, columns)
                }
                (None, Some((_, separator, skip, columns))) if is_sheet => {
                    (separator, skip, columns)
                }
                (None, _) => return Ok(None),
            },
        };
        let rows: Vec<Row> = rows_of(text, separator)
            .skip(skip)
            .take(MOST_ROWS + 1)
            .collect();
        if rows.len() > MOST_ROWS {
            return Err(format!(
                "{source} has over {} rows. Import it in parts.",
                Num::from(MOST_ROWS as u64)
            )
            .into());
        }
        let mut grid = Self {
            source: source.to_string(),
            separator,
            columns,
            rows,
        };
        grid.ignore_row_numbers();
        grid.check_shape()?;
        Ok(Some(grid))
    }

    /// A name and a count need no header. With any more numbers, there is no telling which is which.
    fn without_header(
        rules: &Rules,
        source: &str,
        text: &str,
        skip: usize,
    ) -> Result<Option<(u8, usize, Vec<Column>)>, Refusal> {
        let has_numbers = |separator: &u8| {
            rows_of(text, *separator)
                .any(|row| row.cells.len() > 1 && row.cells.iter().any(|cell| is_number(cell)))
        };
        // In a typed list, `1,200 gold` would split into a number and the rest.
        let is_list = |separator: u8| {
            separator == b','
                && !source.to_lowercase().ends_with(".csv")
                && crate::words::list::List::parse(rules, text, &[])
                    .is_ok_and(|list| list.items().all(|item| !is_number(&item.name)))
        };
        let Some(separator) = SEPARATORS
            .into_iter()
            .find(has_numbers)
            .filter(|separator| !is_list(*separator))
        else {
            return Ok(None);
        };
        let counts_in = |column: usize| {
            rows_of(text, separator).skip(skip).all(|row| {
                row.cells.len() <= 2
                    && row
                        .cells
                        .get(column)
                        .is_none_or(|cell| cell.is_empty() || cell.parse::<u64>().is_ok())
            })
        };
        let titles = [["item", "quantity"], ["quantity", "item"]]
            .into_iter()
            .zip([1, 0])
            .find(|(_, column)| counts_in(*column));
        let no_header = || {
            format!(
                "{source} has no header that names the item column. Put a row such as `item, quantity, weight` above the gear."
            )
        };
        Ok(Some((
            separator,
            skip,
            columns::of_header(rules, &titles.ok_or_else(no_header)?.0.map(String::from)),
        )))
    }

    /// An untitled column of numbers, or a `#` that counts 1, 2, 3, only numbers the rows.
    fn ignore_row_numbers(&mut self) {
        for (index, column) in self.columns.iter_mut().enumerate() {
            let numbers: Vec<u64> = self
                .rows
                .iter()
                .filter_map(|row| row.cells.get(index)?.parse().ok())
                .collect();
            let counts_up = numbers.len() >= 3
                && numbers[0] <= 1
                && numbers
                    .windows(2)
                    .all(|pair| pair[0].checked_add(1) == Some(pair[1]));
            let is_vague = column.meaning == Meaning::Other
                || ["#", "no", "no.", "number", "num"]
                    .contains(&column.title.to_lowercase().as_str());
            let is_untitled = column.title.is_empty()
                && self.rows.iter().all(|row| {
                    row.cells
                        .get(index)
                        .is_none_or(|cell| cell.is_empty() || is_number(cell))
                });
            if is_untitled || (counts_up && is_vague) {
                column.meaning = Meaning::Ignored;
            }
        }
    }

    /// A stray separator or quote would put cells under the wrong titles, or swallow whole rows.
    fn check_shape(&self) -> Result<(), Refusal> {
        let (source, separator) = (&self.source, char::from(self.separator));
        let item = self
            .columns
            .iter()
            .find(|column| column.meaning == Meaning::Item)
            .map_or("", |column| &column.title);
        if self
            .columns
            .iter()
            .filter(|column| same_name(&column.title, item))
            .count()
            > 1
        {
            return Err(format!(
                "{source} has more than one “{item}” column. Put its tables one under the other. Nothing was imported."
            )
            .into());
        }
        for row in &self.rows {
            if row
                .cells
                .iter()
                .skip(self.columns.len())
                .any(|cell| !cell.is_empty())
            {
                let advice = "Put double quotes around a cell that has the separator in it, or give the last column a title.";
                return Err(format!(
                    "{source}, row {}: there are more cells than the header has. {advice} Nothing was imported.",
                    row.number
                )
                .into());
            }
            let swallows = |cell: &String| {
                cell.lines().skip(1).any(|line| {
                    self.columns.len() > 1
                        && line.matches(separator).count() + 1 == self.columns.len()
                })
            };
            if let Some((column, _)) = self.columns.iter().zip(&row.cells).find(|(column, cell)| {
                swallows(cell)
                    && (row.cells.len() < self.columns.len() || column.meaning != Meaning::Notes)
            }) {
                return Err(self.fault_in(
                    row.number,
                    column,
                    "a double quote here is never closed.",
                ));
            }
        }
        Ok(())
    }

    pub fn cell<'a>(&self, row: &'a Row, meaning: &Meaning) -> &'a str {
        self.columns
            .iter()
            .zip(&row.cells)
            .find(|(column, _)| column.meaning == *meaning)
            .map_or("", |(_, cell)| cell)
    }

    pub fn has(&self, meaning: &Meaning) -> bool {
        self.columns.iter().any(|column| column.meaning == *meaning)
    }

    /// Whether packmule wrote it, so that its cells mean exactly what they say.
    pub fn is_export(&self) -> bool {
        self.has(&Meaning::Like) && self.has(&Meaning::Kind)
    }

    pub fn noted_columns(&self) -> Vec<&str> {
        self.columns
            .iter()
            .filter(|column| column.meaning == Meaning::Other && !column.title.is_empty())
            .map(|column| column.title.as_str())
            .collect()
    }

    pub fn fault_in(&self, row: usize, column: &Column, cause: &str) -> Refusal {
        format!(
            "{}, row {row}, column “{}”: {cause} Nothing was imported.",
            self.source, column.title
        )
        .into()
    }

    pub fn fault(&self, row: usize, meaning: Meaning, cause: &str) -> Refusal {
        let column = self
            .columns
            .iter()
            .find(|column| column.meaning == meaning)
            .unwrap_or(&self.columns[0]);
        self.fault_in(row, column, cause)
    }
}
