//! Who is connected, and how much each may ask.
//!
//! Every limit is on one link, or on those with no link, so whoever is greedy or stalled crowds out
//! only themselves. At a limit the oldest connection is closed and not the newest refused, since the
//! oldest is likely to be what a sleeping phone left behind.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use tokio::sync::oneshot;

use super::{HostEvent, Listener};
use crate::limits;

pub struct Connections {
    book: Mutex<Book>,
    on_event: Listener,
}

#[derive(Default)]
struct Book {
    opened: u64,
    /// By number, and so oldest first.
    open: BTreeMap<u64, Connection>,
    /// By the id of each link that has been used.
    allowances: HashMap<String, Allowance>,
    /// How many streams each player has open, by name.
    streams: BTreeMap<String, usize>,
}

struct Connection {
    /// The id of the link that it has shown, if any.
    link: Option<String>,
    /// Dropping this closes the connection.
    _keep_open: oneshot::Sender<()>,
}

/// How many more requests a link may make just now.
struct Allowance {
    requests: f64,
    counted: Instant,
}

/// A player counts as present for as long as this lives.
pub struct Presence {
    connections: Arc<Connections>,
    name: String,
}

impl Connections {
    pub fn new(on_event: Listener) -> Self {
        Self {
            book: Mutex::default(),
            on_event,
        }
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the new connection's number, and what resolves when it must close.
    pub fn open(&self) -> (u64, oneshot::Receiver<()>) {
        let (keep_open, closed) = oneshot::channel();
        let mut book = self.book();
        book.opened += 1;
        let number = book.opened;
        book.open.insert(
            number,
            Connection {
                link: None,
                _keep_open: keep_open,
            },
        );
        book.trim(None, limits::UNKNOWN_CONNECTIONS);
        (number, closed)
    }

    pub fn close(&self, number: u64) {
        self.book().open.remove(&number);
    }

    /// Counts a request with a good link. Returns whether that link is within its rate.
    pub fn admit(&self, number: u64, link: &str) -> bool {
        let mut book = self.book();
        if let Some(connection) = book.open.get_mut(&number) {
            connection.link = Some(link.to_string());
        }
        book.trim(Some(link), limits::CONNECTIONS_OF_A_LINK);

        let (most, now) = (f64::from(limits::REQUEST_BURST), Instant::now());
        let fresh = Allowance {
            requests: most,
            counted: now,
        };
        let allowance = book.allowances.entry(link.to_string()).or_insert(fresh);
        let earned = (now - allowance.counted).as_secs_f64() * f64::from(limits::REQUESTS_A_SECOND);
        allowance.requests = (allowance.requests + earned).min(most);
        allowance.counted = now;
        let is_allowed = allowance.requests >= 1.0;
        if is_allowed {
            allowance.requests -= 1.0;
        }
        is_allowed
    }

    pub fn attend(self: &Arc<Self>, name: String) -> Presence {
        let mut book = self.book();
        let streams = book.streams.entry(name.clone()).or_default();
        *streams += 1;
        let is_first = *streams == 1;
        drop(book);
        if is_first {
            (self.on_event)(HostEvent::Joined(name.clone()));
        }
        Presence {
            connections: self.clone(),
            name,
        }
    }

    pub fn players(&self) -> Vec<String> {
        self.book().streams.keys().cloned().collect()
    }

    pub fn has_been_reached(&self) -> bool {
        !self.book().allowances.is_empty()
    }
}

impl Book {
    fn trim(&mut self, link: Option<&str>, most: usize) {
        let theirs = self
            .open
            .iter()
            .filter(|(_, one)| one.link.as_deref() == link);
        let oldest: Vec<u64> = theirs.rev().skip(most).map(|(number, _)| *number).collect();
        for number in oldest {
            self.open.remove(&number);
        }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        let mut book = self.connections.book();
        let streams = book.streams.entry(self.name.clone()).or_insert(1);
        *streams -= 1;
        if *streams == 0 {
            book.streams.remove(&self.name);
            drop(book);
            (self.connections.on_event)(HostEvent::Left(self.name.clone()));
        }
    }
}
