//! A track as it reads for one carrier, and the band that comes of it.

use super::load::Load;
use super::precedence;
use crate::model::Num;
use crate::rules::set::{Fault, Tenths, Track};
use crate::text::with_article;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Band {
    /// The band's position, where 0 is the lightest.
    pub index: usize,
    /// The index of the heaviest band.
    pub last: usize,
    pub name: String,
}

impl Band {
    /// A band's name, worded for a place where nothing else says that it is a band.
    pub fn phrase(name: &str) -> String {
        if name == "None" {
            format!("Encumbrance: {name}")
        } else {
            name.to_string()
        }
    }
}

/// A value against rising limits. Where the steps are not the bands, it is an allowance: it is
/// over as soon as it passes its first limit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gauge {
    pub label: String,
    pub unit: String,
    pub value: Num,
    pub limits: Vec<Num>,
    /// How many of the limits the value has passed.
    pub step: usize,
    /// The band at each step, if the steps are the bands.
    pub names: Vec<String>,
    /// Fractions are dropped before comparing.
    pub whole: bool,
    pub boxes: bool,
    /// What the value is shown against, in place of its next limit.
    pub out_of: Option<Num>,
    pub tenths: Tenths,
}

impl Gauge {
    pub(in crate::rules) fn new<'a>(load: &Load<'a>, track: &'a Track) -> Result<Self, Fault> {
        let bands = precedence::bands(load)?;
        let mut gauge = Self::bare(load, track)?;
        gauge.label.clone_from(&track.label);
        gauge.unit.clone_from(&track.unit);
        gauge.tenths = load.tenths_of(&track.value)?;
        if let Some(out_of) = &track.out_of {
            gauge.out_of = Some(load.for_carrier().needed(out_of)?);
        }
        if track.fits(bands) {
            gauge.names = bands.to_vec();
        }
        Ok(gauge)
    }

    /// Makes a gauge with its figures and none of its words.
    pub(super) fn bare<'a>(load: &Load<'a>, track: &'a Track) -> Result<Self, Fault> {
        let value = load.for_carrier().needed(&track.value)?;
        let limits = limits_of(load, track)?;
        let mut step = 0;
        for &limit in &limits {
            step += usize::from(passes(value, limit, track.whole)?);
        }
        Ok(Self {
            value,
            limits,
            step,
            whole: track.whole,
            boxes: track.boxes,
            ..Self::default()
        })
    }

    fn is_allowance(&self) -> bool {
        self.names.is_empty()
    }

    /// The limit to hold the value against: that of its band, or an allowance's first.
    pub fn limit(&self) -> Num {
        let step = if self.is_allowance() { 0 } else { self.step };
        let next = self.limits.get(step).or(self.limits.last());
        let limit = self.out_of.as_ref().or(next);
        limit.copied().unwrap_or_default()
    }

    pub fn is_over(&self) -> bool {
        if let Some(out_of) = self.out_of {
            self.counted() > out_of
        } else if self.is_allowance() {
            self.step > 0
        } else {
            self.step >= self.limits.len()
        }
    }

    /// How much more the gauge takes before its next step, or `None` once it is over.
    pub fn spare(&self) -> Option<Num> {
        if self.is_over() {
            return None;
        }
        self.limit().minus(self.counted()).ok()
    }

    /// The value as it is compared.
    pub fn counted(&self) -> Num {
        if self.whole {
            Num::whole(self.value.floor())
        } else {
            self.value
        }
    }

    /// The value, with no unit.
    pub fn reading(&self) -> String {
        self.tenths.write(self.value)
    }

    /// Writes an amount with its unit, such as `19 lb` or `3 slots`.
    pub fn amount(&self, amount: Num) -> String {
        let is_one = amount == Num::ONE;
        let amount = self.tenths.write(amount);
        if !self.unit.is_empty() {
            return format!("{amount} {}", self.unit);
        }
        let label = self.label.to_lowercase();
        match label.strip_suffix('s') {
            Some(single) if is_one => format!("{amount} {single}"),
            _ => format!("{amount} {label}"),
        }
    }

    /// The distance from the limit in words, such as `19 lb spare` or `3.5 bulk over`.
    pub fn margin(&self) -> String {
        self.margin_as(|amount| self.amount(amount))
    }

    /// The margin, with its amount written by `write`.
    pub fn margin_as(&self, write: impl Fn(Num) -> String) -> String {
        if let Some(spare) = self.spare() {
            return format!("{} spare", write(spare));
        }
        let excess = self.counted().minus(self.limit()).unwrap_or_default();
        format!("{} over", write(excess))
    }
}

fn limits_of<'a>(load: &Load<'a>, track: &'a Track) -> Result<Vec<Num>, Fault> {
    let mut limits: Vec<Num> = Vec::with_capacity(track.limits.len());
    for formula in &track.limits {
        let limit = load.for_carrier().needed(formula)?;
        if let Some(&before) = limits.last()
            && before > limit
        {
            let message = format!(
                "the limits of `{}` are out of order for {}: {limit} comes after {before}. List \
                 them from lowest to highest.",
                formula.origin.owner,
                with_article(&load.carrier.kind)
            );
            return Err(Fault::Order(Box::new(formula.origin.problem(0, message))));
        }
        limits.push(limit);
    }
    Ok(limits)
}

/// Limits are inclusive. With `whole`, it takes a whole unit more to pass one.
pub fn passes(value: Num, limit: Num, whole: bool) -> Result<bool, Fault> {
    if whole {
        Ok(value >= limit.plus(Num::ONE)?)
    } else {
        Ok(value > limit)
    }
}
