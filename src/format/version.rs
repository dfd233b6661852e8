//! The version of the save format.

use serde::Deserialize;

/// The save format that this release writes, and the newest that it reads.
pub const VERSION: u32 = 2;

/// The `version` field of a file. Reading a newer one fails.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "u32")]
pub struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            1..=VERSION => Ok(Self),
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
