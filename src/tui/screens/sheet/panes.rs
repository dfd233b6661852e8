//! The rows of a sheet's two panes, and where the user is in them.

use std::collections::{HashMap, HashSet};

use super::filter::SortAndFilter;
use crate::contents::item::Position;
use crate::model::{Carrier, Id, Item};
use crate::rules::Listing;
use crate::state::State;
use crate::tui::keys::Motion;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pane {
    #[default]
    Inventory,
    Containers,
}

impl Pane {
    /// The panes are in the order of their numbers.
    pub const BOTH: [Self; 2] = [Self::Inventory, Self::Containers];

    pub fn other(self) -> Self {
        match self {
            Self::Inventory => Self::Containers,
            Self::Containers => Self::Inventory,
        }
    }
}

#[derive(Clone, Copy)]
pub enum PaneRow<'a> {
    Heading(Position),
    /// `is_dropped` is also true inside a dropped container.
    Item {
        item: &'a Item,
        depth: usize,
        is_dropped: bool,
    },
}

impl<'a> PaneRow<'a> {
    pub fn item(&self) -> Option<&'a Item> {
        match self {
            Self::Item { item, .. } => Some(item),
            Self::Heading(_) => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Gear<'a> {
    pub carrier: &'a Carrier,
    pub listing: &'a Listing,
}

impl<'a> Gear<'a> {
    pub fn new(state: &'a State, index: usize) -> Self {
        Self {
            carrier: &state.party.carriers[index],
            listing: state.listing(index),
        }
    }

    fn containers(self) -> impl Iterator<Item = &'a Item> {
        self.carrier
            .items
            .iter()
            .filter(move |item| self.listing.is_container(item.id))
    }
}

/// These are the containers that an item is in.
#[derive(Clone, Copy, Default)]
struct Around {
    depth: usize,
    is_dropped: bool,
    /// The filter matches one of the containers, which then shows all that it holds.
    has_match: bool,
}

/// A cursor follows its item anywhere in the pane, and otherwise stays on its row.
#[derive(Clone, Copy, Debug, Default)]
struct Cursor {
    item: Option<Id>,
    row: usize,
}

/// This is where the user is on every carrier's sheet. Rows are never stored, so it cannot go
/// stale.
#[derive(Default)]
pub struct Panes {
    pub active: Pane,
    cursors: HashMap<(Id, Pane), Cursor>,
    pub folded: HashSet<Id>,
    /// These are items of the carrier on show, in the order that they were marked.
    pub marks: Vec<Id>,
    pub sort_and_filter: SortAndFilter,
}

impl Panes {
    pub fn rows<'a>(&self, pane: Pane, gear: Gear<'a>) -> Vec<PaneRow<'a>> {
        let mut rows = Vec::new();
        match pane {
            Pane::Containers => {
                for container in self
                    .sort_and_filter
                    .in_order(gear.containers(), gear.listing)
                {
                    self.unfold(&mut rows, container, Around::default(), gear.listing);
                }
            }
            Pane::Inventory => {
                for section in [Position::Equipped, Position::Loose, Position::Dropped] {
                    let items = gear.carrier.items.iter().filter(|item| {
                        Position::new(item) == section && self.sort_and_filter.matches(item)
                    });
                    let items = self.sort_and_filter.in_order(items, gear.listing);
                    for (index, item) in items.into_iter().enumerate() {
                        if index == 0 {
                            rows.push(PaneRow::Heading(section));
                        }
                        rows.push(PaneRow::Item {
                            item,
                            depth: 0,
                            is_dropped: item.dropped,
                        });
                    }
                }
            }
        }
        rows
    }

    fn unfold<'a>(
        &self,
        rows: &mut Vec<PaneRow<'a>>,
        item: &'a Item,
        around: Around,
        listing: &Listing,
    ) {
        if !around.has_match && !self.sort_and_filter.leads_to_a_match(item) {
            return;
        }
        let is_dropped = around.is_dropped || item.dropped;
        rows.push(PaneRow::Item {
            item,
            depth: around.depth,
            is_dropped,
        });
        if !item.contents.is_empty() && !self.is_folded(item) {
            let inside = Around {
                depth: around.depth + 1,
                is_dropped,
                has_match: around.has_match || self.sort_and_filter.matches(item),
            };
            for inner in self.sort_and_filter.in_order(item.contents.iter(), listing) {
                self.unfold(rows, inner, inside, listing);
            }
        }
    }

    /// No key may act on a marked row that is out of sight.
    pub fn forget_hidden_marks(&mut self, gear: Gear<'_>) {
        let rows = Pane::BOTH.map(|pane| self.rows(pane, gear)).concat();
        self.marks.retain(|&id| row_of(&rows, id).is_some());
    }

    /// No container is folded while a filter is on.
    pub fn is_folded(&self, container: &Item) -> bool {
        self.folded.contains(&container.id) && !self.sort_and_filter.is_filtering()
    }

    /// Goes to the first item that the filter matches: in this pane, or else in the other.
    pub fn point_at_first_match(&mut self, gear: Gear<'_>) {
        for pane in [self.active, self.active.other()] {
            let rows = self.rows(pane, gear);
            let matches = |row: &PaneRow<'_>| {
                row.item()
                    .is_some_and(|one| self.sort_and_filter.matches(one))
            };
            if let Some(row) = rows.iter().position(matches) {
                self.put_cursor(pane, gear, &rows, row, true);
                self.active = pane;
                return;
            }
        }
    }

    /// Returns the cursor's place among a pane's `rows`, if there is any item in them.
    pub fn cursor_row(&self, pane: Pane, gear: Gear<'_>, rows: &[PaneRow<'_>]) -> Option<usize> {
        let cursor = self
            .cursors
            .get(&(gear.carrier.id, pane))
            .copied()
            .unwrap_or_default();
        let followed = cursor.item.and_then(|id| row_of(rows, id));
        followed.or_else(|| nearest_item(rows, cursor.row, true))
    }

    /// Puts the cursor on that row or, if it is a heading, on the next one `forwards` or back.
    pub fn put_cursor(
        &mut self,
        pane: Pane,
        gear: Gear<'_>,
        rows: &[PaneRow<'_>],
        row: usize,
        forwards: bool,
    ) {
        let mut cursor = Cursor::default();
        if let Some(row) = nearest_item(rows, row, forwards) {
            cursor = Cursor {
                item: rows[row].item().map(|item| item.id),
                row,
            };
        }
        self.cursors.insert((gear.carrier.id, pane), cursor);
    }

    pub fn travel(&mut self, motion: Motion, in_sight: usize, gear: Gear<'_>) {
        let rows = self.rows(self.active, gear);
        let from = self.cursor_row(self.active, gear, &rows).unwrap_or(0);
        let to = motion.step(from, rows.len().saturating_sub(1), in_sight);
        self.put_cursor(self.active, gear, &rows, to, to >= from);
    }

    /// Ties each cursor to the item that it is on, so that it can follow it through a change.
    pub fn pin_cursors(&mut self, gear: Gear<'_>) {
        for pane in Pane::BOTH {
            let rows = self.rows(pane, gear);
            let row = self.cursor_row(pane, gear, &rows).unwrap_or(0);
            self.put_cursor(pane, gear, &rows, row, true);
        }
    }

    /// Puts each pane's cursor on an item, if that pane lists it. No filter may hide it.
    pub fn point_at(&mut self, id: Id, gear: Gear<'_>) {
        let item = gear.carrier.item(id);
        if item.is_some_and(|item| !self.sort_and_filter.leads_to_a_match(item)) {
            self.sort_and_filter.clear_filter();
        }
        for around in gear
            .carrier
            .trail(id)
            .into_iter()
            .filter(|around| around.id != id)
        {
            self.folded.remove(&around.id);
        }
        for pane in Pane::BOTH {
            let rows = self.rows(pane, gear);
            if let Some(row) = row_of(&rows, id) {
                self.put_cursor(pane, gear, &rows, row, true);
            }
        }
    }

    /// Forgets marks on what has gone, and leaves a pane that has become empty.
    pub fn fit_to(&mut self, gear: Gear<'_>) {
        self.marks.retain(|id| gear.carrier.item(*id).is_some());
        if gear.containers().next().is_none() {
            self.active = Pane::Inventory;
        }
    }

    pub fn toggle_mark(&mut self, id: Id) {
        if self.marks.contains(&id) {
            self.marks.retain(|marked| *marked != id);
        } else {
            self.marks.push(id);
        }
    }

    /// Returns the item under the cursor.
    pub fn selected<'a>(&self, gear: Gear<'a>) -> Option<&'a Item> {
        let rows = self.rows(self.active, gear);
        rows[self.cursor_row(self.active, gear, &rows)?].item()
    }

    /// Returns the marked items that are not inside another marked one, or else the selected item.
    pub fn chosen<'a>(&self, gear: Gear<'a>) -> Vec<&'a Item> {
        if self.marks.is_empty() {
            return self.selected(gear).into_iter().collect();
        }
        let mut chosen = Vec::new();
        for &id in &self.marks {
            let outermost = gear
                .carrier
                .trail(id)
                .into_iter()
                .find(|around| self.marks.contains(&around.id));
            chosen.extend(outermost.filter(|item| item.id == id));
        }
        chosen
    }
}

fn row_of(rows: &[PaneRow<'_>], id: Id) -> Option<usize> {
    rows.iter()
        .position(|row| row.item().is_some_and(|item| item.id == id))
}

fn nearest_item(rows: &[PaneRow<'_>], row: usize, forwards: bool) -> Option<usize> {
    let row = row.min(rows.len().checked_sub(1)?);
    let after = (row..rows.len()).find(|&other| rows[other].item().is_some());
    let before = (0..=row).rev().find(|&other| rows[other].item().is_some());
    if forwards {
        after.or(before)
    } else {
        before.or(after)
    }
}
