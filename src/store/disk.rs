//! The operations that change the disk. A commit uses no others, so tests can fail each in turn.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

fn attempt<T>(operation: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    #[cfg(test)]
    faults::gate()?;
    operation()
}

/// A file's permission bits, where the system has them.
pub fn mode(path: &Path) -> Option<u32> {
    #[cfg(unix)]
    return fs::metadata(path)
        .ok()
        .map(|metadata| std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()) & 0o7777);
    #[cfg(not(unix))]
    return None;
}

/// A new file, flushed to the disk. Its permissions are set before anything is in it.
pub fn write(path: &Path, parts: &[&[u8]], mode: Option<u32>) -> io::Result<()> {
    remove(path)?;
    let mut file = attempt(|| File::create_new(path))?;
    #[cfg(unix)]
    if let Some(mode) = mode {
        attempt(|| file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(mode)))?;
    }
    attempt(|| file.write_all(&parts.concat()))?;
    attempt(|| file.sync_all())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    attempt(|| fs::rename(from, to))
}

/// A file that is not there is removed already.
pub fn remove(path: &Path) -> io::Result<()> {
    attempt(|| {
        fs::remove_file(path).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
    })
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    attempt(|| fs::create_dir_all(path))
}

/// Makes the renames in a folder durable. Windows cannot open a folder, and needs no flush.
pub fn flush_folder(path: &Path) -> io::Result<()> {
    attempt(|| if cfg!(unix) { File::open(path)?.sync_all() } else { Ok(()) })
}

#[cfg(test)]
pub mod faults {
    use std::cell::Cell;
    use std::ops::Range;

    thread_local! {
        static FAILING: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
        static DONE: Cell<usize> = const { Cell::new(0) };
    }

    /// Runs `work` with those of its operations failing, and returns how many it tried.
    pub fn during<T>(failing: Range<usize>, work: impl FnOnce() -> T) -> (T, usize) {
        FAILING.set((failing.start, failing.end));
        DONE.set(0);
        let result = work();
        FAILING.set((0, 0));
        (result, DONE.get())
    }

    pub(super) fn gate() -> std::io::Result<()> {
        let ((start, end), operation) = (FAILING.get(), DONE.replace(DONE.get() + 1));
        if (start..end).contains(&operation) { Err(std::io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }
}
