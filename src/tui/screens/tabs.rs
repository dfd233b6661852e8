//! The row of carriers over a sheet or a character page.

use ratatui::layout::Rect;

use crate::text::{clip, width};
use crate::tui::paint::{Canvas, Hit};
use crate::tui::screens::common::CommonKey;
use crate::tui::view::Scene;

struct Tab {
    /// The key that leads to it, and a space.
    key: String,
    name: String,
    /// The speed, and a mark if something is wrong.
    standing: String,
}

impl Tab {
    fn of(carrier: usize, scene: &Scene<'_>) -> Self {
        const LONGEST_NAME: usize = 14;
        let state = scene.state;
        let sheet = &state.sheets[carrier];
        let previewed = scene
            .preview
            .and_then(|preview| preview.sheet(state, carrier));
        let mut standing = match (sheet.speed, previewed.and_then(|after| after.speed)) {
            (Some(now), Some(after)) if now != after => format!(" {now}→{after}"),
            (Some(now), _) => format!(" {now}"),
            (None, _) => String::new(),
        };
        if sheet.error.is_some() || !sheet.breaches.is_empty() {
            standing.push('!');
        }
        let key = scene.keymap.keys(CommonKey::CarrierByNumber).get(carrier);
        Self {
            key: key.map(|key| format!("{key} ")).unwrap_or_default(),
            name: clip(state.name(carrier), LONGEST_NAME),
            standing,
        }
    }

    /// With the column on each side of it.
    fn width(&self) -> usize {
        width(&self.key) + width(&self.name) + width(&self.standing) + 2
    }
}

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, current: usize, scene: &Scene<'_>) {
    let theme = canvas.theme;
    let state = scene.state;
    let count = state.sheets.len();
    let first = first_in_sight(current, usize::from(area.width).saturating_sub(2), scene);
    if first > 0 {
        canvas.write(&mut area, "‹", theme.dim);
    }
    for index in first..count {
        let tab = Tab::of(index, scene);
        let more_mark = usize::from(index + 1 < count);
        if index > current && tab.width() + more_mark > area.width.into() {
            canvas.write_right(&mut area, "›", theme.dim);
            break;
        }
        let band = state.sheets[index].band.as_ref();
        let severity = band.map_or(theme.bad, |band| theme.severity(band.index, band.last));
        let presence = if state.party.carriers[index].away {
            theme.dim
        } else {
            theme.plain
        };
        let marker = if index == current { "▸" } else { " " };
        let parts = [
            (marker, theme.dim),
            (&tab.key, theme.dim),
            (&tab.name, presence),
            (&tab.standing, severity),
            (" ", severity),
        ];
        let start = area;
        for (text, style) in parts {
            canvas.write(
                &mut area,
                text,
                if index == current {
                    theme.selected.bold()
                } else {
                    style
                },
            );
        }
        canvas.clickable(
            Rect {
                width: area.x - start.x,
                ..start
            },
            Hit::Carrier(index),
        );
    }
}

/// As many tabs before the current one as fit, with room for the one after it.
fn first_in_sight(current: usize, room: usize, scene: &Scene<'_>) -> usize {
    let mut first = current;
    let mut used = 0;
    for index in (0..scene.state.sheets.len().min(current + 2)).rev() {
        used += Tab::of(index, scene).width();
        if used > room {
            break;
        }
        first = first.min(index);
    }
    first
}
