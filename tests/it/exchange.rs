//! Spreadsheets, Foundry and other parties in; Markdown, CSV and HTML out.

use std::io::Write;
use std::process::Stdio;

use crossterm::event::Event;
use packmule::exchange::{self, Format};
use serde_json::json;

use crate::support::{Player, Shell, Table, assert_has};

/// Ada's gear, weight and worth after importing a table.
#[track_caller]
fn outcome(text: &str) -> String {
    let mut table = Table::new("skills-powers", &["new Ada human"]);
    match table.import("gear.csv", text) {
        Ok(_) => format!(
            "{}; {} lb; {} gp",
            table.gear("Ada"),
            table.value("Ada", "weight"),
            table.sheet("Ada").worth
        ),
        Err(refusal) => refusal,
    }
}

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    let ways = [
        "item,quantity,weight,value\nTorch,6,1.5,1 cp\nIdol,2,0.25,1200\n",
        "Value\tQTY\tItem Name\tWt.\n1 cp\t6\ttorch\t1 1/2\n\"1,200 gp\"\t2\tIdol\t4 oz",
        "Name;Count;Weight (lb);Cost (gp)\nTorches;6;1,5;0,01\nIdol;2;0,25;1.200",
        "Ada's things\n\nas of the crypt,,\nItem,Qty,lbs,Price\n,,,\nTorch,x6,1½ lb.,1cp\n\nIdol,2,¼,1 200 gp\nTotal,8,9.5,\n",
        "item,amount,total weight,total value\nTorch,6,9,6 cp\nIdol,2,1/2,2400\n,,9.5,2400.06",
        "sep=;\n#;Item;Qty;Weight (oz);Weight total;Worth each\n1;Torch;6;24;9;1 cp\n2;Idol;2;4;0.5;1200\n3;;;;;",
        "| Item | Qty | Weight | Value |\n|---|---|---|---|\n| Torch | 6 | 1.5 | 1 cp |\n| Idol | 2 | .25 | 1200 gp |",
        "Item,Qty,Weight,Value\nTorch,6,1.5,1 cp\nIdol,2,0.25,1200\nTotal,,9.5,\nCarrying capacity,,150,\nMax load,,300,",
        "```csv\nitem,qty,weight,value\nTorch,6,1.5,1 cp\nIdol,2,0.25,1200\n```\n",
        ",Item,Weight,Value\n0,6 torches,1.5,\n1,Idol x2,0.25,1200\n",
    ];
    for text in ways {
        assert_eq!(
            outcome(text),
            "6 Torch, 2 Idol; 9.5 lb; 2,400.06 gp",
            "{text}"
        );
    }
}

#[test]
fn names_are_read_as_in_a_list_and_figures_win_over_the_catalogue() {
    let cases = [
        (
            "item,qty\n\"Rope, hempen (50 feet)\",2\nrations,3 days\nQuiver of 20 arrows,",
            "2 Rope, 3 Rations, Quiver[20 Arrow]; 46 lb; 4.8 gp",
        ),
        (
            "item,weight\nRope,-\nChalk,?",
            "Rope, Chalk; 20.1 lb; 1.01 gp",
        ),
        (
            "item,qty,weight,cost\nArrows (20),2,1 lb.,1 gp",
            "40 Arrow; 2 lb; 2 gp",
        ),
        ("item,weight\nTorches (6),1", "6 Torch; 6 lb; 0.06 gp"),
        ("item,qty,weight\ncudgel,1,9", "*cudgel; 9 lb; 0 gp"),
        (
            "item,qty,weight,value\nGold pieces,100,0.02,1 gp",
            "100 gp; 2 lb; 100 gp",
        ),
        (
            "item,weight\nChalk,\nSubtotal,0.1\nSpeed charm,2",
            "Chalk, Speed charm; 2.1 lb; 0.01 gp",
        ),
        ("Item\nchalk\nsoap", "Chalk, Soap; 1.1 lb; 0.51 gp"),
        ("Torch,6\nRope,", "6 Torch, Rope; 26 lb; 1.06 gp"),
    ];
    for (text, wanted) in cases {
        assert_eq!(outcome(text), wanted, "{text}");
    }
}

#[test]
fn what_comes_by_the_lot_can_be_counted_either_way() {
    for (source, text, lots) in [
        ("list", "1,000 ball bearings", 1),
        ("list", "2 ball bearings", 2),
        ("list", "50 bags of ball bearings", 50),
        ("gear.csv", "item,qty\nBall bearings,3000", 3),
    ] {
        let mut table = Table::new("5e", &["new Ada human str=20"]);
        table.import(source, text).unwrap();
        assert_eq!(
            table.value("Ada", "weight").to_string(),
            (2 * lots).to_string(),
            "{text}"
        );
    }
}

#[test]
fn a_row_goes_where_it_says_or_else_arrives_as_added_gear() {
    let cases = [
        (
            "item,container\nChalk,\nDagger,\nBackpack,",
            "*Dagger, *Backpack[Chalk]",
        ),
        (
            "item,container\nChalk,pouch\nSoap,Old boot\nBelt pouch,Backpack",
            "*Backpack[Belt pouch[Chalk], Old boot[Soap]]",
        ),
        (
            "item,location\nChalk,Backpack > Sack\nDagger,worn\nKnife,carried",
            "*Dagger, Knife, *Backpack[Sack[Chalk]]",
        ),
        (
            "item,container,equipped,dropped\nBackpack,Backpack,yes,x\nRope,Backpack,,\nDagger,,FALSE,",
            "_Backpack[Rope], Dagger",
        ),
        (
            "item,location,carried?\nChain mail,Body,yes\nDagger,Left hand,\nRope,,no",
            "*Chain mail, *Dagger, _Rope",
        ),
        (
            "item,container\nSack,\nSack,\nChalk,Sack#2",
            "Sack, Sack[Chalk]",
        ),
    ];
    for (text, wanted) in cases {
        assert_eq!(outcome(text).split(';').next(), Some(wanted), "{text}");
    }
}

#[test]
fn what_cannot_be_read_names_its_row_and_column() {
    let cases = [
        (
            "Gear\n\nitem,weight\nRope,1\n\nIdol,heavy",
            "gear.csv, row 6, column “weight”: `weight` cannot be `heavy`",
        ),
        ("item,qty\nRope,-2", "row 2, column “qty”"),
        ("item,qty\nRope,1.5", "row 2, column “qty”"),
        ("item;value\nIdol;1,250", "could be thousands or decimals"),
        ("item,worn\nRope,perhaps", "neither yes nor no"),
        ("item,qty\n,3\nRope,1", "figures and no item"),
        (
            "item,qty\nChalk,1\nSubtotal,1\n,3\nRope,1",
            "figures and no item",
        ),
        ("item,qty\nRope, silk,1", "row 2: there are more cells"),
        ("item,qty,notes\n\"Rope,1,\nChalk,2,\n", "never closed"),
        ("item,container\nSack,Chest\nChest,Sack", "inside itself"),
        ("Rope,1,20\nChalk,2,0.1", "no header"),
        ("item,qty\n", "No gear was found"),
        (
            "Item,Qty,,Item,Qty\nRope,1,,Chalk,2",
            "more than one “Item” column",
        ),
    ];
    for (text, cause) in cases {
        assert_has(&outcome(text), cause);
    }
}

#[test]
fn an_import_is_one_step_that_reports_the_unknown_and_flags_the_overfull() {
    let shell = Shell::new("", &["new Ada human", "add Ada backpack"]);
    let before = shell.files();
    let text = "Owner,Item,Qty,Container,Rarity\nada,Blanket,9,Backpack,common\nAda,Épée,1,,\nMule,Rope,1,,\n";
    std::fs::write(
        shell.home().join("gear.csv"),
        text.chars().map(|c| c as u8).collect::<Vec<u8>>(),
    )
    .unwrap();
    let said = shell.ok("import gear.csv --dry-run");
    assert_eq!(shell.files(), before);
    for part in [
        "Imported 2 rows from gear.csv to Ada.",
        "to Mule, a new mule",
        "unweighed: Épée",
        "Backpack holds 18 bulk, over its limit of 10",
        "in the notes: Rarity",
    ] {
        assert_has(&said, part);
    }
    shell.ok("import gear.csv");
    assert_eq!(
        shell.sheet("Ada")["items"][0]["contents"][0]["note"],
        "Rarity: common"
    );
    shell.ok("undo");
    assert_eq!(shell.files(), before);

    let utf16: Vec<u8> = "\u{feff}item\tqty\r\ntorch\t3\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let mut child = shell
        .command("import - --to Ada/Backpack")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(&utf16).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(shell.count("Ada", "Torch"), 3);
}

#[test]
fn a_text_note_imports_as_a_list() {
    let mut table = Table::new("skills-powers", &["new Ada human"]);
    table
        .import("note.txt", "Equipment\n- 6 torches\n- 1,200 cp, rope\n")
        .unwrap();
    assert_eq!(table.gear("Ada"), "6 Torch, 1200 cp, Rope");
    table.run("new Bo elf");
    assert_has(&table.import("note.txt", "rope").unwrap_err(), "--to");
}

#[test]
fn pasted_cells_are_shown_first() {
    let shell = Shell::new("--example", &[]);
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("6")
        .send(Event::Paste(
            "Item\tQty\tWeight\rAnvil\t2\t100\r".to_string(),
        ))
        .sees("Import what was pasted?")
        .sees("MV 12 → 4");
    assert_eq!(shell.count("Bess", "Anvil"), 0);
    player.press("Enter");
    assert_eq!(shell.count("Bess", "Anvil"), 2);
}

#[test]
fn a_paste_that_is_long_or_has_markup_is_shown_first() {
    for text in [
        "anvil\rbell\rsoap\rchalk",
        "- anvil (GM: cursed)",
        "- anvil\r- Secret: cursed",
        "# Loot\r- anvil",
    ] {
        let shell = Shell::new("--example", &[]);
        Player::new(&shell, 80, 24)
            .press("6")
            .send(Event::Paste(text.to_string()))
            .sees("Import what was pasted?");
    }
}

#[test]
fn a_sheet_can_be_pasted_where_the_first_character_is_asked_for() {
    let shell = Shell::new("--rules 5e", &[]);
    let sheet = "Vess\rElf ranger 3\rSTR 13, DEX 15, CON 12\rGear: bell, soap";
    Player::new(&shell, 80, 24)
        .sees("Your character")
        .send(Event::Paste(sheet.to_string()))
        .sees("Import what was pasted?")
        .press("Enter")
        .sees("Vess · ranger 3");
    assert_eq!(shell.count("Vess", "Bell"), 1);
}

#[test]
fn a_foundry_actor_comes_with_its_own_weights_containers_and_coins() {
    let gear = |id: &str, sort: &str, name: &str, system: serde_json::Value| json!({ "_id": id, "type": sort, "name": name, "system": system });
    let pounds = |weight: f64| json!({ "value": weight, "units": "lb" });
    let actor = json!({
        "name": "Mira", "type": "character",
        "system": { "abilities": { "str": { "value": 12 } }, "currency": { "gp": 25, "sp": 0 }, "attributes": { "hp": { "value": 7, "max": 9 } } },
        "items": [
            gear("r", "race", "Hill Dwarf", json!({})),
            gear("c", "class", "Cleric", json!({ "levels": 2 })),
            gear("s", "spell", "Light", json!({})),
            gear("a", "equipment", "Dwarven Plate", json!({ "weight": pounds(60.0), "equipped": true, "type": { "value": "heavy" }, "strength": 15 })),
            gear("t", "consumable", "Torches", json!({ "quantity": 4, "weight": 0.5, "container": "p" })),
            gear("p", "container", "Satchel", json!({ "weight": pounds(1.0), "container": "h", "capacity": { "type": "weight", "value": 1 }, "currency": { "pp": 50 } })),
            gear("h", "container", "Haversack", json!({ "weight": { "value": 1, "units": "kg" }, "properties": ["weightlessContents"], "capacity": { "weight": pounds(20.0) } })),
            gear("o", "loot", "Lost thing", json!({ "weight": pounds(3.0), "container": "nowhere", "price": { "value": 5, "denomination": "sp" } })),
            gear("x", "container", "Knot", json!({ "weight": pounds(1.0), "container": "x" })),
        ],
    });
    let mut table = Table::new("5e", &[]);
    let said = table.import("mira.json", &actor.to_string()).unwrap();
    assert_eq!(
        table.gear("Mira"),
        "*Dwarven plate, Haversack[Satchel[4 Torches, 50 pp]], Lost thing, Knot, 25 gp"
    );
    assert_eq!(
        (
            table.value("Mira", "weight").as_str(),
            table.pace("Mira").as_str()
        ),
        ("67", "None 25")
    );
    assert_eq!(
        packmule::contents::carrier::title(&table.state, 0).join(" · "),
        "Mira · cleric 2 · Str 12 · 7/9 hp · AC 20"
    );
    assert_has(&said, "container is not in the file: Lost thing and Knot");
    assert_has(&said, "Satchel holds 3 lb, over its limit of 1");
    assert_has(&table.run("light Mira"), "Torches");
    assert_has(
        &table.import("mira.json", &actor.to_string()).unwrap_err(),
        "--to",
    );
    assert_has(
        &table
            .import("other.json", "{\"name\": \"Sword\"}")
            .unwrap_err(),
        "no tool that packmule knows",
    );
}

#[test]
fn an_actor_copied_from_a_chat_is_still_an_actor() {
    let actor = json!({
        "name": "Mira",
        "system": { "currency": { "gp": 3 } },
        "items": [{ "type": "race", "name": "Hill\u{a0}Dwarf" }],
    });
    for text in [
        format!("```json\n{actor:#}\n```\n"),
        format!("// Exported on Friday\n{actor}"),
    ] {
        let mut table = Table::new("5e", &["new Ada human"]);
        table.import("mira.txt", &text).unwrap();
        assert_eq!(table.gear("Mira"), "3 gp");
        let mira = &table.state.party.carriers[table.index("Mira")];
        assert_eq!(mira.kind, "dwarf");
    }
}

/// Ada, under rules with fields of the party's own.
fn with_house_fields() -> Shell {
    const RULES: &str = r#"(
        extends: "skills-powers",
        fields: {
            "charges": (type: Whole),
            "max_charges": (type: Whole),
            "maker": (type: Text),
            "cargo_space": (shown: Column),
        },
    )"#;
    let shell = Shell::new("", &["new Ada human"]);
    shell.write("rules.ron", RULES);
    shell
}

#[test]
fn a_house_field_is_in_every_export_and_comes_back_from_csv() {
    let shell = with_house_fields();
    shell.all(&[
        "add Ada Crate weight=9 cargo_space=3",
        "remember Ada/Crate",
        // Its own figure now, although the catalogue's is the same.
        "set Ada/Crate cargo_space=3",
        "add Ada Wand charges=5",
    ]);
    assert_has(&shell.ok("export --format md"), "Wand (charges 5)");
    assert_has(&shell.ok("export --format html"), "Wand (charges 5)");

    let csv = shell.ok("export --format csv");
    let back = with_house_fields();
    std::fs::write(back.home().join("party.csv"), &csv).unwrap();
    back.ok("import party.csv");
    assert_eq!(back.sheet("Ada")["items"][1]["charges"], 5);
    assert_eq!(back.ok("export --format csv"), csv);
}

#[test]
fn a_spreadsheet_gives_house_fields_by_their_types() {
    let shell = with_house_fields();
    let text = "Item,Max charges,Maker,Weight\n\
        Idol,9,\"Mark 1,250\",1.125\n\
        Orb,,\"Nos. 1,2\",\n\
        Urn,,-,\n";
    std::fs::write(shell.home().join("gear.csv"), text).unwrap();
    shell.ok("import gear.csv");
    let items = &shell.sheet("Ada")["items"];
    assert_eq!(items[0]["max_charges"], 9);
    assert_eq!(items[0]["maker"], "Mark 1,250");
    assert_eq!(items[0]["weight"], 1.125);
    assert_eq!(items[1]["maker"], "Nos. 1,2");
    assert!(items[2]["maker"].is_null());
}

#[test]
fn another_partys_carrier_comes_in_whole() {
    let (from, shell) = (
        Shell::new("--example", &["mount Isolde Bess"]),
        Shell::new("", &[]),
    );
    shell.ok(&format!(
        "import '{}'",
        from.folder().join("isolde.ron").display()
    ));
    for field in ["items", "stats", "values"] {
        assert_eq!(shell.sheet("Isolde")[field], from.sheet("Isolde")[field]);
    }
    shell.ok("check");
}

const AWKWARD: [&str; 11] = [
    "new =Ada half-elf str=18/76 'class=normal human' 'note=Says \"no\", twice'",
    "new Bess mule",
    "new Empty stash",
    "add =Ada 'chain mail, backpack, 3 belt pouches, 2 sacks, 3 torches, 30 gp, Locket, 2 Total 1/3 lb' --force",
    "add =Ada/Sack#2 'long sword +1'",
    "add =Ada/Sack#2 Bag weight=2 weightless=true holds_weight=90",
    "add =Ada/Bag x 'name==1+1' weight=50 value=5cp slots=3 'note=<script>alert(1)</script>|a,b;c' tags=keep,small",
    "add =Ada 'Zoë’s #1 box/tin' holds_bulk=2 armour=light weight=1 --loose",
    "light =Ada",
    "drop =Ada/Sack#1",
    "mount =Ada Bess --force",
];

#[test]
fn csv_imports_back_to_the_same_gear_and_loads() {
    for rules in crate::support::CLASSIC_GAMES {
        let mut table = Table::new(rules, &[]);
        for line in AWKWARD
            .into_iter()
            .chain(["move =Ada/Locket =Ada/Zo", "set =Ada/Chain name=Gear"])
        {
            table.run(&format!("{} --force", line.trim_end_matches(" --force")));
        }
        let text = packmule::format::decode(
            "party.csv",
            exchange::export(&table.state, None, Format::Csv, false)
                .unwrap()
                .as_bytes(),
        )
        .unwrap();
        let mut back = Table::new(rules, &[]);
        back.import("party.csv", &text).unwrap();
        for (index, carrier) in table.state.party.carriers.iter().enumerate() {
            assert_eq!(
                back.state.party.carriers[index].items, carrier.items,
                "{rules}:\n{text}"
            );
            assert_eq!(
                back.state.load(index).all_values().collect::<Vec<_>>(),
                table.state.load(index).all_values().collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn users_text_stays_text_in_every_export() {
    let shell = Shell::new("", &AWKWARD);
    let csv = shell.ok("export --format csv");
    assert!(
        csv.contains("'=1+1")
            && csv.contains("'=Ada")
            && !csv.contains(",=")
            && !csv.contains("\n="),
        "{csv}"
    );
    let html = shell.ok("export --format html");
    assert!(
        html.contains("&lt;script&gt;alert(1)")
            && !html.contains("<script")
            && !html.contains("://")
            && !html.contains("src=")
    );
    assert_eq!(
        (
            html.matches("<section").count(),
            html.matches("type=\"checkbox\"").count()
        ),
        (4, 3)
    );
    insta::assert_snapshot!(shell.ok("export --format md"));
}

#[test]
fn an_export_never_writes_over_a_file_unasked() {
    let shell = Shell::new("--example", &["export Pip -o pip.md"]);
    assert_has(&shell.refused("export Hob -o pip.md"), "is there already");
    assert!(
        std::fs::read_to_string(shell.home().join("pip.md"))
            .unwrap()
            .starts_with("## Pip")
    );
}

#[test]
fn completions_and_the_man_page_cover_every_command() {
    use clap::CommandFactory;
    let shell = Shell::empty();
    let texts = [
        "man",
        "completions bash",
        "completions zsh",
        "completions fish",
    ]
    .map(|line| shell.ok(line));
    for command in packmule::service::Args::command().get_subcommands() {
        assert_has(&texts[0], &format!(".SS {}\n", command.get_name()));
        texts[1..]
            .iter()
            .for_each(|script| assert_has(script, command.get_name()));
    }
}
