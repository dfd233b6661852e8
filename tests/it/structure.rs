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

/// The top modules that the code names from the crate's root, which is `levels` above its module.
fn modules_named(text: &str, levels: usize) -> Vec<String> {
    let lines = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    let code = lines
        .collect::<String>()
        .replace(&"super::".repeat(levels), "crate::");
    let first_word = |path: &str| -> String {
        let is_in_name = |c: &char| c.is_alphanumeric() || *c == '_';
        path.trim_start().chars().take_while(is_in_name).collect()
    };
    let mut modules = Vec::new();
    for path in code.split("crate::").skip(1) {
        if !path.starts_with('{') {
            modules.push(first_word(path));
            continue;
        }
        let mut depth = 0;
        for (at, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => modules.push(first_word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    modules
}

#[test]
fn a_module_is_seen_however_it_is_named() {
    let code =
        "use crate::{a::{x, y}, b};\nlet z = crate::c::f();\nuse super::super::d;\n// crate::e";
    assert_eq!(modules_named(code, 2), ["a", "b", "c", "d"]);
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
                let inside = file.strip_prefix(repo_file("src")).unwrap();
                let levels = inside.iter().count() - usize::from(file.ends_with("mod.rs"));
                let used = modules_named(&text, levels);
                for other in layers[depth..]
                    .iter()
                    .flatten()
                    .filter(|other| *other != module)
                {
                    assert!(!used.contains(other), "{} uses `{other}`", file.display());
                }
            }
        }
    }
}
