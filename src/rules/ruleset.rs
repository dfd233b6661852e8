//! A rule set after compiling: the files folded into one, and every name resolved.

use std::sync::Arc;

use indexmap::IndexMap;

use super::formula::{Formula, Template};
use super::spec::{Named, Round};
use super::table::Table;
use super::{Coinage, Input, OptionSpec, Role, Shown, SpeedStyle};
use crate::text::same_name;

#[derive(Debug)]
pub struct RuleSet {
    pub id: String,
    pub name: String,
    pub about: String,
    /// What its licence wants said wherever its material goes.
    pub notice: Option<String>,
    pub(super) house: Option<Arc<str>>,
    pub(super) catalogue: String,
    pub options: Named<OptionSpec>,
    pub kinds: Named<Kind>,
    pub coinage: Coinage,
    pub speed_style: SpeedStyle,
    pub(super) weight_units: Named<crate::model::Num>,
    pub(super) time: Named<u32>,
    /// Stats, values, measures and tracks: one namespace and one dependency graph.
    pub(super) entries: Named<Entry>,
    /// The entries that are a track for some carrier.
    pub(super) tracks: Vec<usize>,
    /// Each layer's `when`.
    pub(super) conditions: Vec<Formula>,
    pub(super) bands: Vec<Bands>,
    pub(super) fields: Named<Field>,
    /// Each tag, and the condition that implies it.
    pub(super) tags: Named<Option<Formula>>,
    pub(super) tables: Named<Table>,
    pub(super) places: Named<Place>,
    pub(super) put_away: Vec<PutAway>,
    pub(super) unweighed: Formula,
    pub(super) columns: Vec<Column>,
    pub(super) limits: Named<Limit>,
    pub(super) holds: Named<HoldRule>,
    pub(super) rates: Vec<Line>,
    pub(super) effects: Vec<Line>,
    pub(super) remarks: Vec<Line>,
    pub(super) details: Vec<Line>,
}

#[derive(Debug)]
pub struct Kind {
    pub name: String,
    pub role: Role,
    pub(super) aliases: Vec<String>,
    /// The entries that this kind defines for itself, by their place in `entries`.
    pub(super) values: IndexMap<usize, Definition>,
}

/// A named figure. `precedence` says which of its definitions holds for a carrier.
#[derive(Debug, Default)]
pub struct Entry {
    pub stat: Option<Input>,
    pub base: Option<Definition>,
    /// By the place of the layer's `when` in `conditions`.
    pub layered: Vec<(usize, Definition)>,
}

/// The bands' names, as one file or layer gives them.
#[derive(Debug)]
pub struct Bands {
    /// The layer's place in `conditions`, or `None` for the top level.
    pub condition: Option<usize>,
    pub names: Vec<String>,
    pub is_house: bool,
    /// The entries that the same layer defines as tracks, whose steps these name.
    pub tracks: Vec<usize>,
}

#[derive(Clone, Debug)]
pub enum Definition {
    Value(Calculation),
    Measure(Measure),
    Track(Track),
}

#[derive(Clone, Debug)]
pub struct Calculation {
    pub formula: Formula,
    pub say: Option<Template>,
    pub ours: bool,
}

/// A total over items, by counting rules of which the first that matches wins.
#[derive(Clone, Debug)]
pub struct Measure {
    pub label: String,
    pub unit: String,
    /// What each rider adds, worked out on the rider's own sheet.
    pub riders: Option<Formula>,
    pub rules: Vec<CountingRule>,
    pub is_house: bool,
}

#[derive(Clone, Debug)]
pub struct CountingRule {
    pub when: Option<Formula>,
    pub each: Option<Formula>,
    pub per: Option<Formula>,
    pub free: Option<Formula>,
    pub round: Option<Round>,
    pub pool: bool,
    pub largest: bool,
    pub say: Option<Template>,
}

/// A value and its inclusive limits. In a formula it is the number of limits passed.
#[derive(Clone, Debug)]
pub struct Track {
    pub label: String,
    pub unit: String,
    pub value: Formula,
    pub limits: Vec<Formula>,
    pub whole: bool,
    pub boxes: bool,
}

#[derive(Debug)]
pub struct Field {
    pub input: Input,
    pub default: Option<Calculation>,
    pub shown: Shown,
    /// It is shown on the row, or some formula or the program reads it, so forms offer it.
    pub used: bool,
    /// The party's own rules declare it.
    pub is_house: bool,
}

#[derive(Debug)]
pub struct Place {
    pub when: Formula,
    pub room: Option<Formula>,
}

#[derive(Debug)]
pub struct PutAway {
    pub when: Option<Formula>,
    pub into: Formula,
}

#[derive(Debug)]
pub struct Column {
    pub title: String,
    pub measure: usize,
    /// The measure to show for what is inside a container.
    pub packed: usize,
    pub when: Option<Formula>,
}

#[derive(Debug)]
pub struct Limit {
    pub when: Option<Formula>,
    pub value: Formula,
    pub max: Formula,
    pub unit: String,
    pub whole: bool,
}

#[derive(Debug)]
pub struct HoldRule {
    pub when: Option<Formula>,
    pub measure: usize,
    pub max: Formula,
}

#[derive(Debug)]
pub struct Line {
    pub when: Option<Formula>,
    pub say: Template,
}

impl Definition {
    /// Whether the party's own rules made it.
    pub fn is_house(&self) -> bool {
        match self {
            Self::Value(calculation) => calculation.formula.is_house(),
            Self::Track(track) => track.value.is_house(),
            Self::Measure(measure) => measure.is_house,
        }
    }

    /// Its sentences for `why`.
    pub fn sentences(&self) -> Vec<&Template> {
        match self {
            Self::Value(calculation) => calculation.say.iter().collect(),
            Self::Track(_) => Vec::new(),
            Self::Measure(measure) => measure
                .rules
                .iter()
                .filter_map(|rule| rule.say.as_ref())
                .collect(),
        }
    }

    /// Every formula that its value depends on, for this carrier.
    pub fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Value(calculation) => vec![&calculation.formula],
            Self::Track(track) => track.limits.iter().chain([&track.value]).collect(),
            Self::Measure(measure) => measure
                .rules
                .iter()
                .flat_map(|rule| [&rule.when, &rule.each, &rule.per, &rule.free])
                .flatten()
                .collect(),
        }
    }
}

impl RuleSet {
    pub(super) fn is_from(&self, id: &str, house: Option<&Arc<str>>) -> bool {
        self.house.as_ref() == house && (house.is_some() || self.id == id)
    }

    pub fn has_house_rules(&self) -> bool {
        self.house.is_some()
    }

    pub fn kind(&self, name: &str) -> Option<&Kind> {
        self.kinds.get(name).or_else(|| {
            let name = name.trim().replace(' ', "-");
            let is_it = |known: &String| same_name(&known.replace(' ', "-"), &name);
            self.kinds
                .values()
                .find(|kind| is_it(&kind.name) || kind.aliases.iter().any(is_it))
        })
    }

    pub fn stats(&self) -> impl Iterator<Item = &Input> {
        self.entries
            .values()
            .filter_map(|entry| entry.stat.as_ref())
    }

    pub fn field(&self, name: &str) -> Option<&Input> {
        self.fields.get(name).map(|field| &field.input)
    }

    pub fn fields(&self) -> impl Iterator<Item = &Input> {
        self.fields.values().map(|field| &field.input)
    }

    pub fn used_fields(&self) -> impl Iterator<Item = &Input> {
        self.fields
            .values()
            .filter(|field| field.used)
            .map(|field| &field.input)
    }

    pub fn fields_shown(&self, place: Shown) -> impl Iterator<Item = &Input> {
        self.fields
            .values()
            .filter(move |field| field.shown == place)
            .map(|field| &field.input)
    }

    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.tags.keys().map(String::as_str)
    }

    /// The game's own units of time, such as rounds and turns.
    pub fn time_units(&self) -> impl Iterator<Item = &str> {
        self.time.keys().map(String::as_str)
    }

    pub fn has_speeds(&self) -> bool {
        self.entries.contains_key(super::names::SPEED)
    }
}
