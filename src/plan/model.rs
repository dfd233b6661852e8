//! A linear stand-in for the rules: what a piece costs in each place, and what room each place
//! has, both measured by asking the engine. It only steers; the engine has the last word.

use super::puzzle::{Bin, Goal, Holdings, Puzzle};
use crate::model::Num;
use crate::rules::{Fault, Load, Row};

/// Gauges past this many are left to the engine's verdict.
const MOST_GAUGES: usize = 3;
/// A cost is averaged over this many pieces, so that pools and bundles show their true rate.
const SAMPLE: u64 = 42_000;
/// Rooms are measured to a hundredth.
const FINENESS: u64 = 100;
/// Forgives floating-point error, and is far below any real figure.
const SLACK: f64 = 1e-7;

/// The cost of a piece in a space that it may not enter.
const BARRED: Amounts = [f64::MAX; MOST_GAUGES];

/// One number for each gauge, such as weight and bulk.
pub type Amounts = [f64; MOST_GAUGES];

pub fn dot(a: &Amounts, b: &Amounts) -> f64 {
    a.iter()
        .zip(b)
        .map(|(a, b)| if *a == 0.0 || *b == 0.0 { 0.0 } else { a * b })
        .sum()
}

/// `room` after `count` pieces go in; a negative count takes them out.
pub fn less(room: &Amounts, cost: &Amounts, count: f64) -> Amounts {
    std::array::from_fn(|gauge| room[gauge] - cost[gauge] * count)
}

pub fn fitting(room: &Amounts, cost: &Amounts, most: u64) -> u64 {
    // Even endless room does not take what is barred.
    if cost[0] == BARRED[0] {
        return 0;
    }
    let each = room
        .iter()
        .zip(cost)
        .filter(|(_, cost)| **cost > 0.0)
        .map(|(room, cost)| ((room + SLACK) / cost) as u64);
    each.fold(most, u64::min)
}

/// A carrier's hands, or a container with limits of its own.
#[derive(Clone)]
pub struct Space {
    pub bin: usize,
    /// Gauges can trade against each other, as weight and bulk do. Each of these is one way to
    /// use up the slack, starting from a bin that holds no stack.
    pub rooms: Vec<Amounts>,
    /// For one piece of each stack.
    pub costs: Vec<Amounts>,
}

pub struct Model<'p, 'a> {
    pub puzzle: &'p Puzzle<'a>,
    pub gauges: Vec<String>,
    pub spaces: Vec<Space>,
}

impl<'p, 'a> Model<'p, 'a> {
    /// Only the costs. [`Self::aimed`] adds the rooms.
    pub fn measure(puzzle: &'p Puzzle<'a>) -> Result<Self, Fault> {
        let mut model = Self {
            puzzle,
            gauges: Vec::new(),
            spaces: Vec::new(),
        };
        for bin in 0..puzzle.bins.len() {
            // A rider's hands share their mount's gauges, so they are no space of their own.
            if puzzle.bins[bin].container.is_some()
                || puzzle.units.iter().any(|unit| unit.bins.start == bin)
            {
                let costs = model.costs(bin)?;
                model.spaces.push(Space {
                    bin,
                    rooms: Vec::new(),
                    costs,
                });
            }
        }
        Ok(model)
    }

    /// Without the bags that nobody has in `holdings`.
    pub fn within(&self, holdings: &Holdings) -> Self {
        let units = self.puzzle.units_by_bin(holdings);
        let spaces = self
            .spaces
            .iter()
            .filter(|space| units[space.bin].is_some())
            .cloned()
            .collect();
        Self {
            puzzle: self.puzzle,
            gauges: self.gauges.clone(),
            spaces,
        }
    }

    /// The spaces that there are with `base`, and the room that each has left for meeting `goal`.
    pub fn aimed(&self, goal: Goal, base: &Holdings) -> Result<Self, Fault> {
        let mut model = self.within(base);
        model.aim(goal, base)?;
        Ok(model)
    }

    fn amounts(
        &mut self,
        readings: impl IntoIterator<Item = (String, Num)>,
        otherwise: f64,
    ) -> Amounts {
        let mut amounts = [otherwise; MOST_GAUGES];
        for (name, amount) in readings {
            let known = self
                .gauges
                .iter()
                .position(|gauge| gauge.eq_ignore_ascii_case(&name));
            let gauge = known.unwrap_or(self.gauges.len());
            self.gauges
                .extend(known.is_none().then(|| name.to_lowercase()));
            amounts
                .get_mut(gauge)
                .into_iter()
                .for_each(|slot| *slot = amount.approx());
        }
        amounts
    }

    fn read(&mut self, load: &Load<'_>, container: Option<usize>) -> Result<Amounts, Fault> {
        Ok(match container {
            Some(container) => self.amounts(
                load.limits_of(container)?
                    .into_iter()
                    .map(|hold| (hold.name, hold.used)),
                0.0,
            ),
            None => self.amounts(
                load.readings()?
                    .into_iter()
                    .map(|(label, value)| (label.to_string(), value)),
                0.0,
            ),
        })
    }

    /// Measured against the carrier's packs alone, which is quick, and is all that the built-in
    /// rules make a cost depend on.
    fn costs(&mut self, bin: usize) -> Result<Vec<Amounts>, Fault> {
        let puzzle = self.puzzle;
        let Bin { carrier, container } = puzzle.bins[bin];
        let own = &puzzle.loads[carrier];
        let kept = container.map_or_else(|| own.packs(false), |container| Ok(vec![container]))?;
        let base: Vec<Row<'a>> = kept
            .iter()
            .enumerate()
            .map(|(at, &row)| Row {
                parent: None,
                end: at + 1,
                ..own.rows[row]
            })
            .collect();
        let (inside, kept) = (container.map(|_| 0), base.len());
        let mut load = Load::with_rows(own.rules, own.carrier, base);
        let empty = self.read(&load, inside)?;
        let mut costs = Vec::with_capacity(puzzle.stacks.len());
        for stack in 0..puzzle.stacks.len() {
            load.suppose(|rows| {
                rows.truncate(kept);
                rows.push(Row {
                    count: SAMPLE,
                    parent: inside,
                    end: kept + 1,
                    ..*puzzle.row(stack)
                });
                inside
                    .into_iter()
                    .for_each(|container| rows[container].end = kept + 1);
            });
            let full = self
                .read(&load, inside)
                .ok()
                .filter(|_| puzzle.allows(bin, stack));
            costs.push(full.map_or(BARRED, |full| {
                std::array::from_fn(|gauge| ((full[gauge] - empty[gauge]) / SAMPLE as f64).max(0.0))
            }));
        }
        Ok(costs)
    }

    /// The space as it is with `holdings`, and which row of that is its container.
    fn view(&self, space: usize, holdings: &Holdings) -> (Load<'a>, Option<usize>) {
        let bin = self.spaces[space].bin;
        (
            self.puzzle.load_of_bin(bin, holdings),
            self.puzzle.bins[bin].container.map(|_| 0),
        )
    }

    /// What the engine says that `holdings` really take up of a space, beyond `base`.
    pub fn truly_used(
        &mut self,
        space: usize,
        holdings: &Holdings,
        base: &Holdings,
    ) -> Result<Amounts, Fault> {
        let [(full, container), (empty, same)] =
            [holdings, base].map(|holdings| self.view(space, holdings));
        Ok(less(
            &self.read(&full, container)?,
            &self.read(&empty, same)?,
            1.0,
        ))
    }

    /// Measures each space's room for meeting `goal`, beyond what `base` takes.
    pub fn aim(&mut self, goal: Goal, base: &Holdings) -> Result<(), Fault> {
        for space in 0..self.spaces.len() {
            let (load, container) = self.view(space, base);
            let mut rooms = Vec::new();
            if let Some(container) = container {
                let left = load.limits_of(container)?.into_iter().map(|hold| {
                    (
                        hold.name,
                        hold.limit
                            .minus(hold.used)
                            .unwrap_or_default()
                            .max(Num::ZERO),
                    )
                });
                rooms.push(self.amounts(left, f64::INFINITY));
            } else {
                let labels: Vec<String> = load
                    .readings()?
                    .into_iter()
                    .map(|(label, _)| label.to_string())
                    .collect();
                for first in 0..labels.len().clamp(1, MOST_GAUGES) {
                    let room = load.room(first, FINENESS, |pace| goal.is_met(pace))?;
                    rooms.push(self.amounts(labels.iter().cloned().zip(room), f64::INFINITY));
                }
                rooms.dedup();
            }
            self.spaces[space].rooms = rooms;
        }
        Ok(())
    }

    /// For each gauge, one over the party's whole room: what makes pounds and bulk comparable.
    pub fn scale(&self) -> Amounts {
        let room = |gauge: usize| {
            self.spaces
                .iter()
                .map(|space| {
                    space
                        .rooms
                        .iter()
                        .map(|room| room[gauge])
                        .filter(|room| room.is_finite())
                        .fold(0.0, f64::max)
                })
                .sum::<f64>()
        };
        std::array::from_fn(|gauge| {
            if gauge < self.gauges.len() {
                1.0 / room(gauge).max(0.01)
            } else {
                0.0
            }
        })
    }
}
