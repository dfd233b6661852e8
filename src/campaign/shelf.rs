//! The user's own parties: those kept by name in the data folder, and those opened lately.

use std::fs;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use crate::format::{self, Document, PARTY_FILE, safe_stem};
use crate::model::Settings;
use crate::order::Arrange;
use crate::refusal::Refusal;
use crate::store::{self, Folder};
use crate::text::{listed, same_name};

/// A folder on each line, the latest first.
const RECENT_FILE: &str = "recent.txt";
const MOST_RECENT: usize = 30;

/// packmule's data folder. The list of recent parties is only a convenience, so a failure to read
/// or write it is no error.
#[derive(Clone, Debug)]
pub struct Shelf {
    root: PathBuf,
}

/// A party as a list shows it.
pub struct Shelved {
    pub folder: Folder,
    /// Both are empty if its `party.ron` cannot be read.
    pub name: String,
    pub rules: String,
}

impl Shelf {
    /// `None` if the user has no home folder.
    pub fn of_user() -> Option<Self> {
        let dirs = ProjectDirs::from("", "", "packmule")?;
        Some(Self {
            root: dirs.data_dir().to_path_buf(),
        })
    }

    /// The one that opens when no other is named.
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

    fn named_folder(&self) -> PathBuf {
        self.root.join("parties")
    }

    fn recent(&self) -> Vec<PathBuf> {
        let text = fs::read_to_string(self.root.join(RECENT_FILE)).unwrap_or_default();
        text.lines().map(PathBuf::from).collect()
    }

    /// Puts a party first among the recent ones.
    pub fn note(&self, folder: &Folder) {
        let Ok(path) = folder.path().canonicalize() else {
            return;
        };
        let mut recent = self.recent();
        if recent.first() == Some(&path) {
            return;
        }
        recent.retain(|other| *other != path && other.exists());
        recent.insert(0, path);
        let lines = recent.iter().filter_map(|path| path.to_str());
        let text = lines.take(MOST_RECENT).collect::<Vec<_>>().join("\n") + "\n";
        // Another packmule may be reading the list, so it is replaced whole.
        let draft = self.root.join(format!(".recent-{}", std::process::id()));
        let _ = fs::create_dir_all(&self.root)
            .and_then(|()| fs::write(&draft, text))
            .and_then(|()| fs::rename(&draft, self.root.join(RECENT_FILE)));
    }

    /// The recent ones, the latest first, and then the rest of the data folder's.
    pub fn parties(&self) -> Vec<Shelved> {
        let entries = fs::read_dir(self.named_folder()).into_iter().flatten();
        let mut named: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        named.arrange_by(Ord::cmp);
        let default = self.default_party().path().to_path_buf();

        let mut parties: Vec<Shelved> = Vec::new();
        for path in [self.recent(), vec![default], named].concat() {
            if let Ok(path) = path.canonicalize()
                && Folder::new(&path).holds_party()
                && parties.iter().all(|known| known.folder.path() != path)
            {
                parties.push(Shelved::at(path));
            }
        }
        parties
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

impl Shelved {
    fn at(path: PathBuf) -> Self {
        let settings = read_settings(&path).unwrap_or_default();
        Self {
            folder: Folder::new(path),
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
