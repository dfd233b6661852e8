//! A line with a colon, whose label may be a coin, a sort of gear, a place, a total or the thing itself.

use super::heading::container_named;
use super::parse_line::{LineReader, coins_by_name, why_no_gear};
use super::phrases::{before_bracket, before_remark};
use super::remarks;
use crate::exchange::finding::{Claim, Finding, GearLine};
use crate::exchange::nouns;
use crate::exchange::vocabulary::{self, coin_named};
use crate::model::Num;
use crate::notation::split_number;
use crate::parse::{input_named, list};
use crate::refusal::Refusal;
use crate::text::{plain_words, same_name};

impl LineReader<'_> {
    /// Reads `LABEL: REST`. Returns `None` if the label is a name like any other.
    pub(super) fn labelled(&self, label: &str, rest: &str) -> Result<Option<Finding>, Refusal> {
        let rules = self.rules;
        let name = before_bracket(label).0;
        if ["left", "remaining", "leftover", "unspent"]
            .iter()
            .any(|word| same_name(word, name))
            && self.is_money(rest)
        {
            let mut finding = self.as_money(rest)?;
            finding.doubt("it may be counted elsewhere, or be gone since");
            return Ok(Some(finding));
        }
        if vocabulary::is_foreign(name) && !nouns::names_a_thing(rules, name) && !self.is_wanted {
            return Ok(Some(self.passed_over("not about gear")));
        }
        let is_a_load = vocabulary::ends_as_working(name) && rest.starts_with(char::is_numeric);
        if vocabulary::is_total(rules, name) || vocabulary::is_working(name) || is_a_load {
            return Ok(Some(self.as_working(name, rest)));
        }
        let is_a_remark = rest.starts_with('(') && nouns::names_a_thing(rules, name);
        if let Some(reason) = why_no_gear(rest).filter(|_| {
            !(self.is_all_known(label) || is_a_remark)
                || coin_named(rules, name).is_some()
                || vocabulary::says_nothing(rest)
        }) {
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
            let rest = rest.trim_start_matches('~');
            return Ok(Some(match split_number(rest) {
                None => self.passed_over("it has no amount"),
                Some(_) if self.is_money(before_remark(rest)) => self.as_money(rest)?,
                Some((_, "k")) => self.as_money(&format!("{rest} {coin}"))?,
                Some((count, after)) => {
                    self.as_money(&format!("{} {coin} {after}", count.exact()))?
                }
            }));
        }
        let is_container = self.is_all_known(name) && self.holds_its_remark(&self.line.text);
        let inside =
            container_named(rules, name).filter(|_| name.to_lowercase().starts_with("in "));
        if (vocabulary::labels_a_list(name) || vocabulary::is_slot(name) || inside.is_some())
            && !is_container
        {
            if let Some(coins) = coins_by_name(rules, rest).filter(|coins| !coins.is_empty()) {
                return self.as_money(&coins).map(Some);
            }
            // A purse's figure is its worth, as any bare price is. That of `Coins` may be their number.
            let is_a_purse = ["purse", "money", "wealth", "cash"]
                .iter()
                .any(|word| same_name(word, label));
            if is_a_purse && rest.parse::<Num>().is_ok_and(|amount| !amount.is_zero()) {
                let coin = &rules.set.coinage.main().name;
                return Ok(Some(Finding {
                    assumed: Some(format!("names no coin, and was read as {coin}")),
                    ..self.as_money(&format!("{rest} {coin}"))?
                }));
            }
            if vocabulary::is_money(name) || self.is_money(rest) {
                return self.as_money(rest).map(Some);
            }
            let is_one_thing = same_name(name, "trinket");
            let mut finding = match is_one_thing {
                true => self.as_gear(rest)?,
                false => self.as_a_list(rest)?,
            };
            finding.claim = if is_one_thing {
                Claim::Gear
            } else {
                Claim::of_label(name)
            };
            for line in finding
                .gear
                .iter_mut()
                .filter(|line| vocabulary::is_worn(name) && !line.says_where)
            {
                remarks::place(
                    rules,
                    line,
                    if name.to_lowercase().contains("attun") {
                        "attuned"
                    } else {
                        "equipped"
                    },
                );
                line.is_under_equipped = true;
            }
            if let Some(container) = inside {
                finding.claim = Claim::Gear;
                finding
                    .gear
                    .iter_mut()
                    .for_each(|line| line.container = container.clone());
            }
            remarks::complete_names(rules, name, &mut finding);
            // Someone is trained in `axes`, and owns `an axe` or `2 axes`.
            let is_a_sort = |entry: &str| {
                entry.trim().ends_with('s')
                    && !entry.contains(|c: char| c.is_numeric() || "'’".contains(c))
            };
            if finding.claim == Claim::Arms && rest.split(',').any(is_a_sort) {
                finding.doubt("it may be a skill");
            }
            return Ok(Some(finding));
        }
        if vocabulary::is_about_attacks(name) && !nouns::names_a_thing(rules, name) {
            let mut finding = self.as_gear(rest)?;
            finding.claim = Claim::Attack;
            return Ok(Some(finding));
        }
        if let Some(parts) = self.parts_of_unknown_kit(name, rest) {
            return self.as_a_list(parts).map(Some);
        }
        if self.is_all_known(name) {
            // `Hat: hat of wonder` names a slot, and what is in it.
            let thing = before_remark(rest);
            if thing.to_lowercase().contains(&name.to_lowercase()) && self.is_all_known(thing) {
                return self.as_gear(rest).map(Some);
            }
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
        if !nouns::could_hold_things(rules, name)
            && self.lists_things(rest)
            && !self.is_money(before_remark(rest))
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
                if !self.line.is_bullet || self.known_entries(rest) * 2 <= finding.gear.len() {
                    finding.doubt("its label may say that it is someone else's");
                }
            }
            return Ok(Some(finding));
        }
        Ok(None)
    }

    /// The list in `Seer's kit: this kit includes a bell, chalk and soap`. The parts have weights,
    /// where the kit has none.
    fn parts_of_unknown_kit<'t>(&self, name: &str, rest: &'t str) -> Option<&'t str> {
        let is_a_kit = plain_words(&name.to_lowercase()).any(|word| word == "kit");
        let rest = rest.trim_start_matches("This kit ").trim_end_matches('.');
        let parts = list::without_verb_of_holding(rest);
        let is_one = is_a_kit
            && parts != rest
            && !name.contains(char::is_numeric)
            && !self.is_all_known(name)
            && self.lists_things(parts);
        is_one.then_some(parts)
    }

    /// Whether most entries are known. In a longer list, a thing's noun is enough.
    fn lists_things(&self, text: &str) -> bool {
        const LEAST_FOR_NOUNS: usize = 4;
        let entries = list::entries_of(self.rules, text);
        let things = match entries.len() >= LEAST_FOR_NOUNS {
            true => entries
                .iter()
                .filter(|entry| self.is_another_thing(entry))
                .count(),
            false => self.known_entries(text),
        };
        things * 2 > entries.len()
    }
}
