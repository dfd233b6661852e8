//! What a carrier can spend: the counters that its class gives, its own, and its prepared spells.

use super::eval::Load;
use super::names;
use super::set::{Fault, Formula};
use crate::limits;
use crate::model::{Refill, Spell};
use crate::text::same_name;

#[derive(Clone, Debug, PartialEq)]
pub struct CounterState {
    pub name: String,
    pub left: u64,
    pub max: u64,
    pub per: Option<Refill>,
    /// The carrier's player made it, so the rules have no say in it.
    pub is_own: bool,
    /// The level of spell that one of it casts.
    pub spell_level: Option<u64>,
}

/// Those of the rules come first. One that the player made of the same name stands in its place.
pub fn counters(load: &Load<'_>) -> Result<Vec<CounterState>, Fault> {
    let carrier = load.carrier;
    let own = carrier.counters.iter().map(|(name, counter)| CounterState {
        name: name.clone(),
        left: counter.left,
        max: counter.max,
        per: counter.per,
        is_own: true,
        spell_level: None,
    });
    let mut own: Vec<CounterState> = own.collect();
    if !load.is_creature() {
        return Ok(own);
    }
    let mut all = Vec::new();
    for (name, rule) in &load.rules.set.fight.counters {
        let max = count(load, Some(&rule.max))?.unwrap_or(0);
        let made = own.iter().position(|one| same_name(&one.name, name));
        if made.is_none() && max == 0 {
            continue;
        }
        let spell_level = count(load, rule.spell_level.as_ref())?;
        match made {
            Some(place) => {
                own[place].spell_level = spell_level;
                all.extend((max > 0).then(|| own.remove(place)));
            }
            None => all.push(CounterState {
                name: name.clone(),
                left: max.saturating_sub(carrier.spent_of(name)),
                max,
                per: Some(rule.per),
                is_own: false,
                spell_level,
            }),
        }
    }
    Ok([all, own].concat())
}

fn count<'a>(load: &Load<'a>, formula: Option<&'a Formula>) -> Result<Option<u64>, Fault> {
    let Some(formula) = formula else {
        return Ok(None);
    };
    let number = load.for_carrier().number(formula)?;
    Ok(number.map(|number| number.floor().max(0).unsigned_abs().min(limits::COUNT)))
}

/// How much of what is spent comes back on one of these occasions.
pub fn regained(
    load: &Load<'_>,
    counter: &CounterState,
    occasions: &[Refill],
) -> Result<u64, Fault> {
    let spent = counter.max - counter.left;
    let rules = &load.rules.set.fight.counters;
    let rule = rules.get(&counter.name).filter(|_| !counter.is_own);
    let most = if counter.per.is_some_and(|per| occasions.contains(&per)) {
        count(load, rule.and_then(|rule| rule.regains.as_ref()))?.unwrap_or(spent)
    } else if occasions.contains(&Refill::Short) {
        count(load, rule.and_then(|rule| rule.short_regains.as_ref()))?.unwrap_or(0)
    } else {
        0
    };
    Ok(most.min(spent))
}

/// What casting a spell takes.
#[derive(Clone, Debug, PartialEq)]
pub struct Cost {
    /// It takes one of the spell's own prepared castings.
    pub is_prepared: bool,
    /// The counter that it takes one of. With a prepared casting, that only keeps count.
    pub slot: Option<CounterState>,
}

/// `slot_level` is the level of slot that the player has chosen, if any.
pub fn cost(
    load: &Load<'_>,
    counters: &[CounterState],
    spell: &Spell,
    slot_level: Option<u32>,
) -> Result<Cost, Fault> {
    let of_level = |wanted: u64| {
        let mut slots = counters
            .iter()
            .filter(move |one| one.spell_level == Some(wanted));
        let first = slots.clone().next();
        slots.find(|one| one.left > 0).or(first).cloned()
    };
    let level = slot_level.or(spell.level).map(u64::from);
    let is_at_will = level == Some(0) && of_level(0).is_none();
    let is_prepared = load.value(names::PREPARES_EACH_CASTING)?.is_true() && !is_at_will;
    let slot = if is_prepared || is_at_will || slot_level.is_some() {
        level.and_then(of_level)
    } else {
        // Some classes have slots of only one level, and cast every lower spell with those.
        let levels = counters.iter().filter_map(|one| one.spell_level);
        let lowest = levels.filter(|slot| *slot >= level.unwrap_or(1)).min();
        lowest.and_then(of_level)
    };
    Ok(Cost { is_prepared, slot })
}
