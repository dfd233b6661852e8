//! The files of a party at one moment.

use std::collections::BTreeMap;
use std::fs::{self, DirEntry};
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::disk;

/// Ends the name of a file that an interrupted commit would have written over a later edit.
pub const ASIDE: &str = ".unsaved";
/// The journal's name in a snapshot, where it stands only if it is damaged.
pub const PENDING_PATH: &str = ".packmule/pending";

pub type Bytes = Arc<[u8]>;
/// Each file's contents by its name, or why it cannot be read.
pub type Snapshot = BTreeMap<String, Result<Bytes, String>>;

/// Reads the files that are part of a party, and those that someone may take to be.
pub fn read_files(folder: &Path) -> io::Result<Snapshot> {
    const ENDINGS: [&str; 3] = [".ron", ".ron.txt", ASIDE];
    let mut snapshot = Snapshot::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let lower = name.to_lowercase();
        if !name.starts_with('.') && ENDINGS.iter().any(|ending| lower.ends_with(ending)) {
            snapshot.insert(name, read_file(&entry));
        }
    }
    Ok(snapshot)
}

fn read_file(entry: &DirEntry) -> Result<Bytes, String> {
    if entry.file_name().to_str().is_none() {
        return Err("its name is not text".to_string());
    }
    match disk::read_limited(&entry.path()) {
        Ok(bytes) => Ok(bytes.into()),
        Err(error) => Err(error.to_string()),
    }
}
