//! Drawing that cannot go wrong: all text is made printable and clipped to its area.

use std::ops::Range;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Clear, Widget};

use super::area::{inset, row, take_left, take_right};
use super::ascii;
use super::theme::Theme;
use crate::text::{clip, is_narrow, width};
use crate::tui::keys::Key;

/// What a place on the screen is, to the view that drew it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hit {
    /// A click here is this key.
    Key(Key),
    Carrier(usize),
    /// One of a screen's lists, and perhaps a row of it.
    List {
        list: usize,
        row: Option<usize>,
    },
    /// A row of a prompt, or a field of a form.
    Choice(usize),
}

/// The places of one frame that can be clicked.
#[derive(Debug, Default)]
pub struct Hits(Vec<(Rect, Hit)>);

impl Hits {
    /// What is at a position. Where places overlap, the one that was drawn last wins.
    pub fn at(&self, position: Position) -> Option<Hit> {
        let found = self
            .0
            .iter()
            .rev()
            .find(|(area, _)| area.contains(position));
        found.map(|(_, hit)| *hit)
    }
}

/// One frame in the making.
pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub theme: Theme,
    /// Where text is being typed.
    pub cursor: Option<Position>,
    hits: Hits,
}

impl Canvas<'_> {
    /// Lets `draw` fill a frame.
    pub fn paint(frame: &mut Frame<'_>, theme: Theme, draw: impl FnOnce(&mut Canvas<'_>)) -> Hits {
        let mut canvas = Canvas {
            buffer: frame.buffer_mut(),
            theme,
            cursor: None,
            hits: Hits::default(),
        };
        draw(&mut canvas);
        let Canvas {
            buffer,
            cursor,
            hits,
            ..
        } = canvas;
        if theme.is_ascii {
            ascii::replace_symbols(buffer);
        }
        if let Some(cursor) = cursor {
            frame.set_cursor_position(cursor);
        }
        hits
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Whether every line of the screen is needed.
    pub fn is_short(&self) -> bool {
        self.area().height < 20
    }

    /// Writes at the left of `area`, moves `area` past what was written, and returns where that is.
    pub fn write(&mut self, area: &mut Rect, text: &str, style: Style) -> Rect {
        if area.is_empty() || text.is_empty() || !self.buffer.area.contains(area.as_position()) {
            return Rect { width: 0, ..*area };
        }
        let room = usize::from(area.width);
        let length = text.chars().count();
        if length <= room && is_narrow(text) {
            let place = take_left(area, length);
            for (cell, symbol) in self
                .cells(place)
                .iter_mut()
                .zip(text.split_inclusive(|_| true))
            {
                cell.set_symbol(symbol).set_style(style);
            }
            return place;
        }
        let (end, _) = self
            .buffer
            .set_stringn(area.x, area.y, clip(text, room), room, style);
        take_left(area, (end - area.x).into())
    }

    /// The cells of an area's first row.
    fn cells(&mut self, area: Rect) -> &mut [ratatui::buffer::Cell] {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return &mut [];
        }
        let start = self.buffer.index_of(area.x, area.y);
        &mut self.buffer.content[start..start + usize::from(area.width)]
    }

    pub fn line(&mut self, mut area: Rect, text: &str, style: Style) {
        self.write(&mut area, text, style);
    }

    /// Writes at the right of `area`, and shortens `area` by what was written.
    pub fn write_right(&mut self, area: &mut Rect, text: &str, style: Style) {
        let place = take_right(area, width(text));
        self.line(place, text, style);
    }

    /// Draws lines of text. The last one in sight ends in `…` if there are more.
    pub fn paragraph(&mut self, area: Rect, lines: &[String], style: Style) {
        let height = usize::from(area.height);
        for (index, line) in lines.iter().enumerate().take(height) {
            let mut place = row(area, index);
            if index + 1 == height && lines.len() > height {
                self.line(place, &format!("{line} …"), style);
            } else {
                self.write(&mut place, line, style);
            }
        }
    }

    /// Writes one narrow symbol `count` times.
    pub fn repeat(&mut self, area: &mut Rect, symbol: &str, count: usize, style: Style) {
        let place = take_left(area, count);
        let Some((first, rest)) = self.cells(place).split_first_mut() else {
            return;
        };
        first.set_symbol(symbol).set_style(style);
        rest.fill(first.clone());
    }

    pub fn tint(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// Marks the row that Enter would act on.
    pub fn highlight(&mut self, area: Rect) {
        self.tint(area, Style::reset().patch(self.theme.selected));
    }

    /// Draws a border with a title, and returns what is inside it.
    pub fn panel(&mut self, area: Rect, title: &str, is_focused: bool) -> Rect {
        let style = if is_focused {
            self.theme.accent
        } else {
            self.theme.dim
        };
        let height = usize::from(area.height);
        let span = usize::from(area.width).saturating_sub(2);
        for index in 0..height {
            let mut line = row(area, index);
            let (left, middle, right) = match index {
                0 => ("╭", Some("─"), "╮"),
                _ if index + 1 == height => ("╰", Some("─"), "╯"),
                _ => ("│", None, "│"),
            };
            self.repeat(&mut line, left, 1, style);
            let mut between = take_left(&mut line, span);
            if let Some(middle) = middle {
                self.repeat(&mut between, middle, span, style);
            }
            self.repeat(&mut line, right, 1, style);
        }
        self.on_border(row(area, 0), title, self.theme.title);
        area.inner(Margin::new(1, 1))
    }

    /// Draws a panel that hides what is under it.
    pub fn popup(&mut self, area: Rect, title: &str) -> Rect {
        self.clear(area);
        self.panel(area, title, true)
    }

    pub fn clear(&mut self, area: Rect) {
        Clear.render(area, self.buffer);
    }

    /// Writes text on a border, and returns the rest of the border.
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
        self.hits.0.push((area, hit));
    }

    /// Draws a thumb on the border to the right of `area`, if only part of a list is on show.
    pub fn scrollbar(&mut self, area: Rect, shown: &Range<usize>, count: usize) {
        let height = usize::from(area.height);
        if shown.len() >= count || height == 0 {
            return;
        }
        let length = (shown.len() * height / count).max(1);
        let start = shown.start * (height - length) / (count - shown.len());
        for index in start..start + length {
            let mut place = Rect {
                x: area.right(),
                width: 1,
                ..row(area, index)
            };
            self.repeat(&mut place, "┃", 1, self.theme.plain);
        }
    }
}
