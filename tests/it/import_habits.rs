//! Habits of real players' notes: how they count, group and place their gear.

use crate::support::{Shell, Table, assert_has, assert_imports};

const SHEET: &str = "# Bram\nClass: Fighter 3\nRace: Human\nSTR 15, DEX 12, CON 14\n";

fn bram_with(rest: &str) -> String {
    let mut table = Table::new("5e", &[]);
    table.import("bram.md", &format!("{SHEET}{rest}")).unwrap();
    table.gear("Bram")
}

#[test]
fn a_number_before_a_name_may_be_a_count_a_size_a_price_or_uses() {
    assert_imports(&[
        ("## Gear\n- x3 Candle", "3 Candle", 0),
        (
            "| Item | Value |\n|-|-|\n| 2 dozen candles | |",
            "24 Candle",
            0,
        ),
        ("## Gear\n- 3 person odd tent", "3 person odd tent", 0),
        ("## Gear\n- 6-foot odd planks", "6-foot odd planks", 0),
        ("## Gear\n- 7 uses of healer's kit", "Healer's kit", 0),
        ("## Gear\n- Healer's kit (7)", "Healer's kit", 0),
        ("## Gear\n- Rope\n- Healer's kit (2)", "Rope", 1),
    ]);
}

#[test]
fn a_worth_is_read_however_it_is_put() {
    for (text, worth) in [
        ("## Gear\n- 300 gold worth of gems", "300"),
        ("## Gear\n- 40gp of odd dust", "40"),
        ("| Item | Cost |\n|-|-|\n| Odd cloth | Harbour: 3G |", "3"),
        (
            "| Item | Notes |\n|-|-|\n| Odd hats x3 | worth ~4gp each if sold |",
            "12",
        ),
    ] {
        let shell = Shell::new("--rules 5e", &["new Ada human"]).with_file("gear.md", text);
        shell.ok("import gear.md");
        assert_has(&shell.ok("show Ada"), &format!("Worth {worth} gp in all"));
    }
}

#[test]
fn a_name_ends_where_its_remarks_begin() {
    assert_imports(&[
        (
            "## Gear\n- Odd charm (red) +5 to grip 13 to resist",
            "Odd charm",
            0,
        ),
        ("## Gear\n- magical (round) locket", "magical locket", 0),
        (
            "## Gear\n- magical (round) \u{a0}locket (é)",
            "magical locket",
            0,
        ),
        ("## Gear\n- Odd charm\t\tAC +1", "Odd charm", 0),
        ("## Gear\n- Comb/razor/towel", "Comb, razor, towel", 0),
        (
            "## Gear\n- Rope\n- Odd little stove with a flask of oil",
            "Rope",
            1,
        ),
        (
            "| Item |\n|-|\n| Odd vest (2/3 uses; adds 1d6 to any burn) |",
            "Odd vest",
            0,
        ),
        (
            "| Item |\n|-|\n| 3 opals, 2 geodes |",
            "3 opals, 2 geodes",
            0,
        ),
    ]);
}

#[test]
fn a_title_a_label_or_ruled_lines_may_say_what_gear_is_in() {
    assert_imports(&[
        (
            "## Gear\n| Sack | Qty |\n|-|-|\n| Sack | 1 |\n| Tent | 2 |",
            "Sack[2 Tent]",
            0,
        ),
        (
            "| Item |\n|-|\n| Soap |\n|--|\n| Sack |\n|--|\n| Bell |\n|--|\n| Chalk |",
            "Soap, Sack[Bell], Chalk",
            0,
        ),
        (
            "# Gear\n- Odd stuff (in sack)\n  - Bell\n  - Soap",
            "Sack[Bell, Soap]",
            0,
        ),
        ("# Gear\n## Bandolier\n- 2 vials", "Bandolier[2 Vial]", 0),
        (
            "# Gear\n- Explorer's pack\n  - Backpack\n  - 4 tents",
            "*Backpack[4 Tent]",
            0,
        ),
        (
            "# Sack\nOda:\n- Bell\n\nWick:\n- Soap",
            "Sack[Bell, Soap]",
            0,
        ),
    ]);
}

#[test]
fn gear_that_is_kept_elsewhere_makes_a_stash() {
    let mut table = Table::new("5e", &["new Ada human"]);
    let text = "# Gear\n- Rope\n## Odd chest (on the ship)\n- Tent";
    assert_has(
        &table.import("gear.md", text).unwrap(),
        "Odd chest, a new stash",
    );
    assert_eq!(table.gear("Ada"), "Rope");
}

#[test]
fn a_row_whose_figures_do_not_settle_it_is_unsure() {
    assert_imports(&[
        (
            "| Item | Notes |\n|-|-|\n| Rope | |\n| Chalk | 10 |",
            "Rope",
            1,
        ),
        ("item,qty,value\nRope,1,\nCoins,1,500", "Rope", 1),
        (
            "item,qty,value,total value\nRope,1,1,1\nOdd idol,1,15,200",
            "Rope",
            1,
        ),
        ("item,qty,value\nRope,1,\nExplorer's pack,1,9", "Rope", 1),
        ("item,notes\nRope,\nOdd ring,on Llewellyn", "Rope", 1),
        ("# Gear\n- Rope\n## Potion 2\nIt is grey.", "Rope", 1),
    ]);
}

#[test]
fn a_rare_thing_that_is_listed_as_shared_and_as_owned_comes_in_once() {
    let mut table = Table::new("5e", &["new Ada human"]);
    let text = "# Loot\n- Robe of eyes\n## Ada\n- Robe of eyes";
    table.import("loot.md", text).unwrap();
    assert_eq!(table.count("Ada", "Robe of eyes"), 1);
}

#[test]
fn a_run_of_things_is_a_list_without_bullets() {
    assert_imports(&[(
        "# Gear\nBell\nSoap\nChalk\nWhatsit\nLadder\nSack\n    Candle",
        "Bell, Soap, Chalk, Whatsit, Ladder, Sack[Candle]",
        0,
    )]);
}

#[test]
fn a_sheets_arms_may_stand_only_beside_its_figures() {
    for (rest, gear) in [
        ("AC: 16 (breastplate, shield)", "*Breastplate, *Shield"),
        ("AC: 12 (17 with shield)", ""),
        (
            "AC: 15 (breastplate)\n## Gear\n- Breastplate",
            "*Breastplate",
        ),
        (
            "AC: 15 (breastplate)\n## Gear\n- Odd drake armour",
            "Odd drake armour",
        ),
        ("HP: 9; Attacks: dagger, +2, 1d4", "*Dagger"),
        (
            "## Urchin\n- Disguise kit, thieves' tools\n- Bell, soap, chalk",
            "Bell, Soap, Chalk",
        ),
    ] {
        assert_eq!(bram_with(rest), gear, "{rest}");
    }
    assert_imports(&[("# Gear\n- Rope\n\nAC: 15 (breastplate)", "Rope", 0)]);
}

#[test]
fn arms_that_a_sheet_does_not_pick_as_equipped_are_spare() {
    let rest = "## Gear\n- Chain shirt\n- Spear\n- Dagger\n## Equipped\n- Dagger";
    assert_eq!(bram_with(rest), "Chain shirt, Spear, *Dagger");
}

#[test]
fn a_sheets_figures_may_be_in_boxes_and_its_class_in_a_heading() {
    let mut table = Table::new("5e", &[]);
    let text = "# Vess\n<div>\n<div><b>HP</b>: 27</div>\n<div hidden>XP: 9</div>\n</div>\n\n\
                Attributes: STR 13 DEX 12 CON 14\n## Druid features\n- Wild shape";
    let said = table.import("vess.md", text).unwrap();
    assert_has(&said, "No race, level, Intelligence");
    for (stat, value) in [("max_hp", "27"), ("str", "13"), ("xp", "")] {
        assert_eq!(table.value("Vess", stat), value);
    }
}

#[test]
fn a_games_own_words_count_in_a_heading_and_a_short_title() {
    let mut table = Table::new("cairn", &["new Ada human"]);
    let text = "# Gear\n- Torches (3)\n## Petty items\n- Odd pin";
    assert_has(&table.import("gear.md", text).unwrap(), "Left out 1 line");
    assert_eq!(table.value("Ada", "slots"), "0");

    let mut table = Table::new("pf2e", &["new Ada human"]);
    table
        .import("gear.md", "| Item | Blk |\n|-|-|\n| Odd case | 2 |")
        .unwrap();
    assert_eq!(table.value("Ada", "bulk"), "2");
}

#[test]
fn a_members_name_in_a_remark_holds_though_the_rest_is_sent_to_another() {
    let shell = Shell::new("--rules 5e", &["new Ada human", "new Wick human"])
        .with_file("loot.md", "- Rope\n- Lute (Wick)");
    shell.ok("import loot.md --to Ada");
    assert_has(&shell.ok("show Wick"), "Lute");
    assert_has(&shell.ok("show Ada"), "Rope");
}

#[test]
fn under_its_owner_a_things_make_is_not_taken_for_a_holder() {
    assert_imports(&[(
        "# Loot\n## Ada\n- Lute (Vessic)\n- Talk with Wolves ring",
        "Lute, Talk with Wolves ring",
        0,
    )]);
}

#[test]
fn a_bracket_may_count_flasks_or_single_pieces() {
    assert_imports(&[
        ("# Gear\n- Odd tar (2 flasks, sticky)", "2 Odd tar", 0),
        ("# Gear\n- Bell\n- Odd kit (6 vials)", "Bell", 1),
        ("# Gear\n- arrows, barbed (x1)", "Arrow", 0),
        ("# Gear\n- Odd book: (half read)", "Odd book", 0),
        ("# Gear\n- Odd book- tells of the war", "Odd book", 0),
        (
            "# Gear\n- Bell\n- Potion of flying fins ready in 7 days",
            "Bell",
            1,
        ),
    ]);
}

#[test]
fn charges_may_be_cut_short_or_called_what_is_left() {
    for text in [
        "# Gear\n- Wand of sparks (29 ch)",
        "# Gear\n- Wand of sparks (29 left)",
        "| Item |\n|-|\n| Wand of sparks (29 left) |",
    ] {
        let shell = Shell::new("--rules 3.5", &["new Ada human"]).with_file("gear.md", text);
        shell.ok("import gear.md");
        let wand = &shell.sheet("Ada")["items"][0];
        assert_eq!([&wand["count"], &wand["charges"]], [1, 29], "{text}");
    }
}

#[test]
fn an_unknown_kit_comes_in_by_its_parts_unless_it_has_a_weight() {
    assert_imports(&[
        (
            "# Gear\n- Seer's kit: This kit includes a bell, candles (3), and soap.",
            "Bell, 3 Candle, Soap",
            0,
        ),
        (
            "| Item | Weight | Notes |\n|-|-|-|\n| Odd kit | 2 | Pot, bowl, cup, bell |",
            "Odd kit",
            0,
        ),
    ]);
}

#[test]
fn a_remark_may_say_what_a_thing_is() {
    assert_imports(&[
        ("# Gear\n- Odd spade (counts as a club)", "*Odd spade", 0),
        (
            "# Gear\n- Odd cane (counts as a quaterstaff)",
            "*Odd cane",
            0,
        ),
        ("# Gear\n- Biter (battleaxe)", "*Biter", 0),
        ("# Gear\n- Odd whetstone (dagger)", "Odd whetstone", 0),
        (
            "# Gear\n- Ring (from the mill) -> ring of swimming (attuned)",
            "*Ring of swimming",
            0,
        ),
    ]);
}

#[test]
fn front_matter_may_base_a_named_thing_on_a_plain_one() {
    let text = "---\ngear:\n  - extends: Spear\n    title: Thorn\n    magical_modifier: 2\n  - extends: Spear\n---";
    assert_imports(&[(text, "*Thorn, *Spear", 0)]);
    let shell =
        Shell::new("--rules 5e", &["new Ada human class=fighter"]).with_file("gear.md", text);
    shell.ok("import gear.md");
    assert_has(&shell.ok("show Ada"), "1d6+2");
}

#[test]
fn a_sheet_may_give_its_race_in_passing_and_change_its_abilities_in_words() {
    let mut table = Table::new("5e", &[]);
    let text = "# Vess\nSTR +1(+13), DEX 12, CON 14, WIS 8\n\nI raised Wisdom by one.\n\n\
                Skills:\n- Perception (from elf)\n\nGear:\n- Spear (from dwarf)";
    let said = table.import("vess.md", text).unwrap();
    assert_has(&said, "a new elf");
    assert_has(&said, "Line 4 tells of a change to the abilities");
    assert_eq!(table.value("Vess", "str"), "13");
}

#[test]
fn the_lines_under_a_heading_describe_its_thing() {
    let gear =
        |under: &str| format!("# Gear\n## Silver buttons\n{under}\n## Brass bell\nIt is loud.");
    assert_imports(&[
        (
            &gear("Quantity: 8 buttons\nValue: 2 gp"),
            "8 Silver buttons, Brass bell",
            0,
        ),
        (&gear("Type: trinket\nStatus: SOLD"), "Brass bell", 1),
        (
            "# Gear\n## Brass bell\nIt is loud.\n\n**Brass horn**\n\nIt is louder.",
            "Brass bell, Brass horn",
            0,
        ),
        ("# Gear\n- Soap\n- Bell\n  - Status: sold", "Soap", 1),
        (
            "# Gear\n- Soap\n## Brass bell (sold)\n- Parts: clapper, cord",
            "Soap",
            0,
        ),
        ("# Coinage\n## Total\n- 357 gp", "357 gp", 0),
    ]);
}

#[test]
fn front_matter_may_nest_a_things_name_and_its_tags() {
    assert_imports(&[
        (
            "---\ngear:\n  first:\n    name: Spear\n    tags:\n      - long\n    notes: bent\n  second:\n    name: Bell\n---",
            "*Spear, Bell",
            0,
        ),
        (
            "---\ngear:\n  - slot: hand\n    item: spear-plus-1\n---",
            "*spear +1",
            0,
        ),
        (
            "---\ngear:\n  soap: 2\n  arrows:\n    quiver: 22\n---",
            "2 Soap",
            1,
        ),
    ]);
}

#[test]
fn ammunition_with_no_count_and_no_usual_bundle_is_unsure() {
    let mut table = Table::new("bx", &["new Ada human"]);
    let said = table
        .import("gear.md", "- Spear\n- Quiver of arrows")
        .unwrap();
    assert_has(&said, "It does not say how many");
}

#[test]
fn a_sheet_that_may_have_another_name_race_or_level_says_so() {
    let mut table = Table::new("5e", &[]);
    let text = "# Vess\nSTR 13, DEX 12, CON 14\n\nRace: Human / Elf\n\n1. Paladin 1\n2. Paladin 2\n# Gear\n- Bell";
    let said = table.import("glider.md", text).unwrap();
    assert_has(&said, "Line 1 may mean that the name is Vess.");
    assert_has(&said, "Line 4 names the race elf too");
    assert_has(&said, "Line 7 gives level 2");
}

#[test]
fn counts_and_coins_may_be_set_apart_by_strokes_and_stops() {
    assert_imports(&[
        ("- Arrows (17/20)", "17 Arrow", 0),
        ("PP/GP/SP: 2/15/0", "2 pp, 15 gp", 0),
        ("Gold: 1.5k", "1500 gp", 0),
        (
            "bell, soap, chalk, tent, ladder. 14gp",
            "Bell, Soap, Chalk, Tent, Ladder, 14 gp",
            0,
        ),
        (
            "- [[Gauntlets of Ogre Power|Gauntlets]]",
            "*Gauntlets of ogre power",
            0,
        ),
        (
            "| Item |\n|-|\n| Wand of magic missiles(5) |",
            "Wand of magic missiles",
            0,
        ),
        ("# Gear\n- Bell\n- Warhorse \"Bucket\"", "Bell", 0),
    ]);
}

#[test]
fn a_sheet_in_cells_may_have_its_name_in_the_first_row() {
    let mut table = Table::new("5e", &[]);
    let text = "Character Name,Zed Ash,\nRace,Elf,\nClass,Wizard 3,\n,,\nItem,Qty,Weight\nBell,1,1";
    assert_has(
        &table.import("sheet.csv", text).unwrap(),
        "to Zed Ash, a new elf",
    );
}

#[test]
fn a_list_may_be_wrapped_inside_a_name_or_follow_a_quotation() {
    assert_imports(&[
        (
            "Gear: bell, 2 potions of\nhealing, soap",
            "Bell, 2 Potion of healing, Soap",
            0,
        ),
        ("> It rains.\n**Items**\n• Spyglass", "Spyglass", 0),
    ]);
    assert_eq!(
        bram_with("1st: Sleep, Shield, Armor\nGear:\nBell (1gp, 3#)\nSoap (1gp, 2#)"),
        "Bell, Soap"
    );
}

#[test]
fn a_sheets_figures_may_be_laid_out_as_on_paper() {
    for (lines, stat, value) in [
        ("XP: 15 400", "xp", "15400"),
        ("EXP: 6.5k", "xp", "6500"),
        ("ALIGNMENT: CG     EXPERIENCE POINTS: 450", "xp", "450"),
        ("HP = 10 + 6 + 6 = 22", "max_hp", "22"),
        ("STR DEX CON\n16 (+3) 12 (+1) 14 (+2)", "con", "14"),
        ("STR 18 / DEX 14 / CON 16", "con", "16"),
        ("STRENGTH\n+2\n14\nDEXTERITY\n+3\n16", "dex", "16"),
    ] {
        let mut table = Table::new("5e", &[]);
        let text = format!("Name: Bo\nClass: Fighter\nLevel: 4\n{lines}");
        table.import("bo.txt", &text).unwrap();
        assert_eq!(table.value("Bo", stat), value, "{lines}");
    }
}

#[test]
fn a_sheets_name_and_race_are_found_among_other_titles() {
    for (rules, text, who) in [
        (
            "5e",
            "---\nclass: Bard\nlevel: 3\ninventory:\n  - name: Rapier\n---\n# Pipwick",
            "Pipwick, a new",
        ),
        (
            "5e",
            "# Session 14 snapshot - Talindra\nClass: Fighter\nLevel: 7",
            "Talindra, a new",
        ),
        ("5e", "Name: Bo\nElf Fighter 4\nGear: bell", "Bo, a new elf"),
        (
            "bx",
            "Name: Faelar\nClass: Elf\nLevel: 1",
            "Faelar, a new elf",
        ),
    ] {
        assert_has(
            &Table::new(rules, &[]).import("sheet.md", text).unwrap(),
            who,
        );
    }
}

#[test]
fn the_sub_ability_health_is_not_hit_points() {
    let mut table = Table::new("skills-powers", &[]);
    let text = "Name: Bo\nClass: Fighter 2\n\n| Ability | Score | Parts |\n|-|-|-|\n\
                | Constitution | 13 | Health 12 / Fitness 14 |\n\nHit Points: 24";
    table.import("bo.md", text).unwrap();
    assert_eq!(table.value("Bo", "hp"), "24");
}

#[test]
fn what_a_sheet_only_trains_in_wishes_for_or_once_found_is_not_had() {
    for rest in [
        "Weapon Proficiencies: battle axe, warhammer\nEquipment: bell",
        "GEAR\nBell\n\nSPELLBOOK\nSleep\nShield",
        "## Gear\n- Bell\n## Recommended magic items\n- Dagger of venom",
        "## Gear\n- Bell\n## Session notes\n**Loot:**\n- 50 gp",
    ] {
        assert_eq!(bram_with(rest), "Bell", "{rest}");
    }
}

#[test]
fn a_sheets_gear_may_be_lettered_or_follow_its_bag() {
    assert_eq!(
        bram_with("Equipment\n(a) rapier\n(b) bell"),
        "*Rapier, Bell"
    );
    assert_eq!(bram_with("Sack\n- Bell\n- Soap"), "Sack[Bell, Soap]");
    let mut table = Table::new("5e", &[]);
    let text = format!("{SHEET}\nPicked up since:\nunknown potion (fizzy)");
    assert_has(&table.import("bram.md", &text).unwrap(), "unknown potion? ");
}

#[test]
fn a_sheets_labels_may_be_paired_dotted_or_far_down() {
    for (lines, stat, value) in [
        ("AC/HP: 17 / 49", "max_hp", "49"),
        (
            "### Hit Points\n**Current:** 18 / **Max:** 24",
            "max_hp",
            "24",
        ),
        ("Gear\nCrowbar\n\nXP: 2105", "xp", "2105"),
        ("Hit Points at 1st Level: 12", "level", "4"),
        ("## Ability Scores (Point Buy)\n- STR: 8", "str", "8"),
        ("Ability scores: Str 8, Dex 14", "dex", "14"),
        (
            "| Ability | Item | Total |\n|-|-|-|\n| Str | | 9 |\n| Int | +2 | 20 |",
            "int",
            "20",
        ),
    ] {
        let mut table = Table::new("5e", &[]);
        let text = format!("Name.......Bo\nHuman Fighter 4\n\n{lines}");
        table.import("sheet.md", &text).unwrap();
        assert_eq!(table.value("Bo", stat), value, "{lines}");
    }
}

#[test]
fn a_file_may_begin_with_an_empty_heading_in_a_list() {
    assert_imports(&[("- ##\n- Bell", "Bell", 0)]);
}
