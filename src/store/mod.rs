//! The party folder as bytes: reading it whole, and changing it all or not at all.
//!
//! The hidden subfolder holds the lock, the journal and the history. The party is complete
//! without it.

mod disk;
mod entry;
mod history;
mod journal;
mod packing;

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

#[cfg(test)]
pub use disk::faults;
pub use entry::{Change, Finish, Header, JournalEntry, Mark};
pub use history::History;
pub use journal::{ASIDE, PENDING_PATH};

use crate::format::PARTY_FILE;
use crate::limits;

const HIDDEN: &str = ".packmule";

pub type Bytes = Arc<[u8]>;
/// Each file's contents by its name, or why it cannot be read.
pub type Snapshot = BTreeMap<String, Result<Bytes, String>>;

#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
    /// How long to wait for another process's lock; `None` is as long as it takes.
    patience: Option<Duration>,
}

/// Held for as long as it lives. The system releases it if the process dies.
pub struct Lock(#[expect(dead_code, reason = "closing the file releases the lock")] File);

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

    fn hidden(&self, name: &str) -> PathBuf {
        self.root.join(HIDDEN).join(name)
    }

    pub fn history(&self) -> History {
        History::new(self.hidden("history"))
    }

    pub fn holds_party(&self) -> bool {
        self.root.join(PARTY_FILE).symlink_metadata().is_ok() || self.has_unfinished_commit()
    }

    /// Hidden files, such as git's or a file manager's, do not count.
    pub fn is_vacant(&self) -> bool {
        let Ok(mut entries) = fs::read_dir(&self.root) else {
            return !self.has_unfinished_commit();
        };
        let all_hidden =
            entries.all(|entry| entry.is_ok_and(|entry| disk::is_hidden(&entry.file_name())));
        all_hidden && !self.has_unfinished_commit()
    }

    /// A free name to keep a hand-edited file under. It is not read as part of the party.
    pub fn name_for_edited(&self, file: &str) -> String {
        let mut names = (1..).map(|copy| format!("{file}.{copy}.edited"));
        names
            .find(|name| self.root.join(name).symlink_metadata().is_err())
            .unwrap_or_default()
    }

    /// The lock is a file of its own, because a save is replaced and would take its lock along.
    ///
    /// It is opened to read and write: Windows cannot lock a file that is open only for appending,
    /// and NFS gives an exclusive lock only to a writer.
    fn lock_file(&self) -> io::Result<File> {
        let path = self.hidden("lock");
        if !path.exists() {
            fs::create_dir_all(self.root.join(HIDDEN))?;
            fs::write(self.hidden(".gitignore"), "*\n")?;
        }
        match File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
        {
            // The lock may belong to another user of a shared folder, and most disks need no more.
            Err(error) if path.exists() => File::open(&path).map_err(|_| error),
            opened => opened,
        }
    }

    fn acquire(
        &self,
        file: File,
        wait: fn(&File) -> io::Result<()>,
        attempt: fn(&File) -> Result<(), TryLockError>,
    ) -> io::Result<Lock> {
        let Some(patience) = self.patience else {
            return wait(&file).map(|()| Lock(file));
        };
        let start = Instant::now();
        loop {
            match attempt(&file) {
                Ok(()) => return Ok(Lock(file)),
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if start.elapsed() > patience => {
                    return Err(io::Error::new(
                        io::ErrorKind::Interrupted,
                        "another packmule is holding the party's lock",
                    ));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            }
        }
    }

    /// Takes the lock for a change, and first finishes any that a crash left half done.
    pub fn lock(&self) -> io::Result<Lock> {
        let lock = self.acquire(self.lock_file()?, File::lock, File::try_lock)?;
        self.recover(&lock)?;
        Ok(lock)
    }

    /// The folder between two commits, never in the middle of one.
    pub fn read(&self) -> io::Result<Snapshot> {
        if self.has_unfinished_commit()
            && let Ok(_lock) = self.lock()
        {
            return self.glance();
        }
        // Where no lock can be made, the folder is read-only and nobody is writing.
        let _lock = self
            .lock_file()
            .ok()
            .map(|file| self.acquire(file, File::lock_shared, File::try_lock_shared))
            .transpose()?;
        let mut snapshot = self.glance()?;
        self.overlay_unfinished(&mut snapshot)?;
        Ok(snapshot)
    }

    /// Every byte, with no lock: timestamps can miss an edit, and these files are small.
    pub fn glance(&self) -> io::Result<Snapshot> {
        let mut snapshot = Snapshot::new();
        for entry in fs::read_dir(&self.root)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let lower = name.to_lowercase();
            if !name.starts_with('.')
                && [".ron", ".ron.txt", ASIDE]
                    .iter()
                    .any(|ending| lower.ends_with(ending))
            {
                let is_named_in_text = entry.file_name().to_str().is_some();
                let contents = if is_named_in_text {
                    read_limited(&entry.path()).map_err(|error| error.to_string())
                } else {
                    Err("its name is not text".to_string())
                };
                snapshot.insert(name, contents.map(Bytes::from));
            }
        }
        if self.has_damaged_journal() {
            snapshot.insert(PENDING_PATH.to_string(), Err("it is damaged".to_string()));
        }
        Ok(snapshot)
    }
}

/// A whole ordinary file, if it is within the size limit.
pub fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    read_up_to_limit(File::open(path)?, metadata.len())
}

pub fn read_up_to_limit(source: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let too_large = || {
        io::Error::other(format!(
            "it is over the limit of {} MiB",
            limits::FILE_BYTES >> 20
        ))
    };
    if expected > limits::FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    source
        .take(limits::FILE_BYTES + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}
