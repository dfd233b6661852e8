//! Shares work with a second thread, for the steps that start-up mostly consists of.

use std::{panic, thread};

/// With less to do than this, starting a thread costs more than it saves.
const FEWEST: usize = 4;

/// As `items.iter().map(work).collect()`.
pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    if items.len() < FEWEST {
        return in_turn(items, &work);
    }
    let (first, second) = items.split_at(items.len() / 2);
    let (mut results, rest) = both(|| in_turn(first, &work), || in_turn(second, &work));
    results.extend(rest);
    results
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

fn in_turn<T, U>(items: &[T], work: impl Fn(&T) -> U) -> Vec<U> {
    items.iter().map(work).collect()
}
