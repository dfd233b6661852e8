//! Gear that is used up by its tag and not by its name: food and fuel.

use std::fmt;

use super::draft::{Draft, ItemAt};
use crate::model::Id;
use crate::refusal::Refusal;
use crate::text::join;

/// What was used up. It displays as `2 × Bread and 1 × Apple`.
#[derive(Default)]
pub struct Consumed {
    /// One for each stack that was drawn on.
    parts: Vec<String>,
    pub count: u64,
}

impl fmt::Display for Consumed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(&self.parts, " and "))
    }
}

/// Uses up to `wanted` carried pieces with a tag, and books them. Their rows stay, even at zero.
pub fn consume(
    draft: &mut Draft,
    carrier: usize,
    tag: &str,
    wanted: u64,
) -> Result<Consumed, Refusal> {
    let mut consumed = Consumed::default();
    for (id, stock) in carried_counts(draft, carrier, tag)? {
        let taken = stock.min(wanted - consumed.count);
        if taken == 0 {
            break;
        }
        let item = draft.item_mut(ItemAt { carrier, id })?;
        item.count -= taken;
        let name = item.name.clone();
        draft.carrier_mut(carrier).account.use_up(&name, taken);
        consumed.parts.push(format!("{taken} × {name}"));
        consumed.count += taken;
    }
    Ok(consumed)
}

/// How many pieces with a tag are carried.
pub fn stock(draft: &Draft, carrier: usize, tag: &str) -> Result<u64, Refusal> {
    let counts = carried_counts(draft, carrier, tag)?;
    Ok(counts.iter().map(|(_, count)| count).sum())
}

fn carried_counts(draft: &Draft, carrier: usize, tag: &str) -> Result<Vec<(Id, u64)>, Refusal> {
    let load = draft.load(carrier);
    let mut counts = Vec::new();
    for index in load.tagged(tag)? {
        let row = &load.rows[index];
        if row.is_carried() {
            counts.push((row.item.id, row.count));
        }
    }
    Ok(counts)
}
