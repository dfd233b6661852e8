//! The inventory pane and the container pane.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, Hit, Scroller, inset, row, take_left, take_right, take_top};
use super::chrome::paragraph;
use super::gauge::meter;
use crate::model::{Item, Num};
use crate::report::{item_label, title};
use crate::rules::Listing;
use crate::text::{join, width, wrap};
use crate::tui::app::App;
use crate::tui::panes::{Pane, PaneRow};

/// Narrower than this, one pane at a time.
const TWO_PANES: u16 = 72;
const WIDE_PANE: u16 = 54;
const TALL: u16 = 20;

pub fn draw(canvas: &mut Canvas<'_>, app: &App, index: usize, mut area: Rect) {
    if area.height >= TALL {
        character(canvas, app, index, &mut area);
    }
    if area.width < TWO_PANES {
        return pane(canvas, app, index, app.pane, area, true);
    }
    let half = usize::from(area.width / 2);
    let left = take_left(&mut area, half);
    pane(canvas, app, index, Pane::Inventory, left, false);
    pane(canvas, app, index, Pane::Containers, area, false);
}

/// On a tall screen: every stat that is set, and the note.
fn character(canvas: &mut Canvas<'_>, app: &App, index: usize, area: &mut Rect) {
    let state = app.state();
    let (carrier, role) = (&state.party.carriers[index], state.sheets[index].role);
    let stats = state
        .rules
        .set
        .stats()
        .filter(|stat| role.is_some_and(|role| stat.is_for(role)));
    let stats = join(
        stats.filter_map(|stat| {
            Some(format!(
                "{}\u{a0}{}",
                stat.label.replace(' ', "\u{a0}"),
                carrier.stats.get(&stat.name)?
            ))
        }),
        " · ",
    );
    let mut lines: Vec<String> = [stats.as_str(), &carrier.note]
        .into_iter()
        .filter(|text| !text.is_empty())
        .flat_map(|text| wrap(text, usize::from(area.width) - 2))
        .collect();
    lines
        .iter_mut()
        .for_each(|line| *line = line.replace('\u{a0}', " "));
    paragraph(
        canvas,
        inset(take_top(area, lines.len().min(3))),
        &lines,
        canvas.theme.dim,
    );
}

/// As many parts as fit, in their order.
pub fn fitted(parts: impl IntoIterator<Item = String>, room: usize) -> String {
    let mut text = String::new();
    for part in parts {
        match text.is_empty() {
            true => text = part,
            false if width(&text) + 3 + width(&part) <= room => text += &format!(" · {part}"),
            false => break,
        }
    }
    text
}

/// Returns what of the carrier's title did not fit.
fn heading(
    canvas: &mut Canvas<'_>,
    border: Rect,
    mut parts: Vec<String>,
    pane: Pane,
    is_alone: bool,
) -> Vec<String> {
    let (theme, mut border) = (canvas.theme, border);
    if is_alone {
        canvas.line(take_right(&mut border.clone(), 8), " Tab › ", theme.accent);
        take_right(&mut border, 7);
    }
    if pane == Pane::Containers {
        parts = parts
            .into_iter()
            .take(is_alone.into())
            .chain(["Containers".to_string()])
            .collect();
    }
    let shown = fitted(
        parts.iter().cloned(),
        usize::from(border.width).saturating_sub(4),
    );
    canvas.on_border(border, &shown, theme.title);
    parts.split_off(
        (1..=parts.len())
            .find(|&count| parts[..count].join(" · ") == shown)
            .unwrap_or(parts.len()),
    )
}

fn pane(canvas: &mut Canvas<'_>, app: &App, index: usize, pane: Pane, area: Rect, is_alone: bool) {
    let (state, theme) = (app.state(), canvas.theme);
    let (listing, rows) = (state.listing(index), app.rows(pane));
    let (is_active, room) = (app.pane == pane, usize::from(area.width).saturating_sub(4));
    let mut inside = canvas.panel(area, "", is_active && app.modal.is_none());
    let rest_of_title = heading(canvas, row(area, 0), title(state, index), pane, is_alone);
    canvas.clickable(area, Hit::Pane(pane));
    let Some(cursor) = app.cursor(pane).row(&rows) else {
        let hint = if pane == Pane::Inventory {
            "Nothing yet. Press a and type the gear, with commas between."
        } else {
            "No containers. Add one, and gear is put away in it."
        };
        canvas.line(
            inset(take_top(&mut inside, 1)),
            &fitted(rest_of_title, room),
            theme.title,
        );
        return paragraph(canvas, inset(inside), &wrap(hint, room), theme.dim);
    };

    let header = take_top(&mut inside, 1);
    let shown = canvas.visible(Scroller::Pane(pane), rows.len(), cursor, inside);
    let table = Table {
        app,
        listing,
        pane,
        with_value: area.width >= WIDE_PANE,
    };
    let cells: Vec<Vec<String>> = rows[shown.clone()]
        .iter()
        .map(|row| table.cells(row))
        .collect();
    let titles = table.titles();
    let widest = |column: usize| {
        cells
            .iter()
            .filter_map(|row| row.get(column))
            .map(|cell| width(cell))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = titles
        .iter()
        .enumerate()
        .map(|(column, title)| {
            widest(column)
                .max(width(title))
                .max(if column == 0 { 3 } else { 5 })
                + 1
                + usize::from(table.with_value)
        })
        .collect();
    let right_cells = |canvas: &mut Canvas<'_>, line: &mut Rect, cells: &[String], style| {
        for (cell, width) in cells.iter().zip(&widths).rev() {
            canvas.write_right(&mut take_right(line, *width), cell, style);
        }
    };
    let mut header = inset(header);
    right_cells(canvas, &mut header, &titles, theme.dim);
    canvas.line(
        header,
        &fitted(rest_of_title, header.width.into()),
        theme.title,
    );

    for (position, cells) in shown.clone().zip(&cells) {
        let whole = row(inside, position - shown.start);
        let mut line = Rect {
            width: whole.width.saturating_sub(1),
            ..whole
        };
        match rows[position] {
            PaneRow::Heading(heading) => canvas.line(
                inset(whole),
                if state.is_stash(index) && heading == "Carried" {
                    "Here"
                } else {
                    heading
                },
                theme.dim.italic(),
            ),
            PaneRow::Item {
                item,
                depth,
                dropped,
            } => {
                let style = if dropped || item.count == 0 {
                    theme.dim
                } else {
                    theme.plain
                };
                let is_marked = app.marks.contains(&item.id);
                canvas.write(
                    &mut line,
                    if position == cursor && is_active {
                        "▸"
                    } else {
                        " "
                    },
                    theme.plain,
                );
                canvas.write(&mut line, if is_marked { "●" } else { " " }, theme.accent);
                right_cells(canvas, &mut line, cells, style);
                table.name(
                    canvas,
                    line,
                    item,
                    depth,
                    if item.lit { theme.warn } else { style },
                );
                canvas.clickable(whole, Hit::Row(pane, position));
                if position == cursor && is_active && app.modal.is_none() {
                    canvas.tint(whole, Style::reset().patch(theme.selected));
                }
            }
        }
    }
    canvas.scrollbar(inside, &shown, rows.len());
    let own_note = rows[cursor]
        .item()
        .map(|item| &item.note)
        .filter(|note| is_active && !note.is_empty());
    let note = own_note.or(Some(&state.party.carriers[index].note)
        .filter(|_| pane == Pane::Inventory && area.height < TALL));
    canvas.on_border(
        row(area, usize::from(area.height).saturating_sub(1)),
        note.map_or("", String::as_str),
        theme.plain.italic(),
    );
}

struct Table<'a> {
    app: &'a App,
    listing: &'a Listing,
    pane: Pane,
    with_value: bool,
}

impl Table<'_> {
    fn titles(&self) -> Vec<String> {
        let value = self.with_value.then(|| "Value".to_string());
        ["Qty".to_string()]
            .into_iter()
            .chain(self.listing.titles.iter().cloned())
            .chain(value)
            .collect()
    }

    /// None for a heading, or for a container that shows how full it is instead.
    fn cells(&self, row: &PaneRow<'_>) -> Vec<String> {
        let Some(item) = row
            .item()
            .filter(|item| self.pane == Pane::Inventory || !self.listing.is_container(item.id))
        else {
            return Vec::new();
        };
        let listed = self.listing.row(item.id);
        let count = if item.count == 1 {
            String::new()
        } else {
            Num::from(item.count).to_string()
        };
        let value = || {
            listed
                .worth
                .and_then(|each| each.times(item.count.into()).ok())
                .map(|worth| self.app.state().rules.set.coinage.show(worth))
                .unwrap_or_default()
        };
        [count]
            .into_iter()
            .chain(listed.cells.iter().map(ToString::to_string))
            .chain(self.with_value.then(value))
            .collect()
    }

    fn name(
        &self,
        canvas: &mut Canvas<'_>,
        mut line: Rect,
        item: &Item,
        depth: usize,
        style: Style,
    ) {
        let theme = canvas.theme;
        take_left(&mut line, 2 * depth);
        let holds = self
            .listing
            .row(item.id)
            .holds
            .as_ref()
            .filter(|_| self.pane == Pane::Containers);
        let is_dropped = if item.dropped && self.pane == Pane::Containers {
            " (dropped)"
        } else {
            ""
        };
        let label = format!(
            "{}{is_dropped}",
            item_label(item, self.listing.row(item.id))
        );
        if let Some(holds) = holds {
            let fold = if item.contents.is_empty() {
                "· "
            } else if self.app.folded.contains(&item.id) {
                "+ "
            } else {
                "▾ "
            };
            canvas.write(&mut line, fold, theme.dim);
            if let Some(hold) = holds.iter().find(|hold| hold.is_over()).or(holds.first()) {
                let is_column = self
                    .listing
                    .titles
                    .last()
                    .is_some_and(|title| title.eq_ignore_ascii_case(&hold.unit));
                let figures = format!(
                    "{}{}/{}{}",
                    if hold.is_over() { "!" } else { "" },
                    hold.used,
                    hold.limit,
                    if is_column {
                        String::new()
                    } else {
                        format!(" {}", hold.unit)
                    }
                );
                let fullness = if hold.is_over() {
                    theme.bad
                } else {
                    theme.accent
                };
                canvas.write_right(
                    &mut line,
                    &format!(" {figures:>8}"),
                    if hold.is_over() { theme.bad } else { style },
                );
                let bar = usize::from(line.width)
                    .saturating_sub(width(&label) + 1)
                    .min(if self.with_value { 16 } else { 8 });
                meter(
                    canvas,
                    take_right(&mut line, if bar < 4 { 0 } else { bar }),
                    hold.used.approx() / hold.limit.approx(),
                    fullness,
                );
            }
        }
        canvas.write(
            &mut line,
            &label,
            if holds.is_some() { style.bold() } else { style },
        );
        if !item.note.is_empty() && line.width >= 2 {
            canvas.write(&mut line, " *", theme.dim);
        }
    }
}
