//! Bars: a plain meter, and a gauge's bands side by side.

use std::slice;

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::model::Num;
use crate::rules::{Gauge, Hold};
use crate::text::width;
use crate::tui::paint::{Canvas, row, take_left};

/// Draws a plain bar that is `fraction` full.
pub fn meter(canvas: &mut Canvas<'_>, mut area: Rect, fraction: f64, style: Style) {
    let cells = usize::from(area.width);
    canvas.repeat(&mut area, "█", share_of(cells, fraction), style);
    canvas.repeat(&mut area, "░", cells, canvas.theme.dim);
}

/// Draws how full a container is, by one of its limits.
pub fn hold(canvas: &mut Canvas<'_>, area: Rect, hold: &Hold) {
    let theme = canvas.theme;
    let style = if hold.is_over() {
        theme.bad
    } else {
        theme.accent
    };
    meter(
        canvas,
        area,
        hold.used.approx() / hold.limit.approx(),
        style,
    );
}

/// A bar looks neither empty nor full unless it really is.
fn share_of(cells: usize, fraction: f64) -> usize {
    if fraction >= 1.0 {
        cells
    } else if fraction > 0.0 {
        let nearest = (fraction * cells as f64).round() as usize;
        nearest.min(cells.saturating_sub(1)).max(1).min(cells)
    } else {
        0
    }
}

/// These are the loads that one band covers.
#[derive(Clone, Copy)]
struct Stretch {
    start: Num,
    end: Num,
}

impl Stretch {
    /// Returns how many boxes it has, at one for each unit begun.
    fn boxes(self) -> usize {
        usize::try_from(self.end.ceil() - self.start.ceil()).unwrap_or(0)
    }

    /// Returns how many of its `cells` a load fills.
    fn filled_by(self, load: Num, cells: usize, shape: Shape) -> usize {
        if load >= self.end {
            return cells;
        }
        if load <= self.start {
            return 0;
        }
        match shape {
            Shape::Boxes | Shape::SpacedBoxes => Self { end: load, ..self }.boxes(),
            Shape::Bar => {
                let start = self.start.approx();
                share_of(cells, (load.approx() - start) / (self.end.approx() - start))
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Bar,
    Boxes,
    SpacedBoxes,
}

impl Shape {
    /// Returns the symbols for what stays, what a previewed change adds or takes, and what is free.
    fn symbols(self) -> [&'static str; 3] {
        match self {
            Self::Bar => ["█", "▒", "░"],
            Self::Boxes | Self::SpacedBoxes => ["■", "▣", "□"],
        }
    }
}

/// Each band gets the same width, so that a narrow one can still be read. The load is changing
/// from `was` to the gauge's value. The bands' names go in `area`'s second row, if it has one.
pub fn bands(canvas: &mut Canvas<'_>, mut area: Rect, gauge: &Gauge, was: Num, style: Style) {
    let theme = canvas.theme;
    let low = was.min(gauge.value);
    let high = was.max(gauge.value);
    let stretches = stretches_of(gauge, high);
    // The width counts the divider that the last band lacks.
    let columns = usize::from(area.width) + 1;
    let count = stretches.len().max(1);
    let narrowest = columns / count;
    let most_boxes = stretches
        .iter()
        .map(|stretch| stretch.boxes())
        .max()
        .unwrap_or(0);
    let shape = if !gauge.boxes || most_boxes >= narrowest {
        Shape::Bar
    } else if 2 * most_boxes + 1 < narrowest {
        Shape::SpacedBoxes
    } else {
        Shape::Boxes
    };

    for (step, stretch) in stretches.iter().enumerate() {
        let is_last = step + 1 == stretches.len();
        // The columns left over are spread about, so that bars of any bands end together.
        let each = columns * (step + 1) / count - columns * step / count;
        let segment = take_left(&mut area, each);
        let mut bar = row(segment, 0);
        let cells = if shape == Shape::Bar {
            each.saturating_sub(1)
        } else {
            stretch.boxes()
        };
        let solid = stretch.filled_by(low, cells, shape);
        let changing = stretch.filled_by(high, cells, shape) - solid;
        let parts = [
            (solid, style),
            (changing, theme.accent),
            (cells - solid - changing, theme.dim),
        ];
        for (symbol, (count, style)) in shape.symbols().into_iter().zip(parts) {
            if shape == Shape::SpacedBoxes {
                canvas.write(&mut bar, &format!("{symbol} ").repeat(count), style);
            } else {
                canvas.repeat(&mut bar, symbol, count, style);
            }
        }
        if shape == Shape::Bar && !is_last {
            canvas.repeat(&mut bar, "│", 1, theme.dim);
        }
        if segment.height > 1 && gauge.out_of.is_none() {
            // The last label also gets the column that a divider would have had.
            let room = each.saturating_sub(usize::from(!is_last));
            let place = Rect {
                width: room as u16,
                ..row(segment, 1)
            };
            let style = if step == gauge.step {
                style.bold()
            } else {
                theme.dim
            };
            canvas.line(place, &band_label(gauge, step, room), style);
        }
    }
}

/// Says whether each band could be given more than its first letters.
pub fn has_room_for_names(area: Rect, gauge: &Gauge) -> bool {
    const LEAST: usize = 8;
    usize::from(area.width) + 1 >= LEAST * gauge.limits.len()
}

/// Boxes past the last limit get a stretch of their own, so that each can be counted.
fn stretches_of(gauge: &Gauge, load: Num) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    let mut start = Num::ZERO;
    let edges = match &gauge.out_of {
        Some(out_of) => slice::from_ref(out_of),
        None => &gauge.limits,
    };
    for &end in edges {
        stretches.push(Stretch { start, end });
        start = end;
    }
    if gauge.boxes && load > start {
        stretches.push(Stretch {
            start,
            end: Num::whole(load.ceil()),
        });
    }
    stretches
}

/// Returns the band's name and its edge, or as much of them as fits.
fn band_label(gauge: &Gauge, step: usize, room: usize) -> String {
    let Some(name) = gauge.names.get(step) else {
        return String::new();
    };
    let edge = gauge
        .limits
        .get(step)
        .map(|limit| format!(" {limit}"))
        .unwrap_or_default();
    let whole = format!("{name}{edge}");
    if width(&whole) <= room {
        return whole;
    }
    let short = format!("{}.", name.chars().take(3).collect::<String>());
    let fallbacks = [format!("{short}{edge}"), name.clone()];
    fallbacks
        .into_iter()
        .find(|label| width(label) <= room)
        .unwrap_or(short)
}

/// Draws hit points, where `health` is the share that is left. Its cells leave a gap between rows.
pub fn health(canvas: &mut Canvas<'_>, mut area: Rect, health: f64) {
    let theme = canvas.theme;
    let wounds = usize::from(health <= 0.5) + usize::from(health <= 0.25);
    let cells = usize::from(area.width);
    canvas.repeat(
        &mut area,
        "■",
        share_of(cells, health),
        theme.severity(wounds, 2),
    );
    canvas.repeat(&mut area, "□", cells, theme.dim);
}

/// Draws a load in one row, changing from `was`. A short bar leaves out the bands' edges.
pub fn load(canvas: &mut Canvas<'_>, area: Rect, gauge: &Gauge, was: Num, style: Style) {
    const WITH_EDGES: u16 = 14;
    if area.width > WITH_EDGES {
        let gauge = Gauge {
            boxes: false,
            ..gauge.clone()
        };
        bands(canvas, row(area, 0), &gauge, was, style);
    } else {
        let most = gauge.limits.last().map_or(1.0, |last| last.approx());
        meter(canvas, area, gauge.value.approx() / most, style);
    }
}
