//! Tries the readings of each entry, in the order that the list's own module sets out.
//!
//! Contents and kits are lists themselves. All of that recursion is here, so the other files only
//! ever see one phrase, or what has been read already.

use super::affixes::split_in_any_case;
use super::containers::{divisions, flattened};
use super::entry::ListEntry;
use super::identify::identify;
use super::kit;
use super::labels::numbered_things;
use super::lines::entry_texts;
use super::numerals::{in_digits, starts_with_count, thousands_in_full, with_commas};
use super::stack::{item_named, read_stack};
use crate::limits;
use crate::model::{Item, Num};
use crate::notation::{parts_thousands, quantities};
use crate::parse::arrival::Arrival;
use crate::parse::checked::{clean_name, parse_count};
use crate::parse::keys::set_item_key;
use crate::parse::setting::Setting;
use crate::refusal::Refusal;
use crate::rules::{Known, Rules, names};

/// The words that can stand between two things in one entry.
const AND: [&str; 4] = [" and ", " & ", " + ", " with "];

/// What one reading makes of an entry. `None` if it does not apply, and the next is to be tried.
type EntryReading = Result<Option<Vec<ListEntry>>, Refusal>;

#[derive(Clone, Copy)]
pub struct ListReader<'a> {
    rules: &'a Rules,
    /// `KEY=VALUE` for every entry.
    keys: &'a [Setting],
    /// How many entries this one is a part of.
    depth: usize,
}

impl<'a> ListReader<'a> {
    pub fn new(rules: &'a Rules, keys: &'a [Setting]) -> Self {
        Self {
            rules,
            keys,
            depth: 0,
        }
    }

    /// Cuts a list into its entries' texts at commas, except for commas inside a name.
    pub fn texts(self, text: &str) -> Vec<String> {
        let mut texts = Vec::new();
        let mut parts = entry_texts(self.rules, self.keys, text)
            .into_iter()
            .peekable();
        while let Some(mut text) = parts.next() {
            if !is_overlong(&text)
                && texts.len() <= limits::LIST_ENTRIES
                && let Some(adjective) = parts.next_if(|next| self.is_adjective_of(&text, next))
            {
                text = format!("{text}, {adjective}");
            }
            texts.push(text);
        }
        texts
    }

    pub fn list(self, text: &str) -> Result<Vec<ListEntry>, Refusal> {
        let mut entries = Vec::new();
        let texts = self.texts(text);
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        for (text, numbered) in texts.iter().zip(numbered_things(self.rules, &texts)) {
            // Trying every reading of so long a text would be slow, so it is refused as a name.
            if is_overlong(text) {
                clean_name(text)?;
            }
            entries.extend(match numbered {
                Some(item) => self.finish(item.into())?,
                None => self.entry(text)?,
            });
            if entries.len() > limits::LIST_ENTRIES {
                return Err(Refusal::new(format!(
                    "A list can have {} entries at most. Add it in parts.",
                    Num::from(limits::LIST_ENTRIES as u64)
                )));
            }
        }
        Ok(entries)
    }

    /// `Cord, silk` is one thing, as price lists write it, unless `silk` is a thing too.
    fn is_adjective_of(self, noun: &str, next: &str) -> bool {
        const LONGEST: usize = 40;
        next.len() < LONGEST
            && identify(self.rules, &format!("{noun}, {next}"), true).is_some()
            && !self.stack(next).is_ok_and(|item| item.link().is_some())
    }

    pub fn entry(self, text: &str) -> Result<Vec<ListEntry>, Refusal> {
        // A refusal of the whole counts only if no other reading applies.
        let whole = self.stack(text);
        if !whole.as_ref().is_ok_and(is_beyond_doubt) {
            if let Some(entries) = self.coins(text)? {
                return Ok(entries);
            }
            if let Some(entries) = self.container_with_contents(text)? {
                return Ok(entries);
            }
            if let Some(entries) = self.two_things(text)? {
                return Ok(entries);
            }
        }
        self.finish(whole?.into())
    }

    fn stack(self, text: &str) -> Result<Item, Refusal> {
        read_stack(self.rules, self.keys, text)
    }

    /// Reads an entry as coins, such as `3 gold 5 silver`.
    fn coins(self, text: &str) -> EntryReading {
        let is_coin = |word: &str| self.coin_called(word).is_some();
        let in_full = thousands_in_full(&in_digits(text, is_coin));
        let Some(amounts) = quantities(&with_commas(&in_full)) else {
            return Ok(None);
        };
        let mut entries = Vec::new();
        for (number, word) in amounts {
            let Some(name) = self.coin_called(&word) else {
                return Ok(None);
            };
            for (name, count) in self.whole_coins(number, name, text)? {
                let coins = item_named(self.rules, name, None, count)?;
                entries.extend(self.finish(coins.into())?);
            }
        }
        if entries.is_empty() {
            return Ok(None);
        }
        Ok(Some(entries))
    }

    fn coin_called(self, word: &str) -> Option<&'a str> {
        let known = self.rules.catalogue.lookup(word, true);
        let coinage = &self.rules.set.coinage;
        let coin = coinage.position(known.map_or(word, Known::name))?;
        Some(&coinage.coins[coin].name)
    }

    /// `12.5 gold` is twelve and the change. `1.250 gold` may be thousands, and is refused.
    fn whole_coins<'n>(
        self,
        number: Num,
        name: &'n str,
        text: &str,
    ) -> Result<Vec<(&'n str, u64)>, Refusal>
    where
        'a: 'n,
    {
        let coinage = &self.rules.set.coinage;
        let whole = Num::whole(number.floor());
        let odd = coinage.value_of(&format!("{} {name}", number.minus(whole)?.exact()));
        let odd = odd.and_then(|odd| coinage.to_smallest(odd).ok()?.as_whole());
        let may_be_thousands = text
            .match_indices('.')
            .any(|(at, _)| parts_thousands(text, at, '.'));
        let Some(odd @ 1..) = odd.filter(|_| !may_be_thousands) else {
            return Ok(vec![(name, parse_count(Some(number), text)?)]);
        };
        let mut stacks = vec![(name, parse_count(Some(whole), text)?)];
        let names = coinage.coins.iter().map(|coin| coin.name.as_str());
        stacks.extend(names.zip(coinage.change(odd.unsigned_abs())));
        stacks.retain(|(_, count)| *count > 0);
        Ok(stacks)
    }

    /// Reads an entry as a container with contents, such as `box with 20 nails`.
    fn container_with_contents(self, text: &str) -> EntryReading {
        for division in divisions(text) {
            let Some(item) = division.read_container(self.rules, self.keys) else {
                continue;
            };
            let inside = flattened(self.inner_list(division.contents)?);
            if division.is_meant(self.rules, &item, &inside) {
                return self.finish(Arrival { item, inside }).map(Some);
            }
        }
        Ok(None)
    }

    /// Reads `3 pegs & peg hammer`, but not `Cup and ball`: each side must show that it is a thing.
    fn two_things(self, text: &str) -> EntryReading {
        for word in AND {
            let Some((left, right)) = split_in_any_case(text, word) else {
                continue;
            };
            let Ok(first) = self.stack(left) else {
                continue;
            };
            let left_is_a_thing = first.link().is_some()
                || !first.figures.is_empty()
                || left.starts_with(char::is_numeric)
                || right.starts_with(char::is_numeric);
            if !left_is_a_thing {
                continue;
            }
            let others = self.deeper()?.entry(right)?;
            let all_known = others
                .iter()
                .all(|other| other.arrival.item.link().is_some());
            if all_known || starts_with_count(right) {
                let mut entries = self.finish(first.into())?;
                entries.extend(others);
                return Ok(Some(entries));
            }
        }
        Ok(None)
    }

    /// Sets the keys, and unpacks a kit into its parts.
    fn finish(self, mut arrival: Arrival) -> Result<Vec<ListEntry>, Refusal> {
        for key in self.keys {
            set_item_key(self.rules, &mut arrival.item, key)?;
        }
        let Some(kit) = kit::list_of(self.rules, &arrival.item) else {
            return Ok(vec![ListEntry {
                arrival,
                kit_price: None,
            }]);
        };
        let mut parts = self.inner_list(kit)?;
        kit::multiply(self.rules, &arrival.item, &mut parts)?;
        Ok(parts)
    }

    /// The keys are for a container or a kit itself, and not for what is in it.
    fn inner_list(self, text: &str) -> Result<Vec<ListEntry>, Refusal> {
        let mut inner = self.deeper()?;
        inner.keys = &[];
        inner.list(text)
    }

    fn deeper(mut self) -> Result<Self, Refusal> {
        const DEEPEST: usize = 8;
        if self.depth >= DEEPEST {
            return Err(Refusal::new(
                "That has too many things within things, or a kit that contains itself. \
                 List them with commas.",
            ));
        }
        self.depth += 1;
        Ok(self)
    }
}

/// A known thing that was read with a value is still in doubt: `box (30 gold)` may hold the coins.
fn is_beyond_doubt(item: &Item) -> bool {
    item.link().is_some() && !item.figures.contains_key(names::VALUE)
}

/// Whether a text is too long to be a name with its figures, or a container with its contents.
fn is_overlong(text: &str) -> bool {
    let mut pieces = text.split(',');
    text.len() > 20 * limits::NAME_CHARS
        || pieces.any(|piece| piece.chars().count() > 2 * limits::NAME_CHARS)
}
