//! Paying, buying, selling and sharing. Amounts are whole numbers of the smallest coin, so
//! value is conserved exactly.

use super::Count;
use super::arrive::Manner;
use super::draft::Draft;
use crate::limits;
use crate::model::{Item, Num};
use crate::refusal::{Refusal, Remedy};
use crate::rules::{Role, names};
use crate::text::{clip, listed};
use crate::words::list::List;
use crate::words::{Spot, Target};

impl Draft<'_> {
    /// The coins that a typed amount stands for.
    fn amount(&self, typed: &str) -> Result<Vec<u64>, Refusal> {
        let coinage = &self.rules.set.coinage;
        let value = coinage
            .value_of(typed)
            .filter(|value| (Num::ZERO..=Num::whole(limits::FIGURE)).contains(value));
        let smallest = value
            .and_then(|value| u64::try_from(coinage.to_smallest(value).ok()?.as_whole()?).ok())
            .ok_or_else(|| {
                let coins = listed(coinage.coins.iter().map(|coin| &coin.name), "or");
                format!(
                    "`{}` is not an amount that coins can make. Give a number of {coins}, from 0 to {}.",
                    clip(typed, 40),
                    Num::whole(limits::FIGURE)
                )
            })?;
        Ok(coinage
            .named(typed)
            .unwrap_or_else(|| coinage.change(smallest)))
    }

    fn value_of(&self, coins: &[u64]) -> Result<Num, Refusal> {
        let coinage = &self.rules.set.coinage;
        Ok(coinage.to_value(coinage.worth_of(coins))?)
    }

    /// Takes carried coins of one kind from wherever they lie.
    fn take_coins(
        &mut self,
        carrier: usize,
        coin: usize,
        mut count: u64,
        spending: bool,
    ) -> Result<Vec<Item>, Refusal> {
        let load = self.load(carrier);
        let stacks: Vec<_> = (0..load.rows.len())
            .filter(|&row| load.rows[row].is_carried() && load.coin(row) == Some(coin))
            .map(|row| load.rows[row].item.id)
            .collect();
        let mut taken = Vec::new();
        for id in stacks {
            if count == 0 {
                break;
            }
            let stack = self.item_mut((carrier, id))?;
            // A note outlives the coins that it was written on.
            let part = if spending && !stack.note.is_empty() || !stack.contents.is_empty() {
                stack.split_off(count)
            } else {
                self.take((carrier, id), count)?
            };
            count -= part.count;
            taken.push(part);
        }
        Ok(taken)
    }

    /// Puts new coins away, and says where.
    fn give_coins(&mut self, carrier: usize, counts: &[u64]) -> Result<String, Refusal> {
        let coins = counts
            .iter()
            .zip(&self.rules.set.coinage.coins)
            .filter(|(count, _)| **count > 0);
        let coins = coins
            .map(|(count, coin)| Item::new(&coin.name, *count).into())
            .collect();
        let receipt = self.receive(
            Spot {
                carrier,
                item: None,
            },
            coins,
            Manner::Usual,
        )?;
        Ok(self.describe(&receipt))
    }

    /// Pays `asked`. Returns the coins that the other side ends up with, and words for any change.
    fn spend(&mut self, payer: usize, asked: &[u64]) -> Result<(Vec<u64>, String), Refusal> {
        let rules = self.rules.clone();
        let coinage = &rules.set.coinage;
        let held = self.load(payer).coins();
        let paid = coinage.payment(&held, asked).ok_or_else(|| {
            let short = coinage.list(
                &coinage.change(
                    coinage
                        .worth_of(asked)
                        .saturating_sub(coinage.worth_of(&held)),
                ),
            );
            let has = Some(coinage.list(&held))
                .filter(|coins| !coins.is_empty())
                .unwrap_or_else(|| "no coins".to_string());
            format!(
                "{} cannot pay {}, carrying {has}: {short} short.",
                self.name(payer),
                coinage.list(asked)
            )
        })?;
        for (coin, &count) in paid.iter().enumerate() {
            self.take_coins(payer, coin, count, true)?;
        }
        let spent = self
            .carrier(payer)
            .account
            .spent
            .plus(self.value_of(asked)?)?;
        self.carrier_mut(payer).account.spent = spent;
        Ok(match coinage.worth_of(&paid) - coinage.worth_of(asked) {
            0 if paid == asked => (paid, String::new()),
            0 => (paid.clone(), format!(", as {}", coinage.list(&paid))),
            change => (
                asked.to_vec(),
                format!(
                    ", with {}; change {}",
                    coinage.list(&paid),
                    self.give_coins(payer, &coinage.change(change))?
                ),
            ),
        })
    }

    fn credit(&mut self, carrier: usize, coins: &[u64]) -> Result<(), Refusal> {
        let received = self
            .carrier(carrier)
            .account
            .received
            .plus(self.value_of(coins)?)?;
        self.carrier_mut(carrier).account.received = received;
        Ok(())
    }

    pub(super) fn pay(
        &mut self,
        who: &Target,
        amount: &str,
        to: Option<&Target>,
    ) -> Result<(), Refusal> {
        let payer = self.find_carrier(who)?;
        let payee = to.map(|to| self.find_carrier(to)).transpose()?;
        let asked = self.amount(amount)?;
        if payee == Some(payer) || asked.iter().all(|count| *count == 0) {
            return Err(Refusal::new(
                "That would change nothing. Give an amount above 0, and someone else to pay.",
            ));
        }
        let (handed, change) = self.spend(payer, &asked)?;
        self.said.push(format!(
            "{} paid {}{change}.",
            self.name(payer),
            self.rules.set.coinage.list(&asked)
        ));
        if let Some(payee) = payee {
            let place = self.give_coins(payee, &handed)?;
            self.credit(payee, &asked)?;
            self.said
                .push(format!("{} received {place}.", self.name(payee)));
        }
        self.focus = None;
        Ok(())
    }

    pub(super) fn buy(
        &mut self,
        path: &Target,
        list: &str,
        keys: &[String],
    ) -> Result<(), Refusal> {
        let to = self.find(path)?;
        let list = List::with_keys(&self.rules, list, keys)?;
        let coinage = &self.rules.set.coinage;
        // The seller keeps any fraction of the smallest coin.
        let price = coinage.change(
            u64::try_from(coinage.to_smallest(list.price(&self.rules)?)?.ceil()).unwrap_or(0),
        );
        let cost = Some(coinage.list(&price))
            .filter(|cost| !cost.is_empty())
            .unwrap_or_else(|| "nothing".to_string());
        let (_, change) = self.spend(to.carrier, &price)?;
        let receipt = self.receive(to, list.arrivals(), Manner::Usual)?;
        self.said.push(format!(
            "{} bought {} for {cost}{change}.",
            self.name(to.carrier),
            self.describe(&receipt)
        ));
        self.remark_if_on_the_ground(to);
        self.said.extend(list.notes(&self.rules));
        Ok(())
    }

    pub(super) fn sell(
        &mut self,
        path: &Target,
        count: Count,
        price: Option<&str>,
    ) -> Result<(), Refusal> {
        let held @ (seller, id) = self.find_at_hand(path, |item| item.count > 0)?;
        let count = self.pieces(held, count, u64::MAX)?;
        let name = self.item(held)?.name.clone();
        let (coin, each) = self.ask(held, |load, row| Ok((load.coin(row), load.worth(row)?)))?;
        if coin.is_some() || count == 0 || self.carrier(seller).is_dropped(id) {
            let why = if coin.is_some() {
                "is money already"
            } else if count == 0 {
                "is all used up"
            } else {
                "is on the ground. Pick it up first"
            };
            return Err(format!("{name} cannot be sold: it {why}.").into());
        }
        let coinage = &self.rules.set.coinage;
        let proceeds = match (price, each) {
            (Some(price), _) => self.amount(price)?,
            (None, Some(each)) => coinage.change(
                u64::try_from(coinage.to_smallest(each.times(count.into())?)?.floor()).unwrap_or(0),
            ),
            (None, None) => {
                let remedy = Remedy::NamePrice {
                    example: format!("5 {}", coinage.main().name),
                };
                return Err(Refusal::new(format!("{name} has no value yet.")).with_remedy(remedy));
            }
        };
        let (sold, spilled) = self.discard(held, count, true)?;
        let place = Some(self.give_coins(seller, &proceeds)?)
            .filter(|place| !place.is_empty())
            .unwrap_or_else(|| "nothing".to_string());
        self.credit(seller, &proceeds)?;
        self.focus = None;
        self.said.push(format!(
            "{} sold {sold} for {place}{}.",
            self.name(seller),
            if spilled > 0 {
                ", and kept what was in it"
            } else {
                ""
            }
        ));
        Ok(())
    }

    pub(super) fn share(&mut self, stash: &Target) -> Result<(), Refusal> {
        let stash = self.find_carrier(stash)?;
        let name = self.name(stash);
        if self.role(stash) != Some(Role::Stash) {
            return Err(
                format!("{name} is not a stash. Move the coins to one, and share that.").into(),
            );
        }
        let shares = self.shares()?;
        let total = Num::total(shares.iter().map(|(_, share)| *share))?;
        let rules = self.rules.clone();
        let (coinage, hoard) = (&rules.set.coinage, self.load(stash).coins());
        let mut given = Vec::new();
        for (carrier, share) in shares {
            let part = |count: &u64| {
                Ok(
                    u64::try_from(Num::from(*count).times(share)?.over(total)?.floor())
                        .unwrap_or(0),
                )
            };
            let counts = hoard
                .iter()
                .map(part)
                .collect::<Result<Vec<u64>, Refusal>>()?;
            let mut coins = Vec::new();
            for (coin, &count) in counts.iter().enumerate() {
                coins.extend(
                    self.take_coins(stash, coin, count, false)?
                        .into_iter()
                        .map(Into::into),
                );
            }
            if !coins.is_empty() {
                let receipt = self.receive(
                    Spot {
                        carrier,
                        item: None,
                    },
                    coins,
                    Manner::Usual,
                )?;
                self.credit(carrier, &counts)?;
                given.push(format!(
                    "{} gets {}.",
                    self.name(carrier),
                    self.describe(&receipt)
                ));
            }
        }
        if given.is_empty() {
            let has = Some(coinage.list(&hoard))
                .filter(|coins| !coins.is_empty())
                .unwrap_or_else(|| "no coins".to_string());
            return Err(format!("{name} has {has}, which is too little to share out.").into());
        }
        let load = self.load(stash);
        let others = load
            .rows
            .iter()
            .enumerate()
            .filter(|(index, row)| row.is_carried() && load.coin(*index).is_none())
            .map(|(_, row)| row.item.to_string());
        let left: Vec<String> = [coinage.list(&load.coins())]
            .into_iter()
            .filter(|coins| !coins.is_empty())
            .chain(others)
            .collect();
        let left = if left.is_empty() {
            "nothing".to_string()
        } else {
            listed(left, "and")
        };
        self.said.push(format!(
            "Shared {name}'s {} among {}. Left: {left}.",
            coinage.list(&hoard),
            given.len()
        ));
        self.said.extend(given);
        self.focus = None;
        Ok(())
    }

    fn shares(&self) -> Result<Vec<(usize, Num)>, Refusal> {
        self.require_known_kinds("may be owed a share")?;
        let mut shares = Vec::new();
        for carrier in self.present() {
            shares.extend(
                self.load(carrier)
                    .figure_named(names::SHARE)?
                    .filter(|share| *share > Num::ZERO)
                    .map(|share| (carrier, share)),
            );
        }
        if shares.is_empty() {
            Err(Refusal::new(
                "Nobody present has a share. Set `share=1` for someone.",
            ))
        } else {
            Ok(shares)
        }
    }
}
