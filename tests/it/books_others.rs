//! Figures of `pf2e`, `3.5`, `cairn` and `knave`, as their books give them.

use packmule::model::Item;
use packmule::words::list::List;

use crate::support::{Shell, Table, assert_has};

fn table(rules: &str, who: &str, gear: &str) -> Table {
    let add = format!("add Ada \"{gear}\" --force");
    Table::new(rules, &[&format!("new Ada {who}"), &add])
}

/// Of each attack, with `?` for a blank.
fn damage(table: &Table) -> String {
    let page = table.state.page(table.index("Ada"));
    let each = page.attacks.iter().map(|attack| match attack.damage {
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
