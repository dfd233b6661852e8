//! `provision` agrees with `travel`, and finds the shortest journey.

use packmule::model::DAY;
use packmule::plan::Plan;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Shell, Table, assert_has, seeded};

fn provision(table: &Table, way: &str) -> Option<Plan> {
    table.plan(&format!("provision {way} --from Bank")).ok()
}

fn days_of(plan: &Plan) -> Option<u64> {
    plan.figures
        .iter()
        .find(|(name, _)| name == "days")?
        .1
        .as_u64()
}

/// The days that are begun. `None` if the party cannot move, or if someone goes without.
fn days_travelled(mut table: Table, way: &str) -> Option<u64> {
    let start = table.state.party.settings.clock.0;
    let said = table.attempt(&format!("travel {way}")).ok()?.said;
    let days = (table.state.party.settings.clock.0 - start).div_ceil(DAY);
    (!said.concat().contains("Went without")).then_some(days)
}

fn with_bank(rules: &str) -> Table {
    Table::new(rules, &["new Bank stash", "add Bank '100000 gp'"])
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn what_is_bought_lasts_the_days_that_were_said(
        (rules, terrain) in select(vec![
            ("skills-powers", "plains"), ("skills-powers", "rocky desert trail"),
            ("skills-powers weights=packs speeds=specific", "road"), ("slots", "farmland"),
            ("bx", "hills"), ("bx", "desert road"), ("5e", "desert"), ("5e variant=on", "normal"),
            ("pf2e", "difficult"), ("pf2e", "normal"), ("3.5", "forest"),
        ]),
        needs in select(vec!["food", "food,water", "all"]),
        people in prop::collection::vec((8..18, 0..45, 0..5, 0..8), 1..4),
        mules in prop::collection::vec(0..150, 0..3),
        has_cart: bool,
        miles in 1..130,
    ) {
        let mut table = with_bank(rules);
        table.run(&format!("party needs={needs}"));
        for (number, (strength, ballast, stock, luck)) in people.into_iter().enumerate() {
            table.run(&format!("new P{number} human str={strength}"));
            table.run(&format!("add P{number} 'backpack, ballast {ballast} lb' --force"));
            if stock > 0 {
                table.run(&format!("add P{number} '{stock} rations, {stock} water' --force"));
            }
            if luck == 0 {
                table.run(&format!("add P{number} 'bag of holding' --force"));
            }
        }
        if has_cart {
            table.run("new Cart cart");
        }
        for (number, ballast) in mules.into_iter().enumerate() {
            let beast = if rules == "pf2e" { "horse" } else { "mule" };
            table.run(&format!("new M{number} {beast}"));
            table.run(&format!("add M{number} 'pack saddle, ballast {ballast} lb' --force"));
            if has_cart {
                table.run(&format!("hitch M{number} Cart"));
            }
        }
        let way = format!("{miles} miles --terrain '{terrain}'");
        if let Some(plan) = provision(&table, &way) && let Some(days) = days_of(&plan) {
            table.commit(&plan.commands, false).unwrap();
            prop_assert_eq!(days_travelled(table, &way), Some(days));
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn no_shorter_journey_can_be_fed(
        ballasts in (35..42, 35..60, 243..252),
        miles in 20..75,
    ) {
        let mut table = with_bank("skills-powers bulk=off");
        let (ada, bo, bess) = ballasts;
        for (name, kind, ballast) in [("Ada", "human", ada), ("Bo", "elf", bo), ("Bess", "mule", bess)] {
            table.run(&format!("new {name} {kind}"));
            table.run(&format!("add {name} 'ballast {ballast} lb'"));
        }
        let way = format!("{miles} miles");
        let days = days_of(&provision(&table, &way).unwrap()).unwrap();
        for fewer in 1..days {
            for (own_a, own_b) in (0..=fewer).flat_map(|a| (0..=fewer).map(move |b| (a, b))) {
                let mut tried = table.clone();
                let shared = 2 * fewer - own_a - own_b;
                for (name, count) in [("Ada", own_a), ("Bo", own_b), ("Bess", shared)] {
                    if count > 0 {
                        tried.run(&format!("add {name} '{count} rations'"));
                    }
                }
                let found = days_travelled(tried, &way);
                prop_assert!(found.is_none_or(|found| found >= days), "{found:?} < {days}");
            }
        }
    }
}

#[test]
fn supplies_slow_the_party_and_are_bought_in_one_step() {
    let shell = Shell::new(
        "",
        &["new Ada human", "new Bank stash", "add Bank '100 gp'"],
    );
    shell.ok("add Ada Ballast weight=39 bulk=0");
    assert_has(
        &shell.ok("provision 48 miles"),
        "48 miles will take 3 days: buy 3 × Rations",
    );
    assert_has(&shell.refused("provision 48 miles --apply"), "--from");
    shell.ok("provision 24 miles --return --from Bank --apply");
    assert_has(&shell.ok("ledger"), "provisions: 1.5 gp");
    shell.ok("undo");
    assert_eq!(
        (shell.count("Ada", "Rations"), shell.count("Bank", "gp")),
        (0, 100)
    );
}

#[test]
fn where_nothing_will_do_it_says_how_far_and_how_many_beasts() {
    let shell = Shell::new("--rules 5e", &["new Ada human str=8", "party needs=all"]);
    let plan = shell.json("provision 260 miles --terrain desert");
    assert_eq!(plan["possible"], false);
    assert_eq!(
        (&plan["reach_days"], &plan["reach_miles"]),
        (&6.into(), &144.into())
    );
    assert!(plan["beasts"].is_null());
    assert_eq!(
        shell.json("provision 360 miles")["beasts"],
        serde_json::Value::Null
    );
    assert_eq!(shell.json("provision 288 miles")["possible"], true);
    shell.ok("party needs=food,water");
    assert_eq!(shell.json("provision 360 miles")["beasts"], 1);
    assert_has(
        &shell.refused("provision 360 miles --apply"),
        "1 × mule more would do",
    );
}
