//! What a remark beside a thing, or a line under it, says of it: where it is, or one of its figures.

use std::collections::HashSet;

use super::note_line::NoteLine;
use super::phrases::without_marker;
use crate::exchange::cross_check::Batch;
use crate::exchange::defaults::amount_fields;
use crate::exchange::finding::{Claim, Finding, GearLine, is_a_thing, is_coin};
use crate::exchange::line_report::Fate;
use crate::exchange::placing::plain_container;
use crate::exchange::spreadsheet::{Meaning, meaning_of};
use crate::exchange::{leftovers, nouns, vocabulary};
use crate::model::{Figure, Item};
use crate::notation::{key, yes_or_no};
use crate::parse::list::List;
use crate::parse::{Setting, set_item_key};
use crate::rules::{Rules, names};
use crate::text::{join, same_name};

/// Labels under a thing that no column of a table has a meaning for.
const DESCRIBING: [&str; 9] = [
    "type",
    "slot",
    "properties",
    "capacity",
    "effect",
    "rarity",
    "source",
    "contains",
    "status",
];

/// Whether a line is such as `Weight: 3` or `Notes: bent`.
pub fn is_attribute(rules: &Rules, text: &str) -> bool {
    text.split_once(':').is_some_and(|(label, _)| {
        let is_gear = vocabulary::is_group(label) || vocabulary::coin_named(rules, label).is_some();
        !is_gear
            && (!matches!(
                meaning_of(rules, label),
                Meaning::Other | Meaning::OtherSecret
            ) || DESCRIBING.iter().any(|word| same_name(word, label)))
    })
}

/// Gives `thing` what a `line` under it says, and returns the finding for that line.
pub fn as_description(rules: &Rules, thing: &mut Finding, line: &NoteLine) -> Finding {
    let (label, value) = line.text.split_once(": ").unwrap_or_default();
    if same_name(label, "status")
        && (vocabulary::says_gone(value) || vocabulary::may_be_gone(value))
    {
        thing.doubt("it may be gone");
    } else if (value.parse::<u64>().is_ok() && nouns::could_hold_things(rules, label))
        || line.text.parse::<u64>().is_ok()
    {
        // `Box: 22`, or a bare number, may be how many of it there are.
        thing.doubt(leftovers::STRAY_NUMBER);
    }
    let words = match &mut thing.gear[..] {
        [
            GearLine {
                item: Some(item), ..
            },
        ] => {
            let words = describe(rules, item, &line.text);
            thing.fate = Fate::Gear(item.to_string());
            words
        }
        _ => "a remark".to_string(),
    };
    Finding {
        describes: Some(thing.number),
        ..Finding::new(line.number, Fate::Gear(words))
    }
}

/// Gives an item what a line under it says, and returns what that was.
pub fn describe(rules: &Rules, item: &mut Item, text: &str) -> String {
    if let Some((label, mut value)) = text.split_once(':') {
        let key = match meaning_of(rules, label) {
            Meaning::Quantity => {
                // `8 buttons` names the thing again.
                let (count, noun) = value.trim().split_once(' ').unwrap_or_default();
                if item.name.to_lowercase().contains(&noun.to_lowercase()) && !noun.is_empty() {
                    value = count;
                }
                Some("count".to_string())
            }
            Meaning::Figure(field) if field == names::CHARGES => {
                value = value.split('/').next().unwrap_or(value);
                Some(field)
            }
            Meaning::Figure(field) if field == names::VALUE => Some(field),
            // A weight may be for the lot, and the catalogue's is surely for one.
            Meaning::Figure(field) if field == names::WEIGHT && item.link().is_none() => {
                Some(field)
            }
            _ if is_a_magic_bonus(label) && nouns::names_arms(item.link().unwrap_or_default()) => {
                Some(names::PLUS.to_string())
            }
            _ => None,
        };
        if let Some(key) = key
            && value
                .trim_start_matches([' ', '+'])
                .starts_with(char::is_numeric)
            && set_item_key(rules, item, &Setting::new(&key, value.trim())).is_ok()
        {
            return format!("the {key} of {}", item.name);
        }
    }
    if !item.note.is_empty() {
        item.note += "; ";
    }
    item.note += text;
    format!("the note of {}", item.name)
}

/// `Attack bonus` has its wielder's own in it, and is none.
fn is_a_magic_bonus(label: &str) -> bool {
    const LABELS: [&str; 6] = [
        "plus",
        "enhancement",
        "enhancementbonus",
        "magicbonus",
        "magicalmodifier",
        "tohitmodifier",
    ];
    LABELS.iter().any(|known| key(known) == key(label))
}

/// Takes in a remark that says where a thing is, and returns whether it was one.
pub fn place(rules: &Rules, line: &mut GearLine, remark: &str) -> bool {
    let lower = without_marker(remark).to_lowercase();
    let Some(item) = &mut line.item else {
        return false;
    };
    let inside = ["in the ", "in my ", "in ", "inside "]
        .iter()
        .find_map(|word| lower.strip_prefix(word));
    if let Some(container) = inside.and_then(|name| plain_container(rules, name)) {
        line.container = container.name().to_string();
        return true;
    }
    match lower.as_str() {
        "equipped" | "worn" | "wielded" | "wearing" => item.equipped = true,
        "a" if remark != "A" || rules.set.field(names::ATTUNED).is_none() || item.custom => {
            return false;
        }
        "attuned" | "a" => {
            item.equipped = true;
            if rules.set.field(names::ATTUNED).is_some() {
                item.figures
                    .insert(names::ATTUNED.to_string(), Figure::Flag(true));
            }
        }
        "unequipped" | "not equipped" | "not worn" | "spare" | "stowed" => item.equipped = false,
        outside
            if outside.starts_with("outside ")
                || outside.starts_with("held ")
                || (place_named_by(outside) == Some("pocket")
                    && !nouns::names_arms(&item.name)) =>
        {
            line.says_where = true;
            return false;
        }
        _ => return false,
    }
    line.says_where = true;
    true
}

/// A note that starts with `attuned` or `worn` says so of a thing that is in no container.
pub fn take_state_from_note(rules: &Rules, line: &mut GearLine) {
    let Some(item) = line
        .item
        .as_ref()
        .filter(|_| line.container.is_empty() && line.parent.is_none())
    else {
        return;
    };
    let first = item
        .note
        .split(['.', ',', ';', '·'])
        .next()
        .unwrap_or_default()
        .trim()
        .to_lowercase();
    let (state, answer) = first.split_once(": ").unwrap_or((&first, "yes"));
    if ["attuned", "worn", "equipped"].contains(&state) && yes_or_no(answer) == Some(true) {
        place(rules, line, state);
    } else if (item.note.to_lowercase().contains("(attuned)") && !vocabulary::says_not(&item.note))
        || (item.figures.get(names::ATTUNED) == Some(&Figure::Flag(true)) && !line.says_where)
    {
        place(rules, line, "attuned");
    }
}

/// A remark such as `in Satchel` or `kept in the box` is a place if its owner has a thing of that name.
pub fn place_in_listed_containers(rules: &Rules, batches: &mut [Batch]) {
    let findings = batches.iter().flat_map(|batch| &batch.findings);
    let sure = findings.filter(|one| one.doubt.is_none());
    let mut holders = HashSet::new();
    for line in sure.flat_map(|one| &one.gear) {
        let own = line.item.iter();
        let own = own.filter(|item| nouns::could_hold_things(rules, &item.name));
        holders.extend(own.map(|item| (line.carrier.clone(), item.name.to_lowercase())));
    }
    let findings = batches.iter_mut().flat_map(|batch| &mut batch.findings);
    for line in findings.flat_map(|finding| &mut finding.gear) {
        let Some(item) = line.item.as_mut().filter(|item| !item.equipped) else {
            continue;
        };
        let is_had = |name: &&str| {
            holders.contains(&(line.carrier.clone(), name.to_lowercase()))
                && !same_name(name, &item.name)
        };
        let mut remarks = item.note.split(['.', ',', ';', '·', '—', '(', ')']);
        let found = remarks.find_map(|remark| {
            let name = place_named_by(remark)?;
            let usual = plain_container(rules, name).map(|known| known.name());
            let name = [Some(name), usual].into_iter().flatten().find(is_had)?;
            Some((name.to_string(), remark == item.note))
        });
        if let Some((name, is_the_whole_note)) = found {
            line.container = name;
            if is_the_whole_note {
                item.note.clear();
            }
        }
    }
}

/// The `box` of `stowed in the box`.
fn place_named_by(remark: &str) -> Option<&str> {
    fn after<'t>(words: &[&str], text: &'t str) -> Option<&'t str> {
        let (first, rest) = text.split_once(' ')?;
        let is_one = words.iter().any(|word| same_name(word, first));
        is_one.then_some(rest)
    }
    const VERBS: [&str; 6] = ["stowed", "stored", "kept", "secured", "packed", "carried"];
    let remark = remark.trim();
    let name = after(
        &["in", "inside", "location:"],
        after(&VERBS, remark).unwrap_or(remark),
    )?;
    Some(after(&["the", "my", "his", "her"], name).unwrap_or(name))
}

/// Under `Potions`, `flying` is a potion of flying. Under `Scrolls` even `shield` is a spell.
pub fn complete_names(rules: &Rules, label: &str, finding: &mut Finding) {
    let Some(word) = vocabulary::left_out_by(label).filter(|_| !finding.gear.is_empty()) else {
        return;
    };
    for item in finding
        .gear
        .iter_mut()
        .filter_map(|line| line.item.as_mut())
    {
        let is_whole = item.name.to_lowercase().contains(&word.to_lowercase())
            || is_coin(rules, item)
            || nouns::could_hold_things(rules, &item.name)
            || (word == "Potion" && is_a_thing(rules, item));
        let list = List::one(rules, &format!("{word} of {}", item.name));
        if let Some(named) = list
            .iter()
            .flat_map(List::items)
            .next()
            .filter(|_| !is_whole)
        {
            (item.name, item.like, item.custom) =
                (named.name.clone(), named.like.clone(), named.custom);
            item.tags = named.tags.clone();
        }
    }
    finding.fate = Fate::Gear(join(finding.items(), ", "));
}

/// Under `Gems`, an amount is what one is worth.
pub fn doubt_coins_among_gems(rules: &Rules, label: &str, finding: &mut Finding) {
    if vocabulary::is_only_jewels(label)
        && finding.claim != Claim::Money
        && finding.items().any(|item| is_coin(rules, item))
    {
        finding.doubt("its coins may be what a gem is worth");
    }
}

/// A heading may start with a tag that changes how much room its things take.
pub fn tag_by_heading(rules: &Rules, heading: &str, finding: &mut Finding) {
    let first_word = heading.split(' ').next().unwrap_or_default();
    let Some(tag) = rules
        .set
        .stated_tags()
        .find(|tag| same_name(tag, first_word))
    else {
        return;
    };
    let sizes = |item: &Item| -> Vec<_> {
        let fields = amount_fields(rules)
            .into_iter()
            .filter(|field| *field != names::VALUE);
        rules.describe(item, |load| {
            fields
                .map(|field| load.field(0, field).ok()?.number().ok())
                .collect()
        })
    };
    for item in finding
        .gear
        .iter_mut()
        .filter_map(|line| line.item.as_mut())
    {
        let mut tagged = item.clone();
        tagged.tags.push(tag.to_string());
        if sizes(&tagged) != sizes(item) {
            *item = tagged;
        }
    }
}
