//! The rule set itself, and the parts of it that are not a carrier's variables.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use super::definition::{BandNames, Calculation, Definition, Kind, Layer, Variable};
use super::fight::FightRules;
use super::formula::{Formula, Say};
use super::ids::{ById, FieldId, HoldId, LayerId, Named, Namespace, TableId, TagId, VariableId};
use super::input::{Input, Shown};
use super::money::Coinage;
use super::pace::SpeedStyle;
use super::page::PageRules;
use super::road::RoadRules;
use super::role::Group;
use super::table::LookupTable;
use crate::model::{Carrier, Num, Problem};
use crate::notation::key;
use crate::rules::names;
use crate::rules::read::renamed;
use crate::text::same_name;

/// A game: a chain of rule files folded into one. It knows nothing of any party.
///
/// Every formula in it compiles, no figure depends on itself, and chains of figures stay within
/// `limits`, so evaluation always ends. It can still fail for one carrier, as by dividing by zero.
#[derive(Debug)]
pub struct RuleSet {
    pub id: String,
    pub name: String,
    pub about: String,
    /// What its licence wants said wherever its material goes.
    pub notice: Option<String>,
    /// A shorter notice for one sheet in a chat, where the licence allows that.
    pub credit: Option<String>,
    /// The game's word for a character's kind.
    pub people: String,
    /// How much time one key passes, in a game where a turn is a part of a fight.
    pub step: Option<String>,
    pub options: Named<OptionSpec>,
    pub kinds: Named<Kind>,
    pub coinage: Coinage,
    pub speed_style: SpeedStyle,
    pub road: RoadRules,
    /// What may be a mistake in the party's file, for `check` to mention.
    pub(in crate::rules) doubts: Vec<Problem>,
    /// The names that are the party's own although the built-in rules have them too.
    pub(in crate::rules) own_names: Vec<String>,
    /// The text of the party's own file, if that is the last of the chain.
    pub(in crate::rules) house: Option<Arc<str>>,
    /// The ids of built-in catalogues, with commas between.
    pub catalogue: String,
    /// Fields for which that catalogue's figures are not used.
    pub(in crate::rules) uncatalogued: Vec<String>,
    /// The weight units in pounds, by their names in small letters.
    pub(in crate::rules) weight_units: Named<Num>,
    /// The time units in seconds, by their names in small letters.
    pub(in crate::rules) time: Named<u32>,

    pub(in crate::rules) variables: Namespace<VariableId, Variable>,
    /// The variables that are a track for some carrier.
    pub(in crate::rules) tracks: Vec<VariableId>,
    pub(in crate::rules) layers: ById<LayerId, Layer>,
    /// The `bands` lists in the order written, each file after the one that it extends.
    pub(in crate::rules) bands: Vec<BandNames>,
    pub(in crate::rules) tables: Arc<Namespace<TableId, LookupTable>>,
    pub(in crate::rules) limits: Vec<LimitRule>,

    pub(in crate::rules) fields: Namespace<FieldId, ItemField>,
    pub(in crate::rules) used_fields: OnceLock<Vec<FieldId>>,
    /// Each tag, with the condition that implies it.
    pub(in crate::rules) tags: Namespace<TagId, Option<Formula>>,
    pub(in crate::rules) places: Named<PlaceRule>,
    pub(in crate::rules) put_away: Vec<PutAwayRule>,
    pub(in crate::rules) holds: Namespace<HoldId, HoldRule>,
    /// Whether an item lacks a figure that the load needs.
    pub(in crate::rules) unweighed: Formula,

    pub(in crate::rules) columns: Vec<ColumnRule>,
    pub(in crate::rules) rates: Vec<SheetLine>,
    pub(in crate::rules) effects: Vec<SheetLine>,
    pub(in crate::rules) remarks: Vec<SheetLine>,
    pub(in crate::rules) details: Vec<SheetLine>,
    pub(in crate::rules) page: PageRules,
    pub fight: FightRules,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Option", deny_unknown_fields)]
pub struct OptionSpec {
    #[serde(default)]
    pub label: String,
    /// Each choice and what it does. The first is the default.
    pub choices: Named<String>,
}

impl OptionSpec {
    pub fn default_choice(&self) -> &str {
        self.choices.keys().next().map_or("", String::as_str)
    }

    pub fn find(&self, typed: &str) -> Option<&str> {
        self.choices
            .keys()
            .map(String::as_str)
            .find(|choice| same_name(choice, typed))
    }
}

#[derive(Debug)]
pub struct ItemField {
    pub input: Input,
    pub default: Option<Calculation>,
    pub shown: Shown,
    /// The items for which a form offers the field.
    pub when: Option<Formula>,
    /// Whether the party's own rules declare the field.
    pub is_house: bool,
    /// The game does without the field, so no form asks for it. What an item has is kept.
    pub is_withdrawn: bool,
}

/// Where things are worn.
#[derive(Debug)]
pub struct PlaceRule {
    /// The items that are worn in this place.
    pub when: Formula,
    /// How many pieces it takes. Without one, or where it is unknown, any number.
    pub room: Option<Formula>,
}

/// Which items go into which containers.
#[derive(Debug)]
pub struct PutAwayRule {
    pub when: Option<Formula>,
    pub into: Formula,
}

/// A column of figures beside the items.
#[derive(Debug)]
pub struct ColumnRule {
    pub title: String,
    pub measure: VariableId,
    /// The measure to show for what is inside a container.
    pub packed: VariableId,
    pub when: Option<Formula>,
}

/// A hard limit on a carrier.
#[derive(Debug)]
pub struct LimitRule {
    pub name: String,
    /// The layer that the limit is in, or `None` at the top of a file.
    pub layer: Option<LayerId>,
    pub when: Option<Formula>,
    pub value: Formula,
    pub max: Formula,
    pub unit: String,
    pub whole: bool,
    /// What follows the carrier's name where it is broken, in place of the figures.
    pub say: Option<String>,
}

/// A hard limit on a container. One whose `max` is unknown is not held to it.
#[derive(Debug)]
pub struct HoldRule {
    pub when: Option<Formula>,
    pub measure: VariableId,
    pub max: Formula,
}

/// A rate, effect, remark or detail.
#[derive(Debug)]
pub struct SheetLine {
    /// The layer that the line is in, or `None` at the top of a file.
    pub layer: Option<LayerId>,
    pub when: Option<Formula>,
    pub say: Say,
}

impl RuleSet {
    /// Whether reading `id` and `house` again would give this same set.
    pub(in crate::rules) fn is_from(&self, id: &str, house: Option<&Arc<str>>) -> bool {
        self.house.as_ref() == house && (house.is_some() || self.id == id)
    }

    pub fn has_house_rules(&self) -> bool {
        self.house.is_some()
    }

    /// Whether the party's own rules ask what a container holds, or what an item is inside.
    pub fn house_rules_look_around(&self) -> bool {
        let defaults = self.fields.values().flat_map(|field| &field.default);
        let of_items = defaults.map(|default| &default.formula);
        let of_variables = self.definitions().flat_map(Definition::formulas);
        let all = of_variables
            .chain(of_items)
            .chain(self.tags.values().flatten());
        all.filter(|formula| formula.is_house())
            .any(|formula| formula.expr.has(|expr| expr.about_other_items().is_some()))
    }

    pub fn has_speeds(&self) -> bool {
        self.variables.id(names::SPEED).is_some()
    }

    /// Finds a kind by its name or an alias, in any letter case, and with spaces for dashes.
    pub fn kind(&self, name: &str) -> Option<&Kind> {
        if let Some(kind) = self.kinds.get(name) {
            return Some(kind);
        }
        let wanted = name.trim().replace(' ', "-");
        self.kinds.values().find(|kind| {
            let mut names = kind.aliases.iter().chain([&kind.name]);
            names.any(|known| same_name(&known.replace(' ', "-"), &wanted))
        })
    }

    /// Finds a kind as [`Self::kind`] does, or by its plural.
    pub fn kind_in_any_number(&self, name: &str) -> Option<&Kind> {
        let mut kinds = self.kinds.values();
        self.kind(name).or_else(|| {
            kinds.find(|kind| {
                kind.aliases
                    .iter()
                    .chain([&kind.name])
                    .any(|own| key(own) == key(name))
            })
        })
    }

    /// The name under which the set has a variable that the program reads by a name of its own.
    pub(in crate::rules) fn built_in_variable<'n>(&self, name: &'n str) -> Cow<'n, str> {
        if self.own_names.iter().any(|own| own == name) {
            return Cow::Owned(renamed(name));
        }
        Cow::Borrowed(name)
    }

    /// The name under which the set has a field or tag that the program reads by a name of its own.
    pub(in crate::rules) fn built_in_item_name<'n>(&self, name: &'n str) -> Cow<'n, str> {
        if self
            .own_names
            .iter()
            .any(|own| own.strip_prefix("item.") == Some(name))
        {
            return Cow::Owned(renamed(name));
        }
        Cow::Borrowed(name)
    }

    /// Whether a word is a unit of time, money or distance.
    pub fn is_unit(&self, word: &str) -> bool {
        let one = format!("1 {word}");
        let is_time = word.len() > 2 && self.duration(&one).is_ok();
        is_time || self.coinage.value_of(&one).is_some() || key(word) == key("mile")
    }

    pub fn stat(&self, name: &str) -> Option<&Input> {
        self.variables[self.variables.id(name)?].stat.as_ref()
    }

    /// A carrier's own kind, or else the one that it is like.
    pub fn kind_of(&self, carrier: &Carrier) -> Option<&Kind> {
        let like = || self.kind(carrier.like.as_ref()?);
        match self.kind(&carrier.kind) {
            // It was made up before the rules had a kind of that name.
            Some(kind) if kind.is_recent => like().or(Some(kind)),
            kind => kind.or_else(like),
        }
    }

    /// A kind that these rules lack counts as of the party.
    pub fn group_of(&self, carrier: &Carrier) -> Group {
        self.kind_of(carrier).map(Kind::group).unwrap_or_default()
    }

    pub fn is_outsider(&self, carrier: &Carrier) -> bool {
        self.kind_of(carrier).is_some_and(|kind| kind.is_outsider)
    }

    pub fn is_shop(&self, carrier: &Carrier) -> bool {
        self.kind_of(carrier).is_some_and(|kind| kind.is_shop)
    }

    /// The names of the game's classes. There are none in a game whose classes are only text.
    pub fn class_names(&self) -> impl Iterator<Item = &str> {
        self.page.classes.keys().map(String::as_str)
    }

    pub fn has_class(&self, typed: &str) -> bool {
        self.page.class(typed.trim()).is_some()
    }

    /// Whether the game lists a class of this name. A game may list none.
    pub fn lists_class(&self, typed: &str) -> bool {
        self.page.class(typed).is_some()
    }

    /// Whether a stat is a figure of the page that the rules work out unless it is typed.
    pub fn is_worked_out(&self, stat: &str) -> bool {
        let variable = self.variables.id(stat).map(|id| &self.variables[id]);
        variable.is_some_and(|one| one.typed_wins && one.base.is_some())
    }

    /// The stats that head the character page.
    pub fn abilities(&self) -> impl Iterator<Item = &Input> {
        let figures = self
            .page
            .figures
            .iter()
            .filter(|one| one.under == names::ABILITIES);
        figures.filter_map(|figure| self.variables[figure.variable].stat.as_ref())
    }

    pub fn stats(&self) -> impl Iterator<Item = &Input> {
        self.variables
            .values()
            .filter_map(|variable| variable.stat.as_ref())
    }

    pub fn field(&self, name: &str) -> Option<&Input> {
        self.fields.get(name).map(|field| &field.input)
    }

    pub fn fields(&self) -> impl Iterator<Item = &Input> {
        self.fields.values().map(|field| &field.input)
    }

    pub fn fields_shown(&self, shown: Shown) -> impl Iterator<Item = &Input> {
        self.fields
            .values()
            .filter(move |field| field.shown == shown)
            .map(|field| &field.input)
    }

    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.tags.names()
    }

    /// The tags that no formula implies, so that an item has them only by being given them.
    pub fn stated_tags(&self) -> impl Iterator<Item = &str> {
        let stated = self.tags.ids().filter(|&id| self.tags[id].is_none());
        stated.map(|id| self.tags.name(id))
    }

    /// Every definition of every variable, those of kinds included.
    pub(in crate::rules) fn definitions(&self) -> impl Iterator<Item = &Definition> {
        let of_kinds = self.kinds.values().flat_map(|kind| kind.values.values());
        self.variables
            .values()
            .flat_map(Variable::definitions)
            .chain(of_kinds)
    }
}
