//! One entry of a catalogue, as the rules see it.

use crate::model::{CatalogueEntry, Figure, Item};
use crate::notation;
use crate::rules::names;

/// An entry with everything that it inherits filled in.
#[derive(Debug)]
pub struct Known {
    pub entry: CatalogueEntry,
    /// Whether the party's own catalogue added or corrected this entry.
    pub own: bool,
}

impl Known {
    /// A party's entry states only what differs from the one that it is `like`, or else from the
    /// one of the `same` name.
    pub(super) fn of_party(own: &CatalogueEntry, same: Option<&Self>, like: Option<&Self>) -> Self {
        let mut entry = match like.or(same) {
            Some(model) => model.entry.clone(),
            None => CatalogueEntry::default(),
        };
        // Names come only from the entry that this replaces, never from one that it is like.
        entry.name = same.map_or(own.name.as_str(), Self::name).to_string();
        entry.aliases = same.map_or_else(Vec::new, |same| same.entry.aliases.clone());
        entry.aliases.extend_from_slice(&own.aliases);

        let is_enchanted =
            has_tag(&own.tags, names::MAGIC) || notation::without_bonus(&own.name).is_some();
        if is_enchanted && like.is_some_and(|plain| !plain.has_tag(names::MAGIC)) {
            entry.figures.remove(names::VALUE);
        }
        entry.figures.extend(own.figures.clone());
        entry
            .ours
            .retain(|figure| !own.figures.contains_key(figure));
        entry.tags.extend_from_slice(&own.tags);
        entry.comes_in.extend_from_slice(&own.comes_in);
        entry.called.clone_from(&own.called);
        entry.per = own.per.clone().or(entry.per);
        entry.sold_by = own.sold_by.or(entry.sold_by);
        entry.kit = own.kit.clone().or(entry.kit);
        entry.note.clone_from(&own.note);
        Self { entry, own: true }
    }

    pub fn name(&self) -> &str {
        &self.entry.name
    }

    pub(super) fn aliases(&self) -> Vec<&str> {
        self.entry.aliases.iter().map(String::as_str).collect()
    }

    /// Its aliases, and each of its names with what it comes in: `jar of honey`, `honey jar`.
    pub(super) fn other_names(&self) -> Vec<String> {
        let aliases = self.aliases();
        let mut names: Vec<String> = aliases.iter().map(|alias| alias.to_string()).collect();
        for package in &self.entry.comes_in {
            for name in aliases.iter().chain([&self.name()]) {
                names.push(format!("{package} {name}"));
                names.push(format!("{name} {package}"));
            }
        }
        names
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        has_tag(&self.entry.tags, tag)
    }

    /// The figure that an item of this entry takes from it. An enchanted one is not worth what the
    /// plain thing is, so it has no value until it is given one.
    pub fn figure_for(&self, item: &Item, field: &str) -> Option<&Figure> {
        let figure = self.entry.figures.get(field)?;
        if field == names::VALUE
            && item.like.is_some()
            && [names::MAGIC, names::PRECIOUS]
                .iter()
                .any(|tag| has_tag(&item.tags, tag))
        {
            return None;
        }
        if field == names::VALUE && !self.has_tag(names::MAGIC) {
            let has_bonus = item.like.is_some() && notation::without_bonus(&item.name).is_some();
            if has_bonus || has_tag(&item.tags, names::MAGIC) {
                return None;
            }
        }
        Some(figure)
    }

    /// Whether `typed` is plainly on its way to this name: the start of its words, its consonants,
    /// or most of its letters. A short word that merely shares some letters is a word of its own.
    pub fn is_begun_by(&self, typed: &str) -> bool {
        let name = self.name().to_lowercase();
        let typed = typed.trim().to_lowercase();
        let starts_words = typed
            .split_whitespace()
            .all(|word| name.split([' ', '-']).any(|own| own.starts_with(word)));
        let has_same_initial = name.chars().next() == typed.chars().next();
        let abbreviates = typed.len() > 3 && !typed.chars().skip(1).any(|c| "aeiou".contains(c));
        let is_nearly_whole = typed.len() >= 5 && 2 * typed.len() > name.len();
        starts_words || (has_same_initial && (abbreviates || is_nearly_whole))
    }

    pub fn is_estimate(&self, figure: &str) -> bool {
        self.entry.ours.iter().any(|ours| ours == figure)
    }
}

fn has_tag(tags: &[String], wanted: &str) -> bool {
    tags.iter().any(|tag| tag.eq_ignore_ascii_case(wanted))
}
