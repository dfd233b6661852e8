//! Everything that a screen or a report says about one carrier.

use std::sync::OnceLock;

use super::load::passes;
use super::ruleset::Line;
use super::{Fault, Listing, Load, Pace, PaceLabel, Role, SpeedStyle, names};
use crate::model::{Id, Num};
use crate::text::{counted, suggest};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Band {
    /// 0 is the lightest.
    pub index: usize,
    /// The index of the heaviest.
    pub last: usize,
    pub name: String,
}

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
}

impl Gauge {
    /// The limit to hold the value against: that of its band, or an allowance's first.
    pub fn limit(&self) -> Num {
        let step = if self.names.is_empty() { 0 } else { self.step };
        self.limits
            .get(step)
            .or(self.limits.last())
            .copied()
            .unwrap_or_default()
    }

    pub fn is_over(&self) -> bool {
        self.step
            >= if self.names.is_empty() {
                1
            } else {
                self.limits.len()
            }
    }

    /// What more it takes without a step; `None` once it is over.
    pub fn room(&self) -> Option<Num> {
        self.limit()
            .minus(self.counted())
            .ok()
            .filter(|_| !self.is_over())
    }

    fn counted(&self) -> Num {
        if self.whole {
            Num::whole(self.value.floor())
        } else {
            self.value
        }
    }

    /// `19 lb`, `3 slots`.
    pub fn amount(&self, amount: Num) -> String {
        let label = self.label.to_lowercase();
        let unit = match label.strip_suffix('s') {
            _ if !self.unit.is_empty() => &self.unit,
            Some(single) if amount == Num::ONE => single,
            _ => &label,
        };
        format!("{amount} {unit}")
    }

    /// `19 lb spare`, `3.5 bulk over`.
    pub fn margin(&self) -> String {
        self.margin_as(|amount| self.amount(amount))
    }

    /// The margin, with its amount written by `write`.
    pub fn margin_as(&self, write: impl Fn(Num) -> String) -> String {
        match self.room() {
            Some(room) => format!("{} spare", write(room)),
            None => format!(
                "{} over",
                write(self.counted().minus(self.limit()).unwrap_or_default())
            ),
        }
    }
}

/// A hard limit that is broken.
#[derive(Clone, Debug, PartialEq)]
pub struct Breach {
    /// The carrier or container, and which of its limits.
    pub key: (Id, String),
    pub value: Num,
    pub limit: Num,
    pub unit: String,
    pub sort: BreachSort,
}

#[derive(Clone, Debug, PartialEq)]
pub enum BreachSort {
    Carried,
    Container(String),
    Place,
}

impl Breach {
    pub fn is_worse_than(&self, before: &Self) -> bool {
        self.value.minus(self.limit).ok() > before.value.minus(before.limit).ok()
    }

    pub fn sentence(&self, who: &str, tense: Tense) -> String {
        match &self.sort {
            BreachSort::Container(name) => format!("{who}'s {name} {}", self.predicate(tense)),
            BreachSort::Carried | BreachSort::Place => format!("{who} {}", self.predicate(tense)),
        }
    }

    /// Its sentence without the carrier or container.
    pub fn predicate(&self, tense: Tense) -> String {
        let Self {
            value, limit, unit, ..
        } = self;
        match &self.sort {
            BreachSort::Carried => {
                format!(
                    "{} {value} {unit}, over the limit of {limit}.",
                    tense.choose("carries", "would carry")
                )
            }
            BreachSort::Container(_) => {
                format!(
                    "{} {value} {unit}, over its limit of {limit}.",
                    tense.choose("holds", "would hold")
                )
            }
            BreachSort::Place => {
                let places = counted(limit, "place");
                format!(
                    "{} {value} equipped as {unit}, with {places}.",
                    tense.choose("has", "would have")
                )
            }
        }
    }
}

/// Whether a sentence is about what is, or about what a refused change would bring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tense {
    Present,
    Would,
}

impl Tense {
    pub fn choose(self, present: &'static str, would: &'static str) -> &'static str {
        match self {
            Self::Present => present,
            Self::Would => would,
        }
    }
}

#[derive(Debug, Default)]
pub struct Sheet {
    pub role: Option<Role>,
    /// Why there are no figures, or no band.
    pub error: Option<String>,
    pub fault: Option<Fault>,
    pub band: Option<Band>,
    pub speed: Option<Num>,
    speed_style: SpeedStyle,
    pub base_move: Option<Num>,
    pub gauges: Vec<Gauge>,
    pub breaches: Vec<Breach>,
    pub details: Vec<String>,
    pub effects: Vec<String>,
    pub rates: Vec<String>,
    pub remarks: Vec<String>,
    pub hit_points: Option<String>,
    /// Carried rows whose weight is not known.
    pub unweighed: usize,
    /// In the coinage's order.
    pub coins: Vec<u64>,
    /// Of all that is carried, in the main coin.
    pub worth: Num,
    /// Seconds until its last light goes out or needs filling.
    pub light: Option<u64>,
    pub food: u64,
    pub daily_food: Num,
    pub(super) listing: OnceLock<Listing>,
}

impl Sheet {
    pub fn of(load: &Load<'_>) -> Self {
        let bare = || Self {
            role: load.role(),
            coins: load.coins(),
            ..Self::default()
        };
        let mut sheet = bare();
        if let Err(fault) = sheet.fill(load) {
            return Self {
                error: Some(fault.to_string()),
                fault: Some(fault),
                ..bare()
            };
        }
        // Only house rules can fail in a column, so other sheets wait for their listing until it is shown.
        if load.rules.set.has_house_rules() {
            sheet.error = Listing::first_fault(load).map(|fault| fault.to_string());
        }
        if load.kind.is_none() {
            let (set, kind) = (&load.rules.set, &load.carrier.kind);
            sheet.error = Some(format!(
                "{} has no kind `{kind}`, so there is no speed. {}",
                set.name,
                suggest(kind, set.kinds.keys().map(String::as_str))
            ));
        }
        sheet
    }

    fn fill(&mut self, load: &Load<'_>) -> Result<(), Fault> {
        self.gauges = load.gauges()?;
        self.band = load.band()?;
        self.speed = load.speed()?;
        self.speed_style = load.rules.set.speed_style.clone();
        self.breaches = load.breaches()?;
        if load.moves() {
            let set = &load.rules.set;
            self.base_move = load.figure_named(names::BASE_MOVE)?;
            self.daily_food = load.figure_named(names::DAILY_FOOD)?.unwrap_or_default();
            self.details = load.lines(&set.details)?;
            self.effects = load.lines(&set.effects)?;
            self.rates = load.lines(&set.rates)?;
            self.remarks = load.lines(&set.remarks)?;
            self.hit_points = match (load.hit_points()?, load.figure_named(names::MAX_HP)?) {
                (Some(now), Some(most)) => Some(format!("{now}/{most}")),
                (now, _) => now.map(|now| now.to_string()),
            };
        }
        for (index, row) in load
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.is_carried())
        {
            self.unweighed += usize::from(load.is_unweighed(index)?);
            self.worth = self.worth.plus(
                load.worth(index)?
                    .unwrap_or_default()
                    .times(row.count.into())?,
            )?;
            self.food += if load.is(index, names::FOOD)? {
                row.count
            } else {
                0
            };
            if row.item.lit {
                self.light = self
                    .light
                    .max(row.item.seconds_left.or(load.burn_seconds(index)?));
            }
        }
        Ok(())
    }

    pub fn pace(&self) -> Option<Pace> {
        self.speed
            .map(Pace::Speed)
            .or(self.band.as_ref().map(|band| Pace::band(band.index)))
    }

    /// The speed, or the band where there are no speeds.
    pub fn pace_label(&self) -> Option<PaceLabel> {
        match self.speed {
            Some(speed) => Some(PaceLabel::speed(speed, &self.speed_style)),
            None => Some(PaceLabel::band(&self.band.as_ref()?.name)),
        }
    }

    /// The band and the speed, with the unburdened speed if that is different.
    pub fn headline(&self) -> Option<String> {
        let band = &self.band.as_ref()?.name;
        let Some(speed) = self.speed else {
            return Some(band.clone());
        };
        let figure = match self.base_move {
            Some(base) if base != speed => format!("{speed} of {base}"),
            _ => speed.to_string(),
        };
        Some(format!("{band} · {}", self.speed_style.write(figure)))
    }

    /// For one who eats.
    pub fn days_of_food(&self) -> Option<Num> {
        Num::from(self.food)
            .over(self.daily_food)
            .ok()
            .map(|days| Num::whole(days.floor()))
    }

    /// What more it takes before the next band, or how far it is past a limit.
    pub fn room(&self) -> Option<String> {
        let gauge = self
            .gauges
            .iter()
            .find(|gauge| gauge.is_over())
            .or(self.gauges.first())?;
        let broken = self
            .breaches
            .iter()
            .find(|breach| breach.sort == BreachSort::Carried);
        Some(match (gauge.room(), broken) {
            (None, _) => gauge.margin(),
            (
                Some(_),
                Some(Breach {
                    value, limit, unit, ..
                }),
            ) => format!("{} {unit} over", value.minus(*limit).ok()?),
            (Some(room), None) => gauge.amount(room),
        })
    }

    pub fn unweighed_note(&self) -> Option<String> {
        (self.unweighed > 0).then(|| format!("{} unweighed.", counted(self.unweighed, "row")))
    }
}

impl<'a> Load<'a> {
    fn lines(&self, lines: &'a [Line]) -> Result<Vec<String>, Fault> {
        let mut said = Vec::new();
        for line in lines {
            if self.holds(line.when.as_ref(), None)? {
                said.push(self.say(&line.say)?);
            }
        }
        said.retain(|line| !line.is_empty());
        Ok(said)
    }

    /// Until they are set, the maximum.
    pub fn hit_points(&self) -> Result<Option<Num>, Fault> {
        let points = self
            .figure_named(names::HP)?
            .or(self.figure_named(names::MAX_HP)?);
        points
            .map(|points| self.within_least_hit_points(points))
            .transpose()
    }

    /// In some games hit points stop at 0.
    pub fn within_least_hit_points(&self, points: Num) -> Result<Num, Fault> {
        Ok(self
            .figure_named(names::MIN_HP)?
            .map_or(points, |least| points.max(least)))
    }

    /// The rule set's own maximums.
    pub fn broken_limits(&self) -> Result<Vec<Breach>, Fault> {
        let mut breaches = Vec::new();
        for (name, rule) in self.rules.set.limits.iter().filter(|_| self.moves()) {
            if self.holds(rule.when.as_ref(), None)? {
                let (value, limit) = (
                    self.needed(&rule.value, None)?,
                    self.needed(&rule.max, None)?,
                );
                if passes(value, limit, rule.whole)? {
                    breaches.push(Breach {
                        key: (self.carrier.id, name.clone()),
                        value,
                        limit,
                        unit: rule.unit.clone(),
                        sort: BreachSort::Carried,
                    });
                }
            }
        }
        Ok(breaches)
    }

    pub fn overfull_containers(&self) -> Result<Vec<Breach>, Fault> {
        let mut breaches = Vec::new();
        for (index, row) in self
            .rows
            .iter()
            .enumerate()
            .filter(|(index, row)| row.end > index + 1)
        {
            for hold in self
                .limits_of(index)?
                .into_iter()
                .filter(|hold| hold.is_over())
            {
                let sort = BreachSort::Container(row.item.name.clone());
                breaches.push(Breach {
                    key: (row.item.id, hold.name),
                    value: hold.used,
                    limit: hold.limit,
                    unit: hold.unit,
                    sort,
                });
            }
        }
        Ok(breaches)
    }

    pub fn breaches(&self) -> Result<Vec<Breach>, Fault> {
        let mut breaches = self.broken_limits()?;
        breaches.extend(self.overfull_containers()?);
        for place in self.places()?.into_iter().filter(|_| self.moves()) {
            if let Some(room) = place.room.filter(|room| place.taken > *room) {
                let key = (self.carrier.id, format!("place {}", place.name));
                breaches.push(Breach {
                    key,
                    value: place.taken.into(),
                    limit: room.into(),
                    unit: place.name.to_string(),
                    sort: BreachSort::Place,
                });
            }
        }
        Ok(breaches)
    }
}
