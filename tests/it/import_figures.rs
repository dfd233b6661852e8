//! An imported character has the figures that its tool shows, and they go on following the sheet.

use serde_json::{Value, json};

use crate::support::{Shell, assert_has};

/// The party, and what the import said.
fn imported(rules: &str, character: &Value) -> (Shell, String) {
    let shell =
        Shell::new(&format!("--rules {rules}"), &[]).with_file("in.json", character.to_string());
    let said = shell.ok("import in.json");
    (shell, said)
}

#[track_caller]
fn assert_figures(shell: &Shell, figures: &[(&str, i64)]) {
    let sheet = shell.sheet("Ada");
    for (name, figure) in figures {
        assert_eq!(sheet["values"][name], *figure, "{name}");
    }
}

#[track_caller]
fn assert_attack(shell: &Shell, weapon: &str, attack: &str) {
    let page = shell.ok("show Ada");
    let is_its = |line: &&str| line.starts_with(weapon) && line.contains("Hit");
    let row = page.lines().find(is_its).expect(&page);
    assert_has(
        &row.split_whitespace().collect::<Vec<_>>().join(" "),
        attack,
    );
}

fn effect(changes: &[(&str, u8, &str)]) -> Value {
    let changes = changes.iter();
    let changes: Vec<_> = changes
        .map(|(key, mode, value)| json!({ "key": key, "mode": mode, "value": value }))
        .collect();
    json!({ "name": "Boon", "transfer": true, "changes": changes })
}

fn feat(key: &str, value: &str) -> Value {
    json!({ "type": "feat", "name": "Knack", "effects": [effect(&[(key, 2, value)])] })
}

/// A wizard 1 who began as a fighter 3, with Dexterity 14 and Constitution 12.
fn foundry_hero(more: Vec<Value>) -> Value {
    let class = |name: &str, levels: u8, die: &str, rolls: Value| {
        json!({ "_id": name, "type": "class", "name": name, "system": { "levels": levels,
            "hd": { "denomination": die }, "advancement": [{ "type": "HitPoints", "value": rolls }] } })
    };
    let mut items = vec![
        class("Wizard", 1, "d6", json!({ "1": "avg" })),
        class("Fighter", 3, "d10", json!({ "1": "max", "2": 5, "3": 5 })),
        json!({ "type": "race", "name": "Human", "system": { "movement": { "walk": 30 } } }),
    ];
    items.extend(more);
    let score = |value: u8, proficient: u8| json!({ "value": value, "proficient": proficient });
    json!({ "name": "Ada", "type": "character", "items": items, "system": {
        "currency": {}, "details": { "originalClass": "Fighter" },
        "abilities": { "str": score(10, 1), "dex": score(14, 0), "con": score(12, 1),
            "int": score(16, 0), "wis": score(10, 1), "cha": score(10, 0) },
        "skills": { "ste": { "value": 2, "ability": "dex" }, "prc": { "value": 1, "ability": "wis" } },
        "traits": { "weaponProf": { "value": ["sim", "mar"] } },
        "attributes": { "ac": { "calc": "default", "flat": 19 }, "hp": { "value": 99, "max": null } },
    } })
}

#[test]
fn foundrys_features_count_and_go_on_following_level_and_gear() {
    let bow = json!({ "type": "weapon", "name": "Longbow", "system": {
        "equipped": true, "type": { "value": "martialR", "baseItem": "longbow" } } });
    let (shell, said) = imported(
        "5e",
        &foundry_hero(vec![
            feat(
                "system.attributes.hp.bonuses.overall",
                "2 * @classes.fighter.levels",
            ),
            feat("system.attributes.movement.walk", "10"),
            feat("system.attributes.ac.bonus", "+1"),
            feat("system.bonuses.rwak.attack", "2"),
            bow,
        ]),
    );
    assert_has(&said, "trained_wis 1, ranged_hit_bonus +2, ac +1.");
    assert_figures(
        &shell,
        &[
            ("max_hp", 34),
            ("hp", 34),
            ("speed", 40),
            ("ac", 13),
            ("skill_stealth", 6),
            ("passive_perception", 12),
            ("save_str", 2),
            ("save_int", 3),
            ("save_wis", 2),
        ],
    );
    assert_attack(&shell, "Longbow", "Hit +6 1d8+2");
    shell.all(&["set Ada level=4/1", "add Ada \"leather armour\""]);
    assert_figures(&shell, &[("ac", 14), ("save_wis", 3), ("skill_stealth", 8)]);
    assert_attack(&shell, "Longbow", "Hit +7");
}

#[test]
fn foundrys_enchantments_and_item_effects_stay_with_their_items() {
    let mut enchantment = effect(&[
        ("name", 5, "Gilded {}"),
        ("system.armor.magicalBonus", 4, "2"),
        ("system.properties", 2, "mgc"),
    ]);
    enchantment["type"] = json!("enchantment");
    enchantment["origin"] = json!("Item.elsewhere");
    let worn = |name: &str, effect: Value| json!({ "type": "equipment", "name": name, "effects": [effect], "system": { "equipped": true } });
    let mut coat = worn("Coat", enchantment);
    coat["system"] = json!({ "equipped": true, "properties": [], "armor": { "value": 12 }, "type": { "value": "light" } });
    let mut unknown = worn(
        "Ring of Warding",
        effect(&[("system.attributes.ac.bonus", 2, "3")]),
    );
    unknown["system"]["identified"] = json!(false);
    let (shell, said) = imported(
        "5e",
        &foundry_hero(vec![
            coat,
            unknown,
            worn("Torc", effect(&[("system.abilities.con.value", 4, "19")])),
            worn(
                "Cloak of Protection",
                effect(&[("system.attributes.ac.bonus", 2, "1")]),
            ),
        ]),
    );
    assert!(!said.contains("ac +3"), "{said}");
    assert_figures(&shell, &[("ac", 17), ("con", 19), ("max_hp", 40)]);
    shell.all(&["remove Ada/Torc", "remove Ada/Gilded"]);
    assert_figures(&shell, &[("ac", 13), ("con", 12), ("max_hp", 28)]);
}

#[test]
fn what_cannot_be_worked_out_is_named() {
    let wand = json!({ "type": "weapon", "name": "Mace", "system": { "equipped": true,
        "type": { "value": "simpleM" }, "activities": { "a": { "type": "attack", "attack": { "ability": "int" } } } } });
    let nested = "(".repeat(5_000);
    let mut hero = foundry_hero(vec![
        wand,
        feat("system.bonuses.abilities.save", "1d4"),
        feat("system.attributes.movement.walk", &nested),
        feat("system.currency.gp.deeper.still", "1"),
    ]);
    let mut spell = effect(&[("system.attributes.ac.bonus", 2, "5")]);
    spell["duration"] = json!({ "rounds": 1 });
    hero["effects"] = json!([spell]);
    let (shell, said) = imported("5e", &hero);
    assert_has(&said, "typed, and will not follow level, for Mace.");
    assert_has(
        &said,
        "the bonus `1d4`; the damage of Mace; speed; the effect Boon.",
    );
    assert_figures(&shell, &[("ac", 12), ("speed", 30)]);
    assert_attack(&shell, "Mace", "Hit +5");
}

#[test]
fn mage_armour_and_exhaustion_come_in_as_conditions() {
    let mut hero = foundry_hero(Vec::new());
    let mut spell = effect(&[("system.attributes.ac.calc", 5, "mage")]);
    spell["name"] = json!("Mage Armor");
    spell["duration"] = json!({ "seconds": 28_800 });
    hero["effects"] = json!([spell]);
    hero["system"]["attributes"]["exhaustion"] = json!(2);
    let (shell, _) = imported("5e", &hero);
    assert_figures(&shell, &[("ac", 15), ("speed", 15)]);
    shell.ok("condition Ada \"mage armour\" off");
    assert_figures(&shell, &[("ac", 12)]);
}

#[test]
fn a_price_in_a_coin_that_the_game_lacks_is_exchanged() {
    let vase = json!({ "type": "loot", "name": "Vase", "system": { "price": { "value": 50, "denomination": "sp" } } });
    let (shell, _) = imported("cairn", &foundry_hero(vec![vase]));
    assert_eq!(shell.sheet("Ada")["items"][0]["value"], 5);
}

#[test]
fn beyonds_modifiers_count_once_and_only_for_what_was_gained() {
    let modifier = |sort: &str, subject: &str, value: u8| json!({ "type": sort, "subType": subject, "value": value });
    let armour = |id: u8, name: &str, class: u8, granted: Value| {
        json!({ "id": id, "equipped": true, "definition": { "name": name, "filterType": "Armor", "magic": true,
            "baseArmorName": "Leather", "armorTypeId": 1, "armorClass": class, "grantedModifiers": granted } })
    };
    let mut withheld = modifier("proficiency", "intelligence-saving-throws", 0);
    withheld["componentId"] = json!(7);
    withheld["availableToMulticlass"] = json!(false);
    let stats: Vec<_> = (1..=6).map(|id| json!({ "id": id, "value": 12 })).collect();
    let (shell, said) = imported(
        "5e",
        &json!({
            "name": "Ada", "stats": stats, "currencies": {}, "baseHitPoints": 14, "race": { "fullName": "Human" },
            "classes": [
                { "level": 1, "isStartingClass": false, "definition": { "name": "Wizard" }, "classFeatures": [{ "definition": { "id": 7 } }] },
                { "level": 1, "isStartingClass": true, "definition": { "name": "Fighter" } },
            ],
            "modifiers": {
                "class": [withheld, modifier("bonus", "armored-armor-class", 1), modifier("bonus", "dual-wield-armor-class", 1)],
                "feat": [modifier("proficiency", "wisdom-saving-throws", 0), modifier("bonus", "initiative", 5)],
            },
            "characterValues": [{ "typeId": 26, "valueId": "5", "value": 4 }],
            "inventory": [
                armour(1, "Nightcoat", 11, json!([modifier("bonus", "armor-class", 2)])),
                armour(2, "Jerkin", 11, json!([])),
                { "id": 3, "equipped": true, "definition": { "name": "Sting", "type": "Dagger", "filterType": "Weapon",
                    "magic": true, "grantedModifiers": [modifier("bonus", "magic", 1)] } },
            ],
        }),
    );
    assert_has(&said, "check by hand: a bonus to dual wield armor class.");
    assert_figures(
        &shell,
        &[
            ("ac", 15),
            ("save_str", 3),
            ("save_int", 1),
            ("save_wis", 3),
            ("initiative", 6),
            ("skill_stealth", 5),
        ],
    );
    assert_attack(&shell, "Sting", "Hit +4 1d4+2");
    shell.ok("remove Ada/Nightcoat");
    assert_figures(&shell, &[("ac", 11)]);
}

#[test]
fn pathbuilders_ranks_runes_and_pouch_come_in() {
    let (shell, said) = imported(
        "pf2e",
        &json!({ "build": {
        "name": "Ada", "class": "Fighter", "level": 5, "ancestry": "Human", "keyability": "str",
        "abilities": { "str": 18, "dex": 14, "con": 12, "int": 10, "wis": 10, "cha": 10 },
        "proficiencies": { "athletics": 4, "will": 6, "martial": 4, "light": 2 },
        "mods": { "Will": { "Item Bonus": 1 }, "Athletics": { "Item Bonus": 1 } },
        "weapons": [{ "name": "Longsword", "display": "Oath", "die": "d8", "pot": 1, "str": "striking", "attack": 16, "damageBonus": 4 }],
        "armor": [{ "name": "Leather Armor", "worn": true, "pot": 1, "res": "resilient", "runes": ["Slick"] }],
        "acTotal": { "acTotal": 21 },
        "equipmentContainers": { "c": { "containerName": "Spacious Pouch (Type II)", "bagOfHolding": true } },
        "equipment": [["Spacious Pouch II", 1], ["Rope", 1, "c"]],
    } }),
    );
    assert_has(&said, "`features`: skill_athletics +1.");
    assert_figures(
        &shell,
        &[("ac", 21), ("save_will", 12), ("skill_athletics", 14)],
    );
    assert_attack(&shell, "Oath", "Hit +16 2d8+4");
    assert_eq!(shell.sheet("Ada")["items"].as_array().unwrap().len(), 3);
    assert_has(&shell.sheet("Ada").to_string(), "Runes: Slick");
    shell.ok("set Ada level=6");
    assert_attack(&shell, "Oath", "Hit +17");
}

#[test]
fn a_pathfinder_actor_is_built_from_its_choices_and_rules() {
    let entry = |sort: &str, name: &str, system: Value| json!({ "_id": name, "type": sort, "name": name, "system": system });
    let ruled = |name: &str, rules: Value| entry("feat", name, json!({ "rules": rules }));
    let flat = |selector: &str, value: Value| json!({ "key": "FlatModifier", "selector": selector, "value": value });
    let mut in_a_rage = flat("land-speed", json!(10));
    in_a_rage["predicate"] = json!(["self:effect:rage"]);
    let (shell, said) = imported(
        "pf2e",
        &json!({ "name": "Ada", "type": "character",
            "system": {
                "details": { "keyability": {}, "level": { "value": 5 } }, "skills": { "stealth": { "rank": 2 } },
                "build": { "attributes": { "boosts": { "1": ["dex", "con"], "5": ["dex"], "10": ["dex"] } } },
            },
            "items": [
                entry("ancestry", "Elf", json!({ "hp": 6, "speed": 30,
                    "boosts": { "0": { "value": ["dex"] } }, "flaws": { "0": { "value": ["con"] } } })),
                entry("background", "Scout", json!({ "boosts": { "0": { "value": ["dex", "wis"], "selected": "dex" } } })),
                entry("class", "Rogue", json!({ "hp": 8, "keyAbility": { "value": ["dex"] },
                    "attacks": { "simple": 2 }, "defenses": { "light": 1 } })),
                ruled("Thief", json!([flat("hp", json!("@actor.level")), flat("land-speed", json!(5)), in_a_rage])),
                ruled("Skilled", json!([
                    { "key": "ChoiceSet", "flag": "skill", "selection": "arcana" },
                    { "key": "ActiveEffectLike", "mode": "upgrade", "value": "ternary(gte(@actor.level,5),2,1)",
                        "path": "system.skills.{item|flags.pf2e.rulesSelections.skill}.rank" },
                ])),
                ruled("Oddity", json!([flat("perception", json!("@actor.flags.luck"))])),
                entry("armor", "Moth coat", json!({ "category": "light", "acBonus": 2, "dexCap": 3,
                    "runes": { "potency": 1 }, "equipped": { "carryType": "worn", "inSlot": true } })),
                entry("weapon", "Dagger", json!({ "category": "simple", "traits": { "value": ["finesse"] },
                    "runes": { "potency": 1, "striking": 1 } })),
                entry("equipment", "Crown of Doom", json!({ "identification": { "status": "unidentified" } })),
                entry("backpack", "Backpack", json!({})),
                entry("treasure", "Gold Pieces", json!({ "category": "coin", "quantity": 12,
                    "price": { "value": { "gp": 1 } }, "containerId": "Backpack" })),
            ],
        }),
    );
    assert_has(&said, "check by hand: Oddity.");
    assert_figures(
        &shell,
        &[
            ("dex", 18),
            ("con", 10),
            ("max_hp", 51),
            ("speed", 35),
            ("ac", 23),
            ("skill_stealth", 13),
            ("skill_arcana", 9),
        ],
    );
    assert_attack(&shell, "+1 striking Dagger", "Hit +14 2d4+4");
    assert_eq!(shell.count("Ada", "gp"), 12);
    assert!(!shell.ok("show Ada").contains("Doom"));
}

#[test]
fn a_pathfinder_creature_keeps_its_stat_block() {
    let (shell, _) = imported(
        "pf2e",
        &json!({ "name": "Ada", "type": "npc", "items": [], "system": {
        "attributes": { "allSaves": {}, "ac": { "value": 16 }, "hp": { "value": 4, "max": 6 }, "speed": { "value": 40 } },
        "saves": { "will": { "value": 3 } }, "skills": { "stealth": { "base": 5 } },
    } }),
    );
    assert_figures(
        &shell,
        &[
            ("ac", 16),
            ("hp", 4),
            ("max_hp", 6),
            ("speed", 40),
            ("save_will", 3),
            ("skill_stealth", 5),
        ],
    );
}
