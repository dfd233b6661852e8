//! A secret reaches only the GM.

use packmule::service::command_table;
use proptest::prelude::*;
use proptest::sample::select;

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

/// Commands are taken from the table, so that a new one is tried without anyone remembering to.
fn any_line() -> impl Strategy<Value = String> {
    let commands = command_table()
        .get_subcommands()
        .map(|one| one.get_name().to_string());
    let commands: Vec<String> = commands
        .filter(|name| name != "identify" && name != "man")
        .collect();
    let arguments = select(vec![
        "",
        "Ada",
        "Lair",
        "Ada/long",
        "Lair/idol",
        "Ada/long Bo",
        "Lair/idol Ada",
        "Lair --apply",
        "Ada/long weight=3",
        "Ada Lair/idol",
        "sword",
        "curse",
        "--format md",
        "--format csv",
        "--format html",
        "Lair mule",
        "1 day",
        "Ada long",
        "Lair --with-contents",
    ]);
    (
        select(commands),
        arguments,
        select(vec!["", "--json", "--dry-run"]),
    )
        .prop_map(|(command, arguments, flag)| format!("{command} {arguments} {flag}"))
}

proptest! {
    #![proptest_config(seeded(5))]

    #[test]
    fn no_command_shows_a_secret(lines in prop::collection::vec(any_line(), 60)) {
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
