//! Whatever is done in the GM's world, nothing is made or lost, and nothing hidden shows.

use std::collections::BTreeMap;

use packmule::campaign::{LocalParty, OpenParty};
use packmule::model::{Num, Viewer};
use packmule::service::{self, parse_line};
use packmule::store::Folder;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Player, Shell, Table, seeded};

/// One of the `lines`, with each word in capitals replaced by one of its `choices`.
fn any_line(
    lines: &'static [&'static str],
    choices: &'static [(&'static str, &'static [&'static str])],
) -> impl Strategy<Value = String> {
    (select(lines), any::<u64>()).prop_map(move |(line, seed)| {
        let mut luck = fastrand::Rng::with_seed(seed);
        let mut line = line.to_string();
        for (word, values) in choices {
            while line.contains(word) {
                line = line.replacen(word, luck.choice(*values).unwrap(), 1);
            }
        }
        line
    })
}

const DEALINGS: &[&str] = &[
    "buy WHO 'N THING' --from Rufus",
    "buy WHO THING --from Rufus --paid-by PURSE",
    "sell WHO/THING --to Rufus -n 1",
    "sell Vault/WHO/THING --to Rufus",
    "pay PURSE AMOUNT --to PURSE",
    "pay Ada,Bo AMOUNT --split --to PURSE",
    "move PURSE/THING PURSE -n N",
    "move PURSE/gp PURSE -n N",
    "drop WHO --packs",
    "drop WHO/THING",
    "leave PLACE",
    "haul PLACE",
    "haul Orc",
    "damage Orc 9",
    "share PLACE",
    "share PLACE AMOUNT",
    "divide PLACE",
    "divide Vault --bank",
    "unload Vault",
];
const DEALERS: &[(&str, &[&str])] = &[
    ("WHO", &["Ada", "Bo"]),
    (
        "PURSE",
        &["Ada", "Bo", "Vault", "Vault/Ada", "Vault/Bo", "Cave", "Orc"],
    ),
    ("PLACE", &["Vault", "Cave", "Camp"]),
    ("THING", &["rope", "torch", "gem"]),
    ("AMOUNT", &["3", "'7 sp'", "'1 pp'", "'11 cp'"]),
    ("N", &["1", "2", "5"]),
];

/// The worth of all coins, and the count of everything else but the accounts themselves.
fn stocktaking(table: &Table) -> (Num, BTreeMap<String, u64>) {
    let (mut money, mut goods) = (Num::ZERO, BTreeMap::new());
    for index in 0..table.state.sheets.len() {
        let load = table.state.load(index);
        for (place, row) in load.rows.iter().enumerate() {
            if load.coin(place).is_some() {
                let worth = load.worth(place).unwrap().unwrap().times(row.count.into());
                money = money.plus(worth.unwrap()).unwrap();
            } else if !row.item.has_tag("banked") {
                *goods.entry(row.item.name.clone()).or_default() += row.count;
            }
        }
    }
    (money, goods)
}

const MEDDLING: &[&str] = &[
    "add HIDDEN 'qwopal 1 lb 4321 gp'",
    "add HIDDEN 'lantern, oil, 7319 sp'",
    "light HIDDEN",
    "set HIDDEN secret=qwneedle",
    "set HIDDEN note=qwdamp",
    "set HIDDEN/qwopal true_name=Qwstar",
    "set HIDDEN 'wage=1 gp a day'",
    "set Zyxmule away=true",
    "set Zyxmule name=Zyxass",
    "counter HIDDEN Qwluck 2 --per day",
    "damage HIDDEN 30",
    "timer Qwcurse 2 turns --on HIDDEN",
    "note 'We are near Zyxlate'",
    "move Ada/torch HIDDEN -n 1",
    "move HIDDEN/qwopal HIDDEN",
    "pay Ada 1 --to HIDDEN",
    "pay HIDDEN 1",
    "mount HIDDEN HIDDEN",
    "mount Ada HIDDEN",
    "remove HIDDEN --with-contents",
    "set Zyxlate hidden=true",
    "undo",
    "redo",
    "pass 1 day",
    "travel 1 day",
    "rest",
    "payroll",
    "award 100",
    "balance --apply",
    "provision 3 days",
    "rules 5e",
    "new Zy human",
];
const CONCEALED: &[(&str, &[&str])] = &[(
    "HIDDEN",
    &["Zyxcave", "Zyxorc", "Zyxmule", "Zyxspy", "Zyxshop"],
)];

const LOOKS: &[&str] = &[
    "show",
    "show Ada",
    "show Vault",
    "show Zyx",
    "show Zyxcav",
    "add Zyx rope",
    "log",
    "ledger",
    "journal",
    "find opal",
    "find e",
    "check",
    "why Ada",
    "haul Vault",
    "divide Vault",
    "balance",
    "rules",
    "undo --dry-run",
    "redo --dry-run",
    "pass 2 days --dry-run",
    "ledger --close --dry-run",
    "export",
    "export --format csv",
    "export --format html",
];

#[track_caller]
fn assert_clean(what: &str, text: &str) {
    let text = text.to_lowercase();
    let names = [
        "zyxcave", "zyxorc", "zyxmule", "zyxass", "zyxspy", "zyxshop", "zyxlate",
    ];
    let things = [
        "qwopal", "qwneedle", "qwdamp", "qwstar", "qwluck", "qwcurse", "4,321", "4321", "7,319",
        "7319",
    ];
    for telltale in names.into_iter().chain(things) {
        assert!(
            !text.contains(telltale),
            "`{what}` shows {telltale}:\n{text}"
        );
    }
}

/// All that the shell would print, for people and for scripts.
fn ask(party: &mut LocalParty, line: &str) -> String {
    let args = parse_line(line).expect(line);
    let answer = packmule::machine::answer(party, args.request.as_ref().unwrap(), args.mode());
    let warnings = format!("{:?}", party.view().warnings);
    warnings
        + &match answer {
            Ok(answer) => format!("{}\n{}", answer.lines.join("\n"), answer.json),
            Err(refusal) => service::with_way_out(&refusal),
        }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn coins_and_goods_are_conserved(lines in prop::collection::vec(any_line(DEALINGS, DEALERS), 50)) {
        let mut table = Table::new("5e", &[
            "new Ada human", "new Bo human", "new Vault stash", "new Camp stash", "new Cave hoard",
            "new Orc foe max_hp=9", "new Rufus shop", "add Rufus '9000 gp'",
            "add Ada,Bo,Cave,Orc,Vault,Rufus 'backpack, 2 ropes, 6 torches, 3 gems (1 lb, 7 gp), 40 gp, 9 sp'",
        ]);
        let before = stocktaking(&table);
        for line in &lines {
            if line.starts_with("haul") || line.starts_with("divide") {
                if let Ok(plan) = table.plan(line) {
                    table.commit(&plan.commands, false).unwrap();
                }
            } else {
                table.attempt(line).ok();
            }
            prop_assert_eq!(&stocktaking(&table), &before, "{}", line);
        }
    }

    #[test]
    fn nothing_hidden_shows_outside_the_gms_view(
        steps in prop::collection::vec((any_line(MEDDLING, CONCEALED), any::<bool>()), 25),
        keys in prop::collection::vec(select(vec![
            "Enter", "Esc", "Esc", "Down", "Tab", "P", "0", "/", "$", "o", "h", "m", "]", "v", "J", "r", "b", ":", "u", "T",
        ]), 40),
    ) {
        let shell = Shell::new("", &[]);
        let mut party = LocalParty::open(Folder::new(shell.folder())).unwrap();
        for line in [
            "new Ada human", "new Vault stash", "add Ada '9 torches, 20 gp'", "new Zyxlate stash",
            "add Zyxlate 'qwopal 4321 gp'", "set Zyxlate hidden=true", "new Zyxcave hoard",
            "new Zyxorc foe hidden=true max_hp=9", "new Zyxmule mule hidden=true",
            "new Zyxspy human hidden=true", "new Zyxshop shop hidden=true",
        ] {
            ask(&mut party, line);
        }
        prop_assert!(ask(&mut party, "show Zyxlate").contains("qwopal"));
        // Undo must not reach back to before these were hidden.
        for _ in 0..steps.len() + keys.len() {
            ask(&mut party, "note Onward");
        }
        for (line, is_in_gms_view) in &steps {
            party.show_to(if *is_in_gms_view { Viewer::Gm } else { Viewer::Players }).unwrap();
            let answer = ask(&mut party, line);
            if !is_in_gms_view && !line.contains("Zyx") {
                assert_clean(line, &answer);
            }
        }
        party.show_to(Viewer::Players).unwrap();
        for line in LOOKS {
            assert_clean(line, &ask(&mut party, line));
        }
        let mut player = Player::new(&shell, 120, 40);
        for key in keys {
            assert_clean(key, &player.press(key).screen());
        }
    }
}
