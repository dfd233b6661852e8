//! `config.ron`: the user's own keys, colours and drawing.

use packmule::tui::{Abilities, Config, help};
use ratatui::style::Color;

use crate::support::{Player, Shell, assert_has, repo_file};

fn example() -> Shell {
    Shell::new("--example", &[])
}

#[test]
fn a_rebound_key_works_and_the_footer_and_help_follow_it() {
    let shell = example();
    let mut player = Player::with_config(&shell, r#"(keys: {"add": ["F2"]})"#);
    let before = player.sees("F2 add").screen();
    assert_eq!(player.press("a").screen(), before);
    player.press("F2").write("anvil").press("Enter");
    assert_eq!(shell.count("Blutar", "anvil"), 1);
    let help = player.press("?").screen();
    assert!(
        help.lines()
            .any(|line| line.contains("F2 ") && line.contains("Add")),
        "{help}"
    );
}

#[test]
fn advice_names_the_users_key_or_none() {
    let shell = Shell::new("", &["new Ada human"]);
    let config = r#"(keys: {"add": ["F2"], "overrule": ["Ctrl-o"]})"#;
    let mut player = Player::with_config(&shell, config);
    player.sees("Press F2");
    player.press("F2").write("900 lb statue").press("Enter");
    player.sees("Press Ctrl-o to overrule").press("Ctrl-o");
    assert_eq!(shell.count("Ada", "statue"), 1);

    let shell = Shell::new("", &["new Ada human"]);
    let screen = Player::with_config(&shell, r#"(keys: {"add": []})"#).screen();
    assert!(
        !screen.contains("Press a") && !screen.contains(" add "),
        "{screen}"
    );
}

#[test]
fn two_actions_can_swap_keys() {
    let config = r#"(keys: {"add": ["m"], "move": ["a"]})"#;
    Player::with_config(&example(), config).sees("m add  a move");
}

#[test]
fn a_mistake_is_shown_with_its_line_and_the_defaults_stand() {
    let cases = [
        (r#""ad": ["F3"]"#, "Did you mean `add`?"),
        (r#""add": ["Hyper-x"]"#, "`Hyper-x` is not a key"),
        (r#""add": ["m"]"#, "both `add` and `move`"),
        (r#""add": ["q"]"#, "both `add` and `quit`"),
        (r#""add": ["Ctrl-c"]"#, "cannot be rebound"),
        (r#""add": ["Ctrl-i"]"#, "as Tab"),
        (r#""use": ["F3"]"#, "twice"),
        (r#""add": [F3]"#, "quotes"),
    ];
    let shell = example();
    for (entry, cause) in cases {
        let text = format!("(keys: {{\n    \"use\": [\"F2\"],\n    {entry},\n}})");
        let mut player = Player::with_config(&shell, &text);
        player.sees("config.ron:3").sees("a add").sees("x use");

        std::fs::write(shell.config_file(), text).unwrap();
        let said = shell.refused("check");
        assert_has(&said, "config.ron:3");
        assert_has(&said, cause);
    }
    shell.ok("show");
}

#[test]
fn no_default_key_does_two_things_on_one_screen() {
    for context in help::key_contexts() {
        let mut seen = std::collections::HashSet::new();
        for binding in context.groups.iter().flat_map(|group| &group.bindings) {
            for key in binding.keys {
                assert!(seen.insert(*key), "{key} is bound twice");
            }
        }
    }
}

fn has_colour(player: &Player, colour: Color) -> bool {
    player.buffer().content.iter().any(|cell| cell.fg == colour)
}

#[test]
fn a_colour_is_replaced_unless_colour_is_off() {
    let shell = example();
    let text = r#"(colors: {"accent": "magenta"})"#;
    let player = Player::with_config(&shell, text);
    assert!(has_colour(&player, Color::Magenta) && !has_colour(&player, Color::Cyan));

    let abilities = Abilities {
        lacks_colour: true,
        ..Abilities::default()
    };
    let player = Player::configured(&shell, 80, 24, Config::from_text(text, abilities));
    assert!(!has_colour(&player, Color::Magenta));
}

#[test]
fn every_view_can_be_drawn_in_ascii() {
    for rules in packmule::rules::built_in_ids() {
        let shell = example();
        shell.ok(&format!("rules {rules}"));
        let mut player = Player::with_config(&shell, "(ascii: true)");
        for keys in "Tab|Tab m|Esc a t o|Esc e|Esc E|Esc x u|W|Esc ?|Esc P|P : s|Esc / r".split('|')
        {
            let screen = player.press(keys).screen();
            assert!(screen.is_ascii(), "after {keys}:\n{screen}");
        }
    }
}

#[test]
fn a_terminal_without_symbols_gets_ascii_unless_the_user_says_otherwise() {
    let shell = example();
    let abilities = Abilities {
        lacks_symbols: true,
        ..Abilities::default()
    };
    for (text, is_ascii) in [
        ("", true),
        ("// nothing yet", true),
        ("(ascii: false)", false),
    ] {
        let player = Player::configured(&shell, 80, 24, Config::from_text(text, abilities));
        assert_eq!(player.screen().is_ascii(), is_ascii, "{text}");
    }
}

#[test]
fn the_example_in_the_docs_is_sound() {
    let page = std::fs::read_to_string(repo_file("docs/keys.md")).unwrap();
    let text = page.split("```").nth(1).unwrap().trim_start_matches("ron");
    Player::with_config(&example(), text).sees("F2 add  m move  Ctrl-u use");
}
