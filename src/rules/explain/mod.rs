//! The sum in a player's words. It is read back from the evaluation that drives the gauge, so it
//! cannot disagree with it, and it explains house rules as it does the built-in ones.

mod explanation;
mod figure;
mod totals;

pub use explanation::explain;
pub use figure::why_figure;
