//! Tables of gear: CSV and TSV files, and cells pasted from a spreadsheet.
//!
//! `read` takes anybody's table, and `write` makes one that reads back whole. Neither uses the
//! other: all that they must agree on is in `dialect`.

mod dialect;
mod read;
mod write;

pub use read::read;
pub use write::write;
