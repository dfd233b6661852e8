//! Which file is the carrier, when people, sync tools and git make more of them.

use std::process::Command;

use crate::support::{Shell, assert_has};

const COPIES: [&str; 6] = [
    "a.ron",
    "backup.ron",
    "ada 2.ron",
    "Copy of ada.ron",
    "ada-LAPTOP.ron",
    "zz.RON",
];
const BY_HAND: &str = r#"(name: "Ada", kind: "human", items: [(name: "gp", count: 9)])"#;

/// Ada with 9 gp in `ada.ron`: once as packmule saved her, and once as someone wrote her.
fn both_adas() -> [Shell; 2] {
    let by_hand = Shell::new("", &[]);
    by_hand.write("ada.ron", BY_HAND);
    [
        Shell::new("", &["new Ada human", "add Ada '9 gp'"]),
        by_hand,
    ]
}

#[test]
fn a_copy_is_never_counted_or_written_to_whatever_it_is_called() {
    for shell in both_adas() {
        let original = shell.read("ada.ron");
        for copy in COPIES {
            shell.copy("ada.ron", copy);
        }
        assert_eq!(
            shell
                .refused("check")
                .matches("a copy of the carrier in ada.ron")
                .count(),
            COPIES.len()
        );
        shell.all(&["pay Ada 1 gp", "set Ada name=Eda", "pass 1 day"]);
        assert_eq!(shell.names(), ["Eda"]);
        assert_has(&shell.read("ada.ron"), "count: 8");
        for copy in COPIES {
            assert_eq!(shell.read(copy), original);
        }
    }
}

#[test]
fn a_copy_does_not_stand_in_for_an_original_with_a_typo() {
    for (old, new) in [("kind", "knd"), ("name: \"Ada\"", "nme: \"Ada"), ("(", "")] {
        for shell in both_adas() {
            shell.copy("ada.ron", "a.ron");
            shell.replace("ada.ron", old, new);
            assert_has(&shell.refused("pay Ada 1 gp"), "could not be read");
            assert!(shell.names().is_empty());
        }
    }
}

#[test]
fn a_copy_with_a_typo_is_not_a_missing_carrier() {
    for shell in both_adas() {
        shell.write("a.ron", shell.read("ada.ron").replace("kind", "knd"));
        shell.ok("pass 1 day");
        assert_eq!(shell.json("show")["missing"], serde_json::json!([]));
    }
}

#[test]
fn a_copy_from_before_a_rename_is_a_copy_and_one_with_a_new_name_is_someone_new() {
    for shell in both_adas() {
        let old = shell.read("ada.ron");
        shell.ok("set Ada name=Eda");
        shell.write("old.ron", &old);
        shell.copy("ada.ron", "eda.ron");
        assert_eq!(shell.names(), ["Eda"]);
        shell.write("twin.ron", old.replace("Ada", "Ida"));
        shell.all(&["new Ada elf", "pay Eda 1 gp", "pay Ida 2 gp"]);
        assert_eq!(shell.names().len(), 3);
        assert_has(&shell.read("ada.ron"), "count: 8");
        assert_has(&shell.read("twin.ron"), "count: 7");
    }
}

#[test]
fn a_copy_from_before_a_rename_by_hand_is_a_copy_too() {
    let [shell, _] = both_adas();
    shell.copy("ada.ron", "a.ron");
    shell.replace("ada.ron", "Ada", "Eda");
    assert_eq!(shell.names(), ["Eda"]);
}

#[test]
fn a_removed_carriers_copy_counts_only_when_it_is_put_in_its_place() {
    for shell in both_adas() {
        shell.copy("ada.ron", "backup.ron");
        shell.ok("remove Ada --with-contents");
        assert!(shell.names().is_empty());
        shell.rename("backup.ron", "ada.ron");
        assert_eq!(shell.count("Ada", "gp"), 9);
    }
}

#[test]
fn undo_does_not_promote_a_copy() {
    let shell = Shell::new("", &["new Ada human"]);
    shell.copy("ada.ron", "backup.ron");
    assert_has(&shell.refused("undo"), "backup.ron would start to count");
}

#[test]
fn a_file_can_be_renamed_and_another_partys_can_be_copied_in() {
    let shell = Shell::new("", &["new Adventurer human", "set Adventurer name=Ada"]);
    let other = Shell::new("", &["new Adventurer elf", "set Adventurer name=Bo"]);
    shell.write("guest.ron", other.read("adventurer.ron"));
    assert_eq!(shell.names(), ["Ada", "Bo"]);
    shell.rename("adventurer.ron", "fighter.ron");
    shell.all(&["new Adventurer dwarf", "add Ada rope", "check"]);
    assert_has(&shell.read("fighter.ron"), "Rope");
}

#[test]
fn where_nothing_tells_which_is_the_copy_neither_is_touched() {
    let shell = Shell::new("", &[]);
    shell.write("fighter.ron", BY_HAND);
    shell.write("old.ron", BY_HAND);
    assert_has(
        &shell.refused("pay Ada 1 gp"),
        "nothing tells which is the copy",
    );
    shell.rename("old.ron", "fighter (1).ron");
    shell.ok("pay Ada 1 gp");
    assert_has(&shell.read("fighter.ron"), "count: 8");
}

#[test]
fn copies_of_the_shared_files_and_conflict_copies_are_not_carriers() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human",
            "new Camp stash",
            "add Camp '9 gp, Idol 2 lb'",
            "remember Camp/Idol",
        ],
    );
    shell.write(
        "rules.ron",
        r#"(extends: "skills-powers", values: {"pouch_bulk": 4})"#,
    );
    let copies = [
        ("party.ron", "party 2.ron"),
        ("party.ron", "party-LAPTOP.ron"),
        ("party.ron", "old.ron"),
        ("rules.ron", "older.ron"),
        ("catalogue.ron", "oldest.ron"),
        ("ada.ron", "ada (Sam's conflicted copy 2026-01-02).ron"),
        ("ada.ron", "ada.sync-conflict-20260102-ABC.ron"),
    ];
    for (original, copy) in copies {
        shell.copy(original, copy);
    }
    shell.all(&["share Camp", "pass 1 day"]);
    assert_eq!(shell.names(), ["Ada", "Camp"]);
    let findings = shell.refused("check");
    assert_has(&findings, "old.ron: this is a copy of party.ron");
    assert_has(&findings, "7 errors");
}

fn git(shell: &Shell, line: &str) -> bool {
    let mut git = Command::new("git");
    git.current_dir(shell.folder())
        .env("GIT_CONFIG_GLOBAL", shell.home().join("none"))
        .env("GIT_CONFIG_NOSYSTEM", "1");
    git.args([
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
    ])
    .args(line.split(' '));
    git.output().unwrap().status.success()
}

/// Whether git merges two branches, each with one change to the example party, without a conflict.
fn merges_cleanly(ours: &str, theirs: &str) -> bool {
    let shell = Shell::new("--example", &[]);
    for line in [
        "init -b ours",
        "add .",
        "commit -m start",
        "checkout -b theirs",
    ] {
        assert!(git(&shell, line), "git {line}");
    }
    shell.ok(theirs);
    assert!(git(&shell, "commit -am theirs") && git(&shell, "checkout ours"));
    shell.ok(ours);
    assert!(git(&shell, "commit -am ours"));
    git(&shell, "merge theirs")
}

#[test]
fn branches_that_both_hand_over_one_item_conflict() {
    assert!(!merges_cleanly(
        "move Blutar/Dagger Pip",
        "move Blutar/Dagger Isolde"
    ));
    assert!(!merges_cleanly(
        "pay Blutar 5 gp --to Pip",
        "pay Blutar 5 gp --to Hob"
    ));
    assert!(merges_cleanly("move Blutar/Dagger Pip", "add Isolde chalk"));
    assert!(merges_cleanly(
        "move Blutar/Waterskin Bess",
        "damage Blutar 3"
    ));
}
