//! Totals over items. Like things are pooled before any rounding, so neither the order of the
//! items nor how their stacks are split can change a load. Only a container that ignores some of
//! its contents has them totalled apart.

use std::cmp::Reverse;
use std::ops::Range;

use super::load::Load;
use crate::model::Num;
use crate::rules::set::{ById, CountingRule, CountingRuleId, Fault, Measure};

/// A measure over some rows, with what went into it.
#[derive(Default)]
pub struct Tally {
    pub total: Num,
    /// What each row adds, in the order of the rows. A row that no rule matches has no share.
    pub shares: Vec<Share>,
    /// What each counting rule came to.
    pub by_rule: ById<CountingRuleId, Num>,
    pub by_rider: Vec<Num>,
    /// What is taken off the shares' sum, the innermost container first.
    pub reliefs: Vec<Relief>,
}

/// The part of a container's contents that it ignores.
pub struct Relief {
    pub container: usize,
    pub amount: Num,
}

/// What one row adds.
pub struct Share {
    pub row: usize,
    pub rule: CountingRuleId,
    /// The amount that the row adds, or `None` if a figure is unknown.
    pub amount: Option<Num>,
    pub is_guessed: bool,
    /// What one piece counts as.
    piece: Option<Num>,
    /// How many pieces of its group do not count.
    free: u64,
}

/// Where the rows that are totalled are.
#[derive(Clone, Copy)]
enum Whereabouts {
    Carried,
    Dropped,
}

impl Tally {
    /// Totals a measure over all that is carried, riders included.
    pub fn carried<'a>(load: &Load<'a>, measure: &'a Measure) -> Result<Self, Fault> {
        let mut tally = Self::over(load, measure, 0..load.rows.len(), Whereabouts::Carried)?;
        let Some(each_rider) = &measure.riders else {
            return Ok(tally);
        };
        for rider in load.passengers() {
            let Some(amount) = rider.for_carrier().number(each_rider)? else {
                let name = &rider.carrier.name;
                return Err(Fault::Sheet(format!(
                    "what {name} weighs as a rider is not known. Set `body` for {name}."
                )));
            };
            let amount = amount.over(rider.bearers.into())?;
            tally.total = tally.total.plus(amount)?;
            tally.by_rider.push(amount);
        }
        Ok(tally)
    }

    /// Totals a measure over a container's contents, whether or not the container is dropped.
    pub fn inside<'a>(
        load: &Load<'a>,
        measure: &'a Measure,
        container: usize,
    ) -> Result<Self, Fault> {
        let row = &load.rows[container];
        let whereabouts = if row.dropped {
            Whereabouts::Dropped
        } else {
            Whereabouts::Carried
        };
        Self::over(load, measure, container + 1..row.end, whereabouts)
    }

    /// Totals a measure over a dropped row and its contents, as if it were picked up.
    pub fn as_if_carried<'a>(
        load: &Load<'a>,
        measure: &'a Measure,
        row: usize,
    ) -> Result<Self, Fault> {
        Self::over(load, measure, row..load.rows[row].end, Whereabouts::Dropped)
    }

    fn over<'a>(
        load: &Load<'a>,
        measure: &'a Measure,
        rows: Range<usize>,
        whereabouts: Whereabouts,
    ) -> Result<Self, Fault> {
        let mut tally = Self::default();
        let compartments = tally.find_shares(load, measure, rows, whereabouts)?;
        for (id, rule) in measure.rules.with_ids() {
            let shares = tally.shares.iter_mut();
            let mut matched: Vec<&mut Share> = shares.filter(|share| share.rule == id).collect();
            let sum = count_by_rule(load, rule, &mut matched)?;
            let sum = multiply(load, rule, &mut matched, sum)?;
            tally.by_rule.push(sum);
            tally.total = tally.total.plus(sum)?;
        }
        if !compartments.is_empty() {
            for most in compartments {
                tally.absorb(Self::inside(load, measure, most.container)?, most)?;
            }
            tally.shares.sort_by_cached_key(|share| share.row);
        }
        Ok(tally)
    }

    /// Notes each row that counts, with its rule but not yet its amount. Returns the containers
    /// that ignore some of their contents, each with the most that it does, and leaves those out.
    fn find_shares<'a>(
        &mut self,
        load: &Load<'a>,
        measure: &'a Measure,
        rows: Range<usize>,
        whereabouts: Whereabouts,
    ) -> Result<Vec<Relief>, Fault> {
        let mut compartments = Vec::new();
        let mut index = rows.start;
        while index < rows.end {
            let row = &load.rows[index];
            let is_apart = match whereabouts {
                Whereabouts::Carried => row.dropped,
                // Within what is dropped, only a thing dropped out of its container is apart.
                Whereabouts::Dropped => row.item.dropped && row.parent.is_some(),
            };
            if is_apart {
                index = row.end;
                continue;
            }
            let mut hides_contents = load.has_contents(index) && load.is_weightless(index)?;
            if load.has_contents(index)
                && !hides_contents
                && let Some(amount) = most_ignored(load, measure, index)?
            {
                let container = index;
                compartments.push(Relief { container, amount });
                hides_contents = true;
            }
            if row.count > 0 {
                self.shares.extend(share_of(load, measure, index)?);
            }
            index = if hides_contents { row.end } else { index + 1 };
        }
        Ok(compartments)
    }

    /// Adds a container's contents, less the `most` that it ignores.
    fn absorb(&mut self, contents: Self, most: Relief) -> Result<(), Fault> {
        let amount = most.amount.min(contents.total).max(Num::ZERO);
        self.total = self.total.plus(contents.total.minus(amount)?)?;
        for (id, sum) in contents.by_rule.with_ids() {
            self.by_rule[id] = self.by_rule[id].plus(*sum)?;
        }
        self.shares.extend(contents.shares);
        self.reliefs.extend(contents.reliefs);
        self.reliefs.push(Relief { amount, ..most });
        Ok(())
    }
}

/// The most that a container ignores of its contents, or `None` if it ignores nothing.
pub fn most_ignored<'a>(
    load: &Load<'a>,
    measure: &'a Measure,
    container: usize,
) -> Result<Option<Num>, Fault> {
    let Some(ignores) = &measure.ignores else {
        return Ok(None);
    };
    let most = load.for_row(container).number(ignores)?;
    Ok(most.filter(|most| *most > Num::ZERO))
}

/// Applies the rule's `times` to its shares and their sum.
fn multiply<'a>(
    load: &Load<'a>,
    rule: &'a CountingRule,
    shares: &mut [&mut Share],
    sum: Num,
) -> Result<Num, Fault> {
    let Some(times) = rule.times.as_ref().filter(|_| !shares.is_empty()) else {
        return Ok(sum);
    };
    let factor = load.for_carrier().needed(times)?;
    for amount in shares.iter_mut().filter_map(|share| share.amount.as_mut()) {
        *amount = amount.times(factor)?;
    }
    Ok(sum.times(factor)?)
}

fn share_of<'a>(load: &Load<'a>, measure: &'a Measure, row: usize) -> Result<Option<Share>, Fault> {
    let item = load.for_row(row);
    for (id, rule) in measure.rules.with_ids() {
        if !item.meets(&rule.when)? {
            continue;
        }
        load.has_guessed.set(false);
        let mut piece = match &rule.each {
            Some(each) => item.number(each)?,
            None => Some(Num::ONE),
        };
        let is_guessed = load.has_guessed.get();
        if let Some(per) = &rule.per {
            piece = match (piece, item.number(per)?) {
                (Some(each), Some(divisor)) => match each.over(divisor) {
                    Ok(piece) => Some(piece),
                    Err(error) => return Err(Fault::from(error).placed(&per.origin)),
                },
                _ => None,
            };
        }
        let free = match &rule.free {
            Some(free) => item.number(free)?.unwrap_or_default(),
            None => Num::ZERO,
        };
        return Ok(Some(Share {
            row,
            rule: id,
            amount: None,
            is_guessed,
            piece,
            free: u64::try_from(free.floor()).unwrap_or(0),
        }));
    }
    Ok(None)
}

/// Gives each share that the rule matched its amount, and adds them up.
fn count_by_rule(
    load: &Load<'_>,
    rule: &CountingRule,
    shares: &mut [&mut Share],
) -> Result<Num, Fault> {
    let is_plain_sum = rule.round.is_none() && rule.free.is_none() && !rule.counts_one_piece();
    if is_plain_sum {
        return count_group(load, rule, shares);
    }
    if rule.pool || rule.largest {
        shares.sort_by_cached_key(|share| Reverse(share.piece));
        return count_group(load, rule, shares);
    }
    let rows = &load.rows;
    shares.sort_by_cached_key(|share| (rows[share.row].catalogue_name(), Reverse(share.piece)));
    let mut sum = Num::ZERO;
    for group in
        shares.chunk_by_mut(|a, b| rows[a.row].catalogue_name() == rows[b.row].catalogue_name())
    {
        sum = sum.plus(count_group(load, rule, group)?)?;
    }
    Ok(sum)
}

/// `group` is sorted largest first, so the free pieces are the largest.
fn count_group(
    load: &Load<'_>,
    rule: &CountingRule,
    group: &mut [&mut Share],
) -> Result<Num, Fault> {
    let mut free = group.iter().map(|share| share.free).max().unwrap_or(0);
    let mut wanted = if rule.counts_one_piece() { 1 } else { u64::MAX };
    let mut sum = Num::ZERO;
    for share in group.iter_mut() {
        let count = load.rows[share.row].count;
        let counted = count.saturating_sub(free).min(wanted);
        free = free.saturating_sub(count);
        wanted -= counted;
        if let Some(piece) = share.piece {
            let amount = piece.times(counted.into())?;
            share.amount = Some(amount);
            sum = sum.plus(amount)?;
        }
    }
    let Some(round) = rule.round else {
        return Ok(sum);
    };
    let rounded = round.apply(sum);
    spread_rounding(group, rounded.minus(sum)?)?;
    Ok(rounded)
}

/// The largest stacks bear the rounding, so that the rows on a sheet add up to its total.
fn spread_rounding(group: &mut [&mut Share], mut difference: Num) -> Result<(), Fault> {
    group.sort_by_cached_key(|share| Reverse(share.amount));
    for amount in group.iter_mut().filter_map(|share| share.amount.as_mut()) {
        // Rounding down takes no stack below nothing.
        let most_taken = amount.negated().min(Num::ZERO);
        let borne = difference.max(most_taken);
        *amount = amount.plus(borne)?;
        difference = difference.minus(borne)?;
    }
    Ok(())
}
