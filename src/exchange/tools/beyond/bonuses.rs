//! Skills, saves and the bonuses to figures, from modifiers and from what the player has typed.

use serde_json::Value as Json;

use super::modifiers::{Modifiers, SCORES};
use crate::exchange::tools::builder::ABILITIES;
use crate::exchange::tools::character::Newcomer;
use crate::exchange::tools::fifth::SKILLS;
use crate::exchange::tools::values::{list, number, text, whole};
use crate::model::Id;
use crate::notation::key;
use crate::rules::{Load, Rules};

/// What a bonus can be to, with the sheet's name for it.
const FIGURES: [(&str, &str); 13] = [
    ("armor-class", "ac"),
    ("armored-armor-class", "armoured_ac"),
    ("unarmored-armor-class", "unarmoured_ac"),
    ("saving-throws", "saves"),
    ("ability-checks", "check_bonus"),
    ("initiative", "initiative"),
    ("passive-perception", "passive_perception"),
    ("proficiency-bonus", "proficiency"),
    ("spell-save-dc", "spell_dc"),
    ("spell-attacks", "spell_attack"),
    ("weapon-attacks", "hit"),
    ("melee-weapon-attacks", "melee_hit_bonus"),
    ("ranged-weapon-attacks", "ranged_hit_bonus"),
];

/// Parts of the names of bonuses that are counted elsewhere, or that the sheet has no figure for.
const ELSEWHERE: &str = "score hit-points speed movement magic passive healing range";

/// Beyond's numbers for what a player can type over or add to.
const TYPED_AC: i64 = 1;
const AC_BONUSES: [i64; 2] = [2, 3];
const SKILL_BONUSES: [i64; 2] = [24, 25];
const SKILL_TRAINING: i64 = 26;
const SAVE_BONUSES: [i64; 2] = [39, 40];
const SAVE_TRAINING: i64 = 41;
const NOT_READ: [(&[i64], &str); 4] = [
    (&[4], "a customised armour class"),
    (&[10, 12, 13, 28, 29], "a customised attack"),
    (&[23, 27], "a customised skill"),
    (&[38], "a customised save"),
];

/// The sheet's name for the figure that a modifier always adds to.
pub fn figure_of(modifier: &Json) -> Option<String> {
    let subject = text(&modifier["subType"]);
    if modifier["type"] != "bonus" || !text(&modifier["restriction"]).is_empty() {
        return None;
    }
    if let Some(index) = (0..6).find(|&index| subject == save_of(index)) {
        return Some(format!("save_{}", ABILITIES[index]));
    }
    if let Some(skill) = SKILLS.iter().find(|one| one.0.replace('_', "-") == subject) {
        return Some(format!("skill_{}", skill.0));
    }
    let figure = FIGURES.iter().find(|figure| figure.0 == subject)?;
    Some(figure.1.to_string())
}

/// Whether a modifier changes a figure in a way that is not read.
pub fn is_unread(modifier: &Json) -> bool {
    let subject = text(&modifier["subType"]);
    match text(&modifier["type"]) {
        "bonus" => {
            figure_of(modifier).is_none()
                && !ELSEWHERE.split(' ').any(|part| subject.contains(part))
        }
        "set" => subject.starts_with("ac-max-dex-armored"),
        "damage" => subject.ends_with("attacks"),
        "replace-weapon-ability" | "half-proficiency-round-up" => true,
        _ => false,
    }
}

fn save_of(index: usize) -> String {
    SCORES[index].replace("score", "saving-throws")
}

/// The sum of what the player has typed in these boxes, for the skill or ability of that id.
fn typed(character: &Json, boxes: &[i64], id: Option<i64>) -> i64 {
    let values = list(&character["characterValues"]).iter();
    let values = values.filter(|one| boxes.contains(&whole(&one["typeId"])));
    let values = values.filter(|one| id.is_none_or(|id| whole(&one["valueId"]) == id));
    values.map(|one| whole(&one["value"])).sum()
}

pub fn set_all(
    rules: &Rules,
    character: &Json,
    modifiers: &Modifiers<'_>,
    newcomer: &mut Newcomer,
) {
    // What is typed counts from 1: none, half, proficiency and expertise.
    let times =
        |subject: &str, training: i64, id: i64| match typed(character, &[training], Some(id)) {
            0 if modifiers.has("expertise", subject) => 2,
            0 => i64::from(modifiers.has("proficiency", subject)),
            level => (level - 2).max(0),
        };
    let skills = SKILLS.map(|(name, _, id)| times(&name.replace('_', "-"), SKILL_TRAINING, id));
    newcomer.set_skills(rules, skills);
    for (name, _, id) in SKILLS {
        let amount = typed(character, &SKILL_BONUSES, Some(id));
        newcomer.add_bonus(&format!("skill_{name}"), amount);
    }
    for (id, (index, ability)) in (1..).zip(ABILITIES.into_iter().enumerate()) {
        if newcomer.has_class() {
            let trained = times(&save_of(index), SAVE_TRAINING, id).min(1);
            newcomer.raise(rules, &format!("trained_{ability}"), trained);
        }
        let amount = typed(character, &SAVE_BONUSES, Some(id));
        newcomer.add_bonus(&format!("save_{ability}"), amount);
    }
    for modifier in modifiers.all() {
        add_modifier(rules, modifier, modifiers, newcomer);
    }
    match typed(character, &[TYPED_AC], None) {
        0 => newcomer.add_bonus("ac", typed(character, &AC_BONUSES, None)),
        // Beyond adds nothing to this one, and a condition would.
        shown => {
            newcomer.set_stat(rules, "ac", &shown.to_string());
            newcomer.match_figure(rules, "ac", shown);
        }
    }
    for value in list(&character["characterValues"]) {
        let is_set =
            value["value"] == true || number(&value["value"]).is_some_and(|it| !it.is_zero());
        let unread = NOT_READ
            .iter()
            .find(|one| one.0.contains(&whole(&value["typeId"])));
        if let Some((_, what)) = unread.filter(|_| is_set) {
            newcomer.doubt(what.to_string());
        }
    }
}

fn add_modifier(rules: &Rules, modifier: &Json, all: &Modifiers<'_>, newcomer: &mut Newcomer) {
    const OF_PROFICIENCY: i64 = 1;
    let figure = |name: &str| newcomer.figure(rules, name).unwrap_or(0);
    let ability = (1..)
        .zip(ABILITIES)
        .find(|(id, _)| modifier["statId"] == *id);
    let of_ability = ability.map_or(0, |(_, name)| figure(&format!("{name}_mod")));
    let is_trained = list(&modifier["bonusTypes"])
        .iter()
        .any(|one| *one == OF_PROFICIENCY);
    let amount =
        whole(&modifier["value"]) + of_ability + i64::from(is_trained) * figure("proficiency");
    let subject = text(&modifier["subType"]);
    match (text(&modifier["type"]), subject) {
        // The rules have a paladin's aura already.
        ("bonus", "saving-throws") if ability.is_some() && figure("aura_bonus") > 0 => {}
        ("bonus", "initiative") if is_trained => newcomer.raise(rules, "trained_initiative", 1),
        ("proficiency", "initiative") => newcomer.raise(rules, "trained_initiative", 1),
        ("set", "minimum-base-armor") => newcomer.raise(rules, "unarmoured_ac", amount),
        ("set", "unarmored-armor-class") => match ability {
            _ if all.has("ignore", "unarmored-dex-ac-bonus") => {
                newcomer.raise(rules, "unarmoured_ac", 10 + amount);
            }
            Some((_, "con")) if figure("barbarian_defence") > 0 => {}
            Some((_, "wis")) if figure("monk_defence") > 0 => {}
            _ => newcomer.raise(rules, "unarmoured_base", 10 + amount),
        },
        _ if is_unread(modifier) => {
            newcomer.doubt(format!("a bonus to {}", subject.replace('-', " ")));
        }
        _ => {
            if let Some(figure) = figure_of(modifier) {
                newcomer.add_bonus(&figure, amount);
            }
        }
    }
}

/// Tags the weapons and shields that a race, a subclass or a feat gives proficiency with.
pub fn tag_proficient(
    rules: &Rules,
    row: &Json,
    id: Id,
    all: &Modifiers<'_>,
    newcomer: &mut Newcomer,
) {
    let definition = &row["definition"];
    let group = match (
        text(&definition["filterType"]),
        whole(&definition["categoryId"]),
    ) {
        ("Weapon", 1) => "simple-weapons",
        ("Weapon", 2) => "martial-weapons",
        ("Armor", _) if definition["armorTypeId"] == super::stats::SHIELD => "shields",
        _ => "",
    };
    let sort = key(text(&definition["type"]));
    let is_named = |one: &Json| !sort.is_empty() && key(text(&one["subType"])) == sort;
    let load = Load::alone(rules, &newcomer.carrier);
    // Only the revised rules ask for training with a shield.
    let is_needed = load
        .row_of(id)
        .is_some_and(|row| load.is(row, "proficient") == Ok(false))
        && (group != "shields" || newcomer.figure(rules, "trained_shields").is_some());
    if is_needed
        && (all.has("proficiency", group) || all.of_type("proficiency").any(is_named))
        && let Some(item) = newcomer.carrier.item_mut(id)
    {
        item.set_tag("proficient", true);
    }
}
