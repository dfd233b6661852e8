//! Tables of gear: CSV and TSV files, and cells pasted from a spreadsheet.
//!
//! `read` takes anybody's table, and `write` makes one that reads back whole. Neither uses the
//! other: all that they must agree on is in `dialect`.

mod dialect;
mod read;
mod write;

pub use dialect::cells::is_blank;
pub use dialect::columns::{Meaning, meaning_of};
pub use dialect::{pairs, records};
pub use read::{
    CatalogueLinks, CellMarks, Grid, GridRow, RowNaming, Tables, UNCOMPUTED, listed_entries,
    read_table, table_under_first_row, tables_among, tables_in, tables_of_rows,
};
pub use write::{entries_behind, write};
