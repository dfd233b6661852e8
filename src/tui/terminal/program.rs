//! What the terminal runs.

use std::time::Duration;

use crossterm::event::Event;
use ratatui::Frame;

/// How often the folder is read for changes made elsewhere.
pub const LOOK_AROUND: Duration = Duration::from_millis(350);

/// The event that a program gets when another thread has called `wake`. The terminal is never asked
/// to report focus, so it has no other meaning.
pub const WOKEN: Event = Event::FocusGained;

/// Something that has the terminal to itself.
pub trait Program {
    fn handle(&mut self, event: Event);
    fn draw(&mut self, frame: &mut Frame<'_>);
    fn is_done(&self) -> bool;

    /// Whether the program wants the terminal given back for a while, for another one to use.
    fn has_errand(&self) -> bool {
        false
    }

    fn run_errand(&mut self) {}

    /// This is called now and then. Returns whether there is something new to draw.
    fn tick(&mut self) -> bool {
        false
    }

    fn tick_interval(&self) -> Duration {
        LOOK_AROUND
    }
}
