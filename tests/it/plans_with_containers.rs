//! What plans do with bags of holding, packs and chests, and what they say of things left alone.

use packmule::command::apply;

use crate::plans::{carry_out, figure, planned};
use crate::support::{Table, assert_has};

/// Ada carries 40 lb at full speed, and a bag of holding weighs 15 lb and holds 250.
fn ada_and_hoard(lines: &[&str]) -> Table {
    Table::new(
        "skills-powers",
        &[&["new Ada human str=10", "new Hoard stash"], lines].concat(),
    )
}

/// Too many rows for a full search.
fn trinkets(who: &str, figures: &str) -> String {
    let rows: Vec<String> = (0..30)
        .map(|row| format!("Trinket{row} {figures}"))
        .collect();
    format!("add {who} '{}' --loose", rows.join(", "))
}

#[test]
fn haul_takes_an_unvalued_bag_as_it_is_and_tops_it_up() {
    let mut table = ada_and_hoard(&["add Hoard 'bag of holding'", "add Hoard/Bag '5000 gp'"]);
    let plan = planned(&table, "haul Hoard");
    assert_eq!(
        plan.headline,
        "The party takes all 5,000 gp in Hoard, at MV 12 (best)."
    );
    assert_eq!(plan.commands.len(), 1);

    table.run("add Hoard '20000 gp' --loose");
    assert_has(&carry_out(&mut table, "haul Hoard"), "best found");
    assert_eq!(table.count("Ada", "gp"), 12_500 + 1_299);
    assert_eq!(table.pace("Ada"), "None 12");
}

#[test]
fn haul_fills_an_empty_bag_and_repacks_a_full_one() {
    for junk in [
        "add Hoard/Bag 'Feather 0 lb 0 gp'",
        "add Hoard/Bag '12500 cp'",
    ] {
        let mut table = ada_and_hoard(&[
            "add Hoard 'bag of holding'",
            junk,
            "add Hoard '9 Idol 30 lb 1 bulk 1000 gp'",
        ]);
        carry_out(&mut table, "haul Hoard");
        assert_eq!(table.count("Ada", "Idol"), 8, "{junk}");
        assert_eq!(table.pace("Ada"), "None 12", "{junk}");
    }
}

#[test]
fn haul_gets_a_bag_out_of_a_chest_and_leaves_what_must_stay_in_it() {
    let mut table = ada_and_hoard(&[
        "add Hoard Vault weight=500 holds_weight=900",
        "add Hoard/Vault 'bag of holding'",
        "add Hoard/Vault/Bag '3 Idol 30 lb 1 bulk 100 gp, Locket, Rock 1 lb'",
        "add Hoard/Vault/Bag 'Crown 1 lb 900 gp' tags=keep",
    ]);
    let said = carry_out(&mut table, "haul Hoard");
    assert_eq!(table.gear("Ada"), "Bag of holding[3 Idol]");
    for part in [
        "takes 300 gp of the 1,200 gp",
        "(best)",
        "keep: Crown",
        "unweighed: Locket",
        "valued: Vault and Rock",
    ] {
        assert_has(&said, part);
    }
}

#[test]
fn a_large_haul_fills_several_bags_and_nests_those_that_nobody_can_lift() {
    let mut table = ada_and_hoard(&[
        "add Hoard '3 bag of holding'",
        "add Hoard '14 Idol 45 lb 1 bulk 1000 gp'",
        &trinkets("Hoard", "0.1 lb 1 gp"),
    ]);
    assert_has(&carry_out(&mut table, "haul Hoard"), "takes all");
    assert_eq!(table.count("Ada", "Bag of holding"), 3);
    assert_eq!(table.pace("Ada"), "None 12");
}

#[test]
fn a_large_haul_leaves_a_bag_that_takes_more_room_than_it_gives() {
    let mut table = ada_and_hoard(&[
        "add Hoard Purse weight=20 bulk=0 weightless=true holds_weight=5",
        "add Hoard '9000 gp'",
    ]);
    carry_out(&mut table, "haul Hoard");
    assert_eq!(table.gear("Ada"), "2049 gp");
}

#[test]
fn a_large_haul_fills_a_bag_under_every_game() {
    for rules in ["slots", "bx", "5e"] {
        let mut table = Table::new(rules, &["new Ada human str=10", "new Hoard stash"]);
        table.run("add Hoard Holdall weight=5 weightless=true holds_weight=1000");
        table.run(&format!(
            "{} tags=treasure",
            trinkets("Hoard", "30 lb 10 gp")
        ));
        let speed = table.state.speed();
        assert_has(&carry_out(&mut table, "haul Hoard"), "takes all 300 gp");
        assert_eq!(table.state.speed(), speed, "{rules}");
    }
}

#[test]
fn haul_says_all_only_when_nothing_stays() {
    let mut table = ada_and_hoard(&["add Hoard '100 gp, Rock 1 lb'"]);
    assert_has(
        &planned(&table, "haul Hoard").headline,
        "takes the 100 gp of known value in Hoard",
    );
    table.run("set Hoard/Rock 'value=500 gp' tags=keep");
    assert_eq!(figure(&planned(&table, "haul Hoard"), "left"), 500);
    let said = carry_out(&mut table, "haul Hoard");
    assert_has(&said, "takes 100 gp of the 600 gp in Hoard");
    assert_has(&said, "Left alone, tagged keep: Rock.");
    assert_has(
        &carry_out(&mut table, "haul Hoard"),
        "What is of value in Hoard is tagged keep",
    );
}

#[test]
fn haul_is_not_sure_of_a_pack_that_holds_less_on_a_weaker_back() {
    let table = Table::new(
        "skills-powers",
        &[
            "new Ada human str=5 stamina=16",
            "new Hoard stash",
            "add Hoard backpack",
            "add Hoard/Backpack '2 Fleece 1 lb 4 bulk 9 gp'",
        ],
    );
    assert_has(
        &planned(&table, "haul Hoard").headline,
        "18 gp of the 20 gp in Hoard, at MV 12 (best found)",
    );
}

#[test]
fn lighten_takes_things_out_of_a_pack_before_it_drops_the_pack() {
    for ruby in [
        "weight=0.01 bulk=0 'value=1000 gp'",
        "weight=0.01 'value=0 gp' tags=keep",
        "weight=0.01",
        "",
    ] {
        let mut table = ada_and_hoard(&[
            "add Ada 'chain mail, backpack'",
            &format!("add Ada/Backpack Ruby {ruby}"),
        ]);
        assert_has(
            &carry_out(&mut table, "lighten Ada"),
            "dropping gear worth 2 gp (best)",
        );
        assert_eq!(table.gear("Ada"), "*Chain mail, _Backpack, Ruby", "{ruby}");
    }
}

#[test]
fn lighten_drops_a_pack_that_something_was_dropped_from() {
    let mut table = ada_and_hoard(&["add Ada 'chain mail, backpack, torch'", "drop Ada/Torch"]);
    carry_out(&mut table, "lighten Ada");
    assert_eq!(table.pace("Ada"), "None 12");
}

#[test]
fn lighten_fills_a_bag_before_it_drops_anything() {
    for anvil in ["'value=1 gp'", "tags=keep", ""] {
        for more in ["add Ada chalk".to_string(), trinkets("Ada", "0 lb 1 gp")] {
            let mut table = ada_and_hoard(&["add Ada 'bag of holding'", &more]);
            table.run(&format!("add Ada Anvil weight=45 bulk=0 {anvil} --loose"));
            assert_has(
                &carry_out(&mut table, "lighten Ada"),
                "by repacking, with nothing dropped (best)",
            );
            assert_has(&table.gear("Ada"), "Anvil]");
        }
    }
}

#[test]
fn a_large_lighten_gives_the_room_in_a_bag_to_what_is_worth_most() {
    let mut table = ada_and_hoard(&["add Ada 'bag of holding'", "add Ada/Bag '12500 cp'"]);
    table.run("add Ada 'Idol 50 lb 0 bulk 900 gp' --loose");
    assert_eq!(
        figure(&planned(&table, "lighten Ada --speed 12"), "value").to_string(),
        "12.01"
    );
    carry_out(&mut table, "lighten Ada --speed 12");
    assert_eq!(table.pace("Ada"), "None 12");
}

#[test]
fn a_large_lighten_bags_what_it_may_not_drop_to_free_the_hands() {
    let mut table =
        ada_and_hoard(&["add Ada Purse weight=1 bulk=0 weightless=true holds_weight=30"]);
    table.run(
        "add Ada 'Anvil 30 lb 0 bulk, Idol 36 lb 0 bulk 90 gp, Urn 37 lb 0 bulk 9 gp' --loose",
    );
    table.run(&trinkets("Ada", "0 lb 1 gp"));
    assert_has(
        &carry_out(&mut table, "lighten Ada --speed 12"),
        "dropping gear worth 9 gp",
    );
}

#[test]
fn lighten_names_the_unknowns_that_would_help() {
    let mut table = ada_and_hoard(&["add Ada 'Anvil 45 lb 0 bulk, Pebble 0.1 lb' --loose"]);
    assert_eq!(
        planned(&table, "lighten Ada").headline,
        "Ada would have to drop what is not valued: Anvil. \
         Give it a value with `set`, or `drop` it by hand."
    );
    table.run("set Ada/Anvil tags=keep");
    assert_has(&planned(&table, "lighten Ada").headline, "does not help");

    let table = ada_and_hoard(&["add Ada Mattress bulk=12 'value=1 gp' --loose"]);
    assert_has(
        &planned(&table, "lighten Ada").headline,
        "what is unweighed: Mattress. Give it a weight",
    );
}

#[test]
fn balance_hands_over_a_bag_but_not_what_is_kept_in_it() {
    let mut table = ada_and_hoard(&[
        "new Bo human",
        "add Ada 'chain mail, bag of holding'",
        "add Ada/Bag 'Anvil 99 lb'",
    ]);
    for more in ["add Bo chalk".to_string(), trinkets("Bo", "0 lb")] {
        let mut table = table.clone();
        table.run(&more);
        assert_has(&carry_out(&mut table, "balance"), "to MV 12 in 1 move");
        assert_has(&table.gear("Bo"), "Bag of holding[Anvil]");
    }
    table.run("add Ada/Bag 'Ring 0 lb' tags=keep");
    assert_has(
        &carry_out(&mut table, "balance"),
        "to MV 12 in 2 moves (best)",
    );
    assert_eq!(table.gear("Ada"), "*Chain mail, Ring");
}

#[test]
fn caravan_fills_the_bags_in_the_stash() {
    for (ingots, porters) in [(8, 1), (9, 2), (100, 93)] {
        let table = ada_and_hoard(&[&format!(
            "add Hoard 'bag of holding, {ingots} Ingot 30 lb 1 bulk'"
        )]);
        assert_eq!(
            figure(&planned(&table, "caravan Hoard human str=10"), "count"),
            porters,
            "{ingots}"
        );
    }
}

#[test]
fn stow_does_in_one_pass_what_its_moves_do_one_by_one() {
    let table = ada_and_hoard(&[
        "add Ada 'backpack, belt pouch, quiver, torch'",
        "use Ada/Torch",
        "add Ada 'Ring 0 lb' tags=keep --loose",
        "add Ada '30 arrows, 900 cp, 5 Fleece 1 lb 1 bulk' --loose",
        &trinkets("Ada", "0.1 lb"),
    ]);
    let plan = planned(&table, "stow Ada");
    assert_has(&plan.headline, "some of the loose gear");
    assert_has(&plan.details.join("\n"), "Left alone, tagged keep: Ring.");
    let at_once = plan.outcome.unwrap();
    let one_by_one = apply(&table.state, &plan.commands, false).unwrap();
    assert_eq!(
        at_once.state.party.carriers,
        one_by_one.state.party.carriers
    );
    assert_eq!(at_once.detail, one_by_one.said);
}
