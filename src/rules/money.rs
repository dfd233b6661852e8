//! Coins: what they are worth, and which ones to hand over.

use super::spec::{CoinSpec, Named};
use crate::model::{Arithmetic, Num};
use crate::notation;
use crate::text::{join, same_name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coin {
    pub name: String,
    /// In the smallest coin.
    pub worth: u64,
    for_change: bool,
}

/// Counts of coins are slices in the order of `coins`, the most valuable first.
#[derive(Debug)]
pub struct Coinage {
    pub coins: Vec<Coin>,
    main: usize,
}

impl Coinage {
    pub(super) fn new(specs: &Named<CoinSpec>, currency: &str) -> Result<Self, String> {
        let coin = |(name, spec): (&String, &CoinSpec)| Coin {
            name: name.clone(),
            worth: spec.worth.into(),
            for_change: spec.change || spec.worth == 1,
        };
        let mut coins: Vec<Coin> = specs.iter().map(coin).collect();
        coins.sort_by_key(|coin| std::cmp::Reverse(coin.worth));
        if coins.last().is_none_or(|smallest| smallest.worth != 1) {
            return Err(
                "the smallest coin must be worth 1. Give the others' worth in it.".to_string(),
            );
        }
        let main = coins.iter().position(|coin| coin.name == currency);
        let main = main.ok_or_else(|| {
            format!("the currency `{currency}` is not one of the coins. Set `currency` to the coin that prices are in.")
        })?;
        Ok(Self { coins, main })
    }

    /// The coin that values are kept in.
    pub fn main(&self) -> &Coin {
        &self.coins[self.main]
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.coins
            .iter()
            .position(|coin| same_name(&coin.name, name))
    }

    /// The coin that a typed unit means; none at all is the main coin.
    fn unit(&self, word: &str) -> Option<usize> {
        if word.is_empty() {
            Some(self.main)
        } else {
            self.position(word)
                .or_else(|| self.position(word.strip_suffix('s')?))
        }
    }

    pub fn value_of_coin(&self, coin: usize) -> Result<Num, Arithmetic> {
        self.to_value(self.coins[coin].worth)
    }

    pub fn to_value(&self, smallest: u64) -> Result<Num, Arithmetic> {
        Num::from(smallest).over(self.main().worth.into())
    }

    pub fn to_smallest(&self, value: Num) -> Result<Num, Arithmetic> {
        value.times(self.main().worth.into())
    }

    /// `3 gold 5 silver` in the main coin.
    pub fn value_of(&self, text: &str) -> Option<Num> {
        notation::total(text, |word| self.value_of_coin(self.unit(word)?).ok())
    }

    /// The coins that `3 gold 5 silver` names, if they are all whole.
    pub fn named(&self, text: &str) -> Option<Vec<u64>> {
        let mut counts = vec![0_u64; self.coins.len()];
        for (number, word) in notation::quantities(text)? {
            let count = &mut counts[self.unit(&word)?];
            *count = count.checked_add(number.as_whole()?.try_into().ok()?)?;
        }
        Some(counts)
    }

    /// A readable amount in its usual spelling, with each coin named.
    pub fn tidy(&self, text: &str) -> String {
        let parts = notation::quantities(text).unwrap_or_default();
        join(
            parts.iter().filter_map(|(number, word)| {
                Some(format!(
                    "{} {}",
                    number.exact(),
                    self.coins[self.unit(word)?].name
                ))
            }),
            " ",
        )
    }

    pub fn worth_of(&self, counts: &[u64]) -> u64 {
        counts
            .iter()
            .zip(&self.coins)
            .fold(0, |sum, (count, coin)| {
                sum.saturating_add(count.saturating_mul(coin.worth))
            })
    }

    /// `amount` in the fewest coins that change is given in.
    pub fn change(&self, mut amount: u64) -> Vec<u64> {
        let count = |coin: &Coin| {
            let count = if coin.for_change {
                amount / coin.worth
            } else {
                0
            };
            amount -= count * coin.worth;
            count
        };
        self.coins.iter().map(count).collect()
    }

    /// Which of the coins `held` to hand over for the coins `asked`: those very coins, else any
    /// that make the amount exactly, else the smallest coin that covers the rest is broken.
    pub fn payment(&self, held: &[u64], asked: &[u64]) -> Option<Vec<u64>> {
        if asked.iter().zip(held).all(|(asked, held)| asked <= held) {
            return Some(asked.to_vec());
        }
        let amount = self.worth_of(asked);
        let mut paid = vec![0; held.len()];
        if self.exactly(held, amount, 0, &mut paid, &mut 10_000) {
            return Some(paid);
        }
        let mut rest = amount;
        for (index, coin) in self.coins.iter().enumerate() {
            paid[index] = held[index].min(rest / coin.worth);
            rest -= paid[index] * coin.worth;
        }
        let broken = (0..held.len())
            .rev()
            .find(|&index| held[index] > paid[index])?;
        paid[broken] += 1;
        Some(paid)
    }

    /// Largest coins first. That finds an exact payment at once when each coin is a multiple of
    /// the next; `tries` bounds the backtracking that other coinages need.
    fn exactly(
        &self,
        held: &[u64],
        amount: u64,
        from: usize,
        paid: &mut [u64],
        tries: &mut u32,
    ) -> bool {
        let Some(coin) = self.coins.get(from) else {
            return amount == 0;
        };
        for count in (0..=held[from].min(amount / coin.worth)).rev() {
            if *tries == 0 {
                break;
            }
            *tries -= 1;
            paid[from] = count;
            if self.exactly(held, amount - count * coin.worth, from + 1, paid, tries) {
                return true;
            }
        }
        false
    }

    /// `3 gold 5 silver`; empty if there are none.
    pub fn list(&self, counts: &[u64]) -> String {
        let held = counts
            .iter()
            .zip(&self.coins)
            .filter(|(count, _)| **count > 0);
        join(
            held.map(|(count, coin)| format!("{} {}", Num::from(*count), coin.name)),
            " ",
        )
    }

    /// A value in the main coin, or in a smaller one if it is less than one of those.
    pub fn show(&self, value: Num) -> String {
        let in_coin = |index: usize| {
            Some((
                value.over(self.value_of_coin(index).ok()?).ok()?,
                &self.coins[index],
            ))
        };
        let smaller = (self.main..self.coins.len())
            .filter(|&index| self.coins[index].for_change)
            .filter_map(in_coin);
        let mut fitting = smaller.filter(|(count, coin)| {
            count.abs() >= Num::ONE
                && (*coin == self.main() || coin.worth == 1 || count.as_whole().is_some())
        });
        let (count, coin) = fitting.next().unwrap_or((value, self.main()));
        format!("{count} {}", coin.name)
    }
}
