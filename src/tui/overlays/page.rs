//! A page of text to read: help, why, the log, or something proposed.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::text::wrap;
use crate::tui::keys::{Action, Binding, Hint, Key, KeyContext, KeyGroup, Motion, bind};
use crate::tui::paint::{Canvas, Hit, Theme, inset, row, take_left, take_top};
use crate::tui::view::{Intent, Overlay, Room, Scene, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKey {
    Accept,
    Forward,
    Close,
}

impl Action for PageKey {
    const TITLE: &str = "While reading";
    const BINDINGS: &[Binding<Self>] = &[
        bind(
            Self::Accept,
            "page.accept",
            &[Key::ENTER],
            "Do what is proposed, or close",
        ),
        bind(
            Self::Forward,
            "page.forward",
            &[Key::SPACE],
            "A page down; in a plan or an import, leave the line out, or put it back",
        ),
        bind(
            Self::Close,
            "page.close",
            &[
                Key::ESC,
                Key::char('q'),
                Key::char('?'),
                Key::char('y'),
                Key::char('v'),
            ],
            "Close",
        ),
    ];
}

pub fn key_context() -> KeyContext {
    KeyContext {
        groups: vec![KeyGroup::new::<Motion>(), KeyGroup::new::<PageKey>()],
        takes_text: false,
    }
}

/// A line that is followed by an indented one is shown as a heading.
#[derive(Default)]
pub struct Page {
    title: String,
    lines: Vec<String>,
    /// Its first line is the answer, and its tables may stand beside its sentences.
    is_an_answer: bool,
    /// What Enter carries out.
    proposal: Option<Intent>,
    /// The footer's word for carrying out the proposal.
    verb: &'static str,
    /// The first line on show, after wrapping. Past the end means the end.
    top: usize,
    /// From the last frame: how many lines it showed, and the furthest that `top` can go.
    height: usize,
    last_top: usize,
}

impl Page {
    pub fn new(title: impl Into<String>, lines: Vec<String>) -> Self {
        Self {
            title: title.into(),
            lines,
            ..Self::default()
        }
    }

    pub fn answering(self) -> Self {
        Self {
            is_an_answer: true,
            ..self
        }
    }

    pub fn offering(self, verb: &'static str, proposal: Intent) -> Self {
        Self {
            verb,
            proposal: Some(proposal),
            ..self
        }
    }

    pub fn scrolled_to_end(self) -> Self {
        Self {
            top: usize::MAX,
            ..self
        }
    }

    fn travel(&mut self, motion: Motion) -> Intent {
        self.top = motion.step(self.top.min(self.last_top), self.last_top, self.height);
        Intent::Stay
    }
}

impl View for Page {
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        if let Some(motion) = scene.keymap.action(key) {
            return Some(self.travel(motion));
        }
        Some(match scene.keymap.action(key)? {
            PageKey::Accept => self.proposal.take().unwrap_or(Intent::Close),
            PageKey::Forward => self.travel(Motion::PageDown),
            PageKey::Close => Intent::Close,
        })
    }

    fn click(&mut self, _hit: Hit, _scene: &Scene<'_>) -> Intent {
        Intent::Stay
    }

    fn scroll(&mut self, motion: Motion, _over: Option<Hit>, _scene: &Scene<'_>) -> Intent {
        self.travel(motion)
    }

    fn paste(&mut self, text: &str, _scene: &Scene<'_>) -> Intent {
        Intent::Paste(text.to_string())
    }

    fn hints(&self, scene: &Scene<'_>) -> Vec<Option<Hint>> {
        let keymap = scene.keymap;
        let mut hints = Vec::new();
        if self.proposal.is_some() {
            hints.push(keymap.hint(PageKey::Accept, self.verb));
        }
        if self.last_top > 0 {
            hints.push(keymap.hint_both_ways(Motion::Up, Motion::Down, "scroll"));
        }
        hints.push(keymap.hint(PageKey::Close, "close"));
        hints
    }

    fn refresh(&mut self, _scene: &Scene<'_>) {}
}

/// The lines as they fit `room`, each with its style.
pub fn wrapped(lines: &[String], room: u16, theme: Theme) -> Vec<(String, Style)> {
    let mut wrapped = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let style = if is_heading(lines, index) {
            theme.title
        } else {
            theme.plain
        };
        wrapped.extend(
            wrap(line, room.into())
                .into_iter()
                .map(|part| (part, style)),
        );
    }
    wrapped
}

fn is_heading(lines: &[String], index: usize) -> bool {
    let heads_others = lines
        .get(index + 1)
        .is_some_and(|next| next.starts_with("  "));
    heads_others && !lines[index].starts_with(' ')
}

/// Takes only the rows that it needs, so that the screen stays in sight below.
pub fn popup(canvas: &mut Canvas<'_>, room: Room, rows: usize, title: &str) -> Rect {
    canvas.popup(take_top(&mut room.with_status.clone(), rows + 2), title)
}

impl Overlay for Page {
    fn draw(&mut self, canvas: &mut Canvas<'_>, room: Room, _scene: &Scene<'_>) {
        const ROOM_FOR_TWO_COLUMNS: u16 = 104;
        let theme = canvas.theme;
        let room_inside = room.with_status.width.saturating_sub(4);
        let first_table = (0..self.lines.len()).find(|&index| is_heading(&self.lines, index));
        let split =
            first_table.filter(|_| self.is_an_answer && room_inside >= ROOM_FOR_TWO_COLUMNS);
        let (words, tables) = self.lines.split_at(split.unwrap_or(self.lines.len()));
        let each = if tables.is_empty() {
            room_inside
        } else {
            room_inside / 2 - 1
        };
        let mut columns = [words, tables].map(|lines| wrapped(lines, each, theme));
        if let Some((_, style)) = columns[0].first_mut().filter(|_| self.is_an_answer) {
            *style = theme.accent.bold();
        }
        let rows = columns[0].len().max(columns[1].len());
        let inside = popup(canvas, room, rows, &self.title);
        self.height = inside.height.into();
        self.last_top = rows.saturating_sub(self.height);
        let top = self.top.min(self.last_top);
        let mut text = inset(inside);
        for lines in &columns {
            let column = take_left(&mut text, usize::from(each) + 2);
            for (index, (line, style)) in lines.iter().skip(top).take(self.height).enumerate() {
                canvas.line(row(column, index), line, *style);
            }
        }
        canvas.scrollbar(inside, &(top..rows.min(top + self.height)), rows);
    }

    fn covers_status(&self) -> bool {
        true
    }
}
