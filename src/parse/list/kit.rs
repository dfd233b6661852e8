//! A catalogue entry that stands for a list of other things.

use super::entry::ListEntry;
use crate::model::{Item, Num};
use crate::parse::checked::parse_count;
use crate::refusal::Refusal;
use crate::rules::{Rules, names};

/// The list that an item unpacks into. A kit that is given a weight of its own stays one thing.
pub fn list_of<'a>(rules: &'a Rules, item: &Item) -> Option<&'a str> {
    if item.figures.contains_key(names::WEIGHT) {
        return None;
    }
    rules.catalogue.get(item.link()?)?.entry.kit.as_deref()
}

/// Makes the `parts` of one kit into those of the whole stack of `kits`, at the kits' own price.
/// Kits that have no price cost what their parts do.
pub fn multiply(rules: &Rules, kits: &Item, parts: &mut [ListEntry]) -> Result<(), Refusal> {
    let how_many = Num::from(kits.count);
    let mut price = match rules.describe(kits, |load| load.worth(0))? {
        Some(each) => Some(each.times(how_many)?),
        None => None,
    };
    for part in parts {
        let item = &mut part.arrival.item;
        item.count = parse_count(Num::from(item.count).times(how_many).ok(), &kits.name)?;
        part.kit_price = price;
        if price.is_some() {
            price = Some(Num::ZERO);
        }
    }
    Ok(())
}
