//! Look-up tables. A row is named `16`, `4-5`, `18+`, `18/01-50`, `18/00`, or by a word.

use super::ids::{ById, Ordinal, TableColumnId, TableRowId};
use super::value::{Fault, Value};
use crate::model::Figure;
use crate::text::same_name;

/// No two rows' keys overlap, and each row has one cell for each column, or just one cell if the
/// columns are not named.
#[derive(Debug)]
pub struct LookupTable {
    pub label: String,
    pub columns: Vec<String>,
    pub rows: ById<TableRowId, TableRow>,
}

#[derive(Debug)]
pub struct TableRow {
    pub name: String,
    pub key: RowKey,
    pub cells: ById<TableColumnId, Figure>,
    pub is_estimate: bool,
}

/// What a row's name matches. Both ends of a range are included.
#[derive(Debug, PartialEq)]
pub enum RowKey {
    Range { low: i64, high: i64 },
    Percentiles { score: i64, low: u8, high: u8 },
    Word,
}

/// Reads `01` to `99`, and `00` as 100.
pub fn percentile(digits: &str) -> Option<u8> {
    match digits.trim() {
        "00" | "100" => Some(100),
        digits => digits.parse().ok().filter(|part| (1..100).contains(part)),
    }
}

impl RowKey {
    pub fn new(name: &str) -> Self {
        Self::from_numbers(name.trim()).unwrap_or(Self::Word)
    }

    fn from_numbers(name: &str) -> Option<Self> {
        if let Some((score, range)) = name.split_once('/') {
            let (low, high) = ends(range);
            return Some(Self::Percentiles {
                score: whole(score)?,
                low: percentile(low)?,
                high: percentile(high)?,
            });
        }
        if let Some(low) = name.strip_suffix('+') {
            return Some(Self::Range {
                low: whole(low)?,
                high: i64::MAX,
            });
        }
        let (low, high) = ends(name);
        Some(Self::Range {
            low: whole(low)?,
            high: whole(high)?,
        })
    }

    fn just(number: i64) -> Self {
        Self::Range {
            low: number,
            high: number,
        }
    }

    pub fn is_backwards(&self) -> bool {
        match self {
            Self::Range { low, high } => low > high,
            Self::Percentiles { low, high, .. } => low > high,
            Self::Word => false,
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Range { low, high },
                Self::Range {
                    low: from,
                    high: to,
                },
            ) => low <= to && from <= high,
            (
                Self::Percentiles { score, low, high },
                Self::Percentiles {
                    score: same,
                    low: from,
                    high: to,
                },
            ) => score == same && low <= to && from <= high,
            _ => false,
        }
    }
}

/// Books print a range with the longer dash.
const DASHES: [char; 2] = ['-', '–'];

/// The two ends of `4-5`. A single number is both.
fn ends(range: &str) -> (&str, &str) {
    // A dash at the very start is a sign.
    match range.match_indices(DASHES).find(|(at, _)| *at > 0) {
        Some((at, dash)) => (&range[..at], &range[at + dash.len()..]),
        None => (range, range),
    }
}

fn whole(text: &str) -> Option<i64> {
    match text.trim().strip_prefix('–') {
        Some(digits) => format!("-{digits}").parse().ok(),
        None => text.trim().parse().ok(),
    }
}

impl LookupTable {
    /// A table of one column can be looked up without naming it.
    pub fn column(&self, name: &str) -> Option<TableColumnId> {
        if name.is_empty() && self.columns.len() <= 1 {
            return Some(TableColumnId::at(0));
        }
        let position = self.columns.iter().position(|column| column == name)?;
        Some(TableColumnId::at(position))
    }

    /// The row for a key, or `None` if the key is unknown. A fraction is dropped before looking.
    pub fn row_for(&self, key: Value<'_>) -> Result<Option<TableRowId>, Fault> {
        let found = match key {
            Value::Unknown => return Ok(None),
            Value::Text(word) => self.rows.find(|row| same_name(&row.name, word)),
            Value::Number(number) | Value::Fraction(number) | Value::Signed(number) => {
                self.row_with(&RowKey::just(number.floor()))
            }
            Value::Score(score, part) => {
                let exceptional = RowKey::Percentiles {
                    score,
                    low: part,
                    high: part,
                };
                self.row_with(&exceptional)
                    .or_else(|| self.row_with(&RowKey::just(score)))
            }
        };
        if found.is_none() {
            let label = &self.label;
            return Err(Fault::Sum(format!(
                "the {label} table has no row for {key}"
            )));
        }
        Ok(found)
    }

    pub fn row_with(&self, key: &RowKey) -> Option<TableRowId> {
        self.rows.find(|row| row.key.overlaps(key))
    }

    pub fn cell(&self, row: TableRowId, column: TableColumnId) -> Value<'_> {
        match &self.rows[row].cells[column] {
            Figure::Number(number) => Value::Number(*number),
            Figure::Flag(flag) => (*flag).into(),
            Figure::Text(text) => Value::Text(text),
        }
    }
}
