//! Draws the character page. While a change is previewed, what it would alter shows as `4 → 5`.

mod sides;
mod top;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Fill;
use super::chips::{Chip, ChipPainter, FIGURES, USABLES};
use crate::contents::carrier::marked_name;
use crate::rules::{CharacterPage, PageFigure, names};
use crate::text::width;
use crate::tui::paint::{Canvas, Scroll, inset, row, take_left, take_right, take_top};
use crate::tui::view::Scene;
use sides::{NOTES, PageLine};

/// Narrower than this, the two sides are stacked.
const SIDE_BY_SIDE: u16 = 64;
/// With fewer rows than this under the top lines, an overlay covers those too.
const ROWS_FOR_OVERLAY: u16 = 9;

pub struct PagePicture<'a> {
    pub scene: &'a Scene<'a>,
    pub index: usize,
    /// The figures are in the order that the cursor takes them.
    pub figures: &'a [&'a PageFigure],
    /// The cursor is given as a list and a row of that list.
    pub cursor: (usize, usize),
    pub is_focused: bool,
    pub edit_advice: String,
}

impl<'a> PagePicture<'a> {
    /// Returns the room that leaves the top lines in sight.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, scrolls: &mut [Scroll; 2]) -> Rect {
        let mut inside = self.frame(canvas, area);
        let top = self.top_lines(canvas, inside.width);
        self.draw_top(canvas, &mut inside, &top);
        let mut discreet = area;
        if inside.height >= ROWS_FOR_OVERLAY {
            take_top(&mut discreet, usize::from(inside.y - area.y));
        }
        if inside.width >= SIDE_BY_SIDE {
            let half = usize::from(inside.width) / 2;
            let left = take_left(&mut inside, half - 1);
            take_left(&mut inside, 1);
            let lines = self.left_lines(canvas, left.width);
            self.side(canvas, left, &lines, &mut scrolls[USABLES]);
            let lines = self.right_lines(canvas, inside.width);
            self.side(canvas, inside, &lines, &mut scrolls[FIGURES]);
        } else {
            let mut lines = self.left_lines(canvas, inside.width);
            lines.extend(self.right_lines(canvas, inside.width));
            self.side(canvas, inside, &lines, &mut scrolls[USABLES]);
        }
        discreet
    }

    /// Draws the page in one column, on rows that it takes off the top of `area`, and returns them.
    pub fn draw_small(&self, canvas: &mut Canvas<'_>, area: &mut Rect, fill: Fill) -> Rect {
        let (least_rows, most_rows) = match fill {
            Fill::Whole => (area.height.into(), area.height.into()),
            Fill::UpTo(rows) => (0, rows),
        };
        let room = area.width.saturating_sub(2);
        let top = self.top_lines(canvas, room);
        let mut lines = self.left_lines(canvas, room);
        let notes = lines.iter().position(|line| line.is_titled(NOTES));
        let notes = lines.split_off(notes.unwrap_or(lines.len()));
        lines.extend(self.right_lines(canvas, room));
        lines.extend(notes);
        let has_points = self.scene.state.sheets[self.index].hit_points.is_some();
        let above = 2 + top.abilities.len() + usize::from(has_points) + top.main.len();
        lines.truncate(most_rows.saturating_sub(above));
        lines.pop_if(|last| matches!(last, PageLine::Title { .. }));

        let place = take_top(area, (above + lines.len()).clamp(least_rows, most_rows));
        let mut inside = self.frame(canvas, place);
        self.draw_top(canvas, &mut inside, &top);
        self.side(canvas, inside, &lines, &mut Scroll::default());
        place
    }

    fn chip_painter(&self) -> ChipPainter {
        ChipPainter {
            cursor: self.cursor,
            has_overlay: self.scene.has_overlay,
        }
    }

    fn page(&self) -> &'a CharacterPage {
        self.scene.state.page(self.index)
    }

    fn previewed(&self) -> Option<&'a CharacterPage> {
        let after = &self.scene.preview?.outcome.as_ref()?.state;
        let id = self.scene.state.party.carriers[self.index].id;
        Some(after.page(after.party.position(id)?))
    }

    fn frame(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let state = self.scene.state;
        let carrier = &state.party.carriers[self.index];
        let mut what = carrier.kind.clone();
        // The rules' first detail is the class and level, or else the kind again.
        if let Some(class) = state.sheets[self.index].details.first() {
            what = if class.starts_with(&what) {
                class.clone()
            } else {
                format!("{what} {class}")
            };
        }
        let title = format!("{} · {what}", marked_name(state, self.index));
        let inside = canvas.panel(area, &title, self.is_focused);
        let mut border = inset(row(area, 0));
        take_left(&mut border, width(&title) + 3);
        if let Some(figure) = self.page().under(names::HEADING).next() {
            let chip = self.chip(canvas, figure);
            if chip.width() + 2 <= border.width.into() {
                let mut place = take_right(&mut border, chip.width() + 2);
                let style = Style::reset().patch(chip.style);
                canvas.line(place, &" ".repeat(place.width.into()), style);
                take_left(&mut place, 1);
                self.chip_painter()
                    .draw_chip(canvas, place, &Chip { style, ..chip }, 0);
            }
        }
        inside
    }

    fn chip(&self, canvas: &Canvas<'_>, figure: &PageFigure) -> Chip {
        let theme = canvas.theme;
        let mut chip = Chip {
            label: figure.label.clone(),
            value: figure.text.clone(),
            style: if figure.is_marked {
                theme.good.bold()
            } else {
                theme.title
            },
            figure: self
                .figures
                .iter()
                .position(|other| other.name == figure.name),
        };
        if let Some(after) = self.previewed().and_then(|page| page.figure(&figure.name))
            && after.text != figure.text
        {
            chip.value = format!("{} → {}", figure.text, after.text);
            chip.style = theme.accent.bold();
        }
        if figure.is_typed {
            chip.value += " (typed)";
        }
        if figure.is_marked {
            chip.label += " •";
        }
        if chip.label.is_empty() {
            chip.style = chip.style.not_bold();
        }
        chip
    }
}
