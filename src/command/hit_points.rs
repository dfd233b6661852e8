//! Damage and healing.

use super::carriers::set_stat;
use super::draft::Draft;
use super::rolls::Roll;
use crate::model::{Dice, Figure, Num};
use crate::refusal::Refusal;
use crate::rules::{Vitality, names};
use crate::words::{Setting, Target};

/// Temporary hit points go first.
pub fn damage(draft: &mut Draft, who: &Target, points: Dice) -> Result<(), Refusal> {
    let index = draft.find_carrier(who)?;
    let Roll { total, shown } = roll(draft, points)?;
    let before = hit_points(draft, index)?;
    let temporary = temporary(draft, index)?;
    let absorbed = temporary.min(Num::whole(total));
    let after = before.minus(Num::whole(total).minus(absorbed)?)?;
    let after = draft.load(index).within_least_hit_points(after)?;
    store(draft, index, names::HP, after)?;

    let name = draft.name(index);
    let mut sentence = format!("{name} took {total} damage{shown}: {before} → {after} hp");
    if !absorbed.is_zero() {
        let left = temporary.minus(absorbed)?;
        store_temporary(draft, index, left)?;
        sentence += &format!(", {temporary} → {left} temporary");
    }
    draft.say(sentence + ".");
    Ok(())
}

pub fn heal(draft: &mut Draft, who: &Target, points: Dice) -> Result<(), Refusal> {
    let index = draft.find_carrier(who)?;
    let Roll { total, shown } = roll(draft, points)?;
    let before = hit_points(draft, index)?;
    let after = restore(draft, index, before, Num::whole(total))?;
    let name = draft.name(index);
    let healed = after.minus(before)?;
    draft.say(format!(
        "{name} healed {healed}{shown}: {before} → {after} hp."
    ));
    if draft.vitality(index) == Vitality::Dead {
        draft.say(format!("{name} is still dead."));
    }
    Ok(())
}

/// Returns the hit points that it leaves.
pub fn restore(draft: &mut Draft, index: usize, before: Num, points: Num) -> Result<Num, Refusal> {
    let mut after = before.plus(points)?;
    if let Some(most) = draft.load(index).figure_named(names::MAX_HP)? {
        // Someone who is above the maximum already loses nothing by it.
        after = after.min(most.max(before));
    }
    store(draft, index, names::HP, after)?;
    Ok(after)
}

/// Temporary hit points do not add up: the larger amount stands.
pub fn bolster(draft: &mut Draft, who: &Target, points: Dice) -> Result<(), Refusal> {
    let index = draft.find_carrier(who)?;
    let Roll { total, shown } = roll(draft, points)?;
    hit_points(draft, index)?;
    let before = temporary(draft, index)?;
    let after = before.max(Num::whole(total));
    store_temporary(draft, index, after)?;
    let name = draft.name(index);
    draft.say(format!(
        "{name} got {total}{shown}: {before} → {after} temporary hp."
    ));
    if !before.is_zero() {
        draft.say("They do not add up: the larger amount stands.");
    }
    Ok(())
}

fn roll(draft: &Draft, points: Dice) -> Result<Roll, Refusal> {
    if points.count == 0 && points.plus <= 0 {
        return Err(format!("The points cannot be {points}. Give 1 or more.").into());
    }
    Ok(draft.luck.roll(points))
}

fn temporary(draft: &Draft, index: usize) -> Result<Num, Refusal> {
    Ok(draft
        .load(index)
        .figure_named(names::TEMP_HP)?
        .unwrap_or_default())
}

fn store_temporary(draft: &mut Draft, index: usize, points: Num) -> Result<(), Refusal> {
    if points.is_zero() {
        draft.carrier_mut(index).stats.shift_remove(names::TEMP_HP);
        return Ok(());
    }
    store(draft, index, names::TEMP_HP, points)
}

fn hit_points(draft: &Draft, index: usize) -> Result<Num, Refusal> {
    draft.load(index).hit_points()?.ok_or_else(|| {
        let name = draft.name(index);
        format!("{name} has no hit points yet. Set `hp` or `max_hp` first.").into()
    })
}

/// As `set` would, so that the stat's own range applies.
fn store(draft: &mut Draft, index: usize, stat: &str, points: Num) -> Result<(), Refusal> {
    let setting = Setting::new(stat, Figure::number(points).to_string());
    set_stat(draft, index, &setting)
}
