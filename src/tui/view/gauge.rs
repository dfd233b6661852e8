//! The gauge: each limit that applies, its band edges, and the room before the next. Under a
//! preview it shows before and after.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{Canvas, inset, row, take_bottom, take_left, take_right, take_top};
use super::chrome::paragraph;
use super::sheet::fitted;
use crate::model::Num;
use crate::rules::Tense;
use crate::rules::{Gauge, Sheet};
use crate::text::{capitalised, join, width, wrap};
use crate::tui::app::App;
use crate::tui::preview::pace_change;

/// Takes the rows that it needs off the bottom of `area`.
pub fn draw(canvas: &mut Canvas<'_>, app: &App, index: usize, area: &mut Rect) {
    let (state, theme) = (app.state(), canvas.theme);
    let (now, after) = (
        &*state.sheets[index],
        app.preview()
            .and_then(|preview| preview.sheet(state, index)),
    );
    let shown = after.unwrap_or(now);
    let is_roomy = area.height >= 16;
    let (remarks, is_alarming) = remarks(app, index, shown, after.is_none());
    let remarks = wrap(&remarks, usize::from(area.width) - 4);
    let gauge_rows: usize = shown
        .gauges
        .iter()
        .map(|gauge| 1 + usize::from(is_roomy && !gauge.names.is_empty()))
        .sum();
    let remark_rows = if is_alarming || shown.gauges.is_empty() {
        remarks.len().min(3)
    } else {
        usize::from(is_roomy)
    };
    let panel = take_bottom(
        area,
        (gauge_rows + remark_rows + 2).min(usize::from(area.height).saturating_sub(4)),
    );
    let mut inside = inset(canvas.panel(panel, "", false));

    let severity = shown.band.as_ref().map_or(theme.title, |band| {
        theme.severity(band.index, band.last).bold()
    });
    let headline = match (after, &now.band, &shown.band) {
        (Some(after), Some(was), Some(band)) if now.headline() != after.headline() => {
            let bands = if was == band {
                band.name.clone()
            } else {
                format!("{} → {}", was.name, band.name)
            };
            join(
                [bands]
                    .into_iter()
                    .chain(pace_change(now, after).filter(|_| after.speed.is_some())),
                " · ",
            )
        }
        _ => shown
            .headline()
            .unwrap_or_else(|| capitalised(&state.party.carriers[index].kind)),
    };
    let mut rest = canvas.on_border(row(panel, 0), &headline, severity);
    let others = fitted(
        shown.effects.iter().chain(&shown.rates).cloned(),
        usize::from(rest.width).saturating_sub(3),
    );
    if !others.is_empty() && width(&others) + 3 <= rest.width.into() {
        canvas.write(&mut rest, &format!("· {others} "), Style::reset());
    }

    let label_width = shown
        .gauges
        .iter()
        .map(|gauge| width(&gauge.label))
        .max()
        .unwrap_or(0)
        + 1;
    for gauge in &shown.gauges {
        let was = after
            .and_then(|_| now.gauges.iter().find(|was| was.label == gauge.label))
            .map(|was| was.value)
            .filter(|was| *was != gauge.value);
        let rows = take_top(
            &mut inside,
            1 + usize::from(is_roomy && !gauge.names.is_empty()),
        );
        one_gauge(canvas, rows, gauge, was, label_width);
    }
    paragraph(
        canvas,
        inside,
        &remarks,
        if is_alarming { theme.bad } else { theme.plain },
    );
}

/// The sentences under the bars, and whether they report something wrong.
fn remarks(app: &App, index: usize, sheet: &Sheet, is_current: bool) -> (String, bool) {
    let state = app.state();
    let listing = state.listing(index);
    let mut parts: Vec<String> = sheet
        .error
        .iter()
        .cloned()
        .chain(state.lost_mount_note(index))
        .chain(
            sheet
                .breaches
                .iter()
                .filter(|_| is_current)
                .map(|breach| breach.sentence(state.name(index), Tense::Present)),
        )
        .collect();
    let is_alarming = !parts.is_empty();
    let worth = format!("Worth {}.", state.rules.set.coinage.show(sheet.worth));
    if state.is_stash(index) && is_current {
        parts.push(
            join(
                listing
                    .totals
                    .iter()
                    .zip(&listing.titles)
                    .map(|(total, title)| format!("{} {}", total.amount, title.to_lowercase())),
                ", ",
            ) + ".",
        );
    }
    parts.extend(sheet.unweighed_note());
    parts.extend(sheet.remarks.iter().cloned());
    parts.extend(listing.advice.clone().filter(|_| is_current));
    let riders = state.party.riders_of(index);
    parts.extend((!riders.is_empty()).then(|| {
        format!(
            "Carrying {}.",
            crate::text::listed(riders.iter().map(|&rider| state.name(rider)), "and")
        )
    }));
    if sheet.fault.is_none() && (width(&parts.join(" ")) < 56 || state.is_stash(index)) {
        parts.push(worth);
    }
    (parts.join(" "), is_alarming)
}

fn one_gauge(
    canvas: &mut Canvas<'_>,
    mut rows: Rect,
    gauge: &Gauge,
    was: Option<Num>,
    label_width: usize,
) {
    const FIGURES: usize = 20;
    let theme = canvas.theme;
    let style = theme.severity(
        gauge.step,
        if gauge.names.is_empty() {
            2
        } else {
            gauge.limits.len()
        },
    );
    canvas.line(
        row(take_left(&mut rows, label_width), 0),
        &gauge.label,
        theme.title,
    );
    let unit = if gauge.unit.is_empty() {
        String::new()
    } else {
        format!(" {}", gauge.unit)
    };
    let value = match was {
        Some(was) => format!("{was} → {}{unit}", gauge.value),
        None if gauge.names.is_empty() => format!("{}/{}{unit}", gauge.value, gauge.limit()),
        None => format!("{}{unit}", gauge.value),
    };
    let margin = match gauge.names.is_empty() {
        true => gauge
            .margin()
            .replace(&format!(" {}", gauge.label.to_lowercase()), ""),
        false => gauge.margin(),
    };
    let margin_style = if gauge.is_over() {
        style.bold()
    } else {
        theme.plain
    };
    let wanted = if rows.width >= 100 {
        FIGURES + 8
    } else {
        FIGURES
    }
    .max(width(&value) + 1);
    let figures = take_right(&mut rows, wanted);
    let (mut first, mut second) = (row(figures, 0), row(figures, 1));
    if figures.height > 1 {
        canvas.write_right(&mut second, &margin, margin_style);
    } else if width(&value) + width(&margin) + 2 <= wanted {
        canvas.write_right(&mut first, &format!(", {margin}"), margin_style);
    }
    canvas.write_right(&mut first, &value, theme.title);
    bands(canvas, rows, gauge, was.unwrap_or(gauge.value), style);
}

/// Each band gets the same width, so that a narrow one can still be read. Draws the bands' names
/// and edges too if `area` has a second row.
pub fn bands(canvas: &mut Canvas<'_>, mut area: Rect, gauge: &Gauge, was: Num, style: Style) {
    let theme = canvas.theme;
    let (low, high) = (was.min(gauge.value), was.max(gauge.value));
    let mut edges = gauge.limits.clone();
    let last = edges.last().copied().unwrap_or_default();
    let overflows = gauge.boxes && high > last;
    edges.extend(overflows.then(|| Num::whole(high.ceil())));
    let each = (usize::from(area.width) + 1) / edges.len().max(1);
    let starts = || [Num::ZERO].into_iter().chain(edges.iter().copied());
    let boxes = |(start, end): (Num, &Num)| usize::try_from(end.ceil() - start.ceil()).unwrap_or(0);
    let most_boxes = starts().zip(&edges).map(boxes).max().unwrap_or(0);
    let as_boxes = gauge.boxes && most_boxes < each;
    let box_width = if 2 * most_boxes + 1 < each { 2 } else { 1 };

    for (step, (start, end)) in starts().zip(&edges).enumerate() {
        let segment = take_left(&mut area, each);
        let mut bar = row(segment, 0);
        let cells = if as_boxes {
            boxes((start, end))
        } else {
            each.saturating_sub(1)
        };
        let filled = |value: Num| match value {
            value if value >= *end => cells,
            value if value <= start => 0,
            value if as_boxes => boxes((start, &value)),
            value => share(
                cells,
                (value.approx() - start.approx()) / (end.approx() - start.approx()),
            ),
        };
        let (solid, changing) = (filled(low), filled(high) - filled(low));
        let symbols = if as_boxes {
            ["■", "▣", "□"]
        } else {
            ["█", "▒", "░"]
        };
        for (symbol, (count, style)) in symbols.into_iter().zip([
            (solid, style),
            (changing, theme.accent),
            (cells - solid - changing, theme.dim),
        ]) {
            if as_boxes && box_width == 2 {
                canvas.write(&mut bar, &format!("{symbol} ").repeat(count), style);
            } else {
                canvas.repeat(&mut bar, symbol, count, style);
            }
        }
        if !as_boxes && step + 1 < edges.len() {
            canvas.repeat(&mut bar, "│", 1, theme.dim);
        }
        if let Some(name) = gauge.names.get(step).filter(|_| segment.height > 1) {
            let edge = if step < gauge.limits.len() {
                format!(" {end}")
            } else {
                String::new()
            };
            let room = each.saturating_sub(usize::from(step + 1 < edges.len()));
            let short = format!("{}.", name.chars().take(3).collect::<String>());
            let label = [
                format!("{name}{edge}"),
                format!("{short}{edge}"),
                name.clone(),
            ]
            .into_iter()
            .find(|label| width(label) <= room);
            let place = Rect {
                width: room as u16,
                ..row(segment, 1)
            };
            canvas.line(
                place,
                &label.unwrap_or(short),
                if step == gauge.step {
                    style.bold()
                } else {
                    theme.dim
                },
            );
        }
    }
}

/// Neither empty nor full unless it really is.
fn share(cells: usize, fraction: f64) -> usize {
    match fraction {
        fraction if fraction >= 1.0 => cells,
        fraction if fraction > 0.0 => ((fraction * cells as f64).round() as usize)
            .min(cells.saturating_sub(1))
            .max(1)
            .min(cells),
        _ => 0,
    }
}

/// A plain bar, `fraction` full.
pub fn meter(canvas: &mut Canvas<'_>, mut area: Rect, fraction: f64, style: Style) {
    let cells = usize::from(area.width);
    canvas.repeat(&mut area, "█", share(cells, fraction), style);
    canvas.repeat(&mut area, "░", cells, canvas.theme.dim);
}
