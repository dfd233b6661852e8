//! What one file of the folder turns out to be.

use std::sync::Arc;

use super::duplicates::Claim;
use crate::format::{
    self, CATALOGUE_FILE, CarrierFile, Digest, Document, PARTY_FILE, RULES_FILE, Salvaged,
};
use crate::model::{CatalogueFile, Problem, Settings};
use crate::store::{ASIDE, Bytes, PENDING_PATH};
use crate::text::plain_words;

const SHARED_FILES: [&str; 3] = [PARTY_FILE, RULES_FILE, CATALOGUE_FILE];

#[derive(Clone, Debug)]
pub enum Parsed {
    Settings(Box<Settings>),
    Rules(Arc<str>),
    Gear(Arc<CatalogueFile>),
    /// One of the three above, with a mistake that stops the party.
    Broken(Problem),
    Carrier(CarrierFile),
    UnreadCarrier(Problem, Salvaged),
    /// Not part of the party, and someone should look at it.
    Stray(Problem),
}

pub fn is_shared(file: &str) -> bool {
    SHARED_FILES
        .iter()
        .any(|shared| shared.eq_ignore_ascii_case(file))
}

impl Parsed {
    pub fn new(file: &str, bytes: &Result<Bytes, String>) -> Self {
        if let Some(why) = stray_by_name(file) {
            return Self::Stray(Problem::new(file, why));
        }
        let text = match bytes {
            Ok(bytes) => format::decode(file, bytes),
            Err(cause) => Err(Problem::new(file, format!("this cannot be read: {cause}."))),
        };
        if is_shared(file) {
            return text
                .and_then(|text| Self::from_shared_file(file, &text))
                .unwrap_or_else(Self::Broken);
        }
        match text {
            Ok(text) => Self::from_carrier_file(file, &text),
            Err(problem) => Self::UnreadCarrier(problem, Salvaged::default()),
        }
    }

    fn from_shared_file(file: &str, text: &str) -> Result<Self, Problem> {
        Ok(match file.to_lowercase().as_str() {
            PARTY_FILE => Self::Settings(Box::new(Settings::read(file, text)?)),
            RULES_FILE => Self::Rules(text.into()),
            _ => Self::Gear(Arc::new(CatalogueFile::read(file, text)?)),
        })
    }

    fn from_carrier_file(file: &str, text: &str) -> Self {
        let problem = match CarrierFile::read(file, text) {
            Ok(saved) => return Self::Carrier(saved),
            Err(problem) => problem,
        };
        let Some(original) = shared_file_copied(file, text) else {
            return Self::UnreadCarrier(problem, Salvaged::new(text));
        };
        let message = format!(
            "this is a copy of {original}, so it is not read. Compare the two, then move this one \
             out of the folder."
        );
        Self::Stray(Problem::new(file, message))
    }

    pub fn identity(&self, file: &str) -> Option<Digest> {
        self.claim(file)?.identity()
    }

    /// `None` unless it holds a carrier, or was meant to.
    pub fn claim<'a>(&'a self, file: &'a str) -> Option<Claim<'a>> {
        match self {
            Self::Carrier(saved) => Some(Claim {
                file,
                name: Some(&saved.carrier.name),
                stamp: saved.stamp.as_ref(),
                is_readable: true,
            }),
            Self::UnreadCarrier(_, salvaged) => Some(Claim {
                file,
                name: salvaged.name.as_deref(),
                stamp: salvaged.stamp.as_ref(),
                is_readable: false,
            }),
            _ => None,
        }
    }

    /// Whether two texts say the same, however they are laid out.
    pub fn means_the_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Settings(one), Self::Settings(other)) => one == other,
            (Self::Gear(one), Self::Gear(other)) => one == other,
            (Self::Carrier(one), Self::Carrier(other)) => one.carrier == other.carrier,
            _ => false,
        }
    }
}

/// Why a file with this name is not part of the party, whatever is in it.
fn stray_by_name(file: &str) -> Option<&'static str> {
    const SYNC_MARKS: [&str; 5] = [
        "conflicted copy",
        ".sync-conflict-",
        "(conflict",
        "_conflict",
        "[conflict",
    ];
    let lower = file.to_lowercase();
    if file == PENDING_PATH {
        Some(
            "this record of an interrupted change is damaged, so the change cannot be finished, \
             and no other can be made. Delete this file, then see whether the last change took \
             effect on everyone that it touched.",
        )
    } else if lower.ends_with(ASIDE) {
        Some(
            "a change was interrupted, and this file's original was edited before it could be \
             finished. This is what the change would have written. Copy over what is missing, \
             then delete it.",
        )
    } else if lower.ends_with(".txt") {
        Some(
            "this was saved with `.txt` at the end, so it is not read. Rename it to end in \
             `.ron`.",
        )
    } else if SYNC_MARKS.iter().any(|mark| lower.contains(mark)) {
        Some(
            "this is a sync tool's conflict copy, so it is not counted. Compare it with the \
             original, then delete it.",
        )
    } else {
        None
    }
}

/// The shared file that this is a copy of, going by the fields that it has or else by its name.
/// The copy need not parse.
fn shared_file_copied(file: &str, text: &str) -> Option<&'static str> {
    if text.contains("kind:") || text.contains("stamp:") {
        return None;
    }
    let starts_with_items = text
        .split_once("items:")
        .is_some_and(|(head, _)| !head.contains("name:"));
    if text.contains("extends:") || text.contains("bands:") {
        Some(RULES_FILE)
    } else if text.contains("rules:") {
        Some(PARTY_FILE)
    } else if starts_with_items && CatalogueFile::read(file, text).is_ok() {
        Some(CATALOGUE_FILE)
    } else {
        let lower = file.to_lowercase();
        let first_word = plain_words(&lower).next()?;
        SHARED_FILES
            .into_iter()
            .find(|shared| shared.strip_suffix(".ron") == Some(first_word))
    }
}
