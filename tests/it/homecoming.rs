//! Loot, shares, experience and the ledger; and several carriers at once.

use packmule::model::Num;
use packmule::report;
use packmule::rules::is_loot;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Player, Shell, Table, assert_has, seeded};

fn total_worth(table: &Table) -> Num {
    Num::total(table.state.sheets.iter().map(|sheet| sheet.worth)).unwrap()
}

/// Everything that is not loot, by name.
fn own_gear(table: &Table, who: &str) -> Vec<String> {
    let items = table.state.party.carriers[table.index(who)].all_items();
    items
        .filter(|item| !is_loot(item))
        .map(ToString::to_string)
        .collect()
}

/// The least spread of any way to give out the goods, with the coins given one by one.
fn brute_force(goods: &[u32], coins: u32, shares: &[u32], had: &mut Vec<u32>) -> f64 {
    let Some((piece, rest)) = goods.split_first() else {
        let mut had = had.clone();
        let rate = |had: &[u32], one: usize| f64::from(had[one]) / f64::from(shares[one]);
        let mut least = f64::MAX;
        for _ in 0..=coins {
            let by_rate = |a: &usize, b: &usize| rate(&had, *a).total_cmp(&rate(&had, *b));
            let poorest = (0..had.len()).min_by(by_rate).unwrap();
            let richest = (0..had.len()).max_by(by_rate).unwrap();
            least = least.min(rate(&had, richest) - rate(&had, poorest));
            had[poorest] += 1;
        }
        return least;
    };
    let mut least = f64::MAX;
    for holder in 0..shares.len() {
        had[holder] += piece;
        least = least.min(brute_force(rest, coins, shares, had));
        had[holder] -= piece;
    }
    least
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn treasure_comes_home_whole_and_own_gear_is_left_alone(
        rules in select(vec!["skills-powers", "slots", "bx", "5e", "5e-2024", "pf2e", "3.5"]),
        coins in (1..3000, 1..3000, 1..500, 1..9),
        goods in prop::collection::vec((1..5, 1..30, 1..900), 0..4),
        share in select(vec!["1", "0.5", "1/3"]),
        is_banked: bool,
    ) {
        let mut table = Table::new(rules, &["new Lair stash", "new Vault stash", "new Bess mule"]);
        table.run("new Ada human str=17");
        table.run(&format!("new Bo human str=14 share={share}"));
        table.run("add Ada,Bo 'backpack, belt pouch, 34 gp, 7 sp, 2 torches'");
        let (gold, silver, copper, platinum) = coins;
        table.run(&format!("add Lair 'sack with {silver} sp' --force"));
        table.run(&format!("add Lair '{gold} gp, {copper} cp, {platinum} pp'"));
        for (number, (count, weight, value)) in goods.into_iter().enumerate() {
            table.run(&format!("add Lair '{count} idol{number}' weight={weight} value={value}"));
        }
        let worth = total_worth(&table);
        let own = [own_gear(&table, "Ada"), own_gear(&table, "Bo")];

        table.carry_out("haul Lair");
        let hauled = table.state.loot();
        prop_assert_eq!(&own, &[own_gear(&table, "Ada"), own_gear(&table, "Bo")]);
        table.run("unload Vault");
        prop_assert_eq!(&own, &[own_gear(&table, "Ada"), own_gear(&table, "Bo")]);
        prop_assert_eq!((table.state.loot(), table.sheet("Vault").worth), (Num::ZERO, hauled));
        table.carry_out(if is_banked { "divide Vault --bank" } else { "divide Vault" });
        prop_assert_eq!(total_worth(&table), worth);
        if is_banked {
            prop_assert_eq!(&own, &[own_gear(&table, "Ada"), own_gear(&table, "Bo")]);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn divide_is_as_even_as_brute_force(
        goods in prop::collection::vec(1..60_u32, 1..=8),
        coins in select(vec![0_u32, 1, 7, 30]),
        shares in select(vec![vec![1, 1], vec![1, 1, 1], vec![2, 1], vec![2, 2, 1]]),
    ) {
        let mut table = Table::new("5e", &["new Vault stash"]);
        for (number, share) in shares.iter().enumerate() {
            table.run(&format!("new P{number} human share={share}"));
        }
        for (number, value) in goods.iter().enumerate() {
            table.run(&format!("add Vault 'idol no{number}' weight=0 'value={value} cp'"));
        }
        if coins > 0 {
            table.run(&format!("add Vault '{coins} cp'"));
        }
        let plan = table.carry_out("divide Vault");
        let rates: Vec<f64> = (0..shares.len())
            .map(|one| 100.0 * table.sheet(&format!("P{one}")).worth.approx() / f64::from(shares[one]))
            .collect();
        let spread = rates.iter().fold(0.0, |a: f64, b| a.max(*b)) - rates.iter().fold(f64::MAX, |a, b| a.min(*b));
        let least = brute_force(&goods, coins, &shares, &mut vec![0; shares.len()]);
        prop_assert!(spread <= least + 1e-6, "{spread} > {least}");
        prop_assert_eq!(plan.headline.contains("even"), spread < 1e-6);
    }
}

#[test]
fn own_coins_go_first_and_no_change_is_handed_over() {
    let mut table = Table::new("5e", &["new Ada human", "new Vault stash"]);
    table.run("add Ada '50 gp' --loot");
    table.run("add Ada '2 gp, 6 sp, 8 cp'");
    assert_has(&table.run("pay Ada 1.8"), "with 2 gp; change 2 sp");
    assert_eq!(table.state.loot(), Num::whole(50));
    assert_has(
        &table.run("pay Ada 1"),
        "1 sp 2 cp of it from the party's loot",
    );
    table.run("unload Vault");
    assert_eq!(
        (table.coins("Ada"), table.coins("Vault")),
        (String::new(), "49 gp 8 sp 8 cp".into())
    );
}

#[test]
fn own_gear_in_a_looted_sack_stays_with_its_owner() {
    let mut table = Table::new("5e", &["new Ada human", "new Vault stash"]);
    table.run("add Ada 'sack with 9 gp' --loot");
    table.run("add Ada/Sack 'pouch with chalk'");
    table.run("add Ada/Sack/Belt '3 pp' --loot");
    table.run("unload Vault");
    assert_eq!(table.gear("Vault"), "Sack[9 gp], 3 pp");
    assert_eq!(table.gear("Ada"), "Belt pouch[Chalk]");
}

#[test]
fn treasure_earns_experience_once_however_often_it_is_carried() {
    let shell = Shell::new(
        "--rules bx",
        &[
            "new Ada human class=thief level=1",
            "new Hew human share=0.5",
        ],
    );
    shell.all(&[
        "new Lair stash",
        "new Camp stash",
        "new Town stash",
        "add Lair '1800 gp, anvil 900 lb @7'",
    ]);
    shell.all(&[
        "haul Lair --speed 30 --apply",
        "unload Camp",
        "haul Camp --speed 30 --apply",
        "unload Town",
    ]);
    let ledger = shell.ok("ledger");
    assert_has(&ledger, "Treasure found: 1,800 gp");
    assert_has(&ledger, "Brought home: 1,800 gp");
    let said = shell.ok("award --treasure");
    assert_has(&said, "Ada 1,200, Hew 600.");
    assert_has(&said, "Reached the next level: Ada.");
    assert_has(&shell.refused("award --treasure"), "No treasure");
}

#[test]
fn a_banked_share_is_nobody_elses_to_spend_or_divide() {
    let shell = Shell::new("", &["new Ada,Bo human", "new 2 mules", "new Vault stash"]);
    shell.all(&[
        "remove Ada,Bo",
        "new '2 porters' human",
        "add Vault '30001 gp, map, ring @9 keep'",
    ]);
    assert_has(&shell.refused("divide Vault --apply"), "--bank");
    shell.all(&["remove Vault/ring", "divide Vault --bank --apply"]);
    assert_has(&shell.refused("pay Vault 1"), "no coins");
    assert_has(&shell.ok("divide Vault"), "nothing of known value");
    assert_has(&shell.ok("haul Vault"), "Nothing to haul");
    shell.all(&["add 'Porter 1' '5 gp'", "pay 'Porter 1' 3 --to Vault"]);
    assert_has(
        &shell.ok("ledger"),
        "- Porter 1: received 15,000.5 gp, banked 15,003.5 gp",
    );
}

#[test]
fn a_haul_is_a_line_for_each_and_keeps_coins_together() {
    let mut table = Table::new(
        "skills-powers",
        &["new Lair stash", "new '6 porters' human"],
    );
    table.run("add 'Porter 1,Porter 2,Porter 3,Porter 4,Porter 5,Porter 6' backpack");
    table.run("add Lair '900 gp, 1500 sp, 2500 cp, 300 pp, 700 ep, 9 gems @50, 3 idols 12 lb @80'");
    let plan = table.carry_out("haul Lair");
    assert!(
        report::plan(&plan).len() <= 2 + 6,
        "{:?}",
        report::plan(&plan)
    );
    let rows = table
        .state
        .party
        .carriers
        .iter()
        .flat_map(|one| one.all_items());
    assert!(rows.filter(|item| item.name.len() == 2).count() <= 8);
}

#[test]
fn several_are_named_at_once_and_an_exact_name_wins() {
    let mut table = Table::new(
        "5e",
        &[
            "new '3 porters' human max_hp=20",
            "new Tom human",
            "new Dick elf",
        ],
    );
    table.run("add Tom,Dick '2 torches, 1 gp'");
    table.run("buy 'tom, dick' rope");
    assert_eq!(table.gear("Dick"), "2 Torch, Rope");
    table.run("damage 'Porter 1,Porter 3' 3d6");
    assert_eq!(table.value("Porter 1", "hp"), table.value("Porter 3", "hp"));
    assert_has(
        &table.refused("add Tom,Harry chalk"),
        "Nobody is called `Harry`",
    );
    table.run("new Tom,Dick stash");
    table.run("add Tom,Dick chalk");
    assert_eq!(
        (
            table.count("Tom", "Chalk"),
            table.count("Tom,Dick", "Chalk")
        ),
        (0, 1)
    );
}

#[test]
fn a_thing_in_several_rows_is_used_and_moved_as_one() {
    let mut table = Table::new(
        "5e",
        &[
            "new Ada human",
            "new Bo human",
            "add Ada 'backpack, 4 torches'",
        ],
    );
    table.run("add Ada '3 torches' --loose");
    table.run("light Ada/Backpack/Torch");
    table.run("use Ada/torch");
    table.run("move Ada/torch Bo -n 3");
    assert_eq!(table.gear("Ada"), "*Backpack[2 Torch], *Torch");
    assert_has(&table.refused("use Ada/torch -n 3"), "only 2");
    table.run("move Ada/torch Bo");
    assert_eq!(
        (table.count("Ada", "Torch"), table.count("Bo", "Torch")),
        (1, 5)
    );
}

#[test]
fn from_a_haul_to_banked_shares_and_experience_takes_eleven_keys() {
    let shell = Shell::new("--example", &["haul Hoard --apply"]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("$ u Enter").sees("of loot, to Vault.");
    player
        .press("$ d Down Enter")
        .sees("from Vault makes")
        .press("Enter");
    player.press("$ a Enter").sees("Awarded");
}

#[test]
fn marks_on_the_party_screen_are_acted_on_together() {
    let shell = Shell::new("--example", &[]);
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("P Space Space H")
        .write("2")
        .press("Enter")
        .sees("Isolde took 2 damage");
    player
        .press("Space Space a")
        .write("2 chalk")
        .press("Enter");
    player
        .press("g Space Space e")
        .sees("Blutar and Isolde")
        .write("ranger")
        .press("Enter");
    assert_eq!(
        [shell.count("Durgan", "Chalk"), shell.count("Pip", "Chalk")],
        [2, 3]
    );
    assert_eq!(shell.sheet("Isolde")["stats"]["class"], "ranger");
}

#[test]
fn marked_carriers_are_removed_together() {
    let shell = Shell::new("", &["new Ada human", "new '3 orcs' monster"]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("P j Space Space Delete");
    player.sees("Remove Orc 1 and Orc 2?").press("y");
    assert_eq!(shell.json("show")["carriers"][1]["name"], "Orc 3");
    player.press("u").sees("Orc 2");
}

#[test]
fn what_is_taken_by_hand_beside_a_haul_is_said_not_to_be_loot() {
    let lines = [
        "new Ada human",
        "new Lair stash",
        "add Lair '90 gp, cup 250 gp, soap'",
    ];
    let shell = Shell::new("", &lines);
    assert!(!shell.ok("move Lair/Soap Ada").contains("loot"));
    shell.ok("haul Lair --apply");
    assert_has(
        &shell.ok("move Lair/cup Ada"),
        "Ada's own, unless marked as loot",
    );
}
