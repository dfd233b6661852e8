//! `tests/frozen` is never edited: it stands for what users have saved in each format version.

use std::fs;

use packmule::campaign::{LocalParty, OpenParty};
use packmule::format::{Document, VERSION};
use packmule::store::Folder;

use crate::support::{Shell, assert_has, repo_file};

fn frozen_party(version: &str) -> Shell {
    let shell = Shell::empty();
    let history = shell.folder().join(".packmule/history/0");
    fs::create_dir_all(&history).unwrap();
    for (from, to) in [("party", shell.folder()), ("history", history)] {
        for entry in fs::read_dir(repo_file("tests/frozen").join(version).join(from)).unwrap() {
            let entry = entry.unwrap();
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
    shell
}

fn in_todays_version(text: &str) -> String {
    text.replace("version: 2,", &format!("version: {VERSION},"))
}

#[test]
fn the_frozen_version_2_party_opens_whole() {
    let shell = frozen_party("v2");
    assert_has(&shell.ok("check"), "no errors");
    let lines = [
        "show",
        "show Ada --gm",
        "show Bo",
        "show Vault",
        "journal",
        "ledger",
    ];
    insta::assert_snapshot!(lines.map(|line| shell.ok(line)).join("\n"));

    let mut campaign = LocalParty::open(Folder::new(shell.folder())).unwrap();
    campaign.show_to(packmule::model::Viewer::Gm).unwrap();
    let party = &campaign.view().state.party;
    // The timer on Ada is her condition now, and the snapshot has it.
    let on_ada = "        (name: \"Bless\", on: \"Ada\", seconds_left: 540),\n";
    assert_eq!(
        party.settings.layout(),
        in_todays_version(&shell.read("party.ron")).replace(on_ada, "")
    );
    assert_eq!(
        party.gear.layout(),
        in_todays_version(&shell.read("catalogue.ron"))
    );
}

#[test]
fn every_field_of_a_version_2_carrier_is_read_and_written_again() {
    let shell = frozen_party("v2");
    let without_stamp = |file: &str| {
        let text = in_todays_version(&shell.read(file));
        let lines = text.lines().filter(|line| !line.contains("stamp:"));
        lines.map(str::to_string).collect::<Vec<_>>()
    };
    let names = ["Ada", "Bo", "Kav", "Hild", "Bess", "Barrow", "Vault"];
    let files = names.map(|name| format!("{}.ron", name.to_lowercase()));
    let mut before = files.each_ref().map(|file| without_stamp(file));
    // The timer on Ada moves from the party's file to her own.
    let ledger = before[0].iter().position(|line| line.contains("ledger:"));
    let blessed = [
        "    conditions: [",
        r#"        (name: "Bless", seconds_left: 540),"#,
        "    ],",
    ];
    let ledger = ledger.unwrap();
    before[0].splice(ledger..ledger, blessed.map(str::to_string));
    // The stash's sum of what was brought home becomes a count on each of its stacks.
    let vault = &mut before[6];
    vault.retain(|line| !line.contains("brought_home"));
    for line in vault.iter_mut() {
        for count in ["60", "120"] {
            *line = line.replace(
                &format!("count: {count})"),
                &format!("count: {count}, brought_home: {count})"),
            );
        }
        *line = line.replace(r#""idol","#, r#""idol", brought_home: 1,"#);
    }
    for ((name, file), before) in names.iter().zip(&files).zip(before) {
        shell.all(&[&format!("set {name} note=x"), &format!("set {name} note=")]);
        assert_eq!(without_stamp(file), before, "{file}");
    }
}

#[test]
fn the_history_of_format_version_2_serves_log_undo_and_redo() {
    let shell = frozen_party("v2");
    assert_has(&shell.ok("log"), "(undone) Ada spent");
    assert_has(&shell.ok("redo"), "Ada spent");
    let undone = std::iter::from_fn(|| shell.output("undo").status.success().then_some(())).count();
    assert_eq!(undone, 43);
    assert_eq!(shell.json("show")["carriers"].as_array().unwrap().len(), 0);
}

#[test]
fn the_frozen_version_3_party_opens_whole() {
    let shell = frozen_party("v3");
    assert_has(&shell.ok("check"), "no errors");
    let lines = [
        "show --gm",
        "show Ada",
        "show Bo --gm",
        "show Crypt --gm",
        "show Vault",
        "show Ditch",
        "journal",
        "ledger",
    ];
    insta::assert_snapshot!(lines.map(|line| shell.ok(line)).join("\n"));

    let without_stamp = |file: &str| {
        let text = shell.read(file);
        let lines = text
            .lines()
            .filter(|line| !line.contains("stamp:") && !line.contains("version:"));
        lines.map(str::to_string).collect::<Vec<_>>()
    };
    for name in [
        "Ada", "Bo", "Bess", "Skiff", "Vault", "Rufus", "Crypt", "Ditch", "Lurker", "Gnoll 1",
    ] {
        let file = format!("{}.ron", name.to_lowercase().replace(' ', "-"));
        let before = without_stamp(&file);
        shell.all(&[
            &format!("set '{name}' note=x"),
            &format!("set '{name}' note="),
        ]);
        assert_eq!(without_stamp(&file), before, "{file}");
    }
}

#[test]
fn the_history_of_format_version_3_serves_log_undo_and_redo() {
    let shell = frozen_party("v3");
    assert_has(&shell.ok("redo"), "Bo took 2");
    while shell.output("undo").status.success() {}
    assert_eq!(
        shell.json("show --gm")["carriers"]
            .as_array()
            .unwrap()
            .len(),
        0
    );
}
