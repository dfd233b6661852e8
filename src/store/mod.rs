//! The party folder as bytes: reading it whole, and changing it all or not at all.
//!
//! The hidden subfolder holds the lock, the journal and the history. The party is complete
//! without it.

mod commit;
mod disk;
mod entry;
mod folder;
mod history;
mod lock;
mod packing;
mod snapshot;

#[cfg(test)]
pub use disk::faults;
pub use disk::{read_limited, read_up_to_limit, write_private};
pub use entry::{Author, Change, Entry, Finish, Header, Mark, Reverts};
pub use folder::{Folder, LINK_FILE};
pub use history::History;
pub use lock::Lock;
pub use snapshot::{ASIDE, Bytes, PENDING_PATH, Snapshot};
