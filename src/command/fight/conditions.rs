//! Giving someone a condition, and ending it.

use crate::command::draft::Draft;
use crate::limits;
use crate::model::{Condition, span};
use crate::parse::{Target, clean_name};
use crate::refusal::{Cause, Refusal};
use crate::rules::Group;
use crate::text::{capitalised, listed, nearest, same_name};

pub fn is_stop_word(typed: &str) -> bool {
    let words = ["off", "stop", "end", "0"];
    words.iter().any(|word| same_name(word, typed.trim()))
}

/// Where the carrier has a condition that this name means, by any of the game's names for it.
pub fn position(draft: &Draft, index: usize, name: &str) -> Option<usize> {
    let set = &draft.rules.set;
    let known = set.condition(name);
    let mut conditions = draft.carrier(index).conditions.iter();
    conditions.position(|had| {
        same_name(&had.name, name) || (known.is_some() && set.condition(&had.name) == known)
    })
}

/// Adds a condition, in place of any that the carrier has by that name.
pub fn put(draft: &mut Draft, index: usize, condition: Condition) -> Result<(), Refusal> {
    let earlier = position(draft, index, &condition.name);
    let conditions = &mut draft.carrier_mut(index).conditions;
    match earlier {
        Some(place) => conditions[place] = condition,
        None if conditions.len() < limits::CONDITIONS => conditions.push(condition),
        None => {
            let most = limits::CONDITIONS;
            return Err(
                format!("A carrier can have {most} conditions at most. End one first.").into(),
            );
        }
    }
    Ok(())
}

/// What is not given stays as it was, if the carrier has the condition already.
pub fn set(
    draft: &mut Draft,
    who: &Target,
    typed: &str,
    level: Option<&str>,
    time: Option<&str>,
    effect: Option<&str>,
) -> Result<(), Refusal> {
    let index = draft.find_creature(who)?;
    let typed = clean_name(typed)?;
    let (typed, level) = match (level, typed.rsplit_once(' ')) {
        (None, Some((name, last))) if last.parse::<u32>().is_ok() || last == "off" => {
            (name, Some(last))
        }
        _ => (typed.as_str(), level),
    };
    if level.is_some_and(is_stop_word) {
        return end(draft, index, typed);
    }
    let rules = draft.rules.clone();
    let known = rules.set.condition(typed);
    let earlier = position(draft, index, typed);
    let mut condition = match earlier {
        Some(place) => draft.carrier(index).conditions[place].clone(),
        None => Condition {
            name: known.map_or_else(|| capitalised(typed), |known| known.label.to_string()),
            ..Condition::default()
        },
    };
    let most = known.map_or(Some(u32::MAX), |known| known.levels);
    condition.level = match level {
        Some(level) => new_level(&condition, level, most)?,
        None => condition.level.or(known.and(most).map(|_| 1)),
    };
    if level.is_some() && most.is_some() && condition.level.is_none() {
        return end(draft, index, typed);
    }
    if let Some(time) = time {
        condition.seconds_left = Some(rules.set.duration(time)?);
    }
    if let Some(effect) = effect {
        rules.set.check_effect(effect)?;
        condition.effect = effect.trim().to_string();
    }

    let mut sentence = format!("{}: {}", draft.name(index), condition.title());
    if let Some(seconds) = condition.seconds_left {
        sentence += &format!(", for {}", span(seconds));
    }
    // The players see a foe's conditions, but none of its figures.
    if !condition.effect.is_empty() && draft.group(index) != Group::Foe {
        sentence += &format!(" ({})", condition.effect);
    }
    draft.say(sentence + ".");
    if known.is_none() && earlier.is_none() && condition.effect.is_empty() {
        let meant = nearest(typed, rules.set.conditions().map(|one| one.label));
        let hint = meant.map(|meant| format!(" Did you mean {meant}?"));
        draft.say(format!("It is only a label.{}", hint.unwrap_or_default()));
    }
    put(draft, index, condition)
}

/// Reads a level, or a change to one such as `+1`. `None` is no level: it has gone, or there are none.
fn new_level(
    condition: &Condition,
    typed: &str,
    most: Option<u32>,
) -> Result<Option<u32>, Refusal> {
    let name = &condition.name;
    let Ok(number) = typed.trim().parse::<i64>() else {
        return Err(Refusal::new(format!(
            "`{typed}` is not a level. Give a number, or `off`. A name of several words needs quotes."
        )));
    };
    let level = match typed.trim().starts_with(['+', '-']) {
        true => number.saturating_add(condition.level.unwrap_or(0).into()),
        false => number,
    };
    match (u32::try_from(level), most) {
        (Ok(1), None) => Ok(None),
        (_, None) => Err(format!("{name} has no levels.").into()),
        _ if level <= 0 => Ok(None),
        (Ok(level), Some(most)) if level <= most => Ok(Some(level)),
        (_, Some(most)) => Err(format!("{name} goes up to {most}.").into()),
    }
}

fn end(draft: &mut Draft, index: usize, typed: &str) -> Result<(), Refusal> {
    let who = draft.name(index);
    let conditions = &draft.carrier(index).conditions;
    let is_begun = |had: &Condition| had.name.to_lowercase().starts_with(&typed.to_lowercase());
    let begun = conditions.iter().position(is_begun);
    let only_begun = begun.filter(|_| conditions.iter().filter(|had| is_begun(had)).count() == 1);
    let Some(place) = position(draft, index, typed).or(only_begun) else {
        let has = match conditions.is_empty() {
            true => "none at all".to_string(),
            false => listed(conditions.iter().map(Condition::title), "and"),
        };
        let message = format!("{who} has no condition `{typed}`, but has {has}.");
        return Err(Refusal::because(Cause::NotFound, message));
    };
    let ended = draft.carrier_mut(index).conditions.remove(place);
    draft.say(format!("{who}: {} ended.", ended.name));
    Ok(())
}
