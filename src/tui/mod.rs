//! The terminal app.
//!
//! `terminal` turns every system's input into the same events. [`App`] hands each to the view on
//! top, and carries out what that asks for; `view` has the contract between them. The views are in
//! `screens` and `overlays`, and `questions` has what each prompt asks.

mod app;
mod background;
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

use crate::campaign::{KnownParties, OpenParty};
use crate::model::Viewer;
use crate::refusal::Refusal;
use crate::store::Folder;
use crate::table;
use terminal::Console;
use welcome::{Decision, Welcome};

/// How long a key waits for another terminal's commit before it gives up and says so.
const PATIENCE: Duration = Duration::from_secs(3);

pub fn run(folder: Folder, viewer: Viewer) -> Result<(), Refusal> {
    if !folder.holds_party() {
        let mut console = Console::take().map_err(unusable)?;
        let config = Config::load();
        return match choose(&mut console, &config, Some(folder))? {
            Decision::Play(party, folder) => play(console, party, folder, &config),
            Decision::GoBack | Decision::Quit => Ok(()),
        };
    }
    let mut party = open(&folder)?;
    if viewer == Viewer::Gm {
        party.show_to(viewer)?;
    }
    note_as_recent(&folder);
    play(
        Console::take().map_err(unusable)?,
        party,
        folder,
        &Config::load(),
    )
}

fn open(folder: &Folder) -> Result<Box<dyn OpenParty>, Refusal> {
    table::open_for_app(folder.clone().impatient(PATIENCE), terminal::wake)
}

fn play(
    mut console: Console,
    party: Box<dyn OpenParty>,
    mut folder: Folder,
    config: &Config,
) -> Result<(), Refusal> {
    let known = KnownParties::for_user();
    let reopened = |party, folder: &Folder| {
        let mut app = App::new(party, config.clone());
        if let Some(place) = known.as_ref().and_then(|known| known.place_in(folder)) {
            app.go_back_to(&place);
        }
        app
    };
    let mut app = reopened(party, &folder);
    loop {
        let result = console.run(&mut app);
        if let Some(known) = &known {
            known.note_place(&folder, &app.place());
        }
        result.map_err(unusable)?;
        if !app.take_wish_to_choose() {
            return Ok(());
        }
        match choose(&mut console, config, None)? {
            Decision::Play(party, chosen) => (app, folder) = (reopened(party, &chosen), chosen),
            Decision::GoBack => {}
            Decision::Quit => return Ok(()),
        }
    }
}

/// `vacant` is where a new party goes, if that is settled.
fn choose(
    console: &mut Console,
    config: &Config,
    vacant: Option<Folder>,
) -> Result<Decision, Refusal> {
    let mut welcome = Welcome::new(config, KnownParties::for_user(), vacant);
    console.run(&mut welcome).map_err(unusable)?;
    let decision = welcome.decision();
    if let Decision::Play(_, folder) = &decision {
        note_as_recent(folder);
    }
    Ok(decision)
}

fn note_as_recent(folder: &Folder) {
    if let Some(known) = KnownParties::for_user() {
        known.note_opened(folder);
    }
}

fn unusable(error: io::Error) -> Refusal {
    Refusal::new(format!("The terminal cannot be used: {error}."))
}
