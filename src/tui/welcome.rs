//! The first screen, while there is no party yet.

use crossterm::event::{Event, KeyEventKind, MouseButton, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::config::Config;
use super::keys::{Key, Motion};
use super::overlays::prompt::PromptKey;
use super::paint::{Canvas, Hit, Hits, row, take_top};
use super::screens::common::CommonKey;
use super::terminal::Program;
use crate::campaign::{self, Seed};
use crate::store::Folder;
use crate::text::{join, pad_right, wrap};
use crate::{rules, service};

const WIDEST: u16 = 78;
const LABEL_WIDTH: usize = 26;

/// One way to begin.
struct Beginning {
    label: String,
    about: String,
    seed: Seed,
}

/// It has no keys of its own: it is a list to choose from, as a prompt is.
pub struct Welcome<'a> {
    folder: &'a Folder,
    config: &'a Config,
    beginnings: Vec<Beginning>,
    selected: usize,
    error: Option<String>,
    hits: Hits,
    is_done: bool,
}

impl<'a> Welcome<'a> {
    pub fn new(folder: &'a Folder, config: &'a Config) -> Self {
        let mut beginnings = Vec::new();
        for id in rules::built_in_ids() {
            let seed = Seed {
                rules: Some(id.to_string()),
                ..Seed::default()
            };
            beginnings.push(Beginning {
                label: format!("New party: {id}"),
                about: rules::about(id),
                seed,
            });
        }
        beginnings.push(Beginning {
            label: "The example party".to_string(),
            about: "A party, its beast and a hoard to try it on".to_string(),
            seed: Seed {
                example: true,
                ..Seed::default()
            },
        });
        let error = config.problem.as_ref().map(|problem| problem.headline());
        Self {
            folder,
            config,
            beginnings,
            selected: 0,
            error,
            hits: Hits::default(),
            is_done: false,
        }
    }

    fn key(&mut self, key: Key) {
        let keymap = &self.config.keymap;
        let count = self.beginnings.len();
        let action = match keymap.action(key) {
            Some(Motion::Up) => Some(PromptKey::Previous),
            Some(Motion::Down) => Some(PromptKey::Next),
            _ if key == Key::INTERRUPT || keymap.action(key) == Some(CommonKey::Quit) => {
                Some(PromptKey::Cancel)
            }
            _ => keymap.action(key),
        };
        match action {
            Some(PromptKey::Previous) => self.selected = (self.selected + count - 1) % count,
            Some(PromptKey::Next | PromptKey::Complete) => {
                self.selected = (self.selected + 1) % count
            }
            Some(PromptKey::Take) => self.begin(),
            Some(PromptKey::Cancel) => self.is_done = true,
            None => {}
        }
    }

    fn begin(&mut self) {
        let created = campaign::create(self.folder, &self.beginnings[self.selected].seed, false);
        self.error = created.err().map(|refusal| service::with_way_out(&refusal));
        self.is_done = self.folder.holds_party();
    }

    /// What stands under the list, wrapped to `room`.
    fn notes(&self, room: usize) -> Vec<(String, Style)> {
        let Config { keymap, theme, .. } = self.config;
        let hints = [
            keymap.hint_both_ways(Motion::Up, Motion::Down, "choose"),
            keymap.hint(PromptKey::Take, "start"),
            keymap.hint(CommonKey::Quit, "quit"),
        ];
        let hints = hints
            .into_iter()
            .flatten()
            .map(|hint| format!("{} {}", hint.label, hint.word));
        let mut notes = vec![
            (String::new(), theme.plain),
            (
                format!(
                    "Every change is saved as you make it, in {}",
                    self.folder.path().display()
                ),
                theme.dim,
            ),
            (String::new(), theme.plain),
            (join(hints, "   "), theme.plain),
        ];
        if let Some(error) = &self.error {
            notes.push((error.clone(), theme.bad));
        }
        let mut lines = Vec::new();
        for (note, style) in notes {
            lines.extend(wrap(&note, room).into_iter().map(|line| (line, style)));
        }
        lines
    }

    fn draw_on(&self, canvas: &mut Canvas<'_>) {
        const HEADING_ROWS: usize = 3;
        let theme = canvas.theme;
        let screen = canvas.area();
        let width = screen.width.saturating_sub(2).min(WIDEST);
        let mut area = Rect {
            x: (screen.width - width) / 2,
            width,
            ..screen
        };
        let notes = self.notes(width.into());
        let height = HEADING_ROWS + self.beginnings.len() + notes.len();
        take_top(
            &mut area,
            usize::from(screen.height).saturating_sub(height) / 3,
        );

        let heading = take_top(&mut area, HEADING_ROWS);
        canvas.line(row(heading, 0), "packmule", theme.title);
        canvas.line(
            row(heading, 1),
            "Gear, containers and encumbrance, quicker than a pencil.",
            theme.plain,
        );
        for (index, beginning) in self.beginnings.iter().enumerate() {
            let line = take_top(&mut area, 1);
            let marker = if index == self.selected { "▸" } else { " " };
            let label = pad_right(&beginning.label, LABEL_WIDTH);
            canvas.line(
                line,
                &format!("{marker} {label}{}", beginning.about),
                theme.plain,
            );
            if index == self.selected {
                canvas.highlight(line);
            }
            canvas.clickable(line, Hit::Choice(index));
        }
        for (line, style) in notes {
            canvas.line(take_top(&mut area, 1), &line, style);
        }
    }
}

impl Program for Welcome<'_> {
    fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key.into()),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                if let Some(Hit::Choice(index)) =
                    self.hits.at(Position::new(mouse.column, mouse.row))
                {
                    self.selected = index;
                    self.begin();
                }
            }
            _ => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        self.hits = Canvas::paint(frame, self.config.theme, |canvas| self.draw_on(canvas));
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}
