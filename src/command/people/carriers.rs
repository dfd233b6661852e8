//! Making a carrier, and `KEY=VALUE` on one.

use super::{hit_points, levels, members};
use crate::command::draft::Draft;
use crate::command::edits::{self, KeyEdit};
use crate::command::fight::order;
use crate::command::road::riding;
use crate::command::treasure::ownership;
use crate::command::{for_the_gm, hidden};
use crate::model::{Carrier, Figure, Num};
use crate::notation::yes_or_no;
use crate::parse::{Assignment, Setting, clean_name, input_named};
use crate::refusal::Refusal;
use crate::rules::{Input, InputType, Kind, Load, Role, RuleSet, Value, names};
use crate::text::{capitalised, listed, same_name, suggest, with_article};

const LIKE: &str = "like";
const HIDDEN: &str = "hidden";
const SECRET: &str = "secret";

/// Makes a carrier, and returns its position.
pub fn create(
    draft: &mut Draft,
    name: &str,
    kind: &str,
    stats: &[Setting],
) -> Result<usize, Refusal> {
    let index = members::add_member(draft, Carrier::new(name, kind))?;
    if let Some(like) = stats.iter().rfind(|stat| is_like(draft, stat)) {
        set_key(draft, index, like)?;
    }
    set_kind(draft, index, kind)?;
    draft.carrier_mut(index).hidden = draft.kind(index).is_some_and(|kind| kind.starts_hidden);
    let mut given = Vec::new();
    for stat in stats {
        set_key(draft, index, stat)?;
        if is_own_key(draft, stat, HIDDEN) || is_own_key(draft, stat, SECRET) {
            continue;
        }
        given.extend(edit_of(draft, index, &stat.key, "").result());
    }

    given.extend(levels::roll_hit_points(draft, index)?);
    hit_points::start_at_most(draft, index)?;

    let Carrier { name, kind, .. } = draft.carrier(index);
    let made = format!("Made {name}, {}", with_article(kind));
    if given.is_empty() {
        draft.say(format!("{made}."));
    } else {
        draft.say(format!("{made} with {}.", listed(given, "and")));
    }
    if draft.carrier(index).hidden {
        draft.say("It is hidden from the players.");
    }
    Ok(index)
}

pub fn set(draft: &mut Draft, index: usize, keys: &[Setting]) -> Result<(), Refusal> {
    let name = draft.name(index);
    let mounted = riding::mounted(&draft.party);
    let had_role = draft.role(index).is_some();
    // The kind decides which stats there are, so it goes first.
    let mut keys: Vec<&Setting> = keys.iter().collect();
    keys.sort_by_cached_key(|setting| (!is_like(draft, setting), setting.key != "kind"));

    // `like` would keep a recent kind from taking effect, as it must for one that was made up.
    let kind = keys.iter().rfind(|setting| setting.key == "kind");
    if kind
        .and_then(|kind| draft.rules.set.kind(&kind.value))
        .is_some_and(|kind| kind.is_recent)
    {
        draft.carrier_mut(index).like = None;
    }

    let mut changes = Vec::new();
    for setting in keys {
        if is_own_key(draft, setting, SECRET) || is_own_key(draft, setting, HIDDEN) {
            set_key(draft, index, setting)?;
            draft.say(match draft.carrier(index).hidden {
                _ if setting.key == SECRET => format!("Edited {name}."),
                true => format!("{name} is hidden from the players."),
                false => format!("Revealed {name}."),
            });
            continue;
        }
        let before = key_in_words(draft, index, &setting.key);
        if setting.key == names::HP && setting.assignment == Assignment::Subtract {
            hit_points::keep_as_maximum(draft, index)?;
        }
        set_key(draft, index, setting)?;
        changes.push(edit_of(draft, index, &setting.key, &before));
    }
    if draft.role(index).is_none() && had_role {
        return Err(no_such_kind(&draft.rules.set, &draft.carrier(index).kind));
    }
    if !changes.is_empty() {
        draft.say(edits::in_words(&changes, &name));
    }

    // A rider or a mount may have gone away, or become a stash.
    for rider in mounted {
        if draft.party.mount_of(rider).is_none() {
            let is_fallen = draft.load(rider).vitality()?.is_fallen();
            let how = if is_fallen {
                "is not being carried"
            } else {
                "is on foot"
            };
            draft.say(format!("{} {how} for now.", draft.name(rider)));
        }
    }
    Ok(())
}

fn edit_of(draft: &Draft, index: usize, key: &str, before: &str) -> KeyEdit {
    let stat = input_named(key, stats_of(draft, index));
    KeyEdit::labelled(stat, key, before, &key_in_words(draft, index, key))
}

/// A party's own stat of that name keeps it.
fn is_own_key(draft: &Draft, setting: &Setting, key: &str) -> bool {
    setting.key == key && draft.rules.set.stats().all(|stat| stat.name != key)
}

fn is_like(draft: &Draft, setting: &Setting) -> bool {
    is_own_key(draft, setting, LIKE)
}

/// A key's present value; empty if it has none.
fn key_in_words(draft: &Draft, index: usize, key: &str) -> String {
    let carrier = draft.carrier(index);
    match key {
        "name" => carrier.name.clone(),
        "kind" => carrier.kind.clone(),
        LIKE if !carrier.stats.contains_key(LIKE) => carrier.like.clone().unwrap_or_default(),
        "note" | "notes" => carrier.note.clone(),
        "away" => carrier.away.to_string(),
        "order" => carrier
            .order
            .map(|order| order.to_string())
            .unwrap_or_default(),
        stat => stat_in_words(draft, index, stat).unwrap_or_default(),
    }
}

fn stat_in_words(draft: &Draft, index: usize, key: &str) -> Option<String> {
    let stat = input_named(key, stats_of(draft, index))?;
    if let Some(Figure::Text(as_typed)) = draft.carrier(index).stats.get(&stat.name) {
        return Some(as_typed.clone());
    }
    let load = without_boosts(draft, index, stat);
    let value = load.stat_value(stat).ok()?;
    Some(stat.show(value, &draft.rules.set))
}

/// A carrier of a kind that these rules lack may have any of their stats.
fn stats_of(draft: &Draft, index: usize) -> impl Iterator<Item = &Input> {
    let kind = draft.kind(index);
    let stats = draft.rules.set.stats();
    stats.filter(move |stat| kind.is_none_or(|kind| kind.has_stat(stat)))
}

fn set_key(draft: &mut Draft, index: usize, setting: &Setting) -> Result<(), Refusal> {
    match setting.key.as_str() {
        "name" => rename(draft, index, setting.absolute()?),
        "kind" => set_kind(draft, index, setting.absolute()?),
        LIKE if is_like(draft, setting) => set_like(draft, index, setting.absolute()?),
        "note" | "notes" => {
            draft.carrier_mut(index).note = setting.absolute()?.to_string();
            Ok(())
        }
        SECRET if is_own_key(draft, setting, SECRET) => {
            draft.carrier_mut(index).secret = setting.absolute()?.to_string();
            Ok(())
        }
        HIDDEN if is_own_key(draft, setting, HIDDEN) => {
            hidden::set_hidden(draft, index, flag(setting)?);
            Ok(())
        }
        "away" => set_away(draft, index, flag(setting)?),
        "order" => set_order(draft, index, setting),
        _ => set_stat(draft, index, setting),
    }
}

fn rename(draft: &mut Draft, index: usize, typed: &str) -> Result<(), Refusal> {
    let name = members::free_name(&draft.party, typed, Some(draft.carrier(index).id))?;
    riding::redirect_riders(draft, index, Some(&name))?;
    order::follow_rename(draft, index, &name);
    ownership::follow_rename(draft, &draft.name(index), &name);
    draft.carrier_mut(index).name = name;
    Ok(())
}

fn set_kind(draft: &mut Draft, index: usize, typed: &str) -> Result<(), Refusal> {
    let rules = draft.rules.clone();
    // A kind that was made on the spot serves the rest of the party too.
    let mut everyone = draft.party.carriers.iter();
    let made = everyone.find(|other| other.like.is_some() && same_name(&other.kind, typed));
    let like = made.and_then(|other| other.like.clone());
    let carrier = draft.carrier_mut(index);
    carrier.like = carrier.like.take().or(like);
    carrier.kind = match rules.set.kind(typed) {
        Some(kind) => kind.name.clone(),
        None if carrier.like.is_some() => clean_name(typed)?,
        None => return Err(no_such_kind(&rules.set, typed)),
    };
    riding::fit_to_kind(draft, index)
}

fn set_like(draft: &mut Draft, index: usize, typed: &str) -> Result<(), Refusal> {
    let set = &draft.rules.set;
    let like = match set.kind(typed) {
        Some(kind) => Some(kind.name.clone()),
        None if typed.is_empty() => None,
        None => {
            let way_out = suggest(typed, set.kinds.keys().map(String::as_str));
            return Err(format!("{} has no kind `{typed}` to be like. {way_out}", set.name).into());
        }
    };
    draft.carrier_mut(index).like = like;
    riding::fit_to_kind(draft, index)
}

fn no_such_kind(set: &RuleSet, typed: &str) -> Refusal {
    let way_out = suggest(typed, set.kinds.keys().map(String::as_str));
    Refusal::new(format!(
        "{} has no kind `{typed}`. {way_out} For a new kind, say what it is `like`.",
        set.name
    ))
}

/// A vehicle takes its team and its passengers along, and brings them back.
fn set_away(draft: &mut Draft, index: usize, away: bool) -> Result<(), Refusal> {
    let is_vehicle = draft.kind(index).is_some_and(Kind::is_vehicle);
    let mut company = draft.party.company_of(index);
    company.retain(|&one| is_vehicle && one != index && draft.carrier(one).away != away);
    if !company.is_empty() {
        if draft.actor.player().is_some() {
            return Err(for_the_gm("send others away or bring them back"));
        }
        let names = listed(company.iter().map(|&one| draft.name(one)), "and");
        let went = if away { "went" } else { "came back" };
        draft.say(format!("{names} {went} with {}.", draft.name(index)));
    }
    for one in company {
        draft.carrier_mut(one).away = away;
    }
    draft.carrier_mut(index).away = away;
    Ok(())
}

/// Clearing a flag makes it false.
fn flag(setting: &Setting) -> Result<bool, Refusal> {
    let typed = setting.absolute()?;
    match yes_or_no(typed) {
        Some(flag) => Ok(flag),
        None if typed.is_empty() => Ok(false),
        None => Err(format!(
            "`{}` cannot be `{typed}`. It takes true or false.",
            setting.key
        )
        .into()),
    }
}

fn set_order(draft: &mut Draft, index: usize, setting: &Setting) -> Result<(), Refusal> {
    let typed = &setting.value;
    let now = Num::from(index as u64 + 1);
    let number = setting.added_to(now)?.or(typed.parse().ok());
    let whole = number.and_then(Num::as_whole);
    let Some(Ok(place @ 1..)) = whole.map(usize::try_from) else {
        return Err(Refusal::new(format!(
            "`order` cannot be `{typed}`. It takes a place among the tabs, from 1."
        )));
    };
    members::reorder(draft, index, place);
    Ok(())
}

pub fn set_stat(draft: &mut Draft, index: usize, setting: &Setting) -> Result<(), Refusal> {
    let key = &setting.key;
    // A stat that these rules lack can still be cleared.
    if setting.clears() && draft.carrier_mut(index).stats.shift_remove(key).is_some() {
        return Ok(());
    }
    let Some(stat) = input_named(key, stats_of(draft, index)) else {
        return Err(no_such_key(draft, index, key));
    };
    let name = stat.name.clone();
    let figure = new_figure(draft, index, stat, setting)?;
    let stats = &mut draft.carrier_mut(index).stats;
    match figure {
        Some(figure) => stats.insert(name, figure),
        None => stats.shift_remove(&name),
    };
    Ok(())
}

/// What to store for a stat; `None` clears it.
fn new_figure(
    draft: &Draft,
    index: usize,
    stat: &Input,
    setting: &Setting,
) -> Result<Option<Figure>, Refusal> {
    let is_several = draft
        .carrier(index)
        .stats
        .get(&stat.name)
        .is_some_and(|now| now.to_string().contains('/'));
    if stat.sort == InputType::Levels && is_several && setting.is_relative_for(stat) {
        return Err(Refusal::new(
            "There is a level for each class. Give them all, as in `level=5/4`.",
        ));
    }
    if stat.name == names::CLASS && !draft.force && draft.role(index) == Some(Role::Person) {
        require_known_classes(&draft.rules.set, setting.absolute()?)?;
    }
    let load = without_boosts(draft, index, stat);
    let is_hit_points = stat.name == names::HP;
    let now = if is_hit_points {
        load.hit_points()
    } else {
        load.stat_value(stat).and_then(Value::number)
    };
    // A stat with a mistake in it must stay settable, or it could not be mended.
    let now = now.unwrap_or_default();
    match setting.figure(stat, now, &draft.rules.set)? {
        Some(Figure::Number(points)) if is_hit_points => {
            Ok(Some(Figure::number(load.within_least_hit_points(points)?)))
        }
        figure => Ok(figure),
    }
}

/// The load without what gear and conditions add, since a raised score is changed from its unraised value.
fn without_boosts<'a>(draft: &'a Draft, index: usize, stat: &Input) -> Load<'a> {
    let carrier = draft.carrier(index);
    if carrier.stats.contains_key(&stat.name) {
        return Load::bare(&draft.rules, carrier);
    }
    draft.load(index)
}

fn require_known_classes(set: &RuleSet, typed: &str) -> Result<(), Refusal> {
    if set.class_names().next().is_none() || typed.is_empty() {
        return Ok(());
    }
    let Some(unknown) = typed.split('/').find(|class| !set.has_class(class)) else {
        return Ok(());
    };
    let way_out = suggest(unknown, set.class_names());
    let cause = format!(
        "{} has no class `{}`, so there would be no figures for it. {way_out}",
        set.name,
        unknown.trim()
    );
    Err(Refusal::new(cause).overrulable())
}

fn no_such_key(draft: &Draft, index: usize, key: &str) -> Refusal {
    let stats = stats_of(draft, index).map(|stat| stat.name.as_str());
    Refusal::new(format!(
        "{} has no `{key}` under {}. {}",
        capitalised(&with_article(&draft.carrier(index).kind)),
        draft.rules.set.name,
        suggest(
            key,
            stats.chain(names::CARRIER_KEYS).chain([HIDDEN, SECRET])
        )
    ))
}
