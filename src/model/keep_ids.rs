//! Tells which items of a file that was read again are those that it had before.
//!
//! Files hold no ids, so this goes by what the items say. A wrong guess would let a selection or an
//! open form change the wrong item, while no guess only has it refused. So in doubt there is none.

use std::collections::HashMap;

use super::Item;

/// The items of one name in one list, each side in its list's order.
#[derive(Default)]
struct SameNamed<'a> {
    now: Vec<&'a mut Item>,
    before: Vec<&'a Item>,
}

/// Gives each item that is recognised its earlier id, and does the same for its contents. An item
/// that has been renamed, or moved to another container, is not recognised.
pub fn keep_ids(items: &mut [Item], earlier: &[Item]) {
    let mut groups: HashMap<&str, SameNamed<'_>> = HashMap::new();
    for item in earlier {
        groups.entry(&item.name).or_default().before.push(item);
    }
    for item in items {
        if let Some(group) = groups.get_mut(item.name.as_str()) {
            group.now.push(item);
        }
    }
    for mut group in groups.into_values() {
        for place in 0..group.now.len() {
            if let Some(old) = group.earlier_self(place) {
                let item = &mut group.now[place];
                item.id = old.id;
                keep_ids(&mut item.contents, &old.contents);
            }
        }
    }
}

impl<'a> SameNamed<'a> {
    /// What the item at `place` in `now` was before, if that is beyond doubt.
    fn earlier_self(&self, place: usize) -> Option<&'a Item> {
        let item: &Item = self.now[place];
        if self.now.len() == self.before.len() {
            let old = self.before[place];
            // The only one of its name may have changed in count, state or contents.
            let is_only_one = self.now.len() == 1;
            if old == item || (is_only_one && old.same_thing(item)) {
                return Some(old);
            }
        }
        // The item has shifted, so it is recognised only if it has no identical twin.
        only(self.now.iter().filter(|other| ***other == *item))?;
        only(self.before.iter().copied().filter(|old| *old == item))
    }
}

/// The only element, or `None` if there are none or several.
fn only<T>(mut all: impl Iterator<Item = T>) -> Option<T> {
    let first = all.next()?;
    match all.next() {
        None => Some(first),
        Some(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stacks(counts: &[u64]) -> Vec<Item> {
        counts
            .iter()
            .map(|&count| Item::new("Apple", count))
            .collect()
    }

    /// For stacks of one name with these counts, which earlier one each is taken for.
    fn recognised(before: &[u64], now: &[u64]) -> Vec<Option<usize>> {
        let before = stacks(before);
        let mut now = stacks(now);
        keep_ids(&mut now, &before);
        now.iter()
            .map(|item| before.iter().position(|old| old.id == item.id))
            .collect()
    }

    #[test]
    fn an_item_keeps_its_id_only_beyond_doubt() {
        assert_eq!(recognised(&[1], &[5]), [Some(0)]);
        assert_eq!(recognised(&[1, 1], &[1, 1]), [Some(0), Some(1)]);
        assert_eq!(recognised(&[1, 2], &[1, 5]), [Some(0), None]);
        assert_eq!(recognised(&[1, 2], &[2, 1]), [Some(1), Some(0)]);
        assert_eq!(recognised(&[1, 1, 2], &[1, 2]), [None, Some(2)]);
        assert_eq!(recognised(&[1], &[1, 1]), [None, None]);
    }
}
