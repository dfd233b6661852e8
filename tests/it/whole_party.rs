//! What is meant for everyone never reaches only some of them.

use crate::support::{Player, Shell, assert_has};

#[test]
fn nothing_for_the_whole_party_is_done_while_someone_cannot_be_read() {
    let shell = Shell::new(
        "--example",
        &["drop Pip --packs", "set Blutar/Torch bulk=0.2"],
    );
    shell.replace("isolde.ron", "kind", "knd");
    let lines = [
        "pass 1 turn",
        "share Hoard",
        "drop --packs",
        "pickup --packs",
        "leave Camp",
        "remember Blutar/Torch",
        "ledger --close",
        "export --format csv",
    ];
    for line in lines {
        assert_has(&shell.refused(line), "would leave out isolde.ron");
    }
    assert_has(
        &shell.ok("ledger"),
        "Missing from this, since it cannot be read: isolde.ron",
    );
    shell.all(&[
        "drop Blutar --packs",
        "export Blutar --format md",
        "pass 1 turn --force",
    ]);
    Player::new(&shell, 80, 24)
        .press("t")
        .sees("Press ! to overrule")
        .press("!")
        .sees("10m passed");
}

#[test]
fn midnight_names_someone_whose_kind_the_rules_lack() {
    let shell = Shell::new("", &["new Ada human"]);
    shell.replace("ada.ron", "human", "humna");
    shell.ok("pass 1 hour");
    assert_has(&shell.ok("pass 1 day"), "may be wrong for Ada");
}

#[test]
fn a_mount_is_not_renamed_or_removed_behind_an_unread_riders_back() {
    let shell = Shell::new("", &["new Ada human", "new Bess horse", "mount Ada Bess"]);
    shell.replace("ada.ron", "kind", "knd");
    for line in ["set Bess name=Star", "remove Bess"] {
        assert_has(
            &shell.refused(line),
            "Bess has a rider who would not be told",
        );
    }
}

#[test]
fn a_rider_whose_mount_has_gone_is_flagged_wherever_the_speed_shows() {
    let shell = Shell::new("", &["new Ada human", "new Bess horse", "mount Ada Bess"]);
    shell.replace("bess.ron", "Bess", "Star");
    for line in ["show", "show Ada", "why Ada"] {
        assert_has(
            &shell.ok(line),
            "Ada rides `Bess`, but nobody here has that name",
        );
    }
    assert_eq!(shell.sheet("Ada")["lost_mount"], "Bess");
    Player::new(&shell, 80, 24)
        .sees("Ada rides `Bess`")
        .press("P")
        .sees("Ada    lost mount");
    shell.all(&["mount Ada Star", "check"]);
}
