//! Gear that does something: whether it works, and its charges.
//!
//! Whether an item works is read from its stored figures alone. No formula is asked, so gear can
//! change any variable without making a circle.

use super::load::Load;
use crate::model::{Dice, Figure, Num};
use crate::notation::{bonus_in, charges_in, yes_or_no};
use crate::rules::names;
use crate::rules::set::{Fault, FieldId, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Charges {
    pub left: u64,
    /// The most charges that the item can have, which is never below `left`.
    pub most: u64,
}

pub(super) fn stored<'a>(load: &Load<'a>, row: usize, field: &str) -> Option<&'a Figure> {
    let set = &load.rules.set;
    load.given_field(set.fields.id(&set.built_in_item_name(field))?, row)
}

fn is_set(load: &Load<'_>, row: usize, field: &str) -> bool {
    stored(load, row, field).is_some_and(|flag| yes_or_no(&flag.to_string()) == Some(true))
}

/// Whether an item works: it is equipped, or carried where that is enough, and attuned if need be.
/// A shield needs a hand too.
pub fn is_working(load: &Load<'_>, index: usize) -> bool {
    let row = &load.rows[index];
    row.is_carried()
        && (row.equipped || row.lists_tag(names::WORKS_CARRIED))
        && !load.is_slung(index)
        && attunement(load, index) != Some(false)
}

/// Whether an item is attuned, if it needs to be.
pub fn attunement(load: &Load<'_>, row: usize) -> Option<bool> {
    is_set(load, row, names::ATTUNEMENT).then(|| is_set(load, row, names::ATTUNED))
}

/// A figure that follows from the item's name or state. It goes before the catalogue's, and after
/// the item's own.
pub fn implied<'a>(load: &Load<'a>, id: FieldId, row: usize) -> Result<Option<Value<'a>>, Fault> {
    let fields = &load.rules.set.fields;
    let name = &load.rows[row].item.name;
    let value = match fields.name(id) {
        names::PLUS => bonus_in(name).map(|plus| Value::Number(Num::whole(plus))),
        names::CHARGES => charges_in(name).map(|named| Value::Number(named.left.into())),
        names::WEIGHT if load.has_contents(row) => match stored(load, row, names::WEIGHT_FILLED) {
            Some(filled) => Some(
                fields[id]
                    .input
                    .read(filled, &load.rules.set)
                    .map_err(Fault::Sheet)?,
            ),
            None => None,
        },
        names::WEIGHT => weight_with_water(load, id, row)?.map(Value::Number),
        _ => None,
    };
    Ok(value.filter(|_| load.own_field(id, row).is_none()))
}

/// `None` unless it is a vessel whose catalogue weight is for when it is empty.
fn weight_with_water(load: &Load<'_>, weight: FieldId, row: usize) -> Result<Option<Num>, Fault> {
    let known = load.rows[row].known;
    let Some(&Figure::Number(each)) =
        known.and_then(|known| known.entry.figures.get(names::WATER_WEIGHS))
    else {
        return Ok(None);
    };
    let Some(&Figure::Number(empty)) = load.given_field(weight, row) else {
        return Ok(None);
    };
    let full = load
        .field(row, names::HOLDS_WATER)?
        .number()?
        .unwrap_or_default();
    let left = load.field(row, names::WATER_LEFT)?.number()?;
    Ok(Some(
        empty.plus(each.times(left.unwrap_or(full).min(full))?)?,
    ))
}

pub fn charges(load: &Load<'_>, row: usize) -> Option<Charges> {
    let left = count(load.field(row, names::CHARGES).ok()?)?;
    let of_catalogue = load.rows[row]
        .known
        .and_then(|known| known.entry.figures.get(names::CHARGES));
    let most = count(load.field(row, names::MAX_CHARGES).ok()?)
        .or_else(|| charges_in(&load.rows[row].item.name)?.most)
        .or_else(|| of_catalogue?.to_string().parse().ok());
    Some(Charges {
        left,
        most: most.unwrap_or(left).max(left),
    })
}

fn count(value: Value<'_>) -> Option<u64> {
    u64::try_from(value.number().ok()??.floor()).ok()
}

/// A field that holds dice.
pub fn dice(load: &Load<'_>, row: usize, field: &str) -> Option<Dice> {
    load.field(row, field).ok()?.to_string().parse().ok()
}
