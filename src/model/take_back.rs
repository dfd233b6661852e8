//! Takes an earlier change back out of something that has changed again since.
//!
//! Each function is given a value `before` and `after` that change, and the value `now`. It returns
//! `None` where a later change rests on the earlier one, and `now` must then be thrown away.
//!
//! Amounts of gear and the ledger's sums are taken back by their difference. Any other figure goes
//! back only if it is still as the change left it.

use std::hash::Hash;

use indexmap::IndexMap;

use super::{Carrier, Item, Ledger, Settings};

pub fn take_back_from_carrier(before: &Carrier, after: &Carrier, now: &mut Carrier) -> Option<()> {
    whole(&before.name, &after.name, &mut now.name)?;
    whole(&before.order, &after.order, &mut now.order)?;
    whole(&before.riding, &after.riding, &mut now.riding)?;
    whole(&before.is_hitched, &after.is_hitched, &mut now.is_hitched)?;
    whole(&before.co_bearers, &after.co_bearers, &mut now.co_bearers)?;
    whole(&before.away, &after.away, &mut now.away)?;
    whole(&before.note, &after.note, &mut now.note)?;
    whole(&before.rested, &after.rested, &mut now.rested)?;
    by_key(&before.stats, &after.stats, &mut now.stats)?;
    by_key(&before.counters, &after.counters, &mut now.counters)?;
    by_key(&before.spent, &after.spent, &mut now.spent)?;
    by_key(&before.shot, &after.shot, &mut now.shot)?;
    whole(&before.spells, &after.spells, &mut now.spells)?;
    whole(&before.hands, &after.hands, &mut now.hands)?;
    members(&before.conditions, &after.conditions, &mut now.conditions)?;
    ledger(&before.ledger, &after.ledger, &mut now.ledger);
    items(&before.items, &after.items, &mut now.items)
}

/// These are the parts of the settings that a player's change can reach.
pub fn take_back_from_settings(
    before: &Settings,
    after: &Settings,
    now: &mut Settings,
) -> Option<()> {
    let earned = after.unawarded.minus(before.unawarded).ok()?;
    now.unawarded = now.unawarded.minus(earned).ok()?;
    whole(&before.fight, &after.fight, &mut now.fight)?;
    members(&before.timers, &after.timers, &mut now.timers)?;
    members(&before.journal, &after.journal, &mut now.journal)
}

fn whole<T: Clone + PartialEq>(before: &T, after: &T, now: &mut T) -> Option<()> {
    if before != after {
        (now == after).then(|| now.clone_from(before))?;
    }
    Some(())
}

fn by_key<K: Clone + Eq + Hash, V: Clone + PartialEq>(
    before: &IndexMap<K, V>,
    after: &IndexMap<K, V>,
    now: &mut IndexMap<K, V>,
) -> Option<()> {
    let added = after.keys().filter(|key| !before.contains_key(*key));
    for key in before.keys().chain(added) {
        let mut value = now.get(key).cloned();
        whole(
            &before.get(key).cloned(),
            &after.get(key).cloned(),
            &mut value,
        )?;
        match value {
            Some(value) => now.insert(key.clone(), value),
            None => now.shift_remove(key),
        };
    }
    Some(())
}

fn members<T: Clone + PartialEq>(before: &[T], after: &[T], now: &mut Vec<T>) -> Option<()> {
    let mut removed: Vec<&T> = before.iter().collect();
    for member in after {
        match removed.iter().position(|old| *old == member) {
            Some(kept) => drop(removed.remove(kept)),
            None => drop(now.remove(now.iter().rposition(|one| one == member)?)),
        }
    }
    now.extend(removed.into_iter().cloned());
    Some(())
}

/// A ledger that has been closed since is left as it is.
fn ledger(before: &Ledger, after: &Ledger, now: &mut Ledger) {
    if let Some(earlier) = now.with_difference(after, before) {
        *now = earlier;
    }
}

/// A row is known by what it is and the state that it is in. Of several such, as two boxes are, the
/// first goes with the first.
fn items(before: &[Item], after: &[Item], now: &mut Vec<Item>) -> Option<()> {
    let is_same_row = |a: &Item, b: &Item| a.same_thing(b) && a.same_state(b);
    let mut gone: Vec<(usize, &Item)> = before.iter().enumerate().collect();
    let mut changed = Vec::new();
    for row in after {
        match gone.iter().position(|(_, old)| *old == row) {
            Some(untouched) => drop(gone.remove(untouched)),
            None => changed.push(row),
        }
    }
    for row in changed {
        let exact = now.iter().position(|one| one == row);
        let alike = after.iter().filter(|one| is_same_row(one, row));
        let rank = alike.take_while(|one| one.id != row.id).count();
        let places = (0..now.len()).filter(|&place| is_same_row(&now[place], row));
        let place = exact.or(places.take(rank + 1).last());
        let was = gone.iter().position(|(_, old)| is_same_row(old, row));
        match (was.map(|was| gone.remove(was).1), place) {
            (Some(was), Some(place)) => {
                recount(was, row, &mut now[place])?;
                items(&was.contents, &row.contents, &mut now[place].contents)?;
            }
            // What was left of the stack has gone since, and the pieces that the change took return.
            (Some(was), None) if was.count > row.count && was.contents.is_empty() => {
                now.push(was.clone().split_off(was.count - row.count));
            }
            (None, Some(place)) if now[place].contents == row.contents => {
                recount(&Item::new("", 0), row, &mut now[place])?;
                if now[place].count == 0 {
                    now.remove(place);
                }
            }
            _ => return None,
        }
    }
    for (place, row) in gone {
        now.insert(place.min(now.len()), row.clone());
    }
    Some(())
}

fn recount(before: &Item, after: &Item, now: &mut Item) -> Option<()> {
    now.count = now
        .count
        .checked_add(before.count)?
        .checked_sub(after.count)?;
    let part = |now: u64, before: u64, after: u64| now.saturating_add(before).saturating_sub(after);
    now.brought_home =
        part(now.brought_home, before.brought_home, after.brought_home).min(now.count);
    now.unfound = part(now.unfound, before.unfound, after.unfound).min(now.count);
    Some(())
}
