//! What would happen if a carrier's gauges read higher, whatever it was that raised them.

use super::gauge::Gauge;
use super::load::Load;
use crate::model::Num;
use crate::rules::set::{Fault, Pace, Track, Value, VariableId};

/// With no hard limit the last band goes on for ever, and headroom is counted only this far.
pub const FAR: u64 = 1_000_000;

/// A load whose gauges can be turned up.
///
/// A gauge is turned by making the load believe a higher figure for the variable that it shows.
/// Each trial ends by taking that back, so the load's own answers are never disturbed.
pub(super) struct TrialGauges<'l, 'a> {
    load: &'l Load<'a>,
    /// One dial for each gauge.
    dials: Vec<TrialGauge<'a>>,
    /// The stats and measures as they really are, so that no trial reads them again.
    facts: Vec<(VariableId, Value<'a>)>,
}

struct TrialGauge<'a> {
    track: &'a Track,
    /// The variable that the gauge shows, or `None` if it shows a sum, which cannot be turned.
    shows: Option<VariableId>,
    reading: Num,
}

impl<'l, 'a> TrialGauges<'l, 'a> {
    pub fn new(load: &'l Load<'a>) -> Result<Self, Fault> {
        let mut dials = Vec::new();
        for (_, track) in load.tracks()? {
            dials.push(TrialGauge {
                track,
                shows: track.value.as_variable(),
                reading: load.for_carrier().needed(&track.value)?,
            });
        }
        // This works out every measure that the pace needs.
        load.pace()?;
        let mut facts: Vec<_> = load.worked_out().collect();
        facts.retain(|&(id, _)| load.given_stat(id).is_some() || load.is_measure(id));
        Ok(Self { load, dials, facts })
    }

    /// See [`Load::headroom`].
    pub fn headroom(
        &self,
        first: usize,
        fineness: u64,
        is_fast_enough: &impl Fn(Option<Pace>) -> bool,
    ) -> Result<Vec<Num>, Fault> {
        let count = self.dials.len();
        let mut rises = vec![Num::ZERO; count];
        for turn in 0..count {
            let gauge = (first + turn) % count;
            rises[gauge] = self.highest_rise(gauge, &rises, fineness, is_fast_enough)?;
        }
        Ok(rises)
    }

    /// See [`Load::paces`].
    pub fn paces(&self) -> Result<Vec<Pace>, Fault> {
        let Some(mut pace) = self.load.pace()? else {
            return Ok(Vec::new());
        };
        let mut paces = vec![pace];
        if self.dials.is_empty() {
            return Ok(paces);
        }
        loop {
            let rise = self.highest_rise(0, &[Num::ZERO], 1, &|tried| tried >= Some(pace))?;
            match self.pace_with(&[rise.plus(Num::ONE)?])? {
                Some(slower) if slower < pace => pace = slower,
                _ => return Ok(paces),
            }
            paces.push(pace);
        }
    }

    /// How far one gauge can rise beside the others' `rises`.
    fn highest_rise(
        &self,
        gauge: usize,
        rises: &[Num],
        fineness: u64,
        is_fast_enough: &impl Fn(Option<Pace>) -> bool,
    ) -> Result<Num, Fault> {
        let dial = &self.dials[gauge];
        if dial.shows.is_none() {
            return Ok(Gauge::bare(self.load, dial.track)?
                .spare()
                .unwrap_or_default());
        }
        let mut rises = rises.to_vec();
        let steps = most(FAR * fineness, |steps| {
            rises[gauge] = Num::from(steps).over(fineness.into())?;
            self.pace_with(&rises).map(is_fast_enough)
        })?;
        Ok(Num::from(steps).over(fineness.into())?)
    }

    /// The pace with each gauge raised by its entry in `rises`, or `None` past a hard limit.
    fn pace_with(&self, rises: &[Num]) -> Result<Option<Pace>, Fault> {
        let pace = self.try_rises(rises);
        self.turn_back();
        pace
    }

    fn try_rises(&self, rises: &[Num]) -> Result<Option<Pace>, Fault> {
        self.turn_back();
        for (dial, &rise) in self.dials.iter().zip(rises) {
            let raised = Value::Number(dial.reading.plus(rise)?);
            if let Some(id) = dial.shows {
                self.load.values[id].set(Some(raised));
            }
        }
        let pace = self.load.pace()?;
        match self.load.broken_limits() {
            Ok(broken) if broken.is_empty() => Ok(pace),
            _ => Ok(None),
        }
    }

    /// Leaves the load knowing `facts` and nothing else.
    fn turn_back(&self) {
        self.load.forget();
        for &(id, value) in &self.facts {
            self.load.values[id].set(Some(value));
        }
    }
}

/// The largest count up to `top` that `fits`, by halving. Any answer above 0 was itself tried,
/// so it fits even where loads are not monotonic.
pub fn most<E>(top: u64, mut fits: impl FnMut(u64) -> Result<bool, E>) -> Result<u64, E> {
    if top == 0 || fits(top)? {
        return Ok(top);
    }
    let mut low = 0;
    let mut high = top;
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if fits(middle)? {
            low = middle;
        } else {
            high = middle;
        }
    }
    Ok(low)
}
