//! The search for the fewest days that the party can be supplied for, and arrive in.

use std::collections::BTreeMap;

use super::forecast::{Forecast, goods};
use super::sharing::share_out;
use super::shopping::{Basket, Lack, Lending, lacks};
use super::trying_all::every_sharing;
use crate::command::{self, Command, Trip, apply};
use crate::limits;
use crate::model::{Id, Item};
use crate::parse::Route;
use crate::plan::search::most_that_fit;
use crate::refusal::Refusal;
use crate::rules::Supplies;
use crate::state::State;

const REASON: &str = "provisions";
/// Days on the road that trying every way may go through, for each number of days.
const DAYS_TRIED: u64 = 20_000;

pub struct Outfitter<'a> {
    pub state: &'a State,
    /// At least one.
    pub routes: &'a [Route],
    pub payer: Option<usize>,
}

pub enum Verdict {
    Possible(Outfit),
    /// No way was found to supply this many, and fewer do not arrive.
    TooManyDays(u64),
}

/// A purchase, and who gets it.
#[derive(Default)]
pub struct Outfit {
    pub basket: Basket,
    /// By carrier, and then by supply.
    pub loads: BTreeMap<usize, Vec<u64>>,
    pub commands: Vec<Command>,
    /// The commands include the payment, or it costs nothing.
    pub is_paid: bool,
    pub trip: Trip,
    /// No shorter journey can be supplied.
    pub is_best: bool,
}

impl Outfitter<'_> {
    /// The first outfit that arrives in its days and that `confirm` gives a trip for.
    pub fn shortest(&self, confirm: impl Fn(&Outfit) -> Option<Trip>) -> Result<Verdict, Refusal> {
        let goods = goods(self.state);
        let unladen = Forecast::new(self.state, self.routes, &goods)?;
        let unladen = unladen.trip(&unladen.start, 0, u64::MAX);
        let mut days = unladen.map_or(u64::MAX, |trip| trip.days);
        let mut is_best = true;
        while days <= limits::DAYS_AT_ONCE {
            let Some(mut outfit) = self.for_days(days, u64::MAX)? else {
                break;
            };
            if outfit.trip.days <= days
                && let Some(real) = confirm(&outfit)
            {
                outfit.trip = real;
                outfit.is_best = is_best;
                return Ok(Verdict::Possible(outfit));
            }
            is_best &= outfit.is_best;
            // More supplies are no lighter, so the days between cannot do either.
            days = outfit.trip.days.max(days + 1);
        }
        Ok(Verdict::TooManyDays(days.min(limits::DAYS_AT_ONCE)))
    }

    /// `None` if the purchase is refused, or if someone goes without after all.
    pub fn rehearse(&self, outfit: &Outfit) -> Option<Trip> {
        let supplied = apply(self.state, &outfit.commands, false).ok()?.state;
        let trip = command::rehearse(&supplied, self.routes).ok()?;
        (!trip.had_want).then_some(trip)
    }

    /// Supplies for `days`, and the estimate of the trip with them, which stops after `most_days`.
    /// Here `is_best` means that every way of carrying them was tried.
    pub fn for_days(&self, days: u64, most_days: u64) -> Result<Option<Outfit>, Refusal> {
        let supplies = self.supplies(self.state)?;
        let hopeful = lacks(&supplies, days, Lending::OfAnything);
        if let Some(outfit) = self.buying(&hopeful, days, most_days)? {
            return Ok(Some(outfit));
        }
        let safe = lacks(&supplies, days, Lending::OfWhatIsSafe);
        let mut both = safe.iter().zip(&hopeful);
        if both.all(|(safe, hopeful)| safe.lendable == hopeful.lendable) {
            return Ok(None);
        }
        self.buying(&safe, days, most_days)
    }

    fn supplies(&self, state: &State) -> Result<Supplies, Refusal> {
        Ok(Supplies::new(
            &state.rules,
            &state.party,
            &self.routes[0].ground,
        )?)
    }

    fn buying(&self, lacks: &[Lack], days: u64, most_days: u64) -> Result<Option<Outfit>, Refusal> {
        if lacks.iter().any(|lack| lack.to_buy > limits::COUNT) {
            return Ok(None);
        }
        let mut lacks = lacks.to_vec();
        let mut outfit = Outfit {
            basket: Basket::of(self.state, &lacks)?,
            ..Outfit::default()
        };
        // Coins weigh too, so the payment comes first.
        let mut state = self.pay(&mut outfit);
        let goods = goods(self.state);
        self.fill_bags(&mut state, &goods, &mut lacks, &mut outfit)?;

        let forecast = Forecast::new(&state, self.routes, &goods)?;
        let trip_of = |stocks: Supplies| {
            let trip = forecast.trip(&stocks, days, most_days)?;
            (!trip.had_want).then_some((stocks, trip))
        };
        let mut best = share_out(&forecast, &lacks, days).and_then(trip_of);
        let is_enough = best.as_ref().is_some_and(|(_, trip)| trip.days <= days);
        let most_ways = usize::try_from(DAYS_TRIED / days.max(1)).unwrap_or(0);
        if !is_enough && let Some(all) = every_sharing(&forecast, &lacks, most_ways) {
            let trips = best.into_iter().chain(all.into_iter().filter_map(trip_of));
            best = trips.min_by_key(|(_, trip)| trip.days);
            outfit.is_best = true;
        }
        let Some((stocks, trip)) = best else {
            return Ok(None);
        };

        outfit.trip = trip;
        for (was, now) in forecast.start.members.iter().zip(&stocks.members) {
            let more = (0..goods.len())
                .map(|supply| stocks.pieces_for(supply, now.stock[supply] - was.stock[supply]));
            let to = state.party.carriers[now.carrier].id;
            outfit.deliver(now.carrier, to, &goods, &more.collect::<Vec<_>>());
        }
        Ok(Some(outfit))
    }

    /// The party after paying, or as it is if it cannot.
    fn pay(&self, outfit: &mut Outfit) -> State {
        outfit.is_paid = outfit.basket.price.is_zero();
        if let Some(payer) = self.payer.filter(|_| !outfit.is_paid) {
            let coin = &self.state.rules.set.coinage.main().name;
            let payment = Command::Pay {
                who: self.state.party.carriers[payer].id.into(),
                amount: format!("{} {coin}", outfit.basket.price.exact()),
                rest: Vec::new(),
                to: None,
                note: Some(REASON.to_string()),
            };
            if let Ok(paid) = apply(self.state, std::slice::from_ref(&payment), false) {
                outfit.commands.push(payment);
                outfit.is_paid = true;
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
        lacks: &mut [Lack],
        outfit: &mut Outfit,
    ) -> Result<(), Refusal> {
        for (place, member) in self.supplies(state)?.members.iter().enumerate() {
            for bag in bags_of(state, member.carrier) {
                for (supply, lack) in lacks.iter_mut().enumerate() {
                    let own = lack.own[place];
                    let of_use = if member.is_shared {
                        u64::MAX
                    } else {
                        own.saturating_add(lack.lendable)
                    };
                    let mut counts = vec![0; goods.len()];
                    let count = most_that_fit(of_use.min(lack.to_buy), |count| {
                        counts[supply] = count;
                        apply(state, &[delivery(bag, goods, &counts)], false).is_ok()
                    });
                    if count == 0 {
                        continue;
                    }
                    counts[supply] = count;
                    *state = apply(state, &[delivery(bag, goods, &counts)], false)?.state;
                    outfit.deliver(member.carrier, bag, goods, &counts);
                    lack.to_buy -= count;
                    lack.own[place] = own.saturating_sub(count);
                    lack.lendable = lack.lendable.saturating_sub(count.saturating_sub(own));
                }
            }
        }
        Ok(())
    }
}

impl Outfit {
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
