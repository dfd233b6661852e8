//! The best load for one space, by branch and bound within a number of steps.

use super::model::{Amounts, dot, fitting, less};

/// Stacks and how many of each.
type Taken = Vec<(usize, u64)>;

/// The best load found in any of `rooms` that is worth more than `to_beat`, and its worth.
/// `offers` are in order of density at `prices`.
pub fn best_load(
    offers: &[Offer],
    prices: &Amounts,
    rooms: &[Amounts],
    to_beat: f64,
    steps: usize,
) -> Option<(f64, Taken)> {
    let mut branching = Branching {
        offers,
        prices,
        taken: Vec::new(),
        best: (to_beat, None),
        steps,
    };
    for room in rooms {
        branching.steps = steps;
        branching.branch(0, *room, 0.0);
    }
    Some((branching.best.0, branching.best.1?))
}

pub struct Offer {
    pub stack: usize,
    pub count: u64,
    pub worth: f64,
    pub cost: Amounts,
    pub price: f64,
}

struct Branching<'a> {
    offers: &'a [Offer],
    prices: &'a Amounts,
    taken: Taken,
    best: (f64, Option<Taken>),
    steps: usize,
}

impl Branching<'_> {
    /// Whether the offers from `from` on could beat the best, if they could be cut to fit.
    fn is_promising(&mut self, from: usize, room: &Amounts, mut worth: f64) -> bool {
        let mut budget = dot(room, self.prices);
        for offer in &self.offers[from..] {
            self.steps = self.steps.saturating_sub(1);
            if fitting(room, &offer.cost, 1) > 0 {
                let count = if offer.price > 0.0 {
                    (budget / offer.price).min(offer.count as f64)
                } else {
                    offer.count as f64
                };
                (worth, budget) = (worth + count * offer.worth, budget - count * offer.price);
                if count < offer.count as f64 || self.improves(worth) {
                    break;
                }
            }
        }
        self.improves(worth)
    }

    fn improves(&self, worth: f64) -> bool {
        worth > self.best.0 * (1.0 + 1e-12) + 1e-9
    }

    fn branch(&mut self, from: usize, room: Amounts, worth: f64) {
        const DEEPEST: usize = 1_000;
        if self.improves(worth) {
            self.best = (worth, Some(self.taken.clone()));
        }
        for (index, offer) in self.offers.iter().enumerate().skip(from) {
            let most = fitting(&room, &offer.cost, offer.count);
            self.steps = self.steps.saturating_sub(1);
            if self.steps == 0
                || self.taken.len() == DEEPEST
                || (most > 0 && !self.is_promising(index, &room, worth))
            {
                return;
            }
            for count in (1..=most).rev() {
                let (room, worth) = (
                    less(&room, &offer.cost, count as f64),
                    worth + offer.worth * count as f64,
                );
                if self.steps == 0 || !self.is_promising(index + 1, &room, worth) {
                    break;
                }
                self.taken.push((offer.stack, count));
                self.branch(index + 1, room, worth);
                self.taken.pop();
            }
        }
    }
}
