//! Finding a party's folder, and making a new party in one.

use std::path::{Path, PathBuf};

use super::contents::Contents;
use super::not_saved;
use super::revision::Revision;
use crate::command::{self, Command};
use crate::model::{Party, Settings};
use crate::refusal::{Refusal, Remedy};
use crate::rules::{DEFAULT_RULES, State};
use crate::store::{Bytes, Change, Finish, Folder, JournalEntry};
use crate::words::Setting;

macro_rules! saves {
    ($($file:literal),*) => { [$(($file, include_str!(concat!("../../saves/", $file)))),*] };
}

const EXAMPLE: [(&str, &str); 8] = saves!(
    "party.ron",
    "blutar.ron",
    "isolde.ron",
    "durgan.ron",
    "pip.ron",
    "hob.ron",
    "bess.ron",
    "hoard.ron"
);

const PARTY_VARIABLE: &str = "PACKMULE_PARTY";

/// The folder that was named, here or in the environment, else this one if it holds a party, else the user's default party.
/// For a new party, an empty current folder is the one that was meant.
pub fn locate(named: Option<PathBuf>, for_new_party: bool) -> Result<Folder, Refusal> {
    let from_environment = std::env::var_os(PARTY_VARIABLE).filter(|folder| !folder.is_empty());
    if let Some(named) = named.or(from_environment.map(PathBuf::from)) {
        return Ok(Folder::new(named));
    }
    let here = Folder::new(std::env::current_dir().unwrap_or_else(|_| ".".into()));
    let is_home =
        || directories::BaseDirs::new().is_some_and(|dirs| dirs.home_dir() == here.path());
    if here.holds_party() || (for_new_party && here.is_vacant() && !is_home()) {
        return Ok(here);
    }
    let dirs = directories::ProjectDirs::from("", "", "packmule");
    dirs.map(|dirs| Folder::new(dirs.data_dir().join("party")))
        .ok_or_else(|| {
            Refusal::new("There is no home folder to keep a party in.")
                .with_remedy(Remedy::NameFolder)
        })
}

/// What a new party starts as.
#[derive(Clone, Debug, Default)]
pub struct Seed {
    pub name: Option<String>,
    pub rules: Option<String>,
    pub example: bool,
}

impl Seed {
    pub(super) fn blank_party() -> Party {
        Party {
            settings: Settings {
                name: "The party".to_string(),
                rules: DEFAULT_RULES.to_string(),
                ..Settings::default()
            },
            ..Party::default()
        }
    }
}

pub fn create(folder: &Folder, seed: &Seed, dry_run: bool) -> Result<State, Refusal> {
    refuse_if_taken(folder)?;
    let files = EXAMPLE
        .iter()
        .filter(|_| seed.example)
        .map(|(file, text)| (file.to_string(), Ok(Bytes::from(text.as_bytes()))));
    let contents = Contents::new(files.collect(), None);
    let state = match seed.example {
        true => contents
            .state(None)
            .map_err(|broken| crate::text::join(broken, "\n"))?,
        false => State::new(Seed::blank_party(), None)?,
    };
    let name = seed.name.iter().map(|name| Command::Party {
        keys: vec![Setting::new("name", name)],
    });
    let rules = seed.rules.iter().map(|id| Command::Rules {
        id: Some(id.clone()),
        options: Vec::new(),
    });
    let state = command::apply(&state, &name.chain(rules).collect::<Vec<_>>(), false)?.state;
    let contents = Revision::of(&contents, &state.party)?.contents;
    let new_file = |(file, bytes): (String, Result<Bytes, String>)| Change {
        file,
        before: None,
        after: bytes.ok(),
        mode: None,
    };
    let entry = JournalEntry {
        said: String::new(),
        detail: String::new(),
        clock: String::new(),
        finish: Finish::Forget,
        changes: contents.files.into_iter().map(new_file).collect(),
    };
    if !dry_run {
        let lock = folder.lock().map_err(not_saved)?;
        refuse_if_taken(folder)?;
        folder.commit(&lock, entry).map_err(not_saved)?;
    }
    Ok(state)
}

fn refuse_if_taken(folder: &Folder) -> Result<(), Refusal> {
    let path: &Path = folder.path();
    if folder.holds_party() {
        let cause = format!("There is a party in {} already.", path.display());
        return Err(Refusal::new(cause).with_remedy(Remedy::NameFolder));
    }
    if !folder.is_vacant() {
        let cause = format!(
            "{} has other files in it, and a party needs an empty or new folder.",
            path.display()
        );
        return Err(Refusal::new(cause).with_remedy(Remedy::NameFolder));
    }
    Ok(())
}
