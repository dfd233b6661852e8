//! A secret reaches only the GM.

use packmule::format::{CarrierFile, Document};
use packmule::service::{command_table, parse_line};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::support::{Player, Shell, Table, assert_has, seeded};

const SECRET: &str = "'true_name=Zyxblade +2' 'true_value=4321 gp' 'secret=qwerty curse'";

fn with_secrets(rules: &str) -> Shell {
    let shell = Shell::new(
        rules,
        &[
            "new Ada human class=fighter level=1",
            "new Bo human",
            "new Lair stash",
        ],
    );
    shell.ok(&format!("add Ada 'long sword' {SECRET}"));
    shell.ok("add Lair 'idol 5 lb @50, 30 gp'");
    shell.ok(&format!("set Lair/idol {SECRET}"));
    shell
}

#[track_caller]
fn assert_clean(what: &str, text: &str) {
    let text = text.to_lowercase();
    for telltale in ["zyxblade", "qwerty", "4321", "4,321", "4,351", "4351"] {
        assert!(
            !text.contains(telltale),
            "`{what}` shows {telltale}:\n{text}"
        );
    }
}

fn all_output(shell: &Shell, line: &str) -> String {
    let output = shell.output(line);
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}

/// What might be typed for an argument of the command table, by the argument's name.
fn likely_values(argument: &str) -> &'static [&'static str] {
    match argument {
        "path" | "item" => &[
            "Ada/long",
            "Lair/idol",
            "Ada/long",
            "Lair/idol",
            "Ada",
            "Lair",
        ],
        "who" | "to" | "from" | "on" | "beast" | "others" => &["Ada", "Bo", "Ada", "Lair"],
        "stash" | "vehicle" => &["Lair"],
        "keys" | "stats" => &["weight=3", "note=old", "count=2", "name=Relic"],
        "kind" => &["mule", "human"],
        "format" => &["md", "csv", "html"],
        "per" => &["long"],
        "n" | "by" | "points" | "max" | "xp" | "speed" | "miles" => &["1", "2"],
        "amount" | "price" => &["'1 gp'"],
        "time" | "length" => &["'1 day'"],
        _ => &["sword", "curse", "idol", "long"],
    }
}

/// Commands and their arguments are taken from the table, so that a new one is tried without anyone
/// remembering to. Only lines that get past the argument parser count.
fn any_line() -> impl Strategy<Value = String> {
    let skipped = ["identify", "man", "completions", "licences", "init", "host"];
    let commands = command_table().get_subcommands();
    let commands = commands.filter(|one| !skipped.contains(&one.get_name()));
    let lines = (select(commands.collect::<Vec<_>>()), any::<u64>()).prop_map(|(command, seed)| {
        let mut luck = fastrand::Rng::with_seed(seed);
        let mut line = command.get_name().to_string();
        for argument in packmule::service::with_arguments(command).get_arguments() {
            let name = argument.get_id().as_str();
            let is_wanted = argument.is_required_set() || luck.u8(..3) == 0;
            if !is_wanted || argument.is_hide_set() || ["edit", "output"].contains(&name) {
                continue;
            }
            if let Some(long) = argument.get_long() {
                line += &format!(" --{long}");
            } else if let Some(short) = argument.get_short() {
                line += &format!(" -{short}");
            }
            if argument.get_action().takes_values() {
                line += &format!(" {}", luck.choice(likely_values(name)).unwrap());
            }
        }
        line + luck
            .choice(["", " --json", " --dry-run", " --force"])
            .unwrap()
    });
    lines.prop_filter("it is no command", |line| parse_line(line).is_ok())
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn no_command_shows_a_secret(lines in prop::collection::vec(any_line(), 40)) {
        let shell = with_secrets("");
        let always = ["show Ada", "show --json", "export --format html", "log", "ledger"];
        for line in lines.iter().map(String::as_str).chain(always) {
            assert_clean(line, &all_output(&shell, line));
        }
    }

    #[test]
    fn no_screen_shows_a_secret(keys in prop::collection::vec(select(vec![
        "Enter", "Esc", "Esc", "Down", "Tab", "e", "E", "c", "P", "y", "v", "/", "s", "$", "d", "i",
        "o", "h", "m", "]", "u", "Space", "J", "l",
    ]), 120)) {
        let shell = with_secrets("--rules 5e");
        let mut player = Player::new(&shell, 120, 40);
        for key in keys {
            assert_clean(key, &player.press(key).tick().screen());
        }
    }
}

#[test]
fn every_way_to_look_is_clean_until_it_is_identified() {
    let shell = with_secrets("");
    for line in [
        "show Lair",
        "export --format md",
        "export --format csv",
        "find sword",
        "find curse",
        "haul Lair --json",
        "divide Lair",
        "ledger --json",
        "identify Lair/idol --dry-run",
        "why Ada long",
        "sell Ada/long",
        "undo",
        "remember Lair/idol",
        "catalogue idol",
        "check",
    ] {
        assert_clean(line, &all_output(&shell, line));
    }
    assert_has(
        &shell.ok("identify Ada/long"),
        "It is Zyxblade +2, worth 4,321 gp. qwerty curse",
    );
    assert_eq!(shell.sheet("Ada")["attacks"][0]["damage"], "1d8+2");
    shell.ok("undo");
    assert_clean("log", &shell.ok("log"));
    shell.replace("ada.ron", "equipped: true", "equiped: true");
    assert_clean("check", &all_output(&shell, "check"));

    shell.replace("ada.ron", "equiped", "equipped");
    let mut player = Player::new(&shell, 120, 40);
    assert_clean(
        "preview",
        &player.press(":").write("identify Ada/long").screen(),
    );
}

#[test]
fn the_gm_sees_it_and_only_the_gms_export_is_a_backup() {
    let shell = with_secrets("");
    for line in [
        "show Ada",
        "show --json",
        "find qwerty",
        "export --format md",
        "export --format html",
    ] {
        assert_has(&shell.ok(&format!("{line} --gm")), "qwerty curse");
    }
    assert_has(&all_output(&shell, "export --format csv"), "not a backup");
    let mut copy = Table::new("skills-powers", &[]);
    let said = copy
        .clone()
        .import("a.csv", &shell.ok("export --format csv"));
    assert_has(&said.unwrap(), "not a whole backup");
    let said = copy.import("a.csv", &shell.ok("export --format csv --gm"));
    assert_clean("import", &said.unwrap());
    assert_has(
        &copy.run("identify Lair/idol"),
        "Zyxblade +2, worth 4,321 gp",
    );

    let mut player = Player::new(&shell, 120, 40);
    player.press("Ctrl-g").sees("GM VIEW").sees("Zyxblade");
    assert_clean("off again", &player.press("Ctrl-g").screen());
    player.press("Ctrl-g $ i").sees("It is Zyxblade +2");
}

#[test]
fn what_is_identified_takes_the_figures_of_what_it_is() {
    let mut table = Table::new("5e", &["new Ada human", "new Vault stash"]);
    table.run("add Ada potion 'true_name=potion of healing' --loot");
    table.run("unload Vault");
    table.run("identify Vault/potion");
    assert_has(&table.run("award --treasure"), "50 xp");
}

fn ada_with(items: &str) -> String {
    format!("(name: \"Ada\", kind: \"human\", items: [\n{items}\n])")
}

#[test]
fn a_mistake_is_placed_and_explained_but_quoted_only_to_the_gm() {
    let cases = [
        (
            r#"(name: "Ring", truename: "Zyxblade")"#,
            "unknown field `truename`. Did you mean `true_name`?",
        ),
        (r#"(name: "Ring", Secret: "qwerty")"#, "column 16"),
        (r#"(name: "Ring", hidden: "qwerty")"#, "`hidden`"),
        (r#"(name: "Ring", "qwerty")"#, "ada.ron:2: "),
        (r#"(name: "Ring", qwerty curse)"#, "a field and a colon"),
        (r#"(name: "Ring", secret: "a "qwerty" b")"#, "missing comma"),
        (
            r#"(name: "Ring", secret: "a", qwerty: b")"#,
            "unknown field.",
        ),
        (r#"(name: "Ring", secret: qwerty-curse)"#, "double quotes"),
        (r#"(name: "Ring", true_value: 4321/2)"#, "double quotes"),
        (
            r#"(name: "Ring", secret: "qwerty", lit: "qwerty")"#,
            "bare word",
        ),
        (
            "(name: \"Ring\", secret: \"a\nqwerty \"b\"\")",
            "ada.ron:3: ",
        ),
        (r#"/* qwerty */ (name: "", secret: "a")"#, "cannot be empty"),
        (
            r#"/* qwerty */ (name: "Ring", weight: "x", secret: "a")"#,
            "`weight` cannot be",
        ),
    ];
    let shell = Shell::new("", &["new Bo human"]);
    for (item, cause) in cases {
        let text = ada_with(item);
        shell.write("ada.ron", &text);
        assert_has(&shell.refused("check"), cause);
        assert_has(&shell.refused("check --gm"), item.lines().last().unwrap());
        std::fs::write(shell.home().join("sent.txt"), text.replace("kind", "knd")).unwrap();
        for line in [
            "check",
            "check --json",
            "show",
            "show Ada --json",
            "pass 1 turn",
            "import party/ada.ron --to Bo --dry-run --json",
            "import sent.txt --to Bo --dry-run --json",
        ] {
            assert_clean(line, &all_output(&shell, line));
        }
        let mut player = Player::new(&shell, 200, 40);
        assert_clean(item, &player.screen());
        assert_clean(
            item,
            &player.press(":").write("check").press("Enter").screen(),
        );
    }
}

#[test]
fn a_secret_that_strays_into_a_shared_file_is_not_quoted() {
    for (file, text) in [
        (
            "catalogue.ron",
            r#"(items: [(name: "Ring", truename: "Zyxblade")])"#,
        ),
        (
            "party.ron",
            r#"(version: 1, rules: "slots", plot: "qwerty")"#,
        ),
    ] {
        let shell = Shell::new("", &[]);
        shell.write(file, text);
        assert_clean(file, &shell.refused("check"));
        assert_clean(
            file,
            &Player::new(&shell, 120, 40).sees("unknown field").screen(),
        );
    }
}

#[test]
fn no_slip_of_one_key_in_a_save_has_a_secret_quoted() {
    let text = r#"(name: "Ada", kind: "human", counters: {"Luck": (left: 1, max: 3, per: Day)}, items: [
        (name: "Ring", weight: "1/3", true_value: 4321, true_name: "Zyxblade, qwerty: qwerty"),
        (secret: "qwerty (qwerty), qwerty-qwerty
            qwerty", name: "Cup", lit: false, extra: {"a": 1}), // qwerty
    ])"#;
    assert!(CarrierFile::read("ada.ron", text).is_ok());
    let mut mistakes = 0;
    for at in 0..text.len() {
        for key in [
            "", "\"", "\",", "\\", ",", ":", "(", ")", "]", "/", "x", "\n",
        ] {
            for rest in [&text[at..], &text[at + 1..]] {
                let slipped = format!("{}{key}{rest}", &text[..at]);
                if let Err(problem) = CarrierFile::read("ada.ron", &slipped) {
                    assert_clean(&slipped, &problem.to_string());
                    mistakes += 1;
                }
            }
        }
    }
    assert!(mistakes > 1000, "{mistakes}");
}

#[test]
fn a_comment_beside_a_secret_is_secret_and_is_kept() {
    let ring = r#"(name: "Ring", true_name: "Zyxblade")"#;
    for items in [
        format!("{ring}, // qwerty"),
        format!("// qwerty\n{ring},"),
        format!("{ring},\n// qwerty"),
        format!("{ring}, (name: \"Torch\"), // qwerty"),
        format!("(name: \"Sack\", contents: [{ring}]), // qwerty"),
        format!("// qwerty\n(name: \"Sack\", contents: [{ring}]),"),
        "(name: \"Ring\", /* qwerty */\nsecret: \"old\",\n)".to_string(),
        "(name: \"Ring\"), // secret: qwerty".to_string(),
    ] {
        let shell = Shell::new("", &[]);
        shell.write(
            "ada.ron",
            ada_with(&format!("(name: \"Rope\"), // frayed\n{items}")),
        );
        for line in ["show --json", "add Ada chalk", "show Ada", "show --json"] {
            assert_clean(&items, &all_output(&shell, line));
        }
        assert_has(&shell.ok("note Ada/Rope"), "frayed");
        assert_has(&shell.ok("identify Ada/Ring"), "qwerty");
    }
}

#[test]
fn a_secret_that_is_commented_out_is_kept_and_is_nobodys_note() {
    let shell = Shell::new("", &[]);
    let gone = r#"// (name: "Ring", true_name: "Zyxblade"),"#;
    shell.write("ada.ron", ada_with(&format!("{gone}\n(name: \"Torch\"),")));
    shell.ok("add Ada chalk");
    assert_clean("show", &shell.ok("show --json --gm"));
    assert!(shell.read("ada.ron").starts_with(gone));
}

/// Imports a file, having looked at all that its report, its review and the sheet show.
fn imported_unseen(file: &str, text: &str) -> Shell {
    let shell = Shell::new("--rules 5e", &["new Ada human str=20"]);
    let path = shell.home().join(file);
    std::fs::write(&path, text).unwrap();
    let mut player = Player::new(&shell, 200, 40);
    player
        .press(":")
        .write(&format!("import {}", path.display()));
    assert_clean("review", &player.press("Enter").sees("Import ").screen());
    for flags in ["--dry-run --json", ""] {
        assert_clean(
            text,
            &all_output(&shell, &format!("import {file} --to Ada {flags}")),
        );
    }
    assert_clean(text, &shell.ok("show --json"));
    shell
}

#[test]
fn an_unidentified_foundry_item_comes_in_as_it_seems() {
    let price = json!({ "value": 4321, "denomination": "gp" });
    let actor = json!({ "name": "Tor", "type": "character", "system": { "currency": {} }, "items": [
        { "type": "weapon", "name": "Zyxblade +2", "system": {
            "identified": false, "unidentified": { "name": "Old blade" }, "price": price,
            "type": { "baseItem": "longsword" }, "properties": ["mgc"], "weight": { "value": 3 },
            "attunement": "required", "uses": { "max": "7", "spent": 2 } } },
        { "type": "consumable", "name": "Qwerty draught", "system": {
            "identified": false, "price": price, "quantity": 2, "container": "lost" } },
        { "type": "weapon", "name": "Qwerty fangs", "system": {
            "identified": false, "type": { "value": "natural" } } },
        { "type": "loot", "name": "Opal", "system": {
            "identified": true, "unidentified": { "name": "Pebble" } } },
    ]});
    let shell = imported_unseen("tor.json", &actor.to_string());
    assert_eq!(shell.count("Ada", "Unidentified consumable"), 2);
    assert_eq!(shell.count("Ada", "Opal"), 1);
    let blade = &shell.sheet("Ada")["items"][0];
    assert_eq!(
        (&blade["name"], &blade["value"]),
        (&json!("Old blade"), &json!(15))
    );
    assert!(
        !blade.to_string().contains("magic") && blade["charges"].is_null(),
        "{blade}"
    );
    let truth = shell.ok("identify Ada/Old");
    assert_has(&truth, "It is Zyxblade +2, worth 4,321 gp.");
    assert_has(&truth, "magic · needs attunement · 5 of 7 charges");

    let unpriceable = actor.to_string().replace("\"gp\"", "\"zz\"");
    let refusal = Table::new("5e", &[]).import("tor.json", &unpriceable);
    assert_clean("refusal", &refusal.unwrap_err());
}

#[test]
fn a_tables_secret_columns_are_kept_and_not_shown() {
    for (file, text) in [
        (
            "a.csv",
            "item,true name,secret\nRing,Zyxblade,qwerty\nCup (sold),Zyxblade,\n",
        ),
        (
            "a.csv",
            "item,secret,GM notes,ture name\nRing,old,qwerty,Zyxblade\n",
        ),
        (
            "a.csv",
            "item,notes,secret\nRing,\"old, bent\nand dull\",qwerty\n",
        ),
        (
            "a.md",
            "| Item | Qty | DM's eyes only |\n|-|-|-|\n| Ring | 1 | qwerty |\n",
        ),
    ] {
        assert_has(
            &imported_unseen(file, text).ok("identify Ada/Ring"),
            "qwerty",
        );
    }
    for text in [
        "item,secret\nRing,old, qwerty\n",
        "item,qty,secret\n\"Ring,1,qwerty\n",
        "item,notes,secret\nRing,\"old,qwerty\nCup,\"new\",Zyxblade\n",
    ] {
        assert_eq!(
            imported_unseen("a.csv", text).sheet("Ada")["items"],
            json!([])
        );
    }
}

#[test]
fn the_gms_markdown_comes_back_with_its_secrets_still_secret() {
    let source = with_secrets("--rules 5e");
    source.ok("add Lair 'wand of web' 'secret=a (b) c) qwerty'");
    let shell = imported_unseen("a.md", &source.ok("export Lair --gm"));
    assert_has(
        &shell.ok("identify Ada/idol"),
        "It is Zyxblade +2, worth 4,321 gp",
    );
    assert_has(&shell.ok("identify Ada/wand"), "a (b) c) qwerty");
}
