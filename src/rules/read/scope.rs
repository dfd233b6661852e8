//! Which names are a party's own, and which replace built-in ones.
//!
//! An entry of a party's `rules.ron` replaces the built-in entry of its name. But packmule gains
//! names with each release, and a stored file must keep its meaning. So a name that the file uses
//! for itself stays its own, unless the built-in one is both as old as the file's `version` and
//! something that the entry can stand in for.
//!
//! Both then exist. The party's formulas, forms and saves have the plain name. The built-in one is
//! [`renamed`], and the built-in files and the program go on meaning that.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use super::chain::{Chain, RuleFile};
use super::declare::defined_names;
use super::spec::FileSpec;
use crate::rules::set::{Named, Source};

/// The version of a file that states none. Files needed no version until names were added after it.
const UNSTATED_VERSION: u32 = 2;
/// Names that the language itself gained in version 2 or later.
const LATER_WORDS: [&str; 9] = [
    "vehicle",
    "crewed",
    "hitched",
    "outsider",
    "item.working",
    "item.in_hand",
    "item.slung",
    "item.as_thrown",
    "item.in_both_hands",
];

/// By the id of each built-in file, the names that it had in version 2, with spaces between.
#[expect(
    clippy::expect_used,
    reason = "the file is built in, and the tests read it"
)]
static NAMES_OF_VERSION_2: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let text = include_str!("../../../assets/names-of-version-2.ron");
    ron::from_str(text).expect("assets/names-of-version-2.ron has a mistake")
});

/// What a built-in name becomes where the party's file has it for its own.
pub fn renamed(name: &str) -> String {
    match name.strip_prefix("item.") {
        Some(name) => format!("item.built_in_{name}"),
        None => format!("built_in_{name}"),
    }
}

/// The names that are the party's own although a built-in file has them too. Each is written as a
/// formula has it: `speed`, `item.weight`, or `strength()` for a table.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    own: BTreeSet<String>,
}

impl Scope {
    /// Finds the party's own names in a `chain` that ends in the party's file.
    pub fn new(chain: &Chain) -> Self {
        let house = chain.top();
        let built_in = || chain.files.iter().filter(|file| !file.source.is_house());
        let inherited: BTreeSet<String> =
            built_in().flat_map(|file| names_in(&file.spec)).collect();
        let version = version_of(house);
        let is_newer =
            |name: &str| version <= 2 && !built_in().any(|file| had_in_version_2(file, name));

        let mut own = names_in(&house.spec);
        own.retain(|name| {
            LATER_WORDS.contains(&name.as_str())
                || (inherited.contains(name) && is_newer(name) && is_used_by(house, name))
                || built_in().any(|file| cannot_stand_in(&house.spec, file, name))
        });
        Self { own }
    }

    /// A replacement that makes a figure of the character page or the road depend on itself cannot
    /// have been meant as one. Makes the first such of `names` the party's own, if there is one.
    pub fn set_apart(&mut self, chain: &Chain, names: &[String]) -> bool {
        let is_in = |name: &String, is_supplement: bool| {
            let mut files = chain.files.iter().filter(|file| !file.source.is_house());
            files.any(|file| {
                file.is_supplement == is_supplement && names_in(&file.spec).contains(name)
            })
        };
        let found = names
            .iter()
            .find(|name| is_in(name, true) && !is_in(name, false));
        found.is_some_and(|name| self.own.insert(name.clone()))
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.own.iter()
    }

    /// The name under which the rule set has what this file means by a variable or an `item.` name.
    pub fn variable<'n>(&self, source: &Source, name: &'n str) -> Cow<'n, str> {
        if !source.is_house() && self.own.contains(name) {
            return Cow::Owned(renamed(name));
        }
        Cow::Borrowed(name)
    }

    /// As [`Self::variable`], for a table.
    pub fn table<'n>(&self, source: &Source, name: &'n str) -> Cow<'n, str> {
        if !source.is_house() && self.own.contains(&format!("{name}()")) {
            return Cow::Owned(renamed(name));
        }
        Cow::Borrowed(name)
    }

    /// Gives the built-in files' entries their new names.
    pub fn rename_in(&self, chain: &mut Chain) {
        for RuleFile { source, spec, .. } in &mut chain.files {
            for name in self.own.iter().filter(|_| !source.is_house()) {
                if let Some(name) = name.strip_prefix("item.") {
                    rename(&mut spec.fields, name);
                    rename(&mut spec.tags, name);
                    rename_among(&mut spec.without.fields, name);
                } else if let Some(name) = name.strip_suffix("()") {
                    rename(&mut spec.tables, name);
                } else {
                    rename_variable(spec, name);
                }
            }
        }
    }
}

pub fn version_of(file: &RuleFile) -> u32 {
    let stated = file.spec.version;
    stated.map_or(UNSTATED_VERSION, |version| version.number())
}

fn names_in(spec: &FileSpec) -> BTreeSet<String> {
    let variables = spec.stats.keys().chain(defined_names(spec)).cloned();
    let of_items = spec.fields.keys().chain(spec.tags.keys());
    let tables = spec.tables.keys().map(|name| format!("{name}()"));
    variables
        .chain(of_items.map(|name| format!("item.{name}")))
        .chain(tables)
        .collect()
}

pub fn had_in_version_2(file: &RuleFile, name: &str) -> bool {
    let names = NAMES_OF_VERSION_2.get(file.source.file.trim_end_matches(".ron"));
    names.is_some_and(|names| names.split_whitespace().any(|old| old == name))
}

/// Saves can hold a stat, a field or a tag, so those are always in use. Any other name that the file
/// only defines, and never mentions again, can only be meant as a replacement.
fn is_used_by(house: &RuleFile, name: &str) -> bool {
    if name.starts_with("item.") || house.spec.stats.contains_key(name) {
        return true;
    }
    let name = name.trim_end_matches("()");
    let code = house
        .source
        .text
        .lines()
        .filter_map(|line| line.split("//").next());
    let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let definitions = defined_names(&house.spec)
        .into_iter()
        .chain(house.spec.tables.keys());
    words.filter(|word| *word == name).count() > definitions.filter(|own| *own == name).count()
}

/// Whether the party's entry is another sort of thing than the one that a supplement needs: a tag
/// for a field, a field for a tag, or a table without its columns.
fn cannot_stand_in(house: &FileSpec, file: &RuleFile, name: &str) -> bool {
    let spec = &file.spec;
    if !file.is_supplement {
        return false;
    }
    if let Some(name) = name.strip_prefix("item.") {
        return (house.tags.contains_key(name) && spec.fields.contains_key(name))
            || (house.fields.contains_key(name) && spec.tags.contains_key(name));
    }
    let tables = name
        .strip_suffix("()")
        .and_then(|name| house.tables.get(name).zip(spec.tables.get(name)));
    tables.is_some_and(|(own, built_in)| {
        built_in.columns.is_empty() != own.columns.is_empty()
            || built_in
                .columns
                .iter()
                .any(|column| !own.columns.contains(column))
    })
}

fn rename_variable(spec: &mut FileSpec, name: &str) {
    rename(&mut spec.stats, name);
    rename(&mut spec.values, name);
    rename(&mut spec.measures, name);
    rename(&mut spec.tracks, name);
    rename(&mut spec.figures, name);
    rename_among(&mut spec.without.stats, name);
    rename_among(&mut spec.without.tracks, name);
    for layer in &mut spec.layers {
        rename(&mut layer.values, name);
        rename(&mut layer.measures, name);
        rename(&mut layer.tracks, name);
        rename_among(&mut layer.without.tracks, name);
    }
    for kind in spec.kinds.values_mut() {
        rename(&mut kind.values, name);
    }
}

/// The entry keeps its place, since the order of entries is the order in which they are shown.
fn rename<T>(entries: &mut Named<T>, name: &str) {
    if let Some((place, _, entry)) = entries.shift_remove_full(name) {
        entries.shift_insert(place, renamed(name), entry);
    }
}

fn rename_among(names: &mut [String], name: &str) {
    for found in names.iter_mut().filter(|found| *found == name) {
        *found = renamed(name);
    }
}
