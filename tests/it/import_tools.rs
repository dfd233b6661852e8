//! Other programs' characters.

use serde_json::{Value, json};

use crate::support::{Shell, Table, assert_has};

fn imported(character: &Value) -> Shell {
    let shell = Shell::new("--rules 5e", &[]).with_file("in.json", character.to_string());
    shell.ok("import in.json");
    shell
}

fn item<'a>(sheet: &'a Value, name: &str) -> &'a Value {
    let mut items = sheet["items"].as_array().unwrap().iter();
    items.find(|item| item["name"] == name).expect(name)
}

#[test]
fn a_foundry_hero_keeps_speed_build_hit_points_and_charges() {
    let rolls = json!([{ "type": "HitPoints", "value": { "1": "max", "2": "avg", "3": 4 } }]);
    let actor = json!({
        "name": "Tor", "type": "character", "flags": { "dnd5e": { "powerfulBuild": true } },
        "system": {
            "currency": {}, "abilities": { "str": { "value": 10 }, "con": { "value": 14 } },
            "attributes": { "hp": { "value": 20, "max": null }, "movement": { "walk": null } },
        },
        "items": [
            { "type": "race", "name": "Wood Elf", "system": { "movement": { "walk": "35" } } },
            { "type": "class", "name": "Fighter", "system": { "levels": 3, "hitDice": "d10", "advancement": rolls } },
            { "type": "weapon", "name": "Claws", "system": { "type": { "value": "natural" } } },
            { "type": "container", "name": "Net bag", "system": {
                "weight": { "value": 0.002, "units": "Mg" }, "capacity": { "type": "weight", "value": 0 } } },
            { "type": "consumable", "name": "Twig", "system": {
                "properties": ["mgc"], "attunement": "required", "attuned": true,
                "weight": { "value": 2, "units": "kg" }, "uses": { "max": "7", "spent": 2 } } },
        ],
    });
    let sheet = imported(&json!({ "actor": actor })).sheet("Tor");
    let values = &sheet["values"];
    assert_eq!(sheet["speed"], 35);
    assert_eq!(
        [&values["capacity"], &values["max_hp"], &values["weight"]],
        [300, 26, 10]
    );
    assert_eq!(sheet["items"].as_array().unwrap().len(), 2);
    assert_eq!(item(&sheet, "Net bag")["holds"], json!({}));
    assert_eq!(item(&sheet, "Twig")["charges"], 5);
    assert_eq!(item(&sheet, "Twig")["attuned"], true);
}

#[test]
fn a_creature_is_a_beast_only_by_its_whole_name() {
    for (name, kind) in [("Riding Horse", "horse"), ("Giant Sea Horse", "monster")] {
        let actor =
            json!({ "name": name, "type": "npc", "system": { "currency": {} }, "items": [] });
        assert_eq!(imported(&actor).sheet(name)["kind"], kind);
    }
}

#[test]
fn a_beyond_character_is_added_up_from_its_parts() {
    let row = |id: u32, name: &str, count: u32, weight: f64, bundle: u32| {
        json!({ "id": id, "entityTypeId": 1439493548, "quantity": count, "equipped": false,
            "definition": { "name": name, "weight": weight, "bundleSize": bundle } })
    };
    let mut leather = row(1, "Leather", 1, 10.0, 1);
    leather["definition"]["filterType"] = json!("Armor");
    leather["equipped"] = json!(true);
    let mut bearings = row(3, "Ball Bearings (bag of 1,000)", 2000, 2.0, 1000);
    bearings["containerEntityTypeId"] = json!(1439493548);
    bearings["containerEntityId"] = json!(2);
    let bonus =
        |figure: &str, value: u32| json!({ "type": "bonus", "subType": figure, "value": value });
    let character = json!({ "data": {
        "name": "Ilse", "race": { "fullName": "Hill Dwarf", "sizeId": 4, "weightSpeeds": { "normal": { "walk": 25 } } },
        "classes": [{ "level": 3, "definition": { "name": "Rogue" } }, { "level": 1, "definition": { "name": "Cleric" } }],
        "stats": [{ "id": 1, "value": 19 }, { "id": 2, "value": 14 }, { "id": 3, "value": 12 }],
        "overrideStats": [{ "id": 2, "value": 16 }],
        "baseHitPoints": 20, "removedHitPoints": 5, "currencies": { "gp": 50 },
        "modifiers": {
            "race": [bonus("constitution-score", 2), bonus("hit-points-per-level", 1)],
            "feat": [bonus("strength-score", 2), bonus("speed", 10), { "type": "proficiency", "subType": "sleight-of-hand" }],
        },
        "inventory": [leather, row(2, "Backpack", 1, 5.0, 1), bearings, row(4, "Arrows", 30, 1.0, 20), row(5, "Mace", 1, 4.0, 1)],
        "characterValues": [
            { "typeId": 8, "value": "Last Word", "valueId": "5", "valueTypeId": "1439493548" },
            { "typeId": 22, "value": 0, "valueId": "5", "valueTypeId": "1439493548" },
        ],
        "customItems": [{ "id": 9, "name": "Bell clapper", "weight": 1.5, "quantity": 2 }],
    }});
    let shell = imported(&character);
    let sheet = shell.sheet("Ilse");
    let values = &sheet["values"];
    let figures = ["str", "dex", "max_hp", "hp", "ac", "speed"].map(|name| &values[name]);
    assert_eq!(figures, [20, 16, 32, 27, 14, 35]);
    assert_eq!(values["weight"], 24.5);
    assert_eq!(sheet["stats"]["level"], "3/1");
    assert_eq!(sheet["stats"]["skills"], "Sleight of Hand");
    assert_eq!(shell.count("Ilse", "Ball bearings"), 2);
    assert_eq!(shell.count("Ilse", "Last Word"), 1);
}

#[test]
fn another_tools_file_is_named_for_what_it_is() {
    let cases = [
        (
            json!({ "schema_version": 2, "attribs": [] }),
            "a Roll20 character",
        ),
        (
            json!({ "name": "Axe", "system": { "quantity": 1 } }),
            "a single item",
        ),
        (json!([{ "a": 1 }]), "no tool that packmule knows"),
    ];
    for (file, what) in cases {
        let refusal = Table::new("5e", &[]).import("in.json", &file.to_string());
        assert_has(&refusal.unwrap_err(), what);
    }
}

#[test]
fn a_fist_is_no_gear_and_loose_coins_stay_out_of_a_magic_bag() {
    let actor = json!({
        "name": "Tor", "type": "character", "system": { "currency": { "gp": 100 } },
        "items": [
            { "type": "weapon", "name": "Unarmed Strike", "system": { "type": { "value": "simpleM" } } },
            { "type": "container", "name": "Bag of Holding", "system": { "properties": ["weightlessContents"] } },
        ],
    });
    let sheet = imported(&actor).sheet("Tor");
    let items = sheet["items"].as_array().unwrap();
    let names: Vec<&Value> = items.iter().map(|item| &item["name"]).collect();
    assert_eq!(names, ["Bag of holding", "gp"]);
}

#[test]
fn beyonds_other_possessions_come_in_where_they_name_one_new_thing() {
    let lines = "A bundle of dry, thin twigs, to be used for kindling.\nAn Odd Manual, given to him by his aunt.\n\
                 A hat, a comb\n3 eggs";
    let character = json!({
        "name": "Tor", "stats": [], "currencies": {}, "customItems": [{ "name": "Odd Manual" }],
        "notes": { "personalPossessions": lines },
    });
    let sheet = imported(&character).sheet("Tor");
    assert_eq!(sheet["items"].as_array().unwrap().len(), 2);
    let twigs = item(&sheet, "Bundle of dry, thin twigs");
    assert_eq!(twigs["note"], "to be used for kindling");
}

#[test]
fn pathbuilders_keys_may_be_wrapped_and_its_class_unknown() {
    let build = json!({
        "name": "Tor", "ancestry": "Human", "class": "Moonwarden", "abilities": {},
        "attributes": { "speed": 25, "speedBonus ": 5 },
    });
    let shell = Shell::new("--rules pf2e", &[]).with_file("in.json", build.to_string());
    assert_has(
        &shell.ok("import in.json"),
        "the class `moonwarden`, which the rules lack",
    );
    assert_eq!(shell.sheet("Tor")["speed"], 30);
}

#[test]
fn beyonds_ids_and_keywords_may_have_been_through_another_program() {
    let character = json!({
        "name": "Tor", "stats": [{ "id": "1", "value": 15 }], "currencies": {},
        "modifiers": { "feat": [{ "type": " Bonus", "subType": "strength-score", "value": 1 }] },
        "inventory": [{ "id": 7.0, "quantity": 1, "definition": { "name": "Bell" } }],
        "characterValues": [{ "typeId": "8", "valueId": "7", "value": "Old clanger" }],
    });
    let sheet = imported(&character).sheet("Tor");
    assert_eq!(sheet["values"]["capacity"], 16 * 15);
    assert_eq!(sheet["items"][0]["name"], "Old clanger");
}

#[test]
fn slots_and_uses_that_are_spent_stay_spent() {
    let beyond = json!({
        "name": "Tor", "stats": [], "currencies": {},
        "classes": [{ "level": 8, "hitDiceUsed": 3, "definition": { "name": "Monk" } }],
        "actions": { "class": [{ "name": "Ki Points", "limitedUse": { "numberUsed": 5 } }] },
    });
    let shown = imported(&beyond).ok("show Tor");
    assert_has(&shown, "Ki: 3 of 8");
    assert_has(&shown, "Hit dice: 5 of 8");

    let foundry = json!({
        "name": "Tor", "type": "character",
        "system": { "currency": {}, "spells": { "spell1": { "value": 1 } } },
        "items": [
            { "type": "class", "name": "Cleric", "system": { "levels": 2 } },
            { "type": "feat", "name": "Channel Divinity", "system": { "uses": { "spent": 1 } } },
        ],
    });
    let shown = imported(&foundry).ok("show Tor");
    assert_has(&shown, "Spells 1: 1 of 3");
    assert_has(&shown, "Channel divinity: 0 of 1");
}
