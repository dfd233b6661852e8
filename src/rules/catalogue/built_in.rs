//! The catalogues that are built in, as one rule set has them. `build.rs` finds them in
//! `assets/catalogues`.

use std::collections::HashMap;

use crate::format::{self, PLAIN_FIGURES};
use crate::model::{CatalogueEntry, CatalogueFile, Problem};
use crate::rules::read::library;
use crate::rules::set::Source;
use crate::rules::{RuleSet, names};
use crate::text::suggest;

/// The id and the text of each file.
const BUILT_IN: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));

/// The catalogues that the rules name, one after another, with all that each entry inherits. A later
/// entry is meant to replace an earlier one of its name.
pub fn read(set: &RuleSet) -> Result<CatalogueFile, Problem> {
    let mut all = CatalogueFile::default();
    for id in set.catalogue.split(',').map(str::trim) {
        let found = BUILT_IN.iter().find(|(known, _)| *known == id);
        let (_, text) = found.ok_or_else(|| no_such_catalogue(set, id))?;
        let mut file = format::read_built_in_catalogue(id, text)?;
        all.items.append(&mut file.items);
        all.ours.append(&mut file.ours);
    }
    inherit_all(&mut all.items);
    for entry in &mut all.items {
        keep_built_in_names(set, entry);
    }
    let mut withheld = set.uncatalogued.clone();
    withheld.extend(namesakes(set, &all.items));
    all.ours.retain(|figure| !withheld.contains(figure));
    for entry in &mut all.items {
        withhold(entry, &withheld);
        let estimated = all
            .ours
            .iter()
            .filter(|figure| entry.figures.contains_key(*figure));
        entry.ours.extend(estimated.cloned());
    }
    Ok(all)
}

/// An entry is like the last one of that name, as that is written.
fn inherit_all(entries: &mut [CatalogueEntry]) {
    let by_name: HashMap<&str, &CatalogueEntry> =
        entries.iter().map(|entry| (&*entry.name, entry)).collect();
    let plain = |entry: &CatalogueEntry| Some((*by_name.get(entry.like.as_deref()?)?).clone());
    let models: Vec<Option<CatalogueEntry>> = entries.iter().map(plain).collect();
    for (entry, model) in entries.iter_mut().zip(models) {
        if let Some(model) = model {
            entry.like = None;
            inherit(entry, model);
        }
    }
}

/// An entry that is like another is a special sort of it, and not sold at its price.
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
}

/// Where the party's file has a field or a tag for its own, the catalogue still means the built-in one.
fn keep_built_in_names(set: &RuleSet, entry: &mut CatalogueEntry) {
    if set.own_names.is_empty() {
        return;
    }
    let built_in = |name: &str| set.built_in_item_name(name).into_owned();
    let figures = std::mem::take(&mut entry.figures).into_iter();
    entry.figures = figures
        .map(|(name, figure)| (built_in(&name), figure))
        .collect();
    entry.tags = entry.tags.iter().map(|tag| built_in(tag)).collect();
}

/// Leaves out figures that the rules do without, or mean something else by.
fn withhold(entry: &mut CatalogueEntry, figures: &[String]) {
    for figure in figures {
        let was_given = entry.figures.remove(figure).is_some();
        // The entry stays a container, even without its capacity.
        if was_given && [names::HOLDS_WEIGHT, names::HOLDS_BULK].contains(&figure.as_str()) {
            entry.tags.push(names::CONTAINER.to_string());
        }
        entry.ours.retain(|estimated| estimated != figure);
    }
}

/// Fields of the party's own rules that only share a name with one that a built-in game keeps for
/// itself. A copy of that game's declaration is the same field.
fn namesakes(set: &RuleSet, entries: &[CatalogueEntry]) -> Vec<String> {
    let mut namesakes = Vec::new();
    for (name, field) in set.fields.iter() {
        let is_documented = PLAIN_FIGURES.contains(&name.as_str()) || name == names::BURN_MINUTES;
        if field.is_house
            && !is_documented
            && entries.iter().any(|entry| entry.figures.contains_key(name))
            && !library::declares_field(name, &field.input.label)
        {
            namesakes.push(name.clone());
        }
    }
    namesakes
}

fn no_such_catalogue(set: &RuleSet, id: &str) -> Problem {
    let source = Source::house(set.house.clone().unwrap_or_default());
    let way_out = suggest(id, BUILT_IN.iter().map(|(known, _)| *known));
    let message = format!("there is no catalogue `{id}`. {way_out}");
    source.problem("catalogue", id, 0, message)
}
