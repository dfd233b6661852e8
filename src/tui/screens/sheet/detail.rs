//! All that there is to say of the selected item, where the screen has room for it.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::contents::item::{Holders, ItemDetails};
use crate::model::Item;
use crate::rules::Hold;
use crate::state::State;
use crate::text::{capitalised, width, wrap};
use crate::tui::paint::{Canvas, inset, take_left, take_top};
use crate::tui::widgets::bars;

const WIDEST_METER: usize = 24;

pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    state: &State,
    carrier: usize,
    item: Option<&Item>,
    holders: &Holders,
) {
    let theme = canvas.theme;
    let mut inside = inset(canvas.panel(area, "", false));
    let Some(item) = item else { return };
    let listed = state.listing(carrier).row(item.id);
    let title = theme.gear(listed.sort).patch(theme.title);
    canvas.on_border(Rect { height: 1, ..area }, &item.to_string(), title);

    let details = ItemDetails::new(state, carrier, item, holders);
    paragraph(canvas, &mut inside, &details.place, theme.plain);
    paragraph(
        canvas,
        &mut inside,
        &capitalised(&details.facts),
        theme.warn,
    );

    let figures = details.figures;
    let label_width = figures.iter().map(|(label, _)| width(label)).max();
    let label_width = label_width.unwrap_or(0) + 2;
    for (label, value) in &figures {
        let mut line = take_top(&mut inside, 1);
        canvas.line(take_left(&mut line, label_width), label, theme.dim);
        canvas.line(line, value, theme.plain);
    }
    for hold in listed.holds.iter().flatten() {
        let mut line = take_top(&mut inside, 1);
        canvas.line(take_left(&mut line, label_width), "Holds", theme.dim);
        draw_hold(canvas, line, hold);
    }
    for line in item.note.lines() {
        paragraph(canvas, &mut inside, line, theme.plain.italic());
    }
    paragraph(canvas, &mut inside, &details.elsewhere, theme.dim);
}

/// Takes the rows that it needs off the top of `area`.
fn paragraph(canvas: &mut Canvas<'_>, area: &mut Rect, text: &str, style: Style) {
    if !text.is_empty() {
        let lines = wrap(text, area.width.into());
        canvas.paragraph(take_top(area, lines.len()), &lines, style);
    }
}

fn draw_hold(canvas: &mut Canvas<'_>, mut line: Rect, hold: &Hold) {
    let theme = canvas.theme;
    let figures = format!(" {} {}", hold.fraction(), hold.unit);
    let room = usize::from(line.width).saturating_sub(width(&figures));
    let meter = take_left(&mut line, room.min(WIDEST_METER));
    bars::hold(canvas, meter, hold);
    canvas.line(line, &figures, theme.plain);
}
