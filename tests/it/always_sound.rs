//! No command that is accepted leaves a party that `check` rejects, or that cannot pass time.

use packmule::campaign::{Change, LocalParty, OpenParty};
use packmule::command::Command;
use packmule::command::Mode;
use packmule::rules::built_in_ids;
use packmule::service::parse_line;
use packmule::store::Folder;

use crate::support::Shell;

/// A word in capitals stands for any of its list below.
#[rustfmt::skip]
const LINES: [&str; 36] = [
    "set WHO STAT=NUMBER", "set WHO STAT=NUMBER", "set WHO STAT+=NUMBER", "set WHO kind=KIND",
    "set WHO 'wage=NUMBER gp a day'", "set WHO 'wage=NUMBER gp a mile'", "set WHO name=WHO2",
    "new WHO2 KIND STAT=NUMBER", "new WHO2 troll like=KIND", "set WHO like=KIND", "set WHO away=true",
    "set WHO/ITEM FIELD=NUMBER", "set WHO/ITEM FIELD=NUMBER", "set WHO/ITEM 'effect=STAT +NUMBER'",
    "set WHO/ITEM name=ITEM", "set WHO/ITEM like=ITEM", "set WHO/ITEM tags=TAG", "remember WHO/ITEM",
    "add WHO 'NUMBER ITEM'", "add WHO ITEM FIELD=NUMBER", "remove WHO --with-contents",
    "mount WHO WHO", "hitch WHO WHO", "damage WHO NUMBER", "heal WHO NUMBER --temp", "award NUMBER",
    "pass 'NUMBER days'", "travel 'NUMBER days' --miles NUMBER", "party 'clock=Day NUMBER 08:00'",
    "party miles=NUMBER", "party turns=NUMBER", "timer Tick 'NUMBER seconds' --every", "rest",
    "light WHO", "rules GAME", "party 'clock=Day 4294967295 08:00'",
];

fn choices<'a>(word: &str, stats: &'a [&'a str], fields: &'a [&'a str]) -> &'a [&'a str] {
    match word {
        "WHO2" => &["Eve", "Ada", "Zed"],
        "WHO" => &["Ada", "Ada", "Bo", "Bess", "Cart", "Vault", "Eve"],
        "KIND" => &["human", "mule", "stash", "cart", "monster"],
        "NUMBER" => &[
            "0",
            "1",
            "3",
            "19",
            "3000",
            "100000",
            "999999999",
            "1/3",
            "0.000000001",
            "7/999999937",
        ],
        "ITEM" => &["Torch", "Rations", "Backpack", "Idol", "Dagger"],
        "TAG" => &[
            "food",
            "container",
            "consumable",
            "weapon",
            "lantern",
            "fuel",
        ],
        "GAME" => &["skills-powers", "bx", "5e", "pf2e", "3.5", "cairn", "knave"],
        "STAT" => stats,
        _ => fields,
    }
}

#[test]
fn every_accepted_command_leaves_a_sound_party() {
    let runs = std::env::var("PACKMULE_RUNS").map_or(1, |runs| runs.parse().unwrap());
    let mut luck = fastrand::Rng::with_seed(21);
    let mut faults = Vec::new();
    for game in built_in_ids().flat_map(|game| std::iter::repeat_n(game, runs)) {
        let shell = Shell::new(&format!("--rules {game}"), &["new Vault stash"]);
        shell.all(&[
            "new Ada human max_hp=9",
            "new Bo human",
            "new Bess mule",
            "new Cart cart",
        ]);
        shell.ok("add Ada,Bo,Bess 'backpack, torch, rations, dagger, Idol'  --force");
        let mut campaign = LocalParty::open(Folder::new(shell.folder())).unwrap();
        let rules = campaign.view().state.rules.clone();
        let stats: Vec<&str> = rules.set.stats().take(25).map(|stat| &*stat.name).collect();
        let fields: Vec<&str> = rules.set.fields().map(|field| &*field.name).collect();
        let mut accepted = Vec::new();
        for _ in 0..80 {
            let mut line = LINES[luck.usize(..LINES.len())].to_string();
            for word in [
                "WHO2", "WHO", "KIND", "NUMBER", "ITEM", "TAG", "GAME", "STAT", "FIELD",
            ] {
                while line.contains(word) {
                    let choices = choices(word, &stats, &fields);
                    line = line.replacen(word, choices[luck.usize(..choices.len())], 1);
                }
            }
            let Some(command) = parse_line(&line)
                .ok()
                .and_then(|args| args.request?.command())
            else {
                continue;
            };
            if campaign
                .change(&Change::Commands(vec![command]), Mode::default())
                .is_err()
            {
                continue;
            }
            accepted.push(line);
            let errors = campaign.check().unwrap().errors;
            let passed = campaign.change(
                &Change::Commands(vec![Command::pass("2 days".into())]),
                Mode {
                    dry_run: true,
                    force: false,
                },
            );
            if let Some(fault) = errors
                .first()
                .map(ToString::to_string)
                .or(passed.err().map(|why| why.to_string()))
            {
                faults.push(format!(
                    "{game}: {:?}\n  {fault}",
                    &accepted[accepted.len().saturating_sub(2)..]
                ));
                break;
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
