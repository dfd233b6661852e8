//! How the party would fare with other stocks than it has, without changing it.

use std::rc::Rc;

use super::cache::{Progress, ProgressCache, WalkerCache};
use crate::command::{March, RoadDay, Trip};
use crate::model::{Item, Num};
use crate::parse::Route;
use crate::refusal::Refusal;
use crate::rules::{Load, Pace, Row, Supplies};
use crate::state::State;

/// Stocks are given as a [`Supplies`] with the same members as `start`. What a member has beyond its
/// stock there is weighed as loose goods, and is used first.
///
/// That is not quite where a purchase would go, so this is an estimate.
pub struct Forecast<'a> {
    pub start: Supplies,
    state: &'a State,
    marches: Vec<March<'a>>,
    first_day: RoadDay,
    goods: &'a [Item],
    loads: Vec<Load<'a>>,
    /// These are the rows in which each member has each supply now.
    supply_rows: Vec<Vec<Vec<usize>>>,
    /// These are each carrier's place among the members, and those who go with it.
    places: Vec<Option<usize>>,
    riders: Vec<Vec<usize>>,
    walkers: Vec<Walker>,
    /// This is the walker that each member is or goes with.
    walker_of: Vec<Option<usize>>,
}

struct Walker {
    carrier: usize,
    members: Vec<usize>,
    known: Rc<WalkerCache>,
}

/// Returns one piece of what meets each need.
pub fn goods(state: &State) -> Vec<Item> {
    let needs = state.rules.set.road.needs.values();
    needs.map(|need| Item::new(&need.item, 1)).collect()
}

impl<'a> Forecast<'a> {
    /// The routes are alike but for their length. Refuses if the party cannot set out.
    pub fn new(
        state: &'a State,
        routes: &'a [Route],
        goods: &'a [Item],
        cache: &ProgressCache,
    ) -> Result<Self, Refusal> {
        let (rules, party) = (&state.rules, &state.party);
        let everyone = 0..party.carriers.len();
        let marches = routes.iter().map(|route| March::begin(route, rules, party));
        let mut forecast = Self {
            start: Supplies::new(rules, party, &routes[0].ground)?,
            state,
            marches: marches.collect::<Result<_, _>>()?,
            first_day: RoadDay::of(rules, party)?,
            goods,
            loads: everyone.clone().map(|one| state.load(one)).collect(),
            supply_rows: Vec::new(),
            places: vec![None; everyone.len()],
            riders: everyone.map(|one| party.riders_of(one)).collect(),
            walkers: Vec::new(),
            walker_of: Vec::new(),
        };
        for (place, member) in forecast.start.members.iter().enumerate() {
            let load = &forecast.loads[member.carrier];
            let rows = (0..goods.len()).map(|supply| load.supplies(supply));
            forecast.supply_rows.push(rows.collect::<Result<_, _>>()?);
            forecast.places[member.carrier] = Some(place);
            forecast.walker_of.push(None);
        }
        for carrier in state.walkers() {
            forecast.marches[0].miles_of(&forecast.loads[carrier])?;
            let group = forecast.group(carrier);
            let members: Vec<usize> = group
                .iter()
                .filter_map(|&one| forecast.places[one])
                .collect();
            let carriers = group.iter().map(|&one| party.carriers[one].clone());
            for &member in &members {
                forecast.walker_of[member] = Some(forecast.walkers.len());
            }
            forecast.walkers.push(Walker {
                carrier,
                members,
                known: cache.walker(party.carriers[carrier].id, carriers.collect()),
            });
        }
        Ok(forecast)
    }

    /// Returns the carrier and all who go with it.
    fn group(&self, carrier: usize) -> Vec<usize> {
        let riders = self.riders[carrier]
            .iter()
            .flat_map(|&rider| self.group(rider));
        [carrier].into_iter().chain(riders).collect()
    }

    /// The fallen take nothing.
    pub fn can_take(&self, member: usize) -> bool {
        let carrier = self.start.members[member].carrier;
        !self.state.sheets[carrier].vitality.is_fallen()
    }

    pub fn is_vehicle(&self, member: usize) -> bool {
        self.state.sheets[self.start.members[member].carrier].is_vehicle
    }

    /// Returns the pace of the member's walker, or `None` past a hard limit or at a standstill.
    pub fn pace_of(&self, member: usize, stocks: &Supplies) -> Option<Pace> {
        let walker = &self.walkers[self.walker_of[member]?];
        Some(self.progress(walker, stocks)?.pace)
    }

    fn progress(&self, walker: &Walker, stocks: &Supplies) -> Option<Progress> {
        let members = walker.members.iter();
        let key = members.flat_map(|&member| &stocks.members[member].stock);
        walker.known.progress(key.copied().collect(), || {
            let load = self.load(walker.carrier, stocks);
            let progress = Progress {
                pace: load.pace().ok()??,
                miles: self.marches[0].miles_of(&load).ok()?,
            };
            self.is_within_limits(&load)?.then_some(progress)
        })
    }

    /// A limit that is broken already may stay so.
    fn is_within_limits(&self, load: &Load<'_>) -> Option<bool> {
        for breach in load.broken_limits().ok()? {
            let mut known = self.state.sheets.iter().flat_map(|sheet| &sheet.breaches);
            if !known.any(|was| was.key == breach.key && !breach.is_worse_than(was)) {
                return Some(false);
            }
        }
        let mut riders = load.riders.iter();
        Some(riders.all(|rider| self.is_within_limits(rider) == Some(true)))
    }

    fn load(&self, carrier: usize, stocks: &Supplies) -> Load<'a> {
        let now = &self.loads[carrier];
        let mut rows = now.rows.clone();
        if let Some(member) = self.places[carrier] {
            for (supply, &stock) in stocks.members[member].stock.iter().enumerate() {
                self.restock(&mut rows, member, supply, stock);
            }
        }
        let mut load = Load::with_rows(now.rules, now.carrier, rows);
        for (&rider, was) in self.riders[carrier].iter().zip(&now.riders) {
            let mut borne = self.load(rider, stocks);
            borne.bearers = was.bearers;
            load.riders.push(borne);
        }
        load
    }

    fn restock(&self, rows: &mut Vec<Row<'a>>, member: usize, supply: usize, stock: u64) {
        let had = self.start.members[member].stock[supply];
        if stock > had {
            rows.push(Row {
                count: self.start.pieces_for(supply, stock - had),
                ..Row::loose(&self.state.rules, &self.goods[supply], rows.len())
            });
        }
        let mut used = had.saturating_sub(stock);
        let load = &self.loads[self.start.members[member].carrier];
        for &row in &self.supply_rows[member][supply] {
            let taken = used.min(load.servings(row));
            rows[row].count -= taken / load.uses(row).unwrap_or(1).max(1);
            used -= taken;
        }
    }

    /// Stocks only fall, so a walker is weighed again only while it seems to be the slowest.
    fn slowest(&self, last_miles: &mut [Num], stocks: &Supplies) -> Option<Num> {
        loop {
            let walker = (0..last_miles.len()).min_by_key(|&walker| last_miles[walker])?;
            let miles = self.progress(&self.walkers[walker], stocks)?.miles;
            if std::mem::replace(&mut last_miles[walker], miles) >= miles {
                return Some(miles);
            }
        }
    }

    /// Follows the routes from `stocks`, and stops after `most_days` even if they go on. Only a
    /// want within the first `days_fed` counts. It is `None` if the party cannot move or never
    /// arrives.
    pub fn trip(&self, stocks: &Supplies, days_fed: u64, most_days: u64) -> Option<Trip> {
        let mut stocks = stocks.clone();
        let mut trip = Trip::default();
        let mut last_miles = vec![Num::ZERO; self.walkers.len()];
        let mut day = self.first_day;
        let mut meals = 0;
        for march in &self.marches {
            let mut march = march.clone();
            while !march.is_over() && (trip.days < most_days || day.is_counted) {
                let slowest = self.slowest(&mut last_miles, &stocks)?;
                let stage = march.next_stage(&mut day, slowest).ok()?;
                trip.miles = trip.miles.plus(stage.miles).ok()?;
                trip.days += u64::from(stage.begins_a_day);
                for _ in 0..stage.midnights {
                    meals += 1;
                    trip.had_want |= !stocks.serve().is_empty() && meals <= days_fed;
                }
            }
        }
        // A day that is begun is provided for, even if the party arrives before its midnight.
        for _ in meals..trip.days.min(days_fed) {
            trip.had_want |= !stocks.serve().is_empty();
        }
        Some(trip)
    }
}
