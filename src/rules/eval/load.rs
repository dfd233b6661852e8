//! One carrier under the rules, and what has been worked out for it so far.

use std::cell::{Cell, OnceCell, RefCell};
use std::iter::successors;
use std::slice;

use super::row::ActiveBoost;
use super::row::Row;
use super::trace::{Finished, Trace};
use crate::model::{Carrier, Figure, Id, Item, Num, Party};
use crate::rules::names;
use crate::rules::party_rules::Rules;
use crate::rules::set::{
    ById, ConditionId, Fact, Fault, FieldId, Kind, LayerId, Role, Value, VariableId,
};

/// One carrier, with some gear and riders, under the rules.
///
/// It is cheap to make, and works out nothing until it is asked. A figure about the carrier (a
/// variable, or whether a layer applies) is then remembered. A figure about an item is worked out
/// afresh each time, and so is a fault.
///
/// What is remembered depends on `rows` and `riders`. Set those before the first question, or
/// change the rows through [`Load::suppose`]. The rows need not be the carrier's own items, which
/// is how commands and plans ask "what if".
///
/// Rules are arbitrary formulas, so more gear does not always mean more load, and the load of two
/// things is not always the sum of their loads.
pub struct Load<'a> {
    pub rules: &'a Rules,
    pub carrier: &'a Carrier,
    /// The carrier's kind, or `None` if these rules lack it.
    pub kind: Option<&'a Kind>,
    /// Every item, each container before its contents.
    pub rows: Vec<Row<'a>>,
    /// All who go with it and have its pace: those that it bears, and those that draw it.
    pub riders: Vec<Load<'a>>,
    /// How many carriers bear an equal part of this one, when it is a rider.
    pub bearers: u64,
    pub(super) boosts: OnceCell<Vec<ActiveBoost>>,
    /// Each of the rules' conditions that the carrier has, with its level.
    pub(super) conditions: OnceCell<Vec<(ConditionId, u32)>>,
    /// The rows that are in hand.
    pub(super) hands: OnceCell<Vec<usize>>,
    /// What is known of the roll or the event that is going on.
    pub(super) facts: RefCell<Vec<(Fact, Value<'a>)>>,
    pub(super) values: ById<VariableId, Cell<Option<Value<'a>>>>,
    pub(super) applying: ById<LayerId, Cell<Option<bool>>>,
    /// This is set whenever an item's figure is guessed from another, as bulk is from weight.
    pub(super) has_guessed: Cell<bool>,
    /// This is set once an item's figure has depended on what it holds, or on where it is.
    pub(super) has_looked_around: Cell<bool>,
    pub(super) trace: Option<RefCell<Trace>>,
}

impl<'a> Load<'a> {
    pub fn in_party(rules: &'a Rules, party: &'a Party, index: usize) -> Self {
        let mut load = Self::alone(rules, &party.carriers[index]);
        for rider in party.riders_of(index) {
            let bearers = party.bearers_of(rider).len() as u64;
            load.riders.push(Self {
                bearers,
                ..Self::in_party(rules, party, rider)
            });
        }
        load
    }

    /// The same carrier and riders, with nothing worked out yet.
    pub fn afresh(&self) -> Self {
        Self {
            riders: self.riders.iter().map(Self::afresh).collect(),
            bearers: self.bearers,
            ..Self::alone(self.rules, self.carrier)
        }
    }

    /// Makes the load of a carrier without its riders.
    pub fn alone(rules: &'a Rules, carrier: &'a Carrier) -> Self {
        let mut load = Self::with_rows(rules, carrier, Vec::new());
        load.rows = Row::all(rules, &carrier.items, !load.is_stash());
        load
    }

    /// Makes the load of one of a carrier's items, with what is in it and nothing else.
    pub fn with_one_item(
        rules: &'a Rules,
        carrier: &'a Carrier,
        item: &'a Item,
        is_outermost: bool,
    ) -> Self {
        let mut load = Self::with_rows(rules, carrier, Vec::new());
        let can_equip = is_outermost && !load.is_stash();
        load.rows = Row::all(rules, slice::from_ref(item), can_equip);
        load
    }

    /// The carrier with other gear than its own, for asking "what if".
    pub fn with_rows(rules: &'a Rules, carrier: &'a Carrier, rows: Vec<Row<'a>>) -> Self {
        let set = &rules.set;
        Self {
            rules,
            carrier,
            kind: set.kind_of(carrier),
            rows,
            riders: Vec::new(),
            bearers: 1,
            boosts: OnceCell::new(),
            conditions: OnceCell::new(),
            hands: OnceCell::new(),
            facts: RefCell::default(),
            values: vec![Cell::new(None); set.variables.count()].into(),
            applying: vec![Cell::new(None); set.layers.values().len()].into(),
            has_guessed: Cell::new(false),
            has_looked_around: Cell::new(false),
            trace: None,
        }
    }

    /// The carrier with no gear and no conditions, so that each stat is just as it was typed.
    pub fn bare(rules: &'a Rules, carrier: &'a Carrier) -> Self {
        Self {
            conditions: Vec::new().into(),
            boosts: Vec::new().into(),
            ..Self::with_rows(rules, carrier, Vec::new())
        }
    }

    pub fn note_fact(&self, fact: Fact, value: impl Into<Value<'a>>) {
        let mut facts = self.facts.borrow_mut();
        facts.retain(|(other, _)| *other != fact);
        facts.push((fact, value.into()));
    }

    pub(in crate::rules) fn fact(&self, fact: Fact) -> Value<'a> {
        let facts = self.facts.borrow();
        let found = facts.iter().find(|(other, _)| *other == fact);
        found.map_or(Value::Unknown, |(_, value)| *value)
    }

    /// Changes the rows, and forgets what was worked out from them.
    pub fn suppose(&mut self, change: impl FnOnce(&mut Vec<Row<'a>>)) {
        change(&mut self.rows);
        self.boosts.take();
        self.hands.take();
        self.forget();
    }

    pub(in crate::rules) fn forget(&self) {
        for value in self.values.values() {
            value.set(None);
        }
        for applies in self.applying.values() {
            applies.set(None);
        }
    }

    /// Keeps only the named variables, so that a trace takes them as given.
    pub(in crate::rules) fn forget_all_but(&self, names: &[&str]) {
        let variables = &self.rules.set.variables;
        let mut kept: Vec<_> = self.worked_out().collect();
        kept.retain(|(id, _)| names.contains(&variables.name(*id)));
        self.forget();
        for (id, value) in kept {
            self.values[id].set(Some(value));
        }
    }

    /// Runs `read` with a variable as it is before effects change it.
    pub(in crate::rules) fn with_ungeared<T>(
        &self,
        id: VariableId,
        read: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let changed = self.values[id].replace(Some(self.ungeared(id)?));
        let result = read();
        self.values[id].set(changed);
        result
    }

    /// The variables that have been worked out so far.
    pub(in crate::rules) fn worked_out(&self) -> impl Iterator<Item = (VariableId, Value<'a>)> {
        self.values
            .with_ids()
            .filter_map(|(id, value)| Some((id, value.get()?)))
    }

    /// From now on, notes each variable as it is worked out.
    pub(in crate::rules) fn start_trace(&mut self) {
        self.trace = Some(RefCell::default());
    }

    pub(in crate::rules) fn finish_trace(&mut self) -> Vec<Finished> {
        let trace = self.trace.take().unwrap_or_default();
        trace.into_inner().finished
    }

    /// The role of the carrier's kind, or `None` if these rules lack that kind.
    pub fn role(&self) -> Option<Role> {
        self.kind.map(|kind| kind.role)
    }

    pub(super) fn is_stash(&self) -> bool {
        self.role() == Some(Role::Stash)
    }

    pub fn is_vehicle(&self) -> bool {
        self.kind.is_some_and(Kind::is_vehicle)
    }

    /// Whether the carrier is a vehicle that moves by itself.
    pub fn is_crewed(&self) -> bool {
        self.kind.is_some_and(|kind| kind.is_crewed)
    }

    pub fn has_hands(&self) -> bool {
        self.kind.is_some_and(Kind::has_hands)
    }

    /// Whether the carrier has stats, hit points and a character page.
    pub fn is_creature(&self) -> bool {
        self.kind.is_some() && !self.is_stash() && self.carrier.glimpse.is_none()
    }

    /// Whether the carrier has a band at all.
    pub fn moves(&self) -> bool {
        self.is_creature() || self.team().chain(self.crew()).next().is_some()
    }

    /// Those aboard who can work this carrier, if it moves by itself.
    pub fn crew(&self) -> impl Iterator<Item = &Self> {
        let aboard = self.riders.iter();
        aboard.filter(|other| self.is_crewed() && other.has_hands())
    }

    /// Those who pull this carrier.
    pub fn team(&self) -> impl Iterator<Item = &Self> {
        self.riders.iter().filter(|other| self.is_drawn_by(other))
    }

    /// The riders whose weight this carrier bears.
    pub fn passengers(&self) -> impl Iterator<Item = &Self> {
        self.riders.iter().filter(|other| !self.is_drawn_by(other))
    }

    fn is_drawn_by(&self, other: &Self) -> bool {
        self.kind.is_some_and(|kind| kind.is_drawn) && other.carrier.is_hitched
    }

    /// The same carrier with other gear. Of those who go with it only its team or one of its crew
    /// stays, unladen.
    pub fn refitted(&self, rows: Vec<Row<'a>>) -> Self {
        let unladen = |beast: &Self| Self::with_rows(self.rules, beast.carrier, Vec::new());
        let movers = self.team().chain(self.crew().take(1));
        Self {
            riders: movers.map(unladen).collect(),
            ..Self::with_rows(self.rules, self.carrier, rows)
        }
    }

    /// The stat as the carrier has it set, if these rules use it for such a carrier.
    pub(in crate::rules) fn given_stat(&self, id: VariableId) -> Option<&'a Figure> {
        let input = self.rules.set.variables[id].stat.as_ref()?;
        if self.kind.is_some_and(|kind| !kind.has_stat(input)) {
            return None;
        }
        self.carrier.stats.get(&input.name)
    }

    /// The item's own figure, or else its catalogue entry's.
    pub(in crate::rules) fn given_field(&self, id: FieldId, row: usize) -> Option<&'a Figure> {
        let Row { item, known, .. } = self.rows[row];
        self.own_field(id, row)
            .or_else(|| known?.figure_for(item, self.rules.set.fields.name(id)))
    }

    pub(in crate::rules) fn own_field(&self, id: FieldId, row: usize) -> Option<&'a Figure> {
        let figures = &self.rows[row].item.figures;
        figures.get(self.rules.set.fields.name(id))
    }

    /// A row's place in the coinage. A coin that has been given a value of its own is not money.
    pub fn coin(&self, row: usize) -> Option<usize> {
        let item = self.rows[row].item;
        let coin = self.rules.set.coinage.position(item.link()?)?;
        if item.figures.contains_key(names::VALUE) {
            return None;
        }
        Some(coin)
    }

    pub fn row_of(&self, id: Id) -> Option<usize> {
        self.rows.iter().position(|row| row.item.id == id)
    }

    pub(in crate::rules) fn has_contents(&self, row: usize) -> bool {
        self.rows[row].end > row + 1
    }

    /// A row, then the containers around it, innermost first.
    pub fn outwards(&self, row: usize) -> impl Iterator<Item = usize> + '_ {
        successors(Some(row), |&inner| self.rows[inner].parent)
    }
}

impl Rules {
    /// Whether a carrier is a stash, or a vehicle with no team or crew.
    pub fn is_parked(&self, party: &Party, index: usize) -> bool {
        match self.set.kind_of(&party.carriers[index]) {
            Some(kind) if kind.is_drawn => party.team_of(index).is_empty(),
            Some(kind) if kind.is_crewed => !party.riders_of(index).into_iter().any(|rider| {
                let kind = self.set.kind_of(&party.carriers[rider]);
                kind.is_some_and(Kind::has_hands)
            }),
            Some(kind) => kind.role == Role::Stash,
            None => false,
        }
    }

    /// Whether it is the party's own, and neither away nor hidden.
    pub fn is_with_party(&self, carrier: &Carrier) -> bool {
        !carrier.away && !carrier.hidden && !self.set.is_outsider(carrier)
    }

    /// Those who travel with the party, riders included.
    pub fn present(&self, party: &Party) -> Vec<usize> {
        (0..party.carriers.len())
            .filter(|&index| {
                self.is_with_party(&party.carriers[index]) && !self.is_parked(party, index)
            })
            .collect()
    }

    /// The positions of the carriers whose own speed counts.
    pub fn walkers(&self, party: &Party) -> Vec<usize> {
        let mut walkers = self.present(party);
        walkers.retain(|&index| {
            let mount = party.mount_of(index);
            mount.is_none_or(|mount| self.is_parked(party, mount))
        });
        walkers
    }

    /// Asks about an item that belongs to nobody yet. It is row 0 of the load.
    pub fn describe<T>(&self, item: &Item, ask: impl FnOnce(&Load<'_>) -> T) -> T {
        ask(&Load::with_one_item(self, &nobody(), item, false))
    }

    /// One field of one piece of an item that belongs to nobody, if that is a known number.
    pub fn amount_of(&self, item: &Item, field: &str) -> Option<Num> {
        self.describe(item, |load| load.field(0, field).ok()?.number().ok()?)
    }
}

/// A stand-in carrier for an item that belongs to nobody.
pub fn nobody() -> Carrier {
    Carrier::new("", names::STASH)
}
