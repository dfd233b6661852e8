//! A journey's progress from day to day. `travel` and `provision` both go by it.

use crate::command::people::rest;
use crate::limits;
use crate::model::{Clock, DAY, HOUR, LastLeg, MINUTE, Num, Party, Refill};
use crate::parse::{Length, Route};
use crate::refusal::{Refusal, Remedy};
use crate::rules::{Load, Rules, names, nobody};
use crate::text::listed;

/// What is left of a route.
#[derive(Clone)]
pub struct March<'r> {
    route: &'r Route,
    left: Length,
    /// What a day's miles are multiplied by.
    effort: Num,
    /// Days of rest that each day's march calls for, and those that are still due.
    rest_earned: u64,
    rest_due: u64,
    days: u64,
    /// How long a day's march lasts, which is at least a minute and at most a day.
    seconds_a_day: u64,
}

/// Where the party is in its day on the road. That day lasts 24 hours from the start of its march,
/// and goes on from one leg to the next.
#[derive(Clone, Copy)]
pub struct RoadDay {
    now: Clock,
    began: Clock,
    seconds_marched: u64,
    /// Whether the trip has counted this among its days.
    pub is_counted: bool,
}

/// The part of a route that falls in one day on the road.
pub struct Stage {
    pub miles: Num,
    pub seconds: u64,
    pub midnights: u64,
    /// Whether it adds a day to the trip.
    pub begins_a_day: bool,
    /// When the night ends, if the stage has one.
    pub night_ends: Option<Clock>,
    /// Whether it is a day of rest after a forced march.
    pub is_rest: bool,
}

impl RoadDay {
    /// Goes on with the last leg's day, unless the party has had a night since.
    pub fn of(rules: &Rules, party: &Party) -> Result<Self, Refusal> {
        let now = party.settings.clock;
        let fresh = Self::beginning_at(now);
        let last = party.settings.last_leg.as_ref();
        let Some((last, began)) = last.and_then(|last| Some((last, last.day_began?))) else {
            return Ok(fresh);
        };
        // A clock that has been set back says nothing of the last leg.
        if now < last.ended || now < began || now.0 - began.0 >= DAY {
            return Ok(fresh);
        }
        let night = rest::seconds_of(&Load::alone(rules, &nobody()), Refill::Long)?;
        if began.midnights_until(now) > 0 && now.0 - last.ended.0 >= night.unwrap_or(DAY) {
            return Ok(fresh);
        }
        Ok(Self {
            began,
            seconds_marched: last.seconds_marched,
            ..fresh
        })
    }

    fn beginning_at(now: Clock) -> Self {
        Self {
            now,
            began: now,
            seconds_marched: 0,
            is_counted: false,
        }
    }

    /// What to remember of a leg that ends now.
    pub fn as_last_leg(&self, terrain: &str) -> LastLeg {
        LastLeg {
            terrain: terrain.to_string(),
            ended: self.now,
            day_began: (self.seconds_marched > 0).then_some(self.began),
            seconds_marched: self.seconds_marched,
        }
    }

    fn end(&self) -> Clock {
        Clock(self.began.0.saturating_add(DAY))
    }

    fn seconds_left(&self) -> u64 {
        self.end().0.saturating_sub(self.now.0)
    }

    /// Goes `miles` in `seconds`. If the day ends meanwhile, the next begins at its end.
    fn advance(&mut self, miles: Num, seconds: u64) -> Stage {
        let (from, end) = (self.now, self.end());
        self.now = Clock(from.0.saturating_add(seconds));
        // A night after a march that was used up before the trip is no day of the trip.
        let begins_a_day = !self.is_counted && (miles > Num::ZERO || seconds == DAY);
        self.is_counted = self.now < end;
        if self.now >= end {
            self.began = end;
        }
        // A whole day that began partway through one march ends as far through the next.
        if self.now == end {
            self.seconds_marched = 0;
        }
        Stage {
            miles,
            seconds,
            midnights: from.midnights_until(self.now),
            begins_a_day,
            night_ends: (self.now >= end).then_some(end),
            is_rest: false,
        }
    }
}

impl<'r> March<'r> {
    /// Refuses a route that this party cannot take.
    pub fn begin(route: &'r Route, rules: &Rules, party: &Party) -> Result<Self, Refusal> {
        let walkers = rules.walkers(party).into_iter();
        let walkers: Vec<Load<'_>> = walkers
            .map(|one| Load::in_party(rules, party, one))
            .collect();
        let Some(first) = walkers.first() else {
            return Err(Refusal::new(
                "Nobody is on the move. Add someone, or set `away=false`.",
            ));
        };
        if route.miles_a_day.is_none() && route.ground.bars_wheels {
            require_no_wheels(route, &walkers)?;
        }
        let mut march = Self {
            route,
            left: route.length,
            effort: Num::ONE,
            rest_earned: 0,
            rest_due: 0,
            days: 0,
            seconds_a_day: seconds_of_a_march(first)?,
        };
        if route.is_forced {
            let rest = first.figure_named(names::FORCED_REST_DAYS)?;
            march.rest_earned = u64::try_from(rest.unwrap_or_default().ceil()).unwrap_or(0);
            if route.miles_a_day.is_none() {
                march.effort = forced_pace(first)?;
            }
        }
        Ok(march)
    }

    pub fn is_over(&self) -> bool {
        let has_arrived = match self.left {
            Length::Days(days) => days == 0,
            Length::Miles(miles) => miles <= Num::ZERO,
        };
        has_arrived && self.rest_due == 0
    }

    /// Goes on for a day at most, where the slowest walker makes `slowest` miles in a whole march.
    pub fn next_stage(&mut self, day: &mut RoadDay, slowest: Num) -> Result<Stage, Refusal> {
        self.days += 1;
        if self.days > limits::DAYS_AT_ONCE {
            let most = Num::from(limits::DAYS_AT_ONCE);
            return Err(format!("That would take over {most} days. Go in stages.").into());
        }
        if self.rest_due > 0 {
            self.rest_due -= 1;
            *day = RoadDay::beginning_at(day.now);
            return Ok(Stage {
                is_rest: true,
                ..day.advance(Num::ZERO, DAY)
            });
        }
        let miles_a_day = slowest.times(self.effort)?;
        let stage = match self.left {
            Length::Days(days) => {
                self.left = Length::Days(days.saturating_sub(1));
                let stage = day.advance(miles_a_day, DAY);
                // Each of these is a day of the trip, wherever in the march it begins.
                day.is_counted = false;
                stage
            }
            Length::Miles(left) => {
                let stage = self.towards(left, day, miles_a_day)?;
                self.left = Length::Miles(left.minus(stage.miles)?);
                stage
            }
        };
        if stage.miles > Num::ZERO {
            self.rest_due = self.rest_earned;
        }
        Ok(stage)
    }

    /// Uses what is left of the day's march. The night passes unless that is enough for `distance`.
    fn towards(
        &self,
        distance: Num,
        day: &mut RoadDay,
        miles_a_day: Num,
    ) -> Result<Stage, Refusal> {
        let whole = Num::from(self.seconds_a_day);
        let unused = self.seconds_a_day.saturating_sub(day.seconds_marched);
        let unused = unused.min(day.seconds_left());
        let reach = miles_a_day.times(Num::from(unused).over(whole)?)?;
        if distance > reach || self.rest_earned > 0 {
            return Ok(day.advance(distance.min(reach), day.seconds_left()));
        }
        // Minutes are rounded down, so that legs which add up to a day's miles fit in a day.
        let exact = distance.over(miles_a_day)?.times(whole)?;
        let minutes = exact.floor().unsigned_abs() / MINUTE;
        let seconds = (minutes.max(1) * MINUTE).min(unused);
        day.seconds_marched += seconds;
        Ok(day.advance(distance, seconds))
    }

    /// One walker's miles in a day. Refuses if it cannot move.
    pub fn miles_of(&self, walker: &Load<'_>) -> Result<Num, Refusal> {
        if let Some(miles) = self.route.miles_a_day {
            return Ok(miles);
        }
        let name = &walker.carrier.name;
        let vitality = walker.vitality()?;
        if vitality.is_fallen() {
            let state = vitality.word();
            let cause = format!("{name} is {state}, and must be carried, or be marked as away.");
            return Err(cause.into());
        }
        let Some(miles) = self.route.ground.miles_a_day(walker)? else {
            let game = &walker.rules.set.name;
            let ground = &self.route.ground.name;
            let cause = if walker.is_crewed() && !ground.is_empty() {
                format!("{game} has no figure for {name}'s miles over {ground}.")
            } else {
                format!("{game} has no figure for a day's miles.")
            };
            return Err(Refusal::new(cause).with_remedy(Remedy::GiveMiles));
        };
        if miles <= Num::ZERO || walker.is_halted()? {
            return Err(format!("{name} cannot move, so the party stays. Ask `why`.").into());
        }
        Ok(miles)
    }
}

/// Under rules with no figure for it, a march takes the whole day.
fn seconds_of_a_march(walker: &Load<'_>) -> Result<u64, Refusal> {
    let Some(hours) = walker.figure_named(names::MARCH_HOURS)? else {
        return Ok(DAY);
    };
    let seconds = u64::try_from(hours.times(HOUR.into())?.floor()).unwrap_or(0);
    Ok(seconds.clamp(MINUTE, DAY))
}

fn forced_pace(walker: &Load<'_>) -> Result<Num, Refusal> {
    if let Some(pace) = walker.figure_named(names::FORCED_PACE)?
        && pace > Num::ZERO
    {
        return Ok(pace);
    }
    let game = &walker.rules.set.name;
    let remark = walker.value(names::FORCED_REMARK)?;
    let cause = format!("{game} has no figure for a day's forced march. {remark}");
    Err(Refusal::new(cause.trim_end()).with_remedy(Remedy::GiveMiles))
}

fn require_no_wheels(route: &Route, walkers: &[Load<'_>]) -> Result<(), Refusal> {
    let mut wheeled = Vec::new();
    for walker in walkers {
        if walker.is_vehicle() && walker.value(names::WHEELS)?.is_true() {
            wheeled.push(&walker.carrier.name);
        }
    }
    if wheeled.is_empty() {
        return Ok(());
    }
    let terrains = &walkers[0].rules.set.road.terrains;
    let ways = terrains
        .iter()
        .filter(|(_, way)| way.over.is_some() && way.lets_wheels_by());
    let ground = &route.ground.name;
    let with_ways = ways.map(|(way, _)| format!("`{ground} {way}`"));
    let way_out = match listed(with_ways, "or").as_str() {
        "" => "Unhitch".to_string(),
        ways => format!("Take {ways}, or unhitch"),
    };
    let wheeled = listed(wheeled, "and");
    Err(format!("{wheeled} cannot cross {ground} on wheels. {way_out} and leave it.").into())
}
