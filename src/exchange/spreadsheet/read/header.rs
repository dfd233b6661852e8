//! Whether a text is a table at all, and if so its separator and its header.

use super::split::{is_number, rows_of};
use crate::exchange::spreadsheet::dialect::columns::{self, Meaning, TitledColumn};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::words::list::List;

/// Of two that fit equally well, the earlier is taken.
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// Titles and notes may stand above the header for this many rows.
const PREAMBLE: usize = 30;
const MOST_COLUMNS: usize = 200;

/// How to read the rest of a table. One of its columns is the item's.
pub struct TableHead {
    pub separator: u8,
    /// How many of the rows that have content come before the gear.
    pub rows_above: usize,
    pub columns: Vec<TitledColumn>,
}

impl TableHead {
    fn known_columns(&self) -> usize {
        let columns = self.columns.iter();
        columns
            .filter(|column| column.meaning != Meaning::Other)
            .count()
    }

    fn has_several_titles(&self) -> bool {
        let columns = self.columns.iter();
        columns.filter(|column| !column.title.is_empty()).count() > 1
    }

    /// A lone "Inventory" may be only a title, where a row further down has more to offer.
    fn is_lone_title(&self) -> bool {
        self.known_columns() == 1 && !self.has_several_titles()
    }

    fn is_likelier_than(&self, other: &Self) -> bool {
        (self.known_columns(), self.has_several_titles())
            > (other.known_columns(), other.has_several_titles())
    }
}

/// `None` if the text reads as a typed list instead.
pub fn find(rules: &Rules, source: &str, text: &str) -> Result<Option<TableHead>, Refusal> {
    let lone_title = match likeliest(rules, text) {
        Some(head) if !head.is_lone_title() => return Ok(Some(head)),
        doubtful => doubtful,
    };
    let rows_above = lone_title.as_ref().map_or(0, |head| head.rows_above);
    if let Some(head) = without_header(rules, source, text, rows_above)? {
        return Ok(Some(head));
    }
    // A list may have a title too, so only the file's name makes this a table.
    let is_sheet = has_ending(source, ".csv") || has_ending(source, ".tsv");
    match lone_title {
        Some(mut head) if is_sheet => {
            // With one column, a comma is part of the name.
            if head.columns.len() == 1 {
                head.separator = b'\t';
            }
            Ok(Some(head))
        }
        _ => Ok(None),
    }
}

/// Of the first rows, split by each separator, the one that is most like a header.
fn likeliest(rules: &Rules, text: &str) -> Option<TableHead> {
    let mut best: Option<TableHead> = None;
    for separator in SEPARATORS {
        for (index, row) in rows_of(text, separator).take(PREAMBLE).enumerate() {
            if row.cells.len() > MOST_COLUMNS || row.has_number() {
                continue;
            }
            let columns = columns::of_header(rules, &row.cells);
            if columns.iter().all(|column| column.meaning != Meaning::Item) {
                continue;
            }
            let head = TableHead {
                separator,
                rows_above: index + 1,
                columns,
            };
            if best.as_ref().is_none_or(|best| head.is_likelier_than(best)) {
                best = Some(head);
            }
        }
    }
    best
}

/// A name and a count need no header. With any more numbers, there is no telling which is which.
fn without_header(
    rules: &Rules,
    source: &str,
    text: &str,
    rows_above: usize,
) -> Result<Option<TableHead>, Refusal> {
    let Some(separator) = separator_beside_numbers(text) else {
        return Ok(None);
    };
    if separator == b',' && !has_ending(source, ".csv") && is_typed_list(rules, text) {
        return Ok(None);
    }
    let mut may_be_counts = [true, true];
    for row in rows_of(text, separator).skip(rows_above) {
        for (column, may_be) in may_be_counts.iter_mut().enumerate() {
            let cell = row.cell(column);
            *may_be &= row.cells.len() <= 2 && (cell.is_empty() || cell.parse::<u64>().is_ok());
        }
    }
    let titles = match may_be_counts {
        [_, true] => ["item", "quantity"],
        [true, false] => ["quantity", "item"],
        [false, false] => {
            return Err(format!(
                "{source} has no header that names the item column. \
                 Put a row such as `item, quantity, weight` above the gear."
            )
            .into());
        }
    };
    Ok(Some(TableHead {
        separator,
        rows_above,
        columns: columns::of_header(rules, &titles.map(String::from)),
    }))
}

/// The first separator that leaves a number in a cell of its own.
fn separator_beside_numbers(text: &str) -> Option<u8> {
    SEPARATORS.into_iter().find(|&separator| {
        rows_of(text, separator).any(|row| row.cells.len() > 1 && row.has_number())
    })
}

/// In a typed list, `1,200 gold` would split into a number and the rest.
fn is_typed_list(rules: &Rules, text: &str) -> bool {
    let list = List::parse(rules, text, &[]);
    list.is_ok_and(|list| list.items().all(|item| !is_number(&item.name)))
}

fn has_ending(source: &str, ending: &str) -> bool {
    source.to_lowercase().ends_with(ending)
}
