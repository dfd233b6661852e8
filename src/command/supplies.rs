//! Using up so many pieces, from whichever stacks have them.

use super::draft::{Draft, ItemAt};
use crate::model::Id;
use crate::refusal::Refusal;
use crate::text::listed;

/// The name of each stack that was drawn on, and how many it gave.
pub type Consumed = Vec<(String, u64)>;

/// `2 × Bread and 1 × Apple`.
pub fn in_words(consumed: &Consumed) -> String {
    let parts = consumed
        .iter()
        .map(|(name, count)| format!("{count} × {name}"));
    listed(parts, "and")
}

/// Uses up to `wanted` carried pieces with a tag.
pub fn consume(
    draft: &mut Draft,
    carrier: usize,
    tag: &str,
    wanted: u64,
) -> Result<Consumed, Refusal> {
    let load = draft.load(carrier);
    let mut rows = load.tagged(tag)?;
    rows.retain(|&row| load.rows[row].is_carried());
    consume_rows(draft, carrier, &rows, wanted)
}

/// Uses up to `wanted` pieces of these rows in turn, and books them. The rows stay, even at zero.
pub fn consume_rows(
    draft: &mut Draft,
    carrier: usize,
    rows: &[usize],
    mut wanted: u64,
) -> Result<Consumed, Refusal> {
    let ids: Vec<Id> = draft
        .carrier(carrier)
        .all_items()
        .map(|item| item.id)
        .collect();
    let mut consumed = Consumed::new();
    for &row in rows {
        if wanted == 0 {
            break;
        }
        let item = draft.item_mut(ItemAt {
            carrier,
            id: ids[row],
        })?;
        let taken = item.count.min(wanted);
        item.count -= taken;
        wanted -= taken;
        let name = item.name.clone();
        draft.carrier_mut(carrier).account.use_up(&name, taken);
        consumed.push((name, taken));
    }
    Ok(consumed)
}
