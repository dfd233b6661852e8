//! Drinking from vessels that hold water, and filling them. The vessels themselves stay.

use super::supplies::{Consumed, Unit};
use crate::command::draft::{Draft, ItemAt};
use crate::model::{Figure, Id, Num};
use crate::refusal::Refusal;
use crate::rules::names;
use crate::text::{clip, listed, same_name};

/// Drinks up to that many servings from a carrier's vessels, the emptiest first.
pub fn drink(draft: &mut Draft, carrier: usize, servings: u64) -> Result<Consumed, Refusal> {
    let load = draft.load(carrier);
    let mut stacks: Vec<(Num, Id, u64)> = Vec::new();
    for (row, each) in load.vessels()? {
        stacks.push((each, load.rows[row].item.id, load.rows[row].count));
    }
    stacks.sort_by_key(|(each, ..)| *each);
    let mut wanted = Num::from(servings);
    for (each, id, count) in stacks {
        let at = ItemAt { carrier, id };
        let emptied = wanted.over(each)?.floor().unsigned_abs().min(count);
        if emptied > 0 {
            leave(draft, at, emptied, Num::ZERO)?;
            wanted = wanted.minus(each.times(emptied.into())?)?;
        }
        if emptied < count && wanted > Num::ZERO {
            leave(draft, at, 1, each.minus(wanted)?)?;
            break;
        }
    }
    Ok(Consumed {
        name: names::WATER.to_string(),
        servings,
        unit: Unit::Gallons,
    })
}

/// Makes `count` pieces of a stack hold `left` each.
fn leave(draft: &mut Draft, at: ItemAt, count: u64, left: Num) -> Result<(), Refusal> {
    let at = draft.separate(at, count)?;
    let figures = &mut draft.item_mut(at)?.figures;
    figures.insert(names::WATER_LEFT.to_string(), Figure::Number(left));
    Ok(())
}

/// The party's key for filling up, as at a stream.
pub fn fill_on_request(draft: &mut Draft, value: &str) -> Result<(), Refusal> {
    if !same_name(value, "full") {
        let value = clip(value, 40);
        return Err(format!("`water` cannot be `{value}`. Give `water=full` to fill up.").into());
    }
    if !fill_all(draft)? {
        return Err(Refusal::new(
            "Nobody here carries a vessel that needs filling.",
        ));
    }
    Ok(())
}

/// Fills the vessels that are carried by those present, and returns whether any needed it.
pub fn fill_all(draft: &mut Draft) -> Result<bool, Refusal> {
    let mut owners = Vec::new();
    for carrier in draft.present() {
        let owner = draft.carrier(carrier);
        let begun: Vec<Id> = owner
            .all_items()
            .filter(|item| item.figures.contains_key(names::WATER_LEFT))
            .filter(|item| item.contents.is_empty() && !owner.is_dropped(item.id))
            .map(|item| item.id)
            .collect();
        for &id in &begun {
            let vessel = draft.item_mut(ItemAt { carrier, id })?;
            vessel.figures.remove(names::WATER_LEFT);
        }
        if !begun.is_empty() {
            owners.push(draft.name(carrier));
        }
    }
    if !owners.is_empty() {
        draft.say(format!("Filled up with water: {}.", listed(&owners, "and")));
    }
    Ok(!owners.is_empty())
}
