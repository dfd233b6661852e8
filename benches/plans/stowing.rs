//! How the cost of `stow` grows with the number of loose rows.

use packmule::state::State;

use crate::harness::{adding_loose, empty_party, median, run, timed};

const RUNS: usize = 7;

/// One carrier with `rows` loose rows, a quiver, and crates that take `tenths` of them.
fn littered(rows: u64, crates: u64, tenths: u64) -> State {
    let mut state = run(&empty_party(), "new Ada human str=18");
    // A row has a bulk of 2/100 on average.
    let room = format!("holds_bulk={}/{}", 2 * rows * tenths, 1_000 * crates);
    state = run(
        &state,
        &format!("add Ada '{crates} Crate' weight=1 bulk=0 {room} --loose"),
    );
    state = run(&state, "add Ada quiver");
    let beads: Vec<String> = (0..rows)
        .map(|row| format!("Bead{row} 1/100 lb {}/100 bulk", 1 + row % 3))
        .collect();
    let lines = adding_loose("Ada", &beads);
    lines.iter().fold(state, |state, line| run(&state, line))
}

/// A plan has the party that it leads to in it, so this is planning and applying both.
fn median_time(state: &State) -> f64 {
    let times: Vec<f64> = (0..RUNS).map(|_| timed(state, "stow Ada").millis).collect();
    median(&times)
}

pub fn report() {
    println!("| `stow` | 200 rows | 2,000 rows | Ratio |\n|---|--:|--:|--:|");
    for (name, crates) in [("One crate", 1), ("Four crates", 4)] {
        for (share, tenths) in [("all", 20), ("half", 5)] {
            let small = median_time(&littered(200, crates, tenths));
            let large = median_time(&littered(2_000, crates, tenths));
            let ratio = large / small;
            println!("| {name}, {share} fits | {small:.1} ms | {large:.1} ms | {ratio:.1} |");
        }
    }
}
