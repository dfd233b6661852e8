//! The operations on the disk, and all that differs between systems. A commit changes the disk
//! through no others, so tests can fail each in turn.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use crate::limits;

/// One step that a test can make fail.
fn attempt<T>(operation: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    #[cfg(test)]
    faults::gate()?;
    operation()
}

/// A file's permission bits, where the system has them.
#[cfg(unix)]
pub fn mode(path: &Path) -> Option<u32> {
    use std::os::unix::fs::PermissionsExt;
    fs::metadata(path)
        .ok()
        .map(|metadata| metadata.permissions().mode() & 0o7777)
}

#[cfg(not(unix))]
pub fn mode(_path: &Path) -> Option<u32> {
    None
}

#[cfg(unix)]
fn set_mode(file: &File, mode: u32) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    unless_unsupported(file.set_permissions(fs::Permissions::from_mode(mode)))
}

#[cfg(not(unix))]
fn set_mode(_file: &File, _mode: u32) -> io::Result<()> {
    Ok(())
}

/// On Windows a folder's read-only attribute only marks it as customised, as Documents is.
pub fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| {
        metadata.permissions().readonly() && (cfg!(unix) || !metadata.is_dir())
    })
}

/// A dot file, or one that Explorer or Finder leaves in a folder that looks empty.
pub fn is_hidden(name: &OsStr) -> bool {
    const FILE_MANAGERS: [&str; 3] = ["desktop.ini", "Thumbs.db", "Icon\r"];
    name.as_encoded_bytes().starts_with(b".")
        || FILE_MANAGERS
            .iter()
            .any(|own| name.eq_ignore_ascii_case(own))
}

/// The names in a folder, or none if there is no such folder.
pub fn names_in(folder: &Path) -> Vec<String> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    entries
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .collect()
}

/// A whole ordinary file, if it is within the size limit.
pub fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    read_up_to_limit(File::open(path)?, metadata.len())
}

/// `expected` is the length, as far as it is known.
pub fn read_up_to_limit(source: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    if expected > limits::FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    source
        .take(limits::FILE_BYTES + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

fn too_large() -> io::Error {
    io::Error::other(format!(
        "it is over the limit of {} MiB",
        limits::FILE_MEBIBYTES
    ))
}

/// Network shares may have no way to flush a file or a folder: SMB on macOS refuses the full flush
/// that `sync_all` asks for. The bytes are written all the same. Any other failure still counts.
fn unless_unsupported(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if is_unsupported(&error) => Ok(()),
        result => result,
    }
}

fn is_unsupported(error: &io::Error) -> bool {
    /// `ENOTTY` and `ENOTSUP` on macOS, for which `std` has no kind.
    const MACOS_CODES: [i32; 2] = [25, 45];
    let kind = error.kind();
    kind == io::ErrorKind::Unsupported
        || kind == io::ErrorKind::InvalidInput
        || (cfg!(target_os = "macos") && has_code(error, &MACOS_CODES))
}

fn has_code(error: &io::Error, codes: &[i32]) -> bool {
    error
        .raw_os_error()
        .is_some_and(|code| codes.contains(&code))
}

/// Writes a new file, flushed to the disk. Its permissions are set before anything is in it.
pub fn write(path: &Path, parts: &[&[u8]], mode: Option<u32>) -> io::Result<()> {
    remove(path)?;
    let mut file = attempt(|| File::create_new(path))?;
    if let Some(mode) = mode {
        attempt(|| set_mode(&file, mode))?;
    }
    attempt(|| file.write_all(&parts.concat()))?;
    attempt(|| unless_unsupported(file.sync_all()))
}

/// On Windows a virus scanner or a sync client holds a file for a moment after each save.
fn when_released(operation: impl Fn() -> io::Result<()>) -> io::Result<()> {
    /// `ERROR_ACCESS_DENIED` and `ERROR_SHARING_VIOLATION`.
    const HELD: [i32; 2] = [5, 32];
    for pause in [10, 40, 150, 300] {
        match operation() {
            Err(error) if cfg!(windows) && has_code(&error, &HELD) => {
                thread::sleep(Duration::from_millis(pause))
            }
            result => return result,
        }
    }
    operation()
}

/// Replaces a file whole, with one that only its owner can read. Its folder is made if need be.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // A temporary file is made with those permissions.
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(bytes)?;
    draft.persist(path)?;
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    attempt(|| when_released(|| fs::rename(from, to)))
}

/// Removes a file. It is no error if the file is not there.
pub fn remove(path: &Path) -> io::Result<()> {
    attempt(|| match when_released(|| fs::remove_file(path)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    })
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    attempt(|| fs::create_dir_all(path))
}

/// Makes the renames in a folder durable. Windows cannot open a folder, and needs no flush.
pub fn flush_folder(path: &Path) -> io::Result<()> {
    attempt(|| {
        if cfg!(unix) {
            unless_unsupported(File::open(path)?.sync_all())
        } else {
            Ok(())
        }
    })
}

#[cfg(test)]
#[test]
fn a_flush_that_the_disk_lacks_is_no_failure_and_a_full_disk_is() {
    assert!(unless_unsupported(Err(io::ErrorKind::Unsupported.into())).is_ok());
    assert!(unless_unsupported(Err(io::ErrorKind::InvalidInput.into())).is_ok());
    assert!(unless_unsupported(Err(io::ErrorKind::StorageFull.into())).is_err());
}

#[cfg(test)]
pub mod faults {
    use std::cell::{Cell, RefCell};
    use std::io;
    use std::ops::Range;

    thread_local! {
        static FAILING: RefCell<Range<usize>> = const { RefCell::new(0..0) };
        static TRIED: Cell<usize> = const { Cell::new(0) };
    }

    /// Runs `work` with the disk operations numbered `failing` made to fail, and returns how many
    /// it tried.
    pub fn during<T>(failing: Range<usize>, work: impl FnOnce() -> T) -> (T, usize) {
        FAILING.set(failing);
        TRIED.set(0);
        let result = work();
        FAILING.set(0..0);
        (result, TRIED.get())
    }

    pub(super) fn gate() -> io::Result<()> {
        let operation = TRIED.get();
        TRIED.set(operation + 1);
        if FAILING.with_borrow(|failing| failing.contains(&operation)) {
            return Err(io::ErrorKind::StorageFull.into());
        }
        Ok(())
    }
}
