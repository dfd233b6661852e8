//! Events from a Unix terminal, and job control.
//!
//! The app stops only between two events, so it never holds the party's lock while it is suspended.
//! SIGSTOP, which cannot be caught, is the exception.

mod watch;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use rustix::process::{self, Signal};

use super::{WOKEN, modes};
use crate::tui::keys::Key;
use watch::{JobSignal, Watch};

/// A shell sends no signal when it brings a running job to the foreground, so the job has to look.
const LOOK_FOR_FOREGROUND: Duration = Duration::from_millis(100);

/// Whether the next resize is only a call of [`wake`].
static IS_WOKEN: AtomicBool = AtomicBool::new(false);

/// Ends the wait for a key, from any thread. SIGWINCH is the only signal that crossterm's wait
/// returns for.
pub fn wake() {
    if !IS_WOKEN.swap(true, Ordering::SeqCst) {
        let _ = signal_hook::low_level::raise(signal_hook::consts::SIGWINCH);
    }
}

pub struct UnixEvents {
    watch: Arc<Watch>,
}

impl UnixEvents {
    pub fn take_terminal() -> io::Result<Self> {
        let input = Self {
            watch: Watch::start()?,
        };
        input.take_over_in_foreground()?;
        Ok(input)
    }

    pub fn is_over(&self) -> bool {
        self.watch.is_over()
    }

    /// Coming back from a stop is told as a resize, because that too leaves everything to be drawn.
    pub fn next_event(&mut self, wait: Duration) -> io::Result<Option<Event>> {
        self.watch.start_threads()?;
        if let Some(signal) = self.watch.take_job_signal() {
            if signal == JobSignal::Stop {
                stop_self()?;
            }
            return self.resume();
        }
        match self
            .watch
            .while_waiting(|| read_event(wait))
            .transpose()?
            .flatten()
        {
            Some(Event::Key(key)) if Key::from(key) == Key::SUSPEND => self.suspend(),
            // Line mode turns an Enter that was typed ahead into a line feed.
            Some(Event::Key(KeyEvent {
                code: KeyCode::Char('j'),
                modifiers: KeyModifiers::CONTROL,
                ..
            })) => Ok(Some(Event::Key(KeyCode::Enter.into()))),
            // A job signal ends the wait with a resize. Nothing may be drawn before it has been
            // dealt with.
            Some(Event::Resize(..)) | None if self.watch.has_job_signal() => {
                self.next_event(Duration::ZERO)
            }
            // A real resize at the same moment is noticed by the next tick. The signal is lost if it
            // comes before crossterm's first wait, and the end of a whole wait then stands in for it.
            Some(Event::Resize(..)) if IS_WOKEN.swap(false, Ordering::SeqCst) => Ok(Some(WOKEN)),
            None if !wait.is_zero() && IS_WOKEN.swap(false, Ordering::SeqCst) => Ok(Some(WOKEN)),
            event => Ok(event),
        }
    }

    fn suspend(&self) -> io::Result<Option<Event>> {
        // A job that leads its session has no shell above it that could ever bring it back.
        if process::getsid(None)? == process::getpgrp() {
            return Ok(None);
        }
        modes::give_back();
        // The whole job stops, so that the shell takes over even when a script started the app.
        process::kill_current_process_group(Signal::STOP)?;
        self.resume()
    }

    fn resume(&self) -> io::Result<Option<Event>> {
        self.take_over_in_foreground()?;
        if self.is_over() {
            return Ok(None);
        }
        let (columns, rows) = crossterm::terminal::size()?;
        Ok(Some(Event::Resize(columns, rows)))
    }

    /// After `bg` or `&` the terminal is the shell's, and is neither read nor drawn on until `fg`.
    fn take_over_in_foreground(&self) -> io::Result<()> {
        if modes::is_in_background() {
            self.watch.start_threads()?;
        }
        while !self.is_over() {
            if self.watch.take_job_signal() == Some(JobSignal::Stop) {
                stop_self()?;
            } else if modes::is_in_background() {
                // After SIGSTOP the mouse is still reported, which would fill the shell's line with
                // rubbish.
                modes::give_back();
                std::thread::sleep(LOOK_FOR_FOREGROUND);
            } else {
                return modes::take_over();
            }
        }
        Ok(())
    }
}

/// Stops the process, and returns when it is continued.
fn stop_self() -> io::Result<()> {
    modes::give_back();
    signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)
}

fn read_event(wait: Duration) -> io::Result<Option<Event>> {
    if event::poll(wait)? {
        event::read().map(Some)
    } else {
        Ok(None)
    }
}
