//! The changes that have been made, for undo and the log.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use super::disk;
use super::entry::{Entry, Header, Mark};
use crate::limits;

/// How many entries each folder of the history holds.
const BATCH: u64 = 100;

/// Finished journal entries, one file each, numbered from 1 in the order of their commits.
///
/// It is a line that only grows. Undoing a change adds no entry and removes none: it is a commit
/// of its own that renames the entry's file, from `7.done` to `7.undone-9`. So any entry can be
/// undone or done again, and which one should be is the caller's choice.
///
/// Entries are kept in batches, folders of a hundred, so that finding the newest never lists them
/// all. An entry needs nothing outside its batch. Old batches are thrown away whole, once there
/// are [`limits::HISTORY`] newer entries.
///
/// Nothing is cached, since other processes add to it too. The party does not depend on it: it may
/// be deleted, and an entry may be damaged, at the cost of only undo and the log.
#[derive(Clone, Debug)]
pub struct History {
    root: PathBuf,
}

impl History {
    pub(super) fn new(root: PathBuf) -> Self {
        Self { root }
    }

    fn batch(&self, batch: u64) -> PathBuf {
        self.root.join(batch.to_string())
    }

    fn path(&self, id: u64, mark: Mark) -> PathBuf {
        self.batch(id / BATCH).join(match mark {
            Mark::Done => format!("{id}.done"),
            Mark::Undone(newest) => format!("{id}.undone-{newest}"),
        })
    }

    /// The numbers of the batches, oldest first.
    fn batches(&self) -> Vec<u64> {
        let names = disk::names_in(&self.root);
        let mut batches: Vec<u64> = names.iter().filter_map(|name| name.parse().ok()).collect();
        batches.sort();
        batches
    }

    /// The number and mark of each entry in a batch, oldest first.
    fn in_batch(&self, batch: u64) -> Vec<(u64, Mark)> {
        let names = disk::names_in(&self.batch(batch));
        let mut entries: Vec<_> = names.iter().filter_map(|name| id_and_mark(name)).collect();
        entries.sort_by_cached_key(|(id, _)| *id);
        entries
    }

    pub fn newest_first(&self) -> impl Iterator<Item = (u64, Mark)> + '_ {
        self.batches()
            .into_iter()
            .rev()
            .flat_map(|batch| self.in_batch(batch).into_iter().rev())
    }

    /// The number of the newest entry, or 0 if there is no history.
    pub fn newest(&self) -> u64 {
        self.newest_first().next().map_or(0, |(id, _)| id)
    }

    pub fn mark_of(&self, id: u64) -> Option<Mark> {
        self.in_batch(id / BATCH)
            .into_iter()
            .find(|(known, _)| *known == id)
            .map(|(_, mark)| mark)
    }

    pub fn header(&self, id: u64, mark: Mark) -> io::Result<Header> {
        Header::read(&mut BufReader::new(File::open(self.path(id, mark))?))
    }

    pub fn entry(&self, id: u64, mark: Mark) -> io::Result<Entry> {
        Entry::read(&self.path(id, mark))
    }

    /// Moves the file at `entry` into the history.
    pub(super) fn record(&self, id: u64, entry: &Path) -> io::Result<()> {
        disk::make_folder(&self.batch(id / BATCH))?;
        disk::rename(entry, &self.path(id, Mark::Done))?;
        if id.is_multiple_of(BATCH) {
            self.throw_away_batches_before(id.saturating_sub(limits::HISTORY) / BATCH);
        }
        Ok(())
    }

    fn throw_away_batches_before(&self, oldest_kept: u64) {
        for batch in self.batches() {
            if batch < oldest_kept {
                // Old history that cannot be removed only takes up room.
                let _ = fs::remove_dir_all(self.batch(batch));
            }
        }
    }

    /// Replaces a recorded entry by a smaller one that says the same, if it is large.
    pub(super) fn pack(&self, id: u64, entry: &Entry) -> io::Result<()> {
        let batch = self.batch(id / BATCH);
        let draft = batch.join("draft");
        if entry.write_packed(&draft, &batch)? {
            disk::rename(&draft, &self.path(id, Mark::Done))?;
        }
        Ok(())
    }

    /// Which of these files packmule wrote most recently, if any.
    pub fn last_saved<'a>(&self, files: &[&'a str]) -> Option<&'a str> {
        for (id, mark) in self.newest_first() {
            if let Ok(header) = self.header(id, mark)
                && let Some(file) = files.iter().find(|file| header.touches(file))
            {
                return Some(file);
            }
        }
        None
    }

    pub(super) fn mark(&self, id: u64, mark: Mark) -> io::Result<()> {
        match self.mark_of(id) {
            Some(now) if now != mark => disk::rename(&self.path(id, now), &self.path(id, mark)),
            _ => Ok(()),
        }
    }
}

/// What the name of an entry's file says. `None` for any other file in a batch.
fn id_and_mark(file: &str) -> Option<(u64, Mark)> {
    let (id, ending) = file.split_once('.')?;
    let mark = match ending {
        "done" => Mark::Done,
        _ => Mark::Undone(ending.strip_prefix("undone-")?.parse().ok()?),
    };
    Some((id.parse().ok()?, mark))
}
