//! Gear that the catalogue lacks, known by its noun; and the lines around it that are no gear.

use serde_json::json;

use crate::support::{Shell, Table, assert_has, assert_imports};

fn sheet_of(who: &str, text: &str) -> serde_json::Value {
    let shell = Shell::new("--rules 5e", &[]).with_file("notes.md", text);
    shell.ok("import notes.md");
    shell.sheet(who)
}

#[test]
fn a_comma_parts_things_but_not_a_thing_from_its_remark() {
    assert_imports(&[
        (
            "## Gear\n- Soap, set of old keys",
            "Soap, set of old keys",
            0,
        ),
        ("## Gear\n- Tin fork, tin spoon", "Tin fork, tin spoon", 0),
        ("## Gear\n- Old comb, ivory, badly chipped", "Old comb", 0),
        ("## Gear\n- Old comb, has a bone handle", "Old comb", 0),
        ("## Gear\n- Biter, a notched blade", "Biter", 0),
        (
            "## Gear\n- Old comb, tin cup, gewgaw, wig",
            "Old comb, tin cup, gewgaw, wig",
            0,
        ),
        ("## Gear\n- Soap\n- Old comb, gewgaw", "Soap", 1),
        ("## Gear\n- A diary with 2 torn pages", "diary", 0),
    ]);
}

#[test]
fn a_label_is_a_thing_only_by_its_noun() {
    assert_imports(&[
        (
            "## Gear\n- Eye agates (3): from the mine",
            "3 Eye agates",
            0,
        ),
        ("## Gear\n- Biter: a notched blade", "Biter", 0),
        (
            "## Gear\n- Ivory comb. It was her mother's.",
            "Ivory comb",
            0,
        ),
        ("## Gear\n- Soap\n- Net income: 500 gold", "Soap", 1),
        ("## Gear\n- Soap\n- Collected some moss", "Soap", 1),
        (
            "## Gear\n- Soap\n- Arms listed in the other file",
            "Soap",
            1,
        ),
        (
            "## Gear\n- Soap\n- Spell scrolls:\n  - Sleep\n  - Web",
            "Soap, Scroll of Sleep, Scroll of Web",
            0,
        ),
        (
            "- Ruby key\n- Tome of tides\n- Small red vial",
            "Ruby key, Tome of tides, Small red vial",
            0,
        ),
    ]);
}

#[test]
fn a_name_near_gear_may_be_its_owners() {
    assert_imports(&[
        ("# Loot\n- Soap\n## Guy Norman, bailiff\n- Tent", "Soap", 1),
        ("## Gear\n- Soap\n- Tent (now held by Guy)", "Soap", 0),
        (
            "## Gear\n- Soap\n- Ivory comb (Dwarven)",
            "Soap, Ivory comb",
            0,
        ),
    ]);
    for holder in [
        "- Carried by: Guy\n\n## Contents",
        "## Holder\n- Guy\n## Contents",
    ] {
        let mut table = Table::new("5e", &["new Ada human", "new Guy human"]);
        let text = format!("# Loot\n{holder}\n- Soap\n- Tent");
        table.import("notes.md", &text).unwrap();
        assert_eq!(table.gear("Guy"), "Soap, Tent", "{text}");
    }
}

#[test]
fn a_weight_beside_an_unknown_thing_is_its_own() {
    let text = "Item,Qty,Notes\nJade cat (9 lbs),1,\nTin coffer,1,Weighs 15 lbs; dented\n";
    let shell = Shell::new("--rules 5e", &["new Ada human"]).with_file("loot.csv", text);
    shell.ok("import loot.csv");
    assert_eq!(shell.sheet("Ada")["values"]["weight"], 24);
}

#[test]
fn a_purse_with_a_column_of_no_coin_is_in_doubt() {
    let mut table = Table::new("5e", &["new Ada human"]);
    let text = "- Soap\n\n| Gold | Electron |\n|-|-|\n| 12 | 40 |\n| 10->P | 5->G |";
    assert_has(&table.import("gear.md", text).unwrap(), "names no coin");
}

#[test]
fn a_sheet_may_work_its_figures_out_or_head_them() {
    let texts = [
        "# Odo\nTabaxi, 25, Neutral\n\nInvestigator 2 (Method: empiricism)\n\nSTR: 10 + 2 = 12 DEX: 13 -> 14 CON: 9\n\nHP: 8 + 7 = 15",
        "# Odo\nLevel: 2 (Investigator 2)\nStats: [12, 14, 9, 10, 10, 10]\n## Race\nTabaxi\n## Hit points\nMaximum: 15",
    ];
    for text in texts {
        let sheet = sheet_of("Odo", text);
        let stats = ["class", "level", "str", "dex", "max_hp"].map(|name| &sheet["stats"][name]);
        assert_eq!(
            json!([sheet["kind"], stats]),
            json!(["tabaxi", ["investigator", 2, 12, 14, 15]]),
            "{text}"
        );
    }
}

#[test]
fn a_sheets_starting_gear_is_not_added_to_its_list() {
    let text = "# Odo\nClass: Monk 2\n## Gear\n- Soap\n- Tent\n- Chalk\n## Levels\n1. First\n   - Equipment:\n     - Soap and a club";
    assert_eq!(sheet_of("Odo", text)["items"].as_array().unwrap().len(), 3);
}

#[test]
fn what_is_set_in_is_a_note_unless_it_is_counted_gear() {
    assert_imports(&[
        (
            "## Gear\n- Tin of tea\n-- Mostly nettles\n- Soap",
            "Tin of tea, Soap",
            0,
        ),
        (
            "## Gear\n- Purchases\n  - Soap\n  - 3 odd pegs",
            "Soap, 3 odd pegs",
            0,
        ),
        ("## Gear\n- Ivory comb\n  - 3 odd pegs", "Ivory comb", 1),
        ("# Gear\n- Soap\n## Rations\n- 30 units", "Soap", 1),
    ]);
}

#[test]
fn a_line_is_cut_where_its_writer_meant() {
    assert_imports(&[
        (
            "## Gear\n- Bone needle + flax thread",
            "Bone needle, flax thread",
            0,
        ),
        ("## Gear\n- Soap (scented) and a tent", "Soap, Tent", 0),
        ("## Gear\n- Candle x2 [from the shrine]", "2 Candle", 0),
        (
            "## Gear\n- 12 inch tall puppet\n- 3xCandle",
            "12 inch tall puppet, 3 Candle",
            0,
        ),
        ("## Gear\n- Soap\n- Attuned items: none listed", "Soap", 0),
        ("## Gear\n- Soap\n- Rat tooth (Guy has this)", "Soap", 0),
        ("## Gear\n- Soap\n- Seed cakes x20 (6 kg)", "Soap", 1),
        (
            "| Material | Qty | Total |\n|-|-|-|\n| Beetle shells | 8 | 8 sp |",
            "8 Beetle shells",
            0,
        ),
    ]);
}

#[test]
fn a_sheet_keeps_what_its_character_took_from_a_stranger() {
    let text = "# Character summary\n\nOdo — Dwarf, Level 2, Monk\n\nHP: 9\n## Gear\n- Soap\n### Hob's belongings\n- Tent";
    let shell = Shell::new("--rules 5e", &[]).with_file("sheet.md", text);
    shell.ok("import sheet.md --unsure");
    assert_eq!(shell.count("Odo", "Tent"), 1);
}

#[test]
fn a_note_hides_no_gear_and_no_bonus() {
    assert_imports(&[
        (
            "## Gear\n- Soap\n- Hand crossbow (20 bolts)",
            "Soap, *Hand crossbow, 20 Crossbow bolt",
            0,
        ),
        ("## Gear\n- Soap\n- Dagger (+1 fey blessing)", "Soap", 1),
        ("## Gear\n- Soap\n- Velvet pouch - vial of dew", "Soap", 1),
        ("## Gear\n- Soap\n- Apu the camel", "Soap", 0),
        (
            "## Gear\n- Sack\n  - Rope (50 ft), chalk (10), soap",
            "Sack[Rope, 10 Chalk, Soap]",
            0,
        ),
        (
            "## Gear\n- clothes, traveler's (x1)\n\n\\*holy symbol",
            "*Traveller's clothes",
            0,
        ),
        ("| Items (in sack) |\n|-|\n| Soap 3x |", "Sack[3 Soap]", 0),
        (
            "Item,Who\nSoap,Ada\nChalk,Bo\nTent,\"Ada, Bo\"\nRope,spread",
            "Soap",
            2,
        ),
    ]);
}

#[test]
fn a_sheet_has_only_its_own_figures_and_gear() {
    let text = "# Odo Vell\nLevel: 15\nClass: Cleric Monk\nHP: 200 -39/2\nStr\tDex\tCon\tInt\n10\t11\t12\t13\n\n\
        Equipment:\nsoap\ntent\n\nIdeal: It is the duty of all to help.\n\n\
        ## Tristan\nStr 18, Dex 9, Con 17, Int 2\n\nPossessions bell, chalk\n\n## Fighter p72";
    let shell = Shell::new("--rules 5e", &[]).with_file("odo.txt", text);
    assert_has(&shell.ok("import odo.txt"), "hit points could be read");
    let sheet = shell.sheet("Odo Vell");
    let stats = ["class", "level", "str"].map(|name| &sheet["stats"][name]);
    assert_eq!(json!(stats), json!(["cleric/monk", 15, 10]));
    assert_eq!(sheet["items"].as_array().unwrap().len(), 2);
}
