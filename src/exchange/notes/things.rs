//! Cuts a line of notes into its things. What the catalogue knows decides where a name ends and a
//! remark begins.

use super::parse_line::LineReader;
use super::phrases::{
    bare_amount, before_attack, before_bracket, before_dash, before_remark, last_bracket,
};
use super::rewording::without_leading_bracket;
use crate::exchange::finding::is_known;
use crate::exchange::{leftovers, nouns, vocabulary};
use crate::notation::split_number;
use crate::parse::list::{self, List, identify};
use crate::rules::names;
use crate::text::join;

const MOST_AT_ONE_PRICE: usize = 4;

pub struct Entries {
    /// Each thing, with the remark that follows it.
    pub things: Vec<(String, String)>,
    /// Why the line may have been cut in the wrong places.
    pub doubt: Option<&'static str>,
}

impl LineReader<'_> {
    pub(super) fn entries(&self, text: &str) -> Entries {
        let text = &self.in_usual_words(text);
        let (names, last_remark) = before_dash(text);
        if !last_remark.is_empty()
            && (self.holds_its_remark(text)
                || self.is_one_known_thing(text)
                || self.as_unknown_container(text).is_some())
        {
            return Entries {
                things: vec![(text.to_string(), String::new())],
                doubt: None,
            };
        }
        let names = [" containing", " contains", " with", " contents"]
            .iter()
            .filter(|word| !names.ends_with(&format!("'s{word}")))
            .fold(names.trim_end_matches(['.', ':']), |text, word| {
                text.trim_end_matches(word)
            });
        let (names, attack) = before_attack(names);
        let names = &self.with_commas_between(names);
        let parts = list::entries_of(self.rules, names);
        let parts: Vec<String> = parts
            .iter()
            .map(|part| without_leading_bracket(part))
            .collect();
        // Where each thing has a bullet, what follows a comma may only be about that thing.
        let mut entries = match parts.first() {
            Some(first)
                if (self.line.is_bullet || (parts.len() <= 3 && !self.is_after_a_label))
                    && !self.is_money(first) =>
            {
                self.things_among(&parts, names)
            }
            _ => Entries {
                things: parts.into_iter().map(|one| (one, String::new())).collect(),
                doubt: None,
            },
        };
        // One price is hardly for so many things, so after a long list coins are one more.
        if entries.things.len() > MOST_AT_ONE_PRICE && self.is_money(last_remark) {
            entries
                .things
                .push((last_remark.to_string(), String::new()));
        } else if let Some((_, remark)) = entries.things.last_mut() {
            let parts = [remark.trim_start_matches(", "), attack, last_remark];
            *remark = join(parts.iter().filter(|part| !part.is_empty()), ", ");
        }
        entries
    }

    /// Each part of a line is another thing, or else a remark on the thing before it.
    fn things_among(&self, parts: &[String], whole: &str) -> Entries {
        const LEAST_FOR_A_LIST: usize = 3;
        const LONGEST_SECOND_THING: usize = 4;
        let is_one_name = self.is_one_known_thing(whole);
        let are_things: Vec<bool> = parts
            .iter()
            .map(|part| !is_one_name && self.is_another_thing(part))
            .collect();
        let has_money = parts
            .last()
            .is_some_and(|last| self.is_money(before_bracket(last).0));
        let is_a_list = are_things.iter().filter(|is| **is).count() + usize::from(has_money)
            >= LEAST_FOR_A_LIST;
        // In `Biter, an axe`, the second part only says what the first is.
        let is_explained = parts.len() == 2
            && !parts[1].starts_with(char::is_numeric)
            && (!are_things[0] || vocabulary::comes_in_sorts(&parts[0]));
        let mut things: Vec<(String, String)> = Vec::new();
        let mut doubt = None;
        for (part, is_a_thing) in parts.iter().zip(are_things) {
            let Some((thing, _)) = things.last() else {
                things.push((part.clone(), String::new()));
                continue;
            };
            // In `Orb of Warding, Fire`, a last word that is no thing's says which sort.
            let is_a_sort =
                parts.len() == 2 && !is_a_thing && !part.contains(' ') && thing.contains(" of ");
            let is_a_remark = is_one_name
                || is_a_sort
                || self.is_a_figure(part)
                || vocabulary::is_like_a_remark(part);
            let is_money = self.is_money(before_bracket(part).0);
            let is_no_price = is_money
                && !self.has_prices
                && self.is_all_known(before_bracket(thing).0)
                && !self.is_usual_price(thing, part);
            if (is_a_thing && !is_explained)
                || (is_a_list && (is_money || !is_a_remark || part.starts_with("a ")))
                || (is_no_price && self.is_a_container(thing))
            {
                let is_long = before_bracket(part).0.split(' ').count() > LONGEST_SECOND_THING;
                if is_long && !is_a_list && !self.is_all_known(before_bracket(part).0) {
                    doubt = Some("it may be one thing with a remark");
                }
                things.push((part.clone(), String::new()));
                continue;
            }
            if is_no_price || (is_money && things.len() > 1) {
                doubt = Some("its coins may be a price");
            } else if !is_a_remark && !is_explained {
                doubt = doubt.or(Some(leftovers::SEVERAL_THINGS));
            }
            if let Some((thing, remark)) = things.last_mut() {
                self.add_remark(thing, remark, part);
            }
        }
        Entries { things, doubt }
    }

    /// A bonus is part of the name, and a count, or a bracket after a figure, is a remark of its own.
    fn add_remark(&self, thing: &mut String, remark: &mut String, part: &str) {
        let made_of = format!("{part} {thing}");
        match last_bracket(part) {
            _ if self
                .rules
                .variant(&made_of)
                .is_some_and(|one| !one.tags.contains(&names::MAGIC)) =>
            {
                *thing = made_of
            }
            (bonus @ ("+1" | "+2" | "+3"), bracket) => {
                *thing += &format!(" {bonus}");
                *remark += &format!(", {bracket}");
            }
            (figure, bracket) if self.is_a_figure(figure) || bracket.starts_with(['x', '×']) => {
                *remark += &format!(", {figure}, {bracket}");
            }
            _ => *remark += &format!(", {part}"),
        }
    }

    /// Whether a part of a line names a thing, and is no figure, material or clause.
    pub(super) fn is_another_thing(&self, part: &str) -> bool {
        let name = before_bracket(part).0;
        !self.is_a_figure(part)
            && !name
                .split(' ')
                .all(|word| nouns::is_a_material(word) || vocabulary::is_a_quality(word))
            && (self.is_all_known(name)
                || (nouns::names_a_thing(self.rules, name)
                    && vocabulary::is_like_a_thing(name)
                    && !vocabulary::starts_a_remark(name)))
    }

    /// Whether an entry is a count, a bonus, a price or a measure, and names nothing.
    pub(super) fn is_a_figure(&self, entry: &str) -> bool {
        let for_one = [" each", " ea", " apiece"]
            .iter()
            .fold(before_bracket(entry).0, |text, word| {
                text.trim_end_matches(word)
            });
        let amount = bare_amount(for_one);
        let unit = split_number(&amount).map(|(_, unit)| unit.trim());
        entry.starts_with('+') && entry.split(' ').count() <= 2 && !self.is_all_known(entry)
            || self.is_money(&amount)
            || unit.is_some_and(|unit| {
                unit.is_empty() || (!unit.contains(' ') && list::is_measure(self.rules, unit))
            })
    }

    /// Whether a line is a known thing, a comma, and the catalogue's price for it.
    pub(super) fn has_usual_price(&self, text: &str) -> bool {
        text.split_once(", ")
            .is_some_and(|(thing, price)| self.is_money(price) && self.is_usual_price(thing, price))
    }

    fn is_usual_price(&self, thing: &str, price: &str) -> bool {
        let price = self.rules.set.coinage.value_of(before_bracket(price).0);
        let list = List::one(self.rules, before_bracket(thing).0);
        list.is_ok_and(|list| list.price(self.rules).ok() == price)
    }

    fn is_a_container(&self, thing: &str) -> bool {
        let list = List::one(self.rules, thing);
        list.is_ok_and(|list| {
            list.items()
                .all(|item| self.rules.is_container(item) == Ok(true))
        })
    }

    pub(super) fn is_one_known_thing(&self, text: &str) -> bool {
        let list = List::one(self.rules, text);
        list.is_ok_and(|list| {
            list.items().count() == 1
                && list
                    .items()
                    .all(|item| item.like.is_none() && is_known(self.rules, item))
        })
    }

    /// Whether what seems a remark is a container's contents.
    pub(super) fn holds_its_remark(&self, text: &str) -> bool {
        let is_kit = identify(self.rules, before_remark(text), true)
            .is_some_and(|(known, _)| known.entry.kit.is_some());
        let list = List::one(self.rules, text).ok().filter(|_| !is_kit);
        list.is_some_and(|list| {
            let arrivals = list.arrivals();
            let mut inside = arrivals.iter().flat_map(|one| &one.inside);
            inside.any(|item| is_known(self.rules, item))
        })
    }
}
