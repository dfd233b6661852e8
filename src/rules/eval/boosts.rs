//! What gear, conditions and the rules' modifiers do to a variable once it is worked out.
//!
//! Effects come first: additions, then factors, then floors, which are the least that gear can leave
//! a figure at. The rules' modifiers come after all of those.

use super::load::Load;
use super::magic;
use super::row::ActiveBoost;
use crate::model::{Figure, Num};
use crate::rules::names;
use crate::rules::set::{Boost, Fault, InputType, Say, Value, VariableId, clauses};

pub fn boosts<'l>(load: &'l Load<'_>) -> &'l [ActiveBoost] {
    load.boosts.get_or_init(|| {
        let set = &load.rules.set;
        let mut boosts = Vec::new();
        let mut add =
            |effect: &str, level: u32, source: &str, is_gear: bool| {
                for clause in clauses(effect).unwrap_or_default() {
                    let Some(variable) = set.variable_called(clause.name) else {
                        continue;
                    };
                    let mut boost = clause.boost;
                    if let Boost::Add { amount, .. } = &mut boost {
                        *amount = amount.times(u64::from(level).into()).unwrap_or(*amount);
                    }
                    let typed = typed_under(load, clause.name).filter(|_| !is_gear);
                    boosts.extend([variable].into_iter().chain(typed).map(|variable| {
                        ActiveBoost {
                            variable,
                            boost: as_a_bonus(load, variable, boost),
                            source: source.to_string(),
                            is_gear,
                        }
                    }));
                }
            };
        let field = set.field(names::EFFECT);
        if field.is_some_and(|field| field.sort == InputType::Effects) {
            for (index, row) in load.rows.iter().enumerate() {
                if magic::is_working(load, index)
                    && let Some(Figure::Text(effect)) = magic::stored(load, index, names::EFFECT)
                {
                    add(effect, 1, &row.item.name, true);
                }
            }
        }
        if set
            .stat(names::FEATURES)
            .is_some_and(|stat| stat.sort == InputType::Effects)
            && let Some(Figure::Text(features)) = load.carrier.stats.get(names::FEATURES)
        {
            add(features, 1, "A feature", false);
        }
        for &(id, level) in load.known_conditions() {
            let rule = &set.fight.conditions[id];
            add(&rule.effect, level, &rule.label, false);
        }
        for condition in &load.carrier.conditions {
            add(&condition.effect, 1, &condition.name, false);
        }
        boosts.sort_by_key(|active| match active.boost {
            Boost::Add { .. } => 0,
            Boost::Times(_) => 1,
            Boost::RaiseTo(_) | Boost::LowerTo(_) => 2,
        });
        boosts
    })
}

/// The typed figures under the page's heading of that name. A value that is named for a heading
/// goes into the formulas under it, which a typed figure does not use.
fn typed_under<'l>(load: &'l Load<'_>, heading: &'l str) -> impl Iterator<Item = VariableId> + 'l {
    let figures = load.rules.set.page.figures.iter();
    figures
        .filter(move |figure| figure.under.eq_ignore_ascii_case(heading))
        .map(|figure| figure.variable)
        .filter(|&id| load.given_stat(id).is_some())
}

fn as_a_bonus(load: &Load<'_>, id: VariableId, boost: Boost) -> Boost {
    match load.rules.set.variables[id].is_descending {
        true => boost.downwards(),
        false => boost,
    }
}

fn boosts_to<'l>(load: &'l Load<'_>, id: VariableId) -> impl Iterator<Item = &'l ActiveBoost> {
    boosts(load).iter().filter(move |active| {
        let is_typed = || load.rules.set.variables[id].typed_wins && load.given_stat(id).is_some();
        active.variable == id && !(active.is_gear && is_typed())
    })
}

/// The modifiers that change this variable now, each with the sentence that names it.
fn modifiers_of<'a>(load: &Load<'a>, id: VariableId) -> Result<Vec<(Boost, &'a Say)>, Fault> {
    let carrier = load.for_carrier();
    let mut active = Vec::new();
    for modifier in &load.rules.set.variables[id].modifiers {
        if !carrier.meets(&modifier.when)? {
            continue;
        }
        if let Some(add) = &modifier.add
            && let Some(amount) = carrier.number(add)?.filter(|amount| !amount.is_zero())
        {
            let addition = Boost::Add {
                amount,
                up_to: None,
            };
            active.push((as_a_bonus(load, id, addition), &modifier.say));
        }
        if let Some(times) = &modifier.times
            && let Some(factor) = carrier.number(times)?.filter(|factor| *factor != Num::ONE)
        {
            active.push((Boost::Times(factor), &modifier.say));
        }
    }
    Ok(active)
}

/// Everything that changes this variable, by name, in the order in which it is applied.
pub fn changes_to(load: &Load<'_>, id: VariableId) -> Result<Vec<(String, Boost)>, Fault> {
    let of_effects = boosts_to(load, id).map(|active| (active.source.clone(), active.boost));
    let mut changes: Vec<_> = of_effects.collect();
    for (boost, say) in modifiers_of(load, id)? {
        changes.push((load.for_carrier().say(say)?, boost));
    }
    Ok(changes)
}

pub fn boosted<'a>(
    load: &Load<'a>,
    id: VariableId,
    mut value: Value<'a>,
) -> Result<Value<'a>, Fault> {
    let variables = &load.rules.set.variables;
    // A maximum that the rules work out has taken the gear into account already.
    if !boosts(load).is_empty()
        && variables.name(id) == names::MAX_HP
        && load.given_stat(id).is_some()
        && let Some(most) = value.number()?
        && let Some(more) = load.figure_named(names::MAX_HP_FROM_GEAR)?
    {
        value = Value::Number(most.plus(more)?.max(Num::ONE));
    }
    let of_rules = modifiers_of(load, id)?.into_iter().map(|(boost, _)| boost);
    for boost in boosts_to(load, id).map(|one| one.boost).chain(of_rules) {
        value = boost.applied_to(value)?;
        let Value::Number(number) = value else {
            continue;
        };
        // Tables have rows only for a stat's own range.
        if let Some(stat) = &variables[id].stat {
            value = Value::Number(number.min(stat.max).max(stat.min));
        } else if variables.name(id) == names::SPEED {
            value = Value::Number(number.max(Num::ZERO));
        }
    }
    Ok(value)
}
