//! The search for the fewest days that the party can be supplied for, and arrive in.

use std::collections::BTreeMap;

use super::cache::ProgressCache;
use super::distribute::distribute;
use super::exhaustive::every_distribution;
use super::forecast::{Forecast, goods};
use super::shopping::{Basket, Lending, Shortage, shortages};
use crate::command::{self, Command, Trip, apply};
use crate::limits;
use crate::model::{Id, Item};
use crate::parse::Route;
use crate::plan::search::most_that_fit;
use crate::refusal::Refusal;
use crate::rules::Supplies;
use crate::state::State;

const REASON: &str = "provisions";
/// Trying every way may go through this many days on the road, for each number of days.
const DAYS_TRIED: u64 = 20_000;

#[derive(Clone, Copy)]
pub struct SupplySearch<'a> {
    pub state: &'a State,
    /// There is at least one route.
    pub routes: &'a [Route],
    pub payer: Option<usize>,
    pub cache: &'a ProgressCache,
}

pub enum Verdict {
    Possible(Purchase),
    /// No way was found to supply this many, and fewer do not arrive.
    TooManyDays(u64),
}

#[derive(Default)]
pub struct Purchase {
    pub basket: Basket,
    /// The counts are by carrier, and then by supply.
    pub loads: BTreeMap<usize, Vec<u64>>,
    pub commands: Vec<Command>,
    /// The commands include the payment, or it costs nothing.
    pub is_paid: bool,
    pub trip: Trip,
    /// No shorter journey can be supplied.
    pub is_best: bool,
}

impl SupplySearch<'_> {
    /// Returns the first purchase that arrives in its days and that `confirm` gives a trip for.
    pub fn shortest(
        &self,
        confirm: impl Fn(&Purchase) -> Option<Trip>,
    ) -> Result<Verdict, Refusal> {
        let goods = goods(self.state);
        let unladen = Forecast::new(self.state, self.routes, &goods, self.cache)?;
        let unladen = unladen.trip(&unladen.start, 0, u64::MAX);
        let mut days = unladen.map_or(u64::MAX, |trip| trip.days);
        let mut is_best = true;
        while days <= limits::DAYS_AT_ONCE {
            let Some(mut purchase) = self.for_days(days, u64::MAX)? else {
                break;
            };
            if purchase.trip.days <= days
                && let Some(real) = confirm(&purchase)
            {
                purchase.trip = real;
                purchase.is_best = is_best;
                return Ok(Verdict::Possible(purchase));
            }
            is_best &= purchase.is_best;
            // More supplies are no lighter, so the days between cannot do either.
            days = purchase.trip.days.max(days + 1);
        }
        Ok(Verdict::TooManyDays(days.min(limits::DAYS_AT_ONCE)))
    }

    /// Returns `None` if the purchase is refused, or if someone goes without after all.
    pub fn dry_run(&self, purchase: &Purchase) -> Option<Trip> {
        let supplied = apply(self.state, &purchase.commands, false).ok()?.state;
        let trip = command::rehearse(&supplied, self.routes).ok()?;
        (!trip.had_want).then_some(trip)
    }

    /// Returns supplies for `days`, and the estimate of the trip with them, which stops after
    /// `most_days`. Here `is_best` means that every way of carrying them was tried.
    pub fn for_days(&self, days: u64, most_days: u64) -> Result<Option<Purchase>, Refusal> {
        let larder = self.larder(self.state)?;
        let hopeful = shortages(&larder, days, Lending::OfAnything);
        if let Some(purchase) = self.buy(&hopeful, days, most_days)? {
            return Ok(Some(purchase));
        }
        let safe = shortages(&larder, days, Lending::OfWhatIsSafe);
        let mut both = safe.iter().zip(&hopeful);
        if both.all(|(safe, hopeful)| safe.lendable == hopeful.lendable) {
            return Ok(None);
        }
        self.buy(&safe, days, most_days)
    }

    fn larder(&self, state: &State) -> Result<Supplies, Refusal> {
        let ground = &self.routes[0].ground;
        Ok(Supplies::new(&state.rules, &state.party, ground)?)
    }

    fn buy(
        &self,
        shortages: &[Shortage],
        days: u64,
        most_days: u64,
    ) -> Result<Option<Purchase>, Refusal> {
        if shortages
            .iter()
            .any(|shortage| shortage.to_buy > limits::COUNT)
        {
            return Ok(None);
        }
        let mut shortages = shortages.to_vec();
        let mut purchase = Purchase {
            basket: Basket::new(self.state, &shortages)?,
            ..Purchase::default()
        };
        // Coins weigh too, so the payment comes first.
        let mut state = self.pay(&mut purchase);
        let goods = goods(self.state);
        self.fill_bags(&mut state, &goods, &mut shortages, &mut purchase)?;

        let forecast = Forecast::new(&state, self.routes, &goods, self.cache)?;
        let trip_of = |stocks: Supplies| {
            let trip = forecast.trip(&stocks, days, most_days)?;
            (!trip.had_want).then_some((stocks, trip))
        };
        let mut best = distribute(&forecast, &shortages, days).and_then(trip_of);
        let is_enough = best.as_ref().is_some_and(|(_, trip)| trip.days <= days);
        let most_ways = usize::try_from(DAYS_TRIED / days.max(1)).unwrap_or(0);
        if !is_enough && let Some(all) = every_distribution(&forecast, &shortages, most_ways) {
            let trips = best.into_iter().chain(all.into_iter().filter_map(trip_of));
            best = trips.min_by_key(|(_, trip)| trip.days);
            purchase.is_best = true;
        }
        let Some((stocks, trip)) = best else {
            return Ok(None);
        };

        purchase.trip = trip;
        for (was, now) in forecast.start.members.iter().zip(&stocks.members) {
            let more = (0..goods.len())
                .map(|supply| stocks.pieces_for(supply, now.stock[supply] - was.stock[supply]));
            let to = state.party.carriers[now.carrier].id;
            purchase.deliver(now.carrier, to, &goods, &more.collect::<Vec<_>>());
        }
        Ok(Some(purchase))
    }

    /// Returns the party after paying, or as it is if it cannot.
    fn pay(&self, purchase: &mut Purchase) -> State {
        purchase.is_paid = purchase.basket.price.is_zero();
        if let Some(payer) = self.payer.filter(|_| !purchase.is_paid) {
            let coin = &self.state.rules.set.coinage.main().name;
            let payment = Command::Pay {
                split: false,
                who: self.state.party.carriers[payer].id.into(),
                amount: format!("{} {coin}", purchase.basket.price.exact()),
                rest: Vec::new(),
                to: None,
                note: Some(REASON.to_string()),
            };
            if let Ok(paid) = apply(self.state, std::slice::from_ref(&payment), false) {
                purchase.commands.push(payment);
                purchase.is_paid = true;
                return paid.state;
            }
        }
        self.state.clone()
    }

    /// What goes into a weightless container slows nobody, so those are filled first.
    fn fill_bags(
        &self,
        state: &mut State,
        goods: &[Item],
        shortages: &mut [Shortage],
        purchase: &mut Purchase,
    ) -> Result<(), Refusal> {
        for (place, member) in self.larder(state)?.members.iter().enumerate() {
            for bag in bags_of(state, member.carrier) {
                for (supply, shortage) in shortages.iter_mut().enumerate() {
                    let own = shortage.own[place];
                    let of_use = if member.is_shared {
                        u64::MAX
                    } else {
                        own.saturating_add(shortage.lendable)
                    };
                    let mut counts = vec![0; goods.len()];
                    let count = most_that_fit(of_use.min(shortage.to_buy), |count| {
                        counts[supply] = count;
                        apply(state, &[delivery(bag, goods, &counts)], false).is_ok()
                    });
                    if count == 0 {
                        continue;
                    }
                    counts[supply] = count;
                    *state = apply(state, &[delivery(bag, goods, &counts)], false)?.state;
                    purchase.deliver(member.carrier, bag, goods, &counts);
                    shortage.to_buy -= count;
                    shortage.own[place] = own.saturating_sub(count);
                    shortage.lendable = shortage.lendable.saturating_sub(count.saturating_sub(own));
                }
            }
        }
        Ok(())
    }
}

impl Purchase {
    /// `to` is the carrier, or a container of it. `counts` are by supply.
    fn deliver(&mut self, carrier: usize, to: Id, goods: &[Item], counts: &[u64]) {
        if counts.iter().all(|count| *count == 0) {
            return;
        }
        self.commands.push(delivery(to, goods, counts));
        let load = self.loads.entry(carrier).or_insert(vec![0; counts.len()]);
        for (so_far, more) in load.iter_mut().zip(counts) {
            *so_far += more;
        }
    }
}

fn delivery(to: Id, goods: &[Item], counts: &[u64]) -> Command {
    let bought = goods.iter().zip(counts).filter(|(_, count)| **count > 0);
    let arrivals = bought.map(|(piece, count)| Item::new(&piece.name, *count).into());
    Command::Receive {
        to: to.into(),
        arrivals: arrivals.collect(),
    }
}

fn bags_of(state: &State, carrier: usize) -> Vec<Id> {
    let load = state.load(carrier);
    let rows = 0..load.rows.len();
    rows.filter(|&row| load.rows[row].is_carried() && load.is_weightless(row) == Ok(true))
        .map(|row| load.rows[row].item.id)
        .collect()
}
