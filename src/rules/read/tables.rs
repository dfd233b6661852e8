//! Checks a table's rows, and reads their names as keys.

use super::chain::Declared;
use super::spec::TableSpec;
use crate::model::{Figure, Problem};
use crate::rules::set::{ById, LookupTable, RowKey, TableRow};

pub fn compile(declared: &Declared<'_, TableSpec>) -> Result<LookupTable, Problem> {
    let Declared { name, source, spec } = declared;
    let mut table = LookupTable {
        label: spec.label.clone().unwrap_or_else(|| name.replace('_', " ")),
        columns: spec.columns.clone(),
        rows: ById::default(),
    };
    for (row_name, cells) in spec.rows.iter() {
        let row = TableRow {
            name: row_name.clone(),
            key: RowKey::new(row_name),
            cells: cells.iter().map(read_cell).collect::<Vec<_>>().into(),
            is_estimate: spec.ours.contains(row_name),
        };
        if let Some(message) = mistake_in(&row, &table) {
            return Err(source.problem(name, row_name, 0, message));
        }
        table.rows.push(row);
    }
    Ok(table)
}

/// A fraction has to be written as text, and is a number all the same.
fn read_cell(cell: &Figure) -> Figure {
    if let Figure::Text(text) = cell
        && let Ok(number) = text.parse()
    {
        return Figure::Number(number);
    }
    cell.clone()
}

fn mistake_in(row: &TableRow, so_far: &LookupTable) -> Option<String> {
    let cells = row.cells.values().len();
    let width = so_far.columns.len().max(1);
    if cells != width {
        return Some(format!(
            "this row has {cells} cells, and the table has {width}. Give one for each of `columns`."
        ));
    }
    if row.key.is_backwards() {
        return Some("this range is out of order. Put the lower end first.".to_string());
    }
    let earlier = &so_far.rows[so_far.row_with(&row.key)?];
    Some(format!(
        "this row overlaps the row `{}`. Narrow one of them.",
        earlier.name
    ))
}
