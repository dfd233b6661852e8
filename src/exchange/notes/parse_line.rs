//! What one line of notes says, by itself.
//!
//! A line is a typed list with remarks mixed in. What the catalogue knows decides where a name ends
//! and a remark begins, and a remark becomes the item's note.

use super::note_line::NoteLine;
use crate::exchange::finding::is_known;
use crate::exchange::spreadsheet::is_blank;
use crate::exchange::vocabulary::{self, coin_named};
use crate::model::{Item, Num};
use crate::notation::split_number;
use crate::parse::list::{self, List};
use crate::parse::{Arrival, input_named};
use crate::refusal::Refusal;
use crate::rules::{Rules, names};
use crate::text::{join, same_name};

const DASHES: [&str; 4] = [" - ", " – ", " — ", ": "];
const NO_GEAR: &str = "nothing in it looks like gear";

pub enum Wording {
    Gear(Vec<Arrival>),
    /// The line is a total, with the weight that it states, if any.
    Total(Option<Num>),
    /// The line is not gear, for this reason.
    NotGear(&'static str),
    Faulty(Refusal),
}

pub struct LineReader<'a> {
    pub rules: &'a Rules,
    pub line: &'a NoteLine,
    /// Whether the user has asked for this line, which overrules any doubt about it.
    pub is_wanted: bool,
}

impl LineReader<'_> {
    pub fn read(&self) -> Wording {
        let text = self.line.text.replace('|', ",");
        if self.is_wanted {
            return self.as_gear(&text);
        }
        if let Some(reason) = self.line.doubt.or_else(|| why_no_gear(&text)) {
            return Wording::NotGear(reason);
        }
        if let Some(coins) = coins_by_name(self.rules, &text) {
            return self.as_gear(&coins);
        }
        if let Some((label, rest)) = text.split_once(':')
            && !label.contains('(')
            && let Some(wording) = self.labelled(label.trim(), rest.trim())
        {
            return wording;
        }
        if let Some((label, amount)) = text.split_at_checked(first_digit(&text))
            && vocabulary::is_total(self.rules, label)
        {
            return Wording::Total(vocabulary::leading_weight(self.rules, amount, None));
        }
        if remarks_in(&text).any(vocabulary::says_gone) && !self.has_several_things(&text) {
            return Wording::NotGear("sold or gone");
        }
        if self.is_prose(&text) {
            return Wording::NotGear("prose");
        }
        self.as_gear(&text)
    }

    /// Reads `LABEL: REST`. Returns `None` if the label is a name like any other.
    fn labelled(&self, label: &str, rest: &str) -> Option<Wording> {
        let rules = self.rules;
        if vocabulary::is_total(rules, label) || vocabulary::is_working(label) {
            let is_total = vocabulary::is_total(rules, label) || same_name(label, names::WEIGHT);
            let weight = vocabulary::leading_weight(rules, rest, None).filter(|_| is_total);
            return Some(match weight {
                Some(_) => Wording::Total(weight),
                None => Wording::NotGear("the sheet's own working"),
            });
        }
        if vocabulary::is_group(label) || vocabulary::is_slot(label) {
            let is_container = self.is_all_known(label) && self.is_all_known(&self.line.text);
            if !is_container || vocabulary::is_group(label) {
                let reason = why_no_gear(rest).map(Wording::NotGear);
                return Some(reason.unwrap_or_else(|| self.as_gear(rest)));
            }
        }
        if self.is_all_known(label) {
            let amount_first = format!("{rest} {label}");
            let is_amount = rest.starts_with(char::is_numeric) && self.is_all_known(&amount_first);
            return is_amount.then(|| self.as_gear(&amount_first));
        }
        if input_named(label, rules.set.stats()).is_some() {
            return Some(Wording::NotGear("a stat"));
        }
        if self.is_all_known(rest) {
            return Some(self.as_gear(rest));
        }
        let has_figure = self
            .parsed(&self.line.text)
            .is_some_and(|list| list.items().all(|item| !item.figures.is_empty()));
        (!self.line.is_bullet && !has_figure).then_some(Wording::NotGear(NO_GEAR))
    }

    fn parsed(&self, text: &str) -> Option<List> {
        List::parse(self.rules, text, &[]).ok()
    }

    fn is_all_known(&self, text: &str) -> bool {
        let list = self.parsed(text);
        list.is_some_and(|list| list.items().all(|item| is_known(self.rules, item)))
    }

    fn has_several_things(&self, text: &str) -> bool {
        let entries = list::entries_of(self.rules, before_dash(text).0);
        let known = |entry: &&String| self.is_all_known(before_bracket(entry).0);
        entries.iter().filter(known).count() > 1
    }

    /// Whether the text is a sentence, and not mostly a list.
    fn is_prose(&self, text: &str) -> bool {
        let longest_name = if self.line.is_bullet { 9 } else { 2 };
        let entries = list::entries_of(self.rules, before_dash(text).0);
        let names = entries.iter().map(|entry| before_bracket(entry).0);
        let (known, others): (Vec<&str>, Vec<&str>) =
            names.partition(|name| self.is_all_known(name));
        if known.len() >= others.len() {
            return false;
        }
        let words = others.iter().map(|name| name.split(' ').count()).max();
        let is_sentence = text.ends_with(['.', '!', '?', ':']);
        let is_only_talk = !self.line.is_bullet && known.is_empty() && text.split(' ').count() > 6;
        words.is_some_and(|words| {
            (is_sentence && (is_only_talk || words > longest_name)) || words > 14
        })
    }

    fn as_gear(&self, text: &str) -> Wording {
        if self.is_all_known(text)
            && let Some(list) = self.parsed(text)
        {
            return Wording::Gear(list.arrivals());
        }
        match self.with_remarks(text) {
            Ok(arrivals) if arrivals.is_empty() => Wording::NotGear(NO_GEAR),
            Ok(arrivals) => Wording::Gear(arrivals),
            Err(refusal) => Wording::Faulty(refusal),
        }
    }

    fn with_remarks(&self, text: &str) -> Result<Vec<Arrival>, Refusal> {
        let (names, last_remark) = before_dash(text);
        if !last_remark.is_empty() && self.holds_its_remark(text) {
            return self.entry(text, "");
        }
        let mut entries = list::entries_of(self.rules, names);
        let mut remark = last_remark.to_string();
        // `Hat, well worn` is one thing where each thing has a bullet.
        if let [first, second] = &entries[..]
            && self.line.is_bullet
            && self.is_all_known(first)
            && !second.starts_with(char::is_numeric)
            && !self.is_all_known(before_bracket(second).0)
        {
            remark = format!("{second}, {remark}");
            entries.pop();
        }
        let mut arrivals = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let is_last = index + 1 == entries.len();
            arrivals.extend(self.entry(entry, if is_last { &remark } else { "" })?);
        }
        Ok(arrivals)
    }

    /// Whether what seems a remark is a container's contents.
    fn holds_its_remark(&self, text: &str) -> bool {
        let list = List::one(self.rules, text);
        list.is_ok_and(|list| list.arrivals().iter().any(|one| !one.inside.is_empty()))
    }

    /// One thing, with what its brackets and its remark say: a count, figures, or else a note.
    fn entry(&self, text: &str, remark: &str) -> Result<Vec<Arrival>, Refusal> {
        let mut name = text;
        let mut remarks = vec![remark];
        while !self.is_all_known(name) && !self.holds_its_remark(name) {
            let (shorter, bracket) = last_bracket(name);
            if bracket.is_empty() {
                break;
            }
            name = shorter;
            remarks.insert(0, bracket);
        }
        let mut name = name.to_string();
        let mut arrivals = List::one(self.rules, &name)?.arrivals();
        let mut notes = Vec::new();
        for part in remarks.iter().flat_map(|remark| list::parts_of(remark)) {
            let longer = format!("{name} ({part})");
            match self.better_reading(&arrivals, &longer) {
                Some(better) => {
                    arrivals = better;
                    name = longer;
                }
                None => notes.push(part),
            }
        }
        if let Some(last) = arrivals.last_mut() {
            last.item.note = join(notes, ", ");
        }
        Ok(arrivals)
    }

    /// The reading of `text`, if it is the same thing with a count or a figure more.
    fn better_reading(&self, so_far: &[Arrival], text: &str) -> Option<Vec<Arrival>> {
        let better = List::one(self.rules, text).ok()?.arrivals();
        let ([was], [now]) = (so_far, &better[..]) else {
            return None;
        };
        let (was, now): (&Item, &Item) = (&was.item, &now.item);
        let has_more = now.figures.len() > was.figures.len()
            || (now.count != was.count && now.name == was.name);
        has_more.then_some(better)
    }
}

fn why_no_gear(text: &str) -> Option<&'static str> {
    let bare = text.trim_matches(['.', '(', ')', ' ']);
    let is_empty_slot = text
        .strip_suffix(['-', ':'])
        .is_some_and(vocabulary::is_slot);
    if is_blank(bare) || is_empty_slot || vocabulary::says_nothing(bare) {
        Some("it says that there is nothing")
    } else if text.starts_with('#') && !text[1..].starts_with(char::is_numeric) {
        Some("tags")
    } else if text.contains("://") && text.split(' ').count() <= 3 {
        Some("a link")
    } else if text.starts_with('(') && text.ends_with(')') {
        Some("prose")
    } else {
        None
    }
}

fn first_digit(text: &str) -> usize {
    text.find(char::is_numeric).unwrap_or(text.len())
}

/// `Gold: 12, Silver: 3` as a typed list.
fn coins_by_name(rules: &Rules, text: &str) -> Option<String> {
    let mut stacks = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let (name, amount) = rest.split_at(first_digit(rest));
        let coin = coin_named(
            rules,
            name.trim_matches([' ', ',', ';', ':', '=', '-', '/']),
        )?;
        let (count, after) = split_number(amount)?;
        stacks.push(format!("{} {coin}", count.exact()));
        rest = after.trim_end_matches('.');
    }
    Some(stacks.join(", "))
}

/// What stands before and after the first dash or colon outside brackets.
fn before_dash(text: &str) -> (&str, &str) {
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        if let Some(dash) = DASHES.iter().find(|dash| text[at..].starts_with(**dash))
            && depth <= 0
            && at > 0
        {
            return (text[..at].trim(), text[at + dash.len()..].trim());
        }
    }
    (text, "")
}

fn before_bracket(text: &str) -> (&str, &str) {
    match text.split_once('(') {
        Some((name, rest)) if !name.trim().is_empty() => (name.trim(), rest),
        _ => (text, ""),
    }
}

/// What stands before the brackets that end a text, and what is in them.
fn last_bracket(text: &str) -> (&str, &str) {
    let Some(open) = text.trim_end().strip_suffix(')') else {
        return (text, "");
    };
    let mut depth = 1;
    for (at, c) in open.char_indices().rev() {
        depth += i32::from(c == ')') - i32::from(c == '(');
        if depth == 0 && at > 0 {
            return (open[..at].trim_end(), open[at + 1..].trim());
        }
    }
    (text, "")
}

fn remarks_in(text: &str) -> impl Iterator<Item = &str> {
    let (names, after_dash) = before_dash(text);
    let after_comma = names.rsplit_once(", ").map_or("", |(_, last)| last);
    [after_dash, after_comma, last_bracket(text).1].into_iter()
}
