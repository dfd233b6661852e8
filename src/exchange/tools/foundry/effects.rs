//! Active effects. An export has the actor as it is before them, so they are applied here.

use serde_json::{Value as Json, json};

use super::actor::{classes, entries, level};
use super::unidentified::is_unidentified;
use crate::exchange::tools::builder::{ABILITIES, modifier};
use crate::exchange::tools::fifth::{SKILLS, proficiency_bonus};
use crate::exchange::tools::formula::evaluate;
use crate::exchange::tools::values::{id, list, members, number, text, whole};
use crate::notation::key;

/// The ways to change a field, in the order of their numbers, which is the order they are made in.
const MODES: [&str; 6] = [
    "custom",
    "multiply",
    "add",
    "downgrade",
    "upgrade",
    "override",
];

/// Fields that only add to a figure, with the sheet's name for it.
pub const PLAIN_BONUSES: [(&str, &str); 7] = [
    ("system.bonuses.mwak.attack", "melee_hit_bonus"),
    ("system.bonuses.rwak.attack", "ranged_hit_bonus"),
    ("system.bonuses.mwak.damage", "melee_damage_bonus"),
    ("system.bonuses.rwak.damage", "ranged_damage_bonus"),
    ("system.bonuses.rsak.attack", "spell_attack"),
    ("system.bonuses.spell.dc", "spell_dc"),
    ("system.skills.prc.bonuses.passive", "passive_perception"),
];

struct Change<'a> {
    field: &'a str,
    mode: &'a str,
    value: String,
}

fn changes<'a>(effects: impl IntoIterator<Item = &'a Json>) -> Vec<Change<'a>> {
    let mut all = Vec::new();
    for effect in effects {
        for change in list(
            effect
                .get("changes")
                .unwrap_or(&effect["system"]["changes"]),
        ) {
            let by_name = MODES.iter().position(|mode| change["type"] == *mode);
            let mode = by_name.unwrap_or(whole(&change["mode"]).clamp(0, 5) as usize);
            let priority = number(&change["priority"]).map_or(mode as i64 * 10, |own| own.floor());
            let change = Change {
                field: text(&change["key"]),
                mode: MODES[mode],
                value: id(&change["value"]),
            };
            all.push((priority, change));
        }
    }
    all.sort_by_key(|(priority, _)| *priority);
    all.into_iter().map(|(_, change)| change).collect()
}

/// The field at a path such as `system.attributes.ac`, or null.
pub fn field<'a>(json: &'a Json, path: &str) -> &'a Json {
    path.split('.').fold(json, |inner, name| &inner[name])
}

/// Makes the field if it is missing. A path through anything but objects leads nowhere.
fn field_mut<'a>(json: &'a mut Json, path: &str) -> Option<&'a mut Json> {
    const DEEPEST: usize = 10;
    path.splitn(DEEPEST, '.').try_fold(json, |inner, name| {
        (inner.is_object() || inner.is_null()).then(|| &mut inner[name])
    })
}

fn apply(json: &mut Json, path: &str, Change { mode, value, .. }: &Change<'_>) {
    let Some(field) = field_mut(json, path) else {
        return;
    };
    if let Some(set) = field.as_array_mut() {
        match value.strip_prefix('-') {
            Some(gone) => set.retain(|own| own != gone),
            None => set.push(json!(value.trim_matches('"'))),
        }
        return;
    }
    let old = match id(field) {
        old if old.trim().is_empty() => "0".to_string(),
        old => old,
    };
    let new = json!(match *mode {
        _ if ["true", "false"].contains(&value.as_str()) => return *field = json!(value == "true"),
        "override" => value.replacen("{}", &old, 1),
        "multiply" => format!("({old}) * ({value})"),
        "downgrade" => format!("min({old}, {value})"),
        "upgrade" => format!("max({old}, {value})"),
        _ => format!("{old} + {value}"),
    });
    let sum = evaluate(&new, &|_| None).filter(|_| !value.is_empty());
    *field = sum.map_or(new, |sum| json!(sum));
}

fn is_on(effect: &Json) -> bool {
    effect["disabled"] != true
}

/// Whether it is a spell or a condition, and no part of the character.
fn passes(effect: &Json) -> bool {
    let lengths = ["seconds", "rounds", "turns", "value"].map(|unit| &effect["duration"][unit]);
    lengths.iter().any(|length| whole(length) > 0) || !list(&effect["statuses"]).is_empty()
}

/// The effects that an entry has on whoever has it.
fn transferred(entry: &Json) -> impl Iterator<Item = &Json> {
    let effects = list(&entry["effects"]).iter();
    effects.filter(|one| is_on(one) && one["transfer"] == true && one["type"] != "enchantment")
}

/// Makes each item what its enchantments make of it, such as a `Shield +1` of a `Shield`.
pub fn enchanted(actor: &Json) -> Json {
    let mut actor = actor.clone();
    for entry in actor["items"].as_array_mut().into_iter().flatten() {
        let (effects, own_id) = (entry["effects"].clone(), text(&entry["_id"]).to_string());
        // An enchantment that comes from the item itself is one that it can give to others.
        let applied = list(&effects).iter().filter(|one| {
            let origin = text(&one["origin"]).rsplit('.').next().unwrap_or_default();
            is_on(one) && one["type"] == "enchantment" && !["", &own_id].contains(&origin)
        });
        for change in changes(applied) {
            let of_attack = change.field.strip_prefix("activities[attack].");
            match (of_attack, attack_id(entry)) {
                (Some(path), Some(id)) => {
                    apply(entry, &format!("system.activities.{id}.{path}"), &change);
                }
                _ => apply(entry, change.field, &change),
            }
        }
    }
    actor
}

/// The id of a weapon's first attack, in versions that have activities.
pub fn attack_id(entry: &Json) -> Option<String> {
    let activities = entry["system"]["activities"].as_object()?.iter();
    let attacks = activities.filter(|(_, one)| one["type"] == "attack");
    let (id, _) = attacks.min_by_key(|(_, one)| whole(&one["sort"]))?;
    Some(id.clone())
}

pub fn needs_attuning(entry: &Json) -> bool {
    // Older exports have 1 for what needs attuning.
    let system = &entry["system"];
    system["attunement"] == "required" || system["attunement"] == 1
}

pub fn is_idle(entry: &Json) -> bool {
    needs_attuning(entry) && entry["system"]["attuned"] != true
}

/// The actor with its lasting effects. What unidentified gear does is a secret, and is left out.
pub fn affected(actor: &Json, with_gear: bool) -> Json {
    let is_gear = |entry: &Json| super::GEAR.contains(&text(&entry["type"]));
    let works = |entry: &&Json| {
        let is_worn = entry["system"]["equipped"] == true && !is_idle(entry);
        !is_gear(entry) || (with_gear && is_worn && !is_unidentified(entry))
    };
    let items = list(&actor["items"]);
    // Before version 3, the actor had copies of its items' effects, and only those counted.
    let origin_of = |effect: &Json| {
        let id = text(&effect["origin"]).rsplit('.').next();
        items.iter().find(|entry| entry["_id"].as_str() == id)
    };
    let own = list(&actor["effects"]);
    let is_copied = |entry: &Json, effect: &Json| {
        let name = |one: &Json| [one["name"].clone(), one["label"].clone()];
        (own.iter()).any(|copy| origin_of(copy) == Some(entry) && name(copy) == name(effect))
    };
    let mut effects: Vec<&Json> = own.iter().filter(|effect| is_on(effect)).collect();
    effects.retain(|effect| origin_of(effect).is_none_or(|entry| works(&entry)));
    for entry in items.iter().filter(works) {
        effects.extend(transferred(entry).filter(|effect| !is_copied(entry, effect)));
    }
    effects.retain(|effect| !passes(effect));

    let mut result = actor.clone();
    let race = entries(actor, &["race"]);
    let of_race = race.first().map(|race| &race["system"]["movement"]);
    if let Some(movement) = field_mut(&mut result, "system.attributes.movement")
        && let Some(of_race) = of_race
        && evaluate(&movement["walk"], &|_| None) == Some(0.0)
    {
        let bonus = movement["bonus"].clone();
        *movement = json!({ "walk": of_race["walk"], "units": of_race["units"], "bonus": bonus });
    }
    if let Some(bonus) = field_mut(&mut result, "system.attributes.prof") {
        let challenge = whole(&actor["system"]["details"]["cr"]);
        *bonus = json!(proficiency_bonus(level(actor).max(challenge)));
    }
    let is_rolled = actor["system"]["attributes"]["hp"]["max"].is_null();
    for change in changes(effects) {
        let path = match change.field {
            "system.attributes.movement.speed" => "system.attributes.movement.walk",
            "system.attributes.hp.max" if is_rolled => "system.attributes.hp.bonuses.overall",
            path => path,
        };
        if path.starts_with("system.") || path.starts_with("flags.") {
            apply(&mut result, path, &change);
        }
    }
    result
}

/// The names of the effects that may change a figure, and that `affected` cannot do justice to:
/// those that pass, and those that only some module gives a meaning to.
pub fn left_out(actor: &Json) -> Vec<&str> {
    let known = list(&actor["items"]).iter();
    let known = known.filter(|one| !is_unidentified(one) && one["system"]["equipped"] != false);
    let own = list(&actor["effects"]).iter().filter(|one| is_on(one));
    let effects = own.chain(known.flat_map(transferred)).filter(|effect| {
        let is_a_modules = |change: &Change<'_>| {
            let is_figure = change.field.starts_with("system.attributes.");
            (is_figure && change.mode == "custom") || change.field.ends_with("ac.value")
        };
        let changes = changes([*effect]);
        (passes(effect) && !changes.is_empty()) || changes.iter().any(is_a_modules)
    });
    let names = effects.map(|effect| effect["name"].as_str().or(effect["label"].as_str()));
    names.flatten().collect()
}

/// What an item does to its bearer, in the clauses of the sheet's `effect`.
pub fn clauses(entry: &Json) -> Vec<String> {
    let changes = changes(transferred(entry));
    let clause = |change: &Change<'_>| {
        let amount = evaluate(&json!(change.value), &|_| None)?;
        let figure = figure_at(change.field)?;
        match change.mode {
            "add" | "custom" => Some(format!("{figure} {amount:+}")),
            "multiply" => Some(format!("{figure} x{amount}")),
            "upgrade" | "override" if amount > 0.0 => Some(format!("{figure} {amount}")),
            _ => None,
        }
    };
    changes.iter().filter_map(clause).collect()
}

fn figure_at(path: &str) -> Option<String> {
    let steps: Vec<&str> = path.strip_prefix("system.")?.split('.').collect();
    let name = match steps[..] {
        ["abilities", ability, "value"] => ability,
        ["abilities", ability, "bonuses", "save"] => return Some(format!("save_{ability}")),
        ["skills", short, "bonuses", "check"] => {
            let skill = SKILLS.iter().find(|skill| skill.1 == short)?;
            return Some(format!("skill_{}", skill.0));
        }
        ["attributes", "ac", "bonus"] => "ac",
        ["attributes", "prof"] => "proficiency",
        ["attributes", "init", "bonus"] => "initiative",
        ["attributes", "hp", "bonuses", "level"] => "hp_per_level",
        ["attributes", "movement", "walk" | "speed" | "bonus"] => "base_move",
        ["bonuses", "abilities", "save"] => "saves",
        ["bonuses", "abilities", "check"] => "check_bonus",
        _ => PLAIN_BONUSES.iter().find(|bonus| bonus.0 == path)?.1,
    };
    Some(name.to_string())
}

/// What an `@` name in one of the actor's formulas stands for.
pub fn named(actor: &Json, name: &str) -> Option<f64> {
    let class_called = |wanted: &str| {
        let mut all = entries(actor, &["class", "subclass"]).into_iter();
        all.find(|class| is_called(&class["system"]["identifier"], &class["name"], wanted))
    };
    let figure = match name.split('.').collect::<Vec<_>>()[..] {
        ["prof"] => whole(field(actor, "system.attributes.prof")),
        ["details", "level"] => level(actor),
        ["abilities", ability, "mod"] if ABILITIES.contains(&ability) => {
            modifier(number(&actor["system"]["abilities"][ability])?)
        }
        ["attributes", "spell", "mod"] => {
            let ability = text(field(actor, "system.attributes.spellcasting"));
            modifier(number(&actor["system"]["abilities"][ability])?)
        }
        ["classes", class, "levels"] => whole(&class_called(class)?["system"]["levels"]),
        ["scale", class, scale] | ["scale", class, scale, "value"] => {
            let class = &class_called(class)?["system"];
            let mut steps = members(&class["advancement"]).into_iter();
            let step = steps
                .find(|one| is_called(&one["configuration"]["identifier"], &one["title"], scale))?;
            // A subclass has the levels of its class.
            let mut parents = classes(actor).into_iter().map(|one| &one["system"]);
            let parent = parents.find(|one| one["identifier"] == class["classIdentifier"]);
            let levels = class.get("levels").or(parent.map(|one| &one["levels"]))?;
            let scale = &step["configuration"]["scale"];
            let mut reached = (1..=whole(levels).min(30)).rev();
            let row = reached.find_map(|level| scale.get(level.to_string()));
            row.map_or(Some(0), |row| Some(number(row)?.floor()))?
        }
        _ => return Some(number(field(&actor["system"], name))?.approx()),
    };
    Some(figure as f64)
}

/// An empty identifier is made from the title.
fn is_called(identifier: &Json, title: &Json, wanted: &str) -> bool {
    let own = Some(text(identifier)).filter(|own| !own.is_empty());
    key(own.unwrap_or(text(title))) == key(wanted)
}
