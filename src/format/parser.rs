//! The one way into the RON parser.

use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::error_messages::{self, Quoting};
use super::version::Version;
use crate::model::Problem;

/// Parses a file that has no secrets, such as a rule file, and words what is wrong with it.
pub fn parse<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, Problem> {
    parse_with(file, text, Quoting::Free)
}

/// As [`parse`], for a file that a secret may have been written in.
pub fn parse_save<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, Problem> {
    parse_with(file, text, Quoting::Guarded).map_err(Problem::sealed)
}

fn parse_with<T: DeserializeOwned>(file: &str, text: &str, quoting: Quoting) -> Result<T, Problem> {
    options().from_str(text).map_err(|error| {
        // A newer file may trip on a new field before its version has been read.
        match version_fault(text) {
            Some(advice) => Problem::new(file, advice + "."),
            None => error_messages::explain(file, text, &error, quoting),
        }
    })
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

fn version_fault(text: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let Versioned { version } = options().from_str(text).ok()?;
    Version::try_from(version).err()
}
