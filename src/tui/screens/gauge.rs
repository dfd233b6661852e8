//! The gauge: each limit that applies, its band edges, and the room before the next. Under a
//! preview it shows before and after.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::contents::carrier::{banked, breaches, company};
use crate::contents::change::pace_change;
use crate::model::Num;
use crate::rules::{Band, Gauge, Sheet};
use crate::state::State;
use crate::text::{capitalised, join, width, wrap};
use crate::tui::paint::{Canvas, inset, row, take_bottom, take_left, take_right, take_top};
use crate::tui::view::Scene;
use crate::tui::widgets::{bars, fitted};

/// From this many rows for the whole sheet, the bands are named and there is a line for remarks.
const ROOMY: u16 = 16;
/// These are rows that are always left for the panes.
const FOR_THE_PANES: usize = 4;
/// Below this width, a gauge's figures take only the room that they need.
const NARROW: u16 = 48;
const MOST_REMARK_ROWS: usize = 3;

/// Takes the rows that it needs off the bottom of `area`.
pub fn draw(canvas: &mut Canvas<'_>, area: &mut Rect, index: usize, scene: &Scene<'_>) {
    let state = scene.state;
    if state.is_gear_unseen(index) {
        return;
    }
    let now = &*state.sheets[index];
    let after = scene
        .preview
        .and_then(|preview| preview.sheet(state, index));
    let shown = after.unwrap_or(now);
    let is_roomy = area.height >= ROOMY;
    let rows_for = |gauge: &Gauge| {
        if is_roomy && !gauge.names.is_empty() {
            2
        } else {
            1
        }
    };

    let mut sentences = Vec::from_iter(shown.error.clone());
    sentences.extend(state.lost_mount_note(index));
    // The limits that a preview would break are left to its refusal.
    if after.is_none() {
        sentences.extend(breaches(state, index));
    }
    let is_alarming = !sentences.is_empty();
    add_remarks(&mut sentences, state, index, shown, after.is_none());
    let remarks = wrap(
        &sentences.join(" "),
        usize::from(area.width).saturating_sub(4),
    );
    let remark_rows = if is_alarming || shown.gauges.is_empty() {
        remarks.len().min(MOST_REMARK_ROWS)
    } else {
        usize::from(is_roomy)
    };
    let height = shown.gauges.iter().map(rows_for).sum::<usize>() + remark_rows + 2;
    let panel = take_bottom(
        area,
        height.min(usize::from(area.height).saturating_sub(FOR_THE_PANES)),
    );
    let mut inside = inset(canvas.panel(panel, "", false));

    let headline =
        headline(now, shown).unwrap_or_else(|| capitalised(&state.party.carriers[index].kind));
    draw_title(canvas, row(panel, 0), &headline, shown);
    let label_width = shown
        .gauges
        .iter()
        .map(|gauge| width(&gauge.label))
        .max()
        .unwrap_or(0)
        + 1;
    for gauge in &shown.gauges {
        let was = now
            .gauges
            .iter()
            .find(|was| was.label == gauge.label)
            .map_or(gauge.value, |was| was.value);
        draw_gauge(
            canvas,
            take_top(&mut inside, rows_for(gauge)),
            gauge,
            was,
            label_width,
        );
    }
    canvas.paragraph(
        inside,
        &remarks,
        if is_alarming {
            canvas.theme.bad
        } else {
            canvas.theme.plain
        },
    );
}

/// Returns the band and speed, each as before → after where a preview changes it.
fn headline(now: &Sheet, shown: &Sheet) -> Option<String> {
    let (Some(was), Some(band)) = (&now.band, &shown.band) else {
        return shown.headline();
    };
    if was.name == band.name && now.speed == shown.speed && now.base_move == shown.base_move {
        return shown.headline();
    }
    let mut headline = if was == band {
        Band::phrase(&band.name)
    } else {
        format!("{} → {}", was.name, band.name)
    };
    if shown.speed.is_some()
        && let Some(change) = pace_change(now, shown)
    {
        headline += &format!(" · {change}");
    }
    Some(headline)
}

fn draw_title(canvas: &mut Canvas<'_>, border: Rect, headline: &str, sheet: &Sheet) {
    let theme = canvas.theme;
    let style = sheet.band.as_ref().map_or(theme.title, |band| {
        theme.severity(band.index, band.last).bold()
    });
    let rest = canvas.on_border(border, headline, style);
    let room = usize::from(rest.width).saturating_sub(3);
    let (others, _) = fitted(&[&sheet.effects[..], &sheet.rates[..]].concat(), room);
    if !others.is_empty() && width(&others) <= room {
        canvas.line(
            rest,
            &format!("· {others} "),
            Style::reset().patch(theme.plain),
        );
    }
}

fn add_remarks(
    sentences: &mut Vec<String>,
    state: &State,
    index: usize,
    sheet: &Sheet,
    is_current: bool,
) {
    /// Past this many columns of other remarks, the worth is left out.
    const ROOM_BEFORE_WORTH: usize = 56;
    let listing = state.listing(index);
    // A fallen foe has no gauge for the players either, and is to them a heap of gear.
    let is_stash = state.is_parked(index) || state.glimpse(index).is_some();
    // There may be only one row, and on a narrow screen an account shows nowhere else.
    sentences.extend(banked(state, index));
    if is_stash && is_current {
        sentences.push(join(listing.totals_in_words(), ", ") + ".");
    }
    sentences.extend(sheet.unweighed_note());
    sentences.extend(sheet.remarks.iter().cloned());
    if is_current {
        sentences.extend(listing.advice.clone());
    }
    sentences.extend(company(state, index));
    if sheet.fault.is_none() && (is_stash || width(&sentences.join(" ")) < ROOM_BEFORE_WORTH) {
        sentences.push(format!(
            "Worth {}.",
            state.rules.set.coinage.show(sheet.worth)
        ));
    }
}

/// A gauge whose steps are not the bands is an allowance, and has one row.
fn draw_gauge(
    canvas: &mut Canvas<'_>,
    mut rows: Rect,
    gauge: &Gauge,
    was: Num,
    label_width: usize,
) {
    let theme = canvas.theme;
    let is_allowance = gauge.names.is_empty();
    let style = theme.severity(
        gauge.step,
        if is_allowance { 2 } else { gauge.limits.len() },
    );
    canvas.line(
        row(take_left(&mut rows, label_width), 0),
        &gauge.label,
        theme.title,
    );

    let is_changing = was != gauge.value;
    let value = if is_changing {
        format!(
            "{} → {}",
            gauge.tenths.write(was),
            gauge.amount(gauge.value)
        )
    } else {
        gauge.amount(gauge.value)
    };
    // A fraction that is not compared is left out here, so that the three figures add up.
    let counted = gauge.tenths.with_letter(gauge.value);
    let counted = counted.unwrap_or_else(|| gauge.counted().to_string());
    let margin = gauge.margin_as(|amount| gauge.tenths.write(amount));
    let mut sum = format!("{counted}/{}, {margin}", gauge.limit());
    // Once a load slows, what is left is no room to spare, but the way to the next band.
    if let Some(left) = gauge
        .spare()
        .filter(|_| gauge.step > 0 && gauge.out_of.is_none())
    {
        let left = gauge.tenths.write(left);
        let next = gauge.names.get(gauge.step + 1);
        sum = match rows.height {
            1 => format!("{counted}/{}", gauge.limit()),
            _ => format!("{left} to {}", next.map_or("the limit", String::as_str)),
        };
    }
    let margin_style = if gauge.is_over() {
        style.bold()
    } else {
        theme.plain
    };

    let usual_width = if rows.width >= 100 { 24 } else { 19 };
    let has_one_row = rows.height == 1;
    let is_narrow = rows.width < NARROW;
    let figures_width = match is_narrow {
        true if has_one_row && !is_changing => width(&sum) + 1,
        true => width(&value) + 1,
        false => usual_width.max(width(&sum) + 2).max(width(&value) + 1),
    };
    let whole_second_row = row(rows, 1);
    let figures = take_right(&mut rows, figures_width);
    if has_one_row && !is_changing {
        canvas.write_right(&mut row(figures, 0), &sum, margin_style);
    } else {
        canvas.write_right(&mut row(figures, 0), &value, theme.title);
    }
    if is_narrow || !bars::has_room_for_names(rows, gauge) {
        // One band's name says more than the initials of all.
        let mut line = whole_second_row;
        canvas.write_right(&mut line, &sum, margin_style);
        let band = gauge
            .names
            .get(gauge.step)
            .filter(|_| gauge.out_of.is_none());
        canvas.line(line, band.map_or("", String::as_str), style.bold());
        rows = row(rows, 0);
    } else {
        canvas.write_right(&mut row(figures, 1), &sum, margin_style);
    }
    bars::bands(canvas, rows, gauge, was, style);
}
