//! Totals over items. Like things are pooled before any rounding, so neither the order of the
//! items nor how their stacks are split can change a load.

use std::cmp::Reverse;
use std::ops::Range;

use super::load::Load;
use crate::model::Num;
use crate::order::Arrange;
use crate::rules::set::{ById, CountingRule, CountingRuleId, Fault, Measure};

/// A measure over some rows, with what went into it.
#[derive(Default)]
pub struct Tally {
    pub total: Num,
    /// In the order of the rows. One that no rule matches has none.
    pub shares: Vec<Share>,
    /// What each counting rule came to.
    pub by_rule: ById<CountingRuleId, Num>,
    pub by_rider: Vec<Num>,
}

/// What one row adds.
pub struct Share {
    pub row: usize,
    pub rule: CountingRuleId,
    /// `None` if a figure is unknown.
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
    /// Over all that is carried, riders included.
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

    /// Over a container's contents, whether or not the container is dropped.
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

    /// Over a dropped row and its contents, as if it were picked up.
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
        let mut tally = Self {
            shares: shares_of(load, measure, rows, whereabouts)?,
            ..Self::default()
        };
        for (id, rule) in measure.rules.with_ids() {
            let shares = tally.shares.iter_mut();
            let mut matched: Vec<&mut Share> = shares.filter(|share| share.rule == id).collect();
            let sum = count_by_rule(load, rule, &mut matched)?;
            tally.by_rule.push(sum);
            tally.total = tally.total.plus(sum)?;
        }
        Ok(tally)
    }
}

/// Each row that counts, with its rule but not yet its amount.
fn shares_of<'a>(
    load: &Load<'a>,
    measure: &'a Measure,
    rows: Range<usize>,
    whereabouts: Whereabouts,
) -> Result<Vec<Share>, Fault> {
    let mut shares = Vec::new();
    let mut index = rows.start;
    while index < rows.end {
        let row = &load.rows[index];
        let is_apart = match whereabouts {
            Whereabouts::Carried => row.dropped,
            // Within what is dropped, only a thing that was dropped out of its container is apart.
            Whereabouts::Dropped => row.item.dropped && row.parent.is_some(),
        };
        if is_apart {
            index = row.end;
            continue;
        }
        let hides_contents = load.has_contents(index) && load.is_weightless(index)?;
        if row.count > 0
            && let Some(share) = share_of(load, measure, index)?
        {
            shares.push(share);
        }
        index = if hides_contents { row.end } else { index + 1 };
    }
    Ok(shares)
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
    let is_plain_sum = rule.round.is_none() && rule.free.is_none() && !rule.largest;
    if is_plain_sum {
        return count_group(load, rule, shares);
    }
    if rule.pool || rule.largest {
        shares.arrange_by_key(|share| Reverse(share.piece));
        return count_group(load, rule, shares);
    }
    let rows = &load.rows;
    shares.arrange_by_key(|share| (rows[share.row].catalogue_name(), Reverse(share.piece)));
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
    let mut wanted = if rule.largest { 1 } else { u64::MAX };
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
    group.arrange_by_key(|share| Reverse(share.amount));
    for amount in group.iter_mut().filter_map(|share| share.amount.as_mut()) {
        // Rounding down takes no stack below nothing.
        let most_taken = amount.negated().min(Num::ZERO);
        let borne = difference.max(most_taken);
        *amount = amount.plus(borne)?;
        difference = difference.minus(borne)?;
    }
    Ok(())
}
