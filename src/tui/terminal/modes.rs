//! Switches the terminal between the app's modes and the shell's.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};

/// Leaving the alternate screen a second time would write over a panic's message or the shell's
/// prompt.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Puts the terminal in the app's modes. Calling it again undoes what a shell did meanwhile.
pub fn take_over() -> io::Result<()> {
    enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    renew_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    // The Windows console passes on no paste marks, and an old one refuses the request.
    if cfg!(unix) {
        execute!(io::stdout(), EnableBracketedPaste)?;
    }
    Ok(())
}

/// Restores the shell's modes. If that fails the terminal is gone, and there is nobody to tell.
pub fn give_back() {
    if !IS_TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    if cfg!(unix) {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
    }
    let _ = execute!(
        io::stdout(),
        DisableMouseCapture,
        LeaveAlternateScreen,
        Show
    );
    // From the background, the line settings are the shell's own, and touching them would stop the
    // app.
    if !is_in_background() {
        let _ = disable_raw_mode();
    }
}

/// Whether another job has the terminal. Without job control, as under `setsid`, none can.
pub fn is_in_background() -> bool {
    #[cfg(unix)]
    if let Ok(foreground) = rustix::termios::tcgetpgrp(io::stdin()) {
        return foreground != rustix::process::getpgrp();
    }
    false
}

/// crossterm does nothing when it believes that raw mode is on, and turning it off first would echo
/// keys.
pub fn renew_raw_mode() -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

        let mut settings = tcgetattr(io::stdin())?;
        settings.make_raw();
        tcsetattr(io::stdin(), OptionalActions::Now, &settings)?;
    }
    Ok(())
}
