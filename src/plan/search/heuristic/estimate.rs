//! A linear stand-in for the rules.

use std::array;

use super::amounts::{Amounts, BARRED, MOST_GAUGES, difference};
use crate::model::Num;
use crate::plan::puzzle::{Bin, Goal, Holdings, Puzzle};
use crate::rules::{Fault, Load, Row};

/// A cost is averaged over this many pieces, so that pools and bundles show their true rate.
const SAMPLE: u64 = 42_000;
/// Rooms are measured in steps of one over this.
const PRECISION: u64 = 100;
/// Stands for no room at all, where room is a divisor.
pub const LEAST_ROOM: f64 = 0.01;

/// A carrier's hands, or a container with limits of its own.
#[derive(Clone)]
pub struct Space {
    pub bin: usize,
    /// Gauges can trade against each other, as weight and bulk do. Each of these is one way to
    /// use up the slack, and a load must fit within any one of them.
    pub rooms: Vec<Amounts>,
    /// For one piece of each stack.
    pub costs: Vec<Amounts>,
}

/// What a piece costs in each space, and what room each space has, both found by asking the engine.
///
/// It supposes that costs add up. They need not (pools, the largest weapon, a pack that changes
/// what its contents weigh), so it may err either way, and it only steers.
///
/// Costs are measured once, by [`Self::measure`]. Rooms depend on the goal and on what is carried
/// already, so spaces have none until the estimate is *aimed*, and then at least one each.
pub struct Estimate<'p, 'a> {
    pub puzzle: &'p Puzzle<'a>,
    /// The name of each place in [`Amounts`], in lower case, in the order that they were met.
    pub gauges: Vec<String>,
    /// In the order of their bins.
    pub spaces: Vec<Space>,
}

impl<'p, 'a> Estimate<'p, 'a> {
    pub fn measure(puzzle: &'p Puzzle<'a>) -> Result<Self, Fault> {
        let mut estimate = Self {
            puzzle,
            gauges: Vec::new(),
            spaces: Vec::new(),
        };
        for bin in 0..puzzle.bins.len() {
            // A rider's hands share their mount's gauges, so they are no space of their own.
            if puzzle.bins[bin].is_hands() && puzzle.unit_starting_at(bin).is_none() {
                continue;
            }
            let costs = estimate.measure_costs(bin)?;
            estimate.spaces.push(Space {
                bin,
                rooms: Vec::new(),
                costs,
            });
        }
        Ok(estimate)
    }

    /// The spaces that there are with `base`, and the room that each has left for meeting `goal`.
    pub fn aimed(&self, goal: Goal, base: &Holdings) -> Result<Self, Fault> {
        let mut estimate = self.within(base);
        estimate.aim(goal, base)?;
        Ok(estimate)
    }

    /// Without the bags that nobody has in `holdings`.
    pub fn within(&self, holdings: &Holdings) -> Self {
        let units = self.puzzle.units_by_bin(holdings);
        let spaces = self.spaces.iter();
        let held = spaces.filter(|space| units[space.bin].is_some());
        Self {
            puzzle: self.puzzle,
            gauges: self.gauges.clone(),
            spaces: held.cloned().collect(),
        }
    }

    /// Measures each space's room for meeting `goal`, beyond what `base` takes.
    pub fn aim(&mut self, goal: Goal, base: &Holdings) -> Result<(), Fault> {
        for space in 0..self.spaces.len() {
            let bin = self.spaces[space].bin;
            let load = self.puzzle.load_of_bin(bin, base);
            self.spaces[space].rooms = if self.puzzle.bins[bin].is_hands() {
                self.rooms_in_hand(&load, goal)?
            } else {
                vec![self.room_in_container(&load)?]
            };
        }
        Ok(())
    }

    /// What the engine says that `holdings` really take up of a space, beyond `base`.
    pub fn truly_used(
        &mut self,
        space: usize,
        holdings: &Holdings,
        base: &Holdings,
    ) -> Result<Amounts, Fault> {
        let bin = self.spaces[space].bin;
        let full = self.read(bin, &self.puzzle.load_of_bin(bin, holdings))?;
        let empty = self.read(bin, &self.puzzle.load_of_bin(bin, base))?;
        Ok(difference(&full, &empty))
    }

    /// For each gauge, one over the party's whole room: what makes pounds and bulk comparable.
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

    /// Measured against the carrier's packs alone, which is quick, and is all that the built-in
    /// rules make a cost depend on.
    fn measure_costs(&mut self, bin: usize) -> Result<Vec<Amounts>, Fault> {
        let puzzle = self.puzzle;
        let Bin { carrier, container } = puzzle.bins[bin];
        let own = &puzzle.loads[carrier];
        let backdrop = match container {
            Some(container) => vec![container],
            None => own.packs(false)?,
        };
        let mut load = emptied(own, &backdrop);
        let empty = self.read(bin, &load)?;

        let mut costs = Vec::with_capacity(puzzle.stacks.len());
        for stack in 0..puzzle.stacks.len() {
            let sample = Row {
                count: SAMPLE,
                // A container is the only row of its backdrop.
                parent: container.and(Some(0)),
                end: backdrop.len() + 1,
                ..*puzzle.row(stack)
            };
            load.suppose(|rows| {
                rows.truncate(backdrop.len());
                rows.push(sample);
                if let Some(parent) = sample.parent {
                    rows[parent].end = sample.end;
                }
            });
            costs.push(match self.read(bin, &load) {
                Ok(full) if puzzle.allows(bin, stack) => {
                    array::from_fn(|gauge| ((full[gauge] - empty[gauge]) / SAMPLE as f64).max(0.0))
                }
                _ => BARRED,
            });
        }
        Ok(costs)
    }

    /// What the gauges of a bin show. If it is a container, that is the first row of `load`.
    fn read(&mut self, bin: usize, load: &Load<'_>) -> Result<Amounts, Fault> {
        let mut used = Amounts::default();
        if self.puzzle.bins[bin].is_hands() {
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

    /// One for each gauge, in which that gauge has the first claim on the slack.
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
        let mut names = self.gauges.iter();
        let gauge = match names.position(|known| known.eq_ignore_ascii_case(name)) {
            Some(gauge) => gauge,
            None => {
                self.gauges.push(name.to_lowercase());
                self.gauges.len() - 1
            }
        };
        if let Some(slot) = amounts.get_mut(gauge) {
            *slot = amount.approx();
        }
    }
}

/// The carrier with only these rows, side by side, and nothing in them.
fn emptied<'a>(load: &Load<'a>, kept: &[usize]) -> Load<'a> {
    let mut rows = Vec::new();
    for &row in kept {
        rows.push(Row {
            parent: None,
            end: rows.len() + 1,
            ..load.rows[row]
        });
    }
    load.refitted(rows)
}
