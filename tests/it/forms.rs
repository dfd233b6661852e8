//! Forms: their order, their keys, and what becomes of the typing.

use crate::support::{Player, Shell, assert_lacks};

/// The labels that are on show, in the order that they are read.
fn labels(player: &Player, all: &[&str]) -> Vec<String> {
    let screen = player.screen();
    let screen = screen.split("↓ More").next().unwrap();
    let form = &screen[screen.find("Name").unwrap()..];
    let mut labels: Vec<&str> = all.to_vec();
    labels.sort_by_key(|label| form.find(label).expect(label));
    labels.into_iter().map(str::to_string).collect()
}

#[test]
fn new_and_edit_have_one_order_and_tab_follows_it() {
    const LABELS: [&str; 7] = [
        "Name",
        "Race",
        "Class",
        "Level",
        "Strength",
        "Dexterity",
        "Wisdom",
    ];
    let shell = Shell::new("--example", &[]);
    let mut player = Player::new(&shell, 80, 24);
    assert_eq!(labels(player.press("n c Tab Tab Tab"), &LABELS), LABELS);
    assert_eq!(labels(player.press("Esc E"), &LABELS), LABELS);
    for label in &LABELS[..6] {
        player.sees(&format!("▸ {label}")).press("Tab");
    }
}

#[test]
fn a_new_character_is_saved_only_at_the_last_field_on_show() {
    let shell = Shell::new("", &[]);
    let mut player = Player::new(&shell, 80, 24);
    player.write("Ada").press("Enter Enter Enter").write("15");
    player.sees("Enter save").press("Up Up").write("thi");
    player.press("Enter").write("4").press("Enter");
    assert_lacks(
        &player.sees("Enter next").screen(),
        &["Made", "Wage", "Dead"],
    );
    player.press("Ctrl-s").sees("Ada · thief 4 · Str 15");
}

#[test]
fn typing_replaces_in_every_field_and_an_arrow_keeps_what_is_there() {
    let shell = Shell::new("", &["new Ada human", "add Ada '6 torches'"]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("e").write("Brand").press("Tab 4 Enter");
    assert_eq!(shell.count("Ada", "Brand"), 4);
    player.press("e Right s Tab Right 0 Enter");
    assert_eq!(shell.count("Ada", "Brands"), 40);
}

#[test]
fn a_refused_edit_keeps_the_form_and_can_be_overruled() {
    let shell = Shell::new("--example", &[]);
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("Tab j e")
        .write("Brand")
        .press("Tab 6 0 Enter");
    player.sees("over its limit").sees("Brand").sees("▸ Count");
    assert_eq!(shell.count("Blutar", "Torch"), 6);
    player.press("!");
    assert_eq!(shell.count("Blutar", "Brand"), 60);
    assert!(!player.screen().contains("▸ Count"));
}

#[test]
fn an_item_is_offered_the_fields_of_its_sort_first() {
    for rules in ["skills-powers", "bx", "5e"] {
        let lines = ["new Ada human", "add Ada 'chain mail, potion of healing'"];
        let shell = Shell::new(&format!("--rules {rules}"), &lines);
        let mut player = Player::new(&shell, 80, 24);
        player.press("g e").sees("Body armour");
        player.press("Esc G e").sees("Heals");
        let screen = player.screen();
        assert_lacks(screen.split("↓ More").next().unwrap(), &["Body armour"]);
    }
}

#[test]
fn saving_goes_to_the_first_field_that_is_wrong() {
    let shell = Shell::new("", &["new Ada human"]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("E Tab Tab Tab x Tab 1 2 Tab Tab 4 5 Tab Enter");
    player
        .sees("▸ Level")
        .press("3 Enter")
        .sees("▸ Constitution");
    player.press("9 Enter");
    let stats = &shell.sheet("Ada")["stats"];
    assert_eq!([&stats["str"], &stats["level"], &stats["con"]], [12, 3, 9]);
}

#[test]
fn a_mistyped_race_is_corrected_and_a_new_one_moves_no_field() {
    let shell = Shell::new("--rules 5e", &[]);
    let mut player = Player::new(&shell, 80, 24);
    player
        .write("Ada")
        .press("Enter")
        .write("dwraf")
        .press("Enter");
    player.sees("Did you mean dwarf?").press("Enter Ctrl-s");
    assert_eq!(shell.sheet("Ada")["kind"], "dwarf");

    player
        .press("n c")
        .write("Bo")
        .press("Enter")
        .write("tortle");
    player
        .sees("count as: human")
        .press("Enter")
        .sees("▸ Class");
    player.press("Ctrl-s").sees("Made Bo");
    assert_eq!(shell.sheet("Bo")["kind"], "tortle");
    assert_eq!(shell.sheet("Bo")["speed"], 30);
}
