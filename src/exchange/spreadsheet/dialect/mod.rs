//! What the reader and the writer must agree on. Each file has both directions of one encoding,
//! so that a change to one is made beside the other.

pub mod cells;
pub mod columns;
pub mod marks;
pub mod pairs;
pub mod records;
