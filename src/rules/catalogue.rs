//! The gear that a party can add: a built-in catalogue under the party's own corrections.
//!
//! A shipped entry's name is part of the save format, so it is never removed or changed.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::library::{self, Source};
use super::{RuleSet, names};
use crate::format::{Document, PLAIN_FIGURES, RULES_FILE};
use crate::model::{CatalogueEntry, Figure, GearFile, Item, Problem};
use crate::notation;
use crate::text::{Fuzzy, name_key, suggest};

const BUILT_IN: [(&str, &str); 4] = [
    (
        "classic",
        include_str!("../../assets/catalogues/classic.ron"),
    ),
    ("bx", include_str!("../../assets/catalogues/bx.ron")),
    ("5e", include_str!("../../assets/catalogues/5e.ron")),
    ("none", "()"),
];

/// An entry with everything that it inherits filled in.
#[derive(Clone, Debug)]
pub struct Known {
    pub entry: CatalogueEntry,
    /// The party's own catalogue added or corrected it.
    pub own: bool,
}

#[derive(Debug)]
pub struct Catalogue {
    entries: Vec<Known>,
    /// Each name as written and in small letters.
    by_name: HashMap<String, usize>,
    /// Figures that are estimates in every built-in entry.
    pub estimated: Vec<String>,
    gear: Arc<GearFile>,
    /// Only adding needs these, so starting does not wait for them.
    keys: OnceLock<Keys>,
}

#[derive(Debug)]
struct Keys {
    names: HashMap<String, usize>,
    aliases: HashMap<String, usize>,
}

impl Known {
    pub fn name(&self) -> &str {
        &self.entry.name
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        has_tag(&self.entry.tags, tag)
    }

    /// The figure that an item of this entry takes from it. An enchanted one is not worth what the
    /// plain thing is, so it has no value until it is given one.
    pub fn figure_for(&self, item: &Item, field: &str) -> Option<&Figure> {
        let figure = self.entry.figures.get(field)?;
        if field == names::VALUE && !self.has_tag(names::MAGIC) {
            let has_bonus = item.like.is_some() && notation::without_bonus(&item.name).is_some();
            if has_bonus || has_tag(&item.tags, names::MAGIC) {
                return None;
            }
        }
        Some(figure)
    }

    /// Its aliases, and each of its names with what it comes in: `jar of honey`, `honey jar`.
    fn other_names(&self) -> impl Iterator<Item = String> {
        let CatalogueEntry {
            name,
            aliases,
            comes_in,
            ..
        } = &self.entry;
        let packaged = aliases.iter().chain([name]).flat_map(move |name| {
            comes_in
                .iter()
                .flat_map(move |word| [format!("{word} {name}"), format!("{name} {word}")])
        });
        aliases.iter().cloned().chain(packaged)
    }

    /// Whether `typed` is plainly on its way to this name: the start of its words, its consonants,
    /// or most of its letters. A short word that merely shares some letters is a word of its own.
    pub fn is_begun_by(&self, typed: &str) -> bool {
        let (name, typed) = (self.name().to_lowercase(), typed.trim().to_lowercase());
        let starts_words = typed
            .split_whitespace()
            .all(|word| name.split([' ', '-']).any(|own| own.starts_with(word)));
        let abbreviates = !typed.chars().skip(1).any(|c| "aeiou".contains(c)) && typed.len() > 3;
        let is_nearly_whole = typed.len() >= 5 && 2 * typed.len() > name.len();
        starts_words
            || (name.chars().next() == typed.chars().next() && (abbreviates || is_nearly_whole))
    }

    pub fn is_estimate(&self, figure: &str) -> bool {
        self.entry.ours.iter().any(|ours| ours == figure)
    }
}

fn has_tag(tags: &[String], wanted: &str) -> bool {
    tags.iter().any(|tag| tag.eq_ignore_ascii_case(wanted))
}

/// Fields of the party's own rules that only share a name with one that a built-in game keeps for
/// itself. A copy of that game's declaration is the same field.
fn namesakes<'a>(set: &'a RuleSet, built_in: &GearFile) -> Vec<&'a String> {
    let mut namesakes = Vec::new();
    for (name, field) in set.fields.iter().filter(|(_, field)| field.is_house) {
        let is_documented = PLAIN_FIGURES.contains(&name.as_str()) || name == names::BURN_MINUTES;
        let is_in_catalogue = built_in
            .items
            .iter()
            .any(|entry| entry.figures.contains_key(name));
        if is_in_catalogue && !is_documented && !library::declares_field(name, &field.input.label) {
            namesakes.push(name);
        }
    }
    namesakes
}

impl Catalogue {
    pub(super) fn new(set: &RuleSet, gear: &Arc<GearFile>) -> Result<Self, Problem> {
        let id = &set.catalogue;
        let (_, text) = BUILT_IN
            .iter()
            .find(|(known, _)| known == id)
            .ok_or_else(|| {
                let source = Source {
                    file: RULES_FILE.to_string(),
                    text: set.house.clone().unwrap_or_default(),
                };
                source.problem(
                    "catalogue",
                    id,
                    0,
                    format!(
                        "there is no catalogue `{id}`. {}",
                        suggest(id, BUILT_IN.map(|(known, _)| known))
                    ),
                )
            })?;
        let mut built_in = GearFile::read(&format!("{id}.ron"), text)?;
        for name in namesakes(set, &built_in) {
            built_in.ours.retain(|figure| figure != name);
            for entry in &mut built_in.items {
                entry.figures.remove(name);
            }
        }
        let mut catalogue = Self {
            entries: Vec::with_capacity(built_in.items.len()),
            by_name: HashMap::with_capacity(2 * built_in.items.len()),
            estimated: built_in.ours,
            gear: gear.clone(),
            keys: OnceLock::new(),
        };
        for mut entry in built_in.items {
            entry.ours.extend(
                catalogue
                    .estimated
                    .iter()
                    .filter(|figure| entry.figures.contains_key(*figure))
                    .cloned(),
            );
            catalogue.insert(Known { entry, own: false });
        }
        for entry in &gear.items {
            catalogue.insert(Known {
                entry: catalogue.inherit(entry),
                own: true,
            });
        }
        Ok(catalogue)
    }

    /// A party's entry states only what differs from the one of its name, or the one it is like.
    fn inherit(&self, own: &CatalogueEntry) -> CatalogueEntry {
        let same = self.get(&own.name).map(|known| &known.entry);
        let like = own
            .like
            .as_ref()
            .and_then(|like| self.get(like))
            .map(|known| &known.entry);
        let mut entry = like.or(same).cloned().unwrap_or_default();
        entry.name = same.map_or(&own.name, |same| &same.name).clone();
        entry.aliases = same
            .into_iter()
            .flat_map(|same| &same.aliases)
            .chain(&own.aliases)
            .cloned()
            .collect();
        entry
            .ours
            .retain(|figure| !own.figures.contains_key(figure));
        let is_enchanted =
            has_tag(&own.tags, names::MAGIC) || notation::without_bonus(&own.name).is_some();
        if is_enchanted && like.is_some_and(|plain| !has_tag(&plain.tags, names::MAGIC)) {
            entry.figures.remove(names::VALUE);
        }
        entry.figures.extend(own.figures.clone());
        entry.tags.extend(own.tags.iter().cloned());
        entry.comes_in.extend(own.comes_in.iter().cloned());
        entry.per = own.per.clone().or(entry.per);
        entry.sold_by = own.sold_by.or(entry.sold_by);
        entry.kit = own.kit.clone().or(entry.kit);
        entry.note.clone_from(&own.note);
        entry
    }

    fn insert(&mut self, known: Known) {
        let index = *self
            .by_name
            .entry(name_key(known.name()))
            .or_insert(self.entries.len());
        self.by_name.insert(known.name().to_string(), index);
        match self.entries.get_mut(index) {
            Some(earlier) => *earlier = known,
            None => self.entries.push(known),
        }
    }

    pub(super) fn is_from(&self, gear: &Arc<GearFile>) -> bool {
        self.gear == *gear
    }

    /// By its name alone, in any letter case. This is how a saved item finds its entry.
    pub fn get(&self, name: &str) -> Option<&Known> {
        self.by_name
            .get(name)
            .or_else(|| self.by_name.get(&name_key(name)))
            .map(|&index| &self.entries[index])
    }

    pub fn entries(&self) -> &[Known] {
        &self.entries
    }

    fn keys(&self) -> &Keys {
        self.keys.get_or_init(|| {
            let all = || self.entries.iter().enumerate();
            Keys {
                names: all()
                    .map(|(index, known)| (notation::key(known.name()), index))
                    .collect(),
                aliases: all()
                    .flat_map(|(index, known)| {
                        known
                            .other_names()
                            .map(move |alias| (notation::key(&alias), index))
                    })
                    .collect(),
            }
        })
    }

    /// By its name or plural in either spelling, and by an alias if those are allowed.
    pub fn lookup(&self, typed: &str, aliases: bool) -> Option<&Known> {
        self.get(typed.trim()).or_else(|| {
            let (keys, key) = (self.keys(), notation::key(typed));
            keys.names
                .get(&key)
                .or_else(|| keys.aliases.get(&key).filter(|_| aliases))
                .map(|&index| &self.entries[index])
        })
    }

    /// Entries whose name or an alias is like what was typed, the likeliest first. Among equals
    /// the file's order decides, and it lists the staples first.
    pub fn search(&self, typed: &str) -> Vec<&Known> {
        let mut fuzzy = Fuzzy::new(typed);
        let exact = self.lookup(typed, true).map(Known::name);
        let lower = typed.trim().to_lowercase();
        let mut found: Vec<((u8, u32), &Known)> = Vec::new();
        for known in &self.entries {
            let by_name = fuzzy.score(known.name());
            let by_alias = known
                .entry
                .aliases
                .iter()
                .filter_map(|alias| fuzzy.score(alias))
                .max()
                .map(|score| score * 9 / 10);
            match by_name.max(by_alias) {
                _ if exact == Some(known.name()) => found.push(((3, 0), known)),
                _ if known.name().to_lowercase().starts_with(&lower) => found.push(((2, 0), known)),
                Some(score) => found.push((
                    (
                        u8::from(by_name.is_some() && known.is_begun_by(typed)),
                        score,
                    ),
                    known,
                )),
                None => {}
            }
        }
        found.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
        found.into_iter().map(|(_, known)| known).collect()
    }

    /// What a name that matches nothing may have been meant as: a slip, or a longer name.
    pub fn near(&self, typed: &str) -> Vec<&str> {
        let names = || {
            self.entries
                .iter()
                .flat_map(|known| known.entry.aliases.iter().chain([&known.entry.name]))
                .map(String::as_str)
        };
        let slip = crate::text::nearest(
            typed,
            names().filter(|name| name.len().abs_diff(typed.len()) <= 3),
        );
        let mut near: Vec<&str> = slip
            .into_iter()
            .chain(typed.split_whitespace().rev())
            .filter_map(|name| self.lookup(name, true))
            .map(Known::name)
            .collect();
        near.dedup();
        near.truncate(2);
        near
    }
}
