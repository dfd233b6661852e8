//! Gear that has been read, and has no place yet.

use serde::{Deserialize, Serialize};

use crate::model::Item;

/// An item, and what should go inside it as far as there is room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    pub item: Item,
    pub inside: Vec<Item>,
}

impl Arrival {
    /// The item, and then what should go inside it.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        std::iter::once(&self.item).chain(&self.inside)
    }
}

impl From<Item> for Arrival {
    fn from(item: Item) -> Self {
        Self {
            item,
            inside: Vec::new(),
        }
    }
}
