//! Work that is done on another thread, so that no key waits for it.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread;
use std::time::Duration;

/// How often a view that awaits a result should look for it.
const POLL: Duration = Duration::from_millis(2);

type Job<T> = Box<dyn FnOnce() -> T + Send>;

/// Only the result of the newest job is wanted. One job runs at a time, so that quick typing cannot
/// pile up threads; those that are overtaken before they start never run.
pub struct Background<T> {
    running: Option<Receiver<T>>,
    next: Option<Job<T>>,
}

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self {
            running: None,
            next: None,
        }
    }
}

impl<T: Send + 'static> Background<T> {
    /// The job starts at the next [`Self::poll`], which is after the key's own frame is drawn.
    pub fn ask(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        self.next = Some(Box::new(job));
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.next.is_some()
    }

    /// How soon to poll again, if there is anything to wait for.
    pub fn due_in(&self) -> Option<Duration> {
        match self.running {
            Some(_) => Some(POLL),
            None => self.next.as_ref().map(|_| Duration::ZERO),
        }
    }

    /// The result of the newest job, once and as soon as it is there.
    pub fn poll(&mut self) -> Option<T> {
        let mut result = None;
        if let Some(running) = &self.running {
            match running.try_recv() {
                Err(TryRecvError::Empty) => return None,
                received => result = received.ok(),
            }
            self.running = None;
        }
        let Some(job) = self.next.take() else {
            return result;
        };
        let (sender, receiver) = channel();
        // Nobody listens if the view was closed meanwhile. If no thread starts, the channel says so.
        let _ = thread::Builder::new().spawn(move || sender.send(job()).is_ok());
        self.running = Some(receiver);
        None
    }

    /// As [`Self::poll`], for a key that cannot be answered without the result.
    pub fn wait(&mut self) -> Option<T> {
        let running = self.running.take();
        match self.next.take() {
            Some(job) => Some(job()),
            None => running?.recv().ok(),
        }
    }
}
