//! Arms that a sheet names only beside a figure: `AC 15 (hide, shield)`, `HP 5; Attacks: axe`.

use super::parse_line::LineReader;
use super::phrases::{before_remark, first_digit};
use crate::exchange::finding::{Claim, Finding, GearLine, is_armour, is_arms, is_known};
use crate::exchange::vocabulary;
use crate::model::Item;
use crate::parse::input_named;

impl LineReader<'_> {
    pub(super) fn arms_among_figures(&self, text: &str) -> Option<Finding> {
        let (label, rest) = text.split_at(first_digit(text));
        let label = label.trim_end_matches([':', ' ']);
        let arms = if vocabulary::is_armour_class(label) {
            self.armour_in_brackets(rest)
        } else {
            input_named(label, self.rules.set.stats())?;
            Vec::from_iter(self.weapon_after_label(rest))
        };
        let number = self.line.number;
        let gear: Vec<GearLine> = arms
            .into_iter()
            .map(|item| GearLine::new(number, item.into()))
            .collect();
        (!gear.is_empty()).then(|| Finding {
            claim: Claim::AmongFigures,
            ..Finding::from_gear(number, gear)
        })
    }

    /// A second number in the brackets is an armour class that the character only sometimes has.
    fn armour_in_brackets(&self, text: &str) -> Vec<Item> {
        let bracket = text.split(['(', ')']).nth(1).unwrap_or_default();
        if bracket.contains(char::is_numeric) {
            return Vec::new();
        }
        let parts = bracket
            .split([',', '+', '&'])
            .flat_map(|part| part.split(" and "));
        parts
            .filter_map(|name| self.known(name))
            .filter(|item| is_armour(self.rules, item))
            .collect()
    }

    fn weapon_after_label(&self, text: &str) -> Option<Item> {
        let mut parts = text.split(';').filter_map(|part| part.split_once(':'));
        let (_, attack) = parts.find(|(label, _)| vocabulary::is_about_attacks(label))?;
        let item = self.known(before_remark(attack.split(',').next()?))?;
        is_arms(self.rules, &item).then_some(item)
    }

    fn known(&self, name: &str) -> Option<Item> {
        let item = self.parsed(name.trim())?.items().next()?.clone();
        is_known(self.rules, &item).then_some(item)
    }
}
