//! The terminal app. Events change the [`App`]; views draw it and change nothing.

mod actions;
mod app;
mod events;
mod form;
pub mod keys;
mod modes;
mod page;
mod panes;
mod planning;
mod preview;
mod prompt;
mod terminal;
#[cfg(unix)]
mod unix;
mod view;
mod welcome;
#[cfg(any(windows, test))]
mod windows;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crossterm::event::Event;
use ratatui::Frame;

pub use app::App;
pub use view::Theme;

use crate::campaign::Campaign;
use crate::refusal::Refusal;
use crate::store::Folder;
use terminal::Session;
use welcome::Welcome;

/// How often the folder is read for changes made elsewhere.
const LOOK_AROUND: Duration = Duration::from_millis(350);
/// How long a key waits for another terminal's commit before it gives up and says so.
const PATIENCE: Duration = Duration::from_secs(3);

/// Something that has the terminal to itself.
pub trait Screen {
    fn handle(&mut self, event: Event);
    fn draw(&mut self, frame: &mut Frame<'_>);
    fn is_done(&self) -> bool;

    /// Called now and then. Returns whether there is something new to draw.
    fn tick(&mut self) -> bool {
        false
    }

    fn tick_interval(&self) -> Duration {
        LOOK_AROUND
    }
}

pub fn run(folder: Folder) -> Result<(), Refusal> {
    let folder = folder.impatient(PATIENCE);
    let theme = Theme::from_environment();
    let mut session = Session::begin().map_err(unusable)?;
    if !folder.holds_party() {
        show(&mut session, &mut Welcome::new(folder.clone(), theme))?;
    }
    if folder.holds_party() {
        show(&mut session, &mut App::new(Campaign::open(folder)?, theme))?;
    }
    Ok(())
}

fn show(session: &mut Session, screen: &mut impl Screen) -> Result<(), Refusal> {
    match drive(session, screen) {
        // Closing the terminal is a way to quit, even in the middle of a frame.
        Err(_) if !io::stdin().is_terminal() => Ok(()),
        result => result.map_err(unusable),
    }
}

fn unusable(error: io::Error) -> Refusal {
    Refusal::new(format!("The terminal cannot be used: {error}."))
}

/// Handles every event that is waiting, then draws once. An idle screen writes nothing.
fn drive(session: &mut Session, screen: &mut impl Screen) -> io::Result<()> {
    let mut is_stale = true;
    let mut ticked = Instant::now();
    while !screen.is_done() && !session.is_over() {
        if is_stale {
            session.draw(screen)?;
            is_stale = false;
        }
        let mut wait = screen.tick_interval().saturating_sub(ticked.elapsed());
        while !screen.is_done()
            && let Some(event) = session.next_event(wait)?
        {
            screen.handle(event);
            is_stale = true;
            wait = Duration::ZERO;
        }
        if ticked.elapsed() >= screen.tick_interval() {
            // A key's frame is not kept waiting for the look around.
            if is_stale && !screen.is_done() {
                session.draw(screen)?;
            }
            is_stale = screen.tick();
            ticked = Instant::now();
        }
    }
    Ok(())
}
