//! A fight by keys, on the character page and on the GM's screen.

use crate::support::{Player, Shell};

fn paladin() -> Shell {
    let made = "new Ada human class=paladin level=5 str=16 con=14 cha=16 max_hp=44";
    let gear = "add Ada 'chain mail, shield, longsword, 2 javelins, ring of protection'";
    Shell::new(
        "--rules 5e",
        &[
            made,
            gear,
            "prepare Ada '1: bless'",
            "condition Ada poisoned",
        ],
    )
}

#[test]
fn an_attack_a_save_a_spell_and_a_condition_off_each_take_three_keys_from_the_gear() {
    let shell = paladin();
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("c Enter")
        .sees("Ada, Long sword:")
        .sees("with disadvantage");
    player.press("Esc c d S").sees("Ada, Str save:");
    for (row, said) in [
        ("Bless", "Ada cast Bless"),
        ("End Poisoned", "Poisoned ended"),
    ] {
        let screen = player.press("Esc c x").screen();
        let line = screen.lines().rfind(|line| line.contains(row)).unwrap();
        let key = line[..line.find(row).unwrap()]
            .trim_end()
            .chars()
            .last()
            .unwrap();
        player.press(&key.to_string()).sees(said);
    }
}

#[test]
fn one_key_wields_attunes_or_asks_for_a_level() {
    let shell = paladin();
    let mut player = Player::new(&shell, 120, 40);
    player
        .press("f")
        .write("ring")
        .press("Enter A")
        .sees("AC 18 → 19");
    player
        .press("c Down w")
        .sees("AC 19 → 17")
        .sees("no hand for Shield");
    player.press("A").write("7").press("Enter").sees("44 → 53");
}

#[test]
fn a_short_rest_offers_hit_dice_until_they_are_declined() {
    let shell = paladin();
    shell.ok("damage Ada 30");
    let mut player = Player::new(&shell, 80, 24);
    player.press("c z s").sees("5 of 5 left");
    player
        .write("6")
        .press("Enter")
        .sees("14 → 22 hp")
        .sees("4 of 5 left");
    player.press("Esc").sees("22/44");
}

#[test]
fn the_gm_picks_a_foe_types_the_blow_and_ends_the_fight() {
    let shell = paladin();
    shell.all(&[
        "new '9 orcs' foe max_hp=15 ac=13",
        "add 'Orc 9' '7 gp'",
        "fight",
        "initiative Ada 50",
        "initiative 'Orc 9' -9",
    ]);
    let mut gm = Player::new(&shell, 80, 24);
    gm.press("Ctrl-g F").sees("Round 1");
    gm.press("f j 1 5")
        .sees("15/15 → 0/15")
        .press("Enter")
        .sees("Orc 9 took 15");
    gm.press("f b Space s 9 Enter").sees("6/15").sees("11/15");
    gm.press("a").write("prone").press("Enter").sees("Prone");
    gm.press("Enter").sees("'s turn");
    assert!(!gm.press("Ctrl-g").sees("hurt").screen().contains("/15"));
    Player::new(&shell, 80, 24)
        .press("F")
        .sees("Round 1")
        .press("Delete")
        .sees("What the fallen had");
}
