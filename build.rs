//! Builds in every file of `assets/rules` and `assets/catalogues`, so that a new game needs no Rust.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use serde::Deserialize;

/// These are offered first, in this order, and the first is the default. Others follow by name.
const FIRST: &str = "skills-powers slots classic bx 5e 5e-2024 pf2e 3.5";

/// What a list of games shows of a rule file. It is read here, so that showing the list does not
/// have to parse every game.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Heading {
    name: String,
    about: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut rule_files = String::new();
    for (id, text) in files_in("assets/rules")? {
        let Heading { name, about } =
            ron::from_str(&text).map_err(|error| format!("assets/rules/{id}.ron: {error}"))?;
        rule_files +=
            &format!("BuiltIn {{ id: {id:?}, name: {name:?}, about: {about:?}, text: {text:?} }},");
    }
    let catalogues = files_in("assets/catalogues")?;

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("rule_files.rs"), format!("[{rule_files}]"))?;
    fs::write(out.join("catalogues.rs"), format!("{catalogues:?}"))?;
    Ok(())
}

/// The id and the text of each RON file, in the order in which to offer them.
fn files_in(folder: &str) -> Result<Vec<(String, String)>, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if let Some(id) = entry.file_name().to_string_lossy().strip_suffix(".ron") {
            files.push((id.to_string(), fs::read_to_string(entry.path())?));
        }
    }
    files.sort();
    files.sort_by_key(|(id, _)| {
        let place = FIRST.split(' ').position(|first| first == id);
        place.unwrap_or(usize::MAX)
    });
    Ok(files)
}
