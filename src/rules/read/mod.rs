//! Rule files in; a [`RuleSet`](super::RuleSet) out, or the first mistake with its line.
//!
//! | Step | Files |
//! |---|---|
//! | parse each file, and find those that it extends | `spec`, `library`, `chain` |
//! | keep the party's own names apart from built-in ones | `scope` |
//! | give every name an id | `declare`, `tables` |
//! | compile each entry | `entry` |
//! | compile a formula | `syntax`, `resolve` |
//! | fold the entries into one set | `variables`, `page`, `road`, `compile` |
//! | work out what follows from the whole | `graph`, `usage` |
//! | check the party's own file | `cycles`, `typos` |

mod chain;
mod compile;
mod cycles;
mod declare;
mod entry;
mod fight;
mod fight_spec;
mod graph;
pub mod library;
mod page;
mod resolve;
mod road;
mod scope;
mod spec;
mod syntax;
mod tables;
mod typos;
mod usage;
mod variables;
mod without;

pub use compile::rule_set;
pub use scope::renamed;
pub use typos::check_item_names;
