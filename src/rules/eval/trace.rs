//! A record of one evaluation, which `why` reads back.

use crate::rules::set::{TableId, TableRowId, VariableId};

#[derive(Default)]
pub struct Trace {
    /// The variables that have been worked out, each after those that it needed.
    pub finished: Vec<Finished>,
    /// The rows read by the variables that are still being worked out, the innermost last.
    pub open_rows: Vec<CitedRow>,
}

pub struct Finished {
    pub variable: VariableId,
    /// The table rows that its own formulas read.
    pub rows: Vec<CitedRow>,
}

#[derive(Clone, Copy)]
pub struct CitedRow {
    pub table: TableId,
    pub row: TableRowId,
}
