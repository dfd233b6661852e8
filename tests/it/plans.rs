//! Plans: against brute force where that is possible, and against their promises where it is not.

use packmule::model::Num;
use packmule::plan::{Plan, plan};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Player, Shell, Table, assert_has, seeded};

#[track_caller]
pub fn planned(table: &Table, line: &str) -> Plan {
    let Some(packmule::service::Request::Plan(query)) =
        packmule::service::parse_line(line).unwrap().request
    else {
        panic!("{line}")
    };
    plan(&table.state, &query).unwrap()
}

/// Applies a plan's commands as anyone could, and returns what it said.
#[track_caller]
pub fn carry_out(table: &mut Table, line: &str) -> String {
    let plan = planned(table, line);
    table.commit(&plan.commands, false).unwrap();
    packmule::report::plan(&plan).join("\n")
}

pub fn figure(plan: &Plan, name: &str) -> serde_json::Value {
    plan.figures
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, value)| value.clone())
        .unwrap_or_default()
}

const CARRIERS: [(&str, &str); 6] = [
    ("human str=9", ""),
    ("dwarf str=12", "leather armour"),
    ("halfling", "sling"),
    ("elf str=7", ""),
    ("human str=13", "chain mail"),
    ("dog", ""),
];

/// An entry of a list, and its value in gp.
fn piece() -> impl Strategy<Value = (String, u32)> {
    let custom = (0..28_u32, 0..7_u32, 1..5_u32, 0..60_u32).prop_map(|(weight, bulk, slots, value)| {
        (format!("Thing{weight}b{bulk}s{slots}v{value} {weight}.5 lb {bulk} bulk {slots} slots {value} gp"), value)
    });
    let known = select(
        &[
            ("rope", 1),
            ("gp", 1),
            ("battle axe", 5),
            ("large tent", 25),
        ][..],
    )
    .prop_map(|(name, value)| (name.to_string(), value));
    prop_oneof![3 => custom, 1 => known]
}

#[derive(Clone, Debug)]
struct Case {
    rules: &'static str,
    carriers: Vec<(&'static str, &'static str)>,
    /// Each piece, and who starts with it.
    pieces: Vec<((String, u32), usize)>,
}

fn case() -> impl Strategy<Value = Case> {
    (
        select(&["skills-powers", "slots"][..]),
        prop::collection::vec(select(&CARRIERS[..]), 1..=3),
        prop::collection::vec((piece(), 0..4_usize), 4..=8),
    )
        .prop_map(|(rules, carriers, pieces)| {
            let pieces = pieces
                .into_iter()
                .map(|(piece, owner)| (piece, owner.saturating_sub(1) % carriers.len()))
                .collect();
            Case {
                rules,
                carriers,
                pieces,
            }
        })
}

impl Case {
    fn table(&self, owner: impl Fn(usize) -> Option<String>) -> Table {
        let mut table = Table::new(self.rules, &["new Hoard stash"]);
        for (index, (kind, gear)) in self.carriers.iter().enumerate() {
            table.run(&format!("new C{index} {kind}"));
            gear.split_terminator(',')
                .for_each(|gear| drop(table.run(&format!("add C{index} '{gear}'"))));
        }
        for (index, ((piece, _), _)) in self.pieces.iter().enumerate() {
            owner(index).into_iter().for_each(|owner| {
                drop(table.run(&format!("add {owner} '{piece}' --loose --force")))
            });
        }
        table
    }

    /// A carrier's speed with each subset of the pieces, and by how much each limit is broken.
    fn speeds(&self, carrier: usize) -> Vec<(Num, Vec<packmule::rules::Breach>)> {
        let mut tables = vec![self.table(|_| None)];
        for subset in 1..1_usize << self.pieces.len() {
            let mut table = tables[subset & (subset - 1)].clone();
            table.run(&format!(
                "add C{carrier} '{}' --loose --force",
                self.pieces[subset.trailing_zeros() as usize].0.0
            ));
            tables.push(table);
        }
        tables
            .iter()
            .map(|table| table.sheet(&format!("C{carrier}")))
            .map(|sheet| (sheet.speed.unwrap(), sheet.breaches.clone()))
            .collect()
    }

    /// Every way to give each piece to one of `places`, as the subset that each place gets.
    fn assignments(&self, places: usize) -> impl Iterator<Item = Vec<usize>> {
        (0..places.pow(self.pieces.len() as u32)).map(move |number| {
            let mut subsets = vec![0; places];
            (0..self.pieces.len()).for_each(|piece| {
                subsets[number / places.pow(piece as u32) % places] |= 1 << piece
            });
            subsets
        })
    }

    fn value(&self, subset: usize) -> u32 {
        self.pieces
            .iter()
            .enumerate()
            .filter(|(index, _)| subset >> index & 1 == 1)
            .map(|(_, ((_, value), _))| value)
            .sum()
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn lighten_equals_brute_force(case in case()) {
        let (speeds, all) = (case.speeds(0), (1 << case.pieces.len()) - 1);
        let least = (0..=all).filter(|&kept| speeds[kept].0 > speeds[all].0).map(|kept| case.value(all ^ kept)).min();
        let mut table = case.table(|_| Some("C0".to_string()));
        let plan = planned(&table, "lighten C0");
        prop_assert!(plan.is_best);
        prop_assert_eq!(figure(&plan, "value").as_u64(), least.map(u64::from));
        table.commit(&plan.commands, false).unwrap();
        prop_assert_eq!(table.sheet("C0").speed.unwrap() > speeds[all].0, least.is_some());
    }

    #[test]
    fn haul_equals_brute_force(case in case()) {
        let speeds: Vec<_> = (0..case.carriers.len()).map(|carrier| case.speeds(carrier)).collect();
        let mut table = case.table(|_| Some("Hoard".to_string()));
        let (speed, before) = (table.state.speed(), table.sheet("Hoard").worth);
        let keeps_up = |subsets: &Vec<usize>| speeds.iter().zip(subsets).all(|(speeds, subset)| Some(speeds[*subset].0) >= speed && speeds[*subset].1.is_empty());
        let least_left = case.assignments(speeds.len() + 1).filter(keeps_up).map(|subsets| case.value(subsets[speeds.len()])).min().unwrap();
        let said = carry_out(&mut table, "haul Hoard");
        prop_assert!(!said.contains("best found"));
        prop_assert_eq!((table.sheet("Hoard").worth, table.state.speed()), (Num::whole(least_left.into()), speed), "of {}", before);
    }

    #[test]
    fn balance_equals_brute_force(case in case()) {
        let speeds: Vec<_> = (0..case.carriers.len()).map(|carrier| case.speeds(carrier)).collect();
        let mut table = case.table(|piece| Some(format!("C{}", case.pieces[piece].1)));
        let score = |subsets: Vec<usize>| {
            let to = |piece: usize| subsets.iter().position(|subset| subset >> piece & 1 == 1).unwrap();
            let moved = case.pieces.iter().enumerate().filter(|(index, (_, from))| to(*index) != *from);
            let moves: std::collections::HashSet<_> = moved.map(|(index, piece)| (piece, to(index))).collect();
            (speeds.iter().zip(&subsets).map(|(speeds, subset)| speeds[*subset].0).min(), std::cmp::Reverse(moves.len()))
        };
        // A speed above 0 breaks no limit, and at 0 nothing moves.
        let best = case.assignments(speeds.len()).map(score).max().unwrap();
        let plan = planned(&table, "balance");
        table.commit(&plan.commands, false).unwrap();
        prop_assert!(plan.is_best);
        prop_assert_eq!((table.state.speed(), std::cmp::Reverse(plan.commands.len())), best);
    }
}

const LOOT: &str = "3000 gp, 9000 sp, 40 gems @25 gp, 9 Rug 14 lb 5 bulk 90 gp, chest with 700 gp, 5 Statue 33 lb 400 gp, Relic 2 lb, Locket, 4 long swords";

proptest! {
    #![proptest_config(seeded(10))]

    /// Too large to search in full, under rules whose loads do not add up.
    #[test]
    fn a_large_plan_keeps_its_promises(
        rules in select(&["skills-powers", "skills-powers weights=packs", "skills-powers speeds=specific spares=on", "skills-powers bulk=off", "slots"][..]),
        torches in 5..30_u32,
        riding in any::<bool>(),
    ) {
        let kit = format!("chain mail, long sword, backpack, belt pouch, sack, {torches} torches, 2 ropes, 9 rations, 3 blankets, 260 gp");
        let mut table = Table::new(rules, &["new Ada human str=11", "new Pip halfling", "new Bess mule", "new Hoard stash", "add Pip 'backpack, bag of holding, 4 rations'"]);
        for line in [format!("add Ada '{kit}' --force"), "add Ada 'Heirloom 3 lb 1 cp' tags=keep --force".into(), format!("add Hoard '{LOOT}'")] {
            table.run(&line);
        }
        if riding {
            table.run("mount Pip Bess");
        }
        for line in ["lighten Ada", "balance", "haul Hoard", "stow Ada"] {
            let mut after = table.clone();
            let said = carry_out(&mut after, line);
            prop_assert_eq!(&said, &packmule::report::plan(&planned(&table, line)).join("\n"), "the same party gives the same plan");
            prop_assert!(after.state.speed() >= table.state.speed(), "{}", said);
            prop_assert!(line != "lighten Ada" || after.sheet("Ada").speed > table.sheet("Ada").speed, "{}", said);
            prop_assert!(line != "haul Hoard" || after.sheet("Hoard").worth < table.sheet("Hoard").worth, "{}", said);
            prop_assert_eq!([after.count("Ada", "Heirloom"), after.count("Hoard", "Relic"), after.count("Hoard", "Locket")], [1; 3]);
            let equipped = |table: &Table| table.state.party.carriers.iter().map(|carrier| carrier.items.iter().filter(|item| item.equipped).count()).collect::<Vec<_>>();
            prop_assert_eq!(equipped(&after), equipped(&table));
        }
    }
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
    assert!(
        table
            .gear("Ada")
            .starts_with("*Backpack[C], *Belt pouch[A, ")
            && table.gear("Ada").contains("Quiver[5 Arrow]"),
        "{}",
        table.gear("Ada")
    );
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
    assert_eq!(
        (table.gear("Bo"), table.pace("Dobbin")),
        ("Rope".to_string(), "None 24".to_string())
    );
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
    (0..14).for_each(|feather| drop(table.run(&format!("add Bo 'Feather{feather} 0 lb'"))));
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
    assert_eq!(
        (
            table.count("Ada", "gp"),
            table.count("Hoard", "Chest"),
            table.pace("Ada")
        ),
        (12_500 + 1_299, 1, "None 12".to_string())
    );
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
        ("paper", serde_json::Value::Null),
        ("Camp/Locket", serde_json::Value::Null),
    ] {
        assert_eq!(
            figure(&planned(&table, &format!("fit Ada {item}")), "count"),
            count,
            "{item}"
        );
    }
}

#[test]
fn caravan_counts_carriers_and_names_the_limit() {
    let mut table = Table::new(
        "skills-powers",
        &["new Goods stash", "add Goods '100 Fleece 2 lb 1 bulk'"],
    );
    let answer = |table: &Table, line: &str| {
        [
            figure(&planned(table, line), "count").to_string(),
            figure(&planned(table, line), "limit").to_string(),
        ]
        .join(" ")
    };
    assert_eq!(answer(&table, "caravan Goods mule"), "13 \"bulk\"");
    assert_eq!(
        answer(&table, "caravan Goods mule --with 'pack saddle'"),
        "5 \"bulk\""
    );
    table.run("add Goods '100 Ingot 45 lb 0.1 bulk'");
    assert_eq!(
        answer(&table, "caravan Goods mule --with 'pack saddle'"),
        "20 \"weight\""
    );
    let porters = planned(&table, "caravan Goods human");
    assert_eq!(porters.headline, "No human can carry Ingot at MV 12.");
    assert_has(&porters.details[1], "MV 8   100");
    assert_eq!(
        answer(&table, "caravan Goods human str=18/00"),
        "15 \"weight\""
    );
}

#[test]
fn plans_go_by_band_where_there_are_no_speeds() {
    let shell = Shell::new("", &["new Ada human", "new Bo human"]);
    shell.write("rules.ron", crate::house_rules::NO_SPEEDS);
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
    player
        .press("o h Enter")
        .sees("Planning…")
        .waits_for("Enter do it");
    insta::assert_snapshot!(player.screen());
    assert_eq!(shell.files(), before);

    shell.ok("remove Hoard/Bronze");
    player
        .press("Enter")
        .sees("Planning…")
        .waits_for("Enter do it");
    assert!(!player.screen().contains("Bronze") && shell.count("Hoard", "gp") == 640);
    player.press("Enter").sees("The party takes all");
    assert_eq!(shell.count("Hoard", "gp"), 0);
    player.press("u");
    assert_eq!(shell.count("Hoard", "gp"), 640);
}
