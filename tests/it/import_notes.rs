//! Notes, ledgers and workbooks as people keep them: every line comes in, or is named.

use std::io::Write;

use packmule::exchange::line_report::Fate;
use packmule::exchange::{self, ImportFile};
use proptest::prelude::*;

use crate::support::{Player, Shell, Table, assert_has, seeded};

fn with_ada() -> Table {
    Table::new("5e", &["new Ada human str=20"])
}

/// Ada's gear after importing some notes, and what was said.
#[track_caller]
fn read(text: &str) -> (String, String) {
    let mut table = with_ada();
    let said = table.import("notes.md", text).unwrap();
    (table.gear("Ada"), said)
}

#[test]
fn markup_and_remarks_are_not_gear() {
    let cases = [
        ("- [Torch](torch.html) x2\n- *Rope*", "2 Torch, Rope"),
        ("[[Chalk]]\n[[Gear/Soap|Soap]]", "Chalk, Soap"),
        ("---\ntags: [rope]\n---\n# Gear\n- [x] Chalk", "Chalk"),
        (
            "- Chalk (from the mill)\n- Soap - smells, a lot",
            "Chalk, Soap",
        ),
        (
            "- ~~Rope~~ (cut)\n- ~~5~~ 3 torches\n- Tent - sold",
            "3 Torch",
        ),
        (
            "- Chalk (given by the mayor)\n- Tent (lost in the weir)",
            "Chalk",
        ),
        (
            "Rations: 3 days\n\nWe must not forget the tent.",
            "3 Rations",
        ),
        ("**GP:** 12 **SP:** 3\n\n4 pp | 0 cp", "12 gp, 3 sp, 4 pp"),
        ("Purse: 10.5 gp", "10 gp, 5 sp"),
        ("- Potion 1\n- Potion 2", "Potion 1, Potion 2"),
        ("Equipment\n\n    Chalk\n    Soap", "Chalk, Soap"),
        ("- Chalk\n\n## To buy\n### Tools\n- Crowbar", "Chalk"),
        ("- Chalk\n\n## Spells\n- Shield", "Chalk"),
        ("- Chalk\n\n**Sold:**\n- Tent\n\nSoap", "Chalk, Soap"),
    ];
    for (text, wanted) in cases {
        assert_eq!(read(text).0, wanted, "{text}");
    }
}

#[test]
fn what_is_set_in_or_under_a_heading_is_in_its_container() {
    let cases = [
        (
            "- Backpack\n  - Chalk\n  - Pouch\n    - 3 gp\n- Soap",
            "*Backpack[Chalk, Belt pouch[3 gp]], Soap",
        ),
        ("- Explorer's pack\n  - Bedroll", "*Backpack[Bedroll]"),
        ("- Old boot\n  - Chalk\n  - Key", "Old boot[Chalk, Key]"),
        ("- Weapons\n  - Club", "*Club"),
        ("# Gear\n- Odd idol\n  - hums at night", "Odd idol"),
        ("- Soap\n\n## In the chest\n- Chalk", "Soap, Chest[Chalk]"),
        ("- ~~Sack~~\n  - Chalk\n- Soap", "Soap"),
    ];
    for (text, wanted) in cases {
        assert_eq!(read(text).0, wanted, "{text}");
    }
}

#[test]
fn each_table_is_read_by_its_own_header() {
    let text = "\
        | Item | Weight |\n|-|-|\n| Idol | 4 |\n| **Tools** | |\n| **Total** | 4 |\n\n\
        | Qty | Item |\n|-|-|\n| 2 | Torch |\n| 1 | ~~Tent~~ |\n\n\
        | Gold | Silver |\n|-|-|\n| 40 | 7 |\n\n\
        | Coin | Amount |\n|-|-|\n| Copper (cp) | 9 |\n| Platinum | 0 |\n\n\
        | Load | lbs |\n|-|-|\n| Heavy | 150 |\n";
    let (gear, said) = read(text);
    assert_eq!(gear, "Idol, 2 Torch, 40 gp, 7 sp, 9 cp");
    assert_has(&said, "| Heavy | 150 |");
    assert_has(&said, "no column of its table names gear");

    let mut table = with_ada();
    let two = "Item,Weight\nIdol,4\n\nItem,Qty\nTorch,3\n";
    table.import("two.csv", two).unwrap();
    assert_eq!(table.gear("Ada"), "Idol, 3 Torch");
}

#[test]
fn weights_are_for_the_row_where_the_evidence_says_so() {
    let cases = [
        (
            "item,qty,weight\nTorch,5,5\nIdol,2,6",
            "11",
            "as the catalogue shows",
        ),
        (
            "item,qty,weight\nTorch,5,1\nIdol,2,6",
            "17",
            "Imported 2 rows",
        ),
        (
            "item,qty,weight\nIdol,2,6\nTotal,,6",
            "6",
            "as the file's total shows",
        ),
        ("item,qty,weight\nIdol,2,6\nTotal,,12", "12", "a total"),
        (
            "item,qty,weight\nIdol,2,6\nTotal,,20",
            "12",
            "12 lb: 8 lb less",
        ),
        ("item,qty,weight each\nTorch,5,5", "25", "Imported 1 row"),
        (
            "item,qty,weight\nRope,2,--\nDeed,1,-",
            "20",
            "Imported 2 rows",
        ),
        ("item,weight\nIdol,4E+00", "4", "Imported 1 row"),
        ("- 3 idols (9 lb)\n\nTotal weight: 9 lb", "9", "whole row"),
    ];
    for (text, weight, words) in cases {
        let mut table = with_ada();
        assert_has(&table.import("gear.txt", text).unwrap(), words);
        assert_eq!(table.value("Ada", "weight"), weight, "{text}");
    }
}

#[test]
fn every_bad_cell_is_named_and_a_harmless_one_is_noted() {
    let text = "item,qty,weight\nRope,-2,heavy\nTorch,1,1\nTent,1,lots";
    let refusal = with_ada().import("gear.csv", text).unwrap_err();
    for cell in ["`-2`", "`heavy`", "`lots`"] {
        assert_has(&refusal, cell);
    }
    let mut table = with_ada();
    let text = "Item,Qty,Estimated Total Value (gp)\nPelt,several,5\nIdol,1,priceless\nGem,2,100";
    assert_has(
        &table.import("gear.csv", text).unwrap(),
        "Idol's “priceless”",
    );
    assert_eq!(table.sheet("Ada").worth.to_string(), "105");
    assert_eq!(table.state.party.carriers[0].items[0].note, "Qty: several");
}

#[test]
fn a_ledger_leaves_out_what_is_sold_or_spent() {
    let mut table = with_ada();
    let text =
        "Our goods\nSold,Item,Debit,Weight\nFALSE,Rope,,10\nTRUE,Tent,,20\nFALSE,Rooms,6 gp,--";
    let said = table.import("ledger.csv", text).unwrap();
    assert_eq!(table.gear("Ada"), "Rope");
    for reason in ["above the table's header", "sold or gone", "an expense"] {
        assert_has(&said, reason);
    }
}

#[test]
fn an_owner_may_be_a_stash_a_beast_or_a_container() {
    let mut table = with_ada();
    let text = "item,who\nSack,Ada\nChalk,Sack\nTent,Party cache\nRope,Dobbin the Mule\nSoap,Bo";
    let said = table.import("party.csv", text).unwrap();
    assert_eq!(table.gear("Ada"), "Sack[Chalk]");
    for made in ["cache, a new stash", "Mule, a new mule", "Bo, a new human"] {
        assert_has(&said, made);
    }
    table
        .import(
            "party.md",
            "## Ada Smith\n- Club\n## Bo\n- Whip\n## Cy's gear\n- Net",
        )
        .unwrap();
    assert_eq!(table.count("Ada", "Club") + table.count("Bo", "Whip"), 2);
    assert_eq!(table.gear("Cy"), "*Net");
}

#[test]
fn wordings_come_to_what_was_meant() {
    let cases = [
        ("2 crossbow bolts (20)", "40 Crossbow bolt", "3"),
        ("Arrows (20) x2", "40 Arrow", "2"),
        ("50 lb of flour", "flour", "50"),
        ("4 lb of rations", "2 Rations", "4"),
        ("25 ft of rope", "Rope (25 ft)", "5"),
        ("2k sp", "2000 sp", "40"),
        ("idol 5 lb @50", "idol", "5"),
        ("lt. crossbow", "*Light crossbow", "5"),
        ("Potion 1, Potion 2", "Potion 1, Potion 2", "1"),
    ];
    for (list, gear, weight) in cases {
        let mut table = with_ada();
        table.run(&format!("add Ada '{list}'"));
        assert_eq!(table.gear("Ada"), gear);
        assert_eq!(table.value("Ada", "weight"), weight, "{list}");
    }
}

#[test]
fn the_prompt_offers_what_a_slip_meant_and_one_key_corrects_a_list() {
    let shell = Shell::new("--rules 5e", &["new Ada human"]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("a").write("sheild").press("Enter");
    assert_eq!(shell.count("Ada", "Shield"), 1);
    player
        .press("a")
        .write("rpoe, 12 arows, chalk")
        .press("Enter");
    player.sees("Did you mean Rope and Arrow?").press("!");
    assert_eq!(shell.count("Ada", "Rope"), 1);
    assert_eq!(shell.count("Ada", "Arrow"), 12);
    assert_eq!(shell.count("Ada", "rpoe"), 0);
}

#[test]
fn the_review_leaves_out_and_takes_in() {
    let shell = Shell::new("--rules 5e", &["new Ada human"]);
    let text = "# Gear\n- Rope\n- Tent\n\n| Item | Weight |\n|-|-|\n| Idol | heavy |\n\n\
        ## To buy\n- Crowbar\n- Chalk\n";
    let file = shell.home().join("notes.md");
    std::fs::write(&file, text).unwrap();
    let mut player = Player::new(&shell, 80, 24);
    let line = format!("import '{}'", file.display().to_string().replace('\\', "/"));
    player.press(":").write(&line).press("Enter");
    player
        .sees("Mend the lines")
        .press("Enter")
        .sees("Import notes.md?");
    player
        .press("j j Space j")
        .sees("`heavy`")
        .press("Space j Space");
    insta::assert_snapshot!(player.screen());
    player.press("Enter");
    let counts = ["Rope", "Tent", "Crowbar"].map(|name| shell.count("Ada", name));
    assert_eq!(counts, [1, 0, 1]);
}

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in parts {
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        zip.start_file(*name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_is_read_sheet_by_sheet() {
    for file in ["party.xlsx", "party.ods"] {
        let shell = Shell::new("--rules 5e", &["new Ada human", "new Bo elf"]);
        let path = crate::support::repo_file("tests/fixtures/workbooks").join(file);
        std::fs::copy(path, shell.home().join(file)).unwrap();
        let said = shell.ok(&format!("import {file}"));
        assert_has(&said, "Bo 3  Tent");
        assert_eq!(shell.sheet("Ada")["values"]["weight"], 8.25, "{file}");
        assert_eq!(shell.count("Bo", "Rope"), 2);
    }
}

/// An xlsx whose first sheet has these rows, and whose second is hidden. Style 1 is in kilograms.
fn xlsx(rows: &str, merged: &str) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let sheet = |rows: &str, merged: &str| {
        format!("<worksheet><sheetData>{rows}</sheetData>{merged}</worksheet>")
    };
    let relation = |n| {
        format!(
            r#"<Relationship Id="r{n}" Type="{KINDS}/worksheet" Target="worksheets/s{n}.xml"/>"#
        )
    };
    archive(&[
        (
            "_rels/.rels",
            &format!(
                r#"<Relationships><Relationship Id="r" Type="{KINDS}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
            ),
        ),
        (
            "xl/workbook.xml",
            r#"<workbook xmlns:r="r"><sheets><sheet name="Gear" sheetId="1" r:id="r1"/><sheet name="Prices" sheetId="2" state="hidden" r:id="r2"/></sheets></workbook>"#,
        ),
        (
            "xl/_rels/workbook.xml.rels",
            &format!(
                "<Relationships>{}{}</Relationships>",
                relation(1),
                relation(2)
            ),
        ),
        (
            "xl/styles.xml",
            r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0&quot; kg&quot;"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164" applyNumberFormat="1"/><xf numFmtId="20"/></cellXfs></styleSheet>"#,
        ),
        ("xl/worksheets/s1.xml", &sheet(rows, merged)),
        (
            "xl/worksheets/s2.xml",
            &sheet(&row(&["Item", "Qty"], &row(&["Plate"], "")), ""),
        ),
    ])
}

/// A row of texts, and then any other cells as they are.
fn row(texts: &[&str], others: &str) -> String {
    let cells = texts
        .iter()
        .map(|text| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#));
    format!("<row>{}{others}</row>", cells.collect::<String>())
}

#[test]
fn a_workbook_is_read_as_its_user_sees_it() {
    let shell = Shell::new("--rules 5e", &["new Ada human", "new Bo elf"]);
    let header = row(&["Owner", "Item", "Qty", "Weight", "Found"], "");
    let rows = [
        header.clone(),
        row(
            &["Bo", "Torch"],
            "<c><f>0.7*10</f><v>7.000000000000001</v></c>",
        ),
        row(
            &["", "Idol"],
            r#"<c><v>1</v></c><c s="1"><v>10</v></c><c s="2"><v>0.5625</v></c>"#,
        ),
    ];
    let merged = r#"<mergeCells><mergeCell ref="A2:A3"/></mergeCells>"#;
    std::fs::write(shell.home().join("a.xlsx"), xlsx(&rows.concat(), merged)).unwrap();
    assert_has(&shell.ok("import a.xlsx --to Ada"), "a hidden sheet");
    assert_eq!(
        ["Torch", "Idol", "Plate mail"].map(|name| shell.count("Ada", name)),
        [7, 1, 0]
    );
    let sheet = shell.ok("export Ada");
    assert_has(&sheet, "Idol (22.05 lb");
    assert_has(&sheet, "Found: 13:30");

    let uncomputed = header + &row(&["Bo", "Torch"], "<c><f>2+3</f><v></v></c>");
    std::fs::write(shell.home().join("b.xlsx"), xlsx(&uncomputed, "")).unwrap();
    assert_has(&shell.refused("import b.xlsx"), "but not its result");
}

#[test]
fn a_workbook_is_limited_by_what_it_unpacks_to() {
    let cell = r#"<table:table><table:table-row table:number-rows-repeated="1000000">
        <table:table-cell office:value="1" table:number-columns-repeated="99"/>"#;
    let vast = " ".repeat(33 << 20);
    let cases = [
        (archive(&[("content.xml", cell)]), "over 20,000 rows"),
        (archive(&[("xl/workbook.xml", &vast)]), "over 32 MiB"),
        (archive(&[("word/document.xml", "")]), "no xlsx or ods"),
        (
            b"PK\x03\x04 cut short".to_vec(),
            "cannot be read as a workbook",
        ),
        (b"%PDF-1.7".to_vec(), "is a PDF"),
    ];
    for (bytes, cause) in cases {
        let refusal = ImportFile::from_bytes("gear", &bytes).unwrap_err();
        assert_has(&refusal.to_string(), cause);
    }
}

/// `@` stands for a name that no other line has.
const SHAPES: [&str; 30] = [
    "",
    "# @",
    "## Gear",
    "## Backpack",
    "### To buy",
    "@",
    "@ (2 lb)",
    "- @",
    "  - @ x3",
    "    - @",
    "\t* @ - sold",
    "- [ ] @",
    "1. ~~@~~",
    "> @",
    "**@**",
    "@:",
    "Gold: 5",
    "---",
    "| Item | Qty |",
    "|---|---|",
    "| @ | 2 |",
    "| @ | 2 | beyond |",
    "Item,Weight",
    "@,3",
    "```",
    "<div>@</div>",
    "[@]: http://example.org",
    "- Backpack",
    "- Dagger",
    "I saw a @ in the hall.",
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_line_is_lost(shapes in prop::collection::vec(0..SHAPES.len(), 1..14), is_named: bool) {
        let name = |index: usize| format!("Zq{}x", char::from(b'a' + index as u8));
        let lines = shapes.iter().enumerate();
        let lines: Vec<String> = lines.map(|(at, &shape)| SHAPES[shape].replace('@', &name(at))).collect();
        let file = ImportFile::from_text(if is_named { "notes.md" } else { "notes" }, &lines.join("\n"));
        let mut table = with_ada();
        let import = exchange::import(&table.state, &file, Default::default(), &Default::default());
        let Ok(import) = import else { return Ok(()) };

        let numbers: Vec<usize> = import.lines.iter().map(|line| line.number).collect();
        for (index, line) in lines.iter().enumerate() {
            let has_words = line.contains(char::is_alphanumeric);
            prop_assert!(!has_words || numbers.iter().filter(|&&one| one == index + 1).count() == 1);
        }
        let Ok(command) = import.command else { return Ok(()) };
        table.commit(&[command], false).unwrap();
        let party = format!("{:?}", table.state.party.carriers);
        for line in import.lines.iter().filter(|line| line.text.contains("Zq")) {
            let has_come = party.contains(&name(line.number - 1));
            match &line.fate {
                Fate::Gear(_) => prop_assert!(has_come, "{line:?}"),
                Fate::PassedOver(_) | Fate::Unsure { .. } => prop_assert!(!has_come, "{line:?}"),
                // Under a row of dashes, any line with bars in it is a header.
                Fate::Layout => prop_assert!(line.text.contains(['|', ',']) || lines[line.number].starts_with('|'), "{line:?}"),
                Fate::Heading { .. } | Fate::Faulty(_) => {}
            }
        }
    }
}
