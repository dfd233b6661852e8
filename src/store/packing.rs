//! Keeps large files in the history in little room.
//!
//! Each version of a file is stored as its difference from a *base*: an earlier version, kept whole
//! and compressed in the same batch. No difference builds on another, so reading any entry takes
//! one base for each file, and a batch can be thrown away by itself. When a file has drifted far
//! from its base, it gets a new one.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::Path;

use lz4_flex::block::{compress_prepend_size, decompress_size_prepended};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::disk;
use super::snapshot::Bytes;
use crate::limits;

/// A difference of up to this many bytes is kept, and a larger one calls for a new base.
const DRIFT: usize = 6 * 1024;
/// Bounds what a damaged entry can unpack to.
const MOST_UNPACKED: usize = 64 * limits::FILE_BYTES as usize;

/// A file's bytes before and after a commit. `None` means that there is no such file.
pub struct Versions {
    pub before: Option<Bytes>,
    pub after: Option<Bytes>,
}

#[derive(Serialize, Deserialize)]
struct PackedFile {
    /// The name of its base in the batch. A small file needs none.
    base: Option<String>,
    before: Option<Vec<Piece>>,
    after: Option<Vec<Piece>>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Piece {
    /// The base's bytes from one offset up to another.
    Kept(usize, usize),
    Text(String),
    /// Text in some other encoding than UTF-8.
    Raw {
        bytes: Vec<u8>,
    },
}

impl Piece {
    fn stored_size(&self) -> usize {
        const TWO_OFFSETS: usize = 16;
        match self {
            Self::Kept(..) => TWO_OFFSETS,
            Self::Text(text) => text.len(),
            Self::Raw { bytes } => bytes.len(),
        }
    }
}

impl PackedFile {
    fn against(
        name: Option<String>,
        base: &[u8],
        before: Option<&[u8]>,
        after: Option<&[u8]>,
    ) -> Self {
        Self {
            base: name,
            before: before.map(|version| difference(base, version)),
            after: after.map(|version| difference(base, version)),
        }
    }

    /// About how many bytes the newer version's difference takes.
    fn drift(&self) -> usize {
        match self.after.as_ref().or(self.before.as_ref()) {
            Some(pieces) => pieces.iter().map(Piece::stored_size).sum(),
            None => 0,
        }
    }
}

/// The body of one packed entry, as it is being built.
pub struct PackedBody<'a> {
    batch: &'a Path,
    /// The permissions for a new base.
    mode: Option<u32>,
    files: Vec<PackedFile>,
}

impl<'a> PackedBody<'a> {
    pub fn new(batch: &'a Path, mode: Option<u32>) -> Self {
        Self {
            batch,
            mode,
            files: Vec::new(),
        }
    }

    pub fn add(
        &mut self,
        file: &str,
        before: Option<&[u8]>,
        after: Option<&[u8]>,
    ) -> io::Result<()> {
        let prefix = format!("{:016x}-", xxh64(file.as_bytes(), 0));
        let number = self.newest_base(&prefix);
        let name = format!("{prefix}{number}.base");
        let mut packed = match read_base(self.batch, &name) {
            Some(base) => PackedFile::against(Some(name), &base, before, after),
            None => PackedFile::against(None, &[], before, after),
        };
        if packed.drift() > DRIFT {
            let name = format!("{prefix}{}.base", number.saturating_add(1));
            let base = after.or(before).unwrap_or_default();
            let compressed = compress(base);
            disk::write(&self.batch.join(&name), &[&compressed], self.mode)?;
            disk::flush_folder(self.batch)?;
            packed = PackedFile::against(Some(name), base, before, after);
        }
        self.files.push(packed);
        Ok(())
    }

    /// The number of a file's newest base, or 0 if it has none yet.
    fn newest_base(&self, prefix: &str) -> u64 {
        disk::names_in(self.batch)
            .iter()
            .filter_map(|name| base_number(name, prefix))
            .max()
            .unwrap_or(0)
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        let json = serde_json::to_vec(&self.files)?;
        Ok(compress(&json))
    }
}

fn base_number(name: &str, prefix: &str) -> Option<u64> {
    let number = name.strip_prefix(prefix)?.strip_suffix(".base")?;
    number.parse().ok()
}

/// Unpacks an entry, or returns `None` if the body or a base is gone or fails its checksum.
pub fn unpack(batch: &Path, body: &[u8]) -> Option<Vec<Versions>> {
    let json = decompress(body)?;
    let mut versions = Vec::new();
    for file in serde_json::from_slice::<Vec<PackedFile>>(&json).ok()? {
        let base = match &file.base {
            Some(name) => read_base(batch, name)?,
            None => Vec::new(),
        };
        let before = match &file.before {
            Some(pieces) => Some(rebuild(&base, pieces)?),
            None => None,
        };
        let after = match &file.after {
            Some(pieces) => Some(rebuild(&base, pieces)?),
            None => None,
        };
        versions.push(Versions { before, after });
    }
    Some(versions)
}

fn read_base(batch: &Path, name: &str) -> Option<Vec<u8>> {
    let compressed = fs::read(batch.join(Path::new(name).file_name()?)).ok()?;
    decompress(&compressed)
}

/// A checksum and an LZ4 block. Deflate's tables, or an LZ4 frame's buffers and code, would show in
/// the app's peak memory.
fn compress(bytes: &[u8]) -> Vec<u8> {
    let block = compress_prepend_size(bytes);
    [&xxh64(&block, 0).to_le_bytes(), &block[..]].concat()
}

fn decompress(compressed: &[u8]) -> Option<Vec<u8>> {
    let (checksum, block) = compressed.split_first_chunk()?;
    let size = u32::from_le_bytes(*block.first_chunk()?) as usize;
    if u64::from_le_bytes(*checksum) != xxh64(block, 0) || size > MOST_UNPACKED {
        return None;
    }
    decompress_size_prepended(block).ok()
}

/// Cuts a file into lines, and a long line into clauses, since a whole ledger is on one line.
fn stretches(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    const LONG_LINE: usize = 512;
    bytes
        .split_inclusive(|byte| *byte == b'\n')
        .flat_map(|line| {
            let is_long = line.len() > LONG_LINE;
            line.split_inclusive(move |byte| is_long && *byte == b',')
        })
}

/// Takes each stretch from the base if it is anywhere there, which costs one pass however the rows
/// have moved.
fn difference(base: &[u8], version: &[u8]) -> Vec<Piece> {
    let mut offsets: HashMap<&[u8], usize> = HashMap::new();
    let mut offset = 0;
    for stretch in stretches(base) {
        offsets.entry(stretch).or_insert(offset);
        offset += stretch.len();
    }
    let mut pieces = Vec::new();
    for stretch in stretches(version) {
        if let Some(Piece::Kept(_, end)) = pieces.last_mut()
            && base[*end..].starts_with(stretch)
        {
            *end += stretch.len();
        } else if let Some(&start) = offsets.get(stretch) {
            pieces.push(Piece::Kept(start, start + stretch.len()));
        } else if let Ok(text) = str::from_utf8(stretch) {
            pieces.push(Piece::Text(text.to_string()));
        } else {
            pieces.push(Piece::Raw {
                bytes: stretch.to_vec(),
            });
        }
    }
    pieces
}

fn rebuild(base: &[u8], pieces: &[Piece]) -> Option<Bytes> {
    let mut version = Vec::new();
    for piece in pieces {
        version.extend_from_slice(match piece {
            Piece::Kept(start, end) => base.get(*start..*end)?,
            Piece::Text(text) => text.as_bytes(),
            Piece::Raw { bytes } => bytes,
        });
        if version.len() > MOST_UNPACKED {
            return None;
        }
    }
    Some(version.into())
}
