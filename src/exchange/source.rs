//! A file to import, as text or as a workbook's cells.

use super::workbook::{self, Worksheet};
use crate::format;
use crate::refusal::Refusal;

/// The first bytes of files that cannot be imported, each with what such a file is.
const UNREADABLE: [(&[u8], &str); 4] = [
    (b"%PDF", "a PDF"),
    (b"\xD0\xCF\x11\xE0", "an old Office file, or a locked one"),
    (b"{\\rtf", "a word processor's file"),
    (b"<?xml", "an XML file"),
];

#[derive(Clone, Debug)]
pub struct ImportFile {
    /// The file's name in messages.
    pub name: String,
    pub(super) contents: FileContents,
}

#[derive(Clone, Debug)]
pub(super) enum FileContents {
    Text(String),
    Workbook(Vec<Worksheet>),
}

impl ImportFile {
    pub fn from_text(name: &str, text: &str) -> Self {
        Self {
            name: name.to_string(),
            contents: FileContents::Text(text.to_string()),
        }
    }

    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Refusal> {
        for (start, what) in UNREADABLE {
            if bytes.starts_with(start) {
                return Err(format!(
                    "{name} is {what}, which packmule cannot read. Save its gear as xlsx, CSV or \
                     text, or paste it into the app."
                )
                .into());
            }
        }
        let contents = if bytes.starts_with(b"PK\x03\x04") {
            let sheets = workbook::read(bytes).map_err(|cause| format!("{name} {cause}"))?;
            FileContents::Workbook(sheets)
        } else {
            FileContents::Text(format::decode(name, bytes)?)
        };
        Ok(Self {
            name: name.to_string(),
            contents,
        })
    }

    pub(super) fn ends_with(&self, endings: &[&str]) -> bool {
        let name = self.name.to_lowercase();
        endings.iter().any(|ending| name.ends_with(ending))
    }
}
