//! How full a container is, as a running total, so that packing a thousand things does not weigh
//! its contents a thousand times.
//!
//! This is a short cut to what [`Load::has_room`] says, and holds only while each item can be
//! judged by itself. A house rule may break that: a limit that reads the carrier's load, or
//! contents counted with `free` or `largest`. Every answer here is then `None`, as it is for a
//! fault, and the caller must ask a whole [`Load`].

use std::collections::HashMap;

use super::measure::Share;
use super::ruleset::{Definition, Measure};
use super::spec::Round;
use super::{Load, Role, Row, Rules};
use crate::model::{Carrier, Item, Num};

impl<'a> Load<'a> {
    /// One of a carrier's items, with what is in it and nothing else.
    pub fn of_item(
        rules: &'a Rules,
        carrier: &'a Carrier,
        item: &'a Item,
        is_outermost: bool,
    ) -> Self {
        let mut load = Self::with_rows(rules, carrier, Vec::new());
        let can_equip = is_outermost && load.role() != Some(Role::Stash);
        load.rows = Row::all(rules, std::slice::from_ref(item), can_equip);
        load
    }

    /// Whether anything asked so far needed a total over the gear. If not, the answers would be
    /// the same beside any other gear.
    pub fn has_read_totals(&self) -> bool {
        self.known()
            .iter()
            .any(|(entry, _)| matches!(self.definition(*entry), Ok(Some(Definition::Measure(_)))))
    }

    /// For each line of the rules' `put_away`, whether it applies to this row.
    pub fn lines_that_send(&self, row: usize) -> Option<Vec<bool>> {
        self.rules
            .set
            .put_away
            .iter()
            .map(|line| self.holds(line.when.as_ref(), Some(row)).ok())
            .collect()
    }

    /// For each line of the rules' `put_away`, whether it leads into this container.
    pub fn lines_that_fill(&self, container: usize) -> Option<Vec<bool>> {
        self.rules
            .set
            .put_away
            .iter()
            .map(|line| self.holds(Some(&line.into), Some(container)).ok())
            .collect()
    }
}

/// The measure behind each of the rules' `holds`, for one carrier.
pub struct Scales(Vec<Scale>);

struct Scale {
    /// Without its rounding, which a [`Filling`] applies to its own sums.
    measure: Measure,
    /// Of each counting rule.
    rounding: Vec<Option<Round>>,
}

/// What one row adds on one scale.
struct Part {
    scale: usize,
    /// The rows that are rounded together: their counting rule, and their name unless it pools them.
    group: (usize, String),
    round: Option<Round>,
    amount: Num,
}

/// What one piece of a stack adds to a container. No part is negative.
pub struct Demand {
    parts: Vec<Part>,
    /// On each scale, what it takes at the least. Rough, for passing over what is plainly too full.
    pub least: Vec<f64>,
}

/// What a container holds, against its limits.
pub struct Filling {
    /// On each scale, where the container has a limit.
    levels: Vec<Option<Level>>,
    pub is_weightless: bool,
}

#[derive(Default)]
struct Level {
    limit: Num,
    total: Num,
    /// The sum of each group, before rounding.
    groups: HashMap<(usize, String), Num>,
    /// The sum of its parts' least amounts, which `total` is never below.
    least: f64,
}

impl Scales {
    pub fn new(rules: &Rules, carrier: &Carrier) -> Option<Self> {
        let load = Load::with_rows(rules, carrier, Vec::new());
        let mut scales = Vec::new();
        for hold in rules.set.holds.values() {
            let mut measure = load.measure(hold.measure).ok()??.clone();
            if measure
                .rules
                .iter()
                .any(|rule| rule.free.is_some() || rule.largest)
            {
                return None;
            }
            let rounding = measure
                .rules
                .iter_mut()
                .map(|rule| rule.round.take())
                .collect();
            scales.push(Scale { measure, rounding });
        }
        (!load.has_read_totals()).then_some(Self(scales))
    }

    pub fn demand(&self, rules: &Rules, carrier: &Carrier, item: &Item) -> Option<Demand> {
        // Contents stay with one part of a stack that is split, so its pieces are not alike.
        if item.count > 1 && !item.contents.is_empty() {
            return None;
        }
        let mut load = Load::of_item(rules, carrier, item, false);
        load.rows[0].count = 1;
        let mut demand = Demand {
            parts: Vec::new(),
            least: Vec::new(),
        };
        for (index, scale) in self.0.iter().enumerate() {
            let tally = load.carried(&scale.measure).ok()?;
            let parts = scale.parts(index, &load, &tally.shares)?;
            demand.least.push(parts.iter().map(Part::least).sum());
            demand.parts.extend(parts);
        }
        (!load.has_read_totals()).then_some(demand)
    }

    pub fn filling(
        &self,
        rules: &Rules,
        carrier: &Carrier,
        container: &Item,
        is_outermost: bool,
    ) -> Option<Filling> {
        let load = Load::of_item(rules, carrier, container, is_outermost);
        let limits = load.limits_of(0).ok()?;
        let mut filling = Filling {
            levels: Vec::new(),
            is_weightless: load.is_weightless(0).ok()?,
        };
        for (index, (name, scale)) in rules.set.holds.keys().zip(&self.0).enumerate() {
            let Some(hold) = limits.iter().find(|hold| hold.name == *name) else {
                filling.levels.push(None);
                continue;
            };
            let mut level = Level {
                limit: hold.limit,
                ..Level::default()
            };
            let tally = load.inside(&scale.measure, 0).ok()?;
            for part in scale.parts(index, &load, &tally.shares)? {
                level.add(&part, 1)?;
            }
            filling.levels.push(Some(level));
        }
        (!load.has_read_totals()).then_some(filling)
    }
}

impl Scale {
    fn parts(&self, scale: usize, load: &Load<'_>, shares: &[Share]) -> Option<Vec<Part>> {
        let mut parts: HashMap<(usize, &str), Num> = HashMap::new();
        for share in shares {
            let amount = share.amount.unwrap_or_default();
            if amount < Num::ZERO {
                return None;
            }
            let is_by_name =
                self.rounding[share.rule].is_some() && !self.measure.rules[share.rule].pool;
            let name = if is_by_name {
                load.rows[share.row].catalogue_name()
            } else {
                ""
            };
            let sum = parts.entry((share.rule, name)).or_default();
            *sum = sum.plus(amount).ok()?;
        }
        let mut merged = Vec::new();
        for ((rule, name), amount) in parts {
            merged.push(Part {
                scale,
                group: (rule, name.to_string()),
                round: self.rounding[rule],
                amount,
            });
        }
        Some(merged)
    }
}

impl Part {
    /// What is rounded down may come to nothing.
    fn least(&self) -> f64 {
        if matches!(self.round, Some(Round::Down)) {
            0.0
        } else {
            self.amount.approx()
        }
    }

    fn rounded(&self, sum: Num) -> Num {
        match self.round {
            Some(Round::Up) => Num::whole(sum.ceil()),
            Some(Round::Down) => Num::whole(sum.floor()),
            None => sum,
        }
    }
}

impl Level {
    /// The sum of a part's group with `count` more of it, and how much that adds to the total.
    fn with(&self, part: &Part, count: u64) -> Option<(Num, Num)> {
        let before = self.groups.get(&part.group).copied().unwrap_or_default();
        let after = before.plus(part.amount.times(count.into()).ok()?).ok()?;
        Some((after, part.rounded(after).minus(part.rounded(before)).ok()?))
    }

    fn add(&mut self, part: &Part, count: u64) -> Option<()> {
        let (sum, rise) = self.with(part, count)?;
        self.groups.insert(part.group.clone(), sum);
        self.total = self.total.plus(rise).ok()?;
        self.least += part.least() * count as f64;
        Some(())
    }
}

impl Filling {
    /// Whether it would be within its own limits with `count` more pieces.
    pub fn has_room(&self, demand: &Demand, count: u64) -> Option<bool> {
        for (scale, level) in self.levels.iter().enumerate() {
            let Some(level) = level else { continue };
            let mut total = level.total;
            for part in demand.parts.iter().filter(|part| part.scale == scale) {
                let (_, rise) = level.with(part, count)?;
                total = total.plus(rise).ok()?;
            }
            if total > level.limit {
                return Some(false);
            }
        }
        Some(true)
    }

    pub fn add(&mut self, demand: &Demand, count: u64) -> Option<()> {
        for part in &demand.parts {
            if let Some(level) = &mut self.levels[part.scale] {
                level.add(part, count)?;
            }
        }
        Some(())
    }

    /// On each scale, no less than the [`Demand::least`] of anything that still fits.
    pub fn most_room(&self) -> Vec<f64> {
        /// Far more than the error of adding up floats, as a share of the limit.
        const SLACK: f64 = 1e-9;
        let mut rooms = Vec::new();
        for level in &self.levels {
            rooms.push(match level {
                None => f64::INFINITY,
                Some(level) if level.total > level.limit => -1.0,
                Some(level) => level.limit.approx() * (1.0 + SLACK) - level.least,
            });
        }
        rooms
    }
}
