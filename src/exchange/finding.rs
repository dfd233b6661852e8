//! What one line or row turned out to say, before it is known whose it is.

use super::line_report::Fate;
use super::nouns::{names_a_thing, names_arms};
use super::vocabulary;
use crate::model::{Item, Num};
use crate::notation::key;
use crate::parse::Arrival;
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
    /// The item is the pack that a kit comes in, which the line does not name.
    pub is_a_kit: bool,
    /// The line that this one is indented under, whose item holds it. This overrides `container`.
    pub parent: Option<usize>,
    /// The name of the item's container, or empty if it is in none.
    pub container: String,
    /// The line says whether it is equipped, or that it is dropped, so it is not to be put away.
    pub says_where: bool,
    /// It stands under a heading such as `Equipped`, and so may be in the main list too.
    pub is_under_equipped: bool,
    /// The carrier is only a heading's name, which may be a place's.
    pub has_vague_carrier: bool,
    /// The amounts as written, where nothing says whether they are for a piece or for the row.
    pub written: Vec<(String, Num)>,
}

impl GearLine {
    pub fn new(row: usize, Arrival { item, inside }: Arrival) -> Self {
        Self {
            row,
            item: Some(item),
            inside,
            ..Self::default()
        }
    }

    /// Whether it is a full container that `text`, which it was read from, does not name.
    pub fn is_pack_of_kit(&self, text: &str) -> bool {
        !self.inside.is_empty()
            && self
                .item
                .as_ref()
                .is_some_and(|item| !key(text).contains(&key(&item.name)))
    }

    /// Whether it is a thing, has a weight as only gear has, or is explained as one: `Biter (axe)`.
    pub fn shows_itself_as_gear(&self, rules: &Rules) -> bool {
        let is_explained = |note: &str| {
            vocabulary::is_like_a_title(note)
                && !note.contains(char::is_numeric)
                && names_a_thing(rules, note)
        };
        self.item.as_ref().is_none_or(|item| {
            is_a_thing(rules, item)
                || item.figures.contains_key(names::WEIGHT)
                || is_explained(&item.note)
        })
    }
}

pub fn is_coin(rules: &Rules, item: &Item) -> bool {
    rules.set.coinage.position(&item.name).is_some()
}

/// What a line says of itself, which may outweigh its heading.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Claim {
    #[default]
    Nothing,
    /// Its label says so, or the titles of its table.
    Gear,
    Money,
    /// It is a heading, over lines that tell of its thing.
    Heading,
    /// It tells of an attack.
    Attack,
    /// It tells of arms, which someone may only know how to use.
    Arms,
    /// It names arms beside a figure, which only on a sheet is the character's own.
    AmongFigures,
}

impl Claim {
    pub fn of_label(label: &str) -> Self {
        if vocabulary::is_only_arms(label) {
            Self::Arms
        } else if vocabulary::speaks_of_gear(label) {
            Self::Gear
        } else {
            Self::Nothing
        }
    }
}

pub fn is_known(rules: &Rules, item: &Item) -> bool {
    item.link().is_some_and(|link| {
        rules.catalogue.get(link).is_some() || rules.set.coinage.position(link).is_some()
    })
}

/// Whether the catalogue knows several of these, and more than half.
pub fn are_mostly_known<'a>(rules: &Rules, items: impl Iterator<Item = &'a Item>) -> bool {
    let (known, unknown): (Vec<_>, Vec<_>) = items.partition(|item| is_known(rules, item));
    known.len() > unknown.len().max(1)
}

pub struct Finding {
    /// The number of the line.
    pub number: usize,
    pub fate: Fate,
    /// The gear that the line would bring, which is empty unless its fate is `Gear`.
    pub gear: Vec<GearLine>,
    /// The weight that the line states as a sum of other lines.
    pub total: Option<Num>,
    /// The cells that could not be read and went to the note, in words.
    pub noted: Vec<String>,
    /// The entries of its list that name no thing.
    pub left_out: Vec<String>,
    /// What was taken for granted, to follow the line's number in a sentence.
    pub assumed: Option<String>,
    pub claim: Claim,
    /// The line is in a paragraph, and in no list or table.
    pub is_in_a_paragraph: bool,
    /// Why the gear is only a guess.
    pub doubt: Option<&'static str>,
    /// The number of the line whose thing this one only tells more of, and whose fate it shares.
    pub describes: Option<usize>,
}

impl Finding {
    pub fn new(number: usize, fate: Fate) -> Self {
        Self {
            number,
            fate,
            gear: Vec::new(),
            total: None,
            noted: Vec::new(),
            left_out: Vec::new(),
            assumed: None,
            claim: Claim::Nothing,
            is_in_a_paragraph: false,
            doubt: None,
            describes: None,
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
        let words = gear.iter().filter_map(|line| {
            let item = line.item.as_ref()?;
            Some(match &line.inside[..] {
                [] => item.to_string(),
                inside => format!("{item} (with {})", join(inside, ", ")),
            })
        });
        let fate = Fate::Gear(join(words, ", "));
        Self {
            gear,
            ..Self::new(number, fate)
        }
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.gear.iter().filter_map(|line| line.item.as_ref())
    }

    pub fn has_known_gear(&self, rules: &Rules) -> bool {
        self.items().any(|item| is_known(rules, item))
    }

    pub fn has_a_thing(&self, rules: &Rules) -> bool {
        self.items().any(|item| is_a_thing(rules, item))
    }

    /// The first doubt is the one that is told.
    pub fn doubt(&mut self, why: &'static str) {
        self.doubt.get_or_insert(why);
    }

    /// Whether the line brings gear, or would if it had no fault.
    pub fn is_meant_as_gear(&self) -> bool {
        matches!(self.fate, Fate::Gear(_) | Fate::Faulty(_))
    }
}

/// Whether the catalogue knows an item, or its name is a thing's.
pub fn is_a_thing(rules: &Rules, item: &Item) -> bool {
    is_known(rules, item) || names_a_thing(rules, &item.name)
}

pub fn is_arms(rules: &Rules, item: &Item) -> bool {
    names_arms(&item.name) || is_armour(rules, item)
}

/// Whether an item that says nothing of its place would be put on or taken in hand. A pack is left
/// aside, since it is worn by whoever carries what is in it.
pub fn would_be_equipped(rules: &Rules, item: &Item) -> bool {
    is_arms(rules, item)
        || rules.describe(item, |load| {
            load.place(0).is_ok_and(|place| place.is_some()) && load.is_container(0) == Ok(false)
        })
}

/// Whether an item is a suit of armour or a shield.
pub fn is_armour(rules: &Rules, item: &Item) -> bool {
    rules.describe(item, |load| {
        let is_rated = load
            .field(0, names::ARMOUR_CLASS)
            .is_ok_and(|class| class.is_true());
        is_rated || load.is(0, names::SHIELD) == Ok(true)
    })
}
