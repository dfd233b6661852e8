//! Cutting rectangles up. Asking for more than there is gives what there is.

use ratatui::layout::{Margin, Rect};

/// Row `index` of an area; empty if it has no such row.
pub fn row(area: Rect, index: usize) -> Rect {
    match u16::try_from(index) {
        Ok(index) if index < area.height => Rect {
            y: area.y + index,
            height: 1,
            ..area
        },
        _ => Rect { height: 0, ..area },
    }
}

/// Cuts `columns` off the left of an area, and returns them.
pub fn take_left(area: &mut Rect, columns: usize) -> Rect {
    let width = u16::try_from(columns).unwrap_or(u16::MAX).min(area.width);
    let taken = Rect { width, ..*area };
    area.x += width;
    area.width -= width;
    taken
}

pub fn take_right(area: &mut Rect, columns: usize) -> Rect {
    let kept = take_left(area, usize::from(area.width).saturating_sub(columns));
    std::mem::replace(area, kept)
}

pub fn take_top(area: &mut Rect, rows: usize) -> Rect {
    let height = u16::try_from(rows).unwrap_or(u16::MAX).min(area.height);
    let taken = Rect { height, ..*area };
    area.y += height;
    area.height -= height;
    taken
}

pub fn take_bottom(area: &mut Rect, rows: usize) -> Rect {
    let kept = take_top(area, usize::from(area.height).saturating_sub(rows));
    std::mem::replace(area, kept)
}

/// The area less a column of margin on each side.
pub fn inset(area: Rect) -> Rect {
    area.inner(Margin::new(1, 0))
}
