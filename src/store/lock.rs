//! Keeps other packmules out during a change. It holds on one machine, and editors ignore it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

/// The lock is held until this is dropped. The system releases it if the process dies.
pub struct Lock(#[expect(dead_code, reason = "closing the file releases the lock")] File);

#[derive(Clone, Copy)]
pub enum LockFor {
    /// A reader shares the lock with other readers.
    Reading,
    Writing,
}

/// The lock is a file of its own, because a save is replaced and would take its lock along.
///
/// It is opened to read and write: Windows cannot lock a file that is open only for appending,
/// and NFS gives an exclusive lock only to a writer.
pub fn open_file(hidden_folder: &Path) -> io::Result<File> {
    let path = hidden_folder.join("lock");
    if !path.exists() {
        fs::create_dir_all(hidden_folder)?;
        fs::write(hidden_folder.join(".gitignore"), "*\n")?;
    }
    let opened = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(&path);
    match opened {
        // The lock may belong to another user of a shared folder, and most disks need no more.
        Err(error) if path.exists() => File::open(&path).map_err(|_| error),
        opened => opened,
    }
}

/// Waits for up to `patience`, or with `None` for as long as it takes.
pub fn acquire(file: File, purpose: LockFor, patience: Option<Duration>) -> io::Result<Lock> {
    let Some(patience) = patience else {
        match purpose {
            LockFor::Reading => file.lock_shared()?,
            LockFor::Writing => file.lock()?,
        }
        return Ok(Lock(file));
    };
    let start = Instant::now();
    loop {
        let attempt = match purpose {
            LockFor::Reading => file.try_lock_shared(),
            LockFor::Writing => file.try_lock(),
        };
        match attempt {
            Ok(()) => return Ok(Lock(file)),
            Err(TryLockError::Error(error)) => return Err(error),
            Err(TryLockError::WouldBlock) if start.elapsed() > patience => {
                let cause = "another packmule is holding the party's lock";
                return Err(io::Error::new(io::ErrorKind::Interrupted, cause));
            }
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(1)),
        }
    }
}
