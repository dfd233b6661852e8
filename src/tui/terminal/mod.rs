//! The terminal: frames go out, and the same events come in on every system.
//!
//! `unix` handles signals and a closed terminal, and `windows` tells pastes from keys.

mod console;
mod modes;
mod program;
#[cfg(unix)]
mod unix;
#[cfg(any(windows, test))]
mod windows;

pub use console::Console;
pub use program::WOKEN;
pub use program::{LOOK_AROUND, Program};
#[cfg(unix)]
pub use unix::wake;
#[cfg(windows)]
pub use windows::wake;
