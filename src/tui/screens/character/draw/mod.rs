//! Draws the character sheet. While a change is previewed, what it would alter shows as `4 → 5`.

mod sides;
mod top;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Fill;
use super::chips::{Chip, ChipPainter, FIGURES, USABLES};
use crate::contents::carrier::marked_name;
use crate::rules::{CharacterPage, PageFigure, names};
use crate::text::width;
use crate::tui::paint::{Canvas, Scroll, inset, row, take_bottom, take_left, take_right, take_top};
use crate::tui::screens::{gauge, panels};
use crate::tui::view::Scene;
use sides::PageLine;

/// Narrower than this, the two sides are stacked.
const SIDE_BY_SIDE: u16 = 64;
/// From this size, each part has a panel of its own.
const WIDE: u16 = 108;
const TALL: u16 = 28;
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
    pub hit_points_advice: String,
}

impl<'a> PagePicture<'a> {
    /// Returns the room that leaves the top lines in sight.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, scrolls: &mut [Scroll; 2]) -> Rect {
        if area.width >= WIDE && area.height >= TALL {
            return self.draw_in_panels(canvas, area, scrolls);
        }
        let mut inside = self.frame(canvas, area);
        let is_side_by_side = inside.width >= SIDE_BY_SIDE;
        if is_side_by_side && !canvas.is_short() {
            self.draw_top_in_tiles(canvas, &mut inside);
        } else {
            let top = self.top_lines(canvas, inside.width);
            self.draw_top_in_lines(canvas, &mut inside, &top);
        }
        let mut discreet = area;
        if inside.height >= ROWS_FOR_OVERLAY {
            take_top(&mut discreet, usize::from(inside.y - area.y));
        }
        self.draw_load_line(canvas, inset(take_bottom(&mut inside, 1)));
        if is_side_by_side {
            let half = usize::from(inside.width) / 2;
            let left = take_left(&mut inside, half - 1);
            take_left(&mut inside, 1);
            let mut usables = self.usable_lines(canvas, left.width);
            let mut figures = self.figure_lines(canvas, inside.width);
            let shorter = if usables.len() <= figures.len() {
                &mut usables
            } else {
                &mut figures
            };
            shorter.extend(self.note_lines(canvas, left.width));
            self.side(canvas, left, &usables, &mut scrolls[USABLES]);
            self.side(canvas, inside, &figures, &mut scrolls[FIGURES]);
        } else {
            let lines = self.all_lines(canvas, inside.width);
            self.side(canvas, inside, &lines, &mut scrolls[USABLES]);
        }
        discreet
    }

    /// A wide screen has room for the gear, the whole gauge and what has happened lately.
    fn draw_in_panels(
        &self,
        canvas: &mut Canvas<'_>,
        mut area: Rect,
        scrolls: &mut [Scroll; 2],
    ) -> Rect {
        gauge::draw(canvas, &mut area, self.index, self.scene);
        self.draw_top_in_boxes(canvas, &mut area);
        let discreet = area;
        let all = usize::from(area.width);
        let half = area.width / 2;
        let mut rows_for_log = usize::from(area.height) / 3;
        let lines = self.all_lines(canvas, half.saturating_sub(2));
        if lines.len() + 2 <= area.height.into() {
            self.draw_panel(
                canvas,
                take_left(&mut area, half.into()),
                &lines,
                &mut scrolls[USABLES],
            );
        } else {
            let left = take_left(&mut area, all * 37 / 100);
            let lines = self.usable_lines(canvas, left.width - 2);
            self.draw_panel(canvas, left, &lines, &mut scrolls[USABLES]);
            let mut middle = take_left(&mut area, all * 35 / 100);
            let mut lines = self.figure_lines(canvas, middle.width - 2);
            lines.extend(self.note_lines(canvas, middle.width - 2));
            let spare = usize::from(middle.height).saturating_sub(lines.len() + 1);
            if spare >= rows_for_log {
                panels::lately(canvas, &mut middle, spare, self.scene);
                rows_for_log = 0;
            }
            self.draw_panel(canvas, middle, &lines, &mut scrolls[FIGURES]);
        }
        panels::lately(canvas, &mut area, rows_for_log, self.scene);
        panels::gear(
            canvas,
            area,
            self.scene.state,
            self.index,
            &self.money_words(),
        );
        discreet
    }

    fn draw_panel(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        lines: &[PageLine<'_>],
        scroll: &mut Scroll,
    ) {
        let mut inside = canvas.panel(area, "", false);
        // Where nothing scrolls, the first title stands on the border.
        if lines.len() <= usize::from(inside.height) + 1
            && matches!(lines, [PageLine::Title { .. }, ..])
        {
            (inside.y, inside.height) = (area.y, inside.height + 1);
        }
        self.side(canvas, inside, lines, scroll);
    }

    fn all_lines(&self, canvas: &Canvas<'_>, room: u16) -> Vec<PageLine<'a>> {
        let mut lines = self.usable_lines(canvas, room);
        lines.extend(self.figure_lines(canvas, room));
        lines.extend(self.note_lines(canvas, room));
        lines
    }

    /// Draws the page in one column, on rows that it takes off the top of `area`, and returns them.
    pub fn draw_small(&self, canvas: &mut Canvas<'_>, area: &mut Rect, fill: Fill) -> Rect {
        let (least_rows, most_rows) = match fill {
            Fill::Whole => (area.height.into(), area.height.into()),
            Fill::UpTo(rows) => (0, rows),
        };
        let room = area.width.saturating_sub(2);
        let mut standing = Vec::from_iter(self.pace_words());
        standing.extend(Some(self.money_words()).filter(|words| !words.is_empty()));
        let mut lines = self.all_lines(canvas, room);
        if !standing.is_empty() {
            lines.insert(0, PageLine::Text(standing.join(" · "), canvas.theme.plain));
        }
        let top = self.top_lines(canvas, room);
        let above = 2 + top.rows();
        lines.truncate(most_rows.saturating_sub(above));
        lines.pop_if(|last| matches!(last, PageLine::Title { .. }));

        let place = take_top(area, (above + lines.len()).clamp(least_rows, most_rows));
        let mut inside = self.frame(canvas, place);
        self.draw_top_in_lines(canvas, &mut inside, &top);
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
