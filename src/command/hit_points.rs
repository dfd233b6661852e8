//! Damage and healing.

use super::carriers::set_stat;
use super::draft::Draft;
use crate::model::{Figure, Num};
use crate::refusal::Refusal;
use crate::rules::names;
use crate::words::{Setting, Target};

pub fn damage(draft: &mut Draft, who: &Target, points: i64) -> Result<(), Refusal> {
    let index = draft.find_carrier(who)?;
    require_positive(points)?;
    let before = hit_points(draft, index)?;
    let after = before.minus(Num::whole(points))?;
    let after = draft.load(index).within_least_hit_points(after)?;
    store(draft, index, after)?;
    let name = draft.name(index);
    draft.say(format!(
        "{name} took {points} damage: {before} → {after} hp."
    ));
    Ok(())
}

pub fn heal(draft: &mut Draft, who: &Target, points: i64) -> Result<(), Refusal> {
    let index = draft.find_carrier(who)?;
    require_positive(points)?;
    let before = hit_points(draft, index)?;
    let mut after = before.plus(Num::whole(points))?;
    if let Some(most) = draft.load(index).figure_named(names::MAX_HP)? {
        // Someone who is above the maximum already loses nothing by it.
        after = after.min(most.max(before));
    }
    store(draft, index, after)?;
    let name = draft.name(index);
    let healed = after.minus(before)?;
    draft.say(format!("{name} healed {healed}: {before} → {after} hp."));
    Ok(())
}

fn require_positive(points: i64) -> Result<(), Refusal> {
    if points <= 0 {
        return Err(format!("The points cannot be {points}. Give 1 or more.").into());
    }
    Ok(())
}

fn hit_points(draft: &Draft, index: usize) -> Result<Num, Refusal> {
    draft.load(index).hit_points()?.ok_or_else(|| {
        let name = draft.name(index);
        format!("{name} has no hit points yet. Set `hp` or `max_hp` first.").into()
    })
}

/// As `set` would, so that the stat's own range applies.
fn store(draft: &mut Draft, index: usize, points: Num) -> Result<(), Refusal> {
    let setting = Setting::new(names::HP, Figure::number(points).to_string());
    set_stat(draft, index, &setting)
}
