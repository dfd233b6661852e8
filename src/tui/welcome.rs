//! Choosing a party to open, or a game to start one under. It is the first screen while there is no
//! party yet.

use crossterm::event::{Event, KeyEventKind, MouseButton, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use tui_input::Input;

use super::config::Config;
use super::keys::CommonKey;
use super::keys::{Key, Motion};
use super::overlays::prompt::PromptKey;
use super::paint::{Canvas, Hit, Hits, Scroll, row, take_bottom, take_left, take_top};
use super::terminal::Program;
use super::widgets::text_box;
use crate::campaign::{self, KnownParties, OpenParty, Seed};
use crate::refusal::Refusal;
use crate::store::Folder;
use crate::table::{self, Link};
use crate::text::{join, wrap};
use crate::{rules, service};

const WIDEST: u16 = 78;
const LABEL_WIDTH: usize = 22;
const OPEN: &str = "Open a party";
const START: &str = "Start a party, in which game?";
const JOIN: &str = "Or play at another's table";
const TRY: &str = "Or look around first";

enum WayIn {
    Open(Folder),
    Start(Seed),
    /// By a player's link, which is then asked for.
    Join,
}

struct WelcomeRow {
    heading: &'static str,
    label: String,
    about: String,
    way: WayIn,
}

pub enum Decision {
    Play(Box<dyn OpenParty>, Folder),
    GoBack,
    Quit,
}

/// It has no keys of its own: it is a list to choose from, as a prompt is.
pub struct Welcome<'a> {
    config: &'a Config,
    known: Option<KnownParties>,
    /// Where a new party goes. Without one it needs a name, and goes in the data folder.
    vacant: Option<Folder>,
    rows: Vec<WelcomeRow>,
    selected: usize,
    /// While it is being typed.
    name: Option<Input>,
    /// The letters typed to find a row, since the cursor last moved otherwise.
    sought: String,
    error: Option<String>,
    scroll: Scroll,
    hits: Hits,
    decision: Option<Decision>,
}

impl<'a> Welcome<'a> {
    pub fn new(config: &'a Config, known: Option<KnownParties>, vacant: Option<Folder>) -> Self {
        let mut rows = Vec::new();
        for party in known.iter().flat_map(KnownParties::parties) {
            rows.push(WelcomeRow {
                heading: OPEN,
                about: format!("{} · {}", rules::name_of(&party.rules), party.folder_name()),
                label: party.name,
                way: WayIn::Open(party.folder),
            });
        }
        // Someone who has named a new folder has come to start a party in it.
        let default = known.as_ref().map(KnownParties::default_party);
        let selected = match (&vacant, default) {
            (Some(vacant), Some(default)) if vacant.path() != default.path() => rows.len(),
            _ => 0,
        };
        rows.extend(beginnings());
        Self {
            config,
            known,
            vacant,
            rows,
            selected,
            name: None,
            sought: String::new(),
            error: config.problem.as_ref().map(|problem| problem.headline()),
            scroll: Scroll::default(),
            hits: Hits::default(),
            decision: None,
        }
    }

    pub fn decision(self) -> Decision {
        self.decision.unwrap_or(Decision::Quit)
    }

    fn key(&mut self, key: Key) {
        let keymap = &self.config.keymap;
        if key == Key::INTERRUPT {
            self.decision = Some(Decision::Quit);
        } else if let Some(name) = &mut self.name {
            match keymap.action(key) {
                Some(PromptKey::Take) => self.take(),
                Some(PromptKey::Cancel) => (self.name, self.error) = (None, None),
                _ => drop(text_box::type_key(name, key)),
            }
        } else if let Some(letter) = key
            .typed()
            .filter(|_| !self.sought.is_empty() || !self.is_bound(key))
        {
            self.seek(letter);
        } else if keymap.action(key) == Some(CommonKey::Quit) {
            self.decision = Some(Decision::Quit);
        } else {
            self.key_in_list(key);
        }
    }

    fn is_bound(&self, key: Key) -> bool {
        let keymap = &self.config.keymap;
        keymap.action::<Motion>(key).is_some() || keymap.action(key) == Some(CommonKey::Quit)
    }

    /// Goes to the first row that has a word which begins as typed. A name counts before the rest.
    fn seek(&mut self, letter: char) {
        self.sought.extend(letter.to_lowercase());
        let has_it =
            |text: &str| format!(" {}", text.to_lowercase()).contains(&format!(" {}", self.sought));
        let by_name = self.rows.iter().position(|row| has_it(&row.label));
        match by_name.or_else(|| self.rows.iter().position(|row| has_it(&row.about))) {
            Some(row) => self.selected = row,
            None => self.sought.clear(),
        }
    }

    fn key_in_list(&mut self, key: Key) {
        self.sought.clear();
        let keymap = &self.config.keymap;
        let count = self.rows.len();
        match (keymap.action(key), keymap.action(key)) {
            (Some(Motion::Up), _) | (_, Some(PromptKey::Previous)) => {
                self.selected = (self.selected + count - 1) % count;
            }
            (Some(Motion::Down), _) | (_, Some(PromptKey::Next | PromptKey::Complete)) => {
                self.selected = (self.selected + 1) % count;
            }
            (Some(motion), _) => {
                self.selected = motion.step(self.selected, count - 1, self.scroll.height);
            }
            (_, Some(PromptKey::Take)) => self.take(),
            (_, Some(PromptKey::Cancel)) => self.decision = Some(Decision::GoBack),
            (None, None) => {}
        }
    }

    fn take(&mut self) {
        let folder = match &self.rows[self.selected].way {
            WayIn::Open(folder) => Ok(folder.clone()),
            WayIn::Start(_) if self.vacant.is_none() && self.name.is_none() => {
                self.name = Some(Input::default());
                return;
            }
            WayIn::Join => match &self.name {
                Some(link) => table::join(link.value()),
                None => {
                    self.name = Some(Input::default());
                    return;
                }
            },
            WayIn::Start(seed) => self.start(seed.clone()),
        };
        match folder.and_then(|folder| Ok(Decision::Play(super::open(&folder)?, folder))) {
            Ok(decision) => self.decision = Some(decision),
            Err(refusal) if self.name.is_some() => self.error = Some(refusal.to_string()),
            Err(refusal) => self.error = Some(service::with_way_out(&refusal)),
        }
    }

    fn start(&self, mut seed: Seed) -> Result<Folder, Refusal> {
        let folder = match (&self.vacant, &self.name) {
            (Some(vacant), _) => vacant.clone(),
            (None, Some(name)) if !name.value().trim().is_empty() => {
                seed.name = Some(name.value().trim().to_string());
                campaign::known_parties()?.place_for(name.value())
            }
            (None, _) => return Err(Refusal::new("Give the party a name.")),
        };
        campaign::create(&folder, &seed, false)?;
        Ok(folder)
    }

    /// Where the selected party is, or would be.
    fn place(&self) -> Option<Folder> {
        match (&self.rows[self.selected].way, &self.name) {
            (WayIn::Open(folder), _) => Some(folder.clone()),
            (WayIn::Join, _) => None,
            (_, Some(name)) if !name.value().trim().is_empty() => {
                Some(self.known.as_ref()?.place_for(name.value()))
            }
            _ => self.vacant.clone(),
        }
    }

    /// What stands under the list, wrapped to `room`.
    fn notes(&self, room: usize) -> Vec<(String, Style)> {
        let Config { keymap, theme, .. } = self.config;
        let is_in_list = self.name.is_none();
        let choose = keymap.hint_both_ways(Motion::Up, Motion::Down, "choose");
        let is_opening = !matches!(self.rows[self.selected].way, WayIn::Start(_));
        let hints = [
            choose.filter(|_| is_in_list),
            keymap.hint(PromptKey::Take, if is_opening { "open" } else { "start" }),
            keymap
                .hint(PromptKey::Cancel, "back")
                .filter(|_| self.vacant.is_none()),
            keymap.hint(CommonKey::Quit, "quit").filter(|_| is_in_list),
        ];
        let hints = hints.into_iter().flatten();
        let hints = hints.map(|hint| format!("{} {}", hint.label, hint.word));
        let about = match (&self.error, self.place()) {
            (Some(error), _) => (error.clone(), theme.bad),
            (None, Some(place)) => {
                let path = place.path().display();
                (
                    format!("Every change is saved as you make it, in {path}"),
                    theme.dim,
                )
            }
            (None, None) => (String::new(), theme.dim),
        };
        let mut lines: Vec<_> = wrap(&about.0, room)
            .into_iter()
            .map(|line| (line, about.1))
            .collect();
        // Two rows are kept for it, so that the list holds still.
        lines.resize(lines.len().max(2), Default::default());
        lines.push((join(hints, "   "), theme.plain));
        lines
    }

    /// Each is a row, or with `None` the heading of the next.
    fn list(&self) -> Vec<Option<usize>> {
        let mut lines = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            if index == 0 || self.rows[index - 1].heading != row.heading {
                lines.push(None);
            }
            lines.push(Some(index));
        }
        lines
    }

    fn draw_on(&mut self, canvas: &mut Canvas<'_>) {
        const HEADING_ROWS: usize = 3;
        let theme = canvas.theme;
        let screen = canvas.area();
        let width = screen.width.saturating_sub(2).min(WIDEST);
        let mut area = Rect {
            x: (screen.width - width) / 2,
            width,
            ..screen
        };
        let (list, notes) = (self.list(), self.notes(width.into()));
        let height = HEADING_ROWS + list.len() + 1 + notes.len();
        take_top(
            &mut area,
            usize::from(screen.height).saturating_sub(height) / 3,
        );
        area = take_top(&mut area, height);

        let heading = take_top(&mut area, HEADING_ROWS);
        canvas.line(row(heading, 0), "packmule", theme.accent.bold());
        let motto = "Character sheets, gear and treasure for the whole table.";
        canvas.line(row(heading, 1), motto, theme.plain);
        let footing = take_bottom(&mut area, notes.len());
        for (index, (line, style)) in notes.iter().enumerate() {
            canvas.line(row(footing, index), line, *style);
        }
        let mut asking = take_bottom(&mut area, 1);
        if let Some(name) = &self.name {
            let wanted = match self.rows[self.selected].way {
                WayIn::Join => "The link › ",
                _ => "The party's name › ",
            };
            canvas.write(&mut asking, wanted, theme.accent.bold());
            text_box::draw(canvas, asking, name, theme.title);
        }

        let cursor = list.iter().position(|line| *line == Some(self.selected));
        let shown = self
            .scroll
            .follow(cursor.unwrap_or(0), list.len(), area.height);
        for place in shown {
            let line = take_top(&mut area, 1);
            match (list[place], list.get(place + 1)) {
                (Some(index), _) => self.draw_row(canvas, line, index),
                (None, Some(&Some(next))) => {
                    canvas.line(line, self.rows[next].heading, theme.title)
                }
                (None, _) => {}
            }
        }
    }

    fn draw_row(&self, canvas: &mut Canvas<'_>, whole: Rect, index: usize) {
        let theme = canvas.theme;
        let mut line = whole;
        let marker = take_left(&mut line, 2);
        canvas.line(
            take_left(&mut line, LABEL_WIDTH),
            &self.rows[index].label,
            theme.plain,
        );
        take_left(&mut line, 2);
        canvas.line(line, &self.rows[index].about, theme.dim);
        if index == self.selected {
            canvas.line(marker, "▸", theme.plain);
            canvas.highlight(whole);
        }
        canvas.clickable(whole, Hit::Choice(index));
    }
}

/// One for each game, the example, and last the row for a link.
fn beginnings() -> Vec<WelcomeRow> {
    let under = |id: &str| WelcomeRow {
        heading: START,
        label: rules::name_of(id).to_string(),
        about: rules::about(id),
        way: WayIn::Start(Seed {
            rules: Some(id.to_string()),
            ..Seed::default()
        }),
    };
    let mut rows: Vec<WelcomeRow> = rules::built_in_ids().map(under).collect();
    rows.push(WelcomeRow {
        heading: TRY,
        label: "The example party".to_string(),
        about: "A party, its beast and a hoard to try it on".to_string(),
        way: WayIn::Start(Seed {
            example: true,
            ..Seed::default()
        }),
    });
    rows.push(WelcomeRow {
        heading: JOIN,
        label: "Join by a link".to_string(),
        about: "Paste the link that your GM gave you".to_string(),
        way: WayIn::Join,
    });
    rows
}

impl Program for Welcome<'_> {
    fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key.into()),
            Event::Paste(text) if Link::is_meant(&text) => {
                self.selected = self.rows.len() - 1;
                self.name = Some(text_box::as_one_line(&text).into());
                self.take();
            }
            Event::Paste(text) => {
                if let Some(name) = &mut self.name {
                    text_box::insert(name, &text_box::as_one_line(&text));
                }
            }
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                let place = Position::new(mouse.column, mouse.row);
                if let Some(Hit::Choice(index)) = self.hits.at(place) {
                    (self.selected, self.name) = (index, None);
                    self.take();
                }
            }
            _ => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        self.hits = Canvas::paint(frame, self.config.theme, |canvas| self.draw_on(canvas));
    }

    fn is_done(&self) -> bool {
        self.decision.is_some()
    }
}
