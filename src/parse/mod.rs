//! Reads what people type: a path, a list of gear, `KEY=VALUE`. Nothing here changes a party.

mod arrival;
mod checked;
mod journey;
mod keys;
pub mod list;
mod rollable;
mod setting;
mod spells;
mod target;
mod true_name;

pub use arrival::Arrival;
pub use checked::{clean_name, parse_count};
pub use journey::{Journey, Length, Route};
pub use keys::{input_named, is_time_left, secret_part, set_count, set_item_key};
pub use rollable::{find_rollable, rollables_like};
pub use setting::{Assignment, Setting};
pub use spells::{read_spells, write_spells};
pub use target::{Spot, Target, path_of, unread_file};
pub use true_name::{take_true_name, with_true_gear};
