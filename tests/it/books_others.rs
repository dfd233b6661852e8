//! Figures of `pf2e`, `3.5`, `cairn` and `knave`, as their books give them.

use packmule::model::Item;
use packmule::parse::list::List;

use crate::support::{Shell, Table, assert_has};

fn table(rules: &str, who: &str, gear: &str) -> Table {
    let add = format!("add Ada \"{gear}\" --force");
    Table::new(rules, &[&format!("new Ada {who}"), &add])
}

/// Of each attack, with `?` for a blank.
fn damage(table: &Table) -> String {
    let page = table.state.page(table.index("Ada"));
    let usual = page.attacks.iter().filter(|one| one.label == one.name);
    let each = usual.map(|attack| match attack.damage {
        Some(dice) => dice.to_string(),
        None => "?".to_string(),
    });
    each.collect::<Vec<_>>().join(" ")
}

/// Everything that the reading stores on each item.
fn read(rules: &str, text: &str) -> String {
    let table = Table::new(rules, &[]);
    let list = List::parse(&table.state.rules, text, &[]).unwrap();
    let described = |item: &Item| {
        let mut parts = vec![item.count.to_string(), item.name.clone()];
        parts.extend(item.figures.iter().map(|(key, is)| format!("{key}={is}")));
        parts.extend(item.tags.iter().map(|tag| format!("#{tag}")));
        parts.extend((!item.note.is_empty()).then(|| format!("<{}>", item.note)));
        parts.join(" ")
    };
    list.items().map(described).collect::<Vec<_>>().join("; ")
}

#[test]
fn pathfinder_damage_takes_strength_and_striking_but_no_potency() {
    for (strength, gear, dice) in [
        ("+4", "+1 longsword, dagger", "1d8+4 1d4+4"),
        ("+4", "greatsword", "1d12+4"),
        ("+3", "dart, javelin, shuriken", "1d4+3 1d6+3 1d4+3"),
        ("+3", "longbow, crossbow, blowgun", "1d8 1d8 1"),
        ("+3", "composite longbow, sling", "1d8+1 1d6+1"),
        ("-1", "composite shortbow, shortbow", "1d6-1 1d6"),
        ("-3", "halfling sling staff", "1d10-3"),
        ("+0", "+1 shortbow, 10 arrows +1", "1d6"),
        ("+4", "+1 striking longsword", "2d8+4"),
        ("+4", "+2 Greater Striking rapier", "3d6+4"),
        ("+4", "major striking cold iron maul +3", "4d12+4"),
    ] {
        let table = table("pf2e", &format!("human str={strength}"), gear);
        assert_eq!(damage(&table), dice, "{strength}: {gear}");
    }
    let mut table = table("pf2e", "human str=+2", "bastard sword");
    for (setting, dice) in [
        ("'name=+1 Striking Flaming Blade'", "2d8+2"),
        ("damage=1d12", "2d12+2"),
        ("damage_dice=3", "3d12+2"),
    ] {
        let name = table.state.party.carriers[0].items[0].name.clone();
        table.run(&format!("set 'Ada/{name}' {setting}"));
        assert_eq!(damage(&table), dice, "{setting}");
    }
}

#[test]
fn pathfinder_bulk_of_what_is_out_of_the_ordinary() {
    for (who, gear, bulk) in [
        ("human", "mithral longsword, mithral dagger", "0.2"),
        ("human", "dawnsilver greatsword", "1"),
        ("human", "leather armor, explorer's clothing", "1.1"),
        ("human", "saddlebags with 2 crowbars", "1.2"),
        ("pony", "saddlebags with 2 crowbars", "0.1"),
        ("horse", "heavy barding", "8"),
        ("horse", "large light barding", "4"),
        ("monster size=T", "10 pitons", "1"),
    ] {
        assert_eq!(
            table("pf2e", who, gear).value("Ada", "bulk"),
            bulk,
            "{gear}"
        );
    }
    for (strength, pace) in [("+2", "Unencumbered 20"), ("+3", "Unencumbered 25")] {
        let mut table = table("pf2e", &format!("human str={strength}"), "full plate");
        table.run("set Ada/Full tags=mithral");
        assert_eq!([table.value("Ada", "bulk"), table.pace("Ada")], ["3", pace]);
    }
}

#[test]
fn damage_in_3_5_goes_by_strength_hands_and_size() {
    for (who, gear, dice) in [
        ("human str=17", "longsword +1, dagger", "1d8+4 1d4+3"),
        ("human str=17", "greatsword", "2d6+4"),
        ("human str=18", "greataxe", "1d12+6"),
        ("human str=6", "greataxe", "1d12-2"),
        ("human str=16", "sling, dart, javelin", "1d4+3 1d4+3 1d6+3"),
        ("human str=16", "longbow, composite shortbow", "1d8 1d6"),
        ("human str=8", "longbow, light crossbow", "1d8-1 1d8"),
        ("human", "longbow +1, 20 arrows +2", "1d8+2"),
        ("human", "longbow +3, 20 arrows +2", "1d8+3"),
        ("human", "silvered dagger", "1d4-1"),
        ("halfling", "longsword, greatsword, scythe", "1d6 1d10 1d6"),
        ("gnome", "shuriken, net", "1 ?"),
        ("monster size=L", "longsword, greataxe", "2d6 3d6"),
        ("monster size=T", "longsword, shuriken", "1d4 ?"),
        ("monster size=H", "longsword", "?"),
    ] {
        assert_eq!(damage(&table("3.5", who, gear)), dice, "{who}: {gear}");
    }
    let mut table = table("3.5", "halfling str=16", "composite longbow");
    for (setting, dice) in [
        ("strength_rating=2", "1d6+2"),
        ("strength_rating=4", "1d6+3"),
        ("damage=1d8", "1d8+3"),
    ] {
        table.run(&format!("set Ada/Composite {setting}"));
        assert_eq!(damage(&table), dice, "{setting}");
    }
}

#[test]
fn gear_in_3_5_goes_by_size_and_metal() {
    for (who, gear, pounds) in [
        ("monster size=L", "longsword, chainmail, torch", "89"),
        ("monster size=H", "chainmail", "200"),
        ("monster size=T", "chainmail", "4"),
        ("horse", "longsword, chainmail", "44"),
        ("human", "mithral longsword", "2"),
        ("gnome", "mithral longsword", "1"),
        ("human", "a pair of gauntlets", "2"),
        ("human", "tankard", "1"),
        ("human", "handy haversack with 10 ropes", "5"),
        ("human", "efficient quiver with 60 arrows", "2"),
    ] {
        let table = table("3.5", who, gear);
        assert_eq!(table.value("Ada", "weight"), pounds, "{who}: {gear}");
    }
    for (armour, pace) in [("Breastplate", "Light 30"), ("Half plate", "Light 20")] {
        let mut table = table("3.5", "human", armour);
        table.run(&format!("set 'Ada/{armour}' tags=mithral"));
        assert_eq!(table.pace("Ada"), pace);
    }
    let table = table("3.5", "halfling", "backpack, 16 torches");
    assert_eq!(table.gear("Ada"), "*Backpack[15 Torch], Torch");
}

#[test]
fn each_game_has_its_own_way_to_fall() {
    for (rules, who, setting, state) in [
        ("3.5", "human", "hp=0", "up"),
        ("3.5", "human", "hp=-1", "down"),
        ("3.5", "human", "hp=-9", "down"),
        ("3.5", "human", "hp=-10", "dead"),
        ("knave", "human", "hp=1", "up"),
        ("knave", "human", "hp=0", "down"),
        ("knave", "human", "hp=-1", "dead"),
        ("pf2e", "human", "hp=0", "down"),
        ("pf2e", "horse", "hp=0", "down"),
        ("pf2e", "monster", "hp=0", "dead"),
        ("cairn", "human", "hp=0", "up"),
        ("cairn", "human", "dex=0", "down"),
        ("cairn", "human", "wil=0", "down"),
        ("cairn", "human", "str=0", "dead"),
    ] {
        let new = format!("new Ada {who} {setting}");
        let shell = Shell::new(&format!("--rules {rules}"), &[&new]);
        assert_eq!(shell.sheet("Ada")["state"], state, "{rules}: {new}");
    }
    let disabled = Table::new("3.5", &["new Ada human hp=0"]);
    assert_eq!(disabled.pace("Ada"), "Light 15");
}

#[test]
fn a_night_heals_what_the_book_says() {
    for (rules, stats, healed) in [
        ("3.5", "level=3", "4"),
        ("3.5", "class=fighter/rogue level=3/2", "6"),
        ("3.5", "", "1"),
        ("pf2e", "level=3 con=+2", "7"),
        ("pf2e", "level=3 con=-1", "4"),
        ("knave", "con=13", "8"),
    ] {
        let new = format!("new Ada human max_hp=30 hp=1 {stats}");
        let table = Table::new(rules, &[&new, "add Ada rations", "rest"]);
        assert_eq!(table.value("Ada", "hp"), healed, "{rules}: {stats}");
    }
}

#[test]
fn what_has_uses_is_not_gone_after_one() {
    for (rules, gear, path, said) in [
        ("3.5", "healer's kit", "Healer", "9 uses left"),
        ("3.5", "disguise kit", "Disguise", "9 uses left"),
        ("3.5", "wand of web", "wand", "49 left"),
        ("pf2e", "magic wand", "Magic", "0 left"),
        ("knave", "spellbook", "Spellbook", "0 left"),
        (
            "cairn",
            "Leech (restores 1 STR, 3 uses)",
            "Leech",
            "2 uses left",
        ),
    ] {
        let mut table = table(rules, "human", gear);
        assert_has(&table.run(&format!("use Ada/{path}")), said);
        if said == "0 left" {
            assert_has(&table.run("pass '1 day'"), "0 → 1");
        }
    }
}

#[test]
fn brackets_are_read_in_the_rule_sets_own_words() {
    for (text, items) in [
        ("iron pot (bulky)", "1 iron pot #bulky"),
        ("Badge (_petty_)", "1 Badge #petty"),
        ("2 awls (d6)", "2 awls damage=1d6"),
        ("awl (d6) x2", "2 awl damage=1d6"),
        ("awl (d6) (petty) @3", "1 awl damage=1d6 value=3 gp #petty"),
        ("Maul (d10 damage, bulky)", "1 Maul damage=1d10 #bulky"),
        ("Hammer (d6)", "1 Hammer damage=1d6"),
        ("Jerkin (1 Armor)", "1 Jerkin armour_class=1"),
        ("Cap (+1 Armor, dim)", "1 Cap armour_class=1 <dim>"),
        ("Salve (1 use)", "1 Salve charges=1 #consumable"),
        ("Torch (2 uses)", "1 Torch charges=2"),
        (
            "Twin Daggers (d6+d6, bulky)",
            "1 Twin Daggers #bulky <d6+d6>",
        ),
        ("Rope (50ft, bulky)", "2 Rope #bulky"),
        ("Idol (bulky, 60gp)", "1 Idol value=60 gp #bulky"),
        ("Arm (petty when worn)", "1 Arm #petty <petty when worn>"),
        // What the catalogue says already is not stored again.
        ("Rations (3 uses)", "1 Rations"),
        ("Long Sword (d10, bulky)", "1 Long sword"),
        ("Brigandine (1 Armor, bulky)", "1 Brigandine"),
        // These are no remarks of the game's.
        ("Donkey (+4 slots)", "1 Donkey (+4 slots)"),
        ("Snare (d6 STR damage)", "1 Snare (d6 STR damage)"),
        ("Idol (small)", "1 Idol (small)"),
        ("awl (3)", "3 awl"),
        (
            "sack (torch, awl (d6))",
            "1 Sack; 1 Torch; 1 awl damage=1d6",
        ),
    ] {
        assert_eq!(read("cairn", text), items);
    }
    for (text, items) in [
        ("Glaive (d8, 2 slots)", "1 Glaive damage=1d8 slots=2"),
        ("Sword (d8 damage, 2 slots, 1 hand)", "1 Sword <1 hand>"),
        ("Torches, 5, Chain, 10ft", "5 Torch; 1 Chain (10 ft)"),
        ("Tent (3 man)", "1 Large tent"),
        ("Pot (bulky)", "1 Pot (bulky)"),
    ] {
        assert_eq!(read("knave", text), items);
    }
    assert_eq!(read("5e", "Blade (1d8+3)"), "1 Blade (1d8+3)");
}

#[test]
fn a_house_rule_has_its_own_words_in_brackets() {
    let shell = Shell::new("--rules cairn", &["new Ada human"]);
    shell.write(
        "rules.ron",
        r#"(
            extends: "cairn",
            tags: {"huge": ()},
            fields: {"notches": (type: Whole), "cursed": (type: Flag)},
            exceptions: {"gear_slots": [(when: "item.huge or named('big iron')", each: 3)]},
        )"#,
    );
    shell.ok("add Ada 'Idol (huge, cursed, 2 notches), Big iron pot, Big ironing board'");
    let shown = shell.ok("show Ada");
    assert_has(&shown, "Idol (notches 2, cursed)");
    assert_has(&shown, "Slots 7 of 10");
}

#[test]
fn cairns_notation_fills_slots_and_makes_weapons() {
    let gear = "mitts (petty), great club (bulky), cloak (bulky), tent (petty), bone knife (d6)";
    let laden = table("cairn", "human", gear);
    assert_eq!([laden.value("Ada", "slots"), damage(&laden)], ["5", "1d6"]);
    let packed = table("cairn", "human", "backpack, 7 rope, Jerkin (1 Armor)");
    assert_eq!(packed.gear("Ada"), "*Backpack[6 Rope], *Jerkin, Rope");
}

#[test]
fn fatigue_as_gear_fills_slots_until_a_long_rest() {
    let mut table = table("cairn", "human fatigue=1", "backpack, rope, fatigue");
    table.run("add Ada '2 fatigue'");
    assert_eq!(table.gear("Ada"), "*Backpack[Rope], 3 Fatigue");
    table.run("rest --short");
    assert_eq!(table.value("Ada", "slots"), "5");
    assert_has(&table.run("rest"), "fatigue cleared");
    assert_eq!(table.value("Ada", "slots"), "1");
    table.run("add Ada fatigue");
    table.run("pass 16 hours");
    assert_has(&table.run("rest"), "fatigue cleared");
    assert_eq!(table.gear("Ada"), "*Backpack[Rope]");
}

fn assert_paces(rules: &str, cases: &[(&str, &str, &str)]) {
    for (who, gear, pace) in cases {
        assert_eq!(table(rules, who, gear).pace("Ada"), *pace, "{who}: {gear}");
    }
}

#[test]
fn barbarians_and_monks_are_faster_in_3_5() {
    let (barbarian, monk) = ("human class=barbarian", "human class=Monk level=6");
    let boots = "boots of striding and springing";
    assert_paces(
        "3.5",
        &[
            (barbarian, "leather", "Light 40"),
            (barbarian, "scale mail", "Light 30"),
            (barbarian, "4 ropes", "Medium 30"),
            (barbarian, "7 ropes", "Heavy 20"),
            (barbarian, "banded mail", "Medium 20"),
            (barbarian, "mithral banded mail", "Light 30"),
            (barbarian, boots, "Light 50"),
            ("dwarf class=barbarian", "scale mail", "Light 30"),
            ("dwarf class=barbarian", "full plate", "Medium 20"),
            ("human class=barbarian move=40", "torch", "Light 40"),
            (monk, "kama", "Light 50"),
            (monk, "leather", "Light 30"),
            (monk, "buckler", "Light 30"),
            (monk, "4 ropes", "Medium 20"),
            (monk, boots, "Light 50"),
            ("human class=monk level=2", "kama", "Light 30"),
            ("human class=monk level=21", "kama", "Light 100"),
            ("dwarf class=monk level=21", "kama", "Light 85"),
            ("human class=fighter level=6", boots, "Light 40"),
        ],
    );
}

#[test]
fn three_pathfinder_classes_are_faster_from_level_3() {
    for (class, level, gear, feet) in [
        ("monk", 2, "torch", 25),
        ("monk", 3, "explorer's clothing", 35),
        ("monk", 7, "torch", 40),
        ("monk", 7, "+1 resilient leather armor", 25),
        ("monk", 7, "boots of bounding", 45),
        ("barbarian", 2, "torch", 25),
        ("barbarian", 3, "hide", 25),
        ("barbarian", 3, "leather", 30),
        ("swashbuckler", 10, "leather", 30),
        ("swashbuckler", 11, "leather", 35),
        ("fighter", 14, "greater boots of bounding", 35),
    ] {
        let who = format!("human class={class} level={level}");
        assert_paces("pf2e", &[(&who, gear, &format!("Unencumbered {feet}"))]);
    }
}

#[test]
fn pathfinder_reads_the_modifiers_of_its_greatest_and_least_monsters() {
    for modifier in ["-5", "+8", "+10", "+12"] {
        let table = table("pf2e", &format!("monster str={modifier}"), "piton");
        let unsigned = modifier.trim_start_matches('+');
        assert_eq!(table.value("Ada", "str_mod"), unsigned);
    }
}

#[test]
fn pathfinder_bulk_of_barding_darts_and_chair_storage() {
    let both = "backpack with (2 chains), chair storage with (2 chains)";
    for (who, gear, bulk) in [
        ("warhorse", "light barding", "4"),
        ("pony", "light barding", "2"),
        ("human", "10 blowgun darts", "0.1"),
        ("human", "chair storage with (3 chains)", "1"),
        ("human", both, "2"),
    ] {
        let table = table("pf2e", who, gear);
        assert_eq!(table.value("Ada", "bulk"), bulk, "{who}: {gear}");
    }
}

#[test]
fn gear_in_3_5_is_known_as_the_book_prints_it() {
    for (gear, pounds) in [
        ("Backpack (empty)", "2"),
        ("Pouch, belt (empty)", "0.5"),
        ("Rations, trail (per day)", "1"),
        ("3 Oil (1-pint flask)", "3"),
        ("Feed (per day)", "10"),
        ("Fishing net, 25 sq. ft.", "5"),
        ("masterwork cold iron longsword", "4"),
        ("masterwork thieves' tools", "2"),
        ("gauntlets of ogre power", "4"),
    ] {
        let table = table("3.5", "human", gear);
        assert_eq!(table.value("Ada", "weight"), pounds, "{gear}");
        assert_eq!(table.state.party.carriers[0].items.len(), 1, "{gear}");
    }
    let gear = "gauntlets of ogre power, mwk longsword, alchemical silver dagger";
    assert_eq!(damage(&table("3.5", "human str=14", gear)), "1d8+3 1d4+2");
}

#[test]
fn a_load_in_3_5_does_not_hide_that_armour_may_be_worse() {
    for (gear, is_said) in [("full plate", true), ("leather, 2 ropes", false)] {
        let add = format!("add Ada '{gear}'");
        let shown = Shell::new("--rules 3.5", &["new Ada human", &add]).ok("show Ada");
        assert_has(&shown, "max Dex +3, checks -3");
        assert_eq!(shown.contains("armour's if worse"), is_said, "{gear}");
    }
}

#[test]
fn someone_small_drinks_half_as_much_in_3_5() {
    for (kind, pounds_left) in [("human", "0"), ("halfling", "16")] {
        let mut table = table("3.5", kind, "4 water");
        table.run("party needs=water");
        table.run("pass '4 days'");
        assert_eq!(table.value("Ada", "weight"), pounds_left, "{kind}");
    }
}

#[test]
fn a_line_of_knaves_or_cairns_price_list_is_one_thing_at_its_price() {
    for (rules, gear, slots, worth) in [
        ("knave", "Eggs, 24", 1, 1),
        ("knave", "Lamp Oil, 4 hours", 1, 5),
        ("knave", "Cider, 4 gallons", 1, 1),
        ("knave", "normal sword", 2, 10),
        ("cairn", "normal sword", 1, 10),
        ("cairn", "Trap (d6 STR damage)", 1, 35),
        ("cairn", "Common Tools (Hammer, Shovel, etc.)", 1, 10),
    ] {
        let add = format!("add Ada \"{gear}\"");
        let shell = Shell::new(&format!("--rules {rules}"), &["new Ada human", &add]);
        let sheet = shell.sheet("Ada");
        assert_eq!(sheet["values"]["slots"], slots, "{rules}: {gear}");
        assert_eq!(sheet["worth"], worth, "{rules}: {gear}");
    }
}

#[test]
fn armour_named_for_its_metal_is_worn_and_weighed() {
    for (rules, gear, measure, amount, pace) in [
        ("3.5", "mithral breastplate", "weight", "15", "Light 30"),
        ("3.5", "mithral full plate", "weight", "25", "Light 20"),
        ("3.5", "masterwork scale mail", "weight", "30", "Light 20"),
        ("3.5", "adamantine breastplate", "weight", "30", "Light 20"),
        ("pf2e", "mithral full plate", "bulk", "3", "Unencumbered 20"),
        (
            "pf2e",
            "resilient scale mail",
            "bulk",
            "2",
            "Unencumbered 20",
        ),
    ] {
        let table = table(rules, "human", gear);
        let found = [table.value("Ada", measure), table.pace("Ada")];
        assert_eq!(found, [amount, pace], "{rules}: {gear}");
    }
}
