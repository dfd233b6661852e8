//! Gear that does something: what it adds to its bearer, and its charges.
//!
//! Whether an item works is read from its stored figures alone. No formula is asked, so gear can
//! change any variable without making a circle.

use super::load::Load;
use super::row::{ActiveBoost, Row};
use crate::model::{Dice, Figure, Num};
use crate::notation::{bonus_in, charges_in, yes_or_no};
use crate::rules::names;
use crate::rules::set::{Boost, Fault, FieldId, InputType, Value, VariableId, clauses};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Charges {
    pub left: u64,
    /// The most charges that the item can have, which is never below `left`.
    pub most: u64,
}

fn stored<'a>(load: &Load<'a>, row: usize, field: &str) -> Option<&'a Figure> {
    let set = &load.rules.set;
    load.given_field(set.fields.id(&set.built_in_item_name(field))?, row)
}

fn is_set(load: &Load<'_>, row: usize, field: &str) -> bool {
    stored(load, row, field).is_some_and(|flag| yes_or_no(&flag.to_string()) == Some(true))
}

/// Whether an item works: it is equipped, or carried where that is enough, and attuned if need be.
pub fn is_working(load: &Load<'_>, row: usize) -> bool {
    let Row {
        item,
        known,
        equipped,
        ..
    } = load.rows[row];
    let works_carried = || {
        item.has_tag(names::WORKS_CARRIED)
            || known.is_some_and(|known| known.has_tag(names::WORKS_CARRIED))
    };
    load.rows[row].is_carried()
        && (equipped || works_carried())
        && (!is_set(load, row, names::ATTUNEMENT) || is_set(load, row, names::ATTUNED))
}

/// Additions come before floors: a floor is the least that a figure can end at.
pub fn boosts<'l>(load: &'l Load<'_>) -> &'l [ActiveBoost] {
    load.boosts.get_or_init(|| {
        let set = &load.rules.set;
        let mut boosts = Vec::new();
        if set
            .field(names::EFFECT)
            .is_none_or(|field| field.sort != InputType::Effects)
        {
            return boosts;
        }
        for row in 0..load.rows.len() {
            if is_working(load, row)
                && let Some(Figure::Text(effect)) = stored(load, row, names::EFFECT)
            {
                for clause in clauses(effect).unwrap_or_default() {
                    if let Some(variable) = set.variable_called(clause.name) {
                        let boost = if set.variables[variable].is_descending {
                            clause.boost.downwards()
                        } else {
                            clause.boost
                        };
                        boosts.push(ActiveBoost {
                            variable,
                            boost,
                            row,
                        });
                    }
                }
            }
        }
        boosts.sort_by_cached_key(|active| !matches!(active.boost, Boost::Add { .. }));
        boosts
    })
}

/// The boosts that change this variable.
pub fn boosts_to<'l>(load: &'l Load<'_>, id: VariableId) -> impl Iterator<Item = &'l ActiveBoost> {
    boosts(load).iter().filter(move |active| {
        active.variable == id
            && !(load.rules.set.variables[id].typed_wins && load.given_stat(id).is_some())
    })
}

pub fn boosted<'a>(
    load: &Load<'a>,
    id: VariableId,
    mut value: Value<'a>,
) -> Result<Value<'a>, Fault> {
    // A maximum that the rules work out has taken the gear into account already.
    if !boosts(load).is_empty()
        && load.rules.set.variables.name(id) == names::MAX_HP
        && load.given_stat(id).is_some()
        && let Some(most) = value.number()?
        && let Some(more) = load.figure_named(names::MAX_HP_FROM_GEAR)?
    {
        value = Value::Number(most.plus(more)?.max(Num::ONE));
    }
    for active in boosts_to(load, id) {
        value = active.boost.applied_to(value)?;
        // Tables have rows only for a stat's own range.
        if let (Some(stat), Value::Number(number)) = (&load.rules.set.variables[id].stat, value) {
            value = Value::Number(number.min(stat.max).max(stat.min));
        }
    }
    Ok(value)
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
