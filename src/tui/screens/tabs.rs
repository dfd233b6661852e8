//! The row of the party over a sheet or a character page. A place or a foe is in it only while open.

use ratatui::layout::Rect;

use crate::contents::carrier::HIDDEN;
use crate::contents::change::pace_change;
use crate::rules::Group;
use crate::text::{clip, width};
use crate::tui::keys::CommonKey;
use crate::tui::paint::{Canvas, Hit};
use crate::tui::view::Scene;

struct Tab {
    /// This is the key that leads to the carrier, or else its number, and then a space. A place or a
    /// foe has neither.
    key: String,
    name: String,
    /// This shows only what is amiss: a lowered or changing speed, a fall, or a broken limit.
    standing: String,
}

impl Tab {
    fn new(place: usize, carrier: usize, scene: &Scene<'_>) -> Self {
        const LONGEST_NAME: usize = 14;
        let state = scene.state;
        let sheet = &state.sheets[carrier];
        let previewed = scene
            .preview
            .and_then(|preview| preview.sheet(state, carrier));
        let is_slowed = sheet.speed < sheet.base_move && state.pacesetter(carrier) == carrier;
        let mut standing = match previewed.filter(|after| after.speed != sheet.speed) {
            _ if state.is_hidden(carrier) => HIDDEN.to_string(),
            Some(after) => pace_change(sheet, after).unwrap_or_default(),
            None if sheet.vitality.is_fallen() => sheet.vitality.word().to_string(),
            None if is_slowed => sheet.pace_label().unwrap_or_default().to_string(),
            None => String::new(),
        };
        if !standing.is_empty() {
            standing = format!(" ({standing})");
        }
        if sheet.error.is_some() || !sheet.breaches.is_empty() {
            standing.push('!');
        }
        let key = scene.keymap.keys(CommonKey::CarrierByNumber).get(place);
        Self {
            key: match key {
                _ if state.group(carrier) != Group::Party => String::new(),
                Some(key) => format!("{key} "),
                None => format!("{} ", place + 1),
            },
            name: clip(state.name(carrier), LONGEST_NAME),
            standing,
        }
    }

    /// The width includes one column on each side of the tab.
    fn width(&self) -> usize {
        width(&self.key) + width(&self.name) + width(&self.standing) + 2
    }
}

pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, current: usize, scene: &Scene<'_>) {
    let theme = canvas.theme;
    let state = scene.state;
    let mut carriers = state.members();
    let open = carriers.iter().position(|&index| index == current);
    let open = open.unwrap_or_else(|| {
        carriers.push(current);
        carriers.len() - 1
    });
    let count = carriers.len();
    let first = first_in_sight(
        &carriers,
        open,
        usize::from(area.width).saturating_sub(2),
        scene,
    );
    if first > 0 {
        canvas.write(&mut area, "‹", theme.dim);
    }
    for (place, &index) in carriers.iter().enumerate().skip(first) {
        let tab = Tab::new(place, index, scene);
        let more_mark = usize::from(place + 1 < count);
        if place > open && tab.width() + more_mark > area.width.into() {
            canvas.write_right(&mut area, "›", theme.dim);
            break;
        }
        let band = state.sheets[index].band.as_ref();
        let severity = match band {
            Some(band) if !state.sheets[index].vitality.is_fallen() => {
                theme.severity(band.index.max(1), band.last)
            }
            _ => theme.bad,
        };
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

/// Returns as many tabs before the open one as fit, with room for the one after it.
fn first_in_sight(carriers: &[usize], open: usize, room: usize, scene: &Scene<'_>) -> usize {
    let mut first = open;
    let mut used = 0;
    for (place, &index) in carriers.iter().enumerate().take(open + 2).rev() {
        used += Tab::new(place, index, scene).width();
        if used > room {
            break;
        }
        first = first.min(place);
    }
    first
}
