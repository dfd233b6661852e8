//! Shares work with a second thread, for the steps that start-up mostly consists of.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crate::order::Arrange;

/// With less to do than this, waking the other thread costs more than it saves.
const FEWEST: usize = 4;

static IS_ALONE: AtomicBool = AtomicBool::new(false);

/// Makes the calling thread and one more the workers. A thread takes about as long to start as a
/// step does, so one serves for all of them.
pub fn start() {
    let workers = rayon_core::ThreadPoolBuilder::new().use_current_thread();
    // If there can be no other thread, this one does it all.
    if workers.num_threads(2).build_global().is_err() {
        IS_ALONE.store(true, Ordering::Relaxed);
    }
}

/// As `items.iter().map(work).collect()`.
pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    if items.len() < FEWEST {
        return items.iter().map(work).collect();
    }
    // Each thread takes the next item that is left, so one that joins in late holds nothing up.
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
    let (mut results, theirs) = both(take_some, take_some);
    results.extend(theirs);
    results.arrange_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Runs `here` on this thread, and `aside` on whichever is free first.
pub fn both<A: Send, B: Send>(
    here: impl FnOnce() -> A + Send,
    aside: impl FnOnce() -> B + Send,
) -> (A, B) {
    if IS_ALONE.load(Ordering::Relaxed) {
        return (here(), aside());
    }
    rayon_core::join(here, aside)
}
