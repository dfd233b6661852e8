//! What to say when the disk fails.

use std::io;

use crate::refusal::{Cause, Refusal};
use crate::store::Folder;

pub fn not_read(folder: &Folder, error: &io::Error) -> Refusal {
    let path = folder.path().display();
    Refusal::because(
        Cause::Unreadable,
        format!("The party in {path} could not be read: {error}."),
    )
}

pub fn not_saved(error: io::Error) -> Refusal {
    let way_out = match error.kind() {
        io::ErrorKind::Interrupted => "Try again",
        io::ErrorKind::InvalidData => {
            "It records an interrupted change. Delete it, then see whether that change took \
             effect on everyone that it touched"
        }
        _ => "Check the folder's permissions and the disk's free space",
    };
    Refusal::because(
        Cause::NotSaved,
        format!("Could not save, so nothing changed: {error}. {way_out}."),
    )
}
