//! Gear that has been read, and has no place yet.

use crate::model::Item;

/// An item, and what should go inside it as far as there is room.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    pub item: Item,
    pub inside: Vec<Item>,
}

impl From<Item> for Arrival {
    fn from(item: Item) -> Self {
        Self {
            item,
            inside: Vec::new(),
        }
    }
}
