//! The second edition and Basic/Expert, against the figures of their books.

use crate::support::{Table, assert_has};

fn equipped(rules: &str, who: &str, gear: &str) -> Table {
    let lines = [
        format!("new Ada {who}"),
        format!("add Ada \"{gear}\" --force"),
    ];
    Table::new(rules, &[&lines[0], &lines[1]])
}

/// The first attack in a line: `+3 1d3+6`.
fn attack(table: &Table) -> String {
    let page = table.state.page(table.index("Ada"));
    let attack = &page.attacks[0];
    let hit = attack.hit.unwrap().floor();
    format!("{hit:+} {}", attack.damage.unwrap())
}

#[test]
fn in_the_second_edition_only_some_protections_add_up() {
    // Armour class, and the save against spells, which is 17 with no help.
    let cases = [
        ("plate mail, ring of protection +1", "2", "16"),
        ("plate mail +1, ring of protection +1", "2", "16"),
        ("elven chain, ring of protection +2", "5", "15"),
        ("shield +1, ring of protection +1", "7", "16"),
        ("ring of protection +1, ring of protection +2", "8", "15"),
        ("2 ring of protection +2", "8", "15"),
        ("3 ring of protection", "10", "17"),
        ("ring of protection +3", "7", "14"),
        ("ring of protection +4", "6", "15"),
        ("ring of protection +6", "4", "16"),
        ("cloak of protection +4", "6", "13"),
        ("cloak of protection +2, ring of protection +1", "7", "14"),
        ("cloak of protection +2, cloak of protection +1", "8", "15"),
        ("cloak of protection, leather armour", "7", "16"),
        ("cloak of protection, studded leather", "6", "16"),
        ("cloak of protection, leather armour +1", "7", "17"),
        ("cloak of protection, padded armour", "8", "17"),
        ("cloak of protection, chain mail", "5", "17"),
        ("cloak of protection, buckler", "9", "17"),
        ("bracers of defense AC 6", "6", "17"),
        (
            "bracers of defence (AC 4), ring of protection, cloak of protection",
            "2",
            "15",
        ),
        ("bracers AC 2, leather armour", "8", "17"),
        ("bracers AC 6, shield +1", "5", "17"),
        ("bracers of defense", "", "17"),
        ("bracers of defense, chain mail", "5", "17"),
        ("boots of striding and springing", "9", "17"),
    ];
    for (gear, ac, save) in cases {
        let table = equipped("skills-powers", "human class=fighter level=1", gear);
        let found = ["ac", "save_spell"].map(|name| table.value("Ada", name));
        assert_eq!(found, [ac, save], "{gear}");
    }
}

#[test]
fn bracers_of_defence_take_the_armour_class_that_they_are_given() {
    for figure in ["armour_class=5", "'effect=ac 5'"] {
        let mut table = equipped("slots", "human", "bracers of defence");
        table.run(&format!("set Ada/Bracers {figure}"));
        assert_eq!(table.value("Ada", "ac"), "5", "{figure}");
    }
}

#[test]
fn in_the_second_edition_armour_class_stops_at_minus_ten() {
    let table = equipped("slots", "human dex=18", "full plate +5, shield +5");
    assert_eq!(table.value("Ada", "ac"), "-10");
}

#[test]
fn in_the_second_edition_each_sort_of_weapon_takes_its_own_bonuses() {
    let cases = [
        ("human str=18/00", "dart", "", "+3 1d3+6"),
        ("human str=17 dex=17", "dart", "", "+3 1d3+1"),
        ("human str=17 dex=17", "javelin", "", "+3 1d6+1"),
        ("human str=17 dex=17", "hand axe", "", "+1 1d6+1"),
        ("human str=17 dex=17", "hand axe", "hurled", "+3 1d6+1"),
        ("human str=18/00", "long bow", "", "+0 1d6"),
        ("human str=18/00", "long bow", "strength_bow", "+3 1d6+6"),
        ("human str=5", "long bow", "", "-2 1d6-1"),
        ("human str=6", "short bow", "", "-1 1d6"),
        ("human str=5", "light crossbow", "", "+0 1d4"),
        ("human str=18", "light crossbow", "", "+0 1d4"),
        ("human str=18", "arquebus", "", "+0 1d10"),
        ("human str=18", "sling", "", "+0 1d4+1"),
        ("human", "long sword", "specialist", "+1 1d8+2"),
        ("human", "long bow", "specialist", "+0 1d6"),
        ("human", "light crossbow", "specialist", "+0 1d4"),
        ("human", "dart", "specialist", "+0 1d3"),
        ("halfling", "dart", "", "+1 1d3"),
        ("halfling", "sling", "", "+1 1d4+1"),
        ("halfling", "dagger", "", "+0 1d4"),
        ("halfling", "dagger", "hurled", "+1 1d4"),
        ("halfling", "short bow", "", "+0 1d6"),
        ("elf", "short bow", "", "+1 1d6"),
        ("elf", "light crossbow", "", "+0 1d4"),
    ];
    for (who, weapon, tag, wanted) in cases {
        let mut table = equipped("slots", &format!("{who} class=fighter level=1"), weapon);
        if !tag.is_empty() {
            table.run(&format!("set 'Ada/{weapon}' tags={tag}"));
        }
        assert_eq!(attack(&table), wanted, "{who} {weapon} {tag}");
    }
}

#[test]
fn only_a_long_bow_shoots_sheaf_arrows() {
    for (bow, wanted, left) in [("long bow", "+0 1d8", 8), ("short bow", "+0 1d6", 2)] {
        let gear = format!("{bow}, 6 sheaf arrows, 2 silver arrows");
        let table = equipped("slots", "human class=fighter level=1", &gear);
        let page = table.state.page(0);
        assert_eq!(attack(&table), wanted);
        assert_eq!(page.attacks[0].ammunition.as_ref().unwrap().left, left);
    }
}

#[test]
fn under_bx_a_halfling_aims_better_and_dodges_the_large() {
    let cases = [
        ("halfling level=1 dex=13", "sling", "+2 1d4", "6"),
        ("halfling level=1", "short bow, leather", "+1 1d6", "5"),
        ("halfling level=1", "short sword", "+0 1d6", "7"),
        ("human class=Halfling level=1", "javelin", "+1 1d4", "7"),
        ("elf level=1", "short bow", "+0 1d6", ""),
        ("human", "sling", "+0 1d4", ""),
    ];
    for (who, gear, wanted, ac) in cases {
        let table = equipped("bx", who, gear);
        let found = [attack(&table), table.value("Ada", "ac_against_large")];
        assert_eq!(found, [wanted, ac], "{who} {gear}");
    }
}

#[test]
fn under_bx_wisdom_adds_to_saves_against_magic() {
    for (wisdom, bonus) in [(3, "-3"), (8, "-1"), (13, "1"), (18, "3")] {
        let table = Table::new("bx", &[&format!("new Ada dwarf level=1 wis={wisdom}")]);
        assert_eq!(table.value("Ada", "magic_save_bonus"), bonus);
        assert!(table.state.page(0).figure("magic_save_bonus").is_some());
    }
}

#[test]
fn under_bx_two_rings_work_and_three_do_not() {
    for (rings, wanted) in [(2, ["7", "14"]), (3, ["9", "16"])] {
        let gear = format!("{rings} ring of protection");
        let table = equipped("bx", "human class=fighter level=1", &gear);
        let found = ["ac", "save_spell"].map(|name| table.value("Ada", name));
        assert_eq!(found, wanted);
    }
}

#[test]
fn under_bx_gauntlets_of_ogre_power_add_1000_coins_to_every_band() {
    let cases = [
        (1400, "None 120"),
        (1401, "Light 90"),
        (1601, "Heavy 60"),
        (1801, "Severe 30"),
        (2600, "Severe 30"),
        (2601, "Overloaded 0"),
    ];
    for (load, wanted) in cases {
        // The gauntlets are other gear, which is a flat 80.
        let gear = format!("gauntlets of ogre power, {} gp", load - 80);
        assert_eq!(equipped("bx", "human", &gear).pace("Ada"), wanted, "{load}");
    }
}

#[test]
fn under_bx_ammunition_is_in_the_weight_of_its_weapon() {
    for kind in ["human", "mule"] {
        let mut table = equipped("bx", kind, "long bow, quiver, 20 arrows");
        assert_eq!(table.value("Ada", "load"), "30");
        table.run("add Ada rope");
        assert_eq!(table.value("Ada", "load"), "110");
    }
}

#[test]
fn under_bx_an_elf_weighs_120_pounds_on_a_mount() {
    let table = Table::new("bx", &["new Ada elf", "new Bess mule", "mount Ada Bess"]);
    assert_eq!(table.value("Bess", "load"), "1200");
}

#[test]
fn using_what_lasts_does_not_use_it_up() {
    let worn = [
        "ring of invisibility",
        "boots of levitation",
        "amulet of ESP",
    ];
    let cases = worn
        .iter()
        .flat_map(|item| [("slots", *item), ("bx", *item)]);
    for (rules, item) in cases.chain([("bx", "magic staff")]) {
        let mut table = equipped(rules, "human", item);
        assert_has(&table.refused(&format!("use 'Ada/{item}'")), "`charges`");
    }
}

#[test]
fn what_has_a_fixed_number_of_uses_comes_with_them() {
    let mut table = equipped("slots", "human", "Keoghtom's ointment");
    assert_has(&table.run("use Ada/Keoghtom"), "4 uses left");
    for rules in ["slots", "bx"] {
        let mut table = equipped(rules, "human", "rod of cancellation");
        assert_has(&table.run("use Ada/rod"), "0 left");
    }
}

#[test]
fn magic_containers_hold_what_the_book_says() {
    let cases = [
        ("girdle of many pouches", 640, "0.5"),
        ("pouch of accessibility", 300, "4"),
    ];
    for (container, pounds, weight) in cases {
        let mut table = equipped("skills-powers", "human", container);
        table.run(&format!("add 'Ada/{container}' Ore weight={pounds}"));
        assert_eq!(table.value("Ada", "weight"), weight);
        let refusal = table.refused(&format!("add 'Ada/{container}' Pebble weight=1"));
        assert_has(&refusal, &pounds.to_string());
    }
    let table = equipped("skills-powers", "human", "quiver of Ehlonna, 60 arrows");
    assert_eq!(table.gear("Ada"), "Quiver of Ehlonna[60 Arrow]");
}

#[test]
fn a_girdle_has_its_own_price() {
    let table = equipped("skills-powers", "human", "girdle, belt");
    assert_eq!(table.sheet("Ada").worth.exact(), "3.3");
}

#[test]
fn in_the_second_edition_a_named_weapon_has_its_own_plus() {
    let cases = [
        ("staff of power", "+2 1d6+2"),
        ("staff of striking", "+3 1d6+3"),
        ("staff of thunder and lightning", "+2 1d6+2"),
        ("staff of withering", "+1 1d4+1"),
        ("staff of the serpent", "+2 1d6+2"),
        ("staff of the adder", "+1 2d2"),
        ("crossbow of accuracy", "+3 1d4"),
        ("crossbow of accuracy +3", "+3 1d4"),
        ("crossbow of distance", "+1 1d4+1"),
        ("crossbow of speed", "+1 1d4+1"),
        ("sling of seeking", "+2 1d4+3"),
        ("long bow, arrow of slaying", "+3 1d6+3"),
        ("dagger of venom", "+1 1d4+1"),
        ("mace of disruption", "+1 1d6+2"),
        ("scimitar of speed", "+2 1d8+2"),
        ("scimitar of speed +4", "+4 1d8+4"),
        ("short sword of quickness", "+2 1d6+2"),
        ("sword of dancing", "+1 1d8+1"),
        ("sword of life stealing", "+2 1d8+2"),
        ("long sword of sharpness", "+1 1d8+1"),
        ("sword of the planes", "+1 1d8+1"),
        ("sword of wounding", "+1 1d8+1"),
        ("trident of fish command", "+1 1d6+2"),
        ("trident of submission", "+1 1d6+2"),
        ("trident of warning", "+2 1d6+3"),
        ("trident of yearning", "-2 1d6-1"),
        ("dart of homing", "+3 1d6+3"),
    ];
    for (gear, wanted) in cases {
        let table = equipped("slots", "human class=fighter level=1", gear);
        assert_eq!(attack(&table), wanted, "{gear}");
    }
    let table = equipped("slots", "human str=18 dex=18", "javelin of piercing");
    assert_eq!(attack(&table), "+6 1d6+6");
}

#[test]
fn in_the_second_edition_named_gear_changes_armour_class_and_saves() {
    // With no help these are 9, 11, 12 and 14.
    let cases = [
        ("cloak of displacement", ["7", "11", "12", "14"]),
        ("cloak of the bat", ["7", "11", "12", "14"]),
        ("robe of stars", ["9", "10", "11", "13"]),
        ("robe of the archmagi", ["4", "10", "11", "13"]),
        (
            "robe of the archmagi, bracers AC 6, ring of protection",
            ["3", "9", "10", "12"],
        ),
        ("robe of the archmagi, leather", ["4", "10", "11", "13"]),
        ("staff of power", ["7", "9", "10", "12"]),
        ("staff of the magi", ["9", "11", "10", "14"]),
        ("girdle of dwarvenkind", ["9", "7", "8", "10"]),
    ];
    for (gear, wanted) in cases {
        let table = equipped("slots", "human class=mage level=1 dex=15 con=13", gear);
        let found = ["ac", "save_wand", "save_spell", "save_poison"];
        assert_eq!(found.map(|name| table.value("Ada", name)), wanted, "{gear}");
    }
}

#[test]
fn bracers_of_archery_give_skill_with_a_bow_or_add_to_it() {
    let cases = [
        ("short bow", "+2 1d6+1", "+0 1d6"),
        ("light crossbow", "+0 1d4", "-2 1d4"),
    ];
    for (weapon, skilled, unskilled) in cases {
        let gear = format!("{weapon}, bracers of archery");
        let mut table = equipped("slots", "human class=fighter level=1", &gear);
        assert_eq!(attack(&table), skilled);
        table.run(&format!("set 'Ada/{weapon}' tags=unskilled"));
        assert_eq!(attack(&table), unskilled);
    }
}

#[test]
fn a_magic_hand_axe_adds_no_damage_when_thrown() {
    for (axe, thrown) in [("hand axe +2", "+2 1d6"), ("throwing axe +2", "+2 1d6+2")] {
        let mut table = equipped("slots", "human class=fighter level=1", axe);
        assert_eq!(attack(&table), "+2 1d6+2");
        table.run(&format!("set 'Ada/{axe}' tags=hurled"));
        assert_eq!(attack(&table), thrown, "{axe}");
    }
}

#[test]
fn specific_speeds_have_their_own_rows_for_the_weakest() {
    let cases = [
        (2, 1, vec!["12", "10", "7", "4", "1", "1", "0"]),
        (3, 5, vec!["12", "10", "8", "5", "3", "1", "0"]),
    ];
    for (strength, lightest, speeds) in cases {
        let mut table = equipped("skills-powers", &format!("human str={strength}"), "map");
        table.run("rules speeds=specific bulk=off");
        for (pounds, speed) in (lightest..).zip(speeds) {
            table.run(&format!("set Ada/map weight={pounds} --force"));
            assert_eq!(table.value("Ada", "speed"), speed, "{strength} {pounds}");
        }
    }
}

#[test]
fn under_bx_gauntlets_bear_nothing_by_the_basic_method() {
    let mut table = equipped("bx", "human", "gauntlets of ogre power, 1600 gp");
    table.run("rules method=basic");
    assert_eq!(table.pace("Ada"), "None 120");
    assert_has(&table.refused("add Ada '1 gp'"), "1,600");
    table.run("add Ada '1 gp' --force");
    assert_eq!(table.pace("Ada"), "Overloaded 0");
}

#[test]
fn under_bx_named_gear_changes_attacks_and_saves() {
    let cases = [
        (1, "sword", "+1 1d8+1", ["19", "13", "16"]),
        (
            1,
            "sword, girdle of giant strength",
            "+1 2d8+1",
            ["12", "13", "16"],
        ),
        (
            13,
            "sword, girdle of giant strength",
            "+1 2d8+1",
            ["10", "5", "8"],
        ),
        (1, "sword, ring of weakness", "-3 1d8-3", ["19", "13", "16"]),
        (1, "sword, displacer cloak", "+1 1d8+1", ["19", "11", "14"]),
        (1, "staff of snakes", "+2 1d4+2", ["19", "13", "16"]),
        (1, "staff of wizardry", "+2 1d4+2", ["19", "13", "16"]),
    ];
    for (level, gear, wanted, figures) in cases {
        let who = format!("human class=fighter level={level} str=14");
        let table = equipped("bx", &who, gear);
        assert_eq!(attack(&table), wanted, "{gear}");
        let found = ["thac0", "save_wand", "save_spell"].map(|name| table.value("Ada", name));
        assert_eq!(found, figures, "{gear}");
    }
    let table = equipped("bx", "human str=14", "ring of weakness");
    assert_eq!(table.value("Ada", "str"), "3");
}
