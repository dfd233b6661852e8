//! The RON files of a party, to and from text. `docs/files.md` describes them.
//!
//! A file's opening comment is kept word for word. Any other comment becomes the note of the
//! item or carrier that it stands by, so that it survives rewriting and travels with its item.

mod comments;
mod documents;
mod legible;
mod mistakes;
mod records;
mod repeats;
mod stamp;
mod writer;

use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use comments::Outline;
pub use documents::{CarrierFile, Document, fault_in};
pub use legible::Legible;
pub use records::PLAIN_FIGURES;
pub use repeats::refuse_repeated_keys;
pub use stamp::{Digest, Stamp};

use crate::model::Problem;
use crate::text::composed;

/// The save format that this release writes, and the newest that it reads.
pub const VERSION: u32 = 2;
pub const PARTY_FILE: &str = "party.ron";
pub const RULES_FILE: &str = "rules.ron";
pub const CATALOGUE_FILE: &str = "catalogue.ron";

/// A name as the stem of a file that is safe on every system: small letters, digits and dashes.
pub fn file_stem(name: &str) -> String {
    const LONGEST: usize = 40;
    const TAKEN: [&str; 7] = ["party", "rules", "catalogue", "con", "prn", "aux", "nul"];
    let lower: String = composed(name)
        .chars()
        .flat_map(char::to_lowercase)
        .take(LONGEST)
        .collect();
    let stem = crate::text::join(crate::text::plain_words(&lower), "-");
    let is_port = stem.chars().count() == 4
        && (stem.starts_with("com") || stem.starts_with("lpt"))
        && stem.ends_with(char::is_numeric);
    match stem.as_str() {
        "" => "carrier".to_string(),
        _ if is_port || TAKEN.contains(&stem.as_str()) => format!("{stem}-carrier"),
        _ => stem,
    }
}

/// Bytes as text with `\n` between lines, however an editor saved them.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    /// A few accents say little about a code page, so the guess leans to Windows-1252.
    const WESTERN: &[u8] = b"fr";
    /// Bytes past the first accent that the guess is made from; it is slow on more. UTF-8 needs none.
    const SAMPLE: usize = 128;
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    let sampled = str::from_utf8(bytes).map_or(
        encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE,
        |_| 0,
    );
    let sample = &bytes[..bytes.len().min(sampled)];
    detector.feed(sample, sample.len() == bytes.len());
    match detector
        .guess(Some(WESTERN), chardetng::Utf8Detection::Allow)
        .decode(bytes)
    {
        (text, _, false) if !text.contains('\0') => {
            Ok(composed(&text).replace("\r\n", "\n").replace('\r', "\n"))
        }
        _ => Err(Problem::new(
            file,
            "this is not plain text, or is damaged. Save it as UTF-8 text.",
        )),
    }
}

/// Parses any of packmule's RON files, and words what is wrong with one.
pub fn parse<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, Problem> {
    options()
        .from_str(text)
        .map_err(|error| mistakes::explain(file, text, &error))
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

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
                "this file is in format version {version}, from a newer packmule; this one reads version {VERSION}. Upgrade packmule to open it"
            )),
        }
    }
}
