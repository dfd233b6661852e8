//! A stat that a rest clears may be written as gear instead, in a game where it takes up room.

use crate::command::draft::Draft;
use crate::model::Id;
use crate::notation::key;
use crate::rules::Input;

/// Takes away the gear that has the stat's name. Returns whether there was any.
pub fn clear_gear(draft: &mut Draft, index: usize, stat: &Input) -> bool {
    let names = [key(&stat.name), key(&stat.label)];
    let items = draft.carrier(index).all_items();
    let named = items.filter(|item| {
        item.contents.is_empty() && names.contains(&key(item.link().unwrap_or(&item.name)))
    });
    let stacks: Vec<(Id, u64)> = named.map(|item| (item.id, item.count)).collect();
    for &(id, count) in &stacks {
        draft.carrier_mut(index).take(id, count);
    }
    !stacks.is_empty()
}
