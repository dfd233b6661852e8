//! What spares a player keys and lookups: words inside names, the open character, and help.

use crate::support::{Player, Shell, assert_has, assert_lacks};

fn paladin() -> Shell {
    Shell::new(
        "--rules 5e",
        &[
            "new 'Brother Odo' human class=paladin level=3 max_hp=28",
            "add Brother 'Bronze gong 4 lb, greatsword, holy symbol, 3 torches'",
        ],
    )
}

#[test]
fn a_path_finds_a_later_word_of_a_name() {
    assert_has(&paladin().ok("drop Odo/gong"), "Bronze gong");
}

#[test]
fn gear_has_the_games_own_name_and_answers_to_the_shared_one() {
    let shell = paladin();
    let sheet = shell.ok("show Odo");
    assert_has(&sheet, "Greatsword");
    assert_has(&sheet, "Holy symbol");
    assert_has(&shell.ok("drop 'Odo/two-handed sword'"), "Greatsword");
}

#[test]
fn a_command_in_the_app_is_about_the_open_character() {
    let shell = paladin();
    let mut player = Player::new(&shell, 80, 24);
    for (line, said) in [
        ("use lay -n 5", "Lay on hands"),
        ("damage 4", "took 4 damage"),
        ("add chalk", "Chalk"),
        ("add Zed chalk", "Nobody is called"),
    ] {
        player.press(":").write(line).press("Enter").sees(said);
    }
    assert_eq!(shell.count("Brother Odo", "Chalk"), 1);
}

#[test]
fn a_key_of_another_screen_works_or_says_where() {
    let shell = paladin();
    let mut player = Player::new(&shell, 80, 24);
    player.press("z").sees("Rest");
    player.press("Esc P z").sees("Rest");
    player.press("Esc s").sees("On the gear screen, s is");
}

#[test]
fn help_finds_the_words_that_people_try() {
    let shell = paladin();
    let mut player = Player::new(&shell, 80, 24);
    for word in ["attune", "death", "roll", "sell", "rest", "give", "cast"] {
        let screen = player.press("?").write(word).screen();
        assert_lacks(&screen, &["nothing matches"]);
        player.press("Esc");
    }
}

#[test]
fn ten_minutes_are_no_turn_where_a_turn_is_seconds() {
    let shell = paladin();
    let mut player = Player::new(&shell, 80, 24);
    assert_lacks(&player.press("t").sees("08:10").screen(), &["turn"]);
}

#[test]
fn a_plan_can_spare_an_item_and_aim_higher() {
    let shell = Shell::new("--example", &[]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("o l").sees("reaches MV 8").sees("110.78 → ");
    player.press("G Enter").sees("reaches MV 13");
    player
        .press("Esc o l")
        .sees("drop  5 × Torch")
        .press("Space");
    assert_lacks(
        &player.sees("spared: 6 × Torch").screen(),
        &["drop  5 × Torch"],
    );
    player.press("Enter").sees("Blutar reaches");
    let items = shell.sheet("Blutar")["items"].to_string();
    assert_lacks(&items, &["keep"]);
    assert_eq!(shell.count("Blutar", "Torch"), 6);
}

#[test]
fn no_screen_of_the_example_is_half_blank() {
    let shell = Shell::new("--example", &[]);
    let mut player = Player::new(&shell, 120, 40);
    for keys in ["1", "c", "P", "F", "F y", "Esc o l", "Esc e"] {
        let screen = player.press(keys).screen();
        let halves = screen.lines().flat_map(|line| {
            let cells: Vec<char> = line.chars().collect();
            let halves = cells
                .chunks(60)
                .map(|half| half.iter().any(|c| c.is_alphanumeric()));
            halves.collect::<Vec<_>>()
        });
        let filled = halves.filter(|is_filled| *is_filled).count();
        assert!(filled > 40, "{keys}: {filled} of 80 half lines\n{screen}");
    }
}

#[test]
fn what_the_gm_saw_lately_goes_with_the_gms_view() {
    let shell = Shell::new("--example", &[]);
    let mut player = Player::new(&shell, 120, 40);
    player
        .press("c Ctrl-g :")
        .write("add Ogre 'Skull of Vex'")
        .press("Enter");
    let screen = player.sees("Vex").press("1 Ctrl-g").screen();
    assert_lacks(&screen, &["Vex", "Ogre"]);
}

#[test]
fn a_paladin_smites_and_lays_on_hands_by_keys() {
    let shell = paladin();
    shell.ok("damage Odo 9");
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("c d /")
        .write("smite")
        .press("Enter")
        .sees("2d8");
    assert_has(&shell.ok("show Odo"), "Spells 1: 2 of 3");
    player.press("x").sees("Lay on hands");
    let screen = player.screen();
    let row = screen
        .lines()
        .rfind(|line| line.contains("Lay on hands"))
        .unwrap();
    let key = row.split_whitespace().find(|word| word.len() == 1).unwrap();
    player
        .press(key)
        .write("6")
        .press("Enter")
        .sees("19 → 25 hp");
    assert_has(&shell.ok("show Odo"), "Lay on hands: 9 of 15");
}

#[test]
fn a_haul_can_leave_something_behind() {
    let shell = Shell::new("--example", &[]);
    let mut player = Player::new(&shell, 120, 40);
    player
        .press("o h Enter")
        .sees("from the stash: Small chest");
    player
        .press("Space")
        .sees("spared: Small chest")
        .press("Enter");
    assert_eq!(
        [
            shell.count("Hoard", "Small chest"),
            shell.count("Hoard", "Bronze gong")
        ],
        [1, 0]
    );
}

#[test]
fn a_disguised_item_keeps_no_bonus_for_players_to_read() {
    let shell = Shell::new("", &["new Ada human", "add Ada 'long sword -1'"]);
    shell.ok("set Ada/long 'name=Fine sword' 'true_name=Long sword -1'");
    assert_lacks(&shell.sheet("Ada")["items"].to_string(), &["plus", "-1"]);
    assert_has(&shell.ok("identify Ada/Fine"), "Long sword -1");
}
