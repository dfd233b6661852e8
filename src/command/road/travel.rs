//! Travelling: each day the party covers the miles of its speed at the start, and then eats.

use super::march::March;
use crate::command::draft::Draft;
use crate::command::money::wages;
use crate::command::time::meals::Meals;
use crate::command::time::{journal, passing};
use crate::model::{DAY, LastLeg, Num, Timer};
use crate::parse::{Journey, Route};
use crate::refusal::Refusal;
use crate::rules::Load;
use crate::state::State;
use crate::text::counted;

/// Past this many days, those of the same miles share a line.
const DAYS_TOLD_SINGLY: u64 = 10;

/// What came of one or more routes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trip {
    pub days: u64,
    pub miles: Num,
    /// Whether someone went without a supply.
    pub had_want: bool,
}

/// Days of the same miles, which are told in one line.
struct Leg {
    /// The first day of the leg, numbered as the clock shows it.
    first_day: u64,
    days: u64,
    miles_a_day: Num,
    meals: Meals,
}

pub fn travel(draft: &mut Draft, journey: &Journey) -> Result<(), Refusal> {
    let route = journey.route(&draft.rules.set)?;
    let headline_at = draft.said.len();
    let mut trip = Trip::default();
    // A check that comes every few turns is for the dungeon, and would be due hundreds of times.
    let timers = &mut draft.party.settings.timers;
    let is_frequent = |timer: &mut Timer| timer.every.is_some_and(|period| period < DAY / 6);
    let frequent: Vec<Timer> = timers.extract_if(.., is_frequent).collect();
    let stretches = follow(draft, &route, &mut trip)?;
    draft.party.settings.timers.extend(frequent);

    journal::write(draft, &format!("{}.", summary(&route, trip)));
    let settings = &mut draft.party.settings;
    settings.miles = settings.miles.plus(trip.miles)?;
    settings.last_leg = Some(LastLeg {
        terrain: route.ground.name.clone(),
        ended: settings.clock,
    });
    let mut lines = vec![format!("{}: {}.", summary(&route, trip), settings.clock)];
    for stretch in &stretches {
        let meals = stretch.meals.in_words(&draft.rules, &draft.party);
        lines.push(match trip.days {
            1 => meals,
            _ => format!("{} {meals}", stretch.in_words()).trim().to_string(),
        });
    }
    lines.retain(|line| !line.is_empty());
    draft.said.splice(headline_at..headline_at, lines);
    wages::accrue_for_miles(draft, trip.miles)
}

/// What following the routes one after another would come to.
pub fn rehearse(state: &State, routes: &[Route]) -> Result<Trip, Refusal> {
    let mut draft = Draft::for_looking(state);
    let mut trip = Trip::default();
    for route in routes {
        follow(&mut draft, route, &mut trip)?;
    }
    Ok(trip)
}

fn follow(draft: &mut Draft, route: &Route, trip: &mut Trip) -> Result<Vec<Leg>, Refusal> {
    let mut march = March::begin(route, &draft.rules, &draft.party)?;
    let mut stretches: Vec<Leg> = Vec::new();
    while !march.is_over() {
        let miles = march.next_day(slowest(draft, &march)?)?;
        let first_day = draft.party.settings.clock.0 / DAY + 1;
        let meals = passing::advance(draft, DAY, &route.ground)?;
        trip.days += 1;
        trip.miles = trip.miles.plus(miles)?;
        trip.had_want |= meals.had_want();
        stretches.push(Leg {
            first_day,
            days: 1,
            miles_a_day: miles,
            meals,
        });
    }
    if trip.days > DAYS_TOLD_SINGLY {
        stretches.dedup_by(|later, earlier| earlier.absorb(later));
    }
    Ok(stretches)
}

fn slowest(draft: &Draft, march: &March<'_>) -> Result<Num, Refusal> {
    let mut miles = Vec::new();
    for walker in draft.rules.walkers(&draft.party) {
        let load = Load::in_party(&draft.rules, &draft.party, walker);
        if load.moves() {
            miles.push(march.miles_of(&load)?);
        }
    }
    let slowest = miles.into_iter().min();
    slowest.ok_or_else(|| Refusal::new("Nobody here has a speed under these rules."))
}

fn summary(route: &Route, trip: Trip) -> String {
    let mut how = Vec::new();
    if !route.ground.name.is_empty() {
        how.push(route.ground.name.as_str());
    }
    if route.is_forced {
        how.push("forced");
    }
    let miles = counted(trip.miles, "mile");
    let days = counted(trip.days, "day");
    match how.join(", ").as_str() {
        "" => format!("Travelled {miles} in {days}"),
        how => format!("Travelled {miles} in {days} ({how})"),
    }
}

impl Leg {
    /// Merges the following leg into this one if they are alike, and returns whether it did.
    fn absorb(&mut self, later: &mut Self) -> bool {
        let is_alike = self.miles_a_day == later.miles_a_day;
        if is_alike {
            self.days += later.days;
            self.meals.absorb(std::mem::take(&mut later.meals));
        }
        is_alike
    }

    fn in_words(&self) -> String {
        let first = self.first_day;
        let miles = counted(self.miles_a_day, "mile");
        match self.days {
            1 if self.miles_a_day.is_zero() => format!("Day {first}: rest."),
            1 => format!("Day {first}: {miles}."),
            days => format!("Days {first} to {}: {miles} a day.", first + days - 1),
        }
    }
}
