//! The fields of a carrier's form. What a player fills in first is in sight, and the rest is extra.

use super::field::Field;
use super::subject::{KIND, LIKE, NAME, Subject, note};
use crate::command::unused_name;
use crate::contents::carrier::{HIDDEN, SECRET};
use crate::model::{Carrier, Viewer};
use crate::rules::{Group, Input, InputType, Load, Role, Rules, Shown, Value, names};
use crate::state::State;
use crate::text::{capitalised, join};

pub fn first_kind(rules: &Rules, group: Group) -> &str {
    let kind = rules.set.kinds.values().find(|kind| kind.group() == group);
    kind.map_or("", |kind| &kind.name)
}

pub fn new_carrier_fields(
    state: &State,
    kind: &str,
    subject: &Subject,
    viewer: Viewer,
) -> Vec<Field> {
    let known = state.rules.set.kind(kind);
    let newcomer = Carrier {
        hidden: known.is_some_and(|kind| kind.starts_hidden),
        ..Carrier::new("", kind)
    };
    let mut fields = carrier_fields(&state.rules, &newcomer, subject, viewer);
    let is_person = known.is_some_and(|kind| kind.role == Role::Person);
    let usual = capitalised(if is_person { "adventurer" } else { kind });
    fields[0].placeholder = unused_name(&state.party, &usual);
    if !state.party.carriers.is_empty() {
        fields[0].help = format!(
            "Any name. For several alike, put how many first, as in: 3 {}",
            usual.to_lowercase()
        );
    }
    fields
}

pub fn carrier_fields(
    rules: &Rules,
    carrier: &Carrier,
    subject: &Subject,
    viewer: Viewer,
) -> Vec<Field> {
    let is_new = subject.is_new();
    let load = Load::alone(rules, carrier);
    let role = load.role();
    let is_shop = rules.set.is_shop(carrier);
    let kinds = rules.set.kinds.values();
    let kinds = kinds.filter(|kind| !is_new || *subject == Subject::NewCarrier(kind.group()));
    let kinds = kinds.map(|kind| kind.name.as_str());
    let word = if role == Some(Role::Person) {
        &rules.set.people
    } else {
        "Type"
    };
    let mut fields = vec![
        Field::new(NAME, "Name", &carrier.name, "Any name"),
        Field::new(KIND, word, &carrier.kind, "")
            .one_of(kinds.clone())
            .shaping_form(),
    ];
    fields.extend(stat_fields(&load, subject));

    let mut others = Vec::new();
    if !is_new && (role != Some(Role::Stash) || is_shop || load.is_vehicle()) {
        let help = match is_shop {
            true => "A shop that is away is not offered for buying or selling",
            false => "Someone who is away does not slow the party, eat or share",
        };
        others.push(
            Field::new("away", "Away", carrier.away.to_string(), help).one_of(["false", "true"]),
        );
    }
    others.push(note(&carrier.note));
    if viewer == Viewer::Gm {
        others.extend(gm_fields(rules, carrier));
    }
    for field in others {
        let is_extra = is_new && !(field.key == HIDDEN && rules.set.is_outsider(carrier));
        fields.push(field.extra_if(is_extra));
    }

    let help = format!(
        "For a {} that the rules lack: the one whose rules it uses",
        word.to_lowercase()
    );
    let like = Field::new(
        LIKE,
        "Counts as",
        carrier.like.clone().unwrap_or_default(),
        &help,
    );
    let is_known = rules.set.kind(&carrier.kind).is_some();
    let usual = if is_known {
        &carrier.kind
    } else {
        first_kind(rules, Group::Party)
    };
    let like = like.one_of([""].into_iter().chain(kinds));
    fields.push(like.with_placeholder(usual.to_string()).extra_if(is_known));
    fields.sort_by_key(|field| field.is_extra);
    fields
}

fn stat_fields(load: &Load<'_>, subject: &Subject) -> Vec<Field> {
    let (rules, carrier) = (load.rules, load.carrier);
    let is_shop = rules.set.is_shop(carrier);
    let is_term =
        |stat: &Input| is_shop && [names::PRICES, names::BUYS].contains(&stat.name.as_str());
    // An outsider has no share and no wage, and a glimpse of a foe has no figures to edit.
    let is_outsider = rules.set.is_outsider(carrier);
    let is_moot = |stat: &Input| {
        carrier.glimpse.is_some()
            || (is_outsider && [names::SHARE, names::WAGE].contains(&stat.name.as_str()))
    };
    let is_set = |stat: &Input| carrier.stats.contains_key(&stat.name);
    let kind = rules.set.kind_of(carrier);
    let stats = rules.set.stats().filter(|stat| {
        let is_asked = stat.shown != Shown::Hidden && !is_moot(stat);
        kind.is_none_or(|kind| kind.has_stat(stat)) && (is_set(stat) || is_term(stat) || is_asked)
    });
    let mut stats: Vec<&Input> = stats.collect();

    // The first stat with a default is the one that the gauge most depends on.
    let blank_slate = Carrier::new("", &carrier.kind);
    let usual = Load::alone(rules, &blank_slate);
    let has_default = |stat: &&&Input| {
        stat.name != names::SHARE && usual.stat_value(stat).is_ok_and(Value::is_true)
    };
    let for_gauge = stats
        .iter()
        .find(has_default)
        .map(|stat| stat.name.as_str());
    let mut leading = leading_stats(load, &stats, subject.is_new());
    if load.role() == Some(Role::Person) {
        leading.extend(for_gauge);
    }
    let place = |stat: &Input| leading.iter().position(|name| *name == stat.name);
    stats.sort_by_key(|stat| (!is_term(stat), place(stat).unwrap_or(usize::MAX)));

    let field = |stat: &&Input| {
        let own = carrier.stats.get(&stat.name);
        let otherwise = load.stat_value(stat).ok().filter(|_| own.is_none());
        let mut field = Field::from_input(&rules.set, stat, own, otherwise);
        if stat.name == names::CLASS && rules.set.class_names().next().is_some() {
            field = field.one_of([""].into_iter().chain(rules.set.class_names()));
            field.help = format!(
                "{}. Leave it blank to track only gear",
                join(rules.set.class_names(), ", ")
            );
        }
        field.needs_a_class = load.role() == Some(Role::Person)
            && leading.contains(&names::CLASS)
            && ![Some(names::CLASS), for_gauge].contains(&Some(&stat.name));
        field.extra_if(!is_term(stat) && !is_set(stat) && place(stat).is_none())
    };
    stats.iter().map(field).collect()
}

/// The stats at the head of a character sheet, or of a creature's stat block, in that order.
fn leading_stats<'a>(load: &Load<'a>, stats: &[&'a Input], is_new: bool) -> Vec<&'a str> {
    let name = |stat: &&'a Input| stat.name.as_str();
    let mut leading = Vec::new();
    match load.role() {
        Some(Role::Person) => {
            leading.extend([names::CLASS, names::LEVEL]);
            leading.extend(load.rules.set.abilities().map(|stat| stat.name.as_str()));
            leading.push(names::MAX_HP);
            let lists = stats
                .iter()
                .filter(|stat| matches!(stat.sort, InputType::Several(_)));
            leading.extend(lists.take(if is_new { 1 } else { usize::MAX }).map(name));
            leading.push(names::XP);
        }
        Some(Role::Monster) => {
            let hit_dice = stats.iter().filter(|stat| stat.sort == InputType::Dice);
            leading.extend(hit_dice.map(name));
            leading.extend([names::MAX_HP, names::AC]);
        }
        Some(Role::Beast) => leading.push(names::MAX_HP),
        _ if load.is_vehicle() && !is_new => leading.extend(stats.iter().map(name)),
        _ => {}
    }
    leading.retain(|wanted| stats.iter().any(|stat| stat.name == *wanted));
    leading
}

/// A party's own stat of either name keeps it.
fn gm_fields(rules: &Rules, carrier: &Carrier) -> impl Iterator<Item = Field> {
    let hidden = Field::new(
        HIDDEN,
        "Hidden",
        carrier.hidden.to_string(),
        "The players do not know of what is hidden",
    );
    let secret = Field::new(SECRET, "Secret", &carrier.secret, "Only the GM sees it");
    let fields = [hidden.one_of(["false", "true"]), secret.wide()].into_iter();
    fields.filter(|field| rules.set.stats().all(|stat| stat.name != field.key))
}
