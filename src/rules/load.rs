//! One carrier under the rules. Each figure is worked out when first asked for, and once.

use std::cell::{Cell, RefCell};

use super::formula::{Expr, Ref};
use super::ruleset::{Definition, Kind, Track};
use super::{Band, Fault, Gauge, Pace, Role, Row, Rules, Value, names};
use crate::model::{Carrier, Figure, Num, Party};

pub struct Load<'a> {
    pub rules: &'a Rules,
    pub carrier: &'a Carrier,
    pub kind: Option<&'a Kind>,
    /// Every item, each container before its contents.
    pub rows: Vec<Row<'a>>,
    pub riders: Vec<Load<'a>>,
    values: Vec<Cell<Option<Value<'a>>>>,
    conditions: Vec<Cell<Option<bool>>>,
    /// Set whenever a figure is guessed from another, as bulk is from weight.
    pub(super) guessed: Cell<bool>,
    pub(super) trace: Option<RefCell<Trace>>,
}

/// What `why` reads back.
#[derive(Default)]
pub(super) struct Trace {
    /// Entries as they were finished, each with the table rows that it read.
    pub steps: Vec<(usize, Vec<(usize, usize)>)>,
    lookups: Vec<(usize, usize)>,
}

impl<'a> Load<'a> {
    pub fn of(rules: &'a Rules, party: &'a Party, index: usize) -> Self {
        let riders = party
            .riders_of(index)
            .into_iter()
            .map(|rider| Self::of(rules, party, rider))
            .collect();
        Self {
            riders,
            ..Self::alone(rules, &party.carriers[index])
        }
    }

    /// Without its riders.
    pub fn alone(rules: &'a Rules, carrier: &'a Carrier) -> Self {
        let mut load = Self::with_rows(rules, carrier, Vec::new());
        load.rows = Row::all(rules, &carrier.items, load.role() != Some(Role::Stash));
        load
    }

    /// The carrier with other gear than its own, for asking "what if".
    pub fn with_rows(rules: &'a Rules, carrier: &'a Carrier, rows: Vec<Row<'a>>) -> Self {
        Self {
            rules,
            carrier,
            kind: rules.set.kind(&carrier.kind),
            rows,
            riders: Vec::new(),
            values: vec![Cell::new(None); rules.set.entries.len()],
            conditions: vec![Cell::new(None); rules.set.conditions.len()],
            guessed: Cell::new(false),
            trace: None,
        }
    }

    /// Changes the rows, and forgets what was worked out from them.
    pub fn suppose(&mut self, change: impl FnOnce(&mut Vec<Row<'a>>)) {
        change(&mut self.rows);
        self.assume(&[]);
    }

    /// `None` for a kind that these rules lack.
    pub fn role(&self) -> Option<Role> {
        self.kind.map(|kind| kind.role)
    }

    /// Whether it has a band at all.
    pub fn moves(&self) -> bool {
        self.role().is_some_and(|role| role != Role::Stash)
    }

    pub(super) fn applies(&self, condition: usize) -> Result<bool, Fault> {
        let known = &self.conditions[condition];
        let applies = known.get().map_or_else(
            || self.holds(Some(&self.rules.set.conditions[condition]), None),
            Ok,
        )?;
        known.set(Some(applies));
        Ok(applies)
    }

    /// The stat as the carrier has it set, if these rules use it for such a carrier.
    pub(super) fn stat(&self, index: usize) -> Option<&'a Figure> {
        let input = self.rules.set.entries[index].stat.as_ref()?;
        self.carrier
            .stats
            .get(&input.name)
            .filter(|_| self.role().is_none_or(|role| input.is_for(role)))
    }

    pub(super) fn entry(&self, index: usize) -> Result<Value<'a>, Fault> {
        if let Some(value) = self.values[index].get() {
            return Ok(value);
        }
        let earlier_lookups = self
            .trace
            .as_ref()
            .map_or(0, |trace| trace.borrow().lookups.len());
        let guessed = self.guessed.get();
        let value = match (&self.rules.set.entries[index].stat, self.stat(index)) {
            (Some(input), Some(figure)) => {
                input.read(figure, &self.rules.set).map_err(Fault::Sheet)?
            }
            _ => match self.definition(index)? {
                None => Value::Unknown,
                Some(Definition::Value(calculation)) => {
                    self.work_out(&calculation.formula, None)?
                }
                Some(Definition::Measure(measure)) => Value::Number(self.carried(measure)?.total),
                Some(Definition::Track(track)) => {
                    Value::Number(Num::from(self.read_track(track)?.step as u64))
                }
            },
        };
        self.guessed.set(guessed);
        self.values[index].set(Some(value));
        if let Some(mut trace) = self.trace.as_ref().map(RefCell::borrow_mut) {
            let lookups = trace.lookups.split_off(earlier_lookups);
            trace.steps.push((index, lookups));
        }
        Ok(value)
    }

    pub(super) fn note_lookup(&self, table: usize, row: usize) {
        if let Some(trace) = &self.trace {
            trace.borrow_mut().lookups.push((table, row));
        }
    }

    /// A named figure; unknown if these rules have none of that name.
    pub fn value(&self, name: &str) -> Result<Value<'a>, Fault> {
        self.rules
            .set
            .entries
            .get_index_of(name)
            .map_or(Ok(Value::Unknown), |index| self.entry(index))
    }

    pub fn figure_named(&self, name: &str) -> Result<Option<Num>, Fault> {
        self.value(name)?.number()
    }

    /// Every named figure that means something for this carrier.
    pub fn all_values(&self) -> impl Iterator<Item = (&'a str, Result<Value<'a>, Fault>)> + '_ {
        let entries = self.rules.set.entries.iter().enumerate();
        let wanted = entries.filter(|(index, (_, entry))| match (&entry.stat, self.role()) {
            (Some(stat), role) => role.is_none_or(|role| stat.is_for(role)),
            (None, _) => {
                self.moves()
                    || matches!(self.definition(*index), Ok(Some(Definition::Measure(_))))
                    || self.is_alias(*index)
            }
        });
        wanted
            .map(|(index, (name, _))| (name.as_str(), self.entry(index)))
            .filter(|(_, value)| *value != Ok(Value::Unknown))
    }

    /// Whether an entry is only another name for a measure.
    fn is_alias(&self, index: usize) -> bool {
        let Ok(Some(Definition::Value(calculation))) = self.definition(index) else {
            return false;
        };
        matches!(calculation.formula.expr, Expr::Name(Ref::Entry(other)) if matches!(self.definition(other), Ok(Some(Definition::Measure(_)))))
    }

    pub(super) fn read_track(&self, track: &'a Track) -> Result<Gauge, Fault> {
        let value = self.needed(&track.value, None)?;
        let mut limits: Vec<Num> = Vec::with_capacity(track.limits.len());
        for formula in &track.limits {
            let limit = self.needed(formula, None)?;
            if let Some(before) = limits.last().filter(|before| **before > limit) {
                let message = format!(
                    "the limits of `{}` are out of order for a {}: {limit} comes after {before}. List them from lowest to highest.",
                    formula.origin.owner, self.carrier.kind
                );
                return Err(Fault::Order(Box::new(formula.origin.problem(0, message))));
            }
            limits.push(limit);
        }
        let mut step = 0;
        for limit in &limits {
            step += usize::from(passes(value, *limit, track.whole)?);
        }
        Ok(Gauge {
            value,
            limits,
            step,
            whole: track.whole,
            boxes: track.boxes,
            ..Gauge::default()
        })
    }

    pub(super) fn tracks(&self) -> Result<Vec<(usize, &'a Track)>, Fault> {
        let mut tracks = Vec::new();
        for &index in self.rules.set.tracks.iter().filter(|_| self.moves()) {
            if let Some(Definition::Track(track)) = self.definition(index)? {
                tracks.push((index, track));
            }
        }
        Ok(tracks)
    }

    pub fn gauges(&self) -> Result<Vec<Gauge>, Fault> {
        let gauge = |(index, track): (usize, &'a Track)| {
            self.entry(index)?;
            let bands = self.bands()?;
            let names = if bands.len() == track.limits.len() + 1 {
                bands.to_vec()
            } else {
                Vec::new()
            };
            Ok(Gauge {
                label: track.label.clone(),
                unit: track.unit.clone(),
                names,
                ..self.read_track(track)?
            })
        };
        self.tracks()?.into_iter().map(gauge).collect()
    }

    fn band_index(&self) -> Result<usize, Fault> {
        let none = || Fault::Sheet(format!("the rules give a {} no band.", self.carrier.kind));
        let step = self.figure_named(names::BAND)?.ok_or_else(none)?;
        usize::try_from(step.floor())
            .map_err(|_| Fault::Sheet(format!("the band is {step}, and the first band is 0.")))
    }

    pub fn band(&self) -> Result<Option<Band>, Fault> {
        if !self.moves() {
            return Ok(None);
        }
        let (index, bands) = (self.band_index()?, self.bands()?);
        let name = bands.get(index).ok_or_else(|| {
            Fault::Sheet(format!(
                "the load is past all {} bands. Add one to `bands`.",
                bands.len()
            ))
        })?;
        Ok(Some(Band {
            index,
            last: bands.len() - 1,
            name: name.clone(),
        }))
    }

    pub fn speed(&self) -> Result<Option<Num>, Fault> {
        if !self.moves() || !self.rules.set.has_speeds() {
            return Ok(None);
        }
        self.figure_named(names::SPEED)?.map(Some).ok_or_else(|| {
            Fault::Sheet(format!("the rules give a {} no speed.", self.carrier.kind))
        })
    }

    pub fn pace(&self) -> Result<Option<Pace>, Fault> {
        match self.speed()? {
            Some(speed) => Ok(Some(Pace::Speed(speed))),
            None if self.moves() => Ok(Some(Pace::band(self.band_index()?))),
            None => Ok(None),
        }
    }

    /// Every entry that has been worked out so far.
    pub(super) fn known(&self) -> Vec<(usize, Value<'a>)> {
        self.values
            .iter()
            .enumerate()
            .filter_map(|(index, value)| Some((index, value.get()?)))
            .collect()
    }

    /// Forgets all that was worked out, and takes these entries as given.
    pub(super) fn assume(&self, given: &[(usize, Value<'a>)]) {
        self.values.iter().for_each(|value| value.set(None));
        self.conditions
            .iter()
            .for_each(|condition| condition.set(None));
        given
            .iter()
            .for_each(|(index, value)| self.values[*index].set(Some(*value)));
    }
}

/// Limits are inclusive. With `whole`, it takes a whole unit more to pass one.
pub(super) fn passes(value: Num, limit: Num, whole: bool) -> Result<bool, Fault> {
    Ok(if whole {
        value >= limit.plus(Num::ONE)?
    } else {
        value > limit
    })
}

/// The largest count up to `top` that `fits`, by halving. Any answer above 0 was itself tried,
/// so it fits even where loads are not monotonic.
pub fn most<E>(top: u64, mut fits: impl FnMut(u64) -> Result<bool, E>) -> Result<u64, E> {
    if top == 0 || fits(top)? {
        return Ok(top);
    }
    let (mut low, mut high) = (0, top);
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if fits(middle)? {
            low = middle
        } else {
            high = middle
        }
    }
    Ok(low)
}
