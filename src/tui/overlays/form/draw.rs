//! Draws a form. The rules form also shows what each choice does, and everyone's speed under it.

use ratatui::layout::Rect;

use super::field::Field;
use super::grid::FormGrid;
use crate::contents::change::pace_change;
use crate::state::State;
use crate::text::{clip, columns, join, width, wrap};
use crate::tui::paint::{
    Canvas, Hit, Scroll, inset, row, take_bottom, take_left, take_right, take_top,
};
use crate::tui::preview::Preview;
use crate::tui::view::Room;
use crate::tui::widgets::text_box;

pub struct FormPicture<'a> {
    pub title: &'a str,
    pub fields: &'a [Field],
    /// The fields that are out of sight.
    pub extras: &'a [Field],
    pub help: &'a str,
    pub selected: usize,
    pub is_fresh: bool,
}

impl FormPicture<'_> {
    fn widest_label(&self) -> usize {
        self.fields
            .iter()
            .map(|field| width(&field.label))
            .max()
            .unwrap_or(0)
    }

    /// Draws one column of fields if that fits, or two if there is room. Returns the column count.
    pub fn draw_in_columns(
        &self,
        canvas: &mut Canvas<'_>,
        room: Room,
        scroll: &mut Scroll,
    ) -> usize {
        const COLUMN_WIDTH: usize = 36;
        /// The height is the same for every field, so that the form holds still.
        const HELP_ROWS: usize = 2;
        let other_rows = 2 + HELP_ROWS + usize::from(!self.extras.is_empty());
        let fits_in_one = self.fields.len() + other_rows <= room.discreet.height.into();
        let has_room_for_two = usize::from(room.whole.width) >= 2 * COLUMN_WIDTH + 2;
        let across = if fits_in_one || !has_room_for_two {
            1
        } else {
            2
        };
        let grid = FormGrid::new(self.fields, across);
        let height = grid.rows() + other_rows;
        let mut free = if height <= room.discreet.height.into() {
            room.discreet
        } else {
            room.whole
        };
        let area = take_top(&mut free, height);
        let mut inside = canvas.popup(area, self.title);

        let help = wrap(self.help, inset(inside).width.into());
        let spare = usize::from(inside.height).saturating_sub(grid.rows());
        let help_place = inset(take_bottom(&mut inside, spare.clamp(1, HELP_ROWS)));
        canvas.paragraph(help_place, &help, canvas.theme.accent);
        if !self.extras.is_empty() {
            let line = inset(take_bottom(&mut inside, 1));
            let labels = self.extras.iter().map(|field| &field.label);
            canvas.line(
                line,
                &format!("↓ More: {}", join(labels, " · ")),
                canvas.theme.dim,
            );
            canvas.clickable(line, Hit::Choice(self.fields.len()));
        }

        let shown = scroll.follow(grid.places[self.selected].row, grid.rows(), inside.height);
        let column_width = usize::from(inside.width) / across;
        let label_width = self.widest_label().min(column_width * 3 / 5);
        for (index, place) in grid.places.iter().enumerate() {
            if shown.contains(&place.row) {
                let mut line = row(inside, place.row - shown.start);
                take_left(&mut line, place.column * column_width);
                if !self.fields[index].is_wide {
                    line = take_left(&mut line, column_width);
                }
                self.draw_blank(canvas, line, index, label_width);
            }
        }
        canvas.scrollbar(inside, &shown, grid.rows());
        across
    }

    /// Each field with its help: beside it if there is room, and otherwise under it. Returns the
    /// rest of the form's inside.
    pub fn draw_explained(&self, canvas: &mut Canvas<'_>, area: Rect, scroll: &mut Scroll) -> Rect {
        const VALUE_WIDTH: usize = 18;
        let theme = canvas.theme;
        let mut inside = canvas.popup(area, self.title);
        let label_width = self.widest_label();
        let blank_width = label_width + 4 + VALUE_WIDTH;
        let widest_help = self
            .fields
            .iter()
            .map(|field| width(&field.help()))
            .max()
            .unwrap_or(0);
        let is_beside = blank_width + widest_help < inside.width.into();
        let rows_each: u16 = if is_beside { 1 } else { 2 };
        let mut list = take_top(&mut inside, usize::from(rows_each) * self.fields.len());
        for index in scroll.follow(self.selected, self.fields.len(), list.height / rows_each) {
            let mut line = take_top(&mut list, 1);
            self.draw_blank(
                canvas,
                take_left(&mut line, blank_width),
                index,
                label_width,
            );
            if !is_beside {
                line = take_top(&mut list, 1);
                take_left(&mut line, 4);
            }
            let style = if index == self.selected {
                theme.accent
            } else {
                theme.dim
            };
            canvas.line(line, &self.fields[index].help(), style);
        }
        take_top(&mut inside, 1);
        inside
    }

    fn draw_blank(
        &self,
        canvas: &mut Canvas<'_>,
        mut line: Rect,
        index: usize,
        label_width: usize,
    ) {
        let theme = canvas.theme;
        let field = &self.fields[index];
        let is_selected = index == self.selected;
        canvas.clickable(line, Hit::Choice(index));
        canvas.write(
            &mut line,
            if is_selected { "▸ " } else { "  " },
            theme.plain,
        );
        let label_style = if is_selected { theme.title } else { theme.dim };
        canvas.line(
            take_left(&mut line, label_width + 2),
            &field.label,
            label_style,
        );

        let style = if field.is_changed() {
            theme.accent.bold()
        } else {
            theme.plain
        };
        let typed = field.input.value();
        if is_selected {
            let style = if self.is_fresh { theme.selected } else { style };
            line = text_box::draw(canvas, line, &field.input, style);
        } else {
            canvas.write(&mut line, typed, style);
        }
        let completion: String = field.value().chars().skip(typed.chars().count()).collect();
        let is_empty = typed.is_empty() && completion.is_empty();
        canvas.write(
            &mut line,
            if is_empty {
                &field.placeholder
            } else {
                &completion
            },
            theme.dim,
        );
        if is_selected && !field.alternatives.is_empty() && line.width >= 4 {
            canvas.write(&mut line, " ‹ ›", theme.dim);
        }
    }
}

/// Everyone's pace before and after, in as many columns as fit.
pub fn paces(canvas: &mut Canvas<'_>, mut area: Rect, state: &State, preview: Option<&Preview>) {
    const LONGEST_NAME: usize = 14;
    const NARROWEST_COLUMN: usize = 22;
    let theme = canvas.theme;
    let mut rows = Vec::new();
    let mut styles = Vec::new();
    for index in (0..state.sheets.len()).filter(|&index| !state.is_parked(index)) {
        let was = &*state.sheets[index];
        let now = preview
            .and_then(|preview| preview.sheet(state, index))
            .unwrap_or(was);
        rows.push(vec![
            clip(state.name(index), LONGEST_NAME),
            pace_change(was, now).unwrap_or_default(),
        ]);
        styles.push(if was.pace_label() == now.pace_label() {
            theme.plain
        } else {
            theme.accent.bold()
        });
    }
    let lines = columns(&rows, "<<");
    let column_width = lines
        .iter()
        .map(|line| width(line))
        .fold(NARROWEST_COLUMN, usize::max)
        + 2;
    take_left(&mut area, 2);
    take_right(&mut area, 1);
    let across = (usize::from(area.width) / column_width).max(1);
    let down = lines.len().div_ceil(across).max(1);
    for (lines, styles) in lines.chunks(down).zip(styles.chunks(down)) {
        let column = take_left(&mut area, column_width);
        for (index, (line, style)) in lines.iter().zip(styles).enumerate() {
            canvas.line(row(column, index), line, *style);
        }
    }
}
