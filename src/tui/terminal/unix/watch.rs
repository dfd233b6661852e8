//! Watches for signals and for the terminal closing, while the main thread waits for a key.
//!
//! That wait may never return: crossterm reads until it has a whole event, so it spins on a closed
//! terminal and blocks on half an escape sequence. The process is therefore ended from here, but
//! only during the wait, when every change has been saved. Keys do not pass through these threads.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use signal_hook::consts::{SIGCONT, SIGINT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::flag;
use signal_hook::iterator::Signals;

use crate::tui::terminal::modes;

/// How often to check for a closed terminal, on systems whose `poll` does not wait on one.
const LOOK_FOR_CLOSING: Duration = Duration::from_millis(500);

const NO_SIGNAL: usize = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JobSignal {
    Stop = 1,
    Continue = 2,
}

#[derive(Default)]
pub struct Watch {
    is_over: Arc<AtomicBool>,
    /// Only the latest job signal is kept, since a continue cancels a stop that is still pending.
    job_signal: Arc<AtomicUsize>,
    /// Whether the main thread is waiting for a key. Holding the lock keeps it there.
    is_waiting: Mutex<bool>,
    has_threads: AtomicBool,
}

impl Watch {
    /// SIGHUP is left as it was inherited, so that `nohup` keeps its meaning.
    pub fn start() -> io::Result<Arc<Self>> {
        let watch = Arc::new(Self::default());
        flag::register(SIGTERM, watch.is_over.clone())?;
        flag::register(SIGINT, watch.is_over.clone())?;
        flag::register_usize(SIGTSTP, watch.job_signal.clone(), JobSignal::Stop as usize)?;
        flag::register_usize(
            SIGCONT,
            watch.job_signal.clone(),
            JobSignal::Continue as usize,
        )?;
        Ok(watch)
    }

    /// Call this before any wait. The flags are enough until then, so the first frame can go first.
    pub fn start_threads(self: &Arc<Self>) -> io::Result<()> {
        if self.has_threads.swap(true, Ordering::SeqCst) {
            return Ok(());
        }
        let signals = Signals::new([SIGTERM, SIGINT, SIGTSTP, SIGCONT])?;
        let for_signals = self.clone();
        thread::Builder::new().spawn(move || for_signals.answer(signals))?;

        let for_closing = self.clone();
        thread::Builder::new().spawn(move || {
            wait_until_terminal_closes();
            for_closing.end();
        })?;
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Ordering::SeqCst)
    }

    pub fn has_job_signal(&self) -> bool {
        self.job_signal.load(Ordering::SeqCst) != NO_SIGNAL
    }

    pub fn take_job_signal(&self) -> Option<JobSignal> {
        match self.job_signal.swap(NO_SIGNAL, Ordering::SeqCst) {
            NO_SIGNAL => None,
            signal if signal == JobSignal::Stop as usize => Some(JobSignal::Stop),
            _ => Some(JobSignal::Continue),
        }
    }

    /// Runs `wait`, during which the process may be ended. `None` if a signal has to be dealt with
    /// first.
    pub fn while_waiting<T>(&self, wait: impl FnOnce() -> T) -> Option<T> {
        // The order matters: a signal that comes after the check finds the main thread waiting.
        *self.lock_waiting() = true;
        let result = if self.is_over() || self.has_job_signal() {
            None
        } else {
            Some(wait())
        };
        *self.lock_waiting() = false;
        result
    }

    fn lock_waiting(&self) -> MutexGuard<'_, bool> {
        self.is_waiting
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn answer(&self, mut signals: Signals) {
        for signal in signals.forever() {
            match signal {
                SIGTERM | SIGINT => self.end(),
                _ => self.wake_for_job_signal(),
            }
        }
    }

    /// A main thread that is busy finishes its change, and then ends by itself.
    fn end(&self) {
        self.is_over.store(true, Ordering::SeqCst);
        let is_waiting = self.lock_waiting();
        if *is_waiting {
            modes::give_back();
            std::process::exit(0);
        }
    }

    fn wake_for_job_signal(&self) {
        let is_waiting = self.lock_waiting();
        if !*is_waiting || !self.has_job_signal() {
            return;
        }
        // SIGSTOP may have caught crossterm inside a read, which in line mode only Enter would end.
        if !modes::is_in_background() {
            let _ = modes::renew_raw_mode();
        }
        // SIGWINCH is the only signal that crossterm's wait returns for.
        let _ = signal_hook::low_level::raise(SIGWINCH);
    }
}

fn wait_until_terminal_closes() {
    let terminal = io::stdin();
    loop {
        let mut watched = [PollFd::new(&terminal, PollFlags::HUP)];
        let has_hung_up =
            poll(&mut watched, None).is_ok() && watched[0].revents().contains(PollFlags::HUP);
        if has_hung_up || !terminal.is_terminal() {
            return;
        }
        thread::sleep(LOOK_FOR_CLOSING);
    }
}
