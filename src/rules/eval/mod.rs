//! Works out a rule set's figures for one carrier.
//!
//! [`Load`] holds what is known so far. Its methods are in four files:
//!
//! | File | Methods that |
//! |---|---|
//! | `load` | make one, and read what is stored without working anything out |
//! | `figures` | work out what a name stands for |
//! | `items` | answer questions about one item |
//! | `speed` | answer questions about the whole carrier |
//!
//! Evaluation is recursive by nature. `figures` hands a name to `precedence`, which picks its
//! definition, and then to `evaluator` or `totals`; and those ask `figures` for the names that they
//! meet. `classes`, `magic`, `hands`, `conditions` and `boosts` give what a class, gear and
//! conditions add. `headroom` and `container_fill` ask "what
//! if" on top of all that.

pub mod boosts;
mod breach;
pub mod classes;
mod conditions;
pub mod container_fill;
mod evaluator;
mod figures;
mod gauge;
mod hands;
pub mod headroom;
mod items;
mod load;
pub mod magic;
pub mod precedence;
mod row;
mod speed;
mod totals;
mod trace;

pub use breach::{Breach, BreachSort, Tense};
pub use gauge::{Band, Gauge};
pub use headroom::most;
pub use items::{Hold, is_account_of, is_loot, owner_of};
pub use load::{Load, nobody};
pub use row::Row;
pub use speed::Vitality;
pub use totals::{Share, Tally};
pub use trace::{CitedRow, Finished};
