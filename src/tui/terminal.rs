//! The terminal as a [`Screen`] knows it: frames go out, and the same events come in on every system.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::time::Duration;

use crossterm::event::Event;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

#[cfg(unix)]
use super::unix::Input;
#[cfg(windows)]
use super::windows::Input;
use super::{Screen, modes};

/// A frame goes out in one write, so that it never shows half drawn.
const FRAME_BYTES: usize = 64 * 1024;

pub struct Session {
    /// Dropping it would show the cursor, as `modes` does already, and panic if the terminal has closed.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    input: Input,
}

impl Session {
    pub fn begin() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            modes::give_back();
            report(panic);
        }));
        let output = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        let terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(output))?);
        let input = Input::take_terminal().inspect_err(|_| modes::give_back())?;
        Ok(Self { terminal, input })
    }

    /// Whether a signal has asked the app to end, or the terminal has closed.
    pub fn is_over(&self) -> bool {
        self.input.is_over()
    }

    /// A key press, a paste, a mouse event, or a resize. `None` once `wait` has passed, or the session is over.
    pub fn next_event(&mut self, wait: Duration) -> io::Result<Option<Event>> {
        if self.is_over() {
            return Ok(None);
        }
        let event = self.input.next_event(wait)?;
        if let Some(Event::Resize(..)) = event {
            // Even at the same size, what was drawn may be gone. This makes the next frame a whole one.
            let size = self.terminal.size()?;
            self.terminal.resize(size.into())?;
        }
        Ok(event)
    }

    pub fn draw(&mut self, screen: &mut impl Screen) -> io::Result<()> {
        // A session that ended while it was in the background has no terminal to draw on.
        if !self.is_over() {
            self.terminal.draw(|frame| screen.draw(frame))?;
        }
        Ok(())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        modes::give_back();
    }
}
