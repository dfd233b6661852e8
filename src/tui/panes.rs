//! The rows of a sheet's two panes, and the cursors in them.

use std::collections::HashSet;

use crate::model::{Carrier, Id, Item};
use crate::rules::Listing;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pane {
    #[default]
    Inventory,
    Containers,
}

#[derive(Clone, Copy)]
pub enum PaneRow<'a> {
    Heading(&'static str),
    Item {
        item: &'a Item,
        depth: usize,
        dropped: bool,
    },
}

impl<'a> PaneRow<'a> {
    pub fn item(&self) -> Option<&'a Item> {
        if let Self::Item { item, .. } = self {
            Some(item)
        } else {
            None
        }
    }
}

impl Pane {
    pub fn other(self) -> Self {
        if self == Self::Inventory {
            Self::Containers
        } else {
            Self::Inventory
        }
    }

    pub fn rows<'a>(
        self,
        carrier: &'a Carrier,
        listing: &Listing,
        folded: &HashSet<Id>,
    ) -> Vec<PaneRow<'a>> {
        let mut rows = Vec::new();
        if self == Self::Containers {
            let containers = carrier
                .items
                .iter()
                .filter(|item| !item.contents.is_empty() || listing.is_container(item.id));
            containers.for_each(|container| unfold(&mut rows, container, 0, false, folded));
            return rows;
        }
        let section = |item: &Item| {
            if item.dropped {
                2
            } else {
                usize::from(!item.equipped)
            }
        };
        for (index, heading) in ["Equipped", "Carried", "Dropped"].into_iter().enumerate() {
            let mut items = carrier
                .items
                .iter()
                .filter(|item| section(item) == index)
                .peekable();
            rows.extend(items.peek().map(|_| PaneRow::Heading(heading)));
            rows.extend(items.map(|item| PaneRow::Item {
                item,
                depth: 0,
                dropped: item.dropped,
            }));
        }
        rows
    }
}

fn unfold<'a>(
    rows: &mut Vec<PaneRow<'a>>,
    item: &'a Item,
    depth: usize,
    dropped: bool,
    folded: &HashSet<Id>,
) {
    let dropped = dropped || item.dropped;
    rows.push(PaneRow::Item {
        item,
        depth,
        dropped,
    });
    if !item.contents.is_empty() && !folded.contains(&item.id) {
        item.contents
            .iter()
            .for_each(|inner| unfold(rows, inner, depth + 1, dropped, folded));
    }
}

/// It stays with its item wherever that goes in the pane, and otherwise stays where it was.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub id: Option<Id>,
    pub index: usize,
}

impl Cursor {
    /// `None` if the pane has no items.
    pub fn row(&self, rows: &[PaneRow<'_>]) -> Option<usize> {
        let by_id = || {
            rows.iter()
                .position(|row| row.item().is_some_and(|item| Some(item.id) == self.id))
        };
        by_id().or_else(|| nearest_item(rows, self.index, true))
    }

    pub fn at(rows: &[PaneRow<'_>], index: usize, forwards: bool) -> Self {
        nearest_item(rows, index, forwards).map_or_else(Self::default, |index| Self {
            id: rows[index].item().map(|item| item.id),
            index,
        })
    }
}

fn nearest_item(rows: &[PaneRow<'_>], index: usize, forwards: bool) -> Option<usize> {
    let index = index.min(rows.len().checked_sub(1)?);
    let is_item = |index: &usize| rows[*index].item().is_some();
    let (after, before) = (
        (index..rows.len()).find(is_item),
        (0..=index).rev().find(is_item),
    );
    if forwards {
        after.or(before)
    } else {
        before.or(after)
    }
}
