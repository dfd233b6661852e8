//! The terminal app.
//!
//! `terminal` turns every system's input into the same events. [`App`] hands each to the view on
//! top, and carries out what that asks for; `view` has the contract between them. The views are in
//! `screens` and `overlays`, and `questions` has what each prompt asks.

mod app;
mod chrome;
mod config;
pub mod help;
mod keys;
mod overlays;
mod paint;
mod preview;
mod questions;
mod screen_id;
mod screens;
mod status;
mod terminal;
mod view;
mod welcome;
mod widgets;

use std::io;
use std::time::Duration;

pub use app::App;
pub use config::{Abilities, Config};
pub use keys::Keymap;
pub use terminal::Program;

use crate::campaign::Campaign;
use crate::parallel;
use crate::refusal::Refusal;
use crate::store::Folder;
use terminal::Console;
use welcome::Welcome;

/// How long a key waits for another terminal's commit before it gives up and says so.
const PATIENCE: Duration = Duration::from_secs(3);

pub fn run(folder: Folder) -> Result<(), Refusal> {
    let folder = folder.impatient(PATIENCE);
    if !folder.holds_party() {
        let mut console = Console::take().map_err(unusable)?;
        let config = Config::load();
        let mut welcome = Welcome::new(&folder, &config);
        console.run(&mut welcome).map_err(unusable)?;
        if !folder.holds_party() {
            return Ok(());
        }
        return play(console, Campaign::open(folder)?, config);
    }
    let (campaign, (console, config)) = parallel::both(
        || Campaign::open(folder),
        || (Console::take(), Config::load()),
    );
    play(console.map_err(unusable)?, campaign?, config)
}

fn play(mut console: Console, campaign: Campaign, config: Config) -> Result<(), Refusal> {
    let mut app = App::new(campaign, config);
    console.run(&mut app).map_err(unusable)
}

fn unusable(error: io::Error) -> Refusal {
    Refusal::new(format!("The terminal cannot be used: {error}."))
}
