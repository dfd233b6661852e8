//! Each piece of loot earns experience once.

use packmule::model::Num;
use packmule::rules::is_loot;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Table, assert_has, seeded};

fn party() -> Table {
    let lines = [
        "new Ada human str=18 xp=0",
        "new Camp stash",
        "new Vault stash",
    ];
    Table::new("5e", &lines)
}

/// All that has been earned, whether or not it has been awarded.
fn earned(table: &Table) -> String {
    let awarded: Num = table.value("Ada", "xp").parse().unwrap();
    let unawarded = table.state.party.settings.unawarded;
    awarded.plus(unawarded).unwrap().exact()
}

const PIECES: [(&str, i64, i64); 3] = [("tiara", 1000, 1000), ("torc", 5, 900), ("ewer", 70, 20)];
const PLACES: [&str; 3] = ["Ada", "Camp", "Vault"];

fn step() -> impl Strategy<Value = String> {
    let piece = || select(vec!["tiara", "torc", "ewer"]);
    let place = || select(PLACES.to_vec());
    let stash = || select(vec!["Camp", "Vault"]);
    prop_oneof![
        3 => (piece(), place()).prop_map(|(piece, to)| format!("move @/{piece} {to}")),
        2 => piece().prop_map(|piece| format!("loot @/{piece}")),
        1 => piece().prop_map(|piece| format!("identify @/{piece}")),
        3 => stash().prop_map(|stash| format!("unload {stash}")),
        2 => stash().prop_map(|stash| format!("haul {stash}")),
        1 => stash().prop_map(|stash| format!("divide {stash}")),
        1 => Just("award --treasure".to_string()),
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn treasure_experience_is_the_value_of_the_distinct_loot_brought_home(
        steps in prop::collection::vec(step(), 1..25),
    ) {
        let mut table = party();
        for (name, seems, is) in PIECES {
            table.run(&format!("add Ada {name} weight=1 value={seems} true_value={is} --loot"));
        }
        let mut is_home = [false; 3];
        let mut is_identified = [false; 3];
        for step in steps {
            let find = |table: &Table, name: &str| {
                let holder = PLACES.into_iter().find(|who| table.count(who, name) > 0).unwrap();
                let mut items = table.state.party.carriers[table.index(holder)].all_items();
                (holder, items.any(|item| item.name == name && is_loot(item)))
            };
            let before = PIECES.map(|(name, ..)| find(&table, name));
            let (verb, rest) = step.split_once(' ').unwrap();
            let named = PIECES.iter().position(|(name, ..)| rest.contains(name));
            if verb == "haul" || verb == "divide" {
                table.carry_out(&step);
            } else {
                let holder = named.map_or("", |piece| before[piece].0);
                let _ = table.attempt(&step.replace('@', holder));
            }
            for (piece, (holder, was_loot)) in before.into_iter().enumerate() {
                let is_unloaded = verb == "unload" && (holder == "Ada" || holder == rest);
                let is_divided = verb == "divide" && holder == rest;
                is_home[piece] |= was_loot && (is_unloaded || is_divided);
                is_identified[piece] |= verb == "identify" && named == Some(piece);
            }
            let worth = |piece: usize| match (is_home[piece], is_identified[piece]) {
                (false, _) => 0,
                (true, false) => PIECES[piece].1,
                (true, true) => PIECES[piece].2,
            };
            prop_assert_eq!(earned(&table), (0..3).map(worth).sum::<i64>().to_string(), "{}", step);
        }
    }

    #[test]
    fn coins_earn_once_however_they_are_split_changed_and_carried(
        steps in prop::collection::vec(select(vec![
            "unload Camp", "unload Vault", "haul Camp", "haul Vault", "divide Camp", "share Vault",
            "divide Vault --bank", "move Camp/gp Vault -n 7", "move Vault/pp Ada -n 2 --loot",
            "pay Ada '3 sp' --to Camp", "pay Camp '7 cp' --to Ada", "loot Ada/gp", "loot Ada/sp",
            "sell Camp/gem -n 1", "sell Ada/gem -n 2 --to Vault", "move Camp/gem Ada --loot",
        ]), 1..20),
    ) {
        let mut table = party();
        table.run("add Ada '9 pp, 31 gp, 5 gems @12.5' --loot");
        table.run("unload Camp");
        for step in steps {
            if step.starts_with("haul") || step.starts_with("divide") {
                table.carry_out(step);
            } else {
                let _ = table.attempt(step);
            }
            prop_assert_eq!(earned(&table), "183.5", "{}", step);
        }
    }
}

#[test]
fn new_loot_earns_beside_old_in_one_stack() {
    let mut table = party();
    table.run("add Ada '100 gp' --loot");
    table.run("unload Camp");
    table.carry_out("haul Camp");
    table.run("add Ada '50 gp' --loot");
    assert_eq!(table.gear("Ada"), "150 gp");
    let said = table.run("unload Vault");
    assert_has(&said, "100 gp of it had been brought home before");
    assert_eq!(earned(&table), "150");
}

#[test]
fn what_is_valued_after_it_came_home_earns_that_value() {
    let mut table = party();
    table.run("add Ada '2 idols' --loot");
    table.run("unload Camp");
    table.run("move Camp/idols Vault");
    table.run("set Vault/idols value=40");
    table.run("add Camp ring value=5 true_value=900");
    table.run("identify Camp/ring");
    assert_eq!(earned(&table), "80");
}

#[test]
fn loot_that_is_paid_into_a_stash_is_brought_home() {
    let mut table = party();
    table.run("add Ada '100 gp' --loot");
    table.run("add Ada '5 gp'");
    table.run("pay Ada '45 gp' --to Vault");
    assert_eq!(earned(&table), "40");
    table.run("unload Vault");
    assert_eq!(earned(&table), "100");
}

#[test]
fn award_says_when_a_fake_has_to_be_made_up_for() {
    let mut table = party();
    table.run("add Ada torc value=1000 true_value=10 --loot");
    for line in ["unload Vault", "award --treasure", "identify Vault/torc"] {
        table.run(line);
    }
    assert_has(
        &table.refused("award --treasure"),
        "until the 990 xp is made up",
    );
}
