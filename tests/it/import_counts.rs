//! Numbers that look like counts and are not, and counts that stand in odd places.

use crate::support::{Shell, Table, assert_has, assert_imports};

/// Imports notes for Ada, and returns her gear and how many lines were unsure.
fn under(rules: &str, source: &str, text: &str) -> (String, usize) {
    let mut table = Table::new(rules, &["new Ada human"]);
    let said = table.import(source, text).unwrap();
    (table.gear("Ada"), said.matches("? ").count())
}

fn first_item(rules: &str, text: &str) -> serde_json::Value {
    let shell = Shell::new(&format!("--rules {rules}"), &["new Ada human"]);
    let shell = shell.with_file("gear.md", text);
    shell.ok("import gear.md");
    shell.sheet("Ada")["items"][0].clone()
}

#[test]
fn a_column_may_number_the_slots() {
    for third in ["3", "3-4"] {
        let text =
            format!("| Slot | Item |\n|-|-|\n| 1 | Bell |\n| 2 | Rope |\n| {third} | Lantern |");
        let mut table = Table::new("knave", &["new Ada human"]);
        table.import("gear.md", &text).unwrap();
        assert_eq!(table.value("Ada", "slots"), "3");
    }
    assert_imports(&[(
        "| Lvl | Item |\n|-|-|\n| 3 | Bell |\n| 7 | Soap |",
        "Bell, Soap",
        0,
    )]);
}

#[test]
fn a_number_in_brackets_may_be_a_part_of_a_stack_or_a_size() {
    assert_eq!(
        under("bx", "gear.md", "- Rope\n- 20 arrows (5 silver)"),
        ("Rope".into(), 1)
    );
    assert_eq!(
        under("knave", "gear.md", "- Rope\n- Halberd (3)"),
        ("Rope".into(), 1)
    );
    assert_imports(&[(
        "- Bell\n- Light crossbow +5 to hit, 1d8 piercing (18 bolts)",
        "Bell",
        1,
    )]);
}

#[test]
fn a_count_may_follow_a_sort_or_dice_or_be_the_last_of_several() {
    assert_imports(&[
        ("- Rope, silk x2", "2 Silk rope", 0),
        ("- Potion of Healing (2d4+2) x2", "2 Potion of healing", 0),
        ("- Arrows: 20 -> 13", "13 Arrow", 0),
        ("Gold: 10 + 55 - 20 = 45", "45 gp", 0),
        (
            "Spell scrolls: Fly, Misty Step x2",
            "Scroll of Fly, 2 Scroll of Misty Step",
            0,
        ),
        (
            "# Gear\n- Bell\n- Torches IIII\n- Rations ||||\n- Acid [x] [ ] [ ]",
            "Bell",
            3,
        ),
    ]);
}

#[test]
fn charges_may_be_so_many_out_of_so_many() {
    for text in [
        "- Wand of sparks (14 ch.)",
        "- Wand of sparks (14/50)",
        "| Item | Charges |\n|-|-|\n| Wand of sparks | 14/50 |",
    ] {
        assert_eq!(first_item("3.5", text)["charges"], 14, "{text}");
    }
}

#[test]
fn figures_may_follow_dashes_and_a_letter_may_mean_attuned() {
    assert_eq!(
        first_item("5e", "# Gear\n- Odd shirt - 110 gp - 5 lbs")["weight"],
        5
    );
    assert_eq!(
        first_item("5e", "# Gear\n- Odd shirt (bent, 3#)")["weight"],
        3
    );
    assert_eq!(
        first_item("5e", "- Cloak of Protection (A)")["attuned"],
        true
    );
}

#[test]
fn one_long_row_can_show_that_figures_are_for_whole_rows() {
    let mut table = Table::new("pf2e", &["new Ada human"]);
    let text = "| Item | Qty | Bulk | Price |\n|-|-|-|-|\n| Arrows | 30 | 3L | 3 sp |";
    let said = table.import("gear.md", text).unwrap();
    assert_has(&said, "each bulk was read as for its whole row");
    assert_has(&said, "each value was read as for its whole row");
}

#[test]
fn coins_are_told_from_gems_scrolls_and_sums() {
    assert_imports(&[
        ("## Scrolls\n- Bless\n\n15 gp", "Scroll of Bless, 15 gp", 0),
        ("# Gear\n- Bell\n## Gems\n- 50 gp x 3", "Bell", 1),
        ("Money: PP 2  GP 143", "2 pp, 143 gp", 0),
        ("# Gear\n- Bell\n- 120 coins", "Bell", 1),
        (
            "# Gear\nStarting gold: 3000 gp\nLight load: 19.5 lbs\nBell\nLeft: 14 gp",
            "Bell",
            2,
        ),
    ]);
    let text = "PP,GP,SP\n3,412,96\n,,\nItem,Qty,Value\nBell,1,1";
    assert_eq!(under("5e", "gear.csv", text).0, "3 pp, 412 gp, 96 sp, Bell");
}

#[test]
fn a_grade_may_follow_a_comma_and_a_count_the_grade() {
    let (gear, _) = under("pf2e", "gear.md", "- Healing Potion, Lesser (3)");
    assert_eq!(gear, "3 Healing potion (lesser)");
}

#[test]
fn charges_may_have_a_line_of_their_own_or_no_word() {
    for text in [
        "## Wands\n- Sparks (14/50)",
        "- Wand of sparks\n  - Charges: 14/50",
        "- Wand of sparks (CL3) 14 ch",
    ] {
        assert_eq!(first_item("3.5", text)["charges"], 14, "{text}");
    }
}

#[test]
fn a_vaults_fields_and_tags_are_remarks() {
    assert_imports(&[
        (
            "# Loot\n- [item:: Soap] [qty:: 3]\n- Candle [qty:: 2] [from:: Wick]",
            "3 Soap, 2 Candle",
            0,
        ),
        (
            "# Loot\n- Bell #equipped\n- Spear #spare",
            "*Bell, Spear",
            0,
        ),
        (
            "> [!note]- Inventory\n> - Bell\n> - 15 gp",
            "Bell, 15 gp",
            0,
        ),
        ("> ***Equipment.*** Bell, soap", "Bell, Soap", 0),
    ]);
}

#[test]
fn a_heading_may_name_the_coin_of_a_bare_number() {
    assert_imports(&[
        ("# Loot\n- Bell\n## Party gold\n1,532", "Bell, 1532 gp", 0),
        (
            "| Coin | Amount |\n|-|-|\n| Gold | 432 |\n| **Total (gp)** | 433.8 |",
            "432 gp",
            0,
        ),
    ]);
}

#[test]
fn what_may_hide_a_count_is_unsure() {
    for line in [
        "- 350 gp in mixed coins",
        "- Quiver (20 arrows, 5 silvered)",
        "- Rations OOO",
        "- Acid\n  - [x] 1\n  - [ ] 2",
    ] {
        assert_imports(&[(&format!("# Gear\n- Bell\n{line}"), "Bell", 1)]);
    }
    assert_imports(&[
        ("item,qty,notes\nBell,1,\nSoap,3,sold 1", "Bell", 1),
        ("item,qty\nBell,1\nRope (50 feet),50", "Bell", 1),
        ("item,where\nBell,\nLute,Left at inn", "Bell", 1),
        (
            "- Bell\n\n| Oda | Wick |\n|-|-|\n| Spear | Lute |",
            "Bell",
            1,
        ),
        ("item,notes\nBell,\nAcid,used in session 9", "Bell", 0),
    ]);
}

#[test]
fn a_rows_type_may_complete_its_name_and_an_empty_total_is_no_price() {
    assert_imports(&[
        (
            "| Item | Type |\n|-|-|\n| Shield | Scroll |\n| Bell | Tool |",
            "Scroll of Shield, Bell",
            0,
        ),
        (
            "| Equipped | Item |\n|-|-|\n| ✅ | Mace |\n| ❌ | Spear |",
            "*Mace, Spear",
            0,
        ),
    ]);
    let text = "| Item | Value (gp) | Total (gp) |\n|-|-|-|\n| Odd idol | | 0 |";
    assert!(first_item("5e", text)["value"].is_null());
}

#[test]
fn a_purses_bare_amount_is_in_the_usual_coin_and_is_remarked_on() {
    let mut table = Table::new("5e", &["new Ada human"]);
    let said = table.import("gear.md", "Purse: 156\nCoins: 40").unwrap();
    assert_has(&said, "Line 1 names no coin, and was read as gp.");
    assert_eq!(table.gear("Ada"), "156 gp");
}
