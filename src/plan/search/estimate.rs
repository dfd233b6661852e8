//! A linear stand-in for the rules.

use std::array;

use super::amounts::{Amounts, BARRED, MOST_GAUGES, difference, is_same};
use crate::model::Num;
use crate::plan::problem::{Bin, Goal, Holdings, Problem};
use crate::rules::{Fault, Load, Row};

/// A cost is averaged over this many pieces, so that pools and bundles show their true rate.
const SAMPLE: u64 = 42_000;
/// Rooms are measured in steps of one over this.
const PRECISION: u64 = 100;
/// Two spaces are taken to cost alike if they do for this many stacks.
const PROBES: usize = 12;
/// This stands for no room at all, where room is a divisor.
const LEAST_ROOM: f64 = 0.01;

/// A space is a carrier's hands, or a container with limits of its own.
#[derive(Clone)]
pub struct Space {
    pub bin: usize,
    /// Gauges can trade against each other, as weight and bulk do. Each of these is one way to
    /// use up the slack, and a load must fit within any one of them.
    pub rooms: Vec<Amounts>,
    /// This is what one piece of each stack costs here.
    pub costs: Vec<Amounts>,
}

/// An estimate says what a piece costs in each space, and what room each has, by asking the engine.
///
/// It supposes that costs add up. They need not (pools, the largest weapon, a pack that changes
/// what its contents weigh), so it may err either way, and it only steers.
///
/// Costs are measured once, by [`Self::measure`]. Rooms depend on the goal and on what is carried
/// already, so spaces have none until [`Self::for_goal`], and then at least one each.
pub struct Estimate<'p, 'a> {
    pub problem: &'p Problem<'a>,
    /// This is the name of each place in [`Amounts`], in lower case, in the order that they were
    /// met.
    pub gauges: Vec<String>,
    /// The spaces are in the order of their bins.
    pub spaces: Vec<Space>,
}

impl<'p, 'a> Estimate<'p, 'a> {
    pub fn measure(problem: &'p Problem<'a>) -> Result<Self, Fault> {
        let mut estimate = Self {
            problem,
            gauges: Vec::new(),
            spaces: Vec::new(),
        };
        for bin in 0..problem.bins.len() {
            // A rider's hands share their mount's gauges, so they are no space of their own.
            if problem.bins[bin].is_hands() && problem.unit_starting_at(bin).is_none() {
                continue;
            }
            let costs = estimate.measure_costs(bin)?;
            let rooms = Vec::new();
            estimate.spaces.push(Space { bin, rooms, costs });
        }
        Ok(estimate)
    }

    /// Returns the spaces that there are with `base`, and the room that each has left for meeting
    /// `goal`.
    pub fn for_goal(&self, goal: Goal, base: &Holdings) -> Result<Self, Fault> {
        let mut estimate = self.within(base);
        estimate.measure_rooms(goal, base)?;
        Ok(estimate)
    }

    /// Does what `for_goal` does, but takes from `bagless` the rooms of those who hold none of
    /// `base`.
    pub fn with_bags(&self, bagless: &Self, goal: Goal, base: &Holdings) -> Result<Self, Fault> {
        let units = self.problem.units_by_bin(base);
        let mut estimate = self.within(base);
        // Measuring rooms can meet gauges that measuring costs did not.
        estimate.gauges.clone_from(&bagless.gauges);
        // The bins of the bags that may move come last, so the other spaces line up.
        for (space, known) in estimate.spaces.iter_mut().zip(&bagless.spaces) {
            let mut own = (0..base.len()).filter(|&bin| units[bin] == units[space.bin]);
            if own.all(|bin| base[bin].iter().all(|count| *count == 0)) {
                space.rooms.clone_from(&known.rooms);
            }
        }
        estimate.measure_rooms(goal, base)?;
        Ok(estimate)
    }

    /// Leaves out the bags that nobody has in `holdings`.
    pub fn within(&self, holdings: &Holdings) -> Self {
        let units = self.problem.units_by_bin(holdings);
        let spaces = self.spaces.iter();
        let held = spaces.filter(|space| units[space.bin].is_some());
        Self {
            problem: self.problem,
            gauges: self.gauges.clone(),
            spaces: held.cloned().collect(),
        }
    }

    /// Measures the room for meeting `goal`, beyond what `base` takes, of each space that has none.
    pub fn measure_rooms(&mut self, goal: Goal, base: &Holdings) -> Result<(), Fault> {
        for space in 0..self.spaces.len() {
            if !self.spaces[space].rooms.is_empty() {
                continue;
            }
            let bin = self.spaces[space].bin;
            let load = self.problem.load_of_bin(bin, base);
            self.spaces[space].rooms = if self.problem.bins[bin].is_hands() {
                self.rooms_in_hand(&load, goal)?
            } else {
                vec![self.room_in_container(&load)?]
            };
        }
        Ok(())
    }

    /// Returns what the engine says that `holdings` really take up of a space, beyond `base`.
    pub fn actually_used(
        &mut self,
        space: usize,
        holdings: &Holdings,
        base: &Holdings,
    ) -> Result<Amounts, Fault> {
        let bin = self.spaces[space].bin;
        let full = self.read(bin, &self.problem.load_of_bin(bin, holdings))?;
        let empty = self.read(bin, &self.problem.load_of_bin(bin, base))?;
        Ok(difference(&full, &empty))
    }

    /// Returns one over the party's whole room on each gauge, which makes pounds and bulk
    /// comparable.
    pub fn scale(&self) -> Amounts {
        let mut scale = Amounts::default();
        for (gauge, scale) in scale.iter_mut().enumerate().take(self.gauges.len()) {
            let mut whole = 0.0;
            for space in &self.spaces {
                let rooms = space.rooms.iter().map(|room| room[gauge]);
                whole += rooms.filter(|room| room.is_finite()).fold(0.0, f64::max);
            }
            *scale = 1.0 / f64::max(whole, LEAST_ROOM);
        }
        scale
    }

    /// Measures against the carrier's packs alone, which is quick, and is all that the built-in
    /// rules make a cost depend on.
    fn measure_costs(&mut self, bin: usize) -> Result<Vec<Amounts>, Fault> {
        let problem = self.problem;
        let Bin { carrier, container } = problem.bins[bin];
        let own = &problem.loads[carrier];
        let containers = match container {
            Some(container) => vec![container],
            None => own.packs(false)?,
        };
        let mut load = emptied(own, &containers);
        let empty = self.read(bin, &load)?;

        let mut cost_of = |estimate: &mut Self, stack: usize| -> Amounts {
            let sample = Row {
                count: SAMPLE,
                // A container is the only row before the sample.
                parent: container.and(Some(0)),
                end: containers.len() + 1,
                ..*problem.row(stack)
            };
            load.suppose(|rows| {
                rows.truncate(containers.len());
                rows.push(sample);
                if let Some(parent) = sample.parent {
                    rows[parent].end = sample.end;
                }
            });
            match estimate.read(bin, &load) {
                Ok(full) if problem.allows(bin, stack) => {
                    array::from_fn(|gauge| ((full[gauge] - empty[gauge]) / SAMPLE as f64).max(0.0))
                }
                _ => BARRED,
            }
        };

        // Hands of one role mostly cost alike, so a few stacks are measured to see whether they do.
        let stacks = 0..problem.stacks.len();
        if container.is_none() && stacks.len() > 4 * PROBES {
            let probes = stacks.clone().step_by(stacks.len() / PROBES);
            let probes: Vec<_> = probes.map(|stack| (stack, cost_of(self, stack))).collect();
            for space in &self.spaces {
                let other = problem.bins[space.bin];
                let is_peer = other.is_hands() && problem.loads[other.carrier].role() == own.role();
                if is_peer
                    && probes
                        .iter()
                        .all(|(stack, cost)| is_same(cost, &space.costs[*stack]))
                {
                    return Ok(space.costs.clone());
                }
            }
        }
        Ok(stacks.map(|stack| cost_of(self, stack)).collect())
    }

    /// Returns what the gauges of a bin show. If it is a container, that is the first row of
    /// `load`.
    fn read(&mut self, bin: usize, load: &Load<'_>) -> Result<Amounts, Fault> {
        let mut used = Amounts::default();
        if self.problem.bins[bin].is_hands() {
            for (label, reading) in load.readings()? {
                self.set(&mut used, label, reading);
            }
        } else {
            for hold in load.limits_of(0)? {
                self.set(&mut used, &hold.name, hold.used);
            }
        }
        Ok(used)
    }

    fn room_in_container(&mut self, load: &Load<'_>) -> Result<Amounts, Fault> {
        let mut room = [f64::INFINITY; MOST_GAUGES];
        // Past what a container ignores, it is no better than the hands.
        let of_use = load.most_ignored(0)?;
        for hold in load.limits_of(0)? {
            let limit = hold.limit.min(of_use.unwrap_or(hold.limit));
            let left = limit.minus(hold.used).unwrap_or_default();
            self.set(&mut room, &hold.name, left.max(Num::ZERO));
        }
        Ok(room)
    }

    /// Returns a room for each gauge, in which that gauge has the first claim on the slack.
    fn rooms_in_hand(&mut self, load: &Load<'_>, goal: Goal) -> Result<Vec<Amounts>, Fault> {
        let readings = load.readings()?;
        let mut rooms = Vec::new();
        for first in 0..readings.len().clamp(1, MOST_GAUGES) {
            let rises = load.headroom(first, PRECISION, |pace| goal.is_met(pace))?;
            let mut room = [f64::INFINITY; MOST_GAUGES];
            for ((label, _), rise) in readings.iter().zip(rises) {
                self.set(&mut room, label, rise);
            }
            rooms.push(room);
        }
        rooms.dedup();
        Ok(rooms)
    }

    /// A carrier's gauge and a container's limit of the same name are one gauge.
    fn set(&mut self, amounts: &mut Amounts, name: &str, amount: Num) {
        let is_it = |known: &String| known.eq_ignore_ascii_case(name);
        let gauge = self.gauges.iter().position(is_it).unwrap_or_else(|| {
            self.gauges.push(name.to_lowercase());
            self.gauges.len() - 1
        });
        if let Some(slot) = amounts.get_mut(gauge) {
            *slot = amount.approx();
        }
    }
}

/// Returns the carrier with only these rows, side by side, and nothing in them.
fn emptied<'a>(load: &Load<'a>, kept: &[usize]) -> Load<'a> {
    let alone = |(&row, end): (&usize, usize)| Row {
        parent: None,
        end,
        ..load.rows[row]
    };
    load.refitted(kept.iter().zip(1..).map(alone).collect())
}
