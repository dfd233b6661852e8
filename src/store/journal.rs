//! A commit that is all or nothing across several files.
//!
//! Every new file is staged first, so a full disk stops the commit before anything has changed.
//! Then one rename puts a journal entry in place, with each file's bytes before and after: that
//! is the moment of commit. The staged files are renamed over the saves, and the entry becomes
//! history. Whoever next finds an entry still in place finishes it.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Bytes, Folder, Lock, Mark, Snapshot, disk};

/// Ends the name of a file that an interrupted commit would have written over a later edit.
pub const ASIDE: &str = ".unsaved";
const PENDING: &str = "pending";

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub file: String,
    /// `None` is no such file.
    pub before: Option<Bytes>,
    pub after: Option<Bytes>,
    /// Its permissions, so that a file that is brought back has them again.
    pub mode: Option<u32>,
}

impl Change {
    pub fn reversed(self) -> Self {
        Self { before: self.after, after: self.before, ..self }
    }
}

/// What a finished commit does to the history.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Finish {
    Forget,
    Record(u64),
    Mark(u64, Mark),
}

/// An entry's first line, in JSON. The bytes of its changes follow, each before and then after.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub said: String,
    /// The game's time.
    pub clock: String,
    finish: Finish,
    files: Vec<FileHeader>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct FileHeader {
    name: String,
    before: Option<u64>,
    after: Option<u64>,
    mode: Option<u32>,
}

impl Header {
    pub(super) fn read(reader: &mut impl BufRead) -> io::Result<Self> {
        let mut line = String::new();
        reader.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }

    pub fn touches(&self, file: &str) -> bool {
        self.files.iter().any(|touched| touched.name == file)
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub said: String,
    pub clock: String,
    pub finish: Finish,
    pub changes: Vec<Change>,
}

impl Entry {
    pub(super) fn read(path: &Path) -> io::Result<Self> {
        let mut reader = BufReader::new(File::open(path)?);
        let Header { said, clock, finish, files } = Header::read(&mut reader)?;
        let damaged = || io::Error::other(format!("{} is damaged", path.display()));
        let mut bytes = |length: Option<u64>| -> io::Result<Option<Bytes>> {
            let Some(length) = length else { return Ok(None) };
            let mut bytes = Vec::new();
            (reader.by_ref().take(length).read_to_end(&mut bytes)? as u64 == length)
                .then(|| Some(bytes.into()))
                .ok_or_else(damaged)
        };
        let mut changes = Vec::new();
        for FileHeader { name, before, after, mode } in files {
            if Path::new(&name).file_name().is_none_or(|plain| *plain != *name) {
                return Err(damaged());
            }
            changes.push(Change { file: name, before: bytes(before)?, after: bytes(after)?, mode });
        }
        Ok(Self { said, clock, finish, changes })
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        let length = |bytes: &Option<Bytes>| bytes.as_ref().map(|bytes| bytes.len() as u64);
        let file = |change: &Change| FileHeader {
            name: change.file.clone(),
            before: length(&change.before),
            after: length(&change.after),
            mode: change.mode,
        };
        let header = Header {
            said: self.said.clone(),
            clock: self.clock.clone(),
            finish: self.finish,
            files: self.changes.iter().map(file).collect(),
        };
        let header = serde_json::to_string(&header)? + "\n";
        let bodies =
            self.changes.iter().flat_map(|change| [&change.before, &change.after]).flatten().map(|bytes| &bytes[..]);
        // The entry is as private as the most private file in it.
        let mode = self.changes.iter().filter_map(|change| change.mode).reduce(|a, b| a & b).map(|mode| mode | 0o600);
        disk::write(path, &[header.as_bytes()].into_iter().chain(bodies).collect::<Vec<_>>(), mode)
    }
}

/// A change that is ready to be made with one rename or removal.
struct Staged {
    new: Option<PathBuf>,
    target: PathBuf,
}

impl Staged {
    fn install(&self) -> io::Result<()> {
        self.new.as_ref().map_or_else(|| disk::remove(&self.target), |new| disk::rename(new, &self.target))
    }
}

impl Folder {
    pub(super) fn has_unfinished_commit(&self) -> bool {
        self.hidden(PENDING).exists()
    }

    /// An error means that nothing has changed. After the moment of commit a failure is only a
    /// warning, which is returned: readers see the change, and the next one that can finishes it.
    pub fn commit(&self, _lock: &Lock, mut entry: Entry) -> io::Result<Option<io::Error>> {
        for change in &mut entry.changes {
            let path = self.root.join(&change.file);
            if let Some(locked) = [&self.root, &path]
                .into_iter()
                .find(|path| fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly()))
            {
                return Err(io::Error::other(format!("{} is read-only", locked.display())));
            }
            change.mode = disk::mode(&path).or(change.mode);
        }
        let (pending, draft) = (self.hidden(PENDING), self.hidden("draft"));
        let staged = self.stage(&entry.changes)?;
        let begun =
            entry.write(&draft).and_then(|()| self.still_as_read(&entry)).and_then(|()| disk::rename(&draft, &pending));
        let first = begun
            .and_then(|()| disk::flush_folder(&self.hidden("")))
            .and_then(|()| staged.first().map_or(Ok(()), Staged::install));
        if let Err(error) = first {
            // No save has been touched, so withdrawing the entry is a clean failure.
            if !pending.exists() || disk::remove(&pending).is_ok() {
                discard(staged.iter().filter_map(|staged| staged.new.as_ref()).chain([&draft]));
                return Err(error);
            }
            return Ok(Some(error));
        }
        Ok(self.finish(&staged, 1, entry.finish).err())
    }

    /// An editor takes no lock, so the files are looked at once more at the last moment.
    fn still_as_read(&self, entry: &Entry) -> io::Result<()> {
        let is_edited = |change: &&Change| {
            super::read_limited(&self.root.join(&change.file)).ok().as_deref() != change.before.as_deref()
        };
        let edited = entry.changes.iter().find(is_edited);
        edited.map_or(Ok(()), |change| {
            Err(io::Error::new(io::ErrorKind::Interrupted, format!("{} was edited just now", change.file)))
        })
    }

    fn stage(&self, changes: &[Change]) -> io::Result<Vec<Staged>> {
        let mut staged: Vec<Staged> = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            let path = self.root.join(&change.file);
            let Some(after) = &change.after else {
                staged.push(Staged { new: None, target: path });
                continue;
            };
            // A link is written through, from beside its target, which may be on another disk.
            let target = if path.is_symlink() { fs::canonicalize(&path)? } else { path.clone() };
            let new = if target == path {
                self.hidden(&format!("new-{index}"))
            } else {
                target.with_file_name(format!(".{}.new", change.file))
            };
            staged.push(Staged { new: Some(new.clone()), target });
            if let Err(error) = disk::write(&new, &[after], change.mode) {
                discard(staged.iter().filter_map(|staged| staged.new.as_ref()));
                return Err(error);
            }
        }
        Ok(staged)
    }

    fn finish(&self, staged: &[Staged], installed: usize, finish: Finish) -> io::Result<()> {
        staged.iter().skip(installed).try_for_each(Staged::install)?;
        let folders: std::collections::BTreeSet<&Path> =
            staged.iter().filter_map(|staged| staged.target.parent()).chain([self.path()]).collect();
        folders.into_iter().try_for_each(disk::flush_folder)?;
        let pending = self.hidden(PENDING);
        match finish {
            Finish::Record(id) => self.history().record(id, &pending),
            Finish::Mark(id, mark) => self.history().mark(id, mark).and_then(|()| disk::remove(&pending)),
            Finish::Forget => disk::remove(&pending),
        }
    }

    /// The entry in place, as what is left to do. A file that has since been edited keeps the
    /// edit, and what the commit meant to write is set beside it.
    fn unfinished(&self, snapshot: &Snapshot) -> io::Result<Entry> {
        let mut entry = Entry::read(&self.hidden(PENDING))?;
        let left_to_do = |change: Change| match snapshot.get(&change.file).cloned().transpose() {
            Ok(now) if now == change.after => None,
            Ok(now) if now == change.before => Some(change),
            _ => {
                let after = change.after.unwrap_or_else(|| b"// This carrier was being removed.\n"[..].into());
                let free = (1..)
                    .map(|copy| format!("{}.{copy}{ASIDE}", change.file))
                    .find(|name| snapshot.get(name).is_none_or(|kept| kept.as_ref() == Ok(&after)));
                Some(Change { file: free?, before: None, after: Some(after), mode: change.mode })
            }
        };
        entry.changes = entry.changes.into_iter().filter_map(left_to_do).collect();
        Ok(entry)
    }

    pub(super) fn recover(&self, _lock: &Lock) -> io::Result<()> {
        if !self.has_unfinished_commit() {
            return Ok(());
        }
        let entry = self.unfinished(&self.glance()?)?;
        self.finish(&self.stage(&entry.changes)?, 0, entry.finish)
    }

    /// For a reader that cannot finish the commit: the folder as it will be.
    pub(super) fn overlay_unfinished(&self, snapshot: &mut Snapshot) -> io::Result<()> {
        if !self.has_unfinished_commit() {
            return Ok(());
        }
        for change in self.unfinished(snapshot)?.changes {
            match change.after {
                Some(after) => snapshot.insert(change.file, Ok(after)),
                None => snapshot.remove(&change.file),
            };
        }
        Ok(())
    }
}

/// Leftovers are harmless, and are written over by the next commit.
fn discard<'a>(paths: impl Iterator<Item = &'a PathBuf>) {
    for path in paths {
        let _ = disk::remove(path);
    }
}
