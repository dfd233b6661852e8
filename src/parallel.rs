//! Shares work with a second thread, for the steps that start-up mostly consists of.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use crate::order::Arrange;

/// With less to do than this, starting a thread costs more than it saves.
const FEWEST: usize = 4;

/// As `items.iter().map(work).collect()`.
pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    if items.len() < FEWEST {
        return items.iter().map(work).collect();
    }
    map_beside(|| (), items, work).1
}

/// As [`map`], but the other thread joins in only once it has run `aside`.
pub fn map_beside<A: Send, T: Sync, U: Send>(
    aside: impl Fn() -> A + Sync,
    items: &[T],
    work: impl Fn(&T) -> U + Sync,
) -> (A, Vec<U>) {
    // Each thread takes the next item that is left, so one that starts late holds nothing up.
    let next = AtomicUsize::new(0);
    let take_some = || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else {
                return done;
            };
            done.push((index, work(item)));
        }
    };
    let ((beside, theirs), mut results) = both(|| (aside(), take_some()), take_some);
    results.extend(theirs);
    results.arrange_by_key(|(index, _)| *index);
    (
        beside,
        results.into_iter().map(|(_, result)| result).collect(),
    )
}

/// Runs `aside` on another thread while `here` runs on this one.
pub fn both<A: Send, B>(aside: impl Fn() -> A + Sync, here: impl FnOnce() -> B) -> (A, B) {
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, &aside);
        let second = here();
        let first = match helper {
            Ok(helper) => helper
                .join()
                .unwrap_or_else(|panic| panic::resume_unwind(panic)),
            Err(_) => aside(),
        };
        (first, second)
    })
}
