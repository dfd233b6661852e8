//! The ways in which people lay out a sheet or a list, beyond plain Markdown.

use serde_json::json;

use crate::support::{Shell, Table, assert_has};

fn imported(rules: &str, name: &str, text: &str) -> Shell {
    let shell = Shell::new(&format!("--rules {rules}"), &[]).with_file(name, text);
    shell.ok(&format!("import {name}"));
    shell
}

#[test]
fn every_layout_gives_the_same_character() {
    let texts = [
        "[b]Name:[/b] Odo Vell\n[b]Class:[/b] Monk 2\n[b]Str[/b] 12 [b]Dex[/b] 14\n[spoiler=Equipment]\n[list]\n[*]Tent\n[*]3 candles\n[/list]\n[/spoiler]",
        "{{monster,frame\n## Odo Vell\n*Human monk 2*\n\nStr:: 12\nDex:: 14\n}}\n\n**Other Gear** tent, 3 candles",
        "Odo Vell\nMale Human Monk 2, Init +1, HP 9/9, Speed 30\nStr 12, Dex 14\n\nPossessions:\nTent ........ 20 lb\nCandle ...... 3",
        "ODO VELL - Monk 2\nSTR 12   DEX 14\n\nFEATURES\n  Flurry\n\nEQUIPMENT     Qty    Wt\n  Tent         1      20\n  Candle       3\n",
        "Odo Vell\nClass: Monk    Level: 2    Align: LG\nS 12\nD 14\nC 9\nI 9\nW 9\nCh 9\n\nITEM SLOTS (8)\n1 tent\n2 candle x3\n3\n4\n5\n",
        "# Odo Vell\nClass: Monk 2\nStr 12, Dex 14\n## Magic\n- Hex\n## Formula book\n- Acid\n## What I'm carrying\n- Tent\n- 3 candles",
        "Odo Vell\nMonk 2\nStr 12, Dex 14\n\n**On me:**\n> tent\n> 3x candle",
    ];
    for text in texts {
        let shell = imported("5e", "sheet.txt", text);
        let sheet = shell.sheet("Odo Vell");
        let stats = ["class", "level", "str", "dex"].map(|name| &sheet["stats"][name]);
        let counts = ["Tent", "Candle"].map(|name| shell.count("Odo Vell", name));
        let rows = sheet["items"].as_array().unwrap().len();
        assert_eq!(
            json!([stats, counts, rows]),
            json!([["monk", 2, 12, 14], [1, 3], 2]),
            "{text}"
        );
    }
}

#[test]
fn an_older_games_sheet_has_figures_of_its_own() {
    let text = "# Odo\nClass: Fighter/Thief\nLevel: 2/2\nXP: 2,100 / 2,100\nSTR 17 (Stamina 16 / Muscle 18)\n\
        DEX 13   Aim 12   Balance 14\nCON 15   Health 14\nHP: 12";
    let sheet = imported("skills-powers", "odo.md", text).sheet("Odo");
    let stats = ["stamina", "balance", "max_hp", "xp"].map(|name| &sheet["stats"][name]);
    assert_eq!(json!(stats), json!([16, 14, 12, 4200]));

    let sheet = imported("cairn", "odo.md", "# Odo\nSTR 12/12\nDEX 9/11\nWIL 14/14").sheet("Odo");
    assert_eq!(
        json!(["str", "dex"].map(|name| &sheet["stats"][name])),
        json!([12, 9])
    );
}

#[test]
fn gear_goes_to_whom_its_line_or_heading_names() {
    for (name, text) in [
        (
            "loot.md",
            "# Loot\n- Soap → **Bo**\n- Chalk (Bo has it)\n## On the mule (Doris)\n- Tent",
        ),
        (
            "loot.md",
            "**Bo is carrying:**\n- Soap\n- Chalk\n\n**Doris**\n- Tent",
        ),
        ("loot.csv", "Item,Who has it\nSoap,Bo\nChalk,Bo\nTent,Doris"),
    ] {
        let mut table = Table::new("5e", &["new Ada human", "new Bo human", "new Doris mule"]);
        table.import(name, text).unwrap();
        assert_eq!(
            [table.gear("Bo"), table.gear("Doris")],
            ["Soap, Chalk", "Tent"],
            "{text}"
        );
    }
}

#[test]
fn a_place_may_be_the_body_a_beast_or_a_named_container() {
    let mut table = Table::new("5e", &["new Ada human"]);
    let said = table
        .import("gear.csv", "Item,Where\nClub,belt\nTent,mule")
        .unwrap();
    assert_has(&said, "Mule, a new mule");
    assert_eq!(table.gear("Ada"), "*Club");

    let mut table = Table::new("5e", &["new Ada human"]);
    let text = "## Gear\n- Old red satchel\n### In the satchel\n- Soap\n## Scrolls\n- Shield";
    table.import("gear.md", text).unwrap();
    assert_eq!(table.gear("Ada"), "Old red satchel[Soap], Scroll of Shield");
}

#[test]
fn a_spreadsheets_sums_and_expenses_are_not_gear() {
    let mut table = Table::new("5e", &["new Ada human"]);
    let text = "Item,Qty,Value\nSoap,1,\nChalk,1,\nCandle,1,\nTent,1,\nIdol,1,\nBell,1,\nPaid the ferry,1,-5\n\
        Party gold,1,30 gp\nTotal,,9\nShare each,4,2";
    table.import("loot.csv", text).unwrap();
    assert_eq!(
        table.gear("Ada"),
        "Soap, Chalk, Candle, Tent, Idol, Bell, 30 gp"
    );

    let text = "Arms,,,Gear,\nClub,1d4,,Soap,1\nMace,1d6,,Chalk,5";
    assert_has(
        &table.import("gear.csv", text).unwrap_err(),
        "table stands beside",
    );
}

#[test]
fn a_rows_bulk_is_for_its_whole_bundle_or_kit() {
    let text = "# Odo\nClass: Druid 2\n\n| Item | Bulk | Price |\n|-|-|-|\n| Arrows (20) | 2L | 2 sp |\n| Adventurer's pack | 1 | 15 sp |";
    assert_has(
        &imported("pf2e", "odo.md", text).ok("show Odo"),
        "Bulk 1+2L of",
    );
}

#[test]
fn a_sheet_gives_both_hit_points_and_its_counted_weapons() {
    for hit_points in [
        "HP: 38 (currently 24)",
        "Max HP 38, current 24",
        "HP 24 (max 38)",
    ] {
        let text = format!(
            "Odo Vell      Thursdays\nDwarf cleric 7 of the Forge\n{hit_points}\n\n---- ATTACKS ----\n- javelin +9, 1d6+4\n\n\
             ---- GEAR ----\nWeapons: javelin (3)\n2x  Holy water      2 lb\nmoney: 23g 7s"
        );
        let shell = imported("5e", "odo.txt", &text);
        let sheet = shell.sheet("Odo Vell");
        let stats = ["class", "hp", "max_hp"].map(|name| &sheet["stats"][name]);
        let counts =
            ["Javelin", "Holy water", "gp", "sp"].map(|name| shell.count("Odo Vell", name));
        assert_eq!(
            json!([stats, counts]),
            json!([["cleric", 24, 38], [3, 2, 23, 7]]),
            "{text}"
        );
    }
}

#[test]
fn what_is_sold_lent_or_only_a_sum_stays_out() {
    for text in [
        "- Soap\n\nSold in town:\n- Tent",
        "- Soap\n- lent my spyglass to Bo\n- A goat named Kevin\n- 250 gp reward from the mayor",
        "- Soap\n- Explorer's pack (no torches left)\n- Ring 2: —",
        "Red Hand of Doom loot\nSoap",
        "| Item | Weight |\n|-|-|\n| Soap | * |\n| Misc. gear | 8 |",
        "- Soap\n\n| What | GP | SP | CP |\n|-|-|-|-|\n| Chest | 5 | 1 | |",
    ] {
        let mut table = Table::new("5e", &["new Ada human"]);
        table.import("loot.md", text).unwrap();
        assert_eq!(table.gear("Ada"), "Soap", "{text}");
    }
}

#[test]
fn coins_may_stand_beside_the_gear() {
    let mut table = Table::new("5e", &["new Ada human"]);
    table
        .import("gear.csv", "Item,Qty,,Coins,\nSoap,1,,GP,96\n,,,SP,41")
        .unwrap();
    assert_eq!(table.gear("Ada"), "Soap, 96 gp, 41 sp");
}

#[test]
fn names_side_by_side_are_offered_as_owners() {
    let shell = Shell::new("--rules 5e", &["new Ada human"]);
    std::fs::write(
        shell.home().join("loot.md"),
        "# Loot\n- Soap\n## Valka\n- Tent\n## Nim\n- Chalk",
    )
    .unwrap();
    assert_has(&shell.ok("import loot.md --dry-run"), "Tent, for Valka?");
    shell.ok("import loot.md --unsure");
    assert_eq!(
        [shell.count("Valka", "Tent"), shell.count("Nim", "Chalk")],
        [1, 1]
    );
}

#[test]
fn a_stat_block_may_wrap_and_a_beasts_label_ends() {
    let text = "odo\nAlignment: LN      XP: 900\nClass: Monk 2\nStr 12, Dex 14\n\nattacks\n\n\
        Possessions combat gear plus tent, bell, blanket, crowbar, lamp, steel\n  mirror, 73 gp\n\n\
        On the mule (Doris):\n- Soap\n\nWealth: 12 pp";
    let shell = imported("5e", "sheet.txt", text);
    let counts = ["Tent", "Mirror", "gp", "pp"].map(|name| shell.count("odo", name));
    assert_eq!(
        json!([counts, shell.sheet("odo")["stats"]["xp"]]),
        json!([[1, 1, 73, 12], 900])
    );
}

#[test]
fn a_container_that_heads_a_line_or_a_file_holds_its_gear() {
    for (name, text) in [
        ("gear.md", "- Sack, containing: soap, 3 gp"),
        ("Sack.md", "# Sack\n**Money:** 3 gp\n\n**Odds**\n- Soap"),
        ("Sack.md", "- Soap\n- 3 gp"),
    ] {
        let mut table = Table::new("5e", &["new Ada human"]);
        table.import(name, text).unwrap();
        let gear = table.gear("Ada");
        assert!(
            ["Sack[Soap, 3 gp]", "Sack[3 gp, Soap]"].contains(&&*gear),
            "{text}\n{gear}"
        );
    }
}

#[test]
fn a_note_may_say_worn_and_never_hides_a_count() {
    let mut table = Table::new("5e", &["new Ada human"]);
    let text = "- Bolts (20)\n- Dagger (boot)\n- Tin cups, pair\n- Diamond, 300 gp ×2\n- 3 odd darts (now 2)\n\n\
        | Item | Notes |\n|-|-|\n| Bell | worn, 3/day |";
    table.import("gear.md", text).unwrap();
    assert_eq!(
        table.gear("Ada"),
        "*Bell, 20 Crossbow bolt, *Dagger, Tin cups"
    );
}

#[test]
fn numbered_names_in_a_table_are_only_names() {
    let mut table = Table::new("5e", &["new Ada human"]);
    table
        .import("gear.csv", "item,weight\nCurio 12,0.5\nCurio 40,1")
        .unwrap();
    assert_eq!(table.gear("Ada"), "Curio 12, Curio 40");
}

#[test]
fn a_casual_sheet_keeps_its_name_features_and_contents_apart() {
    let text = "Name - Odo Vell\nClass - Monk 2\nStr 12, Dex 14\n\n## Class stuff\n- Divine Smite\n\n## Items\n\
        - **Sack**\n\t- Costume (3)\n\t- Rain catcher\n\t- Insect salve x4\n- Quiver with 24 arrows  4 lb\n\nwand, bone, unknown command word";
    let shell = imported("5e", "druid.md", text);
    let shown = shell.ok("show Odo");
    assert!(
        !shown.contains("Smite") && !shown.contains("\nbone"),
        "{shown}"
    );
    assert_eq!(shell.count("Odo Vell", "Insect salve"), 4);
    assert!(
        shell.sheet("Odo Vell")["values"]["weight"]
            .as_f64()
            .unwrap()
            < 20.0,
        "{shown}"
    );
}

#[test]
fn the_partys_money_on_a_sheet_is_not_the_characters() {
    let text =
        "Name: Odo\nClass: Monk 2\nStr 12, Dex 14\n\nCoins: 58 gp\nParty fund (Jo has it): 410 gp";
    let shell = imported("5e", "odo.txt", text);
    assert_eq!(shell.count("Odo", "gp"), 58);
}

#[test]
fn a_remark_under_a_container_is_not_in_it() {
    let mut table = Table::new("5e", &["new Ada human"]);
    let text = "- Tent\n- Bell\n- Pack of fizzy drinks\n\t- Includes a single lime bottle";
    table.import("gear.md", text).unwrap();
    assert_eq!(table.gear("Ada"), "Tent, Bell, Pack of fizzy drinks");
}
