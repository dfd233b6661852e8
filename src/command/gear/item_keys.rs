//! `KEY=VALUE` on an item.

use crate::command::draft::{Draft, ItemAt};
use crate::command::edits::{self, KeyEdit};
use crate::command::money::ledger::counting_treasure;
use crate::command::treasure::loot;
use crate::model::{Num, span};
use crate::notation::yes_or_no;
use crate::parse::{Setting, input_named, is_time_left, secret_part, set_item_key};
use crate::refusal::Refusal;
use crate::rules::{RuleSet, Rules, names};

pub fn set(draft: &mut Draft, at: ItemAt, keys: &[Setting]) -> Result<(), Refusal> {
    let name = draft.item(at)?.name.clone();
    // Attunement is a bond with one piece, and not with a stack.
    let at = match keys.iter().any(|key| is_attuning(&draft.rules, key)) {
        true => draft.separate(at, 1)?,
        false => at,
    };
    let changes = counting_treasure(draft, at.carrier, |draft| {
        loot::revaluing(draft, at, |draft| set_keys(draft, at, keys))
    })?;
    let who = draft.name(at.carrier);
    if changes.is_empty() {
        draft.say(format!("Edited {who}'s {name}."));
    } else {
        draft.say(edits::in_words(&changes, &format!("{who}'s {name}")));
    }
    for setting in keys {
        if !setting.value.is_empty() && is_idle_field(&draft.rules.set, &setting.key) {
            draft.say(format!(
                "{} does not use `{}`; it is kept for rules that do.",
                draft.rules.set.name, setting.key
            ));
        }
    }
    draft.focus = Some(at.id);
    Ok(())
}

fn is_attuning(rules: &Rules, setting: &Setting) -> bool {
    let field = input_named(&setting.key, rules.set.fields());
    field.is_some_and(|field| field.name == names::ATTUNED)
        && yes_or_no(&setting.value) == Some(true)
}

/// Sets an item's keys and returns the edits, except those to its secret.
fn set_keys(draft: &mut Draft, at: ItemAt, keys: &[Setting]) -> Result<Vec<KeyEdit>, Refusal> {
    let rules = draft.rules.clone();
    let mut changes = Vec::new();
    for setting in keys {
        if secret_part(&rules, &setting.key).is_some() {
            set_item_key(&rules, draft.item_mut(at)?, setting)?;
            continue;
        }
        // Only one piece of a stack is part burnt.
        let at = if is_time_left(&rules, &setting.key) && !setting.clears() {
            draft.separate(at, 1)?
        } else {
            at
        };
        let before = key_in_words(draft, at, &setting.key)?;
        let absolute = made_absolute(draft, at, setting)?;
        set_item_key(&rules, draft.item_mut(at)?, &absolute)?;
        let after = key_in_words(draft, at, &setting.key)?;
        let field = input_named(&setting.key, rules.set.fields());
        changes.push(KeyEdit::labelled(field, &setting.key, &before, &after));
    }
    Ok(changes)
}

fn is_idle_field(set: &RuleSet, key: &str) -> bool {
    set.field(key).is_some() && set.used_fields().all(|field| field.name != key)
}

/// A key's present value; empty if it has none.
fn key_in_words(draft: &Draft, at: ItemAt, key: &str) -> Result<String, Refusal> {
    let item = draft.item(at)?;
    Ok(match key {
        "name" => item.name.clone(),
        "count" => Num::from(item.count).to_string(),
        "note" | "notes" => item.note.clone(),
        "like" => item.link().unwrap_or_default().to_string(),
        "tags" | "tag" => item.tags.join(", "),
        key if is_time_left(&draft.rules, key) => item.seconds_left.map(span).unwrap_or_default(),
        field => field_in_words(draft, at, field).unwrap_or_default(),
    })
}

fn field_in_words(draft: &Draft, at: ItemAt, key: &str) -> Option<String> {
    let set = &draft.rules.set;
    let field = input_named(key, set.fields())?;
    let shown = draft.ask(at, |load, row| {
        Ok(field.show(load.input_value(row, field)?, set))
    });
    shown.ok()
}

/// Turns a relative setting, such as `KEY+=2`, into the value that it leads to.
fn made_absolute(draft: &Draft, at: ItemAt, setting: &Setting) -> Result<Setting, Refusal> {
    let key = setting.key.as_str();
    if key == "count"
        && let Some(count) = setting.added_to(draft.item(at)?.count.into())?
    {
        return Ok(Setting::new(key, count.exact()));
    }
    if names::ITEM_KEYS.contains(&key) {
        return Ok(setting.clone());
    }
    let set = &draft.rules.set;
    let Some(field) = input_named(key, set.fields()) else {
        return Ok(setting.clone());
    };
    // A figure with a mistake in it must stay settable, or it could not be mended.
    let now = draft
        .ask(at, |load, row| load.input_value(row, field)?.number())
        .unwrap_or_default();
    let value = match setting.figure(field, now, set)? {
        Some(figure) => figure.to_string(),
        None => String::new(),
    };
    Ok(Setting::new(&field.name, value))
}
