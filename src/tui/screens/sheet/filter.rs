//! The order of a sheet's rows, and which of them show. Neither changes what is saved.

use std::cmp::Reverse;

use tui_input::Input;

use crate::contents::item::worth;
use crate::model::Item;
use crate::rules::Listing;
use crate::text::name_key;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum SortOrder {
    #[default]
    AsPacked,
    Name,
    /// Rows are sorted by this column of the listing, the largest first.
    Column(usize),
    Value,
}

#[derive(Default)]
pub struct SortAndFilter {
    order: SortOrder,
    pub filter: Input,
    /// Keys go to the filter.
    pub is_typing: bool,
}

impl SortAndFilter {
    pub fn next_order(&mut self, listing: &Listing) {
        let column_or_value = |column| match listing.titles.get(column) {
            Some(_) => SortOrder::Column(column),
            None => SortOrder::Value,
        };
        self.order = match self.order {
            SortOrder::AsPacked => SortOrder::Name,
            SortOrder::Name => column_or_value(0),
            SortOrder::Column(column) => column_or_value(column + 1),
            SortOrder::Value => SortOrder::AsPacked,
        };
    }

    /// Words the order, as in `by name`. The order in which things were packed has no words.
    pub fn order_in_words(&self, listing: &Listing) -> Option<String> {
        let what = match self.order {
            SortOrder::AsPacked => return None,
            SortOrder::Name => "name",
            SortOrder::Column(column) => listing.titles.get(column)?,
            SortOrder::Value => "value",
        };
        Some(format!("by {}", what.to_lowercase()))
    }

    pub fn in_order<'a>(
        &self,
        items: impl Iterator<Item = &'a Item>,
        listing: &Listing,
    ) -> Vec<&'a Item> {
        let mut items: Vec<&Item> = items.collect();
        match self.order {
            SortOrder::AsPacked => {}
            SortOrder::Name => items.sort_by_cached_key(|item| name_key(&item.name)),
            SortOrder::Column(column) => items.sort_by_cached_key(|item| {
                let cell = listing.row(item.id).cells.get(column);
                Reverse(cell.map(|cell| cell.amount))
            }),
            SortOrder::Value => items.sort_by_cached_key(|item| Reverse(worth(item, listing))),
        }
        items
    }

    pub fn is_filtering(&self) -> bool {
        !self.filter.value().trim().is_empty()
    }

    /// Says whether each word of the filter is in its name, its note or its own tags.
    pub fn matches(&self, item: &Item) -> bool {
        if !self.is_filtering() {
            return true;
        }
        let text = name_key(&format!(
            "{} {} {}",
            item.name,
            item.note,
            item.tags.join(" ")
        ));
        let mut words = self.filter.value().split_whitespace();
        words.all(|word| text.contains(&name_key(word)))
    }

    /// Says whether the item, or something in it, matches the filter.
    pub fn leads_to_a_match(&self, item: &Item) -> bool {
        self.matches(item)
            || item
                .contents
                .iter()
                .any(|inner| self.leads_to_a_match(inner))
    }

    pub fn clear_filter(&mut self) {
        self.filter.reset();
        self.is_typing = false;
    }
}
