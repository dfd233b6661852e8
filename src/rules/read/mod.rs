//! Rule files in; a [`RuleSet`](super::RuleSet) out, or the first mistake with its line.
//!
//! | Step | Files |
//! |---|---|
//! | parse each file, and find those that it extends | `spec`, `entries`, `library`, `chain` |
//! | give every name an id | `declare`, `tables` |
//! | compile each entry | `site` |
//! | compile a formula, at once or on first use | `syntax`, `resolve` |
//! | fold the entries into one set | `variables`, `page`, `road`, `compile` |
//! | work out what follows from the whole | `graph`, `usage` |
//! | check the party's own file | `cycles`, `slips` |

mod chain;
mod compile;
mod cycles;
mod declare;
mod entries;
mod graph;
pub mod library;
mod page;
mod resolve;
mod road;
mod site;
mod slips;
mod spec;
mod syntax;
mod tables;
mod usage;
mod variables;
mod without;

pub use compile::rule_set;
pub use slips::check_item_names;
