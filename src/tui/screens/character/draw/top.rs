//! The top of the character sheet: abilities, hit points, the main figures, and the load in a line.

use ratatui::layout::Rect;

use super::PagePicture;
use crate::contents::change::pace_change;
use crate::rules::{Sheet, names};
use crate::text::{capitalised, width};
use crate::tui::paint::{Canvas, inset, row, take_left, take_right, take_top};
use crate::tui::screens::character::chips::{Chip, flowed, tiled};
use crate::tui::widgets::bars;

/// An ability's box, with its borders.
const BOX_WIDTH: usize = 9;
const BOX_HEIGHT: usize = 3;
/// Hit points stand beside the abilities if they have this many columns there.
const ROOM_FOR_HIT_POINTS: usize = 28;

pub struct TopLines {
    abilities: Vec<Vec<Chip>>,
    has_hit_points: bool,
    main: Vec<Vec<Chip>>,
}

impl TopLines {
    pub fn rows(&self) -> usize {
        self.abilities.len() + usize::from(self.has_hit_points) + self.main.len()
    }
}

impl PagePicture<'_> {
    /// With no preview, this is the sheet as it stands.
    fn previewed_sheet(&self) -> &Sheet {
        let (state, preview) = (self.scene.state, self.scene.preview);
        let after = preview.and_then(|preview| preview.sheet(state, self.index));
        after.unwrap_or(&state.sheets[self.index])
    }

    fn abilities(&self, canvas: &Canvas<'_>) -> Vec<Chip> {
        let abilities = self.page().under(names::ABILITIES);
        abilities.map(|figure| self.chip(canvas, figure)).collect()
    }

    fn main_figures(&self, canvas: &Canvas<'_>) -> Vec<Chip> {
        // The border has room for only the first figure of the heading.
        let heading = self.page().under(names::HEADING).skip(1);
        let figures = self.page().under("").chain(heading);
        figures.map(|figure| self.chip(canvas, figure)).collect()
    }

    fn has_hit_points(&self) -> bool {
        self.scene.state.sheets[self.index].hit_points.is_some()
    }

    /// For the least room: each label is before its value.
    pub(super) fn top_lines(&self, canvas: &Canvas<'_>, columns: u16) -> TopLines {
        let room = usize::from(columns).saturating_sub(2);
        TopLines {
            abilities: flowed(self.abilities(canvas), room),
            has_hit_points: self.has_hit_points(),
            main: flowed(self.main_figures(canvas), room),
        }
    }

    pub(super) fn draw_top_in_lines(
        &self,
        canvas: &mut Canvas<'_>,
        area: &mut Rect,
        top: &TopLines,
    ) {
        let painter = self.chip_painter();
        for chips in &top.abilities {
            painter.draw_chips(canvas, inset(take_top(area, 1)), chips, 0);
        }
        if top.has_hit_points {
            self.draw_hit_points(canvas, inset(take_top(area, 1)));
        }
        for chips in &top.main {
            painter.draw_chips(canvas, inset(take_top(area, 1)), chips, 0);
        }
    }

    /// Each label is over its value, and the hit points are beside the abilities.
    pub(super) fn draw_top_in_tiles(&self, canvas: &mut Canvas<'_>, area: &mut Rect) {
        let room = usize::from(area.width).saturating_sub(2);
        let mut beside = Rect::default();
        for chips in tiled(self.abilities(canvas), room) {
            beside = self
                .chip_painter()
                .draw_tiles(canvas, inset(take_top(area, 2)), &chips);
        }
        if self.has_hit_points() {
            let is_beside = usize::from(beside.width) >= ROOM_FOR_HIT_POINTS;
            let place = if is_beside {
                beside
            } else {
                inset(take_top(area, 1))
            };
            self.draw_hit_points(canvas, place);
        }
        for chips in tiled(self.main_figures(canvas), room) {
            self.chip_painter()
                .draw_tiles(canvas, inset(take_top(area, 2)), &chips);
        }
    }

    /// Draws the framed head of a wide sheet, on rows that it takes off the top of `area`.
    pub(super) fn draw_top_in_boxes(&self, canvas: &mut Canvas<'_>, area: &mut Rect) {
        const BORDERS: usize = 4;
        let abilities = self.abilities(canvas);
        let widest = abilities.iter().map(Chip::tile_width).max().unwrap_or(0);
        let box_width = BOX_WIDTH.max(widest + 2);
        let for_boxes = abilities.len() * box_width + 2 * usize::from(!abilities.is_empty());
        let room = usize::from(area.width).saturating_sub(BORDERS);
        let main = tiled(self.main_figures(canvas), room);
        let upper = if abilities.is_empty() {
            usize::from(self.has_hit_points())
        } else {
            BOX_HEIGHT
        };
        let mut inside = inset(self.frame(canvas, take_top(area, 2 + upper + 2 * main.len())));

        let mut beside = take_top(&mut inside, upper);
        let mut boxes = take_left(&mut beside, for_boxes);
        for chip in &abilities {
            self.chip_painter()
                .draw_box(canvas, take_left(&mut boxes, box_width), chip);
        }
        take_top(&mut beside, usize::from(!abilities.is_empty()));
        self.draw_hit_points(canvas, beside);
        for chips in &main {
            self.chip_painter()
                .draw_tiles(canvas, take_top(&mut inside, 2), chips);
        }
    }

    /// The conditions go in the second row, if there is one.
    fn draw_hit_points(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let theme = canvas.theme;
        let state = self.scene.state;
        let sheet = &state.sheets[self.index];
        let Some(mut points) = sheet.hit_points.clone() else {
            return;
        };
        if let Some(after) = &self.previewed_sheet().hit_points
            && *after != points
        {
            points = format!("{points} → {after}");
        }
        let mut line = row(area, 0);
        canvas.write(&mut line, "hp ", theme.plain);
        // Someone who has fallen has an empty bar, and conditions that matter more.
        if let Some(health) = sheet.health.filter(|_| !sheet.vitality.is_fallen()) {
            let room = usize::from(line.width);
            let cells = match area.height {
                1 => (room / 2).min(24),
                _ => room.saturating_sub(width(&points).max(7) + 1),
            };
            bars::health(canvas, take_left(&mut line, cells), health);
            take_left(&mut line, 1);
        }
        canvas.write(&mut line, &points, theme.title);
        if sheet.vitality.is_fallen() {
            canvas.write(
                &mut line,
                &format!("  {}", sheet.vitality.word()),
                theme.bad,
            );
        }
        // The latest comes first, so that it is never the one that is cut off.
        for condition in state.party.carriers[self.index].conditions.iter().rev() {
            let words = format!("  {}", condition.title());
            if width(&words) > line.width.into() && area.height > 1 && line.y == area.y {
                line = row(area, 1);
            }
            canvas.write(&mut line, &words, theme.warn);
        }
    }

    /// The speed, and the encumbrance if there is any.
    pub(super) fn pace_words(&self) -> Option<String> {
        let sheet = &self.scene.state.sheets[self.index];
        let standing = sheet.standing()?;
        let pace = pace_change(sheet, self.previewed_sheet()).filter(|_| sheet.speed.is_some());
        let is_unburdened = sheet.band.as_ref().is_some_and(|band| band.index == 0);
        Some(match pace {
            Some(pace) if is_unburdened && !sheet.vitality.is_fallen() => pace,
            Some(pace) => format!("{pace}, {standing}"),
            None => standing,
        })
    }

    pub(super) fn money_words(&self) -> String {
        let state = self.scene.state;
        let mut parts = Vec::new();
        let purse = state.purse(self.index);
        if !purse.is_empty() {
            parts.push(format!("purse {purse}"));
        }
        let banked = state.banked(self.index);
        if !banked.is_zero() {
            parts.push(format!("banked {}", state.rules.set.coinage.show(banked)));
        }
        capitalised(&parts.join(", "))
    }

    /// The gauge, the speed and the money, for a screen with no room for the whole gauge.
    pub(super) fn draw_load_line(&self, canvas: &mut Canvas<'_>, mut line: Rect) {
        const WIDEST_BAR: usize = 30;
        let theme = canvas.theme;
        let sheet = self.previewed_sheet();
        let band = sheet.band.as_ref();
        let style = band.map_or(theme.plain, |band| theme.severity(band.index, band.last));
        let money = self.money_words();
        if width(&money) < usize::from(line.width) / 2 {
            canvas.write_right(&mut line, &money, theme.plain);
            take_right(&mut line, 2);
        }
        let pace = self.pace_words().unwrap_or_default();
        if let Some(gauge) = sheet.leading_gauge() {
            canvas.write(&mut line, &format!("{} ", gauge.label), theme.title);
            let load = format!(" {} · ", gauge.amount(gauge.value));
            let room = usize::from(line.width).saturating_sub(width(&load) + width(&pace));
            bars::load(
                canvas,
                take_left(&mut line, room.min(WIDEST_BAR)),
                gauge,
                gauge.value,
                style,
            );
            canvas.write(&mut line, &load, theme.plain);
        }
        canvas.write(&mut line, &pace, style);
    }
}
