//! Finding the best arrangement of a puzzle.
//!
//! There are four questions, and a file for each:
//!
//! | File         | Finds                                       | For            |
//! |--------------|---------------------------------------------|----------------|
//! | `taking`     | the most worth that can leave the sink      | `haul`, `stow` |
//! | `keeping`    | the most worth that can stay out of it      | `lighten`      |
//! | `quickening` | the best pace with nothing in it            | `balance`      |
//! | `counting`   | the fewest like carriers that can empty it  | `caravan`      |
//!
//! Each uses the `exhaustive` search if the puzzle is small enough, and otherwise the `heuristic`
//! ones, which prove nothing.

mod counting;
mod exhaustive;
mod halving;
mod heuristic;
mod keeping;
mod pooling;
mod quickening;
mod solution;
mod taking;

pub use counting::{Headcount, Needed, count_carriers};
pub use halving::most_that_fit;
pub use keeping::keep_most;
pub use pooling::pool_coins;
pub use quickening::go_faster;
pub use solution::{Attempt, Solution};
pub use taking::take_most;
