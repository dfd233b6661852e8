//! Drawing that cannot go wrong: all text is made printable and clipped to its area.

use std::collections::HashMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use crate::text::{clip, width};
use crate::tui::keys::Action;
use crate::tui::panes::Pane;

/// The terminal's own palette, so that light and dark themes both work.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub plain: Style,
    pub dim: Style,
    pub title: Style,
    pub accent: Style,
    pub selected: Style,
    pub good: Style,
    pub warn: Style,
    pub bad: Style,
}

impl Theme {
    pub fn new(colour: bool) -> Self {
        let plain = Style::new();
        let coloured = |hue| if colour { plain.fg(hue) } else { plain };
        Self {
            plain,
            dim: plain.dim(),
            title: plain.bold(),
            accent: coloured(Color::Cyan),
            selected: plain.reversed(),
            good: coloured(Color::Green),
            warn: coloured(Color::Yellow),
            bad: coloured(Color::Red).bold(),
        }
    }

    pub fn from_environment() -> Self {
        Self::new(std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()))
    }

    /// For step `step` of a scale whose last is `last`.
    pub fn severity(&self, step: usize, last: usize) -> Style {
        match step {
            0 => self.good,
            step if 2 * step <= last => self.warn,
            _ => self.bad.not_bold(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hit {
    Carrier(usize),
    Pane(Pane),
    Row(Pane, usize),
    Choice(usize),
    Key(Action),
}

/// A list that scrolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scroller {
    Pane(Pane),
    Party,
    Modal,
}

/// What the next event and the next frame need to know of this one.
#[derive(Debug, Default)]
pub struct Drawn {
    hits: Vec<(Rect, Hit)>,
    tops: HashMap<Scroller, usize>,
    page_rows: usize,
    pub last_page_top: usize,
}

impl Drawn {
    /// What was drawn last is on top.
    pub fn hit(&self, at: Position) -> Option<Hit> {
        self.hits
            .iter()
            .rev()
            .find(|(area, _)| area.contains(at))
            .map(|(_, hit)| *hit)
    }

    /// Where a key for getting around leads, in a list whose last row is `last`.
    pub fn step(&self, action: Action, from: usize, last: usize) -> usize {
        let page = self.page_rows.saturating_sub(1).max(1);
        match action {
            Action::Up => from.saturating_sub(1),
            Action::Down => from + 1,
            Action::PageUp => from.saturating_sub(page),
            Action::PageDown => from + page,
            Action::Top => 0,
            Action::Bottom => last,
            _ => from,
        }
        .min(last)
    }
}

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub theme: Theme,
    pub cursor: Option<Position>,
    pub drawn: Drawn,
}

/// Row `index` of an area; empty if it has no such row.
pub fn row(area: Rect, index: usize) -> Rect {
    match u16::try_from(index)
        .ok()
        .filter(|index| *index < area.height)
    {
        Some(index) => Rect {
            y: area.y + index,
            height: 1,
            ..area
        },
        None => Rect { height: 0, ..area },
    }
}

/// Cuts `columns` off the left of an area, and returns them.
pub fn take_left(area: &mut Rect, columns: usize) -> Rect {
    let taken = Rect {
        width: u16::try_from(columns).unwrap_or(u16::MAX).min(area.width),
        ..*area
    };
    (area.x, area.width) = (area.x + taken.width, area.width - taken.width);
    taken
}

pub fn take_right(area: &mut Rect, columns: usize) -> Rect {
    let kept = take_left(area, usize::from(area.width).saturating_sub(columns));
    std::mem::replace(area, kept)
}

pub fn take_top(area: &mut Rect, rows: usize) -> Rect {
    let taken = Rect {
        height: u16::try_from(rows).unwrap_or(u16::MAX).min(area.height),
        ..*area
    };
    (area.y, area.height) = (area.y + taken.height, area.height - taken.height);
    taken
}

pub fn take_bottom(area: &mut Rect, rows: usize) -> Rect {
    let kept = take_top(area, usize::from(area.height).saturating_sub(rows));
    std::mem::replace(area, kept)
}

pub fn inset(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme, last: &Drawn) -> Self {
        Self {
            buffer,
            theme,
            cursor: None,
            drawn: Drawn {
                tops: last.tops.clone(),
                page_rows: last.page_rows,
                ..Drawn::default()
            },
        }
    }

    pub fn finish(self) -> Drawn {
        self.drawn
    }

    /// Writes at the left of `area`, and moves `area` past what was written.
    pub fn write(&mut self, area: &mut Rect, text: &str, style: Style) -> Rect {
        let start = *area;
        if area.is_empty() || text.is_empty() || !self.buffer.area.contains(area.as_position()) {
            return Rect { width: 0, ..start };
        }
        let (end, _) = self.buffer.set_stringn(
            area.x,
            area.y,
            clip(text, area.width.into()),
            area.width.into(),
            style,
        );
        take_left(area, (end - start.x).into())
    }

    pub fn line(&mut self, mut area: Rect, text: &str, style: Style) {
        self.write(&mut area, text, style);
    }

    /// Writes at the right of `area`, and shortens `area` by what was written.
    pub fn write_right(&mut self, area: &mut Rect, text: &str, style: Style) {
        let place = take_right(area, width(text));
        self.line(place, text, style);
    }

    /// One narrow symbol, over and over.
    pub fn repeat(&mut self, area: &mut Rect, symbol: &str, count: usize, style: Style) {
        for position in take_left(area, count).positions() {
            if let Some(cell) = self.buffer.cell_mut(position) {
                cell.set_symbol(symbol).set_style(style);
            }
        }
    }

    pub fn tint(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// Draws a border with a title, and returns what is inside it.
    pub fn panel(&mut self, area: Rect, title: &str, focused: bool) -> Rect {
        let border = if focused {
            self.theme.accent
        } else {
            self.theme.dim
        };
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(border);
        let inside = block.inner(area);
        block.render(area, self.buffer);
        self.on_border(row(area, 0), title, self.theme.title);
        inside
    }

    /// A panel that hides what is under it.
    pub fn popup(&mut self, area: Rect, title: &str) -> Rect {
        Clear.render(area, self.buffer);
        self.panel(area, title, true)
    }

    /// Returns the rest of the border.
    pub fn on_border(&mut self, border: Rect, text: &str, style: Style) -> Rect {
        let mut rest = inset(border);
        if !text.is_empty() {
            let text = format!(
                " {} ",
                clip(text, usize::from(rest.width).saturating_sub(2))
            );
            self.write(&mut rest, &text, Style::reset().patch(style));
        }
        rest
    }

    pub fn clickable(&mut self, area: Rect, hit: Hit) {
        self.drawn.hits.push((area, hit));
    }

    /// The rows to show of a list of `count`, scrolled no further than keeps `cursor` in sight.
    pub fn visible(
        &mut self,
        list: Scroller,
        count: usize,
        cursor: usize,
        area: Rect,
    ) -> std::ops::Range<usize> {
        let height = usize::from(area.height);
        let margin = usize::from(height > 4);
        let top = self.drawn.tops.entry(list).or_default();
        *top = (*top)
            .min(cursor.saturating_sub(margin))
            .max((cursor + margin + 1).saturating_sub(height))
            .min(count.saturating_sub(height));
        self.drawn.page_rows = height;
        *top..count.min(*top + height)
    }

    pub fn set_page(&mut self, rows: usize, last_top: usize) {
        (self.drawn.page_rows, self.drawn.last_page_top) = (rows, last_top);
    }

    /// A thumb on the border to the right of `area`, if only part of a list is on show.
    pub fn scrollbar(&mut self, area: Rect, shown: &std::ops::Range<usize>, count: usize) {
        let height = usize::from(area.height);
        if shown.len() >= count || height == 0 {
            return;
        }
        let length = (shown.len() * height / count).max(1);
        let start = shown.start * (height - length) / (count - shown.len());
        for index in start..start + length {
            self.line(
                Rect {
                    x: area.right(),
                    width: 1,
                    ..row(area, index)
                },
                "┃",
                self.theme.plain,
            );
        }
    }
}
