//! Wordings from people's own sheets, in which a count, a thing or a figure could be lost.

use serde_json::json;

use crate::support::{Shell, assert_has, assert_imports};

#[test]
fn a_number_is_a_count_only_where_the_line_says_so() {
    assert_imports(&[
        ("## Gear\n- Gold pieces: ~25 gp (a reward)", "25 gp", 0),
        ("## Gear\n- 1,666 GP !!", "1666 gp", 0),
        ("## Gear\nrope, five (5) javelins", "Rope, *5 Javelin", 0),
        ("## Gear\n- (9) torches", "9 Torch", 0),
        ("## Gear\n- Odd wand (charges): 16", "Odd wand", 0),
        ("| Item | Qty |\n|-|-|\n| Gold | |\n| Rope | 1 |", "Rope", 1),
        (
            "| Item | Qty |\n|-|-|\n| Odd charm (1/2) | 1 |",
            "Odd charm (1/2)",
            0,
        ),
    ]);
}

#[test]
fn no_thing_is_lost_in_a_name_or_a_note() {
    assert_imports(&[
        (
            "## Gear\n- Purse 1 lb: soap, 20 gp",
            "Purse[Soap, 20 gp]",
            0,
        ),
        ("## Gear\n- A purse containing 140 gp", "purse[140 gp]", 0),
        (
            "## Gear\n- Rope\n- Weapons: `Dagger` `Longsword`",
            "Rope",
            1,
        ),
        (
            "## Gear\n- Rope\n- Odd kit: mortar, pestle, vials",
            "Rope",
            1,
        ),
        (
            "## Gear\n(10gp, 25sp)\n- [[#Odd lantern]]\n- Odd card (0/10)",
            "10 gp, 25 sp, Odd lantern, Odd card",
            0,
        ),
        (
            "## Gear\n- Rope\n- Soap\n\t- \n- 5 gp",
            "Rope, Soap, 5 gp",
            0,
        ),
        ("## Gear\nWeapon: Dagger, Dagger", "*2 Dagger", 0),
        ("## Gear\n- Rope\n- Sheath (Dagger)", "Rope", 1),
        (
            "## Gear\n- Soap\n- Waterskin. It also has 10 torches tied on",
            "Soap",
            1,
        ),
        (
            "## Gear\n- Main hand: Odd dagger\n- Off hand: —",
            "Odd dagger",
            0,
        ),
        (
            "## Gear\n- Sack (includes soap, chalk)",
            "Sack[Soap, Chalk]",
            0,
        ),
        (
            "## Gear\n- Soap, a map of the town I grew up in, chalk, a bell",
            "Soap, map of the town I grew up in, Chalk, Bell",
            0,
        ),
        (
            "| Slot | Item |\n|-|-|\n| Belt | Soap, chalk |",
            "*Soap, *Chalk",
            0,
        ),
    ]);
}

#[test]
fn what_is_no_gear_stays_out() {
    assert_imports(&[
        (
            "## Gear\n- Rope\n- Good Times\n- if it is cold\n- or when we can",
            "Rope",
            3,
        ),
        ("## Gear\n- Rope\n- Cloak, not carried", "Rope", 1),
        ("## Gear\n- Rope\n## Total listed value\n- 90 gp", "Rope", 0),
        ("## Gear\n- Rope\n- No shield", "Rope", 0),
        ("## Gear\n- Amulet:\n- Ring:\n- Boots:\n- Rope", "Rope", 3),
        ("## Gear\n- Rope\n- Soap\n- !!!col", "Rope, Soap", 1),
        ("## Gear\nRope\n2 | Plate mail | 3 | Soap", "Rope", 1),
        (
            "## Gear\n- Rope\n- Soap\n- Natural Attack (Bite)",
            "Rope, Soap",
            1,
        ),
        ("## Gear\n- Rope\n## Retainers\n- Lantern\n- Oil", "Rope", 0),
        ("## Gear\n- Rope\n- Rapier - Bo's weapon", "Rope", 1),
        ("## Gear\n- Rope\n- Rapier ðŸ¤º", "Rope", 1),
    ]);
}

#[test]
fn a_known_thing_keeps_its_weight_whatever_it_looks_like() {
    let notes = "## Gear\n- Crossbow Light\n- 6 extra torches\n- a set of old fine clothes\n- Rapier 🤺 (bent)";
    let shell = Shell::new("--rules 5e", &["new Ada human"]).with_file("notes.md", notes);
    shell.ok("import notes.md");
    assert_eq!(shell.sheet("Ada")["values"]["weight"], 5 + 6 + 6 + 2);
}

#[test]
fn every_wording_gives_the_same_character() {
    let scores = "STR 15, DEX 12, CON 14, INT 10, WIS 9, CHA 18";
    let texts = [
        format!("# Ada\nHill Dwarven Fighter 3\n{scores}\n* 28 hit points ... 3d10"),
        format!(
            "# Ada\n| | | |\n|-|-|-|\n| Level 3 | Dwarf | Fighter |\n\n{scores}\n## Hit points\n| | |\n|-|-|\n| Maximum | 28 |"
        ),
        format!(
            "---\nstr: 2\ncha: 4\n# level 20 is the last\nrace: Dwarf\nclasses:\n  - name: Fighter\n    level: 3\n---\n# Ada\n{scores}\n28 HP max"
        ),
        format!("# Ada\nRace: Dwarf\nLevel: 3 ★★★ (up from level 2)\n{scores}\nHP: 28\n# Fighter"),
    ];
    for text in texts {
        let shell = Shell::new("--rules 5e", &[]).with_file("notes.md", &text);
        let said = shell.ok("import notes.md");
        assert_has(&said, "a new dwarf");
        let stats = &shell.sheet("Ada")["stats"];
        let read = json!([
            stats["class"],
            stats["level"],
            stats["max_hp"],
            stats["cha"]
        ]);
        assert_eq!(read, json!(["fighter", 3, 28, 18]), "{text}");
    }
}

#[test]
fn a_race_that_the_rules_lack_goes_by_the_one_in_its_brackets() {
    let notes = "# Ada\nRace: Reborn (Dwarf)\nClass: Fighter 3\n## The party\n- Bo, the cleric";
    let shell = Shell::new("--rules 5e", &[]).with_file("notes.md", notes);
    assert_has(
        &shell.ok("import notes.md"),
        "no reborn, so Ada goes by those for dwarf",
    );
    assert_eq!(shell.sheet("Ada")["items"], json!([]));
}

#[test]
fn a_label_or_a_remark_completes_a_thing() {
    assert_imports(&[
        (
            "## Gear\n**Spell Scrolls**:\n  1 - Odd Ward\n  2 - Knack",
            "Scroll of Odd Ward, 2 Scroll of Knack",
            0,
        ),
        (
            "## Gear\nCenser of the Dead\n\n- Rope\n- Talk With Wolves ring",
            "Censer of the Dead, Rope, Talk With Wolves ring",
            0,
        ),
        ("## Gear\n- Sack with a grin", "Sack", 0),
        ("## Gear\n- Rope\n- Ammo sack (40 DRM)", "Rope", 1),
        (
            "## Gear\n- Rope\n## Bo's chest\n- Soap",
            "Rope, Bo's chest[Soap]",
            0,
        ),
        (
            "## Gear\n- Rope\n- Lute - Bo's\n- Drum - Cy's\n- Odd spike - pulled out by Bo",
            "Rope",
            3,
        ),
    ]);
}

#[test]
fn a_row_is_read_by_all_its_cells() {
    let table = |row: &str| format!("| Item | Qty | Weight |\n|-|-|-|\n| Rope | 1 | |\n{row}");
    assert_imports(&[
        (
            &table("| Ball bearings | 1000 | 2 |"),
            "Rope, Ball bearings",
            0,
        ),
        (
            &table("| Currency (6 gp, 2 sp) | | 0.2 |"),
            "Rope, 6 gp, 2 sp",
            0,
        ),
        (
            &table("| Odd lichen (0.5) | | 0.1 |"),
            "Rope, Odd lichen (0.5)",
            0,
        ),
    ]);
}

#[test]
fn a_name_keeps_its_small_words() {
    let notes = "# Ada of Ash and D. Oak Character Sheet\nClass: Fighter 3";
    let shell = Shell::new("--rules 5e", &[]).with_file("notes.md", notes);
    assert_has(&shell.ok("import notes.md"), "Ada of Ash and D. Oak, a new");
}

#[test]
fn what_was_repaired_or_left_out_is_said() {
    let cases = [
        (
            "# Bo\nClass: Fighter 3\nMax HP: 9\nCurrent HP: 28",
            "which was read as 9 of 28",
        ),
        (
            "# Bo\nClass: Fighter 3\n\n| | |\n|-|-|\n| Equipment | rope, torch |\n| Sack 2 lb. | soap |\n| Weight | 20 lb. |",
            "total is 20 lb, and what came in weighs 13 lb",
        ),
        ("# Inventory - Bo Snow\n- Rope", "this is Bo Snow's gear"),
        (
            "## Gear\nWeapons: dagger, unarmed strike",
            "and no thing: unarmed strike.",
        ),
    ];
    for (notes, words) in cases {
        let shell = Shell::new("--rules 5e", &["new Ada human"]).with_file("notes.md", notes);
        assert_has(&shell.ok("import notes.md"), words);
    }
}

#[test]
fn a_heading_says_whose_gear_is_and_that_it_is_not_in_hand() {
    let notes = "# Inventory - Bo\n## Stowed gear\n- Shield";
    let shell =
        Shell::new("--rules 5e", &["new Ada human", "new Bo human"]).with_file("notes.md", notes);
    shell.ok("import notes.md");
    assert_eq!(shell.sheet("Bo")["items"][0]["equipped"], false);
}
