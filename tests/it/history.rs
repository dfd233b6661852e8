//! Undo past hand edits, the log, and the room that history takes.

use std::fs;
use std::path::Path;

use crate::support::{Player, Shell, assert_has, repo_file};

#[test]
fn an_edit_that_changes_only_the_layout_does_not_block_undo() {
    let shell = Shell::new(
        "--example",
        &["remove Pip/Backpack --with-contents", "pass 1 turn"],
    );
    shell.replace("pip.ron", "\n", "\r\n\r\n");
    shell.replace("party.ron", "    ", "\t");
    shell.all(&["undo", "undo"]);
    assert_eq!(shell.count("Pip", "Backpack"), 1);
    shell.replace("pip.ron", "items: [", "items:[");
    shell.ok("redo");
    assert_eq!(shell.count("Pip", "Backpack"), 0);
}

#[test]
fn a_forced_undo_restores_and_keeps_the_edited_file_aside() {
    for (old, new) in [
        ("Ada", "Eda"),
        ("kind", "knd"),
        ("items", "// a comment\nitems"),
    ] {
        let shell = Shell::new("", &["new Ada human", "add Ada rope", "remove Ada/Rope"]);
        shell.replace("ada.ron", old, new);
        let edited = shell.read("ada.ron");
        assert_has(&shell.refused("undo"), "Add --force");
        assert_has(&shell.ok("undo --force"), "kept as ada.ron.1.edited");
        assert_eq!(shell.read("ada.ron.1.edited"), edited);
        assert_eq!(shell.count("Ada", "Rope"), 1);
        shell.ok("check");
    }
}

#[test]
fn the_app_overrules_a_blocked_undo_and_never_writes_over_what_it_kept() {
    let shell = Shell::new("", &["new Ada human", "add Ada rope"]);
    shell.write("ada.ron.1.edited", "earlier");
    shell.replace("ada.ron", "Rope", "Soap");
    Player::new(&shell, 80, 24)
        .press("u")
        .sees("overrule")
        .press("!")
        .sees("ada.ron.2.edited");
    assert_eq!(shell.read("ada.ron.1.edited"), "earlier");
}

#[test]
fn a_forced_undo_is_a_way_back_from_an_edit_that_stopped_the_party() {
    let shell = Shell::new("", &["pass 1 day"]);
    shell.replace("party.ron", "clock", "clok");
    shell.ok("undo --force");
    assert_eq!(shell.json("show")["clock"], "Day 1 08:00");
}

#[test]
fn the_log_says_what_a_removal_removed() {
    let trinkets: Vec<String> = (0..60).map(|number| format!("Trinket{number}z")).collect();
    let shell = Shell::new(
        "--example",
        &["remove Blutar/Backpack --with-contents", "new Camp stash"],
    );
    shell.ok(&format!("add Camp '{}'", trinkets.join(", ")));
    assert_has(
        &shell.ok("remove Camp --with-contents"),
        "Trinket22z and 37 more",
    );
    assert_has(
        &shell.ok("log removed tapestry"),
        "6 × Torch, Rope, Blanket",
    );
    assert_has(&shell.ok("log removed trinket59z"), "Removed Camp");
}

fn bytes_in(folder: &Path) -> u64 {
    let size = |entry: fs::DirEntry| match entry.metadata().unwrap() {
        metadata if metadata.is_dir() => bytes_in(&entry.path()),
        metadata => metadata.len(),
    };
    fs::read_dir(folder)
        .unwrap()
        .map(Result::unwrap)
        .map(size)
        .sum()
}

fn large_stash() -> Shell {
    let shell = Shell::new("", &[]);
    let row = |number: u64| {
        format!(
            "(name: \"Relic {:x}\", weight: {}),\n",
            number * 2_654_435_761,
            number % 97
        )
    };
    let rows: String = (1..4_500).map(row).collect();
    let gain = |number: u64| format!("\"Relic {number}\": (count: 1, value: {number}), ");
    let gains: String = (1..2_000).map(gain).collect();
    let gear = format!("items: [\n(name: \"gp\"),\n{rows}], ledger: (gained: {{{gains}}})");
    shell.write(
        "vault.ron",
        format!("(name: \"Vault\", kind: \"stash\", {gear})"),
    );
    shell
}

#[test]
fn a_large_carriers_history_is_small_and_undoes_to_the_byte() {
    const CHANGES: u64 = 8;
    let shell = large_stash();
    let mut versions = Vec::new();
    let mut after_the_first = 0;
    for change in 0..=CHANGES {
        versions.push(shell.read("vault.ron"));
        shell.ok("adjust Vault/gp 1");
        if change == 0 {
            after_the_first = bytes_in(&shell.folder().join(".packmule"));
        }
    }
    let growth = bytes_in(&shell.folder().join(".packmule")) - after_the_first;
    assert!(growth / CHANGES < 1_000, "{growth} bytes");
    assert!(
        after_the_first < versions[0].len() as u64,
        "{after_the_first} bytes"
    );

    let last = shell.read("vault.ron");
    shell.replace("vault.ron", "Relic", "Junk");
    shell.all(&["undo --force", "redo"]);
    assert_eq!(shell.read("vault.ron"), last);
    for version in versions.iter().rev() {
        shell.ok("undo");
        assert!(shell.read("vault.ron") == *version);
    }
}

#[test]
fn damaged_history_is_refused_and_never_restored() {
    let shell = large_stash();
    shell.ok("adjust Vault/gp 1");
    let shelf = shell.folder().join(".packmule/history/0");
    let mut paths = fs::read_dir(shelf)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let base = paths
        .find(|path| path.extension().unwrap() == "base")
        .unwrap();
    let mut bytes = fs::read(&base).unwrap();
    bytes[900] ^= 1;
    fs::write(base, bytes).unwrap();
    assert_has(&shell.refused("undo --force"), "is damaged");
    shell.all(&["adjust Vault/gp 1", "undo"]);
}

/// A party with its history as the release of format version 1 left it: `pip.ron` holds Pippin.
fn released_party() -> Shell {
    let shell = Shell::empty();
    let shelf = shell.folder().join(".packmule/history/0");
    fs::create_dir_all(&shelf).unwrap();
    for (from, to) in [("party", shell.folder()), ("history", shelf)] {
        for entry in fs::read_dir(repo_file("tests/frozen/v1-history").join(from))
            .unwrap()
            .map(Result::unwrap)
        {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
    shell
}

#[test]
fn the_history_of_format_version_1_serves_log_undo_and_redo() {
    let shell = released_party();
    assert_has(&shell.ok("log"), "(undone) Pippin used Torch");
    assert_has(&shell.ok("redo"), "Pippin used Torch");
    shell.all(&["add Pippin chalk", "undo", "undo", "undo", "undo"]);
    assert_eq!(shell.count("Pip", "Torch"), 6);
}

#[test]
fn history_tells_a_file_without_a_stamp_from_its_copy() {
    let shell = released_party();
    shell.copy("pip.ron", "a.ron");
    shell.copy("pip.ron", "pippin.ron");
    shell.ok("add Pippin chalk");
    assert_has(&shell.read("pip.ron"), "Chalk");
    assert_eq!(shell.names(), ["Pippin", "Bess"]);
}

#[test]
fn a_damaged_journal_stops_only_changes_and_names_the_way_out() {
    for junk in [
        "",
        "junk",
        "{\"said\":\"x\",\"clock\":\"\",\"finish\":\"Forget\",\"files\":[{\"name\":\"a.ron\",\"after\":9}]}\n",
    ] {
        let shell = Shell::new("--example", &[]);
        shell.write(".packmule/pending", junk);
        assert_has(&shell.ok("show"), "Blutar");
        assert_has(&shell.refused("check"), "Delete this file");
        assert_has(
            &shell.refused("add Pip chalk"),
            "pending is damaged. It records an interrupted change. Delete it",
        );
        Player::new(&shell, 80, 24).sees(".packmule/pending");
        fs::remove_file(shell.folder().join(".packmule/pending")).unwrap();
        shell.all(&["add Pip chalk", "check"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_ledger_that_cannot_be_written_stays_open() {
    let shell = Shell::new("--example", &["add Bess '517 gp' --force"]);
    let (unheard, pipe) = std::io::pipe().unwrap();
    drop(unheard);
    let full = fs::File::create("/dev/full").unwrap();
    for output in [std::process::Stdio::from(full), pipe.into()] {
        assert_eq!(
            shell
                .command("ledger --close")
                .stdout(output)
                .output()
                .unwrap()
                .status
                .code(),
            Some(1)
        );
    }
    assert_eq!(shell.ok("ledger --close").matches("- 517 gp").count(), 1);
    assert_has(&shell.ok("ledger"), "Nothing has been gained");
}
