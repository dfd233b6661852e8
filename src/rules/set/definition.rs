//! A carrier's named figures, and the ways in which a rule file can define one.

use indexmap::IndexMap;
use serde::Deserialize;

use super::fight::Modifier;
use super::formula::{Formula, Say};
use super::ids::{ById, CountingRuleId, FastHash, LayerId, VariableId};
use super::input::Input;
use super::role::{Group, Role};
use super::source::Author;
use super::tenths::Tenths;
use crate::model::Num;
use crate::rules::names;

/// A stat, value, measure or track: any figure of a carrier that a formula can name.
///
/// It may be defined at the top of a file, in layers and by kinds, and need not be the same sort
/// of thing in each: a layer can replace a track with a plain 0. A stat that the carrier has set
/// goes before them all, and `eval::precedence` chooses among the rest.
#[derive(Debug, Default)]
pub struct Variable {
    pub stat: Option<Input>,
    /// Whether the variable is a result on the page, whose typed value gear cannot change.
    pub typed_wins: bool,
    /// Whether a lower value is better.
    pub is_descending: bool,
    pub modifiers: Vec<Modifier>,
    /// The last top-level definition, or a stat's default.
    pub base: Option<Definition>,
    /// The definitions in layers, in the order written, each file after the one that it extends.
    pub layered: Vec<(LayerId, Definition)>,
}

impl Variable {
    /// Every definition of the variable, except those of kinds.
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        let layered = self.layered.iter().map(|(_, definition)| definition);
        self.base.iter().chain(layered)
    }

    /// The layer that one of its definitions is in, if any.
    pub fn layer_of(&self, definition: &Definition) -> Option<LayerId> {
        let mut layered = self.layered.iter();
        let (layer, _) = layered.find(|(_, own)| std::ptr::eq(own, definition))?;
        Some(*layer)
    }

    pub fn definitions_mut(&mut self) -> impl Iterator<Item = &mut Definition> {
        let layered = self.layered.iter_mut().map(|(_, definition)| definition);
        self.base.iter_mut().chain(layered)
    }
}

/// What a carrier is, such as a people or a breed of beast.
#[derive(Debug)]
pub struct Kind {
    pub name: String,
    pub role: Role,
    /// It is a vehicle that moves while a team is hitched to it.
    pub is_drawn: bool,
    /// The roles that can be in its team.
    pub(in crate::rules) drawn_by: Vec<Role>,
    /// It is a vehicle that moves by itself, while someone with hands is aboard.
    pub is_crewed: bool,
    /// What it has is not the party's. It is in no speed, plan, meal, share or award.
    pub is_outsider: bool,
    /// A new one is hidden from the players.
    pub starts_hidden: bool,
    /// It sells what it has, and buys.
    pub is_shop: bool,
    /// It is built in, and newer than format version 2. A party from before may have made up a kind
    /// of the same name, which keeps its meaning.
    pub is_recent: bool,
    pub(in crate::rules) aliases: Vec<String>,
    /// The variables that the kind defines for itself.
    pub(in crate::rules) values: IndexMap<VariableId, Definition, FastHash>,
}

impl Kind {
    pub fn group(&self) -> Group {
        if self.role == Role::Stash && !self.is_vehicle() {
            Group::Place
        } else if self.is_outsider {
            Group::Foe
        } else {
            Group::Party
        }
    }

    /// It can take a light or a weapon in hand, and drop a pack.
    pub fn has_hands(&self) -> bool {
        matches!(self.role, Role::Person | Role::Monster)
    }

    /// It lives, and is no person.
    pub fn is_beast_or_monster(&self) -> bool {
        matches!(self.role, Role::Beast | Role::Monster)
    }

    /// A vehicle is a stash that can move.
    pub fn is_vehicle(&self) -> bool {
        self.is_drawn || self.is_crewed
    }

    /// Whether the kind can be hitched to such a vehicle.
    pub fn can_draw(&self, vehicle: &Self) -> bool {
        vehicle.is_drawn && self.role != Role::Stash && vehicle.drawn_by.contains(&self.role)
    }

    /// A kind has the stats of its role. What moves by itself has a speed and a limit too.
    pub fn has_stat(&self, stat: &Input) -> bool {
        let is_for_a_crew = [names::MOVE, names::CARGO_LIMIT].contains(&stat.name.as_str());
        stat.is_for(self.role) || (self.is_crewed && is_for_a_crew)
    }

    /// Whether others can be on it or in it.
    pub fn can_bear(&self) -> bool {
        self.role != Role::Stash || self.is_vehicle()
    }

    /// Whether one can be bought, given a price.
    pub fn is_for_sale(&self) -> bool {
        self.role == Role::Beast || self.is_vehicle()
    }
}

/// The condition of a layer. What the layer defines is kept with each variable.
#[derive(Debug)]
pub struct Layer {
    pub when: Formula,
    /// `when` asks only what the carrier is, and not about options, stats or gear.
    pub is_about_kind: bool,
    /// Where the layer applies, no earlier track, limit, rate, effect or remark does.
    pub is_afresh: bool,
}

/// One `bands` list, lightest first.
#[derive(Debug)]
pub struct BandNames {
    pub names: Vec<String>,
    pub author: Author,
    /// The layer that the list is in, or `None` at the top of a file.
    pub layer: Option<LayerId>,
    /// What the same layer defines as tracks, whose steps these name.
    pub tracks: Vec<VariableId>,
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
    pub say: Option<Say>,
    /// Whether the figure is packmule's estimate and not the game's own.
    pub is_estimate: bool,
}

/// A total over items. Each item is counted by the first rule that matches it.
#[derive(Clone, Debug)]
pub struct Measure {
    pub label: String,
    pub unit: String,
    /// What each rider adds, worked out on the rider's own sheet.
    pub riders: Option<Formula>,
    /// How much of a container's contents does not count.
    pub ignores: Option<Formula>,
    pub tenths: Tenths,
    pub rules: ById<CountingRuleId, CountingRule>,
    pub author: Author,
}

#[derive(Clone, Debug)]
pub struct CountingRule {
    pub when: Option<Formula>,
    pub each: Option<Formula>,
    pub per: Option<Formula>,
    pub free: Option<Formula>,
    pub round: Option<Round>,
    /// What the rounded sum is multiplied by. The formula is about the carrier.
    pub times: Option<Formula>,
    pub pool: bool,
    /// Only the largest piece of each name counts.
    pub once: bool,
    pub largest: bool,
    pub say: Option<Say>,
}

impl CountingRule {
    pub fn counts_one_piece(&self) -> bool {
        self.once || self.largest
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Round {
    Up,
    Down,
}

impl Round {
    pub fn apply(self, amount: Num) -> Num {
        Num::whole(match self {
            Self::Up => amount.ceil(),
            Self::Down => amount.floor(),
        })
    }
}

/// A value and its inclusive limits. In a formula it is the number of limits passed.
#[derive(Clone, Debug)]
pub struct Track {
    pub label: String,
    pub unit: String,
    pub value: Formula,
    pub limits: Vec<Formula>,
    /// What the value is shown against, in place of its next limit.
    pub out_of: Option<Formula>,
    pub whole: bool,
    pub boxes: bool,
}

impl Track {
    /// Whether there is a name for each step: one up to each limit, and one past the last.
    pub fn fits(&self, bands: &[String]) -> bool {
        bands.len() == self.limits.len() + 1
    }
}

impl Definition {
    pub fn is_house(&self) -> bool {
        match self {
            Self::Value(calculation) => calculation.formula.is_house(),
            Self::Track(track) => track.value.is_house(),
            Self::Measure(measure) => measure.author == Author::House,
        }
    }

    pub fn as_measure(&self) -> Option<&Measure> {
        match self {
            Self::Measure(measure) => Some(measure),
            _ => None,
        }
    }

    pub fn as_track(&self) -> Option<&Track> {
        match self {
            Self::Track(track) => Some(track),
            _ => None,
        }
    }

    /// Every formula that its value depends on. A measure's `riders` is not one of them, since it
    /// is worked out for another carrier.
    pub fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Value(calculation) => vec![&calculation.formula],
            Self::Track(track) => {
                let bounds = track.limits.iter().chain(&track.out_of);
                bounds.chain([&track.value]).collect()
            }
            Self::Measure(measure) => {
                let mut formulas = Vec::from_iter(&measure.ignores);
                for rule in measure.rules.values() {
                    formulas.extend(&rule.when);
                    formulas.extend(&rule.each);
                    formulas.extend(&rule.per);
                    formulas.extend(&rule.free);
                    formulas.extend(&rule.times);
                }
                formulas
            }
        }
    }

    /// What the definition says in `why`.
    pub fn says(&self) -> Vec<&Say> {
        match self {
            Self::Value(calculation) => calculation.say.iter().collect(),
            Self::Track(_) => Vec::new(),
            Self::Measure(measure) => {
                let rules = measure.rules.values().iter();
                rules.filter_map(|rule| rule.say.as_ref()).collect()
            }
        }
    }
}
