//! A person, monster, beast or stash, and the tree of its gear.

use indexmap::IndexMap;

use super::{Account, Figure, Id, Item, walk};

#[derive(Clone, Debug)]
pub struct Carrier {
    pub id: Id,
    /// The comment that opens its file, word for word.
    pub heading: String,
    pub name: String,
    pub kind: String,
    /// Its place among the tabs; carriers without one come last.
    pub order: Option<u32>,
    pub stats: IndexMap<String, Figure>,
    /// The name of its mount.
    pub riding: Option<String>,
    pub away: bool,
    pub note: String,
    pub account: Account,
    pub items: Vec<Item>,
}

impl Carrier {
    pub fn new(name: impl Into<String>, kind: impl Into<String>) -> Self {
        Self {
            id: Id::fresh(),
            heading: String::new(),
            name: name.into(),
            kind: kind.into(),
            order: None,
            stats: IndexMap::new(),
            riding: None,
            away: false,
            note: String::new(),
            account: Account::default(),
            items: Vec::new(),
        }
    }

    pub fn all_items(&self) -> impl Iterator<Item = &Item> {
        walk(&self.items).map(|(_, item)| item)
    }

    pub fn item(&self, id: Id) -> Option<&Item> {
        self.all_items().find(|item| item.id == id)
    }

    /// The containers around an item, outermost first, and then the item. Empty if it is not here.
    pub fn trail(&self, id: Id) -> Vec<&Item> {
        let mut trail = Vec::new();
        for (depth, item) in walk(&self.items) {
            trail.truncate(depth);
            trail.push(item);
            if item.id == id {
                return trail;
            }
        }
        Vec::new()
    }

    pub fn container_of(&self, id: Id) -> Option<&Item> {
        self.trail(id).into_iter().rev().nth(1)
    }

    /// Whether it, or a container around it, is dropped.
    pub fn is_dropped(&self, id: Id) -> bool {
        self.trail(id).iter().any(|item| item.dropped)
    }

    /// The list that holds an item, and its place there.
    pub fn siblings_mut(&mut self, id: Id) -> Option<(&mut Vec<Item>, usize)> {
        fn search(items: &mut Vec<Item>, id: Id) -> Option<(&mut Vec<Item>, usize)> {
            match items.iter().position(|item| item.id == id) {
                Some(index) => Some((items, index)),
                None => items
                    .iter_mut()
                    .find_map(|item| search(&mut item.contents, id)),
            }
        }
        search(&mut self.items, id)
    }

    pub fn item_mut(&mut self, id: Id) -> Option<&mut Item> {
        self.siblings_mut(id)
            .map(|(items, index)| &mut items[index])
    }

    /// A container's contents, or with `None` what is directly on the carrier.
    pub fn contents_mut(&mut self, container: Option<Id>) -> Option<&mut Vec<Item>> {
        match container {
            Some(id) => self.item_mut(id).map(|item| &mut item.contents),
            None => Some(&mut self.items),
        }
    }

    /// Takes out `count` pieces. The stack keeps its id, whether it stays or leaves whole.
    pub fn take(&mut self, id: Id, count: u64) -> Option<Item> {
        let (items, index) = self.siblings_mut(id)?;
        Some(if count < items[index].count {
            items[index].split_off(count)
        } else {
            items.remove(index)
        })
    }

    /// After a file is read again, gives back their ids to the items that are beyond doubt the
    /// same ones. The rest keep new ids, so that a stale selection finds nothing.
    pub fn keep_ids_of(&mut self, earlier: &Self) {
        self.id = earlier.id;
        keep_ids(&mut self.items, &earlier.items);
    }
}

fn keep_ids(items: &mut [Item], earlier: &[Item]) {
    let mut groups: IndexMap<String, (Vec<usize>, Vec<&Item>)> = IndexMap::new();
    for (index, item) in items.iter().enumerate() {
        groups.entry(item.name.clone()).or_default().0.push(index);
    }
    for item in earlier {
        if let Some((_, before)) = groups.get_mut(&item.name) {
            before.push(item);
        }
    }
    for (now, before) in groups.into_values() {
        let found = |(place, &index): (usize, &usize)| {
            let item = &items[index];
            let in_place = before.get(place).filter(|old| {
                now.len() == before.len()
                    && (**old == item || (now.len() == 1 && old.same_thing(item)))
            });
            // Among identical twins, only their order could tell which is which.
            let has_no_twin = || {
                now.iter().filter(|&&other| items[other] == *item).count() == 1
                    && before.iter().filter(|old| **old == item).count() == 1
            };
            Some((
                index,
                *in_place.or_else(|| {
                    before
                        .iter()
                        .find(|old| **old == item)
                        .filter(|_| has_no_twin())
                })?,
            ))
        };
        for (index, old) in now.iter().enumerate().filter_map(found).collect::<Vec<_>>() {
            items[index].id = old.id;
            keep_ids(&mut items[index].contents, &old.contents);
        }
    }
}

impl PartialEq for Carrier {
    fn eq(&self, other: &Self) -> bool {
        (
            &self.heading,
            &self.name,
            &self.kind,
            self.order,
            &self.stats,
        ) == (
            &other.heading,
            &other.name,
            &other.kind,
            other.order,
            &other.stats,
        ) && (&self.riding, self.away, &self.note) == (&other.riding, other.away, &other.note)
            && self.account == other.account
            && self.items == other.items
    }
}
