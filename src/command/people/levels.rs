//! Gaining a level, and the hit points of a new foe.

use super::carriers::set_stat;
use crate::command::draft::Draft;
use crate::command::fight::throwing::{self, Asked};
use crate::model::Num;
use crate::parse::{Setting, Target};
use crate::refusal::{Cause, Refusal};
use crate::rules::{self, Fact, Load, Roll, Subject, names};
use crate::text::{join, listed, name_key};

/// Raises one class by a level. `rolled` is what the player's own die showed.
pub fn gain(
    draft: &mut Draft,
    who: &Target,
    class: Option<&str>,
    rolled: Option<u32>,
) -> Result<(), Refusal> {
    let index = draft.find_creature(who)?;
    let name = draft.name(index);
    let (classes, mut levels) =
        rules::classes_of(&draft.load(index)).map(|(classes, levels)| {
            (
                Vec::from_iter(classes.into_iter().map(str::to_string)),
                levels,
            )
        })?;
    if levels.len() != classes.len().max(1) {
        let each = if classes.len() > 1 {
            " for each class"
        } else {
            ""
        };
        return Err(format!("{name} needs a `level`{each} first.").into());
    }
    let place = choose_class(&name, &classes, class)?;
    levels[place] = levels[place].plus(Num::ONE)?;
    set_stat(
        draft,
        index,
        &Setting::new(names::LEVEL, join(&levels, "/")),
    )?;
    let class = classes.get(place).map(|class| format!(" as {class}"));
    draft.say(format!(
        "{name} reached level {}{}.",
        levels[place],
        class.unwrap_or_default()
    ));

    // The stored maximum is the one without gear or conditions.
    let bare = Load::bare(&draft.rules, draft.carrier(index));
    bare.note_fact(Fact::Class, Some(Num::from(place as u64)));
    let most = bare.figure_named(names::MAX_HP)?;
    let points = bare.figure_named(names::HP)?;
    let roll = Roll::new(&bare, names::LEVEL_ROLL, &Subject::Itself, &[])?;
    let asked = Asked {
        rolled: rolled.map(i64::from),
        ..Asked::default()
    };
    let thrown = roll
        .map(|roll| throwing::throw(&roll, draft.luck, asked))
        .transpose()?;
    let (Some(most), Some(Some(thrown))) = (most, thrown) else {
        draft.say("The hit points for it cannot be worked out, so set `max_hp`.");
        return Ok(());
    };
    let gained = Num::whole(thrown.result);
    let raised = most.plus(gained)?;
    set_stat(draft, index, &Setting::new(names::MAX_HP, raised.exact()))?;
    // A new level raises nobody who has fallen.
    if let Some(points) = points.filter(|_| !draft.vitality(index).is_fallen()) {
        set_stat(
            draft,
            index,
            &Setting::new(names::HP, points.plus(gained)?.exact()),
        )?;
    }
    draft.say(format!(
        "That gives {gained} hp{}: maximum {most} → {raised}.",
        thrown.working
    ));
    draft.said.extend(thrown.verdict_as_sentence());
    Ok(())
}

fn choose_class(who: &str, classes: &[String], typed: Option<&str>) -> Result<usize, Refusal> {
    let Some(typed) = typed else {
        if classes.len() <= 1 {
            return Ok(0);
        }
        let message = format!("Name the class that gains it: {}.", listed(classes, "or"));
        return Err(Refusal::because(Cause::Ambiguous, message));
    };
    let is_meant = |class: &String| name_key(class).starts_with(&name_key(typed));
    classes.iter().position(is_meant).ok_or_else(|| {
        let message =
            format!("{who} has no class `{typed}`. For a new one, set `class` and `level`.");
        Refusal::because(Cause::NotFound, message)
    })
}

/// Rolls the hit points of a newcomer who was given none, where the rules can.
pub fn roll_hit_points(draft: &mut Draft, index: usize) -> Result<Option<String>, Refusal> {
    let load = draft.load(index);
    if load.hit_points() != Ok(None) {
        return Ok(None);
    }
    let Some(roll) = Roll::new(&load, names::HIT_POINTS_ROLL, &Subject::Itself, &[])? else {
        return Ok(None);
    };
    let Some(thrown) = throwing::throw(&roll, draft.luck, Asked::default())? else {
        return Ok(None);
    };
    let points = thrown.result.max(1);
    set_stat(
        draft,
        index,
        &Setting::new(names::MAX_HP, points.to_string()),
    )?;
    Ok(Some(format!("{points} hp{}", thrown.working)))
}
