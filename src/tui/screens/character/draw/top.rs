//! The top of the page: abilities, hit points and the main figures.

use ratatui::layout::Rect;

use super::PagePicture;
use crate::contents::change::pace_change;
use crate::rules::{Sheet, names};
use crate::tui::paint::{Canvas, inset, take_left, take_top};
use crate::tui::screens::character::chips::{Chip, flowed};
use crate::tui::widgets::bars;

/// These are the lines of chips above and below the hit points.
pub struct TopLines {
    pub abilities: Vec<Vec<Chip>>,
    pub main: Vec<Vec<Chip>>,
}

impl PagePicture<'_> {
    /// With no preview, this is the sheet as it stands.
    fn previewed_sheet(&self) -> &Sheet {
        let (state, preview) = (self.scene.state, self.scene.preview);
        let after = preview.and_then(|preview| preview.sheet(state, self.index));
        after.unwrap_or(&state.sheets[self.index])
    }

    pub(super) fn top_lines(&self, canvas: &Canvas<'_>, columns: u16) -> TopLines {
        let theme = canvas.theme;
        let state = self.scene.state;
        let sheet = &state.sheets[self.index];
        let room = usize::from(columns).saturating_sub(2);
        let page = self.page();
        let abilities = page
            .under(names::ABILITIES)
            .map(|figure| self.chip(canvas, figure))
            .collect();
        let mut main: Vec<Chip> = page
            .under("")
            .map(|figure| self.chip(canvas, figure))
            .collect();
        if let Some(standing) = sheet.standing() {
            let mut value = standing;
            if sheet.speed.is_some()
                && let Some(pace) = pace_change(sheet, self.previewed_sheet())
            {
                let is_unburdened = sheet.band.as_ref().is_some_and(|band| band.index == 0);
                value = if is_unburdened && !sheet.vitality.is_fallen() {
                    pace
                } else {
                    format!("{pace}, {value}")
                };
            }
            let style = if sheet.vitality.is_fallen() {
                theme.bad
            } else {
                theme.plain
            };
            main.push(Chip::new("", value, style));
        }
        let purse = state.purse(self.index);
        if !purse.is_empty() {
            main.push(Chip::new("Purse", purse, theme.plain));
        }
        let banked = state.banked(self.index);
        if !banked.is_zero() {
            let banked = state.rules.set.coinage.show(banked);
            main.push(Chip::new("Banked", banked, theme.plain));
        }

        // The border has room for only the first figure of the heading.
        let heading = page.under(names::HEADING).skip(1);
        main.extend(heading.map(|figure| self.chip(canvas, figure)));

        TopLines {
            abilities: flowed(abilities, room),
            main: flowed(main, room),
        }
    }

    pub(super) fn draw_top(&self, canvas: &mut Canvas<'_>, area: &mut Rect, top: &TopLines) {
        let painter = self.chip_painter();
        for chips in &top.abilities {
            painter.draw_chips(canvas, inset(take_top(area, 1)), chips, 0);
        }
        self.hit_points(canvas, area);
        for chips in &top.main {
            painter.draw_chips(canvas, inset(take_top(area, 1)), chips, 0);
        }
    }

    fn hit_points(&self, canvas: &mut Canvas<'_>, area: &mut Rect) {
        const BAR: usize = 24;
        let theme = canvas.theme;
        let state = self.scene.state;
        let Some(mut points) = state.sheets[self.index].hit_points.clone() else {
            return;
        };
        if let Some(after) = &self.previewed_sheet().hit_points
            && *after != points
        {
            points = format!("{points} → {after}");
        }
        let mut line = inset(take_top(area, 1));
        canvas.write(&mut line, "hp ", theme.plain);
        if let Some(health) = state.sheets[self.index].health {
            let wounds = usize::from(health <= 0.5) + usize::from(health <= 0.25);
            bars::meter(
                canvas,
                take_left(&mut line, BAR),
                health,
                theme.severity(wounds, 2),
            );
            take_left(&mut line, 1);
        }
        canvas.write(&mut line, &points, theme.title);
        let vitality = state.sheets[self.index].vitality;
        if vitality.is_fallen() {
            canvas.write(&mut line, &format!("  {}", vitality.word()), theme.bad);
        }
        for condition in &state.party.carriers[self.index].conditions {
            canvas.write(&mut line, &format!("  {}", condition.title()), theme.warn);
        }
    }
}
