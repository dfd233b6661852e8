//! Stacks that may move, the places that they may go, and the engine's verdict on the result.
//!
//! `parts` and `definition` say what a [`Puzzle`] is. `gathering` makes one from a party, by the
//! `standing` of each row. `rows` writes an arrangement out as a carrier's rows, and `judging`
//! asks the rules about those.

mod definition;
mod gathering;
mod judging;
mod parts;
mod rows;
mod standing;

pub use definition::Puzzle;
pub use parts::{Bin, Exception, Goal, Holdings, Reason, Task, placed};
