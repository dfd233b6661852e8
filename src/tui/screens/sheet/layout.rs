//! Where a sheet's parts go, for each size of screen.

use ratatui::layout::Rect;

use super::panes::{Gear, Pane, Panes};
use crate::tui::paint::{take_left, take_right, take_top};

/// A screen narrower than this shows one pane at a time.
const TWO_PANES: u16 = 72;
/// From this width there is a side column, for the character and the selected item.
const WITH_SIDE: u16 = 108;
/// From this many rows, two things can stand one above the other.
const TALL: u16 = 22;
/// In a wider pane than this, names would stand far from their figures.
const WIDEST_PANE: usize = 66;
const NARROWEST_SIDE: usize = 36;
const USUAL_SIDE: usize = 56;
const NARROW_PANE: usize = 42;

/// Cuts the side column off `area`, if there is room for one.
pub fn take_side(area: &mut Rect) -> Option<Rect> {
    if area.width < WITH_SIDE {
        return None;
    }
    let all = usize::from(area.width);
    let for_two_panes = all.saturating_sub(USUAL_SIDE).min(2 * WIDEST_PANE);
    let for_panes = if for_two_panes >= 2 * NARROW_PANE {
        for_two_panes
    } else if area.height >= TALL {
        (all * 54 / 100).min(WIDEST_PANE)
    } else {
        (all - NARROWEST_SIDE).min(2 * NARROW_PANE)
    };
    Some(take_right(area, all - for_panes))
}

/// Returns the panes that are on show, each with its place.
pub fn places(mut area: Rect, panes: &Panes, gear: Gear<'_>) -> Vec<(Pane, Rect)> {
    let inventory = if area.width >= TWO_PANES {
        let half = usize::from(area.width / 2);
        take_left(&mut area, half)
    } else if area.height >= TALL {
        let rows = inventory_rows(area.height.into(), panes, gear);
        take_top(&mut area, rows)
    } else {
        return vec![(panes.active, area)];
    };
    vec![(Pane::Inventory, inventory), (Pane::Containers, area)]
}

/// The inventory gets half of the rows, unless only one pane needs more than that.
fn inventory_rows(all: usize, panes: &Panes, gear: Gear<'_>) -> usize {
    /// These rows hold the border, the columns' titles, and a gap to show that the list ends.
    const AROUND: usize = 4;
    let [inventory, containers] = Pane::BOTH.map(|pane| panes.rows(pane, gear).len() + AROUND);
    let half = all / 2;
    if inventory > half {
        inventory.min(half.max(all.saturating_sub(containers)))
    } else {
        inventory.max(half.min(all.saturating_sub(containers)))
    }
}
