//! A hard limit that is broken, and how to say so.

use crate::model::{Id, Num};
use crate::rules::set::Tenths;
use crate::text::counted;

#[derive(Clone, Debug, PartialEq)]
pub struct Breach {
    /// The carrier or container, and which of its limits. It stays the same through a change, so
    /// that a limit that was broken already can be told from one that the change breaks.
    pub key: (Id, String),
    pub value: Num,
    pub limit: Num,
    pub unit: String,
    pub tenths: Tenths,
    pub sort: BreachSort,
}

#[derive(Clone, Debug, PartialEq)]
pub enum BreachSort {
    Carried,
    /// A container's limit is broken. The text is the container's name.
    Container(String),
    Place,
    /// A limit is broken whose rule has its own words for that.
    Worded(String),
}

impl Breach {
    /// By how much the limit is passed.
    pub(in crate::rules) fn excess(&self) -> Option<Num> {
        self.value.minus(self.limit).ok()
    }

    pub fn is_worse_than(&self, before: &Self) -> bool {
        self.excess() > before.excess()
    }

    pub fn sentence(&self, who: &str, tense: Tense) -> String {
        match &self.sort {
            BreachSort::Container(name) => format!("{who}'s {name} {}", self.predicate(tense)),
            _ => format!("{who} {}", self.predicate(tense)),
        }
    }

    /// The breach's sentence without the carrier or container.
    pub fn predicate(&self, tense: Tense) -> String {
        let unit = &self.unit;
        let (value, limit) = (self.tenths.write(self.value), self.tenths.write(self.limit));
        match &self.sort {
            BreachSort::Carried => {
                let carries = tense.choose("carries", "would carry");
                format!("{carries} {value} {unit}, over the limit of {limit}.")
            }
            BreachSort::Container(_) => {
                let holds = tense.choose("holds", "would hold");
                format!("{holds} {value} {unit}, over its limit of {limit}.")
            }
            BreachSort::Worded(words) => format!("{words}."),
            BreachSort::Place => {
                let has = tense.choose("has", "would have");
                let places = counted(limit, "place");
                format!("{has} {value} equipped as {unit}, with {places}.")
            }
        }
    }
}

/// Whether a sentence is about what is, or about what a refused change would bring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tense {
    Present,
    Would,
}

impl Tense {
    pub fn choose(self, present: &'static str, would: &'static str) -> &'static str {
        match self {
            Self::Present => present,
            Self::Would => would,
        }
    }
}
