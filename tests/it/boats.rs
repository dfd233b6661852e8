//! Boats, handcarts, teams, and caravans that are bought.

use packmule::model::Num;

use crate::support::{Player, Shell, Table};

const GAMES: [&str; 9] = [
    "skills-powers",
    "slots",
    "bx",
    "5e",
    "5e-2024",
    "3.5",
    "pf2e",
    "knave",
    "cairn",
];

fn speed(table: &Table) -> String {
    table.state.speed().map(Num::exact).unwrap_or_default()
}

fn present(table: &Table) -> Vec<&str> {
    let state = &table.state;
    state.present().map(|one| state.name(one)).collect()
}

#[test]
fn a_boat_has_each_games_figures_and_is_moored_while_empty() {
    let figures = [
        ("5", "600", "15"),
        ("5", "60", "15"),
        ("90", "6000", "18"),
        ("15", "1000", "12"),
        ("15", "1000", "12"),
        ("15", "750", "15"),
        ("20", "40", "16"),
        ("60", "100", ""),
        ("", "8", ""),
    ];
    for (game, (pace, limit, miles)) in GAMES.into_iter().zip(figures) {
        let mut table = Table::new(game, &["new Ada human", "new Punt boat"]);
        assert_eq!(present(&table), ["Ada"], "{game}");
        table.run("mount Ada Punt");
        assert_eq!(table.sheet("Punt").error, None, "{game}");
        assert_eq!(speed(&table), pace, "{game}");
        assert_eq!(table.value("Punt", "cargo_limit"), limit, "{game}");
        assert_eq!(table.value("Punt", "miles_per_day"), miles, "{game}");
        table.run("set Punt cargo_limit=2000");
        assert_eq!(table.value("Punt", "cargo_limit"), "2000", "{game}");
    }
}

#[test]
fn a_boat_has_its_own_move_and_limit_and_needs_someone_to_work_it() {
    let made = [
        "new Ada human body=150 max_hp=5",
        "new Rex mastiff",
        "new Punt boat move=20 cargo_limit=1000",
        "mount Rex Punt",
    ];
    let mut table = Table::new("5e", &made);
    assert!(table.sheet("Punt").is_parked);
    assert!(table.refused("hitch Rex Punt").contains("moves by itself"));
    table.run("mount Ada Punt");
    assert_eq!(speed(&table), "20");
    table.refused("add Punt Ore weight=701");
    table.run("add Punt Ore weight=700");
    assert!(table.run("travel '1 day'").contains("16 miles"));
    let overland = table.refused("travel '1 day' --terrain difficult");
    assert!(
        overland.contains("Punt's miles over difficult"),
        "{overland}"
    );
    table.run("damage Ada 5");
    assert_eq!(speed(&table), "0");
    assert!(
        table
            .refused("new Box stash move=5")
            .contains("has no `move`")
    );
}

#[test]
fn plans_load_a_boat_to_its_limit() {
    let made = [
        "new Ada human body=150",
        "add Ada '50 iron bars' weight=1",
        "new Punt boat",
        "mount Ada Punt",
        "new Lair stash",
        "add Lair '100000 gp'",
    ];
    let mut table = Table::new("5e", &made);
    table.carry_out("haul Lair");
    assert_eq!(table.coins("Punt"), "40,000 gp");
}

#[test]
fn a_house_vehicle_moves_by_itself_and_a_made_up_boat_keeps_its_meaning() {
    let shell = Shell::new("--rules 5e", &["new Ada human", "new Old boat like=mule"]);
    let kinds = r#"{"skyship": (crewed: true, values: {"move": 80, "cargo_limit": 5000})}"#;
    shell.write("rules.ron", format!(r#"(extends: "5e", kinds: {kinds})"#));
    assert_eq!(shell.sheet("Old")["speed"], 40);
    shell.all(&["new Swift skyship", "mount Ada,Old Swift"]);
    assert_eq!(shell.sheet("Swift")["speed"], 80);
    shell.ok("check");
}

#[test]
fn a_person_pulls_a_handcart_in_every_game_but_no_wagon() {
    let figures = [
        ("6", "120"),
        ("6", "30"),
        ("60", "2400"),
        ("30", "250"),
        ("30", "250"),
        ("20", "450"),
        ("15", "5"),
        ("120", "33"),
        ("", "4"),
    ];
    let mut found = Vec::new();
    for game in GAMES {
        let made = [
            "new Ada human",
            "new Barrow handcart",
            "new Wain wagon",
            "new Dob horse",
        ];
        let mut table = Table::new(game, &made);
        let refusal = table.refused("hitch Ada Wain");
        assert!(refusal.contains("Ada cannot draw Wain"), "{refusal}");
        table.refused("hitch Dob Barrow");
        table.run("hitch Ada Barrow");
        assert_eq!(table.sheet("Barrow").error, None, "{game}");
        found.push((speed(&table), table.value("Barrow", "cargo_limit")));
        table.run("set Barrow kind=wagon");
        assert!(table.sheet("Barrow").is_parked, "{game}");
    }
    assert_eq!(
        found,
        figures.map(|(speed, limit)| (speed.to_string(), limit.to_string()))
    );
}

#[test]
fn a_cart_fills_two_slots_in_cairn_but_not_a_mules() {
    let made = [
        "new Ada human",
        "new Bess mule",
        "new Cart cart",
        "hitch Ada,Bess Cart",
    ];
    let mut table = Table::new("cairn", &made);
    assert_eq!(table.value("Ada", "slots"), "2");
    assert_eq!(table.value("Bess", "slots"), "0");
    table.run("unhitch Ada");
    assert_eq!(table.value("Ada", "slots"), "0");
}

#[test]
fn a_team_is_hitched_whole_and_is_away_with_its_vehicle() {
    let made = [
        "new Ada human",
        "new Bo human",
        "new Bess mule",
        "new Dob mule",
        "new Ned mule",
        "add Ada cart",
    ];
    let mut table = Table::new("skills-powers", &made);
    assert!(
        table
            .refused("hitch Bess,Dob,Ned Ada/cart")
            .contains("no place for Ned")
    );
    assert!(
        table
            .run("hitch Bess,Dob Ada/cart")
            .contains("Hitched Bess and Dob to")
    );
    table.run("mount Ada Cart");
    assert!(
        table
            .run("set Cart away=true")
            .contains("Ada, Bess and Dob went with")
    );
    assert_eq!(present(&table), ["Bo", "Ned"]);
    table.run("set Cart away=false");
    assert_eq!(present(&table).len(), 6);
    assert_eq!(table.state.party.team_of(table.index("cart")).len(), 2);
}

const HOARD: [&str; 4] = [
    "new Ada human",
    "add Ada '100 gp'",
    "new Lair hoard",
    "add Lair '40000 gp, idol 300 lb 50 gp, chest, 3 ropes'",
];

#[test]
fn a_caravan_is_bought_and_loaded_in_one_step() {
    let shell = Shell::new("--rules 5e", &HOARD);
    let before = shell.json("show --gm");
    let line = "caravan Lair mule --with 'pack saddle'";
    let plan = shell.ok(line);
    assert!(
        plan.contains("costs 39 gp, for 3 × mule and the gear"),
        "{plan}"
    );
    assert_eq!(shell.json(line)["price"], 39);
    shell.ok(&format!("{line} --apply"));
    assert_eq!(shell.sheet("Lair")["items"].as_array().unwrap().len(), 0);
    assert_eq!(shell.sheet("Mule 3")["speed"], 40);
    assert!(shell.ok("show Ada").contains("61 gp"));
    shell.ok("undo");
    assert_eq!(shell.json("show --gm")["carriers"], before["carriers"]);
}

#[test]
fn a_caravans_load_is_loot_whatever_carries_it() {
    let orders = [
        "mule",
        "human 'wage=2 sp a day' str=20",
        "cart --team '1 mule'",
        "handcart --team human --from Lair",
        "boat --team human",
        "mule --with 'bag of holding 1 gp'",
    ];
    for order in orders {
        let mut table = Table::new("5e", &HOARD);
        if order.starts_with("handcart") {
            table.run("remove Lair/idol");
            table.run("set Lair kind=stash hidden=false");
        }
        let plan = table.carry_out(&format!("caravan Lair {order}"));
        assert!(plan.obstacle.is_none(), "{order}: {:?}", plan.details);
        assert_eq!(table.gear("Lair"), "", "{order}");
        assert!(table.state.loot() > Num::whole(39_900), "{order}");
        assert!(table.state.speed() >= Some(Num::whole(15)), "{order}");
    }
}

#[test]
fn a_caravan_empties_chests_and_uses_bags_at_the_pace_that_it_promised() {
    let hoards = [
        "2 anvils 140 lb, idol 100 lb, gem 1 lb",
        "9000 gp, 14 longswords, 3 anvils 90 lb",
    ];
    for game in ["skills-powers", "slots", "bx", "5e", "3.5"] {
        for (hoard, has_a_bag) in hoards
            .into_iter()
            .flat_map(|one| [(one, false), (one, true)])
        {
            let made = ["new Ada human", "add Ada '900 gp'", "new Lair stash"];
            let mut table = Table::new(game, &made);
            table.run("add Lair Coffer weight=20 holds_weight=5000");
            table.run(&format!("add Lair/Coffer '{hoard}'"));
            if has_a_bag {
                table.run("add Lair Pocket weight=5 holds_weight=150 weightless=true");
            }
            let plan = table.carry_out("caravan Lair mule");
            let case = format!("{game}, {hoard}, {has_a_bag}: {:?}", plan.details);
            assert!(plan.obstacle.is_none(), "{case}");
            assert_eq!(table.gear("Lair"), "", "{case}");
            let mules = table.state.sheets[2..].iter();
            let slowest = mules.filter_map(|mule| mule.speed).min().unwrap();
            let at = table.state.rules.set.speed_style.write(slowest);
            assert!(
                plan.details
                    .iter()
                    .any(|line| line.starts_with(&format!("At {at} it"))),
                "{case}"
            );
        }
    }
}

#[test]
fn a_stash_can_pay_for_its_own_caravan_and_take_the_change_along() {
    let made = ["new Ada human", "new Vault stash", "add Vault '30000 pp'"];
    let mut table = Table::new("5e", &made);
    table.carry_out("caravan Vault mule --from Vault");
    assert_eq!(table.gear("Vault"), "");
    assert_eq!(table.state.loot(), Num::whole(299_984));
}

#[test]
fn porters_are_hired_and_take_no_share() {
    let mut table = Table::new(
        "5e",
        &["new Ada human", "new Lair stash", "add Lair '10000 gp'"],
    );
    let plan = table.carry_out("caravan Lair human");
    assert!(
        plan.details
            .contains(&"2 to hire, with no `wage` set.".to_string())
    );
    assert_eq!(table.value("Human 2", "share"), "0");
    assert_eq!(table.gear("Lair"), "");
}

#[test]
fn a_caravan_that_cannot_be_paid_for_is_refused_whole() {
    let shell = Shell::new("--rules 5e", &HOARD);
    let before = shell.files();
    let refusal = shell.refused("caravan Lair horse --apply");
    assert!(
        refusal.contains("Ada has less than 225 gp") && refusal.contains("--from"),
        "{refusal}"
    );
    let refusal = shell.refused("caravan Lair mule --with doodad --apply");
    assert!(refusal.to_lowercase().contains("doodad"), "{refusal}");
    assert_eq!(shell.files(), before);

    let table = Table::new("cairn", &["new Lair stash", "add Lair '900 gp'"]);
    let plan = table.plan("caravan Lair boat --team human").unwrap();
    assert!(
        plan.obstacle
            .unwrap()
            .to_string()
            .contains("no price for a boat")
    );
}

#[test]
fn keys_hitch_the_marked_board_a_boat_and_buy_a_caravan() {
    let made = [
        "new Bess mule",
        "new Dob mule",
        "new Ada human",
        "new Cart cart",
        "new Punt boat",
        "add Ada '50 gp'",
        "new Lair stash",
        "add Lair '9000 gp'",
    ];
    let shell = Shell::new("--rules 5e", &made);
    let mut player = Player::new(&shell, 100, 30);
    player
        .press("P Space Space r Enter")
        .sees("Hitched Bess and Dob to Cart");
    let mut player = Player::new(&shell, 100, 30);
    player.press("5 r Enter").sees("Ada climbed into Punt");
    player
        .press("E")
        .sees("Cargo limit")
        .sees("Base speed")
        .press("Esc");
    player
        .press("o c")
        .write("mule")
        .press("Enter")
        .sees("costs 8 gp")
        .press("Enter");
    assert!(shell.ok("show 'Mule 1'").contains("9,000"));
}
