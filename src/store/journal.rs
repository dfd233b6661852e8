//! A commit that is all or nothing across several files.
//!
//! Every new file is staged first, so a full disk stops the commit before anything has changed.
//! Then one rename puts a journal entry in place, with each file's bytes before and after: that
//! is the moment of commit. The staged files are renamed over the saves, and the entry becomes
//! history. Whoever next finds an entry still in place finishes it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::{Change, Finish, Folder, JournalEntry, Lock, Snapshot, disk};

/// Ends the name of a file that an interrupted commit would have written over a later edit.
pub const ASIDE: &str = ".unsaved";
const PENDING: &str = "pending";
/// The journal's name in a snapshot, where it stands only if it is damaged.
pub const PENDING_PATH: &str = ".packmule/pending";

/// A change that is ready to be made with one rename or removal.
struct Staged {
    new: Option<PathBuf>,
    target: PathBuf,
}

impl Staged {
    fn install(&self) -> io::Result<()> {
        self.new.as_ref().map_or_else(
            || disk::remove(&self.target),
            |new| disk::rename(new, &self.target),
        )
    }
}

impl Folder {
    pub(super) fn has_unfinished_commit(&self) -> bool {
        self.hidden(PENDING).exists()
    }

    pub(super) fn has_damaged_journal(&self) -> bool {
        JournalEntry::read(&self.hidden(PENDING))
            .is_err_and(|error| error.kind() == io::ErrorKind::InvalidData)
    }

    /// An error means that nothing has changed. After the moment of commit a failure is only a
    /// warning, which is returned: readers see the change, and the next one that can finishes it.
    pub fn commit(&self, _lock: &Lock, mut entry: JournalEntry) -> io::Result<Option<io::Error>> {
        for change in &mut entry.changes {
            let path = self.root.join(&change.file);
            if let Some(locked) = [&self.root, &path]
                .into_iter()
                .find(|path| disk::is_read_only(path))
            {
                return Err(io::Error::other(format!(
                    "{} is read-only",
                    locked.display()
                )));
            }
            change.mode = disk::mode(&path).or(change.mode);
        }
        let (pending, draft) = (self.hidden(PENDING), self.hidden("draft"));
        let staged = self.stage(&entry.changes)?;
        let begun = entry
            .write(&draft)
            .and_then(|()| self.still_as_read(&entry))
            .and_then(|()| disk::rename(&draft, &pending));
        let first = begun
            .and_then(|()| disk::flush_folder(&self.hidden("")))
            .and_then(|()| staged.first().map_or(Ok(()), Staged::install));
        if let Err(error) = first {
            // No save has been touched, so withdrawing the entry is a clean failure.
            if !pending.exists() || disk::remove(&pending).is_ok() {
                discard(
                    staged
                        .iter()
                        .filter_map(|staged| staged.new.as_ref())
                        .chain([&draft]),
                );
                return Err(error);
            }
            return Ok(Some(error));
        }
        let warning = self.finish(&staged, 1, entry.finish).err();
        if let (None, Finish::Record(id)) = (&warning, entry.finish) {
            // An entry that cannot be packed only takes up room.
            let _ = self.history().pack(id, &entry);
        }
        Ok(warning)
    }

    /// An editor takes no lock, so the files are looked at once more at the last moment.
    fn still_as_read(&self, entry: &JournalEntry) -> io::Result<()> {
        let is_edited = |change: &&Change| {
            super::read_limited(&self.root.join(&change.file))
                .ok()
                .as_deref()
                != change.before.as_deref()
        };
        let edited = entry.changes.iter().find(is_edited);
        edited.map_or(Ok(()), |change| {
            Err(io::Error::new(
                io::ErrorKind::Interrupted,
                format!("{} was edited just now", change.file),
            ))
        })
    }

    fn stage(&self, changes: &[Change]) -> io::Result<Vec<Staged>> {
        let mut staged: Vec<Staged> = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            let path = self.root.join(&change.file);
            let Some(after) = &change.after else {
                staged.push(Staged {
                    new: None,
                    target: path,
                });
                continue;
            };
            // A link is written through, from beside its target, which may be on another disk.
            let target = if path.is_symlink() {
                fs::canonicalize(&path)?
            } else {
                path.clone()
            };
            let new = if target == path {
                self.hidden(&format!("new-{index}"))
            } else {
                target.with_file_name(format!(".{}.new", change.file))
            };
            staged.push(Staged {
                new: Some(new.clone()),
                target,
            });
            if let Err(error) = disk::write(&new, &[after], change.mode) {
                discard(staged.iter().filter_map(|staged| staged.new.as_ref()));
                return Err(error);
            }
        }
        Ok(staged)
    }

    fn finish(&self, staged: &[Staged], installed: usize, finish: Finish) -> io::Result<()> {
        staged
            .iter()
            .skip(installed)
            .try_for_each(Staged::install)?;
        let folders: std::collections::BTreeSet<&Path> = staged
            .iter()
            .filter_map(|staged| staged.target.parent())
            .chain([self.path()])
            .collect();
        folders.into_iter().try_for_each(disk::flush_folder)?;
        let pending = self.hidden(PENDING);
        match finish {
            Finish::Record(id) => self.history().record(id, &pending),
            Finish::Mark(id, mark) => self
                .history()
                .mark(id, mark)
                .and_then(|()| disk::remove(&pending)),
            Finish::Forget => disk::remove(&pending),
        }
    }

    /// The entry in place, as what is left to do. A file that has since been edited keeps the
    /// edit, and what the commit meant to write is set beside it.
    fn unfinished(&self, snapshot: &Snapshot) -> io::Result<JournalEntry> {
        let mut entry = JournalEntry::read(&self.hidden(PENDING))?;
        let left_to_do = |change: Change| match snapshot.get(&change.file).cloned().transpose() {
            Ok(now) if now == change.after => None,
            Ok(now) if now == change.before => Some(change),
            _ => {
                let after = change
                    .after
                    .unwrap_or_else(|| b"// This carrier was being removed.\n"[..].into());
                let free = (1..)
                    .map(|copy| format!("{}.{copy}{ASIDE}", change.file))
                    .find(|name| {
                        snapshot
                            .get(name)
                            .is_none_or(|kept| kept.as_ref() == Ok(&after))
                    });
                Some(Change {
                    file: free?,
                    before: None,
                    after: Some(after),
                    mode: change.mode,
                })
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
        if !self.has_unfinished_commit() || snapshot.contains_key(PENDING_PATH) {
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
