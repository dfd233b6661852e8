//! An actor exported from Foundry VTT's dnd5e system.

use std::collections::{HashMap, HashSet};

use serde_json::Value as Json;

use crate::model::{Carrier, Figure, Item, Num};
use crate::refusal::Refusal;
use crate::rules::{Role, Rules, names};
use crate::text::listed;
use crate::words::list::{identify, item_named};
use crate::words::{Arrival, Setting, set_item_key};

const ABILITIES: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];
const COINS: [&str; 5] = ["pp", "gp", "ep", "sp", "cp"];
const SIZES: [(&str, &str); 6] = [
    ("tiny", "T"),
    ("sm", "S"),
    ("med", "M"),
    ("lg", "L"),
    ("huge", "H"),
    ("grg", "G"),
];
const GEAR: [&str; 7] = [
    "weapon",
    "equipment",
    "consumable",
    "tool",
    "loot",
    "container",
    "backpack",
];

fn text(json: &Json) -> &str {
    json.as_str().unwrap_or_default()
}

/// Older exports have a bare number where newer ones have `{"value": …}`.
fn number(json: &Json) -> Option<Num> {
    let json = json.get("value").unwrap_or(json);
    json.as_str()
        .map(str::to_string)
        .or(json.as_f64().map(|number| number.to_string()))?
        .parse()
        .ok()
}

fn weight(json: &Json) -> Option<String> {
    let unit = match text(&json["units"]) {
        "tn" => "ton",
        unit => unit,
    };
    Some(format!("{} {unit}", number(json)?.exact()))
}

/// The carrier, its coins, and what there is to say of them.
pub fn read(
    rules: &Rules,
    source: &str,
    json: &str,
) -> Result<(Carrier, Vec<Arrival>, Vec<String>), Refusal> {
    let actor: Json = serde_json::from_str(json)
        .map_err(|error| format!("{source} is not whole JSON: {error}. Export the actor again."))?;
    let (Some(name), Some(entries), true) = (
        actor["name"].as_str(),
        actor["items"].as_array(),
        actor["system"]["currency"].is_object(),
    ) else {
        return Err(format!("{source} is not an actor from Foundry's dnd5e system, version 2 or later. Right-click the actor and choose Export Data.").into());
    };
    let mut notes = Vec::new();
    let mut carrier = Carrier::new(name, kind(rules, &actor, entries, &mut notes));
    stats(rules, &mut carrier, &actor["system"], entries);

    let gear: Vec<&Json> = entries
        .iter()
        .filter(|entry| GEAR.contains(&text(&entry["type"])))
        .collect();
    let mut packer = Packer::new(rules, &gear);
    let outside =
        (0..gear.len()).filter(|&index| text(&gear[index]["system"]["container"]).is_empty());
    carrier.items = outside
        .map(|index| packer.item(index, 0))
        .collect::<Result<_, _>>()?;
    // A container that is not in the file, or that is inside itself, holds nothing.
    let ids: HashSet<&Json> = gear.iter().map(|entry| &entry["_id"]).collect();
    let mut adrift: Vec<usize> = (0..gear.len()).collect();
    adrift.sort_by_cached_key(|&index| ids.contains(&gear[index]["system"]["container"]));
    let mut orphans = Vec::new();
    for index in adrift {
        if !packer.placed.contains(&index) {
            carrier.items.push(packer.item(index, 0)?);
            orphans.push(text(&gear[index]["name"]));
        }
    }
    notes.extend((!orphans.is_empty()).then(|| {
        format!(
            "At the top level, since their container is not in the file: {}.",
            listed(orphans, "and")
        )
    }));
    Ok((
        carrier,
        coins(rules, &actor["system"])?
            .into_iter()
            .map(Into::into)
            .collect(),
        notes,
    ))
}

fn kind(rules: &Rules, actor: &Json, entries: &[Json], notes: &mut Vec<String>) -> String {
    let race = entries
        .iter()
        .find(|entry| entry["type"] == "race")
        .map_or(text(&actor["system"]["details"]["race"]), |race| {
            text(&race["name"])
        });
    let (role, words) = match text(&actor["type"]) {
        "npc" => (Role::Monster, text(&actor["name"])),
        "group" | "vehicle" => (Role::Stash, ""),
        _ => (Role::Person, race),
    };
    let named = [words]
        .into_iter()
        .chain(words.split([' ', ',', '(', ')']))
        .find_map(|word| rules.set.kind(word));
    let usual = rules.set.kinds.values().find(|kind| kind.role == role);
    let kind = named
        .or(usual)
        .map(|kind| kind.name.clone())
        .unwrap_or_default();
    notes.extend(
        (named.is_none() && role == Role::Person && !race.is_empty()).then(|| {
            format!(
                "{} has no kind like {race}, so the kind is {kind}.",
                rules.set.name
            )
        }),
    );
    kind
}

fn stats(rules: &Rules, carrier: &mut Carrier, system: &Json, entries: &[Json]) {
    let classes: Vec<&Json> = entries
        .iter()
        .filter(|entry| entry["type"] == "class")
        .collect();
    let class = Some(crate::text::join(
        classes
            .iter()
            .map(|class| text(&class["name"]).to_lowercase()),
        "/",
    ))
    .filter(|class| !class.is_empty());
    let level = Num::total(
        classes
            .iter()
            .filter_map(|class| number(&class["system"]["levels"])),
    )
    .ok();
    let (points, size) = (
        &system["attributes"]["hp"],
        SIZES
            .iter()
            .find(|(foundry, _)| system["traits"]["size"] == *foundry),
    );
    let numbers = [
        ("level", level),
        (names::MAX_HP, number(&points["max"])),
        ("ac", number(&system["attributes"]["ac"]["flat"])),
        ("xp", number(&system["details"]["xp"])),
    ];
    let numbers = ABILITIES
        .map(|ability| (ability, number(&system["abilities"][ability])))
        .into_iter()
        .chain(numbers)
        .filter(|(_, number)| number.is_some_and(|number| !number.is_zero()));
    let numbers = numbers
        .chain([(names::HP, number(points))])
        .filter_map(|(name, number)| Some((name, Figure::number(number?))));
    let words = [
        ("class", class),
        ("size", size.map(|(_, size)| size.to_string())),
    ]
    .into_iter()
    .filter_map(|(name, word)| Some((name, Figure::Text(word?))));
    let role = rules.set.kind(&carrier.kind).map(|kind| kind.role);
    let is_used = |(name, _): &(&str, Figure)| {
        rules
            .set
            .stats()
            .any(|stat| stat.name == *name && role.is_some_and(|role| stat.is_for(role)))
    };
    carrier.stats.extend(
        words
            .chain(numbers)
            .filter(is_used)
            .map(|(name, figure)| (name.to_string(), figure)),
    );
}

fn coins(rules: &Rules, system: &Json) -> Result<Vec<Item>, Refusal> {
    let held = COINS.into_iter().filter_map(|coin| {
        Some((
            coin,
            number(&system["currency"][coin]).filter(|count| !count.is_zero())?,
        ))
    });
    let stack = |(coin, count): (&str, Num)| {
        let mut item = item_named(rules, coin, None, 1)?;
        set_item_key(rules, &mut item, &Setting::new("count", count.exact()))
            .map_err(|refusal| format!("{coin}: {refusal}"))?;
        Ok(item)
    };
    held.map(stack).collect()
}

struct Packer<'a> {
    rules: &'a Rules,
    gear: &'a [&'a Json],
    /// By a container's id, the entries that name it and have not been looked at yet.
    contents: HashMap<&'a str, Vec<usize>>,
    placed: HashSet<usize>,
}

impl<'a> Packer<'a> {
    fn new(rules: &'a Rules, gear: &'a [&'a Json]) -> Self {
        let mut contents: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, entry) in gear.iter().enumerate() {
            if let Some(container) = entry["system"]["container"].as_str() {
                contents.entry(container).or_default().push(index);
            }
        }
        Self {
            rules,
            gear,
            contents,
            placed: HashSet::new(),
        }
    }

    fn item(&mut self, index: usize, depth: usize) -> Result<Item, Refusal> {
        self.placed.insert(index);
        let entry = self.gear[index];
        let mut item = item(self.rules, entry)
            .map_err(|refusal| format!("{}: {refusal}", text(&entry["name"])))?;
        item.equipped = depth == 0 && entry["system"]["equipped"] == true;
        if depth < crate::limits::NESTING
            && let Some(id) = entry["_id"].as_str()
        {
            for inner in self.contents.remove(id).unwrap_or_default() {
                if !self.placed.contains(&inner) {
                    item.contents.push(self.item(inner, depth + 1)?);
                }
            }
        }
        item.contents.extend(coins(self.rules, &entry["system"])?);
        Ok(item)
    }
}

/// It keeps its own name, weight and price, and takes the rest from the catalogue's like of it.
fn item(rules: &Rules, entry: &Json) -> Result<Item, Refusal> {
    let (system, name) = (&entry["system"], text(&entry["name"]));
    let known = [name, text(&system["type"]["baseItem"])]
        .into_iter()
        .find_map(|name| identify(rules, name, true))
        .filter(|(_, pieces)| *pieces == 1)
        .map(|(known, _)| known);
    let mut item = item_named(
        rules,
        name,
        known.filter(|known| known.entry.kit.is_none()),
        1,
    )?;
    let (sort, subsort) = (
        text(&entry["type"]),
        system["type"]["value"]
            .as_str()
            .unwrap_or(text(&system["armor"]["type"])),
    );
    let (capacity, is_container) = (
        &system["capacity"],
        ["container", "backpack"].contains(&sort),
    );
    let has = |property: &str| {
        system["properties"]
            .as_array()
            .is_some_and(|properties| properties.iter().any(|own| own == property))
    };
    let is_kit = known.is_some_and(|known| known.entry.kit.is_some());
    let is_new = item.link().is_none();
    let tags = [
        ("weapon", is_new && sort == "weapon"),
        ("shield", is_new && subsort == "shield"),
        ("clothing", is_new && subsort == "clothing"),
        ("ammunition", is_new && subsort == "ammo"),
        ("backpack", is_container && is_kit),
        (names::CONTAINER, is_container),
        (
            names::TREASURE,
            ["gem", "art", "treasure"].contains(&subsort),
        ),
        (
            names::MAGIC,
            has("mgc") || item.tags.iter().any(|tag| tag == names::MAGIC),
        ),
    ];
    let tags = crate::text::join(
        tags.iter()
            .filter(|(_, applies)| *applies)
            .map(|(tag, _)| tag),
        ",",
    );
    let keys = [
        (
            "name",
            Some(name.to_string()).filter(|name| !crate::text::same_name(name, &item.name)),
        ),
        ("count", number(&system["quantity"]).map(Num::exact)),
        (names::WEIGHT, weight(&system["weight"])),
        (
            names::VALUE,
            number(&system["price"]).map(|price| {
                format!(
                    "{} {}",
                    price.exact(),
                    text(&system["price"]["denomination"])
                )
            }),
        ),
        (
            "armour",
            Some(subsort.to_string()).filter(|class| {
                sort == "equipment" && ["light", "medium", "heavy"].contains(&class.as_str())
            }),
        ),
        (
            "strength",
            number(&system["strength"])
                .filter(|_| rules.set.field("strength").is_some())
                .map(Num::exact),
        ),
        (
            names::HOLDS_WEIGHT,
            weight(if capacity["type"] == "weight" {
                capacity
            } else {
                &capacity["weight"]
            }),
        ),
        (
            names::WEIGHTLESS,
            (has("weightlessContents") || capacity["weightless"] == true)
                .then(|| "true".to_string()),
        ),
        ("tags", Some(tags)),
    ];
    keys.into_iter()
        .filter_map(|(key, value)| Some(Setting::new(key, value?)))
        .try_for_each(|key| set_item_key(rules, &mut item, &key))?;
    // A price that only repeats the catalogue's would make ordinary gear look like treasure.
    super::spreadsheet::forget_if_usual(rules, &mut item, names::VALUE);
    Ok(item)
}
