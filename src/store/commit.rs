//! A commit that is all or nothing across several files.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::disk;
use super::entry::{Change, Entry, Finish};
use super::history::History;
use super::snapshot::{self, ASIDE, Bytes, Snapshot};

/// Makes commits, and finishes those that were cut short.
///
/// 1. Every new file is staged, so a full disk stops the commit before anything has changed.
/// 2. One rename puts an entry in place as `pending`, with each file's bytes before and after.
///    That is the moment of commit.
/// 3. The staged files are renamed over the saves.
/// 4. The entry leaves `pending`, usually for the history.
///
/// So without `pending` the saves are whole, and with it anyone can make them whole from the entry
/// alone. Steps 3 and 4 can be repeated any number of times. There is at most one entry, since
/// whoever takes the lock finishes it first; [`Self::commit`] and [`Self::recover`] need that lock.
///
/// It cannot mend an entry that is itself damaged. That stops all changes until it is deleted.
pub struct Committer<'a> {
    pub root: &'a Path,
    pub hidden: PathBuf,
    pub history: History,
}

/// A change that is ready to be made with one rename or removal.
struct Staged {
    /// The staged file, or `None` if the target is to be removed.
    new: Option<PathBuf>,
    target: PathBuf,
}

impl Staged {
    fn install(&self) -> io::Result<()> {
        match &self.new {
            Some(new) => disk::rename(new, &self.target),
            None => disk::remove(&self.target),
        }
    }
}

impl Committer<'_> {
    fn pending(&self) -> PathBuf {
        self.hidden.join("pending")
    }

    fn draft(&self) -> PathBuf {
        self.hidden.join("draft")
    }

    pub fn is_unfinished(&self) -> bool {
        self.pending().exists()
    }

    pub fn is_damaged(&self) -> bool {
        Entry::read(&self.pending()).is_err_and(|error| error.kind() == io::ErrorKind::InvalidData)
    }

    /// A failure after the moment of commit is returned as `Ok(Some(_))`.
    pub fn commit(&self, mut entry: Entry) -> io::Result<Option<io::Error>> {
        for change in &mut entry.changes {
            let path = self.root.join(&change.file);
            refuse_if_read_only(self.root)?;
            refuse_if_read_only(&path)?;
            change.mode = disk::mode(&path).or(change.mode);
        }
        let staged = self.stage(&entry.changes)?;
        if let Err(error) = self.begin(&entry, &staged) {
            // No save has been touched, so the commit stands only if its entry cannot be withdrawn.
            if self.is_unfinished() && disk::remove(&self.pending()).is_err() {
                return Ok(Some(error));
            }
            discard(&staged);
            let _ = disk::remove(&self.draft());
            return Err(error);
        }
        if let Err(error) = self.finish(&staged, 1, entry.finish) {
            return Ok(Some(error));
        }
        if let Finish::Record(id) = entry.finish {
            // An entry that cannot be packed only takes up room.
            let _ = self.history.pack(id, &entry);
        }
        Ok(None)
    }

    fn stage(&self, changes: &[Change]) -> io::Result<Vec<Staged>> {
        let mut staged = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            let mut target = self.root.join(&change.file);
            let Some(after) = &change.after else {
                staged.push(Staged { new: None, target });
                continue;
            };
            let mut new = self.hidden.join(format!("new-{index}"));
            if target.is_symlink() {
                // A link is written through, from beside its target, which may be on another disk.
                target = fs::canonicalize(&target)?;
                new = target.with_file_name(format!(".{}.new", change.file));
            }
            let written = disk::write(&new, &[after], change.mode);
            staged.push(Staged {
                new: Some(new),
                target,
            });
            if let Err(error) = written {
                discard(&staged);
                return Err(error);
            }
        }
        Ok(staged)
    }

    /// Puts the entry in place, and installs the first file. If that rename is refused the others
    /// would be too, and it is the last failure that leaves the saves untouched.
    fn begin(&self, entry: &Entry, staged: &[Staged]) -> io::Result<()> {
        entry.write(&self.draft())?;
        self.refuse_if_edited(&entry.changes)?;
        disk::rename(&self.draft(), &self.pending())?;
        disk::flush_folder(&self.hidden)?;
        if let Some(first) = staged.first() {
            first.install()?;
        }
        Ok(())
    }

    /// An editor takes no lock, so the files are looked at once more at the last moment.
    fn refuse_if_edited(&self, changes: &[Change]) -> io::Result<()> {
        for change in changes {
            let now = disk::read_limited(&self.root.join(&change.file)).ok();
            if now.as_deref() != change.before.as_deref() {
                let cause = format!("{} was edited just now", change.file);
                return Err(io::Error::new(io::ErrorKind::Interrupted, cause));
            }
        }
        Ok(())
    }

    /// The first `installed` of `staged` are in place already.
    fn finish(&self, staged: &[Staged], installed: usize, finish: Finish) -> io::Result<()> {
        for file in staged.iter().skip(installed) {
            file.install()?;
        }
        // The renames must be on the disk before the entry that could repeat them is gone.
        let mut folders = BTreeSet::from([self.root]);
        folders.extend(staged.iter().filter_map(|file| file.target.parent()));
        for folder in folders {
            disk::flush_folder(folder)?;
        }
        match finish {
            Finish::Record(id) => self.history.record(id, &self.pending()),
            Finish::Mark(id, mark) => {
                self.history.mark(id, mark)?;
                disk::remove(&self.pending())
            }
            Finish::Forget => disk::remove(&self.pending()),
        }
    }

    /// Finishes the commit that was cut short, if there is one.
    pub fn recover(&self) -> io::Result<()> {
        if !self.is_unfinished() {
            return Ok(());
        }
        let entry = self.left_to_do(&snapshot::read_files(self.root)?)?;
        let staged = self.stage(&entry.changes)?;
        self.finish(&staged, 0, entry.finish)
    }

    /// For a reader that cannot finish the commit: makes `snapshot` the folder as it will be.
    pub fn overlay(&self, snapshot: &mut Snapshot) -> io::Result<()> {
        for change in self.left_to_do(snapshot)?.changes {
            change.apply_to(snapshot);
        }
        Ok(())
    }

    /// The entry in place, less the changes that have been made. A file that has since been edited
    /// keeps the edit, and what the commit meant to write is set beside it.
    fn left_to_do(&self, snapshot: &Snapshot) -> io::Result<Entry> {
        let entry = Entry::read(&self.pending())?;
        let mut changes = Vec::new();
        for change in entry.changes {
            match snapshot.get(&change.file).cloned().transpose() {
                Ok(now) if now == change.after => {}
                Ok(now) if now == change.before => changes.push(change),
                _ => changes.push(set_aside(change, snapshot)),
            }
        }
        Ok(Entry { changes, ..entry })
    }
}

/// The same bytes as a new file beside the one that they were meant for.
fn set_aside(change: Change, snapshot: &Snapshot) -> Change {
    const REMOVAL: &[u8] = b"// This carrier was being removed.\n";
    let after = change.after.unwrap_or_else(|| Bytes::from(REMOVAL));
    let mut names = (1..).map(|copy| format!("{}.{copy}{ASIDE}", change.file));
    // An earlier recovery that was itself cut short may have written this very file.
    let free = names.find(|name| {
        snapshot
            .get(name)
            .is_none_or(|kept| kept.as_ref() == Ok(&after))
    });
    Change {
        file: free.unwrap_or_default(),
        before: None,
        after: Some(after),
        mode: change.mode,
    }
}

fn refuse_if_read_only(path: &Path) -> io::Result<()> {
    if disk::is_read_only(path) {
        return Err(io::Error::other(format!("{} is read-only", path.display())));
    }
    Ok(())
}

/// Leftovers are harmless, and are written over by the next commit.
fn discard(staged: &[Staged]) {
    for new in staged.iter().filter_map(|file| file.new.as_ref()) {
        let _ = disk::remove(new);
    }
}
