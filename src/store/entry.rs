//! One commit as a file: the journal's entry, which then serves as history.
//!
//! Its first line is a [`Header`] in JSON. The rest is each changed file's bytes, before and then
//! after, or in a packed entry their differences from a base.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::disk;
use super::packing::{self, PackedBody, Versions};
use super::snapshot::{Bytes, Snapshot};

/// Whether a change in the history is in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Done,
    /// The change was undone while this entry was the newest. A newer one ends redo from the shell.
    Undone(u64),
}

/// What a commit does to one file.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub file: String,
    /// The file's bytes before the commit, or `None` if there was no such file.
    pub before: Option<Bytes>,
    pub after: Option<Bytes>,
    /// The file's permissions, so that a file that is brought back has them again.
    pub mode: Option<u32>,
}

impl Change {
    pub fn apply_to(&self, files: &mut Snapshot) {
        match &self.after {
            Some(after) => files.insert(self.file.clone(), Ok(after.clone())),
            None => files.remove(&self.file),
        };
    }

    pub fn reversed(self) -> Self {
        Self {
            before: self.after,
            after: self.before,
            ..self
        }
    }
}

/// What a finished commit does to the history.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Finish {
    /// The commit is not recorded, so it cannot be undone.
    Forget,
    /// The commit becomes the entry with this number.
    Record(u64),
    /// The commit undoes or redoes the entry with this number.
    Mark(u64, Mark),
}

/// All of an entry but the bytes, which is enough for the log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub said: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    pub clock: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<Author>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub public: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub idle_seconds: Option<u64>,
    finish: Finish,
    files: Vec<FileHeader>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    packed: bool,
}

/// One file of an entry. The lengths are those of the whole file, even in a packed entry.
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

/// One commit. It has whole files, so it can be finished or reversed without understanding them.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What the user was told.
    pub said: String,
    /// What the log adds to `said`.
    pub detail: String,
    /// The game's time.
    pub clock: String,
    /// The player who did it. `None` is the GM.
    pub by: Option<Author>,
    /// What the players read in place of `said` and `detail`, if they may not read those.
    pub public: Option<String>,
    /// The game time that passed, if that is all that happened.
    pub idle_seconds: Option<u64>,
    pub finish: Finish,
    pub changes: Vec<Change>,
}

impl Entry {
    /// If the file is there and makes no sense, the error's kind is `InvalidData`.
    pub(super) fn read(path: &Path) -> io::Result<Self> {
        let mut reader = BufReader::new(File::open(path)?);
        let batch = path.parent().unwrap_or(path);
        Self::decode(&mut reader, batch).ok_or_else(|| {
            let cause = format!("{} is damaged", path.display());
            io::Error::new(io::ErrorKind::InvalidData, cause)
        })
    }

    fn decode(reader: &mut impl BufRead, batch: &Path) -> Option<Self> {
        let header = Header::read(reader).ok()?;
        let versions = if header.packed {
            let mut body = Vec::new();
            reader.read_to_end(&mut body).ok()?;
            packing::unpack(batch, &body)?
        } else {
            let mut versions = Vec::new();
            for file in &header.files {
                let before = read_exactly(reader, file.before).ok()?;
                let after = read_exactly(reader, file.after).ok()?;
                versions.push(Versions { before, after });
            }
            versions
        };
        if versions.len() != header.files.len() {
            return None;
        }
        let mut changes = Vec::new();
        for (file, Versions { before, after }) in header.files.into_iter().zip(versions) {
            // A name with a folder in it would have the commit write outside the party.
            let is_plain_name = Path::new(&file.name)
                .file_name()
                .is_some_and(|plain| *plain == *file.name);
            if !is_plain_name || length(&before) != file.before || length(&after) != file.after {
                return None;
            }
            changes.push(Change {
                file: file.name,
                before,
                after,
                mode: file.mode,
            });
        }
        Some(Self {
            said: header.said,
            detail: header.detail,
            clock: header.clock,
            by: header.by,
            public: header.public,
            idle_seconds: header.idle_seconds,
            finish: header.finish,
            changes,
        })
    }

    pub(super) fn write(&self, path: &Path) -> io::Result<()> {
        let header = header_line(&self.header())?;
        let mut parts = vec![header.as_bytes()];
        parts.extend(self.bodies());
        disk::write(path, &parts, self.mode())
    }

    /// Writes the entry, packed, into a batch of the history. Returns false, with nothing at
    /// `path`, where that is not worth doing.
    pub(super) fn write_packed(&self, path: &Path, batch: &Path) -> io::Result<bool> {
        /// Up to this many bytes, an entry is not worth a second write.
        const SMALL: usize = 12 * 1024;
        let whole: usize = self.bodies().iter().map(|body| body.len()).sum();
        if whole <= SMALL {
            return Ok(false);
        }
        let mut packed = PackedBody::new(batch, self.mode());
        for change in &self.changes {
            packed.add(
                &change.file,
                change.before.as_deref(),
                change.after.as_deref(),
            )?;
        }
        let body = packed.finish()?;
        if body.len() >= whole {
            return Ok(false);
        }
        let header = header_line(&Header {
            packed: true,
            ..self.header()
        })?;
        disk::write(path, &[header.as_bytes(), &body], self.mode())?;
        Ok(true)
    }

    fn bodies(&self) -> Vec<&[u8]> {
        let mut bodies = Vec::new();
        for change in &self.changes {
            if let Some(before) = &change.before {
                bodies.push(&before[..]);
            }
            if let Some(after) = &change.after {
                bodies.push(&after[..]);
            }
        }
        bodies
    }

    /// The entry is as private as the most private file in it.
    fn mode(&self) -> Option<u32> {
        self.changes
            .iter()
            .filter_map(|change| change.mode)
            .reduce(|a, b| a & b)
            .map(|mode| mode | 0o600)
    }

    fn header(&self) -> Header {
        let mut files = Vec::new();
        for change in &self.changes {
            files.push(FileHeader {
                name: change.file.clone(),
                before: length(&change.before),
                after: length(&change.after),
                mode: change.mode,
            });
        }
        Header {
            said: self.said.clone(),
            detail: self.detail.clone(),
            clock: self.clock.clone(),
            by: self.by.clone(),
            public: self.public.clone(),
            idle_seconds: self.idle_seconds,
            finish: self.finish,
            files,
            packed: false,
        }
    }
}

fn header_line(header: &Header) -> io::Result<String> {
    Ok(serde_json::to_string(header)? + "\n")
}

fn length(bytes: &Option<Bytes>) -> Option<u64> {
    bytes.as_ref().map(|bytes| bytes.len() as u64)
}

fn read_exactly(reader: &mut impl Read, length: Option<u64>) -> io::Result<Option<Bytes>> {
    let Some(length) = length else {
        return Ok(None);
    };
    let mut bytes = Vec::new();
    reader.take(length).read_to_end(&mut bytes)?;
    Ok(Some(bytes.into()))
}

/// The player who made a change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Author {
    pub name: String,
    /// It stays the same through a rename.
    pub id: String,
    /// The id that their program gave the request. It is saved with the change itself, so that a
    /// host which was killed before it could answer still knows not to do it again.
    pub request: String,
    /// A player's undo or redo is a change of its own, which takes back the entry of this number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reverts: Option<Reverts>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reverts {
    Undo(u64),
    Redo(u64),
}
