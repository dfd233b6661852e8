//! Part days, nights, upkeep and water.

use packmule::model::DAY;

use crate::support::{Player, Shell, Table, assert_has};

const GAMES: [&str; 9] = [
    "skills-powers",
    "slots",
    "bx",
    "5e",
    "5e-2024",
    "pf2e",
    "3.5",
    "cairn",
    "knave",
];

fn clock(table: &Table) -> String {
    table.state.party.settings.clock.to_string()
}

/// Ada has 5 of 20 hit points, and has spent a counter.
fn wounded(rules: &str) -> Table {
    let level = if rules == "cairn" { "" } else { "level=1" };
    let lines = [
        &format!("new Ada human max_hp=20 hp=5 {level}"),
        "counter Ada Sleep 1 --per long",
        "use Ada/Sleep",
    ];
    Table::new(rules, &lines)
}

fn hp(table: &Table) -> String {
    table.value("Ada", "hp")
}

#[test]
fn half_a_days_miles_take_half_the_march() {
    for game in GAMES {
        let mut table = Table::new(game, &["new Ada human", "travel 10 miles --miles 20"]);
        let is_ten_hours = ["skills-powers", "slots"].contains(&game);
        let wanted = if is_ten_hours { "13:00" } else { "12:00" };
        assert_eq!(clock(&table), format!("Day 1 {wanted}"), "{game}");
        table.run("travel 20 miles --miles 20");
        assert_eq!(clock(&table), format!("Day 2 {wanted}"), "{game}");
    }
}

#[test]
fn legs_share_a_day_from_one_run_to_the_next() {
    let shell = Shell::new("", &["new Ada human", "add Ada '7 rations'"]);
    assert_has(&shell.ok("travel 12 miles"), "in 5h: Day 1 13:00");
    let said = shell.ok("travel 3 miles --terrain 'rolling hills'");
    assert_has(&said, "Day 1 18:00");
    assert_eq!(shell.count("Ada", "Rations"), 7);
    assert_has(&shell.ok("travel 12 miles"), "Day 2 13:00");
    assert_has(&shell.ok("travel 1 day"), "24 miles in 1 day: Day 3 13:00");
    assert_has(&shell.ok("travel 12 miles"), "Day 3 18:00");
    assert_eq!(shell.count("Ada", "Rations"), 5);
}

#[test]
fn a_night_begins_a_new_march_and_a_halt_does_not() {
    for (wait, wanted) in [("2 hours", "Day 2 13:00"), ("until dawn", "Day 2 11:00")] {
        let mut table = Table::new("skills-powers", &["new Ada human", "travel 24 miles"]);
        table.run(&format!("pass {wait}"));
        table.run("travel 12 miles");
        assert_eq!(clock(&table), wanted, "{wait}");
    }
}

#[test]
fn only_another_day_repeats_the_terrain() {
    let shell = Shell::new("", &["new Ada human", "travel 1 day --terrain moor"]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("T Enter").sees("3 miles in 1 day (moor)");
    player.press("T").write("12 miles").press("Enter");
    player.sees("12 miles in 5h: Day 3 13:00");
}

#[test]
fn provision_agrees_with_travel_from_any_point_of_the_day() {
    for (before, miles, days) in [
        (12, 12, 1),
        (12, 13, 2),
        (24, 24, 1),
        (24, 25, 2),
        (6, 70, 4),
    ] {
        let lines = ["new Ada human", "add Ada '5 gp'"];
        let mut table = Table::new("skills-powers", &lines);
        table.run(&format!("travel {before} miles"));
        table.carry_out(&format!("provision {miles} miles"));
        assert_eq!(table.count("Ada", "Rations"), days, "{before} {miles}");
        let said = table.run(&format!("travel {miles} miles"));
        assert!(!said.contains("without"), "{said}");
        assert!(table.count("Ada", "Rations") <= 1);
    }
    let table = Table::new("skills-powers", &["new Ada human"]);
    let plan = table.plan("provision 12 miles --return").unwrap();
    assert_has(&plan.headline, "will take 1 day");
}

#[test]
fn a_day_in_town_gives_what_a_rest_does() {
    for game in GAMES {
        let mut table = wounded(game);
        table.run("party needs=none");
        let mut rested = table.clone();
        rested.run("rest");
        let said = table.run("pass 1 day");
        assert_has(&said, &format!("Healed: Ada 5 → {} hp.", hp(&rested)));
        assert_has(&said, "Refilled: Ada's Sleep.");
    }
}

#[test]
fn only_days_with_food_heal() {
    let mut table = wounded("skills-powers");
    table.run("add Ada '3 rations'");
    let mut travelling = table.clone();
    let line = "Healed: Ada 5 → 8 hp. Still hurt: Ada 8/20 (no food).";
    assert_has(&table.run("pass 1 week"), line);
    assert_has(&travelling.run("travel 7 days"), line);
}

#[test]
fn thirst_stops_healing_in_the_second_edition() {
    for (game, wanted) in [("skills-powers", "5"), ("3.5", "6")] {
        let mut table = wounded(game);
        table.run("party needs=water");
        table.run("pass 1 day");
        assert_eq!(hp(&table), wanted, "{game}");
    }
}

#[test]
fn under_bx_only_days_without_travel_heal() {
    let mut table = wounded("bx");
    table.run("add Ada '7 rations'");
    let said = table.run("travel 2 days");
    assert_has(&said, "Ada 5/20 (on the road). Refilled: Ada's Sleep.");
    assert_has(&table.run("travel 1 day --forced"), "5 → 7 hp");
}

#[test]
fn nobody_has_two_nights_in_a_day() {
    let mut table = wounded("skills-powers");
    let steps = [
        ("party needs=none", "5"),
        ("pass 23 hours", "5"),
        ("rest", "6"),
        ("pass 1 day", "7"),
        ("rest", "7"),
        ("travel 24 miles", "7"),
        ("travel 1 day", "8"),
        ("travel 1 mile", "9"),
    ];
    for (line, wanted) in steps {
        table.run(line);
        assert_eq!(hp(&table), wanted, "{line}");
    }
}

#[test]
fn the_days_pass_by_foes_the_hidden_and_the_dead() {
    let lines = [
        "new Orc foe max_hp=9 hp=2 'upkeep=1 gp a day'",
        "new Spy human max_hp=9 hp=2 'upkeep=1 gp a day' hidden=true",
        "new Hild human max_hp=9 hp=2 'upkeep=1 gp a day' dead=true",
        "party needs=none",
    ];
    let mut table = Table::new("skills-powers", &lines);
    assert_eq!(table.run("pass 3 days"), "3d passed: Day 4 08:00.");
    for who in ["Orc", "Spy", "Hild"] {
        assert_eq!(table.value(who, "hp"), "2");
    }
}

#[test]
fn upkeep_is_paid_from_coins_then_an_account_and_else_is_owed() {
    let shell = Shell::new(
        "",
        &["new Ada human 'upkeep=1 gp a day'", "new Vault stash"],
    );
    shell.all(&["add Ada '5 gp'", "pay Ada '3 gp' --to Vault/Ada"]);
    shell.all(&["add Ada '50 gp' --loot", "pass 2 days", "party needs=none"]);
    assert_has(
        &shell.ok("pass 1 week"),
        "Upkeep: Ada paid 2 gp and 3 gp from Ada's account at Vault; Ada owes 2 gp.",
    );
    assert_has(&shell.ok("show Ada"), "Owes 2 gp for upkeep.");
    assert_has(&shell.refused("payroll --from Vault"), "Nobody is owed");
    shell.ok("add Ada '10 gp'");
    assert_has(&shell.ok("pass until midnight"), "Upkeep: Ada paid 3 gp.");
    assert_eq!(shell.count("Ada", "gp"), 57);
    assert_has(&shell.ok("ledger"), "upkeep: 8 gp");
}

#[test]
fn a_monthly_upkeep_comes_out_exactly() {
    let lines = [
        "new Ada human 'upkeep=2 gp a month'",
        "add Ada '3 gp'",
        "party needs=none",
    ];
    let mut table = Table::new("skills-powers", &lines);
    for _ in 0..30 {
        assert!(!table.run("pass 1 day").contains("owes"));
    }
    assert_eq!(table.sheet("Ada").worth.exact(), "1");
}

#[test]
fn waterskins_are_emptied_and_filled_again() {
    for (game, skins) in GAMES.into_iter().zip([2, 2, 4, 2, 2, 1, 2, 1, 1]) {
        let mut table = Table::new(game, &["new Ada human", "party needs=water"]);
        table.run(&format!("add Ada '{skins} waterskins'"));
        for fill in ["party water=full", "set Ada/Waterskin water_left="] {
            assert_has(&table.run("pass 1 day"), "Used 1 gallon of water.");
            assert_has(&table.run("pass 1 day"), "without water");
            table.run(fill);
        }
        assert_eq!(table.count("Ada", "Waterskin"), skins, "{game}");
        assert_has(&table.refused("party water=full"), "needs filling");
    }
}

#[test]
fn a_barrel_holds_water_unless_it_holds_something_else() {
    let lines = [
        "new Bess mule",
        "add Bess 'barrel, 2 water'",
        "party needs=water",
    ];
    let mut table = Table::new("5e", &lines);
    let days = |table: &Table| table.state.outlook()[0].days;
    assert_eq!(days(&table), 14);
    table.run("pass 2 days");
    assert_eq!((days(&table), table.count("Bess", "Water")), (12, 0));
    for line in ["party needs=none", "pass 1 day", "party needs=water"] {
        table.run(line);
    }
    assert_eq!(days(&table), 13);
    table.run("add Bess/Barrel '3 water'");
    assert_eq!(days(&table), 1);
}

#[test]
fn the_sheet_shows_what_is_left_in_a_skin() {
    let lines = [
        "new Ada human",
        "add Ada '3 waterskins'",
        "party needs=water",
        "pass 1 day",
    ];
    let shell = Shell::new("--rules 5e", &lines);
    assert_has(&shell.ok("show Ada"), "0 gallons left");
    shell.ok("party water=full");
    assert!(!shell.ok("show Ada").contains("gallon"));
    assert_has(&shell.refused("party water=3"), "`water=full`");
}

#[test]
fn food_that_is_loot_feeds_anyone() {
    let lines = [
        "new Ada human",
        "new Bo human",
        "add Ada '5 rations'",
        "add Ada '2 rations' --loot",
    ];
    let mut table = Table::new("skills-powers", &lines);
    let plan = table.plan("provision 3 days").unwrap();
    assert_has(&plan.headline, "buy Rations,");
    assert_has(&table.run("pass 3 days"), "Went without food: Bo.");
    assert_eq!(table.count("Ada", "Rations"), 2);
    assert!(table.sheet("Ada").loot.unwrap_or_default().is_zero());
}

#[test]
fn a_lantern_is_put_out_for_the_road() {
    let lines = ["new Ada human", "add Ada 'lantern, 4 oil'", "light Ada"];
    let mut table = Table::new("bx", &lines);
    assert_has(&table.run("travel 2 days"), "put out Lantern");
    assert_has(&table.run("light Ada"), "lit Lantern: 4h");
}

#[test]
fn repeating_timers_are_brief_over_many_days() {
    for line in ["pass 2 weeks", "travel 14 days"] {
        let lines = [
            "new Ada human",
            "timer Wandering '3 turns' --every",
            "timer Weather '1 day' --every",
        ];
        let mut table = Table::new("bx", &lines);
        let said = table.run(line);
        assert!(!said.contains("Wandering"), "{said}");
        assert_has(&said, "Weather: due 14 times.");
        assert_eq!(table.state.party.settings.clock.0 / DAY, 14);
        assert_has(&table.run("pass 3 turns"), "Wandering: due now.");
    }
}

#[test]
fn a_barrel_weighs_its_water_too_unless_it_was_saved_before_barrels_held_any() {
    let shell =
        crate::support::Shell::new("--rules 5e", &["new Cellar stash", "add Cellar barrel"]);
    let weight = |who: &str| shell.sheet(who)["values"]["true_weight"].clone();
    assert_eq!(weight("Cellar"), 390);
    shell.ok("set Cellar/Barrel water_left=10");
    assert_eq!(weight("Cellar"), 150);
    shell.write(
        "old.ron",
        r#"(version: 2, name: "Old", kind: "stash", items: [(name: "Barrel")])"#,
    );
    assert_eq!(weight("Old"), 70);
}
