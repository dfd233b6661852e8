//! Three ways to drive packmule: [`Shell`] runs the binary, [`Table`] applies commands in
//! memory, and [`Player`] presses keys at the app.

pub mod hosting;
mod player;
mod shell;
mod table;

pub use player::Player;
pub use shell::{BINARY, Shell};
pub use table::{Table, assert_imports};

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2_300),
        failure_persistence: None,
        ..Config::default()
    }
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "expected `{wanted}` in:\n{text}");
}

pub fn repo_file(path: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Those that share their peoples, coins and `18/76`, so that one party can be made under each.
pub const CLASSIC_GAMES: [&str; 4] = ["skills-powers", "slots", "bx", "5e"];

#[track_caller]
pub fn assert_lacks(text: &str, unwanted: &[&str]) {
    for word in unwanted {
        assert!(!text.contains(word), "did not expect `{word}` in:\n{text}");
    }
}
