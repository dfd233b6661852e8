//! Serves a party to its players.
//!
//! Two threads do it. The `keeper` has the party: it makes one change at a time, and after each it
//! publishes the players' view. The other runs the async `server`, which never touches the party's
//! files and has nothing but what was `published`, so it cannot send a secret.

mod connections;
mod events;
mod keeper;
mod phone;
mod published;
mod responses;
mod routes;
mod server;

use std::fs::File;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use super::address::Reach;
use super::invites::Invites;
use crate::campaign::{Campaign, LogLine};
use crate::refusal::Refusal;
use crate::store::Folder;
use connections::Connections;
use keeper::{Job, Keeper};
use routes::Shared;

/// Something that the GM may want to hear of. It is told from one of the host's own threads.
pub enum HostEvent {
    /// That player has opened the party, in the app or on a phone.
    Joined(String),
    Left(String),
    /// A player has made this change.
    Changed(LogLine),
}

type Listener = Arc<dyn Fn(HostEvent) + Send + Sync>;

/// The party is open for as long as this lives.
pub struct Host {
    pub reach: Reach,
    pub party_name: String,
    jobs: mpsc::Sender<Job>,
    connections: Arc<Connections>,
    threads: Vec<JoinHandle<()>>,
    _lock: File,
}

impl Host {
    pub fn start(
        folder: &Folder,
        address: SocketAddr,
        on_event: impl Fn(HostEvent) + Send + Sync + 'static,
    ) -> Result<Self, Refusal> {
        let invites = Invites::for_party(folder)?;
        let on_event: Listener = Arc::new(on_event);
        let keeper = Keeper::new(
            Campaign::open(folder.clone())?,
            invites.clone(),
            on_event.clone(),
        )?;
        let lock = invites.lock_for_hosting()?;
        let failed = |error: io::Error| cannot_listen(address, &error);
        let socket = TcpListener::bind(address).map_err(failed)?;
        let reach = Reach::for_listener(socket.local_addr().map_err(failed)?);
        invites.note_reach(&reach)?;

        let (jobs, waiting) = mpsc::channel();
        let connections = Arc::new(Connections::new(on_event));
        let shared = Shared {
            published: keeper.subscribe(),
            jobs: jobs.clone(),
            connections: connections.clone(),
            invites,
        };
        let party_name = shared.published.borrow().state.party.settings.name.clone();
        let server = server::prepare(socket, shared).map_err(failed)?;
        let threads = vec![
            thread::Builder::new().spawn(server).map_err(failed)?,
            thread::Builder::new()
                .spawn(move || keeper.run(&waiting))
                .map_err(failed)?,
        ];
        Ok(Self {
            reach,
            party_name,
            jobs,
            connections,
            threads,
            _lock: lock,
        })
    }

    /// Has the party read again at once, since it has just been changed from this machine.
    pub fn party_changed(&self) {
        let _ = self.jobs.send(Job::Refresh(None));
    }

    /// The names of the players who have the party open.
    pub fn players(&self) -> Vec<String> {
        self.connections.players()
    }

    /// Whether any link has been used since the host started.
    pub fn has_been_reached(&self) -> bool {
        self.connections.has_been_reached()
    }
}

/// The server ends when the keeper does.
impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.jobs.send(Job::Stop);
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

fn cannot_listen(address: SocketAddr, error: &io::Error) -> Refusal {
    Refusal::new(match error.kind() {
        ErrorKind::AddrInUse => format!(
            "Something else is using port {}. Stop it, or choose another with `host --listen`.",
            address.port()
        ),
        ErrorKind::AddrNotAvailable => {
            format!("{} is not an address of this machine.", address.ip())
        }
        _ => format!("The party cannot be opened at {address}: {error}."),
    })
}
