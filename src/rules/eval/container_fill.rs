//! How full a container is, as a running total, so that packing a thousand things does not weigh
//! its contents a thousand times.
//!
//! This is a short cut to what [`Load::has_room`] says, and is right only while each item can be
//! judged by itself. A house rule may break that: a limit that reads the carrier's load, or
//! contents counted with `free` or `largest`. So does a container, within another, that ignores
//! some of its own. Every answer here is then `None`, as it is for a
//! fault, and the caller must ask a whole [`Load`].

use std::collections::HashMap;

use super::boosts;
use super::load::Load;
use super::totals::Tally;
use crate::model::{Carrier, Item, Num};
use crate::rules::party_rules::Rules;
use crate::rules::set::{ById, CountingRuleId, FastHash, HoldId, Measure, Round};

/// The measure behind each of the rules' `holds`, for one carrier.
pub struct Scales(ById<HoldId, Scale>);

struct Scale {
    /// The measure without its rounding, which a [`Filling`] applies to its own sums.
    measure: Measure,
    rounding: ById<CountingRuleId, Rounding>,
}

/// What a counting rule does to a sum.
#[derive(Clone, Copy)]
struct Rounding {
    round: Option<Round>,
    /// The factor that the rounded sum is multiplied by, which is never negative.
    times: Num,
}

/// The rows that are rounded together.
#[derive(Clone, PartialEq, Eq, Hash)]
struct RoundingGroup {
    rule: CountingRuleId,
    /// The name that the rows share, or empty if the rule pools all names or does not round.
    name: String,
}

/// What some rows of one group add on one scale.
struct Portion {
    scale: HoldId,
    group: RoundingGroup,
    rounding: Rounding,
    amount: Num,
}

/// What one piece of a stack adds to a container. No portion is negative.
pub struct Demand {
    portions: Vec<Portion>,
    /// The least room that a piece takes on each scale. It is rough, and only rules out containers.
    pub least: Vec<f64>,
}

/// What a container holds, against its limits.
pub struct Filling {
    /// The fullness on each scale, or `None` where the container has no limit.
    by_scale: ById<HoldId, Option<Fullness>>,
    pub is_weightless: bool,
}

/// What a container holds on one scale.
#[derive(Default)]
struct Fullness {
    limit: Num,
    total: Num,
    /// The sum of each group, before rounding.
    groups: HashMap<RoundingGroup, Num, FastHash>,
    /// The sum of its portions' least amounts, which `total` is never below.
    least: f64,
}

/// What more of a portion would do.
struct Increase {
    /// The new sum of its group, before rounding.
    group_sum: Num,
    /// How much the container's total rises.
    rise: Num,
}

impl Scales {
    pub fn new(rules: &Rules, carrier: &Carrier) -> Option<Self> {
        // Gear that changes its bearer can change a limit, and a packed bag takes things too.
        let whole = Load::alone(rules, carrier);
        let mut packed = (0..whole.rows.len()).filter(|&row| whole.rows[row].parent.is_some());
        if !boosts::boosts(&whole).is_empty()
            || packed.any(|row| whole.is_weightless(row) != Ok(false))
        {
            return None;
        }
        let load = Load::with_rows(rules, carrier, Vec::new());
        let mut scales = ById::default();
        for hold in rules.set.holds.values() {
            scales.push(Scale::new(&load, load.measure(hold.measure).ok()??)?);
        }
        unless_totals_were_read(&load, Self(scales))
    }

    /// Whether what goes into a container adds as much to those around it.
    pub fn add_up_outwards(&self) -> bool {
        let mut scales = self.0.values().iter();
        scales.all(|scale| scale.measure.ignores.is_none())
    }

    pub fn demand(&self, rules: &Rules, carrier: &Carrier, item: &Item) -> Option<Demand> {
        // Contents stay with one part of a stack that is split, so its pieces are not alike.
        if item.count > 1 && !item.contents.is_empty() {
            return None;
        }
        let mut load = Load::with_one_item(rules, carrier, item, false);
        load.rows[0].count = 1;
        let mut demand = Demand {
            portions: Vec::new(),
            least: Vec::new(),
        };
        for (id, scale) in self.0.with_ids() {
            let tally = Tally::carried(&load, &scale.measure).ok()?;
            let portions = scale.portions(id, &load, &tally)?;
            demand.least.push(portions.iter().map(Portion::least).sum());
            demand.portions.extend(portions);
        }
        unless_totals_were_read(&load, demand)
    }

    pub fn filling(
        &self,
        rules: &Rules,
        carrier: &Carrier,
        container: &Item,
        is_outermost: bool,
    ) -> Option<Filling> {
        let load = Load::with_one_item(rules, carrier, container, is_outermost);
        let limits = load.limits_of(0).ok()?;
        let mut filling = Filling {
            by_scale: ById::default(),
            is_weightless: load.is_weightless(0).ok()?,
        };
        for (id, scale) in self.0.with_ids() {
            let name = rules.set.holds.name(id);
            let Some(hold) = limits.iter().find(|hold| hold.name == name) else {
                filling.by_scale.push(None);
                continue;
            };
            let mut fullness = Fullness {
                limit: hold.limit,
                ..Fullness::default()
            };
            let tally = Tally::inside(&load, &scale.measure, 0).ok()?;
            for portion in scale.portions(id, &load, &tally)? {
                fullness.add(&portion, 1)?;
            }
            filling.by_scale.push(Some(fullness));
        }
        unless_totals_were_read(&load, filling)
    }
}

/// Discards an answer that needed a total, because it could differ beside other gear.
fn unless_totals_were_read<T>(load: &Load<'_>, answer: T) -> Option<T> {
    if load.has_read_totals() {
        None
    } else {
        Some(answer)
    }
}

impl Scale {
    fn new<'a>(load: &Load<'a>, whole: &'a Measure) -> Option<Self> {
        let mut rounding = ById::default();
        for rule in whole.rules.values() {
            let times = match &rule.times {
                Some(times) => load.for_carrier().needed(times).ok()?,
                None => Num::ONE,
            };
            if rule.free.is_some() || rule.counts_one_piece() || times < Num::ZERO {
                return None;
            }
            let round = rule.round;
            rounding.push(Rounding { round, times });
        }
        let mut measure = whole.clone();
        for rule in measure.rules.values_mut() {
            (rule.round, rule.times) = (None, None);
        }
        Some(Self { measure, rounding })
    }

    /// Makes one portion for each rounding group among the tally's shares.
    fn portions(&self, id: HoldId, load: &Load<'_>, tally: &Tally) -> Option<Vec<Portion>> {
        if !tally.reliefs.is_empty() {
            return None;
        }
        let mut sums: HashMap<(CountingRuleId, &str), Num, FastHash> = HashMap::default();
        for share in &tally.shares {
            let amount = share.amount.unwrap_or_default();
            if amount < Num::ZERO {
                return None;
            }
            let is_by_name =
                self.rounding[share.rule].round.is_some() && !self.measure.rules[share.rule].pool;
            let name = if is_by_name {
                load.rows[share.row].catalogue_name()
            } else {
                ""
            };
            let sum = sums.entry((share.rule, name)).or_default();
            *sum = sum.plus(amount).ok()?;
        }
        let mut portions = Vec::new();
        for ((rule, name), amount) in sums {
            let name = name.to_string();
            portions.push(Portion {
                scale: id,
                group: RoundingGroup { rule, name },
                rounding: self.rounding[rule],
                amount,
            });
        }
        Some(portions)
    }
}

impl Portion {
    /// A lower bound on what the portion adds. One that is rounded down may add nothing.
    fn least(&self) -> f64 {
        if self.rounding.round == Some(Round::Down) {
            0.0
        } else {
            self.amount.approx() * self.rounding.times.approx()
        }
    }

    fn rounded(&self, sum: Num) -> Option<Num> {
        let Rounding { round, times } = self.rounding;
        round
            .map_or(sum, |round| round.apply(sum))
            .times(times)
            .ok()
    }
}

impl Fullness {
    fn adding(&self, portion: &Portion, count: u64) -> Option<Increase> {
        let before = self.groups.get(&portion.group).copied().unwrap_or_default();
        let after = before.plus(portion.amount.times(count.into()).ok()?).ok()?;
        Some(Increase {
            group_sum: after,
            rise: portion
                .rounded(after)?
                .minus(portion.rounded(before)?)
                .ok()?,
        })
    }

    fn add(&mut self, portion: &Portion, count: u64) -> Option<()> {
        let Increase { group_sum, rise } = self.adding(portion, count)?;
        self.groups.insert(portion.group.clone(), group_sum);
        self.total = self.total.plus(rise).ok()?;
        self.least += portion.least() * count as f64;
        Some(())
    }
}

impl Filling {
    /// Whether the container would be within its own limits with `count` more pieces.
    pub fn has_room(&self, demand: &Demand, count: u64) -> Option<bool> {
        for (scale, fullness) in self.by_scale.with_ids() {
            let Some(fullness) = fullness else { continue };
            let mut total = fullness.total;
            for portion in demand
                .portions
                .iter()
                .filter(|portion| portion.scale == scale)
            {
                total = total.plus(fullness.adding(portion, count)?.rise).ok()?;
            }
            if total > fullness.limit {
                return Some(false);
            }
        }
        Some(true)
    }

    pub fn add(&mut self, demand: &Demand, count: u64) -> Option<()> {
        for portion in &demand.portions {
            if let Some(fullness) = &mut self.by_scale[portion.scale] {
                fullness.add(portion, count)?;
            }
        }
        Some(())
    }

    /// The room on each scale: no less than the [`Demand::least`] of anything that still fits.
    pub fn most_room(&self) -> Vec<f64> {
        /// The margin, as a share of the limit. It is far more than the error of adding up floats.
        const SLACK: f64 = 1e-9;
        let mut rooms = Vec::new();
        for fullness in self.by_scale.values() {
            rooms.push(match fullness {
                None => f64::INFINITY,
                Some(fullness) if fullness.total > fullness.limit => -1.0,
                Some(fullness) => fullness.limit.approx() * (1.0 + SLACK) - fullness.least,
            });
        }
        rooms
    }
}
