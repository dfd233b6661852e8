//! Files as people edit, sync and name them, and the format that every release must read.

use std::fs;

use packmule::campaign::{LocalParty, OpenParty};
use packmule::format::{CarrierFile, Document};
use packmule::store::Folder;

use crate::support::{Player, Shell, assert_has, repo_file};

const COMMENTED: &str = r##"// Dorn, by hand.
/* Keep /* this */ too. */
#![enable(implicit_some)]
(
    // of the Iron Hills
    name: "Dorn", kind: "Dwarf",
    stats: {"STR": 14 /* rolled */},
    items: [
        (name: "Backpack", equipped: true, contents: [ // patched
            // from the crypt
            (name: "torch", count: 6, note: r#"see "http://x" // not a comment"#), // damp
            (
                name: "Rope", // frayed
                // cut to size
                weight: 15,
            ),
            // room for more
        ]),
    ],
) // the end
"##;

#[test]
fn no_comment_is_lost_and_each_travels_with_its_item() {
    let shell = Shell::new("", &["new Bess mule"]);
    shell.write("dorn.ron", COMMENTED);
    shell.all(&["move Dorn/Torch Bess -n 2", "move Dorn/Rope Bess"]);
    let saved = shell.read("dorn.ron") + &shell.read("bess.ron");
    let without_stamps: Vec<&str> = saved
        .lines()
        .filter(|line| !line.contains("stamp:"))
        .collect();
    insta::assert_snapshot!(without_stamps.join("\n"));
    shell.all(&["undo", "undo"]);
    assert_eq!(shell.read("dorn.ron"), COMMENTED);
}

#[test]
fn comments_in_the_shared_files_survive_too() {
    let shell = Shell::new("", &["new Ada human", "add Ada Idol weight=3"]);
    shell.write(
        "party.ron",
        "// Tuesdays\n(version: 1, rules: \"slots\", // for now\n)",
    );
    shell.write(
        "catalogue.ron",
        "(items: [\n(name: \"Torch\", bulk: 1), // page 98\n])",
    );
    shell.all(&["pass 1 turn", "remember Ada/Idol"]);
    for (file, kept) in [
        ("party.ron", "// Tuesdays\n("),
        ("party.ron", "for now"),
        ("catalogue.ron", "bulk: 1, note: \"page 98\""),
    ] {
        assert_has(&shell.read(file), kept);
    }
}

#[test]
fn notepads_encodings_open() {
    let text = "(\r\n name: \"Zoë\", kind: \"elf\", // Anaïs owes £5\r items: [(name: \"Épée dorée\", weight: 3)], // très légère\r\n)\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect::<Vec<u8>>()
    };
    let ansi: Vec<u8> = text.chars().map(|c| c as u8).collect();
    for bytes in [
        text.into(),
        format!("\u{feff}{text}").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        ansi,
    ] {
        let shell = Shell::new("", &[]);
        shell.write("zoe.ron", &bytes);
        shell.ok("add zoë torch");
        assert_eq!(shell.count("Zoë", "Épée dorée"), 1);
        assert_eq!(shell.sheet("Zoë")["note"], "Anaïs owes £5 · très légère");
        shell.ok("undo");
        assert_eq!(shell.files()["zoe.ron"], bytes);
    }
}

#[test]
fn a_file_with_a_mistake_is_named_left_alone_and_stops_nobody_else() {
    let cases = [
        (
            "(name: \"Torch\", cuont: 6)",
            "ada.ron:3: unknown field `cuont`. Did you mean `count`?",
        ),
        ("(name: \"Torch\" count: 6)", "ada.ron:3: "),
        (
            "(name: \"Torch\", count: -6)",
            "ada.ron:3: expected a whole number",
        ),
        ("(name: \"Torch\", count: 6, count: 7)", "given twice"),
        ("(name: \"Torch\", weight: -1)", "cannot be negative"),
        (
            "(name: \"Torch\", count: 2000000000)",
            "ada.ron:3: a stack can have",
        ),
        (
            "(name: \"Torch\", weight: 1, extra: {\"weight\": 2})",
            "given twice",
        ),
        ("(count: 6)", "`name` is missing"),
        (
            "\n<<<<<<< HEAD\n(name: \"Torch\")\n=======\n>>>>>>> theirs",
            "ada.ron:4: git left conflict markers",
        ),
        (
            "(name: \"Torch\", charges: 3)], version: 4, more: [",
            "Upgrade packmule",
        ),
    ];
    let shell = Shell::new("", &["new Bo human", "new Adamant human"]);
    for (item, cause) in cases {
        let text = format!("(name: \"Ada\", kind: \"human\",\n items: [\n{item}\n])");
        shell.write("ada.ron", &text);
        assert_has(&shell.refused("check"), cause);
        assert_has(&shell.refused("add Ada rope"), cause);
        shell.all(&["add Bo chalk"]);
        assert_has(&shell.ok("show"), "Missing from that: ada.ron");
        assert_eq!(shell.read("ada.ron"), text);
    }
    Player::new(&shell, 80, 24)
        .sees("someone missing")
        .sees("! ada.ron");
    for line in ["new Ada elf", "set Bo name=Ada"] {
        assert_has(&shell.refused(line), "Ada's file could not be read");
    }
}

#[test]
fn a_party_from_a_newer_release_is_refused_with_that_advice() {
    let shell = Shell::new("", &[]);
    shell.write("party.ron", "(weather: Rain, version: 4, rules: \"slots\")");
    assert_has(
        &shell.refused("new Ada human"),
        "format version 4, from a newer packmule",
    );
}

#[test]
#[cfg(unix)]
fn permissions_and_links_are_kept_and_read_only_is_respected() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let shell = Shell::new("", &["new Ada human", "new Bo human"]);
    let (ada, bo, elsewhere) = (
        shell.folder().join("ada.ron"),
        shell.folder().join("bo.ron"),
        shell.home().join("mine.ron"),
    );
    let set_mode = |path: &std::path::Path, mode| {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap()
    };
    fs::rename(&bo, &elsewhere).unwrap();
    symlink(&elsewhere, &bo).unwrap();
    set_mode(&ada, 0o640);
    shell.all(&[
        "add Ada '2 torches'",
        "move Ada/Torch Bo -n 1",
        "remove Ada --with-contents",
        "undo",
    ]);
    assert_eq!(
        fs::metadata(&ada).unwrap().permissions().mode() & 0o777,
        0o640
    );
    assert!(bo.is_symlink() && fs::read_to_string(&elsewhere).unwrap().contains("Torch"));

    for (path, mode) in [(elsewhere, 0o444), (shell.folder(), 0o555)] {
        set_mode(&path, mode);
        assert_has(&shell.refused("move Ada/Torch Bo"), "read-only");
        Player::new(&shell, 80, 24)
            .press("m Enter")
            .sees("nothing changed")
            .sees("▸ Torch");
        set_mode(&path, mode | 0o200);
    }
}

#[test]
fn any_name_is_safe() {
    let names = [
        "Zoë",
        "李小龍",
        "🧙‍♀️ Ann",
        "../../up",
        "..",
        "a/b\\c",
        "CON",
        "com1",
        "party",
        "rules",
        "ada",
        "Ada",
        "-",
    ];
    let shell = Shell::new("", &[]);
    for name in names {
        assert!(
            shell
                .command("new --")
                .args([name, "human"])
                .output()
                .unwrap()
                .status
                .success(),
            "{name}"
        );
        let path = name.replace('\\', "\\\\").replace('/', "\\/");
        assert!(
            shell
                .command("add --")
                .args([&path, "火把 1 lb"])
                .output()
                .unwrap()
                .status
                .success(),
            "{name}"
        );
    }
    assert!(names.iter().all(|name| shell.count(name, "火把") == 1));
    assert_eq!(
        fs::read_dir(shell.home()).unwrap().count(),
        1,
        "nothing lands outside the folder"
    );
    let files: Vec<String> = shell.files().into_keys().collect();
    let expected = "a-b-c ada-2 ada ann carrier-2 carrier com1-carrier con-carrier party-carrier party rules-carrier up zoë 李小龍";
    assert_eq!(files.join(" ").replace(".ron", ""), expected);

    let column = |line: &str| {
        line.find(" None")
            .map(|at| packmule::text::width(&line[..at]))
    };
    for screen in [
        shell.ok("show"),
        Player::new(&shell, 80, 24).press("P").screen(),
    ] {
        let columns: Vec<usize> = screen.lines().filter_map(column).collect();
        assert_eq!(columns, vec![columns[0]; names.len()], "{screen}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let shell = Shell::new("", &[]);
    let nasty = r"\u{1b}]0;x\u{7}\u{9b}2J\u{202e}\r";
    let item =
        format!("(name: \"Orb{nasty}\", note: \"{nasty}\", contents: [(name: \"gp\", count: 9)])");
    shell.write("eve.ron", format!("(name: \"Eve{nasty}\", kind: \"human\", note: \"{nasty}\", stats: {{\"class\": \"{nasty}\"}}, items: [{item}])"));
    shell.write("bad\u{1b}[2J.ron", "(\u{1b}[2J");
    let mut shown = Vec::new();
    for line in [
        "pay Eve 1 gp",
        "drop Eve/Orb",
        "show",
        "show Eve",
        "show --json",
        "why Eve",
        "find orb",
        "log",
        "ledger",
        "check",
        "use Eve/\u{1b}x",
        "frob\u{1b}[2J",
        "undo",
    ] {
        let output = shell.output(line);
        shown.push(String::from_utf8([output.stdout, output.stderr].concat()).unwrap());
    }
    shown.extend(
        ["", "P", "e", "E", "m", "y", "/ o"]
            .map(|keys| Player::new(&shell, 80, 24).press(keys).screen()),
    );
    for text in shown {
        assert!(
            !text.contains(|c: char| c != '\n' && (c.is_control() || c == '\u{202e}')),
            "{text:?}"
        );
    }
    assert_has(&shell.read("eve.ron"), nasty);
}

#[test]
fn input_past_a_limit_is_refused_and_never_written() {
    let shell = Shell::new("", &["new Ada stash", "add Ada Box0 holds_weight=9"]);
    for depth in 1..=12 {
        shell.ok(&format!(
            "add Ada/Box{}#1 Box{depth} holds_weight=9",
            depth - 1
        ));
    }
    assert_has(&shell.refused("add Ada/Box12 chalk"), "12 deep");
    shell.ok("add Ada '1000000000 cp'");
    assert_has(&shell.refused("add Ada '1 cp'"), "1,000,000,000 pieces");
    assert_has(
        &shell.refused(&format!("new {} human", "n".repeat(201))),
        "200 characters",
    );

    let nested = format!(
        "{}{}",
        "(name: \"Box\", contents: [".repeat(5_000),
        "])".repeat(5_000)
    );
    let files = [
        (nested, "nested too deeply"),
        ("(name: \"gp\"),".repeat(5_001), "5,000 rows"),
        (" ".repeat(5 << 20), "4 MiB"),
    ];
    for (items, cause) in files {
        shell.write(
            "big.ron",
            format!("(name: \"Big\", kind: \"stash\", items: [{items}])"),
        );
        assert_has(&shell.refused("check"), cause);
    }
    fs::remove_file(shell.folder().join("big.ron")).unwrap();

    let chain: String = (0..60)
        .map(|link| format!("\"v{link}\": \"v{} + 1\",", link + 1))
        .collect();
    let doubling: String = (0..30)
        .map(|link| format!("\"t{link}\": (when: \"item.t{0} or item.t{0}\"),", link + 1))
        .collect();
    let rules = [
        (
            format!(
                "values: {{\"free_slots\": \"{}5{}\"}}",
                "(".repeat(400),
                ")".repeat(400)
            ),
            "32 deep",
        ),
        (
            format!("values: {{\"free_slots\": \"{}5\"}}", "-".repeat(900)),
            "32 deep",
        ),
        (
            format!("values: {{\"free_slots\": \"5{}\"}}", "+1".repeat(900)),
            "1000 characters",
        ),
        (format!("values: {{{chain} \"v60\": 1}}"), "48 deep"),
        (format!("tags: {{{doubling} \"t30\": ()}}"), "5000 steps"),
    ];
    for (part, cause) in rules {
        shell.write("rules.ron", format!("(extends: \"slots\", {part})"));
        assert_has(&shell.refused("check"), cause);
    }
}

/// `tests/frozen/v1` is never edited: it stands for what users have saved.
#[test]
fn the_frozen_version_1_party_opens_whole() {
    let shell = Shell::empty();
    fs::create_dir(shell.folder()).unwrap();
    for entry in fs::read_dir(repo_file("tests/frozen/v1"))
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_file())
    {
        fs::copy(entry.path(), shell.folder().join(entry.file_name())).unwrap();
    }
    assert_has(&shell.ok("check"), "no errors");
    insta::assert_snapshot!(
        ["show Ada", "show Bess", "ledger"]
            .map(|line| shell.ok(line))
            .join("\n")
    );

    let open = || LocalParty::open(Folder::new(shell.folder())).unwrap();
    let in_todays_version = |file: &str| shell.read(file).replace("version: 1,", "version: 3,");
    for carrier in &open().view().state.party.carriers {
        let file = format!("{}.ron", carrier.name.to_lowercase());
        let saved = CarrierFile::new(None, carrier.clone());
        assert_eq!(
            saved.layout(),
            in_todays_version(&file),
            "every field of {file} is read and written again"
        );
    }
    assert_eq!(
        open().view().state.party.settings.layout(),
        in_todays_version("party.ron")
    );
    assert_eq!(
        open().view().state.party.gear.layout(),
        in_todays_version("catalogue.ron")
    );

    for id in ["skills-powers", "slots", "bx", "5e"] {
        shell.ok(&format!("rules {id}"));
        let campaign = open();
        let (state, catalogue) = (
            &campaign.view().state,
            &campaign.view().state.rules.catalogue,
        );
        let shop = state
            .party
            .carriers
            .iter()
            .find(|carrier| carrier.name == *id)
            .expect(id);
        assert!(shop.items.len() > 50);
        for item in &shop.items {
            assert!(
                catalogue.get(&item.name).is_some(),
                "{id} has lost `{}`",
                item.name
            );
        }
    }
}
