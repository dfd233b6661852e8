//! Finished journal entries, one file each, in folders of a hundred so that finding the newest
//! never lists them all. Whether a change is undone is in its file's name.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use super::{Header, JournalEntry, Mark, disk};
use crate::limits;

const SHELF: u64 = 100;

#[derive(Clone, Debug)]
pub struct History {
    root: PathBuf,
}

impl History {
    pub(super) fn new(root: PathBuf) -> Self {
        Self { root }
    }

    fn shelf(&self, shelf: u64) -> PathBuf {
        self.root.join(shelf.to_string())
    }

    fn path(&self, id: u64, mark: Mark) -> PathBuf {
        self.shelf(id / SHELF).join(match mark {
            Mark::Done => format!("{id}.done"),
            Mark::Undone(newest) => format!("{id}.undone-{newest}"),
        })
    }

    fn shelves(&self) -> Vec<u64> {
        let mut shelves: Vec<u64> = disk::names_in(&self.root)
            .filter_map(|name| name.parse().ok())
            .collect();
        shelves.sort_unstable();
        shelves
    }

    fn on_shelf(&self, shelf: u64) -> Vec<(u64, Mark)> {
        let parse = |name: String| {
            let (id, mark) = name.split_once('.')?;
            let mark = if mark == "done" {
                Mark::Done
            } else {
                Mark::Undone(mark.strip_prefix("undone-")?.parse().ok()?)
            };
            Some((id.parse().ok()?, mark))
        };
        let mut entries: Vec<(u64, Mark)> = disk::names_in(&self.shelf(shelf))
            .filter_map(parse)
            .collect();
        entries.sort_unstable_by_key(|(id, _)| *id);
        entries
    }

    pub fn newest_first(&self) -> impl Iterator<Item = (u64, Mark)> + '_ {
        self.shelves()
            .into_iter()
            .rev()
            .flat_map(|shelf| self.on_shelf(shelf).into_iter().rev())
    }

    /// 0 if there is no history.
    pub fn newest(&self) -> u64 {
        self.newest_first().next().map_or(0, |(id, _)| id)
    }

    pub fn mark_of(&self, id: u64) -> Option<Mark> {
        self.on_shelf(id / SHELF)
            .into_iter()
            .find(|(known, _)| *known == id)
            .map(|(_, mark)| mark)
    }

    pub fn header(&self, id: u64, mark: Mark) -> io::Result<Header> {
        Header::read(&mut BufReader::new(File::open(self.path(id, mark))?))
    }

    pub fn entry(&self, id: u64, mark: Mark) -> io::Result<JournalEntry> {
        JournalEntry::read(&self.path(id, mark))
    }

    pub(super) fn record(&self, id: u64, entry: &Path) -> io::Result<()> {
        disk::make_folder(&self.shelf(id / SHELF))?;
        disk::rename(entry, &self.path(id, Mark::Done))?;
        if id.is_multiple_of(SHELF) {
            for shelf in self
                .shelves()
                .into_iter()
                .filter(|shelf| shelf + limits::HISTORY / SHELF < id / SHELF)
            {
                // Old history that cannot be removed only takes up room.
                let _ = fs::remove_dir_all(self.shelf(shelf));
            }
        }
        Ok(())
    }

    /// Replaces a recorded entry by a smaller one that says the same, if it is large.
    pub(super) fn pack(&self, id: u64, entry: &JournalEntry) -> io::Result<()> {
        let shelf = self.shelf(id / SHELF);
        let draft = shelf.join("draft");
        if entry.write_packed(&draft, &shelf)? {
            disk::rename(&draft, &self.path(id, Mark::Done))?;
        }
        Ok(())
    }

    /// Which of these files packmule wrote most recently, if any.
    pub fn last_saved<'a>(&self, files: &[&'a str]) -> Option<&'a str> {
        let mut headers = self
            .newest_first()
            .filter_map(|(id, mark)| self.header(id, mark).ok());
        headers.find_map(|header| files.iter().copied().find(|file| header.touches(file)))
    }

    pub(super) fn mark(&self, id: u64, mark: Mark) -> io::Result<()> {
        match self.mark_of(id) {
            Some(now) if now != mark => disk::rename(&self.path(id, now), &self.path(id, mark)),
            _ => Ok(()),
        }
    }
}
