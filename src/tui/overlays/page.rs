//! A page of text to read: help, why, the log, or something proposed.

use crate::text::wrap;
use crate::tui::keys::{Action, Binding, Hint, Key, KeyContext, KeyGroup, Motion, bind};
use crate::tui::paint::{Canvas, Hit, inset, row};
use crate::tui::view::{Intent, Overlay, Room, Scene, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKey {
    Accept,
    Forward,
    Close,
}

impl Action for PageKey {
    const TITLE: &str = "On a page";
    const BINDINGS: &[Binding<Self>] = &[
        bind(
            Self::Accept,
            "page.accept",
            &[Key::ENTER],
            "Carry out what the page proposes, or close it",
        ),
        bind(
            Self::Forward,
            "page.forward",
            &[Key::SPACE],
            "A page down; in an import, leave a line out or take it in",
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

    pub fn proposing(self, proposal: Intent) -> Self {
        self.offering("do it", proposal)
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

impl Overlay for Page {
    fn draw(&mut self, canvas: &mut Canvas<'_>, room: Room, _scene: &Scene<'_>) {
        let theme = canvas.theme;
        let inside = canvas.popup(room.with_status, &self.title);
        let text = inset(inside);
        let mut wrapped = Vec::new();
        for (index, line) in self.lines.iter().enumerate() {
            let heads_others = self
                .lines
                .get(index + 1)
                .is_some_and(|next| next.starts_with("  "));
            let style = if heads_others && !line.starts_with(' ') {
                theme.title
            } else {
                theme.plain
            };
            for part in wrap(line, text.width.into()) {
                wrapped.push((part, style));
            }
        }
        self.height = inside.height.into();
        self.last_top = wrapped.len().saturating_sub(self.height);
        let top = self.top.min(self.last_top);
        let shown = top..wrapped.len().min(top + self.height);
        for (index, (line, style)) in wrapped[shown.clone()].iter().enumerate() {
            canvas.line(row(text, index), line, *style);
        }
        canvas.scrollbar(inside, &shown, wrapped.len());
    }

    fn covers_status(&self) -> bool {
        true
    }
}
