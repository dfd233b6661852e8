//! The open party on screen. It sends each event to the view on top, and carries out what that
//! view asks for.

mod changes;
mod frame;
mod hosting;
mod lately;
mod place;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::Position;

use super::config::Config;
use super::keys::CommonKey;
use super::keys::{Key, Keymap, Motion};
use super::overlays::form::{Form, Subject};
use super::overlays::help::Index;
use super::paint::{Canvas, Hit, Hits, Theme};
use super::screen_id::ScreenId;
use super::screens::Screens;
use super::status::{Retry, Status};
use super::terminal::{LOOK_AROUND, Program, WOKEN};
use super::view::{Intent, Overlay, Scene, View};
use super::{chrome, help};
use crate::campaign::OpenParty;
use crate::command::Mode;
use crate::model::{Id, Viewer};
use crate::parse::Target;
use crate::rules::Group;
use crate::state::State;
use crate::table::Host;
use hosting::News;
use lately::Lately;

pub struct App {
    stage: Stage,
    theme: Theme,
    screens: Screens,
    overlay: Option<Box<dyn Overlay>>,
    /// The prompt that led to the overlay. A plan is refused only once its page is open, and the
    /// line that asked for it must then come back.
    led_here: Option<Box<dyn Overlay>>,
    config_file: Option<PathBuf>,
    /// What is wrong with the user's `config.ron`.
    config_warning: Option<String>,
    /// That, and what the party's folder has to warn of. Made afresh whenever the party changes.
    warnings: Vec<String>,
    /// What can be clicked in the frame that is on screen.
    hits: Hits,
    /// It is opened as soon as the terminal can be lent.
    note_to_edit: Option<Target>,
    /// When the party was last looked at for others' changes.
    refreshed: Instant,
    listen: Option<SocketAddr>,
    /// The revision of the party whose news was last taken up.
    announced: Option<u64>,
    is_done: bool,
    wants_another_party: bool,
}

/// The part of the app that views are told about. It is apart from them, so that one can be
/// changed while the other is read.
struct Stage {
    party: Box<dyn OpenParty>,
    keymap: Keymap,
    showing: ScreenId,
    /// The carrier on show and its place in the party; `None` only while the party is empty.
    current: Option<(Id, usize)>,
    status: Status,
    host: Option<Host>,
    news: Option<News>,
    lately: Lately,
}

impl Stage {
    fn scene(&self) -> Scene<'_> {
        let view = self.party.view();
        Scene {
            state: &view.state,
            actor: &view.actor,
            viewer: view.viewer,
            revision: view.revision,
            is_old: view.is_old,
            host: self.host.as_ref(),
            news: self.news.as_ref().map(|news| news.line.as_str()),
            lately: self.lately.lines(),
            keymap: &self.keymap,
            showing: self.showing,
            current: self.current.map(|(_, index)| index),
            preview: None,
            has_overlay: false,
            retry: self.status.retry.as_ref().map(Retry::word),
        }
    }

    fn state(&self) -> &State {
        &self.party.view().state
    }

    /// Past the last carrier is the last. Returns whether it is another one than before.
    fn go_to(&mut self, index: usize) -> bool {
        let carriers = &self.party.view().state.party.carriers;
        let index = index.min(carriers.len().saturating_sub(1));
        let before = self.current.map(|(id, _)| id);
        self.current = carriers.get(index).map(|carrier| (carrier.id, index));
        before != self.current.map(|(id, _)| id)
    }
}

impl App {
    pub fn new(party: Box<dyn OpenParty>, config: Config) -> Self {
        let mut app = Self {
            stage: Stage {
                party,
                keymap: config.keymap,
                showing: ScreenId::Sheet,
                current: None,
                status: Status::default(),
                host: None,
                news: None,
                lately: Lately::default(),
            },
            theme: config.theme,
            screens: Screens::default(),
            overlay: None,
            led_here: None,
            config_file: config.path,
            config_warning: config.problem.map(|problem| problem.headline()),
            warnings: Vec::new(),
            hits: Hits::default(),
            note_to_edit: None,
            refreshed: Instant::now(),
            listen: config.listen,
            announced: None,
            is_done: false,
            wants_another_party: false,
        };
        app.party_changed();
        let view = app.stage.party.view();
        let own = view
            .actor
            .player()
            .and_then(|player| player.characters.first());
        if let Some(own) = own.and_then(|id| view.state.party.position(*id)) {
            app.show_carrier(own);
        }
        let state = app.stage.state();
        if state.party.carriers.is_empty() && state.party.unread.is_empty() && !app.is_broken() {
            app.carry_out(Form::open(
                Subject::NewCarrier(Group::Party),
                &app.stage.scene(),
            ));
        }
        app
    }

    /// Once it is done: whether that was to choose another party. If so, it can be run again.
    pub fn take_wish_to_choose(&mut self) -> bool {
        self.is_done = false;
        std::mem::take(&mut self.wants_another_party)
    }

    fn is_broken(&self) -> bool {
        !self.stage.party.view().broken.is_empty()
    }

    /// Lets the view on top answer an event, and carries out its answer.
    fn ask_top_view(&mut self, ask: impl FnOnce(&mut dyn View, &Scene<'_>) -> Option<Intent>) {
        let scene = self.stage.scene();
        let view: &mut dyn View = match &mut self.overlay {
            Some(overlay) => overlay.as_mut(),
            None => self.screens.get(self.stage.showing),
        };
        if let Some(intent) = ask(view, &scene) {
            self.carry_out(intent);
        }
    }

    fn key(&mut self, key: Key) {
        if key == Key::INTERRUPT {
            self.is_done = true;
        } else if self.is_broken() {
            match self.stage.keymap.action(key) {
                Some(CommonKey::Quit) => self.carry_out(Intent::Quit),
                Some(CommonKey::Parties) => self.carry_out(Intent::ChooseParty),
                _ => {}
            }
        } else if self.is_key_to_hide_secrets(key) {
            self.carry_out(Intent::ToggleGmView);
        } else {
            self.ask_top_view(|view, scene| view.key(key, scene));
        }
    }

    /// That key works over any page or prompt, and closes it, since it may have secrets on it.
    fn is_key_to_hide_secrets(&self, key: Key) -> bool {
        self.stage.party.view().viewer == Viewer::Gm
            && key.typed().is_none()
            && self.stage.keymap.action(key) == Some(CommonKey::GmView)
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        let hit = self.hits.at(Position::new(mouse.column, mouse.row));
        match (mouse.kind, hit) {
            (MouseEventKind::Down(MouseButton::Left), Some(Hit::Key(key))) => self.key(key),
            (MouseEventKind::Down(MouseButton::Left), Some(hit)) => {
                self.ask_top_view(|view, scene| Some(view.click(hit, scene)));
            }
            (MouseEventKind::ScrollUp, over) => self.scroll(Motion::Up, over),
            (MouseEventKind::ScrollDown, over) => self.scroll(Motion::Down, over),
            _ => {}
        }
    }

    fn scroll(&mut self, motion: Motion, over: Option<Hit>) {
        let rows = match &self.overlay {
            Some(overlay) => overlay.wheel_rows(),
            None => self.screens.get(self.stage.showing).wheel_rows(),
        };
        for _ in 0..rows {
            self.ask_top_view(|view, scene| Some(view.scroll(motion, over, scene)));
        }
    }

    fn paste(&mut self, text: &str) {
        // Terminals end a pasted line with a carriage return.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        self.ask_top_view(|view, scene| Some(view.paste(&text, scene)));
    }

    fn carry_out(&mut self, intent: Intent) {
        let last_status = std::mem::take(&mut self.stage.status);
        let closed = self.overlay.take_if(|_| !matches!(intent, Intent::Stay));
        match intent {
            Intent::Stay | Intent::Close => {}
            Intent::Quit => self.is_done = true,
            Intent::Say(line) => self.say(line),
            Intent::Refuse(refusal) => self.report(Err(refusal), None),
            Intent::Run(commands) => self.run(commands, Mode::default()),
            Intent::Request { title, request } => self.request(title, request, Mode::default()),
            Intent::Line(line) => self.run_line(&line),
            Intent::Overrule => self.overrule(last_status.retry),
            Intent::CarryOut(plan) => self.carry_out_plan(*plan),
            Intent::Import { cells, to } => self.propose_pasted_cells(&cells, to),
            Intent::Paste(text) => self.paste(&text),
            Intent::Open(overlay) => self.open(overlay),
            Intent::EditNote(path) => self.note_to_edit = Some(path),
            Intent::ToggleGmView => self.toggle_gm_view(),
            Intent::Host(address) => self.host(address),
            Intent::StopHosting => self.stop_hosting(),
            Intent::Help => self.open_help(),
            Intent::ShowScreen(screen) if screen == self.stage.showing => {
                self.show_screen(ScreenId::Sheet)
            }
            Intent::ShowScreen(screen) => self.show_screen(screen),
            Intent::ShowCarrier(index) => self.show_carrier(index),
            Intent::Reveal(id) => self.reveal(id),
            Intent::Press(key, screen) => {
                if let Some(screen) = screen.filter(|screen| *screen != self.stage.showing) {
                    self.show_screen(screen);
                }
                self.key(key);
            }
            Intent::ChooseParty => (self.is_done, self.wants_another_party) = (true, true),
        }
        let Some(closed) = closed else {
            return;
        };
        let earlier = self.led_here.take();
        let mendable = Some(closed).filter(|overlay| overlay.outlasts_refusal());
        if !self.stage.status.is_refusal {
            self.led_here = mendable.filter(|_| self.overlay.is_some());
        } else if let Some(overlay) = mendable.or(earlier) {
            self.open(overlay);
        }
    }

    fn say(&mut self, line: impl Into<String>) {
        self.stage.status = Status::saying(vec![line.into()]);
    }

    fn open(&mut self, mut overlay: Box<dyn Overlay>) {
        overlay.refresh(&self.stage.scene());
        self.overlay = Some(overlay);
    }

    fn open_help(&mut self) {
        let topics = help::topics(&self.stage.scene(), self.config_file.as_deref());
        self.open(Box::new(Index::new(topics, help::commands)));
    }

    /// A screen is told of no change while it is hidden, so it catches up here.
    fn show_screen(&mut self, id: ScreenId) {
        self.stage.showing = id;
        if matches!(id, ScreenId::Character | ScreenId::Fight) {
            self.stage.lately.read_once(self.stage.party.as_ref());
        }
        let scene = self.stage.scene();
        let screen = self.screens.get(id);
        screen.refresh(&scene);
        screen.arrive(&scene);
    }

    fn show_carrier(&mut self, index: usize) {
        if self.stage.go_to(index) {
            self.screens
                .get(self.stage.showing)
                .arrive(&self.stage.scene());
        }
    }

    fn reveal(&mut self, id: Id) {
        let state = self.stage.state();
        if let Ok(spot) = Target::Picked(id).find(&state.party, &state.rules) {
            self.stage.go_to(spot.carrier);
            self.show_screen(ScreenId::Sheet);
            self.screens.reveal(id, &self.stage.scene());
        }
    }

    fn party_may_change(&mut self) {
        self.screens
            .get(self.stage.showing)
            .before_change(&self.stage.scene());
    }

    /// Brings everything on screen up to date with the party.
    fn party_changed(&mut self) {
        let state = self.stage.state();
        let index = match self.stage.current {
            // If the carrier has gone, the one that has taken its place is shown.
            Some((id, place)) => state.party.position(id).unwrap_or(place),
            None => state.listed().first().copied().unwrap_or(0),
        };
        self.show_carrier(index);
        let of_party = self.stage.party.view().warnings.iter();
        let of_party = of_party.map(|problem| problem.headline());
        self.warnings = of_party.chain(self.config_warning.clone()).collect();
        self.announce();
        let scene = self.stage.scene();
        self.screens.get(self.stage.showing).refresh(&scene);
        if let Some(overlay) = &mut self.overlay {
            overlay.refresh(&scene);
        }
    }

    /// Takes in what others have changed. Returns whether there was anything.
    fn look_around(&mut self) -> bool {
        self.refreshed = Instant::now();
        self.party_may_change();
        let was_old = self.stage.party.view().is_old;
        let has_changed = self.stage.party.refresh();
        // A refusal for want of the host is no longer true once the host is back.
        if was_old && !self.stage.party.view().is_old {
            self.stage.status = Status::default();
        }
        if has_changed {
            self.party_changed();
        }
        has_changed
    }
}

impl Program for App {
    fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key.into()),
            event if event == WOKEN => drop(self.look_around()),
            Event::Mouse(mouse) if !self.is_broken() => self.mouse(mouse),
            Event::Paste(text) if !self.is_broken() => self.paste(&text),
            _ => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        self.hits = Canvas::paint(frame, self.theme, |canvas| {
            if self.is_broken() {
                chrome::broken(canvas, self.stage.party.view(), &self.stage.scene());
            } else if chrome::is_too_small(canvas.area()) {
                chrome::too_small(canvas, &self.stage.scene());
            } else {
                self.draw_views(canvas);
            }
        });
    }

    fn is_done(&self) -> bool {
        self.is_done
    }

    fn has_errand(&self) -> bool {
        self.note_to_edit.is_some()
    }

    fn run_errand(&mut self) {
        if let Some(path) = self.note_to_edit.take() {
            self.edit_note(path);
        }
    }

    fn tick(&mut self) -> bool {
        // An overlay that awaits some work ticks far more often than the files need reading.
        let is_awaiting = self.tick_interval() < LOOK_AROUND;
        let is_due = !is_awaiting || self.refreshed.elapsed() >= LOOK_AROUND;
        let has_changed = (is_due && self.look_around()) | self.forget_old_news();
        let scene = self.stage.scene();
        match self
            .overlay
            .as_mut()
            .and_then(|overlay| overlay.catch_up(&scene))
        {
            // There is something new to draw, and the status still stands.
            Some(Intent::Stay) => true,
            Some(intent) => {
                self.carry_out(intent);
                true
            }
            None => has_changed,
        }
    }

    fn tick_interval(&self) -> Duration {
        self.overlay
            .as_ref()
            .and_then(|overlay| overlay.due_in())
            .unwrap_or(LOOK_AROUND)
    }
}
