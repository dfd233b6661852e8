//! Takes over the terminal, and gives it back on quit, panic and SIGTERM.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::Show;
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{execute, queue};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use signal_hook::consts::{SIGINT, SIGTERM};

/// A frame goes out in one write, so that it never shows half drawn.
const FRAME_BYTES: usize = 64 * 1024;

pub struct Session {
    pub terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    stop: Arc<AtomicBool>,
}

impl Session {
    pub fn begin() -> io::Result<Self> {
        // SIGHUP is left alone: once the terminal has closed, waiting for keys would spin.
        let stop = Arc::new(AtomicBool::new(false));
        for signal in [SIGTERM, SIGINT] {
            signal_hook::flag::register(signal, stop.clone())?;
        }
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let terminal = Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout())))?;
        let mut session = Self { terminal, stop };
        enable_raw_mode()?;
        queue!(session.terminal.backend_mut(), EnterAlternateScreen, EnableMouseCapture, EnableBracketedPaste)?;
        Ok(session)
    }

    pub fn was_told_to_stop(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // Leaving the alternate screen a second time would write over the panic's message.
        if !std::thread::panicking() {
            let _ = self.terminal.backend_mut().flush();
            restore();
        }
    }
}

/// If this fails the terminal is gone, and there is nobody to tell.
fn restore() {
    let _ = execute!(io::stdout(), DisableBracketedPaste, DisableMouseCapture, LeaveAlternateScreen, Show);
    let _ = disable_raw_mode();
}
