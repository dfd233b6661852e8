//! Look-up tables. A row is named `16`, `4-5`, `18+`, `18/01-50`, `18/00`, or by a word.

use super::library::Source;
use super::spec::TableSpec;
use super::{Fault, Value};
use crate::model::{Figure, Problem};
use crate::text::same_name;

#[derive(Debug)]
pub struct Table {
    pub label: String,
    pub columns: Vec<String>,
    rows: Vec<TableRow>,
}

#[derive(Debug)]
struct TableRow {
    name: String,
    key: Key,
    cells: Vec<Figure>,
    ours: bool,
}

#[derive(Debug, PartialEq)]
enum Key {
    Range(i64, i64),
    Percentiles(i64, u8, u8),
    Word,
}

/// `01` to `99`, and `00` as 100.
pub fn percentile(digits: &str) -> Option<u8> {
    match digits.trim() {
        "00" | "100" => Some(100),
        digits => digits
            .parse()
            .ok()
            .filter(|percentile| (1..100).contains(percentile)),
    }
}

impl Key {
    fn of(name: &str) -> Self {
        let name = name.trim().replace('–', "-");
        let ends = |text: &'_ str| -> (String, String) {
            // A leading minus is a sign, not a dash.
            let dash = text
                .char_indices()
                .skip(1)
                .find(|(_, c)| *c == '-')
                .map(|(at, _)| at);
            dash.map_or((text.into(), text.into()), |at| {
                (text[..at].into(), text[at + 1..].into())
            })
        };
        let whole = |text: &str| text.trim().parse::<i64>().ok();
        let key = if let Some((score, range)) = name.split_once('/') {
            let (low, high) = ends(range);
            (|| {
                Some(Self::Percentiles(
                    whole(score)?,
                    percentile(&low)?,
                    percentile(&high)?,
                ))
            })()
        } else if let Some(low) = name.strip_suffix('+') {
            whole(low).map(|low| Self::Range(low, i64::MAX))
        } else {
            let (low, high) = ends(&name);
            whole(&low)
                .zip(whole(&high))
                .map(|(low, high)| Self::Range(low, high))
        };
        key.unwrap_or(Self::Word)
    }

    fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Range(low, high), Self::Range(from, to)) => low <= to && from <= high,
            (Self::Percentiles(score, low, high), Self::Percentiles(same, from, to)) => {
                score == same && low <= to && from <= high
            }
            _ => false,
        }
    }
}

impl Table {
    pub fn new(name: &str, spec: &TableSpec, source: &Source) -> Result<Self, Problem> {
        let width = spec.columns.len().max(1);
        let mut rows: Vec<TableRow> = Vec::new();
        for (row, cells) in &spec.rows {
            let key = Key::of(row);
            let fault = if cells.len() != width {
                Some(format!(
                    "this row has {} cells, and the table has {width}. Give one for each of `columns`.",
                    cells.len()
                ))
            } else if key != Key::Word && !key.overlaps(&key) {
                Some("this range is out of order. Put the lower end first.".to_string())
            } else {
                rows.iter()
                    .find(|earlier| earlier.key.overlaps(&key))
                    .map(|earlier| {
                        format!(
                            "this row overlaps the row `{}`. Narrow one of them.",
                            earlier.name
                        )
                    })
            };
            if let Some(message) = fault {
                return Err(source.problem(name, row, 0, message));
            }
            let cells = cells
                .iter()
                .map(|cell| {
                    cell.to_string()
                        .parse()
                        .map_or_else(|()| cell.clone(), Figure::Number)
                })
                .collect();
            rows.push(TableRow {
                name: row.clone(),
                key,
                cells,
                ours: spec.ours.contains(row),
            });
        }
        Ok(Self {
            label: spec.label.clone().unwrap_or_else(|| name.replace('_', " ")),
            columns: spec.columns.clone(),
            rows,
        })
    }

    /// A table of one column can be looked up without naming it.
    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns
            .iter()
            .position(|column| column == name)
            .or((name.is_empty() && self.columns.len() <= 1).then_some(0))
    }

    /// `None` if the key is unknown. A fraction is dropped before looking.
    pub fn row_for(&self, key: Value<'_>) -> Result<Option<usize>, Fault> {
        let find = |wanted: Key| self.rows.iter().position(|row| row.key.overlaps(&wanted));
        let found = match key {
            Value::Unknown => return Ok(None),
            Value::Text(word) => self.rows.iter().position(|row| same_name(&row.name, word)),
            Value::Number(number) | Value::Fraction(number) => {
                find(Key::Range(number.floor(), number.floor()))
            }
            Value::Score(whole, part) => {
                find(Key::Percentiles(whole, part, part)).or_else(|| find(Key::Range(whole, whole)))
            }
        };
        found
            .map(Some)
            .ok_or_else(|| Fault::Sum(format!("the {} table has no row for {key}", self.label)))
    }

    pub fn cell(&self, row: usize, column: usize) -> Value<'_> {
        match &self.rows[row].cells[column] {
            Figure::Number(number) => Value::Number(*number),
            Figure::Flag(flag) => (*flag).into(),
            Figure::Text(text) => Value::Text(text),
        }
    }

    /// For `why`.
    pub fn cite(&self, row: usize) -> String {
        let row = &self.rows[row];
        format!(
            "{} table, row {}{}",
            self.label,
            row.name,
            if row.ours {
                ", packmule's estimate"
            } else {
                ""
            }
        )
    }
}
