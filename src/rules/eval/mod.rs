//! Works out a rule set's figures for one carrier.
//!
//! [`Load`] holds what is known so far. Its methods are in four files:
//!
//! | File | Methods that |
//! |---|---|
//! | `load` | make one, and read what is stored without working anything out |
//! | `figures` | work out what a name stands for |
//! | `gear` | answer questions about one item |
//! | `burden` | answer questions about the whole carrier |
//!
//! Evaluation is recursive by nature. `figures` hands a name to `precedence`, which picks its
//! definition, and then to `evaluator` or `tally`; and those ask `figures` for the names that they
//! meet. `classes` and `magic` give what a class and gear add. `headroom` and `filling` ask "what
//! if" on top of all that.

mod breach;
mod burden;
mod classes;
mod evaluator;
mod figures;
pub mod filling;
mod gauge;
mod gear;
pub mod headroom;
mod load;
pub mod magic;
pub mod precedence;
mod row;
mod tally;
mod trace;

pub use breach::{Breach, BreachSort, Tense};
pub use burden::Vitality;
pub use gauge::{Band, Gauge};
pub use gear::{Hold, is_loot};
pub use headroom::most;
pub use load::{Load, nobody};
pub use row::Row;
pub use tally::{Share, Tally};
pub use trace::{CitedRow, Finished};
