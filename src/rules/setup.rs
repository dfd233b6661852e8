//! A party's files as [`Rules`], and the checks on a house rule that need a trial carrier.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::catalogue::Catalogue;
use super::eval::{Load, precedence};
use super::party_rules::Rules;
use super::read;
use super::set::{Author, Definition, Fault, RuleSet, Source};
use crate::format::{PARTY_FILE, VERSION};
use crate::model::{Carrier, Party, Problem};
use crate::text::{listed, suggest};

impl Rules {
    /// Reuses the parts of `earlier` whose sources are unchanged.
    pub fn for_party(party: &Party, earlier: Option<&Arc<Self>>) -> Result<Arc<Self>, Problem> {
        let settings = &party.settings;
        let house = if settings.house_rules_aside {
            None
        } else {
            party.house_rules.as_ref()
        };
        // A catalogue is made for one set, so nothing is reused under another.
        let earlier = earlier.filter(|earlier| earlier.set.is_from(&settings.rules, house));
        let set = match earlier {
            Some(earlier) => earlier.set.clone(),
            None => Arc::new(read::rule_set(&settings.rules, house)?),
        };
        let earlier = earlier.filter(|earlier| earlier.catalogue.is_from(&party.gear));
        let catalogue = match earlier {
            Some(earlier) => earlier.catalogue.clone(),
            None => Arc::new(Catalogue::new(&set, &party.gear)?),
        };
        let options = choices_in_force(&set, &settings.options)?;
        if let Some(earlier) = earlier
            && earlier.options == options
        {
            return Ok(earlier.clone());
        }
        let rules = Self {
            set,
            catalogue,
            options,
        };
        if house.is_some() {
            rules.check_order_of_limits()?;
            read::check_item_names(&rules.set, |name| rules.item_meant_by(name))?;
        }
        Ok(Arc::new(rules))
    }

    /// One of each kind, with no stats and no gear.
    fn trial_carriers(&self) -> Vec<Carrier> {
        let kinds = self.set.kinds.keys();
        kinds.map(|kind| Carrier::new(kind, kind)).collect()
    }

    /// Finds limits out of order when the file is read, and not in the middle of a game.
    fn check_order_of_limits(&self) -> Result<(), Problem> {
        for carrier in self.trial_carriers() {
            if let Err(Fault::Order(problem)) = Load::alone(self, &carrier).gauges() {
                return Err(*problem);
            }
        }
        Ok(())
    }

    /// The catalogue's name for a text that is not a name itself, but a plural of one.
    fn item_meant_by(&self, text: &str) -> Option<&str> {
        if self.catalogue.get(text).is_some() {
            return None;
        }
        Some(self.catalogue.lookup(text, false)?.name())
    }

    /// Where the top level of the party's own file gives way, for `check` to mention.
    pub fn overruled_house_rules(&self) -> Vec<Problem> {
        let set = &self.set;
        let Some(text) = &set.house else {
            return Vec::new();
        };
        let source = Source::house(text.clone());
        let carriers = self.trial_carriers();
        let loads = carriers.iter().map(|carrier| Load::alone(self, carrier));
        let loads: Vec<Load<'_>> = loads.filter(Load::moves).collect();

        let mut notes: Vec<Problem> = set
            .own_names
            .iter()
            .map(|name| own_name_note(&source, name))
            .collect();
        notes.extend_from_slice(&set.doubts);
        for id in set.variables.ids() {
            if set.variables[id]
                .base
                .as_ref()
                .is_some_and(Definition::is_house)
            {
                let overruled = loads.iter().filter(|load| {
                    matches!(precedence::definition(load, id), Ok(Some(found)) if !found.is_house())
                });
                notes.extend(overruled_note(&source, set.variables.name(id), overruled));
            }
        }
        let mut top_level_bands = set.bands.iter().filter(|bands| bands.layer.is_none());
        if top_level_bands.any(|bands| bands.author == Author::House) {
            let overruled = loads.iter().filter(|load| has_built_in_bands(load));
            notes.extend(overruled_note(&source, "bands", overruled));
        }
        notes
    }
}

fn own_name_note(source: &Source, name: &str) -> Problem {
    let name = name.trim_start_matches("item.").trim_end_matches("()");
    let message = format!(
        "`{name}` is your own, and the built-in rules keep theirs. To replace theirs, give it the \
         same form, and start the file with `version: {VERSION}`."
    );
    source.problem_with(name, message)
}

fn has_built_in_bands(load: &Load<'_>) -> bool {
    let Ok(shown) = load.bands() else {
        return false;
    };
    let mut lists = load.rules.set.bands.iter();
    !lists.any(|bands| bands.author == Author::House && bands.names == shown)
}

fn overruled_note<'l, 'a: 'l>(
    source: &Source,
    name: &str,
    overruled: impl Iterator<Item = &'l Load<'a>>,
) -> Option<Problem> {
    let kinds: Vec<&String> = overruled.map(|load| &load.carrier.kind).collect();
    if kinds.is_empty() {
        return None;
    }
    let message = format!(
        "`{name}` does not hold for {}, where a built-in rule of their own wins. To change those \
         too, put it in `layers` as well, with a `when` such as \"true\" or \"beast\".",
        listed(kinds, "or")
    );
    Some(source.problem_with(name, message))
}

/// One for each of the set's options. A stored choice for an option that it lacks is passed over.
fn choices_in_force(
    set: &RuleSet,
    stored: &BTreeMap<String, String>,
) -> Result<Vec<String>, Problem> {
    let mut choices = Vec::new();
    for (name, option) in &set.options {
        let wanted = stored
            .get(name)
            .map_or(option.default_choice(), String::as_str);
        let Some(choice) = option.find(wanted) else {
            let way_out = suggest(wanted, option.choices.keys().map(String::as_str));
            let message = format!("the option `{name}` cannot be `{wanted}`. {way_out}");
            return Err(Problem::new(PARTY_FILE, message));
        };
        choices.push(choice.to_string());
    }
    Ok(choices)
}
