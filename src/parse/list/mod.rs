//! A list of gear as people write it. What does not match the catalogue beyond doubt is added
//! as typed: a wrong item is worse than an unweighed one.
//!
//! The text is cut into entries, by `lines` and then at commas by `split`. The `reader` takes the
//! first reading of each entry that applies:
//!
//! | | Reading | Example | Why it stands here |
//! |---|---|---|---|
//! | 1 | a known `stack` | `2 pen and ink` | a name in the catalogue is never taken apart |
//! | 2 | coins | `3 gold 5 silver` | or it is gold that is worth 5 silver |
//! | 3 | one of the `containers` | `box with 20 nails` | `with` may also join two things |
//! | 4 | two things | `3 pegs & mallet` | it is the loosest way to divide an entry |
//! | 5 | any stack | `2 odd idols 8 lb`, `hat @5` | it takes whatever is left, as typed |
//!
//! A known stack with a value waits for the fifth, since the value may be coins that lie in it or
//! beside it. Whatever the reading, a `kit` is then unpacked into its parts.

mod affixes;
mod containers;
mod count;
mod dice;
mod entry;
mod extent;
mod figures;
mod identify;
mod kit;
mod labels;
mod lines;
mod measured;
mod notes;
mod numerals;
mod reader;
mod remarks;
mod split;
mod stack;

pub use containers::without_verb_of_holding;
pub use count::{split_count, split_leading_count};
pub use dice::with_dice_as;
pub use identify::{identify, in_lots, pieces_in, pieces_to_cover};
pub use labels::numbered_things;
pub use lines::on_one_line;
pub use measured::is_measure;
pub use notes::unknown_note;
pub use numerals::{in_digits, starts_with_count};
pub use split::{has_bullet, last_entry, parts_of, without_bullet};
pub use stack::item_named;

use super::arrival::Arrival;
use super::checked::clean_name;
use super::setting::Setting;
use crate::model::{Item, Num};
use crate::refusal::Refusal;
use crate::rules::Rules;
use entry::ListEntry;
use notes::{value_note, weight_note};
use reader::ListReader;

/// The texts of a line's entries.
pub fn entries_of(rules: &Rules, line: &str) -> Vec<String> {
    ListReader::new(rules, &[]).texts(line)
}

/// Gear that has been read from a list, in the order that it was typed.
///
/// Its items belong to nobody yet. Kits have become their parts, and contents are one level deep.
/// The items have their ids already, so one list is for adding once. Its price and its notes must
/// be asked under the rules that it was read by.
#[derive(Clone, Debug, Default)]
pub struct List {
    entries: Vec<ListEntry>,
}

impl List {
    /// `words` are `KEY=VALUE` for every entry; any others continue the list, as they do when it
    /// is typed without quotes.
    pub fn with_keys(rules: &Rules, list: &str, words: &[String]) -> Result<Self, Refusal> {
        let mut text = list.to_string();
        let mut keys = Vec::new();
        for word in words {
            if let Ok(key) = word.parse() {
                keys.push(key);
            } else {
                text.push(' ');
                text.push_str(word);
            }
        }
        Self::parse(rules, &text, &keys)
    }

    pub fn parse(rules: &Rules, text: &str, keys: &[Setting]) -> Result<Self, Refusal> {
        let entries = ListReader::new(rules, keys).list(text)?;
        if entries.is_empty() {
            return Err(Refusal::new(
                "The list is empty. Type counts and names, with commas between.",
            ));
        }
        Ok(Self { entries })
    }

    /// Reads the text as one entry, commas and all, as a spreadsheet's cell needs.
    pub fn one(rules: &Rules, text: &str) -> Result<Self, Refusal> {
        let entries = ListReader::new(rules, &[]).entry(&clean_name(text)?)?;
        Ok(Self { entries })
    }

    pub fn arrivals(&self) -> Vec<Arrival> {
        self.entries
            .iter()
            .map(|entry| entry.arrival.clone())
            .collect()
    }

    /// Every stack, contents included.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.entries.iter().flat_map(|entry| entry.arrival.items())
    }

    /// The list's price in the main coin. Refuses if anything has no price, or is a coin.
    pub fn price(&self, rules: &Rules) -> Result<Num, Refusal> {
        let mut total = Num::ZERO;
        for entry in &self.entries {
            total = total.plus(entry.price(rules)?)?;
        }
        Ok(total)
    }

    /// What the writer of the list could have meant otherwise, and what matched nothing.
    pub fn notes(&self, rules: &Rules) -> Vec<String> {
        const MOST_DOUBTS: usize = 3;
        let weights = self.items().filter_map(|item| weight_note(rules, item));
        let values = self.items().filter_map(|item| value_note(rules, item));
        let mut notes: Vec<String> = weights.chain(values).take(MOST_DOUBTS).collect();
        if let Some(unknown) = unknown_note(rules, self.items()) {
            notes.push(unknown);
        }
        notes
    }
}
