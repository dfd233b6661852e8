//! Changes to the party as a whole: its own keys, and its rules.

use std::collections::BTreeSet;
use std::mem::replace;

use super::draft::Draft;
use super::edits::{self, KeyEdit};
use super::people::set_aside;
use super::road::riding;
use super::time::water;
use crate::format::RULES_FILE;
use crate::model::{Item, Num, Party, Settings};
use crate::notation;
use crate::parse::{Setting, clean_name, parse_count};
use crate::refusal::Refusal;
use crate::rules::{HOUSE_ID, RuleSet, Rules, built_in_ids, house_base, names};
use crate::text::{listed, same_name, suggest};

pub fn set_party(draft: &mut Draft, keys: &[Setting]) -> Result<(), Refusal> {
    let mut changes = Vec::new();
    for setting in keys {
        if setting.key == names::WATER {
            water::fill_on_request(draft, setting.absolute()?)?;
            continue;
        }
        changes.push(set_party_key(
            &draft.rules.set,
            &mut draft.party.settings,
            setting,
        )?);
    }
    if !changes.is_empty() || keys.is_empty() {
        draft.say(edits::in_words(&changes, "the party"));
    }
    Ok(())
}

fn set_party_key(
    set: &RuleSet,
    settings: &mut Settings,
    setting: &Setting,
) -> Result<KeyEdit, Refusal> {
    let key = setting.key.as_str();
    let value = setting.absolute()?;
    match key {
        "name" => {
            let before = replace(&mut settings.name, clean_name(value)?);
            Ok(KeyEdit::new(key, &before, &settings.name))
        }
        "clock" => {
            let before = settings.clock.to_string();
            settings.clock = value.parse().map_err(|cause| format!("{cause}."))?;
            Ok(KeyEdit::new(key, &before, &settings.clock.to_string()))
        }
        "note" | "notes" => {
            let before = replace(&mut settings.note, value.to_string());
            Ok(KeyEdit::new(key, &before, value))
        }
        "needs" => {
            settings.needs = read_needs(set, value)?;
            Ok(KeyEdit::new(key, "", value))
        }
        "prices" => {
            settings.prices = read_prices(value)?;
            let share = settings.prices.unwrap_or(Num::ONE);
            Ok(KeyEdit::new(key, "", &notation::as_percent(share)))
        }
        "turns" => {
            let turns = parse_count(value.parse().ok(), &format!("turns={value}"))?;
            settings.seconds_exploring = turns.saturating_mul(set.duration(names::TURN)?);
            Ok(KeyEdit::new(key, "", value))
        }
        "miles" => {
            let before = settings.miles.to_string();
            let miles = value.parse().ok().filter(|miles| *miles >= Num::ZERO);
            settings.miles = miles.ok_or_else(|| format!("`miles` cannot be `{value}`."))?;
            Ok(KeyEdit::new(key, &before, &settings.miles.to_string()))
        }
        _ => {
            let way_out = suggest(
                key,
                [
                    "name",
                    "clock",
                    "note",
                    "needs",
                    "prices",
                    "miles",
                    "turns",
                    names::WATER,
                ],
            );
            Err(format!("The party has no `{key}`. {way_out}").into())
        }
    }
}

/// Parses a list of needs. `None` stands for the rules' usual need.
fn read_needs(set: &RuleSet, typed: &str) -> Result<Option<Vec<String>>, Refusal> {
    let known: Vec<&String> = set.road.needs.keys().collect();
    let mut needs = Vec::new();
    for word in typed.split([',', ' ', ';']) {
        match (set.road.need(word), word.to_lowercase().as_str()) {
            (Some(need), _) => needs.push(known[need].clone()),
            (None, "all") => needs.extend(known.iter().copied().cloned()),
            (None, "" | "none" | "and") => {}
            (None, _) => {
                let known = listed(&known, "and");
                return Err(
                    format!("There is no need `{word}`. Give any of {known}, or none.").into(),
                );
            }
        }
    }
    let mut in_order: Vec<String> = known.iter().copied().cloned().collect();
    in_order.retain(|need| needs.contains(need));
    let is_usual = typed.is_empty() || in_order.iter().eq(known.iter().copied().take(1));
    Ok(Some(in_order).filter(|_| !is_usual))
}

fn read_prices(typed: &str) -> Result<Option<Num>, Refusal> {
    if typed.is_empty() {
        return Ok(None);
    }
    match notation::percent(typed) {
        Some(share) => Ok(Some(share).filter(|share| *share != Num::ONE)),
        None => Err(format!("`prices` cannot be `{typed}`. Give a share, such as 150%.").into()),
    }
}

pub fn set_rules(draft: &mut Draft, id: Option<&str>, options: &[Setting]) -> Result<(), Refusal> {
    if let Some(id) = id {
        choose_rule_set(&mut draft.party, id)?;
    }
    // The options are those of the set that has just been chosen.
    let set = Rules::for_party(&draft.party, Some(&draft.rules))?
        .set
        .clone();
    let mut parts = Vec::new();
    for setting in options {
        let key = &setting.key;
        let value = setting.absolute()?;
        set_option(&mut draft.party.settings, &set, key, value)?;
        if value.is_empty() {
            parts.push(format!("{key} cleared"));
        } else {
            parts.push(format!("{key} set to {value}"));
        }
    }
    let rules = Rules::for_party(&draft.party, Some(&draft.rules))?;
    let earlier = replace(&mut draft.rules, rules);

    let playing = format!("The party plays {}", set.name);
    if parts.is_empty() {
        draft.say(format!("{playing}."));
    } else {
        draft.say(format!("{playing}, with {}.", listed(parts, "and")));
    }
    if id.is_some() && draft.party.settings.house_rules_aside {
        draft.say(format!(
            "The party's {RULES_FILE} is set aside; `rules {HOUSE_ID}` brings it back."
        ));
    }
    remark_on_lost_entries(draft, &earlier);
    set_aside::fit_figures(draft, &earlier.set)?;
    require_riders_weighed(draft)?;
    Ok(())
}

/// A rider of a kind that the rules lack has no weight, which would be an error on its mount's sheet.
fn require_riders_weighed(draft: &Draft) -> Result<(), Refusal> {
    let riders = riding::mounted(&draft.party).into_iter();
    riders
        .filter(|_| !draft.force)
        .try_for_each(|rider| riding::require_known_weight(draft, rider))
}

/// The party's own `rules.ron` is in force whenever the set that it extends is.
fn choose_rule_set(party: &mut Party, typed: &str) -> Result<(), Refusal> {
    let base = party.house_rules.as_deref().map(house_base).transpose()?;
    if let Some(id) = built_in_ids().find(|id| same_name(id, typed)) {
        party.settings.rules = id.to_string();
        party.settings.house_rules_aside = base.is_some_and(|base| base != id);
        return Ok(());
    }
    if !same_name(typed, HOUSE_ID) {
        let way_out = suggest(typed, built_in_ids());
        return Err(format!("There is no rule set `{typed}`. {way_out}").into());
    }
    if base.is_none() {
        let cause = format!("The party has no {RULES_FILE}. Write one in its folder first.");
        return Err(cause.into());
    }
    party.settings.house_rules_aside = false;
    Ok(())
}

fn set_option(
    settings: &mut Settings,
    set: &RuleSet,
    key: &str,
    value: &str,
) -> Result<(), Refusal> {
    // An option that these rules lack can still be cleared.
    if value.is_empty() && settings.options.remove(key).is_some() {
        return Ok(());
    }
    let Some(option) = set.options.get(key) else {
        let way_out = suggest(key, set.options.keys().map(String::as_str));
        return Err(format!("{} has no option `{key}`. {way_out}", set.name).into());
    };
    let choice = if value.is_empty() {
        option.default_choice()
    } else if let Some(choice) = option.find(value) {
        choice
    } else {
        let choices = listed(option.choices.keys(), "or");
        return Err(format!("`{key}` cannot be `{value}`. It takes {choices}.").into());
    };
    settings.options.insert(key.to_string(), choice.to_string());
    Ok(())
}

/// Names the gear that the `earlier` catalogue knew, and the one now in force does not.
fn remark_on_lost_entries(draft: &mut Draft, earlier: &Rules) {
    let mut lost = BTreeSet::new();
    for carrier in &draft.party.carriers {
        for link in carrier.all_items().filter_map(Item::link) {
            if earlier.catalogue.get(link).is_some() && draft.rules.catalogue.get(link).is_none() {
                lost.insert(link);
            }
        }
    }
    if !lost.is_empty() {
        let lost = listed(lost, "and");
        draft.say(format!(
            "Kept, but not in this catalogue, so with only figures of their own: {lost}."
        ));
    }
}
