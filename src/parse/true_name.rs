//! What an unidentified item truly is.

use super::list::List;
use super::{Setting, set_item_key};
use crate::model::{Carrier, Item, SecretPart, walk_mut};
use crate::refusal::Refusal;
use crate::rules::Rules;

/// If the catalogue knows that name, the item takes its figures from there.
pub fn take_true_name(rules: &Rules, item: &mut Item, name: &str) -> Result<(), Refusal> {
    set_item_key(rules, item, &Setting::new("name", name))?;
    let list = List::one(rules, name).unwrap_or_default();
    if let [known] = list.items().collect::<Vec<_>>()[..]
        && let Some(entry) = known.link()
    {
        set_item_key(rules, item, &Setting::new("like", entry))?;
        for tag in &known.tags {
            item.set_tag(tag, true);
        }
    }
    Ok(())
}

/// The carrier as it would be with all its gear identified, unless none has a true name.
pub fn with_true_gear(rules: &Rules, carrier: &Carrier) -> Option<Carrier> {
    let true_name = |item: &Item| item.secret.part(SecretPart::Name).to_string();
    if carrier.all_items().all(|item| true_name(item).is_empty()) {
        return None;
    }
    let mut unveiled = carrier.clone();
    let Carrier { items, hands, .. } = &mut unveiled;
    for item in items {
        walk_mut(item, &mut |one| {
            let (seeming, name) = (one.name.clone(), true_name(one));
            // A name with a mistake in it is reported when the item is identified.
            if !name.is_empty() && take_true_name(rules, one, &name).is_ok() {
                let held = hands.iter_mut().filter(|held| **held == seeming);
                held.for_each(|held| held.clone_from(&one.name));
            }
        });
    }
    Some(unveiled)
}
