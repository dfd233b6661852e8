//! The live table: the GM's party, open to players on their own machines.
//!
//! The GM's folder stays the only truth. The `host` serves it over HTTP, and sends each player the
//! players' view and nothing else. A [`RemoteParty`] is the other end. It is an `OpenParty` like the
//! GM's own, so the app and the shell are the same code through a link as without one.
//!
//! | File | Job |
//! |---|---|
//! | `invites` | who has which link |
//! | `link`, `address` | how a link is written, and where a host can be reached |
//! | `protocol` | what passes between the two ends |
//! | `host/` | the server. Its async runtime does not reach outside this folder |
//! | `client`, `mirror`, `remote` | a player's requests, their copy of the party, and the two together |

mod address;
mod client;
mod host;
mod invites;
mod link;
mod mirror;
pub mod protocol;
mod remote;

pub use address::{DEFAULT_LISTEN, Reach};
pub use host::{Host, HostEvent};
pub use invites::{Invitation, Invites};
pub use link::{Link, qr_code};
pub use remote::{RemoteParty, join};

use crate::campaign::{LocalParty, OpenParty};
use crate::refusal::Refusal;
use crate::store::Folder;

/// Opens a party of the user's own, or one that they have joined, for one command.
pub fn open_for_shell(folder: Folder) -> Result<Box<dyn OpenParty>, Refusal> {
    Ok(match folder.is_joined() {
        true => Box::new(RemoteParty::open(folder)?),
        false => Box::new(LocalParty::open(folder)?),
    })
}

/// `wake` is called, from another thread, when there is something new to take in.
pub fn open_for_app(folder: Folder, wake: fn()) -> Result<Box<dyn OpenParty>, Refusal> {
    Ok(match folder.is_joined() {
        true => Box::new(RemoteParty::open(folder)?.following(wake)),
        false => Box::new(LocalParty::open_for_app(folder)?),
    })
}
