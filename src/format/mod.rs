//! The RON files of a party, to and from text. `docs/files.md` describes them.
//!
//! A file's opening comment is kept word for word. Any other comment becomes the note of the
//! item or carrier that it stands by, so that it survives rewriting and travels with its item.

mod carrier_file;
mod catalogue_file;
mod comments;
mod document;
mod duplicate_keys;
mod encoding;
mod error_messages;
mod figures;
mod file_names;
mod item_record;
mod limits;
mod parser;
mod party_file;
mod salvage;
mod stamp;
mod version;
mod writer;

pub use carrier_file::CarrierFile;
pub use catalogue_file::read_built_in_catalogue;
pub use comments::Outline;
pub use document::Document;
pub use duplicate_keys::refuse_repeated_keys;
pub use encoding::decode;
pub use figures::PLAIN_FIGURES;
pub use file_names::{CATALOGUE_FILE, PARTY_FILE, RULES_FILE, file_stem, safe_stem};
pub use limits::fault_in;
pub use parser::parse;
pub use salvage::Salvaged;
pub use stamp::{Digest, Stamp};
pub use version::{VERSION, Version};
