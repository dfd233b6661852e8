//! What is known of how each walker gets on with one stock or another.
//!
//! A search forecasts many purchases for the same carriers, and asking the rules is most of its
//! work. More supplies are taken to be no lighter, so a stock that lies between two with the same
//! progress has that progress too. A real `travel` still has the last word.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use crate::model::{Carrier, Id, Num};
use crate::rules::Pace;

/// This is how a walker, with all who go with it, gets on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress {
    pub pace: Pace,
    pub miles: Num,
}

/// It is good for one route under one set of rules.
#[derive(Default)]
pub struct ProgressCache(RefCell<HashMap<Id, Rc<WalkerCache>>>);

impl ProgressCache {
    /// `carriers` are the walker and all who go with it. If any has changed, nothing is known.
    pub fn walker(&self, id: Id, carriers: Vec<Arc<Carrier>>) -> Rc<WalkerCache> {
        let mut walkers = self.0.borrow_mut();
        let known = walkers.entry(id).or_default();
        let addresses = known.carriers.iter().map(Arc::as_ptr);
        if !addresses.eq(carriers.iter().map(Arc::as_ptr)) {
            *known = Rc::new(WalkerCache {
                carriers,
                ..WalkerCache::default()
            });
        }
        known.clone()
    }
}

/// Stocks are those of the walker's members, end to end. With no progress, they cannot be carried.
#[derive(Default)]
pub struct WalkerCache {
    carriers: Vec<Arc<Carrier>>,
    /// These answers came from the rules.
    measured: RefCell<Vec<(Vec<u64>, Option<Progress>)>>,
    answered: RefCell<HashMap<Vec<u64>, Option<Progress>>>,
}

impl WalkerCache {
    pub fn progress(
        &self,
        stocks: Vec<u64>,
        measure: impl FnOnce() -> Option<Progress>,
    ) -> Option<Progress> {
        let mut answered = self.answered.borrow_mut();
        *answered.entry(stocks).or_insert_with_key(|stocks| {
            let mut measured = self.measured.borrow_mut();
            let is_within = |less: &[u64], more: &[u64]| less.iter().zip(more).all(|(a, b)| a <= b);
            let lighter = measured
                .iter()
                .filter(|(other, _)| is_within(other, stocks));
            let heavier = measured
                .iter()
                .filter(|(other, _)| is_within(stocks, other));
            let at_least = heavier.filter_map(|(_, progress)| *progress).max();
            if lighter.map(|(_, progress)| *progress).min() == Some(at_least) {
                return at_least;
            }
            let progress = measure();
            measured.push((stocks.clone(), progress));
            progress
        })
    }
}
