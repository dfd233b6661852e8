//! The figures of `5e` and `5e-2024`, as SRD 5.1 and SRD 5.2.1 give them.

use serde_json::Value;

use crate::support::{Shell, Table, assert_has};

const BOTH: [&str; 2] = ["5e", "5e-2024"];

/// Ada, with some gear. Whatever needs attuning is attuned.
fn ada(rules: &str, who: &str, gear: &str) -> Table {
    let mut table = Table::new(rules, &[&format!("new Ada {who}")]);
    for name in gear.split(", ").filter(|name| !name.is_empty()) {
        table.run(&format!("add Ada \"{name}\""));
        if field(rules, name, "attunement") == "true" {
            table.run(&format!("set \"Ada/{name}\" attuned=true"));
        }
    }
    table
}

/// What the catalogue gives, or nothing.
fn field(rules: &str, name: &str, field: &str) -> String {
    let table = Table::new(rules, &[]);
    let known = table.state.rules.catalogue.lookup(name, true).expect(name);
    let figure = known.entry.figures.get(field);
    figure.map(ToString::to_string).unwrap_or_default()
}

fn sheet(table: &Table) -> Value {
    packmule::report::json::party(&table.state, Some(table.index("Ada")))["carriers"][0].take()
}

/// The first weapon's bonus to hit and its damage: `5 1d6+3`.
fn attack(table: &Table) -> String {
    let attack = &sheet(table)["attacks"][0];
    format!("{} {}", attack["hit"], attack["damage"].as_str().unwrap())
}

#[test]
fn martial_arts_gives_dexterity_and_its_die_to_a_monks_weapons() {
    for (level, gear, in_2014, in_2024) in [
        (1, "quarterstaff", "5 1d6+3", "5 1d6+3"),
        (1, "club", "5 1d4+3", "5 1d6+3"),
        (4, "dagger", "5 1d4+3", "5 1d6+3"),
        (5, "dagger", "6 1d6+3", "6 1d8+3"),
        (10, "short sword", "7 1d6+3", "7 1d8+3"),
        (11, "short sword", "7 1d8+3", "7 1d10+3"),
        (17, "spear, dart", "9 1d10+3", "9 1d12+3"),
        (1, "greatclub", "2 1d8", "5 1d8+3"),
        (5, "scimitar", "3 1d6+3", "6 1d8+3"),
        (17, "dart", "9 1d4+3", "9 1d4+3"),
        (17, "hand crossbow", "3 1d6+3", "9 1d6+3"),
        (17, "sun blade", "11 1d8+5", "11 1d8+5"),
        (17, "long sword", "0 1d8", "0 1d8"),
        (5, "club, shield", "3 1d4", "3 1d4"),
        (5, "club, leather armour", "3 1d4", "3 1d4"),
    ] {
        let monk = format!("human class=monk level={level} str=10 dex=16");
        let attacks = BOTH.map(|rules| attack(&ada(rules, &monk, gear)));
        assert_eq!(attacks, [in_2014, in_2024], "{level} {gear}");
    }
    let strong = "human class=fighter/monk level=12/5 str=18 dex=14";
    assert_eq!(attack(&ada("5e", strong, "club")), "10 1d6+4");

    let lines = ["new Ada human class=monk level=5", "add Ada club"];
    let why = Shell::new("--rules 5e", &lines).ok("why Ada club");
    assert_has(&why, "Martial Arts: 1d6 in place of 1d4");
}

#[test]
fn each_edition_has_its_own_weapon_proficiencies() {
    for (who, weapon, is_proficient) in [
        ("human class=wizard level=1", "mace", [false, true]),
        ("human class=sorcerer level=1", "spear", [false, true]),
        ("human class=druid level=1", "short bow", [false, true]),
        ("human class=druid level=1", "scimitar", [true, false]),
        ("human class=bard level=1", "rapier", [true, false]),
        ("human class=rogue level=1", "long sword", [true, false]),
        ("human class=rogue level=1", "whip", [false, true]),
        ("human class=rogue level=1", "hand crossbow", [true, true]),
        ("human class=monk level=1", "rapier", [false, false]),
        ("dwarf class=cleric level=1", "warhammer", [true, false]),
        ("human class=cleric/rogue level=1/1", "rapier", [false; 2]),
        ("human class=wizard/cleric level=1/1", "mace", [false, true]),
        ("human class=wizard/warlock level=1/1", "mace", [true; 2]),
        ("human class=wizard/fighter level=1/1", "maul", [true; 2]),
        (
            "human class=bard/monk level=1/1",
            "short sword",
            [true, false],
        ),
    ] {
        let found = BOTH.map(|rules| sheet(&ada(rules, who, weapon))["attacks"][0]["hit"] == 2);
        assert_eq!(found, is_proficient, "{who} {weapon}");
    }
}

/// Each row is who Ada is, her gear, a figure, and what it is in 2014 and in 2024.
fn check_figures(rows: &[(&str, &str, &str, [&str; 2])]) {
    for (who, gear, figure, wanted) in rows {
        let found = BOTH.map(|rules| ada(rules, who, gear).value("Ada", figure));
        assert_eq!(found, *wanted, "{figure} of {who} with {gear}");
    }
}

#[test]
#[rustfmt::skip]
fn what_every_member_of_a_class_or_people_has_is_in_the_figures() {
    check_figures(&[
        ("human class=monk level=1", "", "speed", ["30", "30"]),
        ("human class=monk level=2", "", "speed", ["40", "40"]),
        ("human class=monk level=18", "", "speed", ["60", "60"]),
        ("human class=monk level=6", "shield", "speed", ["30", "30"]),
        ("human class=monk level=6 move=45", "", "speed", ["45", "45"]),
        ("human class=barbarian level=4", "", "speed", ["30", "30"]),
        ("human class=barbarian level=5", "half plate", "speed", ["40", "40"]),
        ("human class=barbarian level=5", "ring mail", "speed", ["30", "30"]),
        ("human class=ranger level=6", "", "speed", ["30", "40"]),
        ("human class=fighter/monk level=8/2", "", "speed", ["40", "40"]),
        ("human class=monk", "", "speed", ["30", "30"]),
        ("human class=monk level=13 con=10", "", "save_con", ["0", "0"]),
        ("human class=monk level=14 con=10", "", "save_con", ["5", "5"]),
        ("human class=rogue level=15 wis=10", "", "save_wis", ["5", "5"]),
        ("human class=rogue level=15 cha=10", "", "save_cha", ["0", "5"]),
        ("human class=paladin level=5 cha=16", "", "save_dex", ["0", "0"]),
        ("human class=paladin level=6 cha=16", "", "save_dex", ["3", "3"]),
        ("human class=paladin level=6 cha=8", "", "save_dex", ["1", "1"]),
        ("human class=paladin level=6 cha=16 max_hp=9 hp=0", "", "save_dex", ["0", "0"]),
        ("human class=paladin level=1 cha=16", "", "spell_dc", ["", "13"]),
        ("human class=ranger level=1 wis=16", "", "spell_dc", ["", "13"]),
        ("human class=ranger level=2 wis=16", "", "spell_dc", ["13", "13"]),
        ("human class=bard level=1", "", "skill_stealth", ["0", "0"]),
        ("human class=bard level=5", "", "skill_stealth", ["1", "1"]),
        ("human class=bard level=5 skills=Stealth", "", "skill_stealth", ["3", "3"]),
        ("human class=bard level=9", "", "initiative", ["2", "0"]),
        ("elf class=fighter level=1 wis=10", "", "passive_perception", ["12", "10"]),
        ("human class=barbarian/monk level=1/1 con=12 wis=16", "", "ac", ["11", "13"]),
        ("human class=wizard level=1", "shield", "ac", ["12", "10"]),
        ("human class=wizard/cleric level=1/1", "shield", "ac", ["12", "12"]),
        ("human", "shield", "ac", ["12", "12"]),
        ("human class=monk level=15", "", "daily_food", ["0", "1"]),
    ]);
    let half_orc = ada("5e", "half-orc class=fighter level=1 cha=10", "");
    assert_eq!(half_orc.value("Ada", "skill_intimidation"), "2");

    let mut trained = ada("5e-2024", "human class=wizard level=1", "shield");
    trained.run("set Ada/Shield tags=proficient");
    assert_eq!(trained.value("Ada", "ac"), "12");
}

#[test]
#[rustfmt::skip]
fn magic_gear_changes_the_figures_that_its_text_names() {
    let boots = "plate mail, boots of striding and springing";
    let wizard = "human class=wizard level=1 int=10 wis=10";
    check_figures(&[
        (wizard, "stone of good luck", "skill_arcana", ["1", "1"]),
        (wizard, "stone of good luck", "initiative", ["1", "1"]),
        (wizard, "rod of alertness", "passive_perception", ["15", "15"]),
        (wizard, "ioun stone of awareness", "passive_perception", ["10", "15"]),
        (wizard, "ioun stone of sustenance", "daily_food", ["0", "0"]),
        (wizard, "scarab of protection", "ac", ["10", "11"]),
        (wizard, "talisman of ultimate evil", "spell_attack", ["2", "4"]),
        ("human class=cleric level=1 wis=10", "talisman of pure good", "spell_attack", ["4", "4"]),
        ("halfling", boots, "speed", ["30", "30"]),
        ("human move=40", boots, "speed", ["40", "40"]),
        ("horse", "horseshoes of speed", "speed", ["90", "90"]),
        ("human", "horseshoes of speed", "speed", ["30", "30"]),
    ]);
    for (rules, pace) in [("5e", "Dragging 5"), ("5e-2024", "Dragging 30")] {
        let mut table = ada(rules, "human", boots);
        table.run("add Ada Ore weight=100 --force");
        assert_eq!(table.pace("Ada"), pace);
        assert_eq!(attack(&ada(rules, wizard, "long bow, bracers of archery")), "2 1d8+2");
    }
    assert_eq!(ada("5e variant=on", "human", boots).pace("Ada"), "Encumbered 30");

    let fighter = "human class=fighter level=1";
    for (gear, figure, wanted) in [
        ("gloves of thievery", "skill_sleight_of_hand", "5"),
        ("shield of the cavalier", "ac", "14"),
        ("thunderous greatclub", "str", "20"),
    ] {
        assert_eq!(ada("5e-2024", fighter, gear).value("Ada", figure), wanted, "{gear}");
    }
    assert_eq!(attack(&ada("5e-2024", fighter, "energy bow")), "3 1d8+1");
    assert_eq!(attack(&ada("5e-2024", wizard, "arcane staff")), "2 1d6");
}

#[test]
fn each_edition_has_its_own_magic_items() {
    for (name, figure, wanted) in [
        ("cube of force", "charges", ["36", "10"]),
        ("cube of force", "recharge", ["1d20", "1d6"]),
        ("medallion of thoughts", "charges", ["3", "5"]),
        ("medallion of thoughts", "recharge", ["1d3", "1d4"]),
        ("staff of the woodlands", "charges", ["10", "6"]),
        ("staff of the woodlands", "recharge", ["1d6+4", "1d6"]),
        ("winged boots", "charges", ["", "4"]),
        ("ioun stone of greater absorption", "charges", ["50", "20"]),
        ("periapt of health", "heals", ["", "2d4+2"]),
        ("periapt of health", "attunement", ["", "true"]),
        ("broom of flying", "attunement", ["", "true"]),
        ("cloak of the manta ray", "attunement", ["", "true"]),
        ("hammer of thunderbolts", "attunement", ["", "true"]),
        ("instant fortress", "attunement", ["", "true"]),
        ("eyes of the eagle", "attunement", ["true", ""]),
        ("ring of fire resistance", "attunement", ["true", ""]),
        ("belt of giant strength (hill)", "effect", ["str 21"; 2]),
        ("potion of healing (greater)", "heals", ["4d4+4"; 2]),
        ("spell scroll (3rd)", "value", ["", "300 gp"]),
    ] {
        let found = BOTH.map(|rules| field(rules, name, figure));
        assert_eq!(found, wanted, "{figure} of {name}");
    }
    assert_eq!(field("5e-2024", "dragon orb", "charges"), "7");
    assert_eq!(field("5e-2024", "rod of resurrection", "charges"), "5");
}

#[test]
fn a_thing_with_uses_goes_with_the_last_and_a_lasting_one_stays() {
    for rules in BOTH {
        for (name, uses) in [
            ("Healer's kit", 10),
            ("Chime of opening", 10),
            ("Scarab of protection", 12),
        ] {
            let mut table = ada(rules, "human", name);
            table.run(&format!("use \"Ada/{name}\" -n {}", uses - 1));
            assert_eq!(table.count("Ada", name), 1);
            table.run(&format!("use \"Ada/{name}\""));
            assert_eq!(table.count("Ada", name), 0);
        }
        let gear = "pearl of power, necklace of fireballs, hat of disguise";
        let mut table = ada(rules, "human", gear);
        table.run("use Ada/Pearl");
        assert_has(&table.refused("use Ada/Pearl"), "no charge");
        table.run("pass '1 day'");
        table.run("use Ada/Pearl");
        assert_has(&table.refused("use Ada/Necklace"), "`charges`");
        assert_has(&table.refused("use Ada/Hat"), "use it up");
    }
}

#[test]
fn an_efficient_quiver_has_three_compartments_and_weighs_two_pounds() {
    for rules in BOTH {
        let mut table = ada(rules, "human", "efficient quiver");
        table.run("add Ada/Efficient '40 arrows, 20 bolts, 18 javelins, 6 spears'");
        assert_eq!(table.value("Ada", "weight"), "2");
        for more in ["arrow", "javelin", "long bow", "gp"] {
            let refusal = table.refused(&format!("add Ada/Efficient '{more}'"));
            assert_has(&refusal, "over its limit");
        }
        let table = ada(rules, "human", "efficient quiver, arrow, rope");
        assert_eq!(table.gear("Ada"), "Efficient quiver[Arrow], Rope");
    }
}

#[test]
fn water_and_food_go_by_size_in_2024() {
    for (who, supply, in_five_days) in [
        ("human", "Water", 5),
        ("mule", "Water", 5),
        ("horse", "Water", 20),
        ("camel", "Water", 20),
        ("elephant", "Water", 80),
        ("human size=L", "Water", 20),
        ("human", "Rations", 5),
        ("mastiff", "Rations", 5),
        ("human size=L", "Rations", 10),
        ("horse", "Animal feed", 5),
        ("elephant", "Animal feed", 8),
    ] {
        let mut table = ada("5e-2024", who, "");
        table.run("party needs=food,water,fodder");
        table.run(&format!("add Ada '100 {supply}' --force"));
        table.run("pass '5 days'");
        assert_eq!(100 - table.count("Ada", supply), in_five_days, "{who}");
    }
}

#[test]
fn each_terrain_of_2024_has_a_fastest_pace() {
    for (way, miles) in [
        ("", 24),
        ("--pace fast", 30),
        ("--terrain 'fast through forest'", 24),
        ("--terrain 'road through forest' --pace fast", 30),
        ("--terrain grassland --pace fast", 30),
        ("--terrain forest", 24),
        ("--terrain hills --pace fast", 24),
        ("--terrain forest --pace slow", 18),
        ("--terrain 'forest road' --pace fast", 30),
        ("--terrain mountains", 18),
        ("--terrain swamp --pace slow", 18),
        ("--terrain swamp --pace fast", 18),
        ("--terrain 'road through mountains'", 24),
        ("--terrain 'mountain road' --pace fast", 24),
        ("--terrain 'mountain road' --pace slow", 18),
    ] {
        let said = ada("5e-2024", "human", "").run(&format!("travel '1 day' {way}"));
        assert_has(&said, &format!("Travelled {miles} miles"));
    }
    let mut slowed = ada("5e-2024", "human move=20", "plate mail");
    assert_has(&slowed.run("travel '1 day'"), "Travelled 18 miles");

    for (rules, left) in [("5e", 2), ("5e-2024", 3)] {
        let mut table = Table::new(rules, &["new Ada human", "add Ada '4 water'"]);
        table.run("travel '1 day' --terrain desert");
        assert_eq!(table.count("Ada", "Water"), left);
    }
}

#[test]
fn a_blowgun_adds_no_modifier_to_its_damage_in_2024() {
    let fighter = "human class=fighter level=1 dex=16";
    for (gear, wanted) in [
        ("blowgun", ["5 4", "5 1"]),
        ("sling", ["5 1d4+3", "5 1d4+3"]),
    ] {
        assert_eq!(BOTH.map(|rules| attack(&ada(rules, fighter, gear))), wanted);
    }
    let mut table = ada("5e-2024", fighter, "blowgun");
    table.run("set Ada/Blowgun plus=1");
    assert_eq!(attack(&table), "6 2");
    table.run("set Ada/Blowgun damage=1d4");
    assert_eq!(attack(&table), "6 1d4+4");
}

#[test]
fn each_class_casts_with_its_own_ability() {
    for rules in BOTH {
        for (classes, dc, bonus) in [
            ("cleric level=6", "15", "+7"),
            ("paladin/warlock level=3/3", "10", "+2"),
            (
                "wizard/cleric level=1/5",
                "12 Int, 15 Wis",
                "+4 Int, +7 Wis",
            ),
            ("wizard/bard level=1/5", "12 Int, 10 Cha", "+4 Int, +2 Cha"),
            ("bard/druid level=1/5", "15 Wis, 10 Cha", "+7 Wis, +2 Cha"),
            (
                "bard/druid/wizard level=2/2/2",
                "12 Int, 15 Wis, 10 Cha",
                "+4 Int, +7 Wis, +2 Cha",
            ),
            ("wizard/cleric level=1/5 spell_dc=17", "17 (typed)", "+4"),
        ] {
            let new = format!("new Ada human int=13 wis=18 cha=8 class={classes}");
            let page = Shell::new(&format!("--rules {rules}"), &[&new]).ok("show Ada");
            assert_has(&page, &format!("Spell DC {dc} · Spell attack {bonus} "));
        }
    }
}

#[test]
fn a_luck_blade_and_a_luckstone_need_only_be_carried() {
    for rules in BOTH {
        let gear = "luck blade, stone of good luck";
        let mut table = ada(rules, "human class=wizard level=1", gear);
        for (line, save, check) in [
            ("unequip Ada/Luck", "2", "1"),
            ("unequip Ada/Stone", "2", "1"),
            ("drop Ada/Luck", "1", "1"),
            ("set Ada/Stone attuned=false", "0", "0"),
        ] {
            table.run(line);
            assert_eq!(table.value("Ada", "save_dex"), save, "{line}");
            assert_eq!(table.value("Ada", "skill_stealth"), check, "{line}");
        }
    }
}

#[test]
fn the_sheet_says_how_to_count_giants_bane() {
    let lines = [
        "new Ada human class=fighter level=1",
        "add Ada 'belt of hill giant strength, gauntlets of ogre power, hammer of thunderbolts'",
        "set Ada/Belt attuned=true",
        "set Ada/Gauntlets attuned=true",
        "set Ada/Hammer attuned=true",
    ];
    for rules in BOTH {
        let shell = Shell::new(&format!("--rules {rules}"), &lines);
        assert_has(&shell.ok("show Ada"), "has the effect str 25.");
        shell.ok("set Ada/Hammer 'effect=str 25'");
        let page = shell.ok("show Ada");
        assert_has(&page, "Str 25 +7");
        assert!(!page.contains("Giant's Bane"), "{page}");
    }
}

#[test]
fn a_bare_plural_is_the_lot_that_the_table_lists() {
    for (typed, pounds) in [
        ("arrows", ["1"; 2]),
        ("bolts", ["1.5"; 2]),
        ("sling bullets", ["1.5"; 2]),
        ("blowgun needles", ["1"; 2]),
        ("iron spikes", ["5"; 2]),
        ("saddlebags", ["8"; 2]),
        ("saddlebag", ["4"; 2]),
    ] {
        let found = BOTH.map(|rules| ada(rules, "horse", typed).value("Ada", "weight"));
        assert_eq!(found, pounds, "{typed}");
    }
    let bullets = ada("5e-2024", "human", "firearm bullets");
    assert_eq!(bullets.value("Ada", "weight"), "2");
}

#[test]
fn a_magic_item_is_known_by_its_other_names() {
    let ac = |gear| BOTH.map(|rules| ada(rules, "human", gear).value("Ada", "ac"));
    assert_eq!(ac("elven chain"), ["14", "14"]);
    assert_eq!(ac("elven chain mail"), ["14", "17"]);

    for rules in BOTH {
        let mut table = ada(rules, "human class=wizard level=1 int=10", "");
        table.run("add Ada '+2 wand of the war mage'");
        table.run("set Ada/Wand attuned=true");
        assert_eq!(table.value("Ada", "spell_attack"), "4");
    }
}
