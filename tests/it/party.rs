//! Running the party: riders, money, time, finding things, the log and the ledger.

use crate::support::{Shell, Table, assert_has};

fn table(lines: &[&str]) -> Table {
    Table::new("skills-powers", lines)
}

#[test]
fn riders_weigh_on_their_mount_through_any_depth_and_never_dangle() {
    let mut table = table(&[
        "new Pip halfling",
        "new Ada human str=18/00",
        "new Bess mule",
        "add Pip rope",
        "mount Pip Ada",
        "mount Ada Bess",
    ]);
    assert_eq!(
        [
            table.value("Ada", "weight"),
            table.value("Bess", "weight"),
            table.value("Bess", "bulk")
        ],
        ["80", "255", "0"]
    );
    assert_eq!(table.state.pace_sentence(), "Party MV 8, set by Bess.");
    assert_has(&table.refused("mount Bess Pip --force"), "circle");
    assert_has(&table.refused("mount Ada Ada --force"), "circle");
    table.run("set Bess name=Dobbin");
    assert_eq!(table.value("Dobbin", "weight"), "255");
    table.run("remove Dobbin");
    assert_eq!(table.state.party.carriers[1].riding, None);
}

#[test]
fn what_more_the_party_can_haul_is_what_it_really_can() {
    let mut table = table(&[
        "new Ada human",
        "new Dorn dwarf",
        "add Dorn Ballast weight=10.5 bulk=0",
    ]);
    assert_eq!(
        table.state.haul_sentence(),
        "Can haul 106 lb and 19 bulk more at that pace."
    );
    table.run("add Ada Ballast weight=76 bulk=10");
    table.run("add Dorn Sand weight=30 bulk=9");
    assert_eq!(table.state.pace_label().unwrap().to_string(), "MV 6");
    assert_eq!(
        table.state.haul_sentence(),
        "Can haul 0 lb and 0 bulk more at that pace."
    );
}

#[test]
fn after_a_flight_what_was_dropped_is_left_in_a_stash() {
    let mut table = table(&[
        "new Ada human",
        "new Bess mule",
        "add Ada 'backpack, rope, dagger'",
        "add Bess 'saddlebag, sack'",
        "drop --packs",
    ]);
    table.run("leave Crypt");
    assert_eq!(
        [table.gear("Ada"), table.gear("Bess"), table.gear("Crypt")],
        ["*Dagger", "*Saddlebag, Sack", "Backpack[Rope]"]
    );
    assert_has(&table.refused("leave Crypt"), "nothing to leave");
}

#[test]
fn damage_and_healing() {
    let mut table = table(&["new Ada human max_hp=8"]);
    assert_has(&table.run("damage Ada 11"), "8 → -3 hp");
    assert_has(&table.run("heal Ada 20"), "healed 11: -3 → 8 hp");
}

#[test]
fn paying_is_exact_where_it_can_be_and_otherwise_breaks_the_smallest_coin() {
    let cases = [
        ("2 pp 10 gp", "10 gp", "2 pp"),
        ("1 pp 3 ep 5 sp", "2 gp", "1 pp"),
        ("1 pp 1 gp 1 ep", "3 sp", "1 pp 1 gp 2 sp"),
        ("1 pp", "1 cp", "4 gp 9 sp 9 cp"),
        ("1 gp 2 sp", "3 sp", "9 sp"),
        ("2 gp", "1.5", "5 sp"),
    ];
    for (purse, amount, left) in cases {
        let mut table = table(&["new Ada human", &format!("add Ada '{purse}'")]);
        table.run(&format!("pay Ada {amount}"));
        assert_eq!(table.coins("Ada"), left, "{amount} from {purse}");
    }
}

#[test]
fn a_payment_that_cannot_be_met_gives_the_figures() {
    let mut table = table(&[
        "new Ada human",
        "add Ada 'backpack, 50 gp'",
        "drop Ada/Backpack",
        "add Ada '3 sp'",
    ]);
    assert_eq!(
        table.refused("pay Ada 1 gp --force"),
        "Ada cannot pay 1 gp, carrying 3 sp: 7 sp short."
    );
    for amount in ["-1 gp", "0.5 cp", "3 groats", "lots"] {
        assert_has(
            &table.refused(&format!("pay Ada {amount}")),
            "not an amount",
        );
    }
}

#[test]
fn buying_does_both_or_neither_and_selling_reverses_it() {
    let mut table = table(&["new Ada human", "add Ada '700 gp'"]);
    assert_has(&table.refused("buy Ada 'spyglass'"), "300 gp short");
    assert_has(&table.refused("buy Ada '10 ropes'"), "over the limit");
    assert_has(&table.refused("buy Ada Locket"), "no price");
    table.run("buy Ada '12 arrows, 2 Locket @5 gp'");
    assert_eq!(table.coins("Ada"), "689 gp 7 sp");
    table.run("sell Ada/Arrow");
    table.run("sell Ada/Locket -n 1 --for '2 pp'");
    assert_eq!(
        (table.coins("Ada"), table.count("Ada", "Locket")),
        ("2 pp 689 gp 10 sp".to_string(), 1)
    );
}

#[test]
fn shares_go_by_kind_of_coin_to_the_people_present() {
    let people = [
        "new Ada human",
        "new Hew human share=half",
        "new Kid human share=0",
        "new Gone elf away=true",
        "new Bess mule",
        "new Hoard stash",
    ];
    let mut table = table(&people);
    table.run("add Hoard 'chest with 100 gp, 7 sp, 1 pp, Idol 3 lb'");
    assert_has(
        &table.run("share Hoard"),
        "Left: 1 pp 1 gp 1 sp, Chest and Idol.",
    );
    assert_eq!(
        ["Ada", "Hew", "Kid", "Gone", "Bess"].map(|who| table.coins(who)),
        ["66 gp 4 sp", "33 gp 2 sp", "", "", ""]
    );
}

#[test]
fn a_torch_keeps_its_time_when_doused_or_handed_over() {
    let mut table = table(&[
        "new Ada human",
        "new Bo human",
        "add Bo backpack",
        "add Ada 'backpack, 2 torches'",
        "light Ada/Torch",
        "pass 1 turn",
        "douse Ada/Torch",
        "pass 5 hours",
    ]);
    assert_has(&table.run("light Ada/Torch"), "20m of light");
    table.run("move Ada/Torch#1 Bo");
    assert_eq!(table.gear("Bo"), "*Backpack, *Torch");
    table.run("pass 19 rounds");
    assert_eq!(table.sheet("Bo").light, Some(60));
    assert_has(
        &table.run("pass 1 hour"),
        "Bo's Torch went out at Day 1 13:30.",
    );
    assert_eq!(
        [table.count("Ada", "Torch"), table.count("Bo", "Torch")],
        [1, 0]
    );
}

#[test]
fn one_torch_burns_at_a_time() {
    let mut table = table(&[
        "new Ada human",
        "add Ada torch",
        "light Ada",
        "adjust Ada/Torch 5",
    ]);
    assert_eq!(table.gear("Ada"), "*Torch, 5 Torch");
    table.run("pass 1 hour");
    assert_eq!(table.gear("Ada"), "5 Torch");
}

#[test]
fn a_lantern_refills_from_its_own_carrier() {
    let mut table = table(&[
        "new Ada human",
        "new Bess mule",
        "add Bess '9 oil'",
        "add Ada lantern",
    ]);
    assert_has(&table.refused("light Ada/Lantern"), "no fuel");
    for line in ["add Ada '3 oil'", "light Ada/Lantern", "pass 7 hours"] {
        table.run(line);
    }
    assert_eq!(
        (table.count("Ada", "Oil"), table.sheet("Ada").light),
        (1, Some(5 * 3600))
    );
    assert_has(&table.run("pass 12h"), "went out at Day 2 02:00");
    assert_eq!(
        [
            table.count("Ada", "Lantern"),
            table.count("Ada", "Oil"),
            table.count("Bess", "Oil")
        ],
        [1, 0, 9]
    );
}

#[test]
fn people_eat_at_midnight_their_own_food_first() {
    let mut table = table(&[
        "new Ada human",
        "new Bo elf",
        "new Gone elf away=true",
        "new Bess mule",
        "add Ada '2 rations'",
        "add Gone rations",
        "add Bess '3 rations'",
    ]);
    assert!(!table.run("pass 15h 59m").contains("Used"));
    assert_has(
        &table.run("pass 1 round"),
        "Used 2 × Rations. Left: food for 1 day.",
    );
    assert_has(
        &table.run("pass 3 days"),
        "Went without food: Bo (2 days) and Ada.",
    );
    assert_eq!(
        ["Ada", "Gone", "Bess"].map(|who| table.count(who, "Rations")),
        [0, 1, 0]
    );
    for nonsense in [
        "soon",
        "3",
        "-2 turns",
        "0 hours",
        "99999 days",
        "3 fortnights",
    ] {
        assert_has(&table.refused(&format!("pass {nonsense}")), nonsense);
    }
}

#[test]
fn find_and_log_answer_where_it_went() {
    let shell = Shell::new(
        "--example",
        &[
            "pass 1 turn",
            "move Isolde/Potion Durgan",
            "use Durgan/Potion",
        ],
    );
    assert_has(&shell.ok("find zebra --json"), "\"found\": []");
    assert_has(&shell.ok("find ptn"), "Durgan › Backpack");
    assert_has(&shell.ok("find border map"), "Tapestry");
    let log = "Day 2 14:40  Moved Potion of healing from Isolde to Durgan: in Backpack.\nDay 2 14:40  Durgan used Potion of healing; 0 left.\n";
    assert_eq!(shell.ok("log potion"), log);
}

#[test]
fn the_ledger_sums_up_the_evening_and_follows_undo() {
    let evening = [
        "new Crypt stash",
        "add Crypt '450 gp, 2 gems @100 gp, Cursed idol 1 lb 5 gp'",
        "remove Crypt/Cursed",
        "share Crypt",
        "move Crypt/Gem Pip",
        "remove Crypt",
        "sell Pip/Gem#1 -n 1",
        "pay Blutar 2 gp --to Hob",
        "buy Hob '5 torches'",
        "light Hob/Torch",
        "pass 1 day",
        "pay Isolde 30 gp",
        "undo",
    ];
    let shell = Shell::new("--example", &evening);
    let ledger = shell.ok("ledger");
    insta::assert_snapshot!(ledger);
    assert_eq!(shell.ok("ledger --close"), ledger);
    assert_has(&shell.ok("ledger"), "Nothing has been gained");
}
