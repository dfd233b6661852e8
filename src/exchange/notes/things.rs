//! The things on a line of notes. What the catalogue knows decides where a name ends and a remark
//! begins, and a remark that is no count, figure or place becomes the item's note.

use super::parse_line::LineReader;
use super::phrases::{
    bare_amount, before_attack, before_bracket, before_dash, before_remark, last_bracket,
};
use super::remarks;
use crate::exchange::finding::{GearLine, is_known};
use crate::model::Item;
use crate::parse::Arrival;
use crate::parse::list::{self, List, identify};
use crate::refusal::Refusal;
use crate::text::join;

impl LineReader<'_> {
    /// The things on a line, each with the remark that follows it.
    pub(super) fn entries(&self, text: &str) -> Vec<(String, String)> {
        let (names, last_remark) = before_dash(text);
        if !last_remark.is_empty() && (self.holds_its_remark(text) || self.is_one_known_thing(text))
        {
            return vec![(text.to_string(), String::new())];
        }
        let names = [" containing", " contains", " with", " contents"]
            .iter()
            .fold(names.trim_end_matches(['.', ':']), |text, word| {
                text.trim_end_matches(word)
            });
        let (names, attack) = before_attack(names);
        let last_remark = format!("{attack}, {last_remark}");
        let mut entries = list::entries_of(self.rules, names);
        let mut remark = last_remark;
        // Where each thing has a bullet, `Hat, well worn` is one thing, and so is `Hat, red, felt`.
        let is_a_thing = |entry: &String| {
            entry.starts_with(char::is_numeric) || self.is_all_known(before_bracket(entry).0)
        };
        if self.line.is_bullet && entries.len() > 1 && !entries[1..].iter().any(is_a_thing) {
            if self.is_all_known(before_bracket(&entries[0]).0) || names.split(' ').count() > 5 {
                remark = format!("{}, {remark}", entries.split_off(1).join(", "));
            } else {
                entries = vec![entries.join(", ")];
            }
        }
        let mut remarks = vec![String::new(); entries.len().saturating_sub(1)];
        remarks.push(remark);
        entries.into_iter().zip(remarks).collect()
    }

    fn is_one_known_thing(&self, text: &str) -> bool {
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

    /// One thing, with what its brackets and its remark say: a count, figures, a place, or a note.
    pub(super) fn entry(&self, text: &str, remark: &str) -> Result<Vec<GearLine>, Refusal> {
        // A price may follow the brackets: `Hat (red) 5 gold`.
        let (mut name, price) = match text.rsplit_once(") ") {
            Some((before, price)) if self.is_money(price.trim()) => {
                (&text[..=before.len()], price.trim())
            }
            _ => (text, ""),
        };
        let mut brackets = vec![price, remark];
        while !self.is_one_known_thing(name) && !self.holds_its_remark(name) {
            let (shorter, bracket) = last_bracket(name);
            if bracket.is_empty() {
                break;
            }
            name = shorter;
            brackets.insert(0, bracket);
        }
        let mut name = name.to_string();
        let mut arrivals = List::one(self.rules, &name)?.arrivals();
        let mut notes = Vec::new();
        for bracket in brackets {
            let parts = list::parts_of(bracket);
            for &part in parts
                .iter()
                .filter(|part| !["1", "x1", "×1"].contains(part))
            {
                let longer = format!("{name} ({})", bare_amount(part));
                // Among other figures, a bare number may be a price or a weight.
                let is_vague = part.parse::<u64>().is_ok()
                    && parts.iter().any(|other| other.len() <= 2 && *other != part);
                match self
                    .better_reading(&arrivals, &longer, part)
                    .filter(|_| !is_vague)
                {
                    Some(better) => (arrivals, name) = (better, longer),
                    None => notes.push(part),
                }
            }
        }
        let is_kit = arrivals.len() > 2;
        let mut lines: Vec<GearLine> = arrivals
            .into_iter()
            .map(|one| GearLine::new(self.line.number, one))
            .collect();
        if let Some(last) = lines.last_mut().filter(|_| !is_kit) {
            notes.retain(|part| !remarks::place(self.rules, last, part));
            if let Some(item) = last.item.as_mut().filter(|_| !notes.is_empty()) {
                remarks::describe(self.rules, item, &join(notes, ", "));
            }
        }
        Ok(lines)
    }

    /// The reading of `text`, if it is the same thing with a count, a bonus or a figure more.
    fn better_reading(&self, so_far: &[Arrival], text: &str, part: &str) -> Option<Vec<Arrival>> {
        let better = List::one(self.rules, text).ok()?.arrivals();
        let ([was], [now]) = (so_far, &better[..]) else {
            return None;
        };
        if !now.inside.is_empty() {
            return None;
        }
        let (was, now): (&Item, &Item) = (&was.item, &now.item);
        let is_of_the_name = part.starts_with("of ") || (part.starts_with('+') && part.len() <= 3);
        let stays_known = is_known(self.rules, now) || !is_known(self.rules, was);
        let has_more = now.figures.len() > was.figures.len()
            || (now.count != was.count && now.name == was.name)
            || (now.name == was.name && now.tags != was.tags)
            || (is_known(self.rules, now)
                && now.name != was.name
                && (now.like.is_none() || is_of_the_name));
        (has_more && stays_known).then_some(better)
    }
}
