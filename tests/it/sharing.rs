//! Two terminals, and undo.

use packmule::campaign::{Change, LocalParty, OpenParty};
use packmule::command::Mode;
use packmule::store::Folder;

use crate::support::{Player, Shell, assert_has};

#[test]
fn an_app_keeps_its_cursor_through_outside_changes_and_loses_no_update() {
    let shell = Shell::new("", &["new Ada human", "add Ada 'chalk, 5 torches, soap'"]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("j");
    shell.all(&[
        "remove Ada/Chalk",
        "add Ada 'dagger, 2 torches'",
        "new Abe elf",
        "set Abe order=1",
    ]);
    player.press("x").sees("6 left").sees("▸ Torch");
    shell.ok("set Ada/Soap note=wet");
    player.tick().sees("Soap *").sees("▸ Torch").sees("▸2 Ada");
}

#[test]
fn an_open_form_or_picker_never_acts_on_the_wrong_item() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human",
            "new Bo human",
            "new Cy human",
            "add Ada 'chalk, soap, rope'",
        ],
    );
    let mut player = Player::new(&shell, 80, 24);
    player.press("e Tab 3");
    shell.ok("remove Ada/Chalk");
    player.press("Enter").sees("changed or removed elsewhere");
    assert_eq!(shell.count("Ada", "Soap"), 1);

    player.press("Esc e Tab 3");
    shell.ok("set Ada str=12");
    player.tick().press("Enter");
    assert_eq!(
        (
            shell.count("Ada", "Soap"),
            shell.sheet("Ada")["stats"]["str"].as_u64()
        ),
        (3, Some(12))
    );

    player.press("m").sees("▸ Bo");
    shell.ok("remove Bo");
    player.tick().sees("is gone").press("Enter");
    assert_eq!(shell.count("Ada", "Soap"), 3);
}

#[test]
fn a_form_on_one_of_two_twins_never_lands_on_the_other() {
    let shell = Shell::new("", &["new Ada human", "add Ada '2 sacks'"]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("e").write(" of flour");
    shell.ok("add Ada/Sack#1 chalk");
    player.press("Enter").sees("changed or removed elsewhere");
    assert_eq!(shell.count("Ada", "Sack"), 2);
}

#[test]
fn each_terminal_undoes_its_own_and_never_erases_later_work() {
    let shell = Shell::new("", &["new Ada human", "new Bo human"]);
    let (mut first, mut second) = (Player::new(&shell, 80, 24), Player::new(&shell, 80, 24));
    first.press("a r o p e Enter");
    second.press("2 a s o a p Enter");
    first.press("u").sees("Undid “Added to Ada: Rope");
    assert_eq!(
        [shell.count("Ada", "Rope"), shell.count("Bo", "Soap")],
        [0, 1]
    );
    first.press("U");
    second.press("1 a c h a l k Enter");
    first
        .press("u")
        .sees("A later change to ada.ron")
        .sees("Added to Ada: Chalk");

    assert_has(
        &Player::new(&shell, 80, 24).press("u").screen(),
        "Undid “Added to Ada: Chalk",
    );
    shell.write("bo.ron", shell.read("bo.ron").replace("Soap", "Candle"));
    assert_has(&shell.refused("undo"), "bo.ron has been edited since");
}

#[test]
fn redo_follows_the_order_of_undoing_and_ends_with_a_new_change() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human",
            "add Ada rope",
            "undo",
            "add Ada soap",
            "add Ada chalk",
            "undo",
            "undo",
        ],
    );
    assert_has(&shell.ok("redo"), "Soap");
    assert_has(&shell.ok("redo"), "Chalk");
    assert_has(&shell.refused("redo"), "nothing to redo");
    assert_has(&shell.ok("log"), "(undone) Added to Ada: Rope");
}

#[test]
fn undo_brings_a_removed_carrier_back_but_leaves_no_rider_hanging() {
    let shell = Shell::new("--example", &[]);
    let before = shell.files();
    shell.all(&["remove Pip --with-contents", "undo"]);
    assert_eq!(shell.files(), before);

    let mut player = Player::new(&shell, 80, 24);
    player.press(":").write("new Dobbin pony").press("Enter");
    shell.ok("mount Pip Dobbin");
    player.press("u").sees("leave Pip without a mount");
}

#[test]
fn a_thousand_changes_can_be_undone_after_a_restart_and_older_ones_are_let_go() {
    let shell = Shell::new("", &["new Ada stash", "add Ada '1 gp'"]);
    let open = || LocalParty::open(Folder::new(shell.folder())).unwrap();
    let one_more = [packmule::service::parse_line("adjust Ada/gp 1")
        .unwrap()
        .request
        .unwrap()
        .command()
        .unwrap()];
    let mut campaign = open();
    for _ in 0..1_200 {
        campaign
            .change(&Change::Commands(one_more.to_vec()), Mode::default())
            .unwrap();
    }
    let mut campaign = open();
    let undone =
        std::iter::from_fn(|| campaign.change(&Change::Undo, Mode::default()).ok()).count() as u64;
    assert!((1_000..=1_100).contains(&undone), "{undone}");
    assert_eq!(shell.count("Ada", "gp"), 1_201 - undone);
}
