//! Finding things: the help, sorting and filtering, any carrier, and mistakes on the `:` line.

use clap::CommandFactory;
use crossterm::event::{MouseButton, MouseEventKind};
use packmule::service::Args;

use crate::support::{Player, Shell, assert_has};

fn example() -> Shell {
    Shell::new("--example", &[])
}

#[test]
fn help_is_searched_and_runs_the_key_or_starts_the_command() {
    let shell = example();
    let mut player = Player::new(&shell, 80, 24);
    player.press("?").write("light douse").press("Enter");
    player.sees("Blutar lit Torch");
    player.press("?").write("porters beasts").press("Enter");
    player.sees("› caravan");
    player.press("Esc ?").write("zzzz").press("Enter");
    assert!(!player.screen().contains("Undo"));
}

#[test]
fn the_shells_help_has_every_command_once_under_a_job() {
    let help = Shell::empty().ok("--help");
    assert_has(&help, "\nThe road:\n");
    for command in Args::command().get_subcommands() {
        let start = format!("\n  {} ", command.get_name());
        assert_eq!(help.matches(&start).count(), 1, "{start}");
    }
}

#[test]
fn a_mistake_on_the_command_line_gets_one_line_and_the_line_stays() {
    let shell = example();
    for (line, said) in [
        ("ad Pip rope", "Did you mean `add`?"),
        ("add Pip", "That lacks <LIST>: add <PATH> <LIST>"),
        ("--force add", "That lacks <PATH> and <LIST>"),
        ("help zzz", "There is no command `zzz`"),
        ("export --format zz", "csv"),
        ("remove Orc 1", "Put a name with spaces in quotes."),
        ("undo --fast", "'--fast'"),
    ] {
        let mut player = Player::new(&shell, 120, 24);
        player.press(":").write(line).press("Enter");
        player.sees(said).sees(&format!("› {line}"));
        assert!(!player.screen().contains("Usage"), "{line}");
    }
}

#[test]
fn sorting_changes_the_rows_and_not_the_file() {
    let shell = Shell::new(
        "",
        &["new Ada stash", "add Ada 'soap, anvil 90 lb, gem 50 gp'"],
    );
    let before = shell.files();
    let mut player = Player::new(&shell, 80, 24);
    // By name, weight, bulk and value, and then as it was.
    for first in ["anvil", "anvil", "anvil", "Gem", "Soap"] {
        let screen = player.press("s g").screen().to_lowercase();
        assert_has(&screen, &format!("▸ {}", first.to_lowercase()));
    }
    assert_eq!(shell.files(), before);
}

#[test]
fn a_filter_narrows_as_it_is_typed_and_keys_act_only_on_what_shows() {
    let shell = example();
    let mut player = Player::new(&shell, 80, 24);
    player.press("Space Space f").write("rope").sees("Rope");
    assert!(!player.screen().contains("Blanket"));
    player.press("Enter Delete Esc").sees("Blanket");
    assert_eq!(
        ["Rope", "Chain mail", "Long sword"].map(|name| shell.count("Blutar", name)),
        [0, 1, 1]
    );
}

#[test]
fn a_container_that_matches_shows_what_it_holds_and_is_not_folded_unseen() {
    let shell = example();
    let mut player = Player::new(&shell, 80, 24);
    player.press("Tab f").write("backp").sees("Blanket");
    player.press("Enter Enter Esc").sees("Blanket");
}

#[test]
fn a_click_on_the_character_is_never_typed() {
    let shell = example();
    let click = MouseEventKind::Down(MouseButton::Left);
    let mut player = Player::new(&shell, 140, 36);
    player.press("f").write("ro").mouse(click, "Dex 12");
    player.sees("filter: ro ");
    player.press("Esc a").write("ro").mouse(click, "Dex 12");
    assert!(!player.screen().contains("roc"));
}

#[test]
fn any_carrier_is_reached_by_name_or_number() {
    let shell = Shell::new("", &["new '12 porters' human", "new Zed dwarf"]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("0").write("11").press("Enter");
    player.sees("╭ Porter 11 ");
    player.press("0").write("ze").press("Enter").sees("╭ Zed ");
}
