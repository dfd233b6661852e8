//! The party screen: a row for each carrier, then the party's speed and what more it can haul.

use ratatui::layout::Rect;

use super::canvas::{Canvas, Hit, Scroller, inset, row, take_bottom, take_left, take_top};
use super::chrome::paragraph;
use super::gauge::{bands, meter};
use crate::report::{Summary, pace_line};
use crate::text::{width, wrap};
use crate::tui::app::App;

const NARROWEST_BAR: usize = 6;
const WITH_EDGES: usize = 14;
const WIDE: u16 = 110;
const WIDEST_BAR: usize = 35;

struct Column {
    title: &'static str,
    /// From a row, and whether the screen is wide.
    text: fn(&Summary, bool) -> String,
    on_the_right: bool,
    /// When there is no room, the column with the least goes first.
    need: u8,
    widest: usize,
}

const fn column(
    title: &'static str,
    need: u8,
    widest: usize,
    on_the_right: bool,
    text: fn(&Summary, bool) -> String,
) -> Column {
    Column {
        title,
        text,
        on_the_right,
        need,
        widest,
    }
}

/// The bar goes after the first.
#[rustfmt::skip]
const COLUMNS: [Column; 10] = [
    column("", 10, 16, false, |row, _| format!("{} {}", row.name, row.whereabouts).trim_end().to_string()),
    column("Load", 2, 14, true, |row, _| row.load.clone()),
    column("Band", 8, 11, false, |row, _| row.band.clone()),
    column("MV ", 9, 5, true, |row, _| if row.speed.is_empty() && !row.is_slowest { String::new() } else { format!("{}{}", row.speed, if row.is_slowest { '◂' } else { ' ' }) }),
    column("Room", 7, 12, true, |row, _| row.room.clone()),
    column("HP", 6, 7, true, |row, _| row.hit_points.clone()),
    column("Light", 5, 7, true, |row, _| row.light.replace(' ', "")),
    column("Food", 4, 5, true, |row, _| row.food.clone()),
    column("Coins", 3, 11, true, |row, wide| if wide { &row.coins } else { &row.purse }.clone()),
    column("Worth", 1, 14, true, |row, _| row.worth.clone()),
];

pub fn draw(canvas: &mut Canvas<'_>, app: &App, area: Rect) {
    let (state, theme, summaries) = (app.state(), canvas.theme, app.summaries());
    let mut inside = canvas.panel(area, "Party", app.modal.is_none());
    let totals = wrap(&pace_line(state), usize::from(inside.width) - 2);
    let footing = take_bottom(&mut inside, totals.len().min(2));
    paragraph(canvas, inset(footing), &totals, theme.title);
    let header = take_top(&mut inside, 1);
    let current = app.index().unwrap_or(0);
    let shown = canvas.visible(Scroller::Party, summaries.len(), current, inside);

    let cells: Vec<[String; 10]> = summaries[shown.clone()]
        .iter()
        .map(|summary| {
            COLUMNS
                .each_ref()
                .map(|column| (column.text)(summary, inside.width > WIDE))
        })
        .collect();
    let room = usize::from(inside.width) - 3;
    let widths = fit(&cells, room);
    let spare = room.saturating_sub(widths.iter().sum::<usize>());
    let gap = usize::from(spare > WITH_EDGES + COLUMNS.len());
    let bar_width = (spare - gap * COLUMNS.len()).min(WIDEST_BAR);

    let draw_row = |canvas: &mut Canvas<'_>,
                    mut line: Rect,
                    texts: [&str; 10],
                    style_of: &dyn Fn(usize) -> ratatui::style::Style| {
        let mut bar = Rect::default();
        for (index, column) in COLUMNS
            .iter()
            .enumerate()
            .filter(|(index, _)| widths[*index] > 0)
        {
            let mut cell = take_left(&mut line, widths[index] - 1);
            take_left(&mut line, 1 + gap);
            if column.on_the_right {
                canvas.write_right(&mut cell, texts[index], style_of(index))
            } else {
                canvas.line(cell, texts[index], style_of(index))
            }
            if index == 0 {
                bar = take_left(
                    &mut take_left(&mut line, bar_width),
                    bar_width.saturating_sub(1),
                );
            }
        }
        bar
    };
    let indented = |line: Rect| Rect {
        x: line.x + 2,
        width: line.width - 2,
        ..line
    };
    draw_row(
        canvas,
        indented(header),
        COLUMNS.each_ref().map(|column| column.title),
        &|_| theme.dim,
    );

    for (index, cells) in shown.clone().zip(&cells) {
        let (line, sheet) = (row(inside, index - shown.start), &state.sheets[index]);
        let is_aside = state.is_stash(index) || state.party.carriers[index].away;
        let severity = sheet.band.as_ref().map_or(
            if sheet.error.is_some() {
                theme.bad
            } else {
                theme.dim
            },
            |band| theme.severity(band.index, band.last),
        );
        let style_of = |column: usize| match COLUMNS[column].title {
            "Band" => severity,
            "MV " if summaries[index].is_slowest => theme.title,
            "Food" if sheet.days_of_food().is_some_and(|days| days.is_zero()) => theme.bad,
            "Light" => theme.warn,
            _ if is_aside => theme.dim,
            _ => theme.plain,
        };
        let bar = draw_row(
            canvas,
            indented(line),
            cells.each_ref().map(String::as_str),
            &style_of,
        );
        match sheet.gauges.first() {
            Some(gauge) if bar_width > WITH_EDGES => bands(
                canvas,
                bar,
                &crate::rules::Gauge {
                    boxes: false,
                    ..gauge.clone()
                },
                gauge.value,
                severity,
            ),
            Some(gauge) => meter(
                canvas,
                bar,
                gauge.value.approx() / gauge.limits.last().map_or(1.0, |last| last.approx()),
                severity,
            ),
            None => {}
        }
        if index == current {
            canvas.line(line, "▸", theme.plain);
            // The bar keeps its own colours, which reverse video would turn inside out.
            let (mut after, before) = (line, usize::from(bar.x.saturating_sub(line.x + 1)));
            canvas.tint(take_left(&mut after, before), theme.selected);
        }
        canvas.clickable(line, Hit::Carrier(index));
    }
    canvas.scrollbar(inside, &shown, summaries.len());
}

/// Each column's width with its gap; 0 for one that is empty or does not fit.
fn fit(cells: &[[String; 10]], room: usize) -> [usize; 10] {
    let mut widths: [usize; 10] =
        std::array::from_fn(
            |index| match cells.iter().map(|row| width(&row[index])).max() {
                None | Some(0) => 0,
                Some(widest) => {
                    widest
                        .max(COLUMNS[index].title.len())
                        .min(COLUMNS[index].widest * if room > WIDE.into() { 2 } else { 1 })
                        + 1
                }
            },
        );
    const SHORTEST_NAME: usize = 9;
    let mut by_need: Vec<usize> = (0..COLUMNS.len()).collect();
    by_need.sort_by_key(|&index| COLUMNS[index].need);
    for index in by_need {
        let bar = if COLUMNS[index].need < 3 {
            2 * NARROWEST_BAR
        } else {
            NARROWEST_BAR
        };
        let excess = (widths.iter().sum::<usize>() + bar).saturating_sub(room);
        if COLUMNS[index].need >= 3 && widths[0] >= SHORTEST_NAME + excess {
            widths[0] -= excess;
        } else if excess > 0 && index > 0 {
            widths[index] = 0;
        }
    }
    widths
}
