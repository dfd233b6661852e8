//! Finding a party's folder, and making a new party in one.

use std::env;
use std::path::{Path, PathBuf};

use directories::BaseDirs;

use super::contents::FolderContents;
use super::disk_errors::not_saved;
use super::recent::KnownParties;
use super::save::Save;
use crate::command::{self, Command};
use crate::model::{Party, Settings};
use crate::parse::Setting;
use crate::refusal::{Refusal, Remedy};
use crate::rules::DEFAULT_RULES;
use crate::state::State;
use crate::store::{Bytes, Change, Entry, Finish, Folder, Snapshot};
use crate::text::join;

macro_rules! saves {
    ($($file:literal),*) => { [$(($file, include_str!(concat!("../../saves/", $file)))),*] };
}

const EXAMPLE: [(&str, &str); 10] = saves!(
    "party.ron",
    "blutar.ron",
    "isolde.ron",
    "durgan.ron",
    "pip.ron",
    "hob.ron",
    "bess.ron",
    "hoard.ron",
    "rufus.ron",
    "ogre-chest.ron"
);

pub const PARTY_VARIABLE: &str = "PACKMULE_PARTY";

/// The party that was pointed to, else the user's usual one, or for a new party the default place.
pub fn locate(named: Option<PathBuf>, for_new_party: bool) -> Result<Folder, Refusal> {
    Ok(match pointed_to(named, for_new_party)? {
        Some(folder) => folder,
        None if for_new_party => known_parties()?.default_party(),
        None => known_parties()?.usual_party(),
    })
}

/// The party that was named, here or in the environment, else this folder if it holds one. For a
/// new party, an empty current folder is the one that was meant.
///
/// A name is a folder's. Only where there is no such folder is a bare one looked for among the
/// known parties.
pub fn pointed_to(named: Option<PathBuf>, for_new_party: bool) -> Result<Option<Folder>, Refusal> {
    let from_environment = || env::var_os(PARTY_VARIABLE).filter(|name| !name.is_empty());
    if let Some(named) = named.or_else(|| from_environment().map(PathBuf::from)) {
        let folder = Folder::new(&named);
        if !for_new_party
            && is_bare_name(&named)
            && !named.is_dir()
            && let Some(known) = KnownParties::for_user()
        {
            return Ok(known.find(&named.to_string_lossy())?.or(Some(folder)));
        }
        return Ok(Some(folder));
    }
    let here = Folder::new(env::current_dir().unwrap_or_else(|_| ".".into()));
    let is_meant = here.holds_party() || (for_new_party && here.is_vacant() && !is_home(&here));
    Ok(is_meant.then_some(here))
}

pub fn known_parties() -> Result<KnownParties, Refusal> {
    KnownParties::for_user().ok_or_else(|| {
        Refusal::new("There is no home folder to keep a party in.").with_remedy(Remedy::NameFolder)
    })
}

/// `stair`, and not `./stair` or `games/stair`.
pub fn is_bare_name(path: &Path) -> bool {
    path.file_name() == Some(path.as_os_str())
}

fn is_home(folder: &Folder) -> bool {
    BaseDirs::new().is_some_and(|dirs| dirs.home_dir() == folder.path())
}

/// What a new party starts as.
#[derive(Clone, Debug, Default)]
pub struct Seed {
    pub name: Option<String>,
    pub rules: Option<String>,
    pub example: bool,
}

impl Seed {
    /// What makes the blank or the example party into this one.
    fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::new();
        if let Some(name) = &self.name {
            commands.push(Command::Party {
                keys: vec![Setting::new("name", name)],
            });
        }
        if let Some(id) = &self.rules {
            commands.push(Command::Rules {
                id: Some(id.clone()),
                options: Vec::new(),
            });
        }
        commands
    }
}

pub fn blank_party() -> Party {
    Party {
        settings: Settings {
            name: "The party".to_string(),
            rules: DEFAULT_RULES.to_string(),
            ..Settings::default()
        },
        ..Party::default()
    }
}

fn example_contents() -> FolderContents {
    let mut files = Snapshot::new();
    for (file, text) in EXAMPLE {
        files.insert(file.to_string(), Ok(Bytes::from(text.as_bytes())));
    }
    FolderContents::new(files, None)
}

pub fn create(folder: &Folder, seed: &Seed, dry_run: bool) -> Result<State, Refusal> {
    refuse_if_taken(folder)?;
    let mut contents = FolderContents::default();
    let start = if seed.example {
        contents = example_contents();
        contents.state(None).map_err(|broken| join(broken, "\n"))?
    } else {
        State::new(blank_party(), None)?
    };
    let state = command::apply(&start, &seed.commands(), false)?.state;
    let files = Save::new(&contents, &state.party)?.contents.files;
    if !dry_run {
        let lock = folder.lock().map_err(not_saved)?;
        // Another packmule may have made a party here while this one waited for the lock.
        refuse_if_taken(folder)?;
        folder
            .commit(&lock, first_entry(files))
            .map_err(not_saved)?;
    }
    Ok(state)
}

/// The commit that makes these files in an empty folder. It cannot be undone.
fn first_entry(files: Snapshot) -> Entry {
    let mut changes = Vec::new();
    for (file, bytes) in files {
        changes.push(Change {
            file,
            before: None,
            after: bytes.ok(),
            mode: None,
        });
    }
    Entry {
        said: String::new(),
        detail: String::new(),
        clock: String::new(),
        by: None,
        public: None,
        idle_seconds: None,
        finish: Finish::Forget,
        changes,
    }
}

fn refuse_if_taken(folder: &Folder) -> Result<(), Refusal> {
    let path = folder.path().display();
    let cause = if folder.holds_party() {
        format!("There is a party in {path} already.")
    } else if !folder.is_vacant() {
        format!("{path} has other files in it, and a party needs an empty or new folder.")
    } else {
        return Ok(());
    };
    Err(Refusal::new(cause).with_remedy(Remedy::NameFolder))
}
