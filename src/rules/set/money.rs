//! Coins: what they are worth, and which ones to hand over.

use std::cmp::Reverse;

use serde::Deserialize;

use super::ids::Named;
use crate::model::{Arithmetic, Num};
use crate::notation;
use crate::text::same_name;

/// How many counts the search for an exact payment may try.
const MOST_TRIES: u32 = 10_000;

/// An entry of a rule file's `coins`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename = "Coin", deny_unknown_fields)]
pub struct CoinSpec {
    worth: u32,
    #[serde(default)]
    change: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coin {
    pub name: String,
    /// The coin's worth, in the smallest coin.
    pub worth: u64,
    for_change: bool,
}

/// A game's coins, the most valuable first. The last is worth 1 and is always given as change, so
/// any whole amount can be paid. Counts of coins are slices in the same order.
#[derive(Debug)]
pub struct Coinage {
    pub coins: Vec<Coin>,
    main: usize,
}

impl Coinage {
    pub(in crate::rules) fn new(specs: &Named<CoinSpec>, currency: &str) -> Result<Self, String> {
        let mut coins = Vec::new();
        for (name, spec) in specs {
            coins.push(Coin {
                name: name.clone(),
                worth: spec.worth.into(),
                for_change: spec.change || spec.worth == 1,
            });
        }
        coins.sort_by_cached_key(|coin| Reverse(coin.worth));
        if coins.last().is_none_or(|smallest| smallest.worth != 1) {
            return Err(
                "the smallest coin must be worth 1. Give the others' worth in it.".to_string(),
            );
        }
        let Some(main) = coins.iter().position(|coin| coin.name == currency) else {
            return Err(format!(
                "the currency `{currency}` is not one of the coins. Set `currency` to the coin \
                 that prices are in."
            ));
        };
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

    /// Reads an amount such as `3 gold 5 silver` as a value in the main coin.
    pub fn value_of(&self, text: &str) -> Option<Num> {
        // Each saved price is read for every sheet, and nearly all are one count of one coin.
        if let Some((count, name)) = text.split_once(' ')
            && count.bytes().all(|byte| byte.is_ascii_digit())
            && let Ok(count) = count.parse::<u32>()
            && let Some(coin) = self.position(name)
        {
            return self
                .value_of_coin(coin)
                .ok()?
                .times(u64::from(count).into())
                .ok();
        }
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
        let mut parts = Vec::new();
        for (number, word) in notation::quantities(text).unwrap_or_default() {
            if let Some(coin) = self.unit(&word) {
                parts.push(format!("{} {}", number.exact(), self.coins[coin].name));
            }
        }
        parts.join(" ")
    }

    /// The worth of these counts of coins, in the smallest coin.
    pub fn worth_of(&self, counts: &[u64]) -> u64 {
        let mut sum: u64 = 0;
        for (count, coin) in counts.iter().zip(&self.coins) {
            sum = sum.saturating_add(count.saturating_mul(coin.worth));
        }
        sum
    }

    /// `amount` in the fewest coins that change is given in.
    pub fn change(&self, mut amount: u64) -> Vec<u64> {
        let mut counts = vec![0; self.coins.len()];
        for (count, coin) in counts.iter_mut().zip(&self.coins) {
            if coin.for_change {
                *count = amount / coin.worth;
                amount %= coin.worth;
            }
        }
        counts
    }

    /// Which of the coins `held` to hand over for the coins `asked`: those very coins, else any
    /// that make the amount exactly, else the smallest coin that covers the rest is broken.
    pub fn payment(&self, held: &[u64], asked: &[u64]) -> Option<Vec<u64>> {
        if asked.iter().zip(held).all(|(asked, held)| asked <= held) {
            return Some(asked.to_vec());
        }
        let amount = self.worth_of(asked);
        let mut paid = vec![0; held.len()];
        let mut tries = MOST_TRIES;
        if self.pay_exactly(held, amount, 0, &mut paid, &mut tries) {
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
        // What would only come back as change is not handed over.
        let mut excess = self.worth_of(&paid).checked_sub(amount)?;
        for (count, coin) in paid.iter_mut().zip(&self.coins) {
            let kept = (*count).min(excess / coin.worth);
            *count -= kept;
            excess -= kept * coin.worth;
        }
        Some(paid)
    }

    /// Tries the largest coins first. That finds an exact payment at once when each coin is a
    /// multiple of the next; `tries` bounds the backtracking that other coinages need.
    fn pay_exactly(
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
            if self.pay_exactly(held, amount - count * coin.worth, from + 1, paid, tries) {
                return true;
            }
        }
        false
    }

    /// Writes coins as `3 gold 5 silver`, or as empty text if there are none.
    pub fn list(&self, counts: &[u64]) -> String {
        let mut parts = Vec::new();
        for (&count, coin) in counts.iter().zip(&self.coins) {
            if count > 0 {
                parts.push(format!("{} {}", Num::from(count), coin.name));
            }
        }
        parts.join(" ")
    }

    /// A value in the main coin, or in a smaller one if it is less than one of those.
    pub fn show(&self, value: Num) -> String {
        for (index, coin) in self.coins.iter().enumerate().skip(self.main) {
            let Ok(count) = self.value_of_coin(index).and_then(|each| value.over(each)) else {
                continue;
            };
            let may_be_split = index == self.main || coin.worth == 1;
            let reads_well =
                count.abs() >= Num::ONE && (may_be_split || count.as_whole().is_some());
            if coin.for_change && reads_well {
                return format!("{count} {}", coin.name);
            }
        }
        format!("{value} {}", self.main().name)
    }
}
