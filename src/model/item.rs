//! A stack of things, and what is inside it.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fmt, iter, mem};

use serde::{Deserialize, Serialize};

use super::{Figures, Num, Secret};

/// Tells items and carriers apart while the program runs. It is never saved.
///
/// Each run of the program counts from a random start, so that an id which was sent by another
/// run does not name something else here. They stay below 2^53, which JSON's readers keep exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id(u64);

impl Id {
    pub fn fresh() -> Self {
        static NEXT: LazyLock<AtomicU64> = LazyLock::new(|| fastrand::u64(..1 << 52).into());
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A stack of `count` like pieces: one row of a sheet, with whatever is inside it.
///
/// An item names a catalogue entry (see [`Self::link`]) and stores only what differs from it, so
/// another rule set reads its figures afresh. `figures` are those of one piece, and overrule the
/// entry's; `tags` add to the entry's. Whether it is a container is also for the rules to say.
///
/// It owns its contents, so a cycle or an orphan cannot be written down. A clone has the same id,
/// which is how an item is followed from one state of the party to the next; a second item needs
/// [`Id::fresh`]. Equality ignores ids.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Item {
    pub id: Id,
    pub name: String,
    /// The catalogue entry, where it is not `name`.
    pub like: Option<String>,
    /// No catalogue may capture this item by its name.
    pub custom: bool,
    pub count: u64,
    /// Stays set while the item is dropped, so that picking it up can restore it.
    pub equipped: bool,
    pub dropped: bool,
    pub lit: bool,
    /// What a light that has been lit has left to burn.
    pub seconds_left: Option<u64>,
    /// How many of its pieces have been brought home as loot, and so have earned their experience.
    /// It is a count and not a flag, so that such coins can lie in one stack with any others.
    pub brought_home: u64,
    /// How many of its pieces the GM has put in a place or on a foe, and nobody has yet taken.
    pub unfound: u64,
    pub figures: Figures,
    pub tags: Vec<String>,
    pub note: String,
    pub secret: Secret,
    pub contents: Vec<Item>,
}

impl Item {
    pub fn new(name: impl Into<String>, count: u64) -> Self {
        Self {
            id: Id::fresh(),
            name: name.into(),
            like: None,
            custom: false,
            count,
            equipped: false,
            dropped: false,
            lit: false,
            seconds_left: None,
            brought_home: 0,
            unfound: 0,
            figures: Figures::new(),
            tags: Vec::new(),
            note: String::new(),
            secret: Secret::default(),
            contents: Vec::new(),
        }
    }

    /// The name to look up in the catalogue.
    pub fn link(&self) -> Option<&str> {
        match &self.like {
            Some(like) => Some(like),
            None if self.custom => None,
            None => Some(&self.name),
        }
    }

    /// Whether the item itself has a tag. The tags of its catalogue entry do not count.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own.eq_ignore_ascii_case(tag))
    }

    /// Tags are kept in order, so that like things merge.
    pub fn set_tag(&mut self, tag: &str, is_set: bool) {
        self.tags.retain(|own| !own.eq_ignore_ascii_case(tag));
        if is_set {
            let place = self.tags.partition_point(|own| own.as_str() < tag);
            self.tags.insert(place, tag.to_string());
        }
    }

    /// Whether two items are the same sort of thing, however many there are and wherever they lie.
    pub fn same_thing(&self, other: &Self) -> bool {
        self.name == other.name
            && self.like == other.like
            && self.custom == other.custom
            && self.figures == other.figures
            && self.tags == other.tags
            && self.note == other.note
            && self.secret == other.secret
    }

    pub fn same_state(&self, other: &Self) -> bool {
        self.equipped == other.equipped
            && self.dropped == other.dropped
            && self.lit == other.lit
            && self.seconds_left == other.seconds_left
    }

    /// Takes `count` pieces off as a new stack. Every field travels; the contents stay.
    ///
    /// Pieces that have been brought home go first, so that hauling part of a stack on from a camp
    /// earns nothing twice. Those that are not yet found go last.
    pub fn split_off(&mut self, count: u64) -> Self {
        let contents = mem::take(&mut self.contents);
        let count = count.min(self.count);
        let part = Self {
            id: Id::fresh(),
            count,
            brought_home: self.brought_home.min(count),
            unfound: count.saturating_sub(self.found()),
            ..self.clone()
        };
        self.contents = contents;
        self.count -= part.count;
        self.brought_home -= part.brought_home;
        self.unfound = self.unfound.saturating_sub(part.unfound);
        part
    }

    /// How many of its pieces have been in the party's hands.
    pub fn found(&self) -> u64 {
        self.count.saturating_sub(self.unfound)
    }

    /// Adds the pieces of another stack of the same thing.
    pub fn absorb(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        self.brought_home = self.brought_home.saturating_add(other.brought_home);
        self.unfound = self.unfound.saturating_add(other.unfound);
    }

    pub fn pieces(&self, count: u64) -> String {
        pieces(&self.name, count)
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        self.count == other.count
            && self.brought_home == other.brought_home
            && self.unfound == other.unfound
            && self.same_thing(other)
            && self.same_state(other)
            && self.contents == other.contents
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.pieces(self.count))
    }
}

/// Words a count of a thing: `Cord`, `6 × Apple`, `30 gold`.
pub fn pieces(name: &str, count: u64) -> String {
    // A name in small letters is a coin, or was typed with its count, so it reads on from a number.
    let reads_on = name.starts_with(char::is_lowercase);
    let is_abbreviation = reads_on && name.len() <= 2;
    if count == 1 && !is_abbreviation {
        name.to_string()
    } else if reads_on {
        format!("{} {name}", Num::from(count))
    } else {
        format!("{} × {name}", Num::from(count))
    }
}

/// Every item with its depth, each container before its contents.
pub fn walk(items: &[Item]) -> impl Iterator<Item = (usize, &Item)> {
    let mut open = vec![items.iter()];
    iter::from_fn(move || {
        loop {
            if let Some(item) = open.last_mut()?.next() {
                let depth = open.len() - 1;
                if !item.contents.is_empty() {
                    open.push(item.contents.iter());
                }
                return Some((depth, item));
            }
            open.pop();
        }
    })
}

/// Calls `change` on an item and on all that is inside it.
pub fn walk_mut(item: &mut Item, change: &mut impl FnMut(&mut Item)) {
    change(item);
    for inner in &mut item.contents {
        walk_mut(inner, change);
    }
}
