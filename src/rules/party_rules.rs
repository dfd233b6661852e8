//! A rule set as one party plays it.

use std::sync::Arc;

use super::catalogue::{Catalogue, Known};
use super::names;
use super::set::{Kind, OptionId, Ordinal, RuleSet};
use crate::model::Item;
use crate::notation::{charges_in, without_bonus};

/// A rule set with a party's options chosen and its catalogue corrected.
///
/// It never changes. [`Rules::for_party`] gives back the very same one while its sources stay the same,
/// so comparing pointers tells whether anything worked out under it still stands.
#[derive(Debug)]
pub struct Rules {
    pub set: Arc<RuleSet>,
    pub catalogue: Arc<Catalogue>,
    /// The choice in force for each of the set's options, in the set's order.
    pub options: Vec<String>,
}

impl Rules {
    pub(super) fn choice(&self, option: OptionId) -> &str {
        &self.options[option.position()]
    }
}

/// A name that the catalogue lacks, read as a special sort of something that it has.
pub struct Variant<'a> {
    pub plain: &'a Known,
    pub tags: Vec<&'a str>,
}

impl Rules {
    /// The entry that an item takes its figures from. A name that ends in its charges says what the
    /// thing is, even if it was saved with no link.
    pub fn entry_of(&self, item: &Item) -> Option<&Known> {
        if let Some(link) = item.link() {
            return self.catalogue.get(link);
        }
        let name = charges_in(&item.name)?.name;
        self.catalogue
            .lookup(name, true)
            .or_else(|| Some(self.variant(name)?.plain))
    }

    /// The kind of vehicle that an item is named as.
    pub fn vehicle_kind(&self, item: &Item) -> Option<&Kind> {
        let last_word = item.name.rsplit(' ').next();
        let names = item.link().into_iter().chain(last_word);
        names
            .filter_map(|name| self.set.kind(name))
            .find(|kind| kind.is_drawn)
    }

    /// `Hat +1`, `hat of wonder`, or a weapon or armour after a material; or several of those.
    pub fn variant(&self, name: &str) -> Option<Variant<'_>> {
        let mut tags = Vec::new();
        let mut name = name.trim();
        if let Some(plain) = without_bonus(name) {
            tags.push(names::MAGIC);
            name = plain;
            if let Some(plain) = self.catalogue.lookup(name, true) {
                return Some(Variant { plain, tags });
            }
        }
        if let Some(made) = self.made_of_something(name) {
            for tag in [names::PRECIOUS].into_iter().chain(made.tags) {
                if !tags.contains(&tag) {
                    tags.push(tag);
                }
            }
            return Some(Variant { tags, ..made });
        }
        let lower = name.to_lowercase();
        let (noun, _) = lower.split_once(" of ")?;
        let plain = self.catalogue.lookup(noun, true)?;
        // Armour's aliases are everyday words, as in a chain of office.
        let is_armour = self.catalogue.lookup(noun, false).is_some_and(is_armour);
        if plain.has_tag(names::ENCHANTABLE) || plain.has_tag(names::WEAPON) || is_armour {
            return Some(Variant {
                plain,
                tags: vec![names::MAGIC],
            });
        }
        None
    }

    /// A weapon or armour after one material or more, each of which may be several words.
    fn made_of_something(&self, name: &str) -> Option<Variant<'_>> {
        let mut tags = Vec::new();
        let mut start = 0;
        for (end, _) in name.match_indices(' ') {
            let words = name[start..end].to_lowercase();
            if let Some(tag) = self.set.page.materials.get(&words) {
                tags.push(tag.as_str());
                start = end + 1;
                if let Some(plain) = self.arms_called(&name[start..], &words) {
                    return Some(Variant { plain, tags });
                }
            }
        }
        None
    }

    fn arms_called(&self, name: &str, material: &str) -> Option<&Known> {
        let known = self.catalogue.lookup(name, true)?;
        // After a coin's metal, one word may be an alias and an everyday thing: a silver chain.
        let is_sure = name.contains(' ')
            || self.catalogue.lookup(name, false).is_some()
            || self.catalogue.lookup(material, true).is_none();
        let piece = Item::new(known.name(), 1);
        let is_war_gear = self.describe(&piece, |load| load.is(0, names::WAR_GEAR)) == Ok(true);
        (known.has_tag(names::WEAPON) || (is_sure && is_war_gear)).then_some(known)
    }
}

fn is_armour(known: &Known) -> bool {
    known.entry.figures.contains_key(names::ARMOUR_CLASS)
}
