//! Stable sorting that is compiled once.
//!
//! The standard sorts are compiled afresh for each closure, at about 6 KB a time. Nearly all of the
//! binary counts towards peak memory, so the many short sorts share one that orders positions.

use std::cmp::Ordering;

pub trait Arrange<T> {
    /// As `sort_by`.
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As `sort_by_cached_key`.
    fn arrange_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let order = sorted_positions(self.len(), &|a, b| compare(&self[a], &self[b]));
        put_in_order(order, &mut |a, b| self.swap(a, b));
    }

    fn arrange_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let order = sorted_positions(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        put_in_order(order, &mut |a, b| self.swap(a, b));
    }
}

fn sorted_positions(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

/// Swaps until each place has what was at `order[place]`. A settled place points at itself.
fn put_in_order(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut place = start;
        while order[place] != start {
            let source = order[place];
            swap(place, source);
            order[place] = place;
            place = source;
        }
        order[place] = place;
    }
}

#[cfg(test)]
mod tests {
    use super::Arrange;

    #[test]
    fn every_short_list_comes_out_as_from_the_standard_stable_sort() {
        for digits in 0..4_u32.pow(6) {
            let list: Vec<(u32, u32)> = (0..6).map(|at| (digits >> (2 * at) & 3, at)).collect();
            let mut expected = list.clone();
            expected.sort_by_key(|pair| pair.0);

            let mut by_key = list.clone();
            by_key.arrange_by_key(|pair| pair.0);
            assert_eq!(by_key, expected);

            let mut compared = list;
            compared.arrange_by(|a, b| a.0.cmp(&b.0));
            assert_eq!(compared, expected);
        }
    }
}
