//! How long `haul` and `caravan` take beside `show`, as whole commands of the real program.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::harness::median;
use crate::hoards::{Hoard, party_lines};

const RUNS: usize = 21;
const LINES: [&str; 3] = [
    "show",
    "haul Hoard",
    "caravan Hoard mule --with 'pack saddle'",
];

pub fn report() {
    println!("| Hoard of 200 stacks | `show` | `haul` | Ratio | `caravan` | Ratio |");
    println!("|---|--:|--:|--:|--:|--:|");
    for hoard in [Hoard::Mixed, Hoard::Heavy, Hoard::Even] {
        let home = tempfile::tempdir().unwrap();
        millis(home.path(), "init");
        for line in party_lines(1, 200, hoard) {
            millis(home.path(), &format!("{line} --force"));
        }
        // The commands take turns, so that drift falls on all alike.
        let mut times = LINES.map(|_| Vec::new());
        for _ in 0..RUNS {
            for (line, times) in LINES.iter().zip(&mut times) {
                times.push(millis(home.path(), line));
            }
        }
        let [show, haul, caravan] = times.map(|times| median(&times));
        let beside_show = |time: f64| format!("{time:.1} ms | {:.1}", time / show);
        let (haul, caravan) = (beside_show(haul), beside_show(caravan));
        println!("| {hoard:?} | {show:.1} ms | {haul} | {caravan} |");
    }
}

/// Runs one line on the party in `home`, and returns how long it took.
fn millis(home: &Path, line: &str) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_packmule"));
    command.arg("--party").arg(home.join("party"));
    command.envs(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, home)));
    // Every other part is inside quotes.
    for (index, part) in line.split('\'').enumerate() {
        match index % 2 {
            0 => command.args(part.split_whitespace()),
            _ => command.arg(part),
        };
    }
    let start = Instant::now();
    let output = command.output().unwrap();
    assert!(output.status.success(), "`{line}` failed: {output:?}");
    start.elapsed().as_secs_f64() * 1e3
}
