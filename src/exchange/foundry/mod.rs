//! An actor exported from Foundry VTT's dnd5e system.
//!
//! Foundry's format has its game's words in it, so this folder is the one place in `src/` that may
//! name that game's items, coins and figures.

mod actor;
mod item;
mod nesting;
mod values;

use serde_json::Value as Json;

use super::addressing::{Addressing, Imported};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::words::Arrival;

pub fn read(
    rules: &Rules,
    source: &str,
    text: &str,
    addressing: Addressing<'_>,
) -> Result<Imported, Refusal> {
    let actor: Json = serde_json::from_str(text)
        .map_err(|error| format!("{source} is not whole JSON: {error}. Export the actor again."))?;
    let is_actor = actor["name"].is_string()
        && actor["items"].is_array()
        && actor["system"]["currency"].is_object();
    if !is_actor {
        return Err(format!(
            "{source} is not an actor from Foundry's dnd5e system, version 2 or later. \
             Right-click the actor and choose Export Data."
        )
        .into());
    }

    let mut notes = Vec::new();
    let mut carrier = actor::carrier(rules, &actor, &mut notes);
    carrier.items = nesting::items(rules, &actor, &mut notes)?;
    // The actor's own coins have no place in Foundry, so they are put away as added coins are.
    let coins = item::coins(rules, &actor["system"])?;
    let mut delivery = addressing.whole_carrier(carrier);
    delivery.arrivals = coins.into_iter().map(Arrival::from).collect();
    Ok(Imported {
        deliveries: vec![delivery],
        notes,
    })
}
