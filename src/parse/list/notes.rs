//! Remarks on how a list was read, where its writer may have meant something else.

use crate::model::Item;
use crate::rules::{Rules, names};
use crate::text::listed;

/// A typed weight is for each piece, though it may have been meant for the lot.
pub fn weight_note(rules: &Rules, item: &Item) -> Option<String> {
    if item.count <= 1 || !item.figures.contains_key(names::WEIGHT) {
        return None;
    }
    let each = rules.amount_of(item, names::WEIGHT)?;
    let in_all = each.times(item.count.into()).ok()?;
    Some(format!("{item} at {each} lb each is {in_all} lb."))
}

/// A typed value takes the place of the catalogue's, though it may have been meant as coins.
pub fn value_note(rules: &Rules, item: &Item) -> Option<String> {
    let value = item.figures.get(names::VALUE)?;
    let known = rules.catalogue.get(item.link()?)?;
    if !known.entry.figures.contains_key(names::VALUE) {
        return None;
    }
    Some(format!("{} is valued at {value} each.", item.name))
}

/// Names what matched nothing and has no weight, with near matches.
pub fn unknown_note<'a>(rules: &Rules, items: impl Iterator<Item = &'a Item>) -> Option<String> {
    // Looking for near matches is slow, and a sentence names no more than this.
    const SUGGESTED: usize = 24;
    let mut unknown = Vec::new();
    for item in items.filter(|item| is_unknown_and_unweighed(rules, item)) {
        // What is given a value is a treasure of its own, and no typo.
        if unknown.len() < SUGGESTED && !item.figures.contains_key(names::VALUE) {
            unknown.push(with_near_matches(rules, &item.name));
        } else {
            unknown.push(item.name.clone());
        }
    }
    if unknown.is_empty() {
        return None;
    }
    let unknown = listed(unknown, "and");
    Some(format!("Not in the catalogue, so unweighed: {unknown}."))
}

fn is_unknown_and_unweighed(rules: &Rules, item: &Item) -> bool {
    rules.describe(item, |load| {
        load.rows[0].known.is_none() && load.is_unweighed(0) == Ok(true)
    })
}

fn with_near_matches(rules: &Rules, name: &str) -> String {
    let mut near = rules.catalogue.near(name);
    // A metal in a longer name says what the thing is made of, and means no coin.
    near.retain(|known| !name.contains(' ') || rules.set.coinage.position(known).is_none());
    if near.is_empty() {
        return name.to_string();
    }
    format!("{name} (like {}?)", near.join(" or "))
}
