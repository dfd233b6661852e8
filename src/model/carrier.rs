//! A person, monster, beast or stash, and the tree of its gear.

use indexmap::IndexMap;

use serde::{Deserialize, Serialize};

use super::{Clock, Condition, Counter, Figure, Id, Item, Ledger, Spell, keep_ids, walk};
use crate::text::same_name;

/// Whoever or whatever has gear, and so a file and a sheet of its own.
///
/// It holds only what its file says. `kind` and `stats` are plain words that a rule set gives a
/// meaning to, so a carrier survives a change of rules, and its load is always worked out afresh.
///
/// `items` is a tree: what is directly on the carrier, each with its contents inside it. An item
/// is found by its [`Id`], which takes a walk through the tree. Two carriers are equal if their
/// files would say the same, whatever their ids.
///
/// Nothing here enforces a limit. `format` refuses to read or write a carrier that is past the
/// rows, nesting, count or length of name in [`crate::limits`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Carrier {
    pub id: Id,
    /// The comment that opens its file, word for word.
    pub heading: String,
    pub name: String,
    pub kind: String,
    /// The kind whose rules it follows, where the rules lack its own.
    pub like: Option<String>,
    /// The carrier's place among the tabs; carriers without one come last.
    pub order: Option<u32>,
    pub stats: IndexMap<String, Figure>,
    /// The name of whatever it goes with, and has the pace of: a mount, a bearer or a vehicle.
    pub riding: Option<String>,
    /// Whether the carrier pulls what `riding` names, instead of being borne by it.
    pub is_hitched: bool,
    /// The carriers that share this one's weight with the mount, as when two bear a body.
    pub co_bearers: Vec<String>,
    pub counters: IndexMap<String, Counter>,
    /// How much is gone of each counter that the rules give. Its maximum is never stored.
    pub spent: IndexMap<String, u64>,
    pub spells: Vec<Spell>,
    pub conditions: Vec<Condition>,
    /// The names of what its player has chosen to hold. With none, the rules choose.
    pub hands: Vec<String>,
    /// By name, the ammunition that has been shot and not yet looked for.
    pub shot: IndexMap<String, u64>,
    pub away: bool,
    /// The players do not know of it.
    pub hidden: bool,
    pub note: String,
    /// A note for the GM alone.
    pub secret: String,
    /// Only a foe in the players' view has one, in place of its figures. It is never saved.
    pub glimpse: Option<Glimpse>,
    pub ledger: Ledger,
    /// When its last long rest ended, not counting one that did it no good.
    pub rested: Option<Clock>,
    pub items: Vec<Item>,
}

/// All that the players can tell of a foe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Glimpse {
    Unhurt,
    Hurt,
    Down,
    Dead,
}

impl Glimpse {
    pub fn word(self) -> &'static str {
        match self {
            Self::Unhurt => "unhurt",
            Self::Hurt => "hurt",
            Self::Down => "down",
            Self::Dead => "dead",
        }
    }

    pub fn is_fallen(self) -> bool {
        matches!(self, Self::Down | Self::Dead)
    }
}

impl Carrier {
    pub fn new(name: impl Into<String>, kind: impl Into<String>) -> Self {
        Self {
            id: Id::fresh(),
            heading: String::new(),
            name: name.into(),
            kind: kind.into(),
            like: None,
            order: None,
            stats: IndexMap::new(),
            riding: None,
            is_hitched: false,
            co_bearers: Vec::new(),
            counters: IndexMap::new(),
            spent: IndexMap::new(),
            spells: Vec::new(),
            conditions: Vec::new(),
            hands: Vec::new(),
            shot: IndexMap::new(),
            away: false,
            hidden: false,
            note: String::new(),
            secret: String::new(),
            glimpse: None,
            ledger: Ledger::default(),
            rested: None,
            items: Vec::new(),
        }
    }

    pub fn set_on_foot(&mut self) {
        self.riding = None;
        self.is_hitched = false;
        self.co_bearers.clear();
    }

    /// How much is gone of a counter, whether it is the carrier's own or one that the rules give.
    pub fn spent_of(&self, name: &str) -> u64 {
        let own = self.counters.iter().find(|(own, _)| same_name(own, name));
        let mut given = self.spent.iter();
        match own {
            Some((_, counter)) => counter.max - counter.left,
            None => given
                .find(|(other, _)| same_name(other, name))
                .map_or(0, |(_, spent)| *spent),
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
        siblings_in(&mut self.items, id)
    }

    pub fn item_mut(&mut self, id: Id) -> Option<&mut Item> {
        let (items, index) = self.siblings_mut(id)?;
        Some(&mut items[index])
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
        if count < items[index].count {
            Some(items[index].split_off(count))
        } else {
            Some(items.remove(index))
        }
    }

    /// After a file is read again, gives back their ids to the items that are beyond doubt the
    /// same ones. The rest keep new ids, so that a stale selection finds nothing.
    pub fn keep_ids_of(&mut self, earlier: &Self) {
        self.id = earlier.id;
        keep_ids::keep_ids(&mut self.items, &earlier.items);
    }
}

fn siblings_in(items: &mut Vec<Item>, id: Id) -> Option<(&mut Vec<Item>, usize)> {
    if let Some(index) = items.iter().position(|item| item.id == id) {
        return Some((items, index));
    }
    items
        .iter_mut()
        .find_map(|item| siblings_in(&mut item.contents, id))
}

impl PartialEq for Carrier {
    fn eq(&self, other: &Self) -> bool {
        // Every field is named, so that a new one cannot be forgotten here and then never saved.
        let Self {
            id: _,
            heading,
            name,
            kind,
            like,
            order,
            stats,
            riding,
            is_hitched,
            co_bearers,
            counters,
            spent,
            spells,
            conditions,
            hands,
            shot,
            away,
            hidden,
            secret,
            glimpse,
            note,
            ledger,
            rested,
            items,
        } = self;
        *heading == other.heading
            && *name == other.name
            && *kind == other.kind
            && *order == other.order
            && *stats == other.stats
            && *riding == other.riding
            && *is_hitched == other.is_hitched
            && *like == other.like
            && *co_bearers == other.co_bearers
            && *counters == other.counters
            && *spent == other.spent
            && *spells == other.spells
            && *conditions == other.conditions
            && *hands == other.hands
            && *shot == other.shot
            && *away == other.away
            && *hidden == other.hidden
            && *secret == other.secret
            && *glimpse == other.glimpse
            && *note == other.note
            && *ledger == other.ledger
            && *rested == other.rested
            && *items == other.items
    }
}
