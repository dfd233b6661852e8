//! The source keeps to what `docs/architecture.md` says of it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::repo_file;

fn sources_under(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.with_extension("rs")];
    }
    let entries = fs::read_dir(path).unwrap();
    let paths = entries.flat_map(|entry| sources_under(&entry.unwrap().path()));
    paths.filter(|path| !path.ends_with("tests.rs")).collect()
}

/// The modules in each row of the table of layers.
fn layers() -> Vec<Vec<String>> {
    let page = fs::read_to_string(repo_file("docs/architecture.md")).unwrap();
    let table = page.split("\n## ").next().unwrap();
    let mut layers = Vec::new();
    for row in table.lines().filter(|line| line.starts_with("| `")) {
        let names = row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2);
        layers.push(names.map(str::to_string).collect());
    }
    layers
}

#[test]
fn each_module_uses_only_those_above_it() {
    let layers = layers();
    let modules = fs::read_to_string(repo_file("src/lib.rs"))
        .unwrap()
        .matches("pub mod ")
        .count();
    assert_eq!(layers.concat().len(), modules);
    for (depth, layer) in layers.iter().enumerate() {
        for module in layer {
            for file in sources_under(&repo_file(&format!("src/{module}"))) {
                let text = fs::read_to_string(&file).unwrap();
                for other in layers[depth..]
                    .iter()
                    .flatten()
                    .filter(|other| *other != module)
                {
                    let uses_it = text.contains(&format!("use crate::{other}"));
                    assert!(!uses_it, "{} uses `{other}`", file.display());
                }
            }
        }
    }
}

#[test]
fn few_files_can_open_a_secret_by_themselves() {
    let mut naming = Vec::new();
    for path in sources_under(&repo_file("src")) {
        if fs::read_to_string(&path).unwrap().contains("Viewer::Gm") {
            naming.push(path.file_name().unwrap().to_string_lossy().into_owned());
        }
    }
    naming.sort();
    // The flag, the key, the save file, the type itself, and `identify`.
    let allowed = [
        "args.rs",
        "changes.rs",
        "records.rs",
        "secret.rs",
        "secrets.rs",
    ];
    assert_eq!(naming, allowed);
}
