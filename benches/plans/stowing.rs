//! How the cost of `stow` grows with the number of loose rows.

use packmule::model::{Party, Settings};
use packmule::rules::{DEFAULT_RULES, State};

use crate::{run, timed};

const RUNS: usize = 7;

/// One carrier with `rows` loose rows, a quiver, and crates that take `tenths` of them.
fn littered(rows: u64, crates: u64, tenths: u64) -> State {
    let settings = Settings {
        rules: DEFAULT_RULES.to_string(),
        ..Settings::default()
    };
    let mut state = State::new(
        Party {
            settings,
            ..Party::default()
        },
        None,
    )
    .unwrap();
    state = run(&state, "new Ada human str=18");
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
    for part in beads.chunks(500) {
        state = run(&state, &format!("add Ada '{}' --loose", part.join(", ")));
    }
    state
}

/// A plan has the party that it leads to in it, so this is planning and applying both.
fn median_time(state: &State) -> f64 {
    let mut times: Vec<f64> = (0..RUNS).map(|_| timed(state, "stow Ada").1).collect();
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}

pub fn report() {
    println!("| `stow` | 200 rows | 2,000 rows | Ratio |\n|---|--:|--:|--:|");
    let cases = [
        ("One crate, all fits", 1, 20),
        ("One crate, half fits", 1, 5),
        ("Four crates, all fits", 4, 20),
        ("Four crates, half fits", 4, 5),
    ];
    for (name, crates, tenths) in cases {
        let small = median_time(&littered(200, crates, tenths));
        let large = median_time(&littered(2_000, crates, tenths));
        println!(
            "| {name} | {small:.1} ms | {large:.1} ms | {:.1} |",
            large / small
        );
    }
}
