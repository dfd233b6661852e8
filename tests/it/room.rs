//! What screens do with the room that they have.

use packmule::text::width;

use crate::support::{Player, Shell};

fn example() -> Shell {
    Shell::new("--example", &[])
}

#[test]
fn a_wide_sheet_has_the_character_and_the_selected_item() {
    let mut player = Player::new(&example(), 120, 40);
    player.sees("Dex 12").sees("Purse 84 gp");
    player
        .press("Tab j")
        .sees("╭ 6 × Torch ")
        .sees("Others have: ");
}

#[test]
fn the_party_screen_adds_up_its_supplies() {
    let shell = example();
    let mut player = Player::new(&shell, 120, 40);
    let screen = player.press("P").screen();
    let torches = screen.lines().find(|line| line.starts_with("│ Torch"));
    let words: Vec<_> = torches.unwrap().split_whitespace().take(7).collect();
    assert_eq!(words, ["│", "Torch", "14", "Blutar", "6,", "Hob", "8"]);
    // The 20 in the cart that was left behind do not count.
    player.sees("34  Blutar 4, Isolde 4");
    player.press("6 r Enter").sees("54  Blutar 4, Isolde 4");
}

#[test]
fn the_party_screens_columns_keep_still_through_an_evening() {
    let shell = example();
    let mut player = Player::new(&shell, 80, 24);
    let places = |player: &mut Player| {
        let screen = player.screen();
        let titles = screen
            .lines()
            .find(|line| line.contains("Encumbrance"))
            .unwrap();
        ["Encumbrance", "MV", "Room", "HP", "Purse"]
            .map(|title| width(&titles[..titles.find(title).unwrap()]))
    };
    let at_first = places(player.press("P"));
    for keys in ["D", "L", "t t t", "H 9 Enter", "D", "2 L"] {
        assert_eq!(places(player.press(keys)), at_first, "{keys}");
    }
}

#[test]
fn a_containers_name_stays_over_its_contents_and_facts_outlast_a_name() {
    let things: Vec<String> = (1..=30).map(|number| format!("Pebble{number}")).collect();
    let shell = Shell::new(
        "--rules 5e",
        &[
            "new Ada human",
            "add Ada 'wand of magic missiles, chest'",
            &format!("add Ada/Chest '{}'", things.join(", ")),
        ],
    );
    let mut player = Player::new(&shell, 80, 24);
    player.sees("… (charges 7)");
    player.press("Tab G").sees("Pebble30").sees("▾ Chest");
}

#[test]
fn a_narrow_gauge_names_its_band_in_full() {
    let screen = Player::new(&example(), 45, 24).screen();
    assert!(
        screen.contains("Light") && !screen.contains("L…"),
        "{screen}"
    );
}
