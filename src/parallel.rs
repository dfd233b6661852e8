//! Shares work with a second thread, for the two steps that start-up mostly consists of.

use std::{panic, thread};

/// With less to do than this, starting a thread costs more than it saves.
const FEWEST: usize = 4;

/// As `items.iter().map(work).collect()`.
pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    if items.len() < FEWEST {
        return in_turn(items, &work);
    }
    let (first, second) = items.split_at(items.len() / 2);
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, || in_turn(first, &work));
        let rest = in_turn(second, &work);
        let mut results = match helper {
            Ok(helper) => helper
                .join()
                .unwrap_or_else(|panic| panic::resume_unwind(panic)),
            Err(_) => in_turn(first, &work),
        };
        results.extend(rest);
        results
    })
}

fn in_turn<T, U>(items: &[T], work: impl Fn(&T) -> U) -> Vec<U> {
    items.iter().map(work).collect()
}
