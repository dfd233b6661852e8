//! What the rules say of the whole carrier: its gauges, band and speed, and its hard limits.

use super::breach::{Breach, BreachSort};
use super::gauge::{Band, Gauge, passes};
use super::headroom::TrialGauges;
use super::load::Load;
use super::precedence;
use crate::model::Glimpse;
use crate::model::Num;
use crate::rules::names;
use crate::rules::set::{Fault, Pace, Tenths};
use crate::text::with_article;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vitality {
    #[default]
    Up,
    Down,
    Dead,
}

impl Vitality {
    pub fn word(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Dead => "dead",
        }
    }

    pub fn is_fallen(self) -> bool {
        self != Self::Up
    }
}

impl<'a> Load<'a> {
    pub fn vitality(&self) -> Result<Vitality, Fault> {
        Ok(if let Some(glimpse) = self.carrier.glimpse {
            match glimpse {
                Glimpse::Unhurt | Glimpse::Hurt => Vitality::Up,
                Glimpse::Down => Vitality::Down,
                Glimpse::Dead => Vitality::Dead,
            }
        } else if !self.is_creature() {
            Vitality::Up
        } else if self.value(names::IS_DEAD)?.is_true() {
            Vitality::Dead
        } else if self.value(names::IS_DOWN)?.is_true() {
            Vitality::Down
        } else {
            Vitality::Up
        })
    }

    /// What anyone can tell by looking. A sheet with an error looks unhurt.
    pub fn glimpse(&self) -> Glimpse {
        let now = self.hit_points().ok().flatten();
        let most = self.figure_named(names::MAX_HP).ok().flatten();
        let is_hurt = now.zip(most).is_some_and(|(now, most)| now < most);
        self.carrier
            .glimpse
            .unwrap_or(match self.vitality().unwrap_or_default() {
                Vitality::Dead => Glimpse::Dead,
                Vitality::Down => Glimpse::Down,
                Vitality::Up if is_hurt => Glimpse::Hurt,
                Vitality::Up => Glimpse::Unhurt,
            })
    }

    /// It has fallen, or one of its team has, or all of its crew have.
    pub fn is_halted(&self) -> Result<bool, Fault> {
        for one in self.team().chain([self]) {
            if one.vitality()?.is_fallen() {
                return Ok(true);
            }
        }
        self.is_adrift()
    }

    /// It has a crew, and all of them have fallen.
    pub fn is_adrift(&self) -> Result<bool, Fault> {
        for one in self.crew() {
            if !one.vitality()?.is_fallen() {
                return Ok(false);
            }
        }
        Ok(self.crew().next().is_some())
    }

    pub fn gauges(&self) -> Result<Vec<Gauge>, Fault> {
        let mut gauges = Vec::new();
        for (id, track) in self.tracks()? {
            // A track that the band does not read is to be explained all the same.
            self.variable(id)?;
            gauges.push(Gauge::new(self, track)?);
        }
        Ok(gauges)
    }

    /// Each gauge's label and reading.
    pub fn readings(&self) -> Result<Vec<(&'a str, Num)>, Fault> {
        let mut readings = Vec::new();
        for (_, track) in self.tracks()? {
            readings.push((
                track.label.as_str(),
                self.for_carrier().needed(&track.value)?,
            ));
        }
        Ok(readings)
    }

    /// The names of the carrier's bands, lightest first.
    pub fn bands(&self) -> Result<&'a [String], Fault> {
        precedence::bands(self)
    }

    fn band_index(&self) -> Result<usize, Fault> {
        // Where a game has no speeds, only the last band can say that someone stands still.
        if !self.rules.set.has_speeds() && self.is_halted()? {
            return Ok(self.bands()?.len().saturating_sub(1));
        }
        let Some(step) = self.figure_named(names::BAND)? else {
            let kind = with_article(&self.carrier.kind);
            return Err(Fault::Sheet(format!("the rules give {kind} no band.")));
        };
        usize::try_from(step.floor())
            .map_err(|_| Fault::Sheet(format!("the band is {step}, and the first band is 0.")))
    }

    pub fn band(&self) -> Result<Option<Band>, Fault> {
        if !self.moves() {
            return Ok(None);
        }
        let index = self.band_index()?;
        let bands = self.bands()?;
        let Some(name) = bands.get(index) else {
            return Err(Fault::Sheet(format!(
                "the load is past all {} bands. Add one to `bands`.",
                bands.len()
            )));
        };
        Ok(Some(Band {
            index,
            last: bands.len() - 1,
            name: name.clone(),
        }))
    }

    pub fn speed(&self) -> Result<Option<Num>, Fault> {
        if !self.moves() {
            return Ok(None);
        }
        let speed = self.figure_named(names::SPEED)?;
        if speed.is_none() && self.rules.set.has_speeds() {
            let kind = with_article(&self.carrier.kind);
            return Err(Fault::Sheet(format!("the rules give {kind} no speed.")));
        }
        if speed.is_some() && self.is_halted()? {
            return Ok(Some(Num::ZERO));
        }
        Ok(speed)
    }

    pub fn pace(&self) -> Result<Option<Pace>, Fault> {
        match self.speed()? {
            Some(speed) => Ok(Some(Pace::Speed(speed))),
            None if self.moves() => Ok(Some(Pace::band(self.band_index()?))),
            None => Ok(None),
        }
    }

    /// The carrier's pace now, and each slower one that it passes as its first gauge rises.
    pub fn paces(&self) -> Result<Vec<Pace>, Fault> {
        TrialGauges::new(self)?.paces()
    }

    /// How much each gauge can rise, all at once and in steps of one in `fineness`, while the pace
    /// `is_fast_enough`. Gauges can trade against each other, so the one at `first` has the first
    /// claim.
    pub fn headroom(
        &self,
        first: usize,
        fineness: u64,
        is_fast_enough: impl Fn(Option<Pace>) -> bool,
    ) -> Result<Vec<Num>, Fault> {
        TrialGauges::new(self)?.headroom(first, fineness, &is_fast_enough)
    }

    /// The wages that the carrier is owed, in the main coin.
    pub fn owed(&self) -> Result<Num, Fault> {
        if !self.carrier.stats.contains_key(names::OWED) {
            return Ok(Num::ZERO);
        }
        Ok(self.figure_named(names::OWED)?.unwrap_or_default())
    }

    /// The upkeep that the carrier has not yet paid, in the main coin.
    pub fn upkeep_owed(&self) -> Result<Num, Fault> {
        if !self.carrier.stats.contains_key(names::UPKEEP_OWED) {
            return Ok(Num::ZERO);
        }
        Ok(self.figure_named(names::UPKEEP_OWED)?.unwrap_or_default())
    }

    /// The carrier's hit points, which are its maximum until they are set.
    pub fn hit_points(&self) -> Result<Option<Num>, Fault> {
        let now = self.figure_named(names::HP)?;
        let most = self.figure_named(names::MAX_HP)?;
        match now.or(most) {
            Some(points) => self.within_least_hit_points(points).map(Some),
            None => Ok(None),
        }
    }

    /// The hit points as they are shown. Some games hold them down while a load is too great.
    pub fn hit_points_in_effect(&self) -> Result<Option<Num>, Fault> {
        let points = self.hit_points()?;
        Ok(match self.figure_named(names::HP_CEILING)? {
            Some(ceiling) => points.map(|points| points.min(ceiling)),
            None => points,
        })
    }

    /// Raises `points` to the least that the game allows. In some games hit points stop at 0.
    pub fn within_least_hit_points(&self, points: Num) -> Result<Num, Fault> {
        let least = self.figure_named(names::MIN_HP)?;
        Ok(least.map_or(points, |least| points.max(least)))
    }

    /// Every hard limit that is broken.
    pub fn breaches(&self) -> Result<Vec<Breach>, Fault> {
        let mut breaches = self.broken_limits()?;
        breaches.extend(self.overfull_containers()?);
        breaches.extend(self.overfull_places()?);
        Ok(breaches)
    }

    /// The breaches of the rule set's `limits`.
    pub fn broken_limits(&self) -> Result<Vec<Breach>, Fault> {
        let mut breaches = Vec::new();
        if !self.moves() {
            return Ok(breaches);
        }
        let carrier = self.for_carrier();
        for rule in &self.rules.set.limits {
            if !self.is_in_force(rule.layer)? || !carrier.meets(&rule.when)? {
                continue;
            }
            let value = carrier.needed(&rule.value)?;
            let limit = carrier.needed(&rule.max)?;
            if passes(value, limit, rule.whole)? {
                breaches.push(Breach {
                    key: (self.carrier.id, rule.name.clone()),
                    value,
                    limit,
                    unit: rule.unit.clone(),
                    tenths: self.tenths_of(&rule.value)?,
                    sort: rule
                        .say
                        .clone()
                        .map_or(BreachSort::Carried, BreachSort::Worded),
                });
            }
        }
        Ok(breaches)
    }

    pub fn overfull_containers(&self) -> Result<Vec<Breach>, Fault> {
        let mut breaches = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            if !self.has_contents(index) {
                continue;
            }
            for hold in self.limits_of(index)? {
                if hold.is_over() {
                    breaches.push(Breach {
                        key: (row.item.id, hold.name),
                        value: hold.used,
                        limit: hold.limit,
                        unit: hold.unit,
                        tenths: hold.tenths,
                        sort: BreachSort::Container(row.item.name.clone()),
                    });
                }
            }
        }
        Ok(breaches)
    }

    fn overfull_places(&self) -> Result<Vec<Breach>, Fault> {
        let mut breaches = Vec::new();
        for place in self.places()? {
            if let Some(room) = place.room
                && place.taken > room
                && self.moves()
            {
                breaches.push(Breach {
                    key: (self.carrier.id, format!("place {}", place.name)),
                    value: place.taken.into(),
                    limit: room.into(),
                    unit: place.name.to_string(),
                    tenths: Tenths::default(),
                    sort: BreachSort::Place,
                });
            }
        }
        Ok(breaches)
    }
}
