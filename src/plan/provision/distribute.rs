//! A good way to share a purchase out.
//!
//! If the beasts and vehicles can take it all without slowing, they do, and people keep their room.
//! Otherwise everyone is filled up to the party's pace, then to the next slower one, and so on.
//! At each pace they take some days of their own needs in turn, because a load that all are eating
//! from falls soonest.

use super::forecast::Forecast;
use super::shopping::Shortage;
use crate::plan::search::few_that_fit;
use crate::rules::{Pace, Supplies};

/// Returns the stocks to set out with, or `None` if no way was found to carry it all.
pub fn distribute(forecast: &Forecast<'_>, shortages: &[Shortage], days: u64) -> Option<Supplies> {
    let mut distribution = Distribution::new(forecast, shortages, days);
    for member in distribution.takers(true) {
        if let Some(pace) = forecast.pace_of(member, &forecast.start) {
            distribution.top_up(member, pace, Part::Own);
        }
    }
    if distribution.is_done() {
        return Some(distribution.stocks);
    }

    let mut distribution = Distribution::new(forecast, shortages, days);
    let everyone = 0..forecast.start.members.len();
    let mut pace = everyone
        .filter_map(|member| forecast.pace_of(member, &forecast.start))
        .min()?;
    loop {
        distribution.fill(pace);
        if distribution.is_done() {
            return Some(distribution.stocks);
        }
        pace = distribution.next_pace().filter(|next| *next < pace)?;
    }
}

/// This is what a person may be given. A beast or a vehicle takes anything.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Own,
    BeastsToo,
}

struct Distribution<'s, 'a> {
    forecast: &'s Forecast<'a>,
    stocks: Supplies,
    shortages: Vec<Shortage>,
    days: u64,
    /// Each member has been offered this many days of its own needs.
    days_offered: Vec<u64>,
}

impl<'s, 'a> Distribution<'s, 'a> {
    fn new(forecast: &'s Forecast<'a>, shortages: &[Shortage], days: u64) -> Self {
        Self {
            forecast,
            stocks: forecast.start.clone(),
            shortages: shortages.to_vec(),
            days,
            days_offered: vec![0; forecast.start.members.len()],
        }
    }

    fn is_done(&self) -> bool {
        self.shortages.iter().all(|shortage| shortage.to_buy == 0)
    }

    /// Returns the vehicles and then the beasts, or else the people.
    fn takers(&self, is_shared: bool) -> Vec<usize> {
        let members = &self.stocks.members;
        let mut takers: Vec<usize> = (0..members.len())
            .filter(|&one| members[one].is_shared == is_shared && self.forecast.can_take(one))
            .collect();
        takers.sort_by_cached_key(|&one| !self.forecast.is_vehicle(one));
        takers
    }

    fn fill(&mut self, pace: Pace) {
        let (people, shared) = (self.takers(false), self.takers(true));
        // What its team or its passengers take would weigh on a vehicle all the same.
        for &member in &shared {
            if self.forecast.is_vehicle(member) {
                self.top_up(member, pace, Part::Own);
            }
        }
        let mut with_room = [&people[..], &shared[..]].concat();
        while !with_room.is_empty() && !self.is_done() {
            with_room.retain(|&member| self.give_a_round(member, pace));
        }
        for &member in people.iter().chain(&shared) {
            self.top_up(member, pace, Part::Own);
        }
        for &member in &people {
            self.top_up(member, pace, Part::BeastsToo);
        }
    }

    /// Returns whether the member could take it.
    fn give_a_round(&mut self, member: usize, pace: Pace) -> bool {
        const MOST_ROUNDS: u64 = 16;
        let offered = self.days_offered[member];
        let days = self.days.min(offered + self.days.div_ceil(MOST_ROUNDS));
        if days == offered {
            return false;
        }
        let had = self.stocks.members[member].stock.clone();
        let mut counts = Vec::new();
        for (supply, shortage) in self.shortages.iter().enumerate() {
            let wanted = self.stocks.need(member, supply, days);
            let lacking = wanted.saturating_sub(had[supply]);
            counts.push(self.stocks.pieces_for(supply, lacking).min(shortage.to_buy));
            self.stocks.add(member, supply, counts[supply]);
        }
        let fits = self.forecast.pace_of(member, &self.stocks) >= Some(pace);
        self.stocks.members[member].stock = had;
        if fits {
            self.days_offered[member] = days;
            for (supply, count) in counts.into_iter().enumerate() {
                self.give(member, supply, count);
            }
        }
        fits
    }

    fn top_up(&mut self, member: usize, pace: Pace, part: Part) {
        for supply in 0..self.shortages.len() {
            let most = self.most_for(member, supply, part);
            let fits = |count| self.pace_with(member, supply, count) >= Some(pace);
            let count = few_that_fit(most, fits);
            self.give(member, supply, count);
        }
    }

    fn most_for(&self, member: usize, supply: usize, part: Part) -> u64 {
        let shortage = &self.shortages[supply];
        let of_use = match part {
            _ if self.stocks.members[member].is_shared => u64::MAX,
            Part::Own => shortage.own[member],
            Part::BeastsToo => shortage.own[member].saturating_add(shortage.lendable),
        };
        of_use.min(shortage.to_buy)
    }

    fn pace_with(&mut self, member: usize, supply: usize, more: u64) -> Option<Pace> {
        let had = self.stocks.members[member].stock[supply];
        self.stocks.add(member, supply, more);
        let pace = self.forecast.pace_of(member, &self.stocks);
        self.stocks.members[member].stock[supply] = had;
        pace
    }

    fn give(&mut self, member: usize, supply: usize, count: u64) {
        let shortage = &mut self.shortages[supply];
        let for_itself = count.min(shortage.own[member]);
        shortage.own[member] -= for_itself;
        shortage.to_buy -= count;
        if !self.stocks.members[member].is_shared {
            shortage.lendable = shortage.lendable.saturating_sub(count - for_itself);
        }
        self.stocks.add(member, supply, count);
    }

    /// Returns the best pace at which anyone can take one more piece.
    fn next_pace(&mut self) -> Option<Pace> {
        let mut best = None;
        for member in [self.takers(false), self.takers(true)].concat() {
            for supply in 0..self.shortages.len() {
                if self.most_for(member, supply, Part::BeastsToo) > 0 {
                    best = best.max(self.pace_with(member, supply, 1));
                }
            }
        }
        best
    }
}
