//! The character page in the app.

use crate::support::{Player, Shell, assert_has};

fn durgan() -> Shell {
    Shell::new(
        "",
        &[
            "new Durgan dwarf class=fighter level=3 str=18/60 dex=15 con=16 max_hp=22 hp=19 xp=4800",
            "add Durgan 'chain mail, light crossbow, 12 bolts, wand of fire (4 charges), 57 gp'",
            "add Durgan 'potion of healing'",
            "counter Durgan Luck 3 --per day",
            "set Durgan 'note=Owes the ferryman 3 gp.'",
        ],
    )
}

#[test]
fn the_page_at_80_by_24() {
    insta::assert_snapshot!(Player::new(&durgan(), 80, 24).press("c").screen());
}

#[test]
fn the_page_draws_at_any_size() {
    let shell = durgan();
    let mut player = Player::new(&shell, 80, 24);
    player.press("c");
    for width in (1..130).step_by(7) {
        for height in (1..42).step_by(4) {
            player.resize(width, height);
        }
    }
    player.resize(80, 24).sees("THAC0");
}

#[test]
fn a_shot_a_charge_and_a_slot_each_take_at_most_three_keys() {
    let shell = durgan();
    let mut player = Player::new(&shell, 80, 24);
    player.press("c Enter").sees("11×");
    player.press("x 2");
    player.press("x 3");
    let sheet = shell.sheet("Durgan");
    assert_eq!(sheet["counters"][0]["left"], 2);
    assert_has(&shell.ok("show Durgan"), "charges 3");
}

#[test]
fn drinking_a_potion_offers_its_healing() {
    let shell = durgan();
    let mut player = Player::new(&shell, 80, 24);
    player.press(":").write("use Durgan/potion").press("Enter");
    player.sees("2d4+2").press("Enter");
    assert_has(&shell.ok("show Durgan"), "22/22");
}

#[test]
fn a_players_own_roll_takes_the_place_of_a_potions_dice() {
    let lines = [
        "new Ada human max_hp=44 hp=24",
        "add Ada 'potion of healing'",
    ];
    let shell = Shell::new("--rules 5e", &lines);
    Player::new(&shell, 80, 24).press("x 8 Enter");
    assert_eq!(shell.sheet("Ada")["stats"]["hp"], 32);
}

#[test]
fn a_rest_says_why_it_healed_nothing() {
    let shell = Shell::new("--rules 5e", &["new Ada human", "set Ada hp=24"]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("c z Enter").sees("maximum to heal to");
}
