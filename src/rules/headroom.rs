//! What would happen if a carrier's gauges read higher, whatever it was that raised them.

use super::formula::{Expr, Ref};
use super::ruleset::{Definition, Track};
use super::{Fault, Load, Pace, Value, most};
use crate::model::Num;

/// With no hard limit the last band goes on for ever, and room is counted only this far.
pub const FAR: u64 = 1_000_000;

/// A load whose gauges can be turned up.
struct Dials<'l, 'a> {
    load: &'l Load<'a>,
    /// Each gauge's entry, if it shows one as it is; its reading; and its track.
    gauges: Vec<(Option<usize>, Num, &'a Track)>,
    /// The measures as they really are, so that the items are counted only once.
    measured: Vec<(usize, Value<'a>)>,
}

impl<'l, 'a> Dials<'l, 'a> {
    fn of(load: &'l Load<'a>) -> Result<Self, Fault> {
        let gauge = |(_, track): (usize, &'a Track)| {
            let entry = if let Expr::Name(Ref::Entry(entry)) = track.value.expr {
                Some(entry)
            } else {
                None
            };
            Ok((entry, load.needed(&track.value, None)?, track))
        };
        let gauges = load
            .tracks()?
            .into_iter()
            .map(gauge)
            .collect::<Result<_, Fault>>()?;
        load.pace()?;
        let is_measure = |(index, _): &(usize, Value<'a>)| {
            matches!(load.definition(*index), Ok(Some(Definition::Measure(_))))
        };
        Ok(Self {
            load,
            gauges,
            measured: load.known().into_iter().filter(is_measure).collect(),
        })
    }

    /// `None` past a hard limit.
    fn pace_with(&self, more: &[Num]) -> Result<Option<Pace>, Fault> {
        let mut assumed = self.measured.clone();
        for ((entry, reading, _), more) in self.gauges.iter().zip(more) {
            assumed.extend(entry.zip(Some(Value::Number(reading.plus(*more)?))));
        }
        self.load.assume(&assumed);
        let pace = self.load.pace().map(|pace| {
            pace.filter(|_| {
                self.load
                    .broken_limits()
                    .is_ok_and(|broken| broken.is_empty())
            })
        });
        self.load.assume(&self.measured);
        pace
    }

    /// How far one gauge can rise from `more`, in steps of one in `fineness`.
    fn room(
        &self,
        gauge: usize,
        more: &[Num],
        fineness: u64,
        is_fine: &impl Fn(Option<Pace>) -> bool,
    ) -> Result<Num, Fault> {
        let (entry, _, track) = self.gauges[gauge];
        if entry.is_none() {
            return Ok(self.load.read_track(track)?.room().unwrap_or_default());
        }
        let mut more = more.to_vec();
        let steps = most(FAR * fineness, |steps| {
            more[gauge] = Num::from(steps).over(fineness.into())?;
            self.pace_with(&more).map(is_fine)
        })?;
        Ok(Num::from(steps).over(fineness.into())?)
    }
}

impl<'a> Load<'a> {
    /// Each gauge's label and reading.
    pub fn readings(&self) -> Result<Vec<(&'a str, Num)>, Fault> {
        self.tracks()?
            .into_iter()
            .map(|(_, track)| Ok((track.label.as_str(), self.needed(&track.value, None)?)))
            .collect()
    }

    /// How much each gauge can rise, all at once, while the pace `is_fine`. Gauges can trade
    /// against each other, so the one at `first` has the first claim.
    pub fn room(
        &self,
        first: usize,
        fineness: u64,
        is_fine: impl Fn(Option<Pace>) -> bool,
    ) -> Result<Vec<Num>, Fault> {
        let dials = Dials::of(self)?;
        let mut more = vec![Num::ZERO; dials.gauges.len()];
        for gauge in (0..more.len()).map(|turn| (first + turn) % dials.gauges.len()) {
            more[gauge] = dials.room(gauge, &more, fineness, &is_fine)?;
        }
        Ok(more)
    }

    /// Its pace now, and each slower one that it passes as its first gauge rises.
    pub fn paces(&self) -> Result<Vec<Pace>, Fault> {
        let dials = Dials::of(self)?;
        let mut paces: Vec<Pace> = self.pace()?.into_iter().collect();
        while let Some(&last) = paces.last().filter(|_| !dials.gauges.is_empty()) {
            let room = dials.room(0, &[Num::ZERO], 1, &|pace| pace >= Some(last))?;
            let Some(slower) = dials
                .pace_with(&[room.plus(Num::ONE)?])?
                .filter(|pace| *pace < last)
            else {
                break;
            };
            paces.push(slower);
        }
        Ok(paces)
    }
}
