//! Who gets which goods, so that the best and the worst off are nearest. Worth is in the smallest
//! coin, and a holder's *rate* is what they have for each part of their share.

use crate::model::Num;

/// Up to this many pieces, every way is tried. Beyond it, only as many as the budget allows.
const ALWAYS_EXACT: usize = 8;
const BUDGET: u64 = 100_000;
const EXACT_BUDGET: u64 = 20_000_000;
/// Past this many pieces, the first answer stands.
const MOST_SEARCHED: u64 = 200;
/// This is less than any real difference, and more than the floats' own error.
const EPSILON: f64 = 1e-6;

pub struct Lot {
    pub count: u64,
    pub worth: f64,
}

#[derive(Clone)]
pub struct Division {
    /// The counts are by holder, and then by lot.
    pub counts: Vec<Vec<u64>>,
    /// Each holder gets this much. What is not given out would only make the shares less even.
    pub money: Vec<u64>,
    pub is_best: bool,
    spread: f64,
}

/// There is at least one share, and each is above zero.
pub fn most_even(lots: &[Lot], money: u64, shares: &[Num]) -> Division {
    let mut order: Vec<usize> = (0..lots.len()).collect();
    order.sort_by(|&a, &b| lots[b].worth.total_cmp(&lots[a].worth));
    let purse = Purse {
        money,
        parts: whole_parts(shares),
    };
    let first = largest_first(lots, &order, &purse);
    if first.spread < EPSILON || lots.iter().map(|lot| lot.count).sum::<u64>() > MOST_SEARCHED {
        return first;
    }

    let singly = |&lot: &usize| std::iter::repeat_n(lot, lots[lot].count as usize);
    let pieces: Vec<usize> = order.iter().flat_map(singly).collect();
    let goods: f64 = pieces.iter().map(|&lot| lots[lot].worth).sum();
    let mut search = EvenSearch {
        lots,
        average: (goods + money as f64) / purse.parts.iter().sum::<f64>(),
        counts: vec![vec![0; lots.len()]; shares.len()],
        goods: vec![0.0; shares.len()],
        purse,
        best: first,
        budget: if pieces.len() <= ALWAYS_EXACT {
            EXACT_BUDGET
        } else {
            BUDGET
        },
    };
    search.give(&pieces);
    Division {
        is_best: search.budget > 0 || search.best.spread < EPSILON,
        ..search.best
    }
}

/// Returns the shares as the smallest whole numbers in the same proportion, if there are small
/// ones.
fn whole_parts(shares: &[Num]) -> Vec<f64> {
    const FINEST: i64 = 12;
    let least = shares.iter().copied().min().unwrap_or(Num::ONE);
    for parts_in_least in 1..=FINEST {
        let parts = shares.iter().map(|share| {
            let parts = share.over(least).ok()?.times(Num::whole(parts_in_least));
            Some(parts.ok()?.as_whole()? as f64)
        });
        if let Some(parts) = parts.collect() {
            return parts;
        }
    }
    shares
        .iter()
        .map(|one| one.approx() / least.approx())
        .collect()
}

/// This is the coins, and the parts that each holder has.
struct Purse {
    money: u64,
    parts: Vec<f64>,
}

impl Purse {
    /// Returns the rate that `amount` raises the worst off to.
    fn level(&self, goods: &[f64], amount: f64) -> f64 {
        let mut poorest_first: Vec<usize> = (0..goods.len()).collect();
        let rate = |holder: usize| goods[holder] / self.parts[holder];
        poorest_first.sort_by(|&a, &b| rate(a).total_cmp(&rate(b)));
        let (mut worth, mut parts, mut level) = (amount, 0.0, f64::INFINITY);
        for holder in poorest_first {
            if rate(holder) > level {
                break;
            }
            worth += goods[holder];
            parts += self.parts[holder];
            level = worth / parts;
        }
        level
    }

    /// Returns each holder's coins, on top of their `goods`.
    fn pour(&self, goods: &[f64]) -> Vec<u64> {
        let level = self.level(goods, self.money as f64);
        let up_to = |level: f64| -> Vec<u64> {
            let lacks = self
                .parts
                .iter()
                .zip(goods)
                .map(|(parts, had)| level * parts - had);
            lacks.map(|lack| (lack + EPSILON).max(0.0) as u64).collect()
        };
        let even = up_to((level + EPSILON).floor());
        let is_affordable = |money: &[u64]| money.iter().sum::<u64>() <= self.money;
        if self.spread(goods, &even) < EPSILON && is_affordable(&even) {
            return even;
        }
        let mut money = up_to(level);
        if !is_affordable(&money) {
            money = up_to(level * (1.0 - 1e-9) - 1.0);
        }
        // The odd coins go to the worst off, for as long as that helps.
        for _ in 0..self.money.saturating_sub(money.iter().sum()).min(BUDGET) {
            let rates = self.rates(goods, &money);
            let poorest = (0..goods.len()).min_by(|&a, &b| rates[a].total_cmp(&rates[b]));
            let Some(poorest) = poorest else { break };
            let before = self.spread(goods, &money);
            money[poorest] += 1;
            if self.spread(goods, &money) > before + EPSILON {
                money[poorest] -= 1;
                break;
            }
        }
        money
    }

    fn rates(&self, goods: &[f64], money: &[u64]) -> Vec<f64> {
        let holders = 0..goods.len();
        let rate = |holder: usize| (goods[holder] + money[holder] as f64) / self.parts[holder];
        holders.map(rate).collect()
    }

    fn spread(&self, goods: &[f64], money: &[u64]) -> f64 {
        let rates = self.rates(goods, money);
        let most = rates.iter().copied().fold(0.0, f64::max);
        most - rates.into_iter().fold(most, f64::min)
    }

    fn settle(&self, counts: &[Vec<u64>], goods: &[f64]) -> Division {
        let money = self.pour(goods);
        let spread = self.spread(goods, &money);
        Division {
            counts: counts.to_vec(),
            money,
            is_best: spread < EPSILON,
            spread,
        }
    }
}

/// Each piece goes to whoever would then have least.
fn largest_first(lots: &[Lot], order: &[usize], purse: &Purse) -> Division {
    let holders = 0..purse.parts.len();
    let mut counts = vec![vec![0; lots.len()]; holders.len()];
    let mut goods = vec![0.0; holders.len()];
    for &lot in order {
        let Lot { count, worth } = lots[lot];
        // Most of a large stack is poured like coins, and only the last few go singly.
        let level = purse.level(&goods, worth * count as f64);
        let mut left = count;
        for holder in holders.clone() {
            let poured = ((level * purse.parts[holder] - goods[holder]) / worth).max(0.0) as u64;
            counts[holder][lot] = poured.min(left);
            goods[holder] += worth * counts[holder][lot] as f64;
            left -= counts[holder][lot];
        }
        for _ in 0..left {
            let rate_with_it = |holder: usize| (goods[holder] + worth) / purse.parts[holder];
            let by_rate = |a: &usize, b: &usize| rate_with_it(*a).total_cmp(&rate_with_it(*b));
            let holder = holders.clone().min_by(by_rate).unwrap_or(0);
            counts[holder][lot] += 1;
            goods[holder] += worth;
        }
    }
    purse.settle(&counts, &goods)
}

/// This search is a branch and bound, a piece at a time.
struct EvenSearch<'a> {
    lots: &'a [Lot],
    purse: Purse,
    /// The worst off can end no higher than this rate.
    average: f64,
    counts: Vec<Vec<u64>>,
    goods: Vec<f64>,
    best: Division,
    budget: u64,
}

impl EvenSearch<'_> {
    /// `pieces` are lots, each as often as it has pieces left.
    fn give(&mut self, pieces: &[usize]) {
        let Some((&lot, rest)) = pieces.split_first() else {
            self.budget = self.budget.saturating_sub(self.goods.len() as u64);
            let division = self.purse.settle(&self.counts, &self.goods);
            if division.spread < self.best.spread - EPSILON {
                self.best = division;
            }
            return;
        };
        let worth = self.lots[lot].worth;
        for holder in self.unlike_holders() {
            let had = self.goods[holder];
            let least_spread = (had + worth) / self.purse.parts[holder] - self.average;
            if self.budget == 0 || least_spread.max(0.0) >= self.best.spread - EPSILON {
                continue;
            }
            self.budget -= 1;
            self.goods[holder] += worth;
            self.counts[holder][lot] += 1;
            self.give(rest);
            self.counts[holder][lot] -= 1;
            self.goods[holder] = had;
        }
    }

    /// Returns the holders, the worst off first. Of those who are alike, one stands for all.
    fn unlike_holders(&self) -> Vec<usize> {
        let parts = &self.purse.parts;
        let rank = |holder: usize| (self.goods[holder] / parts[holder], parts[holder]);
        let mut holders: Vec<usize> = (0..parts.len()).collect();
        holders.sort_by(|&a, &b| {
            let (a, b) = (rank(a), rank(b));
            a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1))
        });
        holders.dedup_by_key(|holder| rank(*holder));
        holders
    }
}
