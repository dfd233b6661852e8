//! Remakes `link/usual.txt`: the functions that starting, moving about and editing call.
//! It needs valgrind, and a binary with its symbols:
//!
//! ```sh
//! CARGO_PROFILE_RELEASE_STRIP=false cargo bench --bench terminal -- --layout
//! ```

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::parties::{self, Shape};
use crate::subject::Subject;

pub fn remake(home: &Path) {
    let calls = home.join("calls");
    let shape = Shape {
        carriers: 8,
        rows: 50,
        changes: 0,
    };
    let subject = Subject {
        program: "valgrind".into(),
        arguments: vec![
            "--quiet".into(),
            "--tool=callgrind".into(),
            "--demangle=no".into(),
            "--compress-strings=no".into(),
            format!("--callgrind-out-file={}", calls.display()),
            env!("CARGO_BIN_EXE_packmule").into(),
        ],
        folder: parties::make(&home.join("party"), &shape),
    };
    let mut running = subject.run();
    for &key in b"jk][+-".iter().cycle().take(120) {
        running.press(key);
    }
    drop(running);

    let calls = fs::read_to_string(calls).unwrap();
    let functions: BTreeSet<String> = calls.lines().filter_map(lasting_name).collect();
    assert!(!functions.is_empty(), "the binary has no symbols");
    let list: String = functions.into_iter().map(|name| name + "\n").collect();
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("link/usual.txt");
    fs::write(file, list).unwrap();
}

/// The start of a Rust function's symbol, without the hashes that change with every build.
fn lasting_name(line: &str) -> Option<String> {
    let symbol = line.strip_prefix("fn=")?;
    if symbol.starts_with("_ZN") {
        let (name, _hash) = symbol.rsplit_once("17h")?;
        return Some(format!("{name}17h"));
    }
    // The standard library's symbols have a hash for each crate, from `Cs` to the next `_`.
    let mut rest = symbol.strip_prefix("_R")?.split(['\'', '.']).next()?;
    let mut name = String::from("_R");
    while let Some((before, hash_and_more)) = rest.split_once("Cs")
        && let Some((_hash, after)) = hash_and_more.split_once('_')
    {
        name += &format!("{before}Cs*_");
        rest = after;
    }
    Some(name + rest)
}
