//! Preparing spells and casting them.

use super::counters::{self, CounterAt};
use crate::command::count::Count;
use crate::command::draft::Draft;
use crate::limits;
use crate::model::Spell;
use crate::parse::{Target, read_spells};
use crate::refusal::{Cause, Refusal};
use crate::rules::{self, Cost};
use crate::text::{counted, listed, same_name};

#[derive(Clone, Copy)]
pub struct SpellAt {
    pub carrier: usize,
    pub place: usize,
}

/// Adds to the list. A spell that is on it already takes the new count, and what was cast stays cast.
pub fn prepare(draft: &mut Draft, who: &Target, list: &str, only: bool) -> Result<(), Refusal> {
    let index = draft.find_creature(who)?;
    let named = read_spells(list)?;
    if named.is_empty() && !only {
        return Err(Refusal::new(
            "Name a spell, or several with commas between.",
        ));
    }
    let spells = &mut draft.carrier_mut(index).spells;
    if only {
        spells.retain(|had| named.iter().any(|new| same_name(&new.name, &had.name)));
    }
    for new in &named {
        match spells
            .iter_mut()
            .find(|had| same_name(&had.name, &new.name))
        {
            Some(had) => {
                had.level = new.level.or(had.level);
                had.count = new.count;
                had.spent = had.spent.min(new.count);
            }
            None => spells.push(new.clone()),
        }
    }
    if spells.len() > limits::SPELLS {
        return Err(format!("A carrier can have {} spells at most.", limits::SPELLS).into());
    }
    let name = draft.name(index);
    let each = named.iter().map(|spell| match spell.count {
        1 => spell.name.clone(),
        count => format!("{count} × {}", spell.name),
    });
    draft.say(match named.is_empty() {
        true => format!("{name} has no spell prepared."),
        false => format!("{name} prepared {}.", listed(each, "and")),
    });
    remark_on_excess(draft, index)
}

/// The list is the player's own, and may have spells from a feature, so too many is no refusal.
fn remark_on_excess(draft: &mut Draft, index: usize) -> Result<(), Refusal> {
    let load = draft.load(index);
    let counters = rules::counters(&load)?;
    let mut remarks = Vec::new();
    for spell in &load.carrier.spells {
        let (Some(level), true) = (
            spell.level,
            rules::cost(&load, &counters, spell, None)?.is_prepared,
        ) else {
            continue;
        };
        let alike = load
            .carrier
            .spells
            .iter()
            .filter(|one| one.level == spell.level);
        let prepared: u64 = alike.map(|one| u64::from(one.count)).sum();
        let slots = counters
            .iter()
            .filter(|one| one.spell_level == Some(level.into()));
        let room: u64 = slots.map(|slot| slot.max).sum();
        let remark =
            format!("That makes {prepared} of level {level}, where the rules give {room}.");
        if prepared > room && !remarks.contains(&remark) {
            remarks.push(remark);
        }
    }
    draft.said.extend(remarks);
    Ok(())
}

fn cost_of(draft: &Draft, at: SpellAt, slot: Option<u32>) -> Result<(Spell, Cost), Refusal> {
    let load = draft.load(at.carrier);
    let spell = &load.carrier.spells[at.place];
    let cost = rules::cost(&load, &rules::counters(&load)?, spell, slot)?;
    Ok((spell.clone(), cost))
}

pub fn cast(
    draft: &mut Draft,
    at: SpellAt,
    count: Count,
    slot: Option<u32>,
) -> Result<(), Refusal> {
    if count.at_least_one()?.is_some_and(|count| count > 1) {
        return Err(Refusal::new("Spells are cast one at a time."));
    }
    draft.require_able(at.carrier)?;
    let (spell, cost) = cost_of(draft, at, slot)?;
    let (who, name) = (draft.name(at.carrier), &spell.name);
    if let Some((slot, level)) = slot.zip(spell.level).filter(|(slot, level)| slot < level) {
        return Err(
            format!("{name} is of level {level}, so a slot of level {slot} is too low.").into(),
        );
    }
    let lack = |message: String| Err(Refusal::because(Cause::NotEnough, message));
    let mut sentence = format!("{who} cast {name}");
    if cost.is_prepared {
        let Some(left) = spell.count.checked_sub(spell.spent.saturating_add(1)) else {
            return lack(format!(
                "{who} has no {name} left. It comes back with a long rest."
            ));
        };
        draft.carrier_mut(at.carrier).spells[at.place].spent += 1;
        sentence += &format!("; {left} of {} left", spell.count);
    }
    match cost.slot {
        Some(counter) if counter.left > 0 => {
            let left = counter.left - 1;
            if !cost.is_prepared {
                sentence += &format!(", with {}: {left} of {} left", counter.name, counter.max);
            }
            let carrier = at.carrier;
            counters::store(draft, &CounterAt { carrier, counter }, left);
        }
        _ if cost.is_prepared => {}
        Some(counter) => {
            return lack(format!(
                "{who} has no {} left for {name}. Rest, or choose a higher slot.",
                counter.name
            ));
        }
        None if slot.or(spell.level) == Some(0) => {}
        None => {
            let level = slot.or(spell.level).unwrap_or(1);
            return lack(format!(
                "{who} has no slot of level {level} for {name}. If it needs none, prepare it as `0: {name}`."
            ));
        }
    }
    draft.say(sentence + ".");
    let fight = &draft.rules.set.fight;
    if let Some(condition) = fight.condition(name) {
        let label = &fight.conditions[condition].label;
        draft.say(format!("Give the condition {label} to whoever it affects."));
    }
    Ok(())
}

/// Takes castings back, or spends them without a word about casting.
pub fn adjust(draft: &mut Draft, at: SpellAt, by: i64) -> Result<(), Refusal> {
    let (spell, Cost { is_prepared, slot }) = cost_of(draft, at, None)?;
    let (who, carrier) = (draft.name(at.carrier), at.carrier);
    let slot = slot.map(|counter| CounterAt { carrier, counter });
    if !is_prepared {
        let slot = slot.ok_or_else(|| format!("{} takes nothing to cast.", spell.name))?;
        return counters::adjust(draft, &slot, by);
    }
    let left = spell.count.saturating_sub(spell.spent);
    let after = u32::try_from(by.saturating_add(left.into())).ok();
    let Some(after) = after.filter(|after| *after <= spell.count) else {
        let castings = counted(spell.count, "casting");
        return Err(format!("{who}'s {} has {left} of {castings} left.", spell.name).into());
    };
    draft.carrier_mut(carrier).spells[at.place].spent = spell.count - after;
    if let Some(slot) = slot {
        let slots = slot.counter.left.saturating_add_signed(by);
        counters::store(draft, &slot, slots.min(slot.counter.max));
    }
    draft.say(format!(
        "{who}'s {}: {left} → {after} of {}.",
        spell.name, spell.count
    ));
    Ok(())
}

pub fn forget(draft: &mut Draft, at: SpellAt) -> Result<(), Refusal> {
    let spell = draft.carrier_mut(at.carrier).spells.remove(at.place);
    draft.say(format!(
        "{} no longer has {} prepared.",
        draft.name(at.carrier),
        spell.name
    ));
    Ok(())
}

/// Gives back every casting, and returns whether any was gone.
pub fn refill(draft: &mut Draft, index: usize) -> bool {
    let has_cast = draft
        .carrier(index)
        .spells
        .iter()
        .any(|spell| spell.spent > 0);
    if has_cast {
        let spells = &mut draft.carrier_mut(index).spells;
        spells.iter_mut().for_each(|spell| spell.spent = 0);
    }
    has_cast
}
