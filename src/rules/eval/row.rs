//! A carrier's tree of items as a flat list.

use crate::model::{Item, walk};
use crate::rules::catalogue::Known;
use crate::rules::party_rules::Rules;
use crate::rules::set::{Boost, VariableId};

/// An item in its place. The count and state are the row's own, so that "what if" needs no copy.
///
/// In a list of rows, a container's contents follow it directly, up to its `end`.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub item: &'a Item,
    pub known: Option<&'a Known>,
    pub count: u64,
    pub equipped: bool,
    /// Whether the item or a container around it is dropped.
    pub dropped: bool,
    pub parent: Option<usize>,
    /// One past the last row of its contents.
    pub end: usize,
}

impl<'a> Row<'a> {
    /// Makes a row that is not equipped and has nothing in it.
    pub fn loose(rules: &'a Rules, item: &'a Item, index: usize) -> Self {
        Self {
            item,
            known: rules.entry_of(item),
            count: item.count,
            equipped: false,
            dropped: false,
            parent: None,
            end: index + 1,
        }
    }

    /// Only what is outermost and not dropped counts as equipped, whatever a file says.
    pub fn all(rules: &'a Rules, items: &'a [Item], can_equip: bool) -> Vec<Self> {
        let mut rows: Vec<Self> = Vec::with_capacity(items.len());
        let mut containers_around: Vec<usize> = Vec::new();
        for (index, (depth, item)) in walk(items).enumerate() {
            containers_around.truncate(depth);
            let parent = containers_around.last().copied();
            let dropped = item.dropped || parent.is_some_and(|parent| rows[parent].dropped);
            rows.push(Self {
                equipped: can_equip && item.equipped && depth == 0 && !dropped,
                dropped,
                parent,
                ..Self::loose(rules, item, index)
            });
            for &container in &containers_around {
                rows[container].end = index + 1;
            }
            containers_around.push(index);
        }
        rows
    }

    pub fn catalogue_name(&self) -> &'a str {
        self.known.map_or(&self.item.name, Known::name)
    }

    /// Whether the item or its catalogue entry lists the tag. No formula is asked.
    pub fn lists_tag(&self, tag: &str) -> bool {
        self.item.has_tag(tag) || self.known.is_some_and(|known| known.has_tag(tag))
    }

    pub fn is_carried(&self) -> bool {
        !self.dropped && self.count > 0
    }
}

/// One thing that an item or a condition does.
pub struct ActiveBoost {
    pub variable: VariableId,
    pub boost: Boost,
    /// The name of the item or the condition.
    pub source: String,
    /// A condition changes even a figure that was typed, and gear does not.
    pub is_gear: bool,
}
