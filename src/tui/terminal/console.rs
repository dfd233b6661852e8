//! The terminal while the app has it, and the loop that runs a [`Program`] on it.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::{Terminal, TerminalOptions, Viewport};

use super::modes;
use super::program::Program;
#[cfg(unix)]
use super::unix::UnixEvents as Events;
#[cfg(windows)]
use super::windows::WindowsEvents as Events;

/// A frame goes out in one write, so that it never shows half drawn.
const FRAME_BYTES: usize = 64 * 1024;

pub struct Console {
    /// Dropping the terminal would show the cursor, as `modes` does already, and panic if the
    /// terminal has closed.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    events: Events,
}

impl Console {
    pub fn take() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            modes::give_back();
            report(panic);
        }));
        let output = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        let backend = CrosstermBackend::new(output);
        // With a fixed viewport, a key's frame does not have to ask the terminal for its size.
        let viewport = Viewport::Fixed(backend.size()?.into());
        let terminal = ManuallyDrop::new(Terminal::with_options(
            backend,
            TerminalOptions { viewport },
        )?);
        let events = Events::take_terminal().inspect_err(|_| modes::give_back())?;
        Ok(Self { terminal, events })
    }

    /// Runs the program until it is done, or the app must end.
    pub fn run(&mut self, program: &mut impl Program) -> io::Result<()> {
        match self.drive(program) {
            // Closing the terminal is a way to quit, even in the middle of a frame.
            Err(_) if !io::stdin().is_terminal() => Ok(()),
            result => result,
        }
    }

    /// Handles every event that is waiting, then draws once. An idle screen writes nothing.
    fn drive(&mut self, program: &mut impl Program) -> io::Result<()> {
        let mut is_stale = true;
        let mut ticked = Instant::now();
        while !program.is_done() && !self.is_over() {
            if is_stale {
                self.draw(program)?;
                is_stale = false;
            }
            let mut wait = program.tick_interval().saturating_sub(ticked.elapsed());
            while !program.is_done()
                && let Some(event) = self.next_event(wait)?
            {
                program.handle(event);
                if program.has_errand() {
                    self.lend(program)?;
                }
                is_stale = true;
                wait = Duration::ZERO;
            }
            if ticked.elapsed() >= program.tick_interval() {
                // A key's frame is drawn before the folder is checked for changes.
                if is_stale && !program.is_done() {
                    self.draw(program)?;
                }
                is_stale = program.tick() | self.catch_up_with_size()?;
                ticked = Instant::now();
            }
        }
        Ok(())
    }

    fn lend(&mut self, program: &mut impl Program) -> io::Result<()> {
        modes::give_back();
        program.run_errand();
        modes::take_over()?;
        self.forget_screen()
    }

    /// Makes the next frame a whole one.
    fn forget_screen(&mut self) -> io::Result<()> {
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }

    /// The signal for a resize can be lost. Returns whether one was.
    fn catch_up_with_size(&mut self) -> io::Result<bool> {
        let is_resized =
            !self.is_over() && self.terminal.size()? != self.terminal.get_frame().area().as_size();
        if is_resized {
            self.forget_screen()?;
        }
        Ok(is_resized)
    }

    /// Whether a signal has asked the app to end, or the terminal has closed.
    fn is_over(&self) -> bool {
        self.events.is_over()
    }

    /// A key press, a paste, a mouse event, or a resize. `None` once `wait` has passed, or the app
    /// must end.
    fn next_event(&mut self, wait: Duration) -> io::Result<Option<Event>> {
        if self.is_over() {
            return Ok(None);
        }
        let event = self.events.next_event(wait)?;
        if let Some(Event::Resize(..)) = event {
            // Even at the same size, what was drawn may be gone.
            self.forget_screen()?;
        }
        Ok(event)
    }

    fn draw(&mut self, program: &mut impl Program) -> io::Result<()> {
        // An app that was ended while it was in the background has no terminal to draw on.
        if !self.is_over() {
            self.terminal.draw(|frame| program.draw(frame))?;
        }
        Ok(())
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        modes::give_back();
    }
}
