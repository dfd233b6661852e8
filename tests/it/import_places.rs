//! What notes say of where a thing is, who has it, and whether it is worn.

use crate::support::{Shell, Table, assert_has, assert_imports};

#[test]
fn what_a_file_stows_or_leaves_unticked_is_not_put_on() {
    assert_imports(&[
        ("# Stored gear\n- Robes\n- Spear", "Robes, Spear", 0),
        ("# Gear\n- [x] Robes\n- [ ] Spear", "Spear, *Robes", 0),
        ("# Gear\n- [ ] Robes\n- [ ] Spear", "*Robes, *Spear", 0),
        (
            "# Gear\n- Robes\n- Spear\n# Equipped\n- Spear",
            "Robes, *Spear",
            0,
        ),
        (
            "# Gear\n- Spear\n# Attacks\n| Weapon | Damage | In hand |\n|-|-|-|\n| Spear | 1d6 | no |",
            "Spear",
            0,
        ),
        (
            "| Item | In hand |\n|-|-|\n| Spear | no |\n| Mace | yes |",
            "Spear, *Mace",
            0,
        ),
    ]);
}

#[test]
fn a_list_of_places_on_the_body_says_what_is_worn() {
    let slots =
        "# Slots\n- Head -\n- Neck - Odd chain of the harbour master\n- Chest - Odd sash\n- Feet -";
    assert_imports(&[
        (slots, "*Odd chain of the harbour master, *Odd sash", 0),
        (
            &format!(
                "# Gear\n- Odd sash\n- Odd hat\n- Odd chain of the harbour mr\n{slots}\n- Head - Odd hat"
            ),
            "*Odd sash, *Odd hat, Odd chain of the harbour mr",
            1,
        ),
        (
            "# Gear\n- Ring of ants\n# Worn\n- Ring of bees",
            "*Ring of bees, Ring of ants",
            0,
        ),
    ]);
}

#[test]
fn a_row_in_bold_may_head_those_under_it() {
    let table = "| Item | Weight | Notes |\n|-|-|-|\n| **Worn equipment** | | |\n| Odd cords | 1 | |\n\
                 | **Remedies** | | Go easy |\n| Odd leaf | 1 | |\n| Hoard (see below) | | |";
    assert_imports(&[(table, "*Odd cords, Odd leaf", 1)]);
}

#[test]
fn a_remark_or_a_headings_bracket_may_name_the_container() {
    assert_imports(&[
        (
            "| Item | Notes |\n|-|-|\n| Odd box | |\n| Bell | Dented. Kept inside the odd box. |",
            "Odd box[Bell]",
            0,
        ),
        (
            "| Item | Notes |\n|-|-|\n| Odd box | |\n| Bell | Found in the odd box |",
            "Odd box, Bell",
            0,
        ),
        (
            "item,container\nOdd box,\nBell,Ｏｄｄ ｂｏｘ",
            "Odd box[Bell]",
            0,
        ),
        (
            "# Supplies (in bandolier - 6 loops)\n- Antitoxin",
            "bandolier[Antitoxin]",
            0,
        ),
    ]);
}

#[test]
fn what_may_be_elsewhere_or_cannot_be_packed_is_unsure() {
    assert_imports(&[
        (
            "| Item | Carried | At home |\n|-|-|-|\n| Candle | 4 | 0 |\n| Soap | 0 | 8 |",
            "4 Candle",
            1,
        ),
        (
            "# Gear\n- Bell\n## Supplies (carried on Clover)\n- Soap",
            "Bell",
            1,
        ),
        ("# Gear\n- Odd raft\n- Odd toy boat", "Odd toy boat", 1),
    ]);
}

#[test]
fn a_headings_bracket_may_say_who_carries_what_is_under_it() {
    let mut table = Table::new("5e", &["new Ada human", "new Wick human"]);
    let text = "## Ada\n- Bell\n## Papers (Wick carrying)\n- Odd map\n- Odd ledger";
    table.import("loot.md", text).unwrap();
    assert_eq!(table.gear("Wick"), "Odd map, Odd ledger");
}

#[test]
fn a_set_whose_parts_have_lines_of_their_own_is_unsure() {
    let text =
        "| Item |\n|-|\n| Odd tools (awl, probe, fork) |\n| Odd awl |\n| Odd probe |\n| Odd fork |";
    assert_imports(&[(text, "Odd awl, Odd probe, Odd fork", 1)]);
}

#[test]
fn a_thing_in_the_partys_list_and_in_a_members_comes_in_once() {
    let mut table = Table::new("5e", &["new Ada human", "new Party stash"]);
    let text = "# Party\n- Robe of eyes\n# Ada\n- Robe of eyes";
    let said = table.import("loot.md", text).unwrap();
    assert_has(&said, "Someone's own list has the same");
    assert_eq!(table.count("Party", "Robe of eyes"), 0);
    assert_eq!(table.count("Ada", "Robe of eyes"), 1);
}

#[test]
fn org_mode_has_its_own_headings_and_tables() {
    let mut table = Table::new("3.5", &["new Ada human", "new Wick human"]);
    let text = "* Wick\n | Slot | Item |\n |---+---|\n | Neck | Odd charm |\n |  | Odd pins*20 |\n \
                |---+---|\n#+TBLFM: @3$2=vsum(@2..@3)";
    table.import("gear.org", text).unwrap();
    assert_eq!(table.gear("Wick"), "*Odd charm, 20 Odd pins");
}

#[test]
fn a_containers_name_over_a_table_is_its_caption() {
    let text = "*Sack*\n\n| Item | Qty |\n|-|-|\n| Bell | 1 |\n| Soap | 2 |";
    assert_imports(&[(text, "Sack[Bell, 2 Soap]", 0)]);
}

#[test]
fn a_thing_said_to_be_in_a_kits_pack_does_not_overfill_it() {
    let mut table = Table::new("5e", &["new Ada human str=20"]);
    let said = table
        .import("gear.md", "- Bell (in backpack)\n- Explorer's pack")
        .unwrap();
    assert_eq!(table.count("Ada", "Backpack"), 1);
    assert!(table.gear("Ada").starts_with("*Backpack[Bell, "));
    assert!(!said.contains("over its limit"), "{said}");
}

#[test]
fn a_members_name_in_the_possessive_may_say_whose_a_shared_thing_is() {
    assert_imports(&[
        ("# Party gear\n- Bell\n- Rapier – Ada’s blade", "Bell", 1),
        ("# Gear\n- Bell\n## Feast loadout\n- Odd bell", "Bell", 1),
    ]);
}

#[test]
fn a_members_name_may_label_their_gear() {
    let mut table = Table::new("5e", &["new Ada human", "new Wick human"]);
    let text = "Ada: bell, 20 gp\nWick: soap, 3 candles\nWick: brave, loyal";
    table.import("party.txt", text).unwrap();
    assert_eq!(
        [table.gear("Ada"), table.gear("Wick")],
        ["Bell, 20 gp", "Soap, 3 Candle"]
    );
}

#[test]
fn what_is_kept_in_a_pocket_is_not_packed() {
    assert_imports(&[(
        "- Backpack\n- Soap\n- Bell (kept in pocket)",
        "Bell, *Backpack[Soap]",
        0,
    )]);
}

#[test]
fn a_plain_line_may_head_a_container_or_what_is_packed() {
    assert_imports(&[
        (
            "Bag of holding contents\n- Crowbar",
            "Bag of holding[Crowbar]",
            0,
        ),
        (
            "Equipped items\n1. Dagger\n\nPacked items\n1. Spear",
            "*Dagger, Spear",
            0,
        ),
        (
            "Equipment (125 gp to spend)\nGlaive\nBell",
            "*Glaive, Bell",
            0,
        ),
        ("## To sell\n- 6 scimitars", "6 Scimitar", 0),
        (
            "weapons - 2 daggers\nitems - bell, soap",
            "*2 Dagger, Bell, Soap",
            0,
        ),
    ]);
}

#[test]
fn gear_that_is_lent_or_on_an_animal_is_not_carried() {
    assert_imports(&[
        (
            "# Gear\n- Bell\n## At Trollskull Manor\n- 900 gp",
            "Bell",
            1,
        ),
        ("# Gear\n- Bell\n## Lent out\n- Soap", "Bell", 1),
        ("# Gear\n- Bell\n- Blanket (on horse)", "Bell", 1),
        (
            "# Gear\n- Bell\n- Riding horse \"Pickle\"\n  - Saddlebags",
            "Bell",
            1,
        ),
        (
            "# Gear\n- Bell\n- Scale mail -> upgraded to breastplate",
            "Bell",
            1,
        ),
    ]);
}

#[test]
fn a_member_named_as_holder_has_the_thing_though_the_rest_is_sent_to_another() {
    let text = "# Items\n- Bell\n- Soap (Wick is using this)\n## Wand of Web\n**Owner:** Wick";
    let shell = Shell::new("--rules 5e", &["new Ada human", "new Wick human"]);
    let shell = shell.with_file("loot.md", text);
    shell.ok("import loot.md --to Ada");
    assert_eq!(
        ["Soap", "Wand of web", "Bell"].map(|name| shell.count("Wick", name)),
        [1, 1, 0]
    );
}

#[test]
fn an_animal_among_the_gear_joins_the_party_once() {
    let mut table = Table::new("5e", &["new Ada human"]);
    let text = "# Gear\n## Ada\n- Bell\n- Riding horse \"Pickle\"\n- Mule\n- Mule\n- 2 ponies";
    let said = table.import("gear.md", text).unwrap();
    assert_has(&said, "Pickle, a new horse");
    assert_has(&said, "Mule, a new mule");
    assert_has(&said, "Left out 2 lines");
    assert_eq!(table.gear("Ada"), "Bell");
    assert_has(&table.import("gear.md", text).unwrap(), "Left out 4 lines");
}

#[test]
fn a_newer_sheet_may_have_an_animal_more() {
    let sheet = "# Vess\nElf ranger 3\n## Gear\n- Bell\n";
    let shell = Shell::new("--rules 5e", &[]).with_file("old.md", sheet);
    let shell = shell.with_file("new.md", format!("{sheet}- Mule"));
    shell.ok("import old.md");
    assert_has(&shell.ok("import new.md --update"), "Mule, a new mule");
    shell.ok("add Mule tent");
    shell.ok("import new.md --update");
    assert_eq!(
        [shell.count("Vess", "Bell"), shell.count("Mule", "Tent")],
        [1, 1]
    );
}

#[test]
fn lent_inside_another_word_names_no_place() {
    assert_imports(&[("# Gear\n## Excellent loot\n- Bell", "Bell", 0)]);
}
