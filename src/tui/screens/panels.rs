//! Panels that several screens have: someone's gear at a glance, and what has happened lately.

use ratatui::layout::Rect;

use crate::contents::carrier::{UNSEEN_GEAR, marked_name, secret};
use crate::contents::item::{Position, after_name};
use crate::model::{Item, walk};
use crate::rules::Listing;
use crate::state::State;
use crate::text::{clip, width, wrap};
use crate::tui::paint::{Canvas, inset, row, take_bottom, take_left, take_top};
use crate::tui::view::Scene;

const LABEL_WIDTH: usize = 13;
/// In a narrower panel, a run of names starts right after its label.
const ROOM_FOR_LABELS: u16 = 44;

/// Draws the latest rolls and changes, on at most `most_rows` that it takes off the bottom of `area`.
pub fn lately(canvas: &mut Canvas<'_>, area: &mut Rect, most_rows: usize, scene: &Scene<'_>) {
    let room = usize::from(area.width).saturating_sub(4);
    let rows = most_rows.saturating_sub(2);
    let mut lines = Vec::new();
    for said in scene.lately.iter().rev() {
        let wrapped = wrap(&clip(said, 2 * room), room);
        if lines.len() + wrapped.len() > rows {
            break;
        }
        lines.splice(..0, wrapped);
    }
    if !lines.is_empty() {
        let inside = inset(canvas.panel(take_bottom(area, lines.len() + 2), "Lately", false));
        canvas.paragraph(inside, &lines, canvas.theme.dim);
    }
}

/// Draws a carrier's gear: a line for each thing if there is room, and otherwise runs of names. The
/// `footing` goes on the lower border.
pub fn gear(canvas: &mut Canvas<'_>, area: Rect, state: &State, index: usize, footing: &str) {
    let carrier = &state.party.carriers[index];
    let listing = state.listing(index);
    let title = match state.is_hidden(index) {
        true => marked_name(state, index),
        false => format!("{}'s gear", carrier.name),
    };
    let mut inside = inset(canvas.panel(area, &title, false));
    canvas.on_border(
        row(area, usize::from(area.height).saturating_sub(1)),
        footing,
        canvas.theme.plain,
    );
    if state.is_gear_unseen(index) {
        return canvas.line(row(inside, 0), UNSEEN_GEAR, canvas.theme.dim);
    }
    if let Some(secret) = secret(state, index) {
        let lines = wrap(&secret, inside.width.into());
        canvas.paragraph(
            take_top(&mut inside, lines.len()),
            &lines,
            canvas.theme.warn,
        );
    }
    let rows = usize::from(inside.height);
    if walk(&carrier.items).nth(rows).is_none() {
        return draw_list(canvas, inside, &carrier.items, listing);
    }
    let outermost = |position| {
        let items = carrier.items.iter();
        items.filter(move |item| Position::new(item) == position && item.contents.is_empty())
    };
    let worn = outermost(Position::Equipped);
    draw_run(canvas, &mut inside, "Equipped", worn, listing);
    let loose = outermost(Position::Loose);
    draw_run(canvas, &mut inside, "Loose", loose, listing);
    for container in carrier.items.iter().filter(|item| !item.dropped) {
        let contents = walk(&container.contents).map(|(_, item)| item);
        draw_run(canvas, &mut inside, &container.name, contents, listing);
    }
    let dropped = carrier.items.iter().filter(|item| item.dropped);
    draw_run(canvas, &mut inside, "Dropped", dropped, listing);
}

/// Takes the rows that it needs off the top of `area`. It ends in `…` if there are too few.
fn draw_run<'a>(
    canvas: &mut Canvas<'_>,
    area: &mut Rect,
    label: &str,
    items: impl Iterator<Item = &'a Item>,
    listing: &Listing,
) {
    let theme = canvas.theme;
    let mut items = items.filter(|item| item.count > 0).peekable();
    if items.peek().is_none() || area.is_empty() {
        return;
    }
    let mut line = take_top(area, 1);
    let indent = if line.width >= ROOM_FOR_LABELS {
        LABEL_WIDTH + 1
    } else {
        2
    };
    let whole_width = line.width.saturating_sub(indent as u16);
    let for_label = if indent > LABEL_WIDTH {
        LABEL_WIDTH
    } else {
        width(label)
    };
    canvas.line(take_left(&mut line, for_label), label, theme.dim);
    take_left(&mut line, 1);
    while let Some(item) = items.next() {
        let listed = listing.row(item.id);
        let name = format!("{item}{}", after_name(item, listed));
        if width(&name) + 2 > line.width.into() && line.width < whole_width {
            if area.is_empty() {
                return canvas.line(line, "…", theme.dim);
            }
            line = take_top(area, 1);
            take_left(&mut line, indent);
        }
        canvas.write(&mut line, &name, theme.gear(listed.sort));
        if items.peek().is_some() {
            canvas.write(&mut line, ", ", theme.dim);
        }
    }
}

fn draw_list(canvas: &mut Canvas<'_>, mut area: Rect, items: &[Item], listing: &Listing) {
    let theme = canvas.theme;
    for (depth, item) in walk(items) {
        let listed = listing.row(item.id);
        let mut line = take_top(&mut area, 1);
        take_left(&mut line, 2 * depth);
        let position = Position::new(item);
        if depth == 0 && position != Position::Loose {
            canvas.write_right(&mut line, &format!(" {}", position.word()), theme.dim);
        }
        let name = format!("{item}{}", after_name(item, listed));
        canvas.line(line, &name, theme.gear(listed.sort));
    }
}
