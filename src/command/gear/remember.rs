//! Saving an item's own figures to the party's catalogue.

use std::sync::Arc;

use crate::command::draft::Draft;
use crate::model::{CatalogueEntry, Figure, Figures, Item};
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::rules::{self, Rules, names};
use crate::text::same_name;

/// These say what has become of one piece, and nothing about others of its name.
const FIGURES_OF_A_PIECE: [&str; 5] = [
    names::CHARGES,
    names::WATER_LEFT,
    names::ATTUNED,
    names::BELONGS_TO,
    names::WAS_EQUIPPED,
];
const TAGS_OF_A_PIECE: [&str; 3] = [names::LOOT, names::BANKED, names::KEEP];

/// Saves an item's figures to the party's catalogue, from which it takes them afterwards.
pub fn remember(draft: &mut Draft, path: &Target) -> Result<(), Refusal> {
    let at = draft.find_item(path, |item| !item.figures.is_empty())?;
    let is_coin = draft.ask(at, |load, row| Ok(load.coin(row).is_some()))?;
    let full_charges = charges_when_new(&draft.rules, draft.item(at)?);
    let item = draft.item_mut(at)?;
    let name = item.name.clone();
    if is_coin && item.like.is_some() {
        return Err(Refusal::new(format!(
            "{name} would stop being money. Give it back its coin's name first."
        )));
    }
    if item.figures.is_empty() && item.tags.is_empty() && item.like.is_none() {
        return Err(Refusal::new(format!(
            "{name} has no figures of its own to save. Set one first, such as its weight."
        )));
    }
    let (own, mut figures): (Figures, Figures) = std::mem::take(&mut item.figures)
        .into_iter()
        .partition(|(name, _)| FIGURES_OF_A_PIECE.contains(&name.as_str()));
    item.figures = own;
    if let Some(full) = full_charges {
        figures.remove(names::MAX_CHARGES);
        figures.insert(names::CHARGES.to_string(), Figure::Number(full.into()));
    }
    let is_shared = |tag: &mut String| !TAGS_OF_A_PIECE.iter().any(|own| same_name(own, tag));
    let tags: Vec<String> = item.tags.extract_if(.., is_shared).collect();
    if figures.is_empty() && tags.is_empty() && item.like.is_none() {
        draft.say(format!(
            "{name} has nothing to save that would hold for others of its name."
        ));
        return Ok(());
    }
    item.custom = false;
    let like = item.like.take();

    let entry = entry_named(&mut Arc::make_mut(&mut draft.party.gear).items, &name);
    if like.is_some() {
        entry.like = like;
    }
    entry.figures.extend(figures);
    entry.tags.extend(tags);
    entry.tags.sort();
    entry.tags.dedup();
    draft.rules = Rules::for_party(&draft.party, Some(&draft.rules))?;
    draft.say(format!("Saved {name} to the party's catalogue."));
    Ok(())
}

/// The charges that a new one should come with, where the catalogue does not say so already.
fn charges_when_new(rules: &Rules, item: &Item) -> Option<u64> {
    let full = |item: &Item| Some(rules.describe(item, |load| rules::charges(load, 0))?.most);
    let fresh = Item {
        figures: Figures::new(),
        ..item.clone()
    };
    full(item).filter(|&own| own > 0 && full(&fresh) != Some(own))
}

/// The last entry of that name, or else a new one.
fn entry_named<'a>(entries: &'a mut Vec<CatalogueEntry>, name: &str) -> &'a mut CatalogueEntry {
    let found = entries
        .iter()
        .rposition(|entry| same_name(&entry.name, name));
    let index = found.unwrap_or(entries.len());
    if found.is_none() {
        entries.push(CatalogueEntry {
            name: name.to_string(),
            ..CatalogueEntry::default()
        });
    }
    &mut entries[index]
}
