//! Positions in a rule set's lists, each of its own type so that one cannot be taken for another.
//!
//! An id is valid only for the rule set that gave it out. Lists never shrink or change order, so
//! indexing by such an id cannot fail.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use indexmap::IndexMap;

/// Names are looked up for every item of every sheet, where the standard hasher is a real cost.
pub type FastHash = foldhash::fast::RandomState;

/// Things by name, in the order in which they were written.
pub type Named<T> = IndexMap<String, T, FastHash>;

pub trait Ordinal: Copy {
    fn at(position: usize) -> Self;
    fn position(self) -> usize;
}

macro_rules! ids {
    ($($name:ident),* $(,)?) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(usize);

        impl Ordinal for $name {
            fn at(position: usize) -> Self {
                Self(position)
            }

            fn position(self) -> usize {
                self.0
            }
        }
    )*};
}

ids!(
    VariableId,
    FieldId,
    TagId,
    OptionId,
    LayerId,
    HoldId,
    CountingRuleId
);
ids!(ConditionId, TableId, TableRowId, TableColumnId);

/// A list that is indexed by one type of id.
#[derive(Clone, Debug)]
pub struct ById<I, T> {
    items: Vec<T>,
    id: PhantomData<I>,
}

impl<I: Ordinal, T> ById<I, T> {
    pub fn push(&mut self, item: T) -> I {
        self.items.push(item);
        I::at(self.items.len() - 1)
    }

    pub fn values(&self) -> &[T] {
        &self.items
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    pub fn with_ids(&self) -> impl Iterator<Item = (I, &T)> {
        (0..).map(I::at).zip(&self.items)
    }

    /// The id of the first that is `wanted`.
    pub fn find(&self, wanted: impl FnMut(&T) -> bool) -> Option<I> {
        self.items.iter().position(wanted).map(I::at)
    }
}

impl<I, T> From<Vec<T>> for ById<I, T> {
    fn from(items: Vec<T>) -> Self {
        Self {
            items,
            id: PhantomData,
        }
    }
}

impl<I, T> Default for ById<I, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<I: Ordinal, T> Index<I> for ById<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.items[id.position()]
    }
}

impl<I: Ordinal, T> IndexMut<I> for ById<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items[id.position()]
    }
}

/// A list in which each thing has both a name and an id.
#[derive(Debug)]
pub struct Namespace<I, T> {
    items: Named<T>,
    id: PhantomData<I>,
}

impl<I: Ordinal, T> Namespace<I, T> {
    /// A name that is already there keeps its id.
    pub fn insert(&mut self, name: &str, item: T) -> I {
        let (position, _) = self.items.insert_full(name.to_string(), item);
        I::at(position)
    }

    pub fn count(&self) -> usize {
        self.items.len()
    }

    pub fn id(&self, name: &str) -> Option<I> {
        self.items.get_index_of(name).map(I::at)
    }

    pub fn name(&self, id: I) -> &str {
        let entry = self.items.get_index(id.position());
        entry.map_or("", |(name, _)| name)
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.items.get(name)
    }

    pub fn ids(&self) -> impl Iterator<Item = I> + use<I, T> {
        (0..self.items.len()).map(I::at)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.items.keys().map(String::as_str)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.items.values()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &T)> {
        self.items.iter()
    }
}

impl<I, T> From<Named<T>> for Namespace<I, T> {
    fn from(items: Named<T>) -> Self {
        Self {
            items,
            id: PhantomData,
        }
    }
}

impl<I, T> Default for Namespace<I, T> {
    fn default() -> Self {
        Named::default().into()
    }
}

impl<I: Ordinal, T> Index<I> for Namespace<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.items[id.position()]
    }
}

impl<I: Ordinal, T> IndexMut<I> for Namespace<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items[id.position()]
    }
}
