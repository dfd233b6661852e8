//! Whether a text is a table at all, and if so its separator and its header.

use super::split::{GridRow, is_number, rows_of};
use crate::exchange::spreadsheet::dialect::columns::{self, Meaning, TitledColumn};
use crate::limits;
use crate::parse::list::{List, identify};
use crate::refusal::Refusal;
use crate::rules::Rules;

/// Of two separators that fit equally well, the earlier is taken.
pub const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// Titles and notes may stand above the header for this many rows.
const PREAMBLE: usize = 30;

/// How to read the rest of a table. One of its columns is the item's.
pub struct TableHead {
    pub separator: u8,
    /// How many of the rows that have content come before the gear.
    pub rows_above: usize,
    /// Whether the last of the rows above is the header. If not, the table has no header.
    pub is_written: bool,
    pub columns: Vec<TitledColumn>,
}

impl TableHead {
    pub fn known_columns(&self) -> usize {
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

/// Finds a table's separator and header, or returns `None` if the text reads as a typed list.
pub fn find(
    rules: &Rules,
    source: &str,
    text: &str,
    is_sheet: bool,
) -> Result<Option<TableHead>, Refusal> {
    let lone_title = match likeliest(rules, text) {
        Some(head) if !head.is_lone_title() => return Ok(Some(head)),
        doubtful => doubtful,
    };
    let rows_above = lone_title.as_ref().map_or(0, |head| head.rows_above);
    if let Some(head) = without_header(rules, source, text, rows_above, is_sheet)? {
        return Ok(Some(head));
    }
    // A list may have a title too, so only the file's name makes this a table.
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
        if let Some(head) = likeliest_of(rules, rows_of(text, separator), separator)
            && best.as_ref().is_none_or(|best| head.is_likelier_than(best))
        {
            best = Some(head);
        }
    }
    best
}

/// Of the first rows, the one that is most like a header. An earlier one that is plainly a header
/// too wins, since the other then begins a second table.
pub fn likeliest_of(
    rules: &Rules,
    rows: impl Iterator<Item = GridRow>,
    separator: u8,
) -> Option<TableHead> {
    let mut best: Option<TableHead> = None;
    for (index, row) in rows.take(PREAMBLE).enumerate() {
        let Some(columns) = titles_of(rules, &row) else {
            continue;
        };
        let head = TableHead {
            separator,
            rows_above: index + 1,
            is_written: true,
            columns,
        };
        if head.known_columns() > 1 {
            return Some(head);
        }
        if best.as_ref().is_none_or(|best| head.is_likelier_than(best)) {
            best = Some(head);
        }
    }
    best
}

/// The columns of a row, if it could be a header with a column of items.
fn titles_of(rules: &Rules, row: &GridRow) -> Option<Vec<TitledColumn>> {
    // `Spells: Sleep, Armor` is a labelled line, though one of its words may be a title.
    if row.cells.len() > limits::COLUMNS || row.has_number() || row.cell(0).contains(": ") {
        return None;
    }
    let columns = columns::from_header(rules, &row.cells);
    let has_items = columns.iter().any(|column| column.meaning == Meaning::Item);
    has_items.then_some(columns)
}

/// The columns of a row that begins another table under the first.
pub fn further_header(rules: &Rules, row: &GridRow) -> Option<Vec<TitledColumn>> {
    // Reading titles is slow, and most rows have a digit somewhere.
    if row.cells.iter().any(|cell| cell.contains(char::is_numeric))
        || !row.cells.iter().any(|cell| columns::is_over_amounts(cell))
    {
        return None;
    }
    let columns = columns::from_header(rules, &row.cells);
    let known = columns.iter().filter(|one| one.meaning != Meaning::Other);
    let is_header = known.count() > 1 || columns::is_over_amounts(row.cell(1));
    is_header.then_some(columns)
}

/// The columns of a table whose first row should be its header, and whether it is.
pub fn from_first_row(rules: &Rules, rows: &[GridRow]) -> (Vec<TitledColumn>, bool) {
    let Some(first) = rows.first() else {
        return (Vec::new(), false);
    };
    let titles = &first.cells[..first.cells.len().min(limits::COLUMNS)];
    let columns = columns::from_header(rules, titles);
    let has_titles = columns.iter().any(|one| one.meaning != Meaning::Other);
    let is_gear = titles.len() == 1 && identify(rules, first.cell(0), true).is_some();
    if has_titles || !(first.has_number() || is_gear) {
        return (columns, true);
    }
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let mut titles = vec![String::new(); width.min(limits::COLUMNS)];
    let has_count = |row: &GridRow| row.cell(1).is_empty() || row.cell(1).parse::<u64>().is_ok();
    if width == 2 && rows.iter().all(has_count) {
        titles[1] = "quantity".to_string();
    }
    (columns::from_header(rules, &titles), false)
}

/// A name and a count need no header. With any more numbers, there is no telling which is which.
fn without_header(
    rules: &Rules,
    source: &str,
    text: &str,
    rows_above: usize,
    is_sheet: bool,
) -> Result<Option<TableHead>, Refusal> {
    let Some(separator) = separator_beside_numbers(text) else {
        return Ok(None);
    };
    if separator == b',' && !is_sheet && is_typed_list(rules, text) {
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
        [false, false] if !is_sheet && separator != b'\t' => return Ok(None),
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
        is_written: false,
        columns: columns::from_header(rules, &titles.map(String::from)),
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
