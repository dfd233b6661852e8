//! What rows call their container.

use std::collections::HashMap;

use crate::exchange::spreadsheet::dialect::cells::is_blank;
use crate::model::{Carrier, Item};

/// Names for one carrier's items that the reader cannot mistake: `Box`, or `Box#2` for the second
/// row of that name.
pub struct References<'a> {
    /// How many rows have each name.
    in_all: HashMap<&'a str, usize>,
    so_far: HashMap<&'a str, usize>,
}

impl<'a> References<'a> {
    pub fn new(carrier: &'a Carrier) -> Self {
        let mut in_all = HashMap::new();
        for item in carrier.all_items() {
            *in_all.entry(item.name.as_str()).or_default() += 1;
        }
        Self {
            in_all,
            so_far: HashMap::new(),
        }
    }

    /// The name by which rows refer to this item. It must be called for every row, in order.
    pub fn next(&mut self, item: &'a Item) -> String {
        let name = item.name.as_str();
        let nth = self.so_far.entry(name).or_default();
        *nth += 1;
        // Any other name would be read as numbered already, or as no container at all.
        let is_plain =
            !name.contains('#') && name.contains(char::is_alphanumeric) && !is_blank(name);
        if is_plain && self.in_all.get(name) == Some(&1) {
            name.to_string()
        } else {
            format!("{name}#{nth}")
        }
    }
}
