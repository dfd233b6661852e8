//! Lines that look like gear and are not, and gear that is written where no list is.

use crate::support::{Shell, Table, assert_has, assert_imports};

const SHEET: &str = "# Bram\nClass: Fighter 3\nRace: Human\nSTR 15, DEX 12, CON 14\n\n";

/// Imports Bram's sheet with `rest` after it, and returns his gear and what was said.
fn sheet_with(rest: &str) -> (String, String) {
    let mut table = Table::new("5e", &[]);
    let said = table.import("bram.md", &format!("{SHEET}{rest}")).unwrap();
    (table.gear("Bram"), said)
}

#[test]
fn a_sheets_own_figures_and_rules_do_not_become_gear() {
    for rest in [
        "| What | Amount |\n|-|-|\n| HP | 33 |\n| Hit dice | 4 |\n| AC | 17 |",
        "| Name | Amount |\n|-|-|\n| Rages | 3 |\n| Luck | 2 |",
        "## Gear and your beast\n- It cannot wear armour\n- You can share one ring\n\
         - Its bites get the runes from your gloves\n- It may not hold a shield",
    ] {
        let (gear, said) = sheet_with(rest);
        assert_eq!(gear, "", "{said}");
        assert_has(&said, "No gear could be read for Bram.");
    }
}

#[test]
fn a_sheets_gear_is_found_under_other_labels() {
    for (rest, gear) in [
        ("## Combat\n- Main attack: rapier +5, 1d8+5", "*Rapier"),
        (
            "## Gear\n| No. | Attuned item |\n|-|-|\n| 1 | Dawnsong |",
            "Dawnsong",
        ),
    ] {
        assert_eq!(sheet_with(rest).0, gear);
    }
}

#[test]
fn gear_in_front_matter_may_be_nested_and_wrapped() {
    let text = "---\ntitle: Bram\ncharacter:\n  class: Fighter\n  level: 3\n  race: Human\n  equipment:\n    \
                - item: Sack (soap, 10\n        torches)\n    - item: Rope\n  alignment: good\n---\n";
    let mut table = Table::new("5e", &[]);
    table.import("bram.md", text).unwrap();
    assert_eq!(table.gear("Bram"), "Sack[Soap, 10 Torch, Rope]");
}

#[test]
fn what_was_used_or_only_logged_is_unsure() {
    assert_imports(&[
        (
            "# Gear\n- Rope\n\nThese were used for the brew:\n- Odd root\n- Vial",
            "Rope",
            2,
        ),
        ("# Gear\n- Rope\n## Log\n- Starting: 357 gp", "Rope", 1),
        ("# Gear\n## Craft supplies\n- Rope", "Rope", 0),
    ]);
}

#[test]
fn a_line_that_is_cut_wrongly_or_not_at_all_is_unsure() {
    assert_imports(&[
        ("## Gear\n- Rope\n- A couple odd rations", "Rope", 1),
        (
            "## Gear\n- Rope\n- Odd case (soap, chalk, 10 torches, 10",
            "Rope",
            1,
        ),
        (
            "## Gear\n- Rope\n- 2.5 odd eggs that we took from the roc",
            "Rope",
            1,
        ),
        ("## Gear\n- Rope\n- Odd ring (plain) (Llewellyn)", "Rope", 1),
        ("## Gear\n- Soap and torches (7)", "Soap, 7 Torch", 0),
        (
            "## Gear\n- Scroll of pedigree and signet ring",
            "Scroll of pedigree, Signet ring",
            0,
        ),
    ]);
}

#[test]
fn things_may_head_their_own_descriptions_or_stand_under_any_title() {
    assert_imports(&[
        (
            "# Magic items\n## Odd Silver Whistle\nIt calls a hawk once a day.",
            "Odd Silver Whistle",
            0,
        ),
        (
            "# Gear\n| Paper | From |\n|-|-|\n| Odd letter | the mayor |\n| Odd map | a tomb |",
            "Odd letter, Odd map",
            0,
        ),
    ]);
}

#[test]
fn a_full_containers_weight_is_not_counted_twice() {
    let mut table = Table::new("5e", &["new Ada human str=20"]);
    let text = "| Item | Weight |\n|-|-|\n| Backpack | 32 |\n| Rope | 10 |\n| Tent | 20 |";
    let said = table.import("gear.md", text).unwrap();
    assert_has(
        &said,
        "The weight of Backpack in the file is with its contents",
    );
    assert_eq!(table.value("Ada", "weight"), "35");
}

#[test]
fn a_thing_keeps_the_words_that_say_what_it_is() {
    assert_imports(&[
        (
            "## Gear\n- Arcane focus\n- Journal",
            "Arcane focus, Journal",
            0,
        ),
        (
            "| Item | Qty |\n|-|-|\n| Leather | 2 rolls |",
            "2 Leather",
            0,
        ),
        ("## Gear\n- Odd flail (+1, cursed)", "Odd flail +1", 0),
        ("## Gear\n- +2 Magic longsword", "*+2 Magic longsword", 0),
        ("## Gear\n- Robe of eyes attuned", "*Robe of eyes", 0),
        (
            "## Gear\n- (1) Quiver of (20) arrows",
            "Quiver[20 Arrow]",
            0,
        ),
        ("## Gear\n- Book about devils", "Book about devils", 0),
        ("## Gear\n- Orb of warding, fire", "Orb of warding", 0),
        (
            "## Gear\n- Bone jewelry box:\n    - Signet ring",
            "Bone jewelry box[Signet ring]",
            0,
        ),
        ("## Gear\n- Rope\n- Plate armor with helmet", "Rope", 1),
        ("## Gear\n- Rope\n- Coins: 156", "Rope", 1),
    ]);
}

#[test]
fn one_plain_thing_in_two_long_lists_is_two_things() {
    let lists = |second| {
        format!(
            "## Gear\n- Rope\n- Soap\n- Bell\n- Chalk\n## Loot\n- Rope\n- {second}\n- Tent\n- Ladder"
        )
    };
    assert_imports(&[
        (
            &lists("Shovel"),
            "2 Rope, Soap, Bell, Chalk, Shovel, Tent, Ladder",
            0,
        ),
        (&lists("Soap"), "Rope, Soap, Bell, Chalk, Tent, Ladder", 2),
    ]);
}

#[test]
fn a_value_is_for_one_piece_and_in_whichever_coins_column_is_filled() {
    for (text, worth) in [
        (
            "item,qty,weight\nBall bearings,1000,0.002",
            "Worth 1 gp in all",
        ),
        (
            "| Item | Qty | CP | GP |\n|-|-|-|-|\n| Odd pearl | 2 | | 50 |",
            "Worth 100 gp in all",
        ),
    ] {
        let shell = Shell::new("--rules 5e", &["new Ada human"]).with_file("gear.txt", text);
        shell.ok("import gear.txt");
        assert_has(&shell.ok("show Ada"), worth);
    }
}

#[test]
fn a_containers_list_by_owners_stays_in_the_container() {
    let mut table = Table::new("5e", &["new Ada human str=20"]);
    table.import("Sack.md", "Ada:\n- Shield\n- Soap").unwrap();
    assert_eq!(table.gear("Ada"), "Sack[Shield, Soap]");
}

#[test]
fn a_sheet_is_read_past_a_campaigns_title_a_slip_and_a_row_of_saves() {
    let text = "# Our campaign notes\n### Vess\nLevel: 5\nClass: Druid 3 / Monk 3\nCurrent hit points: 72\n\
                Hit point maxiumum: 105\n\nSTR 13, DEX 12, CON 14\n\n| | STR | DEX |\n|-|-|-|\n| Save DC | 11 | 13 |";
    let mut table = Table::new("5e", &[]);
    let said = table.import("readme.md", text).unwrap();
    assert_eq!(table.value("Vess", "max_hp"), "105");
    assert_has(&said, "Line 3 gives level 5, but the classes have 3/3");
    assert!(!said.contains("disagree"), "{said}");
}

#[test]
fn gear_that_a_file_puts_nowhere_is_not_made_weightless() {
    assert_imports(&[(
        "## Gear\n- Bag of holding\n- Rope",
        "Bag of holding, Rope",
        0,
    )]);
}

#[test]
fn a_kit_comes_in_the_pack_that_is_listed_beside_it() {
    let mut table = Table::new("5e", &["new Ada human str=20"]);
    table
        .import("gear.md", "- Backpack\n- Explorer's pack")
        .unwrap();
    assert_eq!(table.count("Ada", "Backpack"), 1);
    assert_has(&table.gear("Ada"), "Backpack[Bedroll, ");
}

#[test]
fn words_that_only_sound_like_gear_are_unsure() {
    assert_imports(&[
        ("## Gear\n- Rope\n- Plate, bowl, odd fork", "Rope", 1),
        ("## Gear\n- Rope\n- 1 small, docile pony", "Rope", 1),
        (
            "## Gear\nRope\n\nUnlike older artifacts, this one seems to run on a spring of brass.",
            "Rope",
            1,
        ),
        ("item,qty\nRope,1\nDagger (+1 blessing),1", "Rope", 1),
        (
            "## Gear\n| Item |\n|-|\n| Rope |\n| Odd compass, odd field kit |",
            "Rope",
            1,
        ),
        ("## Gear\n- A cloak (of flying)", "*cloak of flying", 0),
        (
            "# Gear\n<summary><h3>Torch (x6)</h3></summary>\n\nThey are damp.",
            "6 Torch",
            0,
        ),
    ]);
}

#[test]
fn a_table_among_the_gear_is_read_or_named() {
    let text = "# Loot\n| Character | SP | GP |\n|-|-|-|\n| Old Shell | 4 | 55 |\n\n\
                ## Supplies\n| Day | Weather |\n|-|-|\n| Monday | fine |";
    let mut table = Table::new("5e", &[r#"new "Old Shell" human"#]);
    let said = table.import("notes.md", text).unwrap();
    assert_eq!(table.count("Old Shell", "gp"), 55);
    assert_has(
        &said,
        "Not read, since no column names gear: the table at notes.md, line 7.",
    );
}

#[test]
fn a_sheet_gives_weapons_in_headings_and_says_what_experience_it_hides() {
    let (gear, said) = sheet_with(
        "XP: Fighter 232 | Mage 233\n\n| Stat | Value |\n|-|-|\n| AC | 11 (DEX - no armour) |\n\n\
         ### Handaxe\n| Bonus | Damage |\n|-|-|\n| +6 | 1d6+4 |",
    );
    assert_eq!(gear, "*Hand axe");
    assert_has(&said, "or experience could be read");
    assert!(!said.contains("disagree"), "{said}");
}
