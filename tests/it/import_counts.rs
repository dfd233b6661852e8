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
