//! The page's figures as short labelled pieces, flowed into lines or set in columns.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::text::{clip, width};
use crate::tui::paint::{Canvas, Hit, take_left};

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
    pub fn new(label: &str, value: String, style: Style) -> Self {
        Self {
            label: label.to_string(),
            value,
            style,
            figure: None,
        }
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
    let mut lines: Vec<Vec<Chip>> = Vec::new();
    let mut used = 0;
    for chip in chips {
        used += GAP + chip.width();
        match lines.last_mut() {
            Some(line) if used <= room => line.push(chip),
            _ => {
                used = chip.width();
                lines.push(vec![chip]);
            }
        }
    }
    lines
}
