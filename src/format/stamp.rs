//! The line that tells a carrier's own file from a copy of it.

use std::fmt;
use std::hash::{BuildHasher, RandomState};

use serde::Deserialize;
use xxhash_rust::xxh64::xxh64;

/// A short digest. It is part of the save format, so its function never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digest(u32);

impl Digest {
    pub fn from_text(text: &str) -> Self {
        Self(xxh64(text.as_bytes(), 0) as u32)
    }

    fn read(digits: &str) -> Option<Self> {
        u32::from_str_radix(digits, 16).ok().map(Self)
    }

    pub fn random() -> Self {
        Self(RandomState::new().hash_one(()) as u32)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

/// What packmule knew when it last saved a carrier. A copy of the file has the same stamp, and
/// gives itself away by being somewhere else.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Stamp {
    /// The carrier's identity, which stays the same through renames.
    pub identity: Digest,
    /// A digest of the name. Replacing the name throughout a copy leaves it behind, which shows
    /// that the copy is meant as someone new.
    pub name: Digest,
    /// The revision is drawn afresh at each change of gear. Two git branches that both move this
    /// carrier's gear thus conflict here, even where each takes away the same line.
    pub revision: Digest,
    pub file: String,
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}-{}-{} {}",
            self.identity, self.name, self.revision, self.file
        )
    }
}

impl Stamp {
    /// Parses a stamp, or returns `None` if the text is not what [`fmt::Display`] writes.
    pub fn read(text: &str) -> Option<Self> {
        let (digests, file) = text.split_once(' ')?;
        let (identity, rest) = digests.split_once('-')?;
        let (name, revision) = rest.split_once('-')?;
        Some(Self {
            identity: Digest::read(identity)?,
            name: Digest::read(name)?,
            revision: Digest::read(revision)?,
            file: file.to_string(),
        })
    }
}

impl TryFrom<String> for Stamp {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::read(&text)
            .ok_or("this `stamp` is damaged. Delete its line, and packmule writes a new one")
    }
}
