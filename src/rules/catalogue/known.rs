//! One entry of a catalogue, as the rules see it.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::lines::{self, EntryLine};
use crate::model::{CatalogueEntry, Figure, Item};
use crate::notation;
use crate::rules::names;

/// An entry with everything that it inherits filled in.
///
/// [`Self::name`] costs nothing. Reading a field of `entry` parses a built-in entry the first time,
/// so code that runs over the whole catalogue should keep to the name.
#[derive(Debug)]
pub struct Known {
    pub entry: LazyEntry,
    /// The party's own catalogue added or corrected it.
    pub own: bool,
}

/// Dereferences to a [`CatalogueEntry`].
#[derive(Debug)]
pub enum LazyEntry {
    BuiltIn {
        line: EntryLine,
        file_wide: Arc<FileWide>,
        /// Boxed, so that the many entries that are never used stay small.
        parsed: OnceLock<Box<CatalogueEntry>>,
    },
    Own(Box<CatalogueEntry>),
}

/// What holds for every entry of a built-in catalogue.
#[derive(Debug)]
pub struct FileWide {
    /// Where an entry finds the one that it is `like`. The last has the last word.
    pub texts: Vec<&'static str>,
    /// Figures that are estimates wherever they stand.
    pub estimated: Vec<String>,
    /// Figures to leave out, because the rules do without them or mean something else by them.
    pub withheld: Vec<String>,
}

impl Deref for LazyEntry {
    type Target = CatalogueEntry;

    fn deref(&self) -> &CatalogueEntry {
        match self {
            Self::BuiltIn {
                line,
                file_wide,
                parsed,
            } => parsed.get_or_init(|| Box::new(read_built_in(*line, file_wide))),
            Self::Own(entry) => entry,
        }
    }
}

fn read_built_in(line: EntryLine, file_wide: &FileWide) -> CatalogueEntry {
    // A test parses every line. Were one wrong all the same, its items would show as unweighed.
    let mut entry = line.parse().unwrap_or_else(|_| CatalogueEntry {
        name: line.name.to_string(),
        ..CatalogueEntry::default()
    });
    let mut texts = file_wide.texts.iter().rev();
    if let Some(like) = &entry.like
        && let Some(plain) = texts.find_map(|text| lines::find(text, like))
    {
        inherit(&mut entry, plain.parse().unwrap_or_default());
    }
    for figure in &file_wide.withheld {
        let was_given = entry.figures.remove(figure).is_some();
        // Without its capacity it is a container all the same.
        if was_given && [names::HOLDS_WEIGHT, names::HOLDS_BULK].contains(&figure.as_str()) {
            entry.tags.push(names::CONTAINER.to_string());
        }
        entry.ours.retain(|estimated| estimated != figure);
    }
    for figure in &file_wide.estimated {
        if entry.figures.contains_key(figure) {
            entry.ours.push(figure.clone());
        }
    }
    entry
}

/// A built-in entry that is like another is a special sort of it, and not sold at its price.
fn inherit(entry: &mut CatalogueEntry, mut plain: CatalogueEntry) {
    plain.figures.remove(names::VALUE);
    plain
        .ours
        .retain(|figure| figure != names::VALUE && !entry.figures.contains_key(figure));
    plain.figures.append(&mut entry.figures);
    entry.figures = plain.figures;
    entry.ours.append(&mut plain.ours);
    plain.tags.retain(|tag| !entry.tags.contains(tag));
    entry.tags.append(&mut plain.tags);
    entry.like = None;
}

impl Known {
    pub(super) fn built_in(line: EntryLine, file_wide: Arc<FileWide>) -> Self {
        let parsed = OnceLock::new();
        Self {
            entry: LazyEntry::BuiltIn {
                line,
                file_wide,
                parsed,
            },
            own: false,
        }
    }

    /// A party's entry states only what differs from the one that it is `like`, or else from the
    /// one of the `same` name.
    pub(super) fn of_party(own: &CatalogueEntry, same: Option<&Self>, like: Option<&Self>) -> Self {
        let mut entry = match like.or(same) {
            Some(model) => CatalogueEntry::clone(&model.entry),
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
        Self {
            entry: LazyEntry::Own(Box::new(entry)),
            own: true,
        }
    }

    pub fn name(&self) -> &str {
        match &self.entry {
            LazyEntry::BuiltIn { line, .. } => line.name,
            LazyEntry::Own(entry) => &entry.name,
        }
    }

    /// Parses nothing.
    pub(super) fn aliases(&self) -> Vec<&str> {
        match &self.entry {
            LazyEntry::BuiltIn { line, .. } => line.aliases(),
            LazyEntry::Own(entry) => entry.aliases.iter().map(String::as_str).collect(),
        }
    }

    fn comes_in(&self) -> Vec<&str> {
        match &self.entry {
            LazyEntry::BuiltIn { line, .. } => line.comes_in(),
            LazyEntry::Own(entry) => entry.comes_in.iter().map(String::as_str).collect(),
        }
    }

    /// Its aliases, and each of its names with what it comes in: `jar of honey`, `honey jar`.
    pub(super) fn other_names(&self) -> Vec<String> {
        let aliases = self.aliases();
        let mut names: Vec<String> = aliases.iter().map(|alias| alias.to_string()).collect();
        for package in self.comes_in() {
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
