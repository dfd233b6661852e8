//! Totals over items. Like things are pooled before any rounding, so neither the order of the
//! items nor how their stacks are split can change a load.

use std::cmp::Reverse;
use std::ops::Range;

use super::formula::Formula;
use super::ruleset::{CountingRule, Definition, Measure};
use super::spec::Round;
use super::{Fault, Load};
use crate::model::Num;

/// What one row adds.
pub(super) struct Share {
    pub row: usize,
    pub rule: usize,
    /// `None` if a figure is unknown.
    pub amount: Option<Num>,
    pub guessed: bool,
    piece: Option<Num>,
    free: u64,
}

#[derive(Default)]
pub(super) struct Tally {
    pub total: Num,
    pub shares: Vec<Share>,
    /// What each counting rule came to.
    pub by_rule: Vec<Num>,
    pub by_rider: Vec<Num>,
}

impl<'a> Load<'a> {
    pub(super) fn measure(&self, entry: usize) -> Result<Option<&'a Measure>, Fault> {
        Ok(
            if let Some(Definition::Measure(measure)) = self.definition(entry)? {
                Some(measure)
            } else {
                None
            },
        )
    }

    /// Over all that is carried, riders included.
    pub(super) fn carried(&self, measure: &'a Measure) -> Result<Tally, Fault> {
        let mut tally = self.tally(measure, 0..self.rows.len(), false)?;
        for (rider, formula) in self
            .riders
            .iter()
            .filter_map(|rider| Some((rider, measure.riders.as_ref()?)))
        {
            let unknown = || {
                Fault::Sheet(format!(
                    "what {0} weighs as a rider is not known. Set `body` for {0}.",
                    rider.carrier.name
                ))
            };
            let amount = rider.number(formula, None)?.ok_or_else(unknown)?;
            tally.total = tally.total.plus(amount)?;
            tally.by_rider.push(amount);
        }
        Ok(tally)
    }

    /// Over a container's contents, whether or not the container is dropped.
    pub(super) fn inside(&self, measure: &'a Measure, container: usize) -> Result<Tally, Fault> {
        self.tally(
            measure,
            container + 1..self.rows[container].end,
            self.rows[container].dropped,
        )
    }

    /// Over a dropped row and its contents, as if it were picked up.
    pub(super) fn as_if_carried(&self, measure: &'a Measure, row: usize) -> Result<Tally, Fault> {
        self.tally(measure, row..self.rows[row].end, true)
    }

    fn tally(
        &self,
        measure: &'a Measure,
        range: Range<usize>,
        on_the_ground: bool,
    ) -> Result<Tally, Fault> {
        let mut tally = Tally {
            by_rule: vec![Num::ZERO; measure.rules.len()],
            ..Tally::default()
        };
        let mut next = range.start;
        while next < range.end {
            let (index, row) = (next, &self.rows[next]);
            // Within what is dropped, only a thing that was dropped out of its container is apart.
            let apart = if on_the_ground {
                row.item.dropped && row.parent.is_some()
            } else {
                row.dropped
            };
            let closed = apart || (row.end > index + 1 && self.is_weightless(index)?);
            next = if closed { row.end } else { index + 1 };
            if !apart && row.count > 0 {
                tally.shares.extend(self.share(measure, index)?);
            }
        }
        for (index, rule) in measure.rules.iter().enumerate() {
            let mut shares: Vec<&mut Share> = tally
                .shares
                .iter_mut()
                .filter(|share| share.rule == index)
                .collect();
            let pooled = rule.pool || rule.largest;
            let name = |share: &Share| {
                if pooled {
                    ""
                } else {
                    self.rows[share.row].catalogue_name()
                }
            };
            let sum = if rule.round.is_some() || rule.free.is_some() || rule.largest {
                shares.sort_by_key(|share| (name(share), Reverse(share.piece)));
                shares
                    .chunk_by_mut(|a, b| name(a) == name(b))
                    .try_fold(Num::ZERO, |sum, group| {
                        Ok::<_, Fault>(sum.plus(self.group(rule, group)?)?)
                    })?
            } else {
                self.group(rule, &mut shares)?
            };
            tally.by_rule[index] = sum;
            tally.total = tally.total.plus(sum)?;
        }
        Ok(tally)
    }

    fn share(&self, measure: &'a Measure, row: usize) -> Result<Option<Share>, Fault> {
        for (index, rule) in measure.rules.iter().enumerate() {
            if !self.holds(rule.when.as_ref(), Some(row))? {
                continue;
            }
            let figure = |formula: &'a Option<Formula>, usual| {
                formula
                    .as_ref()
                    .map_or(Ok(Some(usual)), |formula| self.number(formula, Some(row)))
            };
            self.guessed.set(false);
            let mut piece = figure(&rule.each, Num::ONE)?;
            let guessed = self.guessed.get();
            if let Some(per) = &rule.per {
                let divided = piece
                    .zip(self.number(per, Some(row))?)
                    .map(|(each, per)| each.over(per))
                    .transpose();
                piece = divided.map_err(|error| Fault::from(error).placed(&per.origin))?;
            }
            let free = figure(&rule.free, Num::ZERO)?
                .and_then(|free| u64::try_from(free.floor()).ok())
                .unwrap_or(0);
            return Ok(Some(Share {
                row,
                rule: index,
                amount: None,
                guessed,
                piece,
                free,
            }));
        }
        Ok(None)
    }

    /// `group` is sorted largest first, so the free pieces are the largest.
    fn group(&self, rule: &CountingRule, group: &mut [&mut Share]) -> Result<Num, Fault> {
        let mut free = group.iter().map(|share| share.free).max().unwrap_or(0);
        let mut wanted = if rule.largest { 1 } else { u64::MAX };
        let mut sum = Num::ZERO;
        for share in group.iter_mut() {
            let count = self.rows[share.row].count;
            let counted = count.saturating_sub(free).min(wanted);
            free = free.saturating_sub(count);
            wanted -= counted;
            share.amount = share
                .piece
                .map(|piece| piece.times(counted.into()))
                .transpose()?;
            sum = sum.plus(share.amount.unwrap_or_default())?;
        }
        let rounded = match rule.round {
            Some(Round::Up) => Num::whole(sum.ceil()),
            Some(Round::Down) => Num::whole(sum.floor()),
            None => return Ok(sum),
        };
        // The largest stacks bear the rounding, so that the rows on a sheet add up to its total.
        group.sort_by_key(|share| Reverse(share.amount));
        let mut difference = rounded.minus(sum)?;
        for amount in group.iter_mut().filter_map(|share| share.amount.as_mut()) {
            let borne = difference.max(amount.negated().min(Num::ZERO));
            (*amount, difference) = (amount.plus(borne)?, difference.minus(borne)?);
        }
        Ok(rounded)
    }
}
