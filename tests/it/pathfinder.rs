//! `pf2e`: Bulk at its edges, plans with a backpack, and Pathbuilder's characters.

use proptest::prelude::*;
use serde_json::json;

use crate::support::{Shell, Table, assert_has, seeded};

fn with(who: &str, lines: &[&str]) -> Table {
    Table::new("pf2e", &[&[&*format!("new Ada {who}")], lines].concat())
}

#[test]
fn what_things_count_as_at_each_size() {
    for (who, gear, bulk) in [
        ("human", "999 gp", "0"),
        ("human", "500 gp, 499 sp, 1 cp", "1"),
        ("human", "1999 gp", "1"),
        ("human", "9 arrows, 9 bolts", "0"),
        ("human", "10 arrows, 19 bolts", "0.2"),
        ("human", "padded armor, full plate", "6"),
        ("human", "backpack, saddlebags", "1.1"),
        (
            "horse",
            "greatsword, 3 longswords, 30 torches, 90 arrows",
            "2.3",
        ),
        ("horse", "2000 gp", "0.2"),
        (
            "elephant",
            "ladder, 3 greatswords, 9 longswords, 5000 gp",
            "3.3",
        ),
    ] {
        let table = with(who, &[&format!("add Ada '{gear}' --loose")]);
        assert_eq!(table.value("Ada", "bulk"), bulk, "{who}: {gear}");
    }
}

#[test]
fn the_fraction_is_dropped_at_both_limits() {
    for (who, easy, most, speeds) in [
        ("human str=10", 5, 10, [25, 15]),
        ("dwarf str=19", 9, 14, [20, 10]),
        ("gnome str=8 move=10", 4, 9, [10, 5]),
        ("monster size=T", 2, 5, [25, 15]),
        ("human bulk_bonus=2", 7, 12, [25, 15]),
        ("horse", 18, 28, [40, 30]),
        ("elephant", 48, 68, [40, 30]),
    ] {
        let laden = |bulk: String| with(who, &[&format!("add Ada Ballast bulk={bulk} --force")]);
        let [base, slowed] = speeds;
        for (bulk, pace) in [
            (format!("{easy}"), format!("Unencumbered {base}")),
            (format!("{easy}+9L"), format!("Unencumbered {base}")),
            (format!("{}", easy + 1), format!("Encumbered {slowed}")),
            (format!("{most}.9"), format!("Encumbered {slowed}")),
            (format!("{}", most + 1), "Overloaded 0".to_string()),
        ] {
            assert_eq!(laden(bulk).pace("Ada"), pace, "{who}");
        }
    }
    let mut table = with("human", &["add Ada Ballast bulk=10.9"]);
    assert_has(
        &table.refused("add Ada torch"),
        "11 bulk, over the limit of 10",
    );
}

#[test]
fn strength_eases_armour_and_a_load_adds_to_it() {
    for (strength, pace) in [(17, "Unencumbered 15"), (18, "Unencumbered 20")] {
        let table = with(&format!("human str={strength}"), &["add Ada 'full plate'"]);
        assert_eq!(table.pace("Ada"), pace);
    }
    let table = with("human", &["add Ada 'full plate, greatsword'"]);
    assert_eq!(table.pace("Ada"), "Encumbered 5");
}

#[test]
fn containers_ease_a_load_from_the_innermost_outward() {
    let mut table = with("human str=20", &["add Ada 'backpack with 19 torches'"]);
    for (line, bulk) in [
        ("add Ada/Backpack torch", "0"),
        ("add Ada/Backpack torch", "0.1"),
        ("unequip Ada/Backpack", "2.2"),
        ("add Ada chest --loose", "4.2"),
        ("add Ada/Chest 'saddlebags with 3 longswords'", "8.2"),
        ("add Ada 'spacious pouch' --loose", "9.2"),
        ("move Ada/Chest Ada/Spacious", "3.2"),
    ] {
        table.run(line);
        assert_eq!(table.value("Ada", "bulk"), bulk, "{line}");
    }
    assert_has(&table.refused("add Ada/Backpack greatsword"), "4+L bulk");

    let mut table = with("human", &["add Ada 'spacious pouch (type II)'"]);
    table.run("add Ada/Spacious 'spacious pouch with 12 greatswords'");
    assert_eq!(table.value("Ada", "bulk"), "1");
    assert_has(
        &table.refused("add 'Ada/Spacious pouch (type II)' '13 greatswords'"),
        "51 bulk",
    );
}

#[test]
fn riders_and_vehicles() {
    let mut table = with("halfling", &["add Ada longsword", "new Star horse"]);
    table.run("mount Ada Star");
    assert_eq!(table.value("Star", "bulk"), "4");
    for line in [
        "new Cart cart",
        "new Ned horse",
        "hitch Ned Cart",
        "add Cart Rock bulk=100.9",
    ] {
        table.run(line);
    }
    assert_eq!(table.sheet("Cart").speed.unwrap().to_string(), "40");
    assert_has(&table.refused("add Cart torch"), "over the limit of 100");
}

/// The most that can be taken, with each piece left, packed or in the hands.
fn richest(goods: &[(u32, u32)], packed: u32, loose: u32) -> u32 {
    let Some((&(tenths, value), rest)) = goods.split_first() else {
        return 0;
    };
    let mut most = richest(rest, packed, loose);
    for (packed, loose) in [(packed + tenths, loose), (packed, loose + tenths)] {
        if packed <= 40 && packed.saturating_sub(20) + loose < 60 {
            most = most.max(value + richest(rest, packed, loose));
        }
    }
    most
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_haul_uses_what_the_backpack_ignores(
        goods in prop::collection::vec((prop::sample::select(vec![1_u32, 10, 20, 30]), 1..90_u32), 1..7),
    ) {
        let mut table = with("human", &["add Ada backpack", "new Lair stash"]);
        for (number, (tenths, value)) in goods.iter().enumerate() {
            table.run(&format!("add Lair 'idol no{number}' bulk={tenths}L value={value}"));
        }
        table.carry_out("haul Lair");
        prop_assert_eq!(table.pace("Ada"), "Unencumbered 25");
        let taken = table.sheet("Ada").loot.unwrap_or_default().to_string();
        prop_assert_eq!(taken, richest(&goods, 0, 0).to_string());
    }
}

#[test]
fn a_large_haul_fills_the_backpack_and_the_hands() {
    let mut table = with("human", &["add Ada backpack", "new Lair stash"]);
    for number in 0..40 {
        table.run(&format!("add Lair 'idol no{number}' bulk=1 value=10"));
    }
    assert_has(&table.carry_out("haul Lair").headline, "takes 70 gp");
    assert_eq!(table.pace("Ada"), "Unencumbered 25");
}

fn pathbuilder() -> String {
    json!({"success": true, "build": {
        "name": " Orla ", "class": "Ranger", "dualClass": null, "level": 2, "ancestry": "Goblin",
        "size": 1, "abilities": {"str": 12, "con": 14},
        "attributes": {"ancestryhp": 6, "classhp": 10, "bonushp": 0, "bonushpPerLevel": 0,
            "speed": 25, "speedBonus": 0},
        "equipmentContainers": {
            "a": {"containerName": "Backpack", "backpack": true},
            "b": {"containerName": "Backpack", "backpack": true},
            "c": {"containerName": "The void", "bagOfHolding": true},
        },
        "equipment": [
            ["Rope", 1, "b", "Invested"], ["Backpack", 1, "Invested"], ["undefined", 1],
            ["Tent (Pavilion)", 1, "c"], ["Healing Potion (Minor)", 2], ["Lucky pebble", 1],
            ["Bolts", 15, "Invested"],
        ],
        "weapons": [{"name": "Crossbow", "qty": 1, "die": "d8", "pot": 1, "display": "+1 Crossbow"}],
        "armor": [
            {"name": "Chain Mail", "qty": 1, "worn": true, "display": ""},
            {"name": "Leather", "qty": 1, "worn": false, "display": "Leather"},
            {"name": "Explorer's Clothing", "qty": 1, "worn": true, "display": "Unarmored"},
        ],
        "money": {"cp": 0, "sp": 4, "gp": 9, "pp": 0},
    }})
    .to_string()
}

#[test]
fn a_pathbuilder_character_comes_in_with_the_catalogues_figures() {
    let mut table = Table::new("pf2e", &[]);
    let said = table.import("orla.json", &pathbuilder()).unwrap();
    assert_has(&said, "Orla, a new goblin");
    assert_has(&said, "Passed over 2 lines");
    assert!(!said.contains("would suit"), "{said}");
    assert_eq!(
        table.gear("Orla"),
        "*+1 Crossbow, *Chain mail, Leather armour, *Backpack[Rope], \
         2 Healing potion (minor), Lucky pebble, 15 Bolts, The void[Tent (pavilion)], 9 gp, 4 sp"
    );
    assert_eq!(table.value("Orla", "max_hp"), "30");
    // Its 25 ft is with a feat's 5 and the armour's penalty.
    assert_eq!(table.value("Orla", "bulk"), "6.3");
    assert_eq!(table.pace("Orla"), "Unencumbered 25");
}

#[test]
fn an_import_names_the_rules_that_would_suit_it() {
    let said = Table::new("bx", &[]).import("orla.json", &pathbuilder());
    assert_has(&said.unwrap(), "`pf2e` would suit this character better");
    let actor = |race: &str| {
        let system = json!({"currency": {}, "details": {"race": race}});
        json!({"name": "Kav", "items": [], "system": system}).to_string()
    };
    for (rules, race, better) in [
        ("5e", "Goliath", Some("`5e-2024`")),
        ("5e-2024", "Half-Elf", Some("`5e`")),
        ("pf2e", "Human", Some("`5e`")),
        ("5e-2024", "Human", None),
    ] {
        let said = Table::new(rules, &[])
            .import("kav.json", &actor(race))
            .unwrap();
        match better {
            Some(better) => assert_has(&said, &format!("{better} would suit")),
            None => assert!(!said.contains("would suit"), "{said}"),
        }
    }
}

#[test]
fn an_ability_is_typed_as_a_modifier_or_as_a_score() {
    let shell = Shell::new(
        "--rules pf2e",
        &["new Ada human class=rogue str=+2 dex=-1 wis=13"],
    );
    shell.all(&["set Ada str=+4", "set Ada wis+=2"]);
    let stats = &shell.sheet("Ada")["stats"];
    assert_eq!([&stats["str"], &stats["dex"], &stats["wis"]], [18, 8, 15]);
    assert_has(&shell.ok("show Ada"), "Str 18 +4 · Dex 8 -1");
}
