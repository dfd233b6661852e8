//! The gear that a party can add: a built-in catalogue under the party's own corrections.
//!
//! A shipped entry's name is part of the save format, so it is never removed or changed.

mod built_in;
mod known;
mod search;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

pub use known::Known;

use super::RuleSet;
use crate::model::{CatalogueFile, Problem};
use crate::notation;
use crate::text::name_key;

/// Every entry that a party can name: the built-in ones in their file's order, then its own.
///
/// No two have the same name, letter case aside. A party's entry takes the place of the built-in
/// one of its name, and inherits from it what it does not state.
#[derive(Debug)]
pub struct Catalogue {
    entries: Vec<Known>,
    /// Places in `entries`, by [`name_key`].
    by_name: HashMap<String, usize>,
    /// Places in `entries`, by [`notation::key`]. Only typed names need this index and the next, so
    /// they are built on demand.
    by_loose_name: OnceLock<HashMap<String, usize>>,
    by_loose_alias: OnceLock<HashMap<String, usize>>,
    /// Figures that are estimates in every built-in entry.
    pub estimated: Vec<String>,
    gear: Arc<CatalogueFile>,
}

impl Catalogue {
    pub(super) fn new(set: &RuleSet, gear: &Arc<CatalogueFile>) -> Result<Self, Problem> {
        let built_in = built_in::read(set)?;
        let mut catalogue = Self {
            entries: Vec::new(),
            by_name: HashMap::new(),
            by_loose_name: OnceLock::new(),
            by_loose_alias: OnceLock::new(),
            estimated: built_in.ours,
            gear: gear.clone(),
        };
        for entry in built_in.items {
            catalogue.insert(Known { entry, own: false });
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

    pub(super) fn is_from(&self, gear: &Arc<CatalogueFile>) -> bool {
        self.gear == *gear
    }

    /// Finds an entry by its name alone, in any letter case, as a saved item does.
    pub fn get(&self, name: &str) -> Option<&Known> {
        let index = self.by_name.get(&name_key(name))?;
        Some(&self.entries[*index])
    }

    pub fn entries(&self) -> &[Known] {
        &self.entries
    }

    /// Finds an entry by its name or plural in either spelling, or by an alias if `aliases`.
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
    pub fn typo(&self, typed: &str) -> Option<&Known> {
        let name = search::typo(&self.entries, typed)?;
        let (typed, meant) = (notation::key(typed), notation::key(name));
        let edits = strsim::damerau_levenshtein(&typed, &meant);
        // A short word with another letter in it is most likely another word.
        let is_another_word = typed.len() < 6 && strsim::hamming(&typed, &meant) == Ok(1);
        let is_close = edits <= 1 + typed.len() / 8 && !is_another_word;
        self.lookup(name, true).filter(|_| is_close)
    }

    /// What a name that matches nothing may have been meant as: a typo, or a longer name.
    pub fn near(&self, typed: &str) -> Vec<&str> {
        let typo = search::typo(&self.entries, typed);
        let mut near = Vec::new();
        for guess in typo.into_iter().chain(typed.split_whitespace().rev()) {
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
