//! Damage and healing.

use std::sync::Arc;

use super::carriers::set_stat;
use crate::command::draft::Draft;
use crate::command::fight::events;
use crate::command::rolls::Roll;
use crate::model::{Dice, Figure, Num};
use crate::parse::{Setting, Target};
use crate::refusal::Refusal;
use crate::rules::{Fact, Facts, Group, Load, Occasion, Value, Vitality, names};
use crate::state::State;

/// Deals damage, which comes off temporary hit points first.
pub fn damage(
    draft: &mut Draft,
    who: &Target,
    points: Dice,
    is_critical: bool,
) -> Result<(), Refusal> {
    let index = draft.find_carrier(who)?;
    let Roll { total, shown } = roll(draft, points)?;
    let stored = hit_points(draft, index)?;
    keep_as_maximum(draft, index)?;
    let temporary = temporary(draft, index)?;
    let absorbed = temporary.min(Num::whole(total));
    let wound = Num::whole(total).minus(absorbed)?;

    // A load can hold hit points down, and those that it holds back cannot take a wound.
    let load = draft.load(index);
    let before = load.hit_points_in_effect()?.unwrap_or(stored);
    let after = load.within_least_hit_points(before.minus(wound)?)?;
    let after = draft
        .rules
        .set
        .stat(names::HP)
        .map_or(after, |stat| after.max(stat.min));
    let taken = before.minus(after)?;
    store(draft, index, names::HP, stored.minus(taken)?)?;

    let name = draft.name(index);
    let mut sentence = format!("{name} took {total} damage{shown}: {before} → {after} hp");
    if !absorbed.is_zero() {
        let left = temporary.minus(absorbed)?;
        store_temporary(draft, index, left)?;
        sentence += &format!(", {temporary} → {left} temporary");
    }
    draft.say(sentence + ".");
    take_excess(draft, index, wound.minus(taken)?)?;
    let facts = Facts {
        numbers: vec![
            (Fact::Damage, Num::whole(total)),
            (Fact::Wound, wound),
            (Fact::Before, before),
            (Fact::Critical, Num::whole(is_critical.into())),
        ],
        ..Facts::default()
    };
    events::happen(draft, index, Occasion::Damage, &facts)
}

/// In some games, damage that the hit points cannot take comes off a stat.
fn take_excess(draft: &mut Draft, index: usize, excess: Num) -> Result<(), Refusal> {
    let rules = draft.rules.clone();
    let load = draft.load(index);
    let Value::Text(name) = load.value(names::EXCESS_DAMAGE_STAT)? else {
        return Ok(());
    };
    let stat = rules.set.stat(name);
    let Some(stat) = stat.filter(|_| !excess.is_zero()) else {
        return Ok(());
    };
    let is_its_own = load.role().is_some_and(|role| stat.is_for(role));
    let Some(before) = load.stat_value(stat)?.number()?.filter(|_| is_its_own) else {
        draft.say(format!(
            "The other {excess} comes off {}, which is not set.",
            stat.label
        ));
        return Ok(());
    };
    let after = before.minus(excess)?.max(stat.min);
    let lost = before.minus(after)?.exact();
    set_stat(
        draft,
        index,
        &Setting::from_number_field(&stat.name, &format!("-={lost}")),
    )?;
    draft.say(format!(
        "The other {excess} came off {}: {before} → {after}.",
        stat.label
    ));
    if let Value::Text(remark) = draft.load(index).value(names::EXCESS_DAMAGE_REMARK)? {
        let remark = remark.to_string();
        draft.say(remark);
    }
    Ok(())
}

/// Where no maximum is set, the hit points before the first wound become the maximum.
pub fn keep_as_maximum(draft: &mut Draft, index: usize) -> Result<(), Refusal> {
    let load = draft.load(index);
    let can_have_one = draft.rules.set.stat(names::MAX_HP).is_some();
    if let (Ok(Some(points)), Ok(None)) = (load.hit_points(), load.figure_named(names::MAX_HP))
        && can_have_one
        && points >= Num::ONE
    {
        store(draft, index, names::MAX_HP, points)?;
    }
    Ok(())
}

/// A new carrier's hit points become its maximum, unless one is given, and never exceed it.
pub fn start_at_most(draft: &mut Draft, index: usize) -> Result<(), Refusal> {
    keep_as_maximum(draft, index)?;
    let load = draft.load(index);
    if let (Ok(Some(points)), Ok(Some(most))) =
        (load.hit_points(), load.figure_named(names::MAX_HP))
        && points > most
    {
        return Err(format!("`hp` cannot be {points} where `max_hp` is {most}.").into());
    }
    Ok(())
}

/// Keeps hit points in step with their maximum, whatever has changed either.
pub fn follow_maximums(draft: &mut Draft, before: &State) -> Result<(), Refusal> {
    for index in 0..draft.party.carriers.len() {
        let carrier = &draft.party.carriers[index];
        let earlier = before.party.position(carrier.id);
        let earlier = earlier.map(|earlier| &before.party.carriers[earlier]);
        // What is new to the party may be another tool's character, whose figures are its own.
        let Some(earlier) = earlier.filter(|earlier| !Arc::ptr_eq(earlier, carrier)) else {
            continue;
        };
        let (was, now) = (Load::alone(&draft.rules, earlier), draft.load(index));
        let Some(points) = points_to_suit(&was, &now) else {
            continue;
        };
        let had = now
            .figure_named(names::HP)?
            .or(was.hit_points()?)
            .unwrap_or(points);
        store(draft, index, names::HP, points)?;
        if draft.group(index) != Group::Foe {
            let name = draft.name(index);
            draft.say(format!(
                "{name}'s hit points follow the maximum: {had} → {points}."
            ));
            if points < had && draft.vitality(index).is_fallen() {
                // It is a wound, but no blow that a save could be asked for.
                let numbers = vec![
                    (Fact::Damage, Num::ZERO),
                    (Fact::Wound, had.minus(points)?),
                    (Fact::Before, had),
                    (Fact::Critical, Num::ZERO),
                ];
                let facts = Facts {
                    numbers,
                    ..Facts::default()
                };
                events::happen(draft, index, Occasion::Damage, &facts)?;
            }
        }
    }
    Ok(())
}

/// The hit points to have now, if they are not those that are set.
fn points_to_suit(was: &Load<'_>, now: &Load<'_>) -> Option<Num> {
    let figure = |load: &Load<'_>, name| load.figure_named(name).ok().flatten();
    let most = figure(now, names::MAX_HP)?;
    let (earlier_points, earlier_most) = (figure(was, names::HP), figure(was, names::MAX_HP));
    let is_by_a_condition = was.carrier.conditions != now.carrier.conditions;
    let is_lower = earlier_most.is_some_and(|earlier| most < earlier);
    let holds = |name| now.value(name).is_ok_and(Value::is_true);
    let do_wounds_stay =
        holds(names::HP_MOVE_WITH_MAX) || (is_lower && holds(names::HP_FALL_WITH_MAX));
    let Some(points) = figure(now, names::HP) else {
        // A condition that lowers the maximum takes hit points that do not return with it.
        return (is_by_a_condition && is_lower && !holds(names::HP_MOVE_WITH_MAX)).then_some(most);
    };
    if earlier_points == Some(points) && earlier_most == Some(most) {
        return None;
    }
    let is_typed_anew =
        was.carrier.stats.get(names::MAX_HP) != now.carrier.stats.get(names::MAX_HP);
    let mut suited = points;
    // Where gear has moved the maximum, whoever was unhurt stays so. In some games wounds do too.
    if let Some(earlier_most) = earlier_most.filter(|_| !is_typed_anew)
        && earlier_points == Some(points)
        && (do_wounds_stay || (points >= earlier_most && !is_by_a_condition))
    {
        let moved = points.plus(most.minus(earlier_most).ok()?).ok()?;
        suited = now.within_least_hit_points(moved).ok()?;
    }
    Some(suited.min(most)).filter(|suited| *suited != points)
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
    if healed.is_zero() && draft.load(index).figure_named(names::MAX_HP)?.is_none() {
        draft.say("That is the most that is known. Set `max_hp` to heal further.");
    }
    if draft.vitality(index) == Vitality::Dead {
        draft.say(format!("{name} is still dead."));
    }
    Ok(())
}

/// Heals up to the maximum, and returns the new hit points.
pub fn restore(draft: &mut Draft, index: usize, before: Num, points: Num) -> Result<Num, Refusal> {
    let mut after = before.plus(points)?;
    let most = draft.load(index).figure_named(names::MAX_HP)?;
    // With no maximum, whoever has any hit points is taken to be unhurt.
    if let Some(most) = most.or(Some(before).filter(|before| *before > Num::ZERO)) {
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
    if points.is_negative() || (!points.has_dice() && points.plus <= 0) {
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

/// Stores points as `set` would, so that the stat's own range applies.
fn store(draft: &mut Draft, index: usize, stat: &str, points: Num) -> Result<(), Refusal> {
    let setting = Setting::new(stat, Figure::number(points).to_string());
    set_stat(draft, index, &setting)
}
