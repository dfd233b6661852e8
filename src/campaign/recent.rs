//! The user's own parties: those kept by name in the data folder, and those opened lately.

use std::fs;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

use crate::format::{self, Document, PARTY_FILE, safe_stem};
use crate::model::Settings;
use crate::refusal::Refusal;
use crate::store::{self, Folder, LINK_FILE};
use crate::text::{listed, same_name};

/// The parties that were opened in the app: a folder on each line, the latest first.
const RECENT_FILE: &str = "recent.txt";
/// Likewise, those that the shell made under a bare name. Making one does not make it the usual one.
const MADE_FILE: &str = "made.txt";
/// Where the app was left in each party: a place, a tab and a folder on each line.
const PLACES_FILE: &str = "places.txt";
const MOST_RECENT: usize = 30;

/// packmule's data folder. The lists of parties are only a convenience, so a failure to read
/// or write one is no error.
#[derive(Clone, Debug)]
pub struct KnownParties {
    root: PathBuf,
}

/// A party as a list shows it.
pub struct KnownParty {
    pub folder: Folder,
    /// Both are empty if its `party.ron` cannot be read.
    pub name: String,
    pub rules: String,
}

/// What is kept of a party that someone else hosts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joined {
    pub link: String,
    pub name: String,
    pub rules: String,
}

impl Joined {
    pub fn read(folder: &Folder) -> Option<Self> {
        let bytes = fs::read(folder.path().join(LINK_FILE)).ok()?;
        serde_json::from_slice(&bytes)
            .ok()
            .filter(|_| folder.is_joined())
    }
}

impl KnownParties {
    /// `None` if the user has no home folder.
    pub fn for_user() -> Option<Self> {
        let dirs = ProjectDirs::from("", "", "packmule")?;
        Some(Self {
            root: dirs.data_dir().to_path_buf(),
        })
    }

    /// The one that is meant when no other is named: the last that the app opened, of those that
    /// are still there.
    pub fn usual_party(&self) -> Folder {
        let mut recent = self.list(RECENT_FILE).into_iter().map(Folder::new);
        recent
            .find(Folder::holds_party)
            .unwrap_or_else(|| self.default_party())
    }

    /// Where a party goes that is given no place.
    pub fn default_party(&self) -> Folder {
        Folder::new(self.root.join("party"))
    }

    /// Where a party of this name is kept, or would be. Names that differ may have the same stem,
    /// and their folders are then numbered.
    pub fn place_for(&self, name: &str) -> Folder {
        let stem = safe_stem(name, "campaign");
        let is_anothers = |path: &Path| {
            let settings = read_settings(path);
            path.exists() && !settings.is_some_and(|own| same_name(&own.name, name.trim()))
        };
        let mut path = self.named_folder().join(&stem);
        let mut number = 1;
        while is_anothers(&path) {
            number += 1;
            path.set_file_name(format!("{stem}-{number}"));
        }
        Folder::new(path)
    }

    pub fn data_folder(&self) -> &Path {
        &self.root
    }

    fn named_folder(&self) -> PathBuf {
        self.root.join("parties")
    }

    fn list(&self, file: &str) -> Vec<PathBuf> {
        let text = fs::read_to_string(self.root.join(file)).unwrap_or_default();
        text.lines().map(PathBuf::from).collect()
    }

    pub fn note_opened(&self, folder: &Folder) {
        self.put_first(RECENT_FILE, folder);
    }

    pub fn note_made(&self, folder: &Folder) {
        self.put_first(MADE_FILE, folder);
    }

    fn put_first(&self, file: &str, folder: &Folder) {
        let Ok(path) = folder.path().canonicalize() else {
            return;
        };
        let mut recent = self.list(file);
        if recent.first() == Some(&path) {
            return;
        }
        recent.retain(|other| *other != path && other.exists());
        recent.insert(0, path);
        let lines = recent.iter().filter_map(|path| path.to_str());
        self.replace(file, lines);
    }

    pub fn place_in(&self, folder: &Folder) -> Option<String> {
        let ending = place_ending(folder)?;
        let text = fs::read_to_string(self.root.join(PLACES_FILE)).ok()?;
        let place = text.lines().find_map(|line| line.strip_suffix(&ending));
        place.map(str::to_string)
    }

    pub fn note_place(&self, folder: &Folder, place: &str) {
        let Some(ending) = place_ending(folder) else {
            return;
        };
        let text = fs::read_to_string(self.root.join(PLACES_FILE)).unwrap_or_default();
        let latest = format!("{place}{ending}");
        let others = text.lines().filter(|line| !line.ends_with(&ending));
        self.replace(PLACES_FILE, [latest.as_str()].into_iter().chain(others));
    }

    fn replace<'a>(&self, file: &str, lines: impl Iterator<Item = &'a str>) {
        let text = lines.take(MOST_RECENT).collect::<Vec<_>>().join("\n") + "\n";
        // Another packmule may be reading the list, so it is replaced whole.
        let draft = self.root.join(format!(".recent-{}", std::process::id()));
        let _ = fs::create_dir_all(&self.root)
            .and_then(|()| fs::write(&draft, text))
            .and_then(|()| fs::rename(&draft, self.root.join(file)));
    }

    /// The recent ones, the latest first, and then all others that are known.
    pub fn parties(&self) -> Vec<KnownParty> {
        let entries = fs::read_dir(self.named_folder()).into_iter().flatten();
        let mut named: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        named.sort();
        let default = self.default_party().path().to_path_buf();

        let mut parties: Vec<KnownParty> = Vec::new();
        for path in [
            self.list(RECENT_FILE),
            vec![default],
            self.list(MADE_FILE),
            named,
        ]
        .concat()
        {
            if let Ok(path) = path.canonicalize()
                && Folder::new(&path).holds_party()
                && parties.iter().all(|known| known.folder.path() != path)
            {
                parties.push(KnownParty::at(path));
            }
        }
        parties
    }

    /// The usual party, if there are others that it could be taken for.
    pub fn usual_among_several(&self) -> Option<KnownParty> {
        let usual = self.usual_party();
        let is_one_of_several = usual.holds_party() && self.parties().len() > 1;
        is_one_of_several.then(|| KnownParty::at(usual.path().to_path_buf()))
    }

    /// The one that is so called, or whose folder is.
    pub fn find(&self, name: &str) -> Result<Option<Folder>, Refusal> {
        let mut found = self.parties();
        found.retain(|party| same_name(&party.name, name) || same_name(&party.folder_name(), name));
        if found.len() > 1 {
            let paths = found.iter().map(|party| party.folder.path().display());
            let paths = listed(paths, "or");
            return Err(format!("`{name}` could be {paths}. Give the folder.").into());
        }
        Ok(found.pop().map(|party| party.folder))
    }
}

impl KnownParty {
    fn at(path: PathBuf) -> Self {
        let settings = read_settings(&path).unwrap_or_default();
        let folder = Folder::new(path);
        if let Some(joined) = Joined::read(&folder) {
            return Self {
                folder,
                name: joined.name,
                rules: joined.rules,
            };
        }
        Self {
            folder,
            name: settings.name,
            rules: settings.rules,
        }
    }

    pub fn folder_name(&self) -> String {
        let name = self.folder.path().file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }
}

fn read_settings(folder: &Path) -> Option<Settings> {
    let bytes = store::read_limited(&folder.join(PARTY_FILE)).ok()?;
    let text = format::decode(PARTY_FILE, &bytes).ok()?;
    Settings::read(PARTY_FILE, &text).ok()
}

fn place_ending(folder: &Folder) -> Option<String> {
    Some(format!(
        "\t{}",
        folder.path().canonicalize().ok()?.to_str()?
    ))
}
