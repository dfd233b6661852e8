//! Travelling: each day the party covers the miles of its speed at the start, and then eats
//! and sleeps. The last day of a distance takes only its share of the march.

use super::march::{March, RoadDay};
use crate::command::draft::Draft;
use crate::command::money::wages;
use crate::command::time::meals::Meals;
use crate::command::time::nights::{Night, Nights};
use crate::command::time::timers::Checks;
use crate::command::time::{journal, light, passing};
use crate::model::{DAY, Num, span};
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
    /// The days that were begun.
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
    is_rest: bool,
    meals: Meals,
}

pub fn travel(draft: &mut Draft, journey: &Journey) -> Result<(), Refusal> {
    let route = journey.route(&draft.rules.set)?;
    let headline_at = draft.said.len();
    let mut trip = Trip::default();
    let mut day = RoadDay::of(&draft.rules, &draft.party)?;
    let mut nights = Nights::default();
    let from = draft.party.settings.clock;
    let stretches = follow(draft, &route, &mut trip, &mut day, &mut nights)?;
    passing::conclude(draft, from, Checks::Sleep)?;
    nights.report(draft)?;

    let summary = summary(&route, trip, draft.party.settings.clock.0 - from.0);
    journal::write(draft, &format!("{summary}."));
    let settings = &mut draft.party.settings;
    settings.miles = settings.miles.plus(trip.miles)?;
    settings.seconds_exploring = 0;
    settings.last_leg = Some(day.as_last_leg(&route.ground.name));
    let mut lines = vec![format!("{summary}: {}.", settings.clock)];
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
    let mut day = RoadDay::of(&draft.rules, &draft.party)?;
    let mut nights = Nights::default();
    for route in routes {
        follow(&mut draft, route, &mut trip, &mut day, &mut nights)?;
    }
    Ok(trip)
}

fn follow(
    draft: &mut Draft,
    route: &Route,
    trip: &mut Trip,
    day: &mut RoadDay,
    nights: &mut Nights,
) -> Result<Vec<Leg>, Refusal> {
    let mut march = March::begin(route, &draft.rules, &draft.party)?;
    light::douse_for_the_road(draft)?;
    let mut stretches: Vec<Leg> = Vec::new();
    while !march.is_over() {
        let stage = march.next_stage(day, slowest(draft, &march)?)?;
        let first_day = draft.party.settings.clock.0 / DAY + 1;
        let meals = passing::advance(draft, stage.seconds, &route.ground)?;
        let night = stage.night_ends.map(|end| Night {
            end,
            latest_end: draft.party.settings.clock,
            is_after_travel: !stage.is_rest,
        });
        nights.sleep(draft, night.as_slice(), &meals)?;
        trip.days += u64::from(stage.begins_a_day);
        trip.miles = trip.miles.plus(stage.miles)?;
        trip.had_want |= meals.had_want();
        stretches.push(Leg {
            first_day,
            days: 1,
            miles_a_day: stage.miles,
            is_rest: stage.is_rest,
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

fn summary(route: &Route, trip: Trip, seconds: u64) -> String {
    let mut how = Vec::new();
    if !route.ground.name.is_empty() {
        how.push(route.ground.name.as_str());
    }
    if route.is_forced {
        how.push("forced");
    }
    let miles = counted(trip.miles, "mile");
    let time = if seconds < DAY {
        span(seconds)
    } else {
        counted(trip.days, "day")
    };
    match how.join(", ").as_str() {
        "" => format!("Travelled {miles} in {time}"),
        how => format!("Travelled {miles} in {time} ({how})"),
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
            1 if self.is_rest => format!("Day {first}: rest."),
            1 if self.miles_a_day.is_zero() => format!("Day {first}: camp."),
            1 => format!("Day {first}: {miles}."),
            days => format!("Days {first} to {}: {miles} a day.", first + days - 1),
        }
    }
}
