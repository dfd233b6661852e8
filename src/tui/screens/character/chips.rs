//! The page's figures as short labelled pieces, flowed into lines, or set in columns, tiles or boxes.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::text::{clip, width};
use crate::tui::paint::{Canvas, Hit, row, take_left};

/// These are the two lists that the cursor can be on.
pub const USABLES: usize = 0;
pub const FIGURES: usize = 1;

pub const GAP: usize = 2;

/// A chip is a label and a value, which stay together on a line.
pub struct Chip {
    pub label: String,
    pub value: String,
    pub style: Style,
    /// This is the chip's row in the list of figures.
    pub figure: Option<usize>,
}

impl Chip {
    /// As a tile, the label is over the value.
    pub fn tile_width(&self) -> usize {
        width(&self.label).max(width(&self.value))
    }

    pub fn width(&self) -> usize {
        width(&self.label) + usize::from(!self.label.is_empty()) + width(&self.value)
    }
}

pub struct ChipPainter {
    /// The cursor is given as a list and a row of that list.
    pub cursor: (usize, usize),
    pub has_overlay: bool,
}

impl ChipPainter {
    pub fn is_selected(&self, chip: &Chip) -> bool {
        chip.figure.is_some_and(|row| self.cursor == (FIGURES, row))
    }

    /// With a `cell_width`, the chips stand in columns, each value at the right of its cell.
    pub fn draw_chips(
        &self,
        canvas: &mut Canvas<'_>,
        mut line: Rect,
        chips: &[Chip],
        cell_width: usize,
    ) {
        for chip in chips {
            let place = take_left(&mut line, chip.width().max(cell_width));
            self.draw_chip(canvas, place, chip, cell_width);
            take_left(&mut line, GAP);
        }
    }

    pub fn draw_chip(&self, canvas: &mut Canvas<'_>, whole: Rect, chip: &Chip, cell_width: usize) {
        let mut place = whole;
        if !chip.label.is_empty() {
            canvas.write(&mut place, &format!("{} ", chip.label), canvas.theme.plain);
        }
        if cell_width == 0 {
            canvas.line(place, &clip(&chip.value, place.width.into()), chip.style);
        } else {
            canvas.write_right(&mut place, &chip.value, chip.style);
        }
        self.mark(canvas, whole, chip);
    }

    /// Draws tiles side by side on two rows, and returns what is left of those.
    pub fn draw_tiles(&self, canvas: &mut Canvas<'_>, mut rows: Rect, chips: &[Chip]) -> Rect {
        for chip in chips {
            let tile = take_left(&mut rows, chip.tile_width());
            canvas.line(row(tile, 0), &chip.label, canvas.theme.dim);
            canvas.line(row(tile, 1), &chip.value, chip.style);
            self.mark(canvas, tile, chip);
            take_left(&mut rows, GAP);
        }
        rows
    }

    pub fn draw_box(&self, canvas: &mut Canvas<'_>, area: Rect, chip: &Chip) {
        let inside = canvas.panel(area, &chip.label, false);
        let mut line = inside;
        take_left(
            &mut line,
            usize::from(inside.width).saturating_sub(width(&chip.value)) / 2,
        );
        canvas.line(line, &chip.value, chip.style);
        self.mark(canvas, inside, chip);
    }

    /// Highlights a chip that the cursor is on, and lets it be clicked.
    fn mark(&self, canvas: &mut Canvas<'_>, whole: Rect, chip: &Chip) {
        if self.is_selected(chip) && !self.has_overlay {
            canvas.highlight(whole);
        }
        canvas.clickable(
            whole,
            Hit::List {
                list: FIGURES,
                row: chip.figure,
            },
        );
    }
}

/// Puts as many chips on each line as fit.
pub fn flowed(chips: Vec<Chip>, room: usize) -> Vec<Vec<Chip>> {
    in_rows(chips, room, Chip::width)
}

pub fn tiled(chips: Vec<Chip>, room: usize) -> Vec<Vec<Chip>> {
    in_rows(chips, room, Chip::tile_width)
}

fn in_rows(chips: Vec<Chip>, room: usize, width: fn(&Chip) -> usize) -> Vec<Vec<Chip>> {
    let mut lines: Vec<Vec<Chip>> = Vec::new();
    let mut used = 0;
    for chip in chips {
        used += GAP + width(&chip);
        match lines.last_mut() {
            Some(line) if used <= room => line.push(chip),
            _ => {
                used = width(&chip);
                lines.push(vec![chip]);
            }
        }
    }
    lines
}
