//! The gear that a party can add: a built-in catalogue under the party's own corrections.
//!
//! A shipped entry's name is part of the save format, so it is never removed or changed.

mod known;
mod lines;
mod search;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

pub use known::Known;

use super::read::library;
use super::set::Source;
use super::{RuleSet, names};
use crate::format::PLAIN_FIGURES;
use crate::model::{GearFile, Problem};
use crate::notation;
use crate::text::{name_key, suggest};
use known::FileWide;

/// The id and text of each file of `assets/catalogues`, as `build.rs` finds them.
const BUILT_IN: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));

/// Those that the rules name, with commas between. A later one adds to and corrects the others.
fn built_in_catalogues(set: &RuleSet) -> Result<Vec<&'static str>, Problem> {
    let mut texts = Vec::new();
    for id in set.catalogue.split(',').map(str::trim) {
        let found = BUILT_IN.iter().find(|(known, _)| *known == id);
        let (_, text) = found.ok_or_else(|| no_such_catalogue(set, id))?;
        texts.push(*text);
    }
    Ok(texts)
}

/// Every entry that a party can name: the built-in ones in their file's order, then its own.
///
/// No two have the same name, letter case aside. A party's entry takes the place of the built-in
/// one of its name, and inherits from it what it does not state.
///
/// Making one reads only the names of the built-in entries. Each is parsed when something else is
/// first asked of it, so a long catalogue does not slow the start. The party's own entries were
/// checked when their file was read.
#[derive(Debug)]
pub struct Catalogue {
    entries: Vec<Known>,
    /// Places in `entries`, by [`name_key`].
    by_name: HashMap<String, usize>,
    /// By [`notation::key`]. Only typed names need this and the next, so they are built on demand.
    by_loose_name: OnceLock<HashMap<String, usize>>,
    by_loose_alias: OnceLock<HashMap<String, usize>>,
    /// Figures that are estimates in every built-in entry.
    pub estimated: Vec<String>,
    gear: Arc<GearFile>,
}

impl Catalogue {
    pub(super) fn new(set: &RuleSet, gear: &Arc<GearFile>) -> Result<Self, Problem> {
        let texts = built_in_catalogues(set)?;
        let scan = lines::scan(&texts);
        let mut withheld = set.uncatalogued.clone();
        for text in &texts {
            withheld.extend(namesakes(set, text));
        }
        let mut estimated = scan.estimated;
        estimated.retain(|figure| !withheld.contains(figure));

        let count = scan.entries.len() + gear.items.len();
        let mut catalogue = Self {
            entries: Vec::with_capacity(count),
            by_name: HashMap::with_capacity(count),
            by_loose_name: OnceLock::new(),
            by_loose_alias: OnceLock::new(),
            estimated: estimated.clone(),
            gear: gear.clone(),
        };
        let file_wide = Arc::new(FileWide {
            texts,
            estimated,
            withheld,
        });
        for line in scan.entries {
            catalogue.insert(Known::built_in(line, file_wide.clone()));
        }
        for own in &gear.items {
            let same = catalogue.get(&own.name);
            let like = own.like.as_ref().and_then(|like| catalogue.get(like));
            catalogue.insert(Known::of_party(own, same, like));
        }
        Ok(catalogue)
    }

    fn insert(&mut self, known: Known) {
        let end = self.entries.len();
        let index = *self.by_name.entry(name_key(known.name())).or_insert(end);
        if index == end {
            self.entries.push(known);
        } else {
            self.entries[index] = known;
        }
    }

    pub(super) fn is_from(&self, gear: &Arc<GearFile>) -> bool {
        self.gear == *gear
    }

    /// By its name alone, in any letter case. This is how a saved item finds its entry.
    pub fn get(&self, name: &str) -> Option<&Known> {
        let index = self.by_name.get(&name_key(name))?;
        Some(&self.entries[*index])
    }

    pub fn entries(&self) -> &[Known] {
        &self.entries
    }

    /// By its name or plural in either spelling, and by an alias if those are allowed.
    pub fn lookup(&self, typed: &str, aliases: bool) -> Option<&Known> {
        if let Some(known) = self.get(typed.trim()) {
            return Some(known);
        }
        let key = notation::key(typed);
        let mut index = self.by_loose_name().get(&key);
        if index.is_none() && aliases {
            index = self.by_loose_alias().get(&key);
        }
        Some(&self.entries[*index?])
    }

    /// Entries whose name or an alias is like what was typed, the likeliest first. Among equals
    /// the file's order decides, and it lists the staples first.
    pub fn search(&self, typed: &str) -> Vec<&Known> {
        search::ranked(&self.entries, typed, self.lookup(typed, true))
    }

    /// The entry that a name which matches nothing is most likely a misspelling of.
    pub fn slip(&self, typed: &str) -> Option<&Known> {
        let name = search::slip(&self.entries, typed)?;
        let (typed, meant) = (notation::key(typed), notation::key(name));
        let edits = strsim::damerau_levenshtein(&typed, &meant);
        // A short word with another letter in it is most likely another word.
        let is_another_word = typed.len() < 6 && strsim::hamming(&typed, &meant) == Ok(1);
        let is_close = edits <= 1 + typed.len() / 8 && !is_another_word;
        self.lookup(name, true).filter(|_| is_close)
    }

    /// What a name that matches nothing may have been meant as: a slip, or a longer name.
    pub fn near(&self, typed: &str) -> Vec<&str> {
        let slip = search::slip(&self.entries, typed);
        let mut near = Vec::new();
        for guess in slip.into_iter().chain(typed.split_whitespace().rev()) {
            if let Some(known) = self.lookup(guess, true) {
                near.push(known.name());
            }
        }
        near.dedup();
        near.truncate(2);
        near
    }

    fn by_loose_name(&self) -> &HashMap<String, usize> {
        self.by_loose_name.get_or_init(|| {
            let mut places = HashMap::with_capacity(self.entries.len());
            for (index, known) in self.entries.iter().enumerate() {
                places.insert(notation::key(known.name()), index);
            }
            places
        })
    }

    fn by_loose_alias(&self) -> &HashMap<String, usize> {
        self.by_loose_alias.get_or_init(|| {
            let mut places = HashMap::new();
            for (index, known) in self.entries.iter().enumerate() {
                for name in known.other_names() {
                    places.insert(notation::key(&name), index);
                }
            }
            places
        })
    }
}

fn no_such_catalogue(set: &RuleSet, id: &str) -> Problem {
    let source = Source::house(set.house.clone().unwrap_or_default());
    let way_out = suggest(id, BUILT_IN.iter().map(|(known, _)| *known));
    source.problem(
        "catalogue",
        id,
        0,
        format!("there is no catalogue `{id}`. {way_out}"),
    )
}

/// Fields of the party's own rules that only share a name with one that a built-in game keeps for
/// itself. A copy of that game's declaration is the same field.
fn namesakes(set: &RuleSet, built_in: &str) -> Vec<String> {
    let mut namesakes = Vec::new();
    for (name, field) in set.fields.iter() {
        let is_documented = PLAIN_FIGURES.contains(&name.as_str()) || name == names::BURN_MINUTES;
        if field.is_house
            && !is_documented
            && lines::has_extra_figure(built_in, name)
            && !library::declares_field(name, &field.input.label)
        {
            namesakes.push(name.clone());
        }
    }
    namesakes
}
