//! The line that tells a carrier's own file from a copy of it.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

/// A short digest. It is part of the save format, so its function never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digest(u32);

impl Digest {
    pub fn of(text: &str) -> Self {
        Self(xxhash_rust::xxh64::xxh64(text.as_bytes(), 0) as u32)
    }

    pub fn random() -> Self {
        use std::hash::BuildHasher;
        Self(std::hash::RandomState::new().hash_one(()) as u32)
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
    /// Stays the same through renames.
    pub identity: Digest,
    /// Of the name. It is a digest so that replacing the name throughout a copy leaves it behind,
    /// which shows that the copy is meant as someone new.
    pub name: Digest,
    /// Drawn afresh at each change of gear. Two git branches that both move this carrier's gear
    /// thus conflict here, even where each takes away the same line.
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

impl FromStr for Stamp {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let damaged = || {
            "this `stamp` is damaged. Delete its line, and packmule writes a new one".to_string()
        };
        let (digests, file) = text.split_once(' ').ok_or_else(damaged)?;
        let digests: Result<Vec<u32>, _> = digests
            .split('-')
            .map(|digits| u32::from_str_radix(digits, 16))
            .collect();
        let Ok(&[identity, name, revision]) = digests.as_deref() else {
            return Err(damaged());
        };
        Ok(Self {
            identity: Digest(identity),
            name: Digest(name),
            revision: Digest(revision),
            file: file.to_string(),
        })
    }
}

impl TryFrom<String> for Stamp {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
