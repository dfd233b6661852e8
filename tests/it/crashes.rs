//! Kills and races, over commands that change several files. `PACKMULE_STRESS=10000` makes each
//! test as long as that.

use std::process::Stdio;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde_json::Value;

use crate::support::Shell;

fn rounds() -> u64 {
    std::env::var("PACKMULE_STRESS").map_or(48, |rounds| rounds.parse().unwrap())
}

/// Each of them changes more than one file of `expedition()`.
const CHANGES: [&str; 19] = [
    "move Ada/Rope Bo",
    "haul Lair --apply",
    "unload Lair",
    "divide Lair --apply",
    "award 100",
    "travel '2 days'",
    "provision '9 days' --from Lair --apply",
    "payroll --from Lair",
    "set Cart name=Wain",
    "damage Ada,Bo 1",
    "new '3 porters' human away=true",
    "buy Ada Chalk --from Rufus",
    "sell Ada/Rope --to Rufus",
    "pay Ada,Bo '1 gp'",
    "share Lair '20 gp'",
    "haul Crypt --apply",
    "condition Ada,Bo poisoned",
    "heal Ada,Bo 1",
    "fight end",
];

fn expedition() -> Shell {
    Shell::new(
        "--rules 5e",
        &[
            "new Ada human max_hp=9",
            "new Bo human max_hp=9 share=1 'wage=1 gp a day'",
            "new Bess mule",
            "new Cart cart",
            "new Lair stash",
            "hitch Bess Cart",
            "mount Bo Cart",
            "add Ada,Bo 'rope, 4 rations'",
            "add Ada,Bo '7 gp' --loot",
            "add Lair '100 gp, idol 2 lb 30 gp'",
            "new Rufus shop",
            "add Rufus '5 chalk, 50 gp'",
            "new Crypt hoard",
            "add Crypt '30 gp'",
            "pass '1 day'",
            "damage Ada,Bo 2",
            "new Orc foe max_hp=5",
            "add Orc spear",
            "fight",
            "damage Orc 9",
        ],
    )
}

/// Kills a command at some moment of its commit. Returns whether it had reported success, and
/// whether it left its commit unfinished.
fn run_and_kill(shell: &Shell, line: &str, round: u64) -> (bool, bool) {
    let hidden = |name: &str| shell.folder().join(".packmule").join(name);
    std::fs::remove_file(hidden("new-0")).ok();
    let mut child = shell.command(line).stdout(Stdio::null()).spawn().unwrap();
    // Most of a run is start-up, so the kill waits for the commit to begin.
    let stage = hidden(if round.is_multiple_of(2) {
        "new-0"
    } else {
        "pending"
    });
    while !stage.exists() && child.try_wait().unwrap().is_none() {}
    // Some are killed at once, since a commit to a disk in memory is over in no time.
    if round % 4 > 1 {
        std::thread::sleep(Duration::from_micros(round * 37 % 2500));
    }
    child.kill().unwrap();
    let has_succeeded = child.wait().unwrap().success();
    (has_succeeded, hidden("pending").exists())
}

#[test]
fn a_kill_at_any_moment_leaves_all_of_a_change_or_none() {
    /// On a busy machine, a run of kills can all come too late.
    const MOST_EXTRA_ROUNDS: u64 = 2_000;
    let shell = expedition();
    let everything = || [shell.json("show"), shell.json("ledger")];
    let (before, files_before) = (everything(), shell.files());
    let afters = CHANGES.map(|line| {
        shell.ok(line);
        let after = everything();
        let files = shell.files();
        let changed = files
            .iter()
            .filter(|file| !files_before.iter().any(|was| was == *file));
        assert!(changed.count() > 1, "`{line}` changes only one file");
        shell.ok("undo");
        after
    });

    let (mut kills, mut whole, mut interrupted) = (0, 0, 0);
    while kills < rounds() || (interrupted == 0 && kills < rounds() + MOST_EXTRA_ROUNDS) {
        let change = kills as usize % CHANGES.len();
        let line = CHANGES[change];
        let (has_succeeded, is_unfinished) = run_and_kill(&shell, line, kills);
        kills += 1;
        interrupted += u64::from(is_unfinished);

        let now = everything();
        if has_succeeded || now != before {
            assert_eq!(now, afters[change], "`{line}`");
            whole += 1;
            shell.ok("undo");
        }
        assert_eq!(shell.files(), files_before, "`{line}`");
    }
    shell.ok("check");
    assert!(interrupted > 0, "no kill came in the middle of a commit");
    println!(
        "{kills} kills: {whole} changes took effect, {interrupted} of them after an interruption"
    );
}

const GOLD: u64 = 100_000;

fn all_gold(party: &Value) -> u64 {
    let carriers = party["carriers"].as_array().unwrap().iter();
    carriers.filter_map(|one| one["coins"]["gp"].as_u64()).sum()
}

#[test]
fn racing_updates_all_count() {
    /// Each with the refusal that it may meet, when another racer has left it nothing to do.
    const RACERS: [(&str, Option<&str>); 8] = [
        ("award 2", None),
        ("award 2", None),
        ("travel '1 day'", None),
        ("move Vault/gp Ada -n 2 --loot", None),
        ("move Vault/gp Bo -n 2 --loot", None),
        ("unload Pot", Some("loot")),
        ("divide Pot --apply", Some("Pot")),
        ("payroll --from Vault", Some("owed")),
    ];
    let shell = Shell::new(
        "--rules 5e",
        &[
            "new Ada human str=30 xp=0",
            "new Bo human str=30 xp=0 share=1 'wage=1 gp a day'",
            "new Vault stash",
            "new Pot stash",
            "add Vault '100000 gp'",
            "party needs=none",
        ],
    );
    let each = rounds() / RACERS.len() as u64;
    let updates = AtomicU64::new(0);
    std::thread::scope(|scope| {
        for (line, excuse) in RACERS {
            let (shell, updates) = (&shell, &updates);
            scope.spawn(move || {
                for _ in 0..each {
                    let output = shell.command(line).output().unwrap();
                    let said = String::from_utf8_lossy(&output.stderr);
                    let is_excused = excuse.is_some_and(|words| said.contains(words));
                    assert!(output.status.success() || is_excused, "`{line}`: {said}");
                    updates.fetch_add(output.status.success().into(), Ordering::Relaxed);
                }
            });
        }
        for _ in 0..each {
            let party = shell.json("show");
            let experience = |index: usize| &party["carriers"][index]["stats"]["xp"];
            assert_eq!(all_gold(&party), GOLD, "a reader never sees half a change");
            assert_eq!(experience(0), experience(1));
        }
    });
    let party = shell.json("show");
    assert_eq!(all_gold(&party), GOLD);
    assert_eq!(party["carriers"][0]["stats"]["xp"], 2 * each);
    assert_eq!(party["clock"], format!("Day {} 08:00", each + 1));
    shell.ok("check");
    println!(
        "{} races: {updates:?} ran, and the rest found nothing to do",
        rounds()
    );
}
