//! A party's folder, as the rest of the program uses it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::commit::Committer;
use super::disk;
use super::entry::Entry;
use super::history::History;
use super::lock::{self, Lock, LockFor};
use super::snapshot::{self, PENDING_PATH, Snapshot};
use crate::format::PARTY_FILE;

/// A party that someone else hosts has a folder too, with this file in place of the saves.
pub const LINK_FILE: &str = "link.json";

const HIDDEN: &str = ".packmule";

/// The place where a party is kept, or is to be. It knows files as bytes, not what they mean.
///
/// It is only a path: it keeps nothing open and remembers nothing, so any number of processes can
/// have one. A writer takes [`Self::lock`], reads with [`Self::glance`] and calls [`Self::commit`].
/// A reader calls [`Self::read`], and sees each commit wholly or not at all, even after a crash.
///
/// The lock binds only packmules on one machine. An editor or a sync tool can change any file at
/// any time; a commit looks for that just before it takes effect, which leaves a very short gap.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
    /// How long to wait for another process's lock; `None` is as long as it takes.
    patience: Option<Duration>,
}

impl Folder {
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self {
            root: root.into(),
            patience: None,
        }
    }

    pub fn impatient(self, patience: Duration) -> Self {
        Self {
            patience: Some(patience),
            ..self
        }
    }

    pub fn path(&self) -> &Path {
        &self.root
    }

    fn hidden(&self) -> PathBuf {
        self.root.join(HIDDEN)
    }

    pub fn history(&self) -> History {
        History::new(self.hidden().join("history"))
    }

    fn committer(&self) -> Committer<'_> {
        Committer {
            root: &self.root,
            hidden: self.hidden(),
            history: self.history(),
        }
    }

    /// A party counts from the moment of its first commit, before any file of it is in place.
    pub fn holds_party(&self) -> bool {
        self.has_file(PARTY_FILE) || self.committer().is_unfinished() || self.is_joined()
    }

    /// Whether it stands for a party that someone else hosts.
    pub fn is_joined(&self) -> bool {
        self.has_file(LINK_FILE) && !self.has_file(PARTY_FILE)
    }

    /// Whether the folder has this file. A broken link counts as one.
    fn has_file(&self, file: &str) -> bool {
        self.root.join(file).symlink_metadata().is_ok()
    }

    /// Whether the folder is empty, apart from hidden files such as git's or a file manager's.
    pub fn is_vacant(&self) -> bool {
        if self.committer().is_unfinished() {
            return false;
        }
        let Ok(mut entries) = fs::read_dir(&self.root) else {
            return true;
        };
        entries.all(|entry| entry.is_ok_and(|entry| disk::is_hidden(&entry.file_name())))
    }

    /// A free name to keep a hand-edited file under. It is not read as part of the party.
    pub fn name_for_edited(&self, file: &str) -> String {
        let mut names = (1..).map(|copy| format!("{file}.{copy}.edited"));
        names.find(|name| !self.has_file(name)).unwrap_or_default()
    }

    /// Takes the lock for a change, and first finishes any that a crash left half done.
    pub fn lock(&self) -> io::Result<Lock> {
        let file = lock::open_file(&self.hidden())?;
        let lock = lock::acquire(file, LockFor::Writing, self.patience)?;
        self.committer().recover()?;
        Ok(lock)
    }

    /// An error means that nothing has changed. After the moment of commit a failure is only a
    /// warning, which is returned: readers see the change, and the next one that can finishes it.
    pub fn commit(&self, _lock: &Lock, entry: Entry) -> io::Result<Option<io::Error>> {
        self.committer().commit(entry)
    }

    /// The folder between two commits, never in the middle of one.
    pub fn read(&self) -> io::Result<Snapshot> {
        let journal = self.committer();
        if journal.is_unfinished()
            && let Ok(_lock) = self.lock()
        {
            return self.glance();
        }
        let _lock = match lock::open_file(&self.hidden()) {
            Ok(file) => Some(lock::acquire(file, LockFor::Reading, self.patience)?),
            // Where no lock can be made, the folder is read-only and nobody is writing.
            Err(_) => None,
        };
        let mut snapshot = self.glance()?;
        if journal.is_unfinished() && !snapshot.contains_key(PENDING_PATH) {
            journal.overlay(&mut snapshot)?;
        }
        Ok(snapshot)
    }

    /// Reads every file whole, with no lock. Timestamps can miss an edit, and the files are small.
    pub fn glance(&self) -> io::Result<Snapshot> {
        let mut snapshot = snapshot::read_files(&self.root)?;
        if self.committer().is_damaged() {
            snapshot.insert(PENDING_PATH.to_string(), Err("it is damaged".to_string()));
        }
        Ok(snapshot)
    }
}
