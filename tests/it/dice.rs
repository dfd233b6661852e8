//! Numbers in words, and dice wherever a count is typed.

use packmule::model::Dice;

use crate::support::{Player, Shell, Table, assert_has};

fn stash_with(list: &str) -> String {
    let add = format!("add Lair \"{list}\"");
    Table::new("5e", &["new Lair stash", &add]).gear("Lair")
}

#[test]
fn a_number_in_words_is_that_number() {
    for (typed, count) in [
        ("twenty five", 25),
        ("Twenty-five", 25),
        ("thirteen", 13),
        ("forty", 40),
        ("ninety nine", 99),
        ("a hundred", 100),
        ("2 hundred", 200),
        ("one hundred and twenty", 120),
        ("fifteen hundred", 1500),
        ("two thousand three hundred and six", 2306),
        ("twenty five thousand", 25_000),
        ("half a dozen", 6),
        ("three dozen", 36),
        ("a couple of", 2),
    ] {
        assert_eq!(stash_with(&format!("{typed} gp")), format!("{count} gp"));
    }
    assert_eq!(stash_with("thirty two torches"), "32 Torch");
    assert_eq!(stash_with("a hundred and one idols"), "101 idols");
    assert_eq!(stash_with("Seven League Boots"), "Seven League Boots");
}

#[test]
fn dice_are_read_as_tables_write_them() {
    for (typed, shown, average) in [
        ("3d6x100", "3d6x100", 1050),
        ("3D6 × 1,000", "3d6x1000", 10_500),
        ("1d4+1*10", "(1d4+1)x10", 35),
        ("(1d4 + 1) x 10", "(1d4+1)x10", 35),
        ("5d6/2", "5d6/2", 8),
        ("2d6 + d4 - 1", "2d6+1d4-1", 8),
        ("d%", "1d100", 50),
        ("-1d4", "-1d4", -2),
        ("1d4-9", "1d4-9", 0),
    ] {
        let dice: Dice = typed.parse().unwrap();
        assert_eq!((dice.to_string(), dice.average()), (shown.into(), average));
        assert_eq!(shown.parse(), Ok(dice));
    }
    for typed in ["1d0", "1d6/0", "1d6x0", "1001d6", "d", "2d6x", "1d6+"] {
        assert!(typed.parse::<Dice>().is_err(), "{typed}");
    }
}

#[test]
fn dice_that_count_are_rolled_and_dice_that_describe_are_not() {
    for (list, gear) in [
        ("3d1x100 gp, 2d1 rations", "300 gp, 2 Rations"),
        ("3d1 x 100 gp", "300 gp"),
        ("9d1/2 torches; 2d1+1 odd idols", "4 Torch, 3 odd idols"),
        ("arrows x4d1", "4 Arrow"),
        ("sack with 2d1 odd idols", "Sack[2 odd idols]"),
        ("sack with (2d1 torches, 5d1 sp)", "Sack[2 Torch, 5 sp]"),
        ("2d1 gp 3d1 sp", "2 gp, 3 sp"),
        ("2d1+3d1 gp", "5 gp"),
        ("three gp five sp", "3 gp, 5 sp"),
        ("a score of candles", "20 Candle"),
        ("d20", "d20"),
        ("venom (2d1 poison)", "venom (2d1 poison)"),
    ] {
        assert_eq!(stash_with(list), gear);
    }
}

#[test]
fn dice_are_rolled_in_every_count_and_amount() {
    let mut table = Table::new("5e", &["new Ada human max_hp=9d1+1", "new Lair stash"]);
    assert_has(
        &table.run("add Ada 20d1 torches"),
        "The roll is 20 (20d1: rolled 1,",
    );
    table.run("use Ada/Torch -n 2d1");
    table.run("adjust Ada/Torch -3d1");
    table.run("adjust Ada/Torch +1d1");
    table.run("move Ada/Torch Lair -n 4d1");
    table.run("set Ada/Torch count-=2d1");
    assert_eq!(table.count("Ada", "Torch"), 10);
    table.run("add Ada '9 gp, wand (4d1 charges), opal 2d1x10 gp'");
    table.run("pay Ada 2d1 gp");
    table.run("sell Ada/opal");
    table.run("buy Ada '3d1 ropes'");
    assert_eq!(table.coins("Ada"), "24 gp");
    assert_has(&table.run("use Ada/wand"), "3 left");
    table.run("damage Ada 7d1/2");
    table.run("set Ada hp-=2d1");
    assert_eq!(table.value("Ada", "hp"), "5");
    assert_has(&table.run("pass 2d1 hours"), "2h passed");
    assert_has(&table.run("award 3d1x100"), "Ada 300");
    table.run("add Ada club damage=1d1");
    assert_eq!(table.state.page(0).attacks[0].damage, "1d1".parse().ok());
}

#[test]
fn each_of_several_newcomers_rolls_for_itself() {
    let table = Table::new("bx", &["new '30d1 orcs' monster max_hp=1d1000"]);
    let mut rolled: Vec<String> = (1..=30)
        .map(|number| table.value(&format!("Orc {number}"), "max_hp"))
        .collect();
    rolled.dedup();
    assert!(rolled.len() > 1);
}

#[test]
fn the_add_prompt_rolls_only_on_enter() {
    let shell = Shell::new("", &["new Ada human"]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("a").write("2d1x5 tor").sees("2d1x5 Torch");
    player.sees("on average").press("Enter");
    assert_eq!(shell.count("Ada", "Torch"), 10);
}

#[test]
fn several_alike_are_named_in_the_singular() {
    for (typed, last) in [
        ("2 zombies", "Zombie 2"),
        ("2 harpies", "Harpy 2"),
        ("2 Giant Rats", "Giant Rat 2"),
        ("2 slaves", "Slave 2"),
        ("2 dwarves", "Dwarf 2"),
        ("2 thieves", "Thief 2"),
        ("2 liches", "Lich 2"),
        ("2 heroes", "Hero 2"),
        ("2 men-at-arms", "Man-at-arms 2"),
        ("2 priests of Set", "Priest of Set 2"),
        ("2 walruses", "Walrus 2"),
        ("1 orc", "Orc 1"),
        ("2 mice", "Mouse 2"),
        ("3 undead", "Undead 3"),
        ("three porters", "Porter 3"),
        ("Three Feathers", "Three Feathers"),
        ("7 of Nine", "7 of Nine"),
        ("2nd porter", "2nd porter"),
    ] {
        let table = Table::new("bx", &[&format!("new '{typed}' human")]);
        assert_eq!(table.state.party.carriers.last().unwrap().name, last);
    }
}

#[test]
fn at_most_a_hundred_carriers_are_made_at_once() {
    let mut table = Table::new("5e", &["new Bank stash", "add Bank '90000 gp'"]);
    for line in [
        "new '101 porters' human",
        "new 101 mules",
        "new '0 porters' human",
        "buy Bank '101 mules'",
        "buy Bank '60 mules, 60 camels'",
    ] {
        assert_has(&table.refused(line), "from 1 to 100");
    }
    table.run("buy Bank 'two mules'");
    assert_eq!(table.state.party.carriers.len(), 3);
}

#[test]
fn a_time_in_words_is_no_timers_name() {
    let shell = Shell::new("", &["new two mules", "pass two turns"]);
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("T")
        .write("two hours")
        .press("Enter")
        .sees("Day 1 10:20");
    player
        .press("T")
        .write("bless six rounds")
        .press("Enter")
        .sees("Timing Bless");
    assert_eq!(shell.json("show")["timers"][0]["seconds_left"], 360);
}
