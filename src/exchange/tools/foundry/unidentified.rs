//! An item that the players have not identified. Foundry exports it under its true name and price,
//! and hides them only on screen, with its uses and whether it is magic.

use serde_json::Value as Json;

use super::item;
use crate::exchange::tools::builder::catalogue_entry;
use crate::exchange::tools::values::{number, text};
use crate::model::{Item, SecretPart};
use crate::refusal::Refusal;
use crate::rules::{Rules, names};

pub fn is_unidentified(entry: &Json) -> bool {
    entry["system"]["identified"] == false
}

/// What the players call it. One that was given no such name is named as Foundry would name it.
pub fn shown_name(rules: &Rules, entry: &Json) -> String {
    if !is_unidentified(entry) {
        return text(&entry["name"]).to_string();
    }
    let given = text(&entry["system"]["unidentified"]["name"]).trim();
    if !given.is_empty() {
        return given.to_string();
    }
    let base = catalogue_entry(rules, &[item::base_item(entry)]);
    let sort = base.map_or(text(&entry["type"]), |base| base.name());
    format!("Unidentified {}", sort.to_lowercase())
}

/// Makes the item as it seems to the players, with the truth as its secret.
pub fn item(rules: &Rules, entry: &Json) -> Result<Item, Refusal> {
    let mut item = item::outside(rules, entry, &shown_name(rules, entry))?.finish()?;
    // The error is replaced, because its own message would quote the item's true name or price.
    let truth = item::item(rules, entry).map_err(|_| {
        format!(
            "{}: its true name, price or uses cannot be read.",
            item.name
        )
    })?;
    for remark in hidden_details(&truth) {
        item.secret.add_remark(&remark);
    }
    item.secret.set(SecretPart::Name, truth.name);
    // A price of 0 is a box that was never filled in.
    let is_priced = number(&entry["system"]["price"]).is_some_and(|price| !price.is_zero());
    if let Some(price) = item::price(rules, entry).filter(|_| is_priced) {
        item.secret.set(SecretPart::Value, price.trim().to_string());
    }
    Ok(item)
}

/// The hidden figures in words, since a secret cannot hold figures.
fn hidden_details(truth: &Item) -> Vec<String> {
    let figure = |name| truth.figures.get(name);
    let mut details = Vec::new();
    if truth.tags.iter().any(|tag| tag == names::MAGIC) {
        details.push("magic".to_string());
    }
    if figure(names::ATTUNEMENT).is_some() {
        details.push("needs attunement".to_string());
    }
    if let (Some(left), Some(most)) = (figure(names::CHARGES), figure(names::MAX_CHARGES)) {
        details.push(format!("{left} of {most} charges"));
    }
    details.extend(figure(names::RECHARGE).map(|dice| format!("regains {dice}")));
    details
}
