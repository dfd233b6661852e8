//! A journey's progress from day to day. `travel` and `provision` both go by it.

use crate::limits;
use crate::model::{Num, Party};
use crate::parse::{Length, Route};
use crate::refusal::{Refusal, Remedy};
use crate::rules::{Load, Rules, names};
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

    /// The miles of the next day, where the slowest walker has `slowest`. A day of rest has none.
    pub fn next_day(&mut self, slowest: Num) -> Result<Num, Refusal> {
        self.days += 1;
        if self.days > limits::DAYS_AT_ONCE {
            let most = Num::from(limits::DAYS_AT_ONCE);
            return Err(format!("That would take over {most} days. Go in stages.").into());
        }
        if self.rest_due > 0 {
            self.rest_due -= 1;
            return Ok(Num::ZERO);
        }
        self.rest_due = self.rest_earned;
        let mut miles = slowest.times(self.effort)?;
        match &mut self.left {
            Length::Days(days) => *days = days.saturating_sub(1),
            Length::Miles(left) => {
                miles = miles.min(*left);
                *left = left.minus(miles)?;
            }
        }
        Ok(miles)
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
