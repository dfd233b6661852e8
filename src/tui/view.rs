//! What every view is given, and what it can ask for.
//!
//! A view owns its state, its keys, its drawing and its hints. It sees the party through a
//! [`Scene`] and cannot change it: it answers each event with an [`Intent`], which the app carries
//! out. One [`Screen`] is always on show, and at most one [`Overlay`] lies over it and gets the
//! events in its place.

use std::net::SocketAddr;
use std::time::Duration;

use ratatui::layout::Rect;

use super::keys::{Hint, Key, Keymap, Motion};
use super::paint::{Canvas, Hit};
use super::preview::Preview;
use super::screen_id::ScreenId;
use crate::campaign::Change;
use crate::command::{Command, Query};
use crate::model::{Actor, Carrier, Id, Viewer};
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::service::Request;
use crate::state::State;
use crate::table::Host;

/// All that a view knows of the app.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The party as the viewer may know it.
    pub state: &'a State,
    pub actor: &'a Actor,
    pub viewer: Viewer,
    pub revision: u64,
    /// The host cannot be reached, and this is the party as it was last seen.
    pub is_old: bool,
    pub host: Option<&'a Host>,
    /// What someone else at the table has just done.
    pub news: Option<&'a str>,
    /// The latest lines of the log, oldest first.
    pub lately: &'a [String],
    pub keymap: &'a Keymap,
    pub showing: ScreenId,
    /// The carrier that keys act on; `None` while the party has nobody in it.
    pub current: Option<usize>,
    /// What the overlay would do. Only the screen under it is told.
    pub preview: Option<&'a Preview>,
    pub has_overlay: bool,
    /// What the key that overrules would do now, if anything, in a word.
    pub retry: Option<&'static str>,
}

impl<'a> Scene<'a> {
    pub fn carrier(&self) -> Option<&'a Carrier> {
        Some(self.state.party.carriers.get(self.current?)?)
    }
}

/// What a view wants done. An overlay closes when it asks for anything but `Stay`.
pub enum Intent {
    Stay,
    Close,
    Quit,
    /// A line for the status area.
    Say(String),
    Refuse(Refusal),
    /// As one undo step.
    Run(Vec<Command>),
    /// Its answer goes to the status area if it is a change, and otherwise to a page of this title.
    Request {
        title: &'static str,
        request: Request,
    },
    /// A `:` line.
    Line(String),
    /// The last refusal.
    Overrule,
    CarryOut(Box<ReadyPlan>),
    /// Show what importing pasted cells would do.
    Import {
        cells: String,
        to: Option<Target>,
    },
    /// Hand a paste on to the screen.
    Paste(String),
    Open(Box<dyn Overlay>),
    /// In the user's own editor.
    EditNote(Target),
    ToggleGmView,
    /// Open the party to the table, at this address or the usual one, and offer its links.
    Host(Option<SocketAddr>),
    StopHosting,
    Help,
    /// Press a key, on another screen if one is given.
    Press(Key, Option<ScreenId>),
    /// Leave for the list of parties.
    ChooseParty,
    ShowScreen(ScreenId),
    ShowCarrier(usize),
    /// Open the sheet of whoever is, or has, this.
    Reveal(Id),
}

/// If its change turns out to be stale, the query is planned again.
pub struct ReadyPlan {
    pub query: Query,
    pub change: Change,
}

impl Intent {
    pub fn run(command: Command) -> Self {
        Self::Run(vec![command])
    }

    pub fn open(overlay: impl Overlay + 'static) -> Self {
        Self::Open(Box::new(overlay))
    }
}

pub trait View {
    /// `None` if the key means nothing here.
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent>;

    /// A click selects, and a click on what is selected is Enter.
    fn click(&mut self, hit: Hit, scene: &Scene<'_>) -> Intent;

    /// Moves by one row for the wheel, over whatever is at the pointer.
    fn scroll(&mut self, motion: Motion, over: Option<Hit>, scene: &Scene<'_>) -> Intent;

    /// How many rows one notch of the wheel moves.
    fn wheel_rows(&self) -> usize {
        3
    }

    /// Pasted text is only ever text, whatever letters are in it.
    fn paste(&mut self, text: &str, scene: &Scene<'_>) -> Intent;

    /// The keys that matter most here and now, first. The footer always finds room for the last.
    fn hints(&self, scene: &Scene<'_>) -> Vec<Option<Hint>>;

    /// The party has changed, or an overlay has just been opened.
    fn refresh(&mut self, scene: &Scene<'_>);
}

/// Where an overlay can go.
#[derive(Clone, Copy)]
pub struct Room {
    /// This leaves in sight what a preview changes.
    pub discreet: Rect,
    /// All of the screen's own area.
    pub whole: Rect,
    /// That, and the status lines too.
    pub with_status: Rect,
    /// The carrier whose gauge shows beside `discreet`.
    pub gauged: Option<usize>,
}

impl Room {
    pub fn all_of(area: Rect) -> Self {
        Self {
            discreet: area,
            whole: area,
            with_status: area,
            gauged: None,
        }
    }
}

/// A view of the party. It keeps its state while another is on show.
pub trait Screen: View {
    /// `current` is the carrier that keys act on.
    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        current: usize,
        scene: &Scene<'_>,
    ) -> Room;

    /// It has come on show, or shows another carrier.
    fn arrive(&mut self, _scene: &Scene<'_>) {}

    /// The party may be about to change.
    fn before_change(&mut self, _scene: &Scene<'_>) {}

    /// The user's own change was made. `focus` is the item that a cursor should follow.
    fn after_change(&mut self, _focus: Option<Id>, _scene: &Scene<'_>) {}
}

/// A prompt, a form or a page.
pub trait Overlay: View {
    fn draw(&mut self, canvas: &mut Canvas<'_>, room: Room, scene: &Scene<'_>);

    /// What Enter would do.
    fn preview(&self) -> Option<&Preview> {
        None
    }

    /// It stays open if the change that it asked for is refused.
    fn outlasts_refusal(&self) -> bool {
        false
    }

    /// Whether its hints matter more just now than the end of a long status.
    fn keeps_footer(&self) -> bool {
        false
    }

    fn covers_status(&self) -> bool {
        false
    }

    /// How soon [`Self::catch_up`] should be called, if some work has been left for later.
    fn due_in(&self) -> Option<Duration> {
        None
    }

    /// `None` if there is nothing new to show.
    fn catch_up(&mut self, _scene: &Scene<'_>) -> Option<Intent> {
        None
    }
}
