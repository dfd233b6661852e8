//! The one way into the RON parser.

use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::mistakes;
use super::version::Version;
use crate::model::Problem;

/// Parses any of packmule's RON files, and words what is wrong with one.
pub fn parse<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, Problem> {
    options().from_str(text).map_err(|error| {
        // A newer file may trip on a new field before its version has been read.
        match version_fault(text) {
            Some(advice) => Problem::new(file, advice + "."),
            None => mistakes::explain(file, text, &error),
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
