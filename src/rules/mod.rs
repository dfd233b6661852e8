//! The rules engine: rule files, a catalogue and a party in; loads, speeds and reasons out.
//!
//! No game lives here. A rule file is read (`spec`), folded onto what it extends (`library`) and
//! compiled (`compile`) into a [`RuleSet`] in which every name is resolved. A [`Load`] evaluates
//! that lazily for one carrier, and a [`Sheet`] is the result. A load is not always additive or
//! even monotonic, so no caller may assume that it is.

mod catalogue;
mod compile;
pub mod filling;
mod formula;
mod gear;
mod graph;
mod headroom;
mod input;
mod library;
mod listing;
mod load;
mod measure;
mod money;
mod pace;
mod precedence;
mod ruleset;
mod sheet;
mod site;
mod spec;
mod state;
mod table;
mod units;
mod value;
mod why;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use catalogue::{Catalogue, Known};
pub use gear::{Hold, Row};
pub use input::Input;
pub use library::{DEFAULT_RULES, HOUSE_ID, about, built_in_ids, built_in_text, house_base};
pub use listing::{Cell, Listed, Listing};
pub use load::{Load, most};
pub use money::{Coin, Coinage};
pub use pace::{Pace, PaceLabel, SpeedStyle};
pub use ruleset::{Kind, RuleSet};
pub use sheet::{Band, Breach, Gauge, Sheet, Tense};
pub use spec::{InputType, OptionSpec, Role, Shown};
pub use state::State;
pub use value::{Fault, Value};
pub use why::why;

use crate::format::PARTY_FILE;
use crate::model::{Carrier, Party, Problem};
use crate::text::suggest;

/// Names in a rule file that the program itself reads.
pub mod names {
    pub const BAND: &str = "band";
    pub const SPEED: &str = "speed";
    pub const BASE_MOVE: &str = "base_move";
    pub const DAILY_FOOD: &str = "daily_food";
    pub const SHARE: &str = "share";
    pub const HP: &str = "hp";
    pub const MAX_HP: &str = "max_hp";
    pub const MIN_HP: &str = "min_hp";
    pub const BODY: &str = "body";
    pub const TRUE_WEIGHT: &str = "true_weight";

    pub const WEIGHT: &str = "weight";
    pub const VALUE: &str = "value";
    pub const HOLDS_WEIGHT: &str = "holds_weight";
    pub const WEIGHTLESS: &str = "weightless";
    pub const BURN_MINUTES: &str = "burn_minutes";

    pub const CONTAINER: &str = "container";
    pub const PACK: &str = "pack";
    pub const KEPT_OUT: &str = "kept_out";
    pub const MAGIC: &str = "magic";
    pub const KEEP: &str = "keep";
    pub const TREASURE: &str = "treasure";
    pub const FOOD: &str = "food";
    pub const REFILLABLE: &str = "refillable";
    pub const AMMUNITION: &str = "ammunition";
    pub const FUEL: &str = "fuel";

    pub const TURN: &str = "turn";
    pub const STASH: &str = "stash";

    /// The keys that `set` has under any rules, so that no stat or field can have these names.
    pub const CARRIER_KEYS: [&str; 6] = ["name", "kind", "note", "notes", "away", "order"];
    pub const ITEM_KEYS: [&str; 7] = ["name", "count", "note", "notes", "like", "tags", "tag"];
}

/// A rule set as one party plays it: with its options chosen and its catalogue corrected.
#[derive(Debug)]
pub struct Rules {
    pub set: Arc<RuleSet>,
    pub catalogue: Arc<Catalogue>,
    /// The choice in force for each of the set's options, in the set's order.
    pub options: Vec<String>,
}

impl Rules {
    /// Reuses the parts of `earlier` whose sources are unchanged.
    pub fn of(party: &Party, earlier: Option<&Arc<Self>>) -> Result<Arc<Self>, Problem> {
        let settings = &party.settings;
        let house = party
            .house_rules
            .as_ref()
            .filter(|_| !settings.house_rules_aside);
        let set = match earlier.filter(|earlier| earlier.set.is_from(&settings.rules, house)) {
            Some(earlier) => earlier.set.clone(),
            None => Arc::new(compile::compile(library::assemble(
                &settings.rules,
                house,
            )?)?),
        };
        let same_set = earlier.filter(|earlier| Arc::ptr_eq(&earlier.set, &set));
        let catalogue = match same_set.filter(|earlier| earlier.catalogue.is_from(&party.gear)) {
            Some(earlier) => earlier.catalogue.clone(),
            None => Arc::new(Catalogue::new(&set, &party.gear)?),
        };
        let options = chosen(&set, &settings.options)?;
        if let Some(earlier) = same_set.filter(|earlier| {
            Arc::ptr_eq(&earlier.catalogue, &catalogue) && earlier.options == options
        }) {
            return Ok(earlier.clone());
        }
        let rules = Self {
            set,
            catalogue,
            options,
        };
        if house.is_some() {
            rules.try_every_kind()?;
            rules.check_item_names()?;
        }
        Ok(Arc::new(rules))
    }

    /// Finds limits out of order when the file is read, and not in the middle of a game.
    fn try_every_kind(&self) -> Result<(), Problem> {
        for kind in self.set.kinds.keys() {
            if let Err(Fault::Order(problem)) =
                Load::alone(self, &Carrier::new(kind, kind)).gauges()
            {
                return Err(*problem);
            }
        }
        Ok(())
    }

    /// A plural would never equal an item's name, and the rule would do nothing.
    fn check_item_names(&self) -> Result<(), Problem> {
        for (name, formula) in graph::item_names(&self.set) {
            if let Some(known) = self
                .catalogue
                .lookup(&name, false)
                .filter(|_| self.catalogue.get(&name).is_none())
            {
                let at = formula.origin.written.find(&name).unwrap_or(0);
                return Err(formula.origin.problem(
                    at,
                    format!(
                        "no item is named `{name}`. Did you mean `{}`?",
                        known.name()
                    ),
                ));
            }
        }
        Ok(())
    }

    pub fn is_container(&self, item: &crate::model::Item) -> Result<bool, Fault> {
        self.describe(item, |load| load.is_container(0))
    }

    /// The same rules for an item that belongs to nobody yet.
    pub fn describe<T>(&self, item: &crate::model::Item, ask: impl FnOnce(&Load<'_>) -> T) -> T {
        let nobody = Carrier::new("", names::STASH);
        ask(&Load::with_rows(
            self,
            &nobody,
            Row::all(self, std::slice::from_ref(item), false),
        ))
    }
}

fn chosen(set: &RuleSet, stored: &BTreeMap<String, String>) -> Result<Vec<String>, Problem> {
    let choose = |(name, option): (&String, &OptionSpec)| match stored.get(name) {
        None => Ok(option.default_choice().to_string()),
        Some(choice) => option.find(choice).map(str::to_string).ok_or_else(|| {
            let way_out = suggest(choice, option.choices.keys().map(String::as_str));
            Problem::new(
                PARTY_FILE,
                format!("the option `{name}` cannot be `{choice}`. {way_out}"),
            )
        }),
    };
    set.options.iter().map(choose).collect()
}
