//! Each planner on a worked example, and the helpers that the other tests of plans share.

use packmule::plan::{Plan, plan};
use packmule::report;
use packmule::service::{Request, parse_line};
use serde_json::Value as Json;

use crate::house_rules::NO_SPEEDS;
use crate::support::{Player, Shell, Table, assert_has};

#[track_caller]
pub fn planned(table: &Table, line: &str) -> Plan {
    let Some(Request::Plan(query)) = parse_line(line).unwrap().request else {
        panic!("`{line}` is not a plan")
    };
    plan(&table.state, &query).unwrap()
}

pub fn wording(plan: &Plan) -> String {
    report::plan(plan).join("\n")
}

/// Applies a plan's commands as anyone could, and returns what it said.
#[track_caller]
pub fn carry_out(table: &mut Table, line: &str) -> String {
    let plan = planned(table, line);
    table.commit(&plan.commands, false).unwrap();
    wording(&plan)
}

pub fn figure(plan: &Plan, name: &str) -> Json {
    plan.figures
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, value)| value.clone())
        .unwrap_or_default()
}

#[test]
fn lighten_drops_a_whole_pack_but_never_what_is_kept() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ada human",
            "add Ada 'chain mail, backpack, Rag 1 lb 0 gp'",
        ],
    );
    assert_has(
        &carry_out(&mut table.clone(), "lighten Ada"),
        "drop  Backpack, with what is in it",
    );
    table.run("set Ada/Rag tags=keep");
    assert_has(
        &carry_out(&mut table, "lighten Ada"),
        "What Ada has equipped or must keep already means Light, MV 8.",
    );
}

#[test]
fn lighten_splits_a_stack_and_can_aim_at_a_speed() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ada human",
            "add Ada 'Anvil 70 lb 0 bulk 1000 gp, 1000 cp, Locket, Rock 1 lb'",
        ],
    );
    let said = carry_out(&mut table, "lighten Ada");
    for part in [
        "drop  701 cp",
        "Ada: MV 4 → 6",
        "unweighed: Locket",
        "not valued: Rock",
    ] {
        assert_has(&said, part);
    }
    assert_has(
        &carry_out(&mut table, "lighten Ada --speed 12"),
        "drop  Anvil",
    );
    assert_has(
        &carry_out(&mut table, "lighten Ada"),
        "MV 12 is the best that Ada can do",
    );
}

#[test]
fn fit_counts_more_containers_than_can_be_added_at_once() {
    let mut table = Table::new("5e", &["new Ada human str=10"]);
    assert_has(
        &carry_out(&mut table, "fit Ada pouch"),
        "Ada can add 150 without slowing",
    );
}

#[test]
fn advice_names_what_could_help() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ada human",
            "add Ada 'Anvil 70 lb 0 bulk 9 gp'",
            "new Hoard stash",
            "add Hoard '9 gp'",
        ],
    );
    assert_has(
        &carry_out(&mut table, "balance"),
        "There is nobody else to take enough from Ada.",
    );
    assert_has(
        &carry_out(&mut table, "haul Hoard --speed 12"),
        "Try `lighten` first.",
    );
    table.run("new Bess mule");
    assert_has(
        &carry_out(&mut table, "haul Hoard --speed 12"),
        "Try `balance` first.",
    );
    table.run("set Ada body_weight=250");
    table.run("mount Ada Bess");
    assert_has(
        &carry_out(&mut table, "lighten Bess"),
        "Try lightening Ada.",
    );
}

#[test]
fn when_nothing_helps_it_says_why() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Durgan dwarf",
            "add Durgan 'plate mail, rope'",
            "new Ada human str=18",
            "new Hoard stash",
            "add Hoard 'Throne 900 lb 9 gp'",
        ],
    );
    table.run("drop Durgan/Rope");
    for line in ["lighten Durgan", "balance"] {
        assert_has(
            &carry_out(&mut table, line),
            "Durgan's body armour (Plate mail) alone means Light, MV 4.",
        );
    }
    assert_has(&carry_out(&mut table, "haul Hoard"), "Nobody has room");
    assert_has(
        &carry_out(&mut table, "haul Hoard --speed 6"),
        "set by Durgan",
    );
    assert_has(&carry_out(&mut table, "stow Ada"), "nothing loose");
}

#[test]
fn stow_finds_the_packing_that_first_fit_misses() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ada human str=5 stamina=18",
            "add Ada 'backpack, belt pouch, quiver, dagger'",
        ],
    );
    table.run(
        "add Ada 'A 1 lb 2 bulk, B 1 lb 1 bulk, C 1 lb 5 bulk, D 1 lb 1 bulk, 5 arrows' --loose",
    );
    assert_has(&carry_out(&mut table, "stow Ada"), "No room for");
    let gear = table.gear("Ada");
    assert!(gear.starts_with("*Backpack[C], *Belt pouch[A, "), "{gear}");
    assert_has(&gear, "Quiver[5 Arrow]");
}

#[test]
fn balance_moves_a_full_sack_in_one_move_and_unloads_a_rider() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ada human",
            "new Bo human str=14",
            "add Ada 'chain mail, sack, A 9 lb, B 9 lb, C 9 lb'",
        ],
    );
    assert_has(&carry_out(&mut table, "balance"), "in 1 move (best)");
    assert_eq!(table.gear("Bo"), "Sack[A, B, C]");

    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ada human",
            "new Bo human",
            "new Dobbin horse",
            "add Ada rope",
            "mount Ada Dobbin",
            "set Bo move=24",
        ],
    );
    carry_out(&mut table, "balance");
    assert_eq!(table.gear("Bo"), "Rope");
    assert_eq!(table.pace("Dobbin"), "None 24");
}

#[test]
fn balance_swaps_when_no_single_move_helps() {
    let gear = [
        "new Ada human",
        "new Bo human",
        "add Ada '2 Big 24 lb 0 bulk'",
        "add Bo '2 Small 16 lb 0 bulk'",
    ];
    let mut table = Table::new("skills-powers", &gear);
    // Too many rows for a full search.
    for feather in 0..14 {
        table.run(&format!("add Bo 'Feather{feather} 0 lb'"));
    }
    assert_has(
        &carry_out(&mut table, "balance"),
        "from MV 8 to MV 12 in 2 moves (best found)",
    );
}

#[test]
fn haul_empties_a_chest_fills_a_bag_of_holding_and_settles_for_less_speed() {
    let gear = [
        "new Ada human",
        "add Ada 'bag of holding'",
        "new Hoard stash",
        "add Hoard 'chest with 4000 gp, 20000 gp'",
    ];
    let mut table = Table::new("skills-powers", &gear);
    carry_out(&mut table, "haul Hoard");
    assert_eq!(table.count("Ada", "gp"), 12_500 + 1_299);
    assert_eq!(table.count("Hoard", "Chest"), 1);
    assert_eq!(table.pace("Ada"), "None 12");
    carry_out(&mut table, "haul Hoard --speed 8");
    assert_eq!(table.pace("Ada"), "Light 8");
}

#[test]
fn fit_counts_at_each_speed() {
    let table = Table::new(
        "skills-powers",
        &[
            "new Ada human",
            "new Camp stash",
            "add Camp 'Ingot 10 lb 0 bulk, Locket'",
        ],
    );
    assert_eq!(
        planned(&table, "fit Ada ingot").details,
        [
            "  MV 12   4",
            "  MV 8    5",
            "  MV 6    7",
            "  MV 4    9",
            "  MV 1   11"
        ]
    );
    for (item, count) in [
        ("gp", 2_049.into()),
        ("blankets", 5.into()),
        ("Gong 9 lb", 4.into()),
        ("paper", Json::Null),
        ("Camp/Locket", Json::Null),
    ] {
        assert_eq!(
            figure(&planned(&table, &format!("fit Ada {item}")), "count"),
            count,
            "{item}"
        );
    }
}

fn count_and_limit(table: &Table, line: &str) -> String {
    let plan = planned(table, line);
    format!("{} {}", figure(&plan, "count"), figure(&plan, "limit"))
}

#[test]
fn caravan_counts_carriers_and_names_the_limit() {
    let mut table = Table::new(
        "skills-powers",
        &["new Goods stash", "add Goods '100 Fleece 2 lb 1 bulk'"],
    );
    assert_eq!(count_and_limit(&table, "caravan Goods mule"), "13 \"bulk\"");
    assert_eq!(
        count_and_limit(&table, "caravan Goods mule --with 'pack saddle'"),
        "5 \"bulk\""
    );
    table.run("add Goods '100 Ingot 45 lb 0.1 bulk'");
    assert_eq!(
        count_and_limit(&table, "caravan Goods mule --with 'pack saddle'"),
        "20 \"weight\""
    );
    let porters = planned(&table, "caravan Goods human");
    assert_eq!(porters.headline, "No human can carry Ingot at MV 12.");
    assert_has(&porters.details[1], "MV 8   100");
    assert_eq!(
        count_and_limit(&table, "caravan Goods human str=18/00"),
        "15 \"weight\""
    );
}

#[test]
fn plans_go_by_band_where_there_are_no_speeds() {
    let shell = Shell::new("", &["new Ada human", "new Bo human"]);
    shell.write("rules.ron", NO_SPEEDS);
    shell.ok("add Ada '9 torches, 4 ropes'");
    assert_has(&shell.ok("lighten Ada --speed fine"), "drop  3 × Torch");
    assert_has(
        &shell.ok("balance --apply"),
        "from Encumbered to Fine in 1 move",
    );
    assert_eq!(shell.json("fit Bo arrow")["count"], 140);
    shell.ok("undo");
    assert_eq!(shell.count("Ada", "Torch") + shell.count("Ada", "Rope"), 13);
}

#[test]
fn the_app_shows_a_plan_first_and_plans_again_if_the_party_changed() {
    let shell = Shell::new("--example", &[]);
    let before = shell.files();
    let mut player = Player::new(&shell, 80, 24);
    player.press("o h Enter").sees("Enter do it");
    insta::assert_snapshot!(player.screen());
    assert_eq!(shell.files(), before);

    shell.ok("remove Hoard/Bronze");
    player.press("Enter").sees("Enter do it");
    assert!(!player.screen().contains("Bronze") && shell.count("Hoard", "gp") == 640);
    player.press("Enter").sees("The party takes all");
    assert_eq!(shell.count("Hoard", "gp"), 0);
    player.press("u");
    assert_eq!(shell.count("Hoard", "gp"), 640);
}
