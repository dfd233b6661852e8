//! The items that a path means, and the path that means an item.

use std::collections::HashSet;

use super::matching::{best_matches, word_matches};
use super::path::{PathSegment, escaped};
use crate::model::{Carrier, Id, Item, walk};
use crate::notation::key;
use crate::refusal::{Cause, Refusal};
use crate::rules::{Known, Rules};
use crate::text::{listed, nearest};

/// What one name of a path matches, which is never nothing. It is looked for at any depth `within`
/// those containers, or on the whole carrier if there are none.
pub fn find<'a>(
    rules: &Rules,
    carrier: &'a Carrier,
    within: &[&'a Item],
    segment: &PathSegment,
) -> Result<Vec<&'a Item>, Refusal> {
    let typed = &segment.name;
    let all = candidates(carrier, within);
    let mut found = by_name(typed, &all);
    if found.is_empty() {
        found = by_meaning(rules, typed, &all);
    }
    if found.is_empty() {
        let names: Vec<&str> = all.iter().map(|item| item.name.as_str()).collect();
        found.extend(
            word_matches(typed, &names)
                .into_iter()
                .map(|index| all[index]),
        );
    }

    let owner = match within.first() {
        Some(container) => format!("{}'s {}", carrier.name, container.name),
        None => carrier.name.clone(),
    };
    if found.is_empty() {
        let way_out = match nearest(typed, all.iter().map(|item| item.name.as_str())) {
            Some(name) => format!("Did you mean `{name}`?"),
            None => format!("See what there is with `show {}`.", carrier.name),
        };
        let message = format!("{owner} has no `{typed}`. {way_out}");
        return Err(Refusal::because(Cause::NotFound, message));
    }
    let Some(nth) = segment.nth else {
        return Ok(found);
    };
    let last = found.len();
    if nth == 0 || nth > last {
        let message = format!("{owner} has no `{typed}#{nth}`. Count from #1 to #{last}.");
        return Err(Refusal::because(Cause::NotFound, message));
    }
    Ok(vec![found[nth - 1]])
}

/// The items to search, in the order that `#2` counts in: outermost first, equipped before packed.
fn candidates<'a>(carrier: &'a Carrier, within: &[&'a Item]) -> Vec<&'a Item> {
    let mut by_depth: Vec<(usize, &Item)> = Vec::new();
    if within.is_empty() {
        by_depth.extend(walk(&carrier.items));
    }
    for container in within {
        by_depth.extend(walk(&container.contents));
    }
    by_depth.sort_by_cached_key(|(depth, item)| (*depth, !item.equipped));

    // One of the containers may be inside another, and its contents are then met twice.
    let mut items: Vec<&Item> = by_depth.into_iter().map(|(_, item)| item).collect();
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(item.id));
    items
}

fn by_name<'a>(typed: &str, items: &[&'a Item]) -> Vec<&'a Item> {
    let names: Vec<&str> = items.iter().map(|item| item.name.as_str()).collect();
    let best = best_matches(typed, &names);
    best.into_iter().map(|index| items[index]).collect()
}

/// The items that match in another spelling, or by any name of its catalogue entry.
fn by_meaning<'a>(rules: &Rules, typed: &str, items: &[&'a Item]) -> Vec<&'a Item> {
    let typed_key = key(typed);
    let entry = rules.catalogue.lookup(typed, true).map(Known::name);
    let mut found = items.to_vec();
    found.retain(|item| key(&item.name) == typed_key || (entry.is_some() && item.link() == entry));
    found
}

/// The only item, or else the only one that `suits`.
pub fn only_one<'a>(found: &[&'a Item], suits: impl Fn(&Item) -> bool) -> Option<&'a Item> {
    if let [only] = found {
        return Some(only);
    }
    let suited: Vec<&Item> = found.iter().copied().filter(|item| suits(item)).collect();
    match suited[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// The refusal of a `path` that matches all of `found`.
pub fn ambiguous(carrier: &Carrier, path: &str, found: &[&Item]) -> Refusal {
    let mut choices = Vec::new();
    for item in found {
        let own_path = path_of(carrier, item.id);
        choices.push(format!("`{own_path}` ({})", whereabouts(carrier, item)));
    }
    let choices = listed(choices, "or");
    Refusal::because(
        Cause::Ambiguous,
        format!("`{path}` could be {choices}. Name one."),
    )
}

/// What tells a stack from its namesakes: `lit`, `6 in Box`.
fn whereabouts(carrier: &Carrier, item: &Item) -> String {
    let place = if item.lit {
        "lit".to_string()
    } else if let Some(container) = carrier.container_of(item.id) {
        format!("in {}", container.name)
    } else if item.dropped {
        "dropped".to_string()
    } else if item.equipped {
        "equipped".to_string()
    } else {
        "loose".to_string()
    };
    if item.count == 1 {
        place
    } else {
        format!("{} {place}", item.count)
    }
}

/// A path that means this item and no other. If the carrier has no such item, the carrier's own.
pub fn path_of(carrier: &Carrier, id: Id) -> String {
    let owner = escaped(&carrier.name);
    let Some(item) = carrier.item(id) else {
        return owner;
    };
    let mut path = format!("{owner}/{}", escaped(&item.name));
    let namesakes = by_name(item.name.trim(), &candidates(carrier, &[]));
    if namesakes.len() > 1
        && let Some(index) = namesakes.iter().position(|other| other.id == id)
    {
        path += &format!("#{}", index + 1);
    }
    path
}
