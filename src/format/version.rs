//! The version of the save format.

use serde::Deserialize;

/// The save format that this release writes, and the newest that it reads.
pub const VERSION: u32 = 3;

/// The `version` field of a file. Reading a newer one fails, and a file without one is current.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "u32")]
pub struct Version(u32);

impl Version {
    pub fn number(self) -> u32 {
        self.0
    }
}

impl Default for Version {
    fn default() -> Self {
        Self(VERSION)
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            1..=VERSION => Ok(Self(version)),
            0 => Err(format!(
                "there is no format version 0. Write `version: {VERSION}`"
            )),
            _ => Err(format!(
                "this file is in format version {version}, from a newer packmule; this one reads \
                 version {VERSION}. Upgrade packmule to open it"
            )),
        }
    }
}
