//! What one line of notes says, by itself.
//!
//! A line is a typed list with remarks mixed in. What the catalogue knows decides where a name ends
//! and a remark begins, and a remark becomes the item's note.

use super::note_line::NoteLine;
use super::{numbers, remarks};
use crate::exchange::finding::{Claim, Finding, GearLine, is_coin, is_known};
use crate::exchange::line_report::Fate;
use crate::exchange::spreadsheet::is_blank;
use crate::exchange::vocabulary::{self, coin_named};
use crate::model::{Dice, Item};
use crate::notation::split_number;
use crate::parse::list::{self, List, identify};
use crate::parse::{Arrival, input_named};
use crate::refusal::Refusal;
use crate::rules::{Rules, names};
use crate::text::{join, same_name};

const DASHES: [&str; 6] = [" - ", " – ", " — ", ": ", " -> ", " → "];
const PROSE: &str = "prose";

pub struct LineReader<'a> {
    pub rules: &'a Rules,
    pub line: &'a NoteLine,
    /// Whether the user has asked for this line, which overrules any doubt about it.
    pub is_wanted: bool,
    /// Its neighbours show that a number after a name is a count.
    pub has_counts: bool,
}

impl LineReader<'_> {
    pub fn read(&self, source: &str) -> Finding {
        let (number, text) = (self.line.number, self.line.text.replace('|', ","));
        let text = without_marker(&text);
        let finding = match self.line.not_gear {
            Some(reason) => Ok(self.passed_over(reason)),
            None => self.wording(text),
        };
        let is_lost = finding
            .as_ref()
            .is_ok_and(|finding| finding.gear.is_empty());
        let finding = if self.is_wanted && is_lost {
            self.as_gear(text)
        } else {
            finding
        };
        finding.unwrap_or_else(|refusal| {
            // Only a line that names gear is worth stopping for.
            let mut entries = text
                .split([',', '(', ':'])
                .map(|entry| entry.trim_start_matches(|c: char| !c.is_alphabetic()));
            if !self.is_wanted
                && (text.split(' ').count() > 6
                    || !entries.any(|entry| identify(self.rules, entry.trim(), true).is_some()))
            {
                return self.passed_over("it cannot be read as gear");
            }
            let fault = format!("{source}, line {number}: {refusal}");
            Finding::new(number, Fate::Faulty(vec![fault]))
        })
    }

    fn passed_over(&self, reason: &str) -> Finding {
        Finding::passed_over(self.line.number, reason)
    }

    fn wording(&self, text: &str) -> Result<Finding, Refusal> {
        let rules = self.rules;
        if let Some(reason) = why_no_gear(text) {
            return Ok(self.passed_over(reason));
        }
        if let Some(coins) = coins_by_name(rules, text) {
            return self.as_money(&coins);
        }
        if let Some((label, rest)) = text.split_once(':')
            && label.matches('(').count() == label.matches(')').count()
            && let Some(finding) = self.labelled(label.trim(), rest.trim())?
        {
            return Ok(finding);
        }
        let (label, amount) = text.split_at(first_digit(text));
        let after_amount = split_number(text).and_then(|(_, rest)| rest.split_once(' '));
        if vocabulary::is_total(rules, label) || vocabulary::is_working(label) {
            return Ok(self.as_working(label, amount));
        }
        if after_amount
            .is_some_and(|(_, name)| vocabulary::is_working(name) || same_name(name, "carried"))
        {
            return Ok(self.as_working(names::WEIGHT, text));
        }
        if remarks_in(text).any(vocabulary::says_gone)
            && self.known_entries(before_dash(text).0) < 2
        {
            return Ok(self.passed_over("sold or gone"));
        }
        // `3 - Urn` is three urns.
        if let Some((count, name)) = text.split_once(" - ")
            && count.parse::<u16>().is_ok()
        {
            return self.as_gear(&format!("{count} {name}"));
        }
        self.as_gear(text)
    }

    fn as_working(&self, label: &str, amount: &str) -> Finding {
        let is_total =
            vocabulary::is_total(self.rules, label) || same_name(label.trim(), names::WEIGHT);
        match vocabulary::leading_weight(self.rules, amount, None) {
            weight if is_total => Finding::from_total(self.line.number, weight),
            _ => self.passed_over("the sheet's own working"),
        }
    }

    /// Reads `LABEL: REST`. Returns `None` if the label is a name like any other.
    fn labelled(&self, label: &str, rest: &str) -> Result<Option<Finding>, Refusal> {
        let rules = self.rules;
        let name = before_bracket(label).0;
        if vocabulary::is_total(rules, name) || vocabulary::is_working(name) {
            return Ok(Some(self.as_working(name, rest)));
        }
        if let Some(reason) = why_no_gear(rest)
            .filter(|_| !self.is_all_known(label) || coin_named(rules, name).is_some())
        {
            return Ok((!self.line.is_bullet
                || !rest.is_empty()
                || vocabulary::is_bare_heading(name)
                || coin_named(rules, name).is_some()
                || vocabulary::is_slot(name))
            .then(|| self.passed_over(reason)));
        }
        if let Some(coin) = coin_named(
            rules,
            name.trim_start_matches("Total ")
                .trim_start_matches("Current "),
        ) {
            return Ok(Some(match split_number(rest.trim_start_matches('~')) {
                None => self.passed_over("it has no amount"),
                Some(_) if self.is_money(before_remark(rest)) => self.as_money(rest)?,
                Some((count, after)) => {
                    self.as_money(&format!("{} {coin} {after}", count.exact()))?
                }
            }));
        }
        let is_container = self.is_all_known(name) && self.holds_its_remark(&self.line.text);
        if (vocabulary::is_group(name) || vocabulary::is_slot(name)) && !is_container {
            if vocabulary::is_money(name) || self.is_money(rest) {
                return self.as_money(rest).map(Some);
            }
            let plain = NoteLine {
                is_bullet: false,
                ..self.line.clone()
            };
            let mut finding = LineReader {
                line: &plain,
                ..*self
            }
            .as_gear(rest)?;
            finding.claim = Claim::of_label(name);
            // Someone is trained in `axes`, and owns `an axe` or `2 axes`.
            let is_a_sort =
                |entry: &str| entry.trim().ends_with('s') && !entry.contains(char::is_numeric);
            if finding.claim == Claim::Arms && rest.split(',').any(is_a_sort) {
                finding.doubt("it may be a skill");
            }
            return Ok(Some(finding));
        }
        if self.is_all_known(name) {
            let amount_first = format!("{rest} {label}");
            let is_amount = rest.starts_with(char::is_numeric)
                && rest.contains(' ')
                && !self.is_money(rest)
                && self.is_all_known(&amount_first);
            return is_amount.then(|| self.as_gear(&amount_first)).transpose();
        }
        if input_named(name, rules.set.stats()).is_some()
            || vocabulary::is_bare_heading(name)
            || remarks::is_attribute(rules, &self.line.text)
        {
            return Ok(Some(self.passed_over("not about gear")));
        }
        if self.known_entries(rest) * 2 > list::entries_of(rules, rest).len()
            && !self.is_money(rest)
        {
            let mut finding = self.as_gear(rest)?;
            // `Right hand: axe` is an axe, but `Biter: axe` may be one with a name.
            if !vocabulary::speaks_of_gear(name) && !name.to_lowercase().contains("hand") {
                if let [
                    GearLine {
                        item: Some(item), ..
                    },
                ] = &mut finding.gear[..]
                {
                    remarks::describe(rules, item, name);
                }
                if !self.line.is_bullet {
                    finding.doubt("its label may say that it is someone else's");
                }
            }
            return Ok(Some(finding));
        }
        Ok(None)
    }

    fn parsed(&self, text: &str) -> Option<List> {
        List::parse(self.rules, text, &[]).ok()
    }

    fn is_all_known(&self, text: &str) -> bool {
        let list = self.parsed(text);
        list.is_some_and(|list| list.items().all(|item| is_known(self.rules, item)))
    }

    fn is_money(&self, text: &str) -> bool {
        let list = self
            .parsed(text)
            .filter(|_| text.starts_with(char::is_numeric));
        list.is_some_and(|list| list.items().all(|item| is_coin(self.rules, item)))
    }

    fn known_entries(&self, text: &str) -> usize {
        let entries = list::entries_of(self.rules, text);
        let known = |entry: &&String| self.is_all_known(before_bracket(entry).0);
        entries.iter().filter(known).count()
    }

    fn as_money(&self, text: &str) -> Result<Finding, Refusal> {
        let plain = NoteLine {
            is_bullet: false,
            ..self.line.clone()
        };
        let text = text.trim_start_matches('~').replace(" / ", ", ");
        let mut finding = LineReader {
            line: &plain,
            ..*self
        }
        .as_gear(&text)?;
        if finding.items().any(|item| is_coin(self.rules, item)) {
            finding.claim = Claim::Money;
        } else {
            finding.doubt("it names no coin of this game");
        }
        Ok(finding)
    }

    fn as_gear(&self, text: &str) -> Result<Finding, Refusal> {
        let mut finding = Finding::passed_over(self.line.number, PROSE);
        let (mut gear, mut doubt) = (Vec::new(), None);
        for (entry, remark) in self.entries(text) {
            let mut lines = self.entry(&entry, &remark)?;
            let whole = format!("{entry} {remark}");
            let is_alone = lines.len() == 1;
            for line in &mut lines {
                doubt = doubt.or(self.check(line, whole.trim(), is_alone));
            }
            gear.extend(lines);
        }
        let is_mostly_unknown = gear
            .iter()
            .filter(|line| line.shows_itself_as_gear(self.rules))
            .count()
            * 2
            <= gear.len();
        let is_long =
            before_dash(text).0.split(' ').count() > if self.line.is_bullet { 24 } else { 6 };
        if gear.is_empty() || (doubt.is_some() && is_mostly_unknown && is_long && !self.is_wanted) {
            return Ok(finding);
        }
        finding = Finding {
            doubt,
            ..Finding::from_gear(self.line.number, gear)
        };
        if text.to_lowercase().contains(" to hit") {
            finding.claim = Claim::Attack;
        }
        Ok(finding)
    }

    /// Settles what it can of a thing's numbers, and returns any doubt that is left.
    fn check(&self, line: &mut GearLine, text: &str, is_alone: bool) -> Option<&'static str> {
        let (rules, item) = (self.rules, line.item.as_mut()?);
        if !vocabulary::says_each(text) {
            let weight = item
                .figures
                .get(names::WEIGHT)
                .and_then(|weight| weight.to_string().parse().ok());
            line.written
                .extend(weight.map(|weight| (names::WEIGHT.to_string(), weight)));
        }
        let is_unknown = !is_known(rules, item);
        let bare_name = before_bracket(&item.name).0;
        let is_a_stat = input_named(bare_name, rules.set.stats()).is_some();
        let is_a_sort =
            vocabulary::is_sort_of_arms(bare_name) || vocabulary::is_bare_heading(bare_name);
        let has_money_in_note = list::parts_of(&item.note).into_iter().any(|part| {
            let from_number = &part[first_digit(part)..];
            split_number(from_number).is_some_and(|(_, rest)| {
                coin_named(rules, rest.split([' ', ')']).next().unwrap_or(rest)).is_some()
            })
        });
        let is_a_sentence =
            !self.line.is_bullet && text.ends_with(['.', '!']) && item.name.split(' ').count() > 4;
        if is_unknown
            && (is_a_stat
                || (is_a_sort && item.count == 1)
                || is_a_sentence
                || !vocabulary::is_like_a_thing(bare_name))
        {
            Some("it does not read as a thing")
        } else if vocabulary::is_sort_of_arms(text) {
            Some("it may be a skill")
        } else if is_coin(rules, item)
            && (!text.contains(char::is_numeric) && item.count == 1 || has_money_in_note)
        {
            Some(numbers::NO_JOB)
        } else if numbers::has_a_stray_number(rules, item)
            || numbers::may_have_a_count_in_its_note(rules, item)
            || (is_alone && !self.has_counts && !numbers::is_a_likely_count(rules, item, text))
        {
            Some(numbers::NO_JOB)
        } else if !numbers::settle_price(rules, item, text) {
            Some("its price may be for one or for all")
        } else if list::parts_of(&item.note)
            .into_iter()
            .any(vocabulary::says_elsewhere)
        {
            Some("it seems to be kept somewhere else")
        } else {
            None
        }
    }

    /// The things on a line, each with the remark that follows it.
    fn entries(&self, text: &str) -> Vec<(String, String)> {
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
    fn holds_its_remark(&self, text: &str) -> bool {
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
    fn entry(&self, text: &str, remark: &str) -> Result<Vec<GearLine>, Refusal> {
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

/// The text after any box, number in square brackets or ornament that stands for a bullet.
fn without_marker(text: &str) -> &str {
    let boxed = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let text = boxed
        .filter(|(mark, _)| mark.chars().count() <= 2)
        .map_or(text, |(_, rest)| rest);
    text.trim_start_matches(|c: char| !c.is_alphanumeric() && !"([+-#\"'“".contains(c))
}

fn why_no_gear(text: &str) -> Option<&'static str> {
    let bare = before_bracket(text)
        .0
        .trim_matches(['.', '(', ')', '[', ']', '_', ' ']);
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
        Some(PROSE)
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
            name.trim_matches([' ', ',', ';', ':', '=', '-', '/', '·', '•']),
        )?;
        let (count, after) = split_number(amount)?;
        stacks.push(format!("{} {coin}", count.exact()));
        // The amount may name its coin again.
        let (unit, after_unit) = after.split_at(after.find([' ', ',', ';']).unwrap_or(after.len()));
        rest = if coin_named(rules, unit) == Some(coin) {
            after_unit
        } else {
            after
        };
        rest = rest.trim_end_matches('.');
    }
    Some(stacks.join(", "))
}

/// A weapon's name, and the attack that follows it with no mark between: `Axe 1d8`, `Axe +6 to hit`.
fn before_attack(text: &str) -> (&str, &str) {
    const HIGHEST_MAGIC_BONUS: i64 = 3;
    let is_dice = |text: &str| {
        Dice::split_from(text.trim_start_matches([' ', '(', ',']))
            .is_some_and(|(dice, _)| dice.has_dice())
    };
    let outside_brackets = text.find(['(', ',']).unwrap_or(text.len());
    for (at, _) in text[..outside_brackets].match_indices(' ') {
        let rest = &text[at + 1..];
        let (word, after) = rest.split_once([' ', ',']).unwrap_or((rest, ""));
        let bonus = word.parse::<i64>().ok().filter(|_| word.starts_with('+'));
        if is_dice(rest) && !rest.starts_with('(')
            || bonus.is_some_and(|bonus| {
                after.starts_with("to hit") || (bonus > HIGHEST_MAGIC_BONUS && is_dice(after))
            })
        {
            return (text[..at].trim_end_matches([' ', ':']), rest);
        }
    }
    (text, "")
}

/// The `20` of `pack of 20`, `20 left` or `~20`.
fn bare_amount(remark: &str) -> String {
    let count = remark.rsplit_once(" of ").filter(|(holder, count)| {
        !holder.contains([' ', '/'])
            && !holder.contains(char::is_numeric)
            && count.parse::<u64>().is_ok()
    });
    let amount = count.map_or(remark, |(_, count)| count);
    let amount = [" total", " left", " remaining"]
        .iter()
        .fold(amount, |text, word| text.trim_end_matches(word));
    amount.replace('~', "")
}

fn before_remark(text: &str) -> &str {
    before_bracket(before_dash(text).0).0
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
