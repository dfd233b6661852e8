//! What sort of line one line of notes is, by itself: money, a total, a label with gear after it, or
//! a typed list with remarks mixed in.

use super::doubts;
use super::note_line::NoteLine;
use super::phrases::{
    before_bracket, before_dash, before_remark, first_digit, has_a_tally, last_bracket,
    pairs_by_strokes, remarks_in, with_last_of_running_count, with_round_brackets, without_marker,
    without_ornaments,
};
use super::things::Entries;
use crate::exchange::finding::{Claim, Finding, GearLine, is_coin, is_known};
use crate::exchange::line_report::Fate;
use crate::exchange::nouns;
use crate::exchange::spreadsheet::is_blank;
use crate::exchange::vocabulary::{self, coin_named};
use crate::limits;
use crate::model::{Item, Num};
use crate::notation::split_number;
use crate::parse::clean_name;
use crate::parse::list::{self, List, identify};
use crate::refusal::Refusal;
use crate::rules::{Rules, names};
use crate::text::{clip, printable, same_name};

const PROSE: &str = "prose";

pub struct LineReader<'a> {
    pub rules: &'a Rules,
    pub line: &'a NoteLine,
    /// Whether the user has asked for this line, which overrules any doubt about it.
    pub is_wanted: bool,
    /// Its neighbours show that a number after a name is a count.
    pub has_counts: bool,
    /// Its neighbours show that coins after a name are its price.
    pub has_prices: bool,
    pub is_after_a_label: bool,
}

impl LineReader<'_> {
    pub fn read(&self, source: &str) -> Finding {
        let (number, text) = (self.line.number, self.line.text.replace('|', ","));
        let text = with_last_of_running_count(&without_ornaments(without_marker(&text)));
        let text = &with_round_brackets(&text);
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
            if text.split(' ').count() > 6
                || !entries.any(|entry| identify(self.rules, entry.trim(), true).is_some())
            {
                return self.as_it_stands(text);
            }
            let fault = format!("{source}, line {number}: {refusal}");
            Finding::new(number, Fate::Faulty(vec![fault]))
        })
    }

    /// The best reading of a line that is no typed list is one thing, with the whole line for its note.
    fn as_it_stands(&self, text: &str) -> Finding {
        const UNREADABLE: &str = "it cannot be read as gear";
        const LONGEST_NAME: usize = 40;
        let name = clean_name(&clip(before_remark(text), LONGEST_NAME));
        let (Ok(name), true) = (
            name,
            self.line.is_bullet || self.is_wanted || text.len() < limits::NAME_CHARS,
        ) else {
            return self.passed_over(UNREADABLE);
        };
        let item = Item {
            custom: true,
            note: printable(text).to_string(),
            ..Item::new(name, 1)
        };
        let number = self.line.number;
        Finding {
            doubt: Some(UNREADABLE),
            ..Finding::from_gear(number, vec![GearLine::new(number, item.into())])
        }
    }

    pub(super) fn passed_over(&self, reason: &str) -> Finding {
        Finding::passed_over(self.line.number, reason)
    }

    fn wording(&self, text: &str) -> Result<Finding, Refusal> {
        let rules = self.rules;
        if let Some(coins) = text
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'))
            && self.is_money(coins)
        {
            return self.as_gear(coins);
        }
        if let Some(reason) = why_no_gear(text) {
            return Ok(self.passed_over(reason));
        }
        if let Some(coins) = coins_by_name(rules, text) {
            return self.as_money(&coins);
        }
        if let Some(arms) = self.arms_among_figures(text) {
            return Ok(arms);
        }
        // A stat block has no colon after its label.
        let text = &text
            .replace(", containing", " containing")
            .replace(" combat gear plus ", " ")
            .replace("; Other Gear ", ", ");
        let without_sort = ["Combat ", "Other "]
            .iter()
            .find_map(|word| text.strip_prefix(word));
        if let Some((label, rest)) = without_sort.unwrap_or(text).split_once(' ')
            && (["Possessions", "Equipment", "Gear", "Items"].contains(&label)
                && rest.contains(',')
                || vocabulary::is_money(label) && self.is_money(rest))
            && !rest.contains(':')
            && let Some(finding) = self.labelled(label, rest)?
        {
            return Ok(finding);
        }
        if let Some(("Melee" | "Ranged", attack)) = text.split_once(' ')
            && let Some((weapon, _)) = attack
                .split(['(', ','])
                .next()
                .and_then(|head| head.rsplit_once(" +"))
        {
            return Ok(Finding {
                claim: Claim::Arms,
                ..self.as_gear(weapon)?
            });
        }
        if let Some((label, rest)) = text.split_once(':')
            && label.matches('(').count() == label.matches(')').count()
            && let Some(finding) = self.labelled(label.trim(), rest.trim())?
        {
            return Ok(finding);
        }
        if let Some((label, rest)) = text.split_once(" - ")
            && vocabulary::is_group(label)
            && !self.line.is_bullet
            && let Some(finding) = self.labelled(label, rest)?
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

    pub(super) fn as_working(&self, label: &str, amount: &str) -> Finding {
        let is_a_weight = same_name(label.trim(), names::WEIGHT) && !vocabulary::says_each(amount);
        match vocabulary::leading_weight(self.rules, amount, None) {
            weight if vocabulary::is_total(self.rules, label) => Finding {
                claim: Claim::Gear,
                ..Finding::from_total(self.line.number, weight)
            },
            weight if is_a_weight => Finding::from_total(self.line.number, weight),
            _ => self.passed_over("the sheet's own working"),
        }
    }

    pub(super) fn parsed(&self, text: &str) -> Option<List> {
        List::parse(self.rules, text, &[]).ok()
    }

    pub(super) fn is_all_known(&self, text: &str) -> bool {
        let list = self.parsed(text);
        list.is_some_and(|list| list.items().all(|item| is_known(self.rules, item)))
    }

    pub(super) fn is_money(&self, text: &str) -> bool {
        let list = self
            .parsed(text)
            .filter(|_| text.starts_with(char::is_numeric));
        list.is_some_and(|list| list.items().all(|item| is_coin(self.rules, item)))
    }

    pub(super) fn known_entries(&self, text: &str) -> usize {
        let entries = list::entries_of(self.rules, text);
        let known = |entry: &&String| self.is_all_known(before_bracket(entry).0);
        entries.iter().filter(known).count()
    }

    /// After a label, every comma parts two things.
    pub(super) fn as_a_list(&self, text: &str) -> Result<Finding, Refusal> {
        let plain = NoteLine {
            is_bullet: false,
            ..self.line.clone()
        };
        LineReader {
            line: &plain,
            is_after_a_label: true,
            ..*self
        }
        .as_gear(text)
    }

    pub(super) fn as_money(&self, text: &str) -> Result<Finding, Refusal> {
        let text = text.trim_start_matches('~');
        if let Some((amount, "")) = split_number(text) {
            let coin = &self.rules.set.coinage.main().name;
            let mut finding = self.as_money(&format!("{} {coin}", amount.exact()))?;
            if amount != Num::ZERO {
                finding.doubt("it does not say which coin");
            }
            return Ok(finding);
        }
        let mut finding = self.as_a_list(&text.replace(" / ", ", "))?;
        if finding.items().any(|item| is_coin(self.rules, item)) {
            finding.claim = Claim::Money;
        } else {
            finding.doubt("it names no coin of this game");
        }
        Ok(finding)
    }

    pub(super) fn as_gear(&self, text: &str) -> Result<Finding, Refusal> {
        let mut finding = Finding::passed_over(self.line.number, PROSE);
        let Entries {
            mut things,
            mut doubt,
        } = self.entries(text);
        // One entry that is plainly no thing need not put a labelled list in doubt.
        let is_a_notion = |(entry, _): &(String, String)| {
            nouns::names_a_notion(entry) && !self.is_all_known(entry)
        };
        let has_things =
            self.is_after_a_label && things.iter().any(|(entry, _)| self.is_all_known(entry));
        let left_out = things
            .extract_if(.., |one| has_things && is_a_notion(one))
            .map(|(entry, _)| entry)
            .collect();
        let mut gear = Vec::new();
        for (entry, remark) in things {
            let mut lines = self.entry(&entry, &remark)?;
            let whole = format!("{entry} {remark}");
            let is_alone = lines.len() == 1;
            for line in &mut lines {
                doubt = doubt.or(doubts::about(self, line, whole.trim(), is_alone));
            }
            gear.extend(lines);
        }
        let is_mostly_unknown = gear
            .iter()
            .filter(|line| line.shows_itself_as_gear(self.rules))
            .count()
            * 2
            <= gear.len();
        let is_long = !self.line.is_bullet
            && !self.is_after_a_label
            && !text.starts_with(char::is_numeric)
            && before_dash(text).0.split(' ').count() > 8
            && (vocabulary::is_a_sentence(text) || before_remark(text).split(' ').count() > 8);
        if gear.is_empty() || (doubt.is_some() && is_mostly_unknown && is_long && !self.is_wanted) {
            return Ok(finding);
        }
        if gear.len() > 1 && text.matches('(').count() != text.matches(')').count() {
            doubt = Some("a bracket in it is never closed");
        }
        if doubts::has_a_lone_suit(self.rules, &gear, text) {
            doubt = doubt.or(Some("one of its words may not mean armour here"));
        }
        // A sentence may begin with a thing's noun.
        if is_long
            && text.ends_with('.')
            && gear
                .iter()
                .flat_map(|line| &line.item)
                .all(|item| item.custom)
        {
            doubt = doubt.or(Some("it does not read as a thing"));
        }
        if has_a_tally(&self.line.text) {
            doubt = Some("its marks may be a count");
        }
        let cells: Vec<&str> = self.line.text.split('|').map(str::trim).collect();
        if cells.len() > 2 && cells.iter().any(|cell| cell.parse::<u64>().is_ok()) {
            doubt = Some("no header says what its cells are");
        }
        finding = Finding {
            doubt,
            left_out,
            ..Finding::from_gear(self.line.number, gear)
        };
        if text.to_lowercase().contains(" to hit") {
            finding.claim = Claim::Attack;
        }
        Ok(finding)
    }
}

pub(super) fn why_no_gear(text: &str) -> Option<&'static str> {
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
    } else if text.starts_with('(') && text.ends_with(')') && last_bracket(text).1.is_empty() {
        Some(PROSE)
    } else {
        None
    }
}

/// `Gold: 12, Silver: 3` as a typed list.
pub(super) fn coins_by_name(rules: &Rules, text: &str) -> Option<String> {
    let mut stacks = Vec::new();
    // The names may all stand before the amounts: `Gold/Silver: 12/3`.
    if let Some((names, amounts)) = text.split_once(':')
        && let Some(pairs) = pairs_by_strokes(names, amounts)
    {
        for (name, amount) in pairs {
            let count: u64 = amount.trim().parse().ok()?;
            stacks.push(format!("{count} {}", coin_named(rules, name)?));
        }
        return Some(stacks.join(", "));
    }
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
