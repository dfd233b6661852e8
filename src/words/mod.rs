//! Reads what people type: a path, a list of gear, `KEY=VALUE`. Nothing here changes a party.

mod arrival;
mod keys;
pub mod list;
mod setting;
mod target;

pub use arrival::Arrival;
pub use keys::{clean_name, input_named, parse_count, set_count, set_item_key};
pub use setting::{Operator, Setting, before_and_after};
pub use target::{Spot, Target, path_of, unread_file};
