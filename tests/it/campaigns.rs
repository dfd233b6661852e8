//! Several parties: kept by name, opened from anywhere, and listed.

use std::fs;
use std::path::Path;
use std::process::Command;

use packmule::text::split_line;

use crate::support::{BINARY, Shell, assert_has};

/// What it printed, and whether it succeeded. No party is named unless the line does that.
fn run_in(user: &Shell, folder: &Path, line: &str) -> (String, bool) {
    fs::create_dir_all(folder).unwrap();
    let output = Command::new(BINARY)
        .args(split_line(line))
        .env("HOME", user.home())
        .env_remove("XDG_DATA_HOME")
        .env_remove("PACKMULE_PARTY")
        .current_dir(folder)
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (printed, output.status.success())
}

#[track_caller]
fn ok(user: &Shell, line: &str) -> String {
    let (printed, has_succeeded) = run_in(user, user.home(), line);
    assert!(has_succeeded, "`{line}`: {printed}");
    printed
}

#[track_caller]
fn refused(user: &Shell, line: &str) -> String {
    let (printed, has_succeeded) = run_in(user, user.home(), line);
    assert!(!has_succeeded, "`{line}`: {printed}");
    printed
}

#[test]
fn a_kept_party_answers_to_its_name_from_anywhere_and_the_default_stays_the_default() {
    let user = Shell::empty();
    ok(&user, "init --name Usual");
    ok(&user, "init --keep --name 'Red Marsh' --rules bx");
    let elsewhere = user.home().join("far/away");
    for name in ["'red marsh'", "red-marsh"] {
        let (shown, _) = run_in(&user, &elsewhere, &format!("--party {name} show"));
        assert_has(&shown, "Red Marsh · ");
    }
    assert_has(&ok(&user, "show"), "Usual · ");
    let listed = ok(&user, "parties");
    assert_has(&listed, "Usual");
    assert_has(&listed, "Red Marsh");
    assert_has(
        &refused(&user, "init --keep --name 'RED MARSH'"),
        "Choose another name",
    );
    assert_has(
        &refused(&user, "--party x init --keep --name Y"),
        "Give one",
    );
}

#[test]
fn names_that_look_alike_as_folders_are_different_parties() {
    let user = Shell::empty();
    let names = ["C", "C++", "🐉", "???", "../up", "Party"];
    for name in names {
        ok(&user, &format!("init --keep --name '{name}'"));
    }
    for name in ["C", "C++", "🐉", "???", "Party"] {
        let shown = ok(&user, &format!("--party '{name}' show"));
        assert!(shown.starts_with(&format!("{name} · ")), "{shown}");
    }
    assert_eq!(
        ok(&user, "parties").matches("parties/").count(),
        names.len()
    );
    assert_has(&refused(&user, "--party '!!' show"), "no party");
}

#[test]
fn a_name_never_opens_another_party_than_the_one_meant() {
    let user = Shell::empty();
    ok(&user, "init --keep --name Stair");
    fs::create_dir(user.home().join("stair")).unwrap();
    assert_has(&refused(&user, "--party stair new Bob human"), "no party");

    ok(&user, "--party stair init --name Other");
    assert_has(&ok(&user, "--party stair show"), "Other · ");
    let (said, has_succeeded) = run_in(&user, &user.home().join("far"), "--party stair show");
    assert!(!has_succeeded);
    assert_has(&said, "Give the folder");
}

#[test]
fn only_a_party_that_could_be_mistaken_is_named() {
    let user = Shell::empty();
    ok(&user, "init --name Usual");
    assert!(!ok(&user, "new Ada human").contains("Using"));
    ok(&user, "--party marsh init --name Marsh");
    assert_has(&ok(&user, "new Bo human"), "Using “Usual”, in ");
    assert_has(&refused(&user, "add Cy rope"), "Using “Usual”, in ");
    assert!(!ok(&user, "--party marsh show").contains("Using"));
    let (shown, _) = run_in(&user, &user.home().join("marsh"), "show");
    assert!(shown.starts_with("Marsh · ") && !shown.contains("Using"));
}
