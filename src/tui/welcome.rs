//! The first screen, while there is no party yet.

use crossterm::event::{Event, KeyEventKind, MouseButton, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::view::{Canvas, Drawn, Hit, Theme};
use super::{Screen, keys};
use crate::campaign::{self, Seed};
use crate::rules;
use crate::store::Folder;
use crate::text::{pad_right, wrap};

pub struct Welcome {
    folder: Folder,
    theme: Theme,
    /// Label, what it is, and the party that it makes.
    choices: Vec<(String, String, Seed)>,
    selected: usize,
    error: Option<String>,
    drawn: Drawn,
    done: bool,
}

impl Welcome {
    pub fn new(folder: Folder, theme: Theme) -> Self {
        let new = |id: &str| {
            (
                format!("New party: {id}"),
                rules::about(id),
                Seed {
                    rules: Some(id.to_string()),
                    ..Seed::default()
                },
            )
        };
        let example = (
            "The example party".to_string(),
            "A party, its beast and a hoard to try it on".to_string(),
            Seed {
                example: true,
                ..Seed::default()
            },
        );
        let choices = rules::built_in_ids().map(new).chain([example]).collect();
        Self {
            folder,
            theme,
            choices,
            selected: 0,
            error: None,
            drawn: Drawn::default(),
            done: false,
        }
    }

    fn start(&mut self) {
        self.error = campaign::create(&self.folder, &self.choices[self.selected].2, false)
            .err()
            .map(|refusal| refusal.to_string());
        self.done = self.folder.holds_party();
    }
}

impl Screen for Welcome {
    fn handle(&mut self, event: Event) {
        let count = self.choices.len();
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                match keys::name(key).as_str() {
                    "Up" | "k" | "BackTab" => self.selected = (self.selected + count - 1) % count,
                    "Down" | "j" | "Tab" => self.selected = (self.selected + 1) % count,
                    "Enter" => self.start(),
                    "q" | "Esc" | "Ctrl-c" => self.done = true,
                    _ => {}
                }
            }
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                if let Some(Hit::Choice(index)) =
                    self.drawn.hit(Position::new(mouse.column, mouse.row))
                {
                    self.selected = index;
                    self.start();
                }
            }
            _ => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        let (screen, theme) = (frame.area(), self.theme);
        let width = screen.width.saturating_sub(2).min(78);
        let mut lines = vec![
            ("packmule".to_string(), theme.title, None),
            (
                "Gear, containers and encumbrance, quicker than a pencil.".to_string(),
                theme.plain,
                None,
            ),
            (String::new(), theme.plain, None),
        ];
        for (index, (label, about, _)) in self.choices.iter().enumerate() {
            let (marker, style) = if index == self.selected {
                ("▸", theme.selected)
            } else {
                (" ", theme.plain)
            };
            lines.push((
                pad_right(
                    &format!("{marker} {}{about}", pad_right(label, 26)),
                    width.into(),
                ),
                style,
                Some(index),
            ));
        }
        let saved = format!(
            "Every change is saved as you make it, in {}",
            self.folder.path().display()
        );
        let notes = [
            (String::new(), theme.plain),
            (saved, theme.dim),
            (String::new(), theme.plain),
            ("↑ ↓ choose   Enter start   q quit".to_string(), theme.plain),
        ];
        for (note, style) in notes
            .into_iter()
            .chain(self.error.clone().map(|error| (error, theme.bad)))
        {
            lines.extend(
                wrap(&note, width.into())
                    .into_iter()
                    .map(|line| (line, style, None)),
            );
        }
        let mut canvas = Canvas::new(frame.buffer_mut(), theme, &self.drawn);
        let top = screen.height.saturating_sub(lines.len() as u16) / 3;
        for (row, (line, style, choice)) in (top..screen.height).zip(lines) {
            let area = Rect::new((screen.width - width) / 2, row, width, 1);
            canvas.line(area, &line, style);
            choice
                .into_iter()
                .for_each(|index| canvas.clickable(area, Hit::Choice(index)));
        }
        self.drawn = canvas.finish();
    }

    fn is_done(&self) -> bool {
        self.done
    }
}
