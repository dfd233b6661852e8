//! What one line or row turned out to say, before it is known whose it is.

use super::line_report::Fate;
use crate::model::{Item, Num};
use crate::rules::{Rules, names};
use crate::text::join;

/// One item of a line, with its carrier and its container still only named.
///
/// A line usually has one. A kit makes one for each of its parts, and a row that only describes its
/// carrier makes one with no item.
#[derive(Clone, Default)]
pub struct GearLine {
    /// The number of its line in the file.
    pub row: usize,
    /// The name of the carrier, or empty if the line names nobody.
    pub carrier: String,
    /// The carrier's kind and stats, which an export has on its first row.
    pub kind: String,
    pub stats: String,
    pub item: Option<Item>,
    /// The contents that the item's name lists.
    pub inside: Vec<Item>,
    /// The line that this one is indented under, whose item holds it. This overrides `container`.
    pub parent: Option<usize>,
    /// The name of the item's container, or empty if it is in none.
    pub container: String,
    /// The line says whether it is equipped, or that it is dropped, so it is not to be put away.
    pub says_where: bool,
    /// The amounts as written, where nothing says whether they are for a piece or for the row.
    pub written: Vec<(String, Num)>,
}

impl GearLine {
    /// Whether the catalogue knows it, or it has a figure that only gear has.
    pub fn shows_itself_as_gear(&self, rules: &Rules) -> bool {
        self.item.as_ref().is_none_or(|item| {
            let has = |field| item.figures.contains_key(field);
            is_known(rules, item) || has(names::WEIGHT) || has(names::VALUE)
        })
    }
}

pub fn is_known(rules: &Rules, item: &Item) -> bool {
    item.link().is_some_and(|link| {
        rules.catalogue.get(link).is_some() || rules.set.coinage.position(link).is_some()
    })
}

pub struct Finding {
    /// The number of the line.
    pub number: usize,
    pub fate: Fate,
    /// The gear that the line brings, which is empty unless its fate is `Gear`.
    pub gear: Vec<GearLine>,
    /// The weight that the line states as a sum of other lines.
    pub total: Option<Num>,
    /// The cells that could not be read and went to the note, in words.
    pub noted: Vec<String>,
}

impl Finding {
    pub fn new(number: usize, fate: Fate) -> Self {
        Self {
            number,
            fate,
            gear: Vec::new(),
            total: None,
            noted: Vec::new(),
        }
    }

    pub fn passed_over(number: usize, reason: &str) -> Self {
        Self::new(number, Fate::passed_over(reason))
    }

    pub fn from_total(number: usize, total: Option<Num>) -> Self {
        Self {
            total,
            ..Self::passed_over(number, "a total")
        }
    }

    pub fn from_gear(number: usize, gear: Vec<GearLine>) -> Self {
        let items = gear.iter().filter_map(|line| line.item.as_ref());
        let fate = Fate::Gear(join(items, ", "));
        Self {
            gear,
            ..Self::new(number, fate)
        }
    }

    /// Whether the line brings gear, or would if it had no fault.
    pub fn is_meant_as_gear(&self) -> bool {
        matches!(self.fate, Fate::Gear(_) | Fate::Faulty(_))
    }
}
