//! Vehicles, travel, supplies and wages.

use crate::support::{Player, Shell, Table, assert_has};

fn with_cart(rules: &str) -> Table {
    let lines = [
        "new Bess mule",
        "new Ben mule",
        "new Cart cart",
        "new Ada human body=150",
    ];
    Table::new(rules, &lines)
}

fn miles(table: &Table) -> String {
    table.state.party.settings.miles.exact()
}

fn days_left(table: &Table) -> Vec<u64> {
    table.state.outlook().iter().map(|one| one.days).collect()
}

#[test]
fn a_team_sets_the_cargo_and_the_speed() {
    let cases = [
        ("skills-powers", "cart", "mule", "750", "None 6"),
        ("skills-powers", "wagon", "mule", "750", "None 0"),
        ("skills-powers", "wagon", "horse horse ox", "1740", "None 6"),
        (
            "skills-powers speeds=specific",
            "sledge",
            "horse",
            "540",
            "None 12",
        ),
        ("slots", "cart", "mule mule", "150", "None 6"),
        ("bx", "cart", "mule", "0", "None 0"),
        ("bx", "cart", "mule mule", "4000", "None 60"),
        (
            "bx method=basic",
            "cart",
            "draft-horse mule mule",
            "8000",
            "None 60",
        ),
        (
            "bx",
            "wagon",
            "draft-horse draft-horse draft-horse",
            "15000",
            "None 60",
        ),
        ("5e", "cart", "mule", "1900", "None 40"),
        ("5e variant=on", "carriage", "horse pony", "2925", "None 40"),
    ];
    for (rules, kind, team, limit, pace) in cases {
        let mut table = Table::new(rules, &[&format!("new V {kind}")]);
        for (number, beast) in team.split(' ').enumerate() {
            table.run(&format!("new B{number} {beast}"));
            table.run(&format!("hitch B{number} V"));
        }
        let found = (table.value("V", "cargo_limit"), table.pace("V"));
        assert_eq!(found, (limit.into(), pace.into()), "{rules} {kind} {team}");
    }
}

#[test]
fn all_aboard_counts_but_the_driver() {
    let mut table = with_cart("skills-powers");
    for line in [
        "hitch Bess Cart",
        "new Bo human body=100",
        "mount Bo Cart",
        "mount Ada Cart",
    ] {
        table.run(line);
    }
    table.run("add Bess Ore weight=50 bulk=0");
    table.run("add Cart Ore weight=600 bulk=0");
    assert_eq!(table.value("Cart", "cargo"), "750");
    for who in ["Cart", "Bess", "Bo"] {
        let refusal = table.refused(&format!("add {who} Pebble weight=1"));
        assert_has(&refusal, "Cart would carry 751 lb, over the limit of 750.");
    }
    table.run("add Ada Pebble weight=1");
}

#[test]
fn what_cannot_be_is_refused_with_the_way_out() {
    let mut table = with_cart("skills-powers");
    table.run("hitch Bess Cart");
    table.run("mount Ben Cart --force");
    assert_has(&table.refused("mount Bess Cart"), "Unhitch first");
    assert_has(&table.refused("hitch Ben Cart"), "Dismount first");
    assert_has(
        &table.refused("hitch Ada Cart"),
        "Ada cannot draw Cart. Ada can draw a handcart.",
    );
    assert_has(&table.refused("hitch Bess Ada"), "cart, sledge or wagon");
    assert_has(&table.refused("mount Cart Ada"), "cannot ride");
    for line in ["dismount Ben", "hitch Ben Cart", "new Bo mule"] {
        table.run(line);
    }
    assert_has(&table.refused("hitch Bo Cart"), "Unhitch one first");
    assert_has(
        &table.refused("travel 1 day --terrain moor"),
        "`moor road` or `moor trail`",
    );
    assert_has(
        &table.refused("travel 1 day --terrain forest"),
        "light forest, medium forest or",
    );
    assert_has(
        &table.refused("travel 1 day --terrain lava"),
        "no terrain `lava`",
    );
    assert_has(&table.refused("travel 5 hours"), "whole days");
    table.run("set Bess max_hp=5 hp=0");
    assert_has(&table.refused("travel 1 day"), "Cart cannot move");
}

#[test]
fn a_team_follows_renames_removals_and_undo() {
    let shell = Shell::new("", &["new Bess mule", "new Cart cart", "hitch Bess Cart"]);
    shell.ok("set Cart name=Betsy");
    assert_has(&shell.read("bess.ron"), "pulling: \"Betsy\"");
    assert_eq!(shell.sheet("Bess")["speed"], 6);
    for change in [
        "remove Betsy",
        "set Betsy kind=stash",
        "set Bess kind=human",
    ] {
        shell.ok(change);
        assert!(!shell.read("bess.ron").contains("Betsy"), "{change}");
        shell.ok("undo");
        assert_eq!(shell.sheet("Betsy")["team"][0], "Bess");
    }
    let csv = shell.ok("export --format csv");
    let mut other = Table::new("skills-powers", &[]);
    other.import("party.csv", &csv).unwrap();
    assert_eq!(other.pace("Betsy"), "None 6");
}

#[test]
fn an_item_becomes_a_vehicle_and_either_can_be_bought() {
    let lines = ["new Yard stash", "add Yard 'cart with 3 rope, 200 gp'"];
    let mut table = Table::new("5e", &lines);
    assert_has(
        &table.run("buy Yard '2 mules, wagon'"),
        "Mule, Mule 2 and Wagon for 51 gp",
    );
    table.run("hitch Mule Yard/Cart");
    assert_eq!(
        (table.gear("Cart"), table.count("Yard", "Cart")),
        ("3 Rope".into(), 0)
    );
}

#[test]
fn plans_load_a_vehicle() {
    let shell = Shell::new("", &["new Bess mule", "new Cart cart", "new Mine stash"]);
    shell.all(&[
        "hitch Bess Cart",
        "add Mine '100 Ingot' weight=50 bulk=0 value=10",
    ]);
    assert_eq!(
        shell.json("caravan Mine wagon --team '4 mules'")["count"],
        2
    );
    assert_has(&shell.refused("caravan Mine wagon"), "--team");
    assert_eq!(shell.json("fit Cart Mine/Ingot")["count"], 15);
    shell.all(&[
        "new Ada human str=8",
        "add Ada Anvil weight=85 bulk=0",
        "balance --apply",
    ]);
    assert_eq!(shell.json("show")["speed"], 6);
    shell.all(&["remove Ada --with-contents", "haul Mine --apply"]);
    assert_eq!(shell.json("fit Cart Mine/Ingot")["count"], 0);
    shell.all(&[
        "add Cart '2 Ingot' weight=50 bulk=0 value=10 --force",
        "lighten Cart --apply",
    ]);
    assert_eq!(shell.sheet("Cart")["speed"], 6);
}

#[test]
fn a_day_covers_the_miles_of_the_game() {
    let cases = [
        ("skills-powers", "", "24"),
        ("skills-powers", "--terrain road --forced", "30"),
        ("skills-powers", "--terrain 'Heavy forest'", "3"),
        (
            "skills-powers",
            "--terrain 'trail through heavy forest'",
            "6",
        ),
        ("slots", "--terrain 'swamp, road'", "24"),
        ("slots", "--miles 40", "40"),
        ("bx", "--terrain forest", "16"),
        ("bx", "--terrain road", "36"),
        ("bx", "--terrain mountains --forced", "18"),
        ("5e", "", "24"),
        ("5e", "--pace fast", "30"),
        ("5e", "--terrain 'difficult terrain' --pace slow", "9"),
    ];
    for (rules, how, wanted) in cases {
        let mut table = Table::new(rules, &["new Ada human"]);
        table.run(&format!("travel 1 day {how}"));
        assert_eq!(miles(&table), wanted, "{rules} {how}");
    }
    let mut table = Table::new("5e", &["new Ada human move=15"]);
    assert_has(&table.refused("travel 1 day --forced"), "saves");
    assert_has(&table.run("travel 13 miles"), "Day 1: 12 miles.");
    let mut table = Table::new("bx", &["new Ada human"]);
    assert_has(&table.run("travel 1 day --forced"), "Day 2: rest.");
}

/// A day's miles for one walker of this kind.
fn a_day(rules: &str, kind: &str, terrain: &str) -> String {
    let mut table = Table::new(rules, &[&format!("new Ada {kind}")]);
    table.run(&format!("travel 1 day --terrain '{terrain}'"));
    miles(&table)
}

#[test]
fn in_the_second_edition_a_way_goes_by_its_ground() {
    // With no way, on a trail and on a road.
    let cases = [
        ("farmland", ["24", "24", "24"]),
        ("plains", ["12", "24", "24"]),
        ("rolling hills", ["6", "12", "24"]),
        ("heavy forest", ["3", "6", "24"]),
        ("steep hills", ["3", "6", "6"]),
        ("low mountains", ["3", "6", "6"]),
        ("medium mountains", ["2", "4", "4"]),
        ("high mountains", ["1.5", "3", "3"]),
    ];
    for (ground, wanted) in cases {
        let found = ["", "trail", "road"]
            .map(|way| a_day("skills-powers", "human", &format!("{ground} {way}")));
        assert_eq!(found, wanted, "{ground}");
    }
}

#[test]
fn under_3_5_each_ground_has_its_own_figure_for_each_way() {
    // On a highway, on a road or a trail, and with no track.
    let cases = [
        ("desert", "24", "12", "12"),
        ("forest", "24", "24", "12"),
        ("hills", "24", "18", "12"),
        ("jungle", "24", "18", "6"),
        ("moor", "24", "24", "18"),
        ("mountains", "18", "18", "12"),
        ("plains", "24", "24", "18"),
        ("swamp", "24", "18", "12"),
        ("tundra", "24", "18", "18"),
    ];
    for (ground, highway, road, trackless) in cases {
        let found = ["highway", "road", "trail", ""]
            .map(|way| a_day("3.5", "human", &format!("{ground} {way}")));
        assert_eq!(found, [highway, road, road, trackless], "{ground}");
    }
}

#[test]
fn under_3_5_a_vehicle_gains_from_a_road_and_not_from_a_trail() {
    for (way, wanted) in [("road", "12"), ("trail", "8"), ("", "8")] {
        let mut table = with_cart("3.5");
        table.run("hitch Bess Cart");
        table.run(&format!("travel 1 day --terrain 'mountains {way}'"));
        assert_eq!(miles(&table), wanted, "{way}");
    }
}

#[test]
fn some_beasts_find_some_ground_easier() {
    let cases = [
        ("skills-powers", "mule", "low mountains", "4"),
        ("skills-powers", "pony", "low mountains road", "8"),
        ("skills-powers", "donkey", "steep hills trail", "8"),
        ("skills-powers", "mule", "sand desert", "4"),
        ("skills-powers", "draft-horse", "low mountains", "3"),
        ("slots", "camel", "sand desert", "10.5"),
        ("slots", "camel", "rocky desert", "21"),
        ("bx", "camel", "desert", "30"),
        ("bx", "camel", "broken land road", "45"),
        ("bx", "camel", "forest", "20"),
        ("bx", "mule", "desert", "16"),
    ];
    for (rules, kind, terrain, wanted) in cases {
        let found = a_day(rules, kind, terrain);
        assert_eq!(found, wanted, "{rules} {kind} {terrain}");
    }
}

#[test]
fn under_bx_wheels_need_a_road_through_jungle() {
    let mut table = with_cart("bx");
    table.run("hitch Bess Cart");
    table.run("hitch Ben Cart");
    let refusal = table.refused("travel 1 day --terrain jungle");
    assert_has(&refusal, "`jungle road`");
}

fn with_terrains(terrains: &str) -> Shell {
    let shell = Shell::new("", &["new Ada human"]);
    let rules = format!(r#"(extends: "skills-powers", terrains: {{{terrains}}})"#);
    shell.write("rules.ron", rules);
    shell
}

#[test]
fn a_house_way_holds_on_every_ground_that_it_does_not_name() {
    let shell = with_terrains(
        r#""road": (cost: 1, over: Replaces), "trail": (cost: "1/3", over: Scales),
        "causeway": (cost: 1, over: Scales, replaces: {"swamp": 2}, scales: {"fen": "1/2"}),
        "fen": (cost: 6, ease: "if(kind == 'human', 2)")"#,
    );
    let cases = [
        ("high mountains road", 12),
        ("farmland trail", 72),
        ("swamp causeway", 6),
        ("fen", 3),
        ("fen causeway", 6),
        ("moor causeway", 3),
    ];
    for (terrain, wanted) in cases {
        let said = shell.ok(&format!("travel 1 day --terrain '{terrain}'"));
        assert_has(&said, &format!("Travelled {wanted} miles"));
    }
}

#[test]
fn a_mistake_in_a_house_terrain_is_named() {
    let cases = [
        (r#"over: Scales, scales: {"swmap": 2}"#, "`swamp`"),
        (r#"over: Scales, replaces: {"swamp": 0}"#, "above 0"),
        (r#"scales: {"swamp": 2}"#, "Give it `over`"),
        (r#"when: "beast""#, "Give it `over`"),
        ("over: Scales, ease: 1", "for a ground"),
        (
            r#"over: Scales, scales: {"moor": 2}, replaces: {"moor": 2}"#,
            "in both",
        ),
    ];
    for (fields, wanted) in cases {
        let shell = with_terrains(&format!(r#""ford": (cost: 1, {fields})"#));
        assert_has(&shell.refused("check"), wanted);
    }
}

#[test]
fn the_party_speeds_up_as_it_eats_and_a_journey_is_one_step() {
    let shell = Shell::new("", &["new Ada human", "add Ada Ballast weight=38 bulk=0"]);
    shell.ok("add Ada '3 rations'");
    let said = shell.ok("travel 30 days");
    assert_has(
        &said,
        "Day 1: 16 miles. Used Rations. Left: food for 2 days.",
    );
    assert_has(&said, "Days 2 to 30: 24 miles a day.");
    assert_has(&said, "Went without food: Ada (27 days).");
    shell.ok("undo");
    assert_eq!(
        (
            shell.json("show")["miles"].as_u64(),
            shell.count("Ada", "Rations")
        ),
        (Some(0), 3)
    );
}

#[test]
fn each_need_is_used_only_where_it_is_called_for() {
    let lines = [
        "new Ada human",
        "new Bess mule",
        "new Rex dog",
        "add Ada '10 rations, 2 feed'",
    ];
    let mut table = Table::new("skills-powers bulk=off", &lines);
    table.run("add Bess '30 gallons of water'");
    table.run("party needs=food,water,fodder");
    assert_eq!(days_left(&table), [5, 4, 2]);
    table.run("party needs=none");
    assert_eq!(table.run("pass 14 days"), "14d passed: Day 15 08:00.");
    table.run("travel 1 day --terrain 'sand desert'");
    let left = [
        ("Ada", "Rations"),
        ("Bess", "Water"),
        ("Ada", "Animal feed"),
    ];
    assert_eq!(left.map(|(who, what)| table.count(who, what)), [9, 16, 1]);
    assert_has(&table.refused("party needs=ale"), "food, water and fodder");
}

#[test]
fn under_bx_supplies_weigh_on_a_beast() {
    let lines = ["new Ada human", "new Bess mule", "add Ada '7 rations'"];
    let mut table = Table::new("bx", &lines);
    table.run("add Bess '7 rations, water, feed'");
    assert_eq!(
        [table.value("Ada", "load"), table.value("Bess", "load")],
        ["80", "320"]
    );
}

#[test]
fn wages_run_up_exactly_and_are_paid_once() {
    let mut table = Table::new("skills-powers", &["new Ada human", "add Ada '20 gp'"]);
    table.run("new Tom human wage=torchbearer");
    table.run("new Hew human 'wage=2 gp per month'");
    table.run("new Wat human wage=1sp/mile");
    table.run("travel 1 day");
    assert_has(
        &table.run("payroll"),
        "Tom 1 sp, Hew 6 cp and Wat 2 gp 4 sp",
    );
    assert_has(&table.refused("payroll --from Ada"), "Nobody is owed");
    table.run("pass 29 days");
    table.run("payroll --from Ada");
    assert_eq!(table.sheet("Hew").worth.exact(), "2");
    assert_has(&table.refused("set Tom 'wage=1 sp an hour'"), "1 gp a day");
}

#[test]
fn someone_else_pays_at_the_prices_of_the_town() {
    let shell = Shell::new("", &["new Ada human", "new Bank stash", "add Bank '10 gp'"]);
    shell.all(&["party prices=150%", "buy Ada '2 rope' --from Bank"]);
    shell.all(&[
        "sell Ada/Rope --for 50% --to Bank",
        "pay Bank 2 --note 'the inn'",
    ]);
    assert_eq!(shell.sheet("Bank")["worth"], 6);
    assert_has(&shell.ok("ledger"), "- the inn: 2 gp");
    assert_has(&shell.ok("log inn"), "paid 2 gp for the inn");
}

#[test]
fn a_house_rule_may_use_the_names_of_the_road_in_its_own_way() {
    let shell = Shell::new("", &["new Ada human", "add Ada '2 rations'"]);
    let rules = r#"(extends: "skills-powers", fields: {"water": ()}, values: {"vehicle": 1})"#;
    shell.write("rules.ron", rules);
    assert_has(&shell.ok("check"), "`vehicle` is your own");
    assert_has(&shell.ok("travel 1 day"), "24 miles");
    assert_eq!(shell.count("Ada", "Rations"), 1);
}

#[test]
fn the_examples_cart_becomes_a_vehicle_with_its_load() {
    let shell = Shell::new("--example", &["hitch Bess cart"]);
    assert_eq!(shell.sheet("Cart")["kind"], "cart");
    assert_eq!(
        [shell.count("Cart", "Rations"), shell.count("Bess", "Cart")],
        [20, 0]
    );
}

#[test]
fn the_road_takes_few_keys() {
    let shell = Shell::new("--example", &[]);
    let mut player = Player::new(&shell, 80, 24);
    player.press("6 r Enter").sees("Hitched Bess to Cart.");
    player
        .press("T")
        .write("1 day plains")
        .press("Enter")
        .sees("Travelled 4 miles");
    player.press("T Enter").sees("(plains): Day 4");
    player.press("$ w Enter").sees("paid 4 sp in wages");
    player.press("P").sees("8 miles travelled. Food for");
    player
        .press("6 b")
        .write("2 feed")
        .press("Enter")
        .sees("bought Bess 2 × Animal feed");
    player
        .press("o p")
        .write("60 miles and back")
        .press("Enter");
    player.sees("120 miles there and back will take");
}
